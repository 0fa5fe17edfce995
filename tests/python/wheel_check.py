"""An installed wheel, with none of the system's programs. scripts/build-wheel runs this."""

import importlib.metadata
import os
import re
import sys
from pathlib import Path

import recto_ocr

os.environ["top_builddir"] = os.path.dirname(sys.executable)  # Where the wheel's programs are.
sys.path.append(str(Path(__file__).parents[1] / "cli"))

import pdf_input_test as pdfs  # noqa: E402
from programs import SAMPLE, SOURCE, TRAIN, drawn, recto, run, same, says, tesseract  # noqa: E402

os.environ["PATH"] = os.path.dirname(sys.executable)
pdfs.need_program = lambda *names: None

# PDFium must pass the tests that were written for Poppler, except those that need something else.
NOT_FOR_PDFIUM = (
    # They run or replace the system's programs, or need a model or a font of the system's.
    "poppler", "pixel_for_pixel", "encrypted", "a_model_that_lacks", "japanese",
    # Its words are recognised, and not taken.
    "type_3",
    # PDFium draws the text of a font that is lost.
    "damage_is_reported")
globals().update({name: test for name, test in vars(pdfs).items() if name.startswith("test_")
                  and not any(part in name for part in NOT_FOR_PDFIUM)})


def test_the_module_reads_each_kind_of_file_as_the_program_does():
    drawn("harbour").save("scan.pdf")
    files = SOURCE / "tests/image/files"
    for path in SAMPLE, files / "words.heic", "scan.pdf", pdfs.write_pdf(pdfs.TYPE.format("Zoë")):
        document = recto_ocr.read(path)
        assert document.words, path
        same(document.export("json").decode(), recto(path, "-f", "json").stdout)
    for name in "plain.avif", "plain.jxl":
        same(len(recto_ocr.read(files / name).pages), 1)
    table = recto_ocr.read(SOURCE / "tests/golden/pages/ruled-table.eng.png")
    assert table.tables and table.export("xlsx").startswith(b"PK")


def test_the_other_programs_run():
    same(tesseract(SAMPLE, "-").stdout.split(), recto(SAMPLE).stdout.split())
    assert recto_ocr.__version__ in run(TRAIN, "--version").stdout
    same(importlib.metadata.version("recto-ocr"), recto_ocr.__version__)


def test_an_image_that_cannot_be_drawn_is_reported():
    page = drawn("harbour")
    scan = pdfs.Scan(page)
    scan.object = pdfs.picture(page, "/ImageMask true/Filter/JBIG2Decode", b"\xff" * 99)
    says(recto(scan.write(), status=1).stderr, "in.pdf", "damaged")


def test_a_page_in_jbig_is_an_error_and_not_a_blank():
    drawn("harbour").convert("1").save("a.tif")
    plain, jbig = b"\3\1\3\0\1\0\0\0\1\0", b"\3\1\3\0\1\0\0\0\x65\x87"  # The tag Compression.
    Path("a.tif").write_bytes(Path("a.tif").read_bytes().replace(plain, jbig))
    says(recto("a.tif", status=1).stderr, "a.tif", "JBIG")


def test_it_holds_nothing_under_the_gpl_and_has_its_notices():
    files = {file.name: file for file in importlib.metadata.files("recto-ocr")}
    assert not [name for name in files if re.match("lib(x26[45]|jbig|poppler)", name)]
    listed = files["BUNDLED.txt"].read_text()
    bundled = [name for name, file in files.items() if file.parent.name.endswith("libs")]
    assert len(bundled) > 20 and "pdfium.txt" in files and "py.typed" in files
    for name in bundled:
        assert name in listed or name.startswith("libunavailable"), name
