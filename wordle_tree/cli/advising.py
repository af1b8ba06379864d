"""`next`, `hint` and `absurdle`, and the adviser's setup, which `play` and `review` share."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from wordle_tree import clock
from wordle_tree.advice.adviser import SECONDS_TO_AVOID_A_LOSS, Adviser, as_words, unspoiled
from wordle_tree.cli import options
from wordle_tree.cli.advice_text import hint_lines, report_lines
from wordle_tree.cli.options import Group, option
from wordle_tree.cli.output import move_row, note, print_result, show_notes, showing_progress
from wordle_tree.errors import InputError, NoWordFitsError, WordleTreeError
from wordle_tree.formats.reading.rows import read_rows
from wordle_tree.game.aims import objective_of
from wordle_tree.game.limits import Limits
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import SETTINGS
from wordle_tree.game.tree import Tree
from wordle_tree.game.words import counted, spelled
from wordle_tree.search.position import Position

if TYPE_CHECKING:
    from wordle_tree.studies.boards import BoardsAdviser

_MOST_PASTED = 100_000
_MEMORY = 2**29
"""This is more than the library's default, because a command soon ends and gives it back."""
_SECONDS_FOR_A_DAY_TREE = SECONDS_TO_AVOID_A_LOSS - 2
_SPARE_GUESSES = 5
"""With several boards, the default limit is this many guesses more than there are boards."""

MovesArgument = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="MOVES",
        help="GUESS FEEDBACK pairs, or feedback alone if you played the advised guesses. "
        "Give - to paste them.",
    ),
]
WordOption = Annotated[str | None, option("--word WORD", "Also say how good this guess would be.")]
BoardsOption = Annotated[
    int, option("--boards N", "Play N boards with the same guesses.", Group.GAME, min=1, max=8)
]
_SECONDS_FOR_ABSURDLE = 60.0


@dataclass(frozen=True)
class Setup:
    """Everything that an adviser is made from."""

    game_options: options.AdviceOptions
    objective: options.PlayersObjective
    limits: options.TimeLimit
    opener: Annotated[
        str | None,
        option("--opener WORD[,WORD]", "Advise these words first, whatever the feedback."),
    ] = None
    reject: Annotated[
        list[str] | None, option("--reject WORD", "A word that the game refuses. Repeat for more.")
    ] = None
    tree: Annotated[
        str | None,
        option(
            "--tree TREE",
            "Follow this file or bundled tree, with its own game, in place of the game's best.",
            Group.AIM,
            autocompletion=options.complete_tree,
        ),
    ] = None

    @property
    def key(self) -> str:
        """What settings and games are kept under: a bundled game's name, or the player's file."""
        name, own = self.game_options.name, self.game_options.answers or self.tree
        if own and not name:
            return str(Path(own).resolve()) if Path(own).exists() else own
        return name or "nyt"

    def settings(self) -> dict[str, Any]:
        """The options that were given, by the names under which they can be remembered."""
        opener = {"opener": self.opener} if self.opener else {}
        return self.game_options.given() | self.objective.given() | opener

    def with_settings(self, settings: Mapping[str, Any]) -> "Setup":
        """The setup with these settings in place of its own. Those that it lacks are ignored."""
        game, aim = (
            {name: settings[name] for name in names if name in settings}
            for names in (vars(self.game_options), SETTINGS)
        )
        return replace(
            self,
            game_options=replace(self.game_options, **game),
            objective=objective_of(**aim) if aim else self.objective,
            opener=settings.get("opener", self.opener),
        )

    def recall(self, *others: str) -> dict[str, Any]:
        """The remembered settings that no option overrides.

        They are the vocabulary, --safe and the objective, and any `others` that are named.
        """
        from wordle_tree.formats.storage import recall

        aim = () if self.objective.given() else SETTINGS
        names = {"vocabulary", "safe", *aim, *others}.difference(self.settings())
        try:
            used = {name: each for name, each in recall(self.key).items() if name in names}
        except InputError as error:
            show_notes(error)
            return {}
        if used:
            show_notes(f"using the remembered {as_typed(used)}; play --forget drops them")
        return used

    def adviser_arguments(self) -> dict[str, Any]:
        return self.limits.given() | {
            "objective": self.objective,
            "opener": self.opener,
            "rejected": as_words(self.reject),
            "allow_offensive": self.game_options.vocabulary == "all",
        }

    def adviser(self, is_interactive: bool = False) -> Adviser:
        game_options, arguments = self.game_options, self.adviser_arguments()
        if self.tree is None:
            is_weighed = game_options.history_day() is not None
            return TerminalAdviser(game_options.load(), is_weighed, is_interactive, **arguments)
        tree = options.chosen_tree(self.tree, game_options)
        if self.objective.settings not in ({}, tree.claim.aim.settings):
            aim = as_typed(self.objective.given())
            show_notes(f"the tree was not built for {aim}, so only its game is used")
        if tree.game.name == "nyt":
            self._note_unused_history("the tree's own weights")
        return TerminalAdviser(tree.game, False, is_interactive, tree=tree, **arguments)

    def boards_adviser(self, boards: int, **others: object) -> "BoardsAdviser":
        """`others` are those of the command's own options that need a single board."""
        from wordle_tree.studies.boards import BoardsAdviser, for_quordle

        single = {**self.objective.given(), "tree": self.tree, **others}
        options.refuse_together("{} works on one board only", boards=boards, **single)
        self._note_unused_history("the weights for several boards")
        # The kept history is that of the game with one board.
        given, arguments = replace(self.game_options, no_history=True), self.adviser_arguments()
        limit = boards + _SPARE_GUESSES if given.max_guesses is None else given.max_guesses
        game = given.load(max_guesses=limit)
        if given.given().keys().isdisjoint({"name", "answers", "guesses"}):
            game, arguments["excluded"] = for_quordle(game)
        return BoardsAdviser(game, boards, **arguments)

    def _note_unused_history(self, weights: str) -> None:
        if self.game_options.history_day() and not self.game_options.asks_for_history:
            show_notes(f"using {weights}; --date today would use the kept history")


class TerminalAdviser(Adviser):
    """An adviser that says why it is slow, and keeps the day's tree if a history weighed the game.

    One that `is_interactive` lives long enough for it to be worth loading the solver early.
    """

    def __init__(self, game: Game, is_weighed: bool, is_interactive: bool = False, **others: Any):
        self._may_load_solver, self._unfinished = is_interactive, set[object]()
        self._day_trees = self._day_tree if is_weighed else None
        super().__init__(game, memory=_MEMORY, **others)

    def _on_thinking_longer(self) -> None:
        note(f"This game may be lost, so thinking for up to {SECONDS_TO_AVOID_A_LOSS:.0f} s.")

    def _day_tree(self, game: Game, opening: tuple[str, ...], build: bool) -> Tree | None:
        """The kept tree, or else a new one. That serves all day, so it gets extra time."""
        with clock.paused():
            from wordle_tree.advice.day_tree import day_tree, kept_day_tree

            kept = kept_day_tree(game, opening)
        if kept or not build or (game, opening) in self._unfinished:
            return kept
        solver = self.start._solver if self.start.whole_game == game else None
        seconds = _SECONDS_FOR_A_DAY_TREE if self._has_default_time else 0
        with clock.overtime(seconds), showing_progress() as progress:
            tree = day_tree(game, opening, progress, solver=solver)
        if tree.claim.status == "optimal":
            return tree
        self._unfinished.add((game, opening))
        return None


def as_typed(settings: Mapping[str, object]) -> str:
    """The settings as they would stand on a command line."""
    return " ".join(
        options.flag(name) if value is True else f"{options.flag(name)} {value}"
        for name, value in settings.items()
    )


def with_pasted(texts: list[str] | None) -> list[str]:
    """The arguments, with the text of standard input in place of "-"."""
    try:
        return [sys.stdin.read(_MOST_PASTED) if text == "-" else text for text in texts or ()]
    except (AttributeError, ValueError, OSError):  # The stream is None, closed or not readable.
        message = "- reads standard input, which is closed: give the moves as arguments"
        raise InputError(message) from None


def _input_lines() -> Iterator[str]:
    """Each line of standard input as it arrives. One that is too long is cut, but stays so."""
    try:
        while line := sys.stdin.readline(_MOST_PASTED + 1):
            rest = line
            while len(rest) > _MOST_PASTED and not rest.endswith("\n"):
                rest = sys.stdin.readline(_MOST_PASTED + 1)
            yield line
    except (AttributeError, ValueError, OSError):  # The stream is None, closed or not readable.
        raise InputError("--batch reads standard input, which is closed: pipe games in") from None


def _advise_each_line(advise: Callable[[list[str]], Any]) -> None:
    for line in _input_lines():
        try:
            if len(line) > _MOST_PASTED:
                raise InputError("the line is too long: give one game's moves on each line")
            values = advise([line]).as_dict()
        except WordleTreeError as error:
            values = {"error": str(error), "code": error.code, "word": error.word, "row": error.row}
        print(json.dumps(values, allow_nan=False), flush=True)


@options.expanded
def next_command(
    moves: MovesArgument = None,
    *,
    word: WordOption = None,
    runners_up: Annotated[
        int, option("--runners-up N", "Also show the N next best guesses.", min=0, max=100)
    ] = 0,
    candidates: Annotated[bool, option("--candidates", "List every word that fits.")] = False,
    batch: Annotated[
        bool, option("--batch", "Print a line of JSON for the moves on each line of input.")
    ] = False,
    setup: Setup,
    boards: BoardsOption = 1,
    form: options.TextOrJson,
) -> None:
    """Print the best next guess, whatever has been played.

    Feedback is G for green, Y for yellow and B for grey; 2 1 0, dots and pasted squares work too.
    For pegs it is two counts, black and then white. Exits with 1 if no word fits it. A search takes
    up to 0.75 s, unless --time-limit is given. It may take 15 s if the game could be lost, and for
    the first move of a day with a history. With --batch, a bad line gets an object with `error` and
    `code`, and the exit code is still 0.

    \b
    Examples:
      wordle-tree next
      wordle-tree next crane BBYBB moist BYBBB
      wordle-tree next BBYBB --opener adieu,story --vocabulary familiar
      wordle-tree next BBBBY --game original --runners-up 5 --word north
    """
    if batch and moves:
        raise InputError("--batch reads the moves from standard input: give none as arguments")
    texts = with_pasted(moves)
    adviser = setup.adviser() if boards == 1 else setup.boards_adviser(boards, word=word)
    checking: dict[str, Any] = {} if word is None else {"word": word}
    advise: Callable[[list[str]], Any] = partial(adviser.advise, runners_up=runners_up, **checking)
    if batch:
        _advise_each_line(advise)
    else:
        advice = advise(texts)
        print_result(form, report_lines(advice, adviser.game, candidates), advice.as_dict)


@options.expanded
def hint_command(
    moves: MovesArgument = None,
    *,
    level: Annotated[
        int,
        option("--level N", "2 adds letters to test, and 3 the best move's initial.", min=1, max=3),
    ] = 1,
    word: WordOption = None,
    setup: Setup,
    form: options.TextOrJson,
) -> None:
    """Get a nudge, without seeing any word that you have not typed.

    Says how many likely words are left, whether there is a trap, and whether the best move is a
    possible answer. Moves are typed as for next. The settings that play remembers apply.

    \b
    Examples:
      wordle-tree hint crane BBYBB
      wordle-tree hint crane BBYBB --level 2 --word moist
    """
    with unspoiled():
        adviser = setup.with_settings(setup.recall("mode")).adviser()
    hint = adviser.hint(with_pasted(moves), level, word=word)
    print_result(form, hint_lines(hint, adviser.game), hint.as_dict)


@options.expanded
def absurdle_command(
    moves: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="MOVES", help="Your guesses so far. Any feedback that you add is checked."
        ),
    ] = None,
    *,
    game_options: options.GameOptions,
    limits: options.TimeLimit,
    form: options.TextOrJson,
) -> None:
    """Find the shortest win against Absurdle.

    Absurdle has no secret word. It gives each guess the feedback that keeps the most words, so
    its replies follow from your guesses. The game is `absurdle` unless you choose another, and
    the search stops after a minute unless --time-limit is given. With --mode hard, each guess that
    it advises fits all the feedback, so Absurdle's hard mode accepts it.

    \b
    Examples:
      wordle-tree absurdle
      wordle-tree absurdle crane moist
    """
    from wordle_tree.search.variants.absurdle import beat_absurdle

    if game_options.name is None and game_options.answers is None:
        game_options = replace(game_options, name="absurdle")
    game = game_options.load(vocabulary=game_options.vocabulary or "clean")
    rows = read_rows(with_pasted(moves or []), game, words_first=True)
    played = [guess for guess, _ in rows if guess]
    if len(played) < len(rows):
        raise InputError("a row of feedback has no guess: give the words that you played")
    seconds = _SECONDS_FOR_ABSURDLE if limits.time_limit is None else limits.time_limit
    with showing_progress() as progress:
        line, proved = beat_absurdle(game, played, Limits(seconds, progress=progress))
    guesses, feedback = zip(*line[-1].moves, strict=True)
    for (guess, given), tiles in zip(rows, feedback, strict=False):
        if given not in (None, tiles):
            raise NoWordFitsError(
                f"on the words of {game.name}, Absurdle answers {guess} with {tiles}, not {given}: "
                "check the feedback, or give that game's lists with --answers and --guesses"
            )
    values = {
        "guesses": [spelled(game, guess) for guess in guesses],
        "feedback": feedback,
        "remaining": [len(position.candidates) for position in line],
        "played": len(played),
        "proved": proved,
    }
    print_result(form, _absurdle_lines(line, len(played), proved), lambda: values)


def _absurdle_lines(line: list[Position], played: int, proved: bool) -> Iterator[str]:
    game, length = line[0].whole_game, counted(len(line), "guess")
    for turn, position in enumerate(line, 1):
        left = "won" if position.solved else f"{counted(len(position.candidates), 'word')} left"
        remark = f"{left}, played" if turn <= played else left
        yield f"{turn:>2}  {move_row(game, *position.moves[-1])}  {remark}"
    if played == len(line):
        yield f"You won in {length}."
    elif proved:
        after = " after your moves" if played else ""
        among = ", of those whose guesses fit all the feedback" if game.mode == "hard" else ""
        yield f"A win in {length}, proved the shortest{after}{among}."
    else:
        yield f"A win in {length}. A larger --time-limit may find a shorter one."
