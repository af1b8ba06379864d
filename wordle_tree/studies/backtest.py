"""Plays the real game's past days as the advice would have, knowing only the days before each."""

import math
import statistics
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import cast

from wordle_tree.advice.adviser import next_move
from wordle_tree.advice.day_tree import build_day_tree
from wordle_tree.errors import InputError
from wordle_tree.formats.reading.load import HistorySource, read_history
from wordle_tree.game import days
from wordle_tree.game.likelihood import History, weigh
from wordle_tree.game.model import Game
from wordle_tree.game.rules import Move, respond
from wordle_tree.game.serialise import plain
from wordle_tree.game.tree import Node, Tree
from wordle_tree.game.words import check_guess
from wordle_tree.progress import Progress, ProgressCallback
from wordle_tree.search.solver import Solver


@dataclass(frozen=True)
class Backtest:
    """What `backtest` found.

    Attributes:
        paths: The guesses played on each day. A lost game is played on until it is solved.
        chances: The chance that each day's answer was given; 0 for one that the game does not list.
    """

    paths: dict[date, tuple[str, ...]]
    max_guesses: int
    chances: dict[date, float]

    @property
    def mean(self) -> float:
        """The guesses that a game took on average."""
        return statistics.fmean(map(len, self.paths.values()))

    @property
    def standard_error(self) -> float | None:
        """The standard error of the mean. None for a single game."""
        counts = list(map(len, self.paths.values()))
        return (statistics.variance(counts) / len(counts)) ** 0.5 if len(counts) > 1 else None

    @property
    def lost(self) -> int:
        """How many games took more than `max_guesses`."""
        return sum(len(path) > self.max_guesses for path in self.paths.values())

    @property
    def histogram(self) -> dict[int, int]:
        """The games that took each number of guesses."""
        return dict(sorted(Counter(map(len, self.paths.values())).items()))

    @property
    def bits(self) -> float | None:
        """The mean of -log2 of the `chances`, without the `unlisted` days. None if all are such."""
        bits = [math.log2(1 / chance) for chance in self.chances.values() if chance]
        return statistics.fmean(bits) if bits else None

    @property
    def unlisted(self) -> int:
        """How many answers were given no chance."""
        return sum(not chance for chance in self.chances.values())

    def as_dict(self) -> dict[str, object]:
        """What `backtest --json` prints."""
        names = ("mean", "standard_error", "lost", "bits", "unlisted", "histogram")
        figures = {name: getattr(self, name) for name in names}
        return plain({"games": len(self.paths), **figures, "days": self.paths})


def backtest(
    game: Game,
    history: HistorySource,
    first: date | str,
    last: date | str | None = None,
    opener: str | Iterable[str] | None = None,
    *,
    tree: Tree | None = None,
    weighed: bool = True,
    threads: int | None = None,
    memory: int | None = None,
    progress: ProgressCallback | None = None,
) -> Backtest:
    """Play each day of the history from `first` to `last`, but never today or a later day.

    Args:
        history: The answers by their days: a path or a mapping.
        opener: A word, or several to play in turn. By default each day chooses its own.
        tree: Play this tree on every day, by the rules of its own game.
        weighed: Whether the earlier days weigh the answers. If not, the game's own weights hold.

    Raises InputError.
    """
    words = [opener] if isinstance(opener, str) else opener or []
    opening = [check_guess(game, word) for word in words]
    if tree and opening:
        raise InputError("a tree has its own opener: drop one of the two")
    past = read_history(history, [])
    start, end = days.parse_day(first, "first"), days.parse_day(last, "last")
    end = min(end, days.today() - days.ONE_DAY)
    answers = {day: word for day, word in sorted(past.items()) if start <= day <= end}
    rules = tree.game if tree else game
    _check_answers(rules, answers, start, end)
    paths: dict[date, tuple[str, ...]] = {}
    chances, followed = {}, tree
    for day, answer in answers.items():
        if progress:
            progress(Progress("Playing past days", len(paths) / len(answers)))
        that_day = weigh(game, past, day) if weighed else game
        if followed is None or (weighed and tree is None):
            followed, _ = build_day_tree(Solver(that_day, threads=threads, memory=memory), opening)
        weights = that_day.weight_by_answer()
        chances[day] = weights.get(answer, 0) / sum(weights.values())
        paths[day] = _played(followed, answer)
    return Backtest(paths, rules.max_guesses, chances)


def _check_answers(game: Game, answers: History, first: date, last: date) -> None:
    if not answers:
        raise InputError(
            f"the history has no day from {first} to {last}: check --from and --to, or update it"
        )
    guesses = set(game.guesses)
    if day := next((day for day, word in answers.items() if word not in guesses), None):
        raise InputError(
            f"the answer of {day} is not a guess of {game.name}: choose another --game, or allow "
            "it with --guesses"
        )


def _played(tree: Tree, answer: str) -> tuple[str, ...]:
    """The tree's guesses, and those of `next` once an unlisted answer has left the tree."""
    moves: list[Move] = []
    node: Node | None = tree.root
    while True:
        guess = node.guess if node else cast(str, next_move(moves, tree.game).guess)
        if guess == answer:
            return (*(word for word, _ in moves), answer)
        moves.append((guess, respond(guess, answer, tree.game.feedback)))
        node = node and node.next.get(moves[-1][1])
