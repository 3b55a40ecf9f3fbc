"""The scripts in tools/runbooks, on real JVMs."""

import os
import subprocess
import sys
from datetime import datetime, timezone

from patient import (AS_NOBODY, DIAG, HERE, PROJECT, QUICK, Bundle, CollectTest, container,
                     needs_namespaces)


class RunbookTest(CollectTest):
    def setUp(self):
        self.into = self.scratch()
        self.env = {**os.environ, "DIAG": DIAG}

    def run_script(self, name, *arguments, **env):
        command = [PROJECT / "tools/runbooks" / name, "--into", self.into, *map(str, arguments)]
        return subprocess.run(command, env={**self.env, **env}, capture_output=True, timeout=120)


class Host(RunbookTest):
    def restart(self, *arguments, **env):
        return self.run_script("capture-and-restart", *QUICK, *arguments, **env)

    def test_it_saves_and_diagnoses_before_it_restarts(self):
        jvm = self.start("deadlock")
        once_reported = 'grep -q deadlock "$1"/incident-*/report.txt && kill -KILL "$2"'
        run = self.restart("--pid", jvm.pid, "--",
                           "sh", "-c", once_reported, "sh", self.into, jvm.pid)
        self.assertEqual(run.returncode, 0, run.stderr)
        self.assertEqual(jvm.wait(60), -9)
        [folder] = self.into.iterdir()
        self.assertEqual(folder.stat().st_mode & 0o077, 0)
        self.assertEqual(run.stdout, (folder / "report.txt").read_bytes())
        self.assertEqual(Bundle(folder / "scene.tar.gz").chains(), [["threads.deadlock"]])

    def test_it_restarts_without_a_scene_only_by_force(self):
        mark = self.scratch() / "restarted"
        self.assert_no_answer(self.restart("--pid", os.getpid(), "--", "touch", mark),
                              "is not a JVM", "not restarted")
        self.assertFalse(mark.exists())
        self.assertEqual(list(self.into.iterdir()), [])
        run = self.restart("--pid", os.getpid(), "--force", "--", "touch", mark)
        self.assertEqual((run.returncode, mark.exists()), (3, True))

    def test_a_failed_diagnosis_does_not_stop_the_restart_and_a_failed_restart_is_told(self):
        only_collects = self.tools(diag=f'[ "$1" = collect ] && PATH= exec {DIAG} "$@"') / "diag"
        run = self.restart("--pid", self.start().pid, "--", "false", DIAG=str(only_collects))
        self.assertEqual(run.returncode, 1)
        self.assertRegex(run.stderr.decode(), "(?s)no diagnosis.*the restart failed")

    def test_the_restart_command_is_checked_first(self):
        self.assert_no_answer(self.restart("--pid", os.getpid()), "restart command is missing")
        self.assert_no_answer(self.restart("--pid", os.getpid(), "--", "no-such"), "no command")


@needs_namespaces
class Pod(RunbookTest):
    def setUp(self):
        super().setUp()
        self.jvm = self.start("deadlock", prefix=container("orders-7") + AS_NOBODY,
                              stdout=subprocess.DEVNULL)
        stand_in = self.tools(kubectl=f'exec {sys.executable} -B {HERE}/kubectl.py "$@"')
        now = datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%S.%f000Z")
        self.env.update(PATH=f"{stand_in}:{os.environ['PATH']}", POD_PID=str(self.jvm.jvm_pid),
                        POD_PATH=str(self.tools("sh", "cat", "chmod", "rm")),
                        POD_OWNER="ReplicaSet",
                        POD_OUTPUT=f"{now} {now} WARN [main] shop.Orders - no order for a minute")

    def restart(self, *arguments, pod="orders-7", flags=(), **env):
        return self.run_script("capture-and-restart-pod", "-n", "shop", *arguments, pod, "--",
                               *QUICK, *flags, **env)

    def left_in_pod(self):
        return os.listdir(f"/proc/{self.jvm.jvm_pid}/root/tmp")

    def test_it_saves_from_an_image_without_tools_then_deletes_the_pod(self):
        run = self.restart("-c", "app", "--context", "test")
        self.assertEqual(run.returncode, 0, run.stderr)
        self.jvm.wait(60)
        [folder] = self.into.iterdir()
        self.assertIn("deadlock", (folder / "report.txt").read_text())
        self.assertIn("no order for a minute", (folder / "console.log").read_text())
        self.assertNotIn(b"warning", run.stderr)
        self.assert_diagnosis(Bundle(folder / "scene.tar.gz"), [["threads.deadlock"]])

    def test_it_keeps_the_pod_when_told_to_or_when_deleting_would_lose_something(self):
        self.assert_no_answer(self.restart(pod="orders-8"), "cannot find the pod")
        self.assert_no_answer(self.restart(pod="deployment/orders"), "not the name of a pod")
        self.assert_no_answer(self.restart(flags=["--match", "other"]), "no JVM matches",
                              "not restarted")
        self.assert_no_answer(self.restart("--pod-dir", "/proc"), "not restarted")
        self.assertEqual(list(self.into.iterdir()), [])
        self.assert_no_answer(self.restart(POD_OWNER=""), "nothing would replace it")
        self.assertEqual(self.restart("--no-restart").returncode, 0)
        self.assertEqual(len(list(self.into.glob("*/report.txt"))), 2)
        self.assertIsNone(self.jvm.poll())
        self.assertEqual(self.left_in_pod(), [".java_pid1"])

    def test_force_deletes_a_pod_of_which_nothing_could_be_saved(self):
        self.assertEqual(self.restart("--force", "--pod-dir", "/proc").returncode, 3)
        self.jvm.wait(60)
