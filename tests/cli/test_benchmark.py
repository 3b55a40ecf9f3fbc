import subprocess
import sys
import unittest

from program import DIAG, PROJECT


class Benchmark(unittest.TestCase):
    def test_diag_counts_what_ripgrep_counts_in_each_workload(self):
        names = ["gc-unified", "gc-legacy", "jstack", "sockets", "logs", "triage", "pcap",
                 "heap-map", "heap-list", "jfr", "containers", "yarn-logs", "pods"]
        command = [sys.executable, "-B", PROJECT / "tools/benchmark", "--diag", DIAG]
        quick = ["--megabytes", "1", "--runs", "1", "--no-rivals"]
        table = subprocess.check_output([*command, *quick, *names], text=True)
        self.assertEqual([row.split()[1].rstrip(",") for row in table.splitlines()[2:]], names)
