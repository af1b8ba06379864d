"""The games and weights that ship with the package."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import permutations, product
from pathlib import Path
from typing import Literal

from wordle_tree.errors import InputError
from wordle_tree.game.rules import Feedback

GAMES = {
    "nyt": "Today's game: our estimate of its answers",
    "original": "The lists of nearly all published results",
    "nyt-2022": "The last answer list that the game itself shipped",
    "knuth": "Donald Knuth's five-letter words",
    "nyt-v1": "Release 1's estimate of today's answers",
    "absurdle": "Absurdle's present lists, without offensive guesses",
    "mastermind": "Four pegs of six colours, written 1 to 6",
    "bulls-and-cows": "Four different digits",
}
"""Each bundled game's name and what it is for."""

_KNUTH_FILE = "words_dat.txt.gz"
_FILES = {
    "nyt": ("nyt-answers.txt", "nyt-guesses.txt"),
    "original": ("original-answers.txt", "original-guesses.txt"),
    "nyt-2022": ("nyt-2022-answers.txt", "nyt-guesses.txt"),
    "knuth": (_KNUTH_FILE, _KNUTH_FILE),
    "nyt-v1": ("nyt-v1-answers.txt", "nyt-guesses.txt"),
    "absurdle": ("absurdle-answers.txt", "absurdle-guesses.txt"),
}
_CODES: dict[str, Callable[[], Iterable[tuple[str, ...]]]] = {
    "mastermind": lambda: product("123456", repeat=4),
    "bulls-and-cows": lambda: permutations("0123456789", 4),
}


def bundled_folder(name: Literal["data", "trees"]) -> Path:
    """Where the bundled lists or trees are: inside an installed package, or beside a checkout's."""
    package = Path(__file__).resolve().parent.parent
    installed = package / "_bundled" / name
    return installed if installed.is_dir() else package.parent / name


def bundled_lists(name: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A bundled game's answers and guesses, each sorted."""
    if name not in GAMES:
        raise InputError(
            f"there is no game called {name!r}: choose from {', '.join(GAMES)}, "
            "or give your own list with --answers"
        )
    if name in _CODES:
        return _codes(name), _codes(name)
    answers, guesses = _FILES[name]
    return bundled_words(answers), bundled_words(guesses)


def default_rules(name: str) -> tuple[Feedback, int]:
    """The feedback rule and the limit on guesses that a game has unless others are asked for."""
    return "pegs" if name in _CODES else "tiles", 7 if name == "bulls-and-cows" else 6


def bundled_game_of(answers: Iterable[str], guesses: Iterable[str]) -> str | None:
    """The name of the bundled game that has exactly these lists, if there is one."""
    sets = set(answers), set(guesses)
    for name in GAMES:
        pairs = zip(sets, bundled_lists(name), strict=True)
        if all(len(ours) == len(theirs) and ours.issuperset(theirs) for ours, theirs in pairs):
            return name
    return None


@cache
def usage_weights() -> Mapping[str, int]:
    """How familiar each legal word of `nyt` is, from 1 (obscure) to 1000."""
    return {word: int(weight) for word, weight in bundled_rows("usage-weights.txt")}


def bundled_rows(file_name: str) -> Iterator[list[str]]:
    """The cells of each line of a table in the data folder, without its notice."""
    text = (bundled_folder("data") / file_name).read_text(encoding="utf-8")
    return (line.split() for line in text.splitlines() if not line.startswith("#"))


@cache
def _codes(name: str) -> tuple[str, ...]:
    return tuple(map("".join, _CODES[name]()))


@cache
def bundled_words(file_name: str) -> tuple[str, ...]:
    """The sorted words of a list in the data folder, without the notice that may head it."""
    data = (bundled_folder("data") / file_name).read_bytes()
    if file_name != _KNUTH_FILE:
        return tuple(re.sub(r"\A(#.*\n)+", "", data.decode()).split())
    import gzip

    # A line is a comment, which starts with a star, or a word followed by Knuth's statistics.
    lines = gzip.decompress(data).decode().splitlines()
    return tuple(sorted(line[:5] for line in lines if not line.startswith("*")))
