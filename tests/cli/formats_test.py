"""The output formats, as other programs parse them."""

import json
import os
from pathlib import Path
from typing import Any
from unittest import SkipTest
from xml.etree import ElementTree

from PIL import Image, ImageDraw

from programs import SOURCE, draw, drawn, need_program, recto, run, same, tesseract

TEXT = 'Smith & Sons said "x < y" twice'
AWKWARD_NAME = os.fsdecode(b"a&b <'\">\t\x01\xe9.png")


def elements(path: str, tag: str) -> list[ElementTree.Element]:
    return ElementTree.parse(path).findall(f".//{{*}}{tag}")


def draw_table(path: str) -> str:
    page = drawn("\n".join(["", " " * 70, "", "", "", ""]))
    pen = ImageDraw.Draw(page)
    for row, cells in enumerate([("Item", "Price"), ("Bread", "2.50"), ("Butter", "4.75")]):
        for column, text in enumerate(cells):
            left, top = 40 + 400 * column, 20 + 100 * row
            page.paste(drawn(text), (left + 10, top))
            pen.rectangle((left, top, left + 400, top + 100), outline=0, width=2)
    page.save(path)
    return path


def test_words_and_file_names_survive_every_format() -> None:
    try:
        draw(AWKWARD_NAME, TEXT, kind="PNG")
    except OSError:
        raise SkipTest("this file system takes only UTF-8 names") from None
    for name in ("txt", "hocr", "alto", "page", "json"):
        recto(AWKWARD_NAME, "-f", name, "-o", name + ".out")
    words = Path("txt.out").read_text(encoding="utf-8").split()
    assert "&" in words and "<" in words, words
    in_xml = "a&b <'\">\t\ufffd\ufffd.png"

    same([span.text for span in elements("hocr.out", "span[@class='ocrx_word']")], words)
    assert in_xml in elements("hocr.out", "div")[0].attrib["title"]
    same([string.get("CONTENT") for string in elements("alto.out", "String")], words)
    same(elements("alto.out", "fileName")[0].text, in_xml)
    same([text.text for text in elements("page.out", "Word/{*}TextEquiv/{*}Unicode")], words)
    same(elements("page.out", "Page")[0].get("imageFilename"), in_xml)
    page = json.loads(Path("json.out").read_bytes())["pages"][0]
    same(page["blocks"][0]["paragraphs"][0]["lines"][0]["text"].split(), words)
    same(page["image"], "a&b <'\">\t\x01\ufffd.png")


def test_xml_of_several_pages_is_well_formed_with_unique_ids() -> None:
    need_program("xmllint")
    draw("three.tif", TEXT, "", "The last page")
    for name in ("hocr", "alto"):
        recto("three.tif", "-f", name, "-o", "out")
        run("xmllint", "--noout", "--nonet", "out")
        ids = [value for element in ElementTree.parse("out").iter()
               for key, value in element.items() if key.lower() == "id"]
        assert len(ids) == len(set(ids)) > 10, ids


def test_page_xml_has_a_file_for_each_page_that_names_the_input() -> None:
    recto(draw("a.tif", "harbour", "lantern"), "-o", "a.pdf")
    recto("a.pdf", "-o", "b.page.xml")
    tesseract("a.tif", "c", "page")
    for base, source in ("b", "a.pdf"), ("c", "a.tif"):
        same([(page.get("imageFilename"), page.findtext(".//{*}Unicode")) for number in (1, 2)
              for page in elements(f"{base}-000{number}.page.xml", "Page")],
             [(source, "harbour"), (source, "lantern")])


def points_of(element: ElementTree.Element, path: str) -> list[tuple[int, ...]]:
    return [tuple(map(int, point.split(","))) for child in element.findall(path)
            for point in child.attrib["points"].split()]


def test_page_xml_children_lie_inside_their_parents() -> None:
    for angle in 0, 2, 93:
        page = Image.open(draw_table("table.png"))
        page.paste(drawn("Quays, (jetties) & \u00c5ngstr\u00f6m"), (40, page.height - 100))
        page.rotate(angle, Image.BICUBIC, True, fillcolor=255).save("a.png")
        tesseract("a.png", "a", "-c", "hocr_char_boxes=1", "page")
        checked = 0
        for parent in elements("a.page.xml", "Coords/.."):
            outline = points_of(parent, "{*}Coords")
            inner = points_of(parent, "{*}Baseline") + points_of(parent, "*/{*}Coords")
            for (x0, y0), (x1, y1) in zip(outline, outline[1:] + outline[:1]):
                assert all((x1 - x0) * (y - y0) >= (y1 - y0) * (x - x0) for x, y in inner), angle
            checked += len(inner)
        assert checked > 100, checked


def test_json_agrees_with_its_schema_and_has_nothing_more() -> None:
    try:
        import jsonschema
    except ImportError:
        raise SkipTest("the Python module jsonschema is not installed") from None

    def closed(member: dict[str, Any]) -> dict[str, Any]:
        return {**member, "additionalProperties": False} if "properties" in member else member

    schema = json.loads((SOURCE / "docs/recto.schema.json").read_bytes(), object_hook=closed)
    result = json.loads(recto("-f", "json", draw("a.png", TEXT), draw_table("b.png")).stdout)
    jsonschema.validate(result, schema)
    same([cell["text"] for cell in result["pages"][1]["blocks"][0]["cells"]],
         ["Item", "Price", "Bread", "2.50", "Butter", "4.75"])


def test_markdown_renders_as_the_text_and_its_table() -> None:
    need_program("cmark-gfm")
    pages = draw("a.png", "Buy the *best* [fresh] bread."), draw_table("b.png")
    markdown = recto("-f", "md", *pages).stdout
    rendered = run("cmark-gfm", "-e", "table", input=markdown).stdout
    html = ElementTree.fromstring(f"<x>{rendered}</x>")
    same([element.tag for element in html], ["p", "hr", "table"])
    same(html[0].text, "Buy the *best* [fresh] bread.")
    same([cell.text for cell in html.iter("td")], ["Bread", "2.50", "Butter", "4.75"])
