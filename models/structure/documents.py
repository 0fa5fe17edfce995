"""Generates pages whose roles are known. Each has a design of its own, drawn at random."""
from dataclasses import replace
from random import Random
from typing import Callable

from typesetting import BOLD, ITALIC, Box, Columns, Font, Role, Sheet, Style, Token, cropped, place
from wording import Wording, tokens

PAPERS = ((595, 842), (595, 842), (612, 792), (612, 792), (420, 595), (432, 648), (504, 684),
          (842, 595), (595, 420))
ROMAN = "i ii iii iv v vi vii viii ix x".split()
Part = Callable[[], None]


class Design:
    """The styles of one document."""

    def __init__(self, rng: Random, size: float, book: bool) -> None:
        self.rng = rng
        chance, between = self.chance, rng.uniform
        indents = chance(0.8 if book else 0.15)
        leading = rng.choices((between(1.1, 1.3), between(1.3, 1.6), 2), (14, 7, 0.6))[0]
        self.gap = size * between(0.3, 1.3)
        justified = chance(0.8 if book else 0.2)
        self.body = Style(Font.any(rng, chance(0.07)), size, leading,
                          align="justify" if justified else "left",
                          after=self.gap if not indents or chance(0.2) else 0,
                          first=size * between(0.9, 3) * indents,
                          hyphenates=chance(0.75 if justified else 0.15))
        self.plain = replace(self.body, first=0, align="left", hyphenates=False)
        self.spaced = replace(self.plain, before=self.gap, after=self.gap)
        self.small = replace(self.plain, size=size * between(0.68, 0.92), leading=1.2, after=0)
        self.code = replace(self.spaced, font=Font.any(rng, True), size=size * between(0.78, 1),
                            leading=between(1.1, 1.45), left=size * rng.choice((0, 0.6, 1, 2, 3)))
        font = Font.any(rng) if chance(0.5) and not self.body.font.fixed else self.body.font
        self.headings = [self.heading(font, scale) for scale in (
            between(1.3, 2.8), between(1.05, 1.65), between(0.97, 1.4), 1)]
        self.numbered = rng.choice(("", "", "", " ", " ", ". "))

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def heading(self, font: Font, scale: float) -> tuple[Style, str]:
        """With the case of its letters."""
        rng, size = self.rng, self.body.size
        case = rng.choices(("sentence", "title", "upper"), (5, 3, 2))[0]
        flags = rng.choices((BOLD, 0, ITALIC, BOLD | ITALIC), (14, 4, 1.5, 1))[0]
        rule = rng.choices(("", "below", "underline", "above"), (20, 3, 1, 0.5))[0]
        if scale < 1.15 and not flags and case != "upper" and rule != "underline":
            flags = BOLD
        if case == "upper" and scale < 1.3 and self.chance(0.3):  # Small capitals.
            scale *= rng.uniform(0.72, 0.9)
        before = max(size * rng.uniform(0.6, 1.9), self.body.after)
        centred = 0.3 if scale > 1.6 or case == "upper" else 0.1
        return Style(font, size * scale, rng.uniform(1.1, 1.35), flags,
                     "centre" if self.chance(centred) else "left", before,
                     max(before * rng.uniform(-0.1, 0.8), size * 0.4 * (rule == "below")),
                     rule=rule), case


class Composer:
    """Writes the parts of a document into columns."""

    def __init__(self, design: Design, words: Wording, sheet: Sheet, frames: list[Box]) -> None:
        self.design, self.words, self.rng, self.chance = design, words, design.rng, design.chance
        self.columns = Columns(self.rng, sheet, frames)
        self.add = self.columns.add
        self.section = self.rng.randint(1, 9)
        self.depth = self.rng.choice((0, 0, 1))  # Of the numbers of its highest headings.

    def text(self, style: Style, patterns: str, role: Role = Role.PARAGRAPH) -> None:
        self.add(role, style, tokens(self.words.filled(patterns)))

    def paragraph(self, opens: bool = False, stop: str = "") -> None:
        style, rng = self.design.body, self.rng
        text = self.words.prose(rng.choice((1, 1, 2) if stop else (1, 1, 2, 2, 3, 4, 6)), stop)
        if self.chance(0.07):
            lead = self.words.phrase(1, 4) + rng.choice(".:")
            text = tokens(lead, rng.choice((BOLD, BOLD, ITALIC))) + text
        elif self.chance(0.03):
            style = replace(style, flags=rng.choice((BOLD, ITALIC, ITALIC)))
        elif self.chance(0.07):
            text = tokens(self.words.phrase(2, 9) + (stop or "."))
        lines = self.add(Role.PARAGRAPH, replace(style, first=0) if opens else style, text)
        if opens and self.chance(0.06):  # Beside a drop capital.
            count = rng.choice((2, 3))
            for line in lines[1:count]:
                left, right = line.words[0][0], line.words[-1][1]
                shift, width = count * style.size, max(right - left, 9 * style.size)
                line.words = [(a + shift * (1 - (a - left) / width),
                               b + shift * (1 - (b - left) / width), word, flags)
                              for a, b, word, flags in line.words]

    def remainder(self) -> None:
        """Of a paragraph from the page before."""
        text = self.words.prose(self.rng.randint(1, 4))
        self.add(Role.PARAGRAPH, replace(self.design.body, first=0),
                 text[self.rng.randrange(len(text)):])

    def heading(self, level: int) -> None:
        style, case = self.design.headings[level]
        text = self.words.phrase(1, self.rng.choice((2, 4, 6, 9, 16)), case)
        text += self.rng.choices(("", ":", "?", " 2031", ", 3 to 14", "."), (40, 2, 4, 2, 1, 1))[0]
        number = ""
        if self.design.numbered and 0 < level < 3 or self.design.numbered and self.chance(0.3):
            self.section += level <= 1
            parts = [self.section] + [self.rng.randint(1, 6) for _ in range(level - 1 + self.depth)]
            number = ".".join(map(str, parts)) + self.design.numbered.strip()
            hang = style.width_of(number) + style.size * (0.3 + self.section % 2 * 0.7)
            style = replace(style, left=hang, first=-hang)
        elif self.chance(0.06):
            label = self.words.filled("Chapter D. |Note D. |Appendix A: |Part II |Step D: |IV. ")
            text = label + text
        texts = [text]
        if level == 0 and self.chance(0.2):  # Broken by hand.
            texts = [text + self.rng.choice(("", ":")), self.words.phrase(1, 5, case)]
        self.add(Role.HEADING, style, *map(tokens, texts), marker=number)

    def section_start(self) -> None:
        level = self.rng.choice((1, 1, 1, 2, 2, 3))
        self.heading(level)
        if level < 3 and self.chance(0.2):
            self.heading(level + 1)
        parts: list[Part] = [lambda: self.paragraph(self.chance(0.75)), self.items, self.table,
                             self.lines, self.listing, self.entry]
        self.rng.choices(parts, (24, 4, 3, 1, 0.7, 1))[0]()

    def title(self) -> None:
        design, rng = self.design, self.rng
        self.heading(0)
        style = replace(design.spaced, align=design.headings[0][0].align, before=0)
        for _ in range(rng.choice((0, 0, 1, 1, 2))):
            self.text(replace(style, size=style.size * rng.choice((0.9, 1, 1, 1.1, 1.2)),
                              flags=rng.choice((0, 0, 0, ITALIC))),
                      "C C, C C and C C|C C|P|P N D C Y|D C C · N@N.org · D D Y|D C Y|C N C C|P, P")

    def items(self, depth: int = 0, left: float = 0) -> None:
        rng, design = self.rng, self.design
        size = design.body.size
        form = rng.choice(("•", "•", "•", "•", "▪", "–", "–", "o", "*", "{n}.", "{n}.", "{n}.",
                           "{n})", "({n})", "({a})", "({a})", "{a})", "{a}.",
                           "({r})", "[{n}]", "{n}"))
        hang = size * (rng.uniform(0.7, 2) if len(form) == 1 else rng.uniform(1.3, 2.8))
        left += hang + size * rng.choice((0, 0, 0.5, 1, 1.5, 2))
        gap = design.gap * rng.choice((0, 0, 0.3, 0.5, 1))
        style = replace(design.body, left=left, first=-hang, before=gap, after=gap,
                        size=size * (rng.choice((1, 1, 0.85)) if depth else 1))
        if not depth and self.chance(0.08):
            style = replace(style, left=0, first=left - hang)
        kind = rng.choices(("phrase", "clause", "sentence", "lead", "lines"), (6, 3, 5, 3, 0.5))[0]
        case, start = rng.choice(("sentence", "sentence", "lower")), rng.choice((0, 0, 0, 0, 3))
        self.columns.y += design.gap * rng.choice((0, 0.5)) * (not depth and not design.body.after)
        for n in range(start, start + rng.choice((1, 2, 3, 3, 3, 4, 5, 6))):
            lead = tokens(self.words.phrase(1, 4) + ".: "[start % 2 + len(form) % 2], BOLD)
            texts = {"phrase": lambda: [tokens(self.words.phrase(2, 14, case))],
                     "clause": lambda: [tokens(self.words.phrase(4, 22, "lower")
                                               + rng.choice((";", ";", "; and", ",", ".")))],
                     "sentence": lambda: [self.words.prose(rng.choice((1, 1, 2)))],
                     "lead": lambda: [lead + self.words.prose(1)],
                     "lines": lambda: [lead, self.words.prose(1)]}[kind]()
            self.add(Role.LIST_ITEM, style, *texts,
                     marker=form.format(n=n + 1, a="abcdefghij"[n], r=ROMAN[n]))
            if depth < 2 and self.chance(0.1):
                self.items(depth + 1, left)
        if not depth:
            self.columns.space = max(design.body.after, design.gap * rng.choice((0, 1, 1, 1)))

    def introduced(self, part: Part) -> None:
        self.paragraph(stop=self.rng.choice(":::."))
        part()

    def clauses(self) -> None:
        self.heading(self.rng.choice((1, 2, 3)))
        hang = self.design.body.size * self.rng.choice((0, 2.2, 3, 3.6))
        style = replace(self.design.body, left=hang, first=-hang, after=self.design.gap)
        for n in range(self.rng.randint(1, 4)):
            listed = self.chance(0.25)
            self.add(Role.PARAGRAPH, style, self.words.prose(self.rng.randint(1, 2), ":" * listed),
                     marker=f"{self.section}.{n + 1}")
            if listed:
                self.items(0, hang)

    def listing(self) -> None:
        style = self.design.code
        step = style.width_of(" ") * self.rng.choice((2, 4, 4))
        for _ in range(self.rng.choice((1, 1, 1, 2, 3))):
            code = self.words.code(self.rng.choice((1, 2, 4, 7, 10)))
            lines = [(depth, text) for depth, text in code
                     if style.width_of(text) + depth * step < self.columns.width - style.left]
            self.add(Role.CODE, replace(style, after=style.size * style.leading),
                     *(tokens(text) for _, text in lines), indents=[n * step for n, _ in lines])
        self.columns.space = style.after

    def caption(self, name: str, align: str) -> None:
        rng, design = self.rng, self.design
        style = replace(rng.choice((design.small, design.plain)), align=align,
                        flags=rng.choice((0, 0, 0, ITALIC, BOLD)),
                        before=design.gap * 0.7, after=design.gap * rng.uniform(0.6, 1.5))
        label = tokens(name + self.words.filled(" D.| D:| D| D.D.| D.D:"), rng.choice((0, BOLD)))
        text = self.words.prose(rng.randint(1, 2)) if self.chance(0.4) else tokens(
            self.words.phrase(2, 9) + rng.choice(("", ".")))
        self.add(Role.CAPTION, style, label + text)

    def table(self, rows: int = 8) -> None:
        rng, design = self.rng, self.design
        align, captioned = rng.choice(("left", "left", "centre")), rng.choice("ab---")
        style = replace(design.spaced, align=align, size=design.body.size * rng.uniform(0.82, 1),
                        before=design.gap * rng.uniform(0.3, 1), after=design.gap * 1.2)
        if captioned == "a":
            self.caption("Table", align)
        self.columns.add_block("table", style, style.size * 1.6 * rng.randint(2, rows),
                               rng.choice((1, 1, rng.uniform(0.5, 1))))
        if captioned == "b":
            self.caption("Table", align)
        elif self.chance(0.2):
            self.text(replace(design.small, after=design.gap), "Source: P.|Note: P P.|* P.|P P.")

    def figure(self) -> None:
        rng, design, sheet = self.rng, self.design, self.columns.sheet
        align = rng.choice(("left", "centre"))
        box = self.columns.add_block("picture", replace(design.spaced, align=align),
                                     self.columns.width * rng.uniform(0.2, 0.6),
                                     rng.uniform(0.5, 1))
        # Labels, and marks that were taken for letters.
        for y in sorted(rng.random() for _ in range(rng.choice((0, 0, 1, 3, 7)))) if box else ():
            assert box
            is_mark = self.chance(0.4)
            style = replace(design.small, flags=rng.choice((0, 0, BOLD)),
                            size=design.small.size * (rng.uniform(0.6, 3) if is_mark else 1))
            text = rng.choice(("a", "SS", "ee oe", "Wy", "i =", "4")) if is_mark else (
                self.words.filled("D|D D D D|C|C N|(a) C N|D%|Y Y Y|N (N)"))
            line = place(tokens(text), style, rng.uniform(box[0], (box[0] + box[2]) / 2), box[2],
                         box[1] + y * (box[3] - box[1]))
            line.confidence = rng.randint(30, 75) * is_mark
            sheet.paragraphs.append((Role.PARAGRAPH, [line]))
        if self.chance(0.8):
            self.caption(rng.choice(("Figure", "Fig.")), align)

    def quotation(self) -> None:
        design = self.design
        inset = design.body.size * self.rng.uniform(1, 3)
        self.add(Role.PARAGRAPH,
                 replace(design.spaced, left=inset, right=inset * self.chance(0.6),
                         align=design.body.align, flags=ITALIC * self.chance(0.3),
                         size=design.body.size * self.rng.choice((0.9, 1))),
                 self.words.prose(self.rng.randint(1, 3)))

    def lines(self, align: str = "left") -> None:
        """An address, or fields with their values, or verse."""
        kind = self.rng.choices(("address", "fields", "verse"), (5, 3, 1))[0]
        texts: list[list[Token]] = [tokens(line) for line in self.words.address()]
        flags = self.rng.choice((0, BOLD))
        if kind == "fields":
            texts = [tokens(self.words.filled("C:|C N:"), flags)
                     + tokens(self.words.filled("C C|D C Y|Y-D|P|D.D")) for _ in texts]
        elif kind == "verse":
            texts = [tokens(self.words.phrase(4, 7) + self.rng.choice(",,;. ")) for _ in texts]
        self.add(Role.PARAGRAPH, replace(self.design.spaced, align=align), *texts)

    def entry(self) -> None:
        """Of a curriculum vitae."""
        style = replace(self.design.headings[3][0], align="left", after=0, rule="")
        self.text(style, "C C, C C C|P|C N C, C N C C|P, C", Role.HEADING)
        if self.chance(0.7):
            self.add(Role.PARAGRAPH, replace(self.design.plain, flags=ITALIC * self.chance(0.6),
                                             after=self.design.gap * self.rng.uniform(0, 0.5)),
                     tokens(self.words.date()))
        self.items() if self.chance(0.6) else self.paragraph(True)

    def definitions(self) -> None:
        """Of options or functions in a manual."""
        design, rng = self.design, self.rng
        gap = design.gap * rng.choice((0, 0.5, 1, 1))
        term = replace(design.plain, before=gap, after=gap * rng.choice((0, 0, 0.4, 1)),
                       font=rng.choice((design.code.font, design.body.font)),
                       flags=rng.choice((0, BOLD)))
        inset = design.body.size * rng.uniform(1.5, 5)
        for _ in range(rng.randint(2, 5)):
            text = self.words.filled("--N|-a, --N=N|N (N, N)|int N_N (N *N)|N.N|N_N|N_N_N")
            self.add(Role.PARAGRAPH, term, tokens(text.upper() if self.chance(0.3) else text))
            for _ in range(rng.choice((1, 1, 1, 2))):
                self.add(Role.PARAGRAPH, replace(design.body, first=0, left=inset, after=gap),
                         self.words.prose(rng.randint(1, 2)))
                if not gap:
                    break
        self.columns.space = design.gap

    def references(self) -> None:
        hang = self.design.body.size * self.rng.uniform(1, 3)
        style = replace(self.design.small, left=hang, first=-hang,
                        after=self.design.gap * self.rng.choice((0, 0.5)))
        for _ in range(self.rng.randint(2, 7)):
            self.text(style, "C, A. and C, B. (Y). P P. P, D(D), D–D.|C C. Y. P N P. In P. C, C.")
        self.columns.space = self.design.gap

    def rows(self) -> None:
        """Contents, or a table that was not found."""
        rng, is_contents = self.rng, self.chance(0.5)
        style = replace(self.design.plain, after=self.design.gap * rng.choice((0, 0.3)))
        for n in range(rng.randint(2, 10)):
            text = self.words.filled("D.D P|D P|P" if is_contents else "C N|D C N|C|C N N")
            for line in self.add(Role.PARAGRAPH, replace(style, flags=BOLD * self.chance(0.12),
                                                         right=4 * style.size), tokens(text))[-1:]:
                value = self.words.filled("D" if is_contents else "D.D|Y|C")
                right = self.columns.frames[0][2] if self.columns.frames else line.words[-1][1] + 40
                line.words.append((right - style.width_of(value), right, value, line.words[0][3]))
        self.columns.space = self.design.gap

    def formula(self) -> None:
        self.text(replace(self.design.spaced, align="centre", flags=ITALIC * self.chance(0.6)),
                  "x = a + b(t) (D)|f(x) = D y − z,|N = N / D|E = m c (D.D)|* * *|A(n) < D k.")

    def flow(self, parts: int = 99) -> None:
        """Each document has a mixture of its own."""
        mixture: dict[Part, float] = {
            self.paragraph: 8, self.section_start: 7, lambda: self.introduced(self.items): 2.5,
            lambda: self.introduced(self.listing): 1.3, self.table: 0.7, self.figure: 0.8,
            self.quotation: 0.4, self.lines: 0.25, self.clauses: 0.4, self.entry: 0.4,
            self.definitions: 0.6, self.references: 0.15, self.rows: 0.2, self.formula: 0.3}
        weights = [weight * self.rng.expovariate(1)**1.5 for weight in mixture.values()]
        for part in self.rng.choices(list(mixture), weights, k=parts):
            if not self.columns.full:
                part()
        if self.chance(0.08):  # Its section did not fit.
            self.heading(self.rng.choice((1, 2)))


def add_furniture(design: Design, words: Wording, sheet: Sheet, left: float, right: float,
                  baseline: float, is_head: bool) -> None:
    rng = design.rng
    style = replace(design.small, flags=rng.choices((0, ITALIC, BOLD), (8, 2, 1.5))[0])
    if design.chance(0.3) and design.body.size < 14:
        style = replace(style, size=design.body.size)
    number = words.filled("D|D|D|Page D|Page D of D|- D -|D / D|F-D|xii")
    texts = [words.filled("P|P|C C C|C|C Y|C D.D|P D (D) D–D|Chapter D. P|© Y C C. P."
                          "|P: D C C. P Y.|C N N N|D C Y|www.N.org|C Y-D") for _ in range(2)]
    texts = [text.upper() if design.chance(0.2) else text for text in texts]
    slots = rng.choice((
        (texts[0], "", number), (number, "", texts[0]), (number, texts[0], ""), ("", "", number),
        ("", texts[0], number), ("", number, ""), (texts[0], "", texts[1]), (texts[0], "", ""),
        ("", texts[0], ""), ("", "", texts[0]), (texts[0], texts[1], number),
        (texts[0], "", texts[1]) if is_head else ("", number, "")))
    lines = [place(tokens(text), replace(style, align=align), left, right, baseline)
             for text, align in zip(slots, ("left", "centre", "right")) if text]
    if any(a.words[-1][1] > b.words[0][0] - style.size for a, b in zip(lines, lines[1:])):
        del lines[1:]
    if design.chance(0.7):  # They are read across.
        lines = [replace(lines[0], words=[word for line in lines for word in line.words])]
    sheet.paragraphs += [(Role.FURNITURE, [line]) for line in lines]
    if design.chance(0.12):  # A second line, towards the edge.
        y = baseline + style.size * rng.uniform(1.15, 1.5) * (-1 if is_head else 1)
        second = place(tokens(texts[1]), lines[-1].style, left, right, y)
        if style.size < y < sheet.height:
            at = len(sheet.paragraphs) - len(lines) * is_head
            sheet.paragraphs.insert(at, (Role.FURNITURE, [second]))
    if design.chance(0.1):  # A logo.
        x = rng.choice((left - 2 * style.size, right))
        logo = x, baseline - 2 * style.size, x + 3 * style.size, baseline + style.size
        sheet.others.append(("picture", logo, 0, 0))
    if design.chance(0.25):
        y = baseline + style.size * (0.5 if is_head else -1.3)
        sheet.others.append(("rule", (left, y, right, y + 0.5), 0, 0))


def add_footnotes(design: Design, words: Wording, frame: Box) -> tuple[Sheet, float]:
    """On a sheet of their own, at the foot of the frame. Also gives where the text must end."""
    rng, notes = design.rng, Sheet(0, 0)
    hang = design.small.size * rng.choice((0, 0, 1, -1))
    style = replace(design.small, left=max(hang, 0), first=-hang, after=rng.choice((0, 2)))
    columns = Columns(rng, notes, [(frame[0], 0, frame[2], 150)])
    form = rng.choices(("¹²³⁴⁵⁶⁷⁸⁹", "123456789", "*†‡*†‡*†‡", ""), (12, 3, 1, 1))[0]
    start = rng.randrange(6)
    for n in range(start, start + rng.choice((1, 1, 2, 3))):
        columns.add(Role.FOOTNOTE, style, words.prose(rng.choice((1, 1, 2))), marker=form[n:n + 1])
    top = frame[3] - columns.y
    for _, lines in notes.paragraphs:
        for line in lines:
            line.baseline += top
    if design.chance(0.85):
        right = frame[0] + (frame[2] - frame[0]) * rng.choice((0.25, 0.3, 0.4, 1))
        notes.others.append(("rule", (frame[0], top - 3, right, top - 2.5), 0, 0))
    return notes, top - design.body.size * rng.uniform(0.6, 1.5)


def side_by_side(frame: Box, count: int, gutter: float) -> list[Box]:
    left, top, right, bottom = frame
    pitch = (right - left + gutter) / count
    return [(left + i * pitch, top, left + (i + 1) * pitch - gutter, bottom) for i in range(count)]


def add_blocks(composer: Composer, align: str, heads: bool) -> None:
    """Addresses or authors, side by side."""
    columns, rng = composer.columns, composer.rng
    if not columns.advance(composer.design.gap, 0, 80):
        return
    left, _, right, bottom = columns.frames[0]
    name_scale = rng.choice((1, 1.15))
    for frame in side_by_side((left, columns.y, right, bottom), rng.choice((2, 2, 3)), 12):
        part = Composer(composer.design, composer.words, columns.sheet, [frame])
        if heads:
            part.text(replace(part.design.headings[3][0], after=1), "C|C to|C N", Role.HEADING)
        lines = part.add(Role.PARAGRAPH, replace(part.design.plain, align=align),
                         *map(tokens, part.words.address()))
        for line in lines[:not heads]:
            line.style = replace(line.style, size=line.style.size * name_scale)
        columns.y = max(columns.y, part.columns.y)
    columns.space = composer.design.gap * 1.5


def running_text(design: Design, words: Wording, sheet: Sheet, frame: Box) -> None:
    rng, chance = design.rng, design.chance
    left, top, right, bottom = frame
    has_title = chance(0.45)
    if has_title:
        head = Composer(design, words, sheet, [frame])
        head.columns.y += rng.choice((0, 0, 0, 20, 60))
        head.title()
        if chance(0.08):
            add_blocks(head, "centre", False)
        top = head.columns.y + design.gap * rng.uniform(0.7, 1.6)
    most = max(int((right - left) / design.body.size / 13), 1)
    count = min(rng.choice((1, 1, 1, 1, 2, 2, 3)), most)
    frames = side_by_side((left, top, right, bottom), count, design.body.size * rng.uniform(1, 2.6))
    notes = Sheet(0, 0)
    if chance(0.25):
        notes, end = add_footnotes(design, words, rng.choice((frames[-1], frame)))
        frames = [(a, b, c, end) for a, b, c, _ in frames]
    body = Composer(design, words, sheet, frames)
    if not has_title and chance(0.5):
        body.remainder()
    body.flow(rng.choice((3, 6, 99, 99, 99)))
    sheet.paragraphs += notes.paragraphs
    sheet.others += notes.others


def letter(design: Design, words: Wording, sheet: Sheet, frame: Box) -> None:
    rng, page = design.rng, Composer(design, words, sheet, [frame])
    loose = replace(design.spaced, after=design.gap * rng.uniform(1, 2.5))
    if design.chance(0.3):
        page.heading(0)
    page.add(Role.PARAGRAPH, replace(loose, align=rng.choice(("left", "right", "centre")),
                                     size=rng.choice((design.small.size, loose.size))),
             *map(tokens, words.address()))
    parts = [(rng.choice(("left", "right")), [words.date()]), ("left", words.address())]
    for align, lines in rng.sample(parts, 2):
        page.add(Role.PARAGRAPH, replace(loose, align=align), *map(tokens, lines))
    for part in rng.sample((0, 1), 2):
        if part:
            page.text(design.spaced, "Dear C C,|Dear C,|C N C C:")
        elif design.chance(0.7):
            page.text(replace(design.spaced, flags=BOLD), "P|Re: P|P N C C", Role.HEADING)
    for _ in range(rng.randint(2, 5)):
        page.introduced(page.items) if design.chance(0.2) else page.paragraph()
    page.text(replace(loose, after=loose.size * rng.uniform(1, 4)), "C N,|C,|C N C")
    signature = [tokens(words.filled("C C")) for _ in range(rng.randint(1, 3))]
    page.add(Role.PARAGRAPH, loose, *signature)


def statement(design: Design, words: Wording, sheet: Sheet, frame: Box) -> None:
    rng, page = design.rng, Composer(design, words, sheet, [frame])
    if design.chance(0.85):
        page.title()
    if design.chance(0.3):
        add_blocks(page, "left", design.chance(0.7))
    elif design.chance(0.6):
        page.lines(rng.choice(("left", "left", "right")))
    level = rng.randint(1, 3)
    for _ in range(rng.choice((1, 1, 2, 3))):
        if design.chance(0.7):
            page.heading(level)
        page.table(rng.choice((5, 12, 30)))
    if design.chance(0.4):
        page.heading(level)
        parts: list[Part] = [page.paragraph, page.items, page.lines]
        rng.choice(parts)()
    elif design.chance(0.7):
        page.paragraph(True)


def slide(design: Design, words: Wording, sheet: Sheet, frame: Box) -> None:
    rng, page = design.rng, Composer(design, words, sheet, [frame])
    page.heading(rng.choice((0, 0, 1)))
    rest = frame[0], page.columns.y + design.gap, frame[2], frame[3]
    frames, heads = side_by_side(rest, rng.choice((1, 1, 2)), 30), design.chance(0.5)
    for one in frames:
        part = Composer(design, words, sheet, [one])
        for _ in range(rng.choice((1, 1, 2))):
            if heads:
                part.heading(2)
            parts: list[Part] = [part.items, part.paragraph, part.figure, part.listing]
            rng.choices(parts, (12, 3, 1, 1))[0]()
        page.columns.y = max(page.columns.y, part.columns.y)
    if design.chance(0.25):
        page.add(Role.PARAGRAPH, design.spaced, words.prose(1))


def receipt(rng: Random, words: Wording) -> Sheet:
    """All of it is text, however near the edge."""
    design, sheet = Design(rng, 9, False), Sheet(rng.uniform(190, 300), 0)
    page = Composer(design, words, sheet, [(12, rng.uniform(4, 50), sheet.width - 12, 900)])
    page.heading(rng.randint(0, 2))
    page.lines("centre")
    for _ in range(rng.randint(1, 3)):
        parts: list[Part] = [page.rows, page.table, page.lines]
        rng.choice(parts)()
    page.text(replace(design.spaced, align="centre", before=rng.uniform(5, 25)), "P|P!|D.D.Y D:D")
    sheet.height = page.columns.y + rng.uniform(4, 50)
    return sheet


def any_page(rng: Random, sentences: list[str]) -> Sheet:
    words = Wording(rng, sentences, capitals=rng.random() < 0.03)
    template = rng.choices((running_text, letter, statement, slide, None), (60, 7, 16, 14, 3))[0]
    if template is None:
        return receipt(rng, words)
    is_slide = template is slide
    sheet = Sheet(*rng.choice(((720, 405), (720, 540)) if is_slide else PAPERS))
    design = Design(rng, rng.uniform(14, 24) if is_slide else rng.uniform(8.5, 12.5),
                    template is running_text and rng.random() < 0.45)
    size = design.body.size
    if is_slide:
        design.small = replace(design.small, size=size * rng.uniform(0.3, 0.85))
    side = sheet.width * rng.uniform(0.05, 0.19)
    left, right = side * rng.uniform(0.8, 1.2), sheet.width - side
    top = rng.triangular(16, 40 if is_slide else 95, 30)
    bottom = sheet.height - rng.triangular(10, 35 if is_slide else 90, 28)
    if rng.random() < {slide: 0.25, letter: 0.1, statement: 0.4}.get(template, 0.6):
        add_furniture(design, words, sheet, left, right, top, True)
        top += size * rng.uniform(1.2, 4.5)
    elif not is_slide:
        top += rng.uniform(0, 40)
    frame = left, top, right, bottom - size * rng.uniform(1.8, 4.5)
    template(design, words, sheet, frame)
    if rng.random() < 0.1:  # A screenshot or a clipping.
        start = rng.choice((top - 4, rng.uniform(top, (top + frame[3]) / 2)))
        end = min(start + size * rng.choice((2, 4, 8, 15, 30)), frame[3])
        margin = rng.uniform(2, 25)
        part = cropped(sheet, (left - margin, start, right + margin, end))
        return cropped(part, (0, -margin, part.width, part.height + margin))
    if rng.random() < 0.68:
        add_furniture(design, words, sheet, left, right, bottom, False)
    return sheet
