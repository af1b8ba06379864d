"""The `Adviser`, which answers a player's questions, and the calls that ask it just one."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from itertools import islice, takewhile

from wordle_tree import clock
from wordle_tree.advice.advice import Advice, Check, Hint
from wordle_tree.advice.arguments import Words, as_texts, as_words, unspoiled
from wordle_tree.advice.book import Book
from wordle_tree.advice.grades import Review
from wordle_tree.advice.outlook import Outlook
from wordle_tree.advice.planner import Planner, share_of_time
from wordle_tree.advice.replies import advice_for, check_for, hint_for
from wordle_tree.advice.review import compare, review
from wordle_tree.advice.situation import Situation, is_never_safe
from wordle_tree.advice.traps import Trap, find_trap, is_quick_to_search, opener_risk
from wordle_tree.errors import InputError, WordleTreeError
from wordle_tree.formats.reading.rows import Row, read_rows
from wordle_tree.game.bundled import bundled_lists
from wordle_tree.game.limits import check_positive
from wordle_tree.game.model import Game
from wordle_tree.game.rules import Move
from wordle_tree.game.tree import Tree
from wordle_tree.game.validate import check_is_game
from wordle_tree.game.vocabulary import named_vocabulary
from wordle_tree.game.words import as_held, check_guess


class _Default(float):
    """A time limit that nobody chose. It is for each search, and gives way to avoid a loss."""


SECONDS_FOR_A_MOVE: float = _Default(0.75)
SECONDS_TO_AVOID_A_LOSS = 15.0
SECONDS_FOR_A_REVIEW = 10.0
_MEMORY = 32 * 2**20

Moves = str | Iterable[str | Move] | Situation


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
        allow_offensive: Whether a game without a vocabulary may be advised every word.
    """

    _is_sparing = True
    """Whether a move from a tree must come without loading the solver."""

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
    ) -> None:
        clock.check_seconds(time_limit)
        for name, count in {"threads": threads, "memory": memory, "within": within}.items():
            check_positive(name, count)
        if game is not None:
            check_is_game(game)
        game = given = game or (tree.game if tree else _clean(Game("nyt", *bundled_lists("nyt"))))
        if game.vocabulary is None and not allow_offensive:
            game = _clean(game)
        if tree:
            from wordle_tree.formats.trees.load import (
                for_game,  # With it come the readers of every format.
            )

            tree = for_game(tree, given)
            within = within or tree.claim.within
        self.game, self._time_limit = game, time_limit
        self._opening = _checked_opening(game, as_words(opener))
        start = Situation.start(game, as_texts(excluded), within, allow_offensive)
        book = Book(given, tree, self._opening, within)
        self._planner = Planner(
            start.rejecting(as_texts(rejected)), book, threads, memory or _MEMORY
        )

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
        with self._call(think):
            situation, others = self._after(moves), list[Outlook]()
            check = None if word is None else self._check(situation, word, share=0.5)
            if situation.solved:
                won = float(len(situation.moves) <= self.game.max_guesses)
                best = Outlook("", 0.0, 0.0, 0, won).claimed("expected", "all")
                if self._planner.book.has_played(situation):
                    best = replace(best, source="tree")
                return advice_for(situation, best, [], Trap(False), None, False)
            best, fixed = self._choose(situation, think), bool(self._fixed_words(situation))
            with self._step(0.5 if runners_up else 1):
                is_loaded = best.source == "search" or check is not None or not self._is_sparing
                may_search = is_loaded and is_quick_to_search(situation)
                trap = find_trap(self._planner, situation, best, may_search)
            if runners_up:
                with self._step():
                    best, *others = self._rank(situation, best, runners_up, fixed)
        return advice_for(situation, best, others, trap, check, fixed)

    def check(self, moves: Moves, word: str) -> Check:
        """How good the word would be as the next guess."""
        with self._call():
            return self._check(self._after(moves), word)

    def hint(self, moves: Moves = (), level: int = 1, *, word: str | None = None) -> Hint:
        """A hint of level 1, 2 or 3, and the check of your own `word`. No error names a word."""
        if level not in (1, 2, 3):
            raise InputError(f"level must be 1, 2 or 3, not {level!r}")
        with self._call():
            with unspoiled():
                situation = self._after(moves, is_secret=True)
            situation.check_is_open()
            check = None if word is None else self._check(situation, word, share=0.5)
            with self._step(2 / 3):
                best = self._planner.best(situation, exact=True)
            with self._step():
                trap = find_trap(self._planner, situation, best, may_search=True)
        return hint_for(situation, best, trap, level, check)

    def review(self, guesses: Moves, *, familiar: bool = True) -> Review:
        """Grade a finished game. The best `familiar` guesses take longer than all the rest.

        The last of the `guesses` is the answer, so after a lost game add it as one more, or else
        give every guess its feedback.
        """
        if isinstance(guesses, Situation):
            return review_rows(self, guesses.moves, familiar, guesses.rejected)
        return review_rows(
            self, read_rows(as_texts(guesses), self.game, words_first=True), familiar
        )

    def __repr__(self) -> str:
        return f"<Adviser for {self.game!r}>"

    def _on_thinking_longer(self) -> None:
        """Called before a move takes more than its usual time."""

    def _call(self, seconds: float | None = None) -> AbstractContextManager[None]:
        """A limit that was chosen holds for the whole of a call."""
        limit = self._time_limit if seconds is None else seconds
        return clock.deadline(None if isinstance(limit, _Default) else limit)

    def _step(
        self, share: float = 1, seconds: float = SECONDS_FOR_A_MOVE
    ) -> AbstractContextManager[None]:
        """One step of a call has a share of the chosen limit, or else these seconds of its own."""
        is_default = isinstance(self._time_limit, _Default)
        return clock.deadline(seconds if is_default else share_of_time(share))

    def _after(self, moves: Moves, is_secret: bool = False) -> Situation:
        """The situation after the moves. A secret is kept of the guesses that were not typed."""
        if isinstance(moves, Situation):
            return moves
        situation, has_secret = self._planner.start, False
        for row, (guess, tiles) in enumerate(read_rows(as_texts(moves), self.game), 1):
            if tiles is None:
                message = f"{guess} has no feedback: give its tiles after it, as in GYBBB"
                raise InputError(message, code="no-feedback", word=guess, row=row)
            has_secret |= is_secret and guess is None
            try:
                situation = situation.after(guess or self._implied_guess(situation), tiles)
            except WordleTreeError as error:
                if not has_secret:
                    raise
                message = f"row {row} cannot have been played: give each word before its feedback"
                raise type(error)(message, code=error.code, word=guess, row=row) from None
        return situation

    def _implied_guess(self, situation: Situation) -> str:
        """The guess that was advised, if the advice cannot have depended on the clock."""
        book, row = self._planner.book, len(situation.moves) + 1
        situation.check_is_open()
        if fixed := self._fixed_words(situation):
            return fixed[0]
        if not situation.rejected and (guess := book.guess(situation)):
            return guess
        best = self._choose(situation, share=0.5)
        if best.source == "tree" or best.proved or best.guess == book.trusted_guess(situation):
            return best.guess
        message = f"row {row} is off the tree: give the word that you played before it"
        raise InputError(message, code="no-guess", row=row)

    def _fixed_words(self, situation: Situation) -> tuple[str, ...]:
        """The rest of the opening. It ends where the player leaves it or a word is forbidden."""
        played = tuple(guess for guess, _ in situation.moves)
        rest = self._opening[len(played) :] if played == self._opening[: len(played)] else ()
        rest = tuple(takewhile(lambda word: word not in situation.rejected, rest))
        return rest if rest and situation.allows(rest[0]) else ()

    def _choose(
        self, situation: Situation, think: float | None = None, share: float = 1
    ) -> Outlook:
        fixed = self._fixed_words(situation)
        if think is not None:
            return self._planner.best(situation, *fixed, again=True)
        is_vain = not situation.moves and is_never_safe(self.game)
        with self._step(share, 0 if is_vain else SECONDS_FOR_A_MOVE):
            best = self._planner.best(situation, *fixed)
        is_in_doubt = best.late and not best.proved and best.source == "search"
        may_go_on = isinstance(self._time_limit, _Default) and not (fixed or is_vain)
        if not (is_in_doubt and may_go_on and situation.guesses_left):
            return best
        self._on_thinking_longer()
        with clock.deadline(SECONDS_TO_AVOID_A_LOSS - SECONDS_FOR_A_MOVE):
            return self._planner.best(situation)

    def _rank(self, situation: Situation, best: Outlook, count: int, fixed: bool) -> list[Outlook]:
        """The move and `count` others. One takes the place of a hurried move that is worse."""
        ranked = list(islice(self._planner.book.openers(situation), count + 1))
        if ranked and self._planner.book.ranks_by_all_words(situation):
            ranked = [replace(each, bound=()) for each in ranked]
        ranked = ranked or self._planner.rank(situation, best, count + 1)
        others = [other for other in ranked if other.guess != best.guess][:count]
        is_open = best.source == "search" and not best.proved and not fixed
        if others and is_open and others[0].merit < best.merit:
            return [others[0].against(), *sorted([best, *others[1:]], key=lambda each: each.merit)]
        return [best, *others]

    def _check(self, situation: Situation, word: str, share: float = 1) -> Check:
        if not isinstance(word, str):
            raise InputError(f"the word to check must be a str, not {word!r}")
        situation.check_is_open()
        guess, spellings = as_held(self.game, word), self.game.spellings
        try:
            situation.check(word)
        except InputError as error:
            return Check(guess, False, reason=error.code, _spellings=spellings)
        with self._step(share, SECONDS_FOR_A_REVIEW):
            return check_for(compare(self._planner, situation, guess, last_share=1))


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


def planner_of(adviser: Adviser) -> Planner:
    """For the package's own commands."""
    return adviser._planner


def review_rows(
    adviser: Adviser, rows: Sequence[Row], familiar: bool, rejected: Iterable[str] = ()
) -> Review:
    planner = adviser._planner
    with adviser._call(), adviser._step(seconds=SECONDS_FOR_A_REVIEW):
        return review(planner, planner.start.rejecting(rejected), rows, familiar)


def losing_opener(adviser: Adviser) -> tuple[str, str | None] | None:
    """The player's opener if the mode lets it lose, with a similar one that cannot."""
    planner, opening = adviser._planner, adviser._opening
    if not opening or adviser.game.mode == "normal" or not planner.start.allows(opening[0]):
        return None
    with adviser._call(), adviser._step(seconds=SECONDS_TO_AVOID_A_LOSS):
        return opener_risk(planner, opening[0])


def _clean(game: Game) -> Game:
    return replace(game, vocabulary=named_vocabulary("clean", game.answers, game.guesses))


def _checked_opening(game: Game, words: list[str]) -> tuple[str, ...]:
    opening = tuple(check_guess(game, word) for word in words)
    if len(set(opening)) < len(opening):
        raise InputError("the opening plays a word twice: give each word once", code="bad-opening")
    if len(opening) > game.max_guesses:
        message = f"the opening is longer than the limit of {game.max_guesses}: drop a word"
        raise InputError(message, code="bad-opening")
    return opening
