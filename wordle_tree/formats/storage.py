"""The small JSON files that `play` keeps. Each names its format and version."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from wordle_tree.errors import InputError
from wordle_tree.files import write_atomically

VERSION = 1
_MOST_BYTES = 2**20

Kept = TypeVar("Kept")


def save(path: Path, kind: str, content: dict[str, Any]) -> None:
    """Write the file atomically. Raises OutputError."""
    document = {"format": f"wordle-tree-{kind}", "version": VERSION} | content
    write_atomically(path, json.dumps(document, ensure_ascii=False) + "\n")


def load(path: Path, kind: str, parse: Callable[[dict[str, Any]], Kept]) -> Kept:
    """What `parse` makes of the file. Raises InputError if it is damaged or too new."""
    try:
        with path.open("rb") as file:
            document = json.loads(file.read(_MOST_BYTES))
        require(document["format"] == f"wordle-tree-{kind}" and document["version"] >= VERSION)
        if document["version"] == VERSION:
            return parse(document)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}; check its permissions") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError(f"{path} is damaged, and was left as it is: mend or delete it") from None
    raise InputError(f"{path} is from a later release, and was left as it is: upgrade wordle-tree")


def require(condition: bool) -> None:
    """For a `parse` function: the file is damaged unless this holds."""
    if not condition:
        raise ValueError
