#!/usr/bin/env python3
"""Draws plain pages for the fit, with what the detector's pictures lack: signs that stand alone,
tight crops, pale print, patterns, and dirt and show-through between the lines of good print."""

import argparse
import json
import lzma
import random
from pathlib import Path
from typing import Any

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageOps

SIZE = (760, 520)
FONTS = [f"{name}.ttf" for name in (
    "DejaVuSans", "DejaVuSerif", "DejaVuSansMono", "LiberationSans-Regular",
    "LiberationSerif-Regular", "LiberationMono-Regular", "LiberationSans-Bold")]
SIGNS = "+ - — % ? # = * ** ... $ & / : x 0 1 7 A I n/a (3) -4 5% 12 -q -E O 42 II".split()
BRACES = "{ } }; ); ] ]; })".split()


def draw_print(words: list[str], is_crop: bool) -> tuple[Image.Image, list[dict[str, Any]]]:
    size = random.choice([11, 14, 18, 24, 28, 32])
    font = ImageFont.truetype(random.choice(FONTS), size)
    page = Image.new("L", SIZE, 255)
    lines = []

    def put(text: str, x: int, y: int) -> None:
        grey = random.randint(90, 170) if random.random() < 0.06 else 0
        ImageDraw.Draw(page).text((x, y), text, grey, font, "ls")
        ends = [[x + dx, y - 0.35 * size] for dx in (0, font.getlength(text))]
        lines.append({"text": text, "height": 0.7 * size, "centres": ends})

    def phrase(count: int) -> str:
        start = random.randrange(len(words) - count)
        return " ".join(words[start:start + count])

    if is_crop:
        text = random.choice([*SIGNS, *"0123456789", *(phrase(1) for _ in range(15))])
        margin = random.randint(3, random.choice([12, 30, 150]))
        page = page.crop((0, 0, int(font.getlength(text)) + 2 * margin, size + 2 * margin))
        put(text, margin, margin + size * 3 // 4)
        return page, lines
    kind = random.choice(["table", "table", "code", "prose", "prose"])
    pitch = int(size * random.uniform(1.2, 3 if kind == "table" else 1.7))
    column = min(int(size * random.uniform(7, 12)), 290)
    rows = range(30 + size, SIZE[1] - size, pitch)[:random.randint(4, 12)]
    for row, y in enumerate(rows):
        if kind == "table":
            for x in range(30, SIZE[0] - 4 * size, column):
                put(phrase(1)[:8] if row == 0 or x == 30 else random.choice(SIGNS), x, y)
        elif kind == "code" and row % 2 == 1:
            put(random.choice(BRACES), 30, y)
        else:
            put(phrase(3 if kind == "code" else 100 // size + 3), 30 + row % 4 * size, y)
    if rows[-1] + 3 * size < SIZE[1] - 40:
        put(random.choice(["{}", "- {} -"]).format(random.randint(1, 30)), 360, SIZE[1] - 40)
    return page, lines


def pattern() -> Image.Image:
    """Dots or squares in a grid."""
    pitch = random.randint(4, 24)
    side = random.randint(2, pitch - 1)
    page = Image.new("L", (random.randint(200, 400), random.randint(150, 300)), 255)
    for y in range(0, page.height, pitch):
        for x in range(0, page.width, pitch):
            page.paste(0, (x, y, x + side, y + side))
    return page


def worn(page: Image.Image, back: Image.Image) -> Image.Image:
    if random.random() < 0.5:
        strength = random.uniform(0.12, 0.4)
        back = ImageOps.mirror(back).filter(ImageFilter.GaussianBlur(random.uniform(0.5, 1.5)))
        page = ImageChops.multiply(page, back.point(lambda v: 255 - (255 - v) * strength))
    for _ in range(random.choice([0, 0, 6, 60])):
        x, y = random.randrange(SIZE[0]), random.randrange(SIZE[1])
        end = (x + random.gauss(0, 5), y + random.gauss(0, 5))
        ImageDraw.Draw(page).line([(x, y), end], random.randint(0, 150), random.randint(1, 4))
    page = page.filter(ImageFilter.GaussianBlur(random.uniform(0, 0.8)))
    grain = Image.frombytes("L", SIZE, random.randbytes(SIZE[0] * SIZE[1]))
    return Image.blend(page, grain, 0.05)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with text/eng.txt.xz")
    parser.add_argument("output", type=Path)
    parser.add_argument("--count", type=int, default=720)
    options = parser.parse_args()
    random.seed(0)
    with lzma.open(options.data / "text/eng.txt.xz", "rt", encoding="utf-8") as file:
        words = file.read(200_000).split()
    options.output.mkdir(parents=True, exist_ok=True)
    for index in range(options.count):
        is_crop = index >= options.count // 3
        page, lines = draw_print(words, is_crop)
        if index % 12 == 1 and not is_crop:  # The blank back of a sheet.
            page, lines = Image.new("L", SIZE, 255), []
        if index % 7 == 0:  # Pale print, which is no darker than what shows through.
            page = Image.blend(Image.new("L", page.size, 255), page, random.uniform(0.06, 0.35))
        elif index % 3 > 0 and not is_crop:
            page = worn(page, draw_print(words, False)[0])
        if index % 24 == 2:
            page, lines = pattern(), []
        page.save(options.output / f"{index:05}.png", compress_level=1)
        (options.output / f"{index:05}.json").write_text(json.dumps(lines), "utf-8")


if __name__ == "__main__":
    main()
