"""Each form of forms.py, on a sample of each kind and dialect, reads as the clean file does."""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import zip_longest

import forms
from forms import Form
from program import PROJECT, ProgramTest, diag, plain_bytes, report

# By command: the key of its detail, and its samples.
TEXTS = {
    "jstack": ("dumps", [
        "tests/threads/data/locks-8.txt", "tests/threads/data/locks-25.txt",
        "tests/threads/data/locks-8-forced.txt", "tests/threads/data/locks-25-mxbean.txt",
        "tests/threads/data/locks-25-plain.txt", "tests/threads/data/virtual-25.json"]),
    "gc": ("runs", [
        "tests/gc/data/jdk17-g1-explicit.log.gz", "tests/gc/data/jdk17-zgc-leak.log.gz",
        "tests/gc/data/jdk8-cms-warm-up.log.gz", "tests/gc/data/jdk8-g1-warm-up.log.gz",
        "tests/gc/data/jdk8-parallel-classes.log.gz", "tests/gc/data/jstat-gc-leak.txt"]),
    "sockets": ("snapshots", [
        "samples/jdbc-leak/orders1/ss.txt", "samples/socket-leak/netstat-20261225-114636.txt",
        "samples/socket-leak/lsof.txt.gz", "tests/input/data/proc-net-tcp.txt"]),
    "klist": ("caches", [
        "samples/healthy/web3/klist.txt", "samples/expired-ticket/reports1/klist.out"]),
    "logs": ("logs", [
        "tests/logs/data/spring.log", "tests/logs/data/logback.log", "tests/logs/data/jul.log",
        "tests/logs/data/tomcat.log", "tests/logs/data/kafka.log", "tests/logs/data/postgresql.log",
        "tests/cli/data/log4j2-json.log"]),
    "triage": ("failures", ["tests/ci/data/junit.log", "tests/ci/data/gcc.log"]),
    "extract": ("facts", [
        "tests/host/data/limits.txt", "tests/host/data/top-H.txt", "tests/host/data/histogram.txt",
        "tests/host/data/activity.txt", "tests/host/data/activity-expanded.txt",
        "tests/host/data/hs_err-memory.txt", "tests/host/data/df.txt",
        "tests/host/data/status.txt"]),
}
CAPTURES = {"pcap": ("captures", ["tests/packets/data/troubles.pcap"])}

PLACES = {"file", "host", "process", "place"}
LINES = {"line", "first_line", "last_line"}
TIMES = {"time", "start", "end", "first", "last", "judged_at", "expired", "earliest_onset", "age",
         "silences"}
QUOTES = {"text", "excerpt", "evidence"}


def without(value, keys):
    if isinstance(value, dict):
        return {key: without(inner, keys) for key, inner in value.items() if key not in keys}
    return [without(inner, keys) for inner in value] if isinstance(value, list) else value


def comparable(detail, form):
    keys = PLACES | (TIMES if form.adds_time else set())
    keys |= QUOTES if form.changes_blanks else set()
    return without(detail, keys | (LINES | {"excerpt"} if form.moves_lines else set()))


class Matrix(ProgramTest):
    maxDiff = 3000

    def read(self, command, key, samples, form):
        """The detail of each sample. All go into one run, each as a host of its own."""
        hosts = [f"node{number}" for number in range(1, len(samples) + 1)]
        root = self.folder({f"{host}/saved": form.make(plain_bytes(PROJECT / sample), host)
                            for host, sample in zip(hosts, samples)})
        output = () if command == "extract" else ("--format", "json")
        run = diag(command, ".", *output, *form.flags, cwd=root)
        entries = json.loads(run.stdout)[key] if run.stdout else []
        return [[entry for entry in entries if f"{host}/saved" in json.dumps(entry)]
                for host in hosts]

    def check(self, table, commands):
        with ThreadPoolExecutor(2) as pool:
            for command, (key, samples) in commands.items():
                clean = self.read(command, key, samples, Form(lambda data, _: data))
                self.assertTrue(all(clean), command)
                results = pool.map(lambda form: self.read(command, key, samples, form),
                                   table.values())
                for (name, form), result in zip(table.items(), results):
                    for sample, expected, got in zip(samples, clean, result):
                        with self.subTest(form=name, sample=sample):
                            self.assertEqual(comparable(got, form), comparable(expected, form))

    def test_compressed_and_archived(self):
        first_of_each = {command: (key, samples[:1]) for command, (key, samples) in TEXTS.items()}
        self.check(forms.CONTAINERS, first_of_each | CAPTURES)

    def test_saved(self):
        self.check(forms.SAVED, TEXTS)

    def test_pasted(self):
        self.check(forms.PASTED, TEXTS)

    def test_wrapped(self):
        self.check(forms.WRAPPED, TEXTS)

    def test_piped(self):
        for command, (key, samples) in (TEXTS | CAPTURES).items():
            if command == "extract":
                continue
            data = plain_bytes(PROJECT / samples[0])
            expected = without(report(command, PROJECT / samples[0])[key], PLACES)
            for piped in (data, forms.ZIP(data, "")):
                self.assertEqual(without(report(command, stdin=piped)[key], PLACES), expected)


PAUSE = "[9.000s][info][gc] GC(7) Pause Full (System.gc()) 812M->97M(2048M) 0.001ms\n"


class Particulars(ProgramTest):
    def test_a_wrappers_time_dates_evidence_that_has_none(self):
        dump = plain_bytes(PROJECT / "tests/threads/data/locks-25-mxbean.txt")
        listing = plain_bytes(PROJECT / "tests/input/data/proc-net-tcp.txt")
        for command, data in [("gc", PAUSE.encode()), ("jstack", dump), ("sockets", listing)]:
            key = TEXTS[command][0]
            self.assertIsNone(report(command, stdin=data)[key][0]["time"])
            for name, form in forms.WRAPPED.items():
                # journalctl's default has no year.
                if form.adds_time and name != "journalctl":
                    with self.subTest(command=command, form=name):
                        time = report(command, stdin=form.make(data, "web1"))[key][0]["time"]
                        self.assertRegex(time, "^2026-12-25T(19|20):30:0[45]")

    def test_syslog_gets_its_year_from_the_process(self):
        text = "2026-12-31 23:59:58,120 INFO [main] shop.Cart - started\n"
        journal = f"Dec 31 23:59:58 web1 java[812]: {text}Jan  1 00:00:07 web1 java[812]: {PAUSE}"
        self.assertRegex(report("gc", stdin=journal.encode())["runs"][0]["time"],
                         "^2027-01-01T00:00:0[67]")

    def test_containers_whose_lines_are_mixed_are_read_apart(self):
        for command, first, second in [("jstack", 0, 1), ("gc", 0, 2), ("logs", 0, 3)]:
            key, samples = TEXTS[command]
            texts = [plain_bytes(PROJECT / samples[index]) for index in (first, second)]
            # Containers of one host share its zone, and known messages are listed by file.
            ignored = PLACES | LINES | TIMES | {"events"}
            apart = [without(report(command, stdin=text)[key][0], ignored) for text in texts]
            for label in ("shop-N  | ", "[pod/shop-N/app] "):
                columns = [forms.prefix(label.replace("N", str(number)))(text, "").splitlines(True)
                           for number, text in enumerate(texts)]
                mixed = b"".join(b"".join(pair) for pair in zip_longest(*columns, fillvalue=b""))
                with self.subTest(command=command, label=label):
                    entries = report(command, stdin=mixed)[key]
                    self.assertCountEqual(without(entries, ignored), apart)
                    for cause in entries[0].get("exceptions", []):
                        self.assertIn(cause["text"], mixed.decode().split("\n")[cause["line"] - 1])

    def test_gbk_text_is_quoted_as_utf8(self):
        log = "2026-03-14 19:30:05,120 ERROR [main] Shop - 失败\njava.io.IOException: 连接超时\n"
        result = report("logs", "--encoding", "gbk", stdin=log.encode("gbk"))
        self.assertIn("连接超时", result["logs"][0]["exceptions"][0]["text"])

    def test_what_cannot_be_told_for_sure_is_named(self):
        dump = plain_bytes(PROJECT / "tests/threads/data/locks-25.txt")
        self.assert_no_answer(diag("jstack", stdin=dump.decode().encode("utf-16-le")), "--encoding")
        wrapped = forms.chain(forms.tool("fold", "-bw120"), forms.UTF16)(dump, "")
        self.assertIn(b"wrapped at 120 columns", diag("jstack", stdin=wrapped).stderr)

    def test_a_zip_from_macos_gives_no_warning(self):
        packed = forms.CONTAINERS["zip from macOS"].make(PAUSE.encode(), "")
        self.assertEqual(len(report("gc", "--strict", stdin=packed)["inputs"]), 1)
