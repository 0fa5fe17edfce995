"""The manual pages and the completions keep up with the programs."""

import sys

from programs import BUILD, RECTO, SOURCE, need_language, need_program, run, same


def test_the_manual_pages_have_the_options_of_the_programs() -> None:
    run(sys.executable, SOURCE / "scripts/update-manuals", "--check", BUILD)
    page = (SOURCE / "man/recto.1").read_text()
    assert "\\fB\\-j, \\-\\-threads=\\fIN\\fB\\fR\nuse N threads" in page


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
    same(completed("recto-tesseract", "a.png", "out", "--ps"), ["--psm"])
    same(completed("recto-train", "i"), ["inspect"])
    same(completed("recto-train", "eval", "--w"), ["--worst"])
    same(completed("recto-train", "fit", "--from", "=", "eng"), ["eng"])


def test_zsh_completion() -> None:
    need_program("zsh")
    script = """
        zmodload zsh/zpty && zpty shell zsh -f
        zpty -w shell "fpath=($1 \\$fpath); autoload compinit; compinit -uD"
        zpty -w shell "path=($3 \\$path)"
        zpty -w shell "$2 "$'\\C-a'"print ran "$'\\C-e'"done"
        zpty -r shell said $'*\\nran * done*' && print -r -- $said
    """
    for typed, expected in [("recto --res\t--effort b\t", "--resume --effort best"),
                            ("recto -f ho\t--layout=sp\t", "-f hocr --layout=sparse"),
                            ("recto-tesseract a b --ps\t3 ho\t", "a b --psm 3 hocr"),
                            ("recto-train fi\t--res\t--net\td\t",
                             "fit --resume --network=default")]:
        said = run("zsh", "-fc", script, "zsh", SOURCE / "completions", typed, BUILD).stdout
        assert f"\nran {typed.split()[0]} {expected} done" in said, said
