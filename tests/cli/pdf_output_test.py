"""Searchable PDF, as other programs see it."""

import re
from pathlib import Path
from typing import Any, Callable
from unittest import SkipTest
from xml.etree import ElementTree

from PIL import Image, ImageChops, ImageCms, ImageFilter, ImageOps, features

from pdfs import (assert_sound, difference, images_in, mupdf_text, pdf_js_text, poppler_text,
                  rendered, words)
from programs import (draw, drawn, environment, need_language, need_program, recto, run, same,
                      tesseract)

LATIN = ("The quick brown fox (and a friend) jumps over\n"
         "the lazy dog, and runs far away into the hills\n"
         "where nobody will ever think of looking for it.")
ARABIC = "ذهب الولد إلى المدرسة مع أخيه\nوكان الطقس جميلا عندما وصل القطار"
CHINESE = "今天天气很好，我们一起去公园散步。\n学习是一件需要长期坚持的事情。"
PAGES = {"eng": (LATIN, "DejaVuSerif.ttf"), "ara": (ARABIC, "NotoNaskhArabic-Regular.ttf"),
         "chi_sim": (CHINESE, "NotoSerifCJK-Regular.ttc")}


def check_text(viewer: Callable[[str], str]) -> None:
    if not features.check("raqm"):
        raise SkipTest("Pillow cannot shape Arabic without Raqm")
    for language, (text, font) in PAGES.items():
        need_language(language)
        drawn(text, font).save("page.png", dpi=(300, 300))
        recto("page.png", "-l", language, "-o", "page", "-f", "pdf", "-f", "txt")
        read = words(Path("page.txt").read_text())
        assert len(set("".join(read)) & set(text)) > len(set(text)) * 3 / 4, read
        same(words(viewer("page.pdf")), read)


def test_poppler_gives_the_words_back_in_order() -> None:
    check_text(poppler_text)


def test_mupdf_gives_the_words_back_in_order() -> None:
    check_text(mupdf_text)


def test_pdf_js_gives_the_words_back_in_order() -> None:
    check_text(pdf_js_text)


def test_the_words_survive_ghostscript() -> None:
    def after_ghostscript(viewer: Callable[[str], str], pdf: str) -> str:
        run("gs", "-q", "-sDEVICE=pdfwrite", "-dAutoRotatePages=/None", "-o", "again.pdf", pdf)
        return viewer("again.pdf")

    need_program("gs")
    check_text(lambda pdf: after_ghostscript(poppler_text, pdf))
    check_text(lambda pdf: after_ghostscript(pdf_js_text, pdf))


def coloured_page() -> Image.Image:
    return ImageOps.colorize(drawn("harbour"), "navy", "wheat")


def test_jpeg_and_jpeg_2000_are_embedded_untouched() -> None:
    page = coloured_page()
    for name, mode in [("a.jpg", "L"), ("b.jpg", "RGB"), ("c.jpg", "CMYK"), ("d.jp2", "RGB")]:
        page.convert(mode).save(name, quality=95)
        with open(name, "rb") as file:
            recto("-", "--dpi", "100", "-o", "out.pdf", stdin=file)
        assert_sound("out.pdf")
        assert Path(name).read_bytes() in Path("out.pdf").read_bytes(), name
        assert difference(rendered("out.pdf", 100), page.convert(mode)) < 12, name


def test_other_images_lose_nothing() -> None:
    colour = coloured_page()
    grey = drawn("harbour")
    bits = grey.convert("1", dither=0)
    clear = Image.merge("LA", (Image.new("L", grey.size), ImageOps.invert(grey)))
    cases: list[tuple[str, Image.Image, dict[str, Any], str]] = [
        ("a.png", colour, {}, "rgb 8 image"),
        ("b.png", colour.quantize(16), {"bits": 4}, "index 4 image"),
        ("c.png", bits, {}, "gray 1 ccitt"),
        ("d.png", clear, {}, "gray 8 image"),
        ("e.tif", bits, {"compression": "group4"}, "gray 1 ccitt"),
        ("f.tif", bits, {"compression": "group4", "tiffinfo": {262: 0}}, "gray 1 ccitt"),
        ("g.tif", bits, {"compression": "group3"}, "gray 1 ccitt"),
        ("h.tif", Image.blend(grey, Image.effect_noise(grey.size, 40), 0.1), {}, "gray 8 image"),
        ("i.bmp", colour, {}, "rgb 8 image")]
    for name, image, options, kind in cases:
        image.save(name, **options)
        recto(name, "--dpi", "100", "-o", "out.pdf")
        assert_sound("out.pdf")
        same(images_in("out.pdf"), [f"{image.width}x{image.height} {kind} 100x100"])
        same((name, difference(rendered("out.pdf", 100), grey if image is clear else image)),
             (name, 0))


def test_png_data_is_passed_through() -> None:
    coloured_page().save("a.png", compress_level=9)
    recto("a.png", "-o", "a.pdf")
    png = Path("a.png").read_bytes()
    assert png[png.index(b"IDAT") + 4:-16] in Path("a.pdf").read_bytes()


def test_pages_are_shown_upright_but_kept_as_stored_for_ocrmypdf() -> None:
    page = drawn(LATIN)
    exif = Image.Exif()
    exif[274] = 5
    page.transpose(Image.ROTATE_90).save("turned.png", dpi=(100, 100))
    page.transpose(Image.TRANSPOSE).save("tagged.png", dpi=(100, 100), exif=exif)
    for name in "turned.png", "tagged.png":
        recto(name, "-o", "upright.pdf")
        same(difference(rendered("upright.pdf", 100), page), 0)
        same(words(poppler_text("upright.pdf")), LATIN.split())
        tesseract(name, "stored", "pdf")
        same(difference(rendered("stored.pdf", 100), Image.open(name)), 0)


def test_a_fax_keeps_its_shape() -> None:
    page = drawn("harbour").resize((408, 98)).convert("1", dither=0)
    page.save("fax.tif", dpi=(204, 98))
    recto("fax.tif", "-o", "fax.pdf")
    same(rendered("fax.pdf", 100).size, (200, 100))


def visible_text(pdf: str, resolution: int) -> Image.Image:
    """White where the glyphs of the text layer are, which are boxes."""
    need_program("qpdf")
    run("qpdf", "--qdf", pdf, "plain.pdf")
    plain = Path("plain.pdf").read_bytes()
    Path("visible.pdf").write_bytes(plain.replace(b"3 Tr", b"0 Tr").replace(b"/Im1 Do", b" " * 7))
    return ImageOps.invert(rendered("visible.pdf", resolution).convert("L"))


def area(mask: Image.Image) -> int:
    return sum(mask.histogram()[128:])


def test_the_text_lies_on_the_print() -> None:
    for angle in 0, 0.7, -4, 90, 187:
        drawn(LATIN).rotate(angle, Image.BICUBIC, True, fillcolor=255).save("a.png", dpi=(100, 100))
        recto("a.png", "-o", "upright.pdf")
        tesseract("a.png", "stored", "pdf")
        for pdf in "upright.pdf", "stored.pdf":
            ink = ImageOps.invert(rendered(pdf, 100).convert("L"))
            text = visible_text(pdf, 100)
            near_ink = ink.filter(ImageFilter.MaxFilter(25))
            assert area(ImageChops.darker(ink, text)) > 0.95 * area(ink), (angle, pdf)
            assert area(ImageChops.darker(near_ink, text)) > 0.95 * area(text), (angle, pdf)
            same(words(mupdf_text(pdf)), LATIN.split())
            same("".join(words(pdf_js_text(pdf))), "".join(LATIN.split()))  # See docs/pdf.md.
        same(words(poppler_text("upright.pdf", "-raw")), LATIN.split())


def test_phrases_on_a_skewed_page_survive_poppler() -> None:
    lines = [line + " " + line.lower() for line in LATIN.splitlines()]
    for angle in 1, 3, -3, 8, 93:
        drawn("\n".join(lines)).rotate(angle, Image.BICUBIC, True, fillcolor=255).save("a.png")
        recto("a.png", "-o", "a", "-f", "pdf", "-f", "txt")
        read = Path("a.txt").read_text().splitlines()
        same([len(line.split()) for line in read], [len(line.split()) for line in lines])
        for viewer in poppler_text, mupdf_text:
            same((angle, viewer("a.pdf").strip().splitlines()), (angle, read))


def test_a_skewed_arabic_line_survives_poppler() -> None:
    need_language("ara")
    line = drawn(ARABIC.replace("\n", " "), PAGES["ara"][1])
    line.rotate(4, Image.BICUBIC, True, fillcolor=255).save("a.png")
    recto("a.png", "-l", "ara", "-o", "a", "-f", "pdf", "-f", "txt")
    assert Path("a.txt").read_text().split()[:2] == ARABIC.split()[:2]
    same(words(poppler_text("a.pdf")), Path("a.txt").read_text().split())


def test_pdfa_has_what_the_standard_asks_for() -> None:
    page = coloured_page().convert("CMYK")
    page.save("a.jpg", quality=95)
    recto("a.jpg", "--pdfa", "--dpi", "100", "--title", "Quay & boat", "-o", "a.pdf")
    assert_sound("a.pdf")
    assert difference(rendered("a.pdf", 100), page) < 12
    same(words(poppler_text("a.pdf")), ["harbour"])
    pdf = Path("a.pdf").read_bytes()
    assert b"/DeviceCMYK" not in pdf and re.search(rb"/ID\[(<\w{32}>)\1\]", pdf)
    xmp = ElementTree.fromstring(run("pdfinfo", "-meta", "a.pdf").stdout)
    same([xmp.findtext(".//{*}" + name) for name in ("part", "conformance", "li")],
         ["2", "B", "Quay & boat"])
    intent = re.search(rb"/S/GTS_PDFA1.*/DestOutputProfile (\d+)", pdf)
    assert intent
    with open("a.icc", "wb") as file:
        run("qpdf", f"--show-object={int(intent[1])}", "--raw-stream-data", "a.pdf", stdout=file)
    colours = coloured_page()
    as_srgb = ImageCms.profileToProfile(colours, "a.icc", ImageCms.createProfile("sRGB"))
    assert difference(as_srgb, colours) < 0.5


def test_a_selection_fits_the_word() -> None:
    drawn(LATIN).save("a.png", dpi=(72, 72))
    recto("a.png", "-o", "a", "-f", "pdf", "-f", "tsv")
    rows = [row.split("\t") for row in Path("a.tsv").read_text().splitlines() if row[0] == "5"]
    boxes = re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)"',
                       poppler_text("a.pdf", "-bbox"))
    same(len(boxes), len(LATIN.split()))
    for row, box in zip(rows, boxes):
        left, top, width, height = map(int, row[6:10])
        x0, y0, x1, y1 = map(float, box)
        assert abs(x0 - left) <= 3 and abs(x1 - left - width) <= 3, (row, box)
        assert y0 <= top + 2 and y1 >= top + height - 2 and y1 - y0 < 50, (row, box)


def test_the_text_only_variant_is_what_ocrmypdf_expects() -> None:
    files = []
    for text in "harbour", "lantern":
        tesseract(draw("a.png", text), "a", "-c", "textonly_pdf=1", "pdf")
        assert_sound("a.pdf")
        same((images_in("a.pdf"), words(poppler_text("a.pdf"))), ([], [text]))
        files.append(Path("a.pdf").read_bytes())
    font_end = files[0].index(b"/ToUnicode")
    same(files[0][:font_end], files[1][:font_end])
    assert re.search(rb"/Resources<</Font<</f-0-0 \d+ 0 R>>>>/Contents \d+ 0 R", files[0])


def test_a_document_is_the_same_in_every_run() -> None:
    draw("a.tif", "first", " ", "third")
    title = "Tom (& \\ Jerry) \u00e9\U0001f600"
    for threads in "1", "3":
        recto("a.tif", "-j", threads, "--title", title, "-o", threads + ".pdf",
              env=environment(SOURCE_DATE_EPOCH="86400"))
    same(Path("1.pdf").read_bytes(), Path("3.pdf").read_bytes())
    assert_sound("1.pdf")
    same([page.strip() for page in poppler_text("1.pdf").split("\f")], ["first", "", "third", ""])
    info = run("pdfinfo", "-isodates", "1.pdf").stdout
    assert title in info and "1970-01-02T00:00:00" in info, info


def test_the_drawing_and_the_ink_show_every_page() -> None:
    draw("a.tif", "harbour", "a longer second page")
    sizes = [drawn(text).size for text in ("harbour", "a longer second page")]
    recto("a.tif", "--draw", "a.png")
    drawing = Image.open("a.png")
    same(drawing.size, (sizes[1][0], sizes[0][1] + sizes[1][1]))
    red, green, _ = drawing.split()
    assert area(ImageChops.subtract(green, red, 0.5)) > 5000, "sure words are green"

    tesseract("a.tif", "b", "get.images")
    ink = Image.open("b.processed.tif")
    same((ink.mode, ink.n_frames, Path("b.txt").exists()), ("1", 2, True))
    assert difference(ink, drawn("harbour")) < 6


def test_straighten_crops_levels_and_lights_a_photograph() -> None:
    sheet = ImageOps.expand(drawn(LATIN).convert("L"), 60, 255)
    light = Image.linear_gradient("L").resize(sheet.size).point(lambda level: 140 + level // 4)
    photo = ImageOps.expand(ImageChops.multiply(sheet, light), 200, 30)
    photo.rotate(9, Image.BICUBIC, fillcolor=30).save("photo.png", dpi=(100, 100))
    recto("photo.png", "--straighten", "-o", "a.pdf")
    assert_sound("a.pdf")
    same(words(poppler_text("a.pdf")), words(LATIN))
    page = rendered("a.pdf", 100).convert("L")
    assert abs(page.width - sheet.width) < 30 and abs(page.height - sheet.height) < 30, page.size
    assert min(page.getpixel((page.width // 2, y)) for y in (30, page.height - 30)) > 245
    ink = ImageOps.invert(ImageOps.crop(page, 30)).point(lambda level: level > 128).getbbox()
    first = re.search(r'<word xMin="(.*?)"', poppler_text("a.pdf", "-bbox"))
    assert first and abs(float(first[1]) * 100 / 72 - ink[0] - 30) < 6

    assert "kept as they are" in recto("a.pdf", "--straighten", "-o", "b.pdf").stderr
