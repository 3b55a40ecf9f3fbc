"""Small captures, heap dumps and recordings: real ones are too large to mutate with effect."""

import struct
from unittest import mock

import tiny_dump
import tiny_recording

EXTREMES = [bytes([first] + [rest] * (size - 1)) for size in (2, 4, 8)
            for first, rest in ((0, 0), (0x7f, 0xff), (0x80, 0), (0xff, 0xff))]

SIZES = "used:long committed:long"
# Beside those of tiny_recording. Each also has a start, a duration and a stack.
EVENTS = {
    "ThreadPark": ("parkedClass:Class*", 1),
    "FileWrite": ("path:java.lang.String", "/srv/journal"),
    "ObjectAllocationSample": ("objectClass:Class* weight:long", 1, 1 << 30),
    "ObjectAllocationInNewTLAB": ("objectClass:Class* tlabSize:long", 1, 1 << 20),
    "JavaExceptionThrow": ("thrownClass:Class*", 1),
    "ExceptionStatistics": ("throwables:long", 9000),
    "GCPhasePause": ("gcId:int name:java.lang.String", 1, "Pause Mark Start"),
    "MetaspaceSummary": ("gcId:int when:java.lang.String metaspace:Sizes", 1, "After GC", (8, 9)),
    "GCCPUTime": ("gcId:int userTime:long systemTime:long realTime:long", 1, 9, 9, 9000),
    "EvacuationFailed": ("gcId:int", 1),
    "ZAllocationStall": ("eventThread:Thread*", 1),
    "GCConfiguration": ("oldCollector:java.lang.String", "G1Old"),
    "GCHeapConfiguration": ("maxSize:long", 64 << 20),
    "CPUInformation": ("hwThreads:int", 2),
    "ThreadCPULoad": ("eventThread:Thread* user:float", 1, 0.5),
    "ContainerConfiguration": ("memoryLimit:long effectiveCpuCount:long", 1 << 28, 2),
    "ContainerMemoryUsage": ("memoryUsage:long", 1 << 28),
    "ThreadDump": ("result:java.lang.String",
                   'Full thread dump X:\n\n"till-1" #9 prio=5 tid=0x1 nid=0x2 waiting\n'
                   "   java.lang.Thread.State: BLOCKED\n\tat shop.Till.pay(Till.java:7)\n"
                   "\t- waiting to lock <0x10> (a shop.Till)\n"),
}


def widest(value):
    """A number in all nine bytes, so that a change in place can make any other of it."""
    return bytes(value >> shift & 127 | 128 for shift in range(0, 56, 7)) + bytes([value >> 56])


def recording_of(names):
    types = {**tiny_recording.TYPES, "Sizes": SIZES}
    for name in names:
        types["jdk." + name] = "startTime:long duration:long stackTrace:Trace* " + EVENTS[name][0]
    with mock.patch.dict(tiny_recording.IDS, {name: n for n, name in enumerate(types, 20)}):
        with mock.patch.object(tiny_recording, "number", widest):
            body = b"".join(tiny_recording.event(name, 2000, 3000, 1, *EVENTS[name][1:])
                            for name in names for _ in range(2))
            body += tiny_recording.event("GarbageCollection", 2000, 6000, 1, "G1Full", "Full")
        needed = {name: fields for name, fields in types.items()
                  if not name.startswith("jdk.") or name[4:] in (*names, "GarbageCollection")}
        return tiny_recording.chunk(body, types=needed)


def recordings():
    with mock.patch.object(tiny_recording, "number", widest):
        wide = tiny_recording.events()
    names = list(EVENTS)
    return [tiny_recording.chunk(), tiny_recording.chunk(wide),
            recording_of(["ThreadPark"]) * 2,
            *(recording_of(names[first:first + 3]) for first in range(0, len(names), 3))]


def heap_dumps():
    return [tiny_dump.shop(id_size, carts=3).whole() for id_size in (4, 8)]


def block(kind, body):
    body += bytes(-len(body) % 4)
    return struct.pack("<II", kind, len(body) + 12) + body + struct.pack("<I", len(body) + 12)


def as_pcapng(link_type, records):
    nanoseconds = struct.pack("<HHB3xI", 9, 1, 9, 0)
    out = block(0x0a0d0d0a, struct.pack("<IHHq", 0x1a2b3c4d, 1, 0, -1))
    out += block(1, struct.pack("<HHI", link_type, 0, 0) + nanoseconds)
    for record in records:
        time = struct.unpack_from("<I", record)[0] * 10**9
        out += block(6, struct.pack("<III", 0, time >> 32, time & 0xffffffff) + record[8:])
    return out


def captures(pcap):
    """A little-endian capture's packets, a few at a time, in both file formats."""
    records, at = [], 24
    while at < len(pcap):
        size = 16 + struct.unpack_from("<I", pcap, at + 8)[0]
        records.append(pcap[at:at + size])
        at += size
    for first in range(0, len(records), 8):
        yield pcap[:24] + b"".join(records[first:first + 8])
        yield as_pcapng(struct.unpack_from("<I", pcap, 20)[0], records[first:first + 8])
