"""Any result as the plain values that JSON holds."""

import datetime
from dataclasses import fields, is_dataclass
from typing import Any

from wordle_tree.game.objectives import Aimed
from wordle_tree.game.words import accented

_WORDS = {"guess", "best_guess", "best_familiar", "trap_guess", "answer", "word"}
_LISTS_OF_WORDS = {"candidates", "best_line", "loses"}
_FIGURES = [name for name, member in vars(Aimed).items() if isinstance(member, property)]


def plain(result: Any, spellings: tuple[str, ...] = (), /, **others: object) -> dict[str, Any]:
    """A dataclass's fields or a dictionary's items, its objective's figures, and the `others`.

    A field with `repr=False` is left out. Each word gets its accents back from the `spellings`.
    """

    def convert(name: str, value: Any) -> Any:
        if hasattr(value, "as_dict"):
            return value.as_dict()
        if is_dataclass(value) or isinstance(value, dict):
            return plain(value, spellings)
        if isinstance(value, tuple | list):
            return [convert("word" if name in _LISTS_OF_WORDS else name, each) for each in value]
        if isinstance(value, datetime.date):
            return value.isoformat()
        return accented(spellings, value) if value and name in _WORDS else value

    if isinstance(result, dict):
        values = result
    else:
        names = [field.name for field in fields(result) if field.repr]
        names += _FIGURES if isinstance(result, Aimed) else []
        values = {name: getattr(result, name) for name in names}
    return {str(name): convert(name, value) for name, value in (values | others).items()}
