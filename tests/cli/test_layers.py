"""Holds the folders of libdiag to the table in docs/architecture.md."""

import re
import unittest

from program import PROJECT

LIBDIAG = PROJECT / "libdiag"


def allowed_includes():
    allowed = {}
    for row in (PROJECT / "docs/architecture.md").read_text().splitlines():
        if not row.startswith("| `libdiag/"):
            continue
        folders, _, may_include = (cell.strip() for cell in row.strip("|").split("|"))
        others = set(allowed) if may_include == "all above" else set(may_include.split(", "))
        for folder in re.findall(r"`(?:libdiag/)?(\w+)`", folders):
            allowed[folder] = others | {folder}
    return allowed


class Layers(unittest.TestCase):
    def test_the_table_names_every_folder(self):
        folders = {path.name for path in LIBDIAG.iterdir() if path.is_dir()}
        self.assertEqual(set(allowed_includes()), folders)

    def test_each_folder_includes_only_what_it_may(self):
        folders = allowed_includes()
        for folder, allowed in folders.items():
            for file in (LIBDIAG / folder).rglob("*.[ch]*"):
                included = set(re.findall(r'#include ["<]([^/\n]+)/', file.read_text()))
                with self.subTest(file=file.name):
                    self.assertEqual(included & (set(folders) | {".."}) - allowed, set())
