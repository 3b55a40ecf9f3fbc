import os
import pty
import subprocess

from program import DIAG, SAMPLES, ProgramTest, diag

DUMP = (SAMPLES / "healthy/web3/jstack-1.txt").read_bytes()
LARGE = DUMP * (20 * 2**20 // len(DUMP))


def shown_on_a_terminal(*arguments, stdin=b""):
    screen, terminal = pty.openpty()
    command = [DIAG, *arguments]
    subprocess.run(command, input=stdin, stdout=subprocess.DEVNULL, stderr=terminal, check=True)
    os.write(terminal, b"end")
    os.close(terminal)
    with open(screen, "rb", buffering=0) as output:
        shown = b""
        while not shown.endswith(b"end"):
            shown += output.read(4096)
    return shown.removesuffix(b"end").decode()


class Progress(ProgramTest):
    def test_a_large_file_gets_a_bar_that_is_wiped(self):
        shown = shown_on_a_terminal("jstack", self.folder({"dumps.txt": LARGE}))
        self.assertRegex(shown, r"\rreading \[#+ +\] +\d+% of 20")
        self.assertRegex(shown, r"\r +\r$")

    def test_a_pipe_gets_a_count(self):
        self.assertRegex(shown_on_a_terminal("jstack", stdin=LARGE), r"\rreading \d+")

    def test_a_small_file_gets_nothing(self):
        self.assertEqual(shown_on_a_terminal("jstack", stdin=DUMP), "")

    def test_a_script_gets_nothing(self):
        self.assertEqual(diag("jstack", stdin=LARGE).stderr, b"")
