"""recto-tesseract: Tesseract's grammar, files and messages."""

import os
import re
import subprocess
from pathlib import Path

from PIL import Image
from programs import (SAMPLE, SAMPLE_TEXT, TESSERACT, draw, drawn, files_under, need_language, run,
                      same, says, tesseract)


def test_text_goes_to_outbase_or_stdout() -> None:
    result = tesseract(SAMPLE, "o.txt")
    same((result.stdout, result.stderr, Path("o.txt.txt").read_text()), ("", "", SAMPLE_TEXT))
    for outbase in "-", "stdout":
        same(tesseract(SAMPLE, outbase, "-l", "eng").stdout, SAMPLE_TEXT)


def test_options_stand_before_the_input_or_after_outbase() -> None:
    draw("a.png", "harbour")
    same(tesseract("-l", "xyz", "--psm", "7", "a.png", "-", "-l", "eng").stdout, "harbour\n")
    same(tesseract("a.png", "-l", "eng").stderr, "read_params_file: Can't open eng\n")
    same(Path("-l.txt").read_text(), "harbour\n")
    same(tesseract("a.png", "o", "txt", "--psm", "7").stderr.count("Can't open"), 2)


def test_wrong_commands_fail() -> None:
    assert tesseract(status=1).stdout.startswith("Usage:")
    assert tesseract(SAMPLE, status=1).stdout.startswith("Usage:")
    for *options, complaint in [
            ["-psm", "3", "unknown command line argument '-psm'"], ["--psm=6", "unknown"],
            ["--psm", "unknown"], ["--psm", "14", "Invalid PSM"], ["--oem", "4", "Invalid OEM"],
            ["-c", "x", "Missing ="], ["--loglevel", "LOUD", "LOUD"], ["lstm.train", "training"],
            ["-c", "recto_effort=x", "best"], ["makebox", "lstmbox", "o.box"]]:
        says(tesseract(SAMPLE, "o", *options, status=1).stderr, complaint)
    same(os.listdir(), [])


def test_every_reading_mode() -> None:
    draw("a.png", "harbour")
    for mode in "1", "3", "4", "6", "7", "8", "9", "11", "12", "single_line":
        same((mode, tesseract("a.png", "-", "--psm", mode).stdout), (mode, "harbour\n"))
    drawn("harbour").crop((24, 28, 200, 82)).save("cut.png")
    same(tesseract("cut.png", "-", "--psm", "13").stdout, "harbour\n")
    same(tesseract(draw("b.png", "7"), "-", "--psm", "10").stdout, "7\n")


def test_a_zone_file_replaces_layout_analysis() -> None:
    draw("a.png", "first\n\nsecond\n\nthird")
    Path("a.uzn").write_text("  0 225\t200 70 Text\n0 20 200 70 Text\n")
    result = tesseract("a.png", "-", "--psm", "4")
    same((result.stdout, result.stderr), ("third\n\nfirst\n", "UZN file a.uzn loaded.\n"))
    same(tesseract("a.png", "-").stdout.split(), ["first", "second", "third"])
    Path("a.uzn").write_text("0 0 wide\n")
    says(tesseract("a.png", "-", "--psm", "4", status=1).stderr, "a.uzn", "WIDTH")


def test_formats_add_up_without_a_folder_of_configs() -> None:
    draw("a.png", "harbour")
    os.mkdir("out")
    tesseract("a.png", "out/o", "--tessdata-dir", "out", "-c", "tessedit_create_tsv=True",
              "hocr", "pdf", "alto", "page", "batch.nochop", "makebox", "unlv", "json", "markdown")
    same(list(files_under("out")), ["o.box", "o.hocr", "o.json", "o.md", "o.page.xml", "o.pdf",
                                    "o.tsv", "o.unlv", "o.xml"])


def test_variants_keep_their_formats_extension() -> None:
    draw("a.png", "name          value")
    tesseract("a.png", "o", "--psm", "6", "-c", "preserve_interword_spaces=1",
              "-c", "textonly_pdf=1", "pdf", "txt", "get.images")
    assert re.fullmatch(r"name {4,}value\n", Path("o.txt").read_text())
    assert b"/Image" not in Path("o.pdf").read_bytes()
    ink = Image.open("o.processed.tif")
    same((ink.mode, ink.size), ("1", Image.open("a.png").size))


def test_later_settings_beat_earlier_ones() -> None:
    draw("a.tif", "first", "second")
    Path("one").write_text("# comment\r\npage_separator\t<1>\r\n")
    Path("two").write_text("page_separator <2 2>\n")
    same(tesseract("a.tif", "-", "one").stdout, "first\n<1>second\n")
    same(tesseract("a.tif", "-", "one", "two").stdout, "first\n<2 2>second\n")
    same(tesseract("a.tif", "-", "-c", "page_separator=", "two").stdout, "first\nsecond\n")


def test_a_variable_may_be_set_after_a_config() -> None:
    result = tesseract(draw("a.tif", "first", "second"), "-", "quiet", "-c", "page_separator=|")
    same((result.stdout, result.stderr), ("first\n|second\n", ""))


def test_a_config_is_read_as_people_save_it() -> None:
    draw("a.tif", "first", "second")
    for saved in "# é\r\npage_separator |\r\n".encode("utf-16"), b"#\rpage_separator |\r":
        Path("config").write_bytes(saved)
        same(tesseract("a.tif", "-", "config").stdout, "first\n|second\n")
    Path("config").write_bytes(b"#\npage_separator \xa7\n")
    says(tesseract("a.tif", "-", "config", status=1).stderr, "config, line 2", "iconv")


def test_a_scan_is_not_replaced() -> None:
    draw("a.png", "first")
    scan = Path(draw("a.pdf", "second")).read_bytes()
    says(tesseract("a.png", "a", "pdf", status=1).stderr, "a.pdf", "recto_force")
    says(tesseract("a.png", "-", "-c", "debug_file=a.pdf", status=1).stderr, "a.pdf")
    same(Path("a.pdf").read_bytes(), scan)
    tesseract("a.png", "a", "-c", "recto_force=1", "pdf", "get.images")
    tesseract("a.png", "a", "pdf", "get.images")
    assert Path("a.pdf").read_bytes() != scan


def test_a_config_or_a_word_list_is_not_replaced() -> None:
    Path("mine.txt").write_text("page_separator\n")
    for words in ["mine.txt"], ["--user-words", "mine.txt", "-c", "recto_force=1"]:
        says(tesseract(SAMPLE, "mine", *words, status=1).stderr, "mine.txt", "overwritten")
    same(files_under(), {"mine.txt": b"page_separator\n"})


def test_only_unknown_variables_earn_a_warning() -> None:
    draw("a.png", "harbour")
    same(tesseract("a.png", "-", "-c", "textord_heavy_nr=1", "-c", "chop_enable=F").stderr, "")
    # OCRmyPDF gives up at the words "parameter not found".
    same(tesseract("a.png", "-", "-c", "tessedit_char_whitelst=1").stderr,
         "Warning: The parameter 'tessedit_char_whitelst' was not found.\n")


def test_character_lists_and_hints() -> None:
    draw("a.png", "Gate 1047")
    same(tesseract("a.png", "-", "digits").stdout.split()[-1], "1047")
    text = tesseract("a.png", "-", "-c", "tessedit_char_blacklist=G4",
                     "-c", "tessedit_char_unblacklist=4").stdout
    assert "G" not in text and "1047" in text, text
    result = tesseract("a.png", "-", "--user-words", "missing.txt")
    same(result.stdout, "Gate 1047\n")
    says(result.stderr, "Error: failed to load missing.txt")


def test_a_user_word_that_the_model_cannot_spell_is_reported() -> None:
    draw("a.png", "harbour")
    Path("words").write_text("harbour\nЖукаш\n")
    result = tesseract("a.png", "-", "--user-words", "words")
    same(result.stdout, "harbour\n")
    says(result.stderr, "Warning: words, line 2: 'Жукаш' is skipped", "U+0416")


def test_pages_of_a_tiff() -> None:
    draw("a.tif", "first", "second")
    same(tesseract("a.tif", "-").stderr, "Page 1\nPage 2\n")
    same(tesseract("a.tif", "-", "quiet").stderr, "")
    tesseract("a.tif", "-", "logfile")
    same(Path("tesseract.log").read_text(), "Page 1\nPage 2\n")
    same(tesseract("a.tif", "-", "-c", "tessedit_page_number=1").stdout, "second\n")
    same(tesseract("a.tif", "-", "-c", "tessedit_page_number=2").stdout, "")


def test_lists_and_standard_input() -> None:
    Path("list").write_text(f"{draw('a.png', 'first')}\r\n{draw('b c.png', 'second')}\r\n")
    result = tesseract("list", "-")
    same(result.stdout, "first\n\fsecond\n")
    same(result.stderr, "Page 0 : a.png\nPage 1 : b c.png\n")
    same(tesseract("stdin", "-", input="a.png\nb c.png").stdout, "first\n\fsecond\n")
    with open("a.png", "rb") as image:
        same(tesseract("-", "-", stdin=image).stdout, "first\n")
    result = tesseract("-", "o", input="a.png\nmissing.png\nb c.png\n", status=1)
    assert "missing.png" in result.stderr
    same(Path("o.txt").read_text(), "first\n\fsecond\n")


def test_a_streamed_list_is_answered_line_by_line() -> None:
    need_language("eng")
    with subprocess.Popen([TESSERACT, "-", "-", "-c", "stream_filelist=1", "quiet"], text=True,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdin and child.stdout
        for text, answer in ("first", "first\n"), ("second", "\fsecond\n"):
            print(draw(f"{text}.png", text), file=child.stdin, flush=True)
            same(child.stdout.readline(), answer)
    same(child.returncode, 0)


def test_languages_that_load_are_enough() -> None:
    draw("a.png", "harbour")
    result = tesseract("a.png", "-", "-l", "xyz+eng+osd")
    same(result.stdout, "harbour\n")
    says(result.stderr, "Failed loading language 'xyz'")
    says(tesseract("a.png", "-", "-l", "xyz", status=1).stderr, "Could not initialize tesseract",
         "Failed loading language 'xyz'", "tesseract-ocr-xyz")


def test_lost_output_is_a_failure() -> None:
    says(tesseract(SAMPLE, "nowhere/o", status=1).stderr, "nowhere/o.txt")
    says(tesseract("missing.png", "o", status=1).stderr, "missing.png")
    Path("notes.png").write_text("no image, and no list of them\n")
    says(tesseract("notes.png", "o", status=1).stderr, "notes.png", "not an image")
    Path("huge.pgm").write_text("P5 40000 40000 255\n")
    says(tesseract("huge.pgm", "o", status=1).stderr, "Image too large", "huge.pgm")
    Path("list.txt").write_text(f"{SAMPLE}\n")
    says(tesseract("list.txt", "list", status=1).stderr, "list.txt", "overwritten")
    same(list(files_under()), ["huge.pgm", "list.txt", "notes.png"])


def test_reports_have_the_shapes_that_clients_parse() -> None:
    first, *others = run(TESSERACT, "--version").stdout.splitlines()
    assert re.fullmatch(r"tesseract 5\.\d+\.\d+", first) and others[0].startswith(" recto ")
    assert all(line.startswith(" ") for line in others)

    result = tesseract("--list-langs")
    header, *names = result.stdout.splitlines()
    assert re.fullmatch(rf'List of available languages in "/.*/" \({len(names)}\):', header)
    assert names == sorted(names) and {"eng", "osd"} <= set(names) and not result.stderr

    table = tesseract("--print-parameters", "digits").stdout
    assert table.startswith("Tesseract parameters:\n")
    assert "\ntessedit_char_whitelist\t0123456789-.\t" in table
