#!/usr/bin/env python3
"""Fits the decisions of src/engine/line_filter.cpp to generated pictures, and writes trees.inc."""

import argparse
import difflib
import functools
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "structure"))

import forest  # noqa: E402

RISING_FEATURES = 15  # With more of one of the first, a line is never less likely to be text.


@functools.cache
def truth_of(image: str) -> list[dict[str, Any]]:
    """The lines that were drawn, each with points that lie close together along it."""
    lines: list[dict[str, Any]] = json.loads(Path(image).with_suffix(".json").read_text("utf-8"))
    for line in lines:
        knots = np.array(line["centres"])
        line["points"] = np.linspace(knots[:-1], knots[1:], 12).reshape(-1, 2)
    return lines


def text_under(corners: np.ndarray, image: str) -> str:
    """Of the drawn lines that run through a found one, and have about its height."""
    along = corners[1] + corners[2] - corners[0] - corners[3]
    width = max(np.hypot(*along) / 2, 1)
    height = np.hypot(*(corners[3] - corners[0]))
    along = along / (2 * width)
    found = []
    for line in truth_of(image):
        offsets = line["points"] - corners.mean(0)
        x, y = offsets @ along, offsets @ [-along[1], along[0]]
        inside = (abs(x) < width / 2 + 2) & (abs(y) < height * 0.6)
        if inside.any() and 0.4 < height / line["height"] < 3.5:
            found.append((x[inside].mean(), line["text"]))
    return "".join("".join(text.split()) for _, text in sorted(found))


def folded(text: str) -> str:
    """Alone, nothing tells these apart, and either is worth more than a gap."""
    return text.lower().translate(str.maketrans("0i1|", "olll"))


def share_right(reading: str, truth: str) -> float:
    blocks = difflib.SequenceMatcher(None, reading, truth, False).get_matching_blocks()
    # A single character turns up in a long line by chance.
    least = 1 if len(truth) <= 3 * len(reading) + 2 or len(reading) == 1 else 2
    return sum(block.size for block in blocks if block.size >= least) / max(len(reading), 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="what `make models/filter/line-features` builds")
    parser.add_argument("sets", nargs="+", metavar="LANGUAGES:FOLDER",
                        help="pictures of models/detector/generate.py, and what reads them")
    options = parser.parse_args()

    rows, answers, weights, held_out = [], [], [], []
    for languages, _, folder in (item.partition(":") for item in options.sets):
        images = sorted(str(path) for path in Path(folder).glob("*.png"))
        table = subprocess.run([options.program, languages, *images], check=True, text=True,
                               stdout=subprocess.PIPE).stdout
        for row in table.split("\n")[:-1]:
            image, corners, reading, features = row.split("\t")
            truth = text_under(np.array(corners.split(), float).reshape(4, 2), image)
            reading = "".join(reading.split())
            rows.append([int(value) for value in features.split()])
            answers.append([share_right(folded(reading), folded(truth)) >= 0.4, truth != ""])
            weights.append(max(len(reading), 1) ** 0.5)
            held_out.append(Path(image).name[4] == "0")

    x, y, weight, test = (np.array(values) for values in (rows, answers, weights, held_out))
    rising = [int(i < RISING_FEATURES) for i in range(x.shape[1])]
    forests = {}
    for column, name in enumerate(("worth_keeping", "is_text")):
        trees = forest.fit(x[~test], y[~test, column], 40, 12, weight[~test], rising)
        forests[name] = trees
        wrong = (forest.scores(trees, x[test]) > 0) != y[test, column]
        print(f"{name}: {y[:, column].mean():.1%} of {len(x)} lines; "
              f"{wrong.mean():.1%} wrong on pictures that were held out")
    forest.write(HERE / "trees.inc", forests, "models/filter/fit_filter.py")


if __name__ == "__main__":
    main()
