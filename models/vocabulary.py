"""The words of a language, sorted by the uses that text.py has for them."""

import re
import sys
from collections import Counter
from dataclasses import dataclass


@dataclass(frozen=True)
class Vocabulary:
    """The commoner a word is, the more often a list has it."""
    sentences: list[str]
    words: list[str]
    names: list[str]
    phrases: list[str]
    identifiers: list[str]

    @staticmethod
    def of(sentences: list[str]) -> "Vocabulary":
        text = "\n".join(sentences)

        def matches(pattern: str) -> list[str]:
            return list(map(sys.intern, re.findall(pattern, text))) or text.split()

        words = matches(r"[^\W\d_]{3,}")
        # Labels and headings are made of rarer words than sentences are.
        words = [word for word, count in Counter(words).items() for _ in range(int(count ** 0.6))]
        return Vocabulary(
            sentences, words, sorted(set(matches(r"(?<=\w )[A-Z][^\W\d_]{2,}"))),
            matches(r"[^\W\d_]{4,}(?: [^\W\d_]+){0,2}? [^\W\d_]{4,}"),
            [word for word in words if re.fullmatch("[a-z]{2,10}", word)] or ["id"])
