"""Engines, and reading with them."""

from __future__ import annotations

import collections
import dataclasses
import functools
import itertools
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict

from ._errors import ArgumentError, Error, ReadWarning, warn
from ._interrupt import interruptibly
from ._native import (LIMITS, Handle, NativeBox, amount, call, check, create, integer, lib, string,
                      strings)
from ._results import Document, Page
from ._sources import Input, Source, open_source

if sys.version_info >= (3, 11):
    from typing import Unpack
elif TYPE_CHECKING:
    from typing_extensions import Unpack

Layout = Literal["auto", "column", "block", "vertical", "line", "word", "sparse", "raw-line"]
Effort = Literal["normal", "fast", "best"]

# In the order of recto_layout and recto_effort.
_LAYOUTS = "auto", "column", "block", "vertical", "line", "word", "sparse", "raw-line"
_EFFORTS = "normal", "fast", "best"


class ReadOptions(TypedDict, total=False):
    """The keywords of read(), and of an engine's read(), stream() and read_many()."""

    layout: Layout
    """What a page holds. "auto", the default, finds out."""
    effort: Effort
    """"fast" reads each line once, and "best" takes longer for fewer errors."""
    pages: Iterable[int] | None
    """Only these, counted from 1. Those past the end of a file are ignored."""
    regions: Iterable[Sequence[int]] | None
    """Only these parts of each page, in this order, as (left, top, right, bottom)."""
    force_ocr: bool
    """Read a PDF from its pixels, even where it has text."""
    password: str | None
    """For PDFs that need one."""
    timeout: float | None
    """Seconds for each page."""
    errors: Literal["raise", "warn"]
    """With "warn", a page or a file that cannot be read is left out, with a warning."""


@dataclasses.dataclass(frozen=True)
class Engine:
    """Models, and threads to run them. It never changes, and any threads may share it.

    It survives fork() and can be pickled. In one process, all the copies that are unpickled with
    the same settings are one engine, so a worker of a pool or a cluster loads its models once.

    The settings are the options of the `recto` command, with the same units and defaults.
    """

    lang: str | None = None
    """Languages joined by "+", the main one first, or the path of a .traineddata file."""
    _: dataclasses.KW_ONLY
    threads: int | None = None
    """How many work on a call. The default is one for each usable CPU."""
    device: str | None = None
    tessdata_dir: str | os.PathLike[str] | None = None
    """A folder to search first for models."""
    whitelist: str = ""
    blacklist: str = ""
    user_words: Sequence[str] = ()
    user_patterns: Sequence[str] = ()
    max_megapixels: float | None = None
    max_memory: float | None = None
    """MiB for one page."""
    max_pages: int | None = None
    max_line_length: int | None = None
    max_model_size: float | None = None
    """MiB."""

    def __post_init__(self) -> None:
        for name in "user_words", "user_patterns":
            if isinstance(getattr(self, name), (str, os.PathLike)):
                raise TypeError(f"{name} must be a list of strings")
            object.__setattr__(self, name, tuple(getattr(self, name)))
        for message in strings(lib.engine_warning_count, lib.engine_warning, self._handle()):
            warn(ReadWarning(message))

    def read(self, source: Source, **options: Unpack[ReadOptions]) -> Document:
        """Reads an image or a PDF: a path, bytes, a binary file, a Pillow image or an array."""
        return _Reader(self._handle(), options).document(source)

    def read_many(self, sources: Iterable[Source],
                  **options: Unpack[ReadOptions]) -> Iterator[Document]:
        """Yields a document for each source, in order.

        It is faster than a loop over read(), since it works a few pages ahead on every thread, and
        small images share the network's batches.
        """
        if isinstance(sources, (str, bytes, os.PathLike)):
            raise TypeError("read_many() takes a list of sources; give a single one to read()")
        return _Reader(self._handle(), options).documents(sources)

    def stream(self, source: Source, **options: Unpack[ReadOptions]) -> Iterator[Page]:
        """Yields the pages of a long file one by one, holding only a few in memory."""
        return _Reader(self._handle(), options).pages(source)

    def __repr__(self) -> str:
        return f"Engine({', '.join(f'{name}={value!r}' for name, value in self._settings())})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _shared_engine, (self._settings(),)

    def _settings(self) -> tuple[tuple[str, Any], ...]:
        return tuple((field.name, getattr(self, field.name)) for field in dataclasses.fields(self)
                     if getattr(self, field.name) != field.default)

    def _handle(self) -> Handle:
        handle: Handle | None = self.__dict__.get("_native")
        if handle is None or handle.process != os.getpid():  # Its threads do not survive fork().
            handle = create(lib.engine_new, lib.engine_free, self._native_options())
            self.__dict__["_native"] = handle
        return handle

    def _native_options(self) -> Handle:
        options = _options_for_folder(self.tessdata_dir)
        if self.lang is not None:
            check(lib.engine_options_set_languages(options, string(self.lang, "lang")),
                  "lang", self.lang)
        if self.threads is not None:
            check(lib.engine_options_set_threads(options, integer(self.threads, "threads")),
                  "threads", self.threads)
        if self.device is not None:
            check(lib.engine_options_set_device(options, string(self.device, "device")),
                  "device", self.device)
        for kind, name in enumerate(["whitelist", "blacklist"]):
            text = getattr(self, name)
            check(lib.engine_options_set_characters(options, kind, string(text, name)), name, text)
        for kind, name in enumerate(["user_words", "user_patterns"]):
            for hint in getattr(self, name):
                check(lib.engine_options_add_hint(options, kind, string(hint, name)), name, hint)
        for kind, (name, unit) in enumerate(LIMITS):
            if (most := getattr(self, name)) is not None:
                check(lib.engine_options_set_limit(options, kind, amount(most, unit, name)),
                      name, most)
        return options


def _options_for_folder(folder: str | os.PathLike[str] | None) -> Handle:
    options = Handle(lib.engine_options_new(), lib.engine_options_free)
    if folder is not None:
        # Otherwise other models would stand in, unnoticed, for those that were meant.
        if not os.path.isdir(folder):
            raise ArgumentError(f"{os.fspath(folder)}: tessdata_dir is not a folder")
        check(lib.engine_options_set_model_folder(options, os.fsencode(folder)),
              "tessdata_dir", folder)
    return options


@functools.lru_cache(maxsize=8)
def _shared_engine(settings: tuple[tuple[str, Any], ...]) -> Engine:
    return Engine(**dict(settings))


def read(source: Source, lang: str | None = None, **options: Unpack[ReadOptions]) -> Document:
    """Reads an image or a PDF: a path, bytes, a binary file, a Pillow image or an array.

    The engine is kept for the next call. Make an Engine for more settings than `lang`.
    """
    if lang is not None and ".traineddata" in lang:  # It may have been trained anew.
        return Engine(lang).read(source, **options)
    return _shared_engine(() if lang is None else (("lang", lang),)).read(source, **options)


def languages(tessdata_dir: str | os.PathLike[str] | None = None) -> list[str]:
    """Those that are built in or installed."""
    names = create(lib.installed_languages, lib.names_free, _options_for_folder(tessdata_dir))
    return [name for name in strings(lib.names_count, lib.names_at, names) if name != "osd"]


def _place_of(value: str, choices: Sequence[str], option: str) -> int:
    if value not in choices:
        raise ArgumentError(f"{option} cannot be {value!r}; choose from {', '.join(choices)}")
    return choices.index(value)


def _native_read_options(given: ReadOptions) -> Handle:
    options = Handle(lib.read_options_new(), lib.read_options_free)
    if "layout" in given:
        lib.read_options_set_layout(options, _place_of(given["layout"], _LAYOUTS, "layout"))
    if "effort" in given:
        lib.read_options_set_effort(options, _place_of(given["effort"], _EFFORTS, "effort"))
    if given.get("force_ocr"):
        lib.read_options_set_force_ocr(options, 1)
    if (seconds := given.get("timeout")) is not None:
        milliseconds = amount(min(seconds, 1e9), 1000, "timeout")
        check(lib.read_options_set_timeout(options, milliseconds), "timeout", seconds)
    if (regions := given.get("regions")) is not None:
        for region in list(regions) or [()]:
            if not hasattr(region, "__len__") or len(region) != 4:
                raise ArgumentError("regions must list one or more (left, top, right, bottom)")
            box = NativeBox(*(integer(edge, "an edge of a region") for edge in region))
            check(lib.read_options_add_region(options, box), "a region", region)
    return options


class _Task(NamedTuple):
    input: Input | Error  # The error, if the source could not be opened.
    number: int
    is_last: bool  # Of its source.


class _Reader:
    """Reads sources with one set of options."""

    def __init__(self, engine: Handle, given: ReadOptions) -> None:
        for name in given.keys() - ReadOptions.__optional_keys__:
            advice = "; give it to Engine()" if name in Engine.__dataclass_fields__ else ""
            raise TypeError(f"reading has no option {name!r}{advice}")
        self._password = given.get("password") or ""
        self._goes_on = _place_of(given.get("errors", "raise"), ("raise", "warn"), "errors") == 1
        pages = given.get("pages")
        self._pages = pages if pages is None else sorted({integer(n, "a page") for n in pages})
        if self._pages is not None and min(self._pages, default=0) < 1:
            raise ArgumentError("pages must list one or more numbers, which count from 1")
        self._engine = engine
        self._options = _native_read_options(given)
        self._cancel = Handle(lib.cancel_new(), lib.cancel_free)
        lib.read_options_set_cancel(self._options, self._cancel)

    def document(self, source: Source) -> Document:
        tasks = self._tasks_of(source)
        first = next(tasks)
        if not first.is_last:
            return Document._of([page for page, _ in self._run(itertools.chain([first], tasks))])
        # Without a job, a small crop holds the GIL for less time.
        return Document._of([self._finish(first, lambda image: create(
            lib.read, lib.page_free, self._engine, image, first.number - 1, self._options))])

    def documents(self, sources: Iterable[Source]) -> Iterator[Document]:
        found = []
        tasks = (task for source in sources for task in self._tasks_of(source))
        for outcome, is_last in self._run(tasks):
            found.append(outcome)
            if is_last:
                yield Document._of(found)
                found = []

    def pages(self, source: Source) -> Iterator[Page]:
        return (page for page, _ in self._run(self._tasks_of(source)) if isinstance(page, Page))

    def _run(self, tasks: Iterable[_Task]) -> Iterator[tuple[Page | ReadWarning, bool]]:
        """Keeps a job full. Yields each page or failure, and whether it ends its source."""
        job = create(lib.job_new, lib.job_free, self._engine, self._options)
        queued: collections.deque[_Task] = collections.deque()

        def take() -> tuple[Page | ReadWarning, bool]:
            task = queued.popleft()
            outcome = self._finish(task, lambda _: create(lib.job_take, lib.page_free, job))
            return outcome, task.is_last

        for task in tasks:
            if isinstance(task.input, Input):
                call(lib.job_add, job, task.input.image, task.number - 1)
            queued.append(task)
            while lib.job_room(job) == 0:
                yield take()
        while queued:
            yield take()

    def _tasks_of(self, source: Source) -> Iterator[_Task]:
        try:
            opened = open_source(source, self._password)
        except Error as error:
            return iter([_Task(error, 0, True)])
        count = lib.image_page_count(opened.image)
        numbers = [n for n in self._pages if n <= count] if self._pages else range(1, count + 1)
        if not numbers:
            lacking = ArgumentError(f"{opened.name}: it has no such page; its last is {count}")
            lacking.file = opened.name
            return iter([_Task(lacking, 0, True)])
        return (_Task(opened, number, number == numbers[-1]) for number in numbers)

    def _finish(self, task: _Task, recognise: Callable[[Handle], Handle]) -> Page | ReadWarning:
        try:
            if isinstance(task.input, Error):
                raise task.input
            result = interruptibly(functools.partial(recognise, task.input.image),
                                   lambda: lib.cancel_request(self._cancel))
        except Error as error:
            if not self._goes_on:
                lib.cancel_request(self._cancel)  # The traceback keeps any job alive.
                raise error.with_traceback(None)  # The frames below would tell a user nothing.
            warn(failure := ReadWarning(str(error), "failed", error.file, error.page))
            return failure
        page = Page(result, task.input, task.number)
        for warning in page.warnings:
            warn(warning)
        return page
