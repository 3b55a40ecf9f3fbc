"""Presses Tab in real shells, on a terminal."""

import os
import re
import select
import subprocess
import unittest

from program import PROJECT, diag
from support import BUILD, commands, flags, scratch_folder, subcommands

COMPLETIONS = PROJECT / "completions"
SHOW_LINE = "\x14"  # Ctrl-T, bound below to print the line between marks and clear it


class Completion:
    @classmethod
    def setUpClass(cls):
        home = scratch_folder(cls)
        (home / "our-rules").mkdir()
        (home / "our-notes.txt").touch()
        (home / "web 1.tar.gz").touch()
        (home / ".start").write_text(cls.start)
        cls.terminal, other_end = os.openpty()
        cls.addClassCleanup(os.close, cls.terminal)
        shell = subprocess.Popen(
            ["setsid", "--ctty", *cls.shell], stdin=other_end, stdout=other_end, stderr=other_end,
            cwd=home, env={"PATH": f"{BUILD}:/usr/bin:/bin", "HOME": home, "TERM": "dumb"})
        cls.addClassCleanup(shell.wait)
        cls.addClassCleanup(shell.kill)
        os.close(other_end)
        cls.exchange(". ./.start\n", "ready> ")

    @classmethod
    def exchange(cls, keys, until):
        os.write(cls.terminal, keys.encode())
        screen = ""
        while not re.search(until, screen):
            assert select.select([cls.terminal], [], [], 60)[0], f"no answer after: {screen}"
            screen += os.read(cls.terminal, 65536).decode()
        return screen

    def press(self, keys):
        """The line, and all that was shown, after these keys."""
        screen = self.exchange(keys + SHOW_LINE, "<<.*>>")
        return re.search("<<(.*)>>", screen)[1], screen

    def assert_completes(self, typed, added):
        self.assertEqual(self.press(typed + "\t")[0], typed + added)

    def test_commands(self):
        self.assert_completes("diag jst", "ack ")
        self.assert_completes("diag rules expl", "ain ")
        self.assert_completes("diag --vers", "ion ")

    def test_a_commands_own_flags(self):
        self.assert_completes("diag gc gc.log --heart", "beat-timeout ")
        self.assert_completes("diag jstack --heart", "")

    def test_values(self):
        self.assert_completes("diag diagnose --format mark", "down ")
        self.assert_completes("diag diagnose --format=prom", "etheus ")
        self.assert_completes("diag jstack --format fol", "ded ")
        self.assert_completes("diag gc --format fol", "")
        self.assert_completes("diag gc --tz=UTC --fail-on w", "arning ")
        self.assert_completes("diag klist --date-order d", "my ")

    def test_rule_ids(self):
        self.assert_completes("diag rules show threads.deadl", "ock ")
        self.assert_completes("diag gc --disable gc.long-p", "ause ")

    def test_files(self):
        self.assert_completes("diag diagnose we", "b\\ 1.tar.gz ")
        self.assert_completes("diag diagnose --strict our-n", "otes.txt ")
        self.assert_completes("diag diagnose --format=json -o our-n", "otes.txt ")
        self.assert_completes("diag rules explain gc.long-pause our-n", "otes.txt ")

    def test_only_folders_for_rules_and_no_file_for_a_time(self):
        self.assert_completes("diag diagnose --rules ou", "r-rules/")
        self.assert_completes("diag diagnose --at we", "")

    def test_several_choices_are_listed(self):
        for typed in ("diag triage --format ", "diag triage --format="):
            screen = self.press(typed + "\t")[1]
            self.assertLessEqual({"github", "junit", "json"}, set(re.findall(r"\w+", screen)))


class Bash(Completion, unittest.TestCase):
    shell = ["bash", "--norc", "--noprofile", "-i"]
    start = f"""
        . '{COMPLETIONS}/diag.bash'
        bind 'set show-all-if-ambiguous on'
        bind -x '"\\C-t": echo "<<$READLINE_LINE>>"; READLINE_LINE='
        PS1='ready> '
    """


class Zsh(Completion, unittest.TestCase):
    shell = ["zsh", "-f", "-i"]
    start = f"""
        fpath=('{COMPLETIONS}' $fpath)
        autoload compinit && compinit -u -D
        show-line() {{ print -r "<<$BUFFER>>"; BUFFER= }}
        zle -N show-line && bindkey '^T' show-line
        PS1='ready> '
    """

    def test_choices_are_described(self):
        self.assertRegex(self.press("diag rules \t")[1], "check +-- Validate rules")


class Offers(unittest.TestCase):
    def offered(self, *words):
        lines = diag("__complete", *words).stdout.decode().splitlines()
        self.assertEqual(lines[0], "words")
        return [line.split("\t")[0] for line in lines[1:]]

    def test_every_command_and_flag_of_the_help_is_offered(self):
        for command in commands():
            with self.subTest(command):
                self.assertEqual(set(self.offered(*command, "-")), flags(command) - {"-h"})
                if subcommands(command):
                    self.assertEqual(self.offered(*command, ""), subcommands(command))
