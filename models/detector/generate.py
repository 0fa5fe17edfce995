#!/usr/bin/env python3
"""Draws pictures with their truth: a file of cells to train on, or PNG and JSON files."""

import argparse
import dataclasses
import json
import random
import sys
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

sys.path.append(str(Path(__file__).resolve().parents[1]))  # For fonts.py.

from material import Material  # noqa: E402
from scenes import KINDS  # noqa: E402


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with text/LANG.txt.xz")
    parser.add_argument("packages", type=Path, help="where Debian's packages are unpacked")
    parser.add_argument("output", type=Path, help="a file that ends in .cells, or else a folder")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--size", type=int, default=384, help="in pixels, a multiple of 4")
    parser.add_argument("--kinds", nargs="+", choices=[kind.__name__ for kind in KINDS])
    parser.add_argument("--latin", action="store_true", help="no other scripts")
    options = parser.parse_args()

    cv2.setNumThreads(1)
    random.seed(options.seed)
    np.random.seed(options.seed)
    material = Material(options.data, options.packages, options.latin)
    kinds = [kind for kind in KINDS if not options.kinds or kind.__name__ in options.kinds]
    chosen = random.choices(kinds, [KINDS[kind] for kind in kinds], k=options.count)
    if options.output.suffix == ".cells":
        with options.output.open("wb") as file:
            for kind in chosen:
                file.write(kind(material, options.size, False).cells().tobytes())
        return
    options.output.mkdir(parents=True, exist_ok=True)
    for index, kind in enumerate(chosen):
        picture = kind(material, options.size, True)
        path = options.output / f"{index:05}-{kind.__name__}.png"
        Image.fromarray(picture.pixels).save(path, compress_level=1)
        lines = [dataclasses.asdict(line) for line in picture.lines]
        path.with_suffix(".json").write_text(json.dumps(lines, ensure_ascii=False), "utf-8")


if __name__ == "__main__":
    main()
