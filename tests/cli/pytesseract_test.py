"""pytesseract on recto-tesseract. Debian lacks it, so .ci/run takes it from PyPI and runs this."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytesseract
from clients_test import PAGE, ink_box, near, stand_in
from programs import SAMPLE_TEXT, drawn, run, same


def test_version_and_languages():
    stand_in()
    same(str(pytesseract.get_tesseract_version()), "5.5.0")
    assert {"eng", "osd"} <= set(pytesseract.get_languages())


def test_text():
    stand_in()
    same(pytesseract.image_to_string(PAGE), SAMPLE_TEXT)
    digits = pytesseract.image_to_string(
        drawn("27182 kg"), config="--psm 7 -c tessedit_char_whitelist=0123456789")
    assert re.fullmatch(r"27182[0-9 ]*\n", digits), digits


def test_words_and_characters():
    stand_in()
    table = pytesseract.image_to_data(PAGE, output_type=pytesseract.Output.DICT)
    words = [row for row, level in enumerate(table["level"]) if level == 5]
    same([table["text"][row] for row in words], SAMPLE_TEXT.split())
    assert all(70 < table["conf"][row] <= 100 for row in words)
    near(tuple(min(table[edge][row] for row in words) for edge in ("left", "top")),
         ink_box(PAGE)[:2], 3)
    boxes = pytesseract.image_to_boxes(PAGE, output_type=pytesseract.Output.DICT)
    same("".join(map(str, boxes["char"])), "".join(SAMPLE_TEXT.split()))


def test_orientation():
    stand_in()
    report = pytesseract.image_to_osd(PAGE.rotate(-90, expand=True),
                                      output_type=pytesseract.Output.DICT)
    same((report["orientation"], report["rotate"], report["script"]), (90, 270, "Latin"))


def test_documents():
    stand_in()
    alto = ElementTree.fromstring(pytesseract.image_to_alto_xml(PAGE))
    same([word.get("CONTENT") for word in alto.iterfind(".//{*}String")], SAMPLE_TEXT.split())
    hocr, pdf = pytesseract.run_and_get_multiple_output(PAGE, ["hocr", "pdf"])
    words = ElementTree.fromstring(hocr).iterfind(".//*[@class='ocrx_word']")
    same(["".join(word.itertext()) for word in words], SAMPLE_TEXT.split())
    Path("out.pdf").write_bytes(pdf)
    same(run("pdftotext", "-raw", "out.pdf", "-").stdout.split(), SAMPLE_TEXT.split())


def test_a_missing_language_is_an_error_that_names_it():
    stand_in()
    try:
        pytesseract.image_to_string(PAGE, lang="nonesuch")
    except pytesseract.TesseractError as error:
        assert "Failed loading language 'nonesuch'" in error.message
    else:
        raise AssertionError("there was no error")
