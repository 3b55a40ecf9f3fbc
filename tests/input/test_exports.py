"""A log platform's export gives the result of the plain file."""

import csv
import datetime
import io
import itertools
import json
import re

from program import ProgramTest, diag, files_of, report

START = datetime.datetime(2026, 12, 25, 12, tzinfo=datetime.timezone.utc)
EVIDENCE = {
    "gc": files_of("split-brain")["gc_grid-c.log"],
    "log": files_of("socket-leak")["compactor.out"],
    "dump": files_of("expired-ticket")["reports1/threads-3.txt"],
}


def entries_of(data, pod="shop-0"):
    """Several lines share each millisecond, as those of a dump or a trace do."""
    return [{"time": START + datetime.timedelta(milliseconds=number // 3), "pod": pod, "text": text,
             "number": number} for number, text in enumerate(data.decode().splitlines())]


def iso(entry):
    return entry["time"].isoformat(timespec="milliseconds").replace("+00:00", "Z")


def millis(entry):
    return round(entry["time"].timestamp() * 1000)


def lines(texts):
    return "".join(text + "\n" for text in texts)


def table(heading, rows):
    out = io.StringIO()
    csv.writer(out).writerows([heading, *rows])
    return out.getvalue()


def nanos(entry):
    return f"{millis(entry)}{entry['number'] % 3:03}000"


def seconds(entry):
    return f"{entry['time']:%Y-%m-%dT%H:%M:%S}"


def detected_level(entry):
    """Loki 3 makes a stream of each."""
    return "error" if "ERROR" in entry["text"] or "Full" in entry["text"] else "unknown"


def loki(entries):
    streams = [{"stream": {"detected_level": level, "pod": pod},
                "values": [[nanos(each), each["text"]] for each in entries
                           if (each["pod"], detected_level(each)) == (pod, level)]}
               for pod, level in sorted({(each["pod"], detected_level(each)) for each in entries})]
    return json.dumps({"data": {"resultType": "streams", "result": streams}}, indent=1)


FORMS = {
    "aws logs tail": lambda entries: lines(
        f"{each['time'].isoformat(timespec='microseconds')} ecs/app/{each['pod']} {each['text']}"
        for each in entries),
    "filter-log-events": lambda entries: json.dumps({"events": [
        {"logStreamName": each["pod"], "timestamp": millis(each), "message": each["text"],
         "ingestionTime": 1} for each in entries]}, indent=4),
    "Logs Insights": lambda entries: json.dumps({"results": [
        [{"field": "@timestamp", "value": iso(each)}, {"field": "@message", "value": each["text"]},
         {"field": "@logStream", "value": each["pod"]}] for each in entries]}, indent=4),
    "logcli": lambda entries: lines(
        f"{seconds(each)}Z {{detected_level=\"{detected_level(each)}\", pod=\"{each['pod']}\"}}  "
        + each["text"].strip() for each in entries),
    "logcli jsonl": lambda entries: lines(json.dumps(
        {"labels": {"pod": each["pod"]}, "line": each["text"], "timestamp": iso(each)},
        separators=",:") for each in entries),
    "Loki": loki,
    "Elasticsearch": lambda entries: json.dumps({"hits": {"hits": [
        {"_source": {"@timestamp": iso(each), "message": each["text"],
                     "host": {"name": each["pod"]}}} for each in entries]}}),
    "Fluent Bit": lambda entries: lines(json.dumps(
        {"time": iso(each), "log": each["text"], "kubernetes": {"pod_name": each["pod"]}})
        for each in entries),
    "Kibana": lambda entries: table(["@timestamp", "kubernetes.pod.name", "message"], (
        [f"{each['time']:%b %d, %Y @ %H:%M:%S.%f}"[:-3], each["pod"], each["text"]]
        for each in entries)),
    "Splunk": lambda entries: table(["_raw", "_time", "host"], (
        [each["text"], iso(each), each["pod"]] for each in entries)),
    "Datadog": lambda entries: json.dumps({"data": [
        {"type": "log", "attributes": {"host": "node-1", "status": "info",
                                       "tags": ["env:a", "pod_name:" + each["pod"]],
                                       "timestamp": iso(each), "message": each["text"]}}
        for each in entries]}),
    "Cloud Logging": lambda entries: json.dumps([
        {"resource": {"labels": {"pod_name": each["pod"]}}, "severity": "INFO",
         "textPayload": each["text"], "timestamp": iso(each)} for each in entries], indent=2),
    "filter-log-events as text": lambda entries: lines(
        f"EVENTS\t{10 ** 55}\t{millis(each)}\t{each['pod']}\t{each['text']}\t{millis(each)}"
        for each in entries),
    "Container Insights": lambda entries: lines(
        f"{each['time'].isoformat(timespec='microseconds')} node-1 " + json.dumps(
            {"time": iso(each), "stream": "stdout", "log": each["text"],
             "kubernetes": {"pod_name": each["pod"]}}) for each in entries),
    "Logs Insights console": lambda entries: json.dumps([
        {"@timestamp": iso(each)[:-1].replace("T", " "), "@message": each["text"],
         "@logStream": "ecs/app/" + each["pod"]} for each in entries], indent=4),
    "CloudWatch CSV": lambda entries: table(["timestamp", "message", "logStreamName"], (
        [millis(each), each["text"], "ecs/app/" + each["pod"]] for each in entries)),
    "Grafana JSON": lambda entries: json.dumps([
        {"line": each["text"], "timestamp": nanos(each), "date": iso(each),
         "fields": {"level": "info", "pod": each["pod"]}} for each in entries], separators=",:"),
    "Grafana CSV": lambda entries: "\ufeff" + table(["Date", "Line", "tsNs", "level", "pod"], (
        [iso(each), each["text"], nanos(each), "info", each["pod"]] for each in entries)),
    "Elasticsearch fields": lambda entries: json.dumps({"hits": {"hits": [
        {"_index": "logs", "fields": {"@timestamp": [iso(each)], "message": [each["text"]],
                                      "host.name": [each["pod"]]}} for each in entries]}},
        indent=1),
    "Splunk JSON": lambda entries: lines(json.dumps(
        {"preview": preview, "result": {"_raw": each["text"], "_time": iso(each), "level": "x",
                                        "host": each["pod"], "timestamp": "none"}}, separators=",:")
        for preview, part in ((True, entries[:50]), (False, entries)) for each in part),
    "Datadog CSV": lambda entries: table(["Date", "Host", "Service", "Content"], (
        [iso(each), each["pod"], "shop", each["text"]] for each in entries)),
    "a shipper's JSON in CloudWatch": lambda entries: json.dumps({"events": [
        {"logStreamName": each["pod"], "timestamp": millis(each),
         "message": json.dumps({"message": each["text"], "stream": "stdout"})}
        for each in entries]}, indent=1),
    "the journal in Cloud Logging": lambda entries: lines(json.dumps(
        {"jsonPayload": {"MESSAGE": each["text"], "_PID": "7"}, "timestamp": iso(each),
         "resource": {"labels": {"instance_id": each["pod"]}}}) for each in entries),
    "OpenTelemetry": lambda entries: lines(json.dumps({"_source": {
        "@timestamp": iso(each), "body": {"text": each["text"]}, "host": "node1",
        "resource": {"attributes": {"k8s.pod.name": each["pod"]}}}}) for each in entries),
    "Google's agent": lambda entries: json.dumps([
        {"jsonPayload": {"message": each["text"]}, "timestamp": iso(each),
         "resource": {"labels": {"instance_id": each["pod"]}}} for each in entries], indent=2),
}

# These name no host.
NAMELESS_FORMS = {
    "aws logs tail, short": lambda entries: lines(
        f"{seconds(each)} {each['text']}" for each in entries),
    "get-log-events as text": lambda entries: "b/31\tf/32\n" + lines(
        f"EVENTS\t{millis(each)}\t{each['text']}\t{millis(each)}" for each in entries),
    "logcli with its banner": lambda entries: 'Common labels: {pod="shop-0"}\n' + lines(
        f"{seconds(each)}+01:00 {{}} {each['text'].strip()}" for each in entries),
    "logcli, no labels": lambda entries: lines(
        f"{seconds(each)}Z {each['text'].strip()}" for each in entries),
    "logcli, raw": lambda entries: lines(each["text"] for each in entries),
    "Grafana text": lambda entries: 'Line limit: "1000"\n\n\n' + lines(
        f"{millis(each)}\t{iso(each)}\t{each['text']}" for each in entries),
    "older Grafana text": lambda entries: "\n\n" + lines(
        f"{iso(each)[:-1].replace('T', ' ')}\t{each['text']}" for each in entries),
    "unknown JSON": lambda entries: lines(
        json.dumps({"seq": 1, "event": {"body": each["text"]}}) for each in entries),
}


def diagnosed(text):
    return report("diagnose", "-", stdin=text if isinstance(text, bytes) else text.encode())


def said(result):
    return sorted((each["rule"], each["severity"], each["summary"]) for each in result["findings"]
                  if each["severity"] != "info")


class Exports(ProgramTest):
    def test_each_form_in_either_order_gives_the_plain_files_findings(self):
        for kind, data in EVIDENCE.items():
            plain = said(diagnosed(data))
            self.assertTrue(plain, kind)
            entries = entries_of(data)
            for number, (name, form) in enumerate({**FORMS, **NAMELESS_FORMS}.items()):
                order = -1 if kind == "dump" else (-1) ** (number + len(kind))
                with self.subTest(f"{kind} as {name}, {order}"):
                    self.assertEqual(said(diagnosed(form(entries[::order]))), plain)

    def test_what_people_and_spreadsheets_add_changes_nothing(self):
        entries, plain = entries_of(EVIDENCE["gc"])[::-1], said(diagnosed(EVIDENCE["gc"]))
        heading, rows = FORMS["Splunk"](entries).split("\n", 1)
        texts = [f"Night run,,,\n,,,\n{heading}\n{rows}", f"{heading.upper()}\n{rows}",
                 f"// saved at night\n{FORMS['Elasticsearch'](entries)}",
                 f"$ ./search.sh\n{FORMS['Elasticsearch'](entries)}",
                 f"Here it is:\n```\n{heading}\n{rows}```\n"]
        texts += [f"```\n{form(entries).rstrip()}\n```\n" for form in FORMS.values()]
        for text in texts:
            with self.subTest(text[:60]):
                result = diagnosed(text)
                self.assertEqual((said(result), result["warnings"]), (plain, []))

    def test_text_below_a_fenced_export_is_not_lost_silently(self):
        text = f"```\n{FORMS['Splunk'](entries_of(EVIDENCE['gc']))}```\nand the dump:\n"
        result = diagnosed(text)
        self.assertEqual(said(result), said(diagnosed(EVIDENCE["gc"])))
        self.assertIn("text follows the fenced export", result["warnings"][0]["message"])

    def test_an_export_below_other_text_is_refused(self):
        text = "seen at night\n" + FORMS["Google's agent"](entries_of(EVIDENCE["log"]))
        self.assert_no_answer(diag("diagnose", "-", stdin=text.encode()), "save the export alone")

    def test_citations_give_the_exports_own_lines(self):
        for name, form in FORMS.items():
            text = form(entries_of(EVIDENCE["gc"])[::-1])
            cited = diagnosed(text)["chains"][0]["steps"][0]["evidence"][0]
            with self.subTest(name):
                self.assertIn(cited["text"], text.splitlines()[cited["line"] - 1])

    def test_tables_and_warnings_give_the_exports_own_lines(self):
        text = FORMS["Splunk"](entries_of(b"???\n" + EVIDENCE["log"])[::-1])
        rows = text.splitlines()
        result = report("logs", "-", stdin=text.encode())
        self.assertIn("???", rows[result["warnings"][0]["line"] - 1])
        for exception in result["logs"][0]["exceptions"]:
            self.assertIn(exception["text"], rows[exception["line"] - 1])
        listed = diag("logs", "-", "--format", "csv", stdin=text.encode()).stdout.decode()
        first = next(csv.DictReader(io.StringIO(listed)))
        self.assertIn(first["root_cause"], rows[int(first["line"]) - 1])

    def test_entries_in_no_order_are_sorted_by_the_platforms_times(self):
        entries = entries_of(EVIDENCE["gc"])
        entries.sort(key=lambda entry: millis(entry) * 37 % 101)
        self.assertEqual(said(diagnosed(FORMS["Elasticsearch"](entries))),
                         said(diagnosed(EVIDENCE["gc"])))

    def test_entries_of_one_moment_may_run_forward_in_an_export_that_is_newest_first(self):
        for kind, data in EVIDENCE.items():
            entries = sorted(entries_of(data), key=millis, reverse=True)
            with self.subTest(kind):
                self.assertEqual(said(diagnosed(FORMS["Kibana"](entries))), said(diagnosed(data)))

    def test_streams_past_the_limit_are_left_out_and_given_to_nobody(self):
        quiet = [entries_of(b"2026-03-14 10:00:00,000 INFO [t] a.B: up", f"pod-{number}")[0]
                 for number in range(1000)]
        leak = entries_of(EVIDENCE["log"], "lake-2")
        within = diagnosed(FORMS["Splunk"](quiet[:100] + leak))
        self.assertEqual({each["host"] for each in within["findings"]}, {"lake-2"})
        text = FORMS["Splunk"](quiet + leak).encode()
        self.assertEqual(diagnosed(text)["findings"], [])
        self.assert_no_answer(diag("diagnose", "-", "--strict", stdin=text), "1000 streams")

    def test_a_bare_message_gets_its_platforms_level(self):
        text = table(["date", "status", "message"], (
            [f"2026-03-14T10:00:0{at}Z", level, "no stock"]
            for at, level in enumerate(["info", "error", "error"])))
        self.assertEqual(report("logs", "-", stdin=text.encode())["logs"][0]["levels"],
                         {"ERROR": 2})

    def test_an_unknown_wrapper_is_never_a_silent_all_clear(self):
        wrappers = {
            "fields": lambda entries: lines(
                f"{iso(each)} shop/a {each['number']} {each['text']}" for each in entries),
            "pipes": lambda entries: lines(f"7|{seconds(each)}|{each['text']}" for each in entries),
            "table": lambda entries: table(["when", "what"], (
                [iso(each), each["text"]] for each in entries)),
            "an export": lambda entries: FORMS["Splunk"](
                {**each, "text": f"7|{each['text']}"} for each in entries),
            "rows": lambda entries: json.dumps(
                {"rows": [[iso(each), each["text"]] for each in entries]}),
        }
        for (name, wrap), (kind, data) in itertools.product(wrappers.items(), EVIDENCE.items()):
            with self.subTest(f"{kind} in {name}"):
                text = wrap(entries_of(data)).encode()
                self.assert_no_answer(diag("diagnose", "-", "--strict", stdin=text), "know")

    def test_a_format_that_is_not_read_is_refused_with_one_that_is(self):
        yaml = b"---\ninsertId: a1\nlogName: projects/a\ntextPayload: java.io.EOFException\n"
        self.assert_no_answer(diag("diagnose", "-", stdin=yaml), "--format=json")
        xml = b"<results preview='0'>\n<field k='_raw'><v>java.io.EOFException</v></field>\n"
        self.assert_no_answer(diag("diagnose", "-", stdin=xml), "JSON or CSV")

    def test_each_pod_is_a_host(self):
        mixed = entries_of(EVIDENCE["gc"], "grid-7") + entries_of(EVIDENCE["log"], "lake-2")
        mixed.sort(key=lambda entry: entry["time"])
        for name, form in FORMS.items():
            hosts = {each["rule"]: each["host"] for each in diagnosed(form(mixed))["findings"]}
            with self.subTest(name):
                self.assertEqual((hosts["gc.heap-growth"], hosts["host.fd-exhausted"]),
                                 ("grid-7", "lake-2"))

    def test_bare_records_newest_first_keep_their_traces(self):
        for data in (EVIDENCE["gc"], EVIDENCE["log"]):
            records = re.split(r"(?m)^(?=\[?\d{4}-)", data.decode())
            self.assertEqual(said(diagnosed("".join(records[::-1]))), said(diagnosed(data)))

    def test_a_structured_record_keeps_its_level_and_trace(self):
        record = {"level": "ERROR", "message": "no", "stack_trace": "java.io.EOFException"}
        for entry in ({"jsonPayload": record}, {**record, "kubernetes": {"pod_name": "a"}}):
            text = json.dumps({**entry, "timestamp": "2026-03-14T10:00:00Z"})
            log = report("logs", "-", stdin=text.encode())["logs"][0]
            self.assertEqual((log["levels"], log["exceptions"][0]["type"]),
                             ({"ERROR": 1}, "java.io.EOFException"))

    def test_a_cut_document_gives_what_it_holds_and_says_so(self):
        text = FORMS["filter-log-events"](entries_of(EVIDENCE["gc"]))
        result = diagnosed(text[:-200])
        self.assertIn("cut off", result["warnings"][0]["message"])
        self.assertTrue(result["chains"])

    def test_a_report_of_diags_own_is_no_evidence(self):
        for form in ("text", "markdown"):
            own = diag("diagnose", "-", "--format", form, stdin=EVIDENCE["log"]).stdout
            self.assert_no_answer(diag("diagnose", "-", stdin=own))
