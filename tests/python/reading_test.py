"""recto_ocr: sources, options, results and errors."""

import io
import json
import os
import pickle
import random
import re
import sys
import warnings
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from package import need_module, raises, recto_ocr
from programs import SAMPLE, SOURCE, draw, drawn, files_under, need_program, recto, run, same

read = recto_ocr.read
TEXT = "The harbour opens early"


def summary(words):
    return [(word.text, list(word.box), word.confidence) for word in words]


def command_words(*arguments):
    return [(word["text"], word["box"], word["confidence"])
            for page in json.loads(recto(*arguments, "-f", "json").stdout)["pages"]
            for block in page["blocks"] for paragraph in block["paragraphs"]
            for line in paragraph["lines"] for word in line["words"]]


def ruled_table(rows):
    page = Image.new("L", (1500, 70 * len(rows) + 200), 255)
    pen, font = ImageDraw.Draw(page), ImageFont.truetype("DejaVuSans.ttf", 34)
    for y, row in enumerate(rows):
        for x, text in enumerate(row):
            left, top = 150 + 400 * x, 100 + 70 * y
            pen.rectangle((left, top, left + 400, top + 70), outline=0, width=2)
            pen.text((left + 20, top + 14), text, font=font)
    return page


def test_the_prototypes_are_those_of_the_header():
    header = re.sub(r"/\*.*?\*/", "", (SOURCE / "include/recto/recto.h").read_text(), flags=re.S)

    def letter(declaration):
        if "*" in declaration:
            return "s" if declaration.startswith("const char*") else "p"
        letters = {"void": "v", "size_t": "z", "ptrdiff_t": "d", "int64_t": "q", "double": "?"}
        return letters.get(declaration.split()[0], "i")

    declared = {name: letter(result) + ":" + "".join(
        letter(parameter.strip()) for parameter in parameters.split(",") if parameter != "void")
        for result, name, parameters in re.findall(r"RECTO_API (.*?) recto_(\w+)\(([^)]*)", header)}
    ours = recto_ocr._native.SLOW | recto_ocr._native.QUICK
    same({name: declared[name] for name in ours}, ours)
    same(len(re.findall(r"RECTO_WARNING_\w+ = ", header)), len(recto_ocr._results._WARNING_KINDS))


def test_words_and_text_equal_the_commands():
    document = read(SAMPLE)
    same(document.text, recto(SAMPLE).stdout)
    same(document.markdown, recto(SAMPLE, "-f", "md").stdout)
    same(summary(document.words), command_words(SAMPLE))
    page, = document.pages
    same((page.width, page.height), Image.open(SAMPLE).size)
    same([line.text for line in page.lines], [line for line in page.text.splitlines() if line])
    for word in page.words:
        same("".join(character.text for character in word.characters), word.text)


def test_roles_and_styles_are_those_of_the_json():
    paths = [SOURCE / f"tests/golden/pages/{name}.eng.png" for name in ("bulletin", "specks")]
    with warnings.catch_warnings(record=True):
        document = recto_ocr.Document(page for path in paths for page in read(path))
    written = json.loads(document.export("json"))["pages"]
    paragraphs = [paragraph for page in written for block in page["blocks"]
                  for paragraph in block["paragraphs"]]
    same([(each.role, each.level, each.marker) for each in document.paragraphs],
         [(each.get("role", "table"), each.get("level", 0), each.get("marker", ""))
          for each in paragraphs])
    assert len({each.role for each in document.paragraphs}) > 1
    same([(word.bold, word.italic) for word in document.words],
         [("bold" in word, "italic" in word) for paragraph in paragraphs
          for line in paragraph["lines"] for word in line["words"]])
    same([line.text for line in document.rejected_lines],
         [line["text"] for page in written for line in page.get("rejected_lines", ())])


def test_every_format_equals_the_commands():
    draw("in.tiff", "first page", "second page", "third page")
    for pages, chosen in (None, "1-"), ([3, 1], "1,3"), ([2], "2"):
        document = read("in.tiff", pages=pages)
        same(document.text, recto("in.tiff", "--pages", chosen).stdout)
        for name in recto_ocr.FORMATS.keys() - ({"page"} if chosen != "2" else set()):
            with open("expected", "wb") as file:
                recto("in.tiff", "--pages", chosen, "-f", name, "--title", "Zoë", stdout=file)
            assert document.export(name, title="Zoë") == Path("expected").read_bytes(), name


def test_options_do_what_the_commands_do():
    path = draw("a.png", "Room 101 is open\nGate 47 is shut")
    plain = summary(read(path).words)
    for engine, options, arguments in [
            ({"whitelist": "0123456789"}, {}, ["--whitelist", "0123456789"]),
            ({"blacklist": "o"}, {}, ["--blacklist", "o"]),
            ({}, {"layout": "raw-line"}, ["--layout", "raw-line"]),
            ({}, {"regions": [(0, 80, 400, 130), (0, 0, 160, 80)]},
             ["--region", "0,80,400,50", "--region", "0,0,160,80"])]:
        with warnings.catch_warnings(record=True):
            found = summary(recto_ocr.Engine(**engine).read(path, **options).words)
        same(found, command_words(path, *arguments))
        assert found != plain, arguments


def test_every_kind_of_source_gives_the_same_words():
    numpy = need_module("numpy")
    path = draw("a.png", TEXT)
    data, image = Path(path).read_bytes(), Image.open(path)
    grey = numpy.asarray(image)
    expected = summary(read(path).words)
    same([word[0] for word in expected], TEXT.split())
    with open(path, "rb") as file:
        for number, source in enumerate([
                Path(path), data, bytearray(data), memoryview(data), io.BytesIO(data), file, image,
                *(image.convert(mode) for mode in ("RGB", "RGBA", "LA", "P", "CMYK", "I", "F")),
                Image.fromarray(grey.astype("uint16") * 257), grey, grey[..., None], grey / 255,
                grey.astype(int), grey.astype("uint16") * 257, numpy.asfortranarray(grey),
                numpy.asarray(image.convert("RGB"))[..., ::-1]]):
            same((number, summary(read(source).words)), (number, expected))
    for source in image.convert("1", dither=0), grey > 128, (grey / 255 - 0.5) / 0.2:
        same(read(source).text, TEXT + "\n")


def test_a_pillow_image_keeps_its_orientation_resolution_and_transparency():
    exif = Image.Exif()
    exif[0x0112] = 2
    drawn(TEXT).transpose(Image.FLIP_LEFT_RIGHT).save("a.png", exif=exif, dpi=(200, 200))
    page, = read(Image.open("a.png")).pages
    same((page.text, page.mirrored, page.resolution), (TEXT + "\n", True, (200, 200)))
    clear = Image.new("LA", drawn(TEXT).size)
    clear.putalpha(drawn(TEXT).point(lambda level: 255 - level))
    same(read(clear).text, TEXT + "\n")
    with warnings.catch_warnings(record=True) as heard:
        same(read(Image.open(draw("two.tif", "first", "second"))).text, "first\n")
    assert "give its path" in str(heard[0].message)


def test_a_pdf_is_read_with_its_password_and_saved_searchable():
    need_program("qpdf", "pdftotext")
    drawn(TEXT).save("scan.pdf", resolution=300)
    read("scan.pdf").save("out.pdf")
    recto("scan.pdf", "-o", "expected.pdf")
    same(Path("out.pdf").read_bytes(), Path("expected.pdf").read_bytes())
    same(run("pdftotext", "out.pdf", "-").stdout.split(), TEXT.split())
    run("qpdf", "--encrypt", "grüß", "owner", "256", "--", "scan.pdf", "locked.pdf")
    with raises(recto_ocr.PasswordError, "locked.pdf"):
        read("locked.pdf")
    same(read(Path("locked.pdf").read_bytes(), password="grüß").text, TEXT + "\n")


def test_a_table_becomes_a_data_frame():
    need_module("pandas")
    rows = [["Item", "Account", "Price"], ["Rope", "00731", "12.50"], ["Lantern", "00412", ""],
            ["Anchor", "00958", "1,340.75"], ["Chain", "00164", "88.25"]]
    table, = read(ruled_table(rows)).tables
    same(table.rows, rows)
    frame = table.to_pandas()
    same(list(frame.columns), rows[0])
    same(list(frame["Account"]), ["00731", "00412", "00958", "00164"])
    same((frame["Price"].sum(), frame["Price"].isna().sum()), (1441.5, 1))


def test_a_table_that_runs_on_is_one_table():
    header = ["Item", "Account", "Price"]
    first = [["Rope", "731", "12.50"], ["Lantern", "412", "7.25"], ["Anchor", "958", "40.75"]]
    second = [["Chain", "164", "88.25"], ["Sail", "275", "9.50"], ["Compass", "386", "3.75"]]
    ruled_table([header] + first).save("a.tif", save_all=True,
                                       append_images=[ruled_table([header] + second)])
    document = read("a.tif")
    same([table.rows for table in document.tables], [[header] + first + second])
    same([cell.page for cell in document.tables[0].cells], [1] * 12 + [2] * 9)
    same([table.rows for table in document.pages[1].tables], [[header] + second])


def test_pictures_are_saved_and_linked_as_the_command_does():
    text = Image.open(SAMPLE).convert("L")
    page = Image.new("L", (text.width, text.height + 500), 255)
    page.paste(text)
    noise = Image.frombytes("L", (40, 30), random.Random(1).randbytes(1200))
    page.paste(noise.resize((500, 400), Image.BICUBIC).point(lambda level: level // 2),
               (100, text.height + 50))
    page.save("a b.png")
    document = read("a b.png")
    picture, = document.pictures
    same(Image.open(io.BytesIO(picture.png)).size, (picture.box.width, picture.box.height))
    os.mkdir("ours")
    os.mkdir("its")
    document.save("ours/a.md", "ours/a.json", pictures="ours/figures", detail="line")
    recto("a b.png", "-o", "its/a", "-f", "md,json", "--pictures", "its/figures", "--detail=line")
    assert files_under("ours") == files_under("its") and len(files_under("ours")) == 3


def test_a_page_shows_its_boxes_in_a_notebook():
    picture, _ = read(SAMPLE).pages[0]._repr_png_()
    recto(SAMPLE, "--draw", "expected.png")
    same(Image.open(io.BytesIO(picture)).tobytes(), Image.open("expected.png").tobytes())


def test_errors_are_typed_and_name_the_file():
    Path("text.png").write_text("not a picture")
    draw("two.tif", "first", "second")
    with raises(FileNotFoundError, "missing.png") as caught:
        read("missing.png")
    copy = pickle.loads(pickle.dumps(caught[0]))
    same((type(copy), str(copy), copy.file),
         (recto_ocr.MissingFileError, str(caught[0]), "missing.png"))
    with raises(recto_ocr.BadImageError, "text.png"):
        read("text.png")
    with raises(recto_ocr.MissingModelError, "xyz"):
        read("two.tif", "xyz")
    with raises(recto_ocr.LimitError, "two.tif, page 2", "max_megapixels") as caught:
        recto_ocr.Engine(max_megapixels=0.001).read("two.tif", pages=[2])
    same((caught[0].file, caught[0].page), ("two.tif", 2))
    with raises(recto_ocr.TimedOutError):
        read(Image.open(SAMPLE).resize((5000, 5000)), timeout=0.001)


def test_wrong_arguments_are_refused():
    numpy = need_module("numpy")
    path = draw("a.png", TEXT)
    for options in [{"layout": "lines"}, {"pages": [0]}, {"pages": []}, {"pages": [2]},
                    {"timeout": 0}, {"regions": (0, 0, 9, 9)}, {"regions": []},
                    {"regions": [(0, 0, 1 << 32 | 9, 9)]}, {"errors": "ignore"}]:
        with raises(recto_ocr.ArgumentError):
            read(path, **options)
    for settings in [{"threads": -1}, {"device": "gpu"}, {"tessdata_dir": "missing"},
                     {"max_pages": 0}, {"lang": "eng\0deu"}]:
        with raises(recto_ocr.ArgumentError, next(iter(settings))):
            recto_ocr.Engine(**settings)
    for source in [path + "\0.txt", numpy.zeros((3, 40, 50)), numpy.zeros((0, 9), "uint8"),
                   numpy.full((9, 9), numpy.nan), Image.new("L", (0, 9))]:
        with raises(recto_ocr.ArgumentError):
            read(source)
    with open(path) as text:
        for source, advice in ([path], "read_many"), (text, "'rb'"):
            with raises(TypeError, advice):
                read(source)
    with raises(TypeError, "Engine()"):
        read(path, whitelist="0")


def test_damage_is_a_warning_that_points_at_the_caller():
    Image.open(SAMPLE).convert("L").save("whole.jpg")
    whole = Path("whole.jpg").read_bytes()
    Path("cut.jpg").write_bytes(whole[:len(whole) * 3 // 4] + whole[-2:])
    with warnings.catch_warnings(record=True) as heard:
        document = read("cut.jpg")
    assert document.words and "damaged_image" in [each.kind for each in document.warnings]
    same([each.message for each in heard], document.warnings)
    same(Path(heard[0].filename).name, "reading_test.py")
    same(f"recto: {document.warnings[0]}", recto("cut.jpg", status=1).stderr.splitlines()[0])


def test_many_sources_come_in_order_and_a_bad_one_can_be_passed():
    engine = recto_ocr.Engine()
    texts = [f"Gate {number}" for number in range(20, 70)]
    same([each.text.strip() for each in engine.read_many(map(drawn, texts))], texts)
    sources = [draw("a.tif", "first", "second"), "missing.png", drawn("third")]
    with warnings.catch_warnings(record=True) as heard:
        documents = list(engine.read_many(sources, errors="warn"))
    same([each.text for each in documents], ["first\n\fsecond\n", "", "third\n"])
    same([(each.kind, each.file) for each in documents[1].warnings], [("failed", "missing.png")])
    same((len(heard), documents[1].markdown, documents[1].words), (1, "", []))
    results = engine.read_many(sources)
    same(len(next(results).pages), 2)
    with raises(recto_ocr.MissingFileError):
        next(results)


def test_a_stream_keeps_no_page_that_it_has_given():
    pages = recto_ocr.Engine().stream(draw("a.tif", *(f"Gate {n}" for n in range(20, 60))))
    first = next(pages)
    same([(page.number, page.text) for page in pages][-1], (40, "Gate 59\n"))
    same((first.text, sys.getrefcount(first)), ("Gate 20\n", 2))


def test_results_can_be_pickled():
    document = read(draw("a.tif", "first", "second"))
    copy = pickle.loads(pickle.dumps(document))
    same((copy.text, copy.markdown, copy.words, copy.pages[1].words),
         (document.text, document.markdown, document.words, document.pages[1].words))
    with raises(recto_ocr.ArgumentError, "pickled"):
        copy.save("a.pdf")
    same(list(files_under()), ["a.tif"])


def test_saving_replaces_only_what_the_command_would():
    document = read(draw("a.png", TEXT))
    drawn("other").save("foreign.pdf")
    drawn("other").save("foreign.png")
    before = files_under()
    for name in before:
        with raises(FileExistsError, name, "overwrite=True"):
            document.save(name)
    same(files_under(), before)
    document.save("ours.pdf", "ours.txt", "ours.png")
    os.chmod("ours.txt", 0o600)
    document.save("ours.pdf", "ours.txt", "ours.png")
    same((Path("ours.txt").read_text(), os.stat("ours.txt").st_mode & 0o777), (TEXT + "\n", 0o600))
    with raises(FileExistsError, "this input"):
        read("ours.pdf").save("ours.pdf")
    read("foreign.pdf").save("foreign.pdf", overwrite=True)
    with raises(FileExistsError):
        document.save("foreign.pdf")


def test_a_failure_while_saving_leaves_the_older_file():
    def pages():
        yield from read(drawn(TEXT))
        raise KeyError("the source failed")

    class Full:
        def write(self, _):
            raise OSError("the disk is full")

    Path("a.txt").write_text("older")
    with raises(KeyError):
        recto_ocr.save(pages(), "a.txt", "a.pdf")
    with raises(OSError, "the disk is full"):
        read(drawn(TEXT)).save(Full(), format="txt")
    with raises(recto_ocr.ArgumentError, "a.docx"):
        read(drawn(TEXT)).save("a.docx")
    same(files_under(), {"a.txt": b"older"})
