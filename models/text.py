"""Makes the text that is drawn: prose in each language, and what patterns.txt describes."""

import re
import string
from collections import defaultdict
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import Callable, Mapping

from corpus import ALPHABET, LANGUAGES, SIGNS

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
    def __init__(self, sentences: Mapping[str, list[str]]) -> None:
        self.sentences = sentences
        self.languages = list(sentences)
        self.weights = list(accumulate(LANGUAGES[language] for language in sentences))
        self.language = self.languages[0]
        self.random = Random()
        self.rules = read_rules()
        self.rules.update({name: list(signs) for name, signs in SIGNS.items()})
        self.rules.update({"letter": list(string.ascii_lowercase), "space": [" "],
                           "any character": sorted(ALPHABET - {" "})})
        self.fields: dict[str, Callable[[], str]] = {
            "prose": self.prose, "heading": self.heading, "word": self.word, "words": self.words,
            "name": self.name, "id": self.identifier, "rare word": self.rare_word}

        words_with = defaultdict(list)
        for texts in sentences.values():
            for word in sorted(set(re.findall(r"[^\W\d_]+", " ".join(texts[:3000]).lower()))):
                if not word.isascii():
                    for letter in sorted(set(word) - set(string.ascii_lowercase)):
                        words_with[letter].append(word)
        self.words_with = dict(words_with)

    def lines(self, kinds: Mapping[str, float], count: int, seed: int) -> list[str]:
        """`kinds` gives the weight of each rule or field."""
        self.random.seed(seed)
        lines: list[str] = []
        while len(lines) < count:
            self.language, = self.random.choices(self.languages, cum_weights=self.weights)
            kind, = self.random.choices(list(kinds), list(kinds.values()))
            line = " ".join(self.expand(kind).split())
            if 0 < len(line) <= LONGEST_LINE and ALPHABET.issuperset(line):
                lines.append(line)
        return lines

    def expand(self, reference: str) -> str:
        if numbers := re.fullmatch(r"(\d+)-(\d+)", reference):
            low, high = numbers.groups()
            return str(self.random.randint(int(low), int(high))).zfill(len(low))
        if repeat := re.fullmatch(r"(\D+) (\d+)(?:-(\d+))?", reference):
            times = self.random.randint(int(repeat[2]), int(repeat[3] or repeat[2]))
            return "".join(self.expand(repeat[1]) for _ in range(times))
        name = reference.lower()
        if name in self.fields:
            text = self.fields[name]()
        else:
            text = re.sub("⟨(.*?)⟩", lambda inner: self.expand(inner[1]),
                          self.random.choice(self.rules[name]))
        if reference.isupper():
            return text.upper()
        return capitalised(text) if reference[0].isupper() else text

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def sentence(self) -> str:
        return self.random.choice(self.sentences[self.language])

    def find(self, pattern: str) -> str:
        """A match in a random sentence."""
        for _ in range(100):
            if matches := re.findall(pattern, self.sentence()):
                return str(self.random.choice(matches))
        return self.sentence().split()[0]

    def word(self) -> str:
        return self.find(r"[^\W\d_]{3,}")

    def words(self) -> str:
        return self.find(r"[^\W\d_]{3,}(?: [^\W\d_]+){%d}" % self.random.randrange(4))

    def name(self) -> str:
        return capitalised(self.find(r"(?<=\w )[A-Z][^\W\d_]{2,}") if self.chance(0.6)
                           else self.word())

    def identifier(self) -> str:
        word = self.find(r"\b[a-z]{2,10}\b")
        return word[:self.random.randint(2, 4)] if self.chance(0.25) else word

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
        room = round(self.random.triangular(12, LONGEST_LINE - 6, 50))
        words = self.sentence().split()
        if self.chance(0.7):
            del words[:self.random.randrange(len(words))]
        elif self.chance(0.2):
            words.insert(0, self.expand("marker"))
        while sum(map(len, words)) < room and self.chance(0.8):
            sentence = self.sentence()
            words += (f'"{sentence}"' if self.chance(0.06) else sentence).split()
        words = self.quoted(" ".join(words[:20])).split()
        while self.chance(0.2):
            words.insert(self.random.randint(0, min(len(words), room // 6)), self.expand("insert"))

        line = words.pop(0)
        while words and len(line) + len(words[0]) < room:
            line += " " + words.pop(0)
        if words and len(words[0]) > 5 and words[0].isalpha() and self.chance(0.3):
            line += " " + words[0][:self.random.randint(2, len(words[0]) - 3)] + "-"
        if self.chance(0.05):
            return line.upper()
        if self.language in ("eng", "deu", "fra", "spa", "ita") and self.chance(0.012):
            return re.sub(r"s(?=[a-zäöüéè])", "ſ", line)
        return line
