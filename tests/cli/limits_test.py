"""Both programs: limits, the time limit, and pages that are only partly there."""

from pathlib import Path

from PIL import Image

from programs import SAMPLE, draw, recto, same, says, tesseract

# The name of each, a value that the book exceeds, and one that it does not.
LIMITS = [("megapixels", "0.01", "0.1"), ("memory", "0.05", "1"), ("pages", "1", "2"),
          ("line-length", "20", "1000"), ("model-size", "0.1", "100")]
# The built-in model is no file, and has no limit.
MODEL = ["-l", "tesseract/eng"]


def test_a_refusal_names_the_option_that_lifts_it() -> None:
    draw("book.tif", "first", "second")
    for name, low, enough in LIMITS:
        option = f"--max-{name}"
        result = recto("book.tif", *MODEL, "--pages", "1", option, low, status=1)
        says(result.stderr, "limit", f"raise {option}\n")
        same(result.stdout, "")
        same(recto("book.tif", *MODEL, option, enough).stdout, "first\n\fsecond\n")


def test_a_refusal_names_the_variable_that_lifts_it() -> None:
    draw("book.tif", "first", "second")
    for name, low, enough in LIMITS:
        variable = "recto_max_" + name.replace("-", "_")
        result = tesseract("book.tif", "-", *MODEL, "-c", f"{variable}={low}", status=1)
        assert result.stderr.endswith(f"raise {variable}\n"), result
        assert "second" in tesseract("book.tif", "-", *MODEL, "-c", f"{variable}={enough}").stdout


def test_a_page_that_takes_too_long_is_given_up() -> None:
    Image.open(SAMPLE).resize((6000, 2800)).save("large.pgm")
    says(recto("--timeout", "0.001", "large.pgm", status=1).stderr, "large.pgm", "time limit")
    result = tesseract("large.pgm", "-", "-c", "recto_timeout=0.001", status=1)
    says(result.stderr, "large.pgm", "time limit")


def test_a_damaged_page_is_delivered_but_never_in_silence() -> None:
    Image.open(SAMPLE).save("whole.jpg")
    whole = Path("whole.jpg").read_bytes()
    Path("torn.jpg").write_bytes(whole[:len(whole) * 2 // 3] + b"\xff\xd9")
    first_line = recto("whole.jpg").stdout.splitlines()[0]
    for result in recto("-q", "torn.jpg", status=1), tesseract("torn.jpg", "-", "quiet"):
        says(result.stderr, "torn.jpg", "damaged")
        assert result.stdout.startswith(first_line), result
