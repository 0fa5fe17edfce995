"""Sends programs to the stand-in for libtesseract in the build tree."""

import sys
from pathlib import Path
from unittest import SkipTest

from programs import BUILD, environment

FOLDER = BUILD / "libtesseract/.libs"
IS_MAC = sys.platform == "darwin"
SEARCH_PATH = "DYLD_LIBRARY_PATH" if IS_MAC else "LD_LIBRARY_PATH"
NAME = "libtesseract.5.dylib" if IS_MAC else "libtesseract.so.5"


def library() -> Path:
    if not (FOLDER / NAME).exists():
        raise SkipTest("the shared library is not built")
    return FOLDER / NAME


def with_stand_in() -> dict[str, str]:
    return environment(**{SEARCH_PATH: f"{library().parent}:{BUILD / '.libs'}"})
