"""Sets invented text as boxes, and spoils them as finding and reading lines would.

Nothing is drawn: tables are decided from the boxes and texts of words, from rules and from the
shade of the ground. Lengths are ems until a page is written.
"""

import functools
import random
from dataclasses import dataclass, field
from typing import NamedTuple, Optional

Words = list[str]
Rectangle = tuple[float, float, float, float]

LETTERS = "eeeettaaooiinnsshrrdlcumwfgypbvk"
IDEOGRAPHS = "的一是在不了有和人中大上"


class Truth(NamedTuple):
    table: int = -1
    row: int = 0
    column: int = 0
    row_span: int = 1
    column_span: int = 1
    header: int = 0


def invented_words(lengths: list[int]) -> Words:
    dice = random.Random(0)
    return ["".join(dice.choices(LETTERS, k=dice.choice(lengths))) for _ in range(300)]


RUNNING_WORDS = invented_words([1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 5, 6, 6, 7, 8, 9, 10, 12])
NOUNS = invented_words([3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 9, 10, 11, 13])


@functools.cache
def natural_width(word: str) -> float:
    return sum(
        0.55
        if c in "iltfr.,:;()-/'|"
        else 2
        if c > "\u3000"
        else 1.35
        if c.isupper() or c in "mw%"
        else 1.08
        if c.isdigit()
        else 1
        for c in word
    )


class Typeface:
    """The widths of a page's letters, and words in its language."""

    def __init__(self, dice: random.Random) -> None:
        self.dice = dice
        self.fixed = dice.random() < 0.12
        self.chinese = not self.fixed and dice.random() < 0.07
        self.capitals = dice.random() < (0.5 if self.fixed else 0.04)
        self.capital_nouns = dice.choice([0, 0, 0.1, 0.3, 0.9])
        self.letter = dice.uniform(0.43, 0.56)
        self.space = 0.6 if self.fixed else dice.uniform(0.22, 0.33)
        self.leading = dice.choice([dice.uniform(1.1, 1.25), dice.uniform(1.15, 1.55)])

    def word_width(self, word: str) -> float:
        return len(word) * 0.6 if self.fixed else natural_width(word) * self.letter

    def width(self, words: Words) -> float:
        return sum(map(self.word_width, words)) + self.space * (len(words) - 1)

    def wrap(self, words: Words, width: float, indent: float = 0) -> list[Words]:
        lines: list[Words] = [[]]
        used = 0.0
        for word in words:
            length = self.word_width(word)
            if lines[-1] and used + length > width + 0.01:
                if len(word) > 7 and width - used > 3 and self.dice.random() < 0.3:
                    lines[-1].append(word[:3] + "-")
                    word = word[3:]
                lines.append([])
                used = indent
            lines[-1].append(word)
            used += length + self.space
        return lines

    def cased(self, words: Words, capital: bool) -> Words:
        if self.chinese:
            return ["".join(self.dice.choices(IDEOGRAPHS, k=2 + len(w) // 4)) for w in words]
        if self.capitals:
            return [word.upper() for word in words]
        return [
            word.capitalize()
            if (self.dice.random() < self.capital_nouns if i else capital)
            else word
            for i, word in enumerate(words)
        ]

    def label(self, least: int, most: int, capital: bool = True) -> Words:
        count = self.dice.randint(least, most)
        pools = [RUNNING_WORDS if 0 < i < count - 1 else NOUNS for i in range(count)]
        return self.cased([self.dice.choice(pool) for pool in pools], capital)

    def prose(self, count: int, stop: str = ".") -> Words:
        dice = self.dice
        words: Words = []
        while len(words) < count:
            length = min(dice.randint(6, 25), count - len(words))
            words += self.cased(dice.choices(RUNNING_WORDS, k=length), True)
            words[-dice.randint(1, length)] += dice.choice(["", ","])
            if length > 3 and dice.random() < 0.2:
                words[-dice.randint(2, length - 1)] = str(dice.randint(1, 2100))
            words[-1] = words[-1].rstrip(",") + ("." if len(words) < count else stop)
        return words


@dataclass
class Line:
    baseline: float
    size: float
    shade: int
    words: list[tuple[float, float, str, Truth]]


@dataclass
class Canvas:
    dice: random.Random
    face: Typeface
    lines: list[Line] = field(default_factory=list)
    rules: list[Rectangle] = field(default_factory=list)
    tables: int = 0

    def put(
        self,
        words: Words,
        x: float,
        baseline: float,
        size: float = 1,
        width: float = 0,
        align: str = "left",
        truth: Truth = Truth(),
        shade: int = 0,
    ) -> float:
        """Returns where the line ends."""
        widths = [self.face.word_width(word) * size for word in words]
        space = self.face.space * size
        spare = width - sum(widths) - space * (len(words) - 1)
        if align == "justify" and len(words) > 1 and not self.face.fixed:
            space += max(0, spare) / (len(words) - 1)
        x += spare * {"right": 1, "centre": 0.5}.get(align, 0)
        line = Line(baseline, size, shade, [])
        for word, length in zip(words, widths):
            line.words.append((x, x + length, word, truth))
            x += length + space
        if words:
            self.lines.append(line)
        return x - space

    def paragraph(
        self,
        words: Words,
        x: float,
        y: float,
        width: float,
        size: float = 1,
        align: str = "left",
        indent: float = 0,
    ) -> float:
        """`y` is its top, and the result its bottom."""
        lines = self.face.wrap(words, (width - indent) / size, -indent / size)
        for i, line in enumerate(lines):
            inset = indent if i == 0 else 0
            self.put(
                line,
                x + inset,
                y + 0.85 * size,
                size,
                width - inset,
                "left" if align == "justify" and line is lines[-1] else align,
            )
            y += self.face.leading * size
        return y

    def joined_lines(self) -> list[Line]:
        """Cells that are close together are found as one line, and loose lines come apart."""
        reach = self.dice.choice([0.5, 0.9, 1.3, 2.5])
        upright = [rule for rule in self.rules if rule[0] == rule[2]]
        found: list[Line] = []
        for line in sorted(
            self.lines, key=lambda line: (round(line.baseline, 2), line.words[0][0])
        ):
            for i, word in enumerate(line.words):
                last: Optional[Line] = found[-1] if found else None
                if last and abs(last.baseline - line.baseline) < 0.01:
                    end = last.words[-1]
                    gap = word[0] - end[1]
                    if (
                        gap < max(reach, 1.0) * line.size
                        if i
                        else (
                            -0.5 < gap < min(reach, 2.5 if word[3].table >= 0 else 0.9)
                            and end[3].table == word[3].table
                            and not any(
                                end[1] < r[0] < word[0] and r[1] < line.baseline < r[3]
                                for r in upright
                            )
                        )
                    ):
                        last.words.append(word)
                        continue
                found.append(Line(line.baseline, line.size, line.shade, [word]))
        return found

    def written(self) -> str:
        """In the form that table_examples.cpp reads."""
        dice = self.dice
        em = dice.choice([dice.uniform(9, 16), dice.uniform(20, 48), dice.uniform(20, 48)])
        wear = dice.choice([0, 0.3, 0.3, 1, 2])
        slope = dice.gauss(0, 0.001) * wear
        ascent = dice.uniform(0.66, 0.8) * (1.15 if self.face.chinese else 1)
        bearing = dice.uniform(0, 0.1 if self.face.fixed else 0.05)
        shades = dice.random() < 0.8
        bullet = dice.choice("••••••••••••eeo*¢«+°")
        out = ["page"]
        for line in self.joined_lines():
            words = []
            for left, right, text, truth in line.words:
                if not text or dice.random() < wear * (
                    0.2 if text in "-–•*" else 0.03 if len(text) == 1 else 0.002
                ):
                    continue
                if text == "•":
                    text = bullet if dice.random() < 0.8 else dice.choice("eo*¢«+°-.")
                elif dice.random() < 0.025 * wear:
                    text = dice.choice(
                        [
                            text.swapcase(),
                            "s" + text[1:],
                            text + ".",
                            "'" + text,
                            text.replace(".", "") or text,
                            "ao",
                        ]
                    )
                left += bearing + dice.random() * (0.12 if text[0] == "1" else 0.04)
                right -= bearing + dice.random() * (0.12 if text[-1] in "1.," else 0.04)
                words.append("%d %d %d %d %d %d %d %d %s" % (left * em, right * em, *truth, text))
            if not words:
                continue
            size = ascent * line.size * (1 + dice.gauss(0, 0.02 + 0.03 * wear))
            size *= dice.uniform(0.7, 1.25) if dice.random() < 0.06 * wear else 1
            baseline = line.baseline + slope * line.words[0][0] + dice.gauss(0, 0.02 * wear)
            shade = 250 - line.shade * shades + dice.gauss(0, 1.2 * wear)
            out.append(f"line {baseline * em:.0f} {size * em:.0f} {shade:.0f} {len(words)}")
            out += words
        for _ in range(int(wear * dice.randint(0, 2) * dice.randint(0, 1))):
            x, y = dice.randint(0, int(50 * em)), dice.randint(0, int(40 * em))
            out += [
                f"line {y} {em * dice.uniform(0.4, 1):.0f} 250 1",
                f"{x} {x + em / 3:.0f} -1 0 0 1 1 0 {dice.choice('|.-~a1')}",
            ]
        lost = dice.choice([0, 0, 0.03, 0.12]) * min(wear, 1)
        for left, top, right, bottom in self.rules:
            if dice.random() < lost:
                continue
            kind = "vertical" if left == right else "horizontal"
            if kind == "horizontal" and dice.random() < 2 * lost:
                right = dice.uniform(left, right)
            top, bottom = (y + slope * (left + right) / 2 for y in (top, bottom))
            out.append(
                "%s %d %d %d %d" % (kind, left * em, top * em, right * em + 2, bottom * em + 2)
            )
        return "\n".join(out) + "\n"
