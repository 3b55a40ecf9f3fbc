"""What each of the fuzzer's targets starts from.

usage: seeds.py                      lists the targets
       seeds.py TARGET CORPUS WORDS  writes its seeds and its dictionary; prints the longest's size
"""

import ast
import hashlib
import json
import re
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
sys.path += [str(PROJECT / "tests" / folder) for folder in ("cli", "heap", "input", "jfr")]

import binary_seeds  # noqa: E402
import forms  # noqa: E402
import test_exports  # noqa: E402
from program import DIAG, SAMPLES, diag, plain_bytes  # noqa: E402

# An input's time grows with its size, so texts are cut into pieces.
PIECE = 1000
PIECES_OF_A_FILE = 8
LITERAL = r'"(?:[^"\\\n]|\\.)*"'
GC_LINES = (b"[2026-12-25T12:00:01.000+0000][1.0s][info][gc] Using G1\n"
            b"[2026-12-25T12:00:09.000+0000][9.0s][info][gc] GC(1) Pause Full (System.gc()) "
            b"60M->59M(64M) 7000.1ms\n")
TRACE_LINES = (b"2026-12-25 12:00:09,000 ERROR [main] shop.Till - no receipt\n"
               b"java.io.IOException: closed\n\tat shop.Till.pay(Till.java:7)\n")


def paths(patterns):
    return [path for pattern in patterns.split() for path in sorted(PROJECT.glob(pattern))
            if path.is_file()]


def named(name, data):
    return b"--file " + name.encode() + b"\n" + data


def pieces(data, size=PIECE):
    """Whole lines: the first pieces, and others from all over the text."""
    found = re.findall(rb"(?s).{1,%d}(?:\n|$)" % size, data)
    step = max(len(found) // PIECES_OF_A_FILE, 1)
    return found[:2] + found[2::step]


def texts(patterns, size=PIECE):
    return [named(path.name.removesuffix(".gz"), piece)
            for path in paths(patterns) for piece in pieces(plain_bytes(path), size)]


def unescaped(literal):
    def meaning(escape):
        if escape[1]:
            return bytes([int(escape[1], 16)])
        return {b"n": b"\n", b"r": b"\r", b"t": b"\t", b"0": b"\0"}.get(escape[2], escape[2])
    return re.sub(rb"\\(?:x([0-9a-f]{2})|(.))", meaning, literal.encode())


def literals(path):
    source = path.read_text()
    if path.suffix == ".py":
        return [node.value.encode(errors="replace") for node in ast.walk(ast.parse(source))
                if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    found = re.findall(rf'(?s)R"(\w*)\((.*?)\)\1"|\'\\?.\'|((?:{LITERAL}\s*)+)', source)
    return [raw.encode() or b"".join(unescaped(part[1:-1]) for part in re.findall(LITERAL, run))
            for _, raw, run in found]


def written_in(patterns):
    """Many dialects have no file, only a text inside a test."""
    return [piece for path in paths(patterns) for text in literals(path)
            if b"\n" in text and len(text) > 30 for piece in pieces(text)]


def in_forms(*tables):
    return [form.make(data, "web1")[-4 * PIECE:] for table in tables for form in table.values()
            for data in (GC_LINES, TRACE_LINES)]


def exports():
    entries = test_exports.entries_of(GC_LINES) + test_exports.entries_of(TRACE_LINES, "shop-1")
    return [form(entries[::order]).encode()
            for form in test_exports.FORMS.values() for order in (1, -1)]


def archives():
    packed = in_forms({name: form for name, form in forms.CONTAINERS.items() if name != "tar"})
    return packed + [forms.archiver("tar", "-b1", "-cf", "-")(GC_LINES, "web1")]


def sample_folders():
    return [path for path in sorted(SAMPLES.iterdir())
            if path.is_dir() and path.name not in ("stage", "products")]


def extracted():
    yield from (path.read_bytes() for path in paths("tests/fleet/data/*.facts.json"))
    if Path(DIAG).exists():
        data = [PROJECT / "tests" / name / "data" for name in ("host", "memory", "packets")]
        for folder in (*sample_folders(), *data, PROJECT / "tests/kubernetes/data/faults"):
            yield diag("extract", folder).stdout


def facts_files():
    """A fact of each type, a few to a file. Most types need a built diag to extract them."""
    seen = set()
    for document in map(json.loads, extracted()):
        fresh = {fact["type"]: fact for fact in document["facts"] if fact["type"] not in seen}
        seen.update(fresh)
        facts = list(fresh.values())
        for first in range(0, len(facts), 2):
            some = facts[first:first + 2]
            files = [document["files"][fact["file"]] for fact in some]
            seed = {**document, "packs": {}, "warnings": [], "assumptions": [], "files": files,
                    "facts": [{**fact, "file": number} for number, fact in enumerate(some)]}
            if len(text := json.dumps(seed, separators=",:")) < 6 * PIECE:
                yield text.encode()


def kubectl():
    def items(path):
        document = json.loads(plain_bytes(path))
        return [json.dumps(item, indent=0).encode() for item in document.get("items", [])[:4]]
    listed = [item for path in paths("tests/kubernetes/data/*/*s.json.gz") for item in items(path)]
    return ([item for item in listed if len(item) < 4 * PIECE]
            + texts("tests/kubernetes/data/*/*.txt* tests/kubernetes/data/*/*.yaml*", 2 * PIECE)
            + written_in("tests/kubernetes/*.py"))


def rule_files():
    """Each rule with the tags and findings that it names, and the start of each table."""
    items = [(heading, item) for path in paths("rules/**/*.yaml")
             for section in re.split(r"(?m)^(?=\w+:)", path.read_text())
             for heading, *entries in [re.split(r"(?m)^(?=  (?:- id|[\w-]+):)", section)]
             for item in entries]
    tags = {item.split(":")[0].strip() for heading, item in items if heading.startswith("tags:")}
    findings = {item.split()[2]: item for heading, item in items if heading.startswith("findings:")}
    for heading, item in items:
        if heading.startswith("links:"):
            ends = [findings[word] for word in words_in(item) if word in findings]
            if not ends:
                continue
            heading = "findings:\n" + "".join(ends) + heading
        elif heading.startswith("vocabulary:"):
            item = pieces(item.encode())[0].decode()
        declared = ", ".join(f"{word}: x" for word in words_in(heading + item) if word in tags)
        seed = f"version: 2\ntags: {{{declared}}}\n{heading}{item}".encode()
        if len(seed) < 4 * PIECE and not heading.startswith("tags:"):
            yield seed


def words_in(text):
    return sorted(set(re.findall(r"[\w.-]+", text)))


def bundles():
    """The ends of a sample's files together, and of two of them at a time."""
    for sample in sample_folders():
        files = [named(path.name.removesuffix(".gz"), pieces(plain_bytes(path), PIECE // 2)[-1])
                 for path in paths(f"samples/{sample.name}/**/*") if path.stat().st_size > 0]
        yield b"\n".join(files[:8])
        yield from (b"\n".join(pair) for pair in zip(files, files[1:]))


def settings():
    names = ("core-site.xml", "application.yaml", "spark-defaults.conf", "zoo.cfg")
    return [named(name, text) for text in written_in("tests/host/settings*.cc") for name in names]


# Each target's seeds, and the folders of libdiag whose literals are its dictionary.
TARGETS = {
    "jstack": (lambda: texts("tests/threads/data/*-* samples/**/*.tdump")
               + written_in("tests/threads/*.cc"), "evidence/threads/parse"),
    "gc": (lambda: texts("tests/gc/data/*") + written_in("tests/gc/*.cc"), "evidence/gc/parse"),
    "sockets": (lambda: texts("samples/**/ss* samples/socket-leak/[nl]* samples/**/sockets.out "
                              "tests/input/data/*.txt") + written_in("tests/sockets/*.[cp]*"),
                "evidence/sockets/parse"),
    "klist": (lambda: texts("tests/kerberos/data/*.txt tests/kerberos/data/k* samples/**/k*")
              + written_in("tests/kerberos/*.cc"), "evidence/kerberos/parse"),
    "pcap": (lambda: [seed for path in paths("tests/packets/data/*.pcap")
                      for seed in binary_seeds.captures(path.read_bytes())], "evidence/packets"),
    "logs": (lambda: texts("tests/logs/data/**/*.log tests/cli/data/*.log")
             + written_in("tests/logs/*.cc tests/logs/*.py"), "evidence/logs/parse"),
    "heap": (lambda: binary_seeds.heap_dumps() + texts("tests/host/data/histogram.txt"),
             "evidence/heap"),
    "jfr": (binary_seeds.recordings, "evidence/jfr/parse"),
    "triage": (lambda: texts("tests/ci/data/**/*.log*") + written_in("tests/ci/*.cc tests/ci/*.py"),
               "evidence/ci/parse input/prefixes"),
    "host": (lambda: texts("tests/host/data/**/*.txt") + written_in("tests/host/*.cc"),
             "evidence/host/parse evidence/database/parse evidence/cluster/parse"),
    "jvm": (lambda: texts("tests/host/data/hs_err* tests/memory/data/*.txt", 2 * PIECE)
            + written_in("tests/memory/*.py") + settings(), "evidence/jvm/parse"),
    "kubectl": (kubectl, "evidence/kubernetes/parse"),
    "exports": (exports, "input/exports"),
    "prefixes": (lambda: in_forms(forms.SAVED, forms.PASTED, forms.WRAPPED),
                 "input/prefixes input/routing"),
    "archives": (archives, "input/files"),
    "facts": (facts_files, "facts_file"),
    "bundle": (bundles, "identity"),
    "rules": (rule_files, "rules/load"),
}


def dictionary_of(folders):
    sources = paths(" ".join(f"libdiag/{folder}/**/*.[ch]*" for folder in folders.split()))
    words = {text for path in sources for text in literals(path)
             if 1 < len(text) < 40 and not text.endswith(b".h") and b"{}" not in text}
    return sorted(words) + binary_seeds.EXTREMES


def sow(target, corpus, dictionary):
    make, folders = TARGETS[target]
    seeds = list(make())
    corpus.mkdir(parents=True, exist_ok=True)
    for seed in seeds:
        (corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    escaped = ("".join(f"\\x{byte:02x}" for byte in word) for word in dictionary_of(folders))
    dictionary.write_text("".join(f'"{word}"\n' for word in escaped))
    return max(map(len, seeds))


if __name__ == "__main__":
    if len(sys.argv) == 1:
        print(*TARGETS)
    else:
        print(sow(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])))
