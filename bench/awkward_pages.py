"""Pages that are hard on a reader's time and memory, drawn the same each time."""

import random
from pathlib import Path
from typing import Callable

from PIL import Image, ImageChops, ImageDraw

LETTER = (2550, 3300)
SAMPLE = Path(__file__).resolve().parent.parent / "examples/sample.png"

Size = tuple[int, int]


def noise(size: Size) -> Image.Image:
    return Image.frombytes("L", size, random.Random(1).randbytes(size[0] * size[1]))


def below(image: Image.Image, level: int) -> Image.Image:
    """Black where `image` is darker than `level`."""
    return image.point(lambda value: 255 * (value >= level), "1")


def tiled(tile: Image.Image, size: Size) -> Image.Image:
    row = Image.new(tile.mode, (size[0], tile.height))
    for x in range(0, size[0], tile.width):
        row.paste(tile, (x, 0))
    page = Image.new(tile.mode, size)
    for y in range(0, size[1], tile.height):
        page.paste(row, (0, y))
    return page


def dots(pitch: int, side: int, size: Size = LETTER) -> Image.Image:
    tile = Image.new("1", (pitch, pitch), 1)
    tile.paste(0, (0, 0, side, side))
    return tiled(tile, size)


def checkerboard(side: int) -> Image.Image:
    tile = Image.new("1", (2 * side, 2 * side), 1)
    tile.paste(0, (0, 0, side, side))
    tile.paste(0, (side, side, 2 * side, 2 * side))
    return tiled(tile, LETTER)


def photograph() -> Image.Image:
    return noise((24, 32)).resize(LETTER, Image.BICUBIC)


def halftone(pitch: int) -> Image.Image:
    screen = tiled(Image.radial_gradient("L").resize((pitch, pitch), Image.BOX), LETTER)
    return below(ImageChops.add(photograph(), screen, 2), 128)


def specks(count: int, side: int = 1, size: Size = LETTER) -> Image.Image:
    """At random, but none touches another."""
    across, down = size[0] // (side + 1), size[1] // (side + 1)
    places = bytearray(b"\xff" * (across * down))
    for place in random.Random(1).sample(range(len(places)), count):
        places[place] = 0
    grid = Image.frombytes("L", (across, down), bytes(places)).resize(size, Image.NEAREST)
    return ImageChops.logical_or(below(grid, 128), dots(side + 1, side, size))


def rules(across: int, down: int) -> Image.Image:
    page = Image.new("1", LETTER, 1)
    pen = ImageDraw.Draw(page)
    for y in (i * LETTER[1] // across for i in range(across)):
        pen.line((0, y, LETTER[0], y))
    for x in (i * LETTER[0] // down for i in range(down)):
        pen.line((x, 0, x, LETTER[1]))
    return page


def frames() -> Image.Image:
    page = Image.new("1", LETTER, 1)
    for inset in range(0, LETTER[0] // 2, 5):
        box = (inset, inset, LETTER[0] - inset, LETTER[1] - inset)
        ImageDraw.Draw(page).rectangle(box, width=3)
    return page


def text(across: int, down: int) -> Image.Image:
    """So many copies of the sample page."""
    sample = Image.open(SAMPLE).convert("L")
    return tiled(sample, (sample.width * across, sample.height * down))


PAGES: dict[str, Callable[[], Image.Image]] = {
    "grey-noise": lambda: noise(LETTER),
    "black-and-white-noise": lambda: below(noise(LETTER), 128),
    "sparse-noise": lambda: below(noise(LETTER), 64),
    "coarse-noise": lambda: below(noise((850, 1100)), 80).resize(LETTER),
    "colour-noise": lambda: Image.frombytes("RGB", LETTER, noise((7650, 3300)).tobytes()),
    "fine-halftone": lambda: halftone(5),
    "coarse-halftone": lambda: halftone(12),
    "dithered-photograph": lambda: photograph().convert("1"),
    "dot-pattern": lambda: dots(12, 7),
    "checkerboard-1": lambda: checkerboard(1),
    "checkerboard-8": lambda: checkerboard(8),
    "all-black": lambda: Image.new("1", LETTER, 0),
    "million-specks": lambda: specks(1_000_000),
    "thousand-rules": lambda: rules(1000, 0),
    "thousand-rules-crossed": lambda: rules(500, 500),
    "nested-frames": frames,
    "1x100000": lambda: noise((1, 100_000)),
    "100000x1": lambda: noise((100_000, 1)),
}
