"""Writes parts of the sample into the current folder: words with their text in truth/, and in
pages/ a line in forms whose decoding could depend on the CPU."""

import os
from pathlib import Path

from PIL import Image, ImageOps

from programs import SAMPLE

line = Image.open(SAMPLE).convert("L").crop((60, 60, 761, 160))
tilted = line.rotate(3, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
coloured = ImageOps.colorize(tilted, "navy", "wheat")
deep = tilted.convert("I").point(lambda grey: grey * 250 + 200)

for word, left, right in ("The", 20, 158), ("Lighthouse", 158, 530), ("Log", 530, 666):
    line.crop((left, 10, right, 85)).save(f"truth/{word}.png")
    Path(f"truth/{word}.gt.txt").write_text(word)

os.chdir("pages")
coloured.save("colour.jpg")
coloured.save("colour.bmp")
coloured.quantize(16).save("palette.gif")
ImageOps.invert(coloured).convert("RGBA").save("dark.png")
deep.convert("I;16").save("deep.png")
deep.convert("I;16").save("deep.tif")
line.convert("1").save("fax.tif", compression="group4")
