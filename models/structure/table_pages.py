"""Invents pages with tables, and with all that is set side by side and is no table."""

import random
from typing import Callable

from table_canvas import Canvas, Typeface, Words
from table_contents import Column, Columns, invent
from table_layout import put_table


class Blocks:
    """Each method sets one kind of block at (x, y) in a `width`, and returns its bottom."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas, self.dice, self.face = canvas, canvas.dice, canvas.face
        self.align = self.dice.choice(["left", "justify"])
        self.table_style = self.dice.random()
        self.indent = self.dice.choice([0, 0, 1.5])

    def value(self) -> Words:
        kinds = Columns(self.dice, self.face)
        makers: list[Callable[[], Column]] = [kinds.date, kinds.code, kinds.label, kinds.label]
        return self.dice.choice(makers)().make()[0]

    def prose(self, x: float, y: float, width: float) -> float:
        words = self.face.prose(self.dice.randint(8, 70))
        return self.canvas.paragraph(words, x, y, width, 1, self.align, self.indent)

    def heading(self, x: float, y: float, width: float) -> float:
        dice = self.dice
        size = dice.choice([1, 1.1, 1.2, 1.4, 1.8])
        y += dice.uniform(0.3, 1)
        inset = 0.0
        if dice.random() < 0.4:
            number = dice.choice(["2", "3.1", "4.2.1", "IV.", "7."])
            inset = self.canvas.put([number], x, y + 0.85 * size, size) - x + dice.uniform(0.4, 2)
        return self.canvas.paragraph(self.face.label(1, 5), x + inset, y, width - inset, size)

    def table(self, x: float, y: float, width: float) -> float:
        dice, canvas = self.dice, self.canvas
        caption = ["Table", dice.choice(["1.", "2:", "3", "4.1"])] + self.face.prose(
            dice.randint(2, 22)
        )
        align = dice.choice(["left", "centre"])
        size = dice.uniform(0.8, 1)
        above = dice.choice(["", "caption", "caption", "heading", "heading", "line", "dated"])
        apart = dice.uniform(0.25, 1.3)
        count = dice.choice([1, 1, 1, 2, 2, 2, 3])
        abreast = count == 2 and width > 42 and dice.random() < 0.75
        gutter = dice.uniform(1, 4)
        width = (width - gutter) / 2 if abreast else width
        top, like, alike = y, None, dice.random() < 0.5
        heading_size = dice.choice([1, 1.1, 1.2, 1.4])
        for i in range(count):
            left, start = (x + i * (width + gutter), top) if abreast else (x, y + i * 0.3)
            if above == "caption" and align == "centre" and len(caption) < 9 and width > 30:
                canvas.put(caption[:2], left + 1, start + 0.85 * size, size)
                start = canvas.paragraph(caption[2:], left + 7, start, width - 14, size, align)
            elif above == "caption":
                start = canvas.paragraph(caption, left, start, width, size, align)
            elif above == "heading":
                start = canvas.paragraph(
                    self.face.label(1, 3), left, start + 0.6, width, heading_size
                )
            elif above == "dated":
                canvas.put(self.value(), left, start + 0.85, 1, width, "right")
                title = self.face.label(1, 3)
                start = canvas.paragraph(title, left, start, width / 2, heading_size)
                start += dice.uniform(0.3, 2)
            elif above == "line":
                start = canvas.paragraph(
                    self.face.prose(dice.randint(2, 14), ":"), left, start, width
                )
            elif i and not abreast:
                start += 1
            for _ in range(12):
                table = invent(dice, self.face, like)
                bottom = put_table(table, canvas, left, start + apart, width, self.table_style)
                if bottom is not None:
                    start = bottom + dice.uniform(0.25, 1)
                    like = table if alike and table.header_rows else None
                    break
            y = max(y, start)
        if dice.random() < 0.3:
            note = [dice.choice(["Source:", "Note:", "*", "a", "1"])] + self.face.prose(
                dice.randint(2, 25)
            )
            y = canvas.paragraph(dice.choice([note, note, caption]), x, y, width, size)
        return y + dice.uniform(0, 0.7)

    def items(self, x: float, y: float, width: float) -> float:
        """A list, numbered clauses, references or notes."""
        dice = self.dice
        marker = dice.choice(
            ["•", "•", "•", "–", "{}.", "{}.", "({})", "[{}]", "a)", "(a)", "4.{}", "{}"]
        )
        hang = self.face.word_width(marker.format(10)) + dice.uniform(0.3, 2)
        most, stop = dice.choice([4, 8, 20, 35]), dice.choice(["", ".", ";"])
        apart, inset = dice.choice([0, 0.3, 0.7]), dice.choice([0, 1, 2])
        for i in range(dice.randint(2, 8)):
            nested = 1.6 * (i > 0 and dice.random() < 0.15)
            self.canvas.put([marker.format(i + 1)], x + inset + nested, y + 0.85)
            left = inset + nested + hang
            y = (
                self.canvas.paragraph(
                    self.face.prose(dice.randint(1, most), stop),
                    x + left,
                    y,
                    max(width - left, 6),
                    1,
                    self.align,
                )
                + apart
            )
        return y

    def contents(self, x: float, y: float, width: float) -> float:
        dice = self.dice
        numbered, leaders = dice.random() < 0.7, dice.random() < 0.3
        for i in range(dice.randint(4, 14)):
            deep = dice.random() < 0.6 and i > 0
            y += self.face.leading + 0.5 * (not deep)
            left = x + 1.5 * deep
            if numbered:
                left = self.canvas.put([f"2.{i}" if deep else str(i)], left, y) + 1
            end = self.canvas.put(self.face.wrap(self.face.label(1, 6), width - 9)[0], left, y)
            if leaders:
                self.canvas.put(
                    ["." * int((x + width - end - 3) / self.face.word_width(".") + 1)], end + 0.3, y
                )
            self.canvas.put([str(3 + i * 7)], x, y, 1, width, "right")
        return y + 0.4

    def addresses(self, x: float, y: float, width: float) -> float:
        """Also authors, signatures, and the columns of a footer."""
        dice = self.dice
        count = min(dice.choice([2, 2, 2, 3]), max(int(width / 14), 1))
        centred = dice.random() < 0.2
        bottom = y
        even, titled, lines = dice.random() < 0.7, dice.random() < 0.4, dice.randint(2, 5)
        for i in range(count):
            top = y + (0 if even else dice.uniform(0, 2))
            align = (
                "centre"
                if centred
                else "right"
                if i == count - 1 and dice.random() < 0.4
                else "left"
            )
            if titled:
                self.canvas.put(
                    self.face.label(1, 2),
                    x + width * i / count,
                    top + 0.85,
                    1,
                    width / count - 1,
                    align,
                )
                top += self.face.leading + 0.2
            for _ in range(lines if even else dice.randint(2, 5)):
                words = dice.choice(
                    [
                        self.face.label(1, 3),
                        self.face.label(2, 5),
                        [self.face.label(1, 1, False)[0] + "@post.example"],
                        ["42"] + self.face.label(2, 2),
                        self.face.label(1, 2) + ["AM9", "3RS"],
                        ["Tel:", "0123", "456789"],
                    ]
                )
                top = self.canvas.paragraph(
                    words, x + width * i / count, top, width / count - 1, 1, align
                )
            bottom = max(bottom, top)
        return self.addresses(x, bottom + 1, width) if dice.random() < 0.2 else bottom

    def fields(self, x: float, y: float, width: float) -> float:
        """Labels with their values, as in a memo or a form, perhaps beside an address."""
        dice = self.dice
        colon = dice.choice([":", ":", ":", ""])
        lines = dice.random() < 0.2
        pitch = self.face.leading + dice.choice([0, 0, 0.3, 0.8])
        rows = dice.randint(2, 6 if colon else 3)
        tab, halves = dice.choice([0, 8, 10]), 2 if width > 40 and dice.random() < 0.6 else 1
        for half in range(halves):
            left = x + half * width / 2
            if halves == 2 and half == 0 and dice.random() < 0.6:
                self.addresses(left, y, 16)
                continue
            for row in range(rows):
                label = self.face.wrap(self.face.label(1, 2), 7)[0]
                label[-1] += colon
                baseline = y + 0.85 + row * pitch
                start = max(self.canvas.put(label, left, baseline) + 0.4, left + tab)
                self.canvas.put(
                    self.face.wrap(self.value(), width / halves - 12)[0], start, baseline
                )
                if lines:
                    self.canvas.rules.append(
                        (start, baseline + 0.2, left + width / halves - 1, baseline + 0.2)
                    )
        return y + max(rows * pitch, 7 * self.face.leading * (halves == 2))

    def entries(self, x: float, y: float, width: float) -> float:
        """As in a CV: a title with its dates at the margin, and then some text."""
        dice = self.dice
        for _ in range(dice.randint(1, 4)):
            for right in [["2019", "–", "2023"], self.face.label(1, 2)][:dice.choice([1, 1, 2])]:
                self.canvas.put(right, x, y + 0.85, 1, width, "right")
                y = self.canvas.paragraph(self.face.label(2, 6), x, y, max(width - 12, 8))
            y = dice.choice([self.prose, self.items])(x, y + 0.1, width) + 0.6
        return y

    def definitions(self, x: float, y: float, width: float) -> float:
        """As a manual lists options: a long term has a line to itself."""
        dice = self.dice
        tab = dice.uniform(3.5, 7)
        for _ in range(dice.randint(2, 6)):
            term = [dice.choice(["-a", "-v", "--" + self.face.label(1, 1, False)[0]])]
            if (
                self.canvas.put(term + dice.choice([[], self.face.label(1, 2, False)]), x, y + 0.85)
                > x + tab - 0.6
            ):
                y += self.face.leading
            y = (
                self.canvas.paragraph(
                    self.face.prose(dice.randint(8, 45)), x + tab, y, width - tab, 1, self.align
                )
                + 0.6
            )
        return y

    def program(self, x: float, y: float, width: float) -> float:
        dice, face = self.dice, self.face
        before = face.fixed, face.space
        face.fixed, face.space = True, 0.6
        comment, numbered, top = dice.choice(["", "#", "//", "/*"]), dice.random() < 0.25, y
        tab = dice.uniform(0.45, 0.6) * width
        for i in range(dice.randint(3, 12)):
            y += face.leading * 0.9
            name, other = (face.label(1, 1, False)[0] for _ in range(2))
            words = dice.choice(
                [
                    [name, "=", other + "();"],
                    ["}"],
                    ["if", f"({name})", "{"],
                    ["int", f"{name}_{other};"],
                    [name, "--" + other],
                    [name, "=", "30"],
                ]
            )
            if numbered:
                self.canvas.put([str(i + 1)], x, y, 0.8)
            end = self.canvas.put(words, x + 2 + 2.16 * dice.choice([0, 0, 1, 1, 2]), y, 0.9)
            if comment and end < x + tab - 1 and dice.random() < 0.7:
                self.canvas.put(
                    face.wrap([comment] + face.label(1, 4, False), width - tab)[0], x + tab, y, 0.9
                )
        face.fixed, face.space = before
        if dice.random() < 0.3:
            self.frame(x, top - 0.3, x + width, y + 0.6)
        return y + 0.7

    def formulas(self, x: float, y: float, width: float) -> float:
        for i in range(self.dice.randint(1, 3)):
            y += self.dice.uniform(1.6, 2.8)
            left = x + width * 0.2
            terms = [["f(x)"], ["="], ["2a", "+", "b(n)"], ["x", ">", "0"]]
            for words in terms[:self.dice.randint(3, 4)]:
                left = self.canvas.put(words, left, y) + self.dice.choice([0.3, 1, 1.5])
            self.canvas.put([f"({i + 1})"], x, y, 1, width, "right")
        return y + 1

    def chart(self, x: float, y: float, width: float) -> float:
        dice, canvas = self.dice, self.canvas
        ticks, step = dice.randint(4, 8), dice.uniform(1.5, 3)
        bottom, count = y + ticks * step, dice.randint(3, max(3, int(width / 5)))
        gridded, second_axis = dice.random() < 0.4, dice.random() < 0.3
        for i in range(ticks):
            canvas.put([str(i * 20)], x, bottom - i * step + 0.3, 0.8, 2, "right")
            if second_axis:
                canvas.put([f"0.{i}"], x + width - 2, bottom - i * step + 0.3, 0.8)
            if gridded or i == 0:
                canvas.rules.append(
                    (x + 2.5, bottom - i * step, x + width - 2.5, bottom - i * step)
                )
        canvas.rules.append((x + 2.5, y, x + 2.5, bottom))
        for i in range(count):
            left = x + 3 + i * (width - 6) / count
            canvas.put([str(2001 + i)], left, bottom + 1.2, 0.8)
            if dice.random() < 0.5:
                canvas.put(
                    dice.choice([["42.5"], self.face.label(1, 1)]),
                    left,
                    dice.uniform(y, bottom),
                    0.8,
                )
        for i in range(dice.choice([0, 2, 3])):
            canvas.put(self.face.label(1, 1), x + (i + 1) * width / 4, bottom + 2.8, 0.8)
        return bottom + 3.3

    def index(self, x: float, y: float, width: float) -> float:
        """Short entries in several columns, to be read downwards."""
        count, rows = max(int(width / self.dice.uniform(15, 22)), 1), self.dice.randint(8, 20)
        bullet = self.dice.random() < 0.4
        for i in range(count):
            top = y
            for _ in range(rows // (1 + bullet)):
                words = self.face.label(1, 3, bullet)
                words = (
                    ["•"] + words
                    if bullet
                    else words[:-1] + [words[-1] + ",", str(self.dice.randint(1, 400))]
                )
                top += self.face.leading * (1 + (not bullet and self.dice.random() < 0.08))
                self.canvas.put(
                    self.face.wrap(words, width / count - 2)[0], x + i * width / count, top
                )
        return y + rows * self.face.leading * 1.2

    def running_head(self, x: float, y: float, width: float) -> float:
        for _ in range(self.dice.choice([1, 1, 1, 2])):
            y += self.face.leading
            for align in self.dice.choice([("left", "right"), ("left", "centre", "right")]):
                words = self.dice.choice(
                    [["12"], ["Page", "1", "of", "3"], self.face.label(1, 3), self.value()]
                )
                self.canvas.put(self.face.wrap(words, width / 3)[0], x, y, 0.85, width, align)
        if self.dice.random() < 0.4:
            self.canvas.rules.append((x, y + 0.6, x + width, y + 0.6))
        return y + self.dice.uniform(1, 3)

    def frame(self, left: float, top: float, right: float, bottom: float) -> None:
        self.canvas.rules += [
            (left, top, right, top),
            (left, bottom, right, bottom),
            (left, top, left, bottom),
            (right, top, right, bottom),
        ]

    def fill(self, x: float, y: float, width: float, height: float, tables: float) -> float:
        dice = self.dice
        kinds: list[Callable[[float, float, float], float]] = [
            self.table,
            self.prose,
            self.heading,
            self.items,
            self.contents,
            self.addresses,
            self.fields,
            self.entries,
            self.definitions,
            self.program,
            self.formulas,
            self.chart,
            self.index,
        ]
        weights = [
            tables,
            8 if width < 30 else 3,
            1.5,
            1.2,
            0.25,
            1.2,
            1,
            0.3,
            0.25,
            0.5,
            0.3,
            0.4,
            0.15,
        ]
        end = y + height
        while y < end:
            kind = dice.choices(kinds, weights)[0]
            y = kind(x, y, width) + (
                dice.uniform(0.4, 1.6) if kind != self.prose or not self.indent else 0
            )
            if dice.random() < 0.04:
                self.canvas.rules.append((x, y, x + width, y))
                y += 0.6
        return y

    def columns(self, y: float, width: float, height: float) -> float:
        dice = self.dice
        shares = dice.choice(
            [[0.5, 0.5]] * 4 + [[0.33] * 3, [0.3, 0.7], [0.66, 0.34]] + [[0.2] * 5] * (width > 66)
        )
        gutter, ruled, tables = dice.uniform(0.9, 3), dice.random() < 0.2, dice.choice([0, 2, 5])
        x, bottom = 0.0, y
        for share in shares:
            bottom = max(
                bottom, self.fill(x, y, max((width + gutter) * share - gutter, 12), height, tables)
            )
            x += max((width + gutter) * share, 12 + gutter)
            if ruled and x < width:
                self.canvas.rules.append((x - gutter / 2, y, x - gutter / 2, y + height))
        return bottom + 1


def page(seed: int) -> str:
    dice = random.Random(seed)
    canvas = Canvas(dice, Typeface(dice))
    blocks = Blocks(canvas)
    width = dice.uniform(32, 72)
    kind = dice.random()
    if kind < 0.2:
        blocks.table(0, 0, width)
        return canvas.written()
    y = blocks.running_head(0, 0, width) if dice.random() < 0.5 else 0
    if kind < 0.4:  # A statement or an invoice.
        for _ in range(dice.randint(1, 2)):
            y = dice.choice([blocks.addresses, blocks.fields, blocks.heading])(
                0, y, width
            ) + dice.uniform(0.5, 2)
        y = blocks.fill(0, blocks.table(0, y, width), width, 3, 0)
    elif kind < 0.72:
        y = blocks.fill(0, y, width, 28, 3)
    else:
        width = max(width, 44)
        y = blocks.table(0, y, width) + 1 if dice.random() < 0.3 else y
        y = blocks.columns(y, width, dice.uniform(12, 30))
    if dice.random() < 0.3:
        y = blocks.running_head(0, y + dice.uniform(0.5, 6), width)
    if dice.random() < 0.04:
        blocks.frame(-1, -1, width + 1, y + 1)
    return canvas.written()
