"""Real lines: framed as the engine frames them, split for testing, and worn anew in each round."""

import io
import re
import tarfile
from pathlib import Path
from random import Random

from PIL import Image, ImageFilter

from corpus import PRINTABLE, folded, is_held_out


def reach(ink: list[int], start: int, step: int, limit: float) -> int:
    """How many rows the strokes go on from `start`, until they end or another line's begin."""
    rows, least = 0, 255
    for row in range(start, len(ink) if step > 0 else -1, step):
        if rows >= limit or ink[row] < 0.03 * max(ink) or ink[row] > 1.5 * least + 2:
            break
        rows, least = rows + 1, min(least, ink[row])
    return rows


def framed(image: Image.Image) -> Image.Image:
    """The sources' margins range from none to a whole line. These are those of strips.cpp."""
    ink = [255 - level for level in image.resize((1, image.height), Image.Resampling.BOX).tobytes()]
    edge = image.height // 5
    peak = max(range(edge, image.height - edge), key=ink.__getitem__)
    top, baseline = peak, peak + 1
    while top > 0 and ink[top - 1] > 0.45 * ink[peak]:
        top -= 1
    while baseline < image.height and ink[baseline] > 0.45 * ink[peak]:
        baseline += 1
    body = baseline - top
    if body < image.height / 4:  # It has found only a part of the letters.
        return image
    ascent = body + reach(ink, top - 1, -1, 0.8 * body)
    descent = max(reach(ink, baseline, 1, 0.7 * body), 0.27 * ascent)
    height = ascent + descent
    # A short line's only capital hardly shows in the profile, so little is ever cut off.
    first = min(round(baseline - ascent - 0.17 * height), image.height // 8)
    last = max(round(baseline + descent + 0.19 * height), image.height * 7 // 8)
    result = Image.new("L", (image.width + 8, last - first), 255)
    result.paste(image, (4, -first))
    return result


def unpack(data: Path, folder: Path) -> None:
    """Into folder/train/SOURCE and folder/held-out/SOURCE. A work or page is never in both."""
    for path in sorted((data / "lines").glob("*.tar.xz")):
        source = path.name.split(".")[0]
        files = {}
        with tarfile.open(path) as archive:
            for member in archive:
                if file := archive.extractfile(member):
                    files[Path(member.name).name] = file.read()
        for name in (name.removesuffix(".png") for name in files if name.endswith(".png")):
            # Several sources write ¬ for a hyphen at the end of a line.
            text = folded(files[f"{name}.gt.txt"].decode().replace("¬", "-"))
            if not PRINTABLE.issuperset(text):
                continue
            # A name ends in a hash of the line, or in two numbers.
            work = re.sub(r"(_[0-9a-f]{8}|(_p?\d+){2})$", "", name)
            place = folder / ("held-out" if is_held_out(work, 12) else "train") / source
            place.mkdir(parents=True, exist_ok=True)
            image = Image.open(io.BytesIO(files[f"{name}.png"])).convert("L")
            framed(image).save(place / f"{name}.pgm")
            (place / f"{name}.gt.txt").write_text(text + "\n", encoding="utf-8")


def worn(image: Image.Image, random: Random) -> Image.Image:
    """As if it had been photocopied, or stored at a low resolution, or both."""
    if random.random() < 0.55:
        threshold, gain = random.uniform(140, 200), random.choice([2, 4, 20])
        image = image.filter(ImageFilter.BoxBlur(random.uniform(0.1, 0.6))).point(
            [min(max(round((level - threshold) * gain + 128), 0), 255) for level in range(256)])
    height = min(random.randint(15, 30), image.height)
    width = round(image.width * height / image.height * random.uniform(0.8, 1.15))
    image = image.resize((max(width, height // 2), height), Image.Resampling.BICUBIC)
    if random.random() < 0.3:
        file = io.BytesIO()
        image.save(file, "JPEG", quality=random.randint(40, 90))
        return Image.open(file)
    return image


def choose(half: Path, count: int, worn_share: float, random: Random, folder: Path) -> None:
    """The largest source is also the easiest, so each counts by the root of its size."""
    folder.mkdir(parents=True)
    sources = {source: sorted(path.stem for path in source.glob("*.pgm"))
               for source in sorted(half.iterdir())}
    total = sum(len(names) ** 0.5 for names in sources.values())
    for source, names in sources.items():
        for name in random.sample(names, min(round(count * len(names) ** 0.5 / total), len(names))):
            (folder / f"{source.name}-{name}.gt.txt").symlink_to(source / f"{name}.gt.txt")
            image, copy = source / f"{name}.pgm", folder / f"{source.name}-{name}.pgm"
            if random.random() < worn_share:
                worn(Image.open(image), random).save(copy)
            else:
                copy.symlink_to(image)
