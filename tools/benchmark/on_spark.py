"""The Spark job on two executors of one core each. SPARK_HOME says where Spark is."""

import csv
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import workloads

APPLICATIONS = 50
HOSTS = 2


def seconds_for(log: Path, diag: Path, scratch: Path) -> float:
    """The whole of spark-submit, over applications whose every host has this log."""
    archive, output = scratch / "archive", scratch / "causes"
    for application in range(APPLICATIONS):
        for host in range(HOSTS):
            folder = archive / f"application{application}/worker{host}"
            folder.mkdir(parents=True)
            os.link(log, folder / "app.log")
    start = time.perf_counter()
    subprocess.run(
        [f"{os.environ['SPARK_HOME']}/bin/spark-submit", "--master", "local-cluster[2,1,1024]",
         "--conf", "spark.ui.enabled=false", "--conf", "spark.driver.host=127.0.0.1",
         "--conf", f"spark.local.dir={scratch}", "--conf", "spark.cores.max=2",
         workloads.PROJECT / "tools/spark/diag_spark.py",
         "--diag", diag, "--output", output, f"{archive}/*"],
        cwd=scratch, capture_output=True, check=True,
        env={**os.environ, "SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable})
    seconds = time.perf_counter() - start
    with (output / "causes.csv").open() as table:
        read = sum(int(row["bytes"]) for row in csv.DictReader(table) if row["left_out"] == "0")
    if read != APPLICATIONS * HOSTS * log.stat().st_size:
        raise SystemExit("spark: the job did not read every log")
    shutil.rmtree(archive)
    shutil.rmtree(output)
    return seconds


def measure(diag: Path, scratch: Path, megabytes: int) -> str:
    """Logs of 1 MB show what the job costs to start, and the rest is reading."""
    log, seconds = scratch / "input", []
    for size in (1, megabytes):
        workloads.write(workloads.application_log(), log, size * 10**6)
        seconds.append(seconds_for(log, diag, scratch))
    start, whole = seconds
    logs = APPLICATIONS * HOSTS
    return (f"| Spark, {logs} logs of {megabytes} MB | {whole:.0f} s | | | "
            f"{start:.0f} s for logs of 1 MB; "
            f"{logs * (megabytes - 1) / (whole - start) / 2:.0f} MB/s for each core |")
