"""The `Adviser`, which answers a player's questions, and the calls that ask it just one."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from itertools import takewhile

from wordle_tree import clock
from wordle_tree.advice.book import Book, DayTrees
from wordle_tree.advice.planner import Planner
from wordle_tree.advice.replies import (
    Advice,
    Check,
    Hint,
    advice_for,
    advice_when_solved,
    check_for,
    hint_for,
)
from wordle_tree.advice.review import Review, grade, review
from wordle_tree.advice.traps import find_trap, is_quick_to_search, opener_risk
from wordle_tree.errors import InputError, WordleTreeError
from wordle_tree.formats.reading.load import load_game
from wordle_tree.formats.reading.rows import Row, read_rows
from wordle_tree.game.aims import objective_of
from wordle_tree.game.limits import check_seconds
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import Objective, ObjectiveLike
from wordle_tree.game.rules import Move
from wordle_tree.game.tree import Tree
from wordle_tree.game.validate import check_is_game
from wordle_tree.game.vocabulary import without_offensive, without_words
from wordle_tree.game.words import as_held, check_guess, quote
from wordle_tree.search.position import Position
from wordle_tree.search.results import Choice
from wordle_tree.search.solver import Solver


class _Default(float):
    """A time limit that nobody chose. It is for each search, and gives way to avoid a loss."""


SECONDS_FOR_A_MOVE: float = _Default(0.75)
SECONDS_TO_AVOID_A_LOSS = 15.0
SECONDS_FOR_A_REVIEW = 10.0
_MEMORY = 32 * 2**20

Words = str | Iterable[str]
Moves = str | Iterable[str | Move] | Position


class Adviser:
    """Advises on any number of games with the same lists and rules. Any thread may call it.

    Each call takes the `moves` so far, as (guess, feedback) pairs or as text that `wordle-tree
    next` would take, and raises InputError or NoWordFitsError if they cannot have been played.

    Args:
        game: By default the game of `tree`, or else "nyt".
        threads: For each search; by default one for each core.
        memory: The most bytes for the solver's table; by default 32 MiB.
        opener: A word, or several, to advise first whatever the feedback.
        within: Win as often as can be by this guess, without ever losing for it.
        time_limit: Seconds for a call, not counting its wait for other threads. If none is given,
            a search has 0.75, or 15 if it has not yet ruled out a loss, and a review has 10.
        tree: By default the game's bundled tree for the opener played, or its best.
        rejected: Words that the game refuses. They are neither guessed nor the answer.
        excluded: Words that are taken for the answer only when nothing else fits.
        allow_offensive: Whether offensive words may be probes in a game without a vocabulary.
        objective: What to aim for in place of `within`, such as `Points(6, 5, 4, 3, 2, 1, loss=0)`.
    """

    _may_load_solver = False
    """Whether a move from a tree may wait for the solver, in order to look for a trap."""
    _day_trees: DayTrees | None = None

    def __init__(
        self,
        game: Game | None = None,
        *,
        threads: int | None = None,
        memory: int | None = None,
        opener: Words | None = (),
        within: int | None = None,
        time_limit: float | None = SECONDS_FOR_A_MOVE,
        tree: Tree | None = None,
        rejected: Words = (),
        excluded: Words = (),
        allow_offensive: bool = False,
        objective: ObjectiveLike = "expected",
    ) -> None:
        check_seconds(time_limit)
        aim = objective_of(objective, within)
        if game is None:
            game = tree.game if tree else load_game()
        check_is_game(game)
        if tree:
            from wordle_tree.formats.trees.load import for_game  # It imports every reader.

            tree = for_game(tree, game)
            if aim == Objective() and tree.claim.aim.settings:
                aim = tree.claim.aim
        aim = aim.for_game(game)
        self.game = game = game if allow_offensive else without_offensive(game)
        self._time_limit = time_limit
        refused = [check_guess(game, word) for word in as_texts(rejected)]
        played = without_words(game, refused, [as_held(game, word) for word in as_texts(excluded)])
        memory = _MEMORY if memory is None else memory
        solver = Solver(played if played.answers else game, threads=threads, memory=memory)
        self.start = solver.start.in_game(played)
        self._opening = solver.start.in_game(game).check_opening(as_words(opener))
        self._planner = Planner(Book(game, aim, self._opening, tree, self._day_trees))

    def advise(
        self,
        moves: Moves = (),
        *,
        runners_up: int = 0,
        word: str | None = None,
        think: float | None = None,
    ) -> Advice:
        """The guess to play, with so many `runners_up` and the check of your own `word`.

        Asked again it gives the same, unless it gets seconds to `think` on about an unproved move.
        """
        if not isinstance(runners_up, int) or runners_up < 0:
            raise InputError(f"runners_up must be 0 or more, not {runners_up!r}")
        check_seconds(think)
        planner = self._planner
        with self._call(think):
            (position, assumed), others = self._after(moves), list[Choice]()
            check = None if word is None else self._check(position, word, share=0.5)
            if position.solved:
                return replace(advice_when_solved(position, planner.aim), assumed=assumed)
            best, fixed = self._choose(position, think), bool(self._fixed_words(position))
            with self._step(0.5 if runners_up else 1):
                is_loaded = best.source == "search" or check is not None or self._may_load_solver
                trap = find_trap(planner, best, is_loaded and is_quick_to_search(position))
            if runners_up:
                with self._step():
                    best, *others = self._with_runners_up(best, runners_up, fixed)
        return replace(advice_for(best, others, trap), check=check, fixed=fixed, assumed=assumed)

    def check(self, moves: Moves, word: str) -> Check:
        """How good the word would be as the next guess."""
        with self._call():
            return self._check(self._after(moves)[0], word)

    def hint(self, moves: Moves = (), level: int = 1, *, word: str | None = None) -> Hint:
        """A hint of level 1, 2 or 3, and the check of your own `word`. No error names a word."""
        if level not in (1, 2, 3):
            raise InputError(f"level must be 1, 2 or 3, not {level!r}")
        with self._call():
            with unspoiled():
                position, _ = self._after(moves, is_secret=True)
            position.check()
            check = None if word is None else self._check(position, word, share=0.5)
            best = self._choose(position, share=2 / 3, for_hint=True)
            with self._step():
                trap = find_trap(self._planner, best, may_search=True)
        return hint_for(best, trap, level, check)

    def review(self, guesses: Moves, *, familiar: bool = True) -> Review:
        """Grade a finished game. The best `familiar` guesses take longer than all the rest.

        The last of the `guesses` is the answer, so after a lost game add it as one more, or else
        give every guess its feedback.
        """
        if isinstance(guesses, Position):
            return review_rows(self, guesses.moves, familiar, guesses.whole_game.rejected)
        rows = read_rows(as_texts(guesses), self.game, words_first=True)
        return review_rows(self, rows, familiar)

    def __repr__(self) -> str:
        return f"<Adviser for {self.game!r}>"

    def _on_thinking_longer(self) -> None:
        """Called before a move takes more than its usual time."""

    @property
    def _has_default_time(self) -> bool:
        return isinstance(self._time_limit, _Default)

    def _call(self, seconds: float | None = None) -> AbstractContextManager[None]:
        """A limit that the caller chose holds for the whole of a call."""
        if seconds is None and not self._has_default_time:
            seconds = self._time_limit
        return clock.deadline(seconds)

    def _step(
        self, share: float = 1, seconds: float = SECONDS_FOR_A_MOVE
    ) -> AbstractContextManager[None]:
        """One step of a call has a share of the chosen limit, or else these seconds of its own."""
        return clock.deadline(seconds) if self._has_default_time else clock.share(share)

    def _after(self, moves: Moves, is_secret: bool = False) -> tuple[Position, tuple[int, ...]]:
        """The position after the moves, and the rows whose guess is taken to be the advised one.

        If `is_secret`, no error names such a guess.
        """
        if isinstance(moves, Position):
            return moves, ()
        position, assumed = self.start, list[int]()
        for row, (guess, tiles) in enumerate(read_rows(as_texts(moves), self.game), 1):
            if tiles is None:
                message = f"{guess} has no feedback: give its tiles after it, as in GYBBB"
                raise InputError(message, code="no-feedback", word=guess, row=row)
            if guess is None:
                assumed.append(row)
            try:
                position = position.after(guess or self._implied_guess(position), tiles, widen=True)
            except WordleTreeError as error:
                if not (is_secret and assumed):
                    raise
                message = f"row {row} cannot have been played: give each word before its feedback"
                raise type(error)(message, code=error.code, word=guess, row=row) from None
        return position, tuple(assumed)

    def _implied_guess(self, position: Position) -> str:
        """The guess that was advised, if the advice cannot have depended on the clock."""
        book, row = self._planner.book, len(position.moves) + 1
        position.check()
        if fixed := self._fixed_words(position):
            return fixed[0]
        if not position.whole_game.rejected and (guess := book.guess(position)):
            return guess
        best = self._choose(position, share=0.5)
        if best.source == "tree" or best.proved or best.guess == book.likely_guess(position):
            return best.guess
        message = f"row {row} is off the tree: give the word that you played before it"
        raise InputError(message, code="no-guess", row=row)

    def _fixed_words(self, position: Position) -> tuple[str, ...]:
        """The rest of the opening. It ends where the player leaves it or a word is forbidden."""
        played, rejected = tuple(guess for guess, _ in position.moves), position.whole_game.rejected
        rest = self._opening[len(played) :] if played == self._opening[: len(played)] else ()
        rest = tuple(takewhile(lambda word: word not in rejected, rest))
        return rest if rest and position.allows(rest[0]) else ()

    def _choose(
        self,
        position: Position,
        think: float | None = None,
        share: float = 1,
        for_hint: bool = False,
    ) -> Choice:
        """The best play in the usual time or, by default, in more if that could still lose."""
        fixed = () if for_hint else self._fixed_words(position)
        if think is not None:
            return self._planner.best(position, *fixed, again=True)
        longest = clock.now() + SECONDS_TO_AVOID_A_LOSS
        with self._step(share):
            best = self._planner.best(position, *fixed, exact=for_hint)
        # An opener is seldom proved best, so a risk that it takes for points is no cause to wait.
        is_risky = best.late if position.moves else best.objective == "misses"
        may_lose = is_risky and position.guesses_left and not best.proved
        if not (may_lose and best.source == "search" and self._has_default_time and not fixed):
            return best
        self._on_thinking_longer()
        with clock.deadline(max(0, longest - clock.now())):
            return self._planner.best(position, exact=for_hint)

    def _with_runners_up(self, best: Choice, count: int, fixed: bool) -> list[Choice]:
        """The move and `count` others. One takes the place of a hurried move that is worse."""
        ranked = self._planner.leaders(best.position, best, count + 1)
        others = [other for other in ranked if other.guess != best.guess][:count]
        is_open = best.source == "search" and not best.proved and not fixed
        if not (others and is_open and others[0].order < best.order):
            return [best, *others]
        rest = sorted([best, *others[1:]], key=lambda each: each.order)
        return [others[0].claiming("all", False), *rest]

    def _check(self, position: Position, word: str, share: float = 1) -> Check:
        if not isinstance(word, str):
            raise InputError(f"the word to check must be a str, not {word!r}")
        position.check()
        try:
            guess = position.check(word)
        except InputError as error:
            guess, spellings = as_held(self.game, word), self.game.spellings
            return Check(guess, False, reason=error.code, _spellings=spellings)
        with self._step(share, SECONDS_FOR_A_REVIEW):
            return check_for(grade(self._planner, position, guess, last_share=1))


def next_move(
    moves: str | Iterable[str | Move] = (),
    game: Game | None = None,
    *,
    tree: Tree | None = None,
    rejected: Iterable[str] = (),
    excluded: Iterable[str] = (),
    runners_up: int = 0,
    time_limit: float | None = SECONDS_FOR_A_MOVE,
    opener: str | Iterable[str] = (),
    allow_offensive: bool = False,
    within: int | None = None,
) -> Advice:
    """The guess to play after `moves`. The arguments are those of `Adviser` and its `advise`."""
    return Adviser(
        game,
        opener=opener,
        within=within,
        time_limit=time_limit,
        tree=tree,
        rejected=rejected,
        excluded=excluded,
        allow_offensive=allow_offensive,
    ).advise(moves, runners_up=runners_up)


def review_game(
    guesses: str | Iterable[str],
    game: Game | None = None,
    *,
    excluded: Iterable[str] = (),
    time_limit: float | None = SECONDS_FOR_A_REVIEW,
    allow_offensive: bool = False,
) -> Review:
    """Grade a finished game. The arguments are those of `Adviser` and its `review`."""
    return Adviser(
        game, time_limit=time_limit, excluded=excluded, allow_offensive=allow_offensive
    ).review(guesses)


def review_rows(
    adviser: Adviser, rows: Sequence[Row], familiar: bool, rejected: Iterable[str] = ()
) -> Review:
    with adviser._call(), adviser._step(seconds=SECONDS_FOR_A_REVIEW):
        return review(adviser._planner, adviser.start.rejecting(rejected), rows, familiar)


def losing_opener(adviser: Adviser) -> tuple[str, str | None] | None:
    """The player's opener if the mode lets it lose, with a similar one that cannot."""
    opening = adviser._fixed_words(adviser.start)
    if not opening or adviser.game.mode == "normal":
        return None
    with adviser._call(), adviser._step(seconds=SECONDS_TO_AVOID_A_LOSS):
        return opener_risk(adviser._planner, adviser.start, opening[0])


@contextmanager
def unspoiled() -> Iterator[None]:
    """Keep an error from suggesting words, one of which could be the answer."""
    try:
        yield
    except InputError as error:
        if error.code == "not-a-guess":
            error.args = (f"{quote(error.word or '')} is not an allowed guess: check its spelling",)
        raise


def as_texts(given: str | Iterable[str | Move]) -> list[str]:
    try:
        items = [given] if isinstance(given, str) else given
        texts = [text for item in items for text in ([item] if isinstance(item, str) else item)]
        if all(isinstance(text, str) for text in texts):
            return texts
    except TypeError:
        pass
    raise InputError("words and feedback must each be a str: give text, or a list of pairs")


def as_words(given: Words | None) -> list[str]:
    """The words in texts that separate them by commas or spaces."""
    return [word for text in as_texts(given or ()) for word in text.replace(",", " ").split()]
