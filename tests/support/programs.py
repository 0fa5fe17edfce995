"""Runs the built programs, and draws pages for them to read."""

import functools
import os
import shutil
import subprocess
from pathlib import Path
from typing import Any, Union
from unittest import SkipTest

from PIL import Image, ImageDraw, ImageFont

SOURCE = Path(os.environ.get("top_srcdir", Path(__file__).parents[2])).resolve()
BUILD = Path(os.environ.get("top_builddir", SOURCE / "build")).resolve()
RECTO = BUILD / "recto"
TESSERACT = BUILD / "recto-tesseract"
TRAIN = BUILD / "recto-train"
SAMPLE = SOURCE / "examples/sample.png"
SAMPLE_TEXT = (SOURCE / "examples/sample.txt").read_text()
HANG_SECONDS = 300  # Only a guard: no test asserts a time.

Word = Union[str, Path]
Result = subprocess.CompletedProcess[str]


def run(*command: Word, status: int = 0, **options: Any) -> Result:
    """Fails unless the command ends with `status`."""
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    options.setdefault("stdout", subprocess.PIPE)
    result = subprocess.run(command, stderr=subprocess.PIPE, encoding="utf-8",
                            errors="surrogateescape", timeout=HANG_SECONDS, **options)
    assert result.returncode == status, result
    return result


def recto(*arguments: Word, **options: Any) -> Result:
    return run(RECTO, *arguments, **options)


def tesseract(*arguments: Word, **options: Any) -> Result:
    return run(TESSERACT, *arguments, **options)


def environment(**changes: str) -> dict[str, str]:
    return {**os.environ, **changes}


def same(actual: object, expected: object) -> None:
    assert actual == expected, f"{actual!r} is not {expected!r}"


def says(message: str, *parts: str) -> None:
    """The message is one line that holds every part."""
    assert message.count("\n") == 1 and all(part in message for part in parts), message


def need_program(*names: str) -> None:
    for name in names:
        if not shutil.which(name):
            raise SkipTest(f"the program {name} is not installed")


@functools.cache
def installed_languages() -> list[str]:
    return run(RECTO, "--list-langs").stdout.split()


def need_language(name: str) -> None:
    if name not in installed_languages():
        raise SkipTest(f"the model {name} is not installed")


def drawn(text: str, font_file: str = "DejaVuSerif.ttf") -> Image.Image:
    try:
        font = ImageFont.truetype(font_file, 40)
    except OSError:
        raise SkipTest(f"the font {font_file} is not installed") from None
    pen = ImageDraw.Draw(Image.new("L", (1, 1)))
    _, _, right, bottom = pen.multiline_textbbox((30, 30), text, font=font, spacing=16)
    page = Image.new("L", (int(right) + 30, int(bottom) + 30), 255)
    ImageDraw.Draw(page).multiline_text((30, 30), text, font=font, spacing=16)
    return page


def draw(path: str, *pages: str, kind: Union[str, None] = None) -> str:
    """Writes an image with a page for each text, and returns its path."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    first, *others = map(drawn, pages)
    first.save(path, kind, dpi=(300, 300), save_all=bool(others), append_images=others)
    return path


def files_under(folder: str = ".") -> dict[str, bytes]:
    return {str(path.relative_to(folder)): path.read_bytes()
            for path in sorted(Path(folder).rglob("*")) if path.is_file()}


def texts_under(folder: str) -> dict[str, str]:
    return {name: data.decode().strip() for name, data in files_under(folder).items()}
