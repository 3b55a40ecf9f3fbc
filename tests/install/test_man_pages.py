import re
import shutil
import subprocess
import sys
import unittest

from program import PROJECT
from support import commands, flags, help_part, output_of, scratch_folder, subcommands

MAN = PROJECT / "man"


def rendered(page):
    return re.sub(".\b", "", output_of("mandoc", "-Tascii", "-Owidth=300", MAN / page))


def page_of(command):
    return rendered("-".join(["diag", *command[:1]]) + ".1")


def options_part(command):
    """A command's OPTIONS, or its subsection on its parent's page."""
    heading = "   diag " + " ".join(command) if len(command) > 1 else "OPTIONS"
    return re.search(rf"(?ms)^{heading}\n(.*?)^ {{0,3}}\S", page_of(command))[1]


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][\w-]*", text))


class ManPages(unittest.TestCase):
    def test_there_is_a_page_for_each_command_and_no_other(self):
        wanted = {"diag.1", "diag-rules.5", *(f"diag-{name}.1" for name in subcommands())}
        self.assertEqual({page.name for page in MAN.iterdir()}, wanted)
        listed = re.findall(r"(?m)^ +diag-(\w+)\(1\)$", rendered("diag.1"))
        self.assertEqual(listed, subcommands())

    def test_they_render_with_no_warning(self):
        run = subprocess.run(["mandoc", "-Tlint", "-Wwarning", *MAN.iterdir()], capture_output=True)
        self.assertEqual((run.returncode, run.stdout + run.stderr), (0, b""))

    def test_each_has_the_usual_sections(self):
        usual = {"NAME", "SYNOPSIS", "DESCRIPTION", "EXIT STATUS", "EXAMPLES", "SEE ALSO"}
        for page in MAN.glob("*.1"):
            with self.subTest(page.name):
                filled = re.findall(r"(?m)^([A-Z ]+)\n +\S", rendered(page))
                self.assertLessEqual(usual, set(filled))

    def test_a_page_and_the_help_list_the_same_flags(self):
        for command in commands():
            if command and subcommands(command):
                continue
            with self.subTest(command):
                tags = re.findall(r"(?m)^ {7}(-[\w-]+(?:, -[\w-]+)*)", options_part(command))
                self.assertEqual(set(", ".join(tags).split(", ")), flags(command))

    def test_the_prose_names_only_flags_that_exist(self):
        for name in subcommands():
            known = {flag for command in commands((name,)) for flag in flags(command)}
            prose = page_of((name,)).split("\nEXAMPLES\n")[0]
            with self.subTest(name):
                self.assertLessEqual(flags_in(prose), known)

    def test_examples_can_be_pasted(self):
        for command in commands():
            for example in help_part(command, "Examples"):
                self.assertIn(example, page_of(command))

    def test_pages_refer_only_to_pages_and_documents_that_exist(self):
        for page in MAN.iterdir():
            text = rendered(page)
            for name, section in re.findall(r"(diag[\w-]*)\((\d)\)", text):
                self.assertTrue((MAN / f"{name}.{section}").exists(), f"{page.name}: {name}")
            for name in re.findall(r"[\w.-]+\.(?:md|json)\b", text.split("\nSEE ALSO\n")[1]):
                self.assertTrue((PROJECT / "docs" / name).exists(), f"{page.name}: {name}")

    def test_the_rule_format_keeps_its_examples_as_written(self):
        page = {line.strip() for line in rendered("diag-rules.5").splitlines()}
        manual = (PROJECT / "docs/rules.md").read_text()
        examples = "".join(re.findall(r"(?s)```yaml\n(.*?)```", manual)).splitlines()
        self.assertIn("findings:", examples)
        self.assertLessEqual({line.strip() for line in examples}, page)

    def test_they_are_up_to_date(self):
        fresh = shutil.copytree(MAN, scratch_folder(self) / "man")
        output_of(sys.executable, PROJECT / "tools/update-man.py", fresh)
        for page in MAN.iterdir():
            self.assertEqual(page.read_text(), (fresh / page.name).read_text(),
                             "run tools/update-man.py")
