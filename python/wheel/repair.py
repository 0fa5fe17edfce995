"""Bundles the libraries that a wheel needs, and their notices, so that it runs on other machines.

    repair.py WHEEL FOLDER

It needs `wheel`, and on Debian `auditwheel` and `patchelf`, or with Homebrew `delocate`.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
IS_MAC = sys.platform == "darwin"
UNAVAILABLE = "libunavailable.so"
LICENCES = dict(line.split("\t") for line in (HERE / "licences.tsv").read_text().splitlines()
                if not line.startswith("#"))
NOTICE = """\
Besides Recto and PDFium, this wheel holds these libraries. The notices of each are in the folder
of its package's name. Its source is that of the package, at that version, which {system} publishes.
Each is a shared library in {folder}, where you may replace it with a build of your own.
Portions of this software are copyright The FreeType Project, and based in part on the work of the
Independent JPEG Group.

"""


def run(*command: str | Path, **environment: str) -> str:
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE,
                          env={**os.environ, **environment}).stdout


def short_name(library: str) -> str:
    """Both libtiff.so.6 and auditwheel's libtiff-1a2b3c4d.so.6.0.0 give "tiff"."""
    return re.split(r"[-.]", library.removeprefix("lib"))[0]


def linked_by(tree: Path) -> dict[str, Path]:
    """The libraries of this machine that the wheel's binaries load, by their short names."""
    binaries = [path for path in tree.glob("recto_ocr/native/**/*") if path.is_file()]
    if IS_MAC:
        listed = run("delocate-listdeps", "--all", tree / "recto_ocr/native").split()
    else:
        listed = re.findall(r"=> (/\S+)", run("ldd", *binaries))
    return {short_name(Path(path).name): Path(path) for path in listed}


def prepare_libraries(linked: dict[str, Path], folder: Path) -> None:
    """Fills the folder with libraries for auditwheel to take in place of the system's."""
    def relink(user: str, needed: str, replacement: str) -> None:
        if user in linked and needed in linked:
            copy = shutil.copy(linked[user], folder)
            run("patchelf", "--replace-needed", linked[needed].name, replacement, copy)

    folder.mkdir()
    x265_api = re.findall(r"x265_api_get_\d+", run("nm", "-Du", linked["heif"])) + ["x265_api_get"]
    run("cc", "-shared", "-fPIC", f"-DX265_API={x265_api[0]}", f"-Wl,-soname,{UNAVAILABLE}",
        HERE / "unavailable.c", "-o", folder / UNAVAILABLE)
    relink("heif", "x265", UNAVAILABLE)
    relink("tiff", "jbig", UNAVAILABLE)
    # auditwheel counts on every system to have GLib under its usual name, and a bare one does not.
    if "glib" in linked:
        shutil.copy(linked["glib"], folder / "libglib.so")
        relink("harfbuzz", "glib", "libglib.so")


def package_of(library: Path) -> tuple[str, str, list[Path]]:
    """The name and version of its source package, and the files that hold its notices."""
    if IS_MAC:
        keg = next(path for path in library.resolve().parents if path.parents[1].name == "Cellar")
        notices = [path for path in keg.iterdir()
                   if re.match("COPY|LICEN|NOTICE|AUTHORS|README", path.name.upper())]
        return keg.parent.name, keg.name, [path for path in notices if path.is_file()]
    package = run("dpkg-query", "--search", f"*/{library.parent.name}/{library.name}").split(":")[0]
    name, version = run("dpkg-query", "--show", "--showformat",
                        "${source:Package} ${source:Version}\n", package).split()[:2]
    notice = Path("/usr/share/doc", package, "copyright")
    # Debian refers to the usual licences instead of repeating them.
    cited = re.findall(r"/usr/share/common-licenses/[-.\w]*\w", notice.read_text())
    return name, version, [notice, *filter(Path.exists, map(Path, cited))]


def add_notices(tree: Path, linked: dict[str, Path]) -> None:
    folder = Path("recto_ocr/.dylibs" if IS_MAC else "recto_ocr.libs")
    licences, = tree.glob("*.dist-info/licenses")
    text = NOTICE.format(system="Homebrew" if IS_MAC else "Debian", folder=folder)
    for library in sorted((tree / folder).iterdir()):
        name = short_name(library.name)
        if name == short_name(UNAVAILABLE):
            continue
        if name not in LICENCES:
            sys.exit(f"repair: the wheel would hold {library.name}, which is not in licences.tsv; "
                     "read its terms, and add it there unless it is under the GPL")
        package, version, notices = package_of(linked[name])
        (licences / package).mkdir(exist_ok=True)
        for notice in notices:
            shutil.copyfile(notice, licences / package / notice.name)
        text += f"{library.name}: {LICENCES[name]}, from {package} {version}\n"
    (licences / "BUNDLED.txt").write_text(text)


def unpack(wheel: Path, folder: Path) -> Path:
    run(sys.executable, "-m", "wheel", "unpack", wheel, "--dest", folder)
    return next(folder.iterdir())


def repair(wheel: Path, output: Path, work: Path) -> None:
    linked = linked_by(unpack(wheel, work / "plain"))
    if IS_MAC:
        run("delocate-wheel", "--wheel-dir", work / "repaired", wheel)
    else:
        prepare_libraries(linked, work / "libraries")
        # It is unpacked again at once, so it is not compressed.
        run("auditwheel", "repair", "--zip-compression-level", "0", "--wheel-dir",
            work / "repaired", wheel, LD_LIBRARY_PATH=str(work / "libraries"))
    tree = unpack(next((work / "repaired").iterdir()), work / "bundled")
    add_notices(tree, linked)
    output.mkdir(parents=True, exist_ok=True)
    print(run(sys.executable, "-m", "wheel", "pack", tree, "--dest-dir", output), end="")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        repair(Path(sys.argv[1]), Path(sys.argv[2]), Path(scratch))
