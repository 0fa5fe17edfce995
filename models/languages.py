#!/usr/bin/env python3
"""Make languages.ngrams: a model of the spelling of each language, for the decoder.

    models/languages.py DATA WORDS [-o FILE]

DATA is as for train.py. WORDS is an English word list, one word a line: Debian's wamerican has it
as /usr/share/dict/american-english. Needs NumPy.

Each model gives the probability of a letter, or of the end of a word, after up to six others. It is
smoothed by absolute discounting, and keeps only the n-grams that change a probability enough.
src/model/ngrams.hpp describes the file.
"""

import argparse
import re
import struct
import tarfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import corpus

VERSION = 1
ORDER = 7
DISCOUNT = 0.9
# What an n-gram must gain to be kept, in nats over the whole text. These set the file's size.
LEAST_GAIN = 5.5
LEAST_GAIN_IF_SHORT = 1.5
SHORT = 400_000  # Letters.
BUCKET = 6  # The mean number of n-grams in a bucket of the hash table.
COST_ONE = 16
MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
BYTE = np.uint64(8)


def small(letter: str) -> str:
    return {"ſ": "s", "İ": "i", "’": "'"}.get(letter, letter.lower())


# Label 1 ends a word, and the others are its letters. A capital has the label of its small letter.
WRITTEN = sorted(set("'’") | {sign for name in ("ascii", "western", "eastern", "vietnamese",
                                                "historic")
                              for sign in corpus.SIGNS[name] if sign.isalpha()})
SMALL = sorted({small(letter) for letter in WRITTEN})
LABELS = {letter: 2 + SMALL.index(small(letter)) for letter in WRITTEN}
LETTERS = "".join(letter for letter in WRITTEN if letter.isalpha())
WORD = re.compile(f"[{LETTERS}][{LETTERS}'’]*")


def labelled(lines: list[str]) -> NDArray[np.uint64]:
    text = "\1" + "\1".join(WORD.findall("\n".join(lines))) + "\1"
    labels = text.translate({ord(letter): label for letter, label in LABELS.items()})
    return np.frombuffer(labels.encode("latin-1"), np.uint8).astype(np.uint64)


def last(keys: NDArray[np.uint64], count: int) -> NDArray[np.uint64]:
    return keys & np.uint64((1 << 8 * count) - 1)


@dataclass
class Level:
    """The n-grams of one length. A key has a label a byte, and the newest in the lowest."""
    keys: NDArray[np.uint64]
    probability: NDArray[np.float64]
    shorter: NDArray[np.intp]  # Where each is in the level below, without its oldest label.
    context: NDArray[np.intp]  # The same without its newest.
    kept: NDArray[np.bool_]
    backoff: NDArray[np.float64]


def count_levels(text: NDArray[np.uint64]) -> list[Level]:
    windows = text.copy()
    for age in range(1, ORDER):
        windows[age:] |= text[:-age] << np.uint64(8 * age)
    longest, longest_counts = np.unique(windows, return_counts=True)
    least_gain = LEAST_GAIN_IF_SHORT if len(text) < SHORT else LEAST_GAIN
    levels: list[Level] = []
    for length in range(1, ORDER + 1):
        keys, place = np.unique(last(longest, length), return_inverse=True)
        counts = np.bincount(place, longest_counts)
        whole = keys >> np.uint64(8 * (length - 1)) > 0
        keys, counts = keys[whole], counts[whole]
        if not levels:
            none = np.zeros(len(keys), np.intp)
            levels.append(Level(keys, counts / counts.sum(), none, none, counts > 0,
                                np.ones(len(keys))))
            continue
        below = levels[-1]
        shorter = np.searchsorted(below.keys, last(keys, length - 1))
        context = np.searchsorted(below.keys, keys >> BYTE)
        total = np.bincount(context, counts)[context]
        spare = DISCOUNT * np.bincount(context)[context] / total
        probability = (counts - DISCOUNT) / total + spare * below.probability[shorter]
        gain = (counts - DISCOUNT) * np.log(probability / below.probability[shorter])
        levels.append(Level(keys, probability, shorter, context, np.abs(gain) >= least_gain,
                            np.ones(len(keys))))
    return levels


def prune(levels: list[Level]) -> None:
    """Keep the context of all that is kept, and give each the backoff that makes it sum to one."""
    for level, below in zip(levels[:0:-1], levels[-2::-1]):
        below.kept[level.context[level.kept]] = True
    for level, below in zip(levels[1:], levels):
        lower = below.probability[level.shorter]
        own, inherited = (np.bincount(level.context, each * level.kept, len(below.keys))
                          for each in (level.probability, lower))
        below.backoff = np.maximum(1 - own, 1e-6) / np.maximum(1 - inherited, 1e-6)
        level.probability = np.where(level.kept, level.probability,
                                     below.backoff[level.context] * lower)


def hash_table(levels: list[Level]) -> NDArray[np.int64]:
    keys = np.concatenate([level.keys[level.kept] for level in levels])
    cost, backoff = (np.round(-COST_ONE * np.log(np.concatenate(values))) for values in (
        [level.probability[level.kept] for level in levels],
        [level.backoff[level.kept] for level in levels]))
    hashes = keys * MULTIPLIER
    hashes = (hashes ^ hashes >> np.uint64(29)) * MULTIPLIER
    buckets = len(keys) // BUCKET + 1
    bucket = ((hashes >> np.uint64(32)) * np.uint64(buckets) >> np.uint64(32)).astype(np.int64)
    entries = (hashes.astype(np.uint32) & 0xFFFF0000 |
               np.clip(cost, 0, 255).astype(np.uint32) << 8 |
               np.clip(backoff, -128, 127).astype(np.int8).view(np.uint8))
    ends = np.cumsum(np.bincount(bucket, minlength=buckets))
    return np.concatenate([[buckets, 0], ends, entries[np.argsort(bucket, kind="stable")]])


def latin_lines(data: Path) -> list[str]:
    """The running text has no Latin, but one source of lines has a little."""
    with tarfile.open(data / "lines" / "ajax.tar.xz") as archive:
        files = (archive.extractfile(member) for member in archive
                 if re.fullmatch(r"lat_.*\.gt\.txt", Path(member.name).name))
        return sorted(file.read().decode().strip() for file in files if file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("words", type=Path)
    parser.add_argument("-o", "--output", type=Path,
                        default=Path(__file__).with_name("languages.ngrams"))
    arguments = parser.parse_args()

    texts = {language: corpus.sentences(arguments.data, language, held_out=False)
             for language in corpus.LANGUAGES}
    texts["lat"] = latin_lines(arguments.data)
    words = [word for word in arguments.words.read_text("utf-8").split() if "'" not in word]
    # In an order that teaches nothing about which word follows which.
    texts["eng"] += [words[i] for i in np.random.RandomState(0).permutation(len(words))]

    file = bytearray(b"Recto n-grams\n\0\0" + struct.pack("<II", VERSION, len(LABELS)))
    for letter, label in LABELS.items():
        file += struct.pack("<I", ord(letter) << 8 | label)
    file += struct.pack("<I", len(texts))
    for language, lines in texts.items():
        levels = count_levels(labelled(lines))
        prune(levels)
        table = hash_table(levels)
        file += language.encode().ljust(4, b"\0") + table.astype("<u4").tobytes()
        print(f"{language} {sum(level.kept.sum() for level in levels):7} n-grams", flush=True)
    arguments.output.write_bytes(file)
    print(f"{len(file)} bytes")


if __name__ == "__main__":
    main()
