"""Fetches the fonts that fonts.tsv lists. They are unpacked, not installed, so it needs no root."""

import csv
import re
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Iterable

TABLE = Path(__file__).with_name("fonts.tsv")


def fetch(packages: Iterable[str], folder: Path) -> None:
    """Those that `folder` lacks. The fontpkg ones are on PyPI, and the others are Debian's."""
    missing = sorted(package for package in packages if not (folder / package).exists())
    if not missing:
        return
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as name:
        draft = Path(name)
        wheels = [package for package in missing if package.startswith("fontpkg-")]
        if debian := [package for package in missing if package not in wheels]:
            subprocess.run(["apt-get", "download", "-qq", *debian], cwd=draft, check=True)
        if wheels:
            subprocess.run([sys.executable, "-m", "pip", "download", "-q", "--no-deps",
                            "--only-binary=:all:", *wheels], cwd=draft, check=True)
        for path in draft.glob("*.deb"):
            subprocess.run(["dpkg-deb", "-x", path, draft / "tree"], check=True)
            (draft / "tree").rename(folder / path.name.split("_")[0])
        for path in draft.glob("*.whl"):
            shutil.unpack_archive(path, draft / "tree", "zip")
            (draft / "tree").rename(folder / path.name.split("-")[0].replace("_", "-"))


def trace_bitmaps(tree: Path, pattern: str) -> None:
    """Puts an outline font beside each bitmap one whose name matches."""
    for path in tree.rglob("*.pcf.gz"):
        name = path.name.removesuffix(".pcf.gz")
        if re.fullmatch(pattern, name) and not path.with_name(f"{name}.ttf").exists():
            import bitmap_fonts  # Only the first run needs fontTools and Pillow.
            bitmap_fonts.convert(path, name, path.parent)


def font_groups(folder: Path) -> dict[str, list[Path]]:
    """The files of each group. Packages that `folder` lacks are downloaded into it."""
    with TABLE.open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    fetch({row["package"] for row in rows}, folder)
    groups: dict[str, list[Path]] = defaultdict(list)
    for row in rows:
        if row["package"].startswith("xfonts-"):
            trace_bitmaps(folder / row["package"], row["files"])
        # Some packages have a font in two formats.
        files = {path.stem: path
                 for path in sorted((folder / row["package"]).rglob("*.[ot]t[fc]"))
                 if re.fullmatch(row["files"], path.stem) and not path.is_symlink()}
        if not files:
            raise SystemExit(f"{TABLE}: {row['package']} has no font that matches "
                             f"{row['files']}; use the package of Debian 12")
        for group in row["groups"].split():
            groups[group] += files.values()
    return dict(groups)
