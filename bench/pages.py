"""The pages of a corpus, from a folder or from a table that is parted by tabs."""

import csv
import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

IMAGE_SUFFIXES = {".avif", ".bmp", ".gif", ".heic", ".jp2", ".jpeg", ".jpg", ".jxl", ".pbm", ".pgm",
                  ".png", ".pnm", ".ppm", ".tif", ".tiff", ".webp"}


class Page(NamedTuple):
    image: Path
    category: str
    language: str
    metric: str


def pages_in(place: Path, language: str, metric: str) -> list[Page]:
    if place.is_dir():
        return [Page(image, str(image.parent.relative_to(place)), language, metric)
                for image in sorted(place.rglob("*")) if image.suffix.lower() in IMAGE_SUFFIXES]
    rows = csv.DictReader(place.read_text("utf-8-sig").splitlines(), delimiter="\t")
    if "image" not in (rows.fieldnames or []):
        sys.exit(f"{place}: its first line names no column `image`; part the columns with tabs")
    return [Page(place.parent / row["image"], row.get("category") or ".",
                 row.get("lang") or language, row.get("metric") or metric) for row in rows]


def by_category(place: Path, language: str, metric: str = "cer") -> dict[str, list[Page]]:
    """`language` and `metric` are for the pages that have none of their own."""
    categories = defaultdict[str, list[Page]](list)
    for page in pages_in(place, language, metric):
        categories[page.category].append(page)
    if not categories:
        sys.exit(f"{place}: it has no images; name a folder of pages or a table of them")
    return categories
