"""Recto turns scans, photographs and PDFs into text and searchable PDFs.

    import recto_ocr

    document = recto_ocr.read("scan.pdf")
    print(document.markdown)
    document.save("searchable.pdf")
"""

from ._engine import Effort, Engine, Layout, ReadOptions, languages, read
from ._errors import (ArgumentError, BadImageError, BadModelError, DeviceError, Error, FileError,
                      LimitError, MissingFileError, MissingModelError, OutOfMemoryError,
                      PasswordError, ReadWarning, TimedOutError, UnsupportedError)
from ._geometry import Box, Point
from ._native import VERSION as __version__
from ._output import FORMATS, WriteOptions, save
from ._pictures import Picture
from ._results import Document, Page
from ._sources import Source
from ._tree import Block, Cell, Character, Line, Paragraph, RejectedLine, Table, Word

__all__ = [
    "read", "save", "languages", "Engine", "FORMATS", "__version__",
    "Document", "Page", "Block", "Paragraph", "Line", "Word", "Character", "Table", "Cell",
    "Picture", "RejectedLine", "Box", "Point",
    "Source", "Layout", "Effort", "ReadOptions", "WriteOptions",
    "ReadWarning", "Error", "ArgumentError", "BadImageError", "BadModelError", "DeviceError",
    "FileError", "LimitError", "MissingFileError", "MissingModelError", "OutOfMemoryError",
    "PasswordError", "TimedOutError", "UnsupportedError",
]

# Tracebacks then show the names that users catch them by.
for _kind in Error, *Error.__subclasses__(), MissingFileError, ReadWarning:
    _kind.__module__ = __name__
