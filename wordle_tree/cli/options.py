"""The options that several commands share. Each command gives the defaults in its signature."""

import math
import re
from typing import Annotated, Literal

import typer

from wordle_tree.cli.output import note
from wordle_tree.errors import InputError
from wordle_tree.game.bundled import GAMES
from wordle_tree.game.model import Game
from wordle_tree.game.rules import Mode


def _seconds(value: float | None) -> float | None:
    if value is not None and not math.isfinite(value):
        raise typer.BadParameter("give a number of seconds")
    return value


GameOption = Annotated[
    str,
    typer.Option(
        "--game",
        metavar="NAME",
        help=f"A bundled pair of lists: {', '.join(GAMES)}.",
        autocompletion=lambda: list(GAMES),
    ),
]
AnswersOption = Annotated[
    str | None, typer.Option("--answers", metavar="FILE", help="Your own possible answers.")
]
GuessesOption = Annotated[
    str | None,
    typer.Option(
        "--guesses",
        metavar="FILE",
        help='Words that may be guessed besides the answers, or "answers" for none.',
    ),
]
ExcludeOption = Annotated[
    str | None,
    typer.Option(
        "--exclude", metavar="FILE", help="Words that can be guessed but cannot be the answer."
    ),
]
WeightsOption = Annotated[
    str | None,
    typer.Option(
        "--weights",
        metavar="FILE",
        help='How likely each answer is, or "usage" to favour familiar words.',
    ),
]
LengthOption = Annotated[
    int | None,
    typer.Option("--length", metavar="N", help="The word length to take from a mixed list."),
]
ModeOption = Annotated[
    Mode,
    typer.Option(
        "--mode", help="hard: use every hint, as in the real game. strict: fit all feedback."
    ),
]
MaxGuessesOption = Annotated[
    int, typer.Option("--max-guesses", metavar="N", help="The most guesses that a game may take.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")]
ThreadsOption = Annotated[
    int | None,
    typer.Option("--threads", metavar="N", min=1, help="Threads to use; by default, one a core."),
]
MemoryOption = Annotated[
    str | None,
    typer.Option(
        "--memory", metavar="SIZE", help="Room for the table of solved positions, such as 2GB."
    ),
]
TimeLimitOption = Annotated[
    float | None,
    typer.Option(
        "--time-limit",
        metavar="SECONDS",
        min=0,
        callback=_seconds,
        help="Stop then, with the best found so far.",
    ),
]
ObjectiveOption = Annotated[
    Literal["expected", "worst", "misses"],
    typer.Option(
        "--objective", help="What to minimise: the mean, the worst case or the games lost."
    ),
]
OutputOption = Annotated[
    str | None,
    typer.Option("-o", "--output", metavar="FILE", help="The file to write, or - to print it."),
]

_SIZE = re.compile(r"(\d{1,18}(?:\.\d{0,18})?|\.\d{1,18}) *(?:([kmgt])(i?)b?|b)", re.IGNORECASE)


def parse_size(text: str) -> int:
    """The bytes in a size such as "2GB", "512M" or "1.5GiB". GB is 10**9; G and GiB are 2**30."""
    size = text.strip().lower()
    match = _SIZE.fullmatch(size)
    if match:
        number, prefix, binary = match.groups()
        base = 1000 if size.endswith("b") and not binary else 1024
        count = int(float(number) * base ** ("kmgt".index(prefix) + 1 if prefix else 0))
        if count > 0:
            return count
    raise InputError(f"{text!r} is not a size: give a number and a unit, such as 512MB or 2GB")


def game_from_options(
    name: str = "nyt",
    *,
    answers: str | None = None,
    guesses: str | None = None,
    exclude: str | list[str] | None = None,
    weights: str | None = None,
    length: int | None = None,
    mode: Mode = "normal",
    max_guesses: int = 6,
) -> Game:
    """Load the game that the options describe, and tell the person what was decided on the way."""
    from wordle_tree.game.load import load_game

    game = load_game(
        name,
        answers=answers,
        guesses=guesses,
        exclude=exclude,
        weights=weights,
        length=length,
        mode=mode,
        max_guesses=max_guesses,
    )
    for message in game.notes:
        note(f"note: {message}")
    return game
