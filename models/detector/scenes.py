"""The kinds of picture, and what scanners, cameras and compression do to them."""

import math
import random
from dataclasses import replace

import cv2
import numpy as np

from grounds import scenery, shaded
from layouts import Area, any_style, controls, fill
from material import Array, Material
from picture import Picture, view
from sheet import Colour, Sheet, Style, any_colour, chance, ink_for, log_uniform, tinted

EFFECTS = {"": 10, "outline": 3, "shadow": 3, "hollow": 0.7, "heavy": 2, "gradient": 1.5,
           "worn": 1, "dots": 0.3}


def page(material: Material, size: int, ground: Colour, smallest: float) -> Sheet:
    height = log_uniform(smallest, 22 if chance(0.8) else 40)
    sheet = Sheet(material, size, size, ground)
    margin = random.uniform(2, 20)
    fill(sheet, Area(margin, margin, size - margin, size - margin, ground),
         any_style(material, height, ground))
    return sheet


def paper() -> Colour:
    return tinted(random.uniform(190, 275), random.choice((0, 3, 10)))


def show_through(material: Material, pixels: Array) -> Array:
    """Adds the blurred mirror image of the other side."""
    back = np.asarray(page(material, pixels.shape[0], (255, 255, 255), 9).image.convert("L"))
    ink = cv2.GaussianBlur(255 - back[:, ::-1], (0, 0), random.uniform(1, 2.2))
    return cv2.addWeighted(pixels, 1, cv2.cvtColor(ink, cv2.COLOR_GRAY2RGB),
                           -random.uniform(0.04, 0.16), 0)


def lit(material: Material, pixels: Array) -> Array:
    """Uneven light, with the edges of shadows and creases."""
    size = pixels.shape[0]
    small = size // 4
    light = random.uniform(0.65, 1) + random.uniform(0, 0.12) * material.field(small, small, 40)
    for _ in range(random.randint(0, 2)):
        edge = material.field(small, small, log_uniform(12, 60)) * log_uniform(2, 40)
        light = light * (1 - random.uniform(0.05, 0.45) * np.clip(edge, 0, 1))
    gains = cv2.merge([cv2.convertScaleAbs(light, alpha=random.gauss(200, 7)) for _ in range(3)])
    return cv2.multiply(pixels, cv2.resize(gains, (size, size)), scale=1 / 200)


def worn(material: Material, picture: Picture, noise: float) -> None:
    """Blur that leaves the smallest text legible, noise and JPEG."""
    pixels, size = picture.pixels, picture.size
    smallest = picture.smallest_height()
    softness = random.random()
    if softness < 0.35 and smallest > 7:  # A small picture that has been enlarged.
        side = round(size / random.uniform(1.2, min(3, smallest / 4.5)))
        pixels = cv2.resize(cv2.blur(pixels, (3, 3)) if side < size / 2 else pixels, (side, side))
    elif softness < 0.65:
        sigmas = [random.uniform(0.3, min(2.2, 0.3 + smallest / 11)) for _ in range(2)]
        pixels = cv2.GaussianBlur(pixels, (0, 0), sigmas[0], sigmaY=sigmas[1])
    if chance(noise / 3):  # Cameras sharpen.
        amount = random.uniform(0.4, 1.5)
        pixels = cv2.addWeighted(pixels, 1 + amount, cv2.blur(pixels, (5, 5)), -amount, 0)
    side = pixels.shape[0]
    if chance(noise):
        grain = material.field(side, side, random.choice((1, 1, 2, 3))) * log_uniform(1, 10)
        pixels = cv2.add(pixels, cv2.merge([grain.astype(np.int8)] * 3), dtype=cv2.CV_8U)
    if chance(0.55):
        quality = [cv2.IMWRITE_JPEG_QUALITY, random.randint(25 if smallest > 9 else 60, 92)]
        pixels = cv2.imdecode(cv2.imencode(".jpg", pixels, quality)[1], cv2.IMREAD_COLOR)
    picture.pixels = cv2.resize(pixels, (size, size))


def screen(material: Material, size: int, keep_lines: bool) -> Picture:
    """A screenshot or a rendered page."""
    ground = random.choice(((255, 255, 255), (255, 255, 255), paper(), any_colour()))
    sheet = page(material, size, ground, 4)
    picture = Picture(np.zeros((size, size, 3), np.uint8), keep_lines)
    picture.place(sheet, view((size / 2, size / 2), sheet, 0, 0))
    if chance(0.6):
        worn(material, picture, 0.1)
    return picture


def menu(material: Material, size: int, keep_lines: bool) -> Picture:
    """Labels among icons, under a short word in large type."""
    ground = random.choice(((255, 255, 255), paper(), any_colour()))
    sheet = Sheet(material, size, size, ground)
    title = replace(display_style(material, log_uniform(20, 90), ground, 0.05), effect="")
    sheet.write(title, 10, 30 + 0.7 * title.height, size - 20, ground, 1, random.random())
    controls(sheet, Area(random.uniform(5, 60), 30 + 1.4 * title.height, size, size, ground),
             Style(material.face(), log_uniform(8, 26), ink_for(ground)))
    picture = Picture(np.zeros((size, size, 3), np.uint8), keep_lines)
    picture.place(sheet, view((size / 2, size / 2), sheet, 0, 0))
    if chance(0.4):
        worn(material, picture, 0.1)
    return picture


def scan(material: Material, size: int, keep_lines: bool) -> Picture:
    sheet = page(material, size, paper(), 7)
    picture = Picture(shaded(size, size), keep_lines)
    picture.place(sheet, view((size / 2, size / 2), sheet, random.gauss(0, 0.025), 0))
    if chance(0.3):
        picture.pixels = show_through(material, picture.pixels)
    for _ in range(int(log_uniform(1, 300)) if chance(0.5) else 0):
        cv2.circle(picture.pixels, (random.randrange(size), random.randrange(size)),
                   int(log_uniform(0.3, 3)), (40, 40, 40), -1)
    worn(material, picture, 0.8)
    if chance(0.4):
        grey = cv2.cvtColor(picture.pixels, cv2.COLOR_RGB2GRAY)
        if picture.smallest_height() > 9 and not any(line.light for line in sheet.lines):
            grey = cv2.adaptiveThreshold(grey, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY,
                                         41, 11)
        picture.pixels = cv2.cvtColor(grey, cv2.COLOR_GRAY2RGB)
    return picture


def any_angle(spread: float) -> float:
    return random.uniform(0, math.tau) if chance(0.2) else random.gauss(0, spread)


def photographed_page(material: Material, size: int, keep_lines: bool) -> Picture:
    sheet = page(material, round(size * random.uniform(0.85, 1.15)), paper(), 5)
    picture = Picture(scenery(material, size, size), keep_lines)
    centre = (random.gauss(size / 2, size / 12), random.gauss(size / 2, size / 12))
    picture.place(sheet, view(centre, sheet, any_angle(0.25), 0.14, curl=log_uniform(0.015, 0.14)))
    if chance(0.1):
        picture.pixels = show_through(material, picture.pixels)
    picture.pixels = lit(material, picture.pixels)
    worn(material, picture, 0.7)
    return picture


def display_style(material: Material, height: float, ground: Colour, faint: float) -> Style:
    effect = random.choices(list(EFFECTS), list(EFFECTS.values()))[0] if height > 13 else ""
    kind = random.choices(("capitals", "word", "character", "number"), (5, 4, 2, 0.7))[0]
    gap = log_uniform(0.25, 2) if kind == "character" else 1
    return Style(material.face(0.45), height, ink_for(ground, faint), kind, log_uniform(0.55, 1.4),
                 gap, effect=effect)


def sign(material: Material, size: int, behind: Colour, busy: bool) -> Sheet:
    """A few lines of display type, on a board or straight on the ground `behind`."""
    height = log_uniform(8, 85) if chance(0.5) else log_uniform(18, 60)
    heights = [max(6, height * (log_uniform(0.35, 1) if row else 1))
               for row in range(random.choice((1, 1, 2, 2, 3, 4)))]
    random.shuffle(heights)
    pitch, margin = random.uniform(1.25, 1.9), height * random.uniform(0.15, 0.7)
    width = round(min(height * random.uniform(5, 16), 1.3 * size))
    board = any_colour() if chance(0.6 if busy else 0.25) else ()
    sheet = Sheet(material, width, round(pitch * sum(heights) + 2 * margin), board)
    if board and chance(0.3):
        plain = np.asarray(sheet.image.convert("RGB"))
        sheet.paste(cv2.addWeighted(plain, 0.8, scenery(material, *sheet.image.size), 0.2, 0), 0, 0)
    ground, y = board or behind, margin
    for index, height in enumerate(heights):
        if index == 0 or chance(0.5):
            style = display_style(material, height, ground, 0.03 if busy else 0.1)
        left = margin
        if chance(0.12):
            sheet.icon(left, y + pitch * height / 2, 1.2 * height, any_colour())
            left += 1.7 * height
        words = random.randint(1, 12 if style.kind == "character" else 5)
        sheet.write(replace(style, height=height), left, y + pitch * height / 2,
                    width - left - margin, ground, words, 0.5)
        y += pitch * height
    if sheet.lines:
        sheet.trim(margin + max(heights) * random.choice((0.1, 0.5, 2)))
    if chance(0.4 if board else 0.1):
        sheet.draw.rectangle((1, 1, sheet.image.width, sheet.image.height), None, any_colour(),
                             max(1, round(margin / 3)))
    return sheet


def seal(material: Material, picture: Picture) -> None:
    """A round board, with a line along the top of its rim and another along the bottom."""
    radius = log_uniform(60, 200)
    x, y = (round(random.gauss(picture.size / 2, picture.size / 10)) for _ in range(2))
    height = radius * random.uniform(0.13, 0.36)
    half, ground = height * random.uniform(0.7, 1.1), any_colour()
    for reach, colour in ((half + log_uniform(1, 10), any_colour()), (half, ground),
                          (-half, any_colour() if chance(0.6) else ground)):
        cv2.circle(picture.pixels, (x, y), round(radius + reach), colour, -1, cv2.LINE_AA)
    style = display_style(material, height, ground, 0.05)
    turn = random.gauss(0, 0.2)
    for side, span in ((1, random.uniform(2, 3.6)), (-1, random.uniform(1.5, 2.6))):
        sheet = Sheet(material, round(radius * span), round(1.7 * height), ())
        sheet.write(style, 0, 0.85 * height, radius * span, ground, align=0.5)
        middle = (x + side * radius * math.sin(turn), y - side * radius * math.cos(turn))
        picture.place(sheet, view(middle, sheet, turn, 0, side / radius))


def add_signs(material: Material, picture: Picture, photographed: bool) -> None:
    size = picture.size
    for _ in range(random.randint(7, 12)):
        x, y = (random.randint(size // 8, size - size // 8) for _ in range(2))
        if picture.is_taken(x, y):
            continue
        mean, spread = cv2.meanStdDev(picture.pixels[y - 20:y + 20, max(0, x - 80):x + 80])
        sheet = sign(material, size, tuple(int(c) for c in mean.flat), spread.max() > 25)
        width, height = sheet.image.size
        bend = 0.0
        if chance(0.45 if photographed else 0.1):
            bend = random.choice((1, 1, -1)) * min(random.uniform(0.5, 3.2) / width, 0.8 / height)
        angle = any_angle(0.25) if photographed or chance(0.1) else 0
        picture.place(sheet, view((x, y), sheet, angle, 0.17 * photographed, bend))


def street(material: Material, size: int, keep_lines: bool) -> Picture:
    picture = Picture(scenery(material, size, size), keep_lines)
    if chance(0.3):
        seal(material, picture)
    add_signs(material, picture, True)
    if chance(0.6):
        picture.pixels = lit(material, picture.pixels)
    worn(material, picture, 0.6)
    return picture


def banner(material: Material, size: int, keep_lines: bool) -> Picture:
    share = random.choice((0, 0.3, 0.6, 1))
    picture = Picture(cv2.addWeighted(scenery(material, size, size), share, shaded(size, size),
                                      1 - share, 0), keep_lines)
    add_signs(material, picture, False)
    worn(material, picture, 0.1)
    return picture


def no_text(material: Material, size: int, keep_lines: bool) -> Picture:
    """Scenery, the blank back of a page, or noise."""
    kind = random.random()
    if kind < 0.7:
        pixels = scenery(material, size, size)
    elif kind < 0.85:
        pixels = show_through(material, np.full((size, size, 3), paper(), np.uint8))
    else:
        noise = material.field(size, size, log_uniform(1, 8)) * log_uniform(10, 500)
        grey = np.clip(noise + random.uniform(100, 500), 0, 255).astype(np.uint8)
        pixels = cv2.cvtColor(grey, cv2.COLOR_GRAY2RGB)
    picture = Picture(pixels, keep_lines)
    worn(material, picture, 0.6)
    return picture


KINDS = {screen: 18, menu: 12, scan: 7, photographed_page: 23, street: 25, banner: 9, no_text: 6}
