"""bench/score_pages.py gives the errors that docs/accuracy.md defines."""

import sys
from pathlib import Path

from programs import SOURCE, run, same, says


def score(*arguments, status=0):
    """The program under test gives, as the text of an image, the file's own bytes."""
    Path("echo").write_text('#!/bin/sh\ncat "$1"\n')
    Path("echo").chmod(0o755)
    return run(sys.executable, SOURCE / "bench/score_pages.py", *arguments, "./echo", status=status)


def page(name, truth, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(f"{name}.gt.txt").write_text(truth, "utf-8")
    Path(f"{name}.png").write_text(text, "utf-8")


def errors(result):
    return [line.split()[-1] for line in result.stdout.splitlines()[1:]]


def test_each_category_weighs_the_same():
    page("in/a/1", "abcdefghij", "abcdefghiX")
    page("in/a/2", "abcdefghij", "abcdefg")
    page("in/b/1", "ab", "nothing like it")
    same(errors(score("in")), ["20.00", "100.00", "60.00"])


def test_habits_of_transcription_are_no_errors():
    page("in/1", "\ufeff“The ſea-\r\nside” — ۴۲", '"The seaside" -  42\n')
    same(errors(score("in")), ["0.00", "0.00"])


def test_a_table_gives_each_page_its_metric():
    page("1", "pay 5, now", "now pay 5 ,")
    Path("pages.tsv").write_text("image\tcategory\tmetric\n1.png\tw\twords\n1.png\tt\ttokens\n")
    same(errors(score("pages.tsv")), ["42.86", "0.00", "21.43"])


def test_a_page_with_no_transcription_is_named():
    page("in/1", "a", "a")
    Path("in/1.gt.txt").unlink()
    says(score("in", status=1).stderr, "1.png", "1.gt.txt")
