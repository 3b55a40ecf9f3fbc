"""The facts file: what it may hold, and what happens when it holds something else."""

import json
from pathlib import Path

from extracting import FleetTest, warnings_in
from program import SAMPLES, diag, files_of, outline, report

# Never extract this again: it stands for the files that users have kept.
VERSION_1 = Path(__file__).parent / "data/version-1.facts.json"


class FactsFiles(FleetTest):
    def changed(self, change):
        document = json.loads(VERSION_1.read_text())
        change(document)
        return self.folder({"changed": json.dumps(document, indent=1)}) / "changed"

    def test_a_version_1_file_still_names_its_incident(self):
        result = report("diagnose", VERSION_1)
        steps = result["chains"][0]["steps"]
        self.assertEqual([step["rule"] for step in steps][:2],
                         ["sockets.close-wait-leak", "host.fd-exhausted"])
        self.assertEqual({step["host"] for step in steps}, {"lake4"})
        self.assertNotIn("left out", warnings_in(result))

    def test_what_a_later_release_adds_is_passed_over_with_a_warning(self):
        def add(document):
            document["vocabulary"] = "0123456789abcdef"
            document["signature"] = {"by": "someone"}
            document["facts"][0]["fields"].update(colour="red", shape={"polygon": [1, 2]})
            document["facts"].append({**document["facts"][0], "type": "disk.smart"})

        result = report("diagnose", self.changed(add))
        self.assertEqual(result["chains"], report("diagnose", VERSION_1)["chains"])
        for word in ("another vocabulary", "disk.smart", "'colour'", "'shape'"):
            self.assertIn(word, warnings_in(result))

    def test_a_field_of_another_type_is_left_out(self):
        def retype(document):
            for fact in document["facts"]:
                fact["fields"] = dict.fromkeys(fact["fields"], ["many"])

        result = report("diagnose", self.changed(retype))
        self.assertNotIn("sockets.close-wait-leak", [each["rule"] for each in result["findings"]])
        self.assertIn("left out what this diag does not know", warnings_in(result))

    def test_other_rules_change_the_vocabularys_hash(self):
        rules = self.folder({"words.yaml": "version: 1\nvocabulary:\n  path_words:\n"
                                           "    - words: [artefacts]\n"})
        facts = self.extract("web3.facts.json", SAMPLES / "healthy", "--rules", rules)
        self.assertNotIn("vocabulary", warnings_in(report("diagnose", facts, "--rules", rules)))
        self.assertIn("another vocabulary", warnings_in(report("diagnose", facts)))

    def test_a_newer_version_is_refused(self):
        newer = self.changed(lambda document: document.update(version=2))
        self.assert_no_answer(diag("diagnose", newer), "version 2", "upgrade diag")

    def test_damage_is_named(self):
        text = VERSION_1.read_text()
        opening = '{"format":"diag-facts","version":1,'
        for damaged, words in (
                (text[:len(text) // 2], "cut off"),
                (text[:5], "cut off"),
                ("", "cut off"),
                (text.replace('\n"facts":', '\n"facts";'), "is not valid JSON"),
                (text + text, "is not valid JSON"),
                (opening + '"facts":' + "[" * 1_000_000, "nested more than"),
                (opening + '"facts":1e999}', "out of range"),
                (opening + '"hosts":[],"files":[]}', '"facts" is not there'),
                (opening + '"hosts":{}}', '"hosts" is not a list'),
                (text.replace('"host":0', '"host":-1'), '"host" is not an index'),
                (text.replace('"file":0', '"file":999'), '"file" is not an index'),
                (text.replace('"start":"2026', '"start":"9026'), '"start" is not a time'),
                (opening + " " * (65 << 20), "limit of 64 MiB"),
                ('{"ansible_hostname": "web1"}', "not a facts file that 'diag extract' wrote")):
            with self.subTest(words):
                folder = self.folder({"web1.facts.json": damaged})
                self.assert_no_answer(diag("diagnose", folder), "web1.facts.json", words)

    def test_a_damaged_file_does_not_lose_the_others(self):
        damaged = self.folder({"web1.facts.json": VERSION_1.read_text()[:500]})
        self.assertEqual(outline(report("diagnose", damaged, VERSION_1)),
                         outline(report("diagnose", VERSION_1)))
        self.assert_no_answer(diag("diagnose", damaged, VERSION_1, "--strict"), "web1.facts.json")

    def test_a_cited_path_is_not_opened_on_this_machine(self):
        private = self.folder({"notes.txt": "for my eyes only\n"}) / "notes.txt"

        def cite(document):
            for fact in document["facts"]:
                fact["evidence"] = [{"file": str(private), "line": 1, "text": ""}]

        page = diag("diagnose", self.changed(cite), "--format", "html").stdout
        self.assertIn(b"notes.txt", page)
        self.assertNotIn(b"for my eyes only", page)

    def test_secrets_are_masked(self):
        failure = "2026-03-14 10:00:0{} ERROR [main] Db - java.sql.SQLException: no route to " \
                  "jdbc:postgresql://db1/shop?user=shop&password=Tr0ub4dor\n"
        folder = self.folder({
            "app.log": "".join(failure.format(second) for second in range(5)),
            "ps.txt": "UID PID PPID C STIME TTY TIME CMD\n"
                      "shop 4242 1 0 09:00 ? 00:00:09 java -Xmx1g -Ddb.password=Tr0ub4dor "
                      "com.example.Shop --api-key Tr0ub4dor\n",
            "notes.txt": "export TOKEN=Tr0ub4dor\n"})
        text = self.extract("app1.facts.json", folder).read_text()
        self.assertNotIn("Tr0ub4dor", text)
        for masked in ("&password=***", "-Ddb.password=***", "TOKEN=***"):
            self.assertIn(masked, text)

    def test_redaction_reaches_what_facts_files_hold(self):
        text = diag("diagnose", VERSION_1, "--redact", "--format", "json").stdout
        self.assertIn(b"sockets.close-wait-leak", text)
        for name in (b"lake4", b"172.19."):
            self.assertNotIn(name, text)


class Extract(FleetTest):
    def test_it_writes_the_same_bytes_to_a_file_and_to_standard_output(self):
        facts = self.extract("lake4.facts.json", SAMPLES / "socket-leak")
        piped = diag("extract", SAMPLES / "socket-leak", "--jobs", "1")
        self.assertEqual((piped.returncode, piped.stdout), (0, facts.read_bytes()))

    def test_it_writes_nothing_without_evidence(self):
        folder = self.folder({"notes.txt": "call me\n"})
        output = folder.parent / "web1.facts.json"
        self.assert_no_answer(diag("extract", folder, "-o", output), "no usable evidence")
        self.assertFalse(output.exists())
        self.assert_no_answer(diag("extract", VERSION_1), "a facts file already")

    def test_it_overwrites_no_evidence(self):
        folder = self.folder(files_of("healthy"))
        self.assert_no_answer(diag("extract", folder, "-o", folder / "web3/klist.txt"),
                              "that is an input")

    def test_what_could_not_be_read_travels_with_the_facts(self):
        folder = self.folder({**files_of("healthy"), "notes.txt": "call me\n"})
        self.assert_no_answer(diag("extract", folder, "--strict"), "notes.txt")
        facts = self.extract("web3.facts.json", folder)
        self.assertIn("notes.txt: not evidence", warnings_in(report("diagnose", facts)))

    def test_the_commands_of_one_kind_want_the_raw_files(self):
        self.assert_no_answer(diag("sockets", VERSION_1), "use 'diag diagnose'")
