"""Facts that were extracted on each host alone give the diagnosis that the raw files give."""

import gzip
import tarfile

from extracting import FleetTest, hosts_in, warnings_in
from program import PROJECT, SAMPLES, diag, files_of, outline, report

STALL = "[2026-03-14T10:00:10.000+0000][10.000s][info][gc] GC(1) Pause Full " \
        "(G1 Compaction Pause) 900M->300M(1024M) 4000.000ms\n"
SESSION = "2026-03-14 10:00:11,000 INFO Expiring session 0x100004c3eec0001, " \
          "timeout of 3000ms exceeded\n"


def starts_in(result):
    return [finding["start"] for finding in result["findings"]]


class Equality(FleetTest):
    def split(self, bundle, *flags):
        """A facts file for each host of the bundle, each extracted from that host's files only."""
        inputs = report("inputs", bundle)["inputs"]
        return [
            self.extract(f"{host}.facts.json", *flags,
                         *(each["file"] for each in inputs if each["host"] == host))
            for host in hosts_in({"inputs": inputs})]

    def test_every_sample_split_by_host(self):
        several = 0
        for bundle in sorted(SAMPLES.iterdir()):
            if not bundle.is_dir() or bundle.name in ("stage", "products"):
                continue
            with self.subTest(bundle.name):
                facts = self.split(bundle)
                several += len(facts) > 1
                self.assert_same_diagnosis(report("diagnose", *facts), report("diagnose", bundle))
        self.assertGreaterEqual(several, 6)

    def test_one_file_may_hold_a_whole_bundle(self):
        bundle = SAMPLES / "split-brain"
        self.assert_same_diagnosis(report("diagnose", self.extract("all.facts.json", bundle)),
                                   report("diagnose", bundle))

    def test_the_general_method_and_the_packs_find_the_same_in_facts(self):
        for name in ("spark-driver-collect", "tomcat-release-missing-jar", "flink-rescale"):
            with self.subTest(name):
                bundle = SAMPLES / f"products/{name}.tar.xz"
                facts = self.extract("all.facts.json", bundle)
                stored, raw = report("diagnose", facts), report("diagnose", bundle)
                self.assert_same_diagnosis(stored, raw)
                self.assertEqual(stored["suspects"], raw["suspects"])

    def test_a_file_that_speaks_of_many_places_keeps_its_name(self):
        bundle = PROJECT / "tests/kubernetes/data/faults"
        self.assert_same_diagnosis(report("diagnose", self.extract("all.facts.json", bundle)),
                                   report("diagnose", bundle))

    def test_facts_mix_with_raw_files(self):
        bundle = SAMPLES / "partition"
        facts = self.extract("zk1.facts.json", bundle / "zk1")
        self.assert_same_diagnosis(
            report("diagnose", facts, bundle / "dispatch1", bundle / "dispatch2"),
            report("diagnose", bundle))

    def test_facts_are_known_by_content_however_they_are_packed(self):
        bundle = SAMPLES / "partition"
        first, second, third = (path.read_bytes() for path in self.split(bundle))
        folder = self.folder({"a": gzip.compress(first), "b.txt": second.decode().encode("utf-16")})
        archive = folder.parent / "packed.tar.gz"
        with tarfile.open(archive, "w:gz") as packed:
            packed.add(folder, "packed")
        self.assert_same_diagnosis(report("diagnose", archive, "-", stdin=third),
                                   report("diagnose", bundle))

    def test_a_stall_is_held_against_another_hosts_timeout(self):
        bundle = self.folder({"app1/gc.log": STALL, "zk1/zookeeper.log": SESSION})
        stored = report("diagnose", *self.split(bundle))
        self.assert_same_diagnosis(stored, report("diagnose", bundle))
        pause, = (each for each in stored["findings"] if each["rule"] == "gc.long-pause")
        self.assertEqual(pause["values"]["timeout"], 3)

    def test_in_a_fleet_a_strangers_timeout_does_not_count(self):
        bundle = self.folder({"zk1/zookeeper.log": SESSION,
                              **{f"app{index}/gc.log": STALL for index in range(20)}})
        result = report("diagnose", bundle)
        pauses = [each for each in result["findings"] if each["rule"] == "gc.long-pause"]
        self.assertEqual([each["values"].get("timeout") for each in pauses], [None] * 20)


class Clocks(FleetTest):
    def test_a_zone_can_be_given_when_extracting_or_when_diagnosing(self):
        bundle = SAMPLES / "socket-leak"
        for flags in (["--tz", "Asia/Tokyo"], ["--clock-offset", "lake4=90s"]):
            with self.subTest(flags):
                raw = report("diagnose", bundle, *flags)
                self.assertNotEqual(starts_in(raw), starts_in(report("diagnose", bundle)))
                early = self.extract("lake4.facts.json", bundle, *flags)
                self.assert_same_diagnosis(report("diagnose", early), raw)
                late = self.extract("lake4.facts.json", bundle)
                self.assert_same_diagnosis(report("diagnose", late, *flags), raw)

    def test_another_zone_moves_only_the_local_times(self):
        bundle = SAMPLES / "jdbc-leak/orders1"
        stored = report("diagnose", self.extract("orders1.facts.json", bundle), "--tz=+03:00")
        self.assertEqual(starts_in(stored), starts_in(report("diagnose", bundle, "--tz=+03:00")))
        self.assertIn("measured in another zone", warnings_in(stored))

    def test_the_incidents_time_belongs_to_the_extraction(self):
        bundle, later = SAMPLES / "healthy", "--at=2027-06-01"
        early = report("diagnose", self.extract("web3.facts.json", bundle, later), later)
        self.assert_same_diagnosis(early, report("diagnose", bundle, later))
        self.assertIn("kerberos.ticket-expired", [each["rule"] for each in early["findings"]])
        self.assertNotIn("--at", warnings_in(early))
        late = report("diagnose", self.extract("web3.facts.json", bundle), later)
        self.assertIn("measured without --at", warnings_in(late))


class Hosts(FleetTest):
    def test_equal_paths_on_two_hosts_stay_apart(self):
        facts = []
        for host, sample in (("app1", "silent-worker"), ("app2", "starved-pool")):
            folder = self.folder({**files_of(sample), "date.txt": "2026-12-25 18:12:00\n"})
            facts.append(self.extract(f"{host}.facts.json", "incident", cwd=folder.parent))
        result = report("diagnose", *facts)
        self.assertEqual(hosts_in(result), ["app1", "app2"])
        for finding in result["findings"]:
            self.assertIn(f"{finding['host']}.facts.json!incident/", finding["evidence"][0]["file"])

    def test_a_host_that_no_path_names_takes_its_files_name(self):
        facts = self.extract("app1.example.com.facts.json", ".", cwd=SAMPLES / "starved-pool")
        self.assertEqual(hosts_in(report("diagnose", facts)), ["app1"])
        self.assertEqual(hosts_in(report("diagnose", facts, "--host", "app1*=billing")),
                         ["billing"])

    def test_two_files_of_one_host_are_one_host(self):
        bundle = SAMPLES / "jdbc-leak/orders1"
        dumps = sorted(bundle.glob("jstack*"))
        rest = sorted(set(bundle.iterdir()) - set(dumps))
        stored = report("diagnose", self.extract("orders1-dumps.facts.json", *dumps),
                        self.extract("orders1-logs.facts.json", *rest))
        self.assertEqual(hosts_in(stored), ["orders1"])
        self.assertEqual(stored["chains"], report("diagnose", bundle)["chains"])

    def test_namesakes_with_different_addresses_are_two_hosts(self):
        files = files_of("socket-leak")
        moved = {name: data.replace(b"172.19.", b"172.20.") for name, data in files.items()}
        facts = [self.extract("lake4.facts.json", self.folder(each)) for each in (files, moved)]
        self.assertEqual(len(hosts_in(report("diagnose", *facts))), 2)

    def test_a_copy_counts_once(self):
        facts = self.extract("lake4.facts.json", SAMPLES / "socket-leak")
        copy = self.folder({"copy.facts.json": facts.read_bytes()})
        twice = report("diagnose", facts, copy)
        self.assert_same_diagnosis(twice, report("diagnose", facts))
        self.assertIn("copy.facts.json: left out: it is a copy", warnings_in(twice))

    def test_facts_may_be_written_into_the_folder_that_they_are_of(self):
        folder = self.folder(files_of("starved-pool"))
        raw, facts = report("diagnose", folder), folder / "app1.facts.json"
        self.assertEqual(diag("extract", folder, "-o", facts).returncode, 0)
        first = facts.read_bytes()
        self.assertEqual(diag("extract", folder, "-o", facts).returncode, 0)
        self.assertEqual(facts.read_bytes(), first)
        self.assertEqual(outline(report("diagnose", folder)), outline(raw))
        self.assert_no_answer(diag("diagnose", folder, "-o", facts), "that is an input")
