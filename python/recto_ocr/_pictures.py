"""The photographs, charts and drawings on a page."""

from __future__ import annotations

import ctypes
import os
import urllib.parse
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ._files import Target, whole_file
from ._geometry import Box
from ._interrupt import interruptibly
from ._native import NativeBox, PictureOutput, call, lib

if TYPE_CHECKING:
    from ._results import Page


@dataclass(frozen=True, slots=True)
class Picture:
    box: Box
    page: int
    png: bytes = field(repr=False)
    """Cut out of the page, and turned the right way up."""

    def _repr_png_(self) -> bytes:
        return self.png


def pictures_of(page: Page) -> dict[int, Picture]:
    """By the address of each one's block."""
    found = {}

    def receive(_: int, block: int, start: int, size: int) -> int:
        lib.node_box(block, box := NativeBox())
        found[block] = Picture(Box(*box), page.number, ctypes.string_at(start, size))
        return 0

    result, source = page._native()
    output = PictureOutput(receive)
    interruptibly(lambda: call(lib.page_pictures, result, source.image, output, None), lambda: None)
    return found


def save_pictures(page: Page, folder: str | os.PathLike[str]) -> dict[int, str]:
    """Returns their paths, which are the command's: see src/cli/common/figure_folder.hpp."""
    os.makedirs(folder, exist_ok=True)
    stem = os.fsencode(os.path.splitext(os.path.basename(page.file))[0])[:160]
    paths = {}
    for block, picture in pictures_of(page).items():
        number = 0xCBF29CE484222325  # FNV-1a.
        for byte in picture.png:
            number = (number ^ byte) * 0x100000001B3 & 0xFFFFFFFFFFFFFFFF
        name = f"{stem.decode(errors='ignore')}-{page.number}-{number >> 16:012x}.png"
        paths[block] = os.path.join(folder, name)
        with whole_file(paths[block], overwrite=True) as file:
            file.write(picture.png)
    return paths


def link_to(picture: str, document: Target) -> str:
    folder = os.path.dirname(document) if isinstance(document, (str, os.PathLike)) else ""
    return urllib.parse.quote(os.fsencode(os.path.relpath(picture, folder or ".")))
