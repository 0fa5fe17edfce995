"""Text in scripts that the model does not read but names, with a mark for each word."""

import re
import unicodedata
from dataclasses import dataclass
from random import Random
from typing import Mapping


@dataclass(frozen=True)
class Script:
    number: int  # In ISO 15924.
    weight: float
    blocks: str  # As in a regular expression's brackets.
    letters: str = ""  # Words are made up of these, unless there is real text.
    vowel_signs: str = ""
    spaced: bool = True

    @property
    def mark(self) -> str:
        return chr(0xF0000 + self.number)


def between(first: str, last: str) -> str:
    return "".join(character for character in map(chr, range(ord(first), ord(last) + 1))
                   if unicodedata.category(character)[0] in "LM")


def commonest(encoding: str, first_row: int, last_row: int) -> str:
    """National encodings have their most used characters in rows of their own."""
    return b"".join(bytes([row, cell]) for row in range(first_row, last_row + 1)
                    for cell in range(0xA1, 0xFF)).decode(encoding)


def indic(number: int, weight: float, block: int) -> Script:
    """These blocks are all laid out alike."""
    def part(first: int, last: int) -> str:
        return between(chr(block + first), chr(block + last))
    return Script(number, weight, f"{chr(block)}-{chr(block + 0x7F)}", part(0x15, 0x39),
                  part(0x3E, 0x42) + part(0x47, 0x48) + part(0x4B, 0x4B) + part(0x4D, 0x4D))


# Real Korean is mostly of a few simple ones.
SYLLABLES = "이다는에을의가고하지로한기서사은도를리자어시대아나인수그해정으일있구부적들게라주니제상보여과요스전만"

HAN = Script(500, 8, "一-鿿", commonest("gb2312", 0xB0, 0xD6), spaced=False)
KANA = Script(410, 7, "ぁ-ヿ", 3 * between("あ", "ん") + between("ア", "ン"), spaced=False)
HANGUL = Script(286, 7, "가-힣", commonest("euc_kr", 0xB0, 0xC8) + 80 * SYLLABLES)
CYRILLIC = Script(220, 28, "Ѐ-ӿ")
GREEK = Script(200, 12, "Ͱ-Ͽ")
THAI = Script(352, 11, "\u0E01-\u0E4E", between("ก", "ฮ") + "าาาาาาเเเแไโะนนรรอองงมม",
              between("\u0E34", "\u0E39") + "\u0E31\u0E48\u0E48\u0E49\u0E49")
SCRIPTS = [
    CYRILLIC, GREEK, HAN, KANA, HANGUL, THAI,
    Script(160, 11, "\u0600-\u06FF", between("ا", "غ") + 2 * between("ف", "و") + "اااااليييپچکگی"),
    Script(125, 5, "\u05D0-\u05EA", between("א", "ת")),
    indic(315, 9, 0x900), indic(325, 2.5, 0x980), indic(346, 2.5, 0xB80),
    Script(230, 2, "Ա-և", between("ա", "ֆ")),
    Script(240, 2, "ა-ჰ", between("ა", "ჰ")),
    # All the others share one mark.
    *(indic(999, 1, block) for block in (0xA00, 0xA80, 0xC00, 0xC80, 0xD00)),
    Script(999, 1, "ሀ-ፚ", between("ሀ", "ፐ"))]
MARKS = frozenset(script.mark for script in SCRIPTS)
LANGUAGES = {CYRILLIC: ("rus", "rus", "ukr", "bul"), GREEK: ("ell",)}


def marked(line: str) -> str:
    """The truth of a line. Chinese, Japanese and Korean have a mark for each character."""
    for script in SCRIPTS:
        repeat = "" if script in (HAN, KANA, HANGUL) else "+"
        line = re.sub(f"[{script.blocks}]{repeat}", script.mark, line)
    return line


def made_up_word(script: Script, random: Random) -> str:
    word = ""
    for _ in range(random.randint(1, 4) + (0 if script.vowel_signs else random.randint(0, 2))):
        word += random.choice((HAN if script is KANA and random.random() < 0.3 else script).letters)
        if script.vowel_signs and random.random() < 0.55:
            word += random.choice(script.vowel_signs)
    return word


def latin_word(sentences: list[str], random: Random) -> str:
    word = max(random.choices(random.choice(sentences).split(), k=random.randint(1, 2)), key=len)
    numeral = "X" * random.randint(0, 2) + random.choice("I II III IV V VI VII VIII IX".split())
    return random.choice([word, word, word.title(), word.title(), word.title(), numeral,
                          word.upper()[:random.randint(2, 5)], str(random.randint(0, 2030))])


def line_in(script: Script, sentences: Mapping[str, list[str]], random: Random) -> str:
    count = random.randint(2, 5)
    if script not in LANGUAGES:
        words = [made_up_word(script, random) for _ in range(count)]
    else:
        words = random.choice(sentences[random.choice(LANGUAGES[script])]).split()
        words = words[random.randrange(max(len(words) - count, 1)):][:count + 1]
    if script.number not in (160, 125):  # Their truths would have to be turned round.
        for _ in range(random.choice([0, 0, 1, 1, 2, 2, 3])):
            place = random.randrange(len(words))
            latin = latin_word(sentences["eng"], random)
            if script in (HANGUL, THAI) and random.random() < 0.4:
                words[place] = latin + words[place]
            else:
                words.insert(place + random.randrange(2), latin)
    line = (" " if script.spaced else "").join(words)
    return line.upper() if script in LANGUAGES and random.random() < 0.12 else line
