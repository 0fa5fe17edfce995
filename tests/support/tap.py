"""Runs the test_* functions of a file, each in an empty folder, and reports through TAP.

    tap.py FILE [NAME]...
"""

import os
import runpy
import signal
import sys
import tempfile
import traceback
import unittest
from typing import Callable


def run(number: int, name: str, test: Callable[[], None]) -> bool:
    with tempfile.TemporaryDirectory(prefix="recto-test.") as folder:
        os.chdir(folder)
        try:
            test()
            print(f"ok {number} - {name}")
        except unittest.SkipTest as reason:
            print(f"ok {number} - {name} # SKIP {reason}")
        except Exception:
            print(f"not ok {number} - {name}")
            for line in traceback.format_exc(limit=-3).splitlines():
                print("#", line.encode("ascii", "backslashreplace").decode())
            return False
        finally:
            os.chdir("/")
            sys.stdout.flush()
    return True


def main(path: str, *only: str) -> int:
    # A shell's background job ignores it, and so would the programs that tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    path = os.path.abspath(path)
    sys.path.append(os.path.dirname(path))
    members = runpy.run_path(path)
    names = only or [name for name in members if name.startswith("test_")]
    print(f"1..{len(names)}")
    results = [run(number, name, members[name]) for number, name in enumerate(names, 1)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
