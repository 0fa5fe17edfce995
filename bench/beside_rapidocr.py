#!/usr/bin/env python3
"""Error and CPU time of Recto and of RapidOCR on the English pages of a corpus, on one thread.

Recto is timed as a whole process. RapidOCR, with its default models, is timed only from the name of
a file to its text: Python's start, loading the models and a first page are left out. It needs
`pip install rapidocr onnxruntime Levenshtein`.
"""

import argparse
import importlib.metadata
import os
import statistics
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple, Sequence

from pages import Page, by_category
from score_pages import error, page_error, transcription
from speed import SAMPLE_PAGE, cost_of


class Score(NamedTuple):
    error: float
    seconds: float


def load_rapidocr() -> Any:
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    try:
        import cv2
        from rapidocr import RapidOCR
    except ImportError as missing:
        sys.exit(f"{missing}; run: pip install rapidocr onnxruntime")
    cv2.setNumThreads(1)
    engine = RapidOCR(params={"Global.log_level": "error",
                              "EngineConfig.onnxruntime.intra_op_num_threads": 1,
                              "EngineConfig.onnxruntime.inter_op_num_threads": 1})
    engine(SAMPLE_PAGE)
    return engine


def recto_score(program: str, page: Page) -> Score:
    cost = cost_of([program, str(page.image), "stdout", "-l", page.language])
    return Score(page_error(program, page), cost.milliseconds / 1000)


def rapidocr_score(engine: Any, page: Page) -> Score:
    start = time.process_time()
    lines = engine(page.image).txts or []
    seconds = time.process_time() - start
    return Score(error(transcription(page), "\n".join(lines), page.language, page.metric), seconds)


def combined(rows: Sequence[Sequence[Score]]) -> list[Score]:
    """For each program, the mean of its errors and the sum of its times."""
    return [Score(statistics.mean(score.error for score in column),
                  sum(score.seconds for score in column)) for column in zip(*rows)]


def print_row(name: str, pages: int, ours: Score, theirs: Score) -> None:
    print(f"{name:20}{pages:6}{ours.error:10.2f}{theirs.error:12.2f}{ours.seconds:10.2f}"
          f"{theirs.seconds:12.2f}{theirs.seconds / ours.seconds:8.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="recto-tesseract")
    parser.add_argument("--pages", type=Path, required=True,
                        help="a corpus, as score_pages.py takes it")
    parser.add_argument("--rounds", type=int, default=1)
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    categories = {name: english for name, pages in by_category(options.pages, "eng").items()
                  if (english := [page for page in pages if page.language == "eng"])}
    if not categories:
        sys.exit(f"{options.pages}: it has no page whose language is eng")

    engine = load_rapidocr()

    def best_scores(page: Page) -> list[Score]:
        turns = [(recto_score(options.program, page), rapidocr_score(engine, page))
                 for _ in range(options.rounds)]
        return [min(scores, key=lambda score: score.seconds) for scores in zip(*turns)]

    print(f"RapidOCR {importlib.metadata.version('rapidocr')}, best of {options.rounds}")
    print(f"{'':20}{'Pages':>6}{'Recto, %':>10}{'RapidOCR, %':>12}{'Recto, s':>10}"
          f"{'RapidOCR, s':>12}{'Ratio':>8}")
    rows = []
    for name, pages in categories.items():
        rows.append(combined([best_scores(page) for page in pages]))
        print_row(name, len(pages), *rows[-1])
    print_row("All categories", sum(map(len, categories.values())), *combined(rows))


if __name__ == "__main__":
    try:
        main()
    except OSError as fault:
        sys.exit(f"{fault.filename}: {fault.strerror}")
