"""Makes tests/image/files, which are committed since libheif's encoders are often not installed.

    python3 tests/image/make_files.py       needs heif-enc, avifenc, cjxl and pillow-heif

Every picture but words.heic is 128 x 64. Its quarters are red, white, grey and black, in reading
order.
"""

import os
import subprocess
import tempfile
from pathlib import Path

import pillow_heif
from PIL import Image, ImageDraw, ImageFont

FILES = Path(__file__).resolve().parent / "files"
ORIENTATION, QUARTER_TURN_CLOCKWISE = 274, 6
X_RESOLUTION, Y_RESOLUTION = 282, 283


def draw_sources() -> None:
    picture = Image.new("RGBA", (2, 2))
    picture.putdata([(200, 40, 40, 255), (255,) * 4, (128, 128, 128, 255), (0, 0, 0, 255)])
    picture = picture.resize((128, 64), Image.Resampling.NEAREST)
    opaque = picture.convert("RGB")
    opaque.save("plain.png")
    opaque.transpose(Image.Transpose.FLIP_LEFT_RIGHT).save("mirrored.png")
    opaque.save("frames.png", save_all=True, duration=100,
                append_images=[Image.open("mirrored.png")])
    exif = Image.Exif()
    exif.update({ORIENTATION: QUARTER_TURN_CLOCKWISE, X_RESOLUTION: 300, Y_RESOLUTION: 200})
    opaque.rotate(90, expand=True).save("turned.jpg", quality=95, exif=exif)
    Path("turned.exif").write_bytes(exif.tobytes()[6:])
    opaque.rotate(90, expand=True).save("turned.png")
    # As from a phone, it has both a rotation and the EXIF tag. heif-enc 1.15 writes only the tag.
    pillow_heif.register_heif_opener()
    Image.open("turned.png").save(FILES / "turned.heic", quality=90, exif=exif.tobytes())
    words = Image.new("RGB", (240, 64), "white")
    ImageDraw.Draw(words).text((15, 10), "Quay seven", 0, ImageFont.truetype("DejaVuSerif.ttf", 32))
    del exif[X_RESOLUTION], exif[Y_RESOLUTION]
    words.rotate(90, expand=True).save(FILES / "words.heic", quality=30, exif=exif.tobytes())
    samples = b"".join(bytes([level, level]) for level in opaque.tobytes())
    Path("deep.ppm").write_bytes(b"P6 128 64 65535\n" + samples)
    picture.paste((0, 0, 0, 0), (64, 0, 128, 32))  # White only if alpha is obeyed.
    picture.save("alpha.png")


COMMANDS = {
    "plain.heic": "heif-enc -q 90 -t 32 plain.png -o",
    "alpha.heic": "heif-enc -q 90 alpha.png -o",
    "two.heic": "heif-enc -q 90 plain.png mirrored.png -o",
    "plain.avif": "avifenc --min 4 --max 4 --grid 2x1 plain.png",
    "alpha.avif": "avifenc --min 4 --max 4 -d 10 alpha.png",
    "deep.avif": "avifenc --min 4 --max 4 -d 12 plain.png",
    "turned.avif": "avifenc --min 4 --max 4 --irot 3 --exif turned.exif turned.png",
    "frames.avif": "avifenc --min 4 --max 4 plain.png mirrored.png",
    "plain.jxl": "cjxl -d 0.3 plain.png",
    "alpha.jxl": "cjxl -d 0 alpha.png",
    "deep.jxl": "cjxl -d 0 --container=1 deep.ppm",
    "turned.jxl": "cjxl turned.jpg",
    "frames.jxl": "cjxl -d 0 frames.png",
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        draw_sources()
        for name, command in COMMANDS.items():
            subprocess.run([*command.split(), FILES / name], check=True, capture_output=True)
