"""A `Position`: where a game stands, and the questions that can be asked there.

Moves are made in plain Python. Only a question loads the search, through `questions.py`.
"""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from itertools import filterfalse, takewhile
from typing import TYPE_CHECKING

from wordle_tree import clock
from wordle_tree.errors import InputError, NoWordFitsError
from wordle_tree.formats.reading.rows import parse_feedback
from wordle_tree.game.aims import objective_of
from wordle_tree.game.bundled import usage_weights
from wordle_tree.game.limits import MAX_GUESSES, Limits, check_positive
from wordle_tree.game.mistakes import explain_misfit
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import Criterion, Misses, Objective, ObjectiveLike
from wordle_tree.game.rules import Move, fitting, is_legal, is_win, legal_words
from wordle_tree.game.vocabulary import likely_words, nameable, with_answers, without_words
from wordle_tree.game.words import as_held, check_guess
from wordle_tree.progress import ProgressCallback
from wordle_tree.search.results import BuildResult, Choice, Play

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from wordle_tree.search import questions, threads
    from wordle_tree.search.solver import Solver
else:
    questions = clock.LazyModule("wordle_tree.search.questions")
    threads = clock.LazyModule("wordle_tree.search.threads")


class Position:
    """A game after some moves. Get one from `Solver.start`; it never changes.

    Every question takes `time_limit`, the seconds after which it gives the best that it has, and
    `progress`, which is called about twenty times a second on the calling thread. Compiling and
    filling the matrix are not counted. Totals count from the next guess on. Once the guesses have
    run out, play goes on without a limit.

    With `within`, the best play is the one that wins the most weight by that guess of the whole
    game, among those that always win. With `objective=Points(...)`, it has the most expected points
    in the whole game.
    """

    def __init__(
        self,
        solver: "Solver",
        game: Game,
        moves: tuple[Move, ...] = (),
        answers: tuple[str, ...] | None = None,
    ) -> None:
        self._solver, self._whole_game, self._moves = solver, game, moves
        self._answers = self._fitting(game.answers) if answers is None else answers

    # Where the game stands.

    @property
    def whole_game(self) -> Game:
        """The lists and rules of the game, from its first guess on."""
        return self._whole_game

    @property
    def moves(self) -> tuple[Move, ...]:
        """Each guess so far, with its feedback."""
        return self._moves

    @property
    def guesses_left(self) -> int:
        """The guesses until the game is lost."""
        return max(0, self.whole_game.max_guesses - len(self.moves))

    @property
    def solved(self) -> bool:
        """Whether the last guess was the answer."""
        return bool(self.moves) and is_win(self.moves[-1][1])

    @cached_property
    def candidates(self) -> tuple[str, ...]:
        """The answers that fit the moves, the likeliest first."""
        return tuple(sorted(self._answers, key=self.weights.__getitem__, reverse=True))

    @cached_property
    def unlisted(self) -> tuple[str, ...]:
        """The legal words that fit the moves but are not answers."""
        words = self._fitting(self.whole_game.guesses)
        return tuple(filterfalse(set(self._answers).__contains__, words))

    @property
    def targets(self) -> tuple[str, ...]:
        """The words to be won in time: the candidates or, in a safe game, every word that fits."""
        return self._answers + self.unlisted if self.whole_game.safe else self._answers

    @cached_property
    def weights(self) -> dict[str, int]:
        """Each candidate's weight. If none has any, all the targets are equally likely."""
        if self._is_weightless:
            return dict.fromkeys(self.targets, 1)
        return self._listed_weights

    @cached_property
    def weight(self) -> int:
        """The sum of the weights."""
        return sum(self.weights.values())

    @cached_property
    def game(self) -> Game:
        """The rest of the game, as a game of its own.

        The other words that a safe game must still win are its answers of weight 0. If no word
        has any weight, all are equally likely.
        """
        game = self.whole_game
        if not self.moves:
            return game
        weights = {word: self.weights.get(word, 0) for word in self.targets}
        rest = replace(game, max_guesses=self._limit, safe=False)
        return with_answers(rest, weights, legal_words(game.guesses, self.moves, game.mode))

    def criteria(self, aim: Objective) -> list[Criterion]:
        """The costs by which moves are compared here: the aim's own, and then the fewest losses."""
        own = aim.for_move(len(self.moves), self._limit).criteria(self._limit)
        return list(dict.fromkeys([*own, Misses().last(self._limit)]))

    # Moves.

    def allows(self, guess: str) -> bool:
        """Whether the game takes this word of its lists as the next guess."""
        game = self.whole_game
        return guess not in game.rejected and is_legal(guess, self.moves, game.mode)

    def check(self, word: str | None = None) -> str:
        """The word as the game spells it. Raises InputError unless it may be the next guess.

        Without a word, this only checks that the game is not won.
        """
        game, row = self.whole_game, len(self.moves) + 1
        if word is not None and (guess := as_held(game, word)) in game.rejected:
            message = f"{guess} was rejected, so it cannot have been played: drop one"
            raise InputError(message, code="rejected", word=guess, row=row)
        guess = "" if word is None else check_guess(game, word)
        if self.solved:
            message = f"the game was won in row {row - 1}: give nothing after it"
            raise InputError(message, code="game-over", row=row)
        for earlier, move in enumerate(self.moves if guess else (), 1):
            if not is_legal(guess, [move], game.mode):
                raise InputError(
                    f"{game.mode} mode does not allow {guess} after row {earlier}, "
                    f"{' '.join(move)}: check both rows, or use --mode normal",
                    code="breaks-hard-mode",
                    word=guess,
                    row=row,
                )
        return guess

    def check_opening(self, words: Iterable[str]) -> tuple[str, ...]:
        """The words as the game spells them, up to the first that the mode forbids here.

        Raises InputError if that is the very first, or if they cannot be an opening.
        """
        opening = [check_guess(self.whole_game, word) for word in words]
        self.check(*opening[:1])
        if len(set(opening)) < len(opening):
            message = f"the opening {' '.join(opening)} repeats a word: give each once"
            raise InputError(message, code="bad-opening")
        if len(opening) > self._limit:
            raise InputError(
                f"the opening has {len(opening)} words, and the game allows {self._limit}: give "
                "fewer, or more --max-guesses",
                code="bad-opening",
            )
        return tuple(takewhile(self.allows, opening))

    def after(self, guess: str, feedback: str, *, widen: bool = False) -> "Position":
        """The position after one more move. Raises InputError, and NoWordFitsError.

        With `widen`, if no answer fits, every legal word that does becomes one, as in advice.
        """
        game, word = self.whole_game, self.check(guess)
        move = word, parse_feedback(feedback, game.length, game.feedback)
        answers = fitting(self._answers, move, game.feedback)
        position = Position(self._solver, game, (*self.moves, move), answers)
        if widen:
            return position._widened()
        if not position.targets:
            raise NoWordFitsError(
                f"no answer of {game.name} fits row {len(position.moves)}, {' '.join(move)}: "
                "check the feedback so far",
                word=word,
                row=len(position.moves),
            )
        return position

    def in_game(self, game: Game) -> "Position":
        """The same moves in a variant of the game, which is widened if none of its answers fits."""
        return Position(self._solver, game, self.moves)._widened()

    def rejecting(self, words: Iterable[str]) -> "Position":
        """The position without words that the game refuses. Raises as `after` does."""
        game = self.whole_game
        new = [check_guess(game, w) for w in words if as_held(game, w) not in game.rejected]
        return self.in_game(without_words(game, rejected=new)) if new else self

    # Questions.

    def best(
        self,
        *,
        time_limit: float | None = None,
        progress: ProgressCallback | None = None,
        within: int | None = None,
        objective: ObjectiveLike = "expected",
    ) -> Choice:
        """The quickest play that always wins or, if there is none, the one that loses least."""
        return self.value(
            time_limit=time_limit, progress=progress, within=within, objective=objective
        )

    def value(
        self,
        *opening: str,
        time_limit: float | None = None,
        progress: ProgressCallback | None = None,
        within: int | None = None,
        objective: ObjectiveLike = "expected",
    ) -> Choice:
        """As `best`, among the plays that start with this guess or these fixed guesses."""
        aim, words = self._aim(objective, within), self.check_opening(opening)
        with self._search(Limits(time_limit, progress=progress)) as search:
            return questions.best(search, aim, words)

    def rank(
        self,
        top: int | None = 5,
        *,
        words: Iterable[str] | None = None,
        objective: ObjectiveLike = "misses",
        time_limit: float | None = None,
        progress: ProgressCallback | None = None,
        within: int | None = None,
    ) -> list[Choice]:
        """The best `top` guesses and any that tie with the last, or all for None, best first.

        Args:
            words: Rank only these. By default, the vocabulary's words that can tell something.
            objective: "misses" puts the guesses that can always win first, by their totals or by
                `within`, and then the others by what they lose. "expected" leaves the others out,
                and "worst" ranks by the most guesses needed. `Points` ranks by the expected points,
                and leaves out the guesses that can lose unless it has a `loss`.

        If time runs out, no row has a `rank`, and rows that are not `proved` make up the number:
        always up to five, and more if they take only a moment.
        """
        check_positive("top", top)
        may_lose = objective == Misses.name
        aim = self._aim("expected" if may_lose else objective, within)
        self.check()
        named = None if words is None else sorted(set(map(self.check, words)))
        with self._search(Limits(time_limit, progress=progress)) as search:
            return questions.rank(search, aim, named, top, may_lose or aim.prices_a_loss)

    def values(
        self,
        *,
        words: Iterable[str] | None = None,
        objective: ObjectiveLike = "expected",
        time_limit: float | None = None,
        progress: ProgressCallback | None = None,
    ) -> "NDArray[np.float64]":
        """The exact value of each of the solver's `game.guesses`, followed by the best play.

        A value is the mean guesses from here, this one included, or inf if no play always wins
        after it. It is nan if the mode forbids the guess. The play after a guess keeps to the
        vocabulary, even if the guess does not.

        Args:
            words: Value only these guesses, in this order.
            objective: "expected", or `Points`. A value is then the expected points of the whole
                game. It is -inf if no play always wins, unless a `loss` is allowed.

        No value is ever an estimate: if time runs out, this raises OutOfTimeError.
        """
        aim, game = self._aim(objective, None), self._solver.game
        self.check()
        named = game.guesses if words is None else [check_guess(game, word) for word in words]
        with clock.paused():
            from wordle_tree.search.drivers.values import costs_of  # Compiled only if needed.
        with self._search(Limits(time_limit, progress=progress)) as search:
            return aim.values(partial(costs_of, search, named), self.guesses_left, self.weight)  # type: ignore[no-any-return]

    def tree(
        self,
        *opening: str,
        objective: ObjectiveLike = "expected",
        lookahead: int | None = None,
        width: int | None = None,
        proof: bool = False,
        time_limit: float | None = None,
        progress: ProgressCallback | None = None,
        within: int | None = None,
        rules: int | None = None,
    ) -> BuildResult:
        """The best tree for `game` that starts with the opening: see `build_tree`."""
        aim, words = self._aim(objective, within), self.check_opening(opening)
        limits = Limits(time_limit, lookahead=lookahead, width=width, progress=progress)
        if rules is not None:
            return questions.build_chart(self, aim, words, limits, proof, rules)
        if proof and self.moves:  # A proof speaks of a whole game, so search the rest as one.
            rest = Position(self._solver, self.game)
            return questions.build(rest, aim.after(len(self.moves)), words, limits, proof)
        return questions.build(self, aim, words, limits, proof)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return (self.whole_game, self.moves) == (other.whole_game, other.moves)

    def __hash__(self) -> int:
        return hash(self.moves)

    def __repr__(self) -> str:
        played = "".join(f"{guess} {tiles}, " for guess, tiles in self.moves)
        return f"<Position {played}{len(self._answers):,} candidates, {self.guesses_left} left>"

    def _aim(self, objective: ObjectiveLike, within: int | None) -> Objective:
        return objective_of(objective, within).for_game(self.whole_game)

    @contextmanager
    def _search(self, limits: Limits | None = None) -> Iterator["threads.Search"]:
        """Start a search of this position. Every question, public or the package's own, does."""
        limits, solver = limits or Limits(), self._solver
        # The kernels need some weight, so they search the rest of the game if there is none.
        searched = Position(solver, self.game) if self._is_weightless else self
        with solver.deadline(limits.time_limit), solver._engine_for(searched.whole_game) as engine:
            limits = replace(limits, threads=solver._limits.threads)
            with threads.Search.of(self, engine, searched.moves, limits) as search:
                yield search

    def _leaders(self, aim: Objective, count: int, among: Collection[str] | None) -> list[Choice]:
        with self._search() as search:
            return questions.leaders(search, aim, count, among)

    def _losing_guess(self, words: Sequence[str]) -> tuple[str | None, bool]:
        with self._search() as search:
            return questions.losing_guess(search, words)

    def _grow(self, choice: Choice) -> Play:
        with self._search() as search, search.overtime(math.inf):
            return questions.grow(search, [choice])[0].play

    def _is_as_its_game(self, criterion: Criterion) -> bool:
        """Whether a cost here is also the cost in `game`, so that a tree for that may claim it.

        The rest of a safe game is a plain one: it weighs its misses, and has no last resorts.
        """
        game = self.whole_game
        if not (self.moves and game.safe) or self._is_weightless:
            return True
        has_last_resorts = not set(game.vocabulary or game.guesses).issuperset(self.unlisted)
        return not (has_last_resorts or (criterion.may_lose and self.game.weights))

    @property
    def _limit(self) -> int:
        return self.guesses_left or MAX_GUESSES

    @cached_property
    def _listed_weights(self) -> dict[str, int]:
        if self.whole_game.weights is None:
            return dict.fromkeys(self._answers, 1)
        weights = self.whole_game.weight_by_answer()
        return {word: weights[word] for word in self._answers}

    @property
    def _is_weightless(self) -> bool:
        return not any(self._listed_weights.values())

    def _fitting(self, words: tuple[str, ...]) -> tuple[str, ...]:
        for move in self.moves:
            words = fitting(words, move, self.whole_game.feedback)
        return words

    def _widened(self) -> "Position":
        """If no answer fits, the position in a game whose answers are the legal words that do.

        Excluded and offensive words are taken only if there is no other.
        """
        game = self.whole_game
        if self._answers and self._is_weightless:
            even = with_answers(game, dict.fromkeys(self._answers, 1))
            return Position(self._solver, even, self.moves)
        if self._answers:
            return self
        if not self.unlisted:
            raise NoWordFitsError(
                explain_misfit(game, self.moves, game.rejected),
                word=self.moves[-1][0] if self.moves else None,
                row=len(self.moves) or None,
            )
        words, usage = likely_words(game, self.unlisted) or nameable(self.unlisted), usage_weights()
        wider = with_answers(game, {word: usage.get(word, 1) for word in words})
        return Position(self._solver, replace(wider, widened=True), self.moves)
