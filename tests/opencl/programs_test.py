"""The programs of a build with OpenCL, and the kernels under Oclgrind."""

import os
from pathlib import Path
from unittest import SkipTest

from programs import (BUILD, RECTO, Result, Word, draw, environment, need_program, recto, run,
                      same, says, tesseract)


def with_cache(**changes: str) -> dict[str, str]:
    """As in fixture.cpp."""
    return environment(XDG_CACHE_HOME=os.path.abspath("cache"), POCL_WORK_GROUP_SPECIALIZATION="0",
                       POCL_CACHE_DIR=str(BUILD / "tests/opencl/pocl-cache"), **changes)


def with_device(*arguments: Word, status: int = 0) -> Result:
    if "opencl:0" not in run(RECTO, "--list-devices", env=with_cache()).stdout:
        raise SkipTest("no OpenCL device is installed")
    return recto(*arguments, status=status, env=with_cache())


def test_a_device_gives_the_same_bytes_and_shows_in_the_timings() -> None:
    draw("book.tif", "The first page", "and 2 more", "pages, 3 in all")
    for options in ["--threads=1"], ["--whitelist=0123456789"], ["--effort=best", "--threads=3"]:
        words = ["--timings", "-f", "tsv", "book.tif", *options]
        on_cpu = recto("--device", "cpu", *words)
        on_device = with_device("--device", "opencl", *words)
        assert "\t2\n" in on_cpu.stdout
        same(on_device.stdout, on_cpu.stdout)
        assert "network, OpenCL" in on_device.stderr and "OpenCL" not in on_cpu.stderr
    result = tesseract(draw("a.png", "one line"), "-", env=with_cache(RECTO_DEVICE="opencl:0"))
    same(result.stdout.strip(), "one line")


def test_the_version_names_the_devices_of_the_list() -> None:
    device = with_device("--list-devices").stdout.splitlines()[1]
    _, _, name, platform, _ = (field.strip() for field in device.split("  ") if field)
    assert f"\nopencl:0: {name}, {platform}\n" in with_device("--version").stdout


def test_a_profile_is_printed_and_stored() -> None:
    lines = with_device("--profile-devices").stdout.splitlines()
    rows = [line.split() for line in lines if line.startswith("opencl:0")]
    same([row[1] for row in rows],
         ["start-up", "network", "grey", "cells", "histogram", "threshold", "rules",
          "detector"])
    same({row[4] for row in rows[1:]}, {"correct,"})
    assert Path(lines[-1].removeprefix("Stored in ")).is_file()


def test_with_no_platform() -> None:
    os.mkdir("none")
    hidden = with_cache(OCL_ICD_VENDORS=os.path.abspath("none"))
    if "opencl:0" in run(RECTO, "--list-devices", env=hidden).stdout:
        raise SkipTest("this loader's platforms cannot be hidden")
    result = recto(draw("a.png", "one line"), env=hidden)
    same((result.stdout, result.stderr), ("one line\n", ""))
    says(recto("--device", "opencl", "a.png", status=1, env=hidden).stderr, "no OpenCL device")
    says(recto("--profile-devices", env=hidden).stdout, "no device but the CPU")


def test_oclgrind_reports_nothing() -> None:
    need_program("oclgrind")
    checks = ["oclgrind", "--check-api", "--data-races", "--uniform-writes", "--num-threads", "1"]
    assert "Oclgrind" in run(*checks, RECTO, "--list-devices").stdout.splitlines()[1]
    for case, turns in [("a_few_short_lines_score_as_on_the_cpu", 3),
                        ("each_pass_equals_scalar_at_a_few_widths", 2)]:
        result = run(*checks, BUILD / "tests/check-opencl", env=environment(CK_RUN_CASE=case))
        passes = "".join(f"ok {n + 1} - {case}\n" for n in range(turns))
        same((result.stdout, result.stderr), (f"1..{turns}\n{passes}", ""))
