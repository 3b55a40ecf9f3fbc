"""A log so long that its records reach the summary in many batches, on several threads."""

import datetime
import random

from program import ProgramTest, diag, report

RECORDS = 30_000
FAILING = range(17, RECORDS, 97)
HUGE = 12_007
SILENCES = range(500, RECORDS, 1500)


def long_log():
    pick = random.Random(1)
    time = datetime.datetime(2026, 3, 14)
    for n in range(RECORDS):
        time += datetime.timedelta(seconds=600) if n in SILENCES else datetime.timedelta(0, 0.02)
        head = f"{time.isoformat(' ', 'milliseconds')} %s [exec-{n % 23}] shop.Orders: order {n}"
        if n not in FAILING and n != HUGE:
            yield head % "INFO " + f" for {pick.choice(['ann', 'bo', 'cy', 'di', 'ed'])} served\n"
            continue
        frames = 9000 if n == HUGE else pick.randrange(1, 60)
        yield head % "ERROR" + " failed\njava.lang.IllegalStateException: closed\n"
        yield "\tat org.example.Shop.sell(Shop.java:7)\n" * frames
        yield "Caused by: java.io.IOException: Too many open files\n"


class LongLogTest(ProgramTest):
    def setUp(self):
        self.log = self.folder({"app.log": "".join(long_log())}) / "app.log"

    def test_the_output_is_the_same_for_any_number_of_threads(self):
        for command in ("logs", "diagnose"):
            runs = [diag(command, self.log, "--format", "json", "-j", jobs) for jobs in (1, 2, 8)]
            self.assertEqual(len({(run.returncode, run.stdout, run.stderr) for run in runs}), 1)

    def test_no_record_is_lost_or_cut_between_batches(self):
        found = report("logs", self.log, "--jobs", 4)["logs"][0]
        self.assertEqual(found["records"], RECORDS)
        self.assertEqual([(group["root_cause"], group["count"]) for group in found["exceptions"]],
                         [("java.io.IOException", len(FAILING) + 1)])

    def test_a_collection_inside_a_record_is_still_read(self):
        broken = (b"2026-03-14 23:00:00.000 INFO  [exec-1] shop.Orders: order 7310.402: "
                  b"[Full GC (Ergonomics) 812000K->97000K(2048000K), 4.1250000 secs]\n")
        log = self.folder({"console.log": self.log.read_bytes() + broken})
        self.assertEqual(report("gc", log)["runs"][0]["pauses"]["count"], 1)
