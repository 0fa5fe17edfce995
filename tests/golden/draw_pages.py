"""Draws the pages of the golden files. They are committed, since rasterisers differ.

    python3 tests/golden/draw_pages.py [NAME]...     by default, those that are missing

A page is named KIND.LANGUAGES.png, and is read with those languages.
"""

import random
import sys
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

FOLDER = Path(__file__).parent / "pages"
PROSE = ("The ferry leaves the north pier at 7:45,\nand calls at both islands before noon.\n"
         "Bicycles travel free (dogs don't).")
COLUMNS = ["Rain fell on the hills\nfor most of the week,\nand the river rose to\n"
           "the top of its banks.\nTwo roads were shut.",
           "The school will open\nagain on Monday, if\nthe bridge is safe by\n"
           "then. Parents will be\ntold by letter."]
CELLS = [["Item", "Count", "Price"], ["Lamp", "12", "18.35"], ["Chair", "4", "120.00"],
         ["Rug", "7", "64.90"]]


def write(page, at, text, font="DejaVuSerif.ttf", size=28, fill="black", **options):
    ImageDraw.Draw(page).multiline_text(at, text, fill, ImageFont.truetype(font, size),
                                        spacing=size * 2 // 5, **options)
    return page


def blank(width=680, height=170, colour="white"):
    return Image.new("L" if colour == "white" else "RGB", (width, height), colour)


def prose(text=PROSE, **options):
    return write(blank(), (30, 28), text, **options)


def columns():
    page = write(blank(820, 320), (200, 20), "Floods in the valley", "DejaVuSans-Bold.ttf", 36)
    for index, text in enumerate(COLUMNS):
        write(page, (30 + 410 * index, 100), text)
    return page


def table(ruled):
    page = blank(640, 260)
    for row, cells in enumerate(CELLS):
        for column, text in enumerate(cells):
            left, top = 20 + 200 * column, 20 + 55 * row
            write(page, (left + 15, top + 12), text, "DejaVuSans.ttf")
            if ruled:
                ImageDraw.Draw(page).rectangle((left, top, left + 200, top + 55), None, 0, 2)
    return page


def sideways_label():
    page = write(blank(760, 330), (110, 40), PROSE + "\n\nTickets are sold on board.")
    page.paste(write(blank(300, 50), (10, 8), "Summer timetable").rotate(90, expand=True), (20, 15))
    return page


def drop_capital():
    page = write(blank(), (24, 10), "W", size=96)
    write(page, (135, 28), "inter came early that year, and\nthe harbour froze in November.")
    return write(page, (30, 110), "No boat left it until the spring.")


def reversed_bar():
    page = write(blank(680, 240), (30, 95), PROSE)
    ImageDraw.Draw(page).rectangle((15, 15, 665, 70), 0)
    return write(page, (30, 26), "Island services", "DejaVuSans-Bold.ttf", fill="white")


def specks():
    page, numbers = prose(), random.Random(1)
    for _ in range(700):
        page.putpixel((numbers.randrange(page.width), numbers.randrange(page.height)), 0)
    return page


def shadow():
    light = Image.linear_gradient("L").rotate(90).resize((680, 170)).point(lambda v: 90 + v // 2)
    return Image.composite(light, Image.new("L", light.size, 20), prose())


def curved():
    flat, page = prose(), blank(680, 200)
    for x in range(flat.width):
        page.paste(flat.crop((x, 0, x + 1, flat.height)), (x, (x - 340) ** 2 // 6000))
    return page


def picture():
    page = write(blank(680, 420), (30, 290), PROSE)
    cloud = Image.frombytes("L", (16, 8), random.Random(2).randbytes(128))
    page.paste(cloud.resize((480, 240), Image.NEAREST).point(lambda v: v // 2), (100, 20))
    return page


def vertical():
    page = blank(170, 400)
    for index, text in enumerate(["今日は朝から雨が降る", "川の水が高くなった"]):
        for row, letter in enumerate(text):
            write(page, (100 - 60 * index, 15 + 35 * row), letter, "NotoSerifCJK-Regular.ttc", 32)
    return page


def bulletin():
    """The page whose stages docs/architecture.md shows."""
    page = blank(560, 330)
    ImageDraw.Draw(page).rectangle((60, 16, 540, 56), 0)
    write(page, (150, 21), "Floods in the valley", "DejaVuSans-Bold.ttf", 24, "white")
    for index, text in enumerate(COLUMNS):
        write(page, (70 + 250 * index, 72), text, size=18)
    for row, cells in enumerate(CELLS[:3]):
        for column, text in enumerate(cells):
            left, top = 70 + 150 * column, 215 + 32 * row
            write(page, (left + 10, top + 6), text, "DejaVuSans.ttf", 18)
            ImageDraw.Draw(page).rectangle((left, top, left + 150, top + 32))
    label = write(blank(150, 30), (6, 4), "Received today", "DejaVuSans.ttf", 18)
    page.paste(label.rotate(90, expand=True), (14, 60))
    page = ImageOps.expand(page, (0, 30, 0, 10), 255)
    light = Image.linear_gradient("L").rotate(90).resize(page.size).point(lambda v: 170 + v // 4)
    return Image.composite(light, Image.new("L", page.size, 30),
                           page.rotate(1, Image.BICUBIC, fillcolor=255))


def two_levels(page):
    return page.point(lambda level: 255 * (level > 128)).convert("1")


PAGES = {
    "prose.eng": prose,
    "bilevel.eng": lambda: two_levels(prose()),
    "italic.eng": lambda: prose(font="LiberationSerif-Italic.ttf", size=32),
    "code.eng": lambda: prose("if (count > 10) {\n    total += 0.5;\n}", font="DejaVuSansMono.ttf"),
    "small.eng": lambda: write(blank(270, 70), (8, 8), PROSE, "DejaVuSans.ttf", 11),
    "large.eng": lambda: write(blank(760, 220), (30, 20), "Exit 42", "DejaVuSans.ttf", 160),
    "word.eng": lambda: write(blank(130, 40), (4, 2), "Harbour"),
    "blank.eng": blank,
    "blurred.eng": lambda: prose().filter(ImageFilter.GaussianBlur(1.8)),
    "specks.eng": specks,
    "shadow.eng": shadow,
    "curved.eng": curved,
    "skewed.eng": lambda: prose().rotate(2, Image.BICUBIC, True, fillcolor=255),
    "slanted.eng": lambda: prose().rotate(-12, Image.BICUBIC, True, fillcolor=255),
    "quarter-turn.eng": lambda: prose().rotate(90, expand=True),
    "upside-down.eng": lambda: prose().rotate(180),
    "reversed.eng": lambda: ImageOps.invert(prose()),
    "reversed-bar.eng": reversed_bar,
    "colour.eng": lambda: write(blank(colour=(0, 150, 0)), (30, 28), PROSE, fill=(255, 20, 20)),
    "columns.eng": columns,
    "ruled-table.eng": lambda: table(True),
    "plain-table.eng": lambda: table(False),
    "sideways-label.eng": sideways_label,
    "drop-capital.eng": drop_capital,
    "picture.eng": picture,
    "bulletin.eng": bulletin,
    "prose.deu": lambda: prose("Die Fähre legt früh am Morgen ab,\n"
                               "und die Straße führt zum Hafen."),
    "prose.fra": lambda: prose("Le bac part très tôt de la jetée :\nl’île est à une heure d’ici."),
    "mixed.eng+deu": lambda: prose("The sign said: Bitte Türen schließen.\n"
                                   "We closed them at once."),
    "prose.rus": lambda: prose("Паром уходит рано утром\nи возвращается к вечеру."),
    "prose.ara": lambda: prose("تغادر السفينة الميناء في الصباح\nوتعود في المساء بعد 12 ساعة",
                               font="NotoNaskhArabic-Regular.ttf", size=34, align="right"),
    "prose.hin": lambda: prose("नाव सुबह जल्दी निकलती है\nऔर शाम को वापस आती है",
                               font="NotoSansDevanagari-Regular.ttf", size=34),
    "prose.chi_sim": lambda: prose("渡船早上七点出发，中午到达。\n自行车可以免费上船。",
                                   font="NotoSerifCJK-Regular.ttc", size=34),
    "vertical.jpn_vert": vertical,
}

if __name__ == "__main__":
    for name in sys.argv[1:] or [name for name in PAGES if not (FOLDER / f"{name}.png").exists()]:
        PAGES[name]().save(FOLDER / f"{name}.png", optimize=True)
