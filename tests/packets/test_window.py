"""--since and --until cut a capture."""

import datetime
import struct

from program import ProgramTest, diag, report

START = datetime.datetime(2026, 3, 14, 12, tzinfo=datetime.timezone.utc).timestamp()


def packet(second, port, answer=False):
    ends = [(bytes([10, 0, 0, 1]), port), (bytes([10, 0, 0, 2]), 5432)][::-1 if answer else 1]
    tcp = struct.pack(">HHIIBBHI", ends[0][1], ends[1][1], 1, 2, 0x50, 0x14 if answer else 2, 9, 0)
    ip = struct.pack(">BBHIBBH", 0x45, 0, 40, 0, 64, 6, 0) + ends[0][0] + ends[1][0]
    return struct.pack("<IIII", int(START + second), 1000 * answer, 40, 40) + ip + tcp


# A connect is refused every ten seconds, from 12:00:00 to 12:09:50.
CAPTURE = struct.pack("<IHHIIII", 0xa1b2c3d4, 2, 4, 0, 0, 65535, 101) + b"".join(
    packet(10 * each, 40000 + each) + packet(10 * each, 40000 + each, True) for each in range(60))


def read(*flags):
    return report("pcap", "-", *flags, stdin=CAPTURE)


class Window(ProgramTest):
    def test_only_the_windows_packets_count_under_their_own_numbers(self):
        result = read("--since", "2026-03-14T12:05:00Z", "--until", "2026-03-14T12:06:55Z")
        capture = result["captures"][0]
        self.assertEqual((capture["packets"], capture["resets"], capture["duration"]),
                         (24, 12, 115))
        self.assertGreater(result["findings"][0]["evidence"][0]["packet"], 60)
        self.assertEqual(result["warnings"], [])

    def test_a_length_of_time_counts_back_from_the_end(self):
        result = read("--since", "95s")
        self.assertEqual((result["captures"][0]["tcp_flows"], result["warnings"]), (10, []))

    def test_a_local_time_is_in_the_given_zone_or_else_said_to_be_utc(self):
        berlin = read("--since", "2026-03-14T13:09:00", "--tz", "Europe/Berlin")
        unsaid = read("--since", "2026-03-14T12:09:00")
        self.assertEqual([each["captures"][0]["tcp_flows"] for each in (berlin, unsaid)], [6, 6])
        self.assertIn("cut by UTC", unsaid["assumptions"][0]["summary"])

    def test_a_zone_that_is_known_only_later_gets_a_warning(self):
        result = read("--since", "2026-03-14T12:09:00", "--tz", "stdin=+01:00", "--host", "*=stdin")
        self.assertIn("give times with offsets", result["warnings"][0]["message"])

    def test_an_answer_after_the_window_is_not_missing(self):
        capture = read("--until", "2026-03-14T12:00:00Z")["captures"][0]
        self.assertEqual(capture["packets"], 1)
        self.assertEqual(capture["services"][0]["unanswered_connects"], 0)

    def test_a_window_beside_the_capture_is_no_all_clear(self):
        self.assert_no_answer(diag("pcap", "-", "--since", "2026-03-15T00:00:00Z", stdin=CAPTURE),
                              "it runs from 2026-03-14T12:00:00")
