"""Unchanged clients on the stand-in for libtesseract, and beside it on the real library."""

import ctypes.util
import importlib.util
import json
import os
import re
import shlex
import sys
from unittest import SkipTest

from PIL import Image, ImageOps
from programs import (SAMPLE, SAMPLE_TEXT, SOURCE, TESSERACT, drawn, environment, need_program,
                      run, same)
from stand_in import IS_MAC, NAME, library, with_stand_in


def need_real_library():
    if IS_MAC or ctypes.util.find_library("tesseract") != NAME:
        raise SkipTest(f"Tesseract's {NAME} is not installed")


def exported(path):
    table = run("nm", *(["-gU"] if IS_MAC else ["-D", "--defined-only"]), path).stdout
    return {line.split()[-1].removeprefix("_" if IS_MAC else "") for line in table.splitlines()}


def test_it_exports_what_its_header_declares_and_no_more():
    header = (SOURCE / "src/libtesseract/capi.h").read_text()
    declared = set(re.findall(r"^(?!typedef)\w.*\b(Tess\w+)\(", header, re.MULTILINE))
    assert "TessVersion" in declared
    same(exported(library()) ^ declared, set())


def test_it_has_every_c_function_of_the_real_library():
    need_real_library()
    program = f"import ctypes; ctypes.CDLL('{NAME}'); print(open('/proc/self/maps').read())"
    maps = run(sys.executable, "-c", program).stdout
    wanted = {name for name in exported(re.search(r"/.*libtesseract.*", maps)[0])
              if name.startswith("Tess")}
    assert len(wanted) > 130
    same(wanted - exported(library()), set())


def test_a_c_program_sees_the_same_from_both_libraries():
    need_real_library()
    run(*shlex.split(os.environ.get("CC", "cc")), "-std=c99", "-Wall", "-Wextra", "-pedantic",
        "-Werror", "-I", SOURCE / "src", SOURCE / "tests/libtesseract/client.c", library(),
        "-Wl,--allow-shlib-undefined", "-o", "client", env=with_stand_in())
    page = drawn("Quay seven is open\nfrom 1200 today\n\n\n\nSecond block here")
    with open("pixels", "w+b") as pixels:
        pixels.write(page.tobytes())

        def output(env):
            pixels.seek(0)
            text = run("./client", *map(str, page.size), stdin=pixels, env=env).stdout
            return re.sub(r"~\d+", "~", text), [int(n) for n in re.findall(r"~(\d+)", text)]

        ours, our_numbers = output(with_stand_in())
        assert "content='recto " in open("out.hocr").read()
        real, real_numbers = output(environment(OMP_THREAD_LIMIT="1"))
        assert "content='tesseract " in open("out.hocr").read()
    assert "page [Quay seven is open\nfrom 1200 today\n\nSecond block here\n]" in ours
    for lines in zip(ours.splitlines(), real.splitlines(), strict=True):
        same(*lines)
    assert max(abs(a - b) for a, b in zip(our_numbers, real_numbers, strict=True)) <= 4


def pyocr(expression):
    """In a process of its own, since the search path for libraries is read at the start."""
    if not importlib.util.find_spec("pyocr"):
        raise SkipTest("pyocr is not installed")
    # Its builders also ask the command for its version.
    os.symlink(TESSERACT, "tesseract")
    env = {**with_stand_in(), "PATH": f"{os.getcwd()}:{os.environ['PATH']}"}
    program = ("import json; from PIL import Image\n"
               "from pyocr import builders, libtesseract as tool\n"
               "assert tool.get_version() == (5, 5, 0)\n"
               f"page = Image.open({str(SAMPLE)!r}); page.info['dpi'] = 300, 300\n"
               f"print(json.dumps({expression}))")
    result = run(sys.executable, "-c", program, env=env)
    same(result.stderr, "")
    return json.loads(result.stdout)


def test_pyocr_reads_text():
    same(pyocr("tool.image_to_string(page)").split(), SAMPLE_TEXT.split())


def test_pyocr_reads_lines_and_words_with_boxes_and_confidences():
    lines = pyocr("[[(w.content, w.position, w.confidence) for w in line.word_boxes] for line in "
                  "tool.image_to_string(page, 'eng', builders.LineBoxBuilder())]")
    same([" ".join(word[0] for word in line) for line in lines],
         [line for line in SAMPLE_TEXT.splitlines() if line])
    ink = ImageOps.invert(Image.open(SAMPLE).convert("L")).point(lambda level: level > 128)
    for text, ((left, top), (right, bottom)), confidence in sum(lines, []):
        assert 70 < confidence <= 100, (text, confidence)
        inside = ink.crop((left, top, right, bottom)).getbbox()
        margins = inside[0], inside[1], right - left - inside[2], bottom - top - inside[3]
        assert max(margins) <= 3, (text, margins)
        ink.paste(0, (left - 2, top - 2, right + 2, bottom + 2))
    same(ink.getbbox(), None)


def test_pyocr_finds_the_orientation():
    same(pyocr("[tool.can_detect_orientation()] + [tool.detect_orientation("
               "page.rotate(-angle, expand=True))['angle'] for angle in (0, 90, 180, 270)]"),
         [True, 0, 90, 180, 270])


def test_pyocr_writes_a_pdf():
    need_program("pdftotext", "pdfinfo")
    pyocr("tool.image_to_pdf(page, 'out', 'eng')")
    same(run("pdftotext", "-raw", "out.pdf", "-").stdout.split(), SAMPLE_TEXT.split())
    assert re.search(r"Recto .* 360 x 168 pts", run("pdfinfo", "out.pdf").stdout, re.DOTALL)
