"""A flat piece of print, such as a page or a sign, which records the lines written on it."""

import math
import random
from dataclasses import dataclass, replace
from typing import Optional

import cv2
import numpy as np
from PIL import Image, ImageDraw

from material import HEIGHTS, Array, Face, Material

Colour = tuple[int, ...]


def chance(probability: float) -> bool:
    return random.random() < probability


def log_uniform(low: float, high: float) -> float:
    return math.exp(random.uniform(math.log(low), math.log(high)))


def luma(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.58 * colour[1] + 0.12 * colour[2]


def tinted(level: float, tint: float) -> Colour:
    return tuple(min(255, max(0, round(random.gauss(level, tint)))) for _ in range(3))


def any_colour() -> Colour:
    return tinted(random.uniform(-20, 275), random.choice((3, 20, 60, 120)))


def ink_for(ground: Colour, faint: float = 0.2) -> Colour:
    """A colour that can be read on `ground`: with probability `faint`, only just."""
    if chance(0.5 - faint):
        return tinted(random.uniform(0, 50) if luma(ground) > 135 else random.uniform(225, 270), 4)
    low, high = (28, 90) if chance(2 * faint) else (80, 999)
    while True:
        ink = any_colour()
        step = luma(ink) - luma(ground)
        hue = max(abs(a - b - step) for a, b in zip(ink, ground))
        if low < abs(step) + hue / 4 < high and abs(step) > 12:
            return ink


@dataclass(frozen=True)
class Style:
    face: Face
    height: float
    ink: Colour
    kind: str = "word"
    stretch: float = 1
    gap: float = 1  # Between words, in spaces of the font.
    weight: float = 1  # Under 1 the strokes are thickened, and over 1 thinned.
    effect: str = ""

    def but(self, height: float = 1, kind: str = "") -> "Style":
        return replace(self, height=self.height * height, kind=kind or self.kind)


@dataclass
class Line:
    left: float
    right: float
    middle: float
    height: float
    light: bool
    text: str


class Sheet:
    def __init__(self, material: Material, width: int, height: int, ground: Colour) -> None:
        """The pixels are RGBA with the alpha multiplied in. An empty `ground` is transparent."""
        self.material = material
        self.image = Image.new("RGBA", (width, height), (*ground, 255) if ground else (0, 0, 0, 0))
        self.draw = ImageDraw.Draw(self.image)
        self.lines: list[Line] = []
        self.symbols: list[tuple[float, float, float, float]] = []  # Boxes of icons and codes.

    def paint(self, mask: Array, x: float, y: float, colour: Colour) -> None:
        self.image.paste((*colour, 255), (round(x), round(y)), Image.fromarray(mask))

    def trim(self, margin: float) -> None:
        """Cuts the sides off, to that far from the lines."""
        left = max(0, round(min(line.left for line in self.lines) - margin))
        right = min(self.image.width, round(max(line.right for line in self.lines) + margin))
        self.image = self.image.crop((left, 0, right, self.image.height))
        self.draw = ImageDraw.Draw(self.image)
        self.symbols = [(x0 - left, y0, x1 - left, y1) for x0, y0, x1, y1 in self.symbols]
        for line in self.lines:
            line.left, line.right = line.left - left, line.right - left

    def paste(self, pixels: Array, x: float, y: float) -> None:
        self.image.paste(Image.fromarray(pixels), (round(x), round(y)))

    def symbol(self, mask: Array, x: float, y: float, colour: Colour) -> None:
        self.paint(mask, x, y, colour)
        self.symbols.append((x, y, x + mask.shape[1], y + mask.shape[0]))

    def icon(self, x: float, middle: float, size: float, colour: Colour) -> None:
        mask = random.choice(self.material.icons)
        scale = size / max(mask.shape)
        shape = [max(2, round(side * scale)) for side in mask.shape[::-1]]
        mask = cv2.resize(mask, shape, interpolation=cv2.INTER_AREA)
        self.symbol(mask, x, middle - shape[1] / 2, colour)

    def compose(self, style: Style, width: float, words: int) -> Optional[tuple[str, Array]]:
        """The text and mask of up to `words` words that fit in `width`."""
        drawn = next((h for h in HEIGHTS if h >= style.height), HEIGHTS[-1])
        scale = style.height / drawn
        room = width / scale / style.stretch
        spaced = style.kind == "character"
        space = 0.4 if spaced else style.face.space() if style.face.script.spaces else 0.12
        gap = max(1, round(min(space * style.gap, 1.5) * drawn))
        texts: list[str] = []
        masks, used, misses = [], -gap, 0
        while len(texts) < words and misses < 3:
            kind = "number" if not spaced and chance(0.06) else style.kind
            text, mask = self.material.word(style.face, kind, drawn)
            if used + gap + mask.shape[1] > room:
                misses += 1
                continue
            texts.append(text)
            masks += [mask, np.zeros((2 * drawn, gap), np.uint8)]
            used += gap + mask.shape[1]
        if not texts or not any(c.isalnum() for text in texts for c in text):
            return None
        size = (max(2, round(used * scale * style.stretch)), round(2 * style.height))
        mask = cv2.resize(np.hstack(masks[:-1]), size)
        if style.weight != 1:
            mask = cv2.LUT(mask, (255 * np.linspace(0, 1, 256) ** style.weight).astype(np.uint8))
        return ("" if spaced else " ").join(texts), mask

    def write(self, style: Style, x: float, middle: float, width: float, ground: Colour,
              words: int = 99, align: float = 0) -> float:
        """Writes a line and returns where it ends. `align` is 0 for left and 1 for right."""
        composed = self.compose(style, width, words)
        if not composed:
            return x
        text, mask = composed
        if align < 0 and mask.shape[1] > 0.8 * width:  # Justified.
            mask = cv2.resize(mask, (round(width), mask.shape[0]))
        x = round(x + max(align, 0) * (width - mask.shape[1]))
        top = round(middle - mask.shape[0] / 2)
        light = self.letter(style, mask, x, top, ground)
        self.lines.append(Line(x, x + mask.shape[1], top + mask.shape[0] / 2, style.height, light,
                               text))
        return x + mask.shape[1]

    def letter(self, style: Style, mask: Array, x: float, top: float, ground: Colour) -> bool:
        """Paints the mask with the style's effect. Returns whether it is light on dark."""
        reach = max(1, round(style.height * random.uniform(0.03, 0.1)))
        if style.effect in ("outline", "hollow", "shadow", "heavy"):
            mask = np.pad(mask, ((0, 0), (reach, reach)))
            x -= reach
            wide = cv2.dilate(mask, np.ones((2 * reach + 1,) * 2, np.uint8))
            if style.effect == "heavy":
                mask = cv2.dilate(mask, np.ones((reach + 1,) * 2, np.uint8))
            elif style.effect == "hollow":
                mask = cv2.subtract(wide, mask)
            elif style.effect == "outline":
                ground = ink_for(style.ink, 0)
                self.paint(wide, x, top, ground)
            else:
                shadow = cv2.blur(mask, (random.choice((1, 2 * reach + 1)),) * 2)
                self.paint(shadow, x + random.randint(-reach, reach), top + reach,
                           tinted(random.uniform(0, 60), 10))
        elif style.effect == "thin":
            eroded = cv2.erode(mask, np.ones((2, 2), np.uint8))
            mask = eroded if cv2.sumElems(eroded)[0] > 0.4 * cv2.sumElems(mask)[0] else mask
        elif style.effect == "dots":
            pitch = style.height / random.uniform(6, 8)
            down, across = (np.cos(np.arange(n) * math.tau / pitch) for n in mask.shape)
            dots = np.clip(np.add.outer(down, across * random.choice((0, 1))) + 0.7, 0, 1)
            mask = (mask * dots).astype(np.uint8)
        elif style.effect == "worn":
            wear = self.material.field(mask.shape[1], mask.shape[0], log_uniform(1.5, 20))
            mask = (mask * np.clip(0.8 + 0.3 * wear, 0.1, 1)).astype(np.uint8)
        self.paint(mask, x, top, style.ink)
        if style.effect == "gradient":
            fade = np.linspace(-0.2, 1, mask.shape[0]).clip(0, 0.6)[:, None]
            self.paint((mask * fade).astype(np.uint8), x, top, any_colour())
        return luma(style.ink) > luma(ground)
