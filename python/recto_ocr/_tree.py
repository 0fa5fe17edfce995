"""What a page holds, as plain values. They are made from the library's JSON."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from ._geometry import Box, Point

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True, slots=True)
class Character:
    text: str
    """May be several code points."""
    box: Box
    confidence: float


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    box: Box
    confidence: float
    """From 0 to 100, where a clean word has about 95."""
    page: int
    """The number of its page."""
    quad: tuple[Point, ...] = field(repr=False)
    """Four corners that follow the slope of the text, clockwise from its reader's top left."""
    language: str = field(repr=False)
    bold: bool = field(repr=False)
    italic: bool = field(repr=False)
    fixed_width: bool = field(repr=False)
    from_pdf: bool = field(repr=False)
    """Whether it was taken from a PDF's own text, and not recognised."""
    characters: tuple[Character, ...] = field(repr=False)


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    box: Box
    quad: tuple[Point, ...] = field(repr=False)
    baseline: tuple[Point, ...] = field(repr=False)
    """Its two ends."""
    x_height: int = field(repr=False)
    words: tuple[Word, ...] = field(repr=False)

    @property
    def confidence(self) -> float:
        return sum(word.confidence for word in self.words) / len(self.words)


@dataclass(frozen=True, slots=True)
class Paragraph:
    role: str
    """Such as "paragraph", "title", "heading", "list_item", "code", "caption", "footnote",
    "page_header", "page_footer", "page_number" or "table"."""
    text: str
    """Without its marker, with lines joined and broken words made whole."""
    box: Box
    page: int
    level: int = field(repr=False)
    """Of a heading or a list item, from 1. Otherwise 0."""
    marker: str = field(repr=False)
    """The bullet or number of a list item or a footnote."""
    continued: bool = field(repr=False)
    """Whether it is the rest of the last paragraph with its role, as at the top of a column."""
    direction: str = field(repr=False)
    """One of "ltr", "rtl" and "ttb" (top to bottom)."""
    lines: tuple[Line, ...] = field(repr=False)


@dataclass(frozen=True, slots=True)
class Block:
    kind: str
    """Such as "text", "table", "picture" or "rule"."""
    box: Box
    page: int
    paragraphs: tuple[Paragraph, ...] = field(repr=False)


@dataclass(frozen=True, slots=True)
class RejectedLine:
    """A line that was found, but judged not to be text or not to be readable."""

    text: str
    box: Box
    confidence: float
    page: int


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    row: int
    """From 0, like the column."""
    column: int
    row_span: int
    column_span: int
    number: int | float | None
    """If the text is certainly a number."""
    unit: str | None
    """The number's currency as it is printed, or "%"."""
    box: Box
    page: int


@dataclass(frozen=True, slots=True)
class Table:
    """A table, with its rest if it runs on to later pages."""

    row_count: int
    column_count: int
    header_rows: int
    """How many of the first rows are its header."""
    box: Box
    """On its first page."""
    page: int
    cells: tuple[Cell, ...] = field(repr=False)
    """Those that hold text, row by row."""

    @property
    def rows(self) -> list[list[str]]:
        """The text of every cell. That of a span is in its first."""
        rows = [[""] * self.column_count for _ in range(self.row_count)]
        for cell in self.cells:
            rows[cell.row][cell.column] = cell.text
        return rows

    def to_pandas(self) -> pandas.DataFrame:
        """The header names the columns, and an empty cell is missing. A column is numeric if all
        its cells are certainly numbers, and is otherwise text."""
        import pandas

        titles: list[list[str]] = [[] for _ in range(self.column_count)]
        body = [cell for cell in self.cells if cell.row >= self.header_rows]
        for cell in self.cells[:len(self.cells) - len(body)]:
            for title in titles[cell.column:cell.column + cell.column_span]:
                title += cell.text.split()
        textual = {cell.column for cell in body if cell.number is None}
        values: list[list[object]] = [[None] * self.column_count
                                      for _ in range(self.header_rows, self.row_count)]
        for cell in body:
            value = cell.text if cell.column in textual else cell.number
            values[cell.row - self.header_rows][cell.column] = value
        names = [" ".join(title) or column for column, title in enumerate(titles)]
        return pandas.DataFrame(values, columns=names)


def _points(pairs: Any) -> tuple[Point, ...]:
    return tuple(Point(*pair) for pair in pairs)


def blocks_of(page: Any) -> list[Block]:
    def word_of(word: Any) -> Word:
        characters = tuple(Character(each["text"], Box(*each["box"]), float(each["confidence"]))
                           for each in word["characters"])
        return Word(word["text"], Box(*word["box"]), float(word["confidence"]), page["number"],
                    _points(word["quad"]), page["languages"][word["language"]],
                    "bold" in word, "italic" in word, "fixed_width" in word, "from_pdf" in word,
                    characters)

    def line_of(line: Any) -> Line:
        return Line(line["text"], Box(*line["box"]), _points(line["quad"]),
                    _points(line["baseline"]), line["x_height"], tuple(map(word_of, line["words"])))

    def paragraph_of(paragraph: Any) -> Paragraph:
        lines = tuple(map(line_of, paragraph["lines"]))
        text = paragraph["text"] if "text" in paragraph else "\n".join(each.text for each in lines)
        return Paragraph(paragraph.get("role", "table"), text, Box(*paragraph["box"]),
                         page["number"], paragraph.get("level", 0), paragraph.get("marker", ""),
                         "continued" in paragraph, paragraph["direction"], lines)

    return [Block(block["kind"], Box(*block["box"]), page["number"],
                  tuple(map(paragraph_of, block["paragraphs"]))) for block in page["blocks"]]


def rejected_lines_of(page: Any) -> list[RejectedLine]:
    return [RejectedLine(line["text"], Box(*line["box"]), float(line["confidence"]), page["number"])
            for line in page.get("rejected_lines", ())]


def _table_of(block: Any, page: int) -> Table:
    cells = tuple(Cell(cell["text"], cell["row"], cell["column"], cell["row_span"],
                       cell["column_span"], cell.get("number"), cell.get("unit"),
                       Box(*cell["box"]), page) for cell in block["cells"])
    return Table(block["rows"], block["columns"], block.get("header_rows", 0), Box(*block["box"]),
                 page, cells)


def _joined(table: Table, rest: Table, columns: list[int]) -> Table:
    """The header of `rest` repeats that of `table`, and `columns` are its own there."""
    shift = table.row_count - rest.header_rows
    cells = tuple(
        replace(cell, row=cell.row + shift, column=columns[cell.column],
                column_span=columns[cell.column + cell.column_span - 1] - columns[cell.column] + 1)
        for cell in rest.cells if cell.row >= rest.header_rows)
    return replace(table, row_count=shift + rest.row_count, cells=table.cells + cells)


def tables_of(pages: Iterable[Any]) -> list[Table]:
    tables: list[Table] = []
    for page in pages:
        for block in page["blocks"]:
            if "cells" not in block:
                continue
            table = _table_of(block, page["number"])
            if "continued" in block:
                table = _joined(tables.pop(), table, block["column_map"])
            tables.append(table)
    return tables
