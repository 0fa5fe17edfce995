#!/usr/bin/env python3
"""Lines trained a second by recto-train and by lstmtraining, as whole processes."""

import argparse
import csv
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from PIL import Image

from speed import cost_of

PEER_TOOLS = "tesseract", "combine_tessdata", "lstmtraining"
PEER_SAMPLE = 200  # Lines from all over the set. It takes as long over these as Recto over 1,500.


def report(name: str, lines: int, command: list[str], threads: int = 1) -> None:
    start = time.monotonic()
    cost = cost_of(command, threads)
    seconds = time.monotonic() - start
    print(f"{name:24}{lines:7}{lines * 1000 / cost.milliseconds:16.1f}{lines / seconds:12.1f}"
          f"{cost.mebibytes:8.0f}", flush=True)


def lstmf_of(image: Path, work: Path) -> Path:
    copy = Path(shutil.copy(image, work))
    width, height = Image.open(copy).size
    text = image.with_suffix(".gt.txt").read_text(encoding="utf-8").strip()
    copy.with_suffix(".box").write_text(
        f"WordStr 0 0 {width} {height} 0 #{text}\n\t 0 0 {width} {height} 0\n", encoding="utf-8")
    cost_of(["tesseract", str(copy), str(copy.with_suffix("")), "--psm", "13", "lstm.train"])
    return copy.with_suffix(".lstmf")


def time_peer(model: Path, lines: Path, work: Path) -> None:
    images = sorted(lines.glob("*.png"))
    files = [lstmf_of(image, work) for image in images[::max(len(images) // PEER_SAMPLE, 1)]]
    (work / "list").write_text("".join(f"{file}\n" for file in files))
    network = str(work / "start.lstm")
    cost_of(["combine_tessdata", "-e", str(model), network])
    report("lstmtraining", len(files),
           ["lstmtraining", "--traineddata", str(model), "--continue_from", network,
            "--train_listfile", str(work / "list"), "--model_output", str(work / "peer"),
            "--max_iterations", str(len(files)), "--target_error_rate", "0"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="recto-train")
    parser.add_argument("model", help="a language or a .traineddata file to start from")
    parser.add_argument("lines", type=Path, help="a folder of NAME.png and NAME.gt.txt")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        model = work / "new.traineddata"
        fit = [options.program, "fit", "--quiet", "--from", options.model, "--epochs", "2",
               "--data", str(options.lines), "--float", "-o", str(model)]
        # This run counts the lines, and gives lstmtraining a model that has all their characters.
        subprocess.run(fit, check=True)
        with open(work / "new.log.csv") as log:
            lines = int(list(csv.DictReader(log))[-1]["lines"])

        print(f"{'':24}{'Lines':>7}{'A CPU-second':>16}{'A second':>12}{'MiB':>8}")
        for threads in sorted({1, 2, os.cpu_count() or 1}):
            report(f"recto-train, {threads} thread{'s' * (threads > 1)}", lines,
                   [*fit, "--threads", str(threads)], threads)
        if all(map(shutil.which, PEER_TOOLS)):
            time_peer(model, options.lines, work)
        else:
            print("Skipped: lstmtraining, which is not installed (package tesseract-ocr).")


if __name__ == "__main__":
    main()
