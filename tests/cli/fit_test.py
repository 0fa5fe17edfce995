"""recto-train fit, on lines that the tests draw."""

import csv
import os
import random
import shutil
import signal
import subprocess
import time
from pathlib import Path
from typing import Any, Iterable
from unittest import SkipTest

from PIL import Image, ImageOps

from programs import (BUILD, HANG_SECONDS, RECTO, SOURCE, Result, drawn, environment,
                      need_language, need_program, recto, run, same, says)

TRAIN = str(BUILD / "recto-train")
TINY = ("--network", "[1,18,0,1 Ct3,3,8 Mp3,3 Lfys16 Lfx16 Lrx24 O1c1]", "--data", "truth")
SMALL = ("--network", "[1,24,0,1 Ct3,3,16 Mp3,3 Lfys32 Lfx32 Lrx48 O1c1]", "--data", "truth")
FINISHED = ["new.curve.svg", "new.log.csv", "new.traineddata", "truth"]
FIRST_RELEASE = SOURCE / "tests/train/learn/release-0.1.0"


def draw_line(path: str, text: str) -> str:
    page = drawn(text)
    page.crop((24, 26, page.width - 24, 82)).save(path)
    return path


def draw_truth(texts: Iterable[str], folder: str = "truth") -> None:
    os.mkdir(folder)
    for number, text in enumerate(texts):
        draw_line(f"{folder}/{number:02}.png", text)
        Path(f"{folder}/{number:02}.gt.txt").write_text(text + "\n", encoding="utf-8")


def numbers(count: int) -> list[str]:
    dice = random.Random(count)
    return ["".join(dice.choices("0147", k=dice.randint(3, 6))) for _ in range(count)]


def fit(*arguments: str, **options: Any) -> Result:
    return run(TRAIN, "fit", "-o", "new.traineddata", *arguments, **options)


def model_from(*arguments: str, **options: Any) -> bytes:
    fit(*arguments, **options)
    return Path("new.traineddata").read_bytes()


def logged_errors() -> list[float]:
    with open("new.log.csv") as log:
        return [float(row["eval_cer"]) for row in csv.DictReader(log)]


LONG_RUN = (*TINY, "--epochs", "80")


def run_held_midway(**options: Any) -> "subprocess.Popen[bytes]":
    """Its progress fills a small pipe that nobody reads, so it cannot finish."""
    if not os.path.isdir("/proc/self/task"):
        raise SkipTest("the size of a pipe can be set on Linux only")
    process = subprocess.Popen([TRAIN, "fit", "-o", "new.traineddata", *LONG_RUN],
                               stderr=subprocess.PIPE, pipesize=4096, **options)
    deadline = time.monotonic() + HANG_SECONDS
    while not os.path.exists("new.partial.traineddata"):
        assert process.poll() is None and time.monotonic() < deadline
        time.sleep(0.01)
    return process


def test_a_tuned_model_reads_a_new_character_and_keeps_its_users_spacing() -> None:
    need_language("eng")
    need_program("tesseract")
    words = "red mild cup low hen fit oak bay".split()
    draw_truth(f"{word} ; {len(word) * n} Ω" if n % 2 else f"{n} Ω {word} ;"
               for n, word in enumerate(words * 2))
    said = fit("--from", "eng", "--data", "truth")
    assert "1 new character: Ω" in said.stderr, said.stderr
    same(sorted(os.listdir()), FINISHED)
    line = draw_line("unseen.png", "warm ; 75 Ω")
    same(recto(line, "-l", "new.traineddata", "--layout", "raw-line").stdout.strip(), "warm ; 75 Ω")
    stock = run("tesseract", line, "-", "--tessdata-dir", ".", "-l", "new", "--psm", "13",
                env=environment(OMP_THREAD_LIMIT="1"))
    same(stock.stdout.strip(), "warm ; 75 Ω")


def test_a_model_tuned_from_hindi_does_not_inherit_its_ban_on_one() -> None:
    need_language("hin")
    draw_truth(["2 34", "56 7", "8 90"])
    fit("--from", "hin", "--data", "truth", "--eval", "truth", "--epochs", "1")
    line = draw_line("unseen.png", "1947 12")
    same(recto(line, "-l", "new.traineddata", "--layout", "line").stdout, "1947 12\n")


def test_a_character_that_no_training_line_has_is_not_promised() -> None:
    draw_truth("abcdefghij")  # One of ten is held out.
    draw_line("truth/long.png", "a")
    Path("truth/long.gt.txt").write_text("z" * 200)
    said = fit(*TINY, "--epochs", "1").stderr
    lists = dict(line.rsplit(": ", 1) for line in said.splitlines() if ": " in line)
    taught = lists["9 new characters"].split()
    untaught = lists["Not learnt, since only lines that are held out or left out have them"].split()
    assert "z" in untaught, said
    same(sorted(taught + untaught), list("abcdefghijz"))


def test_a_network_learns_from_scratch_and_the_best_is_kept() -> None:
    draw_truth(numbers(64))
    draw_truth(numbers(12), "others")
    said = fit(*SMALL, "--eval", "others", "--epochs", "60")
    errors = logged_errors()
    same(len(errors), 61)
    assert errors[0] > 90 and min(errors) < 5, errors
    says(said.stdout, f"new.traineddata: {min(errors):.2f}% character error on 12 evaluation lines")
    line = draw_line("unseen.png", "7041")
    same(recto(line, "-l", "new.traineddata", "--layout", "raw-line").stdout.strip(), "7041")


def test_the_bytes_depend_on_the_seed_and_not_on_the_machine() -> None:
    draw_truth(numbers(20))
    command = (*TINY, "--epochs", "2", "--float")
    expected = model_from(*command, "--threads", "1", env=environment(RECTO_ISA="scalar"))
    assert logged_errors()[-1] <= logged_errors()[0], "the trained weights were not the ones kept"
    for isa, threads in ("ssse3", "2"), ("avx2", "7"), ("neon", "3"), ("", "1"):
        model = model_from(*command, "--threads", threads, env=environment(RECTO_ISA=isa))
        assert model == expected, (isa, threads)
    assert model_from(*command, "--rate", "0.005,0", "--distortion", "100") == expected
    for change in "--seed=1", "--rate=0.005,0.001", "--distortion=0":
        assert model_from(*command, change) != expected, change


def test_training_sees_lines_as_reading_does() -> None:
    """Light on dark, faint, and with wide margins: each needs a step of the normaliser."""
    os.mkdir("truth")
    line = Image.open(FIRST_RELEASE / "7041.png")
    images = [ImageOps.invert(line), line.point(lambda level: 150 + level // 8),
              ImageOps.expand(line, (400, 0), 255)]
    for number, image in enumerate(images):
        image.save(f"truth/{number}.png")
        Path(f"truth/{number}.gt.txt").write_text("7041")
    model = str(FIRST_RELEASE / "tuned.traineddata")
    assert "0.00% (0 of 12)" in run(TRAIN, "eval", model, "truth").stdout
    fit("--from", model, "--data", "truth", "--epochs", "1")
    same(logged_errors()[0], 0)


def test_a_stopped_run_resumes_to_the_same_bytes() -> None:
    draw_truth(numbers(10))
    expected = model_from(*LONG_RUN)
    errors = logged_errors()
    for stop in signal.SIGINT, signal.SIGKILL:
        Path("new.traineddata").write_text("an earlier model")
        with run_held_midway() as process:
            process.send_signal(stop)
            process.communicate()
        same(process.returncode, -stop)
        same(Path("new.traineddata").read_text(), "an earlier model")
        for other, own in [("--seed=5", "--seed 0"), ("--rate=0.001", "--rate 0.005,0"),
                           ("--distortion=40", "--distortion 100")]:
            says(fit(*LONG_RUN, "--resume", other, status=1).stderr, "new.checkpoint", own)
        assert "Resuming after" in fit(*LONG_RUN, "--resume", "--threads", "3").stderr
        assert Path("new.traineddata").read_bytes() == expected
        same(logged_errors(), errors)
        same(sorted(os.listdir()), FINISHED)


def test_a_model_that_the_first_release_tuned_reads() -> None:
    read = run(RECTO, FIRST_RELEASE / "7041.png", "-l", FIRST_RELEASE / "tuned.traineddata",
               "--layout", "raw-line")
    same(read.stdout.strip(), "7041")


def test_a_checkpoint_of_the_first_release_resumes_to_the_end() -> None:
    shutil.copyfile(FIRST_RELEASE / "new.checkpoint", "new.checkpoint")
    said = fit("--from", str(FIRST_RELEASE / "tuned.traineddata"), "--data",
               str(FIRST_RELEASE / "lines"), "--epochs", "300", "--seed", "7", "--resume")
    assert "Resuming after 372 lines" in said.stderr, said.stderr
    errors = logged_errors()
    same((len(errors), errors[0], errors[61]), (301, 27.273, 3.03))
    assert errors[300] < 10, errors
    same(sorted(os.listdir()), ["new.curve.svg", "new.log.csv", "new.traineddata"])


def test_a_limit_of_one_thread_holds_and_a_second_run_is_refused() -> None:
    draw_truth(numbers(10))
    with run_held_midway(env=environment(OMP_THREAD_LIMIT="1")) as process:
        try:
            same(os.listdir(f"/proc/{process.pid}/task"), [str(process.pid)])
            says(fit(*LONG_RUN, status=1).stderr, "new.traineddata")
        finally:
            process.kill()


def test_unusable_lines_are_named_before_training() -> None:
    draw_truth(numbers(12))
    Path("truth/00.gt.txt").write_text("1" * 80)
    Image.new("L", (20_000, 20), 255).save("truth/01.png")
    Image.new("L", (2, 400), 255).save("truth/02.png")
    os.remove("truth/03.gt.txt")
    before, _ = fit(*TINY, "--epochs", "1").stderr.split("Training on 8 lines")
    for n, reason in enumerate(["too long", "as wide", "too narrow", ".gt.txt"]):
        assert any(f"truth/0{n}.png" in line and reason in line for line in before.splitlines())


def test_a_flattered_error_and_a_useless_model_are_warned_of() -> None:
    draw_truth(numbers(12))
    said = fit(*TINY, "--eval", "truth/03.png", "--epochs", "1", "--quiet")
    flattered, useless = said.stderr.splitlines(keepends=True)
    says(flattered, "1 of the lines to judge by are also trained on")
    says(useless, "most characters wrong")


def test_wrong_commands_are_explained() -> None:
    os.mkdir("truth")
    says(fit("--from", "eng", "--network", "default", status=2).stderr, "--from", "--network")
    says(fit("--network", "default", status=2).stderr, "--data")
    says(fit("--network", "[1,36,0,1 Lbx96]", "--data", "truth", status=2).stderr, "Lbx96")
    says(fit(*TINY, "--epochs", "0", status=2).stderr, "--epochs")
    for rate in "0", "fast", "0.1,", "nan", "0.1,-1":
        says(fit(*TINY, "--rate", rate, status=2).stderr, "--rate")
    says(fit(*TINY, "-o", "truth", status=2).stderr, "truth", ".traineddata")
    says(fit("--from", "eng+deu", status=2).stderr, "one model")
    says(fit(*TINY, "-o", "absent/new.traineddata", status=1).stderr, "absent/new.traineddata")
    says(fit(*TINY, status=1).stderr, "truth", "no usable line")
    same(os.listdir(), ["truth"])
