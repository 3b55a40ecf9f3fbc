"""Large inputs, made by repeating the project's own captures with their clocks moved on."""

import gzip
import re
import struct
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]

# A date with its time of day, a JVM's uptime, or the number of a collection.
CLOCKS = re.compile(
    r"(\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d|(?<=[\[ ])\d+(?=\.\d{3}(?:s\]|: ))|GC\(\d+)"
)


def capture(name: str) -> bytes:
    data = (PROJECT / name).read_bytes()
    return gzip.decompress(data) if name.endswith(".gz") else data


def moved(clock: str, seconds: int, collections: int) -> str:
    if clock.startswith("GC("):
        return f"GC({int(clock[3:]) + collections}"
    if clock.isdigit():
        return str(int(clock) + seconds)
    return (datetime.fromisoformat(clock) + timedelta(seconds=seconds)).isoformat(clock[10])


def repeated(text: str) -> Iterator[bytes]:
    parts = CLOCKS.split(text)
    clocks = parts[1::2]
    times = [datetime.fromisoformat(clock) for clock in clocks if "-" in clock]
    period = int((max(times) - min(times)).total_seconds()) + 2
    collections = len({clock for clock in clocks if clock.startswith("GC(")})
    for copy in count():
        later = {clock: moved(clock, copy * period, copy * collections) for clock in set(clocks)}
        parts[1::2] = [later[clock] for clock in clocks]
        yield "".join(parts).encode()


def one_jvm_run(name: str, first_event: str) -> Iterator[bytes]:
    text = capture(name).decode()
    start = text.rfind("\n", 0, text.index(first_event)) + 1
    end = text.rfind("\n", 0, text.rindex("Heap\n")) + 1
    yield text[:start].encode()
    yield from repeated(text[start:end])


def unified_gc_log() -> Iterator[bytes]:
    return one_jvm_run("tests/gc/data/jdk17-g1-humongous.log.gz", "GC(0)")


def legacy_gc_log() -> Iterator[bytes]:
    return one_jvm_run("tests/gc/data/jdk8-g1-warm-up.log.gz", "[GC pause")


def thread_dumps() -> Iterator[bytes]:
    return repeated(capture("samples/healthy/web3/jstack-1.txt").decode())


def application_log() -> Iterator[bytes]:
    return repeated(capture("samples/http-leak/logs/ship-01_quotes.log").decode())


def socket_table() -> Iterator[bytes]:
    header, _, rows = capture("samples/healthy/web3/ss-2026-12-25T151240.txt").partition(b"\n")
    yield header + b"\n"
    for copy in count():
        network = b"10.%d.%d." % divmod(copy % 250**2, 250)
        yield re.sub(rb"\b\d+\.\d+\.\d+\.(?=\d+\]?:\d+\s+(?:users|\n))", network, rows)


def ci_log() -> Iterator[bytes]:
    logs = b"".join(capture(f"tests/ci/data/{tool}.log") for tool in ("maven", "ctest", "gcc"))
    for copy in count():
        downloads = (f"\x1b[1;34m[INFO]\x1b[m Copying part-{copy}-{n}.jar\n" for n in range(2000))
        lines = ("".join(downloads).encode() + logs).splitlines(keepends=True)
        stamp = (datetime(2026, 1, 1) + timedelta(seconds=copy)).isoformat().encode()
        yield b"".join(stamp + b".1234567Z " + line for line in lines)


def packet_capture() -> Iterator[bytes]:
    data = capture("tests/packets/data/troubles.pcap")
    record = struct.Struct("<IIII")
    packets, offset = [], 24
    yield data[:offset]
    while offset < len(data):
        seconds, fraction, saved, length = record.unpack_from(data, offset)
        offset += record.size + saved
        packets.append((seconds, fraction, length, data[offset - saved:offset]))
    period = packets[-1][0] - packets[0][0] + 300
    for copy in count():
        yield b"".join(
            record.pack(seconds + copy * period, fraction, len(body), length) + body
            for seconds, fraction, length, body in packets
        )


def write(pieces: Iterator[bytes], path: Path, size: int) -> None:
    with path.open("wb") as out:
        while out.tell() < size:
            out.write(next(pieces))
