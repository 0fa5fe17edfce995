"""Turns X11's bitmap fonts, which are like those of tills and terminals, into outline fonts."""

import gzip
import io
import re
from pathlib import Path
from typing import Iterator, Sequence

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL.PcfFontFile import PcfFontFile

EM = 2000
CAPITAL_HEIGHT = 1400
MOST_PINS = 10  # In a capital's height.
OCTAGON = [(-0.2, 0.5), (0.2, 0.5), (0.5, 0.2), (0.5, -0.2),
           (0.2, -0.5), (-0.2, -0.5), (-0.5, -0.2), (-0.5, 0.2)]

Contour = Sequence[tuple[float, float]]


def contours(row: str, left: int, top: int, dotted: bool) -> Iterator[Contour]:
    for run in re.finditer("#" if dotted else "#+", row):
        start, end = left + run.start(), left + run.end()
        if dotted:
            yield [(start + 0.5 + x, top - 0.5 + y) for x, y in OCTAGON]
        else:
            yield [(start, top), (end, top), (end, top - 1), (start, top - 1)]


def write_font(bitmaps: PcfFontFile, pixel: float, dotted: bool, path: Path) -> None:
    glyphs = {".notdef": TTGlyphPen(None).glyph()}
    advances = {".notdef": 0}
    names = {}
    for code in [*range(0x20, 0x7F), *range(0xA1, 0x100)]:
        # Older fonts have a quotation mark for the grave accent.
        if not bitmaps.glyph[code] or chr(code) in "`\N{SOFT HYPHEN}":
            continue
        (advance, _), (left, top, _, _), _, image = bitmaps.glyph[code]
        pen = TTGlyphPen(None)
        for y in range(image.height):
            row = "".join(" #"[bool(image.getpixel((x, y)))] for x in range(image.width))
            for contour in contours(row, left, -top - y, dotted):
                first, *others = ((round(x * pixel), round(y * pixel)) for x, y in contour)
                pen.moveTo(first)
                for point in others:
                    pen.lineTo(point)
                pen.closePath()
        names[code] = f"uni{code:04X}"
        glyphs[names[code]] = pen.glyph()
        advances[names[code]] = round(advance * pixel)

    font = FontBuilder(EM)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(names)
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics({name: (advances[name], getattr(glyph, "xMin", 0))
                                 for name, glyph in glyphs.items()})
    font.setupHorizontalHeader(ascent=EM, descent=-EM // 4)
    font.setupNameTable({"familyName": path.stem, "styleName": "Regular"})
    font.setupOS2(usWeightClass=700 if "B" in path.stem else 400)
    font.setupPost()
    font.save(path)


def convert(source: Path, name: str, folder: Path) -> None:
    """Writes NAME.ttf with square pixels and, if the font is small enough, NAME-dots.ttf."""
    bitmaps = PcfFontFile(io.BytesIO(gzip.decompress(source.read_bytes())))
    # Pillow numbers the glyphs from 0 even if the font starts at 1.
    if bitmaps.glyph[ord(" ")][3].getbbox():
        bitmaps.glyph.insert(0, None)
    _, (_, top, _, _), _, image = bitmaps.glyph[ord("H")]
    rows = -top - image.getbbox()[1]
    write_font(bitmaps, CAPITAL_HEIGHT / rows, False, folder / f"{name}.ttf")
    if rows <= MOST_PINS:
        write_font(bitmaps, CAPITAL_HEIGHT / rows, True, folder / f"{name}-dots.ttf")
