"""What is saved of real JVMs, and what diagnose makes of it."""

import os
import re
import signal
import socket
import subprocess
import uuid
from datetime import datetime, timedelta, timezone

from patient import (AS_NOBODY, DIAG, NOBODY, PROJECT, QUICK, CollectTest, container, diag,
                     needs_namespaces, needs_root, report, state_of, wait_for)


class Illnesses(CollectTest):
    def test_a_healthy_jvm_gives_a_whole_bundle_and_no_chain(self):
        jvm = self.start(flags=["-Xloggc:collector.txt"], env={"TZ": "Asia/Kolkata"})
        before = datetime.now(timezone.utc) - timedelta(milliseconds=1)
        bundle = self.collect(jvm, path=self.tools("jcmd", "ss"),
                              quick=["--interval", "100ms", "--no-kernel"])
        rounds = {f"{stem}-{n}.txt" for n in (1, 2, 3)
                  for stem in ("threads", "top", "sockets", "fds", "status")}
        self.assertLessEqual(rounds | {"ps.txt", "limits.txt", "gc/collector.txt",
                                       "logs/orders.log"}, set(bundle.files))
        self.assertEqual({step.file for step in bundle.all_steps} - {"-"},
                         set(bundle.files) - {"manifest.txt"})
        self.assertEqual(bundle.steps("thread-dump"), [("saved", "jcmd")] * 3)
        self.assertEqual(bundle.steps("sockets"), [("saved", "ss")] * 3)
        self.assertEqual(bundle.complaints, "")
        self.assertEqual(bundle.manifest["host"], socket.gethostname())
        self.assertEqual(bundle.manifest["zone"], "+05:30")
        for step in bundle.all_steps:
            self.assertTrue(before <= datetime.fromisoformat(step.time)
                            <= datetime.now(timezone.utc), step)
        self.assert_diagnosis(bundle, [])
        dumps = report("jstack", bundle.path)["dumps"]
        self.assertEqual([dump["time"][-6:] for dump in dumps], ["+05:30"] * 3)
        snapshots = report("sockets", bundle.path)["snapshots"]
        self.assertEqual([each["states"]["ESTABLISHED"] for each in snapshots], [2] * 3)

    def test_a_deadlock_is_named(self):
        bundle = self.collect(self.start("deadlock"), path=self.tools("jstack"))
        self.assertEqual(bundle.steps("thread-dump"), [("saved", "jstack")])
        self.assert_diagnosis(bundle, [["threads.deadlock"]])

    def test_the_manuals_three_commands_lead_to_a_report(self):
        token = uuid.uuid4().hex
        jvm = self.start("deadlock", flags=[f"-Dname={token}"])
        manual = (PROJECT / "docs/collect.md").read_text()
        commands = re.findall(r"(?m)^    (?:sudo )?(diag .*)", manual)[:3]
        commands[0] = re.sub("'.*'", " ".join([token, *QUICK]), commands[0])
        tools = self.tools()
        (tools / "diag").symlink_to(DIAG)
        runs = [subprocess.run(command, shell=True, cwd=jvm.home, env={"PATH": tools}, umask=0o022,
                               capture_output=True) for command in commands]
        self.assertEqual([run.returncode for run in runs], [0, 1, 1])
        self.assertEqual((jvm.home / "scene.tar.gz").stat().st_mode & 0o777, 0o600)
        self.assertIn("deadlock", (jvm.home / "report.html").read_text())

    def test_a_stopped_jvm_is_named_and_left_as_it_is(self):
        jvm = self.start()
        jvm.send_signal(signal.SIGSTOP)
        wait_for(lambda: state_of(jvm.pid) == "T", "the stop")
        bundle = self.collect(jvm, path=self.tools("jcmd"))
        self.assert_diagnosis(bundle, [["jvm.frozen"]])
        self.assertIn("thread-dump not saved: the process is stopped", bundle.complaints)
        self.assertIn("could not save thread-dump", diag("diagnose", bundle.path).stdout.decode())
        self.assertIn("logs/orders.log", bundle.files)
        with open(f"/proc/{jvm.pid}/status") as status:
            self.assertRegex(status.read(), r"(?s)State:\tT.*ShdPnd:\t0+\n")

    def test_a_jvm_without_descriptors_is_named_and_dumped_by_signal(self):
        jvm = self.start("descriptors", prefix=["prlimit", "--nofile=64"])
        bundle = self.collect(jvm, "--timeout", "2s", "--dumps", "2", path=self.tools("jcmd"))
        self.assertEqual([outcome for outcome, _ in bundle.steps("thread-dump")], ["timed-out"])
        self.assert_diagnosis(bundle, [["host.fd-exhausted", "jvm.attach-hung"]])
        self.assertEqual(len(report("jstack", bundle.path)["dumps"]), 2)
        self.assertFalse(os.path.exists(f"/tmp/.attach_pid{jvm.pid}"))


class Surroundings(CollectTest):
    def test_without_tools_it_uses_the_attach_socket_and_proc(self):
        jvm = self.start("deadlock")
        with socket.create_server(("127.0.0.1", 0)):  # not the JVM's
            bundle = self.collect(jvm)
        self.assertEqual(bundle.steps("thread-dump"), [("saved", "attach socket")])
        self.assertEqual(bundle.steps("sockets"), [("saved", "/proc/net/tcp")])
        self.assert_diagnosis(bundle, [["threads.deadlock"]])
        [snapshot] = report("sockets", bundle.path)["snapshots"]
        self.assertEqual(snapshot["states"]["LISTEN"], 1)
        self.assertEqual(snapshot["states"]["ESTABLISHED"], 2)

    def test_broken_and_hanging_tools_cost_only_their_own_step(self):
        tools = self.tools(jcmd="exit 1", ss="exit 1", klist="sleep 60",
                           dmesg="echo no >&2; exit 1")
        bundle = self.collect(self.start(), "--timeout", "2s", path=tools, quick=["--dumps", "1"])
        self.assertEqual(bundle.steps("thread-dump"), [("saved", "attach socket")])
        self.assertEqual(bundle.steps("sockets"), [("saved", "/proc/net/tcp")])
        self.assertEqual(bundle.steps("klist")[0][0], "timed-out")
        self.assertEqual(bundle.steps("kernel"), [("failed", "no")])
        self.assert_diagnosis(bundle, [])
        self.assertEqual({each["subject"] for each in bundle.findings("host.capture-incomplete")},
                         {"klist", "kernel"})

    def test_kernel_messages_reach_the_diagnosis(self):
        ring = self.scratch() / "ring"
        with open("/proc/uptime") as uptime:
            ring.write_text(f"<3>[{int(float(uptime.read().split()[0]))}.000000] Out of memory: "
                            "Killed process 77 (java) total-vm:900000kB, anon-rss:800000kB\n")
        tools = self.tools(dmesg=f'exec dmesg --file {ring} "$@"')
        bundle = self.collect(self.start(), path=tools, quick=["--dumps", "1"])
        self.assertEqual(bundle.chains(), [["host.oom-kill"]])
        self.assertEqual(bundle.diagnosis["warnings"], [])

    def test_logs_are_cut_at_a_line_and_found_when_deleted_rotated_or_named(self):
        home = self.scratch()
        lines = [f"2020-01-01 10:00:00,000 INFO [main] shop.Orders - order {n}\n"
                 for n in range(99)]
        for name in ("orders.log", "closed.txt", "gone.log", "prices.csv"):
            (home / name).write_text("".join(lines))
        jvm = self.start("hold", "gone.log", "prices.csv", home=home, flags=["-Xloggc:gc-%p.txt"])
        (home / "gone.log").unlink()
        [gc_log] = home.glob("gc-*.txt")
        (home / f"{gc_log.name}.3").write_text(gc_log.read_text())
        bundle = self.collect(jvm, "--tail", "1KB", "--log", home / "closed.txt")
        last = "".join(lines[-(1024 // len(lines[-1])):])
        self.assertEqual(bundle.files["logs/closed.txt"], last)
        self.assertEqual(bundle.files["logs/gone.log"], last)
        self.assertIn("listening on port", bundle.files["logs/orders.log"])
        self.assertLessEqual({f"gc/{gc_log.name}", f"gc/{gc_log.name}.3"}, set(bundle.files))
        self.assertNotIn("logs/prices.csv", bundle.files)

    def test_an_interrupt_keeps_what_was_saved(self):
        jvm = self.start()
        folder = self.scratch()
        run = self.spawn([DIAG, "collect", "--pid", jvm.pid, "-o", folder, *QUICK,
                          "--dumps", "2", "--interval", "1h"], env={"PATH": ""},
                         stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        wait_for(lambda: os.path.exists(f"/tmp/.java_pid{jvm.pid}"), "the first dump")
        run.send_signal(signal.SIGINT)
        self.assertEqual(run.wait(60), 0)
        [archive] = folder.iterdir()
        self.assertEqual(len(report("jstack", archive)["dumps"]), 1)

    @needs_root
    def test_another_users_jvm_is_asked_as_that_user(self):
        jvm = self.start("deadlock", prefix=AS_NOBODY)
        real = self.tools("jcmd")
        tools = self.tools(jcmd=f'id -u > {jvm.home}/asked-by; exec {real}/jcmd "$@"')
        bundle = self.collect(jvm, path=tools)
        self.assertEqual(bundle.steps("thread-dump"), [("saved", "jcmd")])
        self.assertEqual((jvm.home / "asked-by").read_text(), f"{NOBODY}\n")
        self.assert_diagnosis(bundle, [["threads.deadlock"]])
        self.assertEqual(self.collect(jvm).steps("thread-dump"), [("saved", "attach socket")])

    @needs_namespaces
    def test_a_container_is_saved_as_it_sees_itself(self):
        setup = """ip link add eth0 type veth peer name peer0 && ip addr add 10.9.8.7/24 dev eth0 &&
                   mount --bind /usr/share/zoneinfo/Asia/Tokyo /etc/localtime &&
                   echo '2020-01-01 10:00:00,000 INFO [main] shop.Orders - inside' > /tmp/own.log"""
        jvm = self.start("spin", prefix=container("orders-7", setup) + AS_NOBODY,
                         flags=["-Xloggc:/tmp/gc.log"])
        bundle = self.collect(jvm, "--log", "/tmp/own.log", "--interval", "600ms",
                              path=self.tools("jcmd", "ss"))
        expected = {"host": "orders-7", "pid": "1", "outer-pid": str(jvm.jvm_pid), "zone": "+09:00",
                    "address": "eth0 10.9.8.7", "uid": str(NOBODY)}
        self.assertEqual({key: bundle.manifest[key] for key in expected}, expected)
        self.assertEqual(bundle.steps("thread-dump"), [("saved", "attach socket")])
        self.assertEqual(bundle.files["sockets-1.txt"].count('(("java",pid=1,'), 3)
        self.assertIn("inside", bundle.files["logs/own.log"])
        self.assertIn("gc/gc.log", bundle.files)
        self.assertEqual(bundle.diagnosis["warnings"], [])
        self.assertEqual({entry["host"] for entry in bundle.diagnosis["inputs"]}, {"orders-7"})
        # The busiest thread has the id that the dump gives it.
        native_id = re.search(r'"pricing".* nid=(\w+)', bundle.files["threads-1.txt"])[1]
        busiest = bundle.files["top-1.txt"].splitlines()[3].split()
        self.assertEqual(int(busiest[0]), int(native_id, 0))
        self.assertGreater(float(busiest[2]), 0)
