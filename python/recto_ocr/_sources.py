"""Opens what can be read: paths, bytes, files, Pillow images and arrays."""

from __future__ import annotations

import errno
import io
import os
import sys
from typing import Any, NamedTuple, Protocol, Union

from ._errors import ArgumentError, FileError, MissingFileError, ReadWarning, warn
from ._native import Handle, NativePoint, create, integer, lib, string


class Readable(Protocol):
    def read(self) -> bytes:
        """The rest of the file."""


class HasArrayInterface(Protocol):
    @property
    def __array_interface__(self) -> Any:
        """NumPy's arrays and Pillow's images have it."""


class HasArray(Protocol):
    def __array__(self) -> Any:
        """The tensors of other libraries have it."""


Source = Union[str, os.PathLike[str], bytes, bytearray, memoryview, Readable, HasArrayInterface,
               HasArray]

# The library's names for what has none.
_UNNAMED, _PIXELS = "image", "pixels"
# Values of recto_pixel_format, with the bits of a pixel, by Pillow's name.
_PIXEL_FORMATS = {"L": (0, 8), "RGB": (1, 24), "RGBA": (3, 32), "1": (5, 1)}


class Input(NamedTuple):
    """An image or a PDF that is open."""

    image: Handle
    name: str
    path: str | None = None  # Absolute, if it is a file's.


def open_source(source: Any, password: str = "") -> Input:
    secret = string(password, "password")
    if isinstance(source, (str, os.PathLike)):
        return _from_path(os.fsdecode(source), secret)
    if isinstance(source, (bytes, bytearray, memoryview)):
        return _from_bytes(bytes(source), _UNNAMED, secret)
    # Whoever has such an image has imported Pillow.
    if isinstance(source, getattr(sys.modules.get("PIL.Image"), "Image", ())):
        return _from_pillow(source)
    if hasattr(source, "__array_interface__") or hasattr(source, "__array__"):
        return _from_array(source)
    if isinstance(source, io.TextIOBase):
        raise TypeError("the file is open as text; open it with 'rb'")
    if hasattr(source, "read"):
        name = getattr(source, "name", None)
        return _from_bytes(source.read(), name if isinstance(name, str) else _UNNAMED, secret)
    raise TypeError(f"cannot read a {type(source).__name__}; give a path, bytes, a binary file, a "
                    "Pillow image or an array, or give several to Engine.read_many()")


def _from_path(path: str, password: bytes) -> Input:
    try:
        image = create(lib.image_open_with_password, lib.image_free,
                       string(os.fsencode(path), "a path"), password)
    except FileError as error:
        if os.path.exists(path):
            raise
        missing = MissingFileError(*error.args)
        missing.errno, missing.file = errno.ENOENT, path
        raise missing from None
    return Input(image, path, path if os.path.isabs(path) else os.path.abspath(path))


def _from_bytes(data: bytes, name: str, password: bytes = b"") -> Input:
    if not isinstance(data, bytes):
        raise TypeError(f"the file gave {type(data).__name__}, not bytes; open it with 'rb'")
    return Input(create(lib.image_from_memory_with_password, lib.image_free, data, len(data),
                        string(name, "a file's name"), password), name)


def _from_pixels(pixels: bytes, width: int, height: int, mode: str) -> Handle:
    if not pixels:
        raise ArgumentError(f"the image is {width}x{height} pixels; check the crop that made it")
    pixel_format, bits = _PIXEL_FORMATS[mode]
    return create(lib.image_from_pixels, lib.image_free, pixels, integer(width, "the width"),
                  integer(height, "the height"), (width * bits + 7) // 8, pixel_format, 0)


def _from_deep_pixels(big_endian: bytes, width: int, height: int, channels: int) -> Handle:
    """As a file, so that the library chooses among 16 bits as it does for any other."""
    header = b"P%d %d %d 65535\n" % (5 if channels == 1 else 6, width, height)
    return _from_bytes(header + big_endian, _PIXELS).image


def _from_pillow(picture: Any) -> Input:
    name = os.fsdecode(getattr(picture, "filename", None) or _PIXELS)
    if picture.format == "TIFF" and picture.is_animated and picture.tell() == 0:
        warn(ReadWarning(f"{name}: a Pillow image is one page, and this file has more; to read "
                         "them all, give its path"))
    plain = picture
    picture.load()
    if picture.mode in ("I", "F"):
        lowest, highest = picture.getextrema()
        scale = 255 / (highest - lowest or 1)
        plain = picture.point(lambda level: level * scale - lowest * scale).convert("L")
    elif picture.mode in ("LA", "La", "PA", "RGBa") or "transparency" in picture.info:
        plain = picture.convert("RGBA")
    if plain.mode.startswith("I;16"):
        samples = plain.convert("I").tobytes("raw", "I;16B")
        image = _from_deep_pixels(samples, plain.width, plain.height, 1)
    else:
        if plain.mode not in _PIXEL_FORMATS:
            plain = plain.convert("RGBA" if plain.mode == "P" else "RGB")
        image = _from_pixels(plain.tobytes(), plain.width, plain.height, plain.mode)

    if not picture.info and name == _PIXELS:
        return Input(image, name)
    resolution = [round(dots) if 1 < dots < 1e6 else 0 for dots in picture.info.get("dpi", ())]
    # Pillow itself turns a TIFF upright.
    orientation = 1 if picture.format == "TIFF" else picture.getexif().get(0x0112)
    return Input(create(lib.image_relabel, lib.image_free, image, string(name, "a file's name"),
                        NativePoint(*resolution) if all(resolution) else NativePoint(),
                        orientation if orientation in range(1, 9) else 1), name)


def _from_array(source: Any) -> Input:
    import numpy

    array = numpy.asarray(source)
    channels = 1 if array.ndim == 2 else array.shape[2] if array.ndim == 3 else 0
    if channels not in (1, 3, 4) or array.dtype.kind not in "buif":
        raise ArgumentError(f"cannot read an array of {array.dtype} and shape {array.shape}; give "
                            "numbers as (height, width) or (height, width, 1, 3 or 4 channels)")
    height, width = array.shape[:2]
    if array.dtype.kind == "u" and array.itemsize == 2 and channels != 4 and array.size:
        samples = array.astype(">u2").tobytes()
        return Input(_from_deep_pixels(samples, width, height, channels), _PIXELS)
    if array.dtype != numpy.uint8 and array.size:
        levels = array.astype(numpy.float32)
        if not numpy.isfinite(levels).all():
            raise ArgumentError("the array holds NaN or infinity; use numpy.nan_to_num()")
        lowest, highest = min(levels.min(), 0), levels.max()
        if lowest < 0 or highest > 255 or highest < 2:
            levels = (levels - lowest) * (255 / (highest - lowest or 1))
        array = levels.round().astype(numpy.uint8)
    mode = "L" if channels == 1 else "RGB" if channels == 3 else "RGBA"
    return Input(_from_pixels(array.tobytes(), width, height, mode), _PIXELS)
