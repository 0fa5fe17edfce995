"""What the lines of a round are made of."""

from dataclasses import dataclass, field
from typing import Mapping

from corpus import LANGUAGES

GENERAL = {"prose": 56, "heading": 8, "table": 12, "form": 11, "receipt": 1, "code": 2, "rare": 8,
           "lone": 2}
OFFICE = {"prose": 32, "heading": 12, "table": 11, "form": 44, "lone": 1}
RECEIPT = {"receipt": 16, "form": 2, "heading": 1}
MOSTLY_ENGLISH = {**LANGUAGES, "eng": 220}


@dataclass(frozen=True)
class Part:
    """One kind of drawn line."""
    name: str
    weight: float
    fonts: str  # Groups of fonts.tsv.
    text: Mapping[str, float]
    wear: str = ""  # By default, render's own mixture.
    languages: Mapping[str, float] = field(default_factory=lambda: LANGUAGES)
    non_text_percent: int = 0


PARTS = [
    Part("common", 24, "common", GENERAL, non_text_percent=4),
    Part("text", 22, "text", GENERAL, non_text_percent=4),
    Part("display", 3, "display code", GENERAL),
    Part("office", 9, "common", OFFICE, "fax=3,scan=1", MOSTLY_ENGLISH),
    Part("typewriter", 9, "typewriter", OFFICE, "typewriter=4,fax=3,scan=2"),
    Part("till", 12, "till", RECEIPT, "till=6,dot-matrix=2,scan=2,photo=2", MOSTLY_ENGLISH, 3),
    Part("code", 4, "code", {"code": 5, "prose": 1}, "screen=6,clean=2,scan=2,photo=1"),
    Part("pixel", 1, "pixel", {"code": 1, "prose": 1, "form": 1}, "screen,clean,photo"),
    Part("machine", 0.6, "machine", {"machine": 1}),
    Part("segments", 0.4, "segments", {"segments": 1}, "photo=3,clean"),
]
HELD_OUT_FONTS = Part("held-out", 1, "held-out", GENERAL)

# Of all the lines. Real ones are twice as long as those that are drawn.
REAL_SHARE = 0.08
OTHER_SCRIPTS_SHARE = 0.025
