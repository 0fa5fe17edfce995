#!/usr/bin/env python3
"""Fits the forests that find tables, and writes src/structure/tables/forests.inc.

    make -C build table-examples && models/structure/fit_tables.py build/table-examples

The questions that come up on a page depend on earlier answers. So a first round follows the truth,
and each other the forests before it, to learn also from what their mistakes lead to.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

import numpy

import forest
from table_pages import page

OUTPUT = Path(__file__).resolve().parents[2] / "src/structure/tables/forests.inc"
# In the order of Question, each with its trees and their leaves.
QUESTIONS = {
    "across": (50, 40),
    "across_again": (60, 24),
    "down": (100, 24),
    "side": (40, 12),
    "edge": (100, 20),
    "column": (90, 24),
    "cut": (40, 20),
    "row": (100, 32),
    "header": (50, 16),
    "wrap": (40, 12),
    "column_span": (70, 20),
    "row_span": (60, 20),
    "table": (80, 16),
    "split": (60, 16),
    "outside": (100, 20),
}


def ask(command: list[str], first_seed: int, pages: int) -> str:
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        assert process.stdin
        for seed in range(first_seed, first_seed + pages):
            process.stdin.write(page(seed))
        summary = process.communicate()[0]
    if process.returncode:
        raise SystemExit(f"{command[0]} has failed")
    return summary.strip()


def take_examples(folder: Path, index: int) -> tuple[numpy.ndarray, numpy.ndarray, numpy.ndarray]:
    """Their features, answers and weights."""
    path = folder / f"{index}.examples"
    numbers = numpy.fromfile(path, numpy.int16)
    path.unlink()
    rows = numbers.reshape(-1, numbers[0] + 3)
    return rows[:, 3:], rows[:, 1], rows[:, 2]


def fit_round(folder: Path, share: float) -> dict[str, forest.Forest]:
    forests = {}
    for index, (name, (trees, leaves)) in enumerate(QUESTIONS.items()):
        features, answers, weights = take_examples(folder, index)
        fitted = forest.fit(features, answers, int(trees * share), leaves, weights)
        numpy.savetxt(folder / f"{index}.forest", fitted, "%d")
        forests[f"{name}_forest"] = fitted
    return forests


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("program", type=Path)
    parser.add_argument("--pages", type=int, default=14000, help="in the last round")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        command = [str(args.program), name]
        for number, (pages, share) in enumerate([(0.04, 0.5), (0.15, 0.8), (1, 1)]):
            summary = ask([*command, "faulty"], number * 10**6, int(pages * args.pages))
            print(f"round {number + 1}: {summary}")
            forests = fit_round(folder, share)
        forest.write(OUTPUT, forests, "models/structure/fit_tables.py")
        print("on other pages:", ask(command, 10**7, 1000))
        for index, question in enumerate(QUESTIONS):
            features, answers, weights = take_examples(folder, index)
            wrong = (forest.scores(forests[f"{question}_forest"], features) > 0) != answers
            print(f"{question:12} {wrong.sum():5} wrong of {weights.sum():6}")


if __name__ == "__main__":
    main()
