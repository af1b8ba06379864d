"""The shipped rankings of openers, and the fingerprint that ties a stored result to its game.

docs/formats.md gives the format.
"""

import bisect
import hashlib
import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from wordle_tree.errors import InputError
from wordle_tree.game.bundled import bundled_folder
from wordle_tree.game.model import Game
from wordle_tree.game.vocabulary import offensive_words

FORMAT = "wordle-tree-ranking"
VERSION = 1


@dataclass(frozen=True, repr=False)
class BundledRanking:
    """The proved least total of a game's openers, which are the words of its vocabulary.

    `totals` is in order, best first. If the ranking `is_complete`, an opener that it lacks has no
    tree within the limit. Otherwise such an opener is only known to be worse than all the rest.
    """

    game: Game
    totals: Mapping[str, int]
    is_complete: bool

    @property
    def openers(self) -> tuple[str, ...]:
        """The words that were ranked."""
        return self.game.vocabulary or self.game.guesses

    @cached_property
    def _in_order(self) -> list[int]:
        return list(self.totals.values())

    def rank_of(self, total: int) -> int | None:
        """The place of an opener with this total, or None if the ranking stops short of it."""
        better = bisect.bisect_left(self._in_order, total)
        return better + 1 if self.is_complete or better < len(self.totals) else None


def checksum_of(document: dict[str, Any]) -> str:
    """The checksum of a ranking's other members. data/rankings/make.py writes the file."""
    return digest(json.dumps(document, separators=(",", ":")).encode())


def rankings_folder() -> Path:
    """Where the shipped rankings are."""
    return bundled_folder("data") / "rankings"


def bundled_ranking(game: Game) -> BundledRanking | None:
    """The ranking that ships for exactly this game, if one does."""
    wanted = fingerprint(game)
    for path in sorted(rankings_folder().glob("*.json")):
        if (document := _read(path, wanted)) and not game.candidates_only:
            known = dict(zip(game.vocabulary or game.guesses, document["totals"], strict=True))
            words = sorted(filter(known.get, known), key=offensive_words().__contains__)
            totals = {word: known[word] for word in sorted(words, key=known.__getitem__)}
            return BundledRanking(game, totals, document["complete"])
    return None


def _read(path: Path, wanted: object) -> dict[str, Any] | None:
    """The file's contents, or None if they are for another game."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        document: dict[str, Any] = json.loads(path.read_bytes())
        is_ours = (document["format"], document["version"]) == (FORMAT, VERSION)
        if is_ours and document["game"] != wanted:
            return None
        if is_ours and document.pop("checksum") == checksum_of(document):
            return document
    raise InputError(
        f"{path} is not a ranking that this release can read: delete it, or install wordle-tree "
        "again"
    )


def digest(data: bytes) -> str:
    """The first 16 hex digits of the SHA-256."""
    return hashlib.sha256(data).hexdigest()[:16]


def digest_of_list(items: Iterable[object]) -> str:
    """The digest of the items, each followed by a line feed."""
    return digest("\n".join([*map(str, items), ""]).encode("utf-8", "surrogatepass"))


def fingerprint(game: Game) -> dict[str, object]:
    """Everything about a game that a cost depends on, as a few JSON values."""
    is_limited = game.vocabulary is not None and game.vocabulary != game.guesses
    return {
        "answers": digest_of_list(game.answers),
        "guesses": digest_of_list(game.guesses),
        "weights": game.weights and digest_of_list(game.weights),
        "mode": game.mode,
        "max_guesses": game.max_guesses,
        "vocabulary": digest_of_list(game.vocabulary or ()) if is_limited else None,
        "safe": game.safe,
        "feedback": game.feedback,
    }
