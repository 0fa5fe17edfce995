#!/usr/bin/env python3
"""CPU time and peak memory of Recto and Tesseract, as whole processes on one thread."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple, Sequence

from pages import Page, by_category

TOP = Path(__file__).resolve().parent.parent
SAMPLE_PAGE = TOP / "examples/sample.png"


class Cost(NamedTuple):
    milliseconds: float
    mebibytes: float


def cost_of(command: list[str], threads: int = 1) -> Cost:
    with tempfile.TemporaryFile("w+", errors="replace") as messages:
        child = subprocess.Popen(command, env={**os.environ, "OMP_THREAD_LIMIT": str(threads)},
                                 stdout=subprocess.DEVNULL, stderr=messages)
        _, child.returncode, usage = os.wait4(child.pid, 0)
        if child.returncode != 0:
            messages.seek(0)
            sys.exit(f"{' '.join(command)} failed: {messages.read().strip()}")
    rss_unit = 1 if sys.platform == "darwin" else 1024
    return Cost((usage.ru_utime + usage.ru_stime) * 1000, usage.ru_maxrss * rss_unit / 2**20)


def best_costs(commands: list[list[str]], rounds: int) -> list[Cost]:
    """The programs take turns, so that they meet the same noise."""
    turns = [[cost_of(command) for command in commands] for _ in range(rounds)]
    return [min(costs) for costs in zip(*turns)]


def total(costs: Sequence[Cost]) -> Cost:
    return Cost(sum(cost.milliseconds for cost in costs), max(cost.mebibytes for cost in costs))


def print_row(name: str, pages: list[list[Cost]]) -> None:
    """Each page has a cost for each program."""
    costs = [total(column) for column in zip(*pages)]
    row = "".join(f"{cost.milliseconds:9.1f} ms{cost.mebibytes:6.1f} MiB" for cost in costs)
    if len(costs) > 1:
        row += f"{costs[1].milliseconds / costs[0].milliseconds:7.1f}x"
    print(f"{name:28}{row}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="recto-tesseract")
    parser.add_argument("images", nargs="*", type=Path)
    parser.add_argument("--pages", type=Path, help="a corpus, as score_pages.py takes it")
    parser.add_argument("-l", "--language", default="eng")
    parser.add_argument("--psm", default="3")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_intermixed_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")

    programs = [options.program]
    if peer := shutil.which("tesseract"):
        programs.append(peer)
    else:
        print("Skipped: the comparison, since tesseract is not installed (package tesseract-ocr).")
    if options.pages:
        rows = by_category(options.pages, options.language)
    else:
        rows = {str(image): [Page(image, "", options.language, "")]
                for image in options.images or [SAMPLE_PAGE]}

    print(f"{f'CPU time, best of {options.rounds}':28}{'Recto':>22}{'Tesseract':>22}{'Ratio':>8}")
    all_costs = []
    for name, pages in rows.items():
        costs = [best_costs([[program, str(page.image), "stdout", "-l", page.language, "--psm",
                              options.psm] for program in programs], options.rounds)
                 for page in pages]
        print_row(Path(name).name, costs)
        all_costs += costs
    if len(rows) > 1:
        print_row("all", all_costs)


if __name__ == "__main__":
    main()
