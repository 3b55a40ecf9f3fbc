"""Times diag beside ripgrep, lnav and tshark, and prints Markdown tables."""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import crowds
import heap_dumps
import idle_watch
import on_spark
import recordings
import workloads
from fleet import make_fleet

# tshark needs many minutes for a capture of the default size.
RIVAL_SECONDS = 60


@dataclass(frozen=True)
class Workload:
    command: str
    pieces: Callable[[], Iterator[bytes]]
    pattern: str  # what ripgrep counts
    # Where diag reports the same count, which shows that it read everything.
    count: Callable[[Any], int] | None = None
    rival: tuple[str, ...] = ()  # a tool that understands the format too


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: bytes


def pauses(report: Any) -> int:
    return sum(int(run["pauses"]["count"]) for run in report["runs"])


def threads(report: Any) -> int:
    return sum(int(dump["thread_count"]) for dump in report["dumps"])


def tcp_sockets(report: Any) -> int:
    return int(report["snapshots"][0]["tcp"])


def records(report: Any) -> int:
    return int(report["logs"][0]["records"])


WORKLOADS = {
    "gc-unified": Workload("gc", workloads.unified_gc_log, r"\) Pause .*ms$", pauses),
    "gc-legacy": Workload("gc", workloads.legacy_gc_log, r"\[(Full GC|GC [prc][ael])", pauses),
    "jstack": Workload("jstack", workloads.thread_dumps, " nid=", threads),
    "sockets": Workload("sockets", workloads.socket_table, r":\d+ ", tcp_sockets),
    "logs": Workload(
        "logs", workloads.application_log, " (INFO|WARN|ERROR) ", records,
        ("lnav", "-n", "-c", ";SELECT log_level, count(*) FROM all_logs GROUP BY log_level"),
    ),
    "triage": Workload("triage", workloads.ci_log, "ERROR"),
    "pcap": Workload(
        "pcap", workloads.packet_capture, "", rival=("tshark", "-n", "-q", "-z", "conv,tcp", "-r")
    ),
}


class Bench:
    def __init__(self, diag: Path, scratch: Path, runs: int) -> None:
        self.diag = diag
        self.scratch = scratch
        self.runs = runs

    def once(self, *command: str | Path) -> Run:
        peak = self.scratch / "peak"
        start = time.perf_counter()
        done = subprocess.run(
            ["/usr/bin/time", "--quiet", "--format=%M", "--output", peak, *command],
            stdin=subprocess.DEVNULL, capture_output=True,
            env={"PATH": os.environ["PATH"], "HOME": str(self.scratch)},
        )
        seconds = time.perf_counter() - start
        if done.returncode == 124:
            raise TimeoutError
        if done.returncode > 1:
            raise SystemExit(f"{command[0]} failed: {done.stderr.decode(errors='replace')}")
        return Run(seconds, int(peak.read_text()) / 1024, done.stdout)

    def median(self, *command: str | Path) -> Run:
        runs = [self.once(*command) for _ in range(self.runs)]
        seconds = statistics.median(run.seconds for run in runs)
        return Run(seconds, max(run.megabytes for run in runs), runs[0].output)

    def large_file(self, name: str, megabytes: int, with_rival: bool) -> str:
        workload, path = WORKLOADS[name], self.scratch / "input"
        workloads.write(workload.pieces(), path, megabytes * 10**6)
        ours = self.median(self.diag, workload.command, "--format", "json", path)
        ratio = rival = ""
        if workload.pattern:
            grep = self.median("rg", "--no-config", "--count", workload.pattern, path)
            if workload.count and workload.count(json.loads(ours.output)) != int(grep.output):
                raise SystemExit(f"{name}: diag did not count ripgrep's {int(grep.output)}")
            ratio = f"{ours.seconds / grep.seconds:.1f}"
        if workload.rival and with_rival:
            rival = self.rival(workload.rival, path)
        return f"| {name}, {megabytes} MB | {figures(ours)} | {ratio} | {rival} |"

    def rival(self, command: tuple[str, ...], path: Path) -> str:
        try:
            run = self.once("timeout", str(RIVAL_SECONDS), *command, path)
        except TimeoutError:
            return f"{command[0]} over {RIVAL_SECONDS} s"
        return f"{command[0]} {run.seconds:.1f} s, {run.megabytes:.0f} MB"

    def heap_dump(self, name: str, megabytes: int) -> str:
        path, expected = heap_dumps.write(name, self.scratch, megabytes)
        ours = self.median(self.diag, "heap", "--format", "json", path)
        heap = json.loads(ours.output)["heaps"][0]
        if heap["holders"][0]["elements"] != expected:
            raise SystemExit(f"{name}: diag did not find the {expected} elements")
        grep = self.median("rg", "--no-config", "--text", "--count", "no such text", path)
        size = f"{path.stat().st_size / 10**6:.0f} MB, {heap['objects']:,} objects"
        path.unlink()
        return f"| {name}, {size} | {figures(ours)} | {ours.seconds / grep.seconds:.1f} | |"

    def recording(self, megabytes: int) -> str:
        path = recordings.write(self.scratch, megabytes)
        ours = self.median(self.diag, "jfr", "--format", "json", path)
        summary = self.median("jfr", "summary", path)
        events = json.loads(ours.output)["recordings"][0]["events"]
        for name, count in recordings.counts_in(summary.output.decode()).items():
            if events.get(name, 0) != count:
                raise SystemExit(f"jfr: diag did not count the {count} of {name}")
        size = f"{path.stat().st_size / 10**6:.0f} MB, {sum(events.values()):,} events"
        rival = f"jfr summary {summary.seconds:.2f} s, {summary.megabytes:.0f} MB"
        return f"| jfr, {size} | {figures(ours)} | | {rival} |"

    def small_file(self) -> str:
        dump = workloads.PROJECT / "samples/partition/dispatch2/jstack.txt"
        run = self.median(self.diag, "diagnose", dump)
        return f"| one small thread dump | {figures(run)} | | |"

    def fleet(self, hosts: int) -> str:
        folder = self.scratch / f"fleet-{hosts}"
        folder.mkdir()
        run = self.median(self.diag, "diagnose", *make_fleet(self.diag, folder, hosts))
        return f"| facts of {hosts} hosts | {figures(run)} | | |"

    def crowd(self, shape: str, count: int) -> str:
        folder, runs = self.scratch / "crowd", []
        for parts in (count // 10, count):
            crowds.write(shape, folder, parts)
            runs.append(self.median(self.diag, "diagnose", "--format", "json", folder))
            shutil.rmtree(folder)
        tenth, whole = runs
        if len(json.loads(whole.output)["inputs"]) < count:
            raise SystemExit(f"{shape}: diag did not read all {count}")
        growth = f"{whole.seconds / tenth.seconds:.1f} times as long as {count // 10:,}"
        return f"| {shape}, {count:,} | {figures(whole)} | | {growth} |"


def figures(run: Run) -> str:
    return f"{run.seconds:.3g} s | {run.megabytes:.0f} MB"


def main() -> None:
    known = [*WORKLOADS, *heap_dumps.BYTES_PER_ELEMENT, "jfr", "small", "fleet",
             *crowds.SHAPES, "watch"]
    if "SPARK_HOME" in os.environ:
        known.append("spark")
    parser = argparse.ArgumentParser(prog="python3 tools/benchmark", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="WORKLOAD", help=", ".join(known))
    parser.add_argument("--diag", type=Path, default=workloads.PROJECT / "build/diag")
    parser.add_argument("--megabytes", type=int, default=200)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--no-rivals", action="store_true", help="leave out lnav and tshark")
    options = parser.parse_args()
    if unknown := set(options.names) - set(known):
        parser.error(f"no such workload: {', '.join(sorted(unknown))}")

    print("| Input | Time | Memory | Times `rg -c` | Beside |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.diag.resolve(), Path(scratch), options.runs)
        for name in options.names or known:
            if name == "small":
                print(bench.small_file(), flush=True)
            elif name in heap_dumps.BYTES_PER_ELEMENT:
                print(bench.heap_dump(name, options.megabytes), flush=True)
            elif name == "jfr":
                print(bench.recording(options.megabytes), flush=True)
            elif name == "watch":
                print(idle_watch.measure(bench.diag, bench.scratch), flush=True)
            elif name == "spark":
                static = bench.diag.with_name("diag-static")
                print(on_spark.measure(static, bench.scratch, options.megabytes), flush=True)
            elif name in crowds.SHAPES:
                count = crowds.SHAPES[name][1] * options.megabytes // 200
                print(bench.crowd(name, count), flush=True)
            elif name == "fleet":
                print(bench.fleet(100), bench.fleet(1000), sep="\n", flush=True)
            else:
                print(bench.large_file(name, options.megabytes, not options.no_rivals), flush=True)


main()
