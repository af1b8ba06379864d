"""The shortest win against Absurdle, which answers each guess so as to keep the most words.

The game has no choices of its own, so a win is one line of guesses. Its last guess names the only
word left, and the one before it must give every word that is left a feedback of its own.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wordle_tree.errors import InputError
from wordle_tree.game.limits import MAX_GUESSES, Limits
from wordle_tree.game.model import Game
from wordle_tree.game.rules import respond
from wordle_tree.progress import Progress, ProgressCallback
from wordle_tree.search.encoding import Integers
from wordle_tree.search.kernels.core.branch import fits_limit
from wordle_tree.search.position import Position
from wordle_tree.search.solver import Solver
from wordle_tree.search.variants.scoring import Scorer, Scores

_WIDTHS = (10, 60, None)
"""The guesses tried in each position, pass by pass. Most short wins use only the best few."""


class _Pool(NamedTuple):
    """The words that the game still holds, and what the mode makes later guesses obey."""

    rows: Integers
    facts: tuple[int, ...]


def _generosity(tiles: str) -> tuple[int, int, list[int]]:
    """Among its largest groups, Absurdle keeps the one for whose feedback this is least."""
    return tiles.count("G"), tiles.count("Y"), ["BYG".index(tile) for tile in tiles]


class _Search:
    def __init__(self, game: Game, progress: ProgressCallback | None) -> None:
        self.game, self.solver, self._progress = game, Solver(game), progress
        self._scorer = Scorer(self.solver)
        with self.solver.start._search() as search:
            self._engine = search.engine
        self._cells = self._engine.cells
        self._worker = self._engine.new_worker(len(game.answers), 2)
        self._refuted: dict[tuple[bytes, tuple[int, ...]], int] = {}
        """For each pool, the most guesses that this pass has found to be too few."""
        self._width: int | None = None
        self._count = 0
        self.start = _Pool(np.arange(len(game.answers)), ())

    def reply(self, pool: _Pool, guess: str) -> tuple[str, _Pool]:
        """The game's feedback, and the words that it keeps."""
        engine, column = self._engine, self._engine.columns[guess]
        codes = self._cells[pool.rows, column]
        sizes = np.bincount(codes)
        groups = [pool.rows[codes == code] for code in np.flatnonzero(sizes == sizes.max())]
        kept = {respond(guess, engine.words[rows[0]], self.game.feedback): rows for rows in groups}
        tiles = min(kept, key=_generosity)
        if self.game.mode == "normal":
            return tiles, _Pool(kept[tiles], ())
        facts = engine.encoding.facts_from(column, kept[tiles][0], self.game.mode)
        return tiles, _Pool(kept[tiles], tuple(sorted(facts.union(pool.facts))))

    def _scored(self, pool: _Pool) -> Scores:
        """The legal guesses by the words that they leave: fewest first, then by most parts."""
        encoding = self._engine.encoding
        legal = np.flatnonzero(encoding.obeying(pool.facts)[: encoding.advisable])
        legal = self._scorer.playable(legal, pool.rows)
        scores = self._scorer.measure("minimax", pool.rows, legal)
        is_offensive = legal >= encoding.inoffensive
        order = np.lexsort((-scores.part_counts, is_offensive, scores.costs))
        return scores.where(order)

    def greedy_win(self, pool: _Pool) -> list[str]:
        guesses = []
        while len(pool.rows) > 1:
            guesses.append(self._engine.words[self._scored(pool).guesses[0]])
            _, pool = self.reply(pool, guesses[-1])
        return [*guesses, self._engine.words[pool.rows[0]]]

    def win_within(self, pool: _Pool, count: int) -> list[str] | None:
        """A win in at most `count` guesses, if there is one."""
        for width in _WIDTHS:
            self._width, self._count, self._refuted = width, count, {}
            if guesses := self._win(pool, count):
                return guesses
        return None

    def _win(self, pool: _Pool, count: int) -> list[str] | None:
        key = pool.rows.tobytes(), pool.facts
        if len(pool.rows) == 1 and count >= 1:
            return self.greedy_win(pool)
        if count <= self._refuted.get(key, 1):
            return None
        if self.solver.seconds_left == 0:
            raise TimeoutError
        guesses = self._win_in_two(pool) if count == 2 else self._try_guesses(pool, count)
        if guesses is None:
            self._refuted[key] = count
        return guesses

    def _win_in_two(self, pool: _Pool) -> list[str] | None:
        """Two guesses beat Absurdle exactly when they would find any of its words in Wordle."""
        position = self._engine.prepare(*pool)
        position.left = 2
        return self.greedy_win(pool) if fits_limit(self._worker, position, -1) else None

    def _try_guesses(self, pool: _Pool, count: int) -> list[str] | None:
        scores = self._scored(pool)
        # No later guess makes more parts than the best one here, and the largest part is kept.
        most_left = min(int(scores.part_counts.max()) ** (count - 2), len(pool.rows) - 1)
        columns = scores.guesses[scores.costs <= most_left][: self._width].tolist()
        for number, column in enumerate(columns):
            if self._progress and count == self._count and self._width is None:
                self._progress(Progress(f"Trying for a win in {count}", number / len(columns)))
            guess = self._engine.words[column]
            if rest := self._win(self.reply(pool, guess)[1], count - 1):
                return [guess, *rest]
        return None


def beat_absurdle(game: Game, played: Sequence[str], limits: Limits) -> tuple[list[Position], bool]:
    """The position after each guess of the shortest win that starts with those already `played`.

    The flag says whether the win was proved the shortest in time. The game's weights and its limit
    play no part. Raises InputError for a guess that the game would refuse.
    """
    if game.safe:
        raise InputError("Absurdle holds only the answers, so nothing is unsafe: drop --safe")
    game = replace(game, weights=None, max_guesses=MAX_GUESSES)
    # Absurdle's hard mode bans more than Wordle's, but never a word that fits all the feedback.
    search = _Search(replace(game, mode="strict") if game.mode == "hard" else game, limits.progress)
    positions, pool, proved = [Solver(game).start], search.start, True

    def play(words: Sequence[str]) -> None:
        nonlocal pool
        for word in words:
            tiles, pool = search.reply(pool, positions[-1].check(word))
            positions.append(positions[-1].after(word, tiles))

    play(played)
    if not positions[-1].solved:
        rest = search.greedy_win(pool)
        try:
            with search.solver.deadline(limits.time_limit):
                while shorter := search.win_within(pool, len(rest) - 1):
                    rest = shorter
        except TimeoutError:
            proved = False
        play(rest)
    return positions[1:], proved
