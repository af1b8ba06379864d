"""`next_move`: from a tree while the game is on one, and otherwise by a search."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from wordle_tree.errors import InputError
from wordle_tree.game.bundled import bundled_lists
from wordle_tree.game.model import Game
from wordle_tree.game.rules import Move
from wordle_tree.play.outlook import Outlook
from wordle_tree.play.position import Position
from wordle_tree.play.rows import Row, read_rows
from wordle_tree.play.search import Clock, search
from wordle_tree.play.trees import Trees
from wordle_tree.tree.load import for_game
from wordle_tree.tree.model import Tree

SECONDS_FOR_A_MOVE = 0.75
"""With the time that loading the search takes, an answer comes within two seconds."""

Source = Literal["tree", "search"]


@dataclass(frozen=True)
class RunnerUp:
    """Another guess. It needs `cost` more guesses on average than the advised one.

    `proved` says that no way of going on from this guess is better than the one measured.
    """

    guess: str
    cost: float
    expected: float
    worst: int
    chance: float
    proved: bool


@dataclass(frozen=True)
class Advice:
    """The next guess, or None once the game is won. Its figures hold if a candidate is the answer.

    Attributes:
        moves: The game so far, with every guess filled in.
        candidates: The listed answers that fit or, if `widened`, the legal words; likeliest first.
        unlisted: The legal words that fit but are not candidates.
        expected: The mean of the guesses still needed, this one included. `worst` is the most.
        chance: Of winning within the `guesses_left`.
        probe: Whether the guess is not a candidate.
        proved: Whether no guess is better. From a tree this is what its file claims, and for a
            tree's first guess it says only that no tree with that opener is better.
    """

    guess: str | None
    moves: tuple[Move, ...]
    candidates: tuple[str, ...]
    unlisted: tuple[str, ...]
    widened: bool
    guesses_left: int
    expected: float
    worst: int
    chance: float
    probe: bool
    source: Source
    proved: bool
    runners_up: tuple[RunnerUp, ...] = ()


def next_move(
    moves: str | Iterable[str | Move] = (),
    game: Game | None = None,
    *,
    tree: Tree | None = None,
    rejected: Iterable[str] = (),
    excluded: Iterable[str] = (),
    runners_up: int = 0,
    time_limit: float | None = SECONDS_FOR_A_MOVE,
) -> Advice:
    """The guess to play after `moves`.

    Args:
        moves: (guess, feedback) pairs, or text as `wordle-tree next` takes it. Feedback alone
            stands for the advised guess.
        game: By default the game of `tree`, or else "nyt".
        tree: By default the game's bundled tree for the opener played, or its best.
        rejected: Words that the game refuses. They are neither guessed nor the answer.
        excluded: Words that are taken for the answer only when nothing else fits.
        runners_up: How many other guesses to value. They get `time_limit` again.
        time_limit: Seconds for a search, after which the best guess so far is given.

    Raises InputError for a move that cannot be read or played, and NoWordFitsError.
    """
    adviser = Adviser(game, tree, time_limit)
    start = Position.start(adviser.game, as_texts(excluded)).rejecting(as_texts(rejected))
    position = adviser.play(start, read_rows(as_texts(moves), adviser.game))
    return adviser.advise(position, runners_up)


def as_texts(given: str | Iterable[str | Move]) -> list[str]:
    if isinstance(given, str):
        return [given]
    return [text for item in given for text in ([item] if isinstance(item, str) else item)]


class Adviser:
    """Gives advice for any number of positions in one game."""

    def __init__(
        self,
        game: Game | None = None,
        tree: Tree | None = None,
        time_limit: float | None = SECONDS_FOR_A_MOVE,
    ) -> None:
        self.game = game or (tree.game if tree else Game("nyt", *bundled_lists("nyt")))
        self.trees = Trees(self.game, tree and for_game(tree, self.game))
        self.time_limit = time_limit

    def play(self, position: Position, rows: Iterable[Row]) -> Position:
        """The position after these rows."""
        for guess, tiles in rows:
            if tiles is None:
                raise InputError(f"{guess} has no feedback: give its tiles after it, as in GYBBB")
            position = position.after(guess or self._implied_guess(position), tiles)
        return position

    def _implied_guess(self, position: Position) -> str:
        """The guess that was advised, if the advice cannot have depended on the clock."""
        if position.solved:
            return position.moves[-1][0]
        if guess := self.trees.guess(position):
            return guess
        outlook, _ = self.best(position, Clock(self.time_limit))
        if outlook.proved or outlook.guess == self._trusted_guess(position):
            return outlook.guess
        row = len(position.moves) + 1
        raise InputError(f"row {row} is off the tree: give the word that you played before it")

    def _trusted_guess(self, position: Position) -> str | None:
        """A guess from a longer search of nearly this position."""
        guess = self.trees.guess(position) or (
            None if position.moves else self.trees.usual_opener()
        )
        return guess if guess and guess in position.legal_guesses else None

    def best(self, position: Position, clock: Clock, share: float = 1) -> tuple[Outlook, Source]:
        if outlook := self.trees.outlook(position):
            return outlook, "tree"
        if not (trusted := self._trusted_guess(position)):
            return search(position, clock, share=share), "search"
        # A hurried search of every guess would do worse than the trusted one.
        usual = search(position, clock, trusted, share)
        if usual.proved:
            found = search(position, clock, share=share)
            if found.proved or found.risk < usual.risk:
                return found, "search"
        return replace(usual, proved=False), "search"

    def advise(self, position: Position, runners_up: int = 0) -> Advice:
        if runners_up < 0:
            raise InputError(f"runners_up must be 0 or more, not {runners_up!r}")
        if position.solved:
            source: Source = "tree" if self.trees.has_played(position) else "search"
            won = float(len(position.moves) <= self.game.max_guesses)
            return _advice(position, Outlook("", 0.0, 0, won, 0, 0, True), source, [])
        outlook, source = self.best(position, Clock(self.time_limit))
        others: list[Outlook] = []
        if runners_up:
            from wordle_tree.play.runners_up import rivals

            others = rivals(position, outlook.guess, runners_up, Clock(self.time_limit))
        if others and source == "search" and not outlook.proved and others[0].rank < outlook.rank:
            winner = replace(others[0], proved=False)
            outlook, others = winner, sorted([outlook, *others[1:]], key=lambda each: each.rank)
        return _advice(position, outlook, source, others)


def _advice(position: Position, best: Outlook, source: Source, others: list[Outlook]) -> Advice:
    return Advice(
        guess=None if position.solved else best.guess,
        moves=position.moves,
        candidates=position.candidates,
        unlisted=() if position.widened else position.others,
        widened=position.widened,
        guesses_left=position.guesses_left,
        expected=best.expected,
        worst=best.worst,
        chance=best.chance,
        probe=not position.solved and best.guess not in position.weights,
        source=source,
        proved=best.proved,
        runners_up=tuple(
            RunnerUp(
                each.guess,
                each.expected - best.expected,
                each.expected,
                each.worst,
                each.chance,
                each.proved,
            )
            for each in others
        ),
    )
