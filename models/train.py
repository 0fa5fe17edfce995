#!/usr/bin/env python3
"""Trains Recto's model for Latin-script print, in rounds on fresh lines.

Each round leaves a float model and a row of errors.tsv in WORK, and the last also leaves
latin.traineddata, in 8 bits. Repeat the command to go on after an interruption. README.md
describes DATA.
"""

import argparse
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Union

NETWORK = "[1,28,0,1 Cr4,8,32,2,3 Cr3,3,32,2,1 Cr2,3,64,2,1 Cr3,1,96 Lfx64 Lrx64 Os1c1]"
# Rendered lines are worn already, but real ones come round again.
DISTORTION_PERCENT = 20
TEST_SETS = ("validation", "held-out-fonts", "held-out-scans")

Word = Union[str, int, Path]


def cpu_seconds() -> float:
    usages = map(resource.getrusage, [resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN])
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


class Recipe:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.work: Path = options.work.resolve()
        self.work.mkdir(parents=True, exist_ok=True)

    def run(self, *words: Word) -> str:
        """Returns what the command prints. Its progress and warnings go to the log."""
        with (self.work / "log.txt").open("a") as log:
            result = subprocess.run(list(map(str, words)), stdout=subprocess.PIPE, stderr=log,
                                    encoding="utf-8")
        if result.returncode != 0:
            sys.exit(f"{words[0]} {words[1]} failed; see the end of {log.name}")
        return result.stdout

    def recto_train(self, command: str, *arguments: Word) -> str:
        threads = ["-j", self.options.threads] if self.options.threads else []
        return self.run(self.options.program, command, *threads, *arguments)

    def model(self, number: int) -> Path:
        return self.work / f"round-{number:04}.traineddata"

    def error(self, model: Path, test_set: str) -> str:
        report = self.recto_train("eval", model, self.work / "sets" / test_set)
        return str(re.findall(r"Character error: +([\d.]+)%", report)[0])

    def rate_after(self, rounds: int) -> str:
        """It falls fast at first, and to nothing."""
        return f"{self.options.rate * (1 - (rounds / self.options.rounds) ** 0.5):.6f}"

    def train_round(self, number: int) -> None:
        options = self.options
        started = cpu_seconds()
        seed = options.seed * 10000 + number
        previous = self.model(number - 1) if number > 1 else options.start
        start = ["--from", previous] if previous else ["--network", options.network,
                                                       "--language", "mul"]
        with tempfile.TemporaryDirectory() as lines:
            self.run(sys.executable, Path(__file__).with_name("lines.py"), options.data, self.work,
                     "--program", options.program, "--seed", seed, "--count", options.lines,
                     "-o", lines)
            self.recto_train(
                "fit", *start, "--data", lines, "--eval", self.work / "sets/validation",
                "--epochs", 1, "--rate", f"{self.rate_after(number - 1)},{self.rate_after(number)}",
                "--distortion", DISTORTION_PERCENT, "--seed", seed, "--last", "--resume",
                *(["--float"] if number < options.rounds else []), "-o", self.model(number))
        errors = [self.error(self.model(number), name) for name in TEST_SETS]
        self.report(number, options.lines, round(cpu_seconds() - started), *errors)

    def report(self, *cells: Word) -> None:
        row = "\t".join(map(str, cells))
        with (self.work / "errors.tsv").open("a") as table:
            print(row, file=table)
        print(row, flush=True)

    def train(self) -> None:
        if not (self.work / "errors.tsv").exists():
            self.report("round", "lines", "CPU seconds", *TEST_SETS)
        for number in range(1, self.options.rounds + 1):
            if not self.model(number).exists():
                self.train_round(number)
        (self.work / "latin.traineddata").write_bytes(self.model(self.options.rounds).read_bytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", metavar="DATA", type=Path, help="the public text and lines")
    parser.add_argument("work", metavar="WORK", type=Path, help="a folder for all that it makes")
    parser.add_argument("--rounds", type=int, default=30, help="(default: %(default)s)")
    parser.add_argument("--lines", type=int, default=60000, help="a round (default: %(default)s)")
    parser.add_argument("--from", dest="start", type=Path, metavar="MODEL",
                        help="go on from this model, not from random weights")
    parser.add_argument("--seed", type=int, default=0, help="change it with each --from")
    parser.add_argument("--rate", type=float, default=0.016, help="the first learning rate")
    parser.add_argument("--network", default=NETWORK, help="in VGSL")
    parser.add_argument("--program", default="recto-train", help="the path of recto-train")
    parser.add_argument("-j", "--threads", type=int)
    Recipe(parser.parse_args()).train()


if __name__ == "__main__":
    main()
