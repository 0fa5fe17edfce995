"""recto-train's lines, eval and inspect, and the files that Tesseract's own tools make."""

import os
import re
import shutil
from pathlib import Path
from typing import Any

from PIL import Image, ImageOps

from programs import (TRAIN, Result, Word, draw, drawn, environment, files_under, need_language,
                      need_program, recto, run, same, says)

FIRST = "The ferry leaves at six"
SECOND = "Bring your bicycle along"
FLAWLESS = "Character error:  0.00% (0 of 47)\n"


def train(*arguments: Word, **options: Any) -> Result:
    need_language("eng")
    return run(TRAIN, *arguments, **options)


def drafts(folder: str) -> dict[str, str]:
    return {path.name: path.read_text() for path in sorted(Path(folder).glob("*.gt.txt"))}


def make_set(folder: str) -> None:
    for name, text in [("a", FIRST), ("b", SECOND)]:
        Path(folder).mkdir(exist_ok=True)
        page = drawn(text)
        page.crop((20, 25, page.width - 20, page.height - 20)).save(f"{folder}/{name}.png")
        Path(f"{folder}/{name}.gt.txt").write_text(text + "\n")


def test_lines_are_cut_level_and_dark_on_light() -> None:
    page = drawn(f"{FIRST}\n{SECOND}")
    for name, image in [
            ("plain", page), ("negative", ImageOps.invert(page)),
            ("sideways", page.rotate(90, expand=True)),
            ("skewed", page.rotate(8, Image.BICUBIC, expand=True, fillcolor=255))]:
        image.save(f"{name}.png")
        says(train("lines", f"{name}.png", "-o", name).stderr, "wrote 2 lines of 1 page")
        same(drafts(name), {f"{name}_0001.gt.txt": FIRST + "\n",
                            f"{name}_0002.gt.txt": SECOND + "\n"})
        line = Image.open(f"{name}/{name}_0002.png")
        assert 40 < line.height < 70 and line.getpixel((0, 0)) > 200, (name, line.size)
        assert train("eval", "eng", name).stdout.startswith(FLAWLESS), name


def test_lines_never_touches_a_page_that_is_being_corrected() -> None:
    draw("scans/book.tif", f"{FIRST}\n{SECOND}", SECOND)
    train("lines", "scans", "--pages", "1", "-o", "set")
    Path("set/book-p0001_0001.gt.txt").write_text("corrected")
    for path in Path("set").glob("*_0002.*"):
        path.unlink()
    before = files_under("set")
    assert "book.tif, page 1: skipped" in train("lines", "scans", "-o", "set").stderr
    same(drafts("set"), {"book-p0001_0001.gt.txt": "corrected",
                         "book-p0002_0001.gt.txt": SECOND + "\n"})
    assert before.items() <= files_under("set").items()


def test_lines_keeps_inputs_of_one_name_apart_and_goes_on_after_a_bad_one() -> None:
    Path("bad.png").write_text("no image")
    result = train("lines", "-q", draw("a/1.png", FIRST), "bad.png", draw("b/1.png", SECOND),
                   "-o", "set", status=1)
    says(result.stderr, "recto-train: bad.png: ")
    same(drafts("set"), {"a-1-png_0001.gt.txt": FIRST + "\n", "b-1-png_0001.gt.txt": SECOND + "\n"})


def test_eval_takes_any_languages_that_recto_does() -> None:
    need_language("deu")
    make_set("set")
    Path("eng").write_text("a file that has the name of a language")
    for languages in ["eng", "eng+eng", "eng+", " eng", "eng+~deu", "deu+eng+~deu", "eng+deu"]:
        assert train("eval", languages, "set").stdout.startswith(FLAWLESS), languages
    assert train("eval", "set").stdout.startswith(FLAWLESS)
    Path("set/a.gt.txt").write_text("Größe ⅞")
    for languages, unknown in [("tesseract/eng+tesseract/eng", "ß ö ⅞"),
                               ("tesseract/eng+tesseract/deu", "⅞")]:
        same(re.findall("Not in the model: +(.*)", train("eval", languages, "set").stdout),
             [unknown])


def test_eval_counts_errors_and_names_what_it_left_out() -> None:
    make_set("set")
    Path("set/a.gt.txt").write_text("The ferry leaves at ſix\r\n", encoding="utf-16")
    shutil.copy("set/b.png", "set/c.png")
    result = train("eval", "tesseract/eng", "set", "--html", "worst.html")
    same(result.stdout, "Character error:  2.13% (1 of 47)\n"
                        "Word error:       11.11% (1 of 9)\n"
                        "Lines:            2 (1 without an error)\n"
                        "Left out:         1\n"
                        "Not in the model: ſ\n\n"
                        "Commonest confusions:\n"
                        "      1  'ſ' read as 's'\n")
    says(result.stderr, "set/c.png: it has no transcription", "c.gt.txt")
    page = Path("worst.html").read_text()
    assert "set/a.png" in page and "set/b.png" not in page and "<ins>ſ</ins>ix" in page
    same(train("eval", "-j3", "tesseract/eng", "set", "-o", "-").stdout, page)


def test_pages_that_recto_wrote_are_ground_truth() -> None:
    draw("scan.png", f"{FIRST}\n{SECOND}")
    for kind in ["page", "alto"]:
        recto("scan.png", "-f", kind, "-o", f"{kind}.xml")
        assert train("eval", "eng", f"{kind}.xml").stdout.startswith(FLAWLESS), kind


def test_inspect_describes_a_model() -> None:
    text = train("inspect", "eng").stdout
    assert re.search(r"^Network: +\[1,36,0,1 Ct3,3,16 Mp3,3 Lfys\d+ .* O1c\d+\]$", text, re.M), text
    assert "Dictionaries:     words (" in text and " a b c d " in " ".join(text.split()), text
    same(train("inspect", "tesseract/eng").stdout.split("\n")[1:], text.split("\n")[1:])


def test_wrong_commands_and_files_get_one_line() -> None:
    make_set("set")
    os.mkdir("empty")
    Path("new.checkpoint").write_text("Recto checkpoint")
    before = files_under()
    cases: list[tuple[int, list[str], str]] = [
        (2, [], "name a command"),
        (2, ["learn"], "no command 'learn'"),
        (2, ["eval", "eng"], "name a model and its ground truth"),
        (2, ["inspect", "eng+deu"], "name one model"),
        (2, ["eval", "--fast"], "see recto-train eval --help"),
        (2, ["eval", "eng", "set", "-o", "set/a.gt.txt"], "would replace it"),
        (2, ["lines", "set/a.png"], "-o lines/"),
        (2, ["lines", "set", "-o", "set/"], "among the pages"),
        (1, ["eval", "eng", "nowhere"], "nowhere: no such file or folder"),
        (1, ["eval", "eng", "empty"], "empty: no line can be used"),
        (1, ["eval", "xyz", "set"], "no model for the language 'xyz'"),
        (1, ["lines", "set/a.png", "-o", "set/b.png"], "set/b.png: cannot write in the folder"),
        (1, ["inspect", "new.checkpoint"], "--resume"),
        (1, ["inspect", "set/a.png"], "set/a.png: it is not a .traineddata file")]
    for status, words, part in cases:
        says(train(*words, status=status).stderr, "recto-train: ", part)
    same(files_under(), before)


def stock(*command: Word) -> str:
    return run(*command, env=environment(OMP_THREAD_LIMIT="1")).stdout


def test_files_go_back_and_forth_with_tesseracts_tools() -> None:
    need_program("tesseract", "lstmtraining", "combine_tessdata")
    make_set("set")
    for name, text in [("a", FIRST), ("b", SECOND)]:
        width, height = Image.open(f"set/{name}.png").size
        box = f"0 0 {width} {height} 0"
        Path(f"set/{name}.box").write_text(f"WordStr {box} #{text}\n\t {box}\n")
        stock("tesseract", f"set/{name}.png", name, "--psm", "13", "lstm.train")
    Path("list").write_text("a.lstmf\nb.lstmf\n")
    assert train("eval", "eng", "list").stdout.startswith(FLAWLESS)

    train("fit", "--from", "eng", "--data", "list", "--epochs", "1", "--float",
          "-o", "ours.traineddata")
    stock("combine_tessdata", "-e", "ours.traineddata", "ours.lstm")
    stock("lstmtraining", "--continue_from", "ours.lstm", "--traineddata", "ours.traineddata",
          "--train_listfile", "list", "--max_iterations", "2", "--model_output", "ours")
    assert "Characters from:  ours.traineddata" in train("inspect", "ours_checkpoint").stdout

    train("fit", "--from", "ours_checkpoint", "--data", "list", "--epochs", "1",
          "-o", "last.traineddata")
    same(stock("tesseract", "set/a.png", "-", "--tessdata-dir", ".", "-l", "last",
               "--psm", "13").strip(), FIRST)
