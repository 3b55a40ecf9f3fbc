"""What the tests of `diag triage` share."""

from pathlib import Path

from program import report

GITHUB_FAILED = "##[error]Process completed with exit code 1.\n"


def captured(name):
    return (Path(__file__).parent / "data" / f"{name}.log").read_text()


def triage(log, *arguments):
    return report("triage", "-", *arguments, stdin=log.encode())


def cause(log, *arguments):
    return triage(log, *arguments)["failures"][0]


def chatter(lines):
    return "working\n" * lines


def prefixed(prefix, log):
    return "".join(f"{prefix}{line}\n" for line in log.splitlines())
