"""The headline is the innermost message, and a retry is advised only on evidence."""

from program import ProgramTest, diag, report
from triaging import GITHUB_FAILED, captured, cause, chatter, prefixed, triage

NO_COLUMN = "stock: shelves.csv has no column 'price'"
NO_REPOSITORY = "fatal: not a git repository (or any of the parent directories): .git"
NO_HEADERS = (
    "RuntimeError: the cart needs the headers of libprices, "
    "which come with the package libprices-dev"
)
HEADLINES = {
    "gradle-exec": NO_COLUMN,
    "retries-403": "curl: (22) The requested URL returned error: 403",
    "uv": NO_HEADERS,
    "pip": NO_HEADERS,
    "cargo-script": "libprices was not found by pkg-config",
    "cmake": NO_REPOSITORY,
    "python-child": NO_REPOSITORY,
    "python-chain": "RuntimeError: Loading failed: FileNotFoundError: [Errno 2] "
    "No such file or directory: 'rates.json'",
    "rustc-no-code": "lib.rs:1: 2 positional arguments in format string, but there is 1 argument",
    "solc": 'Cart.sol:2: DeclarationError: Undeclared identifier. Did you mean "total"?',
    "pytest-raises": f"test_stocks failed: {NO_COLUMN}",
    "pytest-status": f"test_status failed: {NO_COLUMN}",
    "go-child": f"TestStocks failed: {NO_COLUMN}",
    "node-test": f"describes failed: {NO_REPOSITORY}",
    "unittest": f"test_describes (test_cli.CliTest.test_describes) failed: {NO_REPOSITORY}",
}
DOCKER_FAILED = (
    '#7 ERROR: process "/bin/sh -c ./build" did not complete successfully: exit code: 1\n'
)


class InnermostTest(ProgramTest):
    def assert_headlines(self, frame):
        logs = {name: frame(captured(f"wrapped-{name}")) for name in HEADLINES}
        failures = report("triage", self.folder(logs))["failures"]
        found = {each["file"].rsplit("/", 1)[1]: each["summary"] for each in failures}
        self.maxDiff = None
        self.assertEqual(found, HEADLINES)

    def test_descends_in_a_tools_own_output(self):
        self.assert_headlines(lambda log: log)

    def test_descends_within_a_docker_build_after_errors_that_were_survived(self):
        earlier = "#5 0.100 probe.c:1:1: error: no such header\n#5 DONE 0.2s\n"
        noise = "Error: No such container: till\n" + chatter(8)
        self.assert_headlines(
            lambda log: earlier + prefixed("#7 1.250 ", noise + log) + DOCKER_FAILED + GITHUB_FAILED
        )

    def test_leaves_out_the_errors_of_a_stage_that_ran_beside_the_failed_one(self):
        log = "#7 1.250 shelves.csv is missing\n#8 1.300 error: slow mirror\n" + DOCKER_FAILED
        self.assertEqual(cause(log)["summary"], "shelves.csv is missing")

    def test_finds_no_failure_in_a_stage_that_is_done(self):
        self.assertEqual(triage("#5 0.1 error: locale not set\n#5 DONE 0.2s\n")["failures"], [])

    def test_follows_causes_to_the_last(self):
        self.assertTrue(cause(captured("cargo-dependency"))["summary"].endswith("(os error 2)"))

    def test_passes_over_the_heading_of_a_compilers_errors(self):
        log = "Error: Compiler run failed:\nError: Stack too deep.\nError: Unused value.\n"
        self.assertEqual(cause(log)["summary"], "Error: Stack too deep.")

    def test_moves_the_excerpt_to_a_message_that_is_far_from_its_wrapper(self):
        log = captured("wrapped-gradle-exec").replace(
            "\nFAILURE:", "\n> Task :count\n" + chatter(80) + "\nFAILURE:"
        )
        self.assertIn(NO_COLUMN, cause(log)["excerpt"])

    def test_last_words_count_for_more_than_a_command_that_failed_long_before(self):
        end = chatter(10) + "the shelf is full\nmake: *** [Makefile:2: all] Error 1\n"
        self.assertIn("shelf", cause("rm: stale: No such file or directory\n" + end)["summary"])
        self.assertEqual(cause(captured("python") + end)["summary"], "KeyError: 'total'")

    def test_keeps_a_wrapper_that_has_nothing_within(self):
        self.assertEqual(cause("Error: Too many retries\n")["summary"], "Error: Too many retries")

    def test_a_plain_assertion_is_not_explained_by_what_its_test_printed(self):
        log = captured("wrapped-pytest-status").replace("assert 1 == 0", "assert 2 == 3")
        log = "".join(line for line in log.splitlines(True) if "returncode" not in line)
        self.assertEqual(cause(log)["summary"], "test_status failed: AssertionError: assert 2 == 3")

    def test_reads_behind_the_label_of_a_package(self):
        log = prefixed("@shop/cart:build: ", captured("tsc"))
        self.assertEqual(cause(log)["source_file"], "cart.ts")

    def test_learns_a_teams_own_wrapper(self):
        rules = "version: 2\nvocabulary:\n  ci_phrases:\n    - {is: %s, pattern: 'rig is sad'}\n"
        log = "shelf 3 is missing\nERROR: the rig is sad\n"
        folder = self.folder({"ours.yaml": rules % "wrapper"})
        self.assertEqual(cause(log, "--rules", folder)["summary"], "shelf 3 is missing")
        folder = self.folder({"ours.yaml": rules % "doom"})
        self.assert_no_answer(diag("triage", "--rules", folder, "-", stdin=b"a\n"), "ours.yaml:4")


class MessageTest(ProgramTest):
    def test_is_cut_whole_from_its_tools_line(self):
        ansible = ('fatal: [web1]: FAILED! => {"changed": true, "msg": "non-zero return code", '
                   '"stderr": "", "stderr_lines": ["listing", "ls: no shelf"], "stdout": ""}')
        for line, message in (
            ("m.rb:2:in `fetch': key not found: :sku (KeyError)", "key not found: :sku (KeyError)"),
            (ansible, "ls: no shelf"),
            ('fatal: [web1]: FAILED! => {"changed": false, "msg": "no shelf"}', "no shelf"),
        ):
            self.assertEqual(cause(f"{line}\n{GITHUB_FAILED}")["summary"], message)


class OuterLinesTest(ProgramTest):
    def test_a_signal_a_group_a_rescue_or_a_note_hides_no_message(self):
        for log, message in (
            ("a: a.c:2: main: Assertion `n>0' failed.\nbash: line 1:  68 Aborted  ./a", "n>0"),
            ("  | ExceptionGroup: in a TaskGroup (1 sub-exception)\n  +-+------ 1 ------\n"
             "    | ValueError: bad currency\n    +--------", "bad currency"),
            ("t.rb:1:in `rescue in run': no start (RuntimeError)\n\tfrom t.rb:1:in `run'\n"
             "t.rb:1:in `Integer': invalid value (ArgumentError)", "invalid value"),
            ("--- FAIL: TestA (0.00s)\n    a_test.go:3: starting\n    a_test.go:5: got 2, want 3\n"
             "    a_test.go:9: stopping", "got 2, want 3"),
            ("thread 'a' panicked at a.rs:1:1:\nas planned\nthread 'b' panicked at a.rs:2:1:\n"
             "no rates\ntest b ... FAILED", "b failed: no rates"),
            ("curl: (56) Connection reset\nretrying\ndownloaded\nfatal: not a git repository",
             "not a git repository"),
        ):
            self.assertIn(message, cause(f"{log}\n{GITHUB_FAILED}")["summary"])

    def test_pytests_list_of_passes_is_no_failure(self):
        log = "==== PASSES ====\n____ test_a ____\nKeyError: 1\n==== 1 passed in 0.02s ====\n"
        self.assertEqual(triage(log)["failures"], [])


class KilledTest(ProgramTest):
    def test_a_kill_at_a_tests_deadline_is_a_timeout(self):
        failure = cause(captured("wrapped-go-waits"))
        self.assertEqual(failure["category"], "timeout")
        self.assertIn("signal: killed after 10 s", failure["summary"])

    def test_a_kill_at_once_is_not(self):
        self.assertEqual(cause(captured("wrapped-go-dies"))["category"], "memory")

    def test_the_runners_clock_shows_the_wait(self):
        def category(time, line):
            log = f"2026-03-14T19:30:05.1234567Z stocking\n2026-03-14T{time}.1234567Z {line}\n"
            return cause(log + GITHUB_FAILED)["category"]

        self.assertEqual(category("19:40:05", "stock: signal: killed"), "timeout")
        self.assertEqual(category("19:30:12", "stock: signal: killed"), "memory")
        self.assertEqual(category("19:40:05", "cart: /go/tool/compile: signal: killed"), "memory")


class RetryTest(ProgramTest):
    def test_is_advised_only_on_evidence(self):
        busy = "--- FAIL: TestServes (0.00s)\n    a_test.go:3: bind: address already in use\n"
        survived = "curl: (56) Connection reset by peer\n" + chatter(20) + GITHUB_FAILED
        for log, retry in (
            (captured("pytest"), "unlikely"),
            (captured("python"), "unlikely"),
            (captured("wrapped-retries-403"), "unlikely"),
            ("the shelf is full\n" + GITHUB_FAILED, "unlikely"),
            (survived, "unlikely"),
            (busy, "possible"),
            (captured("wrapped-retries-503"), "likely"),
        ):
            self.assertEqual(cause(log)["retry"], retry, log)
