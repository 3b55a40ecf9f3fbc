"""Times as local clocks and languages write them."""

import datetime
import re
import zoneinfo
from pathlib import Path

from program import ProgramTest, diag, plain_bytes, report

UTC = datetime.timezone.utc
SPRING = datetime.datetime(2026, 3, 29, 1, tzinfo=UTC)
AUTUMN = datetime.datetime(2026, 10, 25, 1, tzinfo=UTC)
NIGHTS = [("Europe/Berlin", SPRING), ("Europe/Berlin", AUTUMN), ("Europe/London", AUTUMN),
          ("America/New_York", datetime.datetime(2026, 3, 8, 7, tzinfo=UTC)),
          ("America/New_York", datetime.datetime(2026, 11, 1, 6, tzinfo=UTC)),
          ("Australia/Sydney", datetime.datetime(2026, 4, 4, 16, tzinfo=UTC))]
ISO = "%Y-%m-%d %H:%M:%S,000"


def log(zone, change, seconds=range(-300, 300), form=ISO, failing=range(-10, 10)):
    """A record at each of the seconds around a change of the clocks."""
    def line(second):
        time = (change + datetime.timedelta(seconds=second)).astimezone(zoneinfo.ZoneInfo(zone))
        text = "ERROR [t] a.B: order failed" if second in failing else "INFO [t] a.B: sold"
        return f"{time:{form}} {text}\n"
    return "".join(map(line, seconds)).encode()


def silences(text, *flags):
    events = report("logs", "-", *flags, stdin=text)["logs"][0]["silences"]
    return [each["values"].get("duration", each["type"]) for each in events]


def errors(text, *flags):
    result = report("diagnose", "-", *flags, stdin=text)
    return [each for each in result["findings"] if each["rule"] == "app.errors"]


class DaylightSaving(ProgramTest):
    def test_a_change_is_no_silence_and_splits_no_episode(self):
        for zone, change in NIGHTS:
            for flags in ((), ("--tz", zone), ("--tz", f"*={zone}")):
                with self.subTest(f"{zone} {change} {flags}"):
                    text = log(zone, change)
                    self.assertEqual(silences(text, *flags), [])
                    (episode,) = errors(text, *flags)
                    start, end = (datetime.datetime.fromisoformat(episode[key])
                                  for key in ("start", "end"))
                    self.assertEqual((end - start).total_seconds(), 19)
                    if flags:
                        self.assertEqual((change - start).total_seconds(), 10)

    def test_other_spellings_of_the_date_are_followed_too(self):
        for form in ("%b %d %H:%M:%S web1 shop[7]:", "%y/%m/%d %H:%M:%S", "%Y-%m-%dT%H:%M:%S%z"):
            for change in (SPRING, AUTUMN):
                with self.subTest(f"{form} {change}"):
                    text = log("Europe/Berlin", change, form=form)
                    self.assertEqual(silences(text), [])
                    self.assertIn("20 times", errors(text)[0]["summary"])

    def test_with_no_zone_it_is_an_assumption_that_a_zone_overrides(self):
        text = log("Europe/Berlin", SPRING)
        self.assertIn(b"taken for daylight saving", diag("logs", "-", stdin=text).stdout)
        self.assertEqual(silences(text, "--tz", "UTC"), [3601])

    def test_the_same_gap_on_another_night_is_a_silence(self):
        self.assertEqual(silences(log("Europe/Berlin", SPRING).replace(b"03-29", b"03-22")), [3601])

    def test_a_silence_across_the_change_keeps_its_length(self):
        text = log("Europe/Berlin", SPRING, [*range(-1500, -1199), *range(600, 900)])
        for zone in ("Europe/Berlin", "*=Europe/Berlin"):
            self.assertEqual(silences(text, "--tz", zone), [1800])

    def test_a_late_writer_does_not_change_the_clock_back(self):
        for change in (SPRING, AUTUMN):
            text = log("Europe/Berlin", change, [*range(-300, -1), 0, -1, *range(1, 300)])
            self.assertEqual(silences(text, "--tz", "Europe/Berlin"), [])

    def test_the_offsets_of_another_file_date_both_sides(self):
        for change in (SPRING, AUTUMN):
            folder = self.folder({
                "app.log": log("Europe/Berlin", change),
                "proxy.log": log("Europe/Berlin", change, form="%Y-%m-%dT%H:%M:%S%z", failing=())})
            first = report("diagnose", folder)["findings"][0]
            start = datetime.datetime.fromisoformat(first["start"])
            self.assertEqual((change - start).total_seconds(), 10)


SECTIONS = re.split(r"(?m)^=== (.*)\n",
                    plain_bytes(Path(__file__).parent / "data/locales/locales.txt.gz").decode())
OUTPUTS = dict(zip(SECTIONS[1::2], SECTIONS[2::2]))


class Languages(ProgramTest):
    def test_each_month_and_half_of_the_day_is_read_in_each_language(self):
        # A word in place of the number makes each month a template, with its own time.
        names = "one two three four five six seven eight nine ten eleven twelve".split()
        files = {f"{name}.log": re.sub(r"month (\d+)", lambda m: " ".join(names[:int(m[1])]), text)
                 for name, text in OUTPUTS.items()
                 if not name.startswith("th") and name != "ja_JP 1.8 log4j"}
        logs = report("logs", self.folder({f"host{at}/{name}": text for at, (name, text)
                                           in enumerate(files.items())}))["logs"]
        self.assertEqual(len(logs), len(files))
        expected = [f"2026-{month:02}-14T{7 if month % 2 else 19:02}:30:05"
                    for month in range(1, 13)]
        for each in logs:
            with self.subTest(each["file"]):
                self.assertEqual(sorted(one["first"] for one in each["templates"]), expected)
                if "logging" in each["file"]:
                    self.assertEqual(each["levels"], {"INFO": 4, "WARN": 4, "ERROR": 4})

    def test_dates_that_cannot_be_read_are_all_counted(self):
        result = report("logs", "-", stdin=OUTPUTS["th_TH 21 logging"].encode())
        self.assertIn("12 lines not understood", result["warnings"][0]["message"])

    def test_the_journal_is_read_in_other_languages(self):
        for month in ("Mär", "mars", " 3月", "мар"):
            text = log("UTC", SPRING, form=f"{month} %d %H:%M:%S web1 shop[7]:")
            (episode,) = errors(text, "--at", "2026-03-29T01:00:05")
            self.assertEqual((episode["host"], episode["start"]), ("web1", "2026-03-29T00:59:50"))

    def test_an_unknown_month_among_known_ones_is_counted_as_unread(self):
        text = "".join(f"{month} 14, 2026 7:30:05 PM a.Shop\nSEVERE: boom\n"
                       for month in ("cze", "lip", "sie"))
        result = report("logs", "-", stdin=text.encode())
        self.assertEqual([each["line"] for each in result["warnings"]], [3])

    def test_with_no_year_no_length_is_called_unknown(self):
        text = "".join(f"Mar 14 19:{at // 60:02}:{at % 60:02} GET http://a/up status="
                       f"{'000' if at >= 280 else 200}\n" for at in range(300))
        findings = report("diagnose", "-", stdin=text.encode())["findings"]
        self.assertRegex(" ".join(each["summary"] for each in findings), "20 probes of a failed")
        self.assertNotIn("unknown", " ".join(each["summary"] for each in findings))
