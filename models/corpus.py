"""The running text, fitted to the alphabet and split for testing."""

import lzma
import unicodedata
import zlib
from pathlib import Path

from scripts import MARKS

SIGNS = dict(line.split("\t") for line in
             Path(__file__).with_name("alphabet.txt").read_text(encoding="utf-8").splitlines()
             if not line.startswith("#"))
PRINTABLE = frozenset(" " + "".join(SIGNS.values()))
ALPHABET = PRINTABLE | MARKS

# Shares of the running text. Languages with many letters of their own need more.
LANGUAGES = {
    "eng": 46, "deu": 6, "fra": 6, "spa": 4, "ita": 3, "por": 3, "vie": 4, "pol": 2.5, "ces": 2.5,
    "nld": 1.5, "swe": 1.5, "ron": 1.5, "tur": 2, "hun": 1.5, "slk": 1.5, "lit": 1.2, "lav": 1.2,
    "hrv": 1, "dan": 1, "nor": 1, "fin": 1, "est": 0.8, "slv": 0.8, "cat": 0.8, "isl": 1,
    "mlt": 1, "ind": 0.5, "cym": 0.5, "eus": 0.3, "glg": 0.3}

# To the alphabet's own form of each character.
FOLDS = str.maketrans({
    "μ": "µ", "∆": "Δ", "‐": "-", "‑": "-", "⸗": "-", "―": "—", "‒": "–", "´": "’", "ʼ": "’",
    "ﬁ": "fi", "ﬂ": "fl", "Ţ": "Ț", "ţ": "ț", "\u0364": "\u0308", "\u00ad": None,
    "\u00a0": " ", "\u202f": " ", "\u2009": " "})


def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text.translate(FOLDS)).split())


def is_held_out(key: str, one_in: int) -> bool:
    return zlib.crc32(key.encode()) % one_in == 0


def raw_sentences(data: Path, language: str, held_out: bool) -> list[str]:
    """One in 40 is held out."""
    with lzma.open(data / "text" / f"{language}.txt.xz", "rt", encoding="utf-8") as file:
        return [line.strip() for line in file if is_held_out(line, 40) == held_out]


def sentences(data: Path, language: str, held_out: bool) -> list[str]:
    lines = raw_sentences(data, language, held_out)
    if language == "ron":  # Much of it was typed with the Turkish letter.
        lines = [line.replace("ş", "ș").replace("Ş", "Ș") for line in lines]
    fitted = (line if PRINTABLE.issuperset(line) else folded(line) for line in lines)
    return [line for line in fitted if line and PRINTABLE.issuperset(line)]
