"""Real Ansible runs the shipped playbook against local hosts, each with a JVM of its own."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

from extracting import FleetTest, hosts_in
from program import DIAG, PROJECT, report

PLAYBOOK = PROJECT / "tools/ansible/fetch-facts.yml"
PROGRAM = Path(__file__).parent / "data/Standoff.java"


class Playbook(FleetTest):
    def start_jvm(self, classes, *flags):
        command = ["java", "-Xmx32m", "-XX:+UseSerialGC", *flags, "-cp", classes, "Standoff"]
        jvm = self.enterContext(
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        self.addCleanup(jvm.kill)
        self.assertEqual(jvm.stdout.readline(), b"ready\n")
        return jvm.pid

    def unreachable_host(self):
        """A port that this test holds, and does not listen on."""
        closed = self.enterContext(socket.socket())
        closed.bind(("127.0.0.1", 0))
        return {"ansible_connection": "ssh", "ansible_host": "127.0.0.1",
                "ansible_port": closed.getsockname()[1], "ansible_ssh_args": "-F /dev/null"}

    def run_playbook(self, folder, hosts):
        for name in ("remote", "home"):
            (folder / name).mkdir()
        shared = {"ansible_connection": "local", "ansible_python_interpreter": sys.executable,
                  "ansible_remote_tmp": str(folder / "home"),
                  "diag_remote_tmp": str(folder / "remote"),
                  "diag_binary": os.path.relpath(DIAG, folder), "diag_keep_scenes": True,
                  "diag_collect_flags": ["--dumps=2", "--interval=200ms", "--no-kernel"]}
        (folder / "hosts.json").write_text(json.dumps({"all": {"hosts": hosts, "vars": shared}}))
        environment = {"PATH": os.environ["PATH"], "HOME": str(folder / "home"),
                       "LC_ALL": "C.UTF-8", "ANSIBLE_PIPELINING": "true"}
        return subprocess.run(["ansible-playbook", "-i", "hosts.json", PLAYBOOK], cwd=folder,
                              env=environment, input="", capture_output=True, text=True,
                              timeout=500)

    def test_facts_arrive_from_every_host_that_can_give_them(self):
        folder = self.folder({})
        subprocess.run(["javac", "-J-XX:TieredStopAtLevel=1", "-d", folder, PROGRAM], check=True)
        hosts = {name: {"diag_pid": self.start_jvm(folder)} for name in ("app1", "app2")}
        self.start_jvm(folder, f"-Dmark={folder.parent.name}")
        hosts["app3"] = {"diag_match": f"-Dmark={folder.parent.name} .*Standoff"}
        # Ansible gives a step that runs once to the first host, so the worst one goes first.
        run = self.run_playbook(folder, {
            "down": self.unreachable_host(), "nojvm": {"diag_pid": os.getpid()}, **hosts})

        self.assertRegex(run.stdout, r"down .* unreachable=1", run.stderr)
        self.assertRegex(run.stdout, r"nojvm .* failed=1")
        self.assertNotEqual(run.returncode, 0)
        self.assertEqual(list((folder / "remote").iterdir()), [])
        facts, scenes = sorted(folder.glob("facts-*"))
        self.assertIn(f"diag diagnose {facts}", run.stdout)
        self.assertEqual(facts.stat().st_mode & 0o777, 0o700)
        self.assertEqual(sorted(path.name for path in facts.iterdir()),
                         [f"{name}.facts.json" for name in hosts], run.stdout)
        self.assertEqual(len(list(scenes.iterdir())), len(hosts))

        result = report("diagnose", facts)
        self.assertEqual(hosts_in(result), list(hosts))
        deadlock, = (chain for chain in result["chains"]
                     if chain["steps"][0]["rule"] == "threads.deadlock")
        self.assertCountEqual(deadlock["hosts"], hosts)
