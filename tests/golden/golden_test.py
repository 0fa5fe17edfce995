"""The whole JSON result of each page in pages/ equals the file beside it.

`make golden` rewrites those files, so the diff of a commit shows what it does to results.
"""

import difflib
import json
import os
import re
from functools import partial
from pathlib import Path

from programs import need_language, recto

PAGES = Path(__file__).parent / "pages"


def result_of(page):
    """Without the name of the release, and with a line for each node down to a word."""
    languages = page.suffixes[0][1:]
    for language in languages.split("+"):
        need_language(language)
    result = json.loads(recto("-l", languages, "-f", "json", page.name, cwd=PAGES).stdout)
    del result["software"]
    text = json.dumps(result, ensure_ascii=False, separators=(",", ":"))
    return re.sub(r'("(blocks|paragraphs|lines|words)":\[|\]\},)(?=\{)', "\\1\n", text) + "\n"


def compare(page):
    golden, actual = page.with_suffix(".json"), result_of(page)
    if os.environ.get("RECTO_REWRITE_GOLDEN"):
        golden.write_text(actual, "utf-8")
    changes = list(difflib.unified_diff(golden.read_text("utf-8").split("\n"), actual.split("\n"),
                                        lineterm="", n=0))
    assert not changes, "\n".join(["if this is meant, run `make golden`", *changes[2:12]])


for path in sorted(PAGES.glob("*.png")):
    globals()[f"test_{path.stem}"] = partial(compare, path)
