#!/usr/bin/env python3
"""Character error of OCR programs on single lines, rendered in nine languages.

Usage: line_accuracy.py PROGRAM...

Each PROGRAM takes Tesseract's command line, as recto-tesseract does. Needs Pillow, pango-view,
the Noto, Liberation and DejaVu fonts, and the models. With --lines FOLDER LANGUAGE it reads
NAME.png beside NAME.gt.txt instead.
"""

import argparse
import io
import os
import random
import subprocess
import tempfile
import unicodedata
from pathlib import Path

from PIL import Image, ImageChops, ImageFilter, ImageOps

EUROPEAN = ["Liberation Serif", "Liberation Sans", "Noto Serif", "Noto Sans"]
FAMILIES = {
    "eng": EUROPEAN,
    "deu": EUROPEAN,
    "rus": EUROPEAN,
    "ara": ["Noto Naskh Arabic", "DejaVu Sans"],
    "heb": ["Noto Serif Hebrew", "DejaVu Sans"],
    "hin": ["Noto Serif Devanagari", "Noto Sans Devanagari"],
    "chi_sim": ["Noto Serif CJK SC", "Noto Sans CJK SC"],
    "jpn": ["Noto Serif CJK JP", "Noto Sans CJK JP"],
    "kor": ["Noto Serif CJK KR", "Noto Sans CJK KR"],
}
LINES_PER_SENTENCE = 4

Sample = tuple[Path, str]


def render(text: str, family: str, size: int, path: Path) -> Image.Image:
    """The line with the margin that the models were trained with."""
    subprocess.run(["pango-view", "-q", "--pixels", "--hinting=none", f"--font={family}, {size}",
                    f"--text={text}", f"--output={path}"], check=True)
    image = Image.open(path).convert("L")
    return ImageOps.expand(image.crop(ImageOps.invert(image).getbbox()), 4, 255)


def degraded(image: Image.Image, scale: float, dice: random.Random) -> Image.Image:
    """Blurred, reduced, with less contrast, noise and JPEG blocks: a poor scan."""
    image = image.filter(ImageFilter.GaussianBlur(0.5 / scale))
    image = image.resize((round(image.width * scale), round(image.height * scale)), Image.BOX)
    noise = Image.frombytes("L", image.size, dice.randbytes(image.width * image.height))
    image = ImageChops.add(image.point(lambda v: 20 + v * 2 // 3), noise.point(lambda v: v // 5))
    jpeg = io.BytesIO()
    image.save(jpeg, "JPEG", quality=40)
    return Image.open(jpeg)


def write_samples(folder: Path, language: str, poor: bool) -> list[Sample]:
    rows = Path(__file__).with_name("sentences.tsv").read_text(encoding="utf-8").splitlines()
    sentences = [row.split("\t")[1] for row in rows if row.startswith(language + "\t")]
    families = FAMILIES[language]
    poor_size = 13 if families is EUROPEAN or language == "heb" else 17
    dice = random.Random(1)
    samples = []
    for turn in range(LINES_PER_SENTENCE):
        size = 32 + 4 * turn
        for number, sentence in enumerate(sentences):
            path = folder / f"{language}-{turn}-{number}.png"
            image = render(sentence, families[turn % len(families)], size, path)
            (degraded(image, poor_size / size, dice) if poor else image).save(path)
            samples.append((path, sentence))
    return samples


def tidy(text: str, form: str) -> str:
    visible = "".join(c for c in text if c not in "\u200e\u200f")
    return " ".join(unicodedata.normalize(form, visible).split())


def edit_distance(a: str, b: str) -> int:
    row = list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        diagonal, row[0] = row[0], i
        for j, y in enumerate(b, 1):
            diagonal, row[j] = row[j], min(diagonal + (x != y), row[j] + 1, row[j - 1] + 1)
    return row[-1]


def character_error(program: str, language: str, samples: list[Sample], form: str) -> float:
    with tempfile.NamedTemporaryFile("w", suffix=".txt") as names:
        names.writelines(f"{path}\n" for path, _ in samples)
        names.flush()
        output = subprocess.run(
            [program, names.name, "stdout", "-l", language, "--psm", "13"], check=True,
            capture_output=True, encoding="utf-8", env={**os.environ, "OMP_THREAD_LIMIT": "1"})
    texts = output.stdout.split("\f")
    if len(texts) < len(samples):
        raise SystemExit(f"{program} read {len(texts)} of {len(samples)} lines")
    truths = [tidy(truth, form) for _, truth in samples]
    errors = sum(edit_distance(tidy(text, form), truth) for text, truth in zip(texts, truths))
    return 100 * errors / sum(map(len, truths))


def print_row(title: str, programs: list[str], language: str, samples: list[Sample],
              form: str) -> None:
    errors = [character_error(program, language, samples, form) for program in programs]
    print(f"{title:20}", *(f"{error:15.2f}%" for error in errors), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("programs", nargs="+", metavar="PROGRAM")
    parser.add_argument("--lines", nargs=2, metavar=("FOLDER", "LANGUAGE"))
    arguments = parser.parse_args()
    print(" " * 20, *(f"{Path(program).name:>16}" for program in arguments.programs))
    if arguments.lines:
        folder, language = arguments.lines
        samples = [(path, path.with_suffix(".gt.txt").read_text(encoding="utf-8"))
                   for path in sorted(Path(folder).glob("*.png"))]
        print_row(language, arguments.programs, language, samples, "NFC")
        return
    with tempfile.TemporaryDirectory() as scratch:
        for language in FAMILIES:
            for poor in (False, True):
                # The Chinese and Japanese models lack most full-width marks; NFKC folds them.
                print_row(f"{language} {'degraded' if poor else 'clean'}", arguments.programs,
                          language, write_samples(Path(scratch), language, poor), "NFKC")


if __name__ == "__main__":
    main()
