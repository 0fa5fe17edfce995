"""Looks into PDF files with other people's programs."""

import re
from pathlib import Path
from unittest import SkipTest

from PIL import Image, ImageChops, ImageStat

from programs import SOURCE, need_program, run

PDF_JS = Path("/usr/share/javascript/pdf/build/pdf.js")


def words(text: str) -> list[str]:
    """Poppler puts marks of direction around right-to-left lines."""
    return re.sub("[\u202a-\u202e]", "", text).split()


def poppler_text(pdf: str, *options: str) -> str:
    need_program("pdftotext")
    return run("pdftotext", *options, pdf, "-").stdout


def mupdf_text(pdf: str) -> str:
    need_program("mutool")
    return run("mutool", "draw", "-q", "-F", "txt", pdf).stdout


def pdf_js_text(pdf: str) -> str:
    need_program("node")
    if not PDF_JS.exists():
        raise SkipTest("pdf.js (libjs-pdf) is not installed")
    return run("node", SOURCE / "tests/support/pdf-text.js", PDF_JS, pdf).stdout


def images_in(pdf: str) -> list[str]:
    """For each image, as in "640x480 gray 1 ccitt 300x300"."""
    need_program("pdfimages")
    rows = [row.split() for row in run("pdfimages", "-list", pdf).stdout.splitlines()[2:]]
    return [f"{r[3]}x{r[4]} {r[5]} {r[7]} {r[8]} {r[12]}x{r[13]}" for r in rows]


def rendered(pdf: str, resolution: int) -> Image.Image:
    """The first page. MuPDF copies an image pixel for pixel at its own resolution."""
    need_program("mutool")
    run("mutool", "draw", "-q", "-r", str(resolution), "-o", "rendered.ppm", pdf, "1")
    return Image.open("rendered.ppm").convert("RGB")


def difference(a: Image.Image, b: Image.Image) -> float:
    """The mean over all samples."""
    assert a.size == b.size, (a.size, b.size)
    return float(sum(ImageStat.Stat(ImageChops.difference(a.convert("RGB"),
                                                          b.convert("RGB"))).mean)) / 3


def assert_sound(pdf: str) -> None:
    need_program("qpdf")
    run("qpdf", "--check", pdf)
