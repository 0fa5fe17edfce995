"""Lets Ctrl-C end a long call into the library.

Python handles signals only in its main thread, and only between calls into C. So that thread hands
the call to another and waits, which a signal can interrupt.
"""

import os
import queue
import threading
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")

_SECONDS_TO_STOP = 1.0  # A call that cannot be cancelled is then left to finish alone.


class _Helper:
    def __init__(self) -> None:
        self.calls: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
        self.outcomes: queue.SimpleQueue[tuple[Any, BaseException | None]] = queue.SimpleQueue()
        self.thread = threading.Thread(target=self._serve, name="recto", daemon=True)
        self.thread.start()

    def _serve(self) -> None:
        while function := self.calls.get():
            try:
                self.outcomes.put((function(), None))
            except BaseException as error:
                self.outcomes.put((None, error))
            del function  # It holds the caller's objects.


_idle: list[_Helper] = []
os.register_at_fork(after_in_child=_idle.clear)


def interruptibly(function: Callable[[], T], cancel: Callable[[], object]) -> T:
    """Returns function(). If a signal handler raises meanwhile, calls cancel() and raises that."""
    if threading.current_thread() is not threading.main_thread():
        return function()
    try:
        helper = _idle.pop() if _idle else _Helper()
    except RuntimeError:  # No thread can start, as in an atexit handler.
        return function()
    try:
        helper.calls.put(function)
        result: T
        result, error = helper.outcomes.get()
    except BaseException:
        cancel()
        helper.calls.put(None)
        helper.thread.join(_SECONDS_TO_STOP)
        raise
    _idle.append(helper)
    try:
        if error:
            raise error
    finally:
        del error  # Or it and this frame would keep each other, and the caller's job, alive.
    return result
