#!/usr/bin/env python3
"""Rewrites the parts of the pages in a folder (default: man/) that repeat something else.

SYNOPSIS, COMMANDS, OPTIONS and EXAMPLES come from the --help of $DIAG (default: build/diag), and
diag-rules.5 from docs/rules.md. The other sections are written by hand.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
DIAG = os.environ.get("DIAG", str(PROJECT / "build/diag"))
HELP_COLUMN = 30
NOTICE = '.\\" Written by tools/update-man.py.\n'
GLYPHS = str.maketrans(
    {"\\": r"\e", "-": r"\-", "'": r"\(aq", "`": r"\(ga", "^": r"\(ha", "~": r"\(ti"}
)


def literal(text: str) -> str:
    """As roff that renders to what a shell or YAML expects."""
    return re.sub(r"(?m)^\.", r"\\&.", text.translate(GLYPHS))


def example(lines: str) -> str:
    return f".EX\n{literal(lines)}\n.EE\n"


def tagged(tag: str, text: str) -> str:
    return f".TP\n{tag}\n{text}\n"


class Help:
    def __init__(self, *command: str) -> None:
        self.command = command
        self.text = subprocess.check_output([DIAG, *command, "--help"], text=True)

    def part(self, heading: str) -> str:
        found = re.search(rf"(?m)^{heading}:\n((?:  .*\n)+)", self.text)
        return found[1] if found else ""

    def rows(self, heading: str) -> list[tuple[str, str]]:
        """Each name with its help, which stands on the next line if the name is long."""
        row = rf"(?m)^  (\S.*\n(?= {{{HELP_COLUMN}}})|.{{{HELP_COLUMN - 2}}}) *(.*)"
        return [(name.strip(), text) for name, text in re.findall(row, self.part(heading))]

    def subcommands(self) -> list["Help"]:
        return [Help(*self.command, name) for name, _ in self.rows("Subcommands")]

    def summary(self) -> str:
        return literal(self.text.splitlines()[0]) + "."

    def name(self) -> str:
        return " ".join(["diag", *self.command])

    def synopsis(self) -> str:
        arguments = self.text.split(f"Usage: {self.name()} ")[1].splitlines()[0]
        return f".SY \"{self.name()}\"\n{placeholders(arguments)}\n.YS\n"

    def options(self) -> str:
        text = ""
        for name, meaning in self.rows("Positionals"):
            text += tagged(placeholders(name.split()[0]), literal(meaning) + ".")
        for name, meaning in self.rows("Options"):
            flags, _, value = name.partition(" ")
            tag = ", ".join(rf"\fB{literal(flag)}\fR" for flag in flags.split(","))
            text += tagged(f"{tag} {placeholders(value)}".strip(), literal(meaning) + ".")
        return text

    def examples(self) -> list[str]:
        return [line.strip() for line in self.part("Examples").splitlines()]


def placeholders(text: str) -> str:
    return re.sub(r"[A-Z]+", r"\\fI\g<0>\\fR", literal(text))


def sections_of(command: Help) -> dict[str, str]:
    """Each of diag's commands has a page, on which its own subcommands stand too."""
    inner = command.subcommands()
    shown = inner if inner and command.command else [command]
    if command.command:
        listing = [f".SS {each.name()}\n{each.summary()}\n{each.options()}" for each in inner]
    else:
        listing = [tagged(rf".BR diag\-{each.command[0]} (1)", each.summary()) for each in inner]
    return {
        "SYNOPSIS": "".join(each.synopsis() for each in shown),
        "COMMANDS": "".join(listing),
        "OPTIONS": command.options(),
        "EXAMPLES": example("\n".join(line for each in shown for line in each.examples())),
    }


def prose(markdown: str) -> str:
    text = re.sub(r"\[([^]]+)\]\(\S+?\)", r"\1", markdown).replace("\\|", "|")
    parts = re.split(r"`([^`]*)`", text)
    parts[1::2] = [rf"\fB{literal(code)}\fR" for code in parts[1::2]]
    parts[::2] = [re.sub(r"\n *\.", "\n\\\\&.", plain.replace("\\", r"\e")) for plain in parts[::2]]
    return re.sub(r"\n +", "\n", "".join(parts))


def roff_block(block: str) -> str:
    if block.startswith("```"):
        return ".IP\n" + example("\n".join(block.splitlines()[1:-1]))
    if block.startswith("#"):
        return f".SS {block.lstrip('# ')}\n"
    if block.startswith("|"):
        rows = [row.strip("| ").split(" | ") for row in block.splitlines()[2:]]
        return "".join(tagged(prose(row[0]), prose("; ".join(row[1:]))) for row in rows)
    if block.startswith("- "):
        return "".join(f".IP \\(bu 2\n{prose(item)}\n" for item in block[2:].split("\n- "))
    return f".PP\n{prose(block)}\n"


def roff(markdown: str) -> str:
    """The page without its title."""
    blocks = re.findall(r"(?s)```.*?```|\S.*?(?=\n\n|\n\Z)", markdown)[1:]
    return re.sub(r"(?m)(\A|^\.SS .*\n)\.PP\n", r"\1", "".join(map(roff_block, blocks)))


def rewrite(page: Path, sections: dict[str, str]) -> None:
    parts = re.split(r"(?m)^(\.SH .*\n)", page.read_text())
    for at in range(1, len(parts), 2):
        if body := sections.get(parts[at].removeprefix(".SH ").strip()):
            parts[at + 1] = NOTICE + body
    page.write_text("".join(parts))


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else PROJECT / "man"
    for command in [Help(), *Help().subcommands()]:
        rewrite(folder / f"{command.name().replace(' ', '-')}.1", sections_of(command))
    rules = roff((PROJECT / "docs/rules.md").read_text())
    rewrite(folder / "diag-rules.5", {"DESCRIPTION": rules})


if __name__ == "__main__":
    main()
