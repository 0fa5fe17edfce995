"""Reads an archive on a Dask cluster, and writes the same files as

    recto SCANS --output-dir OUT -f txt -f pdf

Every worker must see both folders under the same names. Run it again to do what is missing.
"""

import argparse
import collections
import sys
from collections.abc import Iterator
from pathlib import Path

from distributed import Client, as_completed

import recto_ocr

SUFFIXES = set(".avif .bmp .gif .heic .jp2 .jpeg .jpg .jxl .pbm .pdf .pgm .png .ppm .tif .tiff "
               ".webp".split())


def convert(engine: recto_ocr.Engine, source: Path, targets: list[Path]) -> list[str]:
    """Runs on a worker, and returns the warnings.

    The engine arrives pickled, and each worker loads it once. Each file appears whole or not at
    all, so if the worker dies, Dask can run this again on another.
    """
    messages: list[str] = []

    def pages() -> Iterator[recto_ocr.Page]:
        for page in engine.stream(source):
            messages.extend(map(str, page.warnings))
            yield page

    targets[0].parent.mkdir(parents=True, exist_ok=True)
    recto_ocr.save(pages(), *targets, mark_input=True)
    return messages


def plan(scans: Path, out: Path, extensions: list[str]) -> dict[Path, list[Path]]:
    """The outputs of each input. Where a.png lies beside a.jpg, they keep their suffixes."""
    sources = sorted(path for path in scans.rglob("*") if path.suffix.lower() in SUFFIXES)
    uses = collections.Counter(str(source.with_suffix("")).lower() for source in sources)
    outputs = {}
    for source in sources:
        stem = source.with_suffix("")
        base = out / (source if uses[str(stem).lower()] > 1 else stem).relative_to(scans)
        outputs[source] = [Path(f"{base}{extension}") for extension in extensions]
    return outputs


def is_done(source: Path, targets: list[Path]) -> bool:
    return all(path.exists() and path.stat().st_mtime >= source.stat().st_mtime for path in targets)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scans", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--scheduler", help="its address; by default a cluster is started here")
    parser.add_argument("--lang")
    options = parser.parse_args()
    scans, out = options.scans.absolute(), options.out.absolute()
    if not scans.is_dir() or out.resolve().is_relative_to(scans.resolve()):
        parser.error("give a folder of scans, and an output folder that is not inside it")

    engine = recto_ocr.Engine(options.lang, threads=1)  # Dask runs a task on each CPU.
    failures = 0
    with Client(options.scheduler) as client:
        tasks = [client.submit(convert, engine, source, targets, pure=False)
                 for source, targets in plan(scans, out, [".txt", ".pdf"]).items()
                 if not is_done(source, targets)]
        for task in as_completed(tasks):
            try:
                messages = task.result()
            except Exception as error:
                messages = [str(error)]
                failures += 1
            for message in messages:
                print(message, file=sys.stderr)
    for unfinished in out.rglob(".*.recto-part"):  # Left by workers that died.
        unfinished.unlink()
    print(f"{len(tasks) - failures} files done, {failures} failed")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
