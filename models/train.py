#!/usr/bin/env python3
"""Trains Recto's model for Latin-script print, in rounds on fresh lines.

Each round leaves WORK/latin.traineddata, a float model, and a row in WORK/errors.tsv. Repeat the
command to go on after an interruption. README.md describes DATA.
"""

import argparse
import re
import resource
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random
from typing import Union

from lines import HEIGHT, LineMaker, make_test_sets

NETWORK = f"[1,{HEIGHT},0,1 Ct3,3,16 Mp3,3 Lfys32 Lfx64 Lrx64 Lfx96 O1c1]"
# Rendered lines are worn already, but real ones come round again.
DISTORTION_PERCENT = 40

Word = Union[str, int, Path]


def cpu_seconds() -> float:
    usages = map(resource.getrusage, [resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN])
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


class Recipe:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.work: Path = options.work.resolve()
        self.work.mkdir(parents=True, exist_ok=True)
        self.maker = LineMaker(options.data, self.work, options.program)

    def scratch(self) -> Path:
        """An empty folder."""
        folder = self.work / "scratch"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        return folder

    def run(self, command: str, *arguments: Word) -> str:
        """Returns what recto-train prints. Its progress and warnings go to the log."""
        threads = ["-j", self.options.threads] if self.options.threads else []
        words = [self.options.program, command, *threads, *arguments]
        with (self.work / "log.txt").open("a") as log:
            result = subprocess.run(list(map(str, words)), stdout=subprocess.PIPE, stderr=log,
                                    encoding="utf-8")
        if result.returncode != 0:
            sys.exit(f"recto-train {command} failed; see the end of {log.name}")
        return result.stdout

    def model(self, number: int) -> Path:
        return self.work / f"round-{number:04}.traineddata"

    def error(self, model: Path, test_set: str) -> str:
        report = self.run("eval", model, self.work / "sets" / test_set)
        return str(re.findall(r"Character error: +([\d.]+)%", report)[0])

    def train_round(self, number: int) -> None:
        options = self.options
        started = cpu_seconds()
        random = Random(f"{options.seed} {number}")
        lines = self.scratch()
        self.maker.make_round(random.getrandbits(48), options.lines, lines)

        previous = self.model(number - 1) if number > 1 else options.start
        start = ["--from", previous] if previous else ["--network", options.network]
        # One straight fall to nothing, over all the rounds.
        rates = (options.rate * (1 - done / options.rounds) for done in (number - 1, number))
        model = self.model(number)
        self.run("fit", *start, "--data", lines, "--eval", self.work / "sets/validation",
                 "--epochs", 1, "--rate", ",".join(f"{rate:.6f}" for rate in rates),
                 "--distortion", DISTORTION_PERCENT, "--seed", random.getrandbits(48),
                 "--float", "--resume", "-o", model)
        shutil.copy(model, self.work / "scratch/model")
        (self.work / "scratch/model").replace(self.work / "latin.traineddata")

        errors = [self.error(model, name)
                  for name in ("validation", "held-out-fonts", "held-out-scans")]
        self.report(number, options.lines, round(cpu_seconds() - started), *errors)

    def report(self, *cells: Word) -> None:
        row = "\t".join(map(str, cells))
        with (self.work / "errors.tsv").open("a") as table:
            print(row, file=table)
        print(row, flush=True)

    def train(self) -> None:
        make_test_sets(self.options.data, self.work, self.options.program)
        if not (self.work / "errors.tsv").exists():
            self.report("round", "lines", "CPU seconds", "validation", "held-out fonts",
                        "held-out scans")
        for number in range(1, self.options.rounds + 1):
            if not self.model(number).exists():
                self.train_round(number)
        shutil.rmtree(self.scratch())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", metavar="DATA", type=Path, help="the public text and lines")
    parser.add_argument("work", metavar="WORK", type=Path, help="a folder for all that it makes")
    parser.add_argument("--rounds", type=int, default=20, help="(default: %(default)s)")
    parser.add_argument("--lines", type=int, default=40000, help="a round (default: %(default)s)")
    parser.add_argument("--from", dest="start", type=Path, metavar="MODEL",
                        help="go on from this float model, not from random weights")
    parser.add_argument("--seed", type=int, default=0, help="change it with each --from")
    parser.add_argument("--rate", type=float, default=0.004, help="the first learning rate")
    parser.add_argument("--network", default=NETWORK, help="in VGSL")
    parser.add_argument("--program", default="recto-train", help="the path of recto-train")
    parser.add_argument("-j", "--threads", type=int)
    options = parser.parse_args()
    for name in ("text", "lines"):
        if not (options.data / name).is_dir():
            parser.error(f"{options.data} has no folder named {name}; see models/README.md")
    Recipe(options).train()


if __name__ == "__main__":
    main()
