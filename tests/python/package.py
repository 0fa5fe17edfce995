"""Imports recto_ocr from the source folder, on the library that was built."""

import contextlib
import importlib
import os
import sys
from unittest import SkipTest

from programs import BUILD, SOURCE

_libraries = [*BUILD.glob(".libs/librecto.so"), *BUILD.glob(".libs/librecto.dylib")]
if not _libraries:
    print("1..0 # SKIP the shared library is not built")
    sys.exit()
os.environ.update(RECTO_LIBRARY=str(_libraries[0]), PYTHONPATH=str(SOURCE / "python"),
                  PYTHONDONTWRITEBYTECODE="1", SOURCE_DATE_EPOCH="1700000000")
sys.path.insert(0, str(SOURCE / "python"))
recto_ocr = importlib.import_module("recto_ocr")


def need_module(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        raise SkipTest(f"the Python module {name} is not installed") from None


@contextlib.contextmanager
def raises(kind, *parts):
    """Yields a list, which then holds the exception."""
    caught = []
    try:
        yield caught
    except kind as error:
        assert all(part in str(error) for part in parts), error
        caught.append(error)
    else:
        raise AssertionError(f"there was no {kind.__name__}")
