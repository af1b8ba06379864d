"""Results go to standard output, and everything else to standard error."""

import contextlib
import json
import sys


def print_json(value: object) -> None:
    """Print `value` as JSON in ASCII, which is valid whatever the console's encoding."""
    print(json.dumps(value, indent=2, allow_nan=False))


def note(message: str) -> None:
    """Tell the person something. Work is never lost because nobody is listening."""
    if sys.stderr:
        with contextlib.suppress(OSError):
            print(message, file=sys.stderr, flush=True)
