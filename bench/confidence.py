#!/usr/bin/env python3
"""How often words are right, by their confidence.

Usage: confidence.py MANIFEST RECTO

MANIFEST is a table with the columns `image` and `lang`; NAME.gt.txt lies beside each image. A word
counts as right if its letters and digits are those of some word of the transcription. Languages
that are written without spaces are left out.
"""

import argparse
import csv
import subprocess
import unicodedata
from collections import Counter
from pathlib import Path


def folded(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKC", word).casefold() if c.isalnum())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("recto")
    args = parser.parse_args()
    words: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for page in csv.DictReader(args.manifest.read_text("utf-8").splitlines(), delimiter="\t"):
        if page["lang"].startswith(("chi", "jpn", "tha")):
            continue
        image = args.manifest.parent / page["image"]
        truth = {folded(word) for word in image.with_suffix(".gt.txt").read_text("utf-8").split()}
        command = [args.recto, "-l", page["lang"], "-f", "tsv", str(image)]
        table = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
        for row in csv.DictReader(table.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE):
            if row["level"] != "5" or not folded(row["text"]):
                continue
            confidence = float(row["conf"])
            band = "over 90" if confidence > 90 else "under 60" if confidence < 60 else "60 to 90"
            words[band] += 1
            right[band] += folded(row["text"]) in truth
    for band, count in words.most_common():
        print(f"{band}: {100 * right[band] / count:.1f}% of {count} words are right")


if __name__ == "__main__":
    main()
