"""recto: which files are written, and that long runs lose nothing."""

import fcntl
import os
import pty
import resource
import shutil
import signal
import subprocess
from pathlib import Path
from unittest import SkipTest

from programs import (RECTO, SAMPLE, SOURCE, draw, environment, files_under, need_language,
                      need_program, recto, run, same, says, tesseract, texts_under)


def test_the_format_follows_the_extension() -> None:
    draw("a.png", "harbour")
    for name, start in [("o.txt", b"harbour"), ("plain", b"harbour"), ("o.TSV", b"level"),
                        ("o.pdf", b"%PDF"), ("o.json", b"{")]:
        recto("a.png", "-o", name)
        assert Path(name).read_bytes().startswith(start), name
    recto("a.png", "-o", "o.page.xml")
    assert "<PcGts" in Path("o.page.xml").read_text()
    recto("a.png", "-o", "both.pdf", "-f", "pdf", "-f", "txt")
    same(sorted(map(str, Path().glob("both*"))), ["both.pdf", "both.txt"])


def test_a_folder_is_read_in_natural_order() -> None:
    for name, text in [("p10.png", "third"), ("P2.png", "second"), ("p01.png", "first")]:
        draw(f"in/{name}", text)
    same(recto("in").stdout, "first\n\fsecond\n\fthird\n")


def test_the_tree_is_kept_and_other_files_are_skipped() -> None:
    draw("in/a.png", "first")
    draw("in/sub dir/v1.2 \udcff.JPG", "second")
    draw("in/sub dir/no-extension", "third", kind="PNG")
    Path("in/notes.txt").write_text("no image")
    Path("in/._a.png").write_bytes(b"\0\5\x16\7")
    Path("in/empty").touch()
    os.mkfifo("in/pipe.png")
    os.symlink("..", "in/sub dir/loop")
    for _ in range(2):  # The second run must not take the drawings in out/ for inputs.
        result = recto("in", "--output-dir", "in/out", "-f", "txt", "-f", "drawing")
        says(result.stderr, "3 pages", "3 files done")
    for drawing in Path("in/out").rglob("*.png"):
        drawing.unlink()
    same(texts_under("in/out"), {"a.txt": "first", "sub dir/v1.2 \udcff.txt": "second",
                                 "sub dir/no-extension.txt": "third"})


def test_two_inputs_never_share_an_output() -> None:
    draw("in/a.png", "first")
    draw("in/a.jpg", "second")
    draw("in/a.png.tif", "third")
    draw("other/a.png", "fourth")
    recto("in", "-d", "one")
    same(texts_under("one"),
         {"a.png.txt": "first", "a.jpg.txt": "second", "a.png.tif.txt": "third"})
    recto("in/a.png", "other/a.png", "./in/a.png", "-d", "two")
    same(texts_under("two"), {"in/a.txt": "first", "other/a.txt": "fourth"})
    recto("in", "other/", "-d", "three")
    same(texts_under("three")["other/a.txt"], "fourth")


def test_lists_keep_their_paths_inside_the_folder() -> None:
    draw("in/a.png", "first")
    draw("in/a.jpg", "second")
    draw("in/b\nc.png", "third")
    os.mkdir("work")
    for listed in "\ufeff../in/a.png\r\n\r\n", "../in/a.jpg", "../in/b\nc.png\0", "":
        recto("--files-from", "-", "-d", "../out", input=listed, cwd="work")
    same(texts_under("out"),
         {"in/a.png.txt": "first", "in/a.jpg.txt": "second", "in/b\nc.txt": "third"})


def test_an_input_is_never_overwritten() -> None:
    draw("a.png", "first")
    os.symlink("a.png", "link.txt")
    os.link("a.png", "twin.txt")
    Path("list.txt").write_text("a.png\n")
    before = files_under()
    for output in ["-o", "a.png"], ["-o", "link.txt"], ["-o", "twin.txt"], ["--draw", "./a.png"]:
        says(recto("a.png", *output, status=2).stderr, "a.png", "overwritten")
    says(recto("a.png", "-o", "twin.txt", "--resume", status=2).stderr, "overwritten")
    says(recto("a.png", "-l", "eng+list.txt", "-o", "list.txt", status=2).stderr, "overwritten")
    for option in "--files-from", "--user-words":
        says(recto("a.png", option, "list.txt", "-o", "list.txt", status=2).stderr, "overwritten")
    same(files_under(), before)


def test_outputs_may_lie_beside_their_inputs() -> None:
    draw("a.png", "first")
    draw("b.jpg", "second")
    before = files_under()
    for summary in "2 files done", "2 done earlier":
        says(recto(".", "-d", ".", "-f", "drawing", "--resume").stderr, summary)
        after = files_under()
        same(list(after), ["a.png", "a.png.png", "b.jpg", "b.png"])
        same(after["a.png"], before["a.png"])


def test_resuming_tells_our_pdfs_from_the_users() -> None:
    need_program("pdftoppm")
    draw("a.png", "first")
    draw("a.pdf", "second")
    draw("b.png", "third")
    for summary in "3 files done", "3 done earlier":
        says(recto(".", "-d", ".", "-f", "pdf", "--resume").stderr, summary)
        same(list(files_under()), ["a.pdf", "a.pdf.pdf", "a.png", "a.png.pdf", "b.pdf", "b.png"])


def test_a_picture_that_recto_did_not_write_is_replaced_only_by_force() -> None:
    draw("b.png", "second")
    for name in "a.png", "a.pdf", "a.processed.tif", "scan":
        scan = Path(draw(name, "first", kind=None if "." in name else "JPEG")).read_bytes()
        for option in "-o", "--draw":
            says(recto("b.png", option, name, status=1).stderr, name, "did not write", "--force")
        same(Path(name).read_bytes(), scan)
        recto("b.png", "-o", name, "-f", "txt", "--force")
        same(Path(name).read_text(), "second\n")
    scan = Path(draw("out/b.pdf", "first")).read_bytes()
    result = recto("b.png", draw("c.png", "third"), "-d", "out", "-f", "pdf", status=1)
    assert "out/b.pdf" in result.stderr and "1 file done, 1 failed" in result.stderr, result
    same(Path("out/b.pdf").read_bytes(), scan)


def test_the_pages_of_a_refused_document_end_up_in_no_other() -> None:
    draw("a.tif", *["first"] * 40)
    draw("b.tif", "second", "third")
    os.makedirs("out/a.txt")
    for threads in "13":
        result = recto("a.tif", "missing.png", "b.tif", "-d", "out", "-j", threads, status=1)
        assert "1 file done, 2 failed" in result.stderr, result
        same(texts_under("out"), {"b.txt": "second\n\fthird"})


def test_the_same_command_replaces_its_own_output() -> None:
    draw("in/a.png", "first")
    draw("a.pdf", "first")
    commands = [["in/a.png", "-f", name, "-o", "o" + extension] for name, extension, *_ in
                map(str.split, recto("--list-formats").stdout.splitlines())]
    for command in [*commands, ["-o", "layered.pdf", "a.pdf"], ["--draw", "d.png", "in/a.png"],
                    ["in", "-o", "in/book.pdf"], ["in/a.png", "-f", "txt", "-o", "text.png"]]:
        recto(*command)
        recto(*command)
    recto(draw("b.png", "second"), "-o", "o.pdf")


def test_a_wildcard_after_an_option_destroys_nothing() -> None:
    recto(draw("first.jpg", "first"), "-o", "a.pdf", "--draw", "a.png")
    recto(draw("second.jpg", "second"), "-o", "b.pdf", "--draw", "b.png")
    before = files_under()
    says(recto("-o", "a.pdf", "b.pdf", status=2).stderr, "a.pdf", "--force")
    says(recto("--draw", "a.png", "b.png", status=2).stderr, "a.png", "--force")
    says(recto(".", "-o", "a.pdf", status=2).stderr, "a.pdf", "overwritten")
    same(files_under(), before)


def test_an_earlier_pdf_is_not_taken_for_the_output_of_its_namesake() -> None:
    recto(draw("other.png", "first"), "-o", "a.pdf")
    os.remove("other.png")
    book = Path("a.pdf").read_bytes()
    draw("a.png", "second")
    for _ in range(2):
        recto(".", "-d", ".", "-f", "pdf")
        same(list(files_under()), ["a.pdf", "a.pdf.pdf", "a.png", "a.png.pdf"])
    same(Path("a.pdf").read_bytes(), book)


def test_a_pdf_that_was_added_to_is_the_users() -> None:
    recto(draw("a.png", "first"), "-o", "a.pdf")
    written = Path("a.pdf").read_bytes()
    for added, space in (b"", b" "), (b"%" + b"a stamp " * 50_000 + b"\n", b"\r\n"):
        pdf = written + added
        Path("a.pdf").write_bytes(pdf + b"xref\n0 0\ntrailer\n<</Prev%s%s>>\nstartxref%s%d\n%%%%EOF"
                                  % (space, written.split()[-2], space, len(pdf)))
        says(recto("a.png", "-o", "a.pdf", status=1).stderr, "a.pdf", "--force")


def test_a_pdf_that_an_editor_saved_anew_is_the_users() -> None:
    need_program("mutool")
    recto(draw("a.png", "first"), "-o", "a.pdf")
    run("mutool", "clean", "a.pdf", "saved.pdf")
    says(recto("a.png", "-o", "saved.pdf", status=1).stderr, "saved.pdf", "--force")


def test_a_linearised_output_is_not_taken_for_an_update() -> None:
    need_program("qpdf")
    run("qpdf", "--linearize", draw("scan.pdf", "first"), "a.pdf")
    for _ in range(2):
        recto("a.pdf", "-o", "b.pdf")
    run("qpdf", "--check-linearization", "b.pdf")


def test_a_pdf_gains_its_text_in_place_by_force() -> None:
    need_program("pdftotext")
    draw("a.pdf", "harbour")
    says(recto("a.pdf", "-o", "a.pdf", status=2).stderr, "a.pdf", "--force")
    says(recto("a.pdf", "-o", "a.pdf", "-f", "txt", "--force", status=2).stderr, "overwritten")
    recto("a.pdf", "-o", "a.pdf", "--force")
    same(run("pdftotext", "a.pdf", "-").stdout.split(), ["harbour"])
    says(recto(SAMPLE, "-o", "a.pdf", status=1).stderr, "a.pdf", "--force")


def test_a_list_names_its_files_and_no_others() -> None:
    draw("a.png", "first")
    draw("\udce9.png", "second")
    for saved in "a.png\r\n".encode("utf-16"), b" a.png \r  \r", b"a.png\0":
        Path("list").write_bytes(saved)
        same(recto("--files-from", "list").stdout, "first\n")
        same(tesseract("list", "-").stdout, "first\n")
    same(recto("--files-from", "-", input="\udce9.png\0a.png\0").stdout, "second\n\ffirst\n")
    for saved, line in [("a.png".encode("utf-16-le"), 1), ("a.png\n".encode("utf-16-be"), 1),
                        (b"a.png\n\0", 2), (b"a.png\n\xe9.png\n", 2)]:
        Path("list").write_bytes(saved)
        for result in recto("--files-from", "list", status=1), tesseract("list", "-", status=1):
            says(result.stderr, f"list, line {line}:", "iconv")
            same(result.stdout, "")


def test_pictures_that_cannot_be_read_are_named() -> None:
    draw("in/a.png", "first")
    draw("in/b.pcx", "second")
    Path("in/c.DJV").write_bytes(b"AT&TFORM\0\0\0\4DJVU")
    shutil.make_archive("in/d", "zip", "in", "a.png")
    *errors, summary = recto("in", "-d", "out", status=1).stderr.splitlines()
    same([error.split(": ")[1] for error in errors], ["in/b.pcx", "in/c.DJV"])
    assert "1 file done, 2 failed" in summary, summary


def test_resuming_trusts_no_output_that_lacks_pages() -> None:
    whole = Path(draw("book.tif", "first", "second", "third")).read_bytes()
    for broken in whole[:len(whole) * 3 // 4], b"":
        Path("book.tif").write_bytes(broken)
        recto("book.tif", "-d", "out", "--resume", status=1)
    Path("book.tif").write_bytes(whole)
    os.utime("book.tif", (1, 1))
    recto("book.tif", "-d", "out", "--resume")
    same(texts_under("out"), {"book.txt": "first\n\fsecond\n\fthird"})

    recto(draw("a.png", "first"), "b.png", "-o", "both.txt", status=1)
    os.utime(draw("b.png", "second"), (1, 1))
    recto("a.png", "b.png", "-o", "both.txt", "--resume")
    same(Path("both.txt").read_text(), "first\n\fsecond\n")


def test_a_trial_on_some_pages_is_not_taken_for_the_whole() -> None:
    draw("book.tif", "first", "second")
    for summary in "1 file done", "1 done earlier":
        says(recto("book.tif", "-d", "out", "--pages", "1", "--resume").stderr, summary)
    recto("book.tif", "-d", "out", "--resume")
    same(texts_under("out"), {"book.txt": "first\n\fsecond"})
    recto("book.tif", "-o", "book.txt", "--pages", "1")
    recto("book.tif", "-o", "book.txt", "--resume")
    same(Path("book.txt").read_text(), "first\n\fsecond\n")


def test_resuming_reads_an_input_that_has_changed() -> None:
    recto(draw("a.png", "first"), "-d", "out")
    os.utime("out/a.txt", (1, 1))
    recto(draw("a.png", "second"), "-d", "out", "--resume")
    same(texts_under("out"), {"a.txt": "second"})
    says(recto("a.png", "-d", "out", "--resume").stderr, "1 done earlier")


def test_resuming_one_document_notices_other_inputs_however_old() -> None:
    for name, word in ("in/a.png", "first"), ("b.png", "second"), ("c.png", "third"):
        os.utime(draw(name, word), (1, 1))

    def resumed(*inputs: str) -> list[str]:
        for summary in " done\n", "done earlier":
            says(recto(*inputs, "-o", "book.txt", "--resume").stderr, summary)
        return Path("book.txt").read_text().split()

    recto("c.png", "-o", "book.txt")
    same(resumed("in"), ["first"])
    same(resumed("in", "c.png"), ["first", "third"])
    Path("list").write_text("in\nb.png\n")
    same(resumed("--files-from", "list"), ["first", "second"])
    os.rename("c.png", "in/c.png")
    same(resumed("--files-from", "list"), ["first", "third", "second"])
    recto("b.png", "-o", "book.txt")
    same(list(Path().glob(".*")), [])


def test_a_retry_that_fails_keeps_the_sign_of_a_killed_run() -> None:
    recto(draw("a.tif", "first"), "-d", "out")
    Path("out/.a.txt.recto-part").write_text("fir")
    Path("a.tif").write_bytes(b"")
    recto("a.tif", "-d", "out", "--resume", status=1)
    os.utime(draw("a.tif", "first", "second"), (1, 1))
    recto("a.tif", "-d", "out", "--resume")
    same(texts_under("out"), {"a.txt": "first\n\fsecond"})


def test_page_xml_has_a_file_for_each_page() -> None:
    draw("in/a.tif", "first", "second", "third")
    draw("in/a-0002.png", "fourth")
    for summary in "2 files done", "2 done earlier":
        says(recto("in", "-d", "out", "-f", "page", "--resume").stderr, summary)
    pages = texts_under("out")
    names = [f"a.tif-000{number}.page.xml" for number in "123"] + ["a-0002.page.xml"]
    same(sorted(pages), sorted(names))
    for name, word in zip(names, ["first", "second", "third", "fourth"]):
        assert f">{word}<" in pages[name] and pages[name].count("<Page ") == 1, name
    recto("in/a.tif", "--pages", "1,3", "-o", "o.page.xml")
    same(sorted(map(str, Path().glob("*o*.xml*"))), ["o-0001.page.xml", "o-0003.page.xml"])


def test_messages_never_end_up_in_an_output() -> None:
    recto("missing.png", draw("a.png", "first"), "-o", "a.txt", status=1,
          preexec_fn=lambda: os.close(2))
    same(Path("a.txt").read_text(), "first\n")


def test_a_bad_file_is_reported_and_the_run_goes_on() -> None:
    draw("in/a.png", "first")
    Path("in/b.png").write_text("spoilt")
    draw("in/c.png", "third")
    error, summary = recto("in", "-d", "out", status=1).stderr.splitlines()
    assert "in/b.png" in error and "2 files done, 1 failed" in summary, (error, summary)
    same(texts_under("out"), {"a.txt": "first", "c.txt": "third"})
    same(recto("in", status=1).stdout, "first\n\fthird\n")


def test_a_damaged_file_is_delivered_but_not_taken_for_done() -> None:
    whole = Path(draw("book.tif", "first", "second", "third")).read_bytes()
    Path("book.tif").write_bytes(whole[:len(whole) * 3 // 4])
    for _ in range(2):
        result = recto("book.tif", "-d", "out", "--resume", status=1)
        assert "book.tif, page 3" in result.stderr, result
        same(Path("out/book.txt").read_text(), "first\n\fsecond\n")
    Path("book.tif").write_bytes(whole)
    recto("book.tif", "-d", "out", "--resume")
    same(texts_under("out"), {"book.txt": "first\n\fsecond\n\fthird"})


def test_a_failure_leaves_the_old_output() -> None:
    Path("out.tsv").write_text("old")
    recto("missing.png", "-o", "out.tsv", status=1)
    result = recto(SAMPLE, "-o", "out.tsv", status=1,
                   preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)))
    says(result.stderr, "out.tsv: cannot write")
    says(recto(SAMPLE, "-o", "nowhere/out.txt", status=1).stderr, "nowhere/out.txt", "path")
    same(files_under(), {"out.tsv": b"old"})


def test_a_full_disk_is_an_error() -> None:
    if not Path("/dev/full").exists():
        raise SkipTest("there is no /dev/full")
    says(recto(SAMPLE, "-o", "/dev/full", status=1).stderr, "/dev/full", "make room")
    Path("out.txt").symlink_to("/dev/full")
    says(tesseract(SAMPLE, "out", "tsv", "txt", status=1).stderr, "out.txt", "make room")
    same(os.listdir(), ["out.txt"])


def test_a_folder_that_cannot_be_written_is_an_error() -> None:
    Path("file").write_text("in the way")
    says(recto(SAMPLE, "-d", "file/out", status=1).stderr, "file/out", "cannot make the folder")
    same(files_under(), {"file": b"in the way"})
    if os.geteuid() != 0:  # Modes do not bind root.
        Path("locked").mkdir(0o555)
        says(recto(SAMPLE, "-o", "locked/out.txt", status=1).stderr, "locked", "permissions")
        same(os.listdir("locked"), [])


def test_a_closed_pipe_is_an_error() -> None:
    reader, writer = os.pipe()
    os.close(reader)
    says(recto(SAMPLE, stdout=writer, status=1).stderr, "standard output")
    os.close(writer)


def test_links_modes_and_devices_survive() -> None:
    draw("a.png", "first")
    Path("private.txt").touch(0o600)
    os.symlink("private.txt", "link.txt")
    recto("a.png", "-o", "link.txt")
    same((os.readlink("link.txt"), Path("private.txt").read_text()), ("private.txt", "first\n"))
    same(os.stat("private.txt").st_mode & 0o777, 0o600)
    same(recto("a.png", "-o", "/dev/stdout").stdout, "first\n")
    recto("a.png", "-o", "n" * 251 + ".txt")


def test_two_runs_do_not_write_one_file() -> None:
    with open(".out.txt.recto-part", "w") as draft:
        fcntl.flock(draft, fcntl.LOCK_EX)
        says(recto(SAMPLE, "-o", "out.txt", status=1).stderr, "out.txt", "another process")


def stop_half_way(how: signal.Signals, *arguments: str) -> None:
    """Reads in/ and then a pipe, and stops the run while it waits for that."""
    need_language("eng")
    os.mkfifo("last.png")
    command = [str(RECTO), "in", "last.png", *arguments]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as child:
        with open("last.png", "wb"):
            child.send_signal(how)
        same(child.wait(), -how)
    os.remove("last.png")


def fill_folder(count: int) -> None:
    draw("in/0.png", "harbour")
    for number in range(1, count):
        shutil.copy("in/0.png", f"in/{number}.png")


def test_a_killed_run_resumes_to_the_same_files() -> None:
    os.environ["SOURCE_DATE_EPOCH"] = "1700000000"
    fill_folder(12)
    draw("in/long.tif", *["harbour"] * 30)
    options = "-f", "txt", "-f", "pdf", "-j", "2"
    recto("in", "-d", "whole", *options)
    stop_half_way(signal.SIGKILL, "-d", "out", *options)
    left = files_under("out")
    assert "0.pdf" in left and ".long.pdf.recto-part" in left and "long.pdf" not in left, list(left)
    says(recto("in", "-d", "out", "--resume", *options).stderr, "1 file done, 12 done earlier")
    assert files_under("out") == files_under("whole")


def test_an_interrupted_run_leaves_no_draft() -> None:
    fill_folder(30)
    stop_half_way(signal.SIGTERM, "-o", "book.txt", "-j", "2")
    same(os.listdir(), ["in"])


def test_shards_share_the_work_evenly() -> None:
    fill_folder(7)
    shares = []
    for shard in "123":
        recto("in", "-d", shard, "--shard", f"{shard}/3")
        shares.append(list(files_under(shard)))
    same(shares, [["0.txt", "3.txt", "6.txt"], ["1.txt", "4.txt"], ["2.txt", "5.txt"]])


def test_the_recipe_for_gnu_parallel() -> None:
    need_program("parallel")
    if "GNU" not in run("parallel", "--version").stdout:
        raise SkipTest("this parallel is not GNU's")
    fill_folder(6)
    os.rename("in", "scans")
    recipes = (SOURCE / "docs/scale.md").read_text().split("## GNU parallel")[1].split("\n## ")[0]
    shards, lists = (block.split("```")[0] for block in recipes.split("```sh\n")[1:3])
    os.mkdir("bin")
    os.symlink(RECTO, "bin/recto")
    path = environment(PATH=f"{Path('bin').resolve()}:{os.environ['PATH']}", HOME=os.getcwd())
    need_language("eng")
    for recipe in shards, lists:
        run("sh", "-ec", recipe, env=path)
        same(list(files_under("out")), [f"{n}.{kind}" for n in range(6) for kind in ("pdf", "txt")])
        shutil.rmtree("out")


def test_progress_shows_on_a_terminal_only() -> None:
    need_language("eng")
    screen, terminal = pty.openpty()
    os.mkfifo("slow.png")
    with subprocess.Popen([RECTO, "slow.png", SAMPLE, "-o", "a.txt"], stderr=terminal) as child:
        os.close(terminal)
        with open("slow.png", "wb") as pipe:
            run("sleep", "0.2")  # A run that is over in a moment shows no bar.
            pipe.write(SAMPLE.read_bytes())
        shown = os.read(screen, 4096).decode()
    os.close(screen)
    same(child.returncode, 0)
    assert all(part in shown for part in ["50%", "1 page ", "pages/s", "left"]), shown
    same(recto(*[SAMPLE] * 8, "-o", "b.txt").stderr, "")
