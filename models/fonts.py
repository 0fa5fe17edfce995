"""Fetches the fonts that fonts.tsv lists. They are unpacked, not installed, so it needs no root."""

import csv
import re
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

TABLE = Path(__file__).with_name("fonts.tsv")


def unpacked(package: str, folder: Path) -> Path:
    tree = folder / package
    if not tree.exists():
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as draft:
            subprocess.run(["apt-get", "download", "-qq", package], cwd=draft, check=True)
            subprocess.run(["dpkg-deb", "-x", next(Path(draft).glob("*.deb")), "tree"],
                           cwd=draft, check=True)
            Path(draft, "tree").rename(tree)
    return tree


def font_groups(folder: Path) -> dict[str, list[Path]]:
    """The files of each group. Packages that `folder` lacks are downloaded into it."""
    groups: dict[str, list[Path]] = defaultdict(list)
    with TABLE.open(encoding="utf-8") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            # Some packages have a font in two formats.
            files = {path.stem: path
                     for path in sorted(unpacked(row["package"], folder).rglob("*.[ot]tf"))
                     if re.fullmatch(row["files"], path.stem) and not path.is_symlink()}
            if not files:
                raise SystemExit(f"{TABLE}: {row['package']} has no font that matches "
                                 f"{row['files']}; use the package of Debian 12")
            for group in row["groups"].split():
                groups[group] += files.values()
    return dict(groups)
