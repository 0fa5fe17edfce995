"""Makes the text that is drawn: prose in each language, and what patterns.txt describes."""

import re
import string
from collections import defaultdict
from pathlib import Path
from random import Random
from typing import Callable, Mapping, Sequence, TypeVar

from corpus import LANGUAGES, PRINTABLE, SIGNS
from vocabulary import Vocabulary

Item = TypeVar("Item")

LONGEST_LINE = 72  # recto-train render would wrap a longer one.
ACCENTED = [letter for letter in SIGNS["western"] + SIGNS["eastern"] + SIGNS["vietnamese"]
            if letter.islower()]
QUOTES = {"deu": "„“", "fra": "«»", "pol": "„”", "ces": "„“", "spa": "«»", "dan": "»«"}


def read_rules() -> dict[str, list[str]]:
    rules: dict[str, list[str]] = {}
    for line in Path(__file__).with_name("patterns.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith(" "):
            rules[next(reversed(rules))] += line.strip().split("¦")
        elif line and not line.startswith("#"):
            rules[line.removesuffix(":")] = []
    return rules


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


class TextGenerator:
    def __init__(self, vocabularies: Mapping[str, Vocabulary]) -> None:
        self.vocabularies = vocabularies
        self.language = next(iter(vocabularies))
        self.random = Random()
        self.rules = read_rules()
        self.rules.update({name: list(signs) for name, signs in SIGNS.items()})
        self.rules.update({"letter": list(string.ascii_lowercase), "space": [" "],
                           "any character": sorted(PRINTABLE - {" "})})
        self.fields: dict[str, Callable[[], str]] = {
            "prose": self.prose, "heading": self.heading, "word": self.word, "words": self.words,
            "name": self.name, "id": self.identifier, "rare word": self.rare_word,
            "old prose": self.old_prose, "accented word": self.accented_word,
            "spaced prose": self.spaced_prose, "doubled word": self.doubled_word}
        self.expanders: dict[str, Callable[[], str]] = {}

        self.words_with = defaultdict(list)
        for vocabulary in vocabularies.values():
            for word in dict.fromkeys(vocabulary.words[:20000]):
                if not word.isascii():
                    for letter in sorted(set(word.lower()) - set(string.ascii_lowercase)):
                        self.words_with[letter].append(word.lower())

    def lines(self, kinds: Mapping[str, float], count: int, seed: int,
              languages: Mapping[str, float] = LANGUAGES) -> list[str]:
        """`kinds` gives the weight of each rule or field."""
        self.random.seed(seed)
        lines: list[str] = []
        while left := count - len(lines):
            for self.language, kind in zip(
                    self.random.choices(list(languages), list(languages.values()), k=left),
                    self.random.choices(list(kinds), list(kinds.values()), k=left)):
                line = " ".join(self.expand(kind).split())
                if 0 < len(line) <= LONGEST_LINE and PRINTABLE.issuperset(line):
                    lines.append(line)
        return lines

    def expand(self, reference: str) -> str:
        if reference not in self.expanders:
            self.expanders[reference] = self.expander(reference)
        return self.expanders[reference]()

    def expander(self, reference: str) -> Callable[[], str]:
        if numbers := re.fullmatch(r"(\d+)-(\d+)", reference):
            low, high = numbers.groups()
            return lambda: str(self.pick(range(int(low), int(high) + 1))).zfill(len(low))
        if repeat := re.fullmatch(r"(\D+) (\d+)(?:-(\d+))?", reference):
            inner, times = repeat[1], range(int(repeat[2]), int(repeat[3] or repeat[2]) + 1)
            return lambda: "".join([self.expand(inner) for _ in range(self.pick(times))])
        if reference != reference.lower():
            change = str.upper if reference.isupper() else capitalised
            return lambda: change(self.expand(reference.lower()))
        if reference in self.fields:
            return self.fields[reference]
        # Every other piece is a reference.
        alternatives = [re.split("[⟨⟩]", each) for each in self.rules[reference]]
        return lambda: "".join([self.expand(piece) if index % 2 else piece
                                for index, piece in enumerate(self.pick(alternatives))])

    def pick(self, items: Sequence[Item]) -> Item:
        """Several times as fast as Random.choice."""
        return items[int(self.random.random() * len(items))]

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def sentence(self) -> str:
        return self.pick(self.vocabularies[self.language].sentences)

    def word(self) -> str:
        return self.pick(self.vocabularies[self.language].words)

    def words(self) -> str:
        if self.chance(0.3):
            return self.word()
        return self.pick(self.vocabularies[self.language].phrases)

    def name(self) -> str:
        return self.pick(self.vocabularies[self.language].names)

    def identifier(self) -> str:
        word = self.pick(self.vocabularies[self.language].identifiers)
        return word[:self.random.randint(2, 4)] if self.chance(0.25) else word

    def accented_word(self) -> str:
        """One that starts with an accented letter, if the language has many."""
        return max((self.word() for _ in range(12)),
                   key=lambda word: (not word[0].isascii(), not word.isascii()))

    def doubled_word(self) -> str:
        """One with a narrow letter twice, for which the network has the fewest steps."""
        return max((self.word() for _ in range(20)),
                   key=lambda word: bool(re.search(r"([iljtfr])\1|il|li", word)))

    def rare_word(self) -> str:
        """One with any of the accented letters. If the text has few of those, it is made up."""
        letter = self.random.choice(ACCENTED)
        words = self.words_with.get(letter, [])
        if len(words) > self.random.randrange(12):
            return self.random.choice(words)
        word = self.word().lower()
        place = self.random.randrange(len(word)) if self.chance(0.7) else 0
        return word[:place] + letter + word[place + 1:]

    def heading(self) -> str:
        text = self.words() + (" " + self.words() if self.chance(0.4) else "")
        text = self.random.choice([str.upper, str.upper, str.title, capitalised])(text)
        return (self.expand("marker") + " " if self.chance(0.25) else "") + text + (
            self.random.choice(".:,") if self.chance(0.2) else "")

    def quoted(self, text: str) -> str:
        """Typewriters and screens have straight quotation marks, and books have curled ones."""
        if self.chance(0.35):
            return text.translate(str.maketrans("‘’“”„", "''\"\"\"")).replace("—", "--")
        marks = QUOTES.get(self.language, "“”") if self.chance(0.8) else "‘’"
        text = re.sub(r'(^|(?<=[ (]))"', marks[0], text).replace('"', marks[1])
        return re.sub(r"(^|(?<=[ (]))'", "‘", text).replace("'", "’")

    def prose(self) -> str:
        """A line from anywhere in a paragraph."""
        room = round(self.random.triangular(10, LONGEST_LINE - 8, 32))
        words = self.sentence().split()
        if self.chance(0.7):
            del words[:self.random.randrange(len(words))]
        elif self.chance(0.2):
            words.insert(0, self.expand("marker"))
        while sum(map(len, words)) < room and self.chance(0.8):
            sentence = self.sentence()
            words += (f'"{sentence}"' if self.chance(0.06) else sentence).split()
        # An ellipsis prints like three full stops, and a model that must guess writes two or four.
        words = self.quoted(" ".join(words[:20]).replace("…", "...")).split()
        while self.chance(0.17):
            words.insert(self.random.randint(0, min(len(words), room // 6)), self.expand("insert"))

        line = words.pop(0)
        while words and len(line) + len(words[0]) < room:
            line += " " + words.pop(0)
        if words and len(words[0]) > 5 and words[0].isalpha() and self.chance(0.3):
            line += " " + words[0][:self.random.randint(2, len(words[0]) - 3)] + "-"
        return line.upper() if self.chance(0.05) else line

    def spaced_prose(self) -> str:
        """Some typists put a whole space before each stop."""
        return re.sub(r"(?<=\w)([,.;:!?])(?= |$)", r" \1", self.prose())

    def old_prose(self) -> str:
        """As printed before 1800: a long s, u for v, & for and, and a tilde for n or m."""
        line = self.prose()
        if self.chance(0.85):
            line = re.sub(r"s(?=[a-zäöüéèê])", "ſ", line)
        if self.chance(0.6):
            line = re.sub(r"\b(et|and|y|e)\b", "&", line)
        if self.chance(0.4):
            line = re.sub(r"\bu", "v", re.sub(r"(?<=\w)v", "u", line)).replace("j", "i")
        if self.chance(0.4):
            line = re.sub("([aeou])[mn](?![aeiouyéè])", lambda match: (
                "ãẽõũ"["aeou".index(match[1])] if self.chance(0.4) else match[0]), line)
        if self.language == "fra" and self.chance(0.6):
            line = re.sub(r"ai(?=(t|s|ent)\b)", "oi", line).replace("ê", "eſ")
        if self.language != "fra" and self.chance(0.5):
            line = re.sub(r"e\b", lambda match: self.pick("eeeæè"), line)
        return line
