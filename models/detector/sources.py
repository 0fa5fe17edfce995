"""The Debian packages that the detector's pictures draw on, beside the fonts of ../fonts.tsv."""

import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence


def files(folder: Path, package: str, names: str) -> list[Path]:
    """Those whose names match. The package is unpacked into `folder` if it is not there."""
    tree = folder / package
    if not tree.exists():
        with tempfile.TemporaryDirectory(dir=folder) as draft:
            subprocess.run(["apt-get", "download", "-qq", package], cwd=draft, check=True)
            subprocess.run(["dpkg-deb", "-x", next(Path(draft).glob("*.deb")), tree], check=True)
    found = {path.name: path for path in sorted(tree.rglob("*"))
             if re.fullmatch(names, path.name) and not path.is_symlink()}
    if not found:
        raise SystemExit(f"{package} has no file that matches {names}; use Debian 12's package")
    return list(found.values())


@dataclass(frozen=True)
class Script:
    """Words are random letters, each with one of the marks. Latin words come from real text."""
    files: str
    tall: str  # Letters that reach from the foot to the top of a line.
    letters: str = ""
    marks: Sequence[str] = ()
    weight: float = 0
    shaped: bool = True
    spaces: bool = True
    package: str = "fonts-noto-core"


def span(first: int, last: int) -> str:
    return "".join(c for c in map(chr, range(first, last + 1)) if c.isprintable())


def noto(names: str) -> str:
    return rf"Noto(Sans|Serif|Naskh|Kufi|Looped)({names})-(Regular|Bold)\.tt[fc]"


def indic(name: str, block: int, weight: float) -> Script:
    signs = span(block + 0x3E, block + 0x42) + span(block + 0x47, block + 0x48)
    return Script(noto(name), chr(block + 0x15), span(block + 0x15, block + 0x39),
                  ["", "", "", "", chr(block + 0x4D), *signs], weight)


def square(letters: str, weight: float, spaces: bool) -> Script:
    return Script(noto("CJK"), "国", letters, (), weight, False, spaces, "fonts-noto-cjk")


SCRIPTS = (
    Script(noto(""), "Н", span(0x430, 0x44F), (), 3, False),
    Script(noto(""), "Η", span(0x3B1, 0x3C9), (), 1, False),
    Script(noto("Arabic"), "ا", span(0x627, 0x63A) + span(0x641, 0x64A) + "اللمنيو", (), 5),
    Script(noto("Hebrew"), "ה", span(0x5D0, 0x5EA), (), 1),
    Script(noto("Thai"), "ก", span(0xE01, 0xE2E), ["", "", "", "", *"ัิีุู่้าเ"], 2, spaces=False),
    Script(noto("Armenian"), "Ս", span(0x561, 0x586), (), 0.5, False),
    Script(noto("Ethiopic"), "በ", span(0x1200, 0x1247), (), 0.5, False),
    indic("Devanagari", 0x900, 4), indic("Bengali", 0x980, 1), indic("Tamil", 0xB80, 0.7),
    indic("Telugu", 0xC00, 0.7),
    square(span(0x4E00, 0x6FFF) + 300 * "，。", 3, False),
    square(span(0x3041, 0x30F6) + span(0x5B50, 0x5BC0) + 4 * "、。", 2, False),
    square(span(0xAC00, 0xD7A3), 2, True),
)

PHOTOGRAPHS = {
    "lomiri-wallpapers-16.04": r".*_by_(Aitzol|freespace|Clements|Abhishek|Jakkub).*\.jpg",
    "python3-skimage": r"(astronaut|brick|camera|chelsea|coffee|coins|grass|gravel|ihc|rocket"
                       r"|hubble_deep_field|motorcycle_left)\.(png|jpg)",
    "opencv-doc": r"(aero[13]|aloeL|building|butterfly|fruits|home|leuven[AB]|starry_night|stuff"
                  r"|squirrel_cls|basketball1|chicky_512|rubberwhale1|smarties)\.(png|jpg)",
}

ICON_FONTS = (
    ("fonts-font-awesome", r"fontawesome-webfont\.ttf", range(0xF000, 0xF2E0)),
    ("fonts-material-design-icons-iconfont", r"MaterialIcons-Regular\.ttf", range(0xE530, 0xE930)),
)
