"""Diagnoses archived evidence where it lies, and tabulates the root causes of many applications.

Run it with spark-submit. Flags after -- go to both `diag extract` and `diag diagnose`.
"""

# One file, since that is all that spark-submit sends to a driver in a cluster. The first stage
# turns each part of an application into facts, and changes nothing. The second diagnoses each
# application's facts, and publishes its files by renaming them.

from __future__ import annotations

import argparse
import csv
import gzip
import hashlib
import importlib
import io
import json
import os
import re
import shutil
import struct
import subprocess
import sys
import tempfile
import uuid
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, Iterable, Iterator, NamedTuple, Protocol

TFILE_MAGIC = bytes.fromhex("d111d36891b5d7b639df414092bae150")
# YARN names an aggregated log after its node and port, and a rolled one also after its time.
NODE_FILE = re.compile(r"(.+?_\d{1,5})(?:_\d{13})?")
NO_EVIDENCE = "no usable evidence"
NO_CAUSE = "no root cause"
NO_ANSWER = "no answer"


class Unusable(Exception):
    """One file or folder cannot be had. Any other error fails the task, and Spark retries it."""


class Entry(NamedTuple):
    uri: str
    name: str
    is_folder: bool


class Part(NamedTuple):
    """What one `diag extract` reads: a whole application, or some of the entries in its folder."""
    application: Entry
    entries: tuple[Entry, ...] = ()
    host: str = ""  # the name of its only entry, if that is all of one host


class LeftOut(NamedTuple):
    uri: str
    reason: str


class Extracted(NamedTuple):
    file_name: str
    facts: bytes  # compressed; empty if there are none
    size: int  # of the evidence
    left_out: list[LeftOut]


class Verdict(NamedTuple):
    application: str
    cause: str
    rule: str = ""
    subject: str = ""
    confidence: str = ""
    host: str = ""
    evidence: str = ""
    warnings: int = 0
    left_out: int = 0
    bytes: int = 0
    folder: str = ""


class Diagnosed(NamedTuple):
    verdict: Verdict
    left_out: list[LeftOut]
    files: dict[str, bytes]  # its facts and reports, by name


class Store(Protocol):
    def children(self, uri: str) -> list[Entry]: ...
    def fetch(self, uri: str, target: Path) -> None: ...
    def containers_in(self, aggregated_log: Path) -> Iterator[tuple[str, BinaryIO]]: ...
    def publish(self, data: bytes, output: str, name: str) -> None: ...


class HadoopStore:
    """Any Hadoop file system, through a JVM that has Hadoop's client."""

    def __init__(self, jvm: Any, configuration: Any) -> None:
        self.jvm = jvm
        self.hadoop = jvm.org.apache.hadoop
        self.configuration = self.hadoop.conf.Configuration(configuration)
        # The usual one writes a checksum beside each file, and refuses names with a colon.
        self.configuration.set("fs.file.impl", "org.apache.hadoop.fs.RawLocalFileSystem")
        self.configuration.set("fs.file.impl.disable.cache", "true")

    @contextmanager
    def reaching(self, uri: str) -> Iterator[tuple[Any, Any]]:
        from py4j.protocol import Py4JJavaError
        try:
            path = self.hadoop.fs.Path(uri)
            yield path.getFileSystem(self.configuration), path
        except Py4JJavaError as error:
            raise Unusable(error.java_exception.toString().splitlines()[0]) from None

    @staticmethod
    def entries(statuses: Any) -> list[Entry]:
        paths = ((status.getPath().toString(), status.isDirectory()) for status in statuses or [])
        entries = (Entry(uri, uri.rpartition("/")[2], is_folder) for uri, is_folder in paths)
        return sorted(entry for entry in entries if not entry.name.startswith("."))

    def matches(self, glob: str) -> list[Entry]:
        with self.reaching(glob) as (system, path):
            return self.entries(system.globStatus(path))

    def children(self, uri: str) -> list[Entry]:
        with self.reaching(uri) as (system, path):
            return self.entries(system.listStatus(path))

    def copy(self, stream: Any, target: Path, close: bool) -> None:
        out = self.jvm.java.io.FileOutputStream(str(target))
        try:
            self.hadoop.io.IOUtils.copyBytes(stream, out, 1 << 20, close)
        finally:
            out.close()

    def fetch(self, uri: str, target: Path) -> None:
        with self.reaching(uri) as (system, path):
            self.copy(system.open(path), target, True)

    def containers_in(self, aggregated_log: Path) -> Iterator[tuple[str, BinaryIO]]:
        aggregated = self.hadoop.yarn.logaggregation.AggregatedLogFormat
        value = aggregated_log.with_suffix(".value")
        with self.reaching(f"file://{aggregated_log}") as (_, path):
            reader, key = aggregated.LogReader(self.configuration, path), aggregated.LogKey()
            try:
                while (stream := reader.next(key)) is not None:
                    self.copy(stream, value, False)
                    with value.open("rb") as logs:
                        yield key.toString(), logs
            finally:
                reader.close()

    def publish(self, data: bytes, output: str, name: str) -> None:
        with self.reaching(f"{output}/{name}") as (system, path):
            draft = self.hadoop.fs.Path(f"{output}/_temporary/{uuid.uuid4().hex}")
            stream = system.create(draft)
            for start in range(0, len(data), 1 << 20):
                stream.write(data[start:start + (1 << 20)])
            stream.close()
            system.mkdirs(path.getParent())
            # An earlier attempt may have put the same bytes there.
            if not system.rename(draft, path) and not system.exists(path):
                raise OSError(f"cannot write {output}/{name}")

    def exists(self, uri: str) -> bool:
        with self.reaching(uri) as (system, path):
            return bool(system.exists(path))

    def qualified(self, uri: str) -> str:
        with self.reaching(uri) as (system, path):
            return str(system.makeQualified(path).toString())

    def remove_drafts(self, output: str) -> None:
        with self.reaching(f"{output}/_temporary") as (system, path):
            system.delete(path, True)


class Diag(NamedTuple):
    program: str
    flags: list[str]
    seconds: float = 300  # that any run may take, with one more for each megabyte

    def run(self, folder: Path, size: int, *arguments: str) -> bytes:
        limit = self.seconds + size / 1e6
        try:
            done = subprocess.run(
                [self.program, *arguments, *self.flags], cwd=folder, timeout=limit,
                env={"TMPDIR": str(folder.parent)}, stdin=subprocess.DEVNULL, capture_output=True)
        except subprocess.TimeoutExpired:
            raise Unusable(f"diag did not finish in {limit:.0f} s") from None
        if done.returncode < 0:
            raise Unusable(f"diag was ended by signal {-done.returncode}")
        if done.returncode > 1:
            _, _, error = ("\n" + done.stderr.decode(errors="replace")).rpartition("\ndiag: ")
            raise Unusable(" ".join(error.split()) or f"diag exited with {done.returncode}")
        return done.stdout


def plain_name(name: str, uri: str = "") -> str:
    """A name that any file system takes. A hash keeps it apart from others that were changed."""
    plain = re.sub(r"[^A-Za-z0-9_.-]|^[._-]", "+", name)[:100]
    if plain == name and not uri:
        return name
    return f"{plain}-{hashlib.sha256((uri or name).encode(errors='replace')).hexdigest()[:8]}"


def read_java_text(stream: BinaryIO) -> bytes | None:
    length = stream.read(2)
    return stream.read(struct.unpack(">H", length)[0]) if len(length) == 2 else None


def write_container(container: str, node: str, logs: BinaryIO, out: BinaryIO) -> None:
    """As `yarn logs` prints it. Each of the logs is its name, its length in digits and its text."""
    while (name := read_java_text(logs)) is not None:
        left = int(read_java_text(logs) or b"")
        out.write(f"Container: {container} on {node}\n".encode())
        out.write(b"LogType:%s\nLogContents:\n" % name)
        while left > 0 and (piece := logs.read(min(left, 1 << 20))):
            left -= out.write(piece)
        out.write(b"\nEnd of LogType:%s\n" % name)


class Evidence:
    """A part's files on the executor's disk, each under a number and not under its own name."""

    def __init__(self, store: Store, scratch: Path) -> None:
        self.store = store
        self.scratch = scratch
        self.files: dict[Path, tuple[str, Path]] = {}  # by the name to cite: its URI and its copy
        self.left_out: list[LeftOut] = []

    def add(self, entry: Entry, folder: Path) -> None:
        try:
            if entry.name in ("", ".", "..") or "/" in entry.name or "\0" in entry.name:
                raise Unusable("its name is not that of a file")
            if not entry.is_folder:
                self.files[folder / entry.name] = (entry.uri, self.fetch(entry))
                return
            for child in self.store.children(entry.uri):
                self.add(child, folder / entry.name)
        except Unusable as error:
            self.left_out.append(LeftOut(entry.uri, str(error)))

    def fetch(self, entry: Entry) -> Path:
        copy = self.scratch / str(len(self.files))
        try:
            self.store.fetch(entry.uri, copy)
        except Unusable:
            self.store.fetch(entry.uri, copy)  # a passing fault must not cost the file
        with copy.open("rb") as start:
            if start.read(len(TFILE_MAGIC)) != TFILE_MAGIC:
                return copy
        named = NODE_FILE.fullmatch(entry.name)
        node = named[1] if named else entry.name
        text = copy.with_suffix(".text")
        with text.open("wb") as out:
            try:
                for container, logs in self.store.containers_in(copy):
                    write_container(container, node, logs, out)
            except ValueError:
                raise Unusable("it is a TFile, but not one of YARN's logs") from None
        return text.replace(copy)

    def size(self, names: Iterable[Path]) -> int:
        return sum(self.files[name][1].stat().st_size for name in names)

    def leave_out(self, name: Path, reason: str) -> None:
        self.left_out.append(LeftOut(self.files.pop(name)[0], reason))

    def facts_of(self, names: list[Path], diag: Diag) -> bytes:
        """Empty if the files hold no evidence."""
        with tempfile.TemporaryDirectory(dir=self.scratch) as folder:
            for name in names:
                try:
                    Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                    os.link(self.files[name][1], Path(folder, name))
                except (OSError, UnicodeError) as error:
                    reason = getattr(error, "strerror", error)
                    raise Unusable(f"its name cannot be kept: {reason}") from None
            top = names[0].parts[0]
            try:
                return diag.run(Path(folder), self.size(names), "extract",
                                f"./{top}" if top.startswith("-") else top)
            except Unusable as error:
                if str(error).startswith(NO_EVIDENCE):
                    return b""
                raise

    def leave_out_culprits(self, names: list[Path], error: Unusable, diag: Diag) -> None:
        """Finds, by halving, the files on which diag fails even when it reads them alone."""
        if len(names) == 1:
            self.leave_out(names[0], str(error))
            return
        for half in (names[:len(names) // 2], names[len(names) // 2:]):
            try:
                self.facts_of(half, diag)
            except Unusable as own:
                self.leave_out_culprits(half, own, diag)

    def facts(self, diag: Diag) -> bytes:
        while names := list(self.files):
            try:
                return self.facts_of(names, diag)
            except Unusable as error:
                self.leave_out_culprits(names, error, diag)
                if len(self.files) == len(names):
                    raise
        return b""


def extract(part: Part, store: Store, diag: Diag, scratch: Path) -> Extracted:
    uri = part.entries[0].uri if part.host else part.application.uri
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        evidence = Evidence(store, Path(folder))
        for entry in part.entries or [part.application]:
            evidence.add(entry, Path(part.application.name if part.entries else ""))
        size, facts = evidence.size(evidence.files), b""
        try:
            facts = evidence.facts(diag)
            if not facts and not evidence.left_out:
                raise Unusable(f"it holds {NO_EVIDENCE}")
        except Unusable as error:
            evidence.left_out.append(LeftOut(uri, str(error)))
    name = f"{plain_name(part.host)}.facts.json.gz" if part.host else "facts.json.gz"
    return Extracted(name, facts and gzip.compress(facts, 6, mtime=0), size, evidence.left_out)


def verdict_in(report: Any, application: str) -> Verdict:
    verdict = Verdict(application, NO_CAUSE, warnings=len(report["warnings"]))
    if not report["chains"]:
        return verdict
    chain = report["chains"][0]
    root = chain["steps"][0]
    finding = next(each for each in report["findings"] if each["id"] == root["finding"])
    return verdict._replace(
        cause=chain["title"], rule=root["rule"], subject=finding["subject"] or "",
        confidence=chain["confidence"], host=root["host"] or "",
        evidence="".join(f"{cited['file']}: {cited['text']}" for cited in root["evidence"][:1]))


def diagnose(application: str, parts: Iterable[Extracted], diag: Diag, scratch: Path) -> Diagnosed:
    parts = sorted(parts)
    left_out = [each for part in parts for each in part.left_out]
    files = {f"facts/{part.file_name}": part.facts for part in parts if part.facts}
    verdict = Verdict(application, NO_ANSWER)
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        Path(folder, "facts").mkdir()
        for name, facts in files.items():
            Path(folder, name).write_bytes(facts)
        size = sum(part.size for part in parts)
        try:
            if files:
                command = (Path(folder), size, "diagnose", "facts")
                files["report.txt"] = diag.run(*command)
                files["report.json"] = diag.run(*command, "--format=json")
                verdict = verdict_in(json.loads(files["report.json"]), application)
        except Unusable as error:
            left_out.append(LeftOut(application, str(error)))
    return Diagnosed(verdict._replace(left_out=len(left_out), bytes=size), left_out, files)


def parts_of(application: Entry, store: Store, per_host: bool) -> list[Part]:
    try:
        entries = store.children(application.uri) if per_host and application.is_folder else []
    except Unusable:
        entries = []  # the task that lists it again says why
    parts, loose = [], []
    for entry in entries:
        if entry.is_folder or NODE_FILE.fullmatch(entry.name):
            parts.append(Part(application, (entry,), entry.name))
        else:
            loose.append(entry)  # only diag can tell whose these are
    return parts + [Part(application, tuple(loose))] if loose or not parts else parts


def folders_for(applications: list[Entry]) -> dict[str, str]:
    """Where in the output each application's files go, by its URI."""
    uses = Counter(each.name for each in applications)
    return {uri: "applications/" + plain_name(name, uri if uses[name] > 1 else "")
            for uri, name, _ in applications}


def printable(text: str) -> str:
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def as_csv(heading: Iterable[str], rows: Iterable[Iterable[object]]) -> bytes:
    out = io.StringIO()
    # A spreadsheet would run a cell that begins like a formula.
    cells = ([re.sub(r"^(?=[=+@-])", "'", printable(str(cell))) for cell in row] for row in rows)
    csv.writer(out, lineterminator="\n").writerows([heading, *cells])
    return out.getvalue().encode()


def table_of(verdicts: list[Verdict]) -> str:
    """One row for each cause, the commonest first. Numbers do not tell causes apart."""
    groups: dict[tuple[str, str], list[Verdict]] = {}
    for verdict in verdicts:
        key = re.sub(r"\d+", "*", verdict.subject) if verdict.rule else verdict.cause
        groups.setdefault((verdict.rule, key), []).append(verdict)
    rows = [("applications", "rule", "root cause", "such as")]
    for alike in sorted(groups.values(), key=lambda alike: (not alike[0].rule, -len(alike))):
        first = alike[0]
        rows.append((f"{len(alike):,}", first.rule or "-", printable(first.cause),
                     printable(first.folder or first.application)))
    widths = [max(len(row[column]) for row in rows) for column in range(3)]
    lines = [f"{count:>{widths[0]}}  {rule:<{widths[1]}}  {cause:<{widths[2]}}  {example}"
             for count, rule, cause, example in rows]
    size, left_out = sum(each.bytes for each in verdicts), sum(each.left_out for each in verdicts)
    lines += ["", f"Read {size / 1e6:,.1f} MB; left out {left_out:,} (left-out.csv); "
                  f"warnings {sum(each.warnings for each in verdicts):,} (in the reports)"]
    return "\n".join(lines) + "\n"


def summarise(results: list[tuple[Verdict, list[LeftOut]]], store: Store, output: str) -> str:
    verdicts = sorted(verdict for verdict, _ in results)
    left_out = sorted(each for _, own in results for each in own)
    table = table_of(verdicts)
    store.publish(as_csv(Verdict._fields, verdicts), output, "causes.csv")
    store.publish(as_csv(("file", "reason"), left_out), output, "left-out.csv")
    store.publish(table.encode(), output, "causes.txt")
    return table


class Job(NamedTuple):
    """What the driver tells each task."""
    program: str  # its name among Spark's files
    flags: list[str]
    output: str
    folders: dict[str, str]
    configuration: str  # Hadoop's, as XML
    class_path: str

    def diag(self) -> Diag:
        from pyspark import SparkFiles, TaskContext
        cores = getattr(TaskContext.get(), "cpus", lambda: 1)()
        return Diag(os.path.abspath(SparkFiles.get(self.program)), [f"-j{cores}", *self.flags])

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        disk = os.environ.get("SPARK_LOCAL_DIRS", "").split(",")[0] or None
        with tempfile.TemporaryDirectory(prefix="diag-", dir=disk) as folder:
            yield Path(folder).resolve()

    @contextmanager
    def store(self) -> Iterator[HadoopStore]:
        """Python on an executor cannot call its JVM, so it starts a small one of its own."""
        from py4j.java_gateway import GatewayParameters, JavaGateway, launch_gateway
        from pyspark import SparkFiles
        core = next(entry for entry in sys.path if entry.endswith(".jar"))
        class_path = [f"{os.path.dirname(core)}/*", os.environ.get("CLASSPATH"), self.class_path,
                      f"{SparkFiles.getRootDirectory()}/*"]
        java = shutil.which("java", path=f"{os.environ.get('JAVA_HOME')}/bin") or "java"
        port, token, process = launch_gateway(
            jarpath=core, classpath=os.pathsep.join(filter(None, class_path)), java_path=java,
            javaopts=["-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"],
            die_on_exit=True, enable_auth=True, return_proc=True)
        gateway = JavaGateway(gateway_parameters=GatewayParameters(port=port, auth_token=token))
        try:
            jvm = gateway.jvm
            configuration = jvm.org.apache.hadoop.conf.Configuration()
            configuration.addResource(jvm.java.io.ByteArrayInputStream(self.configuration.encode()))
            jvm.org.apache.hadoop.security.UserGroupInformation.setConfiguration(configuration)
            yield HadoopStore(jvm, configuration)
        finally:
            gateway.close()
            process.kill()
            process.wait()

    def objection(self, _: object) -> str:
        """Why diag cannot run with these flags on an executor; empty if it can."""
        with self.scratch() as scratch:
            Path(scratch, "app.log").write_text("2026-03-14 19:30:05,120 INFO [main] a.B: ready\n")
            try:
                self.diag().run(scratch, 0, "extract", "app.log")
            except (Unusable, OSError) as error:
                return str(error)
        return ""

    def extract_all(self, parts: Iterable[Part]) -> Iterator[tuple[str, Extracted]]:
        with self.scratch() as scratch, self.store() as store:
            for part in parts:
                yield part.application.uri, extract(part, store, self.diag(), scratch)

    def diagnose_all(self, applications: Iterable[tuple[str, Iterable[Extracted]]]
                     ) -> Iterator[tuple[Verdict, list[LeftOut]]]:
        with self.scratch() as scratch, self.store() as store:
            for uri, parts in applications:
                verdict, left_out, files = diagnose(uri, parts, self.diag(), scratch)
                for name, data in files.items():
                    store.publish(data, self.output, f"{self.folders[uri]}/{name}")
                yield verdict._replace(folder=self.folders[uri] if files else ""), left_out


def parse_arguments(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="spark-submit diag_spark.py", description=__doc__)
    parser.add_argument("globs", nargs="+", metavar="GLOB",
                        help="each folder or file that it matches is one application")
    parser.add_argument("--diag", required=True, metavar="FILE", help="the static program")
    parser.add_argument("--output", required=True, metavar="FOLDER", help="a new one")
    parser.add_argument("--per-host", action="store_true",
                        help="read each folder and each YARN node's file of an application apart")
    parser.add_argument("--tasks", type=int, default=0, metavar="N",
                        help="how many share the reading (default: 4 for each core)")
    own = words.index("--") if "--" in words else len(words)
    options = parser.parse_args(words[:own])
    options.flags = words[own + 1:]
    if {"now", "--at=now"} & set(options.flags):
        parser.error("--at now would differ from task to task; give the time itself")
    return options


def run_job(spark: Any, options: argparse.Namespace) -> str:
    jvm, configuration = spark._jvm, spark._jsc.hadoopConfiguration()
    store = HadoopStore(jvm, configuration)
    output = store.qualified(options.output)
    if store.exists(output):
        raise Unusable(f"--output: {output} exists already; name a new folder")
    matches = {glob: store.matches(glob) for glob in options.globs}
    if unmatched := [glob for glob, found in matches.items() if not found]:
        raise Unusable(f"nothing matches {unmatched[0]}")
    applications = sorted({each for found in matches.values() for each in found})
    parts = [part for each in applications for part in parts_of(each, store, options.per_host)]

    spark.addPyFile(os.path.abspath(__file__))
    spark.addFile(options.diag)
    xml = jvm.java.io.StringWriter()
    configuration.writeXml(xml)
    job = Job(os.path.basename(options.diag), options.flags, output, folders_for(applications),
              xml.toString(), jvm.System.getProperty("java.class.path"))
    if objection := spark.parallelize([0], 1).map(job.objection).first():
        raise Unusable(objection)

    cores = spark.defaultParallelism
    tasks = min(len(parts), options.tasks or 4 * cores)
    # Neighbours in the list are alike in size, so they are dealt out in turn.
    hands = spark.parallelize([parts[first::tasks] for first in range(tasks)], tasks)
    facts = hands.flatMap(job.extract_all).groupByKey(min(len(applications), cores))
    table = summarise(facts.mapPartitions(job.diagnose_all).collect(), store, output)
    store.publish(b"", output, "_SUCCESS")
    store.remove_drafts(output)
    return table


def main() -> int:
    options = parse_arguments(sys.argv[1:])
    from pyspark import SparkContext
    with SparkContext(appName="diag") as spark:
        try:
            print(run_job(spark, options), end="")
        except Unusable as error:
            print(f"diag: {error}", file=sys.stderr)
            return 2
    return 0


if __name__ == "__main__":
    # Imported by its name, the executors find in it the same types as the driver does.
    sys.exit(importlib.import_module(Path(__file__).stem).main())
