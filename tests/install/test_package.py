"""The .deb, unpacked under a root of its own."""

import gzip
import re
import unittest
from pathlib import Path

from program import PROJECT
from support import (BUILD, VERSION, Root, assert_does_its_job_alone, assert_holds_the_notices,
                     output_of, scratch_folder)


def names_in(relations):
    return [item.split()[0] for item in relations.split(",") if item]


class Package(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = scratch_folder(cls)
        output_of("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", scratch)
        [cls.package] = scratch.glob("*.deb")
        cls.root = scratch / "root"
        output_of("dpkg-deb", "--extract", cls.package, cls.root)

    def test_is_named_as_debian_names_packages(self):
        machine = output_of("dpkg", "--print-architecture").strip()
        self.assertEqual(self.package.name, f"diag_{VERSION}_{machine}.deb")

    def test_depends_on_the_packages_of_its_libraries_and_on_zones(self):
        programs = [self.root / "usr/bin/diag", next(self.root.rglob("libdiag.so"))]
        needed = set(re.findall(r"NEEDED +(\S+)", output_of("objdump", "-p", *programs)))
        owners = output_of("dpkg-query", "--search", *(f"*/{name}" for name in needed))
        machine = output_of("dpkg", "--print-architecture").strip()
        depends = output_of("dpkg-deb", "--field", self.package, "Depends")
        packages = re.findall(rf"(?m)^(\S+):{machine}: ", owners)
        # Debian 13's RE2 is asked for by a name that it provides, which tells its Abseil.
        provider = {name: package for package in packages for name in names_in(
            output_of("dpkg-query", "--show", "--showformat=${Provides}", f"{package}:{machine}"))}
        self.assertEqual({provider.get(name, name) for name in names_in(depends)},
                         {"tzdata", *packages})

    def test_holds_the_notices_of_its_libraries(self):
        assert_holds_the_notices(self, self.root / "usr/share/doc/diag/notices.txt")

    def test_has_a_copyright_file(self):
        assert_holds_the_notices(self, self.root / "usr/share/doc/diag/copyright")

    def test_the_program_needs_no_checkout(self):
        assert_does_its_job_alone(self, Root(self.root), "usr/bin/diag")

    def test_is_laid_out_for_debians_man_and_zsh(self):
        page = gzip.decompress((self.root / "usr/share/man/man1/diag.1.gz").read_bytes())
        self.assertEqual(page, (PROJECT / "man/diag.1").read_bytes())
        [script] = self.root.rglob("_diag")
        searched = output_of("zsh", "-fc", "print -l $fpath").splitlines()
        self.assertIn(str(Path("/") / script.parent.relative_to(self.root)), searched)
