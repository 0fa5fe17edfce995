#!/usr/bin/env python3
"""Compares Recto's default reading with each language's own Tesseract model, in 20 languages.

The sentences and typefaces are those that the recipe in models/ never trains on. Pillow draws the
pages, so they have nothing in common with the lines of `recto-train render`. Each family has a
clean page and a poor scan. DATA and WORK are as for models/train.py, and WORK keeps the pages.
"""

import argparse
import io
import subprocess
import sys
import textwrap
from pathlib import Path
from random import Random
from statistics import mean

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from score_pages import error

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "models"))
from corpus import sentences  # noqa: E402
from fonts import font_groups  # noqa: E402

LANGUAGES = ("eng deu fra spa ita por nld swe dan fin "
             "pol ces slk hrv hun ron tur lit lav vie").split()
LINES = 16
SIZE = 36  # Pixels an em: nine-point type at 300 dpi.


def has_all(font: ImageFont.FreeTypeFont, text: str) -> bool:
    missing = bytes(font.getmask("\uFFFF"))
    return all(bytes(font.getmask(character)) != missing for character in set(text) - set(" \n"))


def drawn(lines: list[str], font: ImageFont.FreeTypeFont) -> Image.Image:
    leading = SIZE * 3 // 2
    page = Image.new("L", (int(max(map(font.getlength, lines))) + 4 * SIZE,
                           (len(lines) + 3) * leading), 255)
    for number, line in enumerate(lines, 2):
        ImageDraw.Draw(page).text((2 * SIZE, number * leading), line, 0, font, anchor="ls")
    return page


def scanned(page: Image.Image, random: Random) -> Image.Image:
    """Askew, blurred and grainy, at 150 dpi, as a JPEG."""
    page = page.rotate(random.uniform(-1, 1), Image.Resampling.BILINEAR, fillcolor=255)
    page = page.filter(ImageFilter.GaussianBlur(1)).reduce(2)
    grain = Image.frombytes("L", page.size, random.randbytes(page.width * page.height))
    file = io.BytesIO()
    Image.blend(page, grain, 0.12).save(file, "JPEG", quality=60)
    return Image.open(file)


def write_pages(language: str, data: Path, fonts: list[Path], folder: Path) -> None:
    """A family that lacks letters of the language gives its pages to the next."""
    random = Random(language)
    texts = sentences(data, language, held_out=True)
    folder.mkdir(parents=True)
    for number in range(2 * len(fonts)):
        for tries in range(1000):
            lines = textwrap.wrap(" ".join(random.sample(texts, 40)), 60,
                                  break_on_hyphens=False)[:LINES]
            font = ImageFont.truetype(str(fonts[(number // 2 + tries // 5) % len(fonts)]), SIZE)
            if has_all(font, "".join(lines)):
                break
        else:
            sys.exit(f"no held-out font has the letters of {language}")
        page = drawn(lines, font)
        (scanned(page, random) if number % 2 else page).save(folder / f"{number}.pgm")
        (folder / f"{number}.gt.txt").write_text("\n".join(lines), "utf-8")


def mean_error(command: list[str], folder: Path) -> float:
    return mean(error(page.with_suffix(".gt.txt").read_text("utf-8"),
                      subprocess.run([*command, page], stdout=subprocess.PIPE, encoding="utf-8",
                                     check=True).stdout, "", "cer")
                for page in sorted(folder.glob("*.pgm")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", metavar="DATA", type=Path)
    parser.add_argument("work", metavar="WORK", type=Path)
    parser.add_argument("tessdata", metavar="TESSDATA", type=Path,
                        help="a folder with the model of each language")
    parser.add_argument("--program", default="recto", help="the path of recto")
    parser.add_argument("--model", help="a model to read with, in place of the built-in one")
    options = parser.parse_args()
    models = {language: options.tessdata / f"{language}.traineddata" for language in LANGUAGES}
    if missing := [f"tesseract-ocr-{name}" for name, path in models.items() if not path.exists()]:
        parser.error(f"{options.tessdata} lacks models; install {' '.join(missing)}")

    fonts = [path for path in font_groups(options.work / "fonts")["held-out"]
             if path.stem.endswith("-Regular")]
    print("Character error, %\nLanguage   Recto  Its own model")
    worse = []
    for language, model in models.items():
        folder = options.work / "languages" / language
        if not folder.exists():
            write_pages(language, options.data, fonts, folder)
        ours = mean_error([options.program, *(["-l", options.model] if options.model else [])],
                          folder)
        theirs = mean_error([options.program, "-l", str(model)], folder)
        print(f"{language:8}{ours:8.2f}{theirs:15.2f}", flush=True)
        if ours > theirs:
            worse.append(language)
    if worse:
        sys.exit(f"More errors in {', '.join(worse)}")


if __name__ == "__main__":
    main()
