"""Bundles of many small parts. Each shape grows one number: processes, files, hosts or pods."""

from collections.abc import Callable, Iterator
from pathlib import Path

import fleet
import workloads

Files = Iterator[tuple[str, bytes]]

WHOLE_GC_LOG = workloads.capture("tests/gc/data/jdk17-g1-humongous.log.gz")
GC_LOG = WHOLE_GC_LOG[:WHOLE_GC_LOG.rindex(b"\n", 0, WHOLE_GC_LOG.index(b"GC(10)")) + 1]

POD = """\
Name:             {name}
Namespace:        prod
Node:             node-{node}/10.0.3.{node}
Status:           Running
Containers:
  shop:
    State:          Waiting
      Reason:       CrashLoopBackOff
    Last State:     Terminated
      Reason:       OOMKilled
      Exit Code:    137
      Started:      Sat, 26 Dec 2026 00:31:00 +0000
      Finished:     Sat, 26 Dec 2026 00:32:00 +0000
    Ready:          False
    Restart Count:  4
    Limits:
      memory:  1Gi
Events:  <none>

"""


def calm_log(number: int, lines: int = 20) -> bytes:
    return "".join(
        f"2026-12-26 00:31:{second:02},000 INFO [main] Executor: task {second} of {number}\n"
        for second in range(lines)).encode()


def failing_log(number: int) -> bytes:
    return calm_log(number) + "".join(
        f"2026-12-26 00:31:{second},{number % 1000:03} ERROR [worker-1] Executor: "
        f"task {second} of {number} failed\n"
        f"java.io.IOException: block {number} is missing\n"
        "\tat com.example.store.Blocks.read(Blocks.java:41)\n" for second in range(20, 45)).encode()


def container(number: int) -> str:
    return f"container_17735_0001_01_{number:06}"


def containers(count: int, log: Callable[[int], bytes] = calm_log) -> Files:
    for number in range(count):
        folder = f"node1/userlogs/application_17735_0001/{container(number)}"
        yield f"{folder}/stdout", GC_LOG.replace(b"ms\n", b"%dms\n" % number)
        yield f"{folder}/stderr", log(number)


def failing_containers(count: int) -> Files:
    return containers(count, failing_log)


def yarn_logs(count: int) -> Files:
    yield "application.log", b"".join(
        f"Container: {container(number)} on w{number % 4}_45454\n".encode()
        + b"LogType:stderr\nLogContents:\n" + failing_log(number) + b"End of LogType:stderr\n"
        for number in range(count))


def small_files(count: int) -> Files:
    return ((f"logs/job{number}.log", calm_log(number, 3)) for number in range(count))


def failing_files(count: int) -> Files:
    return ((f"logs/job{number}.log", failing_log(number)) for number in range(count))


def failing_hosts(count: int) -> Files:
    return ((f"web{number}/app.log", failing_log(number)) for number in range(count))


def dumped_jvms(count: int) -> Files:
    for number in range(count):
        pid = 10000 + 300 * number
        yield f"node1/var/log/shop{number}/app.log", calm_log(number)
        yield f"node1/var/log/shop{number}/jstack.{pid}.txt", (
            "2026-12-26 00:31:30\nFull thread dump OpenJDK 64-Bit Server VM (17.0.15+6):\n\n"
            f'"main" #1 prio=5 tid=0x{number + 1:013x}000 nid=0x{pid + 1:x} runnable\n'
            "   java.lang.Thread.State: RUNNABLE\n\tat com.example.Shop.main(Shop.java:9)\n\n"
            f'"VM Thread" os_prio=0 tid=0x{number + 1:013x}800 nid=0x{pid + 2:x} runnable\n\n'
        ).encode()


def pods(count: int) -> Files:
    names = [f"shop-5f8b7c9d6-q{number:04}" for number in range(count)]
    yield "describe.txt", "".join(
        POD.format(name=name, node=number % 200) for number, name in enumerate(names)).encode()
    yield from ((f"{name}.log", failing_log(number)) for number, name in enumerate(names))


# Each with the number of its parts where the other workloads have 200 MB.
SHAPES: dict[str, tuple[Callable[[int], Files], int]] = {
    "containers": (containers, 2000),
    "failing-containers": (failing_containers, 2000),
    "yarn-logs": (yarn_logs, 2000),
    "dumped-jvms": (dumped_jvms, 2000),
    "small-files": (small_files, 20000),
    "failing-files": (failing_files, 2000),
    "failing-hosts": (failing_hosts, 2000),
    "pods": (pods, 2000),
}


def write(shape: str, folder: Path, count: int) -> None:
    fleet.write_files(folder, dict(SHAPES[shape][0](count)))
