"""recto-tesseract --psm 0 and --psm 2."""

import math
import os
import re
from pathlib import Path

from PIL import Image
from programs import SAMPLE, drawn, need_language, same, says, tesseract

PAGE = Image.open(SAMPLE).convert("L")
RUSSIAN = """Пароход уходит от северной пристани
каждое утро, пока рынок ещё закрыт,
и возвращается вечером с письмами.
Смотритель маяка записывает в журнал
все суда, которые проходят мимо."""
GEORGIAN = """გემი ყოველ დილით გადის ნავსადგურიდან
სანამ ბაზარი ჯერ კიდევ დაკეტილია
და საღამოს წერილებით ბრუნდება უკან
შუქურის მცველი ყველა გემს იწერს"""


def report(page: Image.Image, *options: str) -> dict[str, str]:
    page.save("a.png")
    result = tesseract("a.png", "stdout", "--psm", "0", *options)
    same(result.stderr, "")
    return dict(line.split(": ") for line in result.stdout.splitlines())


def test_the_report_has_tesseracts_six_lines() -> None:
    PAGE.rotate(-90, expand=True).save("a.png")
    tesseract("-l", "osd", "--oem", "1", "--psm", "0", "a.png", "o", "pdf")
    assert re.fullmatch(
        r"Page number: 0\nOrientation in degrees: 90\nRotate: 270\n"
        r"Orientation confidence: \d\d\.\d\d\nScript: Latin\nScript confidence: \d+\.\d\d\n",
        Path("o.osd").read_text())
    same(sorted(os.listdir()), ["a.png", "o.osd"])


def test_every_turn_is_found_with_the_confidence_that_clients_need() -> None:
    for angle in 0, 90, 180, 270:
        found = report(PAGE.rotate(-angle, expand=True))
        same(found["Orientation in degrees"], str(angle))
        assert float(found["Orientation confidence"]) > 14, found


def test_other_scripts_are_tried_when_latin_does_not_fit() -> None:
    need_language("rus")
    found = report(drawn(RUSSIAN).rotate(180))
    same((found["Rotate"], found["Script"]), ("180", "Cyrillic"))


def test_a_script_without_a_model_is_never_confidently_wrong() -> None:
    for angle in 0, 90, 180, 270:
        found = report(drawn(GEORGIAN).rotate(-angle, expand=True))
        right = found["Orientation in degrees"] == str(angle)
        assert right or float(found["Orientation confidence"]) < 12, found


def test_with_too_little_evidence_a_crop_is_upright() -> None:
    for text in "7", "No", "96.0", "mow", "pound":
        for angle in 0, 90, 180, 270:
            found = report(drawn(text).rotate(-angle, expand=True))
            sure = float(found["Orientation confidence"]) >= 2
            same((text, found["Orientation in degrees"]), (text, str(angle) if sure else "0"))


def test_the_skew_is_in_radians_on_standard_error() -> None:
    PAGE.rotate(-3, Image.Resampling.BICUBIC, fillcolor=255).save("a.png")
    result = tesseract("a.png", "o", "--psm", "2")
    shape = r"Orientation: 0\nWritingDirection: 0\nTextlineOrder: 2\nDeskew angle: (0\.\d{4})\n"
    match = re.fullmatch(shape, result.stderr)
    assert match and abs(float(match[1]) - math.radians(3)) < 0.003, result
    same((result.stdout, os.listdir()), ("", ["a.png"]))


def test_blank_and_missing_pages_end_as_clients_expect() -> None:
    Image.new("L", (600, 400), 255).save("a.png")
    same(report(Image.open("a.png"))["Rotate"], "0")
    result = tesseract("a.png", "-", "--psm", "2", status=1)
    same(result.stdout + result.stderr, "")
    says(tesseract("missing.png", "-", "--psm", "2", status=2).stderr, "missing.png")
