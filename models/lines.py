#!/usr/bin/env python3
"""Makes the lines of one round of training, drawn and real, for recto-train fit --data.

WORK keeps the fonts, the text and the test sets between runs. README.md describes DATA.
"""

import argparse
import pickle
import shutil
import subprocess
import tempfile
import zlib
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import Callable, Iterator, Mapping, Optional, Sequence

import corpus
import icons
import scans
import scripts
from fonts import font_groups
from mixture import (HELD_OUT_FONTS, ICONS, ICONS_SHARE, OTHER_SCRIPTS_SHARE, PARTS, REAL_SHARE,
                     WORN_SHARE, Part)
from text import LONGEST_LINE, TextGenerator
from vocabulary import Vocabulary

HEIGHT = 28


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """A path that becomes `target` if the block ends well."""
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        yield Path(folder, "draft")
        Path(folder, "draft").rename(target)


def change_truths(folder: Path, change: Callable[[str], str]) -> None:
    next(folder.glob("*.tsv")).unlink()  # Its styles would no longer fit.
    for truth in folder.glob("*.gt.txt"):
        truth.write_text(change(truth.read_text("utf-8")), "utf-8")


class LineMaker:
    """With `held_out`, its sentences and real lines are those that are never trained on."""

    def __init__(self, data: Path, work: Path, program: str, held_out: bool = False) -> None:
        self.data = data
        self.work = work.resolve()
        self.program = program
        self.held_out = held_out
        self.half = "held-out" if held_out else "train"
        self.work.mkdir(parents=True, exist_ok=True)
        self.fonts = font_groups(self.work / "fonts")
        self.scans = self.work / "scans" / self.half
        if not self.scans.parent.exists():
            with draft_of(self.scans.parent) as folder:
                scans.unpack(data, folder)
        self.text = TextGenerator(self.vocabularies())

    def vocabularies(self) -> dict[str, Vocabulary]:
        version = zlib.crc32(b"".join(Path(__file__).with_name(name).read_bytes()
                                      for name in ("alphabet.txt", "corpus.py", "vocabulary.py")))
        cache = self.work / f"text-{self.half}-{version:08x}.pickle"
        if not cache.exists():
            with draft_of(cache) as path:
                path.write_bytes(pickle.dumps({
                    language: Vocabulary.of(corpus.sentences(self.data, language, self.held_out))
                    for language in corpus.LANGUAGES}))
        return dict(pickle.loads(cache.read_bytes()))

    def render(self, part: Part, lines: Sequence[str], seed: int, folder: Path) -> None:
        fonts = [f"--font={path}" for group in [*part.fonts.split(), "signs"]
                 for path in self.fonts[group]]
        result = subprocess.run(
            [self.program, "render", *fonts, "--text=/dev/stdin", f"--lines={len(lines)}",
             *([f"--wear={part.wear}"] if part.wear else []), f"--non-text={part.non_text_percent}",
             f"--height={HEIGHT}", f"--seed={seed}", "--pgm", "-j1", "-o", str(folder)],
            input="\n".join(lines), stderr=subprocess.PIPE, encoding="utf-8")
        # Its warnings are of words that few fonts of the part have.
        if result.returncode != 0:
            raise SystemExit(result.stderr)

    def draw(self, parts: Sequence[Part], count: int, random: Random, folder: Path,
             languages: Optional[Mapping[str, float]] = None) -> None:
        total = sum(part.weight for part in parts)
        for part in parts:
            seed = random.getrandbits(48)
            lines = self.text.lines(part.text, max(round(count * part.weight / total), 1), seed,
                                    languages or part.languages)
            self.render(part, lines, seed, folder / part.name)

    def draw_other_scripts(self, count: int, random: Random, folder: Path) -> None:
        sentences = {language: corpus.raw_sentences(self.data, language, self.held_out)
                     for language in set().union(*scripts.LANGUAGES.values())}
        sentences["eng"] = self.text.vocabularies["eng"].sentences
        chosen = random.choices(scripts.SCRIPTS, [each.weight for each in scripts.SCRIPTS], k=count)
        for name, fonts, is_alphabet in [("cyrillic-greek", "common code", True),
                                         ("other-scripts", "scripts", False)]:
            lines = [scripts.line_in(script, sentences, random) for script in chosen
                     if (script in scripts.LANGUAGES) == is_alphabet]
            lines = [line for line in lines if len(line) <= LONGEST_LINE
                     and corpus.ALPHABET.issuperset(scripts.marked(line))]
            self.render(Part(name, 1, fonts, {}, "clean,scan=4,screen=2,photo"), lines,
                        random.getrandbits(48), folder / name)
            change_truths(folder / name, scripts.marked)

    def draw_icons(self, count: int, random: Random, folder: Path) -> None:
        seed = random.getrandbits(48)
        lines = [icons.with_icons(line, random) for line in self.text.lines(ICONS.text, count, seed)
                 if len(line) + 4 <= LONGEST_LINE]
        self.render(ICONS, lines, seed, folder / ICONS.name)
        change_truths(folder / ICONS.name, icons.without_icons)

    def make_round(self, seed: int, count: int, folder: Path) -> None:
        """Fills `folder` with about `count` lines, in a folder for each kind."""
        random = Random(seed)
        rest = 1 - REAL_SHARE - OTHER_SCRIPTS_SHARE - ICONS_SHARE
        self.draw(PARTS, round(count * rest), random, folder)
        self.draw_icons(max(round(count * ICONS_SHARE), 10), random, folder)
        self.draw_other_scripts(max(round(count * OTHER_SCRIPTS_SHARE), 40), random, folder)
        scans.choose(self.scans, round(count * REAL_SHARE), WORN_SHARE, random, folder / "real")


def make_test_sets(data: Path, work: Path, program: str) -> Path:
    """Returns WORK/sets, which has validation, held-out-fonts and held-out-scans."""
    sets = work / "sets"
    if not sets.exists():
        maker = LineMaker(data, work, program, held_out=True)
        random = Random("test sets")
        with draft_of(sets) as folder:
            maker.draw(PARTS, 600, random, folder / "validation")
            maker.draw([HELD_OUT_FONTS], 2000, random, folder / "held-out-fonts")
            scans.choose(maker.scans, 1000, 0, random, folder / "held-out-scans")
    return sets


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", metavar="DATA", type=Path, help="the public text and lines")
    parser.add_argument("work", metavar="WORK", type=Path, help="a folder for what is kept")
    parser.add_argument("-o", dest="folder", type=Path, required=True, help="a new folder")
    parser.add_argument("--count", type=int, default=60000, help="(default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--held-out", choices=[*corpus.LANGUAGES, "all"], metavar="LANGUAGE",
                        help="only this language, in sentences and fonts that are not trained on; "
                             "or all, for the usual mixture with such sentences")
    parser.add_argument("--program", default="recto-train", help="the path of recto-train")
    options = parser.parse_args()
    for name in ("text", "lines"):
        if not (options.data / name).is_dir():
            parser.error(f"{options.data} has no folder named {name}; see models/README.md")
    if not shutil.which(options.program):
        parser.error(f"there is no program {options.program}; name it with --program")
    if options.folder.exists() and any(options.folder.iterdir()):
        parser.error(f"{options.folder} is not empty")

    maker = LineMaker(options.data, options.work, options.program, bool(options.held_out))
    if options.held_out == "all":
        maker.draw(PARTS, options.count, Random(options.seed), options.folder)
    elif options.held_out:
        maker.draw([HELD_OUT_FONTS], options.count, Random(options.seed), options.folder,
                   {options.held_out: 1})
    else:
        make_test_sets(options.data, options.work, options.program)
        maker.make_round(options.seed, options.count, options.folder)


if __name__ == "__main__":
    main()
