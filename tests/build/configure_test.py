"""What configure chooses, for this machine and for systems that are not at hand."""

import os
import platform
import re
from pathlib import Path
from unittest import SkipTest

from programs import SOURCE, Result, run, same

# Flags that are meant for the build under test would spoil these.
ENVIRONMENT = {name: value for name, value in os.environ.items()
               if not name.endswith("FLAGS") and name not in ("NM", "OBJDUMP")}


def configure(*options: str, status: int = 0, **variables: str) -> Result:
    """Runs in a folder of links, since the source folder may itself be configured."""
    if not Path("source").exists():
        Path("source").mkdir()
        for name in "configure", "Makefile.in", "config.h.in", "build-aux", "src":
            Path("source", name).symlink_to(SOURCE / name)
    return run("source/configure", "--quiet", "--disable-dependency-tracking", *options,
               status=status, env={**ENVIRONMENT, **variables})


def configure_for(host: str, *options: str, status: int = 0) -> Result:
    compiler = f"sh {SOURCE}/tests/build/stand-in-compiler"
    return configure(f"--host={host}", f"CC={compiler}", f"CXX={compiler}", "ac_cv_sizeof_off_t=8",
                     *options, status=status, STAND_IN_HOST=host)


def variable(name: str) -> str:
    Path("show.mk").write_text(f"include Makefile\nshow:\n\t@printf '%s\\n' $({name})\n")
    return " ".join(run("make", "-sf", "show.mk", "-o", "Makefile", "show",
                        env=ENVIRONMENT).stdout.split())


def levels() -> list[str]:
    built = re.findall(r"^#define RECTO_HAVE_(\w+) 1", Path("config.h").read_text(), re.MULTILINE)
    return [name.lower() for name in built if name.startswith(("SSSE3", "AVX", "NEON"))]


def private_libraries() -> str:
    return " ".join(Path("src/api/recto.pc").read_text().split("Libs.private:")[1].split())


def need_x86_64() -> None:
    if platform.machine() != "x86_64":
        raise SkipTest("the flags are those of x86-64")


def check_darwin(host: str, expected_levels: list[str]) -> None:
    configure_for(host, "--enable-openmp", "--enable-opencl")
    same(levels(), expected_levels)
    assert variable("librecto_la_LDFLAGS").endswith("-export-symbols-regex ^recto_")
    assert "version-script" not in variable("librecto_la_LDFLAGS")
    same(variable("OPENMP_CPPFLAGS"), "-Xpreprocessor -fopenmp")
    same(private_libraries(), "-pthread -lgif -lomp -framework OpenCL -lc++ -lm")


def test_darwin_14_5_on_intel() -> None:
    check_darwin("x86_64-apple-darwin14.5.0", ["avx2", "avx512", "avx512vnni", "avxvnni", "ssse3"])


def test_darwin_23_1_on_arm() -> None:
    check_darwin("aarch64-apple-darwin23.1.0", ["neon", "neondot"])


def test_linux_on_an_architecture_without_kernels() -> None:
    configure_for("riscv64-unknown-linux-gnu", "--enable-openmp", "--enable-opencl",
                  "--with-tessdata=/opt/models")
    same(levels(), [])
    assert "--version-script" in variable("librecto_la_LDFLAGS")
    same(variable("OPENMP_CPPFLAGS"), "-fopenmp")
    same(private_libraries(), "-pthread -lgif -lgomp -lOpenCL -lstdc++ -lm")
    assert '#define RECTO_TESSDATA "/opt/models"' in Path("config.h").read_text()


def test_the_users_march_does_not_override_that_of_a_level() -> None:
    configure_for("aarch64-unknown-linux-gnu", "CXXFLAGS=-Os -march=armv8-a -pipe")
    flags = f"{variable('libneondot_la_CXXFLAGS')} {variable('CXXFLAGS')}"
    same(re.findall(r"-march=(\S+)", flags), ["armv8-a", "armv8.2-a+dotprod"])
    assert flags.endswith("-Os -pipe")


def test_one_level_can_be_left_out_or_chosen_alone() -> None:
    configure_for("x86_64-pc-linux-gnu", "--disable-avx2")
    same(levels(), ["avx512", "avx512vnni", "avxvnni", "ssse3"])
    configure_for("x86_64-pc-linux-gnu", "--disable-simd", "--enable-ssse3")
    same(levels(), ["ssse3"])


def test_a_level_that_is_asked_for_and_cannot_be_built_is_an_error() -> None:
    assert "drop --enable-neon" in configure_for("x86_64-pc-linux-gnu", "--enable-neon",
                                                 status=1).stderr


def test_hardening_and_tuning_do_not_raise_the_baseline() -> None:
    need_x86_64()
    flags = "-O1 -fcf-protection -mtune=haswell -mfpmath=sse -msse2"
    assert "baseline" not in configure("--disable-simd", f"CXXFLAGS={flags}").stderr
    same((variable("CXXFLAGS"), levels()), (flags, []))


def test_flags_that_raise_the_baseline_are_named() -> None:
    need_x86_64()
    message = configure("--disable-simd", "CXXFLAGS=-mavx2").stderr
    assert "raise the baseline" in message and " AVX2 " in message, message


def test_native_builds_for_this_machine() -> None:
    need_x86_64()
    assert "baseline" not in configure("--disable-simd", "--enable-native").stderr
    assert "-march=native" in variable("AM_CXXFLAGS").split()
