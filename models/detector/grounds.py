"""Pictures with no text in them."""

import random

import cv2
import numpy as np

from material import Array, Material
from sheet import any_colour, chance, log_uniform


def shaded(width: int, height: int) -> Array:
    """A plain colour or a gradient."""
    first, second = any_colour(), any_colour()
    corners = [[first, first], [second, second]] if chance(0.5) else [[first]]
    return cv2.resize(np.array(corners, np.uint8), (width, height))


def clutter(pixels: Array) -> None:
    """Overlapping shapes, like leaves, stones or wires."""
    height, width = pixels.shape[:2]
    colours = [any_colour() for _ in range(random.randint(2, 6))]
    size, kind = log_uniform(3, 50), random.random()
    for _ in range(int(log_uniform(5, 250))):
        x, y = random.randrange(width), random.randrange(height)
        a, b = (int(size * log_uniform(0.2, 2)) + 1 for _ in range(2))
        colour, thickness = random.choice(colours), random.choice((-1, -1, 1, 2, 4))
        if kind < 0.4:
            cv2.ellipse(pixels, (x, y), (a, b), random.uniform(0, 180), 0,
                        random.choice((360, 360, 150)), colour, thickness)
        elif kind < 0.7:
            cv2.rectangle(pixels, (x, y), (x + a, y + b), colour, thickness)
        else:
            path = np.cumsum(np.random.normal(0, size, (4, 2)), 0) + (x, y)
            cv2.polylines(pixels, [path.astype(np.int32)], False, colour, abs(thickness))


def lattice(pixels: Array) -> None:
    """Rows of like shapes, like windows, bricks, railings or ornaments."""
    height, width = pixels.shape[:2]
    across, down = int(log_uniform(6, 50)), int(log_uniform(10, 70))
    a, b = int(across * random.uniform(0.15, 0.9)), int(down * random.uniform(0.3, 1))
    colour, thickness, discs = any_colour(), random.choice((-1, -1, 1, 2, 3)), chance(0.25)
    top, left, stagger = random.randrange(height), random.randrange(width), chance(0.3)
    for row in range(random.choice((1, 2, 4, 10))):
        for column in range(-random.randint(8, 10), 10):
            x, y = left + column * across + stagger * (row % 2) * across // 2, top + row * down
            if discs:
                cv2.circle(pixels, (x, y), a // 2 + 1, colour, thickness)
            else:
                cv2.rectangle(pixels, (x, y), (x + a, y + b), colour, thickness)


def scenery(material: Material, width: int, height: int) -> Array:
    photograph = chance(0.75)
    pixels = material.photograph(width, height) if photograph else shaded(width, height)
    if chance(0.2 if photograph else 0.8):
        drawn = pixels.copy()
        for _ in range(random.randint(1, 3)):
            random.choice((clutter, lattice))(drawn)
        share = random.uniform(0.4, 1)
        pixels = cv2.addWeighted(cv2.blur(drawn, (2, 2)), share, pixels, 1 - share, 0)
    return pixels
