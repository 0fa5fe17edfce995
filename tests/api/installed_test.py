"""What `make install` gives to other programs."""

import os
import re
import shlex
import sys
from pathlib import Path
from unittest import SkipTest

from programs import (BUILD, SAMPLE, SAMPLE_TEXT, SOURCE, environment, files_under, need_language,
                      run, same, says)

CC = shlex.split(os.environ.get("CC", "cc"))
CXX = shlex.split(os.environ.get("CXX", "c++"))
LDFLAGS = shlex.split(os.environ.get("LDFLAGS", "")) + [
    flag for flag in os.environ.get("CXXFLAGS", "").split() if flag.startswith("-fsanitize=")]
STRICT = ["-Wall", "-Wextra", "-pedantic", "-Werror"]


def make(target: str) -> None:
    run("make", "-C", BUILD, target, f"DESTDIR={Path.cwd()}/root", env=environment(MAKEFLAGS=""))


def installed(name: str) -> Path:
    (path,) = Path("root").resolve().rglob(name)
    return path


def with_the_library() -> dict[str, str]:
    folder = str(installed("recto.pc").parents[1])
    return environment(LD_LIBRARY_PATH=folder, DYLD_LIBRARY_PATH=folder,
                       PKG_CONFIG_PATH=f"{folder}/pkgconfig:{os.getenv('PKG_CONFIG_PATH', '')}")


def test_the_headers_stand_alone() -> None:
    for compiler, language, standard, header in [
            (CC, "c", "c99", "recto.h"), (CXX, "c++", "c++11", "recto.h"),
            (CXX, "c++", "c++20", "recto.hpp")]:
        run(*compiler, *STRICT, "-Wshadow", "-Wconversion", f"-std={standard}", "-fsyntax-only",
            "-I", SOURCE / "include", "-x", language, "-", input=f"#include <recto/{header}>\n")


def test_the_library_exports_what_the_header_declares_and_no_more() -> None:
    darwin = sys.platform == "darwin"
    library = BUILD / ".libs" / ("librecto.dylib" if darwin else "librecto.so")
    if not library.exists():
        raise SkipTest("the shared library is not built")
    table = run("nm", *(["-gU"] if darwin else ["-D", "--defined-only"]), library).stdout
    exported = {name.removeprefix("_" if darwin else "").split("@")[0]
                for _, kind, name in map(str.split, table.splitlines()) if kind != "A"}
    header = (SOURCE / "include/recto/recto.h").read_text()
    declared = set(re.findall(r"^RECTO_API [^(]*\b(recto_\w+)\(", header, re.MULTILINE))
    assert "recto_read" in declared
    same(exported ^ declared, set())


def shared_libraries() -> list[Path]:
    return [*Path("root").rglob("librecto.so*"), *Path("root").rglob("librecto*.dylib")]


def flags_from_pkg_config(*options: str) -> list[str]:
    return run(os.environ.get("PKG_CONFIG", "pkg-config"), "--cflags", "--libs", "recto", *options,
               f"--define-variable=libdir={installed('recto.pc').parents[1]}",
               f"--define-variable=includedir={installed('recto.h').parents[1]}",
               env=with_the_library()).stdout.split() + LDFLAGS


def check_the_c_example(flags: list[str]) -> None:
    run(*CC, *STRICT, "-std=c99", SOURCE / "examples/read.c", *flags, "-o", "read")
    same(run("./read", SAMPLE, env=with_the_library()).stdout, SAMPLE_TEXT)


def test_the_examples_build_with_pkg_config_and_read_a_page() -> None:
    need_language("eng")
    make("install")
    flags = flags_from_pkg_config(*([] if shared_libraries() else ["--static"]))
    check_the_c_example(flags)
    run(*CXX, *STRICT, "-std=c++20", SOURCE / "examples/words.cpp", *flags, "-o", "words")
    rows = run("./words", SAMPLE, env=with_the_library()).stdout.splitlines()
    same([row.split()[-1] for row in rows], SAMPLE_TEXT.split())


def test_a_c_program_links_the_static_library() -> None:
    need_language("eng")
    make("install")
    if not any(Path("root").rglob("librecto.a")):
        raise SkipTest("the static library is not built")
    for library in shared_libraries():
        library.unlink()
    flags = flags_from_pkg_config("--static")
    assert not {"-lfribidi", "-lexpat"} & set(flags), "only the trainer needs these"
    check_the_c_example(flags)


def test_an_installation_that_was_moved_finds_its_modules() -> None:
    need_language("eng")
    make("install")
    program = installed("recto-tesseract").with_name("recto")
    run(program, SOURCE / "tests/image/files/words.heic", "-o", "a.pdf", env=with_the_library())
    same(run(program, "a.pdf", env=with_the_library()).stdout, "Quay seven\n")
    for module in Path("root").rglob("librecto_qpdf.so"):
        module.unlink()
        says(run(program, "a.pdf", env=with_the_library(), status=1).stderr,
             "a.pdf", "qpdf module cannot be loaded")


def test_the_stand_in_for_libtesseract_is_private_and_loads() -> None:
    make("install")
    if not shared_libraries():
        raise SkipTest("the shared library is not built")
    library = installed("libtesseract.5.dylib" if sys.platform == "darwin" else "libtesseract.so.5")
    same(library.parent, installed("recto.pc").parents[1] / "recto")
    run(sys.executable, "-c", "import ctypes, sys; ctypes.CDLL(sys.argv[1]).TessVersion()", library,
        env=with_the_library())


def test_the_tesseract_link_is_private_and_uninstalling_leaves_nothing() -> None:
    make("install")
    link, program = installed("tesseract"), installed("recto-tesseract")
    assert link.is_symlink() and link.parent.name == "recto" and link.parent != program.parent
    assert str(program).endswith(os.path.realpath(link))
    assert run(program, "-v", env=with_the_library()).stdout.startswith("tesseract 5.")
    make("uninstall")
    same((list(files_under("root")), link.is_symlink()), ([], False))
