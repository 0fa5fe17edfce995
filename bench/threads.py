#!/usr/bin/env python3
"""What a second thread gains and costs, and what running many copies at once costs."""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from PIL import Image

COPIES = 8
PAGES = 20


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    outputs: set[bytes]


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(command: list[str], at_once: int = 1, in_turn: int = 1) -> Run:
    files = [[tempfile.TemporaryFile() for _ in range(at_once)] for _ in range(in_turn)]
    start, cpu_start = time.monotonic(), children_cpu_seconds()
    for turn in files:
        children = [subprocess.Popen(command, stdout=file) for file in turn]
        if any([child.wait() for child in children]):
            sys.exit(f"{' '.join(command)} failed")
    result = Run(time.monotonic() - start, children_cpu_seconds() - cpu_start, set())
    for file in (file for turn in files for file in turn):
        with file:
            file.seek(0)
            result.outputs.add(file.read())
    return result


def compare(title: str, turns: list[tuple[Run, Run]]) -> None:
    """The second of each pair against the first, each at its best."""
    if len({output for turn in turns for each in turn for output in each.outputs}) != 1:
        sys.exit(f"{title}: the outputs differ")
    seconds = [min(each.seconds for each in runs) for runs in zip(*turns)]
    cpu = [min(each.cpu_seconds for each in runs) for runs in zip(*turns)]
    print(f"{title:44}{seconds[0] / seconds[1]:7.2f}x{cpu[1] / cpu[0] - 1:+10.0%}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="recto")
    parser.add_argument("image", type=Path, help="a full page")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    read = [options.program, "-q", "-f", "tsv"]

    def with_two_threads(image: Path, rounds: int) -> list[tuple[Run, Run]]:
        return [(run([*read, "-j1", str(image)]), run([*read, "-j2", str(image)]))
                for _ in range(rounds)]

    print(f"{'':44}{'Speed':>8}{'CPU time':>10}")
    compare("Two threads against one, a page", with_two_threads(options.image, 5 * options.rounds))
    with tempfile.TemporaryDirectory() as folder:
        page, book = Image.open(options.image), Path(folder, "book.tif")
        page.save(book, save_all=True, append_images=[page] * (PAGES - 1), compression="tiff_lzw")
        compare(f"The same, a TIFF of {PAGES} pages", with_two_threads(book, options.rounds))
    command = [*read, str(options.image)]
    compare(f"{COPIES} copies at once against one after another",
            [(run(command, in_turn=COPIES), run(command, at_once=COPIES))
             for _ in range(options.rounds)])


if __name__ == "__main__":
    main()
