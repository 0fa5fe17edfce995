"""recto-train render, and the text that the recipe in models/ gives it."""

import csv
import re
import struct
import sys
from pathlib import Path
from unittest import SkipTest

from PIL import Image, ImageDraw, ImageFont

from programs import SOURCE, TRAIN, files_under, need_language, run, same, says

TEXT = """The ferry leaves at six, and the last bus meets it at the harbour.
Bring your bicycle along
Tickets cost 12 pounds each"""


def font_file(name="DejaVuSerif.ttf"):
    try:
        return ImageFont.truetype(name, 10).path
    except OSError:
        raise SkipTest(f"the font {name} is not installed") from None


def render(*arguments, text=TEXT, font=None, **options):
    Path("text.txt").write_text(text, encoding="utf-8")
    return run(TRAIN, "render", "--font", font or font_file(), "--text", "text.txt", *arguments,
               **options)


def truths(folder):
    return [path.read_text("utf-8") for path in sorted(Path(folder).glob("*.gt.txt"))]


def index(folder):
    with Path(folder, "rendered-0.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def character_error(model, folder):
    return float(re.findall(r"Character error: +([\d.]+)%",
                            run(TRAIN, "eval", model, folder).stdout)[0])


def test_each_kind_of_wear_leaves_lines_that_say_their_truth():
    need_language("eng")
    for wear, most in [("clean", 3), ("scan", 5), ("fax", 15), ("typewriter", 10), ("till", 10),
                       ("dot-matrix", 25), ("screen", 10), ("photo", 10), ("copy", 15),
                       ("thumbnail", 30), ("sign", 25), ("pen", 25)]:
        says(render("--wear", wear, "-n", "30", "-o", wear).stderr, "wrote 30 lines in 1 font")
        same({row["wear"] for row in index(wear)}, {wear})
        same(set(truths(wear)), set((TEXT + "\n").splitlines(keepends=True)))
        error = character_error("eng", wear)
        assert error < most, (wear, error)


def test_the_seed_alone_decides_the_files():
    render("-n", "40", "-j1", "--height", "32", "-o", "one")
    render("-n", "40", "-j3", "--height", "32", "-o", "three")
    same(files_under("one"), files_under("three"))
    render("-n", "40", "--height", "32", "--seed", "1", "-o", "one")
    images = list(Path("one").glob("*.png"))
    same(len({path.read_bytes() for path in images}), 80)
    same({Image.open(path).height for path in images}, {32})


def test_pgm_has_the_pixels_of_png():
    need_language("eng")
    render("-n", "5", "-o", "png")
    render("-n", "5", "-o", "pgm", "--pgm")
    png, pgm = ([(image.size, image.tobytes())
                 for image in map(Image.open, sorted(Path(kind).glob(f"*.{kind}")))]
                for kind in ("png", "pgm"))
    assert len(png) == 5 and png == pgm
    same(run(TRAIN, "eval", "eng", "pgm").stdout, run(TRAIN, "eval", "eng", "png").stdout)


def test_an_earlier_run_is_not_overwritten():
    render("-n", "3", "-o", "set")
    before = files_under("set")
    says(render("-o", "set", text="other", status=1).stderr, "rendered-0.tsv", "another --seed")
    same(files_under("set"), before)


def test_the_index_gives_the_style_of_each_character():
    render("-n", "60", "-o", "set", font=font_file("DejaVuSansMono-Bold.ttf"))
    for row, truth in zip(index("set"), truths("set")):
        same((row["font"], len(row["styles"])), ("DejaVu Sans Mono Bold", len(truth) - 1))
    same(set("".join(row["styles"] for row in index("set"))), {"5", "7"})


def with_false_glyphs(font):
    """The font maps x to an empty glyph, q to its box for missing ones, and é to e."""
    def table(tag):
        return struct.unpack_from(">I", font, font.index(tag) + 8)[0]

    size = 4 if font[table(b"head") + 51] else 2
    changed = bytearray(font)
    # The glyphs of Latin-1 are in order. A glyph ends where the next starts, so y is spoilt too.
    e, q, x, e_acute = ord("e") - 29, ord("q") - 29, ord("x") - 29, ord("é") - 62
    for target, source in [(x + 1, x), (q, 0), (e_acute, e)]:
        to, start = (table(b"loca") + size * glyph for glyph in (target, source))
        changed[to:to + size] = font[start:start + size]
    return changed


def test_a_character_that_no_font_has_enters_no_line():
    Path("false.ttf").write_bytes(with_false_glyphs(Path(font_file()).read_bytes()))
    text = "a box of quince 漢 café jam"
    says(render("-n", "5", "-q", "-o", "set", font="false.ttf", text=text).stderr,
         "warning: text.txt: words are left out",
         "'q' (U+0071), 'x' (U+0078), 'é' (U+00E9), '漢' (U+6F22)")
    same(set(truths("set")), {"a of jam\n"})
    render("-n", "5", "--font", font_file(), "-o", "both", font="false.ttf", text=text)
    same(set(truths("both")), {"a box of quince café jam\n"})


def test_a_font_may_be_named_by_its_family_or_folder():
    Path("fonts/serif").mkdir(parents=True)
    Path("fonts/serif/a.ttf").symlink_to(font_file())
    Path("fonts/OFL.txt").write_text("not a font")
    says(render("-n", "2", "-o", "a", font="fonts").stderr, "in 1 font to")
    render("-n", "10", "-o", "b", font="dejavu sans mono")
    assert all(row["font"].startswith("DejaVu Sans Mono ") for row in index("b"))


def test_fit_learns_new_characters_from_the_lines():
    need_language("eng")
    render("-n", "40", "--non-text", "25", "-o", "set", text="½ µg\n3 ± 4")
    assert 3 <= truths("set").count("[no text]\n") <= 18
    report = run(TRAIN, "fit", "--from", "eng", "--data", "set", "--epochs", "1", "-o",
                 "new.traineddata").stderr
    assert "3 new characters: ± µ ½" in report and "left out" not in report, report


def test_mistakes_are_named():
    Path("empty").mkdir()
    Path("cut.ttf").write_bytes(Path(font_file()).read_bytes()[:200000])
    for status, arguments, options, message in [
            (1, [], {"font": "No Such Family"}, "No Such Family: there is no such file"),
            (1, [], {"font": "text.txt"}, "text.txt: it is not a TrueType or OpenType font"),
            (1, [], {"font": "cut.ttf"}, "cut.ttf: it is not a TrueType or OpenType font"),
            (1, [], {"font": "empty"}, "empty: it holds no TrueType or OpenType font"),
            (1, [], {"text": " \n"}, "text.txt: it holds no text"),
            (1, [], {"text": "漢字"}, "text.txt: no word can be drawn, since no font has"),
            (1, ["--text", "nowhere.txt"], {}, "nowhere.txt: "),
            (1, ["-o", "text.txt"], {}, "text.txt: cannot make the folder"),
            (2, ["--wear", "scan,rain"], {}, "dot-matrix"),
            (2, ["--wear", "scan=0"], {}, "scan=3,fax"),
            (2, ["other.ttf"], {}, "put --font before each font")]:
        says(render("-o", "set", *arguments, status=status, **options).stderr, message)
        assert not Path("set").exists(), message


def use_the_recipe():
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(SOURCE / "models"))


def test_the_recipe_s_truths_mark_other_scripts_and_leave_icons_out():
    use_the_recipe()
    from icons import ICONS, without_icons
    from scripts import CYRILLIC, HAN, KANA, marked

    same(marked("Это 2 Linux, 漢字の"), f"{CYRILLIC.mark} 2 Linux, {2 * HAN.mark}{KANA.mark}")
    same([without_icons(f"{ICONS[0]} Home {ICONS[-1]}\n"), without_icons(ICONS[5])],
         ["Home", "[no text]"])


def test_the_recipe_gives_a_real_line_the_engine_s_margins():
    use_the_recipe()
    from scans import framed

    line = Image.new("L", (100, 26), 255)
    ImageDraw.Draw(line).rectangle((0, 6, 99, 19), 0)
    ImageDraw.Draw(line).rectangle((0, 0, 9, 25), 0)  # An ascender and a descender.
    result = framed(line)
    same((result.size, result.point(lambda level: 255 - level).getbbox()),
         ((108, 35), (4, 4, 104, 30)))


def test_the_recipe_s_text_has_its_whole_alphabet_and_nothing_else():
    use_the_recipe()
    from corpus import LANGUAGES, PRINTABLE
    from mixture import PARTS
    from text import LONGEST_LINE, TextGenerator
    from vocabulary import Vocabulary

    generator = TextGenerator(dict.fromkeys(
        LANGUAGES, Vocabulary.of(['He said "Yes" to Anna in the house.', "Zu spät"])))
    for name, alternatives in generator.rules.items():
        assert PRINTABLE.issuperset(re.sub("⟨.*?⟩", "", "".join(alternatives))), name
        for reference in re.findall("⟨(.*?)⟩", "".join(alternatives)):
            assert generator.expand(reference), reference
    lines = generator.lines({"rare": 1}, 12000, seed=0)
    for part in PARTS:
        lines += generator.lines(part.text, 200, seed=0)
    same(set("".join(lines)) ^ PRINTABLE, set())
    assert max(map(len, lines)) <= LONGEST_LINE
    same(generator.lines(PARTS[-1].text, 200, seed=0), lines[-200:])
