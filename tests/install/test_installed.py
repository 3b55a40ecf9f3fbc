"""cmake --install, and programs built against what it installs."""

import json
import re
import subprocess

from program import PROJECT, SAMPLES, ProgramTest, diag, files_of
from support import BUILD, Root, assert_does_its_job_alone, output_of, scratch_folder


def fields_of(result):
    """What consumer/main.cc should print for this JSON."""
    def cited(item):
        for citation in item["evidence"]:
            yield from (citation["file"], citation.get("line") or citation["packet"])
            yield citation["text"]

    for chain in result["chains"]:
        yield from (chain["title"], ["low", "medium", "high"].index(chain["confidence"]))
        yield from chain["actions"]
        for step in chain["steps"]:
            yield from (step["rule"], step["host"], step["summary"], int(step["observed"]))
            yield from (*step["causes"], *cited(step))
    for finding in result["findings"]:
        yield from (finding["rule"], finding["host"], finding["summary"])
        yield from (["info", "warning", "critical"].index(finding["severity"]), *cited(finding))
    for warning in result["warnings"]:
        line = f":{warning['line']}" if warning["line"] else ""
        yield f"{warning['file']}{line}: {warning['message']}"


class Installed(ProgramTest):
    @classmethod
    def setUpClass(cls):
        cls.scratch = scratch_folder(cls)
        output_of("cmake", "--install", BUILD, "--prefix", cls.scratch / "first")
        # Nothing may remember where it was installed.
        cls.prefix = (cls.scratch / "first").rename(cls.scratch / "moved")
        cls.consumer = cls.build(PROJECT / "tests/install/consumer")

    @classmethod
    def build(cls, source):
        build = cls.scratch / source.name
        output_of("cmake", "-S", source, "-B", build, "-GNinja",
                  f"-DCMAKE_PREFIX_PATH={cls.prefix}")
        output_of("cmake", "--build", build)
        return build / source.name

    def test_the_program_needs_no_checkout(self):
        assert_does_its_job_alone(self, Root(self.prefix), "bin/diag")

    def test_man_pages_and_completion_are_where_their_readers_look(self):
        wanted = [f"man/man{page.suffix[1:]}/{page.name}" for page in (PROJECT / "man").iterdir()]
        wanted += ["bash-completion/completions/diag", "zsh/site-functions/_diag",
                   "doc/diag/diagnose.md", "diag/spark/diag_spark.py"]
        self.assertEqual([name for name in wanted if not (self.prefix / "share" / name).exists()],
                         [])

    def test_only_the_public_interface_is_installed(self):
        self.assertEqual([path.name for path in self.prefix.rglob("*.h")], ["libdiag.h"])
        library = next(self.prefix.rglob("libdiag.so"))
        symbols = output_of("nm", "--dynamic", "--demangle", "--defined-only", library)
        ours = r"\w+ \w (typeinfo (name )?for )?libdiag::"
        self.assertEqual([line for line in symbols.splitlines() if not re.match(ours, line)], [])

    def test_the_example_builds_and_runs(self):
        source = self.prefix / "share/doc/diag/examples/first-cause"
        printed = output_of(self.build(source), SAMPLES / "socket-leak")
        self.assertRegex(printed, r"^sockets\.close-wait-leak: .*9866")
        manual = (PROJECT / "docs/install.md").read_text()
        self.assertIn((source / "main.cc").read_text(), manual)

    def answer(self, *arguments):
        """The fields, once the report is seen to be the program's."""
        fields, text = output_of(self.consumer, *arguments).split("\f", 1)
        self.assertEqual(text, diag("diagnose", *arguments).stdout.decode())
        return fields, text

    def test_the_library_returns_what_the_program_prints(self):
        incident = self.folder({**files_of("silent-worker"), "empty.txt": ""})
        fields, text = self.answer(incident, "--format", "json")
        result = json.loads(text)
        self.assertTrue(result["chains"] and result["warnings"])
        self.assertEqual(fields, "".join(f"{field}\n" for field in fields_of(result)))

    def test_each_option_has_its_flags_effect(self):
        files = {name: data.decode().encode("utf-16le")
                 for name, data in files_of("socket-leak").items()}
        rules = self.folder({"ports.yaml": "version: 1\n"
                             "vocabulary: {ports: [{port: 9866, service: Our Store}]}\n"})
        _, text = self.answer(self.folder(files), "--encoding", "utf-16le", "--tz", "+05:30",
                              "--rules", rules, "--redact", "--format", "html")
        self.assertIn("Our Store", text)
        self.assertNotIn("lake4", text)

    def test_no_answer_is_an_error_that_the_caller_can_catch(self):
        sample = SAMPLES / "healthy"
        for arguments, words in [(["absent.txt"], "absent.txt"),
                                 ([sample, "--format", "dot"], "it can be text"),
                                 ([sample, "--tz", "Mars/Olympus"], "Mars/Olympus"),
                                 ([sample, "--rules", "absent"], "absent")]:
            with self.subTest(arguments):
                run = subprocess.run([self.consumer, *arguments], capture_output=True, text=True)
                self.assertEqual((run.returncode, run.stderr), (2, ""))
                self.assertIn(words, run.stdout)
