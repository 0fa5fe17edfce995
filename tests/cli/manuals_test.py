"""The manual pages, the docs and the completions keep up with the programs."""

import re

from programs import RECTO, SOURCE, TESSERACT, TRAIN, need_language, need_program, run, same


def test_every_option_is_documented() -> None:
    for program, pages in [
            (RECTO, ["man/recto.1", "docs/cli.md", "completions/_recto"]),
            (TESSERACT, ["man/recto-tesseract.1", "completions/_recto-tesseract",
                         "completions/recto-tesseract.bash"])]:
        options = set(re.findall(r"--[a-z][a-z-]+", run(program, "--help").stdout))
        assert len(options) > 10
        for page in pages:
            text = (SOURCE / page).read_text().replace("\\-", "-")
            same((page, [option for option in options if option not in text]), (page, []))


def test_every_option_of_training_is_documented() -> None:
    commands = re.findall(r"^  ([a-z]+)  ", run(TRAIN, "--help").stdout, re.MULTILINE)
    assert "inspect" in commands
    for command in commands:
        options = re.findall(r"--[a-z][a-z-]+", run(TRAIN, command, "--help").stdout)
        for page in ["man/recto-train.1", "completions/_recto-train"]:
            text = (SOURCE / page).read_text().replace("\\-", "-")
            same((page, [word for word in [command, *options] if word not in text]), (page, []))


def completed(program: str, *words: str) -> list[str]:
    script = """
        source "$1" && shift && COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        function=$(complete -p "${1##*/}" | sed 's/.*-F \\([^ ]*\\).*/\\1/')
        "$function" "$1" && echo "${COMPREPLY[@]}"
    """
    return run("bash", "-c", script, "bash", SOURCE / f"completions/{program}.bash",
               RECTO.with_name(program), *words).stdout.split()


def test_bash_completion() -> None:
    need_program("bash")
    need_language("eng")
    same(completed("recto", "--out"), ["--output", "--output-dir"])
    same(completed("recto", "-f", "ho"), ["hocr"])
    same(completed("recto", "--effort", "=", "b"), ["best"])
    same(completed("recto", "-l", "deu+eng"), ["deu+eng"])
    same(completed("recto-tesseract", "a.png", "out", "-c", "recto_e"), ["recto_effort"])
    same(completed("recto-tesseract", "a.png", "out", "ho"), ["hocr"])
    same(completed("recto-train", "i"), ["inspect"])
    same(completed("recto-train", "eval", "--w"), ["--worst"])
    same(completed("recto-train", "fit", "--from", "=", "eng"), ["eng"])


def test_zsh_completion() -> None:
    need_program("zsh")
    script = """
        zmodload zsh/zpty && zpty shell zsh -f
        zpty -w shell "fpath=($1 \\$fpath); autoload compinit; compinit -uD"
        zpty -w shell "recto() print ran \\$@ done; recto-tesseract() recto \\$@"
        zpty -w shell "recto-train() recto \\$@"
        zpty -w shell "$2"
        zpty -r shell said "*ran [-af]* done*" && print -r -- $said
    """
    for typed, expected in [("recto --res\t--effort b\t", "--resume --effort best"),
                            ("recto-tesseract a b --ps\t3 ho\t", "a b --psm 3 hocr"),
                            ("recto-train fi\t--res\t--net\td\t",
                             "fit --resume --network=default")]:
        said = run("zsh", "-fc", script, "zsh", SOURCE / "completions", typed).stdout
        assert f"ran {expected} done" in said, said
