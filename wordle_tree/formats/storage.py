"""What `play` keeps: finished games, remembered settings, and when it last offered the history.

Each is a small JSON file that names its format and version.
"""

import datetime
import json
import os
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, TypeVar

from wordle_tree.errors import InputError, too_new
from wordle_tree.files import home_folder, read_bytes, write_atomically
from wordle_tree.game.aims import objective_of
from wordle_tree.game.rules import MODES, Mode, Move
from wordle_tree.game.validate import check_rules

_NEWEST_VERSIONS = {"game": 1, "offer": 1, "settings": 2}
"""Version 2 of the settings adds `points`, and is written only if some game has them."""

Kept = TypeVar("Kept")
Settings = dict[str, Any]
SETTINGS = {"mode": str, "opener": str, "vocabulary": str, "safe": bool, "within": int}
SETTINGS |= {"points": str, "coach": bool, "update_history": bool}
"""The options that `play --remember` keeps as they were typed, each with its type."""


def save(path: Path, kind: str, content: dict[str, Any], version: int = 1) -> None:
    """Write the file atomically. Raises OutputError."""
    document = {"format": f"wordle-tree-{kind}", "version": version} | content
    write_atomically(path, json.dumps(document, ensure_ascii=False) + "\n")


def load(path: Path, kind: str, parse: Callable[[dict[str, Any]], Kept]) -> Kept:
    """What `parse` makes of the file. Raises InputError if it is damaged or too new."""
    content, newest = read_bytes(path), _NEWEST_VERSIONS[kind]
    try:
        document = json.loads(content)
        require(document["format"] == f"wordle-tree-{kind}" and document["version"] >= 1)
        if document["version"] <= newest:
            return parse(document)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError(f"{path} is damaged, and was left as it is: mend or delete it") from None
    raise too_new(path, document["version"], newest)


def require(condition: bool) -> None:
    """For a `parse` function: the file is damaged unless this holds."""
    if not condition:
        raise ValueError


@dataclass(frozen=True)
class KeptGame:
    """`game` is the name of a bundled game, or the path of the player's own answers or tree."""

    date: datetime.date
    game: str
    mode: Mode
    max_guesses: int
    moves: tuple[Move, ...]


def games_folder() -> Path:
    return home_folder() / "games"


def keep(played: KeptGame) -> None:
    """Save a game in a new file, whose name sorts after the earlier ones. Raises OutputError."""
    now = datetime.datetime.now(datetime.UTC)
    path = games_folder() / f"{now:%Y%m%dT%H%M%S%f}-{os.urandom(4).hex()}.json"
    save(path, "game", asdict(played) | {"date": played.date.isoformat()})


def kept_games(notes: list[str]) -> dict[Path, KeptGame]:
    """Every kept game by its file, oldest first. One that cannot be read is left out and noted."""
    games = {}
    for path in sorted(games_folder().glob("*.json")):
        try:
            games[path] = load(path, "game", _parse_game)
        except InputError as error:
            notes.append(str(error))
    return games


def _parse_game(document: dict[str, Any]) -> KeptGame:
    moves = tuple((guess, tiles) for guess, tiles in document["moves"])
    date = datetime.date.fromisoformat(document["date"])
    played = KeptGame(date, document["game"], document["mode"], document["max_guesses"], moves)
    check_rules(played.mode, played.max_guesses, "tiles")
    require(isinstance(played.game, str) and bool(moves))
    for guess, tiles in moves:
        require(isinstance(guess, str) and len(guess) == len(tiles))
        require(not tiles.strip("GYB"))
    return played


def settings_path() -> Path:
    return home_folder() / "settings.json"


def recall(game: str) -> Settings:
    """What is remembered for the game. Raises InputError if the file is damaged."""
    return _all_settings().get(game, {})


def remember(game: str, given: Settings) -> Settings:
    """Keep and return those that are `SETTINGS`, in place of the game's earlier ones.

    A damaged file raises InputError and is left as it is.
    """
    settings = {name: given[name] for name in SETTINGS if given.get(name)}
    games = {name: each for name, each in (_all_settings() | {game: settings}).items() if each}
    version = 2 if any("points" in each for each in games.values()) else 1
    save(settings_path(), "settings", {"games": games}, version)
    return settings


def history_declined() -> datetime.date | None:
    """The last day on which the player declined to have the history fetched."""
    path = home_folder() / "offer.json"
    if not path.exists():
        return None
    return load(path, "offer", lambda kept: datetime.date.fromisoformat(kept["declined"]))


def decline_history(day: datetime.date) -> None:
    save(home_folder() / "offer.json", "offer", {"declined": day.isoformat()})


def _all_settings() -> dict[str, Settings]:
    path = settings_path()
    return load(path, "settings", _parse_settings) if path.exists() else {}


def _parse_settings(document: dict[str, Any]) -> dict[str, Settings]:
    by_game = {
        game: {key: value for key, value in each.items() if not (value is None or value is False)}
        for game, each in document["games"].items()
    }
    for each in by_game.values():
        require(all(type(value) is SETTINGS[name] for name, value in each.items()))
        require(each.get("mode", "normal") in MODES and each.get("within", 1) > 0)
        objective_of(within=each.get("within"), points=each.get("points"))
    return by_game
