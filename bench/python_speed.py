#!/usr/bin/env python3
"""recto_ocr on one-line crops: against pytesseract on Tesseract, and with two Python threads.

It needs recto_ocr, Pillow, pytesseract, the tesseract program and the DejaVu fonts, and a machine
with two idle cores.
"""

import argparse
import os
import random
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytesseract
from PIL import Image, ImageDraw, ImageFont

import recto_ocr


def draw_lines(count: int) -> dict[str, Image.Image]:
    """Five to eight words each, in type of 28 pixels."""
    words = (Path(__file__).parents[1] / "examples/sample.txt").read_text().split()
    font, chance = ImageFont.truetype("DejaVuSerif.ttf", 28), random.Random(1)
    crops: dict[str, Image.Image] = {}
    while len(crops) < count:
        text = " ".join(chance.sample(words, chance.randint(5, 8)))
        crops[text] = Image.new("L", (int(font.getlength(text)) + 20, 48), 255)
        ImageDraw.Draw(crops[text]).text((10, 7), text, font=font)
    return crops


def cpu_seconds() -> float:
    return time.process_time() + sum(os.times()[2:4])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--crops", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=15, help="of Recto; the best counts")
    options = parser.parse_args()
    lines = draw_lines(options.crops)
    crops = list(lines.values())
    engine = recto_ocr.Engine(threads=1)

    def read(some: list[Image.Image]) -> list[str]:
        return [engine.read(crop, layout="line").text for crop in some]

    def in_threads(count: int) -> list[str]:
        parts = [crops[len(crops) * i // count:len(crops) * (i + 1) // count] for i in range(count)]
        return [text for texts in pool.map(read, parts) for text in texts]

    def with_tesseract() -> list[str]:
        os.environ["OMP_THREAD_LIMIT"] = "1"  # Its threads would only slow it down.
        return [pytesseract.image_to_string(crop, config="--psm 7") for crop in crops]

    ways: dict[str, Callable[[], list[str]]] = {
        "Engine.read()": lambda: read(crops),
        "Engine.read_many()": lambda: [one.text for one in engine.read_many(crops, layout="line")],
        "one Python thread": lambda: in_threads(1),
        "two Python threads": lambda: in_threads(2)}
    times: dict[str, list[tuple[float, float]]] = {}
    right = {}
    with ThreadPoolExecutor(2) as pool:
        for name, way in [*ways.items()] * options.rounds + [("pytesseract", with_tesseract)]:
            start, cpu_start = time.perf_counter(), cpu_seconds()
            texts = way()
            times.setdefault(name, []).append((time.perf_counter() - start,
                                               cpu_seconds() - cpu_start))
            right[name] = sum(text.strip() == truth for text, truth in zip(texts, lines))
    if len({right[name] for name in ways}) != 1:
        sys.exit("the results differ")

    best = {name: [min(column) for column in zip(*runs)] for name, runs in times.items()}
    print(f"{'':20}{'ms a crop':>10}{'CPU ms':>8}{'Speed':>8}{'By CPU':>8}{'Lines right':>13}")
    for name, (seconds, cpu) in best.items():
        print(f"{name:20}{seconds * 1000 / len(crops):10.2f}{cpu * 1000 / len(crops):8.2f}"
              f"{best['pytesseract'][0] / seconds:7.0f}x{best['pytesseract'][1] / cpu:7.0f}x"
              f"{right[name]:13}")
    gain = best["one Python thread"][0] / best["two Python threads"][0]
    print(f"Two threads against one: {gain:.2f}x")


if __name__ == "__main__":
    main()
