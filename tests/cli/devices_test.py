"""The options for devices, which are the same with and without OpenCL."""

from programs import BUILD, RECTO, SAMPLE, SAMPLE_TEXT, environment, recto, run, same, says


def test_the_cpu_is_always_there() -> None:
    same(run(RECTO, "--list-devices").stdout.split()[:2], ["cpu", "CPU"])
    for name in "cpu", "auto":
        result = recto("--device", name, SAMPLE, env=environment(RECTO_DEVICE="opencl:99"))
        same((result.stdout, result.stderr), (SAMPLE_TEXT, ""))


def test_a_device_that_is_not_there_is_an_error() -> None:
    for result in (recto("--device", "opencl:99", SAMPLE, status=1),
                   recto(SAMPLE, status=1, env=environment(RECTO_DEVICE="opencl:99"))):
        same(result.stdout, "")
        says(result.stderr, "opencl:99: ")


def test_a_name_that_is_no_device_is_refused() -> None:
    for name in "gpu", "", "opencl:", "opencl:-1", "opencl:1x", "cpu:0":
        says(recto("--device", name, SAMPLE, status=2).stderr, "--device takes cpu, auto")
    says(recto(SAMPLE, status=1, env=environment(RECTO_DEVICE="gpu")).stderr, "RECTO_DEVICE", "gpu")


def test_only_a_build_with_opencl_calls_it() -> None:
    enabled = "\nHAVE_OPENCL_TRUE=''" in (BUILD / "config.log").read_text()
    libraries = [path for path in (BUILD / ".libs").glob("librecto.*")
                 if path.suffix in (".so", ".dylib", ".a")]
    assert libraries
    for library in libraries:
        same((library, b"clGetPlatformIDs" in library.read_bytes()), (library, enabled))
