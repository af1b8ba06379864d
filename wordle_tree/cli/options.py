"""The options that several commands share. Each is declared once, and parsed into an object.

A command asks for the object, and `expanded` gives it the options that the object is made from:

    @options.expanded
    def command(*, game_options: options.GameOptions, limits: options.SearchLimits):
        build_tree(game_options.load(), **limits.given())
"""

import functools
import inspect
import math
import os
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, is_dataclass, replace
from datetime import date as Day
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from wordle_tree.cli.output import Form, collecting_notes, show_notes
from wordle_tree.errors import InputError
from wordle_tree.formats.history import history_path, kept_history
from wordle_tree.formats.reading.load import load_game, read_history
from wordle_tree.game.aims import objective_of
from wordle_tree.game.bundled import GAMES, default_rules
from wordle_tree.game.days import parse_day
from wordle_tree.game.limits import Limits
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import Objective
from wordle_tree.game.rules import Feedback, Mode
from wordle_tree.game.tree import Tree
from wordle_tree.game.vocabulary import own_vocabulary


class Group(StrEnum):
    """The headings of `--help`, in their order there. The everyday options come first."""

    OWN = "Options"
    GAME = "The game and its rules"
    OUTPUT = "Output"
    AIM = "What to aim for"
    LIMITS = "Limits on the search"
    POLICY = "A simple rule in place of the search"
    WEIGHTS = "How likely each answer is"
    LISTS = "Your own word lists"


def option(usage: str, help: str, group: Group = Group.OWN, **settings: Any) -> Any:
    """Declare an option by its flags and the name of its value, such as "-o --output FILE"."""
    flags = [word for word in usage.split() if word.startswith("-")]
    metavar = " ".join(usage.split()[len(flags) :]) or None
    return typer.Option(*flags, metavar=metavar, help=help, rich_help_panel=group, **settings)


class Parser:
    """A function or dataclass that makes one object from the options that are its parameters.

    A parameter whose type is a dataclass, or is annotated with a Parser, is made in the same way.
    Those that are listed in `without`, or have a plain type, are not offered as options.
    """

    def __init__(self, make: Callable[..., Any], without: tuple[str, ...] = ()) -> None:
        self._make, self._parameters = make, dict[str, inspect.Parameter | Parser]()
        for name, parameter in inspect.signature(make).parameters.items():
            marks = getattr(parameter.annotation, "__metadata__", None)
            if marks and name not in without:
                self._parameters[name] = marks[0] if isinstance(marks[0], Parser) else parameter
            elif is_dataclass(parameter.annotation):
                self._parameters[name] = Parser(parameter.annotation)  # type: ignore[arg-type]

    def options(self) -> Iterator[inspect.Parameter]:
        for each in self._parameters.values():
            if isinstance(each, Parser):
                yield from each.options()
            else:
                yield each.replace(kind=each.KEYWORD_ONLY)

    def parse(self, values: Mapping[str, Any]) -> Any:
        arguments = {
            name: each.parse(values) if isinstance(each, Parser) else values[name]
            for name, each in self._parameters.items()
        }
        return self._make(**arguments)


def expanded(command: Callable[..., None]) -> Callable[..., None]:
    """Show typer a flat list of options, and call the command with the objects made from them."""
    parser = Parser(command)

    @functools.wraps(command)
    def run(**values: Any) -> None:
        parser.parse(values)

    run.__signature__ = inspect.Signature([*parser.options()])  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parser.options()}
    return run


def _given(values: Mapping[str, Any]) -> dict[str, Any]:
    """An option that was not given is None or False. A zero counts as given."""
    return {name: each for name, each in values.items() if each is not None and each is not False}


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def refuse_together(reason: str | None = None, /, **values: object) -> None:
    """Raise InputError if the first of these options was given with any of the others.

    In the `reason`, {} stands for that other option.
    """
    first, given = next(iter(values)), [*map(flag, _given(values))]
    if flag(first) in given[:-1]:
        if reason:
            raise InputError(f"{reason.format(given[1])}: drop {given[0]} or {given[1]}")
        raise InputError(f"{given[0]} and {given[1]} contradict each other: drop one")


def words_in(texts: list[str] | None) -> list[str]:
    """Words may also be joined by commas or spaces. An empty text stays, so that it is refused."""
    return [word for text in texts or () for word in text.replace(",", " ").split() or [text]]


# How a result is printed.

OutputOption = Annotated[
    str | None, option("-o --output FILE", "The file to write, or - to print it.", Group.OUTPUT)
]


def _plot(
    plot: Annotated[
        str | None, option("--plot FILE", "Also draw the result, as PNG or SVG.", Group.OUTPUT)
    ] = None,
) -> str | None:
    if plot is not None:
        from wordle_tree.studies.plots import check_plot_path

        check_plot_path(plot)
    return plot


PlotOption = Annotated[str | None, Parser(_plot)]


def _form(
    as_json: Annotated[bool, option("--json", "Print the result as JSON.", Group.OUTPUT)] = False,
    as_csv: Annotated[bool, option("--csv", "Print the result as CSV.", Group.OUTPUT)] = False,
) -> Form:
    refuse_together(csv=as_csv, json=as_json)
    return "json" if as_json else "csv" if as_csv else "text"


AnyForm = Annotated[Form, Parser(_form)]
TextOrJson = Annotated[Form, Parser(_form, without=("as_csv",))]


# What a search aims for. An option that is added here reaches every command that has an objective.


def _objective(
    objective: Annotated[
        Literal["expected", "worst", "misses"],
        option("--objective", "Minimise the mean, the worst case or the games lost.", Group.AIM),
    ] = "expected",
    within: Annotated[
        int | None,
        option(
            "--within N",
            "Aim for the most wins within N guesses, without ever losing a game for it.",
            Group.AIM,
            min=1,
        ),
    ] = None,
    points: Annotated[
        str | None,
        option(
            "--points P1,P2,...",
            "Aim for the most points on average, with these for a win on each guess. One more "
            "number is for a lost game, and allows losing where that pays.",
            Group.AIM,
        ),
    ] = None,
) -> Objective:
    return objective_of(objective, within, points)


AnyObjective = Annotated[Objective, Parser(_objective)]
PlayersObjective = Annotated[Objective, Parser(_objective, without=("objective",))]


# What a search may spend.

_limit = functools.partial(option, group=Group.LIMITS)
_SIZE = re.compile(r"(\d{1,18}(?:\.\d{0,18})?|\.\d{1,18}) *(?:([kmgt])(i?)b?|b)")


def _limits(
    time_limit: Annotated[
        float | None,
        _limit("--time-limit SECONDS", "Stop then, with the best found so far.", min=0),
    ] = None,
    threads: Annotated[
        int | None, _limit("--threads N", "Threads to use; by default, one for each core.", min=1)
    ] = None,
    memory: Annotated[
        str | None, _limit("--memory SIZE", "Room for the table of solved positions, such as 2GB.")
    ] = None,
    lookahead: Annotated[
        int | None, _limit("--lookahead D", "Look only D guesses ahead; 1 is greedy.", min=1)
    ] = None,
    width: Annotated[
        int | None, _limit("--width K", "Try only the K most promising guesses each turn.", min=1)
    ] = None,
) -> Limits:
    if not math.isfinite(time_limit or 0):
        raise InputError(f"--time-limit is {time_limit}: give a number of seconds")
    return Limits(
        time_limit, threads, None if memory is None else parse_size(memory), lookahead, width
    )


_NARROWING = ("lookahead", "width")
AllLimits = Annotated[Limits, Parser(_limits)]
SearchLimits = Annotated[Limits, Parser(_limits, without=_NARROWING)]
MachineLimits = Annotated[Limits, Parser(_limits, without=(*_NARROWING, "time_limit"))]
TimeLimit = Annotated[Limits, Parser(_limits, without=(*_NARROWING, "threads", "memory"))]


def parse_size(text: str) -> int:
    """The bytes in a size such as "2GB", "512M" or "1.5GiB". GB is 10**9; G and GiB are 2**30."""
    if match := _SIZE.fullmatch(size := text.strip().lower()):
        number, prefix, binary = match.groups()
        base = 1000 if size.endswith("b") and not binary else 1024
        if count := int(float(number) * base ** ("kmgt".index(prefix) + 1 if prefix else 0)):
            return count
    raise InputError(f"{text!r} is not a size: give a number and a unit, such as 512MB or 2GB")


# The game, and the tree that a command works on.

_rule = functools.partial(option, group=Group.GAME)
_weights = functools.partial(option, group=Group.WEIGHTS)
_lists = functools.partial(option, group=Group.LISTS)
_RULES = {"mode", "max_guesses", "safe", "feedback", "vocabulary"}


@dataclass(frozen=True)
class GameOptions:
    """The arguments of `load_game`, as they were typed.

    A game that `is_for_advice` has other defaults: a clean vocabulary and, on nyt, the kept
    history unless there is `no_history`.
    """

    name: Annotated[
        str | None,
        _rule(
            "--game NAME",
            f"A bundled game: {', '.join(GAMES)}. By default a tree's own, or else nyt.",
            autocompletion=lambda: list(GAMES),
        ),
    ] = None
    mode: Annotated[
        Mode | None,
        _rule(
            "--mode",
            "In hard mode a guess must use every hint, as in the real game. In strict mode it "
            "must fit all the feedback. By default a tree's own, or else normal.",
        ),
    ] = None
    vocabulary: Annotated[
        str | None,
        _rule(
            "--vocabulary WORDS",
            "What may be advised: all, clean (nothing offensive), familiar, or a FILE.",
        ),
    ] = None
    safe: Annotated[
        bool, _rule("--safe", "Win every legal word in time, not only the answers.")
    ] = False
    max_guesses: Annotated[
        int | None,
        _rule("--max-guesses N", "The limit for a game. By default a tree's or game's own, or 6."),
    ] = None
    feedback: Annotated[
        Feedback | None, _rule("--feedback", "Pegs show only the counts of green and yellow.")
    ] = None
    answers: Annotated[str | None, _lists("--answers FILE", "The possible answers.")] = None
    guesses: Annotated[
        str | None,
        _lists("--guesses FILE", 'The other words that may be guessed, or "answers" for none.'),
    ] = None
    exclude: Annotated[
        str | None, _lists("--exclude FILE", "Words that can be guessed but cannot be the answer.")
    ] = None
    length: Annotated[
        int | None, _lists("--length N", "The word length to take from a mixed list.")
    ] = None
    fold_accents: Annotated[
        bool, _lists("--fold-accents", "Match letters without their accents.")
    ] = False
    letters_only: Annotated[
        bool, _lists("--letters-only", "Leave out words with an apostrophe or a hyphen.")
    ] = False
    weights: Annotated[
        str | None,
        _weights("--weights FILE", 'The weight of each answer, or "usage" to favour common words.'),
    ] = None
    default_weight: Annotated[
        float | None,
        _weights("--default-weight W", "The weight of the answers that --weights lacks.", min=0),
    ] = None
    history: Annotated[
        str | None, _weights("--history FILE", "Weigh the answers by this dated list of past ones.")
    ] = None
    date: Annotated[
        str | None,
        _weights(
            "--date YYYY-MM-DD",
            'Weigh the answers for this day, or "today", by --history or the kept history.',
        ),
    ] = None
    no_history: bool = False
    is_for_advice: bool = False

    def given(self) -> dict[str, Any]:
        """The options that were given, by their names in `load_game`."""
        return _given(vars(self) | {"no_history": None, "is_for_advice": None})

    def load(self, **overrides: Any) -> Game:
        """Load the game and show its notes. `overrides` take the place of options."""
        defaults: dict[str, Any] = {"vocabulary": "clean"} if self.is_for_advice else {}
        game = self._weighed(load_game(**defaults | without_history(self.given()) | overrides))
        show_notes(*game.notes)
        return game

    @property
    def asks_for_history(self) -> bool:
        return self.history is not None or self.date is not None

    @property
    def suits_kept_history(self) -> bool:
        """Whether nothing rules out the real game's history: other answers, weights or a flag."""
        return self.name in (None, "nyt") and not (self.no_history or self.answers or self.weights)

    def history_day(self) -> Day | None:
        """The day for which a history weighs the answers, or None if no history is used."""
        if self.asks_for_history and self.weights is not None:
            raise InputError("a history gives the weights: drop --weights, or --history and --date")
        is_default = self.is_for_advice and self.suits_kept_history and is_history_kept()
        return parse_day(self.date) if self.asks_for_history or is_default else None

    def read_history(self) -> dict[Day, str]:
        """The past answers in the file that --history names, or else the kept ones."""
        if self.history is not None:
            with collecting_notes() as notes:
                return read_history(self.history, notes)
        if history := kept_history():
            return history
        raise InputError(
            "no history is kept yet: run wordle-tree history update, or give --history FILE"
        )

    def _weighed(self, game: Game) -> Game:
        if (day := self.history_day()) is None:
            return game
        from wordle_tree.game.likelihood import weigh

        return weigh(game, self.read_history(), day)


def _for_advice(
    game_options: GameOptions,
    no_history: Annotated[
        bool, _weights("--no-history", "Do not use the kept history of past answers.")
    ] = False,
) -> GameOptions:
    refuse_together(no_history=no_history, history=game_options.history, date=game_options.date)
    return replace(game_options, no_history=no_history, is_for_advice=True)


AdviceOptions = Annotated[GameOptions, Parser(_for_advice)]


def is_history_kept() -> bool:
    return os.path.exists(history_path())  # noqa: PTH110 (A Path raises if it may not look.)


def without_history(arguments: dict[str, Any]) -> dict[str, Any]:
    """The arguments of `load_game` for the same game before a history weighs it."""
    return {key: value for key, value in arguments.items() if key not in ("history", "date")}


def complete_tree(incomplete: str) -> list[str]:
    """Complete a bundled tree's name. If a file matches, offer nothing, so that the shell does."""
    from wordle_tree.formats.trees.bundled import bundled_trees

    has_file = any(path.name.startswith(incomplete) for path in Path().iterdir())
    return [] if has_file else list(bundled_trees())


def chosen_tree(source: str, options: GameOptions) -> Tree:
    """Load a tree, and replace each part of its game that an option names."""
    from wordle_tree.formats.trees.load import for_game, load_tree

    tree, given = load_tree(source), options.given()
    own = tree.game
    game = _with_options(own, without_history(given)) if given else own
    if options.asks_for_history:  # The kept history never replaces a tree's weights unasked.
        game = options._weighed(game)
    tree = for_game(tree, game)
    show_notes(*tree.game.notes)
    if game != own and not own.notes:
        show_notes("the options change the file's game, so its status and bound are set aside")
    return replace(tree, game=replace(tree.game, excluded=game.excluded))


def _with_options(own: Game, given: dict[str, Any]) -> Game:
    """A tree's `own` game, with the `given` arguments of `load_game` in place of its parts."""
    # A tree's game has notes only if the file does not state it, so that it was inferred.
    is_inferred = bool(own.notes)
    has_new_lists = "name" in given or ("answers" in given and is_inferred)
    feedback, limit = own.feedback, own.max_guesses
    if is_inferred and "name" in given:
        feedback, limit = default_rules(given["name"])
    kept: dict[str, Any] = {"name": own.name if own.name in GAMES else "nyt"}
    kept |= {"mode": own.mode, "max_guesses": limit, "safe": own.safe, "feedback": feedback}
    if not has_new_lists:
        kept |= {"answers": own.answers, "guesses": own.guesses}
    game = load_game(**kept | given)
    if given.keys() <= _RULES:
        game = replace(game, name=own.name)
    if "vocabulary" not in given:
        words = own.vocabulary and own_vocabulary(own.vocabulary, game.answers, game.guesses)
        only = tuple(sorted(set(own.candidates_only).intersection(game.answers)))
        game = replace(game, vocabulary=words, candidates_only=only)
    weights = own.weight_by_answer()
    if "weights" not in given and own.weights and weights.keys() >= set(game.answers):
        amounts = tuple(weights[answer] for answer in game.answers)
        game = replace(game, weights=amounts if any(amounts) else None)
    if has_new_lists:
        return game
    return replace(game, spellings=game.spellings or own.spellings, notes=own.notes + game.notes)
