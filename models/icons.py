"""Icons, which are drawn alone or beside words and are left out of the truth."""

import re
from random import Random

# Those of Font Awesome 4 that are like no character of the alphabet.
ICONS = [chr(0xF000 + int(code, 16)) for code in """
    0 2 3 4 7 8 9 a b e 11 12 13 14 15 16 17 19 1c 21 22 23 24 25 26 28 29 2a 2b 2d 2e 2f 30 36 37
    39 3a 3d 3e 40 41 43 44 45 4c 55 57 58 59 5a 64 6b 6e 71 72 73 75 79 7a 7b 7c 80 81 82 84 85 86
    87 8a 8e 90 91 93 95 97 98 99 9b 9c 9d 9e a0 a1 ac ad ae b0 b1 b2 c0 c1 c2 c3 c4 c5 c6 c7 c9 ca
    ce d1 e0 e4 e6 e7 e8 eb f0 f3 f4 f5 f6 108 109 10b 118 11b 11c 124 130 132 135 13e 140 14e 16a
    16d 179 17a 17b 183 185 186 187 188 1ac 1ad 1b9 1c0 1d8 1de 1e0 1e3 1ea 1eb 1f8 1fe 200 201 206
    207 232 234 240 241 242 243 244 271 274 27a 290 291 293 2b9 2bd 2be 2c0""".split()]


def with_icons(line: str, random: Random) -> str:
    first, second = random.choices(ICONS, k=2)
    return random.choice([first, first, f"{first} {second}", f"{first} {line}", f"{first} {line}",
                          f"{first} {line}", f"{line} {first}", f"{first} {line} {second}"])


def without_icons(line: str) -> str:
    return " ".join(re.sub("[\uF000-\uF2FF]", "", line).split()) or "[no text]"
