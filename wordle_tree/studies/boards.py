"""Advice for games such as Dordle and Quordle, where each guess is played on several boards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, Literal

from wordle_tree import clock
from wordle_tree.advice.adviser import Adviser, Words, as_words
from wordle_tree.errors import InputError, NoWordFitsError, found_at
from wordle_tree.formats.reading.rows import read_boards
from wordle_tree.formats.trees.bundled import usual_opener
from wordle_tree.game.bundled import bundled_lists
from wordle_tree.game.limits import MAX_GUESSES
from wordle_tree.game.model import Game
from wordle_tree.game.serialise import plain
from wordle_tree.game.vocabulary import nameable, with_answers
from wordle_tree.search.position import Position
from wordle_tree.search.solver import Solver

if TYPE_CHECKING:
    from wordle_tree.search.variants.boards import BoardsSearch

SECONDS_FOR_A_MOVE = 1.0
_CLASSIC_WEIGHT = 32
"""Quordle has nearly all of the 2,315 classic answers, and at most 37 of `nyt`'s 1,300 others."""

BoardsMove = tuple[str, tuple[str | None, ...]]
"""A guess and its feedback on each board, or None on a board that was solved before it."""
Source = Literal["opening", "known", "search", "misses", "estimate", "solved"]


@dataclass(frozen=True)
class Boards:
    """Where a game on several boards stands. It is played as a single `Position` is."""

    boards: tuple[Position, ...]
    moves: tuple[BoardsMove, ...] = ()

    @property
    def unsolved(self) -> list[Position]:
        return [board for board in self.boards if not board.solved]

    @property
    def solved(self) -> bool:
        return not self.unsolved

    @property
    def guesses_left(self) -> int:
        return min(board.guesses_left for board in self.boards)

    def check(self, word: str) -> str:
        """The word as the game spells it. Raises InputError unless it may be the next guess."""
        if self.solved:
            message = "every board is solved, so no guess follows: drop that row"
            raise InputError(message, code="game-over", row=len(self.moves) + 1)
        return self.unsolved[0].check(word)

    def after(
        self, word: str, feedback: Sequence[str | None] | None, widen: bool = True
    ) -> "Boards":
        guess, boards = self.check(word), list(self.boards)
        if feedback is None:
            raise InputError(f"{guess} needs feedback for {len(boards)} boards, joined by /")
        # Shared grids fill a solved board with blank or green rows.
        rows = tuple(None if b.solved else tiles for b, tiles in zip(boards, feedback, strict=True))
        for place, tiles in enumerate(rows):
            if tiles is None and not boards[place].solved:
                message = f"board {place + 1} is not solved yet: give its feedback for {guess}"
                raise InputError(message, code="no-feedback", word=guess)
            try:
                boards[place] = (
                    boards[place].after(guess, tiles, widen=widen) if tiles else boards[place]
                )
            except NoWordFitsError as error:
                raise found_at(f"on board {place + 1}, ", error) from None
        return Boards(tuple(boards), (*self.moves, (guess, rows)))

    def rejecting(self, words: Sequence[str]) -> "Boards":
        return replace(self, boards=tuple(board.rejecting(words) for board in self.boards))


@dataclass(frozen=True)
class BoardsAdvice:
    """The guess to play on several boards, or None once all are solved.

    Attributes:
        source: "opening" for a fixed word, "known" for a board's only candidate, "search" for the
            solver's best play, "misses" for its play on a last board that may be lost, and
            "estimate" for the best of the most promising guesses.
        proved: Whether no other guess gives a lower mean among the plays that always win or, for
            "misses", a lower chance of losing.
        mean: The guesses still to come on average, where that has been worked out.
        runners_up: Other guesses, each with its mean.
    """

    position: Boards = field(repr=False)
    guess: str | None
    source: Source
    proved: bool = False
    mean: float | None = None
    runners_up: tuple[tuple[str, float], ...] = ()

    def as_dict(self) -> dict[str, Any]:
        """What `next --boards --json` prints."""
        position = self.position
        boards = [
            {
                "solved": board.solved,
                "remaining": 0 if board.solved else len(board.candidates),
                "candidates": () if board.solved else nameable(board.candidates),
                "widened": board.whole_game.widened and not board.solved,
            }
            for board in position.boards
        ]
        return plain(
            self,
            position.boards[0].whole_game.spellings,
            guesses_left=position.guesses_left,
            moves=[{"guess": guess, "feedback": rows} for guess, rows in position.moves],
            boards=boards,
            runners_up=[{"guess": guess, "mean": mean} for guess, mean in self.runners_up],
        )


class BoardsAdviser:
    """An `Adviser` for so many boards of one game, whose `max_guesses` is the limit for them all.

    The answers are taken to be independent, and one of weight 0 counts as 1.
    """

    def __init__(
        self,
        game: Game,
        boards: int,
        *,
        opener: Words | None = (),
        time_limit: float | None = SECONDS_FOR_A_MOVE,
        **settings: Any,
    ) -> None:
        if game.mode != "normal" or game.safe:
            option = "--safe" if game.safe else f"--mode {game.mode}"
            raise InputError(f"{option} works on one board only: drop it or --boards")
        game = replace(game, weights=game.weights and tuple(max(1, each) for each in game.weights))
        single = Adviser(game, opener=opener, **settings)
        self.game, self._planner, self._seconds = single.game, single._planner, time_limit
        self.start = Boards((single.start,) * boards)
        self._opening = [single.start.check(word) for word in as_words(opener)]
        self._search = lru_cache(1)(partial(_new_search, single.start._solver))

    def advise(
        self, moves: Boards | Iterable[str], *, runners_up: int = 0, think: float | None = None
    ) -> BoardsAdvice:
        """The advice in a position, or after rows as `wordle-tree next` takes them."""
        with clock.deadline(self._seconds if think is None else think):
            return self._advise(
                moves if isinstance(moves, Boards) else self._after(moves), runners_up
            )

    def _after(self, texts: Iterable[str]) -> Boards:
        position = self.start
        for guess, feedback in read_boards(texts, self.game, len(position.boards)):
            if guess is None:
                with clock.paused(), clock.overtime(self._seconds or 0):  # Give it its full time.
                    guess = self._advise(position).guess
            position = position.after(guess or "", feedback)
        return position

    def _advise(self, position: Boards, runners_up: int = 0) -> BoardsAdvice:
        if position.solved:
            return BoardsAdvice(position, None, "solved", True, 0.0)
        if fixed := self._fixed_word(position):
            return BoardsAdvice(position, fixed, "opening")
        unsolved = position.unsolved
        if known := [board.candidates[0] for board in unsolved if len(board.candidates) == 1]:
            # It must be played some time, and the sooner it is, the more its feedback can help.
            mean = float(len(set(known))) if len(known) == len(unsolved) else None
            return BoardsAdvice(position, known[0], "known", True, mean)
        search = self._on_last_board if len(unsolved) == 1 else self._on_several
        return search(position, runners_up)

    def _fixed_word(self, position: Boards) -> str | None:
        opening = self._opening or [usual_opener(self.game) or ""]
        played = [guess for guess, _ in position.moves]
        word = opening[len(played)] if played == opening[:-1][: len(played)] else None
        return word if word and position.unsolved[0].allows(word) else None

    def _on_last_board(self, position: Boards, count: int) -> BoardsAdvice:
        (board,) = position.unsolved
        best = self._planner.best(board, exact=True, again=True)
        ranked = self._planner.leaders(board, best, count + 1) if count else []
        others = tuple((each.guess, each.mean) for each in ranked if each.guess != best.guess)
        source: Source = "misses" if best.late and board.guesses_left else "search"
        return BoardsAdvice(position, best.guess, source, best.proved, best.mean, others[:count])

    def _on_several(self, position: Boards, count: int) -> BoardsAdvice:
        unsolved, game = position.unsolved, position.unsolved[0].whole_game
        if any(board.whole_game != game for board in unsolved) or game.widened:
            game = with_answers(game, {w: b.weights[w] for b in unsolved for w in b.weights})
        with clock.paused():
            search = self._search(game)
        candidates = [board.candidates for board in unsolved]
        wastes, proved = search.choose(candidates, position.guesses_left or MAX_GUESSES, count > 0)
        answers = _different_answers(unsolved)
        (guess, mean), *others = ((word, waste + answers) for word, waste in wastes.items())
        source: Source = "search" if proved else "estimate"
        return BoardsAdvice(position, guess, source, proved, mean, tuple(others[:count]))


def for_quordle(game: Game) -> tuple[Game, frozenset[str]]:
    """`nyt` as Quordle and its kin play it, and the words that they refuse.

    They accept about the guesses of `original`, and draw nearly all their answers from its list.
    """
    classic, accepted = map(frozenset, bundled_lists("original"))
    weights = game.weight_by_answer() if game.weights else {}
    answers = sorted(accepted.intersection(game.answers))
    weights = {w: weights.get(w, _CLASSIC_WEIGHT if w in classic else 1) for w in answers}
    known = replace(game, vocabulary=tuple(sorted(accepted & {*(game.vocabulary or game.guesses)})))
    return with_answers(known, weights), frozenset(game.guesses) - accepted


def _new_search(solver: Solver, game: Game) -> "BoardsSearch":
    from wordle_tree.search.variants.boards import BoardsSearch

    return BoardsSearch(solver if game == solver.game else Solver(game))


def _different_answers(boards: Sequence[Position]) -> float:
    """How many different words the answers are, on average."""
    absent: dict[str, float] = {}
    for board in boards:
        for word, weight in board.weights.items():
            absent[word] = absent.get(word, 1) * (1 - weight / board.weight)
    return sum(1 - chance for chance in absent.values())
