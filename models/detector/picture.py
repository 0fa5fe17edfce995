"""Lays sheets into a picture through any smooth mapping, and works out the truth of each cell."""

import math
import random
from dataclasses import dataclass
from typing import Callable

import cv2
import numpy as np

from material import Array
from sheet import Sheet

CELL = 4  # Pixels to a side of the cells for which the network answers.
TALLEST = 96  # Taller letters are left to a reduced copy of the picture.
OFFSET_ONE = 127  # Offsets are stored in these parts of the line's height,
OCTAVE = 32  # and the height as this many times its logarithm.

# The bytes of a cell's truth. NEAR says that those after it hold.
CORE, WEIGHT, NEAR, OFFSET_X, OFFSET_Y, HEIGHT, ANGLE, LIGHT = range(8)

# From the picture's coordinates to the sheet's.
Mapping = Callable[[Array, Array], tuple[Array, Array]]


def view(centre: tuple[float, float], sheet: Sheet, angle: float, tilt: float, bend: float = 0,
         curl: float = 0) -> Mapping:
    """Puts the sheet's middle at `centre`. `bend` is the curvature of its rows."""
    width, height = sheet.image.size
    px, py = (random.gauss(0, tilt) / max(width, height) for _ in range(2))
    shear, squeeze = random.gauss(0, tilt), math.exp(abs(random.gauss(0, tilt)))
    waves = [(random.gauss(0, curl), random.uniform(0.003, 0.02), random.gauss(0, 0.006),
              random.uniform(0, math.tau), random.random() < 0.4) for _ in range(3 if curl else 0)]

    def mapping(x: Array, y: Array) -> tuple[Array, Array]:
        x, y = x - centre[0], y - centre[1]
        u, v = x * math.cos(angle) + y * math.sin(angle), y * math.cos(angle) - x * math.sin(angle)
        depth = np.maximum(1 + px * u + py * v, 0.2)
        u, v = (u + shear * v) * squeeze / depth, v / depth
        for slope, along, across, phase, fold in waves:
            wave = np.sin(along * u + across * v + phase)
            v = v + slope / along * (np.abs(wave) - 0.6 if fold else wave)
        if bend:
            inwards = 1 - bend * v
            u, v = np.arctan2(bend * u, inwards) / bend, (1 - np.hypot(bend * u, inwards)) / bend
        return u + width / 2, v + height / 2

    return mapping


@dataclass
class PlacedLine:
    text: str
    height: float
    light: bool
    centres: list[list[float]]
    whole: bool  # It does not run out of the picture.


class Picture:
    def __init__(self, pixels: Array, keep_lines: bool = False) -> None:
        self.pixels = pixels
        self.size = pixels.shape[0]
        cells = self.size // CELL
        self.truth = np.zeros((cells, cells, 8), np.uint8)
        self.truth[..., WEIGHT] = 1
        self.taken = np.zeros((cells, cells), bool)
        self.keep_lines = keep_lines
        self.lines: list[PlacedLine] = []
        # The centres of the cells, and of a ring of cells around them.
        steps = (np.arange(-1, cells + 1, dtype=np.float32) + 0.5) * CELL
        self.x, self.y = np.meshgrid(steps, steps)

    def place(self, sheet: Sheet, mapping: Mapping) -> None:
        """Does nothing if the sheet would cover an earlier one."""
        u, v = mapping(self.x, self.y)
        width, height = sheet.image.size
        inside = ((u > 0) & (u < width) & (v > 0) & (v < height))[1:-1, 1:-1]
        if not inside.any() or (inside & self.taken).any():
            return
        self.taken |= inside
        left, top, columns, rows = cv2.boundingRect(cv2.dilate(inside.astype(np.uint8), None))
        ring = np.s_[top:top + rows + 2, left:left + columns + 2]
        fine = [cv2.resize(m[ring] - 0.5, None, fx=CELL, fy=CELL)[CELL:-CELL, CELL:-CELL]
                for m in (u, v)]
        layer = cv2.remap(np.asarray(sheet.image), fine[0], fine[1], cv2.INTER_LINEAR)
        under = self.pixels[top * CELL:(top + rows) * CELL, left * CELL:(left + columns) * CELL]
        clear = cv2.cvtColor(255 - cv2.extractChannel(layer, 3), cv2.COLOR_GRAY2RGB)
        under[:] = cv2.add(cv2.multiply(under, clear, scale=1 / 255),
                           cv2.cvtColor(layer, cv2.COLOR_RGBA2RGB))
        for x0, y0, x1, y1 in sheet.symbols:  # These are easily taken for letters.
            covered = (u > x0) & (u < x1) & (v > y0) & (v < y1)
            self.truth[covered[1:-1, 1:-1] & inside, WEIGHT] = 3
        if sheet.lines:
            self.mark(sheet, u, v, inside)

    def mark(self, sheet: Sheet, u: Array, v: Array, inside: Array) -> None:
        owners = np.full(sheet.image.size[::-1], -1, np.int16)
        for beyond in (1.5, 0.1):  # The gaps after the ends first, so that lines overwrite them.
            for index, line in enumerate(sheet.lines):
                dx, dy = max(beyond * line.height, 2.5), max(0.55 * line.height, 3.6)
                owners[max(0, round(line.middle - dy)):max(0, round(line.middle + dy)),
                       max(0, round(line.left - dx)):max(0, round(line.right + dx))] = index
        rows, columns = np.nonzero(inside)
        owner = owners[v[rows + 1, columns + 1].astype(int), u[rows + 1, columns + 1].astype(int)]
        rows, columns, owner = rows[owner >= 0], columns[owner >= 0], owner[owner >= 0]
        left, right, middle, flat_height, light = np.array(
            [(s.left, s.right, s.middle, s.height, s.light) for s in sheet.lines])[owner].T
        ux, vx = ((m[rows + 1, columns + 2] - m[rows + 1, columns]) / (2 * CELL) for m in (u, v))
        uy, vy = ((m[rows + 2, columns + 1] - m[rows, columns + 1]) / (2 * CELL) for m in (u, v))
        u, v = u[rows + 1, columns + 1], v[rows + 1, columns + 1]

        # The gradient of v is at right angles to the line, and its length is the reduction.
        reduction = np.hypot(vx, vy) + 1e-6
        height, distance = flat_height / reduction, (middle - v) / reduction
        offset = [distance * vx / reduction, distance * vy / reduction]
        past_end = np.maximum(left - u, u - right) / (np.hypot(ux, uy) + 1e-6)
        along = past_end < np.maximum(0.1 * height, 2)
        edge = np.maximum(0.27 * height, 2.3) - np.abs(distance)
        core = np.clip(0.5 + edge / np.maximum(0.14 * height, 1), 0, 1) * along
        fits = (height < TALLEST) & (height > 3.5)

        cells = np.zeros((len(rows), 8))
        cells[:, CORE] = 255 * core
        cells[:, WEIGHT] = fits * np.where(~along & (edge > 0), 3, 1)
        cells[:, NEAR] = fits & along & (np.abs(distance) < np.maximum(0.42 * height, 3))
        cells[:, OFFSET_X], cells[:, OFFSET_Y] = (128 + OFFSET_ONE * d / height for d in offset)
        cells[:, HEIGHT] = OCTAVE * np.log2(height)
        cells[:, ANGLE] = np.round(np.arctan2(-vx, vy) * 256 / math.tau) % 256
        cells[:, LIGHT] = light
        self.truth[rows, columns] = np.clip(np.round(cells), 0, 255)

        x, y = (columns + 0.5) * CELL + offset[0], (rows + 0.5) * CELL + offset[1]
        for index in np.unique(owner[core > 0.5]) if self.keep_lines else ():
            own = np.nonzero((owner == index) & (core > 0.5))[0]
            own = own[np.argsort(u[own])]
            line, size = sheet.lines[index], float(np.median(height[own]))
            knots = own[np.linspace(0, len(own) - 1, 8).astype(int)]
            centres = np.stack([x[knots], y[knots]], 1)
            whole = (u[own[0]] < line.left + 6 and u[own[-1]] > line.right - 6
                     and centres.min() > size / 2 and centres.max() < self.size - size / 2)
            self.lines.append(PlacedLine(line.text, round(size, 1), line.light,
                                         centres.round(1).tolist(), bool(whole)))

    def is_taken(self, x: int, y: int) -> bool:
        return bool(self.taken[y // CELL, x // CELL])

    def smallest_height(self) -> float:
        heights = self.truth[..., HEIGHT][self.truth[..., NEAR] > 0]
        return float(2 ** (heights.min() / OCTAVE)) if heights.size else TALLEST

    def cells(self) -> Array:
        """32 bytes a cell: 16 of luma, 4 of Cb, 4 of Cr, and the truth."""
        cells = in_cells(self.pixels)
        # Small print that wear has wiped out is neither text nor not.
        grey = cv2.cvtColor(self.pixels, cv2.COLOR_RGB2GRAY)
        spread = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8))
        spread = cv2.dilate(spread[2::CELL, 2::CELL], np.ones((7, 7), np.uint8))
        lost = (spread < 9) & (self.truth[..., NEAR] > 0) & (self.truth[..., HEIGHT] < 5 * OCTAVE)
        self.truth[lost] = 0
        return np.concatenate([cells, self.truth], 2)


def in_cells(pixels: Array) -> Array:
    luma, red, blue = cv2.split(cv2.cvtColor(pixels, cv2.COLOR_RGB2YCrCb))
    rows, columns = luma.shape[0] // CELL, luma.shape[1] // CELL
    planes = [(luma, 4)] + [(cv2.resize(p, None, fx=0.5, fy=0.5), 2) for p in (blue, red)]
    return np.concatenate([plane.reshape(rows, n, columns, n).swapaxes(1, 2)
                           .reshape(rows, columns, n * n) for plane, n in planes], 2)
