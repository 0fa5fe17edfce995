"""The packaging names every library that configure asks for."""

import re

from programs import SOURCE, same

# Homebrew's audit refuses `depends_on` for these.
PART_OF_MACOS = {"expat", "zlib"}


def wanted(column):
    """Of Debian in column 0, and of Homebrew in column 1."""
    rows = re.findall(r"^RECTO_PACKAGE\(\[(?!tests)\w+\], \[.*?\], \[(.*?)\], \[(.*?)\]\)",
                      (SOURCE / "configure.ac").read_text(), re.MULTILINE)
    assert len(rows) > 10
    return {row[column] for row in rows}


def test_the_formula_has_each_library_from_the_right_place():
    formula = (SOURCE / "packaging/recto.rb.in").read_text()
    same(set(re.findall(r'uses_from_macos "(.*?)"', formula)), PART_OF_MACOS)
    same(wanted(1) - set(re.findall(r'depends_on "(.*?)"', formula)), PART_OF_MACOS)


def test_the_scripts_install_each_library():
    names = set((SOURCE / "scripts/install-packages").read_text().split())
    same((wanted(0) - names, wanted(1) - names - PART_OF_MACOS), (set(), set()))
