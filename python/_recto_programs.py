"""Starts the programs of the wheel. To import recto_ocr would take longer than a short run."""

import os
import sys


def _become(name: str) -> None:
    program = os.path.join(os.path.dirname(__file__), "recto_ocr", "native", name)
    # Without /proc, as in a chroot, glibc needs this to find libraries beside a program.
    os.environ["LD_ORIGIN_PATH"] = os.path.dirname(program)
    os.execv(program, [program, *sys.argv[1:]])


def recto() -> None:
    _become("recto")


def tesseract() -> None:
    _become("recto-tesseract")


def train() -> None:
    _become("recto-train")
