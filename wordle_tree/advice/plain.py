"""Results as the plain values that JSON holds."""

import datetime
from typing import Any

from wordle_tree.game.model import Game
from wordle_tree.game.words import spelled

_WORDS = {"guess", "best_guess", "best_familiar", "trap_guess", "answer", "word"}
_LISTS_OF_WORDS = {"candidates", "best_line", "loses"}


def plain(result: object, spellings: tuple[str, ...], **others: object) -> dict[str, Any]:
    """A result's public fields and the `others`, with each word in its accented spelling."""
    game = Game("", (), (), spellings=spellings)

    def convert(name: str, value: Any) -> Any:
        if hasattr(value, "as_dict"):
            return value.as_dict()
        if hasattr(value, "__dict__"):
            return plain(value, spellings)
        if isinstance(value, dict):
            return {key: convert(key, each) for key, each in value.items() if key[0] != "_"}
        if isinstance(value, tuple | list):
            return [convert("word" if name in _LISTS_OF_WORDS else name, each) for each in value]
        if isinstance(value, datetime.date):
            return value.isoformat()
        return spelled(game, value) if value and name in _WORDS else value

    return dict(convert("", vars(result) | others))
