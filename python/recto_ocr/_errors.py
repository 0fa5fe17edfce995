"""Exceptions and warnings."""

import sys
import warnings

from ._geometry import Box


class Error(Exception):
    """The base of Recto's exceptions. Its message names the file, the cause and the remedy."""

    file: str | None = None
    page: int | None = None
    """From 1, in a file of several."""


class ArgumentError(Error, ValueError):
    """A value is out of range."""


class OutOfMemoryError(Error, MemoryError):
    """The engine can still be used."""


class FileError(Error, OSError):
    """A file is empty or cannot be read."""


class MissingFileError(FileError, FileNotFoundError):
    """There is no such file."""


class BadImageError(Error):
    """It is neither an image nor a PDF, or is damaged."""


class BadModelError(Error):
    """It is not a model, or is damaged."""


class MissingModelError(Error):
    """The language is not installed."""


class UnsupportedError(Error):
    """A sound file uses something that Recto lacks."""


class LimitError(Error):
    """The input is larger than a `max_` option of the engine allows."""


class TimedOutError(Error, TimeoutError):
    """A page took longer than `timeout`."""


class DeviceError(Error):
    """A device that was asked for by name is missing, or has failed."""


class PasswordError(Error):
    """A PDF needs a password, or another one."""


# By recto_status.
ERRORS: dict[int, type[Error]] = {
    1: ArgumentError, 2: OutOfMemoryError, 3: FileError, 4: BadImageError, 5: BadModelError,
    6: MissingModelError, 7: UnsupportedError, 8: LimitError, 10: TimedOutError, 12: DeviceError,
    13: PasswordError,
}


class ReadWarning(UserWarning):
    """A reason why text may be missing or wrong. Its message gives the cause and the remedy."""

    def __init__(self, message: str, kind: str = "other", file: str | None = None,
                 page: int | None = None, box: Box | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.file = file
        self.page = page
        self.box = box


def warn(warning: ReadWarning) -> None:
    """Issues it for the line that called this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(warning, stacklevel=level)
