#!/usr/bin/env python3
"""Trains Recto's model for Latin-script print, in rounds on fresh lines.

Each round leaves WORK/latin.traineddata, a float model, and a row in WORK/errors.tsv. Repeat the
command to go on after an interruption. README.md describes DATA.
"""

import argparse
import os
import re
import resource
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Mapping, Sequence, Union

import corpus
from fonts import font_groups
from text import TextGenerator

HEIGHT = 27
NETWORK = f"[1,{HEIGHT},0,1 Ct3,3,16 Mp3,3 Lfys32 Lfx64 Lrx64 Lfx96 O1c1]"
# Rendered lines are worn already, but real ones come round again.
DISTORTION_PERCENT = 40

GENERAL = {"prose": 54, "heading": 8, "table": 13, "form": 14, "receipt": 2, "code": 2, "rare": 7}
OFFICE = {"prose": 45, "heading": 8, "table": 12, "form": 35}


@dataclass(frozen=True)
class Part:
    """One kind of drawn line."""
    percent: float
    fonts: str  # Groups of fonts.tsv.
    text: Mapping[str, float]
    wear: str = ""  # By default, render's own mixture.
    non_text_percent: int = 0


PARTS = [
    Part(29, "common", GENERAL, non_text_percent=4),
    Part(25, "text", GENERAL, non_text_percent=4),
    Part(3, "display code", GENERAL),
    Part(6, "common", OFFICE, "fax=3,scan=1"),
    Part(9, "typewriter", OFFICE, "typewriter=4,fax=3,scan=2"),
    Part(9, "till", {"receipt": 8, "form": 1, "heading": 1}, "till=6,dot-matrix=2,scan=2,photo=2",
         non_text_percent=3),
    Part(4, "code", {"code": 5, "prose": 1}, "screen=6,clean=2,scan=2,photo=1"),
    Part(1, "pixel", {"code": 1, "prose": 1, "form": 1}, "screen,clean,photo"),
    Part(0.6, "machine", {"machine": 1}),
    Part(0.4, "segments", {"segments": 1}, "photo=3,clean"),
]
REAL_PERCENT = 100 - sum(part.percent for part in PARTS)
HELD_OUT_FONTS = [Part(100, "held-out", GENERAL)]

Word = Union[str, int, Path]


def cpu_seconds() -> float:
    usages = map(resource.getrusage, [resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN])
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


class Recipe:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.work: Path = options.work.resolve()
        self.work.mkdir(parents=True, exist_ok=True)
        self.fonts = font_groups(self.work / "fonts")
        self.real = self.work / "real"
        if not self.real.exists():
            corpus.unpack_real_lines(options.data, self.scratch())
            (self.work / "scratch").rename(self.real)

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

    def draw(self, parts: Sequence[Part], text: TextGenerator, count: int, random: Random,
             folder: Path) -> None:
        for part in parts:
            seed = random.getrandbits(48)
            lines = text.lines(part.text, max(round(count * part.percent / 100), 1), seed)
            (self.work / "text.txt").write_text("\n".join(lines), encoding="utf-8")
            fonts = [f"--font={path}" for group in part.fonts.split() for path in self.fonts[group]]
            self.run("render", *fonts, "--text", self.work / "text.txt", "--lines", len(lines),
                     *(["--wear", part.wear] if part.wear else []), "--height", HEIGHT,
                     "--non-text", part.non_text_percent, "--seed", seed, "--pgm", "-q",
                     "-o", folder)

    def link_real_lines(self, half: str, count: int, random: Random, folder: Path) -> None:
        """The largest source is also the easiest, so each counts by the root of its size."""
        sources = {source: sorted(source.glob("*.png"))
                   for source in sorted((self.real / half).iterdir())}
        total = sum(len(images) ** 0.5 for images in sources.values())
        for source, images in sources.items():
            share = min(round(count * len(images) ** 0.5 / total), len(images))
            for image in random.sample(images, share):
                for path in (image, image.with_suffix(".gt.txt")):
                    os.link(path, folder / f"{source.name}-{path.name}")

    def make_test_sets(self) -> None:
        """`validation` picks the weights that a round keeps. The other two decide nothing."""
        if (self.work / "sets").exists():
            return
        text = TextGenerator(corpus.sentences(self.options.data, held_out=True))
        random = Random("test sets")
        sets = self.scratch()
        self.draw(PARTS, text, 600, random, sets / "validation")
        self.draw(HELD_OUT_FONTS, text, 2000, random, sets / "held-out-fonts")
        (sets / "held-out-scans").mkdir()
        self.link_real_lines("held-out", 1000, random, sets / "held-out-scans")
        sets.rename(self.work / "sets")

    def model(self, number: int) -> Path:
        return self.work / f"round-{number:04}.traineddata"

    def error(self, model: Path, test_set: str) -> str:
        report = self.run("eval", model, self.work / "sets" / test_set)
        return str(re.findall(r"Character error: +([\d.]+)%", report)[0])

    def train_round(self, number: int, text: TextGenerator) -> None:
        options = self.options
        started = cpu_seconds()
        random = Random(f"{options.seed} {number}")
        lines = self.scratch()
        self.draw(PARTS, text, options.lines, random, lines)
        self.link_real_lines("train", round(options.lines * REAL_PERCENT / 100), random, lines)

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
        self.make_test_sets()
        text = TextGenerator(corpus.sentences(self.options.data, held_out=False))
        if not (self.work / "errors.tsv").exists():
            self.report("round", "lines", "CPU seconds", "validation", "held-out fonts",
                        "held-out scans")
        for number in range(1, self.options.rounds + 1):
            if not self.model(number).exists():
                self.train_round(number, text)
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
