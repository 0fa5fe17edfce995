"""What the programs make of animations and of the newer formats."""

import json

from PIL import Image
from programs import SOURCE, drawn, need_program, recto, run, same, says

FILES = SOURCE / "tests/image/files"


def test_later_frames_of_an_animation_are_reported() -> None:
    first = drawn("harbour")
    second = drawn("lantern").resize(first.size)
    for name in "a.gif", "a.png", "a.webp":
        first.save(name, save_all=True, append_images=[second], lossless=True)
        result = recto(name)
        same(result.stdout, "harbour\n")
        says(result.stderr, name, "only the first of its frames was read")
        first.save(name, lossless=True)
        same(recto(name).stderr, "")


def test_a_turned_heic_photograph_reads_upright() -> None:
    page = json.loads(recto("-f", "json", FILES / "words.heic").stdout)["pages"][0]
    same((page["width"], page["height"], page["rotation"]), (240, 64, 0))
    same(page["blocks"][0]["paragraphs"][0]["lines"][0]["text"], "Quay seven")


def test_heif_and_jpeg_xl_make_upright_pdf_pages() -> None:
    need_program("pdftoppm")
    # The turned ones have 200 pixels an inch across, and 300 down.
    for name, height in ("turned.heic", 43), ("alpha.avif", 64), ("turned.jxl", 43):
        recto(FILES / name, "-o", "a.pdf")
        run("pdftoppm", "-gray", "-singlefile", "-scale-to", "128", "a.pdf", "a")
        page = Image.open("a.pgm")
        same(page.size, (128, height))
        quarters = [page.getpixel((x, y)) for y in (10, 38) for x in (32, 96)]
        assert all(abs(a - b) < 8 for a, b in zip(quarters, (88, 255, 128, 0))), (name, quarters)
