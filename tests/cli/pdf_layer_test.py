"""A PDF gains a text layer and loses nothing."""

import io
import json
import re
from pathlib import Path
from typing import Any

from pdfs import assert_sound, mupdf_text, poppler_text, words
from programs import draw, drawn, need_program, recto, run, same, says

LINE = "The harbour office opens early"
WORDS = LINE.split()
SCAN = "q 360 0 0 72 0 0 cm /I Do Q "
OLD = "BT 3 Tr /F 12 Tf 20 40 Td (Tlie liarbour) Tj ET "
TYPED = "BT /F 10 Tf 20 8 Td (Invoice 1207) Tj ET "
FORM = "/Subtype/Form/BBox[0 0 360 72]"
PDFA = ('<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF><rdf:Description rdf:about="a">'
        '<pdfaid:part>2</pdfaid:part></rdf:Description></rdf:RDF></x:xmpmeta>')


def stream(data: Any, entries: str = "") -> bytes:
    data = data.encode() if isinstance(data, str) else data
    return f"<<{entries}/Length {len(data)}>>stream\n".encode() + data + b"\nendstream"


def make(path: str, *pages: str, catalogue: str = "", page: Any = "", resources: str = "",
         forms: str = "", more: tuple[Any, ...] = ()) -> str:
    """Pages are objects 20 and on, and `more` are 5 and on. All share /I, /F and /Mono.
    Pages with the same content share its stream. `page` is entries for the first, or for each."""
    entries = [page] + [""] * len(pages) if isinstance(page, str) else page
    image = drawn("").resize((1000, 200))
    image.paste(drawn(LINE), (20, 20))
    image.save(jpeg := io.BytesIO(), "JPEG", quality=90)
    kids = " ".join(f"{20 + i} 0 R" for i in range(len(pages)))
    objects: dict[int, Any] = {
        1: f"<</Type/Catalog/Pages 2 0 R{catalogue}>>",
        2: f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]/MediaBox[0 0 360 72]/Resources 3 0 R>>",
        3: f"<</XObject<</I 4 0 R{forms}>>{resources}"
           "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>/Mono<</Type/Font/Subtype/Type1"
           f"/BaseFont/Courier/FirstChar 32/LastChar 126/Widths[{'600 ' * 95}]>>>>>>",
        4: stream(jpeg.getvalue(), "/Subtype/Image/Width 1000/Height 200/ColorSpace/DeviceGray"
                                   "/BitsPerComponent 8/Filter/DCTDecode"),
        **dict(enumerate(more, 5))}
    for i, content in enumerate(pages):
        number = 30 + pages.index(content)
        objects[20 + i] = f"<</Type/Page/Parent 2 0 R/Contents {number} 0 R{entries[i]}>>"
        objects[number] = stream(content)
    file, table = b"%PDF-1.7\n", "xref\n0 40\n0000000000 65535 f \n"
    for number in range(1, 40):
        body = objects.get(number, "null")
        table += f"{len(file):010} 00000 n \n"
        body = body.encode() if isinstance(body, str) else body
        file += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    table += f"trailer<</Size 40/Root 1 0 R>>\nstartxref\n{len(file)}\n%%EOF\n"
    Path(path).write_bytes(file + table.encode())
    return path


def make_rich(path: str) -> str:
    return make(
        path, SCAN, SCAN + TYPED,
        catalogue="/Outlines 5 0 R/AcroForm<</Fields[7 0 R]>>/Metadata 9 0 R/Lang(en)"
                  "/Names<</EmbeddedFiles"
                  "<</Names[(a.txt)<</Type/Filespec/F(a.txt)/EF<</F 8 0 R>>>>]>>"
                  "/Dests<</Names[(end)[21 0 R/Fit]]>>>>/PageLabels<</Nums[0<</S/r>>]>>"
                  "/OCProperties<</OCGs[10 0 R]/D<</OFF[10 0 R]>>>>",
        page="/TrimBox[1 1 359.50 71]/Annots[7 0 R<</Subtype/Link/Rect[0 0 5 5]/Border[0 0 0]"
             "/Dest(end)>>]",
        more=("<</First 6 0 R/Last 6 0 R/Count 1>>", "<</Title(End)/Parent 5 0 R/Dest(end)>>",
              "<</Subtype/Widget/FT/Tx/T(name)/Rect[350 0 355 5]/P 20 0 R>>",
              stream("6869>", "/Filter/ASCIIHexDecode"), stream(PDFA, "/Type/Metadata/Subtype/XML"),
              "<</Type/OCG/Name(Draft)>>"))


def catalogue_of(pdf: str) -> Any:
    """As a tree with streams as they are stored, without page contents and the layer's fonts."""
    need_program("qpdf")
    objects = json.loads(run("qpdf", "--json=2", "--json-key=qpdf", "--json-stream-data=inline",
                             "--decode-level=none", pdf).stdout)["qpdf"][1]
    seen: list[str] = []

    def expand(value: Any) -> Any:
        if isinstance(value, str) and re.fullmatch(r"\d+ 0 R", value):
            if value in seen:
                return seen.index(value)
            seen.append(value)
            return expand(next(iter(objects["obj:" + value].values())))
        if isinstance(value, dict):
            return {key: expand(item) for key, item in value.items()
                    if not re.match("/Contents|/RectoText|/Length", key)}
        return [expand(item) for item in value] if isinstance(value, list) else value
    return expand(objects["trailer"]["value"]["/Root"])


def texts(pdf: str) -> list[list[str]]:
    return [words(page) for page in poppler_text(pdf, "-raw").split("\f")[:-1]]


def looks(pdf: str) -> str:
    need_program("mutool")
    return " ".join(re.findall("[0-9a-f]{32}", run("mutool", "draw", "-s5", "-r50", pdf).stderr))


def plain(pdf: str) -> str:
    """With its streams decoded."""
    return run("qpdf", "--qdf", "--no-original-object-ids", pdf, "-").stdout


def searchable(pdf: str, *options: str, out: str = "out.pdf") -> list[list[str]]:
    recto(pdf, "-o", out, *options)
    assert_sound(out)
    assert looks(pdf) == looks(out) != ""
    return texts(out)


def refused(*arguments: str) -> str:
    result = recto(*arguments, "-o", "refused.pdf", status=1)
    assert not Path("refused.pdf").exists()
    return result.stderr.splitlines(True)[0]


def test_nothing_but_the_text_changes() -> None:
    same(searchable(make_rich("in.pdf")), [WORDS, [*WORDS, "Invoice", "1207"]])
    same(catalogue_of("out.pdf"), catalogue_of("in.pdf"))
    assert SCAN + TYPED in Path("out.pdf").read_text("latin-1")
    with open("in.pdf", "rb") as source, open("piped.pdf", "wb") as piped:
        recto("-", "-f", "pdf", stdin=source, stdout=piped)
    recto("in.pdf", "-f", "pdf", "--output-dir", "folder")
    for copy in "piped.pdf", "folder/in.pdf":
        same((catalogue_of(copy), texts(copy)), (catalogue_of("in.pdf"), texts("out.pdf")))


def test_the_text_lies_on_the_print_whatever_state_the_page_leaves() -> None:
    for content in "360 0 0 72 0 0 cm /I Do", "q q 360 0 0 72 0 0 cm /I Do", SCAN + "Q Q 0 Tr":
        recto(make("in.pdf", content), "-o", "out.pdf")
        same(words(mupdf_text("out.pdf")), WORDS)
        box = re.search(r'xMin="(.*?)" yMin="(.*?)".*>The<', poppler_text("out.pdf", "-bbox"))
        assert box and abs(float(box[1]) - 18) < 2 and abs(float(box[2]) - 18) < 4, box


def test_an_older_layer_of_any_kind_is_replaced() -> None:
    visible = OLD.replace("3 Tr", "")
    layers = [SCAN + OLD, "q /Old Do Q " + SCAN, SCAN + "3 Tr /Plain Do", visible + SCAN,
              SCAN + "/Clear gs " + visible, SCAN + "3 Tr BT /F 9 Tf (Tlie) ' 1 1 (Tlie) \" ET",
              SCAN + "/Span<</ActualText(Tlie)>>BDC " + OLD + "EMC", "/Whole Do"]
    make("in.pdf", *layers, resources="/ExtGState<</Clear<</ca 0>>>>",
         forms="/Old 5 0 R/Plain 6 0 R/Whole 7 0 R",
         more=(stream(OLD, FORM), stream(visible, FORM),
               stream(SCAN + OLD, FORM + "/Resources 3 0 R")))
    same(searchable("in.pdf"), [WORDS] * len(layers))


def test_text_under_a_scan_is_replaced_however_the_scan_is_drawn() -> None:
    under = OLD.replace("3 Tr", "")
    stripes = "".join(f"q 0 {y} 360 24 re W n {SCAN}Q " for y in (0, 24, 48))
    inline = "q 360 0 0 72 0 0 cm BI/W 1/H 1/BPC 8/CS/G/F/AHx ID ff> EI Q "
    make("in.pdf", under + "q 340 0 0 68 10 2 cm /I Do Q", under + stripes, under + "/Scan Do",
         "/Under Do /Scan Do", "/OC/Layer BDC " + under + "EMC " + SCAN, under + inline,
         forms="/Scan 5 0 R/Under 6 0 R",
         more=(stream(SCAN, FORM), stream(under, FORM)))
    same(searchable("in.pdf"), [WORDS] * 5 + [[]])
    assert "Tlie" not in mupdf_text("out.pdf")  # Gone, and not just unsearchable.


def test_hidden_text_under_a_scan_that_may_not_cover_it_is_not_found() -> None:
    under = "BT /F 12 Tf 20 44 Td (Tlie liarbour) Tj ET "
    make("in.pdf", f"1 g {under}/Darken gs {SCAN}", under + "360 2 -0.4 72 0 -1 cm /I Do",
         TYPED + "/Darken gs " + SCAN, resources="/ExtGState<</Darken<</BM/Multiply>>>>")
    same(searchable("in.pdf"), [WORDS, WORDS, [*WORDS, "Invoice", "1207"]])


def test_older_text_outside_a_region_stays_in_its_place() -> None:
    """Each glyph is 10 units wide, and the region ends at 140."""
    line = "/Mono 20 Tf 83.333 Tz 10 50 Td [(Tlie)-600(liarbour far)]TJ 30 TL (below) ' "
    make("in.pdf", f"{SCAN}BT 3 Tr {line}ET", f"BT {line}ET {SCAN}")
    searchable("in.pdf", "--region", "0,0,390,100")
    before, after = (sorted(re.findall("<word .*>(?:far|below)<", poppler_text(pdf, "-bbox")))
                     for pdf in ("in.pdf", "out.pdf"))
    same((after, len(after)), (before, 4))
    for page in texts("out.pdf"):
        same((page[:2], page[-2:], "Tlie" in page), (WORDS[:2], ["far", "below"], False))


def test_a_damaged_scan_keeps_the_older_text_that_it_has_lost() -> None:
    image = drawn("").resize((1000, 400))
    image.paste(drawn(LINE), (20, 20))
    half = stream(image.convert("L").tobytes()[:200_000], "/Subtype/Image/Width 1000/Height 400"
                  "/ColorSpace/DeviceGray/BitsPerComponent 8")
    old = OLD.replace("20 40", "20 116") + OLD.replace("Tlie liarbour", "on market days")
    make("in.pdf", "q 360 0 0 144 0 0 cm /Half Do Q " + old, page="/MediaBox[0 0 360 144]",
         forms="/Half 5 0 R", more=(half,))
    assert "damaged" in recto("in.pdf", "-o", "out.pdf", status=1).stderr
    same(texts("out.pdf"), [[*WORDS, "on", "market", "days"]])


def test_forced_recognition_gives_each_word_once() -> None:
    make("in.pdf", SCAN + TYPED)
    same(searchable("in.pdf", "--force-ocr", out="1.pdf"), [[*WORDS, "Invoice", "1207"]])
    same(searchable("1.pdf", "--force-ocr"), texts("1.pdf"))
    same(plain("out.pdf").count("/ActualText"), 1)


def test_visible_text_after_invisible_text_comes_out_once() -> None:
    line = "BT {} 10 Tf 20 8 Td 1 Tc 2 Tw 3 Tr (an old word) Tj 0 Tr (Invoice 1207) Tj ET"
    make("in.pdf", SCAN + line.format("/F"), SCAN + line.format("/Mono"))
    same(searchable("in.pdf"), [[*WORDS, "Invoice", "1207"]] * 2)


def test_a_second_run_leaves_nothing_of_the_first() -> None:
    searchable(make("in.pdf", SCAN + OLD), out="1.pdf")
    searchable("1.pdf", out="2.pdf")
    same(searchable("2.pdf", out="3.pdf"), [WORDS])
    assert "Tlie" not in plain("1.pdf")
    same(len(plain("3.pdf")), len(plain("2.pdf")))
    same(plain("3.pdf").count("FontFile2"), 1)


def test_visible_text_stays_where_it_is() -> None:
    after_invisible = "BT /F 10 Tf 20 8 Td 3 Tr (    ) Tj 0 Tr (Invoice 1207) Tj ET"
    make("in.pdf", SCAN + after_invisible, TYPED + "0 20 360 52 re W n " + SCAN,
         TYPED + "/Darken gs " + SCAN, TYPED + "q 360 0 0 50 0 22 cm /I Do Q",
         resources="/ExtGState<</Darken<</BM/Multiply>>>>")
    searchable("in.pdf")
    same(plain("out.pdf").count("(Invoice 1207) Tj"), 4)


def test_pages_that_are_not_read_stay_as_they_are() -> None:
    make("in.pdf", *[SCAN + "/Old Do"] * 3, forms="/Old 5 0 R", more=(stream(OLD, FORM),))
    old = ["Tlie", "liarbour"]
    same(searchable("in.pdf", "--pages", "2"), [old, WORDS, old])


def test_a_page_that_fails_is_kept_and_reported() -> None:
    huge = "/Subtype/Image/Width 4000/Height 800/ColorSpace/DeviceGray/BitsPerComponent 1"
    make("in.pdf", SCAN.replace("/I", "/Huge") + OLD, SCAN, forms="/Huge 5 0 R",
         more=(stream(b"\xff" * 400_000, huge),))
    result = recto("in.pdf", "-o", "out.pdf", "--max-megapixels", "1", status=1)
    assert "in.pdf, page 1: " in result.stderr, result.stderr
    same(texts("out.pdf"), [["Tlie", "liarbour"], WORDS])


def test_the_layer_of_a_tagged_document_is_in_its_reading_order() -> None:
    figure = "/Figure<</MCID 0>>BDC " + SCAN + "EMC "
    make("in.pdf", SCAN, figure, SCAN + "/H1<</MCID 0>>BDC " + OLD + "EMC", SCAN + " ",
         catalogue="/MarkInfo<</Marked true>>/StructTreeRoot 5 0 R",
         page=("", "/StructParents 0", "/StructParents 1", ""),
         more=("<</Type/StructTreeRoot/K 6 0 R/ParentTree<</Nums[0[8 0 R]1[9 0 R]]>>>>",
               "<</S/Document/P 5 0 R/K[7 0 R 9 0 R]>>", "<</S/P/P 6 0 R/K 8 0 R>>",
               "<</S/Figure/P 7 0 R/Pg 21 0 R/K 0>>", "<</S/H1/P 6 0 R/Pg 22 0 R/K 0>>"))
    same(searchable("in.pdf", out="1.pdf"), [WORDS] * 4)
    searchable("1.pdf")
    for pdf in "1.pdf", "out.pdf":
        tree = re.sub(r' \(\w+\)|""', "", run("pdfinfo", "-struct-text", pdf).stdout)
        same(re.sub(r'"The harbour office opens early\s*"', "text", tree).split(),
             "Document P text P Figure P text H1 text P text".split())


def test_a_signature_is_never_broken() -> None:
    signature = "<</Type/Sig/ByteRange[0 9 19 9]/Contents<00>>>"
    for catalogue in (f"/AcroForm<</Fields[<</Kids[<</FT/Sig/V{signature}>>]>>]>>",
                      f"/Perms<</UR3{signature}>>"):
        says(refused(make("in.pdf", SCAN, catalogue=catalogue)), "in.pdf: ", "is signed")
    searchable(make("typed.pdf", TYPED, catalogue=catalogue))
    same(Path("out.pdf").read_bytes(), Path("typed.pdf").read_bytes())
    says(refused("typed.pdf", "--title", "New"), "is signed")
    make("unsigned.pdf", SCAN, catalogue="/AcroForm<</Fields[<</FT/Sig>>]>>")
    same(searchable("unsigned.pdf", "--force"), [WORDS])


def test_encryption_is_kept() -> None:
    make("plain.pdf", SCAN)
    Path("password").write_text("secret\n")
    for user, *kind in ("", "256"), ("", "128", "--use-aes=n"), ("secret", "128", "--use-aes=y"):
        run("qpdf", "--allow-weak-crypto", "--encrypt", user, "owner", *kind, "--print=none", "--",
            "plain.pdf", "in.pdf")
        recto("in.pdf", "-o", "out.pdf", *(["--password-file", "password"] if user else []))
        before, after = (run("qpdf", "--password=owner", "--show-encryption", pdf).stdout
                         for pdf in ("in.pdf", "out.pdf"))
        same(after, before)
        same(words(poppler_text("out.pdf", "-upw", user)), WORDS)
    run("qpdf", "--requires-password", "out.pdf")


def test_object_streams_and_linearisation_are_kept() -> None:
    run("qpdf", "--linearize", "--object-streams=generate", make("plain.pdf", SCAN), "in.pdf")
    same(searchable("in.pdf"), [WORDS])
    assert b"/ObjStm" in Path("out.pdf").read_bytes()
    assert "File is linearized" in run("qpdf", "--check", "out.pdf").stdout


def test_a_title_goes_into_both_kinds_of_metadata() -> None:
    searchable(make_rich("in.pdf"), "--title", "Old", out="old.pdf")
    searchable("old.pdf", "--title", "Café & quay")
    assert "Café & quay" in run("pdfinfo", "out.pdf").stdout
    xmp = run("pdfinfo", "-meta", "out.pdf").stdout
    same(re.findall('rdf:about="(.*?)"|x-default">(.*?)<', xmp),
         [("a", ""), ("a", ""), ("", "Café &amp; quay")])


def test_pdfa_is_never_claimed_falsely() -> None:
    says(refused(make("in.pdf", SCAN), "--pdfa"), "in.pdf: ", "is not PDF/A")
    same(searchable(make_rich("a.pdf"), "--pdfa")[0], WORDS)
    says(refused("a.pdf", draw("b.png", "lantern"), "--pdfa"), "a.pdf: ", "does not stay PDF/A")


def test_text_alone_has_the_boxes_of_the_page() -> None:
    make("in.pdf", "0 360 -72 0 122 30 cm /I Do", page="/MediaBox[-9 0 200 400]/Rotate 90"
         "/CropBox[50 30 122 390]")
    searchable("in.pdf")
    recto("in.pdf", "-o", "out.text.pdf")
    boxes, wanted = (re.findall("<(?:page|word) .*", poppler_text(pdf, "-bbox"))
                     for pdf in ("out.text.pdf", "out.pdf"))
    same((boxes, len(boxes)), (wanted, 1 + len(WORDS)))


def test_joined_pdfs_keep_their_pages_and_say_what_is_left_out() -> None:
    inputs = draw("a.png", "lantern"), make_rich("b.pdf"), make_rich("c.pdf")
    messages = recto(*inputs, "-o", "out.pdf").stderr.splitlines()
    assert_sound("out.pdf")
    same(texts("out.pdf"), [["lantern"]] + [WORDS, [*WORDS, "Invoice", "1207"]] * 2)
    same(looks("out.pdf").split()[1:], looks("b.pdf").split() * 2)
    same([re.findall(r"(\w).pdf: joining .* its (.*);", line) for line in messages],
         [[(name, "page labels, PDF/A conformance")] for name in "bc"])

    found = json.loads(run("qpdf", "--json=2", "out.pdf").stdout)
    same([(item["title"], item["kids"][0]["title"], item["kids"][0]["destpageposfrom1"])
          for item in found["outlines"]], [("b", "End", 3), ("c", "End", 5)])
    same([(field["fullname"], field["pageposfrom1"]) for field in found["acroform"]["fields"]],
         [("name", 2), ("name-2", 4)])
    same([run("qpdf", "--show-attachment=" + name, "out.pdf").stdout
          for name in found["attachments"]], ["hi", "hi"])
    same(len(catalogue_of("out.pdf")["/OCProperties"]["/D"]["/OFF"]), 2)
    assert "pdfaid" not in plain("out.pdf")

    run("qpdf", "--encrypt", "", "owner", "256", "--", "b.pdf", "locked.pdf")
    says(refused("locked.pdf", "a.png"), "locked.pdf: ", "is encrypted")
