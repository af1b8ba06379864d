"""The kept history: a text file in the user's folder, with a line for each day."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from wordle_tree.errors import InputError, OutputError
from wordle_tree.files import write_atomically
from wordle_tree.home import home_folder

if TYPE_CHECKING:
    from wordle_tree.game.likelihood import History

VERSION = 1
_HEADER = "# wordle-tree history, version "


def history_path() -> Path:
    """Where the history is kept. The file may not exist yet."""
    return home_folder() / "history.txt"


def is_real_answer(word: object) -> bool:
    """Whether the word has the shape of the real game's answers."""
    return isinstance(word, str) and re.fullmatch("[a-z]{5}", word) is not None


def kept_history() -> dict[date, str]:
    """The kept answer of each day, in order. Raises InputError if the file is damaged."""
    path = history_path()
    try:
        header, *lines = path.read_text(encoding="utf-8-sig", errors="replace").split("\n")
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}; check its permissions") from None
    _check_header(header.strip(), path)
    history: dict[date, str] = {}
    for number, line in enumerate(lines, start=2):
        if line.strip() and not _add_line(history, line):
            raise _damaged(path, number)
    return dict(sorted(history.items()))


def add_answers(answers: "History", *, replace: bool = False) -> list[date]:
    """Keep these answers too, and return the days that were left with a different word.

    With `replace` there are none. A damaged file raises InputError and is not written to.
    """
    if not all(map(is_real_answer, answers.values())):
        raise InputError("the kept history holds the real game's answers: five letters, a to z")
    with _locked():
        kept = kept_history()
        merged = {**kept, **answers} if replace else {**answers, **kept}
        if merged != kept:
            lines = [f"{day} {word}\n" for day, word in sorted(merged.items())]
            write_atomically(history_path(), f"{_HEADER}{VERSION}\n" + "".join(lines))
    return [day for day, word in sorted(answers.items()) if merged[day] != word]


def record_answer(word: str, day: date) -> bool:
    """Keep one day's answer. False, with nothing changed, if that day has another."""
    return not add_answers({day: word})


@contextmanager
def _locked() -> Iterator[None]:
    """A block that other writers wait for, so that none of them loses another's days."""
    from filelock import FileLock

    path = history_path()
    try:
        held = FileLock(f"{path}.lock").acquire()
    except OSError as error:
        raise OutputError(f"cannot write {path}: {error.strerror}; check its folder") from None
    with held:
        yield


def _check_header(header: str, path: Path) -> None:
    version = re.fullmatch(rf"{_HEADER}([1-9]\d{{0,5}})", header)
    if not version:
        raise _damaged(path, 1)
    if int(version[1]) > VERSION:
        raise InputError(f"{path} was written by a newer wordle-tree: upgrade to use it")


def _add_line(history: dict[date, str], line: str) -> bool:
    try:
        day, word = line.lower().split()
        return is_real_answer(word) and history.setdefault(date.fromisoformat(day), word) == word
    except ValueError:
        return False


def _damaged(path: Path, line: int) -> InputError:
    return InputError(
        f"the kept history {path} is damaged at line {line:,}: mend that line, or move the file "
        "away and fill it again with wordle-tree history; --no-history plays without it"
    )
