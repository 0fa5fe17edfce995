"""What pictures are made of: words in fonts of many scripts, photographs and icons."""

import lzma
import random
import string
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from fonts import font_groups
from sources import ICON_FONTS, PHOTOGRAPHS, SCRIPTS, Script, files

Array = Any  # Of NumPy, which the type checker need not have.

HEIGHTS = (8, 14, 26, 48, 90)  # At which words are drawn and kept. Lines are reduced from these.
WORDS_KEPT = 20  # For each font, height and kind of word.
GROUPS = {"common": 30, "text": 30, "code": 6, "till": 8, "typewriter": 4, "display": 12,
          "pixel": 2, "machine": 1, "segments": 1}
LANGUAGES = ("eng", "eng", "eng", "eng", "deu", "fra", "spa", "ita")
NUMBERS = ("#", "##", "###", "#.#", "#.##", "##.##", "0.###", "#,###", "(#.#)", "##%", "$#.##",
           "##/##/####", "##:##", "#-##", "-#.#", "19##", "<0.0#", "#########", "(##)", "A#-###")


@dataclass
class Face:
    path: Path
    script: Script
    fonts: dict[int, tuple[Any, float]] = field(default_factory=dict)
    words: dict[tuple[int, str, int], tuple[str, Array]] = field(default_factory=dict)

    def font(self, height: int) -> tuple[Any, float]:
        """The font whose tall letters are `height` pixels high, and how far they reach below."""
        if height not in self.fonts:
            layout = ImageFont.Layout.RAQM if self.script.shaped else ImageFont.Layout.BASIC
            large = ImageFont.truetype(self.path, 100, layout_engine=layout)
            _, top, _, bottom = large.getbbox(self.script.tall, anchor="ls")
            size = 100 * height / max(bottom - top, 40)
            self.fonts[height] = (large.font_variant(size=size), bottom * size / 100)
        return self.fonts[height]

    def draw(self, text: str, height: int) -> Array:
        """A mask twice as high as the letters, with them in its middle and no side margins."""
        font, below = self.font(height)
        image = Image.new("L", ((2 * len(text) + 2) * height, 2 * height))
        ImageDraw.Draw(image).text((height // 2, round(1.5 * height - below)), text, 255, font,
                                   anchor="ls")
        left, _, right, _ = image.getbbox() or (0, 0, 1, 0)
        return np.array(image.crop((left, 0, right, 2 * height)))

    def space(self) -> float:
        return float(self.font(48)[0].getlength(" ") / 48 + 0.1)


class Material:
    def __init__(self, data: Path, packages: Path, latin_only: bool = False) -> None:
        groups = font_groups(packages)
        latin = Script("", "H")
        faces = {path: Face(path, latin) for group in GROUPS for path in groups[group]}
        self.faces = [[faces[path] for path in groups[group]] for group in GROUPS]
        self.weights = [float(weight) for weight in GROUPS.values()]
        self.bold = [face for path, face in faces.items()
                     if any(weight in path.stem.lower() for weight in ("bold", "black", "heavy"))]
        for script in () if latin_only else SCRIPTS:
            self.faces.append([Face(path, script)
                               for path in files(packages, script.package, script.files)])
            self.weights.append(script.weight)
        self.text = [word for language in LANGUAGES for word in self.read(data, language)]
        self.photographs = [self.pyramid(path) for package, names in PHOTOGRAPHS.items()
                            for path in files(packages, package, names)]
        self.icons = [icon for package, names, codes in ICON_FONTS
                      for icon in self.glyphs(files(packages, package, names)[0], codes)]
        self.noise = np.random.default_rng(0).standard_normal((2560, 2560), dtype=np.float32)

    @staticmethod
    def read(data: Path, language: str) -> list[str]:
        with lzma.open(data / "text" / f"{language}.txt.xz", "rt", encoding="utf-8") as file:
            return [word for word in file.read(300_000).split() if len(word) < 16]

    @staticmethod
    def pyramid(path: Path) -> list[Array]:
        levels = [np.array(Image.open(path).convert("RGB"))]
        while min(levels[-1].shape[:2]) > 300:
            levels.append(cv2.pyrDown(levels[-1]))
        return levels[-3:]

    @staticmethod
    def glyphs(path: Path, codes: range) -> list[Array]:
        font = ImageFont.truetype(path, 64, layout_engine=ImageFont.Layout.BASIC)
        masks = []
        for code in codes:
            image = Image.new("L", (96, 96))
            ImageDraw.Draw(image).text((48, 48), chr(code), 255, font, anchor="mm")
            masks.append(np.array(image.crop(image.getbbox() or (0, 0, 1, 1))))
        return list({mask.tobytes(): mask for mask in masks if mask.size > 400}.values())

    def face(self, bold: float = 0) -> Face:
        if random.random() < bold:
            return random.choice(self.bold)
        return random.choice(random.choices(self.faces, self.weights)[0])

    def invent(self, script: Script, kind: str) -> str:
        """Kinds are word, capitals, number and character."""
        if kind == "number":
            return "".join(random.choice(string.digits) if c == "#" else c
                           for c in random.choice(NUMBERS))
        if script.letters:
            count = 1 if kind == "character" else random.randint(2, 6)
            word = "".join(random.choice(script.letters) + random.choice(script.marks or [""])
                           for _ in range(count))
        elif kind == "character":
            word = random.choice(string.ascii_uppercase + 3 * string.digits)
        else:
            word = random.choice(self.text)
        return word if kind == "word" else word.upper()

    def word(self, face: Face, kind: str, height: int) -> tuple[str, Array]:
        key = (height, kind, random.randrange(WORDS_KEPT))
        if key not in face.words or random.random() < 0.02:
            text = self.invent(face.script, kind)
            face.words[key] = (text, face.draw(text, height))
        return face.words[key]

    def field(self, width: int, height: int, grain: float = 1) -> Array:
        """Noise of about unit variance, smooth over `grain` pixels."""
        columns, rows = max(2, int(width / grain)), max(2, int(height / grain))
        x, y = random.randrange(2560 - columns), random.randrange(2560 - rows)
        patch = self.noise[y:y + rows, x:x + columns]
        if patch.shape == (height, width):
            return patch
        return cv2.resize(patch, (width, height), interpolation=cv2.INTER_CUBIC)

    def photograph(self, width: int, height: int) -> Array:
        source = random.choice(random.choice(self.photographs))
        turn = random.gauss(0, 5) + random.choice((0, 0, 0, 90, 180, random.uniform(0, 360)))
        centre = (random.uniform(0, source.shape[1]), random.uniform(0, source.shape[0]))
        matrix = cv2.getRotationMatrix2D(centre, turn, random.uniform(0.65, 1.5))
        matrix[:, 2] += (width / 2 - centre[0], height / 2 - centre[1])
        patch = cv2.warpAffine(source, matrix, (width, height), borderMode=cv2.BORDER_REFLECT)
        mixture = np.eye(3)[random.sample(range(3), 3)] if random.random() < 0.4 else np.eye(3)
        return cv2.transform(patch, mixture * random.uniform(0.6, 1.4))
