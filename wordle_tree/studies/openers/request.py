"""What was asked of `rank_openers`, and which requests make no sense."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from wordle_tree.errors import InputError
from wordle_tree.game.limits import check_positive
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import Objective
from wordle_tree.game.rules import Move, is_legal, is_win
from wordle_tree.game.words import check_guess, name_some
from wordle_tree.progress import ProgressCallback
from wordle_tree.studies.openers.result import RANKINGS, By


@dataclass(frozen=True, kw_only=True)
class Request:
    """The arguments of `rank_openers`, with every word as the game spells it."""

    game: Game
    top: int | None
    by: By
    objective: Objective
    moves: Sequence[Move]
    words: tuple[str, ...] | None
    threads: int | None
    memory: int | None
    checkpoint: str | os.PathLike[str] | None
    scheduler: str | None
    progress: ProgressCallback | None
    pairs: bool
    first: str | None
    any_letters: bool
    worst_case: bool

    def __post_init__(self) -> None:
        if self.by not in RANKINGS:
            raise InputError(f"there is no ranking by {self.by!r}: choose {', '.join(RANKINGS)}")
        check_positive("top", self.top)
        self._check_combination()
        self._check_moves()

    def _check_combination(self) -> None:
        is_plain = (self.objective, self.checkpoint, self.scheduler) == (Objective(), None, None)
        if self.by != "optimal" and (not is_plain or self.pairs or self.worst_case):
            raise InputError(
                f"--by {self.by} does not search: drop it, or --objective, --within, --pairs, "
                "--first, --worst-case, --checkpoint and --scheduler"
            )
        if self.any_letters and (self.by == "optimal" or self.words or self.top is None):
            raise InputError(
                "--any-letters lists the best few strings by a one-step score: give --by, and "
                "drop --only and --all"
            )
        if self.pairs and not is_plain:
            raise InputError(
                "pairs are ranked by their totals, in one run on this machine: drop --objective, "
                "--within, --checkpoint and --scheduler"
            )
        if self.pairs and not (self.top or self.first or self.words):
            raise InputError("there are too many pairs to list all: give --top, --first or --only")
        if self.pairs and len({self.first, *(self.words or self.game.guesses)} - {None}) < 2:
            raise InputError("a pair needs two different words: name more")
        if self.scheduler is not None and self.threads is not None:
            raise InputError(
                "a cluster's workers have their own threads: drop --threads, and give --nthreads "
                "to dask worker"
            )

    def _check_moves(self) -> None:
        game, moves = self.game, self.moves
        if any(is_win(tiles) for _, tiles in moves):
            raise InputError("all green ends the game, so there is nothing to rank: drop that move")
        if self.by == "optimal" and len(moves) + self.pairs >= game.max_guesses:
            raise InputError(
                f"the moves{' and a first word' * self.pairs} use up all {game.max_guesses} "
                "guesses: give fewer moves, or more --max-guesses"
            )
        named = filter(None, (self.first, *(self.words or ())))
        if illegal := [word for word in named if not is_legal(word, moves, game.mode)]:
            raise InputError(
                f"{game.mode} mode does not allow {name_some(illegal)} after these moves: "
                "choose other words or another --mode"
            )


def checked_words(game: Game, words: Iterable[str]) -> tuple[str, ...]:
    """The words as the game spells them, each once and in order."""
    allowed = set(game.guesses)
    listed = [words] if isinstance(words, str) else words
    chosen = {word if word in allowed else check_guess(game, word) for word in listed}
    if not chosen:
        raise InputError("there are no words to rank: name at least one")
    return tuple(sorted(chosen))
