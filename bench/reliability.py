#!/usr/bin/env python3
"""Time and memory on awkward, long and damaged input. Fails if a figure is past its bound."""

import argparse
import os
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Callable, Iterator, NamedTuple, Union

from awkward_pages import PAGES, specks, text

SAMPLES = Path(__file__).resolve().parents[1] / "tests/golden/pages"
TEXT_SUFFIXES = (".json", ".tsv", ".txt")

# A line of the report, and whether it is within its bound.
Rows = Iterator[tuple[str, bool]]


class Run(NamedTuple):
    seconds: float  # Of CPU time.
    mebibytes: float
    status: int  # Over 128 for a signal.
    output: str
    errors: str


def run(*command: Union[str, Path]) -> Run:
    """Memory is by time(1), since a child of this process would inherit its peak. Its times are
    in steps of 10 ms, which is too coarse."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with tempfile.NamedTemporaryFile("r") as report:
        result = subprocess.run(["time", "-o", report.name, "-f", "%M", *command],
                                capture_output=True, text=True, errors="replace")
        kibibytes = float(report.read().split()[-1])
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Run(seconds, kibibytes / 1024, result.returncode, result.stdout, result.stderr)


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options

    def read(self, *arguments: Union[str, Path], threads: int = 1) -> Run:
        """The best of the rounds."""
        command = [self.options.build / "standalone/recto", f"-j{threads}", *arguments]
        runs = [run(*command) for _ in range(self.options.rounds)]
        return min(runs)._replace(mebibytes=min(each.mebibytes for each in runs))

    def awkward(self) -> Rows:
        for name, draw in PAGES.items():
            draw().save("page", "PPM")
            cost = self.read("page")
            characters = len("".join(cost.output.split()))
            quiet = "noise" not in name or characters == 0
            yield (f"{name:24}{cost.seconds:6.2f} s{cost.mebibytes:6.0f} MiB"
                   f"{characters:5} characters", cost.status == 0 and cost.seconds < 2 and quiet)

    def stopping(self) -> Rows:
        pages = {name: PAGES[name] for name in ("grey-noise", "coarse-halftone", "million-specks")}
        for name, draw in {"text": lambda: text(2, 5), **pages}.items():
            draw().save("page.png", compress_level=1)
            late = float(subprocess.check_output([self.options.build / "bench/stop", "page.png",
                                                  str(self.options.points)]))
            yield f"{name:24}{late:6.0f} ms at most from cancelling to the end", late < 100

    def growth(self) -> Rows:
        for name, draw in [("text", lambda n: text(2, 2 * n)),
                           ("specks", lambda n: specks(100_000 * n)),
                           ("larger specks", lambda n: specks(10_000 * n, 3))]:
            seconds = []
            for amount in 1, 10:
                draw(amount).save("page", "PPM")
                seconds.append(self.read("page").seconds)
            ratio = seconds[1] / seconds[0]
            yield (f"10 times the {name:14}{seconds[0]:5.2f} s to {seconds[1]:5.2f} s, "
                   f"{ratio:4.1f} times", ratio < 11)

    def length(self) -> Rows:
        page = text(1, 1).crop((0, 0, 640, 240)).point(lambda level: 255 * (level > 127), "1")
        for count in 10, 1000:
            page.save(f"{count}.tif", compression="group4", save_all=True,
                      append_images=[page] * (count - 1))
        for threads in 1, 2:
            short, long = (self.read(f"{count}.tif", threads=threads) for count in (10, 1000))
            yield compared(f"10 and 1,000 pages, -j{threads}", short, long, 1.2)
        many, more = (self.read(*["10.tif"] * files, threads=2) for files in (100, 500))
        assert more.output.count("\f") == 4999 and more.status == 0, more.errors
        yield compared("1,000 and 5,000 pages, -j2", many, more, 1.05)

    def damage(self) -> Rows:
        folder = self.options.images
        if not folder.is_dir():
            print(f"Skipped: {folder} is not there; name a folder with --images.")
            return
        runs = []
        images = (path for path in folder.iterdir() if path.suffix not in TEXT_SUFFIXES)
        for image in sorted(images):
            for number, data in enumerate(damaged(image.read_bytes())):
                Path("damaged").write_bytes(data)
                runs.append(run(self.options.build / "standalone/recto", "-j1", "damaged"))
                if not is_result_or_clear_error(runs[-1]):
                    yield f"{image.name}, copy {number}: {runs[-1]}", False
        seconds, mebibytes = max(runs).seconds, max(each.mebibytes for each in runs)
        yield (f"{len(runs)} damaged files: {sum(each.status == 0 for each in runs)} read, "
               f"the rest errors; at most {seconds:.2f} s and {mebibytes:.0f} MiB",
               seconds < 10 and mebibytes < 1024)


def compared(title: str, short: Run, long: Run, bound: float) -> tuple[str, bool]:
    ratio = long.mebibytes / short.mebibytes
    return (f"{title:28}{short.mebibytes:5.1f} and {long.mebibytes:5.1f} MiB, {ratio:.2f} times",
            ratio <= bound)


def damaged(whole: bytes) -> Iterator[bytes]:
    """Cut short at 10 points, then with 4 bytes changed at 10: half of those near the headers."""
    dice = random.Random(len(whole))
    for part in range(1, 11):
        yield whole[:len(whole) * part // 11]
    for point in range(10):
        at = dice.randrange(min(len(whole) - 4, 200) if point % 2 else len(whole) - 4)
        yield whole[:at] + dice.randbytes(4) + whole[at + 4:]


def is_result_or_clear_error(result: Run) -> bool:
    lines = result.errors.splitlines()
    clear = all(line.startswith("recto: damaged") and "; " in line for line in lines)
    return clear and (result.status == 0 or result.status == 1 and bool(lines))


def main() -> None:
    parts: dict[str, Callable[[Bench], Rows]] = {
        part.__name__: part
        for part in (Bench.awkward, Bench.stopping, Bench.growth, Bench.length, Bench.damage)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=lambda path: Path(path).resolve(), help="the build folder")
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(parts)}; by default, all")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--points", type=int, default=20, help="at which a read is cancelled")
    parser.add_argument("--images", type=lambda path: Path(path).resolve(), default=SAMPLES,
                        help="a folder of images to damage")
    options = parser.parse_intermixed_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()}")

    all_within = True
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in options.parts or parts:
            for row, within in parts[name](Bench(options)):
                print(row if within else f"{row}  <- past its bound", flush=True)
                all_within &= within
    sys.exit(0 if all_within else 1)


if __name__ == "__main__":
    main()
