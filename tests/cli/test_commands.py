"""What every command promises: exit statuses, messages, and the forms that input takes."""

import os
import pty
import re
import shutil
import subprocess

from program import DIAG, PROJECT, SAMPLES, ProgramTest, diag, files_of, outline, report

LEAK = SAMPLES / "socket-leak"


class ExitStatus(ProgramTest):
    def test_follows_the_findings_and_fail_on(self):
        self.assertEqual(diag("diagnose", LEAK).returncode, 1)
        self.assertEqual(diag("diagnose", LEAK, "--fail-on", "never").returncode, 0)
        self.assertEqual(diag("diagnose", SAMPLES / "healthy").returncode, 0)

    def test_nothing_usable_is_no_answer_and_each_file_gets_its_cause(self):
        root = self.folder({"empty.txt": "", "mail.txt": "Dear team,\nit is down.\n"})
        run = diag("diagnose", root, root / "gone")
        self.assert_no_answer(run, "empty.txt: the file is empty", "mail.txt:1: not evidence",
                              "gone: No such file", "no usable evidence")
        self.assertEqual(run.stdout, b"")

    def test_a_bad_file_does_not_stop_the_others_unless_strict(self):
        run = diag("diagnose", LEAK, "/no/such/file")
        self.assertEqual(run.returncode, 1)
        self.assertIn(b"ROOT CAUSE", run.stdout)
        self.assert_no_answer(diag("diagnose", LEAK, "/no/such/file", "--strict"), "/no/such/file")

    def test_the_wrong_command_says_what_the_file_is(self):
        pause = b"[9.1s][info][gc] GC(7) Pause Full (System.gc()) 812M->97M(2048M) 412.5ms\n"
        self.assert_no_answer(diag("jstack", stdin=pause), "no thread dump", "GC log")

    def test_bad_usage_names_the_flag(self):
        for flag, value in [("--format", "yaml"), ("--tz", "Mars/Olympus"), ("--at", "teatime"),
                            ("--encoding", "klingon"), ("--fail-on", "x"), ("--tz", "nobody=UTC"),
                            ("--clock-offset", "2s"), ("--host", "nothing*=web1")]:
            self.assert_no_answer(diag("diagnose", LEAK, flag, value), flag)

    def test_a_mistyped_command_gets_the_nearest(self):
        self.assert_no_answer(diag("diagnos", LEAK), "did you mean 'diagnose'")
        self.assertIn(b"triage", diag("help").stdout)

    def test_plain_text_in_a_file_named_for_another_format_is_told(self):
        page = self.folder({}) / "report.html"
        self.assertIn(b"--format html", diag("diagnose", LEAK, "-o", page).stderr)
        self.assertEqual(diag("diagnose", LEAK, "-o", page, "--format", "html").stderr, b"")

    def test_a_symptom_that_no_chain_mentions_is_told(self):
        for symptom, told in [("UnknownHost", False), ("Kerberos", True)]:
            assumed = report("diagnose", LEAK, "--symptom", symptom)["assumptions"]
            self.assertEqual("--symptom" in [each["flag"] for each in assumed], told)

    def test_diagnose_takes_the_layout_that_it_asks_for(self):
        log = b"INFO#2026-03-14 19:30:04#served\n" * 30
        log += b"ERROR#2026-03-14 19:30:05#Too many open files\n"
        self.assertIn(b"--log-format", diag("diagnose", stdin=log).stderr)
        layout = r"^(?P<level>\w+)#(?P<time>[^#]+)#(?P<message>.*)"
        self.assertEqual(diag("diagnose", "--log-format", layout, stdin=log).stderr, b"")

    def test_notes_that_quote_an_error_are_no_evidence(self):
        notes = b"# Last time\n- the log said Too many open files\n"
        self.assert_no_answer(diag("diagnose", stdin=notes), "not evidence")

    def test_a_window_without_evidence_is_no_answer(self):
        self.assert_no_answer(diag("diagnose", LEAK, "--since", "2031-01-01"), "no evidence lies")

    def test_an_input_is_never_overwritten(self):
        root = self.folder(files_of("socket-leak"))
        victim = max(root.rglob("*.log"), key=lambda path: path.stat().st_size)
        before = victim.read_bytes()
        self.assert_no_answer(diag("diagnose", root, "-o", victim), "that is an input")
        self.assertEqual(victim.read_bytes(), before)


class Forms(ProgramTest):
    def test_an_archive_reads_as_its_folder(self):
        expected = outline(report("diagnose", LEAK))
        for form in ("gztar", "zip"):
            archive = shutil.make_archive(self.folder({}) / "night", form, SAMPLES, "socket-leak")
            result = report("diagnose", archive)
            self.assertEqual(outline(result), expected)
            cited = result["chains"][0]["steps"][0]["evidence"][0]["file"]
            self.assertTrue(cited.startswith(archive + "!socket-leak/"), cited)

    def test_files_saved_on_windows_read_the_same(self):
        for bundle in ("expired-ticket", "split-brain"):
            saved = {name: data.decode().replace("\n", "\r\n").encode("utf-16")
                     for name, data in files_of(bundle).items()}
            self.assertEqual(outline(report("diagnose", self.folder(saved))),
                             outline(report("diagnose", SAMPLES / bundle)))

    def test_the_answer_depends_on_neither_threads_nor_this_machines_zone(self):
        bundles = [SAMPLES / "expired-ticket", SAMPLES / "split-brain"]
        elsewhere = {**os.environ, "TZ": "Pacific/Apia"}
        self.assertEqual(report("diagnose", "-j1", *bundles),
                         report("diagnose", "-j8", *bundles, env=elsewhere))

    def test_inputs_shows_kind_host_and_zone(self):
        inputs = report("inputs", SAMPLES / "expired-ticket")["inputs"]
        tickets = [each for each in inputs if "klist" in each["kinds"]]
        self.assertEqual({(each["host"], each["zone"]) for each in tickets[:1]},
                         {("reports1", "+01:00")})
        self.assertIn(b"reports1", diag("inputs", SAMPLES / "expired-ticket").stdout)


class Text(ProgramTest):
    def on_terminal(self, **variables):
        ours, theirs = pty.openpty()
        env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
        with subprocess.Popen([DIAG, "diagnose", LEAK], stdout=theirs, env=env,
                              stderr=subprocess.DEVNULL) as process:
            os.close(theirs)
            shown = os.read(ours, 200)
            process.kill()
        os.close(ours)
        return shown

    def test_colour_is_for_terminals_and_honours_no_color(self):
        self.assertIn(b"\x1b[", self.on_terminal())
        self.assertNotIn(b"\x1b[", self.on_terminal(NO_COLOR="1"))
        self.assertNotIn(b"\x1b[", diag("diagnose", LEAK).stdout)

    def test_the_first_screen_is_the_answer(self):
        screen = "\n".join(diag("diagnose", LEAK).stdout.decode().splitlines()[:30])
        self.assertRegex(screen, r"^ROOT CAUSE .*\s+confidence: high")
        for part in ("Do now", "Ruled out", "Next"):
            self.assertIn(part, screen)

    def test_the_timeline_is_in_order(self):
        text = diag("diagnose", SAMPLES / "split-brain", "--timeline").stdout.decode()
        times = re.findall(r"^  (\d{4}-\d\d-\d\d \S+)", text.partition("Timeline")[2], re.M)
        self.assertGreater(len(times), 5)
        self.assertEqual(times, sorted(times))

    def test_the_readme_shows_real_output(self):
        shown = re.search(r"```console\n\$ diag (.*?)\n(.*?)```",
                          (PROJECT / "README.md").read_text(), re.S)
        run = diag(*shown[1].split(), cwd=PROJECT)
        self.assertEqual(run.stdout.decode()[:len(shown[2])], shown[2])
