#!/usr/bin/env python3
"""Error rates of OCR programs on whole pages, against their transcriptions.

PAGES is a folder in which NAME.gt.txt lies beside each image; each subfolder is a category. Or it
is a table, parted by tabs, with the columns `image`, `category`, `lang` and `metric`. Each PROGRAM
takes Tesseract's command line, as recto-tesseract does. docs/accuracy.md defines the metrics.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import unicodedata
from collections import Counter
from pathlib import Path

import Levenshtein

from pages import Page, by_category

METRICS = ("cer", "words", "tokens")
# Transcribers write each of these groups in their own way, so its members count as equal.
EQUIVALENTS = {
    "'": "‘’‚‛′ʼ`‹›", '"': "“”„‟«»", "-": "‐‒–—―−⸗¬", "/": "⁄",
    "r": "ꝛ", "us": "ꝰ", "&": "⁊", "\N{COMBINING DIAERESIS}": "\N{COMBINING LATIN SMALL LETTER E}",
    "\N{ARABIC LETTER FARSI YEH}": "\N{ARABIC LETTER YEH}\N{ARABIC LETTER ALEF MAKSURA}",
    "\N{ARABIC LETTER KEHEH}": "\N{ARABIC LETTER KAF}", "": "\N{ARABIC TATWEEL}",
}
PLAIN = {variant: plain for plain, variants in EQUIVALENTS.items() for variant in variants}
BROKEN_WORD = re.compile(r"([^\W\d])[-‐\u00ad¬⸗=][^\S\n]*\n\s*(?=[^\W\d])")


def plain_character(character: str) -> str:
    if unicodedata.category(character) == "Cf":
        return ""
    return str(int(character)) if character.isdecimal() else PLAIN.get(character, character)


def comparable(text: str) -> str:
    joined = BROKEN_WORD.sub(r"\1", unicodedata.normalize("NFKC", text))
    return " ".join(unicodedata.normalize("NFC", "".join(map(plain_character, joined))).split())


def error(truth: str, text: str, language: str, metric: str) -> float:
    """From 0 to 100."""
    truth, text = comparable(truth), comparable(text)
    if truth.isupper():  # Some sets are transcribed in capitals, whatever was printed.
        truth, text = truth.casefold(), text.casefold()
    unit = r"\w+|\S" if metric == "tokens" else r"\S+"
    if language.startswith(("chi", "jpn", "kor")):
        truth, text, unit = truth.replace(" ", ""), text.replace(" ", ""), "."
    if not truth:
        return 100 if text else 0
    if metric == "cer":
        return 100 * min(1, Levenshtein.distance(truth, text) / len(truth))
    wanted, found = Counter(re.findall(unit, truth)), Counter(re.findall(unit, text))
    return 100 * ((wanted - found) + (found - wanted)).total() / (wanted + found).total()


def transcription(page: Page) -> str:
    path = page.image.with_suffix(".gt.txt")
    try:
        return path.read_text("utf-8-sig")
    except FileNotFoundError:
        sys.exit(f"{page.image}: it has no transcription; write {path.name} or move it away")
    except UnicodeDecodeError:
        sys.exit(f"{path}: it is not UTF-8; convert it with iconv")


def page_error(program: str, page: Page) -> float:
    truth = transcription(page)
    result = subprocess.run([program, page.image, "stdout", "-l", page.language],
                            capture_output=True, encoding="utf-8", errors="replace",
                            env={**os.environ, "OMP_THREAD_LIMIT": "1"})
    if result.returncode != 0:
        sys.exit(f"{program} failed on {page.image}: {result.stderr.strip()}")
    return error(truth, result.stdout, page.language, page.metric)


def print_row(name: str, pages: int, errors: list[float]) -> None:
    print(f"{name:20}{pages:6}" + "".join(f"{value:18.2f}" for value in errors), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", metavar="PAGES", type=Path)
    parser.add_argument("programs", metavar="PROGRAM", nargs="+")
    parser.add_argument("-l", "--language", default="eng", help="where PAGES names none")
    parser.add_argument("--metric", choices=METRICS, default="cer", help="likewise")
    options = parser.parse_intermixed_args()

    categories = by_category(options.pages, options.language, options.metric)
    if unknown := {page.metric for pages in categories.values() for page in pages} - set(METRICS):
        sys.exit(f"{options.pages}: {unknown.pop()} is no metric; use {', '.join(METRICS)}")

    print(f"{'Error, %':20}{'Pages':>6}" + "".join(f"{Path(p).name:>18}" for p in options.programs))
    rows = []
    for name, pages in categories.items():
        rows.append([statistics.mean(page_error(program, page) for page in pages)
                     for program in options.programs])
        print_row(name, len(pages), rows[-1])
    print_row("Mean of categories", sum(map(len, categories.values())),
              [statistics.mean(column) for column in zip(*rows)])


if __name__ == "__main__":
    try:
        main()
    except OSError as fault:
        sys.exit(f"{fault.filename}: {fault.strerror}")
