"""Fills a sheet with what pages and screens hold: prose, tables, forms, lists and pictures."""

import math
import random
from dataclasses import dataclass, replace

import cv2
import numpy as np

from grounds import scenery
from material import Material
from sheet import Colour, Line, Sheet, Style, any_colour, chance, ink_for, log_uniform, luma


@dataclass(frozen=True)
class Area:
    left: float
    top: float
    right: float
    bottom: float
    ground: Colour

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def rows(self, height: float, pitch: float) -> list[float]:
        """The middles of as many rows as fit."""
        return list(np.arange(self.top + 0.75 * height, self.bottom - 0.75 * height, pitch))


def any_style(material: Material, height: float, ground: Colour, faint: float = 0.15) -> Style:
    large = height > 13
    effect = random.choices(("", "worn", "dots", "heavy", "thin"),
                            (16, 2, large, large, 3 * large))[0]
    return Style(material.face(), height, ink_for(ground, faint),
                 random.choices(("word", "capitals"), (4, 1))[0],
                 log_uniform(0.5 if large else 0.7, 1.25) if chance(0.3) else 1,
                 random.uniform(0.75, 1.4), log_uniform(0.5, 1.8), effect)


def rule(sheet: Sheet, style: Style, ends: tuple[float, float, float, float]) -> None:
    sheet.draw.line(ends, style.ink, max(1, round(style.height / 14)))


def leader(sheet: Sheet, style: Style, left: float, right: float, y: float) -> None:
    """A row of dots or dashes."""
    pitch = max(3, style.height * random.uniform(0.35, 1))
    thickness = max(1, round(style.height / 8))
    row = np.arange(max(1, round(right - left))) % pitch < random.choice((thickness, 0.6 * pitch))
    sheet.paint(np.tile(row.astype(np.uint8) * 255, (thickness, 1)), left, y, style.ink)


def prose(sheet: Sheet, area: Area, style: Style) -> None:
    tight = 1.35 if style.face.script.tall == "H" else 1.55
    pitch = max(7, style.height * random.choice((random.uniform(tight, 1.9),
                                                random.uniform(1.6, 2.8))))
    align = random.choice((-1, -1, 0, 0, 0.5, 1))
    for y in area.rows(style.height, pitch):
        if chance(0.06):
            continue
        line = replace(style, gap=style.gap * random.uniform(0.8, 1.8)) if align < 0 else style
        if chance(0.05):
            line = replace(line, face=sheet.material.face(), ink=ink_for(area.ground))
        width = area.width * (random.uniform(0.1, 0.8) if chance(0.2) else 1)
        end = sheet.write(line, area.left, y, width, area.ground, align=align)
        if chance(0.04):
            rule(sheet, line, (area.left, y + 0.68 * style.height, end, y + 0.68 * style.height))


def heading(sheet: Sheet, area: Area, style: Style) -> None:
    height = min(style.height * log_uniform(1.2, 4), area.height / 1.7, area.width / 4, 90)
    if height > style.height:
        large = replace(any_style(sheet.material, height, area.ground),
                        face=sheet.material.face(0.5))
        if chance(0.12):
            large = replace(large, kind="character", gap=random.uniform(0.6, 2))
        sheet.write(large, area.left, area.top + 0.8 * height, area.width, area.ground,
                    random.randint(1, 12), random.choice((0, 0.5)))
        area = replace(area, top=area.top + height * random.uniform(1.55, 2.2))
    random.choice((prose, table))(sheet, area, style)


def table(sheet: Sheet, area: Area, style: Style) -> None:
    height = style.height
    across, down = chance(0.4), chance(0.3)
    pitch = max(8, height * random.uniform(1.9 if across else 1.45, 3))
    margin = height * random.uniform(0.3 if down else 0.75, 1.3)
    rows = area.rows(height * 1.2, pitch)
    stripe = tuple(round(c + (i - c) * 0.12) for c, i in zip(area.ground, style.ink))
    for y in rows[::2] if chance(0.2) else ():
        sheet.draw.rectangle((area.left, y - pitch / 2, area.right, y + pitch / 2), stripe)
    lines = replace(style, ink=ink_for(area.ground, 0.4)) if chance(0.4) else style
    for y in rows if across else rows[:1] + rows[-1:]:
        if across or pitch > 1.7 * height:
            rule(sheet, lines, (area.left, y + pitch / 2, area.right, y + pitch / 2))
    x = area.left
    while rows and x < area.right - 3 * height:
        kind = random.choice(("number", "number", "number", style.kind, style.kind, "character"))
        heights = {"number": (3.5, 10), "character": (1.5, 5)}.get(kind, (5, 20))
        width = min(height * random.uniform(*heights), area.right - x - 2 * margin)
        align, filled = random.choice((0, 0, 0.5, 1)), random.choice((1, 1, 0.9, 0.5))
        words = {"number": random.choice((1, 1, 2)), "character": 1}.get(kind, 0)
        for y in rows:
            if chance(filled):
                sheet.write(style.but(kind=kind), x + margin, y, width, area.ground,
                            words or random.randint(1, 4), align)
        if down:
            rule(sheet, lines, (x, rows[0] - pitch / 2, x, rows[-1] + pitch / 2))
        x += width + 2 * margin


def comb(sheet: Sheet, area: Area, style: Style, x: float, y: float) -> None:
    """A row of boxes with a character in each of the first. They make one line."""
    pitch, half = style.height * random.uniform(1.25, 2), style.height * random.uniform(0.75, 1.1)
    count = min(int((area.right - x) / pitch), random.choice((1, 4, 8, 20)))
    if count < 1:
        return
    boxes = replace(style, ink=ink_for(area.ground, 0.3))
    top = y - half if chance(0.7) else y + half / 3
    for i in range(count + 1):
        rule(sheet, boxes, (x + i * pitch, top, x + i * pitch, y + half))
    for edge in (top, y + half) if top < y else (y + half,):
        rule(sheet, boxes, (x, edge, x + count * pitch, edge))
    first = len(sheet.lines)
    for i in range(random.randint(0, count + 2)):
        if i < count:
            sheet.write(style.but(kind="character"), x + i * pitch + 1, y, pitch - 2, area.ground,
                        1, 0.5)
    if parts := sheet.lines[first:]:
        sheet.lines[first:] = [Line(parts[0].left, parts[-1].right, parts[0].middle, style.height,
                                    parts[0].light, "".join(part.text for part in parts))]


def form(sheet: Sheet, area: Area, style: Style) -> None:
    """Labels with their values, as on forms, receipts and contents pages."""
    height = style.height
    kind = random.choice(("comb", "blank", "leader", "price", "price"))
    value = any_style(sheet.material, height, area.ground) if chance(0.5) else style
    for y in area.rows(1.5 * height, height * random.uniform(2.5 if kind == "comb" else 1.6, 3.3)):
        if chance(0.12):
            leader(sheet, style, area.left, area.right, y)
            continue
        x = sheet.write(style, area.left, y, area.width / 2, area.ground, random.randint(1, 4))
        x += 1.8 * height
        if kind == "comb":
            comb(sheet, area, value, x, y)
        elif kind == "blank":
            under = y + height * random.uniform(0.45, 0.9)
            rule(sheet, style, (x - height, under, area.right, under))
            sheet.write(value, x, y, area.right - x, area.ground, random.randint(0, 3))
        else:
            end = sheet.write(value.but(kind="number"), x, y, area.right - x, area.ground, 1, 1)
            if kind == "leader" and end > x:
                leader(sheet, style, x - height, sheet.lines[-1].left - height, y + 0.4 * height)


def controls(sheet: Sheet, area: Area, style: Style) -> None:
    """Rows of icons, labels and buttons."""
    height = style.height
    for y in area.rows(2 * height, height * random.uniform(3.1, 5)):
        x = area.left
        icons, buttons = random.choice((0, 0.7, 1, 1)), random.choice((0, 0, 0.3, 1))
        colour = ink_for(area.ground) if chance(0.5) else style.ink
        while x < area.right - 3 * height:
            if chance(icons):
                size = height * log_uniform(1, 2.8)
                sheet.icon(x, y, size, colour)
                x += size + height * random.uniform(0.4, 1.2)
                if chance(0.25):
                    continue
            width = min(height * random.uniform(5, 16), area.right - x)
            if width > 3 * height and chance(buttons):
                fill = any_colour() if chance(0.7) else area.ground
                half = height * random.uniform(0.9, 1.5)
                sheet.draw.rounded_rectangle((x, y - half, x + width, y + half),
                                             int(half * random.uniform(0, 0.8)), fill, colour)
                sheet.write(replace(style, ink=ink_for(fill)), x + height / 2, y, width - height,
                            fill, 2, 0.5)
                x += width + height
            else:
                x = sheet.write(style, x, y, width, area.ground, random.randint(1, 3))
                x += height * random.uniform(1.8, 5)


def figure(sheet: Sheet, area: Area, style: Style) -> None:
    """A photograph, bar code, matrix code or chart."""
    width, height = int(area.width), int(area.height)
    kind = random.random()
    if kind < 0.35:
        pixels = scenery(sheet.material, width, height)
        if chance(0.25):
            grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
            pixels = 255 - halftone(grey / 255, random.uniform(3, 7))
        sheet.paste(pixels, area.left, area.top)
    elif kind < 0.75:
        module = log_uniform(0.8, 5)
        size = (min(width, random.randint(40, 300)), min(height, random.randint(15, 120)))
        shape = (1 if chance(0.6) else int(size[1] / module) + 1, int(size[0] / module) + 1)
        bits = (np.random.random(shape) < 0.5).astype(np.uint8) * 255
        bits = cv2.blur(cv2.resize(bits, size, interpolation=cv2.INTER_NEAREST), (2, 1))
        sheet.symbol(bits, area.left, area.top, style.ink)
        prose(sheet, replace(area, top=area.top + size[1] + 2), style)
    else:
        xs = np.linspace(area.left, area.right, random.randint(5, 40))
        for _ in range(random.randint(1, 3)):
            ys = area.top + height * np.random.random(len(xs)) ** log_uniform(0.2, 3)
            colour, bars = ink_for(area.ground), chance(0.3)
            for x, y in zip(xs[:-1], ys) if bars else ():
                sheet.draw.rectangle((x, y, x + 0.6 * (xs[1] - xs[0]), area.bottom), colour)
            if not bars:
                sheet.draw.line(list(zip(xs, ys)), colour, random.randint(1, 3))


def halftone(coverage: np.ndarray, pitch: float) -> np.ndarray:
    down, across = (np.cos(np.arange(n, dtype=np.float32) * math.tau / pitch)
                    for n in coverage.shape)
    screen = np.outer(down, across) if chance(0.6) else np.add.outer(down, across) / 2
    return (np.clip((2 * coverage - 1 + screen) * 3 + 0.5, 0, 1) * 255).astype(np.uint8)


def panel(sheet: Sheet, area: Area, style: Style) -> tuple[Area, Style]:
    """Gives the area a ground of its own: a colour, a halftone screen, squares or a frame."""
    box = (area.left, area.top, area.right, area.bottom)
    kind = random.random()
    if kind < 0.6:
        area = replace(area, ground=any_colour())
        sheet.draw.rectangle(box, area.ground)
        style = replace(style, ink=ink_for(area.ground))
    elif kind < 0.75 and style.height > 11 and abs(luma(style.ink) - luma(area.ground)) > 100:
        coverage = np.full((int(area.height), int(area.width)), random.uniform(0.12, 0.35))
        sheet.paint(halftone(coverage, random.uniform(2.5, min(7, style.height / 3.5))), area.left,
                    area.top, style.ink)
    elif kind < 0.9:
        share, pitch = random.uniform(0.2, 0.7), style.height * random.uniform(0.9, 2.5)
        grid = replace(style, ink=tuple(round(g + (i - g) * share)
                                        for g, i in zip(area.ground, style.ink)))
        for y in np.arange(area.top, area.bottom, pitch):
            rule(sheet, grid, (area.left, y, area.right, y))
        for x in np.arange(area.left, area.right, pitch):
            rule(sheet, grid, (x, area.top, x, area.bottom))
    else:
        sheet.draw.rectangle(box, None, style.ink, random.randint(1, 3))
    inset = style.height * random.uniform(0.1, 0.8)
    return Area(area.left + inset, area.top + inset, area.right - inset, area.bottom - inset,
                area.ground), style


def fill(sheet: Sheet, area: Area, style: Style, depth: int = 0) -> None:
    """Divides the area at random, and fills each part."""
    height = style.height
    if area.width < 4 * height + 8 or area.height < 2 * height + 8:
        return
    if chance(0.16):
        area, style = panel(sheet, area, style)
    if depth < 3 and chance(0.75 - 0.15 * depth):
        share = random.uniform(0.25, 0.75)
        if area.width > 22 * height and chance(0.5):
            x, half = area.left + share * area.width, height * random.uniform(0.55, 1.6)
            parts = [replace(area, right=x - half), replace(area, left=x + half)]
            ends = (x, area.top, x, area.bottom)
        else:
            y, half = area.top + share * area.height, height * random.uniform(0.1, 1)
            parts = [replace(area, bottom=y - half), replace(area, top=y + half)]
            ends = (area.left, y, area.right, y)
        if area.height > 7 * height:
            if chance(0.2):
                rule(sheet, style, ends)
            for part in parts:
                other = any_style(sheet.material, max(4, height * log_uniform(0.7, 1.4)),
                                  area.ground) if chance(0.4) else style
                fill(sheet, part, other, depth + 1)
            return
    if depth == 0 or chance(0.93):
        random.choices((prose, heading, table, form, controls, figure),
                       (5, 2, 5, 3, 4, 2.5))[0](sheet, area, style)
