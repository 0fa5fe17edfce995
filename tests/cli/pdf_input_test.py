"""recto: reading PDF files."""

import io
import json
import os
import random
import signal
import struct
import zlib
from pathlib import Path

from PIL import Image, ImageFont

from programs import (draw, drawn, environment, need_language, need_program, recto, run, same,
                      says, texts_under)

TYPE = "BT /F 14 Tf 10 10 Td ({}) Tj ET "
HELVETICA = "/Type/Font/Subtype/Type1/BaseFont/Helvetica"
EXACT = "Zoë Müller § 12 ±¼"  # The English model has few of these characters.


def stream(entries, data):
    data = data.encode("cp1252") if isinstance(data, str) else data
    return f"<<{entries}/Length {len(data)}>>stream\n".encode() + data + b"\nendstream"


def picture(image, entries, data):
    return stream(f"/Subtype/Image/Width {image.width}/Height {image.height}{entries}", data)


def write_pdf(*contents, objects=(), size=(200, 50), entries="", font="null", catalogue="",
              resources=""):
    """A page for each of the contents. `objects` are numbered from 3, and the first is /I. /F is
    Helvetica and /G is `font`. The pages inherit their box and their resources."""
    need_program("pdftoppm", "pdftotext")
    objects = list(objects or [b"null"])
    first = 3 + len(objects)
    kids = " ".join(f"{first + 2 * n} 0 R" for n in range(len(contents)))
    objects[:0] = [f"<</Type/Catalog/Pages 2 0 R{catalogue}>>".encode(),
                   f"<</Type/Pages/Count {len(contents)}/Kids[{kids}]"
                   f"/MediaBox[0 0 {size[0]} {size[1]}]/Resources<</XObject<</I 3 0 R>>{resources}"
                   f"/Font<</F<<{HELVETICA}/Encoding/WinAnsiEncoding>>/G {font}>>>>>>".encode()]
    for content in contents:
        objects.append(f"<</Type/Page/Parent 2 0 R{entries}"
                       f"/Contents {len(objects) + 2} 0 R>>".encode("cp1252"))
        objects.append(stream("", content))
    file = bytearray(b"%PDF-1.6\n")
    table = f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(file):010} 00000 n \n"
        file += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    table += f"trailer<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(file)}\n%%EOF\n"
    Path("in.pdf").write_bytes(file + table.encode())
    return "in.pdf"


class Scan:
    """A JPEG that fills a page at 144 pixels per inch."""

    def __init__(self, image, entries=""):
        saved = io.BytesIO()
        image.save(saved, "JPEG", quality=95)
        self.jpeg = saved.getvalue()
        self.entries = "/ColorSpace/DeviceGray/BitsPerComponent 8/Filter/DCTDecode" + entries
        self.object = picture(image, self.entries, self.jpeg)
        self.size = (image.width / 2, image.height / 2)
        self.paint = "q {} 0 0 {} 0 0 cm /I Do Q ".format(*self.size)

    def write(self, content=None, entries=""):
        return write_pdf(content or self.paint, objects=[self.object], size=self.size,
                         entries=entries)


def group_4_of(image):
    """What fax calls black is white in the image."""
    image.convert("1", dither=0).save(tiff := io.BytesIO(), "TIFF", compression="group4")
    tags = Image.open(tiff).tag_v2
    return tiff.getvalue()[tags[273][0]:][:tags[279][0]]


def first_page(pdf, *options, **keywords):
    result = recto(pdf, "-f", "json", *options, **keywords)
    same(result.stderr, "")
    return json.loads(result.stdout)["pages"][0]


def lines_of(page):
    return [line for block in page["blocks"] for paragraph in block.get("paragraphs", [])
            for line in paragraph["lines"]]


def words_of(page):
    return [word for line in lines_of(page) for word in line["words"]]


def marked(pdf, *options, **keywords):
    """The words, with a star before each that was recognised."""
    return " ".join(("" if word.get("from_pdf") else "*") + word["text"]
                    for word in words_of(first_page(pdf, *options, **keywords)))


def without_poppler():
    if not os.path.exists("bin"):
        os.mkdir("bin")  # With all else, which Libtool's wrapper needs.
        for folder in filter(os.path.isdir, os.environ["PATH"].split(":")):
            for program in Path(folder).iterdir():
                link = f"bin/{program.name}"
                if not program.name.startswith("pdf") and not os.path.lexists(link):
                    os.symlink(program.absolute(), link)
    return environment(PATH=os.path.abspath("bin"))


def with_script_for(program, body):
    Path("scripts").mkdir()
    Path("scripts", program).write_text(f"#!/bin/sh\nPATH='{os.environ['PATH']}'\n{body}\n")
    Path("scripts", program).chmod(0o755)
    return environment(PATH=f"{Path.cwd()}/scripts:{os.environ['PATH']}")


def to_unicode(characters):
    pairs = "".join(f"<{ord(code):02x}><{text.encode('utf-16-be').hex()}>\n"
                    for code, text in characters.items())
    return stream("", "begincmap 1 begincodespacerange <00> <ff> endcodespacerange\n"
                      f"{len(characters)} beginbfchar\n{pairs}endbfchar endcmap")


def write_with_font_map(content, characters, size=(300, 50)):
    return write_pdf(content, objects=[to_unicode(characters)], size=size,
                     font=f"<<{HELVETICA}/ToUnicode 3 0 R>>")


def write_in_dejavu(printed, ligatures=None):
    """One line, with its characters from left to right."""
    font = ImageFont.truetype("DejaVuSans.ttf", 1000, layout_engine=ImageFont.Layout.BASIC)
    characters = sorted(set(printed))
    names = "".join(f"/uni{ord(character):04X}" for character in characters)
    names = names.replace("uniFEFC", "lamaleffinalarabic")  # Or Poppler goes by /ToUnicode.
    widths = " ".join(str(round(font.getlength(character))) for character in characters)
    codes = bytes(40 + characters.index(character) for character in printed).hex()
    mapped = {chr(40 + characters.index(glyph)): text for glyph, text in (ligatures or {}).items()}
    return write_pdf(f"BT /G 14 Tf 10 10 Td <{codes}> Tj ET", size=(300, 50),
                     objects=[stream("", Path(font.path).read_bytes()), to_unicode(mapped)],
                     font=f"<</Type/Font/Subtype/TrueType/BaseFont/DejaVuSans/FirstChar 40"
                          f"/LastChar {39 + len(characters)}/Widths[{widths}]/Encoding"
                          f"<</BaseEncoding/WinAnsiEncoding/Differences[40{names}]>>/FontDescriptor"
                          "<</Flags 32/Ascent 2900/Descent -2000/FontFile2 3 0 R>>"
                          "/ToUnicode 4 0 R>>")


# Scans


def test_a_scan_is_read_as_it_is_stored_and_needs_no_poppler():
    page = drawn("harbour")
    scan = Scan(page)
    hidden = TYPE.format("misread")
    form = stream("/Subtype/Form/BBox[0 0 1 1]/Matrix[{} 0 0 {} 0 0]".format(*scan.size)
                  + "/Resources<</XObject<</J 4 0 R>>>>", "/J Do")
    for content, objects in [("1 g 0 0 999 999 re f " + scan.paint + "3 Tr " + hidden, []),
                             (hidden + scan.paint, []), ("/I Do", [form])]:
        pdf = write_pdf(content, objects=objects + [scan.object], size=scan.size,
                        entries="/Annots[<</Subtype/Link/Rect[0 0 9 9]>>]")
        read = first_page(pdf, env=without_poppler())
        same((read["width"], read["height"], read["resolution"]), (*page.size, [144, 144]))
        same([(word["text"], "from_pdf" in word) for word in words_of(read)], [("harbour", False)])


def test_a_scan_is_turned_as_its_page_shows_it():
    page = drawn("Reading the harbour lights")
    for turn, angle in (Image.ROTATE_90, 90), (Image.ROTATE_180, 180), (Image.ROTATE_270, 270):
        read = first_page(Scan(page.transpose(turn)).write(entries=f"/Rotate {angle}"))
        same((read["rotation"], lines_of(read)[0]["text"]), (angle, "Reading the harbour lights"))
    for turn, matrix in [(Image.FLIP_TOP_BOTTOM, "{w} 0 0 -{h} 0 {h}"),
                         (Image.FLIP_LEFT_RIGHT, "-{w} 0 0 {h} {w} 0"),
                         (Image.TRANSPOSE, "0 -{h} -{w} 0 {w} {h}"),
                         (Image.TRANSVERSE, "0 {h} {w} 0 0 0")]:
        scan = Scan(page.transpose(turn))
        scan.size = w, h = page.width / 2, page.height / 2
        read = first_page(scan.write(matrix.format(w=w, h=h) + " cm /I Do"))
        same((read["mirrored"], lines_of(read)[0]["text"]), (True, "Reading the harbour lights"))


def test_each_kind_of_sample_is_decoded_to_the_right_tones():
    grey = drawn("harbour")
    bits = grey.convert("1", dither=0)
    inverted = bytes(255 - byte for byte in bits.tobytes())
    fax = group_4_of(grey)
    group_4 = f"/Filter/CCITTFaxDecode/DecodeParms<</K -1/Columns {grey.width}"
    rows = b"".join(b"\0" + grey.crop((0, y, grey.width, y + 1)).tobytes()
                    for y in range(grey.height))
    one, eight = "/BitsPerComponent 1", "/BitsPerComponent 8"
    scan = Scan(grey)
    for entries, data in [
            (f"/ColorSpace/DeviceGray{one}", bits.tobytes()),
            (f"/ColorSpace/DeviceGray{one}/Decode[1 0]", inverted),
            ("/ImageMask true", bits.tobytes()),
            ("/ImageMask true/Decode[1 0]", inverted),
            (f"/ColorSpace[/Indexed/DeviceRGB 1<ffffff202020>]{one}", inverted),
            (f"/ColorSpace/DeviceGray{one}{group_4}/BlackIs1 true>>", fax),
            (f"/ImageMask true/Decode[1 0]{group_4}>>", fax),
            (f"/ColorSpace/DeviceRGB{eight}/Filter/FlateDecode",
             zlib.compress(grey.convert("RGB").tobytes())),
            (f"/ColorSpace/DeviceCMYK{eight}", grey.convert("CMYK").tobytes()),
            ("/ColorSpace/DeviceGray/BitsPerComponent 16",
             bytes(byte for level in grey.tobytes() for byte in (level, 0))),
            (f"/ColorSpace/DeviceGray{eight}/Filter/FlateDecode"
             f"/DecodeParms<</Predictor 15/Columns {grey.width}>>", zlib.compress(rows)),
            (f"/ColorSpace/DeviceGray{eight}/Filter[/FlateDecode/DCTDecode]",
             zlib.compress(scan.jpeg))]:
        scan.object = picture(grey, entries, data)
        text = recto(scan.write(), "--draw", "drawn.png", env=without_poppler()).stdout
        is_light = Image.open("drawn.png").convert("L").getpixel((2, 2)) > 200
        same((entries, text, is_light), (entries, "harbour\n", True))


def test_an_image_that_we_cannot_decode_is_rendered():
    page = drawn("harbour")
    scan = Scan(page)
    at = scan.jpeg.index(b"\xff\xc0") + 5
    from_a_feeder = (scan.jpeg[:at] + b"\xff\xff" + scan.jpeg[at + 2:-2] + b"\xff\xdc\0\4"
                     + scan.jpeg[at:at + 2] + scan.jpeg[-2:])
    for scan.object in [picture(page, scan.entries, from_a_feeder),
                        picture(page, scan.entries, b"\r\n" + scan.jpeg),
                        Scan(page.point(lambda level: 255 - level), "/Decode[1 0]").object]:
        same(marked(scan.write()), "*harbour")


def test_jpeg_2000_and_jbig2_are_read():
    page = drawn("harbour")
    scan = Scan(page)
    page.save(saved := io.BytesIO(), "JPEG2000")
    scan.object = picture(page, "/Filter/JPXDecode", saved.getvalue())
    same(marked(scan.write(), env=without_poppler()), "*harbour")

    # A page with one generic region, which may be coded as Group 4 is.
    area = struct.pack(">4I", *page.size, 0, 0)
    region = area + b"\0\1" + group_4_of(page)
    segments = [struct.pack(">I3BI", number, kind, 0, 1, len(data)) + data
                for number, (kind, data) in enumerate([(48, area + bytes(3)), (38, region)])]
    scan.object = picture(page, "/ImageMask true/Decode[1 0]/Filter/JBIG2Decode",
                          b"".join(segments))
    same(marked(scan.write()), "*harbour")


def test_what_covers_or_crops_a_scan_is_respected():
    scan = Scan(drawn("harbour\n\nsecret"))
    width, height = scan.size
    lower_half = f"0 0 {width} {height / 2}"
    upper_half = f"0 {height / 2} {width} {height}"
    for content, entries, text in [
            (scan.paint + f"1 g {lower_half} re f", "", "*harbour"),
            (scan.paint + f"1 g {lower_half} re f 0 g " + TYPE.format("Zoë"), "", "*harbour Zoë"),
            (f"{upper_half} re W n " + scan.paint, "", "*harbour"),
            (scan.paint, f"/CropBox[{upper_half}]", "*harbour"),
            (scan.paint, f"/Annots[<</Subtype/Square/Rect[{lower_half}]/C[1]/IC[1]>>]",
             "*harbour")]:
        same((content, entries, marked(scan.write(content, entries))), (content, entries, text))


def test_a_scan_with_a_mark_on_it_is_drawn_pixel_for_pixel():
    noise = Image.frombytes("L", (1240, 500), random.Random(1).randbytes(1240 * 500))
    image = picture(noise, "/ColorSpace/DeviceGray/BitsPerComponent 8", noise.tobytes())
    env = with_script_for("pdftoppm", 'pdftoppm "$@" | tee drawn.ppm')
    for width, height in (297.6, 120), (297.5, 120):
        write_pdf(f"q {width} 0 0 {height} 0 0 cm /I Do Q 0 0 1 1 re f", objects=[image],
                  size=(width, height))
        recto("in.pdf", env=env)
        page = Image.open("drawn.ppm").convert("L")
        top = (0, 0, 1240, 490)
        assert page.size == noise.size and page.crop(top).tobytes() == noise.crop(top).tobytes()


def test_a_blank_page_is_blank():
    read = first_page(write_pdf("", size=(72, 144)), env=without_poppler())
    same((read["width"], read["height"], read["blocks"]), (300, 600, []))


# A page's own text


def test_pages_of_type_can_be_chosen():
    write_pdf(*(TYPE.format(word) for word in ("first", "second", "third", "fourth")))
    for threads in "1", "3":
        same(recto("in.pdf", "-j", threads).stdout, "first\n\fsecond\n\fthird\n\ffourth\n")
        same(recto("in.pdf", "-j", threads, "--pages", "2,4").stdout, "second\n\ffourth\n")


def test_own_text_is_exact_in_every_format():
    same(marked(write_pdf(TYPE.format(EXACT + " <&>"))), EXACT + " <&>")
    for name in "txt", "hocr", "tsv", "alto", "md":
        output = recto("in.pdf", "-f", name).stdout
        assert all(word in output for word in EXACT.split()), (name, output)


def test_force_ocr_and_a_whitelist_read_the_pixels():
    write_pdf(TYPE.format("harbour 1250"))
    same(marked("in.pdf", "--force-ocr"), "*harbour *1250")
    assert "harbour" not in recto("in.pdf", "--whitelist", "0123456789").stdout


def test_own_words_have_the_boxes_of_their_print():
    text = "(The harbour opens early) Tj ET"
    for content, entries, size, rotation in [
            (f"BT /F 14 Tf 10 10 Td {text}", "", (200, 50), 0),
            (f"BT /F 14 Tf 0 1 -1 0 30 10 Tm {text}", "/Rotate 90", (50, 200), 0),
            (f"BT /F 14 Tf -1 0 0 -1 190 30 Tm {text}", "/Rotate -180", (200, 50), 0),
            (f"BT /F 14 Tf 0 1 -1 0 30 10 Tm {text}", "", (50, 200), 90),
            (f"BT /F 14 Tf 0 -1 1 0 20 190 Tm {text}", "", (50, 200), 270),
            (f"BT /F 14 Tf 60 80 Td {text}", "/CropBox[50 70 250 120]", (400, 400), 0),
            (f"BT /F 1.4 Tf 1 1 Td {text}", "/UserUnit 10", (20, 5), 0)]:
        own = first_page(write_pdf(content, entries=entries, size=size))
        read = first_page("in.pdf", "--force-ocr")
        same((sorted([own["width"], own["height"]]), own["rotation"]), ([209, 834], rotation))
        same(marked("in.pdf"), "The harbour opens early")
        for a, b in zip(words_of(own), words_of(read), strict=True):
            assert all(abs(i - j) <= 2 for i, j in zip(a["box"], b["box"])), (entries, a, b)


def test_a_region_takes_only_its_own_words():
    write_pdf(TYPE.format("harbour lantern market"))
    same(marked("in.pdf", "--region", "250,0,200,200"), "lantern")


def test_own_and_recognised_text_are_ordered_together():
    scan = Scan(drawn("The first line is scanned\n\nThe third line is scanned"))
    typed = f"BT /F 18 Tf 15 {scan.size[1] / 2 - 8} Td (Zoë typed this) Tj ET"
    same(marked(scan.write(scan.paint + typed)),
         "*The *first *line *is *scanned Zoë typed this *The *third *line *is *scanned")


def test_columns_are_read_one_after_the_other():
    lines = {(x, y): f"line {y} of the column at {x} goes on" for x in (10, 200) for y in range(6)}
    content = "".join(f"BT /F 11 Tf {x} {90 - 14 * y} Td ({lines[x, y]}) Tj ET "
                      for x, y in sorted(lines, key=lambda place: place[::-1]))
    same(marked(write_pdf(content, size=(400, 110))), " ".join(lines.values()))


def test_an_index_stays_in_its_line():
    same(marked(write_pdf("BT /F 14 Tf 10 10 Td (area in m) Tj /F 9 Tf 6 Ts (2) Tj "
                          "/F 14 Tf 0 Ts ( and more) Tj ET")), "area in m2 and more")


def test_text_in_forms_annotations_and_fields_is_taken():
    form = stream("/Subtype/Form/BBox[0 0 400 100]/Matrix[.5 0 0 .5 0 0]",
                  f"BT /F 28 Tf 20 20 Td ({EXACT}) Tj ET")
    same(marked(write_pdf("/I Do", objects=[form])), EXACT)
    note = "/Annots[<</Subtype/FreeText/Rect[0 0 200 50]/AP<</N 3 0 R>>/F {}>>]"
    same(marked(write_pdf("", objects=[form], entries=note.format(4))), EXACT)
    same(marked(write_pdf("", objects=[form], entries=note.format(2))), "")
    field = "/Annots[<</Subtype/Widget/Rect[10 10 190 30]/Parent<</FT/Tx/V(Zoë § 12)>>{}>>]"
    fields = ("/AcroForm<</Fields[]/NeedAppearances true/DA(/H 12 Tf 0 g)"
              f"/DR<</Font<</H<<{HELVETICA}/Encoding/WinAnsiEncoding>>>>>>>>")
    for stale in "", "/AP<</N 3 0 R>>":
        pdf = write_pdf("", objects=[form], entries=field.format(stale), catalogue=fields)
        same(marked(pdf), "Zoë § 12")


def test_scripts_that_the_model_does_not_know_are_exact():
    for printed, text in [("ТОВАР Москва счёт на оплату", "ТОВАР Москва счёт на оплату"),
                          ("2024 םלוע םולש", "שלום עולם 2024"),
                          ("Người được hưởng những điều ở", "Người được hưởng những điều ở"),
                          ("\ufee1\ufefc\ufeb3", "سلام"),
                          ("of\ufb01ce e\ufb04uent", "office effluent")]:
        same(marked(write_in_dejavu(printed)), text)


def test_the_letters_of_an_arabic_ligature_keep_their_order():
    for stored in "\u0644\u0627", "\u0627\u0644":
        same(marked(write_in_dejavu("\ufee1\ufefc\ufeb3", {"\ufefc": stored})), "سلام")


def test_actual_text_names_a_ligature():
    same(marked(write_with_font_map("BT /G 14 Tf 10 10 Td (de) Tj /Span<</ActualText(fi)>>BDC "
                                    "(\\256) Tj EMC (ne) Tj ET", {"\xae": "\ue000"})), "define")


def test_latin_text_is_exact_with_a_model_that_lacks_it():
    need_language("ara")
    text = "The harbour office opens at 10"
    same(marked(write_pdf(TYPE.format(text), size=(250, 50)), "-l", "ara"), text)


def test_a_word_with_a_shadow_comes_out_once():
    shadow = "0.8 g BT /F 24 Tf 13 7 Td (harbour) Tj ET 0 g BT /F 24 Tf 10 10 Td (harbour) Tj ET"
    same(recto(write_pdf(shadow)).stdout, "harbour\n")


def test_japanese_is_taken_across_and_down():
    lines = ["吾輩は猫である", "名前はまだ無い"]
    codes = [line.encode("utf-16-be").hex(" ", 2) for line in lines]
    one_by_one = " ".join(f"1 0 0 1 {120 - 22 * i} {130 - 16 * j} Tm <{code}> Tj"
                          for i in (0, 1) for j, code in enumerate(codes[i].split()))
    for mode, shown in [("H", "10 120 Td <{}> Tj 0 -24 Td <{}> Tj".format(*codes)),
                        ("V", "120 140 Td <{}> Tj -24 0 Td <{}> Tj".format(*codes)),
                        ("H", one_by_one)]:
        write_pdf(f"BT /G 16 Tf {shown} ET", size=(150, 150),
                  font=f"<</Type/Font/Subtype/Type0/BaseFont/Ryumin/Encoding/UniJIS-UCS2-{mode}"
                       "/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/Ryumin"
                       "/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>"
                       "/FontDescriptor<</FontName/Ryumin/Flags 6>>>>]>>")
        same(marked("in.pdf").split(), lines)


def test_a_type_3_font_with_characters_is_taken():
    glyphs = [stream("", f"{width} 0 0 0 600 700 d1 {shape} f") for width, shape in
              [(600, "50 0 90 700 re 50 0 450 80 re"), (600, "250 0 90 700 re 30 620 540 80 re"),
               (200, "50 0 90 700 re")]]
    font = ("<</Type/Font/Subtype/Type3/FontBBox[0 0 600 700]/FontMatrix[.001 0 0 .001 0 0]"
            "/FirstChar 1/LastChar 3/Widths[200 600 600]/Encoding<</Differences[1/I/L/T]>>"
            "/CharProcs<</L 3 0 R/T 4 0 R/I 5 0 R>>>>")
    for ground in "", "0.8 g 0 0 200 50 re f 0 g ":
        write_pdf(ground + "BT /G 18 Tf 10 10 Td <03010203> Tj ET", objects=glyphs, font=font)
        same(marked("in.pdf"), "TILT")
        top, bottom = words_of(first_page("in.pdf"))[0]["box"][1::2]
        assert abs(top - 114) <= 2 and abs(bottom - 167) <= 2, (top, bottom)


# Text that cannot be believed


def test_a_font_that_maps_to_nonsense_is_read_from_its_appearance():
    content = "BT /G 14 Tf 10 30 Td (the harbour office opens early) Tj ET " + TYPE.format(EXACT)
    letters = "abcdefghijklmnopqrstuvwxyz"
    for first in ord("!"), ord("d"), 0xE000, 0x4E00, 0x430:
        write_with_font_map(content, {c: chr(first + n) for n, c in enumerate(letters)})
        same((first, marked("in.pdf")), (first, "*the *harbour *office *opens *early " + EXACT))


def test_a_word_with_an_unmapped_glyph_is_read_in_its_place():
    content = "BT /G 14 Tf 10 10 Td (Ask them to de\\256ne and \\256nd all the words now) Tj ET"
    for character in "\ue000", "\f":  # Poppler takes the second for a space.
        write_with_font_map(content, {"\xae": character})
        same(marked("in.pdf"), "Ask them to *define and *find all the words now")


def test_a_bullet_from_a_symbol_font_is_a_bullet():
    write_with_font_map("BT /G 14 Tf 10 10 Td (\\267 harbour) Tj ET", {"\xb7": "\uf0b7"})
    same(marked("in.pdf"), "• harbour")


def test_hidden_text_never_comes_out():
    secret = "BT /F 14 Tf 100 10 Td (secret) Tj ET "
    place = "95 5 60 20"
    noise = Image.frombytes("L", (60, 20), random.Random(1).randbytes(1200))
    cover = "/Annots[<</Subtype/Square/Rect[95 5 155 25]/C[0]/IC[0]>>]"
    layers = "/OCProperties<</OCGs[4 0 R]/D<</OFF[4 0 R]>>>>"
    for content, entries in [
            (secret + f"{place} re f", ""),
            (f"{place} re f " + secret, ""),
            (secret + f"1 g {place} re f", ""),
            ("1 g " + secret, ""),
            ("0.98 g " + secret, ""),
            ("3 Tr " + secret, ""),
            ("/Clear gs " + secret, ""),
            ("0 0 90 50 re W n " + secret, ""),
            (secret + "60 0 0 20 95 5 cm /I Do", ""),
            (secret, cover),
            (secret, "/CropBox[0 0 90 50]"),
            (f"/OC /Off BDC {secret} EMC", ""),
            ("3 Tr " + TYPE.format("secret"), ""),
            ("1 g BT /F 0.5 Tf 11 12 Td (secret) Tj ET", ""),
            ("/Span<</ActualText(secret)>>BDC BT /F 14 Tf 100 10 Td (xxx) Tj ET EMC", "")]:
        write_pdf(f"q {content} Q " + TYPE.format("public"), entries=entries, catalogue=layers,
                  objects=[picture(noise, "/ColorSpace/DeviceGray/BitsPerComponent 8",
                                   noise.tobytes()), b"<</Type/OCG/Name(Off)>>"],
                  resources="/ExtGState<</Clear<</ca 0>>>>/Properties<</Off 4 0 R>>")
        text = recto("in.pdf").stdout
        assert "public" in text and "ecre" not in text, (content, entries, text)


def test_a_bar_hides_just_the_characters_under_it():
    number = TYPE.format("Zoë pays 4000123456789010 in all to Müller")
    text = recto(write_pdf(number + "126.2 8 8 15 re f", size=(350, 50))).stdout
    assert "456" not in text and text.startswith("Zoë pays") and "in all to Müller" in text, text


def test_the_part_of_a_word_that_a_bar_leaves_is_read():
    line = TYPE.format("The account SECRET4711 is closed") + "132.5 7 47 17 re f"
    same(marked(write_pdf(line, size=(300, 50))), "The account *SECR is closed")


def test_text_that_follows_invisible_text_is_taken():
    write_pdf("BT /F 14 Tf 10 10 Td 3 Tr (secret) Tj 0 Tr (Zoë Müller) Tj ET")
    same(marked("in.pdf"), "Zoë Müller")


def test_text_that_shows_through_a_watermark_is_exact():
    mark = "BT /F 50 Tf 10 5 Td (DRAFT) Tj ET "
    for content in (f"0.9 g {mark}0 g " + TYPE.format(EXACT),
                    TYPE.format(EXACT) + "/Faint gs " + mark):
        found = marked(write_pdf(content, resources="/ExtGState<</Faint<</ca 0.1>>>>"))
        same(found.replace("*DRAFT", "").strip(), EXACT)
    blocks = "0.5 g BT /G 36 Tf -9 Tc 5 4 Td (nnnnn) Tj ET"
    write_pdf(TYPE.format("secret") + blocks,
              font="<</Type/Font/Subtype/Type1/BaseFont/ZapfDingbats>>")
    assert "ecre" not in recto("in.pdf").stdout


def test_what_is_typed_on_a_blank_follows_it():
    for blank, y in ("_" * 20, 10), ("_" * 20, 12), ("." * 40, 12):
        write_pdf(TYPE.format(f"Name: {blank} aged") + f"BT /F 14 Tf 70 {y} Td (Zoë Müller) Tj ET",
                  size=(300, 50))
        same(recto("in.pdf").stdout, f"Name: {blank} Zoë Müller aged\n")


def test_a_typed_note_without_an_appearance_is_exact():
    note = "/Subtype/FreeText/Rect[10 10 190 40]/C[1 1 0]/DA(/Helv 14 Tf 0 g)/Contents(Zoë Müller)"
    same(marked(write_pdf("", size=(300, 300), entries=f"/Annots[<<{note}>>]")), "Zoë Müller")


def test_a_figure_that_was_typed_over_does_not_come_out():
    write_pdf(TYPE.format("F 3000") + "1 g 0 0 200 50 re f 0 g " + TYPE.format("E 8000"))
    same(recto("in.pdf").stdout, "E 8000\n")


def test_taking_type_off_a_scan_does_not_uncover_the_scan():
    scan = Scan(drawn("harbour\n\nsecret"))
    blocks = "BT /G 36 Tf -9 Tc 10 12 Td (nnnnn) Tj ET"
    write_pdf(scan.paint + blocks, objects=[scan.object], size=scan.size,
              font="<</Type/Font/Subtype/Type1/BaseFont/ZapfDingbats>>")
    text = recto("in.pdf").stdout
    assert "harbour" in text and "ecre" not in text, text


def test_text_that_is_struck_through_or_marked_is_still_exact():
    for before, after in [("", "10 13.5 150 0.7 re f"), ("1 1 0 rg 0 0 200 50 re f 0 g ", ""),
                          ("0 0 200 50 re f 1 g ", "")]:
        same(marked(write_pdf(before + TYPE.format("Zoë Müller") + after)), "Zoë Müller")


# Files


def test_a_pdf_by_any_name_or_from_a_pipe_needs_no_temporary_file():
    pdf = Path(write_pdf(TYPE.format("harbour"))).read_text()
    os.mkdir("in")
    env = environment(TMPDIR="missing")
    for name in "-f 1; $(touch x).pdf", "in/no-extension":
        Path(name).write_text(pdf)
        same(recto("--", name, env=env).stdout, "harbour\n")
    same(recto("-", input="Some bytes before the header\n" + pdf, env=env).stdout, "harbour\n")
    recto("in", "--output-dir", "out", env=env)
    same(texts_under("out"), {"no-extension.txt": "harbour"})


def test_poppler_gets_one_page_however_long_the_file_is():
    env = with_script_for("pdftoppm", 'tee given.pdf | pdftoppm "$@"')
    sizes = []
    for count in 2, 2000:
        write_pdf(*[TYPE.format("harbour")] * count)
        same(recto("in.pdf", "--pages", str(count), env=env).stdout, "harbour\n")
        sizes.append(os.path.getsize("given.pdf"))
    same(sizes[1], sizes[0])


def test_every_page_of_a_long_file_is_its_own():
    scan = Scan(drawn("harbour"))
    write_pdf(*[scan.paint if n % 7 == 0 else "" for n in range(250)], objects=[scan.object],
              size=scan.size)
    same(recto("in.pdf").stdout.split("\f"), ["" if n % 7 else "harbour\n" for n in range(250)])


def test_a_page_that_is_listed_twice_or_has_no_type_is_read():
    file = Path(write_pdf(*map(TYPE.format, ["first", "unlisted", "last"]))).read_bytes()
    file = file.replace(b"4 0 R 6 0 R", b"4 0 R 4 0 R")
    Path("in.pdf").write_bytes(file.replace(b"8 0 obj\n<</Type/Page", b"8 0 obj\n<<          "))
    same(recto("in.pdf").stdout.split(), ["first", "first", "last"])


def test_a_parent_that_ignores_its_children_gets_the_text():
    ignore = {"preexec_fn": lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN)}
    same(recto(write_pdf(TYPE.format("harbour")), **ignore).stdout, "harbour\n")


def test_without_poppler_it_says_what_to_install():
    result = recto(write_pdf(TYPE.format("harbour")), status=1, env=without_poppler())
    says(result.stderr, "in.pdf", "install poppler-utils")


def test_an_encrypted_file_opens_with_its_password():
    need_program("qpdf")
    write_pdf(TYPE.format("harbour"))
    run("qpdf", "--encrypt", "", "owner", "256", "--", "in.pdf", "open.pdf")
    same(recto("open.pdf").stdout, "harbour\n")
    Path("wrong").write_text("other")
    for strength in ["256"], ["128", "--use-aes=y"]:
        run("qpdf", "--encrypt", " grüß ", "owner", *strength, "--", "in.pdf", "locked.pdf")
        says(recto("locked.pdf", status=1).stderr, "locked.pdf", "encrypted", "--password-file")
        says(recto("locked.pdf", "--password-file", "wrong", status=1).stderr, "another password")
        for saved in " grüß \r\n".encode("utf-16"), b"owner":
            Path("password").write_bytes(saved)
            result = recto("locked.pdf", "open.pdf", "in.pdf", "--password-file", "password")
            same(result.stdout, "harbour\n\fharbour\n\fharbour\n")


def test_damage_is_reported_and_the_run_goes_on():
    Path("cut.pdf").write_bytes(Path(write_pdf(TYPE.format("harbour"))).read_bytes()[:60])
    result = recto("cut.pdf", draw("a.png", "lantern"), status=1)
    same(result.stdout, "lantern\n")
    assert "cut.pdf: the PDF is damaged or cut short" in result.stderr, result.stderr

    for lost in "/Lost Do", "BT /Lost 9 Tf (third) Tj ET":
        result = recto(write_pdf(TYPE.format("first"), TYPE.format("second") + lost), status=1)
        same(result.stdout, "first\n\fsecond\n")
        says(result.stderr, "in.pdf, page 2: the page is damaged")

    page = drawn("harbour\n\nlantern")
    scan = Scan(page)
    scan.object = picture(page, scan.entries, scan.jpeg[:len(scan.jpeg) * 6 // 10])
    result = recto(scan.write(), status=1)
    assert result.stdout.startswith("harbour") and "damaged" in result.stderr, result


def test_slips_that_hide_nothing_are_not_damage():
    same(marked(write_pdf("h /Lost gs Q 1 cm " + TYPE.format("harbour") + " q 1 2")), "harbour")
    scan = Scan(drawn("harbour"))
    same(marked(scan.write(scan.paint + "h /Lost gs 0 0 1 1 re f endstream")), "*harbour")


def test_content_that_breaks_off_is_damage_unless_only_its_checksum_is_lost():
    content = TYPE.format("harbour") + " ".join(f"{n} 0 m n" for n in range(300)) + " BT ET"
    for lost, status in (4, 0), (100, 1):
        form = stream("/Subtype/Form/BBox[0 0 200 50]/Filter/FlateDecode",
                      zlib.compress(content.encode())[:-lost])
        same(recto(write_pdf("/I Do", objects=[form]), status=status).stdout, "harbour\n")


def test_an_inline_image_is_drawn():
    page = drawn("harbour")
    inline = (f"q {page.width / 2} 0 0 {page.height / 2} 0 0 cm BI /W {page.width} /H {page.height}"
              " /CS /G /BPC 8 ID ").encode() + page.tobytes() + b"\nEI Q"
    same(marked(write_pdf(inline)), "*harbour")


def test_content_that_expands_without_end_is_refused():
    forms = [stream(f"/Subtype/Form/BBox[0 0 9 9]/Resources<</XObject<</I {4 + n} 0 R>>>>",
                    "/I Do " * 10) for n in range(12)]
    result = recto(write_pdf("/I Do", objects=forms), "--max-memory", "20", status=1)
    says(result.stderr, "in.pdf", "expands", "--max-memory")
    calls_itself = stream("/Subtype/Form/BBox[0 0 200 50]", TYPE.format("harbour") + "/I Do")
    same(marked(write_pdf("/I Do", objects=[calls_itself])), "harbour")


def test_limits_hold_while_poppler_works():
    write_pdf(TYPE.format("first"), TYPE.format("second"))
    says(recto("in.pdf", "--max-pages", "1", status=1).stderr, "2 pages", "--max-pages")
    says(recto("in.pdf", "--pages", "2", "--max-megapixels", "0.1", status=1).stderr,
         "in.pdf, page 2", "--max-megapixels")
    result = recto("in.pdf", "--pages", "1", "--timeout", "0.5", status=1,
                   env=with_script_for("pdftoppm", "exec sleep 1000"))
    says(result.stderr, "in.pdf, page 1", "the time limit passed")


def test_poppler_is_stopped_if_it_complains_without_end():
    result = recto(write_pdf(TYPE.format("harbour")), status=1,
                   env=with_script_for("pdftoppm", "exec yes Syntax Error >&2"))
    says(result.stderr, "in.pdf", "would not stop writing")


def test_own_text_gets_its_roles_and_the_styles_of_its_fonts():
    first = ("BT /G 22 Tf 40 340 Td (Harbour dues) Tj /F 11 Tf 14 TL 0 -34 Td "
             "(Every boat pays ) Tj /G 11 Tf (before) Tj /F 11 Tf ( it leaves the quay, and) Tj "
             "(the master keeps the receipt until he has re-) ' ET")
    second = "BT /F 11 Tf 40 340 Td (turned to the harbour at the end of the week.) Tj ET"
    write_pdf(first, second, size=(300, 400), font=f"<<{HELVETICA}-Bold>>")
    same(recto("in.pdf", "-f", "md").stdout,
         "# Harbour dues\n\nEvery boat pays **before** it leaves the quay, and the master keeps "
         "the receipt until he has returned to the harbour at the end of the week.\n\n***\n")


def test_a_page_of_own_text_keeps_its_rules():
    write_pdf("10 30 180 1.5 re f " + TYPE.format("harbour 1250"))
    blocks = json.loads(recto("in.pdf", "-f", "json").stdout)["pages"][0]["blocks"]
    same([block["kind"] for block in blocks], ["text", "rule"])


def test_a_note_whose_number_touches_its_text_is_linked():
    body = "".join(f"BT /F 11 Tf 60 {720 - 14 * row} Td (The ferry leaves the north pier at seven, "
                   "and calls at both of the islands before noon) Tj ET " for row in range(40))
    write_pdf(body + "60 110 150 0.5 re f BT /F 8 Tf 60 98 Td "
              "(1There is no service on the first day of the year.) Tj ET", size=(595, 842))
    assert '"marker":"1"' in recto("in.pdf", "-f", "json").stdout
