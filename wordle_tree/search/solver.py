"""The `Solver`, which holds a game's memory for all its questions, and `build_tree`.

Importing this loads neither numpy nor numba. They come with the first question that searches.
"""

import importlib
import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, Any

from wordle_tree import clock
from wordle_tree.errors import InputError, MissingExtraError
from wordle_tree.game.limits import Limits, check_seconds
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import ObjectiveLike
from wordle_tree.game.validate import check_game
from wordle_tree.progress import ProgressCallback
from wordle_tree.search.position import Position
from wordle_tree.search.results import BuildResult

if TYPE_CHECKING:
    from wordle_tree.search.engine import Engine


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
        check_game(game)
        self._game, self._limits = game, Limits(threads=threads, memory=memory)
        self._engines: list[Engine] = []
        self._lock, self._is_busy, self._process = threading.RLock(), False, os.getpid()

    @property
    def game(self) -> Game:
        """The game that it solves."""
        return self._game

    @property
    def start(self) -> Position:
        """The position before the first guess."""
        return Position(self, self._game)

    def deadline(self, seconds: float | None) -> AbstractContextManager[None]:
        """A `with` block in which this thread's questions together get this many seconds."""
        check_seconds(seconds)
        return clock.deadline(seconds, self)

    @property
    def seconds_left(self) -> float:
        """Until the deadline; infinite if there is none."""
        return clock.seconds_left(self)

    @contextmanager
    def _engine_for(self, game: Game) -> Iterator["Engine"]:
        """Wait, off the clock, until no other thread is asking, and lend out the game's engine.

        A position may be in a variant of the solver's game, as when it is widened. The engine of
        the latest variant is kept beside the solver's own.
        """
        if self._process != os.getpid():  # A fork copies a held lock, but not its thread.
            self._engines = [] if self._is_busy else self._engines
            self._lock, self._is_busy, self._process = threading.RLock(), False, os.getpid()
        with ExitStack() as turn:
            with clock.paused():
                turn.enter_context(self._lock)
                if self._is_busy:
                    raise InputError(
                        "a progress callback cannot ask the solver that calls it: "
                        "ask another Solver"
                    )
                self._is_busy = True
                turn.callback(setattr, self, "_is_busy", False)
                engine = next((each for each in self._engines if each.game == game), None)
                if engine is None:
                    from wordle_tree.search.engine import Engine

                    engine = Engine(game, self._limits.memory)
                    own = [each for each in self._engines if each.game == self._game]
                    self._engines = [*own, engine]
            yield engine

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy starts with an empty table."""
        return Solver, (self._game,), {"_limits": self._limits}

    def __repr__(self) -> str:
        return f"<Solver for {self.game!r}>"


def build_tree(
    game: Game,
    opener: str | Iterable[str] | None = None,
    *,
    objective: ObjectiveLike = "expected",
    lookahead: int | None = None,
    width: int | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | None = None,
    proof: bool = False,
    progress: ProgressCallback | None = None,
    within: int | None = None,
    rules: int | None = None,
) -> BuildResult:
    """Search for the best tree that starts with `opener`, or with any word if that is None.

    Args:
        opener: A word, or several to play in turn whatever the tiles say, until one wins. Where
            the mode forbids one of them, the opening ends there and the best play goes on.
        objective: "expected" minimises the weighted total within `game.max_guesses`. "worst"
            minimises the most guesses that any answer needs, and then the total. "misses"
            minimises the weight of the answers that need more than `game.max_guesses` or, in a
            safe game, the number of legal words that do. A `Points` maximises the expected points.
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
            within the limit. Ties go to the least total.
        rules: Choose the second guess by a flow chart with at most this many ends, whose questions
            are about the opener's tiles. The status and the bound then compare only such charts.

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
        rules=rules,
    )


def compile_in_background() -> None:
    """Start to compile the search, silently. A search that comes sooner takes over the rest."""
    with suppress(MissingExtraError):
        from wordle_tree.search.jit.processes import start_in_background

        start_in_background(_load_the_search)


def _load_the_search() -> None:
    importlib.import_module("wordle_tree.search.questions")
    importlib.import_module("wordle_tree.search.jit.compiler").load_kernels()
