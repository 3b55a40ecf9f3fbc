"""A seed that no reader takes would leave its target fuzzing next to nothing."""

import re

import seeds
from program import ProgramTest, diag, report

KINDS = {"jvm": "host", "exports": "gc", "prefixes": "gc", "archives": "gc", "bundle": "logs"}


def files_in(seed):
    if not seed.startswith(b"--file "):
        return {"input": seed}
    return {name.decode(): data for name, data in
            re.findall(rb"(?ms)^--file (.*?)\n(.*?)(?=^--file |\Z)", seed)}


class Seeds(ProgramTest):
    def test_each_targets_seeds_are_read_as_its_kind(self):
        for target, (make, _) in seeds.TARGETS.items():
            if target in ("facts", "rules"):
                continue
            all_seeds = list(make())
            some = all_seeds[::len(all_seeds) // 10 + 1]
            folder = self.folder({f"{number}/{name}": data for number, seed in enumerate(some)
                                  for name, data in files_in(seed).items()})
            inputs = report("triage" if target == "triage" else "diagnose", folder)["inputs"]
            with self.subTest(target):
                read = sum(KINDS.get(target, target) in each["kinds"] for each in inputs)
                self.assertGreaterEqual(read, len(some) / 4)

    def test_a_seed_of_facts_opens(self):
        inputs = report("diagnose", "-", stdin=next(seeds.facts_files()))["inputs"]
        self.assertIn("facts", inputs[0]["kinds"])

    def test_a_seed_of_rules_loads(self):
        rule = next(seed for seed in seeds.rule_files() if b"id: gc.long-pause\n" in seed)
        run = diag("rules", "list", "--rules", self.folder({"seed.yaml": rule}))
        self.assertEqual(run.returncode, 0, run.stderr)
