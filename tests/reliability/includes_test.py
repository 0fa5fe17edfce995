"""The folders of src/ are those of docs/architecture.md, and includes point one way."""

import re

from programs import SOURCE, same

CODECS = re.compile(r"allheaders|tiff|jpeglib|jerror|openjpeg|webp/")


def documented_folders() -> list[str]:
    return re.findall(r"^\| `(\w+)/` \|", (SOURCE / "docs/architecture.md").read_text(), re.M)


def includes() -> list[tuple[str, str, str]]:
    """The including file, the kind of quotes, and what it includes."""
    found = [(str(path.relative_to(SOURCE / "src")), quote, target)
             for path in sorted(SOURCE.glob("src/*/**/*.[ch]pp"))
             for quote, target in re.findall(r'^#include ([<"])(.*?)[>"]', path.read_text(), re.M)]
    assert len(found) > 500
    return found


def test_the_documented_folders_are_those_that_are_built() -> None:
    built = re.findall(r"^include src/(\w+)/", (SOURCE / "Makefile.am").read_text(), re.M)
    same(documented_folders(), built)
    same(sorted({file.split("/")[0] for file, _, _ in includes()}), sorted(built))


def test_a_folder_includes_only_those_before_it() -> None:
    place = documented_folders().index
    same([(file, target) for file, quote, target in includes() if quote == '"' and "/" in target
          and place(target.split("/")[0]) > place(file.split("/")[0])], [])


def test_only_the_image_folder_includes_a_codec() -> None:
    same([(file, target) for file, quote, target in includes()
          if quote == "<" and CODECS.match(target) and not file.startswith("image/")], [])


def test_the_reading_programs_use_only_the_public_interface() -> None:
    """base/text.hpp needs nothing of the library."""
    same([(file, target) for file, quote, target in includes()
          if re.match("cli/(common|input|recto|tesseract)/", file) and quote == '"'
          and not target.startswith("cli/") and target != "base/text.hpp"], [])


def test_the_stand_in_for_libtesseract_uses_only_the_public_interface() -> None:
    """image/leptonica.hpp needs nothing of the library."""
    same([(file, target) for file, quote, target in includes()
          if file.startswith("libtesseract/") and quote == '"'
          and not re.match("cli/|libtesseract/|image/leptonica.hpp", target)], [])


def test_no_two_types_have_one_name() -> None:
    """The linker would silently give one the other's constructor, unless that is inlined."""
    homes: dict[tuple[str, str], set[str]] = {}
    for path in SOURCE.glob("src/**/*.[ch]pp"):
        text = re.sub(r"^namespace \{$.*?^\}  // namespace$", "", path.read_text(), 0, re.M | re.S)
        space = re.search(r"^namespace ([\w:]+) \{", text, re.M)
        for name in re.findall(r"^(?:struct|class|enum class) (\w+)(?: final)? [:{]", text, re.M):
            homes.setdefault((space[1] if space else "", name), set()).add(path.name)
    assert len(homes) > 100
    same({name: files for name, files in homes.items() if len(files) > 1}, {})
