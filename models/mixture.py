"""What the lines of a round are made of."""

from dataclasses import dataclass, field
from typing import Mapping

from corpus import LANGUAGES

GENERAL = {"prose": 56, "heading": 8, "table": 12, "form": 9, "receipt": 1, "code": 2, "rare": 7,
           "lone": 2, "interface": 3, "repeats": 3, "quoted": 1.5, "d": 1}
OFFICE = {"prose": 30, "heading": 12, "table": 10, "form": 46, "lone": 2}
RECEIPT = {"receipt": 16, "form": 2, "heading": 1, "lone": 1.5}
SIGN = {"heading": 5, "interface": 3, "prose": 2, "value": 1}
TABLE = {"table": 12, "prose": 5, "lone": 1.5, "d": 2, "interface": 2}

MOSTLY_ENGLISH = {**LANGUAGES, "eng": 220.0}
ACCENTED = {**dict.fromkeys(LANGUAGES, 0.6), "eng": 0, "vie": 10, "lav": 3, "pol": 2.5, "hun": 2.5,
            **dict.fromkeys(["ces", "dan", "hrv", "lit", "tur", "ron", "slk"], 2.0), "swe": 2.5}
OLD = {"fra": 8, "ita": 3, "eng": 3, "spa": 2, "deu": 1, "ron": 1}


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
    Part("common", 12, "common", GENERAL, non_text_percent=10),
    Part("text", 13, "text", GENERAL, non_text_percent=10),
    Part("languages", 13, "common text", {"prose": 10, "heading": 1, "accented": 2},
         "clean=2,scan=3,screen,photo", ACCENTED),
    Part("display", 4, "display text", SIGN, "sign=5,screen=2,photo,scan", MOSTLY_ENGLISH, 5),
    Part("capitals", 0.8, "capitals", {"HEADING": 2, "INTERFACE": 1}, "sign=5,screen=2,scan",
         MOSTLY_ENGLISH),
    Part("office", 11, "office", OFFICE, "copy=6,fax=3,scan", MOSTLY_ENGLISH, 2),
    Part("typed-forms", 7, "typewriter", OFFICE, "copy=7,fax=2,scan", MOSTLY_ENGLISH),
    Part("typescripts", 3.5, "typewriter",
         {"prose": 7, "spaced prose": 1.2, "heading": 1, "form": 1}, "typewriter",
         {**LANGUAGES, "fra": 30}),
    Part("pen-capitals", 0.3, "hand-capitals", {"VALUE": 2, "HEADING": 1}, "pen", MOSTLY_ENGLISH),
    Part("pen", 1, "hand", {"value": 4, "cell": 2, "prose": 2, "heading": 1}, "pen",
         MOSTLY_ENGLISH),
    Part("till", 8, "till", RECEIPT, "till=12,dot-matrix=2,scan,photo=3", MOSTLY_ENGLISH, 3),
    Part("bills", 3, "office common", RECEIPT, "till=8,dot-matrix=2,photo", MOSTLY_ENGLISH),
    Part("needles", 2, "dots", {"receipt": 3, "form": 1}, "till=5,scan,photo,copy", MOSTLY_ENGLISH),
    Part("small-tables", 8, "office common narrow", TABLE, "thumbnail=3,screen=2",
         MOSTLY_ENGLISH),
    Part("narrow", 3, "narrow", {"item": 2, "table": 3, "heading": 1, "prose": 1, "repeats": 1},
         "screen,thumbnail,clean,scan", MOSTLY_ENGLISH),
    Part("signs", 4, "common", {"signs": 3, "repeats": 1}, "clean=2,screen,scan=2",
         MOSTLY_ENGLISH),
    Part("old", 2.2, "old", {"old prose": 1}, "scan=8,photo", OLD),
    Part("code", 4, "code", {"code": 6, "prose": 1, "lone": 0.4}, "screen=6,clean=3,scan=2,photo",
         MOSTLY_ENGLISH),
    Part("keys", 2, "code common", {"key": 1}, "clean=3,screen,scan", MOSTLY_ENGLISH),
    Part("pixel", 1.3, "pixel", {"code": 1, "prose": 2, "form": 2}, "clean=2,photo,fax,copy"),
    Part("machine", 1, "machine", {"machine": 1}, "clean,scan=2,photo"),
    Part("segments", 0.7, "segments", {"segments": 1}, "photo=3,clean"),
]
ICONS = Part("icons", 1, "common icons", {"interface": 3, "value": 1}, "screen=5,clean=2,photo")
HELD_OUT_FONTS = Part("held-out", 1, "held-out", GENERAL)

# Of all the lines. Real ones are twice as long as those that are drawn.
REAL_SHARE = 0.08
OTHER_SCRIPTS_SHARE = 0.05
ICONS_SHARE = 0.012

WORN_SHARE = 0.55  # Of the real lines.
