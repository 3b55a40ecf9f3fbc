"""GitLab's split lines and size limit, Jenkins' steps, and Azure's wordings."""

from program import ProgramTest
from triaging import cause, prefixed, triage

FAILED = "00O ERROR: Job failed: exit code 2\n"
LIMIT = "Job's log exceeded limit of 4194304 bytes.\n"


def stamped(log):
    return prefixed("2026-03-14T19:30:05.123456Z ", log)


class GitLabTest(ProgramTest):
    def test_joins_a_line_that_was_split(self):
        for start in ("cc1: fatal error: ", "x" * 8192):
            failure = cause(stamped(f"01E {start}No space le\n01E+ft on device\n{FAILED}"))
            self.assertEqual(failure["category"], "disk")
            self.assertEqual((failure["first_line"], failure["last_line"]), (1, 3))

    def test_does_not_join_what_overwrites_a_progress_bar(self):
        log = f"01E stocking 10%\r\n01E+cart.c:2:1: error: bad\n{FAILED}"
        self.assertEqual(cause(stamped(log))["summary"], "cart.c:2: bad")

    def test_a_log_that_ends_at_the_limit_is_no_all_clear(self):
        result = triage("$ make test\ncase 1 ok\n" + LIMIT)
        self.assertEqual([each["category"] for each in result["failures"]], ["incomplete"])
        self.assertIn("its end is missing", result["warnings"][0]["message"])

    def test_a_failure_before_the_limit_leads(self):
        self.assertEqual(cause("$ make\ncart.c:2:1: error: bad\n" + LIMIT)["category"], "compile")


class JenkinsTest(ProgramTest):
    REFUSED = "[Pipeline] sh\n+ ./wait.sh\ncurl: (7) Failed to connect to db port 5432\n"
    END = "[Pipeline] End of Pipeline\nERROR: script returned exit code 1\nFinished: FAILURE\n"

    def test_a_later_commands_trouble_counts_for_more(self):
        for words in ("Error: Undefined variable.", "can't read rate: no such variable"):
            failure = cause(f"{self.REFUSED}[Pipeline] sh\n+ ./build.sh\n{words}\n{self.END}")
            self.assertEqual((failure["summary"], failure["retry"]), (words, "unlikely"))

    def test_the_last_commands_error_is_no_guess(self):
        failure = cause(self.REFUSED + self.END)
        self.assertEqual((failure["category"], failure["guess"]), ("network", False))


class AzureTest(ProgramTest):
    def test_knows_how_it_stops_a_job(self):
        for words, category in (
            ("The task has timed out.", "timeout"),
            ("The agent has received a shutdown signal.", "runner"),
        ):
            log = f"##[section]Starting: Test\nworking\n##[error]{words}\n"
            failure = cause(log + "##[error]The operation was canceled.\n")
            self.assertEqual((failure["category"], failure["summary"]), (category, words))
            self.assertNotIn("timeout-minutes", failure["advice"])
