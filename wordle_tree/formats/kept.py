"""The finished games that `play` keeps for `review`. Each is a file, so none is ever rewritten."""

import datetime
import os
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from wordle_tree.errors import InputError
from wordle_tree.formats import storage
from wordle_tree.game.limits import MAX_GUESSES
from wordle_tree.game.rules import MODES, Mode, Move
from wordle_tree.home import home_folder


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
    """Save a game under a new name that sorts after the earlier ones. Raises OutputError."""
    now = datetime.datetime.now(datetime.UTC)
    path = games_folder() / f"{now:%Y%m%dT%H%M%S%f}-{os.urandom(4).hex()}.json"
    storage.save(path, "game", asdict(played) | {"date": played.date.isoformat()})


def kept_games(notes: list[str]) -> dict[Path, KeptGame]:
    """Every kept game by its file, oldest first. One that cannot be read is left out and noted."""
    games = {}
    for path in sorted(games_folder().glob("*.json")):
        try:
            games[path] = storage.load(path, "game", _parse)
        except InputError as error:
            notes.append(str(error))
    return games


def _parse(document: dict[str, Any]) -> KeptGame:
    moves = tuple((guess, tiles) for guess, tiles in document["moves"])
    date = datetime.date.fromisoformat(document["date"])
    played = KeptGame(date, document["game"], document["mode"], document["max_guesses"], moves)
    storage.require(
        isinstance(played.game, str) and played.max_guesses in range(1, MAX_GUESSES + 1)
    )
    storage.require(type(played.max_guesses) is int)
    storage.require(played.mode in MODES and bool(moves))
    for guess, tiles in moves:
        storage.require(isinstance(guess, str) and len(guess) == len(tiles))
        storage.require(not tiles.strip("GYB"))
    return played
