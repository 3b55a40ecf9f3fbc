"""What the job's suites share."""

import sys

from program import DIAG, PROJECT

JOB = PROJECT / "tools/spark/diag_spark.py"
sys.path.append(str(JOB.parent))

OUT_OF_HEAP = """\
2026-03-14 10:00:01,000 INFO [main] Executor: Starting executor
2026-03-14 10:00:58,000 ERROR [worker-1] Executor: Exception in task 4.0
java.lang.OutOfMemoryError: Java heap space
\tat com.example.Join.build(Join.java:41)
"""
HOSTILE = "$(touch pwned) `touch pwned`;'\"%41 *?[a]{b}:#.log"


def stand_in(folder, script):
    """A program that runs these lines of sh, and then diag."""
    path = folder / "stand-in"
    path.write_text(f'#!/bin/sh\nPATH=/usr/bin:/bin\n{script}\nexec "{DIAG}" "$@"\n')
    path.chmod(0o755)
    return path


def tree_of(folder):
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}
