"""Writes pages in the library's formats."""

from __future__ import annotations

import contextlib
import ctypes
import io
import itertools
import os
import sys
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from ._errors import ArgumentError, Error, ReadWarning, warn
from ._files import Target, Writable, is_same_file, signature, whole_file
from ._interrupt import interruptibly
from ._native import Handle, Output, call, check, create, integer, lib, string, strings
from ._pictures import link_to, save_pictures
from ._sources import Input

if sys.version_info >= (3, 11):
    from typing import Unpack
elif TYPE_CHECKING:
    from typing_extensions import Unpack
if TYPE_CHECKING:
    from ._results import Page

FORMATS: Mapping[str, str] = MappingProxyType({
    lib.format_name(i).decode(): lib.format_extension(i).decode() for i in range(lib.format_count())
})
"""The extension of each format, by its name."""

_FLAGS = {"character_boxes": 0, "pdfa": 3, "straighten": 4}  # Values of recto_writer_flag.
_DETAILS = {"line": 3, "word": 4, "character": 5}  # Of recto_level.


class WriteOptions(TypedDict, total=False):
    """The keywords of save() and export(). A format ignores those that do not concern it."""

    title: str
    detail: Literal["line", "word", "character"]
    """How deep JSON goes."""
    pictures: str | os.PathLike[str]
    """A folder in which to save each photograph or chart. Markdown, HTML and JSON link them."""
    dpi: int
    """Size pages by this resolution, and not by the file's."""
    pdfa: bool
    """Conform to PDF/A-2b."""
    straighten: bool
    """In a PDF, crop each photograph to its paper, flatten it and light it evenly."""
    character_boxes: bool
    """In hOCR and PAGE."""
    mark_input: bool
    """Record which input an image or a PDF was made from, as `recto --output-dir` does."""


class _Writer:
    def __init__(self, file: Writable, format: str, given: WriteOptions, comment: str) -> None:
        options = Handle(lib.writer_options_new(), lib.writer_options_free)
        lib.writer_options_set_comment(options, comment.encode())
        lib.writer_options_set_title(options, string(given.get("title", ""), "title"))
        dpi = integer(given.get("dpi", 0), "dpi")
        check(lib.writer_options_set_resolution(options, dpi), "dpi", dpi)
        detail = given.get("detail", "character")
        check(lib.writer_options_set_detail(options, _DETAILS.get(detail, -1)), "detail", detail)
        for name, flag in _FLAGS.items():
            if given.get(name):
                check(lib.writer_options_set_flag(options, flag, 1), name, True)
        self._writer = create(lib.writer_new, lib.writer_free, string(format, "format"), options)
        self._last: tuple[Input, int] | None = None
        self._failures: list[BaseException] = []
        self._output = _output_to(file, self._failures)
        lib.writer_set_output(self._writer, self._output, None)

    def add(self, page: Page, links: Mapping[int, str]) -> None:
        result, source = page._native()
        for block, link in links.items():
            lib.writer_link_picture(self._writer, block, link.encode())
        before = self._last[1] if self._last and self._last[0] is source else 0
        lib.writer_skip(self._writer, max(page.number - before - 1, 0))
        self._last = source, page.number
        self._call(lib.writer_add, result, source.image)

    def finish(self) -> None:
        self._call(lib.writer_finish)
        for message in strings(lib.writer_warning_count, lib.writer_warning, self._writer):
            warn(ReadWarning(message))

    def _call(self, function: Any, *arguments: object) -> None:
        try:
            interruptibly(lambda: call(function, self._writer, *arguments),
                          lambda: self._failures.append(InterruptedError()))
        except Error:
            if self._failures:
                raise self._failures[0] from None
            raise


def _output_to(file: Writable, failures: list[BaseException]) -> object:
    """An exception cannot pass through C, so it goes in `failures`, which stops the writer."""
    def output(_: int, start: int, size: int) -> int:
        try:
            rest = ctypes.string_at(start, size)
            while rest and not failures:
                written = file.write(rest)
                rest = rest[written:] if isinstance(file, io.RawIOBase) else b""  # type: ignore
        except BaseException as error:
            failures.append(error)
        return len(failures)

    return Output(output)


def _format_of(target: Target) -> str:
    name = os.fspath(target) if isinstance(target, (str, os.PathLike)) else ""
    fitting = [format for format, extension in FORMATS.items() if name.lower().endswith(extension)]
    if not fitting:
        raise ArgumentError(f"{name or 'a file object'}: no extension tells the format; give one "
                            f"of {', '.join(FORMATS)} as `format`")
    return max(fitting, key=lambda format: len(FORMATS[format]))


def save(pages: Iterable[Page], *targets: Target, format: str | None = None,
         overwrite: bool = False, **options: Unpack[WriteOptions]) -> None:
    """Writes the pages as one document to each path or binary file, as they come.

    A path's extension chooses the format, unless `format` does. The file appears whole or not at
    all. It takes `overwrite` to replace an input, or an image or a PDF that Recto did not write.
    """
    for name in options.keys() - WriteOptions.__optional_keys__:
        raise TypeError(f"writing has no option {name!r}")
    if not targets:
        raise TypeError("save() needs a path or a file to write to")
    formats = [format or _format_of(target) for target in targets]
    paths = [target for target in targets if isinstance(target, (str, os.PathLike))]
    for path in paths:
        if os.fspath(path) in FORMATS:
            raise ArgumentError(f"{path} is a format and not a file; give it as format={path!r}")
    rest = iter(pages)
    if (first := next(rest, None)) is None:
        raise ArgumentError("there is no page to write")
    with contextlib.ExitStack() as files:
        writers = [_Writer(files.enter_context(whole_file(target, overwrite)), name, options,
                           signature(first._native()[1], target, options.get("mark_input", False)))
                   for target, name in zip(targets, formats)]
        for page in itertools.chain([first], rest):
            if not overwrite and any(is_same_file(path, page._native()[1]) for path in paths):
                raise FileExistsError(f"{page.file}: this input would be replaced; choose another "
                                      "name, or give overwrite=True")
            saved = save_pictures(page, options["pictures"]) if "pictures" in options else {}
            for writer, target in zip(writers, targets):
                writer.add(page, {block: link_to(path, target) for block, path in saved.items()})
        for writer in writers:
            writer.finish()


def export(pages: Iterable[Page], format: str, **options: Unpack[WriteOptions]) -> bytes:
    save(pages, memory := io.BytesIO(), format=format, **options)
    return memory.getvalue()
