"""recto: options for reading, and bad input."""

import json
import os
from pathlib import Path

from PIL import Image
from programs import (RECTO, SAMPLE, SAMPLE_TEXT, SOURCE, draw, drawn, environment, need_language,
                      recto, run, same, says)


def test_the_sample_reads_exactly_and_in_silence() -> None:
    result = recto(SAMPLE)
    same((result.stdout, result.stderr), (SAMPLE_TEXT, ""))


def test_the_readme_shows_what_its_picture_gives() -> None:
    text = recto(SOURCE / "examples/notice.png").stdout
    assert f"$ recto examples/notice.png\n{text}```" in (SOURCE / "README.md").read_text("utf-8")


def test_output_is_the_same_for_every_isa_and_thread_count() -> None:
    draw("book.tif", SAMPLE_TEXT, "second page", "third page")
    expected = recto("-f", "tsv", "--threads", "1", "book.tif").stdout
    assert "\tLighthouse\n" in expected
    isas = recto("--list-isas").stdout.split()
    same(isas[0], "scalar")
    for isa in isas:
        same(recto("-f", "tsv", "book.tif", env=environment(RECTO_ISA=isa)).stdout, expected)
    for threads in "2", "7":
        same(recto("-f", "tsv", "-j", threads, "book.tif").stdout, expected)


def test_standard_input() -> None:
    with open(draw("a.png", "from a pipe"), "rb") as image:
        same(recto("-", stdin=image).stdout, "from a pipe\n")
    says(recto("-", status=1).stderr, "standard input", "empty")


def test_inputs_make_one_document() -> None:
    text = recto(draw("a.png", "first"), draw("b.tif", "second", "third")).stdout
    same(text, "first\n\fsecond\n\fthird\n")


def test_chosen_pages_keep_their_numbers() -> None:
    book = draw("book.tif", "first", "second", "third", "fourth", "fifth")
    same(recto("--pages", "2-3", book).stdout, "second\n\fthird\n")
    rows = [row.split("\t") for row in recto("--pages=2,4-", "-ftsv", book).stdout.splitlines()]
    same([(row[1], row[11]) for row in rows if row[0] == "5"],
         [("2", "second"), ("4", "fourth"), ("5", "fifth")])
    says(recto("--pages", "9", book, status=1).stderr, "book.tif", "only 5 pages")


def test_a_region_keeps_the_pages_coordinates() -> None:
    page = Image.new("L", (900, 400), 255)
    page.paste(drawn("outside"), (0, 0))
    page.paste(drawn("inside"), (500, 250))
    page.save("a.png")
    rows = recto("--region", "480,240,420,160", "-f", "tsv", "a.png").stdout.splitlines()
    (word,) = [row.split("\t") for row in rows if row.startswith("5\t")]
    same(word[11], "inside")
    assert 525 <= int(word[6]) <= 540 and 280 <= int(word[7]) <= 295, word


def test_layouts_and_efforts() -> None:
    draw("a.png", "harbour")
    for layout in "auto", "column", "block", "line", "word", "sparse":
        same((layout, recto("--layout", layout, "a.png").stdout), (layout, "harbour\n"))
    for effort in "fast", "normal", "best":
        same(recto("--effort", effort, "a.png").stdout, "harbour\n")


def test_character_lists() -> None:
    draw("a.png", "Gate 1047")
    same(recto("--whitelist", "0123456789", "a.png").stdout.split()[-1], "1047")
    text = recto("--blacklist", "G0", "a.png").stdout
    assert "ate" in text and not set(text) & set("G0"), text


def test_timings_and_drawings_leave_the_text_alone() -> None:
    result = recto("--timings", "--draw", "seen.png", SAMPLE)
    same(result.stdout, SAMPLE_TEXT)
    assert "network" in result.stderr and "total, CPU" in result.stderr
    same(Image.open("seen.png").format, "PNG")


def test_each_bad_file_gets_one_line() -> None:
    Path("empty.png").touch()
    Path("cut.png").write_bytes(SAMPLE.read_bytes()[:60])
    Path("notes.png").write_text("not an image at all\n")
    for name, cause in [("missing.png", "o such file"), ("empty.png", "empty"),
                        ("cut.png", "ends"), ("notes.png", "not an image")]:
        result = recto(name, status=1)
        says(result.stderr, f"recto: {name}: ", cause, "; ")
        same(result.stdout, "")
    says(recto("two\nlines\x1b.png", status=1).stderr, "two?lines?.png")


def test_bad_models_get_one_line() -> None:
    says(recto("-l", "xyz", SAMPLE, status=1).stderr, "'xyz'", "eng", "tesseract-ocr-xyz")
    Path("eng.traineddata").write_bytes(b"\x18\0\0\0" + bytes(range(200)))
    says(recto("--tessdata-dir", ".", SAMPLE, status=1).stderr, "eng.traineddata", "; ")


def test_a_wrong_command_does_nothing() -> None:
    for *arguments, complaint in [
            ["--colour", "--colour"], ["-Z", "-Z"], ["--lang", "needs LANG"],
            ["--resume=yes", "no value"], ["-f", "docx", "txt, tsv"], ["-o", "a.docx", "-f"],
            ["--pages", "5-2", "2-5"], ["--pages", "0", "from 1"], ["--shard", "0/4", "I/N"],
            ["--shard", "5/4", "I/N"], ["--region", "1,2,3", "WIDTH"], ["--layout", "x", "sparse"],
            ["--effort", "x", "best"], ["-j", "-1", "threads"], ["--timeout", "nan", "seconds"],
            ["-ftxt", "-ftsv", "--output-dir"], ["-oa.txt", "-dout", "not both"],
            ["-fbox", "-flstmbox", "-dout", ".box"], ["--resume", "--output-dir"],
            ["--tessdata-dir", "nowhere", "folder"]]:
        says(run(RECTO, SAMPLE, *arguments, status=2).stderr, complaint)
    says(run(RECTO, status=2).stderr, "--help")
    same(os.listdir(), [])


def test_information() -> None:
    need_language("eng")
    assert run(RECTO, "--version").stdout.startswith("recto 0.")
    assert run(RECTO, "--help").stdout.startswith("Usage: recto ")
    formats = run(RECTO, "--list-formats").stdout
    assert "\nhocr        .hocr " in formats and " .processed.tif " in formats


def test_user_entries_that_no_model_can_spell_are_reported() -> None:
    need_language("rus")
    draw("a.png", "harbour")
    Path("words").write_bytes("harbour\r\n\r\nгавань\r\n".encode("utf-16"))
    Path("patterns").write_text("A\\d\n₿\\d\\*\n")
    result = recto("a.png", "--user-words", "words", "--user-patterns", "patterns")
    same(result.stdout, "harbour\n")
    word, pattern = result.stderr.splitlines(keepends=True)
    says(word, "warning: words, line 3: 'гавань' is skipped, since the model lacks 'г'")
    says(pattern, "warning: patterns, line 2: '₿\\d\\*' is skipped")
    same(recto("a.png", "--user-words", "words", "-l", "eng+rus").stderr, "")


def test_hindi_has_the_digit_one() -> None:
    need_language("hin")
    same(recto(draw("a.png", "1947 12 31"), "-l", "hin").stdout, "1947 12 31\n")


def test_the_language_of_a_page_is_found_and_reported() -> None:
    text = "Le bateau quitte le port très tôt le matin,\net nous serons chez vous avant midi."
    draw("a.png", text)
    for options, listed in [([], ["fra"]), (["-l", "de+fr-CA"], ["deu", "fra"])]:
        page = json.loads(recto("a.png", "-f", "json", *options).stdout)["pages"][0]
        same((page["language"], page["languages"]), ("fra", listed))
    assert " lang='fra'" in recto("a.png", "-f", "hocr").stdout
    recto("a.png", "-o", "a.pdf")
    assert b"/Lang(fr)" in Path("a.pdf").read_bytes()
    assert {"fra", "vie", "isl"} <= set(recto("--list-langs").stdout.split())


def test_a_model_in_the_users_folder_wins_for_its_language_alone() -> None:
    Path("fra.traineddata").write_text("<html>")
    draw("a.png", "Le bateau quitte le port très tôt le matin,\net nous serons chez vous à midi.")
    for options in [], ["-l", "fr"]:
        says(recto("--tessdata-dir", ".", "a.png", *options, status=1).stderr, "fra.traineddata")
    recto("--tessdata-dir", ".", "a.png", "-l", "builtin")
    same(recto("--tessdata-dir", ".", SAMPLE).stdout, SAMPLE_TEXT)


def test_a_whitelist_does_not_start_a_search_for_another_script():
    need_language("jpn")
    page = json.loads(recto("--whitelist", "0123456789.-", "-f", "json", SAMPLE).stdout)["pages"][0]
    assert "jpn" not in page["languages"], page["languages"]
