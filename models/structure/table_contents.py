"""Invents what tables say: statements, invoices, results, accounts, timetables and the like."""

import random
from dataclasses import dataclass, field, replace
from typing import Callable, Optional

from table_canvas import Typeface, Words


@dataclass
class Cell:
    row: int
    column: int
    paragraphs: list[Words]
    row_span: int = 1
    column_span: int = 1
    align: str = ""  # If not its column's.
    indent: float = 0


@dataclass
class Column:
    make: Callable[[], list[Words]]
    numeric: bool = False
    wraps: bool = False
    filled: float = 1
    is_code: bool = False


@dataclass
class Contents:
    kind: str
    columns: list[Column]
    cells: list[Cell] = field(default_factory=list)
    rows: int = 0
    header_rows: int = 0
    sections: set[int] = field(default_factory=set)  # Rows that hold only a label.
    totals: set[int] = field(default_factory=set)
    group_starts: set[int] = field(default_factory=set)


def amounts(dice: random.Random) -> Callable[[int, int], Words]:
    group, point = tuple(dice.choice([",.", ",.", ",.", " ,", ".,", "_.", "'."]))
    unit = dice.choice(["{}"] * 6 + ["${}", "£{}", "{} €", "{} $", "$ {}", "{} EUR"])
    minus = dice.choice(["{}", "{}", "-{}", "({})", "{}-", "{} DR"])

    def amount(digits: int, decimals: int) -> Words:
        text = f"{10 ** dice.uniform(max(0, digits - 2.2), digits):,.{decimals}f}"
        text = text.translate({44: group.strip("_"), 46: point})
        return unit.format(minus.format(text) if dice.random() < 0.2 else text).split()

    return amount


class Columns:
    """Makes columns of each kind."""

    def __init__(self, dice: random.Random, face: Typeface) -> None:
        self.dice, self.face = dice, face
        self.amount_of = amounts(dice)

    def patterned(self, patterns: list[str], numeric: bool, filled: float = 1) -> Column:
        """In a pattern, 9 is a digit, 8 is one or none, A is a capital and _ a word."""
        dice = self.dice
        pattern = dice.choice(patterns)

        def character(c: str) -> str:
            if c == "9" or c == "8":
                return dice.choice("0123456789") if c == "9" or dice.random() < 0.6 else ""
            return self.face.label(1, 1, False)[0] if c == "_" else c

        return Column(lambda: ["".join(map(character, pattern)).split()], numeric, False, filled)

    def date(self) -> Column:
        return self.patterned(
            [
                "99/99",
                "99/99/9999",
                "99 Mar",
                "89 Mar 9999",
                "Jan 89",
                "99.99.",
                "9999-99-99",
                "89 févr.",
                "99.99.99",
                "Jan 89, 9999",
            ],
            False,
        )

    def code(self) -> Column:
        column = self.patterned(
            [
                "AA-999",
                "999999",
                "A9",
                "89",
                "9",
                "9",
                "9999",
                "9.9",
                "9a",
                "--_",
                "_()",
                "_._",
                "-A",
                "A999 999",
                "_",
                "89.",
            ],
            False,
        )
        column.is_code = True
        return column

    def figure(self, filled: float = 1) -> Column:
        return self.patterned(
            [
                "89",
                "889",
                "89.9",
                "9.99",
                "9.999",
                "89.9%",
                "9.99 ± 9.999",
                "89 (89.9)",
                "89.99 to 89.99",
                "9.99 (9.99–9.99)",
                "89,999",
                "9",
                "899–999",
                "-9.99",
                "89 mm",
                "89.9 ± 9.9",
                "99:99",
                "89 999",
                "[9.9, 89.9]",
            ],
            True,
            filled,
        )

    def amount(self, filled: float = 1, decimals: int = 2) -> Column:
        digits = self.dice.randint(3, 6)
        return Column(lambda: [self.amount_of(digits, decimals)], True, False, filled)

    def label(self, most: int = 0) -> Column:
        most = most or self.dice.choice([1, 2, 3, 4, 6])
        capital = self.dice.random() < 0.88
        tail = self.dice.choice([0, 0, 0.3])
        return Column(
            lambda: [
                self.face.label(1, most, capital)
                + (
                    [self.dice.choice(["(%)", "2", "(kg)", "4417", "1.5"])]
                    if self.dice.random() < tail
                    else []
                )
            ],
            wraps=most > 2,
        )

    def category(self) -> Column:
        choices = self.dice.choice(
            [[["Yes"], ["No"]], [["x"], ["–"]], [self.face.label(1, 2) for _ in range(3)]]
        )
        return Column(lambda: [self.dice.choice(choices)], filled=self.dice.choice([1, 1, 0.6]))

    def description(self) -> Column:
        dice, face = self.dice, self.face
        more = dice.choice([0, 0, 0.15, 0.4, 0.9])

        def make() -> list[Words]:
            lines = [face.label(2, dice.choice([4, 4, 5, 12]))]
            while len(lines) < 4 and dice.random() < more / len(lines) ** 2:
                number = str(dice.randint(10, 10 ** dice.randint(2, 12)))
                lines.append(dice.choice([face.label(1, 4), face.label(1, 2) + [number], [number]]))
            return lines

        return Column(make, wraps=True)

    def prose(self) -> Column:
        dice, face = self.dice, self.face
        most, stop = dice.choice([7, 12, 20, 36]), dice.choice([".", "", ""])
        bullet = dice.choice(["", "", "•"]).split()
        return Column(
            lambda: [
                bullet + face.prose(dice.randint(2, most), stop)
                for _ in range(dice.choice([1, 1, 2, 3, 4] if bullet else [1] * 9 + [2]))
            ],
            wraps=True,
        )

    def of_kind(self, kind: str) -> list[Column]:
        dice = self.dice

        def maybe(chance: float, column: Column) -> list[Column]:
            return [column] if dice.random() < chance else []

        if kind == "statement":
            first = self.date()
            first.filled = dice.choice([1, 1, 0.5])
            return [
                first,
                *maybe(0.2, self.date()),
                *maybe(0.2, self.code()),
                self.description(),
                *maybe(0.15, self.code()),
                self.amount(),
                *maybe(0.8, self.amount()),
                *maybe(0.85, self.amount(dice.choice([1, 1, 0.5]))),
            ]
        if kind == "invoice":
            return [
                *maybe(0.6, self.code()),
                self.description(),
                *maybe(0.8, self.patterned(["9", "89", "9.9", "89 _"], True, 0.95)),
                *maybe(0.2, self.category()),
                *maybe(0.8, self.amount(0.95)),
                self.amount(),
            ]
        if kind == "accounts":
            decimals = dice.choice([0, 0, 1, 2])
            return [
                self.label(dice.choice([4, 6, 9])),
                *maybe(0.2, self.figure(0.3)),
                *(self.amount(0.97, decimals) for _ in range(dice.choice([1, 2, 2, 3, 4, 6]))),
            ]
        if kind == "results":
            filled = dice.choice([1, 1, 1, 0.9, 0.65])
            kinds = [self.figure(filled) for _ in range(dice.choice([1, 2, 2, 3]))]
            count = dice.choice([1, 2, 3, 3, 4, 4, 5, 6, 8, 11])
            return [
                dice.choice([self.label(), self.label(), self.label(), self.code()]),
                *maybe(0.25, self.label(2)),
                *(kinds[i % len(kinds)] for i in range(count)),
            ]
        if kind == "text":
            heads: list[Callable[[], Column]] = [self.label, self.code]
            rest: list[Callable[[], Column]] = [self.prose, self.label, self.category, self.code]
            return [
                dice.choice(heads)(),
                *(
                    dice.choice(rest)()
                    for _ in range(dice.choice([0, 0, 1, 1, 2, 3]))
                ),
                self.prose(),
            ]
        makers: list[Callable[[], Column]] = [
            self.label,
            self.label,
            self.code,
            self.date,
            self.figure,
            self.amount,
            self.category,
            self.prose,
        ]
        return [
            dice.choice(makers[:5])(),
            *(dice.choice(makers)() for _ in range(dice.randint(1, 5))),
        ]


def add_header(table: Contents, dice: random.Random, face: Typeface) -> None:
    count = len(table.columns)
    numbers = dice.choice([""] * 5 + ["2019", "31 Dec 2020", "105", "$1,000– 4,999"]).split()
    longest = dice.choice([1, 1, 2, 2, 3, 5])
    units = dice.choice([0, 0, 0.6])

    def title(column: int) -> list[Words]:
        if table.columns[column].numeric and numbers:
            return [numbers]
        words = (
            face.label(1, longest) if dice.random() < 0.9 else [dice.choice(["N", "%", "No.", "p"])]
        )
        if table.columns[column].numeric and dice.random() < units:
            unit = [dice.choice(["(%)", "(mm)", "£", "(n=24)", "$000", "EUR"])]
            return dice.choice([[words, unit], [words + unit]])
        return [words]

    if dice.random() < 0.04:
        table.cells.append(Cell(0, 0, [face.label(2, 5)], column_span=count, align="centre"))
        table.rows += 1
    top = table.rows
    levels = 2 if count > 2 and dice.random() < (0.55 if count > 4 else 0.2) else 1
    column = 0
    width = dice.choice([2, 2, 3, 4, 9])
    stubs = dice.choice([1, 1, 1, 1, 2, 3, 0])
    while column < count:
        span = min(width if dice.random() < 0.85 else 1, count - column)
        if levels == 2 and column >= min(stubs, count - 2) and span > 1:
            words = dice.choice([face.label(1, 3), face.label(1, 5), ["2021"]])
            table.cells.append(
                Cell(top, column, [words], column_span=span, align="centre" if width != 3 else "")
            )
            table.cells += [Cell(top + 1, i, title(i)) for i in range(column, column + span)]
            column += span
            continue
        if column or dice.random() < 0.82:
            table.cells.append(Cell(top, column, title(column), row_span=levels))
        column += 1
    table.header_rows = table.rows = top + levels


def invent(dice: random.Random, face: Typeface, like: Optional[Contents] = None) -> Contents:
    """It has the columns and the header of any table that it is `like`."""
    kind = (
        like.kind
        if like
        else dice.choice(
            [
                "statement",
                "statement",
                "invoice",
                "accounts",
                "results",
                "results",
                "results",
                "text",
                "text",
                "mixed",
                "mixed",
            ]
        )
    )
    table = Contents(kind, like.columns if like else Columns(dice, face).of_kind(kind))
    columns, count = table.columns, len(table.columns)
    if like:
        table.rows = table.header_rows = like.header_rows
        table.cells = [replace(cell) for cell in like.cells if cell.row < like.header_rows]
    elif dice.random() < 0.9:
        add_header(table, dice, face)
    length = dice.choice([1, 2, 3, 4, 5, 6, 8, 10, 14, 22])
    length = max(min(length, 8) if kind == "text" else length, 3 - 2 * table.header_rows)
    sections = dice.random() < {"accounts": 0.7, "results": 0.25}.get(kind, 0.08) and length > 3
    groups = (
        not sections
        and count > 2
        and length > 3
        and kind in ("results", "mixed", "text")
        and dice.random() < 0.3
    )
    indent = dice.choice([0, 0.6, 1.2]) if sections else 0
    blank = dice.choice(["", "", "–", "-"]).split()
    sums = [i for i, column in enumerate(columns) if column.numeric]
    either = sums[:2] if kind == "statement" and len(sums) > 1 else []
    end = table.rows + length
    group_end = table.rows
    while table.rows < end:
        row = table.rows
        starts_group = row >= group_end
        if starts_group:
            group_end = min(row + dice.randint(1 + sections, 5), end)
            table.group_starts.add(row)
        table.rows += 1
        if sections and starts_group and row + 1 < end and dice.random() < 0.85:
            table.sections.add(row)
            table.cells.append(Cell(row, 0, [face.label(1, dice.choice([2, 4, 7]))], align="left"))
            continue
        skipped = {either[dice.random() < 0.25]} ^ set(either) if either else set()
        if kind == "statement" and row in (table.header_rows, end - 1) and dice.random() < 0.4:
            skipped = set(sums[:-1]) | ({0} if dice.random() < 0.4 else set())
        for i, column in enumerate(columns):
            if groups and i == 0:
                if starts_group:
                    table.cells.append(Cell(row, 0, column.make(), row_span=group_end - row))
            elif i not in skipped and dice.random() < column.filled:
                table.cells.append(Cell(row, i, column.make(), indent=indent if i == 0 else 0))
            elif blank and column.numeric and not either:
                table.cells.append(Cell(row, i, [blank]))
    if sums and sums[-1] > 0 and dice.random() < (0.8 if kind == "invoice" else 0.25):
        span = sums[-1] if kind == "invoice" or dice.random() < 0.3 else max(sums[0], 1)
        place = dice.choice(
            [Cell(0, 0, [], column_span=span, align="right"), Cell(0, 0, []), Cell(0, span - 1, [])]
        )
        for _ in range(dice.randint(1, 3) if kind == "invoice" else 1):
            if dice.random() < 0.93:
                table.cells.append(
                    Cell(
                        table.rows,
                        place.column,
                        [face.label(1, 2)],
                        column_span=place.column_span,
                        align=place.align,
                    )
                )
            table.cells += [Cell(table.rows, i, columns[i].make()) for i in sums if i >= span]
            table.totals.add(table.rows)
            table.rows += 1
    return table
