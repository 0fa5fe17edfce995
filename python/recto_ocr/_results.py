"""Documents and their pages."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ._errors import ArgumentError, ReadWarning
from ._files import Target
from ._geometry import Box, Point
from ._native import Handle, NativeBox, lib
from ._output import WriteOptions, export, save
from ._pictures import Picture, pictures_of
from ._sources import Input
from ._tree import (Block, Line, Paragraph, RejectedLine, Table, Word, blocks_of,
                    rejected_lines_of, tables_of)

if sys.version_info >= (3, 11):
    from typing import Unpack
elif TYPE_CHECKING:
    from typing_extensions import Unpack

# By recto_warning_kind.
_WARNING_KINDS = {1: "unread_text", 2: "low_confidence", 3: "damaged_image"}


class _Pages:
    """What a page and a document have in common."""

    text: str
    """The lines in reading order, with an empty one between paragraphs and a form feed between
    pages."""
    warnings: list[ReadWarning]
    """Reasons why text may be missing or wrong."""

    def _pages(self) -> list[Page]:
        raise NotImplementedError

    @cached_property
    def markdown(self) -> str:
        """With headings, lists and tables."""
        return self.export("md").decode() if self._pages() else ""

    @cached_property
    def blocks(self) -> list[Block]:
        """In reading order, like all that they hold."""
        return [block for page in self._json for block in blocks_of(page)]

    @property
    def paragraphs(self) -> list[Paragraph]:
        return [paragraph for block in self.blocks for paragraph in block.paragraphs]

    @property
    def lines(self) -> list[Line]:
        return [line for paragraph in self.paragraphs for line in paragraph.lines]

    @cached_property
    def words(self) -> list[Word]:
        return [word for line in self.lines for word in line.words]

    @property
    def rejected_lines(self) -> list[RejectedLine]:
        """They are in no block, and not in the text."""
        return [line for page in self._json for line in rejected_lines_of(page)]

    @cached_property
    def tables(self) -> list[Table]:
        return tables_of(self._json)

    @cached_property
    def pictures(self) -> list[Picture]:
        """The photographs, charts and drawings. A page that has any is decoded again."""
        return [picture for page in self._pages() for picture in pictures_of(page).values()]

    @property
    def confidence(self) -> float:
        """The mean of the words, from 0 to 100, or 0 if there are none."""
        return sum(word.confidence for word in self.words) / (len(self.words) or 1)

    def save(self, *targets: Target, format: str | None = None, overwrite: bool = False,
             **options: Unpack[WriteOptions]) -> None:
        """Writes to each path, in the format of its extension: see recto_ocr.save()."""
        save(self._pages(), *targets, format=format, overwrite=overwrite, **options)

    def export(self, format: str, **options: Unpack[WriteOptions]) -> bytes:
        """The bytes of a file in one of FORMATS, such as "hocr" or "pdf"."""
        return export(self._pages(), format, **options)

    def __str__(self) -> str:
        return self.text

    def __getstate__(self) -> dict[str, Any]:
        """The library's objects cannot be pickled, so what is made from them is made now."""
        made = {"markdown": self.markdown, "_json": self._json}
        return {name: value for name, value in vars(self).items()
                if name not in ("_handles", "blocks", "words", "tables")} | made

    @cached_property
    def _json(self) -> list[Any]:
        """Of the pages together, since a table or a paragraph may run on."""
        if not self._pages():
            return []
        written = json.loads(self.export("json"))["pages"]
        return [members | {"number": page.number} for members, page in zip(written, self._pages())]


class Page(_Pages):
    """One page that has been read. In a notebook it shows its picture, with the boxes."""

    file: str
    """The name of its source."""
    number: int
    """In that source, from 1."""
    _handles: tuple[Handle, Input] | None = None

    def __init__(self, result: Handle, source: Input, number: int) -> None:
        self._handles = result, source
        self.file = source.name
        self.number = number
        self.text = lib.node_text(lib.page_root(result)).decode(errors="replace")
        self.warnings = [self._warning(i) for i in range(lib.page_warning_count(result))]

    @property
    def width(self) -> int:
        """In pixels of the image as it is stored, like every box."""
        return int(self._json[0]["width"])

    @property
    def height(self) -> int:
        return int(self._json[0]["height"])

    @property
    def resolution(self) -> Point | None:
        """Pixels per inch, if the file says."""
        dots = self._json[0].get("resolution")
        return Point(*dots) if dots else None

    @property
    def language(self) -> str | None:
        """That of most of its text, such as "fra"."""
        return str(self._json[0]["language"]) if "language" in self._json[0] else None

    @property
    def rotation(self) -> int:
        """The degrees clockwise that set the stored image upright: 0, 90, 180 or 270."""
        return int(self._json[0]["rotation"])

    @property
    def mirrored(self) -> bool:
        """Whether it must be mirrored left to right before that."""
        return bool(self._json[0]["mirrored"])

    @property
    def skew(self) -> float:
        """The degrees by which the text is then still tilted clockwise."""
        return float(self._json[0]["skew"])

    def __repr__(self) -> str:
        return f"<Page {self.number} of {self.file!r}: {_start_of(self.text)!r}>"

    def _repr_png_(self) -> tuple[bytes, dict[str, int]] | None:
        if self._handles is None:
            return None
        picture = self.export("drawing")
        return picture, {"width": min(int.from_bytes(picture[16:20], "big"), 800)}

    def _pages(self) -> list[Page]:
        return [self]

    def _native(self) -> tuple[Handle, Input]:
        if self._handles is None:
            raise ArgumentError(f"{self.file}: a page that was pickled cannot be written; save or "
                                "export it in the process that reads it")
        return self._handles

    def _warning(self, index: int) -> ReadWarning:
        result, source = self._native()
        lib.page_warning_box(result, index, box := NativeBox())
        place = f", page {self.number}" if lib.image_page_count(source.image) > 1 else ""
        message = lib.page_warning_message(result, index).decode(errors="replace")
        kind = _WARNING_KINDS.get(lib.page_warning_kind(result, index), "other")
        return ReadWarning(f"{self.file}{place}: {message}", kind, self.file, self.number,
                           Box(*box))


class Document(_Pages):
    """Pages that have been read. Make one from the pages of several sources to join them."""

    pages: list[Page]

    def __init__(self, pages: Iterable[Page]) -> None:
        self.pages = list(pages)
        self.text = "\f".join([page.text for page in self.pages])
        self.warnings = [warning for page in self.pages for warning in page.warnings]

    @classmethod
    def _of(cls, outcomes: list[Page | ReadWarning]) -> Document:
        document = cls([page for page in outcomes if isinstance(page, Page)])
        document.warnings += [failure for failure in outcomes if isinstance(failure, ReadWarning)]
        return document

    def __iter__(self) -> Iterator[Page]:
        return iter(self.pages)

    def __repr__(self) -> str:
        count = len(self.pages)
        return f"<Document of {count} page{'s' * (count != 1)}: {_start_of(self.text)!r}>"

    def _repr_markdown_(self) -> str:
        return self.markdown

    def _pages(self) -> list[Page]:
        return self.pages


def _start_of(text: str) -> str:
    start = " ".join(text[:200].split())
    return start if len(start) <= 40 else start[:39] + "…"
