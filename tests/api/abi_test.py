"""The interface keeps to its stored description, and the check of that sees what it should."""

import sys
from pathlib import Path
from unittest import SkipTest

from programs import BUILD, SOURCE, need_program, run

HEADER = SOURCE / "include/recto/recto.h"


def check(subject: Path, status: int = 0) -> str:
    need_program("abidiff")
    if sys.platform != "linux" or sys.maxsize < 2**32:
        raise SkipTest("the description is that of 64-bit Linux")
    return run(SOURCE / "scripts/abi", "check", subject, status=status).stdout


def header_with(old: str, new: str) -> Path:
    text = HEADER.read_text()
    assert old in text
    Path("changed.h").write_text(text.replace(old, new, 1))
    return Path("changed.h")


def test_the_header_keeps_to_the_description() -> None:
    check(HEADER)


def test_the_library_keeps_to_the_description() -> None:
    library = BUILD / ".libs/librecto.so"
    if not library.exists():
        raise SkipTest("the shared library is not built")
    check(library)


def test_additions_are_no_break() -> None:
    version = "RECTO_API const char* recto_version(void);"
    check(header_with(version, f"{version}\nRECTO_API int recto_novelty(int level);"))
    check(header_with("  RECTO_OK = 0,", "  RECTO_OK = 0, RECTO_ERR_NOVEL = 99,"))


def test_removals_and_changes_are_breaks() -> None:
    for name, old, new in [
            ("recto_version", "RECTO_API const char* recto_version(void);", ""),
            ("recto_isa_name", "recto_isa_name(size_t index)", "recto_isa_name(int index)"),
            ("RECTO_ERR_IO", "RECTO_ERR_IO = 3", "RECTO_ERR_IO = 99"),
            ("recto_box", "} recto_box;", "int depth; } recto_box;"),
            ("recto_writer_flag", "} recto_writer_flag;", "+ 4096 } recto_writer_flag;")]:
        assert name in check(header_with(old, new), status=1), name
