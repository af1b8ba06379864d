"""The games and weights that ship with the package."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Literal

from wordle_tree.errors import InputError

GAMES = {
    "nyt": "Today's game: our estimate of its answers",
    "original": "The lists of nearly all published results",
    "nyt-2022": "The last answer list that the game itself shipped",
    "knuth": "Donald Knuth's five-letter words",
}
"""Each bundled game's name and what it is for."""

_KNUTH_FILE = "words_dat.txt.gz"
_FILES = {
    "nyt": ("nyt-answers.txt", "nyt-guesses.txt"),
    "original": ("original-answers.txt", "original-guesses.txt"),
    "nyt-2022": ("nyt-2022-answers.txt", "nyt-guesses.txt"),
    "knuth": (_KNUTH_FILE, _KNUTH_FILE),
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
    answers, guesses = _FILES[name]
    return _words(answers), _words(guesses)


def bundled_game_of(answers: Iterable[str], guesses: Iterable[str]) -> str | None:
    """The name of the bundled game that has exactly these lists, if there is one."""
    answer_set, guess_set = set(answers), set(guesses)
    for name, (answer_file, guess_file) in _FILES.items():
        if answer_set == set(_words(answer_file)) and guess_set == set(_words(guess_file)):
            return name
    return None


def usage_weights() -> dict[str, int]:
    """How familiar each legal word of `nyt` is, from 1 (obscure) to 1000."""
    text = (bundled_folder("data") / "usage-weights.txt").read_text(encoding="utf-8")
    rows = (line.split() for line in text.splitlines() if not line.startswith("#"))
    return {word: int(weight) for word, weight in rows}


@cache
def _words(file_name: str) -> tuple[str, ...]:
    data = (bundled_folder("data") / file_name).read_bytes()
    if file_name != _KNUTH_FILE:
        return tuple(data.decode().split())
    import gzip

    # A line is a comment, which starts with a star, or a word followed by Knuth's statistics.
    lines = gzip.decompress(data).decode().splitlines()
    return tuple(sorted(line[:5] for line in lines if not line.startswith("*")))
