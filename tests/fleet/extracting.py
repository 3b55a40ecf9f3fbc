"""What the fleet's suites share."""

from program import ProgramTest, diag


def hosts_in(result):
    return sorted({each["host"] for each in result["inputs"]} - {None})


def warnings_in(result):
    return "\n".join(f"{each['file']}: {each['message']}" for each in result["warnings"])


class FleetTest(ProgramTest):
    maxDiff = None

    def extract(self, name, *arguments, **options):
        """The facts file of this name, in a new folder."""
        path = self.folder({}) / name
        run = diag("extract", *arguments, "-o", path, **options)
        self.assertEqual(run.returncode, 0, run.stderr)
        return path

    def assert_same_diagnosis(self, stored, raw):
        for key in ("chains", "findings", "ruled_out", "next"):
            self.assertEqual(stored[key], raw[key], key)
        self.assertCountEqual(stored["assumptions"], raw["assumptions"])
