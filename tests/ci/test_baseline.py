"""`triage --baseline` discounts what a green run printed too."""

from program import ProgramTest, diag
from triaging import GITHUB_FAILED, captured, cause, chatter, triage


def noise(run):
    return f"12:0{run}:01 probe{run}f3a9c.c:{run}: ERROR: upload {run}7 failed after {run}.5 s\n"


class BaselineTest(ProgramTest):
    def green(self, log):
        return "--baseline", self.folder({"green.log": log}) / "green.log"

    def test_discounts_trouble_that_differs_only_in_times_and_ids(self):
        log = chatter(3) + "the shelf is full\n" + noise(1) + GITHUB_FAILED
        self.assertIn("upload", cause(log)["summary"])
        failure = cause(log, *self.green(chatter(3) + noise(2)))
        self.assertEqual((failure["summary"], failure["discounted"]), ("the shelf is full", 1))

    def test_discounts_a_report_that_came_first(self):
        probe = "probe.c:1:1: error: no such header\n"
        log = probe + captured("gcc") + GITHUB_FAILED
        failure = cause(log, *self.green(probe + "Job succeeded\n"))
        self.assertEqual(failure["source_file"], "/tmp/shop/cart.c")

    def test_tells_tracebacks_apart_by_their_exceptions(self):
        usual = captured("python").replace("KeyError: 'total'", "OSError: no printer")
        log = captured("python") + usual + GITHUB_FAILED
        self.assertEqual(cause(log, *self.green(usual))["summary"], "KeyError: 'total'")

    def test_keeps_what_is_printed_far_more_often(self):
        refused = "till: Connection refused\n"
        log = refused * 30 + GITHUB_FAILED
        self.assertEqual(cause(log, *self.green(refused + "Done\n"))["category"], "network")

    def test_passes_over_a_step_that_is_allowed_to_fail(self):
        audit = "##[group]Run ./audit\nERROR: 3 shelves are old\n" + GITHUB_FAILED
        log = audit + "##[group]Run make\n" + captured("gcc") + GITHUB_FAILED
        failures = triage(log, *self.green(audit))["failures"]
        self.assertEqual([each["step"] for each in failures], ["make"])

    def test_a_step_that_failed_still_fails_with_nothing_new_in_it(self):
        arguments = self.green(noise(2))
        run = diag("triage", "-", *arguments, stdin=(noise(1) + GITHUB_FAILED).encode())
        self.assertEqual(run.returncode, 1)

    def test_a_job_that_failed_is_no_baseline(self):
        log = captured("gcc") + "Finished: FAILURE\n"
        result = triage(log, *self.green(log))
        self.assertEqual(result["failures"][0]["category"], "compile")
        self.assertIn("not used as a baseline", result["warnings"][0]["message"])

    def test_warns_of_a_failure_that_the_baseline_holds(self):
        result = triage(captured("gcc"), *self.green(captured("gcc")))
        self.assertIn("holds this failure", result["warnings"][0]["message"])
