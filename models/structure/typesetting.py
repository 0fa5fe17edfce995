"""Sets paragraphs in columns, as boxes and not pixels, and lists them as if they had been read.

Lengths are points. Nothing is drawn, so a page takes milliseconds.
"""
import enum
import functools
from dataclasses import dataclass, field, replace
from random import Random
from typing import Optional

UNITS = 8  # To a point, in the list.
BOLD, ITALIC, FIXED, UNSPACED = 1, 2, 4, 8
Token = tuple[str, int]  # A word and those flags.
Box = tuple[float, float, float, float]


class Role(enum.IntEnum):
    """As in src/page/page.hpp. Titles are headings here, and all furniture is one."""
    PARAGRAPH = 0
    HEADING = 2
    LIST_ITEM = 3
    CODE = 4
    CAPTION = 5
    FOOTNOTE = 6
    FURNITURE = 7


@dataclass(frozen=True)
class Font:
    width: float  # Of an average small letter, in ems.
    tall: float  # The height of ascenders.
    fixed: bool = False

    @staticmethod
    def any(rng: Random, fixed: bool = False) -> "Font":
        return Font(rng.uniform(0.5, 0.62) if fixed else rng.triangular(0.38, 0.6, 0.47),
                    rng.uniform(0.6, 0.76) if fixed else rng.uniform(0.67, 0.78), fixed)


@dataclass(frozen=True)
class Style:
    font: Font
    size: float
    leading: float = 1.2
    flags: int = 0
    align: str = "left"  # Or justify, centre, right.
    before: float = 0
    after: float = 0
    left: float = 0
    right: float = 0
    first: float = 0  # The indent of the first line, or where its marker starts.
    hyphenates: bool = False
    rule: str = ""  # Or underline, below, above.

    def width_of(self, text: str, flags: int = 0) -> float:
        if self.font.fixed or flags & FIXED:
            return self.size * len(text) * (self.font.width if self.font.fixed else 0.58)
        bold = 1.07 if (flags | self.flags) & BOLD else 1
        return self.size * self.font.width * relative_width(text) * bold


@functools.lru_cache(maxsize=None)
def relative_width(text: str) -> float:
    return sum(0.55 if c in " iljtfr.,;:'’!()-" else 1.55 if c in "mw" else 2.1 if c >= "\u2e80"
               else 1.4 if c.isupper() else 1.08 for c in text)


@dataclass
class Line:
    baseline: float
    style: Style
    words: list[tuple[float, float, str, int]]  # Left, right, text and flags.
    hard: bool = False
    marked: bool = False
    confidence: int = 0  # 0 for the page's.


@dataclass
class Sheet:
    width: float
    height: float
    paragraphs: list[tuple[Role, list[Line]]] = field(default_factory=list)
    others: list[tuple[str, Box, float, int]] = field(default_factory=list)  # With size and words.


def wrap(rng: Random, tokens: list[Token], style: Style, first: float,
         rest: float) -> list[list[Token]]:
    """Into lines of these widths."""
    lines: list[list[Token]] = [[]]
    room, space = first, style.width_of(" ") * (0.85 if style.align == "justify" else 1)
    for text, flags in tokens:
        gap = 0 if flags & UNSPACED or not lines[-1] else space
        width = style.width_of(text, flags)
        if gap + width > room and lines[-1]:
            cut = min(int(len(text) * (room - gap) / width) - rng.randint(1, 2), len(text) - 3)
            if style.hyphenates and cut >= 2 and text[:cut + 2].isalpha():
                lines[-1].append((text[:cut] + "-", flags))
                text = text[cut:]
            lines.append([])
            room, gap, width = rest, 0, style.width_of(text, flags)
        lines[-1].append((text, flags))
        room -= gap + width
    return lines


def place(tokens: list[Token], style: Style, left: float, right: float, baseline: float,
          is_last: bool = True) -> Line:
    widths = [style.width_of(*token) for token in tokens]
    gaps = [0 if flags & UNSPACED else style.width_of(" ") for _, flags in tokens[1:]]
    slack = right - left - sum(widths) - sum(gaps)
    if style.align == "justify" and not is_last and gaps:
        gaps = [gap + slack / len(gaps) for gap in gaps]
    x = left + slack * {"centre": 0.5, "right": 1}.get(style.align, 0)
    words = []
    for (text, flags), width, gap in zip(tokens, widths, [*gaps, 0]):
        words.append((x, x + width, text, flags | style.flags | FIXED * style.font.fixed))
        x += width + gap
    return Line(baseline, style, words)


class Columns:
    """Fills frames one after another. What does not fit is left out."""

    def __init__(self, rng: Random, sheet: Sheet, frames: list[Box]) -> None:
        self.rng, self.sheet, self.frames = rng, sheet, list(frames)
        self.y = frames[0][1]
        self.space: Optional[float] = None  # After the last paragraph; None at the top.

    @property
    def full(self) -> bool:
        return not self.frames

    @property
    def width(self) -> float:
        return self.frames[0][2] - self.frames[0][0] if self.frames else 100

    def advance(self, before: float, height: float, keep: float = 0) -> bool:
        """Moves down past something of this height, in the next frame if need be."""
        if self.space is not None:
            self.y += max(self.space, before)
        while self.frames and self.y + height + keep > self.frames[0][3]:
            del self.frames[0]
            self.y = self.frames[0][1] if self.frames else self.y
        self.y += height
        self.space = 0
        return not self.full

    def add(self, role: Role, style: Style, *texts: list[Token], marker: str = "",
            indents: Optional[list[float]] = None) -> list[Line]:
        """One paragraph, with a hard break after each text but the last."""
        lines: list[Line] = []
        first = style.first
        if marker:
            first = max(0, style.first + style.width_of(marker) + style.size * 0.28)
        room, frames = self.width - style.left - style.right, 0
        for n, tokens in enumerate(filter(None, texts)):
            rows = wrap(self.rng, tokens, style, room - first, room)
            for i, row in enumerate(rows):
                pitch = style.size * style.leading
                keep = 2 * pitch if role == Role.HEADING and not lines else 0
                if not self.advance(0 if lines else style.before, pitch, keep):
                    return lines
                left, _, right, _ = self.frames[0]
                left += style.left
                start = left + (0 if lines else first) + (indents[n] if indents else 0)
                line = place(row, style, start, right - style.right,
                             self.y - (pitch - style.size * 0.5) / 2, i == len(rows) - 1)
                line.hard = i == len(rows) - 1
                if marker and not lines:
                    x = line.words[0][0] - first + style.first
                    line.words.insert(0, (x, x + style.width_of(marker), marker, style.flags))
                    line.marked = True
                if frames != len(self.frames):
                    rest = Role.PARAGRAPH if role == Role.LIST_ITEM else role
                    self.sheet.paragraphs.append((rest if lines else role, []))
                    frames = len(self.frames)
                self.sheet.paragraphs[-1][1].append(line)
                lines.append(line)
        if lines and style.rule:
            self.add_rule(lines[0 if style.rule == "above" else -1])
        self.space = style.after
        return lines

    def add_rule(self, line: Line) -> None:
        left, _, right, _ = self.frames[0]
        size, kind = line.style.size, line.style.rule
        if kind == "underline":
            left, right = line.words[0][0], line.words[-1][1]
        y = line.baseline + size * {"underline": 0.12, "below": 0.45, "above": -1.2}[kind]
        self.sheet.others.append(("rule", (left, y, right, y + 0.5), 0, 0))

    def add_block(self, kind: str, style: Style, height: float, share: float) -> Optional[Box]:
        """A table or a picture, of a share of the width."""
        if not self.advance(style.before, height):
            return None
        left = self.frames[0][0] + (style.align == "centre") * self.width * (1 - share) / 2
        box = left, self.y - height, left + self.width * share, self.y
        words = int(self.width * share * height / style.size**2 / self.rng.uniform(8, 20))
        self.sheet.others.append((kind, box, style.size * style.font.tall, words))
        self.space = style.after
        return box


class Reader:
    """Lists a sheet for role_features.cpp, with the faults that reading it might have."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.seen = sum(flag for flag, share in ((BOLD, 0.92), (ITALIC, 0.85), (FIXED, 0.92),
                                                 (UNSPACED, 1)) if rng.random() < share)
        self.noise = rng.choice((0.01, 0.02, 0.035, 0.05))
        self.confidence = rng.choices((95, 85, 70, 55), (16, 2, 1, 1))[0]
        self.bullets = rng.choices(("read", "misread", "lost"), (16, 3, 0.4))[0]
        self.sees = {"table": 1, "rule": rng.choice((0, 1, 1, 1, 1)), "picture": rng.uniform(0, 2)}

    def marker(self, text: str) -> str:
        if text[0] in "¹²³⁴⁵⁶⁷⁸⁹" and self.bullets != "read":
            return self.rng.choice(("1", "2", "3", "'", "!", "?", ""))
        if len(text) > 1 or text.isalnum() or self.bullets == "read":
            return text if self.rng.random() > 0.015 else ""
        return self.rng.choice("e*«¢°o•+=•") if self.bullets == "misread" else ""

    def line(self, line: Line, role: Role) -> str:
        rng, style = self.rng, line.style
        size = style.size * style.font.tall
        words = list(line.words)
        if line.marked:
            left, right, text, flags = words[0]
            text = self.marker(text)
            words[:1] = [(left, right, text, flags)] if text else []
        if len(words[-1][2]) > 1 and rng.random() < 0.015:
            words[-1] = (*words[-1][:2], words[-1][2][:-1], words[-1][3])
        doubt = 0.01 + 0.06 / len(words) + 0.1 * (style.size > 15)
        wrong = sum(flag for flag, share in ((BOLD, doubt), (ITALIC, 0.005), (FIXED, doubt / 4))
                    if rng.random() < share)
        shift = rng.gauss(0, self.noise * size)
        y = line.baseline + rng.gauss(0, self.noise * size * 0.7)
        top = y - size * rng.gauss(1, self.noise * (1 + 1.5 / len(words)))
        edges = (words[0][0] + shift, top, words[-1][1] + rng.gauss(0, 0.05 * size), y)
        confidence = line.confidence or self.confidence + rng.randint(-8, 4)
        hard = line.hard and role != Role.HEADING
        top_and_bottom = round(top * UNITS), round(y * UNITS)
        return " ".join([
            "line", *(str(round(edge * UNITS)) for edge in edges),
            f"{int(hard)} {confidence} {len(words)}",
            *(f"{int((left + shift) * UNITS)} {top_and_bottom[0]} {int((right + shift) * UNITS)} "
              f"{top_and_bottom[1]} {(flags ^ wrong) & self.seen} {text}"
              for left, right, text, flags in words)])

    def listed(self, sheet: Sheet) -> str:
        records = []
        for role, lines in sheet.paragraphs:
            records += [f"paragraph {role:d}", *(self.line(line, role) for line in lines)]
        for kind, box, size, words in sheet.others:
            if self.rng.random() < self.sees[kind]:
                records.append(" ".join([kind, *(str(round(edge * UNITS)) for edge in box)])
                               + (f" {round(size * UNITS)} {words}" if kind == "table" else ""))
        records.append(f"page {round(sheet.width * UNITS)} {round(sheet.height * UNITS)}\n")
        return "\n".join(records)


def cropped(sheet: Sheet, box: Box) -> Sheet:
    """The lines that lie between the box's top and bottom, on a sheet of its size."""
    x, y, right, bottom = box
    result = Sheet(right - x, bottom - y)
    for role, lines in sheet.paragraphs:
        kept = [replace(line, baseline=line.baseline - y,
                        words=[(a - x, b - x, *rest) for a, b, *rest in line.words])
                for line in lines if y + line.style.size < line.baseline < bottom]
        if kept:
            lost_marker = role == Role.LIST_ITEM and not kept[0].marked
            result.paragraphs.append((Role.PARAGRAPH if lost_marker else role, kept))
    result.others = [(kind, (a - x, b - y, c - x, d - y), size, words)
                     for kind, (a, b, c, d), size, words in sheet.others if y < b and d < bottom]
    return result
