"""Tables in spreadsheets, saved pictures, and the depth of JSON."""

import csv
import json
import random
import re
from decimal import Decimal
from pathlib import Path
from urllib.parse import unquote

import openpyxl
from PIL import Image, ImageChops

from programs import draw, drawn, environment, need_program, recto, same, says

HEADER = ["Date", "Description", "Reference", "Paid out", "Paid in", "Balance"]
EDGES = [40, 100, 270, 350, 420, 490, 560]


def write_pdf(path, pages, ruled=False):
    """A table on each page, as the PDF's own text."""
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"",
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    for rows in pages:
        content = ""
        for i, row in enumerate(rows):
            for left, right, text in zip(EDGES, EDGES[1:], row):
                y = 380 - 18 * i
                content += f"BT /F 9 Tf {left + 5} {y} Td <{text.encode('cp1252').hex()}> Tj ET\n"
                content += f"{left} {y - 6} {right - left} 18 re S\n" * ruled
        objects.append(f"<</Length {len(content)}>>stream\n{content}endstream".encode())
        objects.append(
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 420]/Contents %d 0 R"
            b"/Resources<</Font<</F 3 0 R>>>>>>" % len(objects)
        )
    kids = " ".join(f"{5 + 2 * i} 0 R" for i in range(len(pages)))
    objects[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>".encode()
    data, table = b"%PDF-1.4\n", b"0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    count = len(objects) + 1
    Path(path).write_bytes(
        data
        + b"xref\n0 %d\n%strailer<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n"
        % (count, table, count, len(data))
    )
    need_program("pdftotext")
    return path


def statement(count):
    dice, balance, rows = random.Random(1), Decimal(5000), []
    for day in range(count):
        amount, credit = Decimal(dice.randint(100, 150000)) / 100, day % 5 == 2
        balance += amount if credit else -amount
        shown = [f"{amount:,.2f}", ""][:: -1 if credit else 1]
        rows.append(
            [
                f"{day // 2 + 1:02} Mar",
                dice.choice(["Card payment", "Standing order Rent"]),
                f"{dice.randint(0, 200000):06}",
                *shown,
                f"{balance:,.2f}",
            ]
        )
    return rows


def test_a_statement_of_three_pages_is_one_table_that_adds_up():
    rows = statement(45)
    write_pdf("bank.pdf", [[HEADER, *rows[:17]], [HEADER, *rows[17:34]], rows[34:]])
    recto("bank.pdf", "-f", "xlsx,csv,md", "-o", "bank")
    sheets = openpyxl.load_workbook("bank.xlsx").worksheets
    same(len(sheets), 1)
    header, *body = sheets[0].values
    same(list(header), HEADER)
    same([list(row[:3]) for row in body], [row[:3] for row in rows])
    balance = 5000
    for *_, out, paid_in, shown in body:
        balance += (paid_in or 0) - (out or 0)
        assert abs(balance - shown) < 0.001, (balance, shown)
    with open("bank.csv", newline="", encoding="utf-8") as file:
        same(list(csv.reader(file)), [HEADER] + [[c.replace(",", "") for c in row] for row in rows])
    same(len(re.findall(r"(?m)^\| ---", Path("bank.md").read_text())), 1)


def test_no_text_becomes_a_formula_in_a_workbook():
    dice = random.Random(2)
    parts = ["=", "+", "-", "@", "A1", "SUM(", ")", "<r>", "</r>", "&", '"', "{=", "}", "_x0041_"]
    texts = ["".join(dice.choices(parts, k=dice.randint(2, 3))) + "B" for _ in range(34)]
    rows = [[*row[:1], text, *row[2:]] for row, text in zip(statement(34), texts)]
    write_pdf("odd.pdf", [[HEADER, *rows[:17]], [HEADER, *rows[17:]]], ruled=True)
    recto("odd.pdf", "-o", "odd.xlsx")
    cells = openpyxl.load_workbook("odd.xlsx").worksheets[0]["B"][1:]
    same([(cell.data_type, cell.value) for cell in cells], [("s", text) for text in texts])


def test_a_workbook_is_the_same_each_time_and_leaves_nothing_behind():
    write_pdf("bank.pdf", [[HEADER, *statement(5)]])
    Path("scratch").mkdir()
    for name in "a.xlsx", "b.xlsx":
        recto("bank.pdf", "-o", name, env=environment(SOURCE_DATE_EPOCH="86400", TMPDIR="scratch"))
    same(Path("a.xlsx").read_bytes(), Path("b.xlsx").read_bytes())
    same(list(Path("scratch").iterdir()), [])
    same(openpyxl.load_workbook("a.xlsx").properties.created.year, 1970)


def test_a_page_without_a_table_gets_a_warning():
    draw("note.png", "Nothing but a line of words")
    for name in "note.csv", "note.xlsx":
        says(recto("note.png", "-o", name).stderr, name, "no table")
    says(
        recto("note.png", "-o", "lost.xlsx", status=1, env=environment(TMPDIR="missing")).stderr,
        "missing",
        "TMPDIR",
    )
    assert not Path("lost.xlsx").exists()


def test_a_picture_is_saved_upright_and_linked_in_its_place():
    photo = Image.merge(
        "RGB",
        [
            Image.linear_gradient("L").point(lambda level: level // 2),
            Image.effect_mandelbrot((256, 256), (-2, -1, 1, 1), 40).point(lambda level: level // 3),
            Image.new("L", (256, 256), 60),
        ],
    ).resize((500, 320))
    page = Image.new("RGB", (1200, 1000), "white")
    page.paste(drawn("The harbour lies under the hill,\nand the boats come in at dusk."), (40, 20))
    page.paste(photo, (200, 320))
    page.paste(
        drawn("Every spring the quay is mended,\nand the lamps are painted again."), (40, 700)
    )
    Path("in").mkdir()
    page.rotate(90, expand=True).save("in/a (b).png")
    for _ in range(2):  # The second run must not take the pictures for inputs.
        recto("in", "-d", "out", "-f", "md,html,json", "--pictures", "in/my figures")
    [file] = Path("in/my figures").iterdir()
    markdown = Path("out/a (b).md").read_text()
    link = re.search(r"(?s)dusk.*!\[\]\((\S+)\).*Every", markdown)[1]
    assert Path("out", unquote(link)).samefile(file), link
    for name in "out/a (b).html", "out/a (b).json":
        assert f'"{link}"' in Path(name).read_text(), name
    saved = Image.open(file)
    assert all(abs(a - b) < 20 for a, b in zip(saved.size, photo.size)), saved.size
    small = [picture.convert("RGB").resize((4, 4)) for picture in (saved, photo)]
    assert max(high for _, high in ImageChops.difference(*small).getextrema()) < 25


def test_detail_sets_how_deep_json_goes():
    draw("note.png", "Two words")

    def line(*options):
        page = json.loads(recto("note.png", "-f", "json", *options).stdout)["pages"][0]
        return page["blocks"][0]["paragraphs"][0]["lines"][0]

    whole = line()
    same(line("--detail", "character"), whole)
    for word in whole["words"]:
        del word["characters"]
    same(line("--detail", "word"), whole)
    del whole["words"]
    same(line("--detail", "line"), whole)
    says(recto("note.png", "--detail", "page", status=2).stderr, "line, word or character")
