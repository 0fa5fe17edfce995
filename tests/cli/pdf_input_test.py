"""recto: reading PDF files."""

import io
import os
import zlib
from pathlib import Path
from typing import Any

from PIL import Image

from pdfs import difference, images_in, rendered
from programs import (draw, drawn, environment, need_program, recto, run, same, says,
                      texts_under)

TYPE = "BT /F 14 Tf 10 10 Td ({}) Tj ET"


def stream(entries: str, data: bytes) -> bytes:
    return f"<<{entries}/Length {len(data)}>>stream\n".encode() + data + b"\nendstream"


def picture(image: Image.Image, entries: str, data: bytes) -> bytes:
    return stream(f"/Subtype/Image/Width {image.width}/Height {image.height}{entries}", data)


def write_pdf(*contents: str, image: bytes = b"null", size: tuple[float, float] = (200, 50),
              entries: str = "") -> str:
    """A page for each of the contents, which can use the font /F and the image /I."""
    need_program("pdfinfo", "pdfimages", "pdftops", "pdftoppm")
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(contents)))
    objects = [b"<</Type/Catalog/Pages 2 0 R>>",
               f"<</Type/Pages/Count {len(contents)}/Kids[{kids}]>>".encode(), image]
    for content in contents:
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {size[0]} {size[1]}]{entries}"
                       "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>"
                       f"/XObject<</I 3 0 R>>>>/Contents {len(objects) + 2} 0 R>>".encode())
        objects.append(stream("", content.encode()))
    file = b"%PDF-1.4\n"
    table = f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(file):010} 00000 n \n"
        file += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    table += f"trailer<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(file)}\n%%EOF\n"
    Path("in.pdf").write_bytes(file + table.encode())
    return "in.pdf"


class Scan:
    """A JPEG that fills a page at 144 pixels per inch."""

    def __init__(self, image: Image.Image, entries: str = "") -> None:
        saved = io.BytesIO()
        image.save(saved, "JPEG", quality=95)
        self.jpeg = saved.getvalue()
        self.object = picture(image, "/ColorSpace/DeviceGray/BitsPerComponent 8/Filter/DCTDecode"
                              + entries, self.jpeg)
        self.size = (image.width / 2, image.height / 2)
        self.paint = "q {} 0 0 {} 0 0 cm /I Do Q ".format(*self.size)

    def write(self, content: str, entries: str = "") -> str:
        return write_pdf(content, image=self.object, size=self.size, entries=entries)


def read_to_pdf(pdf: str) -> str:
    result = recto(pdf, "-o", "out", "-f", "pdf", "-f", "txt")
    same(result.stderr, "")
    return Path("out.txt").read_text().strip()


def test_pages_of_type_are_rendered_and_can_be_chosen() -> None:
    write_pdf(*(TYPE.format(word) for word in ("first", "second", "third", "fourth")))
    for threads in "1", "3":
        same(recto("in.pdf", "-j", threads).stdout, "first\n\fsecond\n\fthird\n\ffourth\n")
        same(recto("in.pdf", "-j", threads, "--pages", "2,4").stdout, "second\n\ffourth\n")


def test_a_scan_is_not_compressed_again() -> None:
    page = drawn("harbour")
    scan = Scan(page)
    old_text_layer = "3 Tr " + TYPE.format("misread")
    same(read_to_pdf(scan.write("1 g 0 0 999 999 re f " + scan.paint + old_text_layer)), "harbour")
    assert scan.jpeg in Path("out.pdf").read_bytes()
    same(images_in("out.pdf"), [f"{page.width}x{page.height} gray 8 jpeg 144x144"])


def test_a_scan_is_shown_as_its_page_places_it() -> None:
    page = drawn("Reading the harbour lights")
    turn: Any
    for turn, angle in (Image.ROTATE_90, 90), (Image.ROTATE_180, 180), (Image.ROTATE_270, 270):
        scan = Scan(page.transpose(turn))
        read_to_pdf(scan.write(scan.paint, f"/Rotate {angle}"))
        assert scan.jpeg in Path("out.pdf").read_bytes()
        assert difference(rendered("out.pdf", 144), page) < 2, angle
    for turn, matrix in [(Image.FLIP_TOP_BOTTOM, "{w} 0 0 -{h} 0 {h}"),
                         (Image.FLIP_LEFT_RIGHT, "-{w} 0 0 {h} {w} 0"),
                         (Image.TRANSPOSE, "0 -{h} -{w} 0 {w} {h}"),
                         (Image.TRANSVERSE, "0 {h} {w} 0 0 0")]:
        scan = Scan(page.transpose(turn))
        scan.size = w, h = page.width / 2, page.height / 2
        read_to_pdf(scan.write(matrix.format(w=w, h=h) + " cm /I Do"))
        assert scan.jpeg in Path("out.pdf").read_bytes()
        assert difference(rendered("out.pdf", 144), page) < 2, matrix


def test_black_and_white_scans_stay_so() -> None:
    page = drawn("harbour").convert("1", dither=0)
    scan = Scan(page)
    inverted = bytes(255 - byte for byte in page.tobytes())
    for entries, data in [("/ColorSpace/DeviceGray/BitsPerComponent 1", page.tobytes()),
                          ("/ColorSpace/DeviceGray/BitsPerComponent 1/Decode[1 0]", inverted),
                          ("/ImageMask true", page.tobytes()),
                          ("/ImageMask true/Decode[1 0]", inverted)]:
        scan.object = picture(page, entries + "/Filter/FlateDecode", zlib.compress(data))
        same(read_to_pdf(scan.write(scan.paint)), "harbour")
        same(images_in("out.pdf"), [f"{page.width}x{page.height} gray 1 ccitt 144x144"])
        same((entries, difference(rendered("out.pdf", 144), page)), (entries, 0))


def test_a_scan_in_two_colours_is_not_inverted() -> None:
    page = drawn("harbour").convert("1", dither=0)
    scan = Scan(page)
    scan.object = picture(page, "/ColorSpace[/Indexed/DeviceRGB 1<202020ffffff>]"
                          "/BitsPerComponent 1", page.tobytes())
    same(read_to_pdf(scan.write(scan.paint)), "harbour")
    assert rendered("out.pdf", 144).getpixel((1, 1)) == (255, 255, 255)


def test_an_inverted_jpeg_is_shown_the_right_way() -> None:
    page = drawn("harbour")
    scan = Scan(page.point(lambda level: 255 - level), "/Decode[1 0]")
    read_to_pdf(scan.write(scan.paint))
    assert difference(rendered("out.pdf", 144), page) < 2


def test_what_covers_or_crops_a_scan_is_respected() -> None:
    scan = Scan(drawn("harbour\n\nsecret"))
    width, height = scan.size
    lower_half = f"0 0 {width} {height / 2}"
    white_out = f"1 g {lower_half} re f 0 g "
    upper_half = f"0 {height / 2} {width} {height}"
    for content, entries, text in [
            (scan.paint + white_out, "", "harbour"),
            (scan.paint + white_out + TYPE.format("public"), "", "harbour public"),
            (f"{upper_half} re W n " + scan.paint, "", "harbour"),
            (scan.paint, f"/CropBox[{upper_half}]", "harbour"),
            (scan.paint, f"/Annots[<</Subtype/Square/Rect[{lower_half}]/C[1]/IC[1]/F 4>>]",
             "harbour")]:
        same((entries, read_to_pdf(scan.write(content, entries)).split()), (entries, text.split()))
        assert scan.jpeg not in Path("out.pdf").read_bytes()


def test_a_pdf_by_any_name_or_from_a_pipe_leaves_nothing_behind() -> None:
    pdf = Path(write_pdf(TYPE.format("harbour"))).read_text()
    os.mkdir("tmp")
    os.mkdir("in")
    env = environment(TMPDIR="tmp")
    for name in "-f 1; $(touch x).pdf", "in/no-extension":
        Path(name).write_text(pdf)
        same(recto("--", name, env=env).stdout, "harbour\n")
    same(recto("-", input=pdf, env=env).stdout, "harbour\n")
    recto("in", "--output-dir", "out", env=env)
    same(texts_under("out"), {"no-extension.txt": "harbour"})
    same(os.listdir("tmp"), [])


def test_without_poppler_it_says_what_to_install() -> None:
    write_pdf(TYPE.format("harbour"))
    os.mkdir("bin")  # With all else, which Libtool's wrapper needs.
    for folder in filter(os.path.isdir, os.environ["PATH"].split(":")):
        for program in Path(folder).iterdir():
            if not program.name.startswith("pdf") and not os.path.lexists("bin/" + program.name):
                os.symlink(program.absolute(), "bin/" + program.name)
    result = recto("in.pdf", status=1, env=environment(PATH=os.path.abspath("bin")))
    says(result.stderr, "in.pdf", "install poppler-utils")


def test_an_encrypted_file_says_what_to_do() -> None:
    need_program("qpdf")
    write_pdf(TYPE.format("harbour"))
    run("qpdf", "--encrypt", "user", "owner", "256", "--", "in.pdf", "locked.pdf")
    says(recto("locked.pdf", status=1).stderr, "locked.pdf", "encrypted", "--decrypt")
    run("qpdf", "--encrypt", "", "owner", "256", "--", "in.pdf", "open.pdf")
    same(recto("open.pdf").stdout, "harbour\n")


def test_damage_is_reported_and_the_run_goes_on() -> None:
    Path("cut.pdf").write_bytes(Path(write_pdf(TYPE.format("harbour"))).read_bytes()[:60])
    result = recto("cut.pdf", draw("a.png", "lantern"), status=1)
    same(result.stdout, "lantern\n")
    assert "cut.pdf: the PDF is damaged or cut short" in result.stderr, result.stderr

    result = recto(write_pdf(TYPE.format("first"), TYPE.format("second") + " /Lost Do"), status=1)
    same(result.stdout, "first\n\fsecond\n")
    says(result.stderr, "in.pdf, page 2: the page is damaged")


def test_slips_that_hide_nothing_are_not_damage() -> None:
    result = recto(write_pdf("h /Lost gs " + TYPE.format("harbour") + " 1 2"))
    same((result.stdout, result.stderr), ("harbour\n", ""))


def test_limits_hold_while_poppler_works() -> None:
    write_pdf(TYPE.format("first"), TYPE.format("second"))
    says(recto("in.pdf", "--max-pages", "1", status=1).stderr, "2 pages", "--max-pages")
    says(recto("in.pdf", "--pages", "2", "--max-megapixels", "0.1", status=1).stderr,
         "in.pdf, page 2: it has an image of 0.2 megapixels", "--max-megapixels")
    Path("slow").mkdir()
    Path("slow/pdftoppm").write_text("#!/bin/sh\nexec sleep 1000\n")
    Path("slow/pdftoppm").chmod(0o755)
    result = recto("in.pdf", "--pages", "1", "--timeout", "0.5", status=1,
                   env=environment(PATH=f"{Path.cwd()}/slow:{os.environ['PATH']}"))
    says(result.stderr, "in.pdf", "the time limit passed in Poppler's")


def test_poppler_is_stopped_if_it_complains_without_end() -> None:
    write_pdf(TYPE.format("harbour"))
    Path("noisy").mkdir()
    Path("noisy/pdftoppm").write_text("#!/bin/sh\nexec yes Syntax Error >&2\n")
    Path("noisy/pdftoppm").chmod(0o755)
    result = recto("in.pdf", status=1,
                   env=environment(PATH=f"{Path.cwd()}/noisy:{os.environ['PATH']}"))
    says(result.stderr, "in.pdf", "would not stop writing")
