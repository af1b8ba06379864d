"""The options that several commands share, each declared once.

A command takes a whole group by a keyword parameter, which `expanded` turns into its options:

    @options.expanded
    def command(*, game_options: options.GameOptions, as_json: options.JsonOption = False):
        game = game_options.load()
"""

import functools
import inspect
import math
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from wordle_tree.cli.output import note
from wordle_tree.errors import InputError
from wordle_tree.formats.history import history_path, kept_history
from wordle_tree.formats.reading.load import load_game
from wordle_tree.game.bundled import GAMES
from wordle_tree.game.model import Game
from wordle_tree.game.rules import Feedback, Mode

if TYPE_CHECKING:
    import datetime

    from wordle_tree.game.likelihood import History


def _seconds(value: float | None) -> float | None:
    if value is not None and not math.isfinite(value):
        raise typer.BadParameter("give a number of seconds")
    return value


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
Within = Annotated[
    int | None,
    typer.Option(
        "--within",
        metavar="N",
        min=1,
        help="Win the most answers within N guesses, and still every one within the limit.",
    ),
]
OutputOption = Annotated[
    str | None,
    typer.Option("-o", "--output", metavar="FILE", help="The file to write, or - to print it."),
]


def expanded(command: Callable[..., None]) -> Callable[..., None]:
    """Show typer each field of a dataclass parameter as an option, and gather them for the call."""
    groups: dict[str, Any] = {}
    parameters: list[inspect.Parameter] = []
    for parameter in inspect.signature(command).parameters.values():
        if is_dataclass(parameter.annotation):
            groups[parameter.name] = parameter.annotation
            parameters += [
                parameter.replace(name=field.name, annotation=field.type, default=field.default)
                for field in fields(parameter.annotation)
            ]
        else:
            parameters.append(parameter)

    @functools.wraps(command)
    def gathering(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = group(**{field.name: values.pop(field.name) for field in fields(group)})
        command(**values)

    gathering.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    gathering.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return gathering


def _file_option(flag: str, help: str) -> Any:
    return typer.Option(flag, metavar="FILE", help=help)


@dataclass(frozen=True)
class GameOptions:
    """The arguments of `load_game`. An option that is not given is None or False."""

    name: Annotated[
        str | None,
        typer.Option(
            "--game",
            metavar="NAME",
            help=f"A bundled game: {', '.join(GAMES)}. By default a tree's own, or else nyt.",
            autocompletion=lambda: list(GAMES),
        ),
    ] = None
    answers: Annotated[str | None, _file_option("--answers", "Your own possible answers.")] = None
    guesses: Annotated[
        str | None,
        _file_option(
            "--guesses", 'Words that may be guessed besides the answers, or "answers" for none.'
        ),
    ] = None
    vocabulary: Annotated[
        str | None,
        typer.Option(
            "--vocabulary",
            metavar="WORDS",
            help="What may be advised: all, clean (nothing offensive), familiar, or a FILE.",
        ),
    ] = None
    exclude: Annotated[
        str | None, _file_option("--exclude", "Words that can be guessed but cannot be the answer.")
    ] = None
    weights: Annotated[
        str | None,
        _file_option(
            "--weights", 'How likely each answer is, or "usage" to favour familiar words.'
        ),
    ] = None
    default_weight: Annotated[
        float | None,
        typer.Option(
            "--default-weight",
            metavar="W",
            min=0,
            help="The weight of answers that --weights lacks.",
        ),
    ] = None
    history: Annotated[
        str | None, _file_option("--history", "Weigh the answers by this dated list of past ones.")
    ] = None
    date: Annotated[
        str | None,
        typer.Option(
            "--date",
            metavar="YYYY-MM-DD",
            help='Weigh the answers for this day, or "today", by --history or the kept history.',
        ),
    ] = None
    length: Annotated[
        int | None,
        typer.Option("--length", metavar="N", help="The word length to take from a mixed list."),
    ] = None
    fold_accents: Annotated[
        bool, typer.Option("--fold-accents", help="Match letters without their accents.")
    ] = False
    letters_only: Annotated[
        bool, typer.Option("--letters-only", help="Leave out words with an apostrophe or a hyphen.")
    ] = False
    mode: Annotated[
        Mode | None,
        typer.Option(
            "--mode",
            help="hard: use every hint, as in the real game. strict: fit all feedback. "
            "By default a tree's own, or else normal.",
        ),
    ] = None
    feedback: Annotated[
        Feedback | None,
        typer.Option("--feedback", help="pegs: only the counts of green and yellow are shown."),
    ] = None
    max_guesses: Annotated[
        int | None,
        typer.Option(
            "--max-guesses",
            metavar="N",
            help="The most guesses that a game may take. By default a tree's or game's own, or 6.",
        ),
    ] = None
    safe: Annotated[
        bool, typer.Option("--safe", help="Win every legal word in time, not only the answers.")
    ] = False

    def given(self) -> dict[str, Any]:
        """The options that were given, by their names in `load_game`."""
        values = {field.name: getattr(self, field.name) for field in fields(GameOptions)}
        return {key: each for key, each in values.items() if each is not None and each is not False}

    def load(self, **overrides: Any) -> Game:
        """Load the game, and tell the person what was decided on the way.

        `overrides` are arguments of `load_game` that take the place of options.
        """
        game = self.weighed(load_game(**without_history(self.given() | overrides)))
        for message in game.notes:
            note(f"note: {message}")
        return game

    def history_day(self) -> "datetime.date | None":
        """The day for which a history weighs the answers; None if no history is in force."""
        if self.history is None and self.date is None and not self._takes_kept_history():
            return None
        from wordle_tree.game.days import parse_day

        return parse_day(self.date)

    def weighed(self, game: Game) -> Game:
        """The game with the day's weights, if a history is in force."""
        if (day := self.history_day()) is None:
            return game
        from wordle_tree.game.likelihood import weigh

        if self.weights is not None:
            raise InputError("a history gives the weights: drop --weights, or --history and --date")
        return weigh(game, self.read_history(), day)

    def read_history(self) -> "History":
        """The past answers in the file that --history names, or else the kept ones."""
        if self.history is not None:
            return read_history_file(self.history)
        if history := kept_history():
            return history
        raise InputError(
            "no history is kept yet: run wordle-tree history update, or give --history FILE"
        )

    def _takes_kept_history(self) -> bool:
        return False


@dataclass(frozen=True)
class AdviceOptions(GameOptions):
    """For commands that advise a player: by default clean, and on nyt with the kept history."""

    no_history: Annotated[
        bool, typer.Option("--no-history", help="Do not use the kept history of past answers.")
    ] = False

    def __post_init__(self) -> None:
        if self.no_history and (self.history, self.date) != (None, None):
            raise InputError("--history and --date use a history: drop them or --no-history")

    def load(self, **overrides: Any) -> Game:
        return super().load(**{"vocabulary": self.vocabulary or "clean"} | overrides)

    def _takes_kept_history(self) -> bool:
        if self.no_history or self.name not in (None, "nyt") or self.answers or self.weights:
            return False
        return os.path.exists(history_path())  # noqa: PTH110 (A Path raises if it may not look.)


def without_history(arguments: dict[str, Any]) -> dict[str, Any]:
    """The arguments for the game before `GameOptions.weighed`."""
    return {key: value for key, value in arguments.items() if key not in ("history", "date")}


def read_history_file(path: str) -> "History":
    """Read a dated list, and tell the person what was decided on the way."""
    from wordle_tree.formats.reading.dates import read_dated

    notes: list[str] = []
    history = read_dated(path, notes)
    for message in notes:
        note(f"note: {message}")
    return history


@dataclass(frozen=True)
class SearchOptions:
    """What a search may spend."""

    time_limit: TimeLimitOption = None
    threads: ThreadsOption = None
    memory: MemoryOption = None

    @property
    def table_bytes(self) -> int | None:
        """`memory` as the number that a search takes."""
        return None if self.memory is None else parse_size(self.memory)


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
