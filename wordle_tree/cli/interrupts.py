"""Makes sure that Ctrl-C arrives, even during the long imports that start a search."""

import _thread
import contextlib
import os
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from types import FrameType
from typing import Any

_RETRY_SECONDS = 0.02


def _interrupt() -> None:
    if os.name == "posix":
        os.kill(os.getpid(), signal.SIGINT)  # Only a real signal ends a wait for input.
    else:
        _thread.interrupt_main()


def _is_importing(frame: FrameType | None) -> bool:
    return any(each.f_code.co_name == "_find_and_load" for each, _ in traceback.walk_stack(frame))


@contextlib.contextmanager
def reliable_interrupts() -> Iterator[None]:
    """Within this block, every Ctrl-C raises KeyboardInterrupt in ordinary code.

    Python drops an exception that is raised in a finaliser, and a library that is being imported
    may swallow one. A Ctrl-C that arrives at such a moment is therefore sent again shortly.
    """
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    retries: list[threading.Timer] = []

    def send_again() -> None:
        retries.append(threading.Timer(_RETRY_SECONDS, _interrupt))
        retries[-1].start()

    def on_signal(_: int, frame: FrameType | None) -> None:
        while retries:
            retries.pop().cancel()
        if not _is_importing(frame):
            raise KeyboardInterrupt
        send_again()

    def on_dropped(dropped: Any) -> None:
        send_again() if dropped.exc_type is KeyboardInterrupt else report(dropped)

    report, sys.unraisablehook = sys.unraisablehook, on_dropped
    signal.signal(signal.SIGINT, on_signal)
    try:
        yield
    finally:
        for timer in retries:
            timer.cancel()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.unraisablehook = report
    if retries:
        raise KeyboardInterrupt
