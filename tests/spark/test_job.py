"""The job's tasks, run one after the other on local files."""

import contextlib
import csv
import gzip
import io
import json
import shutil
import struct
from pathlib import Path

from archives import HOSTILE, OUT_OF_HEAP, stand_in, tree_of
from program import DIAG, SAMPLES, ProgramTest, files_of, report

import diag_spark as job


def entry_of(path):
    return job.Entry(str(path), path.name, path.is_dir())


class LocalStore:
    def __init__(self, failures=None, containers=()):
        self.failures = failures or {}  # how often each name cannot be read
        self.containers = containers

    def reach(self, uri):
        name = Path(uri).name
        if self.failures.get(name, 0) > 0:
            self.failures[name] -= 1
            raise job.Unusable("Could not obtain block")
        return Path(uri)

    def children(self, uri):
        return [entry_of(path) for path in sorted(self.reach(uri).iterdir())]

    def fetch(self, uri, target):
        shutil.copyfile(self.reach(uri), target)

    def containers_in(self, aggregated_log):
        return ((name, io.BytesIO(logs)) for name, logs in self.containers)

    def publish(self, data, output, name):
        Path(output, name).write_bytes(data)


class JobTest(ProgramTest):
    maxDiff = None

    def diagnose(self, path, store=None, per_host=False, diag=job.Diag(DIAG, [])):
        store, scratch = store or LocalStore(), self.folder({})
        parts = [job.extract(part, store, diag, scratch)
                 for part in job.parts_of(entry_of(path), store, per_host)]
        diagnosed = job.diagnose(str(path), parts, diag, scratch)
        self.assertEqual(list(scratch.iterdir()), [])
        return diagnosed

    def assert_leak_without(self, diagnosed, name, reason):
        self.assertEqual(diagnosed.verdict.rule, "sockets.close-wait-leak")
        (uri, told), = diagnosed.left_out
        self.assertEqual(Path(uri).name, name)
        self.assertIn(reason, told)


class Answers(JobTest):
    def test_are_those_of_one_machine_whether_or_not_hosts_are_read_apart(self):
        raw = report("diagnose", "partition", cwd=SAMPLES)
        for per_host, facts in ((False, 1), (True, 3)):
            with self.subTest(per_host=per_host):
                verdict, left_out, files = self.diagnose(SAMPLES / "partition", per_host=per_host)
                self.assertEqual(json.loads(files["report.json"])["chains"], raw["chains"])
                self.assertEqual(sum(name.startswith("facts/") for name in files), facts)
                self.assertEqual((verdict.cause, left_out), (raw["chains"][0]["title"], []))

    def test_loose_files_stay_together(self):
        files = self.diagnose(SAMPLES / "split-brain", per_host=True).files
        self.assertEqual(json.loads(files["report.json"])["chains"],
                         report("diagnose", "split-brain", cwd=SAMPLES)["chains"])

    def test_a_second_attempt_gives_the_same_bytes(self):
        first, second = (self.diagnose(SAMPLES / "partition", per_host=True) for _ in range(2))
        self.assertEqual(first, second)

    def test_flags_reach_both_commands(self):
        diag = job.Diag(DIAG, ["--at", "2027-06-01"])
        files = self.diagnose(SAMPLES / "healthy", diag=diag).files
        self.assertIn(b"kerberos.ticket-expired", files["report.json"])
        self.assertNotIn(b"extract it again", files["report.json"])

    def test_what_holds_no_evidence_is_not_called_healthy(self):
        self.assertEqual(self.diagnose(SAMPLES / "healthy").verdict.cause, job.NO_CAUSE)
        for files in ({}, {"notes.txt": "nothing to see\n"}):
            verdict, left_out, _ = self.diagnose(self.folder(files))
            self.assertEqual(verdict.cause, job.NO_ANSWER)
            self.assertEqual([each.reason for each in left_out], ["it holds no usable evidence"])

    def test_an_aggregated_log_is_read_by_container(self):
        def log(name, text):
            texts = (name, str(len(text)))
            return b"".join(struct.pack(">H", len(each)) + each.encode() for each in texts) \
                + text.encode()

        container = "container_1773513005120_0042_01_000003"
        logs = log("launch_container.sh", "export KEY=unread\n") + log("stderr", OUT_OF_HEAP)
        folder = self.folder({"w1.example.net_45454_1773513009000": job.TFILE_MAGIC})
        files = self.diagnose(folder, LocalStore(containers=[(container, logs)])).files
        finding = json.loads(files["report.json"])["findings"][0]
        self.assertEqual((finding["host"], finding["process"]), ("w1", container))
        self.assertNotIn(b"KEY=", gzip.decompress(files["facts/facts.json.gz"]))


class BadFiles(JobTest):
    def leak_with(self, files):
        return self.folder({**files_of("socket-leak"), **files})

    def test_one_that_cannot_be_fetched_is_tried_again_and_then_left_out(self):
        folder = self.leak_with({"lost.log": OUT_OF_HEAP[:60]})
        self.assertEqual(self.diagnose(folder, LocalStore({"lost.log": 1})).left_out, [])
        self.assert_leak_without(self.diagnose(folder, LocalStore({"lost.log": 2})),
                                 "lost.log", "Could not obtain block")

    def test_a_folder_that_cannot_be_listed(self):
        folder = self.leak_with({"locked/app.log": OUT_OF_HEAP})
        diagnosed = self.diagnose(folder, LocalStore({"locked": 1}))
        self.assert_leak_without(diagnosed, "locked", "Could not obtain block")

    def test_a_damaged_one_is_a_warning(self):
        folder = self.leak_with({"old.log.gz": b"\x1f\x8b\x08" + bytes(range(200))})
        verdict, _, files = self.diagnose(folder)
        self.assertEqual(verdict.rule, "sockets.close-wait-leak")
        self.assertIn("incident/old.log.gz",
                      [each["file"] for each in json.loads(files["report.json"])["warnings"]])

    def test_one_that_ends_diag_is_found_by_halving(self):
        program = stand_in(self.folder({}), "[ -e incident/poison.log ] && kill -KILL $$")
        diagnosed = self.diagnose(self.leak_with({"poison.log": OUT_OF_HEAP}),
                                  diag=job.Diag(str(program), []))
        self.assert_leak_without(diagnosed, "poison.log", "signal 9")

    def test_one_that_hangs_diag(self):
        diag = job.Diag(str(stand_in(self.folder({}), "exec sleep 60")), [], seconds=0.05)
        (uri, reason), = self.diagnose(self.folder({"a.log": OUT_OF_HEAP}), diag=diag).left_out
        self.assertEqual((Path(uri).name, reason), ("a.log", "diag did not finish in 0 s"))

    def test_a_tfile_of_another_program(self):
        store = LocalStore(containers=[("row", b"\x00\x01a\x00\x01b")])
        self.assert_leak_without(self.diagnose(self.leak_with({"t": job.TFILE_MAGIC}), store),
                                 "t", "not one of YARN's logs")


class Names(JobTest):
    def test_reach_no_shell_and_are_no_flags(self):
        root = self.folder({f"--output=pwned/{HOSTILE}": OUT_OF_HEAP})
        before = tree_of(root)
        for per_host in (False, True):
            verdict, _, files = self.diagnose(root / "--output=pwned", per_host=per_host)
            self.assertIn(f"--output=pwned/{HOSTILE}: ", verdict.evidence)
            for name in files:
                self.assertRegex(name, r"^(facts/)?[\w+][\w.+-]*$")
        self.assertEqual(tree_of(root), before)

    def test_a_key_that_is_no_file_name_costs_only_itself(self):
        for name, reason in (("..", "not that of a file"), ("x" * 300, "cannot be kept")):
            class Bucket(LocalStore):
                def children(self, uri):
                    own = super().children(uri)
                    return [each._replace(name=name) if each.name == "odd" else each
                            for each in own]

            with self.subTest(name[:2]):
                folder = self.folder({**files_of("socket-leak"), "odd": OUT_OF_HEAP})
                self.assert_leak_without(self.diagnose(folder, Bucket()), "odd", reason)

    def test_namesakes_get_folders_of_their_own(self):
        uris = ["hdfs://n/a/app", "hdfs://n/b/app", "hdfs://n/x y", "hdfs://n/x?y", "hdfs://n/etl"]
        folders = job.folders_for([job.Entry(uri, uri.rpartition("/")[2], True) for uri in uris])
        self.assertEqual(len(set(folders.values())), len(uris))
        self.assertEqual(folders["hdfs://n/etl"], "applications/etl")


class Table(JobTest):
    def test_counts_the_applications_of_each_cause_with_the_commonest_first(self):
        verdicts = [job.Verdict(f"ok{number}", job.NO_CAUSE) for number in range(3)] + [
            job.Verdict("a", "a disk is full", "host.disk-full"),
            job.Verdict("b", "stage 1 is skewed", "spark.skew", "stage 1", bytes=2_000_000),
            job.Verdict("c", "stage 12 is skewed", "spark.skew", "stage 12", left_out=1)]
        self.assertEqual(job.table_of(verdicts), """\
applications  rule            root cause         such as
           2  spark.skew      stage 1 is skewed  b
           1  host.disk-full  a disk is full     a
           3  -               no root cause      ok0

Read 2.0 MB; left out 1 (left-out.csv); warnings 0 (in the reports)
""")

    def test_evidence_stays_text(self):
        output = self.folder({})
        verdict = job.Verdict("a\nb", '=cmd|"x"\x1b[2J', "app.first-error")
        self.assertNotIn("\x1b", job.summarise([(verdict, [])], LocalStore(), output))
        row, = csv.DictReader((output / "causes.csv").read_text().splitlines())
        self.assertEqual((row["application"], row["cause"]), ("a\\nb", '\'=cmd|"x"\\x1b[2J'))


class Arguments(JobTest):
    def test_the_clock_is_refused(self):
        words = ["--diag", "d", "--output", "o", "logs/*", "--", "--at"]
        self.assertEqual(job.parse_arguments([*words, "12:00"]).flags, ["--at", "12:00"])
        with contextlib.redirect_stderr(io.StringIO()) as said, self.assertRaises(SystemExit):
            job.parse_arguments([*words, "now"])
        self.assertIn("give the time itself", said.getvalue())
