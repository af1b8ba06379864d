"""The one door to the search: a `Solver`, and the positions that answer questions."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import replace
from functools import cached_property, partial
from itertools import compress, takewhile
from operator import sub

import numpy as np

from wordle_tree import clock
from wordle_tree.errors import InputError, NoWordFitsError
from wordle_tree.formats.reading.tiles import parse_feedback
from wordle_tree.game.limits import MAX_GUESSES, check_positive
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import Misses, Objective, ObjectiveName, objective_of
from wordle_tree.game.rules import Move, is_legal, is_win
from wordle_tree.game.vocabulary import with_answers
from wordle_tree.game.words import check_guess
from wordle_tree.machine import core_count
from wordle_tree.progress import ProgressCallback
from wordle_tree.search.drivers.choices import best_play, grown_plays, ranked_plays
from wordle_tree.search.drivers.ranking import Placed
from wordle_tree.search.drivers.tree import Goal, Outcome, best_tree
from wordle_tree.search.encoding import Integers
from wordle_tree.search.engine import Engine, scratch
from wordle_tree.search.report import Reporter
from wordle_tree.search.results import BuildInterrupted, BuildResult, Choice
from wordle_tree.search.threads import Search

_MAX_THREADS = 1024


class Solver:
    """One game's feedback matrix and table of solved positions, shared by all its questions.

    Args:
        threads: By default, one for each core. No proved result depends on it.
        memory: The most bytes for the table of solved positions.

    It answers one question at a time: a second thread that asks waits for the first.
    """

    def __init__(
        self, game: Game, *, threads: int | None = None, memory: int | None = None
    ) -> None:
        check_positive("threads", threads, _MAX_THREADS)
        self._engine, self._threads, self._memory = Engine(game, memory), threads, memory
        self._lock, self._is_busy, self._timed_as = threading.RLock(), False, object()

    @property
    def game(self) -> Game:
        return self._engine.game

    @property
    def start(self) -> "Position":
        """The position before the first guess."""
        return Position(self, (), np.arange(len(self._engine.weights)), ())

    def deadline(self, seconds: float | None) -> AbstractContextManager[None]:
        """A `with` block in which this thread's questions together get this many seconds."""
        return clock.deadline(seconds, self._timed_as)

    @property
    def seconds_left(self) -> float:
        """Until the deadline; infinite if there is none."""
        return clock.seconds_left(self._timed_as)

    @contextmanager
    def _taking_turn(self) -> Iterator[None]:
        """Wait, off the clock, until no other thread is asking."""
        with ExitStack() as turn:
            with clock.paused():
                turn.enter_context(self._lock)
            if self._is_busy:
                raise InputError(
                    "a progress callback cannot ask the solver that calls it: ask another Solver"
                )
            self._is_busy = True
            turn.callback(setattr, self, "_is_busy", False)
            yield

    def __repr__(self) -> str:
        return f"<Solver for {self.game!r}>"


class Position:
    """A game after some moves. Get one from `Solver.start`; it never changes.

    Every question takes `time_limit`, the seconds after which it gives the best that it has, and
    `progress`, which is called about twenty times a second on the calling thread. Compiling and
    filling the matrix are not counted. Totals count from the next guess on. Once the guesses have
    run out, play goes on without a limit.

    With `within`, the best play is the one that wins the most weight by that guess of the whole
    game, among those that always win.
    """

    def __init__(
        self, solver: Solver, moves: tuple[Move, ...], rows: Integers, facts: tuple[int, ...]
    ) -> None:
        self._solver, self._engine, self._moves = solver, solver._engine, moves
        self._rows, self._facts = rows, facts

    @property
    def moves(self) -> tuple[Move, ...]:
        """Each guess so far, with its feedback."""
        return self._moves

    @property
    def guesses_left(self) -> int:
        return max(0, self._engine.game.max_guesses - len(self._moves))

    @cached_property
    def candidates(self) -> tuple[str, ...]:
        """The answers that fit the moves, the likeliest first."""
        rows = self._rows[self._rows < len(self._engine.game.answers)]
        return tuple(map(self._engine.words.__getitem__, rows.tolist()))

    @cached_property
    def game(self) -> Game:
        """The rest of the game, as a game of its own.

        The other words that a safe game must still win are its answers of weight 0. If no word
        has any weight, all are equally likely.
        """
        game, engine = self._engine.game, self._engine
        if not self._moves:
            return game
        weights = dict(sorted((engine.words[row], engine.weights[row]) for row in self._rows))
        legal = tuple(sorted(compress(engine.words, engine.encoding.obeying(self._facts).tolist())))
        rest = replace(game, max_guesses=self.guesses_left or MAX_GUESSES, safe=False)
        return with_answers(rest, weights, legal)

    def after(self, guess: str, feedback: str) -> "Position":
        """The position after one more move. Raises InputError, and NoWordFitsError."""
        word, game, encoding = self._playable(guess), self._engine.game, self._engine.encoding
        move = word, parse_feedback(feedback, len(word), game.feedback)
        column = self._engine.columns[word]
        rows = encoding.rows_fitting(self._rows, column, move[1], game.feedback)
        if len(rows) == 0:
            raise NoWordFitsError(
                f"no answer of {game.name} fits {' '.join(move)}"
                f"{' after these moves' * bool(self._moves)}: check the feedback",
                word=word,
                row=len(self._moves) + 1,
            )
        facts = tuple(sorted({*self._facts, *encoding.facts_from(column, rows[0], game.mode)}))
        return Position(self._solver, (*self._moves, move), rows, facts)

    def best(
        self,
        *,
        time_limit: float | None = None,
        progress: ProgressCallback | None = None,
        within: int | None = None,
    ) -> Choice:
        """The quickest play that always wins or, if there is none, the one that loses least."""
        return self.value(time_limit=time_limit, progress=progress, within=within)

    def value(
        self,
        *opening: str,
        time_limit: float | None = None,
        progress: ProgressCallback | None = None,
        within: int | None = None,
    ) -> Choice:
        """As `best`, among the plays that start with this guess or these fixed guesses."""
        objective = objective_of(within=within, played=len(self._moves))
        goal = Goal(objective, self._checked_opening(opening))
        with self._search(time_limit, progress) as search:
            outcome = best_play(search, goal)
        return self._reporter.choice(outcome, objective)

    def rank(
        self,
        top: int | None = 5,
        *,
        words: Iterable[str] | None = None,
        objective: ObjectiveName = "misses",
        time_limit: float | None = None,
        progress: ProgressCallback | None = None,
        within: int | None = None,
    ) -> list[Choice]:
        """The best `top` guesses and any that tie with the last, or all for None, best first.

        Args:
            words: Rank only these. By default, the vocabulary's words that can tell something.
            objective: "misses" puts the guesses that can always win first, by their totals or by
                `within`, and then the others by what they lose. "expected" leaves the others out,
                and "worst" ranks by the most guesses needed.

        If time runs out, no row has a `rank`, and rows that are not `proved` make up the number:
        always up to five, and more if they take only a moment.
        """
        check_positive("top", top)
        may_lose = objective == Misses.name
        asked = objective_of(Objective.name if may_lose else objective, within, len(self._moves))
        named = None if words is None else sorted(set(map(self._playable, words)))
        with self._search(time_limit, progress) as search:
            named = search.engine.telling_words(search.root) if named is None else named
            rows = ranked_plays(search, named, top, asked, may_lose)
        reporter = self._reporter
        return [
            replace(
                reporter.choice(outcome, asked)
                if outcome.strategy
                else reporter.ungrown(placed.word, outcome, partial(self._grown, placed, outcome)),
                rank=rank,
            )
            for placed, outcome, rank in rows
        ]

    def tree(
        self,
        *opening: str,
        objective: ObjectiveName = "expected",
        lookahead: int | None = None,
        width: int | None = None,
        proof: bool = False,
        time_limit: float | None = None,
        progress: ProgressCallback | None = None,
        within: int | None = None,
    ) -> BuildResult:
        """The best tree for `game` that starts with the opening: see `build_tree`."""
        aim = objective_of(objective, within, len(self._moves))
        goal = Goal(aim, self._checked_opening(opening), lookahead, width)
        if proof:
            goal.check_provable()
            with clock.paused():
                from wordle_tree.search.drivers.proof import with_proof
        # A proof speaks of a whole game, so the rest of this one is searched as such.
        asked = self._as_start if proof and self._moves else self
        with asked._search(time_limit, progress) as search:
            before = search.work_done()
            outcome = best_tree(search, goal)
            work = map(sub, search.work_done(), before)
            tree = asked._reporter.tree(outcome) if outcome.strategy else None
            result = BuildResult(outcome.core.status, tree, outcome.bound, outcome.obstacle, *work)
            result = replace(result, game=self.game, opening=goal.opening)
            result = replace(result, objective=aim.name, within=aim.within)
            result = with_proof(search, result) if proof else result
            search.interruption = BuildInterrupted(result)
        return result

    @contextmanager
    def _search(
        self, time_limit: float | None = None, progress: ProgressCallback | None = None
    ) -> Iterator[Search]:
        """Start a search of this position. Every question, public or the package's own, does."""
        position = self._as_start if self._is_weightless else self
        solver, engine = position._solver, position._engine
        with solver.deadline(time_limit), solver._taking_turn():
            with clock.paused():
                root = engine.prepare(position._rows, position._facts)
            limit, count = position.guesses_left or MAX_GUESSES, solver._threads or core_count()
            search = Search(engine, root, limit, count, solver._timed_as, progress)
            with scratch(engine.own_worker):
                yield search
        if search.interrupted:
            raise search.interruption

    def __repr__(self) -> str:
        played = "".join(f"{guess} {tiles}, " for guess, tiles in self._moves)
        return f"<Position {played}{len(self.candidates):,} candidates, {self.guesses_left} left>"

    def _playable(self, guess: str) -> str:
        game = self._engine.game
        word = guess if guess in self._engine.columns else check_guess(game, guess)
        if self._moves and is_win(self._moves[-1][1]):
            raise InputError(
                "all green ends the game, so no guess follows: drop that move", code="game-over"
            )
        if not is_legal(word, self._moves, game.mode):
            raise InputError(
                f"{game.mode} mode does not allow {word} after these moves: choose another word "
                "or another --mode",
                code="breaks-hard-mode",
                word=word,
                row=len(self._moves) + 1,
            )
        return word

    def _checked_opening(self, opening: tuple[str, ...]) -> tuple[str, ...]:
        """Only its first word must be legal: elsewhere an illegal word just ends the opening."""
        if not opening:
            self._playable(self._engine.words[self._rows[0]])  # Refuses a game that is won.
            return ()
        words = [
            self._playable(opening[0]),
            *(check_guess(self._engine.game, w) for w in opening[1:]),
        ]
        if len(set(words)) < len(words):
            raise InputError(
                f"the opening {' '.join(words)} repeats a word: give each once", code="bad-opening"
            )
        if len(words) > (limit := self.guesses_left or MAX_GUESSES):
            raise InputError(
                f"the opening has {len(words)} words, and the game allows {limit}: give fewer, or "
                "more --max-guesses",
                code="bad-opening",
            )
        mode = self._engine.game.mode
        return tuple(takewhile(lambda word: is_legal(word, self._moves, mode), words))

    @property
    def _is_weightless(self) -> bool:
        return self._engine.weights[int(self._rows[0])] == 0

    @cached_property
    def _as_start(self) -> "Position":
        """The start of `game`, in a solver of its own that keeps to this one's deadline."""
        solver = Solver(self.game, threads=self._solver._threads, memory=self._solver._memory)
        solver._timed_as = self._solver._timed_as
        return solver.start

    @property  # Not cached: the cycle would keep the table in memory until a collection.
    def _reporter(self) -> Reporter:
        if self._is_weightless:
            return replace(self._as_start._reporter, left=self.guesses_left)
        weights = map(self._engine.weights.__getitem__, self._rows.tolist())
        counted = dict(zip(self.candidates, weights, strict=False))
        return Reporter(lambda: self.game, counted, self.guesses_left, self._is_looser)

    def _is_looser(self, outcome: Outcome) -> bool:
        """The rest of a safe game is a plain one: it weighs its misses, and has no last resorts."""
        if not (self._moves and self._engine.game.safe):
            return False
        weighs_misses = outcome.objective == Misses() and self.game.weights is not None
        return weighs_misses or int(self._rows[-1]) >= self._engine.encoding.advisable

    def _grown(self, placed: Placed, outcome: Outcome) -> Outcome:
        with self._search() as search:
            plays = grown_plays(search, [(placed.word, placed.criterion)])
        return replace(outcome, strategy=plays[placed.word])


def build_tree(
    game: Game,
    opener: str | Iterable[str] | None = None,
    *,
    objective: ObjectiveName = "expected",
    lookahead: int | None = None,
    width: int | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | None = None,
    proof: bool = False,
    progress: ProgressCallback | None = None,
    within: int | None = None,
) -> BuildResult:
    """Search for the best tree that starts with `opener`, or with any word if that is None.

    Args:
        opener: A word, or several to play in turn whatever the tiles say, until one wins. Where
            the mode forbids one of them, the opening ends there and the best play goes on.
        objective: "expected" minimises the weighted total within `game.max_guesses`. "worst"
            minimises the most guesses that any answer needs, and then the total. "misses"
            minimises the weight of the answers that need more than `game.max_guesses` or, in a
            safe game, the number of legal words that do.
        lookahead: Choose each guess by searching only this many guesses ahead; 1 is greedy.
        width: Try only this many of the most promising guesses in each position.
        time_limit: Seconds after which to return the best tree so far. Compiling and filling the
            matrix are not counted.
        threads: By default, one for each core. The tree does not depend on it.
        memory: The most bytes for the table of solved positions.
        proof: Also make a proof of the result, for `verify_optimal` or `verify_proof` to check.
            It counts toward the time limit.
        progress: Called about twenty times a second, on the calling thread.
        within: In place of `objective`, win the most weight by this guess, and still every target
            within the limit. The total is then kept low, but is not proved least.

    Raises InputError for a bad argument, and BuildInterrupted on Ctrl-C.
    """
    opening = [] if opener is None else [opener] if isinstance(opener, str) else opener
    return Solver(game, threads=threads, memory=memory).start.tree(
        *opening,
        objective=objective,
        lookahead=lookahead,
        width=width,
        proof=proof,
        time_limit=time_limit,
        progress=progress,
        within=within,
    )
