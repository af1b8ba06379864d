"""The options that `next`, `hint`, `play` and `review` share, and the adviser they describe."""

import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from wordle_tree import clock
from wordle_tree.advice.adviser import SECONDS_TO_AVOID_A_LOSS, Adviser, as_words
from wordle_tree.cli.options import AdviceOptions, TimeLimitOption, Within
from wordle_tree.cli.output import note
from wordle_tree.cli.tree_options import chosen_tree, complete_tree
from wordle_tree.errors import InputError
from wordle_tree.game.model import Game
from wordle_tree.game.tree import Tree

if TYPE_CHECKING:
    from wordle_tree.studies.boards import BoardsAdviser

_MOST_PASTED = 100_000
_MEMORY = 2**29
"""A command soon ends, so its table may grow for the sake of a long search."""
_SECONDS_FOR_A_DAY = SECONDS_TO_AVOID_A_LOSS - 2
_SPARE_GUESSES = 5
"""With several boards, the default limit is this many guesses more than there are boards."""

MovesArgument = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="MOVES",
        help="GUESS FEEDBACK pairs, or feedback alone for the advised guesses; - reads them.",
    ),
]
WordOption = Annotated[
    str | None,
    typer.Option("--word", metavar="WORD", help="Also say how good this guess would be."),
]
BoardsOption = Annotated[
    int,
    typer.Option(
        "--boards", metavar="N", min=1, max=8, help="Play N boards with the same guesses."
    ),
]


@dataclass(frozen=True)
class PlayOptions:
    """What an adviser is told besides the game."""

    opener: Annotated[
        str | None,
        typer.Option(
            "--opener",
            metavar="WORD[,WORD]",
            help="Advise this opening whatever the feedback, and then the best play.",
        ),
    ] = None
    within: Within = None
    reject: Annotated[
        list[str] | None,
        typer.Option(
            "--reject", metavar="WORD", help="A word that the game refuses. Repeat for more."
        ),
    ] = None
    tree: Annotated[
        str | None,
        typer.Option(
            "--tree",
            metavar="TREE",
            help="A tree file or a bundled tree's name, with its own game; by default the best "
            "for the game.",
            autocompletion=complete_tree,
        ),
    ] = None
    time_limit: TimeLimitOption = None

    def settings(self, game_options: AdviceOptions) -> dict[str, Any]:
        """The arguments of an adviser."""
        return {
            "opener": self.opener,
            "within": self.within,
            "rejected": as_words(self.reject),
            "excluded": excluded_words(game_options) or (),
            "allow_offensive": game_options.vocabulary == "all",
        } | ({} if self.time_limit is None else {"time_limit": self.time_limit})


class TerminalAdviser(Adviser):
    """Explains its waits and, given a game that a history has weighed, keeps the day's tree."""

    def __init__(self, game: Game, is_weighed: bool, is_talking: bool = False, **settings: Any):
        self._may_load_solver, self._unfinished = is_talking, set[object]()
        self._day_trees = self._day_tree if is_weighed else None
        super().__init__(game, memory=_MEMORY, **settings)

    def _on_thinking_longer(self) -> None:
        note(f"This game may be lost, so thinking for up to {SECONDS_TO_AVOID_A_LOSS:.0f} s.")

    def _day_tree(self, game: Game, opening: tuple[str, ...], build: bool) -> Tree | None:
        """The kept tree, or one that is built in time. It serves all day, so it may take long."""
        with clock.paused():
            from wordle_tree.advice.day_tree import day_tree, kept_day_tree

            kept = kept_day_tree(game, opening)
            if kept or not build or (game, opening) in self._unfinished:
                return kept
            from wordle_tree.cli.progress import showing_progress

        solver = self.start._solver if self.start.whole_game == game else None
        seconds = _SECONDS_FOR_A_DAY if self._has_default_time else 0
        with clock.overtime(seconds), showing_progress() as progress:
            tree = day_tree(game, opening, progress, solver=solver)
        if tree.claim.status == "optimal":
            return tree
        self._unfinished.add((game, opening))
        return None


def set_up(game_options: AdviceOptions, play: PlayOptions, is_talking: bool = False) -> Adviser:
    settings = play.settings(game_options)
    if play.tree is None:
        game = game_options.load(exclude=settings["excluded"] or None)
        return TerminalAdviser(game, bool(game_options.history_day()), is_talking, **settings)
    tree = chosen_tree(play.tree, game_options, exclude=settings["excluded"] or None)
    if play.within not in (None, tree.claim.within):
        note(f"note: the tree was not built for --within {play.within}, so only its game is used")
    return TerminalAdviser(tree.game, False, is_talking, tree=tree, **settings)


def set_up_boards(
    game_options: AdviceOptions, play: PlayOptions, boards: int, **others: object
) -> "BoardsAdviser":
    """`others` are the command's options that need a single board."""
    from wordle_tree.studies.boards import BoardsAdviser, for_quordle

    single = {"within": play.within, "tree": play.tree} | others
    if given := [name for name, value in single.items() if value]:
        option = "--" + given[0].replace("_", "-")
        raise InputError(f"{option} works on one board only: drop it or --boards")
    if game_options.history is None and game_options.date is None:
        game_options = replace(game_options, no_history=True)  # It is that of the one-board game.
    settings, limit = play.settings(game_options), game_options.max_guesses
    game = game_options.load(
        max_guesses=boards + _SPARE_GUESSES if limit is None else limit,
        exclude=settings["excluded"] or None,
    )
    if game_options.given().keys().isdisjoint({"name", "answers", "guesses"}):
        game, refused = for_quordle(game)
        settings["excluded"] = [*settings["excluded"], *refused]
    return BoardsAdviser(game, boards, **settings)


def with_remembered(
    game_options: AdviceOptions, play: PlayOptions, names: set[str]
) -> tuple[AdviceOptions, PlayOptions, dict[str, Any]]:
    """The options, with those of the named settings that are remembered and were not given.

    The settings that are part of neither group come last.
    """
    from wordle_tree.formats.storage import recall

    try:
        kept = recall(game_key(game_options, play.tree)).given()
    except InputError as error:
        note(f"note: {error}")
        kept = {}
    typed = {
        *game_options.given(),
        *(name for name, each in vars(play).items() if each is not None),
    }
    used = {name: value for name, value in kept.items() if name in names - typed}
    if used:
        note(f"note: using the remembered {as_options(used)}; play --forget drops them")
    groups: list[Any] = [
        replace(group, **{name: used.pop(name) for name in vars(group) if name in used})
        for group in (game_options, play)
    ]
    return groups[0], groups[1], used


def as_options(values: dict[str, object]) -> str:
    flags = {f"--{name.replace('_', '-')}": value for name, value in values.items()}
    return " ".join(flag + f" {value}" * (value is not True) for flag, value in flags.items())


def excluded_words(game_options: AdviceOptions) -> list[str] | None:
    """The words of --exclude, which a `Game` does not keep. A pipe cannot be read a second time."""
    if game_options.exclude is None:
        return None
    from wordle_tree.formats.reading.lists import read_words

    notes: list[str] = []
    words = read_words(game_options.exclude, game_options.exclude, notes, option="--exclude")
    show_notes(notes)
    return words


def game_key(game_options: AdviceOptions, tree: str | None = None) -> str:
    """What settings and games are kept under: a bundled game's name, or the player's own file."""
    own = game_options.answers or tree
    if own and not game_options.name:
        return str(Path(own).resolve()) if Path(own).exists() else own
    return game_options.name or "nyt"


def with_pasted(texts: list[str]) -> list[str]:
    """The arguments, with standard input in the place of "-"."""
    return [sys.stdin.read(_MOST_PASTED) if text == "-" else text for text in texts]


def show_notes(notes: list[str]) -> None:
    for message in notes:
        note(f"note: {message}")
