"""The forms in which people hand over a text file. Each takes its bytes and its host's name."""

import json
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

NANOS = "2026-12-25T19:30:05.123456789Z"


@dataclass
class Form:
    make: Callable
    adds_time: bool = False
    moves_lines: bool = False
    changes_blanks: bool = False
    flags: tuple = ()


def tool(*command):
    return lambda data, _host="": subprocess.run(
        command, input=data, stdout=subprocess.PIPE, check=True).stdout


def archiver(*command, litter=False):
    def pack(data, host):
        with tempfile.TemporaryDirectory() as scratch:
            files = {"saved": data}
            if litter:
                files |= {".DS_Store": b"\0\0\0\1Bud1" * 9, "__MACOSX/._saved": b"\0\5\26\7" * 9}
            for name, content in files.items():
                Path(scratch, name).parent.mkdir(exist_ok=True)
                Path(scratch, name).write_bytes(content)
            return subprocess.run([*command, *files], cwd=scratch, stdout=subprocess.PIPE,
                                  check=True).stdout
    return pack


def chain(*steps):
    def make(data, host):
        for step in steps:
            data = step(data, host)
        return data
    return make


def each_line(change):
    return lambda data, host: "".join(
        change(line, host) + "\n" for line in data.decode().splitlines()).encode()


def prefix(template):
    return each_line(lambda line, host: template.replace("HOST", host) + line)


def journal(template):
    """journalctl prints a tab as eight spaces."""
    return chain(each_line(lambda line, _: line.replace("\t", " " * 8)), prefix(template))


def around(before, after=""):
    return lambda data, host: before.replace("HOST", host).encode() + data + after.encode()


def in_halves(pack):
    return lambda data, host: pack(data[:len(data) // 2]) + pack(data[len(data) // 2:])


def docker_record(text, stream="stdout"):
    return json.dumps({"log": text, "stream": stream, "time": NANOS}, separators=(",", ":"))


def journal_record(line, host):
    message = list(line.encode()) if "\x1b" in line else line
    return json.dumps({"_HOSTNAME": host, "MESSAGE": message,
                       "__REALTIME_TIMESTAMP": "1798227005123456", "SYSLOG_IDENTIFIER": "java"})


def cri_parts(line, _host):
    *parts, last = re.findall(".{1,70}", line) or [""]
    return "".join(f"{NANOS} stdout P {part}\n" for part in parts) + f"{NANOS} stdout F {last}"


def beside_other_service(label, other):
    return chain(prefix(label), tool("sed", f"0~3a{other}"))


GZIP, ZSTD, XZ, BZIP2 = tool("gzip"), tool("zstd", "-q"), tool("xz", "-0"), tool("bzip2")
TAR, ZIP = archiver("tar", "-c"), archiver("zip", "-q", "-")
CRLF = tool("sed", r"s/$/\r/")
UTF16 = chain(CRLF, tool("iconv", "-f", "UTF-8", "-t", "UTF-16"))
COLOURED = each_line(lambda line, _: "\x1b[0m" + re.sub(r"\b[A-Z]{4,}\b", "\x1b[1;31m\\g<0>\x1b[m",
                                                        line) + "\x1b[K")
DOCKER = each_line(lambda line, _: docker_record(line + "\n"))
COMPOSE, QUOTED = prefix("shop-1  | "), prefix("> ")
GITHUB = prefix("2026-12-25T19:30:05.1234567Z ")
FENCED = around("```text\n", "```\n")

CONTAINERS = {
    "gzip": Form(GZIP),
    "zstd": Form(ZSTD),
    "xz": Form(XZ),
    "bzip2": Form(BZIP2),
    "tar": Form(TAR),
    "zip": Form(ZIP),
    "zip from macOS": Form(archiver("zip", "-q", "-", litter=True)),
    "two gzip members": Form(in_halves(GZIP)),
    "two streams of the others": Form(chain(in_halves(ZSTD), in_halves(XZ), in_halves(BZIP2))),
    "gzip in zip in tar.zst": Form(chain(GZIP, ZIP, TAR, ZSTD)),
}

SAVED = {
    "CRLF": Form(CRLF),
    "BOM": Form(around("\ufeff")),
    "UTF-16": Form(UTF16),
    "UTF-16 without BOM": Form(tool("iconv", "-f", "UTF-8", "-t", "UTF-16BE"),
                               flags=("--encoding", "utf-16be")),
    "GBK": Form(tool("iconv", "-f", "UTF-8", "-t", "GBK"), flags=("--encoding", "gbk")),
    "invalid bytes": Form(lambda data, _: b"r\xe9sum\xe9 \xff\xc0\n\n" + data, moves_lines=True),
    "leading NULs": Form(around("\0" * 200_000)),
    "no last newline": Form(lambda data, _: data.rstrip(b"\n")),
    "ANSI codes": Form(COLOURED),
    "UTF-16 in a zip": Form(chain(UTF16, ZIP)),
}

PASTED = {
    "Markdown fence": Form(FENCED, moves_lines=True),
    "Jira block": Form(lambda data, _: b"{code:java}" + data.rstrip(b"\r\n") + b"{code}\n"),
    "quote marks": Form(QUOTED),
    "quoted twice, trimmed": Form(each_line(lambda line, _: f">> {line}".rstrip()),
                                  changes_blanks=True),
    "lost indentation": Form(each_line(lambda line, _: line.strip()), changes_blanks=True),
    "indented": Form(prefix("    "), changes_blanks=True),
    "squeezed blanks": Form(each_line(lambda line, _: " ".join(line.split())), changes_blanks=True),
    "non-breaking spaces": Form(each_line(lambda line, _: line.expandtabs(4).replace(" ", "\xa0")),
                                changes_blanks=True),
    "title": Form(around("Output from last night\n\n"), moves_lines=True),
    "prompt": Form(around("ops@HOST:~$ cat saved\n", "$ \n"),
                   moves_lines=True),
    "cat -n": Form(tool("cat", "-n")),
    "grep -n": Form(tool("grep", "-an", "")),
    "grep -Hn --color": Form(tool("grep", "-aHn", "--color=always", "--label=saved.txt", "")),
    "quoted fence with CRLF": Form(chain(FENCED, QUOTED, CRLF), moves_lines=True),
}

WRAPPED = {
    "docker json-file": Form(DOCKER, adds_time=True),
    "docker with a terminal, gzipped": Form(
        chain(COLOURED, each_line(lambda line, _: docker_record(line + "\r\n")), GZIP),
        adds_time=True),
    "compose": Form(COMPOSE),
    "compose -t, coloured": Form(prefix(f"\x1b[36mshop-1  | \x1b[0m{NANOS} "), adds_time=True),
    "compose, two services": Form(beside_other_service("shop-1  | ", "db-1    | checkpoint"),
                                  moves_lines=True),
    "CRI": Form(prefix(f"{NANOS} stderr F "), adds_time=True),
    "CRI in parts": Form(each_line(cri_parts), adds_time=True, moves_lines=True),
    "kubectl --timestamps --prefix": Form(prefix(f"[pod/HOST/app] {NANOS} "), adds_time=True),
    "journalctl": Form(journal("Dec 25 19:30:05 HOST java[812]: "), True, changes_blanks=True),
    "journalctl short-iso": Form(journal("2026-12-25T20:30:05+0100 HOST java[812]: "), True,
                                 changes_blanks=True),
    "journalctl with-unit": Form(journal("Fri 2026-12-25 20:30:05 CET HOST shop.service[812]: "),
                                 True, changes_blanks=True),
    "journalctl short-unix": Form(journal("1798227005.123456 HOST java[812]: "), True,
                                  changes_blanks=True),
    "journalctl short-monotonic": Form(journal("[   81.123456] HOST java[812]: "),
                                       changes_blanks=True),
    "journalctl json": Form(chain(COLOURED, each_line(journal_record)), adds_time=True),
    "rsyslog": Form(chain(tool("sed", "-E", r":a; s/^((#011)*)\t/\1#011/; ta"),
                          prefix("2026-12-25T19:30:05.123456+00:00 HOST java[812]: ")),
                    adds_time=True),
    "Tanuki": Form(prefix("INFO   | jvm 1    | 2026/12/25 19:30:05 | "), adds_time=True),
    "Tanuki's console": Form(prefix("jvm 1    | ")),
    "YAJSW": Form(prefix("INFO|812/0|shop|26-12-25 19:30:05|"), adds_time=True),
    "GitHub Actions": Form(chain(GITHUB, around("\ufeff")), adds_time=True),
    "gh run view": Form(chain(GITHUB, prefix("build (17)\tRun tests\t")), adds_time=True),
    "GitLab": Form(prefix("2026-12-25T19:30:05.123456Z 01O "), adds_time=True),
    "Jenkins pipeline": Form(prefix("[2026-12-25T19:30:05.120Z] "), adds_time=True),
    "Jenkins console": Form(chain(around("+ cat saved\n\n"), prefix("19:30:05  ")),
                            moves_lines=True),
    "BuildKit": Form(prefix("#12 3.456 ")),
    "compose within GitHub Actions": Form(chain(COMPOSE, GITHUB), adds_time=True),
}
