"""The C interface, through ctypes. recto.h is its manual."""

import ctypes
import operator
import os
import sys
from collections.abc import Callable
from ctypes import c_char_p, c_int, c_int32, c_int64, c_size_t, c_ssize_t, c_void_p
from typing import Any

from ._errors import ERRORS, ArgumentError, Error, OutOfMemoryError

_NAME = "librecto.0.dylib" if sys.platform == "darwin" else "librecto.so.0"
_PATH = os.environ.get("RECTO_LIBRARY") or os.path.join(os.path.dirname(__file__), "native", _NAME)

# A letter for the result and for each parameter: void, pointer, string, int, and so on.
_TYPES = {"v": None, "p": c_void_p, "s": c_char_p, "i": c_int, "z": c_size_t, "d": c_ssize_t,
          "q": c_int64}

# These take time, and release the GIL.
SLOW = {
    "engine_new": "i:ppp",
    "engine_free": "v:p",
    "image_open_with_password": "i:sspp",
    "image_from_memory_with_password": "i:pzsspp",
    "read": "i:ppzppp",
    "job_take": "i:ppp",
    "job_free": "v:p",
    "page_pictures": "i:ppppp",
    "writer_add": "i:pppp",
    "writer_finish": "i:pp",
}

# These keep it, since to get it back from a busy thread would take longer than they do.
QUICK = {
    "version": "s:",
    "error_message": "s:p",
    "error_describe": "z:pspz",
    "error_file": "s:p",
    "error_page": "i:p",
    "error_limit": "i:ppp",
    "error_free": "v:p",
    "engine_options_new": "p:",
    "engine_options_free": "v:p",
    "engine_options_set_languages": "i:ps",
    "engine_options_set_model_folder": "i:ps",
    "engine_options_set_threads": "i:pi",
    "engine_options_set_device": "i:ps",
    "engine_options_set_characters": "i:pis",
    "engine_options_add_hint": "i:pis",
    "engine_options_set_limit": "i:piq",
    "engine_warning_count": "z:p",
    "engine_warning": "s:pz",
    "installed_languages": "i:ppp",
    "names_count": "z:p",
    "names_at": "s:pz",
    "names_free": "v:p",
    "image_from_pixels": "i:piidiipp",
    "image_relabel": "i:pspipp",
    "image_page_count": "z:p",
    "image_free": "v:p",
    "cancel_new": "p:",
    "cancel_request": "v:p",
    "cancel_free": "v:p",
    "read_options_new": "p:",
    "read_options_free": "v:p",
    "read_options_set_layout": "i:pi",
    "read_options_set_effort": "i:pi",
    "read_options_set_force_ocr": "i:pi",
    "read_options_add_region": "i:pp",
    "read_options_set_timeout": "i:pq",
    "read_options_set_cancel": "i:pp",
    "job_new": "i:pppp",
    "job_room": "z:p",
    "job_add": "i:ppzp",
    "page_free": "v:p",
    "page_root": "p:p",
    "page_warning_count": "z:p",
    "page_warning_kind": "i:pz",
    "page_warning_message": "s:pz",
    "page_warning_box": "v:pzp",
    "node_box": "v:pp",
    "node_text": "s:p",
    "format_count": "z:",
    "format_name": "s:z",
    "format_extension": "s:z",
    "writer_options_new": "p:",
    "writer_options_free": "v:p",
    "writer_options_set_title": "i:ps",
    "writer_options_set_comment": "i:ps",
    "writer_options_set_resolution": "i:pi",
    "writer_options_set_flag": "i:pii",
    "writer_options_set_detail": "i:pi",
    "writer_new": "i:sppp",
    "writer_free": "v:p",
    "writer_set_output": "i:ppp",
    "writer_link_picture": "i:pps",
    "writer_skip": "i:pz",
    "writer_warning_count": "z:p",
    "writer_warning": "s:pz",
}

Output = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p, c_size_t)
PictureOutput = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p, c_void_p, c_size_t)
NativePoint = c_int32 * 2
NativeBox = c_int32 * 4

# The engine's option for each recto_limit, and its unit.
LIMITS = [("max_megapixels", 1_000_000), ("max_model_size", 1 << 20), ("max_line_length", 1),
          ("max_memory", 1 << 20), ("max_pages", 1)]


class _Functions:
    def __init__(self) -> None:
        for library, prototypes in (ctypes.CDLL(_PATH), SLOW), (ctypes.PyDLL(_PATH), QUICK):
            for name, prototype in prototypes.items():
                function = library["recto_" + name]
                function.restype = _TYPES[prototype[0]]
                function.argtypes = [_TYPES[letter] for letter in prototype[2:]]  # type: ignore
                setattr(self, name, function)


lib: Any = _Functions()
VERSION: str = lib.version().decode()


class Handle:
    """Owns an object of the library. ctypes takes it for the pointer."""

    __slots__ = "_as_parameter_", "_free", "process"

    def __init__(self, pointer: int | None, free: Callable[..., None]) -> None:
        self._as_parameter_ = pointer
        self._free = free
        self.process = os.getpid()
        if pointer is None:
            raise OutOfMemoryError("out of memory")

    def __del__(self, getpid: Callable[[], int] = os.getpid) -> None:
        # After fork(), freeing would wait for threads that the child does not have.
        if self.process == getpid():
            self._free(self._as_parameter_)


def call(function: Callable[..., int], *arguments: object) -> None:
    """Calls a function whose last parameter receives an error, and raises that."""
    error = c_void_p()
    if status := function(*arguments, ctypes.byref(error)):
        raise _exception(status, Handle(error.value, lib.error_free))


def create(function: Callable[..., int], free: Callable[..., None], *arguments: object) -> Handle:
    """The same for one that makes an object."""
    made = c_void_p()
    call(function, *arguments, ctypes.byref(made))
    return Handle(made.value, free)


def _exception(status: int, error: Handle) -> Error:
    message = lib.error_message(error)
    limit = c_int()
    if lib.error_limit(error, ctypes.byref(limit), None) and limit.value < len(LIMITS):
        described = ctypes.create_string_buffer(len(message) + 64)
        lib.error_describe(error, LIMITS[limit.value][0].encode(), described, len(described))
        message = described.value
    exception = ERRORS.get(status, Error)(message.decode(errors="backslashreplace"))
    if file := lib.error_file(error):
        exception.file = os.fsdecode(file)
    exception.page = lib.error_page(error) or None
    return exception


def check(status: int, option: str, value: object) -> None:
    """For the result of setting an option."""
    if status:
        raise ERRORS.get(status, Error)(f"{option} cannot be {value!r}")


def string(text: str | bytes, what: str) -> bytes:
    """C would end it at a NUL, and go on with the part before that."""
    if not isinstance(text, (str, bytes)):
        raise TypeError(f"{what} must be a string, not {type(text).__name__}")
    encoded = text.encode(errors="surrogateescape") if isinstance(text, str) else text
    if b"\0" in encoded:
        raise ArgumentError(f"{what} cannot hold a NUL")
    return encoded


def integer(value: int, what: str) -> int:
    """ctypes would drop its high bits."""
    if abs(operator.index(value)) >= 1 << 31:
        raise ArgumentError(f"{what} cannot be {value}")
    return operator.index(value)


def amount(value: float, unit: int, what: str) -> int:
    """In the library's unit. A positive amount stays positive."""
    if not value > 0:
        raise ArgumentError(f"{what} must be above 0, not {value}")
    return max(round(min(value * unit, 1 << 62)), 1)


def strings(count: Callable[..., int], at: Callable[..., bytes], owner: Handle) -> list[str]:
    return [at(owner, i).decode(errors="backslashreplace") for i in range(count(owner))]
