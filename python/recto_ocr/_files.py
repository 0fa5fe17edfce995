"""Output files, and which of them may be replaced. The rules are the command's."""

import contextlib
import os
import re
import stat
from collections.abc import Iterator
from typing import Protocol, Union

from ._errors import Error
from ._sources import Input, open_source

_SIGNATURE = "Written by Recto"


class Writable(Protocol):
    def write(self, data: bytes, /) -> object:
        """Takes the next bytes."""


Target = Union[str, os.PathLike[str], Writable]


def signature(source: Input, target: Target, marks_input: bool) -> str:
    """The comment by which Recto knows its images and PDFs: see src/cli/common/pictures.hpp."""
    if isinstance(target, (str, os.PathLike)):
        if is_same_file(target, source):
            return ""  # This is the user's only copy, which nothing may replace unasked.
        extension = os.path.splitext(target)[1].lower()
        marks_input |= extension == os.path.splitext(source.name)[1].lower()
    if not marks_input:
        return _SIGNATURE
    number = 0
    for byte in os.fsencode(os.path.basename(source.name)):
        number = (number * 257 + byte) % 4_294_967_291
    return f"{_SIGNATURE} ({number})"


def is_same_file(path: str | os.PathLike[str], source: Input) -> bool:
    with contextlib.suppress(OSError):
        return source.path is not None and os.path.samefile(path, source.path)
    return False


def _is_foreign_picture(path: str) -> bool:
    """Whether it is an image or a PDF that another program wrote, or has added to."""
    with open(path, "rb") as file:
        head = file.read(4096)
        file.seek(max(os.path.getsize(path) - (256 << 10), 0))
        tail = file.read()
        is_signed = _SIGNATURE.encode() in head + tail
        if head.startswith(b"%PDF-"):
            # The newest cross-reference table of an update points back to an older one.
            newest = int(([b"0"] + re.findall(rb"startxref\s+(\d{1,15})", tail))[-1])
            file.seek(newest)
            older = re.search(rb"/Prev\s+(\d{1,15})", file.read(1 << 20))
            return not is_signed or (older is not None and int(older[1]) < newest)
    with contextlib.suppress(Error):
        return not is_signed and bool(open_source(path))
    return False


@contextlib.contextmanager
def whole_file(target: Target, overwrite: bool) -> Iterator[Writable]:
    """A file that appears whole or not at all, unless the caller has opened it."""
    if not isinstance(target, (str, os.PathLike)):
        yield target
        return
    if os.path.exists(target) and not os.path.isfile(target):  # A pipe or a device.
        with open(target, "wb") as direct:
            yield direct
        return
    path = os.path.realpath(target)
    if not overwrite and os.path.exists(path) and _is_foreign_picture(path):
        raise FileExistsError(f"{os.fspath(target)}: this would replace an image or PDF that Recto "
                              "did not write; choose another name, or give overwrite=True")
    folder, name = os.path.split(path)
    part = os.path.join(folder, f".{name[:50]}.{os.urandom(4).hex()}.recto-part")
    try:
        file = open(part, "xb")
    except OSError as error:
        raise type(error)(error.errno, error.strerror, os.fspath(target)) from None
    try:
        with file:
            with contextlib.suppress(OSError):  # What is replaced may have been private.
                os.chmod(part, stat.S_IMODE(os.stat(path).st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(part, path)
    except BaseException:
        os.unlink(part)
        raise
