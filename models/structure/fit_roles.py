#!/usr/bin/env python3
"""Fits the forests that find paragraphs and their roles, and writes them into src/structure/roles.

    make role-features && models/structure/fit_roles.py DATA ./role-features

DATA has text/LANGUAGE.txt.xz, as for models/train.py. It needs numpy and LightGBM.
"""
import argparse
import lzma
import subprocess
import tempfile
from pathlib import Path
from random import Random

import numpy

import forest
from documents import any_page
from typesetting import Reader, Role

OUTPUT = Path(__file__).parents[2] / "src/structure/roles/forests.inc"
LANGUAGES = {"eng": 60, "deu": 12, "fra": 8, "spa": 4, "fin": 3, "pol": 3, "rus": 3, "": 7}
HARD, NEW_PARAGRAPH = 1, 2  # As in role_features.cpp.


def sentences_of(data: Path, language: str) -> list[str]:
    if not language:
        return []
    with lzma.open(data / "text" / f"{language}.txt.xz", "rt", encoding="utf-8") as file:
        return [line.strip() for line in file if 20 < len(line) < 260 and line[-2] in ".?!”"]


def examples(data: Path, program: str, pages: int) -> list[numpy.ndarray]:
    """Rows of breaks and rows of paragraphs. Each is the answer and then the features."""
    texts = [sentences_of(data, language) for language in LANGUAGES]
    with tempfile.TemporaryDirectory() as folder:
        files = [f"{folder}/breaks", f"{folder}/roles"]
        with subprocess.Popen([program, *files], stdin=subprocess.PIPE, encoding="utf-8") as child:
            assert child.stdin
            for seed in range(pages):
                rng = Random(seed)
                sheet = any_page(rng, rng.choices(texts, list(LANGUAGES.values()))[0])
                child.stdin.write(Reader(rng).listed(sheet))
        if child.returncode:
            raise SystemExit(f"{program} failed")
        numbers = [numpy.fromfile(file, numpy.int16) for file in files]
    return [rows.reshape(-1, rows[0])[:, 1:] for rows in numbers]


def fitted(name: str, rows: numpy.ndarray, answer: int, trees: int, leaves: int) -> forest.Forest:
    """The last tenth is held out."""
    cut = len(rows) * 9 // 10
    features, answers = rows[:, 1:], rows[:, 0] == answer
    result = forest.fit(features[:cut], answers[:cut], trees, leaves)
    found, true = forest.scores(result, features[cut:]) > 0, answers[cut:]
    print(f"{name:14} {answers.sum():6} of {len(rows):6}, held-out F1",
          f"{200 * (found & true).sum() / (found.sum() + true.sum()):.1f}", flush=True)
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("program")
    parser.add_argument("--pages", type=int, default=4500)
    args = parser.parse_args()
    breaks, paragraphs = examples(args.data, args.program, args.pages)
    forests = {"new_paragraph": fitted("new_paragraph", breaks, NEW_PARAGRAPH, 80, 32),
               "hard_break": fitted("hard_break", breaks[breaks[:, 0] <= HARD], HARD, 40, 16)}
    for role in list(Role)[1:]:
        size = (70, 24) if role in (Role.HEADING, Role.FURNITURE) else (40, 16)
        forests[role.name.lower()] = fitted(role.name.lower(), paragraphs, role, *size)
    forest.write(OUTPUT, {f"{name}_forest": trees for name, trees in forests.items()},
                 "models/structure/fit_roles.py")


if __name__ == "__main__":
    main()
