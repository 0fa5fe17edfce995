"""The real OCRmyPDF and pyocr, with recto-tesseract as their `tesseract`."""

import os
import re
from pathlib import Path
from types import ModuleType
from unittest import SkipTest

from PIL import Image, ImageOps
from programs import (SAMPLE, SAMPLE_TEXT, TESSERACT, drawn, need_language, need_program, run,
                      same)

PAGE = Image.open(SAMPLE).convert("L")
SEARCH_PATH = os.environ["PATH"]


def stand_in() -> None:
    need_language("eng")
    os.mkdir("bin")
    os.symlink(TESSERACT, "bin/tesseract")
    os.environ["PATH"] = f"{Path('bin').resolve()}:{SEARCH_PATH}"
    assert " recto " in run("tesseract", "--version").stdout


def ocrmypdf(page: Image.Image, *options: str) -> list[str]:
    """The words that Poppler finds in the result."""
    need_program("ocrmypdf", "pdftotext", "pdftoppm", "qpdf")
    stand_in()
    page.save("in.png", dpi=(300, 300))
    run("ocrmypdf", "--optimize", "0", "--output-type", "pdf", *options, "in.png", "out.pdf")
    run("qpdf", "--check", "out.pdf")
    return run("pdftotext", "-raw", "out.pdf", "-").stdout.split()


def ink_box(page: Image.Image) -> tuple[int, int, int, int]:
    box = ImageOps.invert(page.convert("L")).point(lambda value: value > 128).getbbox()
    assert box
    return box


def shown() -> Image.Image:
    run("pdftoppm", "-gray", "-singlefile", "-r", "300", "out.pdf", "shown")
    return Image.open("shown.pgm")


def near(actual: tuple[float, ...], expected: tuple[float, ...], slack: float) -> None:
    assert all(abs(a - b) <= slack for a, b in zip(actual, expected)), (actual, expected)


def test_ocrmypdf_lays_our_text_layer_over_the_print() -> None:
    same(ocrmypdf(PAGE, "--pdf-renderer", "sandwich", "--sidecar", "side.txt"), SAMPLE_TEXT.split())
    same(Path("side.txt").read_text().strip(), SAMPLE_TEXT.strip())
    boxes = re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)"',
                       run("pdftotext", "-bbox", "out.pdf", "-").stdout)
    left, top, right, bottom = ([float(box[i]) * 300 / 72 for box in boxes] for i in range(4))
    near((min(left), min(top), max(right), max(bottom)), ink_box(PAGE), 20)


def test_ocrmypdf_renders_our_hocr() -> None:
    same(ocrmypdf(PAGE, "--pdf-renderer", "hocr"), SAMPLE_TEXT.split())


def test_ocrmypdf_turns_a_page_at_its_default_threshold() -> None:
    same(ocrmypdf(PAGE.rotate(-90, expand=True), "--rotate-pages"), SAMPLE_TEXT.split())
    near(ink_box(shown()), ink_box(PAGE), 3)


def test_ocrmypdf_levels_a_tilted_page() -> None:
    tilted = PAGE.rotate(-3, Image.Resampling.BICUBIC, fillcolor=255)
    same(ocrmypdf(tilted, "--deskew"), SAMPLE_TEXT.split())
    near(ink_box(shown()), ink_box(PAGE), 5)


def test_ocrmypdf_passes_a_blank_page() -> None:
    same(ocrmypdf(Image.new("L", (600, 400), 255), "--rotate-pages", "--deskew"), [])


def pyocr() -> ModuleType:
    try:
        from pyocr import tesseract as tool
    except ImportError:
        raise SkipTest("pyocr is not installed") from None
    stand_in()
    return tool


def test_pyocr_reads_text_lines_and_characters() -> None:
    tool = pyocr()
    assert tool.get_version()[0] == 5 and "eng" in tool.get_available_languages()
    same(tool.image_to_string(PAGE, lang="eng"), SAMPLE_TEXT.strip())
    lines = tool.image_to_string(PAGE, builder=tool.builders.LineBoxBuilder())
    same([line.content for line in lines], [line for line in SAMPLE_TEXT.splitlines() if line])
    near(lines[0].position[0], ink_box(PAGE)[:2], 5)
    characters = tool.image_to_string(PAGE, builder=tool.CharBoxBuilder())
    same("".join(box.content for box in characters), "".join(SAMPLE_TEXT.split()))


def test_pyocr_reads_digits() -> None:
    tool = pyocr()
    text = tool.image_to_string(drawn("27182 kg"), builder=tool.builders.DigitBuilder(7))
    assert re.fullmatch(r"27182[-0-9. ]*", text), text


def test_pyocr_finds_the_orientation() -> None:
    tool = pyocr()
    assert tool.can_detect_orientation()
    for angle in 0, 90, 180, 270:
        same(tool.detect_orientation(PAGE.rotate(-angle, expand=True), lang="eng")["angle"], angle)
