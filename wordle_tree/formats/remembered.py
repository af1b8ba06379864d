"""The settings that `play --remember` keeps for each game, and an offer turned down."""

import datetime
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from wordle_tree.formats import storage
from wordle_tree.game.rules import MODES, Mode
from wordle_tree.home import home_folder


@dataclass(frozen=True)
class Remembered:
    """The options of these names, as they were typed. None or False is one that was not given."""

    mode: Mode | None = None
    opener: str | None = None
    vocabulary: str | None = None
    safe: bool = False
    within: int | None = None
    coach: bool = False
    update_history: bool = False

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value}


def settings_path() -> Path:
    return home_folder() / "settings.json"


def recall(game: str) -> Remembered:
    """What is remembered for the game. Raises InputError if the file is damaged."""
    return _load().get(game, Remembered())


def remember(game: str, settings: Remembered) -> None:
    """Replace what is remembered for the game. A damaged file raises InputError and is kept."""
    by_game = _load() | {game: settings}
    games = {name: each.given() for name, each in by_game.items() if each.given()}
    storage.save(settings_path(), "settings", {"games": games})


def history_declined() -> datetime.date | None:
    """The last day on which the player would not have the history fetched."""
    path = home_folder() / "offer.json"
    if not path.exists():
        return None
    return storage.load(path, "offer", lambda kept: datetime.date.fromisoformat(kept["declined"]))


def decline_history(day: datetime.date) -> None:
    storage.save(home_folder() / "offer.json", "offer", {"declined": day.isoformat()})


def _load() -> dict[str, Remembered]:
    path = settings_path()
    return storage.load(path, "settings", _parse) if path.exists() else {}


def _parse(document: dict[str, Any]) -> dict[str, Remembered]:
    by_game = {name: Remembered(**values) for name, values in document["games"].items()}
    for each in by_game.values():
        texts, flags = (each.opener, each.vocabulary), (each.safe, each.coach, each.update_history)
        storage.require(each.mode in (None, *MODES) and all(type(flag) is bool for flag in flags))
        storage.require(all(isinstance(text, str | None) for text in texts))
        storage.require(each.within is None or (type(each.within) is int and each.within > 0))
    return by_game
