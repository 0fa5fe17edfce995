"""Builds Recto with configure and make, and hands what they install to Hatchling.

The wheel uses this machine's libraries. repair.py makes one for other machines from it.
"""

import importlib.metadata
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

IS_MAC = sys.platform == "darwin"
LIBRARY = "librecto.0.dylib" if IS_MAC else "librecto.so.0"
PDFIUM = "libpdfium.dylib" if IS_MAC else "libpdfium.so"
PROGRAMS = "recto", "recto-tesseract", "recto-train"


def install(source: Path, build: Path, pdfium: Path) -> Path:
    """Returns the prefix that Recto was installed under."""
    staged = build / "staged"
    shutil.rmtree(staged, ignore_errors=True)
    build.mkdir(exist_ok=True)
    shutil.copy2(pdfium, build)  # pip puts it in a new place each time, which would reconfigure.
    options = f"--prefix=/recto --libdir=/recto/lib --disable-static --with-pdfium=./{PDFIUM} "
    environment = {**os.environ, "RECTO_BUILD_DIR": str(build),
                   "RECTO_CONFIGURE": options + os.environ.get("RECTO_CONFIGURE", "")}
    for arguments in ["all"], ["-j1", "install-strip", f"DESTDIR={staged}"]:
        subprocess.run(["sh", source / "scripts/build", "-s", *arguments], env=environment,
                       check=True)
    return staged / "recto"


def look_beside(binary: Path) -> None:
    """Makes it find librecto and PDFium in its own folder."""
    if not IS_MAC:
        subprocess.run(["patchelf", "--set-rpath", "$ORIGIN", binary], check=True)
        return
    subprocess.run(["install_name_tool", "-change", f"/recto/lib/{LIBRARY}",
                    f"@loader_path/{LIBRARY}", "-change", f"./{PDFIUM}", f"@loader_path/{PDFIUM}",
                    "-change", f"@rpath/{PDFIUM}", f"@loader_path/{PDFIUM}", binary], check=True)
    subprocess.run(["codesign", "--force", "--sign", "-", binary], check=True)


def gather(prefix: Path, pdfium: Path, native: Path) -> None:
    """Puts the programs, the library and the folder of its modules side by side."""
    shutil.rmtree(native, ignore_errors=True)
    modules, = prefix.glob("lib/recto-*")
    shutil.copytree(modules, native / modules.name, ignore=shutil.ignore_patterns("*.la"))
    shutil.copy(pdfium, native / modules.name)
    shutil.copy(prefix / "lib" / LIBRARY, native)
    look_beside(native / modules.name / "pdfium")
    for program in PROGRAMS:
        look_beside(Path(shutil.copy(prefix / "bin" / program, native)))


def platform_tag() -> str:
    if IS_MAC:  # Python's own tag may claim two kinds of CPU, and older systems.
        return f"macosx_{platform.mac_ver()[0].split('.')[0]}_0_{platform.machine()}"
    return sysconfig.get_platform().replace("-", "_").replace(".", "_")


class Autotools(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        source = Path(self.root)
        build = source / "build-wheel"
        files = {str(file): Path(file.locate())
                 for file in importlib.metadata.files("pypdfium2") or ()}
        pdfium = files[f"pypdfium2_raw/{PDFIUM}"]
        native = source / "python/recto_ocr/native" if version == "editable" else build / "native"
        gather(install(source, build, pdfium), pdfium, native)

        build_data.update(pure_python=False, tag=f"py3-none-{platform_tag()}")
        if version != "editable":
            build_data["force_include"][str(native)] = "recto_ocr/native"
        notices = build_data["extra_metadata"]
        notices[str(source / "models/CREDITS.md")] = "licenses/models/CREDITS.md"
        for name, path in files.items():
            if notice := name.partition("/BUILD_LICENSES/")[2]:
                notices[str(path)] = f"licenses/pdfium/{notice}"
