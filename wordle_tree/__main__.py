"""The `wordle-tree` command, which is also `python -m wordle_tree`."""

import atexit
import gc
import os
import sys


def run() -> int:
    """Run the command line in a process that does nothing else, and so may be tuned for it."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Or else numpy starts a thread a core.
    gc.set_threshold(100_000)  # Imports make many objects, and next to no garbage.
    status = None

    @atexit.register
    def leave() -> None:
        """Skip Python's slow teardown of modules. This handler is the first, so it runs last."""
        if status is not None:
            os._exit(status)

    from wordle_tree.cli import main

    status = main()  # It flushes its output.
    return status


if __name__ == "__main__":
    sys.exit(run())
