"""What only all of a host's sockets show: its kernel's counters, and a leak over many ports."""

import re
from pathlib import Path

from program import ProgramTest, files_of, report

DATA = Path(__file__).parent / "data"
OVERFLOW = (DATA / "overflow-netstat.txt").read_text()
HEALTHY = (DATA / "healthy-netstat.txt").read_text()
DROPPED = int(re.search(r"(\d+) times the listen queue", OVERFLOW)[1])
HEADING = "State Recv-Q Send-Q Local Address:Port Peer Address:Port Process\n"


def read(text, *flags):
    return report("sockets", "-", *flags, stdin=text.encode())


def found(result):
    return [(each["rule"], each["severity"]) for each in result["findings"]]


def snapshots(text):
    return re.split(r"(?m)^(?=\w{3} \w{3} .* UTC)", text)[1:]


class Counters(ProgramTest):
    def test_each_tool_shows_the_same_overflow(self):
        for tool in ("netstat", "nstat", "proc"):
            with self.subTest(tool):
                result = report("sockets", DATA / f"overflow-{tool}.txt")
                self.assertEqual(found(result), [("sockets.accept-queue-full", "critical")])
                self.assertEqual(result["counter_growth"][0]["listen_overflows"], DROPPED)
                self.assertEqual(result["warnings"], [])

    def test_lost_segments_are_a_warning_and_repeated_connects_are_not(self):
        self.assertEqual(found(report("sockets", DATA / "loss-netstat.txt")),
                         [("sockets.retransmitting", "warning")])
        self.assertEqual(read(OVERFLOW)["counter_growth"][0]["data_retransmitted"], 0)

    def test_healthy_counters_are_quiet(self):
        for text in (HEALTHY, *snapshots(HEALTHY)):
            self.assertEqual(found(read(text)), [])

    def test_counts_since_boot_prove_nothing_of_now(self):
        last = snapshots(OVERFLOW)[-1]
        self.assertEqual(found(read(last)), [("sockets.trouble-since-boot", "info")])
        self.assertEqual(found(read(last + last)), [])

    def test_counters_that_fall_are_no_growth(self):
        undated = [each.split("\n", 1)[1] for each in snapshots(OVERFLOW)]
        self.assertEqual(read("".join(undated[::-1]))["counter_growth"], [])

    def test_lines_that_grep_picked_are_enough(self):
        text = "".join(f"    {count} times the listen queue of a socket overflowed\n"
                       f"    {count} SYNs to LISTEN sockets dropped\n" for count in (9000, 9400))
        self.assertIn("dropped 400 connects", read(text)["findings"][0]["summary"])

    def test_memory_pressure_counts_only_when_it_grows(self):
        before, after = snapshots(HEALTHY)
        low = "TcpExt:\n    TCP ran low on memory 3 times\n"
        after = after.replace("\nTcpExt:\n", "\n" + low)
        self.assertEqual(found(read(before + after)), [("sockets.memory-pressure", "warning")])
        self.assertEqual(found(read(before.replace("\nTcpExt:\n", "\n" + low) + after)), [])

    def test_translated_counters_are_not_taken_for_zeros(self):
        result = read(HEALTHY.replace("segments sent out", "Segmente ausgesendet"))
        self.assertIn("LC_ALL=C", result["warnings"][0]["message"])
        self.assertNotIn("listen_overflows", result["counters"][0])

    def test_the_summary_of_ss_is_read_beside_its_listing(self):
        result = read("Sat Mar 14 14:50:00 UTC 2026\n"
                      "Total: 253\nTCP:   273 (estab 102, closed 20, orphaned 0, timewait 20)\n\n"
                      "Transport Total     IP        IPv6\nRAW\t  0         0         0        \n"
                      "TCP\t  253       253       0        \n\n"
                      + HEADING + "LISTEN 0 50 *:8080 *:*\n")
        summary = result["summaries"][0]
        self.assertEqual((summary["sockets"], summary["established"], summary["time_wait"]),
                         (253, 102, 20))
        self.assertEqual((result["warnings"], result["snapshots"][0]["tcp"]), ([], 1))
        self.assertEqual(result["snapshots"][0]["time"], "2026-03-14T14:50:00+00:00")

    def test_a_listing_names_the_port_that_overflows(self):
        date = snapshots(OVERFLOW)[-1].splitlines(True)[0]
        result = read(OVERFLOW + date + HEADING + "LISTEN 51 50 *:8080 *:*\n")
        self.assertEqual(len(result["findings"]), 1)
        self.assertRegex(result["findings"][0]["summary"], f"port 8080 .* dropped {DROPPED} ")

    def test_an_overflow_follows_from_a_stalled_server(self):
        undated = "".join(each.split("\n", 1)[1] for each in snapshots(OVERFLOW))
        dump = files_of("expired-ticket")["reports1/threads-3.txt"]
        folder = self.folder({"threads.txt": dump, "netstat-s.txt": undated})
        rules = [step["rule"] for step in report("diagnose", folder)["chains"][0]["steps"]]
        self.assertIn("sockets.accept-queue-full", rules[1:])


def listings(*rounds):
    """Each round numbers the sockets that are in CLOSE_WAIT, each to a port of its own."""
    return "".join(
        f"Sat Mar 14 14:5{minute}:00 UTC 2026\n{HEADING}LISTEN 0 50 *:8080 *:*\n" + "".join(
            f"CLOSE-WAIT 1 0 10.0.0.1:{33000 + each} 10.0.0.9:{50000 + each}"
            f' users:(("java",pid=77,fd={each}))\n' for each in sockets)
        for minute, sockets in enumerate(rounds))


class ManyPorts(ProgramTest):
    def test_a_pile_that_grows_is_a_leak(self):
        result = read(listings(range(200), range(500)))
        self.assertEqual(found(result), [("sockets.close-wait-leak", "critical")])
        self.assertIn("500 CLOSE_WAIT to 500 ports, up from 200", result["findings"][0]["summary"])

    def test_sockets_that_come_and_go_are_none(self):
        self.assertEqual(found(read(listings(range(400), range(400, 900)))), [])

    def test_only_a_few_rule_a_leak_out(self):
        self.assertIn("no socket leak", read(listings(range(9)))["ruled_out"][0]["summary"])
        self.assertEqual(read(listings(range(150)))["ruled_out"], [])
