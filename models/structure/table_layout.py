"""Sets a table's contents in one of many styles."""

import random
from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import Optional

from table_canvas import Canvas, Truth, Words
from table_contents import Cell, Contents


@dataclass
class SetCell:
    cell: Cell
    lines: list[tuple[float, float, Words]]  # The indent and the drop of each.
    height: float


class Layout:
    """Lengths are ems of the table's own type, until it is put on the canvas."""

    def __init__(self, table: Contents, canvas: Canvas, style: float) -> None:
        self.dice = canvas.dice
        dice = random.Random(style)
        self.table, self.canvas, self.face = table, canvas, canvas.face
        self.ruling = dice.choice(
            [
                "none",
                "none",
                "header",
                "header",
                "three",
                "three",
                "three",
                "rows",
                "rows",
                "grid",
                "grid",
                "grid",
                "grid",
                "columns",
                "groups",
            ]
        )
        self.upright_rules = self.ruling in ("grid", "columns")
        self.striped = dice.random() < (
            0.25 if self.ruling in ("none", "header", "three") else 0.08
        )
        self.filled_header = dice.random() < 0.3
        self.gap = dice.choice([0.3, 0.6, 0.8, 1, 1, 1.2, 1.5, 2]) + self.face.fixed * 0.6
        self.leading = min(self.face.leading, dice.uniform(1.1, 1.5))
        self.padding = dice.choice([0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 1.0])
        if self.ruling in ("grid", "rows"):
            self.padding += 0.1
        self.size = dice.choice([1, 1, dice.uniform(0.75, 1)])
        self.stretched = dice.random() < 0.6 or self.gap < 0.5
        self.bullet_hang = dice.uniform(0.8, 2)
        figures = dice.choice(["right", "right", "right", "centre", "centre", "left"])
        words = dice.choice(["left"] * 6 + ["centre"])
        first_alike = dice.random() < 0.6
        self.aligns = [
            figures if column.numeric else words if i or first_alike else "left"
            for i, column in enumerate(table.columns)
        ]
        if dice.random() < 0.25 and table.columns[0].is_code:
            self.aligns[0] = "right"
        self.header_align = dice.choice(["", "", "", "", "centre", "centre", "left"])
        self.header_drop = dice.choice([0, 0.5, 1, 1])
        self.drop = dice.choice([0, 0, 0, 0, 0.5, 0.5] + [1] * table.columns[0].wraps)
        self.span_drop = dice.choice([0, 0.5])
        self.hang = dice.choice([0, 0, 0, 0.8])
        self.justified = dice.random() < 0.15
        self.xs: list[float] = []
        self.ys: list[float] = []
        self.settle_spans()

    def settle_spans(self) -> None:
        """A span counts only where the page shows it."""
        centred = self.dice.random() < 0.2
        merged = centred or (self.upright_rules and self.dice.random() < 0.7)
        for cell in self.table.cells:
            if cell.row in self.table.sections and merged:
                cell.column_span = len(self.table.columns)
                cell.align = "centre" if centred else "left"
            shown = self.span_drop or self.ruling in ("grid", "rows")
            if cell.row >= self.table.header_rows and not shown:
                cell.row_span = 1

    def fit_columns(self, room: float) -> bool:
        table, face, dice = self.table, self.face, self.dice
        count = len(table.columns)
        least, most = [1.0] * count, [1.0] * count
        header_wraps = dice.random() < 0.5
        for cell in table.cells:
            if cell.column_span > 1:
                continue
            i = cell.column
            whole = max(map(face.width, cell.paragraphs)) + cell.indent
            word = max(face.word_width(w) for words in cell.paragraphs for w in words) + cell.indent
            header = cell.row < table.header_rows
            least[i] = max(
                least[i],
                max(word + self.hang, min(whole, 7) * (not header))
                if header or table.columns[i].wraps or cell.row in table.sections
                else whole,
            )
            most[i] = max(most[i], least[i], 0 if header and header_wraps else whole)
        room -= self.gap * count
        if sum(least) > room:
            return False
        if sum(most) > room:
            part = (room - sum(least)) / (sum(most) - sum(least))
            widths = [a + (b - a) * part for a, b in zip(least, most)]
        else:
            shares = dice.choice(
                [
                    [1.0] * count,
                    most,
                    [dice.random() ** 2 + 0.01 for _ in most],
                    [0.1 if c.numeric else 1 for c in table.columns],
                ]
            )
            spare = (room - sum(most)) * (1 if self.stretched else dice.choice([0, 0, 0.3]))
            widths = [width + spare * share / sum(shares) for width, share in zip(most, shares)]
        self.xs = [0, *accumulate(width + self.gap for width in widths)]
        return True

    def set_cell(self, cell: Cell) -> SetCell:
        width = self.xs[cell.column + cell.column_span] - self.xs[cell.column] - self.gap
        lines = []
        y = 0.0
        for words in cell.paragraphs:
            bullet = words[0] == "•"
            hang = self.bullet_hang if bullet else self.hang * (cell.column == 0)
            if bullet:
                lines.append((0.0, y, words[:1]))
            for i, line in enumerate(
                self.face.wrap(
                    words[bullet:], width - cell.indent - hang * bullet, 0 if bullet else hang
                )
            ):
                lines.append((cell.indent + hang * (i > 0 or bullet), y, line))
                y += self.leading
            y += bullet * self.padding / 2
        return SetCell(cell, lines, y)

    def fit_rows(self, cells: list[SetCell]) -> None:
        table = self.table
        heights = [self.leading + self.padding] * table.rows
        for placed in sorted(cells, key=lambda placed: placed.cell.row_span):
            rows = range(placed.cell.row, placed.cell.row + placed.cell.row_span)
            lack = placed.height + self.padding - sum(heights[row] for row in rows)
            for row in rows if lack > 0 else ():
                heights[row] += lack / len(rows)
        apart = self.dice.choice([0, 0, 0.4, 1.2]) * (self.ruling not in ("grid", "rows"))
        self.blanks = [0.0] * table.rows  # Over each row.
        for row in range(1, table.rows):
            if (
                row in table.sections
                or row == min(table.totals, default=0)
                or (row in table.group_starts and self.ruling == "groups")
            ):
                self.blanks[row] = apart
        if table.kind == "invoice" and table.totals and self.dice.random() < 0.25:
            self.blanks[min(table.totals)] = self.dice.uniform(1, 8)
        if 0 < table.header_rows < table.rows:
            self.blanks[table.header_rows] = self.dice.choice([0, 0, 0.3, 0.5, 1.1])
        self.ys = [0, *accumulate(a + b for a, b in zip(heights, self.blanks))]

    def shade_of(self, row: int, stripe: int) -> int:
        if row < self.table.header_rows:
            return stripe * 3 * self.filled_header
        return stripe * (self.striped and row % 2)

    def put_text(self, cells: list[SetCell], x: float, y: float, size: float) -> None:
        stripe = self.dice.randint(8, 40)
        floats_currency = self.dice.random() < 0.5
        for placed in cells:
            cell = placed.cell
            header = cell.row < self.table.header_rows
            truth = Truth(
                self.canvas.tables,
                cell.row,
                cell.column,
                cell.row_span,
                cell.column_span,
                int(header),
            )
            top = self.ys[cell.row] + self.blanks[cell.row]
            spare = self.ys[cell.row + cell.row_span] - top - placed.height - self.padding
            drop = (
                self.header_drop if header else self.span_drop if cell.row_span > 1 else self.drop
            )
            top += spare * drop + self.padding / 2 + self.leading / 2 + 0.3
            left = self.xs[cell.column] + self.gap / 2
            width = self.xs[cell.column + cell.column_span] - self.gap / 2 - left
            align = cell.align or (header and self.header_align) or self.aligns[cell.column]
            for i, (indent, down, words) in enumerate(placed.lines):
                parts = [(words, align)]
                if floats_currency and align == "right" and words[0] == "$":
                    parts = [(words[:1], "left"), (words[1:], align)]
                elif (
                    self.justified
                    and align == "left"
                    and len(words) > 3
                    and len(cell.paragraphs) == 1
                    and i + 1 < len(placed.lines)
                ):
                    parts = [(words, "justify")]
                for part, side in parts:
                    self.canvas.put(
                        part,
                        x + (left + indent) * size,
                        y + (top + down) * size,
                        size,
                        (width - indent) * size,
                        side,
                        truth,
                        self.shade_of(cell.row, stripe),
                    )

    def rules(self) -> list[tuple[float, float, float, float]]:
        table, dice, xs, ys = self.table, self.dice, self.xs, self.ys
        count = len(table.columns)
        owner = {
            (row, column): id(cell)
            for cell in table.cells
            for row in range(cell.row, cell.row + cell.row_span)
            for column in range(cell.column, cell.column + cell.column_span)
        }

        def runs(places: list[tuple[tuple[int, int], tuple[int, int]]]) -> list[list[int]]:
            parted = [owner.get(a, 0) != owner.get(b, 1) for a, b in places]
            return [list(run) for on, run in groupby(range(len(places)), parted.__getitem__) if on]

        ruled = set() if self.ruling == "none" else {table.header_rows}
        if self.ruling in ("grid", "rows") or (self.striped and dice.random() < 0.1):
            ruled |= set(range(dice.random() < 0.2, table.rows + (dice.random() < 0.85)))
        elif self.ruling in ("three", "columns", "groups"):
            ruled |= {0, table.rows} | (table.group_starts if self.ruling == "groups" else set())
            ruled |= set(range(table.header_rows)) if self.upright_rules else set()
        if table.totals and dice.random() < 0.6:
            ruled.add(dice.choice([min, max])(table.totals))
        # Rules in a header that is printed in reverse are seldom found.
        hidden = table.header_rows if self.filled_header and dice.random() < 0.4 else 0
        found = []
        for row in sorted(ruled - set(range(hidden + dice.randint(0, 1) if hidden else 0))):
            y = ys[row] + (self.blanks[row] / 2 if row < table.rows else 0)
            for run in runs([((row - 1, i), (row, i)) for i in range(count)]):
                found.append((xs[run[0]], y, xs[run[-1] + 1], y))
        short_rules = dice.random() < 0.65
        underlined = self.ruling in ("none", "header") and dice.random() < 0.25
        for cell in table.cells:
            end = cell.row + cell.row_span
            under = (
                cell.row < table.header_rows
                and end not in ruled
                and (short_rules if cell.column_span > 1 else underlined)
            )
            over = (
                underlined
                and table.columns[cell.column].numeric
                and (cell.row in table.totals or cell.row + 1 in table.sections)
            )
            if under or over:
                y = ys[end if under else cell.row]
                found.append(
                    (
                        xs[cell.column] + self.gap / 3,
                        y,
                        xs[cell.column + cell.column_span] - self.gap / 3,
                        y,
                    )
                )
        framed = dice.random() < 0.75
        some = dice.choice([1, 1, 0.5]) if self.ruling == "columns" else 1
        for i in range(not framed, count + framed) if self.upright_rules else ():
            for run in runs([((row, i - 1), (row, i)) for row in range(table.rows)]) * (
                dice.random() < some
            ):
                if run[-1] >= hidden:
                    found.append((xs[i], ys[max(run[0], hidden)], xs[i], ys[run[-1] + 1]))
        return found


def put_table(
    table: Contents, canvas: Canvas, x: float, y: float, width: float, style: float
) -> Optional[float]:
    """Returns its bottom, or nothing if it is too wide. `style` is a seed from 0 to 1."""
    layout = Layout(table, canvas, style)
    size = layout.size
    if not layout.fit_columns(width / size):
        return None
    cells = [layout.set_cell(cell) for cell in table.cells]
    layout.fit_rows(cells)
    x += (width - layout.xs[-1] * size) * (0.5 if style < 0.5 else 0)
    layout.put_text(cells, x, y, size)
    canvas.rules += [
        (x + a * size, y + b * size, x + c * size, y + d * size) for a, b, c, d in layout.rules()
    ]
    canvas.tables += 1
    return y + layout.ys[-1] * size
