"""The job on a real Spark with two executors, all on loopback. SPARK_HOME says where Spark is."""

import csv
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from archives import HOSTILE, JOB, OUT_OF_HEAP, stand_in, tree_of
from program import SAMPLES, ProgramTest, report

SPARK = Path(os.environ["SPARK_HOME"])
QUICK_START = "-XX:TieredStopAtLevel=1"
CONTAINER = "container_1773513005120_0042_01_000003"

# Ends the task that starts the third run of each command, so that Spark tries it again.
SABOTAGE = """\
echo "$1 $0" >>{folder}/runs
[ "$(grep -c "^$1" {folder}/runs)" -ge 3 ] && mkdir "{folder}/ended-$1" && kill -KILL $PPID"""


class Cluster(ProgramTest):
    maxDiff = None

    def aggregate(self, target):
        logs = self.folder({f"application_1773513005120_0042/{CONTAINER}/stderr": OUT_OF_HEAP})
        target.parent.mkdir()
        source = Path(__file__).with_name("Aggregate.java")
        subprocess.run(["java", QUICK_START, "-cp", f"{SPARK}/jars/*", source, logs, target],
                       check=True, capture_output=True)

    def submit(self, archive, *arguments):
        scratch = self.folder({})
        settings = {
            "spark.ui.enabled": "false",
            "spark.driver.host": "127.0.0.1",
            "spark.local.dir": scratch,
            "spark.scheduler.minRegisteredResourcesRatio": "1",
            "spark.cores.max": "2",
            # Only the driver's configuration says what this file system is.
            "spark.hadoop.fs.viewfs.mounttable.archive.link./logs": archive.as_uri()}
        flags = [word for pair in settings.items() for word in ("--conf", "%s=%s" % pair)]
        environment = {"PATH": os.environ["PATH"], "SPARK_HOME": str(SPARK), "LANG": "C.UTF-8",
                       "SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable,
                       "PYTHONDONTWRITEBYTECODE": "1", "JAVA_TOOL_OPTIONS": QUICK_START}
        return subprocess.run(
            [SPARK / "bin/spark-submit", "--master", "local-cluster[2,1,1024]", *flags, JOB,
             *arguments], cwd=scratch, env=environment, capture_output=True, text=True, timeout=600)

    def test_gives_the_answers_of_one_machine_despite_bad_files_and_lost_tasks(self):
        archive = self.folder({f"-odd/{HOSTILE}": OUT_OF_HEAP})
        samples = ["partition", "split-brain", "healthy-db"]
        for sample in samples:
            shutil.copytree(SAMPLES / sample, archive / sample)
        self.aggregate(archive / "yarn/w1.example.net_45454")
        (archive / "yarn/w2_45454").write_bytes(
            (archive / "yarn/w1.example.net_45454").read_bytes()[:100])
        before, scratch = tree_of(archive), self.folder({})
        program, output = stand_in(scratch, SABOTAGE.format(folder=scratch)), scratch / "out"

        run = self.submit(archive, "--diag", program, "--output", output, "--per-host",
                          "--tasks", "2", "viewfs://archive/logs/*")

        self.assertEqual(run.returncode, 0, run.stderr[-4000:])
        self.assertEqual(len(list(scratch.glob("ended-*"))), 2)
        executors = {line.split()[1] for line in (scratch / "runs").read_text().splitlines()}
        self.assertEqual(len(executors), 2)
        for sample in samples:
            stored = json.loads((output / f"applications/{sample}/report.json").read_text())
            self.assertEqual(stored["chains"], report("diagnose", sample, cwd=archive)["chains"])
        rows = {row["application"].rpartition("/")[2]: row
                for row in csv.DictReader((output / "causes.csv").read_text().splitlines())}
        self.assertEqual({name: row["rule"] for name, row in rows.items()}, {
            "-odd": "jvm.out-of-memory", "healthy-db": "", "partition": "net.peer-unreachable",
            "split-brain": "gc.heap-growth", "yarn": "jvm.out-of-memory"})
        self.assertIn(HOSTILE, rows["-odd"]["evidence"])
        self.assertEqual(rows["yarn"]["host"], "w1")
        self.assertRegex((output / "left-out.csv").read_text(), r"^file,reason\n\S+/w2_45454,.+\n$")
        self.assertRegex(run.stdout, r"\n +2  jvm.out-of-memory ")
        self.assertEqual(sorted(path.name for path in output.iterdir()),
                         ["_SUCCESS", "applications", "causes.csv", "causes.txt", "left-out.csv"])
        self.assertEqual(tree_of(archive), before)
