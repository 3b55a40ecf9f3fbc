"""collect --jfr: a recording that runs, one that diag takes, and that nothing stays behind."""

import signal
import socket
import stat
import subprocess
from pathlib import Path

from patient import (AS_NOBODY, DIAG, JDK, NOBODY, QUICK, Bundle, CollectTest, container, diag,
                     needs_namespaces, needs_root, state_of, wait_for)

# The default settings would list every process of the machine.
SPARSE = """<configuration version="2.0">
  <event name="jdk.JVMInformation">
    <setting name="enabled">true</setting><setting name="period">beginChunk</setting>
  </event>
</configuration>"""
PRIVATE_EVENTS = ["InitialEnvironmentVariable", "InitialSystemProperty", "SystemProcess"]


def jcmd(jvm, command):
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(f"/tmp/.java_pid{jvm.pid}")
        connection.sendall(f"1\0jcmd\0{command}\0\0\0".encode())
        with connection.makefile() as answer:
            return answer.read()


def leftovers(folder):
    return [*Path(folder).glob("diag-recording-*"), *Path(folder).glob("*.jfr")]


class RecordingTest(CollectTest):
    def start(self, *arguments, prefix=(), flags=(), home=None):
        """With no environment, since a recording may hold it."""
        home = home or self.scratch()
        return super().start(*arguments, prefix=[*prefix, "env", "-i"], home=home,
                             flags=[f"-Djava.io.tmpdir={home}", *flags])

    def assert_recording(self, bundle):
        """Returns the count of each event, by the JDK's own tool."""
        [step] = [step for step in bundle.all_steps if step.name == "recording"]
        name = f"recording-pid{bundle.manifest['pid']}.jfr"
        self.assertEqual((step.outcome, step.file), ("saved", name), step.note)
        path = self.scratch() / name
        path.write_bytes(bundle.recordings[name])
        summary = subprocess.run([JDK / "bin/jfr", "summary", path], check=True,
                                 capture_output=True, text=True).stdout
        rows = [line.split() for line in summary.splitlines() if line.startswith(" jdk.")]
        return {row[0].removeprefix("jdk."): int(row[1]) for row in rows}

    def assert_no_recording(self, bundle, outcome, words):
        [(actual, note)] = bundle.steps("recording")
        self.assertEqual(actual, outcome, note)
        self.assertIn(words, note)
        self.assertEqual(bundle.recordings, {})
        self.assertIn("ps.txt", bundle.files)

    def assert_nothing_left(self, jvm):
        self.assertIn("No available recordings", jcmd(jvm, "JFR.check"))
        self.assertEqual(leftovers(jvm.home), [])


class Recordings(RecordingTest):
    def test_a_short_one_is_taken_without_the_environment_and_leaves_nothing(self):
        home = self.scratch() / "a b,c=d"
        home.mkdir()
        jvm = self.start("spin", home=home)
        bundle = self.collect(jvm, "--jfr", quick=["--dumps=2", "--interval=1s", "--no-kernel"])
        counts = self.assert_recording(bundle)
        self.assertGreater(counts["ExecutionSample"], 0)
        self.assertEqual([counts[event] for event in PRIVATE_EVENTS], [0, 0, 0])
        self.assertRegex(bundle.complaints, r"(?s)for 1 ?s.*arguments.*secrets included.*saved a f")
        self.assertEqual(len(bundle.steps("thread-dump")), 2)
        self.assertIn("recording-pid", str(bundle.diagnosis["inputs"]))
        self.assert_nothing_left(jvm)

    def test_one_that_runs_is_dumped_and_goes_on(self):
        for storage in ["disk=true", "disk=false"]:
            with self.subTest(storage):
                home = self.scratch()
                (home / "sparse.jfc").write_text(SPARSE)
                jvm = self.start(home=home, flags=[
                    f"-XX:StartFlightRecording=name=always on,settings=sparse.jfc,{storage}"])
                bundle = self.collect(jvm, "--jfr")
                self.assertGreater(self.assert_recording(bundle)["JVMInformation"], 0)
                self.assertIn("environment and arguments, secrets included", bundle.complaints)
                self.assertRegex(jcmd(jvm, "JFR.check"),
                                 r"^0\nRecording 1: name=always on .*\(running\)\n+$")
                self.assertEqual(leftovers(home), [])

    def test_it_goes_through_a_pipe_beside_a_heap_dump(self):
        jvm = self.start()
        run = diag("collect", "--pid", jvm.pid, *QUICK, "--jfr", "--heap", "-o", "-", env={})
        (jvm.home / "piped").write_bytes(run.stdout)
        bundle = Bundle(jvm.home / "piped")
        self.assert_recording(bundle)
        self.assertEqual(len(bundle.heaps), 1)

    def test_a_jvm_without_a_recorder_is_skipped(self):
        bundle = self.collect(self.start(flags=["-XX:-FlightRecorder"]), "--jfr")
        self.assert_no_recording(bundle, "skipped", "no flight recorder")
        self.assertRegex(bundle.complaints, r"^diag: recording not saved: .*is disabled.\n$")

    def test_a_jvm_that_cannot_be_attached_gets_no_notice(self):
        bundle = self.collect(self.start(flags=["-XX:+DisableAttachMechanism"]), "--jfr")
        self.assert_no_recording(bundle, "failed", "DisableAttachMechanism")
        self.assertNotIn("secrets", bundle.complaints)

    @needs_namespaces
    def test_in_a_container_it_is_named_by_the_inner_pid(self):
        jvm = self.start(prefix=[*container("orders-7"), *AS_NOBODY])
        bundle = self.collect(jvm, "--jfr")
        self.assert_recording(bundle)
        self.assertEqual(list(bundle.recordings), ["recording-pid1.jfr"])
        self.assertEqual(leftovers(jvm.home), [])

    @needs_namespaces
    def test_none_is_started_where_the_recorder_could_fill_its_disk(self):
        small = self.scratch()
        jvm = self.start(prefix=container("orders-7", f"mount -t tmpfs -o size=8m none {small}"),
                         flags=[f"-Djava.io.tmpdir={small}"])
        self.assert_no_recording(self.collect(jvm, "--jfr"), "skipped", f"{small}: 8 MB free")


class Midway(RecordingTest):
    def begin(self, *flags, prefix=()):
        jvm = self.start(prefix=prefix)
        self.output = self.scratch() / "scene.tar.gz"
        collector = self.spawn([DIAG, "collect", "--pid", jvm.pid, "--no-kernel", "--dumps=1",
                                "--jfr", "-o", self.output, *(flags or ["--interval=5m"])], env={},
                               stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        wait_for(lambda: leftovers(jvm.home), "the folder")
        return jvm, collector

    def record(self, *flags):
        jvm, collector = self.begin(*flags)
        wait_for(lambda: "(running)" in jcmd(jvm, "JFR.check"), "the recording to start")
        return jvm, collector

    def finish(self, collector):
        self.assertEqual(collector.wait(60), 0)
        return Bundle(self.output)

    @needs_root
    def test_only_the_jvms_user_can_reach_the_file(self):
        jvm, collector = self.begin(prefix=AS_NOBODY)
        status = leftovers(jvm.home)[0].stat()
        self.assertEqual((status.st_uid, stat.S_IMODE(status.st_mode)), (NOBODY, 0o700))
        collector.terminate()
        self.finish(collector)

    def test_an_interrupt_stops_it_and_keeps_the_rest(self):
        for phase in [self.begin, self.record]:
            with self.subTest(phase.__name__):
                jvm, collector = phase()
                collector.send_signal(signal.SIGINT)
                self.assert_no_recording(self.finish(collector), "failed", "interrupted")
                self.assert_nothing_left(jvm)

    def test_it_is_stopped_even_if_diag_is_killed(self):
        jvm, collector = self.record()
        collector.kill()
        wait_for(lambda: not leftovers(jvm.home), "the removal")
        self.assert_nothing_left(jvm)

    def test_a_jvm_that_freezes_stops_it_when_it_thaws(self):
        jvm, collector = self.record("--interval=2s", "--timeout=6s")
        jvm.send_signal(signal.SIGSTOP)
        wait_for(lambda: state_of(jvm.pid) == "T", "the JVM to stop")
        self.assert_no_recording(self.finish(collector), "timed-out", "no answer")
        jvm.send_signal(signal.SIGCONT)
        # If its duration ran out first, the JVM keeps it listed as stopped.
        self.assertRegex(jcmd(jvm, "JFR.check"), r"No available recordings|\(stopped\)")
        self.assertEqual(leftovers(jvm.home), [])

    def test_the_file_is_removed_if_the_jvm_dies(self):
        jvm, collector = self.record("--interval=2s")
        jvm.kill()
        self.assert_no_recording(self.finish(collector), "failed", "")
        self.assertEqual(leftovers(jvm.home), [])

    def test_a_jvm_that_shuts_down_leaves_what_it_had_recorded(self):
        jvm, collector = self.record("--interval=4s")
        jvm.terminate()
        self.assert_recording(self.finish(collector))
        self.assertEqual(leftovers(jvm.home), [])
