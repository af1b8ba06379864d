"""Where a player's game stands: the moves so far, and the words that still fit."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import filterfalse

from wordle_tree.errors import InputError, NoWordFitsError
from wordle_tree.game.bundled import bundled_lists, usage_weights
from wordle_tree.game.mistakes import explain_misfit
from wordle_tree.game.model import Game
from wordle_tree.game.rules import Feedback, Move, is_legal, is_win, respond
from wordle_tree.game.vocabulary import offensive_words
from wordle_tree.game.words import as_held, check_guess

STAKE_OF_ANY_WORD = 1000
"""Added to each usage weight (1 to 1000) when choosing which unlisted words to risk losing."""

_usage = cache(usage_weights)


@dataclass(frozen=True)
class Situation:
    """`listed` are the game's answers that fit the moves, and `unlisted` its other words that do.

    A `rejected` word is neither a guess nor the answer. An `excluded` word, like an offensive one
    that is not listed, becomes a candidate only when nothing else fits. Unlike a position of the
    solver, a situation needs no numba and goes on when the answers or the guesses have run out.
    The player aims to win `within` so many guesses, if that is set.
    """

    game: Game
    moves: tuple[Move, ...]
    listed: tuple[str, ...]
    unlisted: tuple[str, ...]
    rejected: frozenset[str] = frozenset()
    excluded: frozenset[str] = frozenset()
    within: int | None = None
    allows_offensive: bool = False

    @classmethod
    def start(
        cls,
        game: Game,
        excluded: Iterable[str] = (),
        within: int | None = None,
        allows_offensive: bool = False,
    ) -> "Situation":
        ruled_out = frozenset(as_held(game, word) for word in excluded)
        listed = _without(game.answers, ruled_out)
        unlisted = _without(game.guesses, frozenset(listed))
        return cls(game, (), listed, unlisted, frozenset(), ruled_out, within, allows_offensive)

    @property
    def solved(self) -> bool:
        return bool(self.moves) and is_win(self.moves[-1][1])

    @property
    def widened(self) -> bool:
        """Whether the answer must lie outside the game's list."""
        return not self.listed

    @property
    def guesses_left(self) -> int:
        return max(0, self.game.max_guesses - len(self.moves))

    @property
    def guesses_to_aim(self) -> int:
        """Those left for the win that the player aims at; 0 without one, or when any win is one."""
        left = (self.within or 0) - len(self.moves)
        return left if 0 < left < self.guesses_left else 0

    @cached_property
    def others(self) -> tuple[str, ...]:
        """The unlisted words that fit, and are neither excluded nor offensive."""
        return _without(self.unlisted, self.excluded | offensive_words())

    @property
    def targets(self) -> tuple[str, ...]:
        """The words to be won in time: the candidates, or in a safe game every word that fits."""
        return self.listed + self.unlisted if self.game.safe else self.candidates

    @cached_property
    def weights(self) -> dict[str, int]:
        """How likely each candidate is, in alphabetical order. They are never all zero."""
        if self.widened:
            words = self.others or nameable(self.unlisted)
            return {word: _usage().get(word, 1) for word in words}
        known = self.game.weight_by_answer() if self.game.weights else {}
        if not any(map(known.get, self.listed)):
            return dict.fromkeys(self.listed, 1)
        return {word: known[word] for word in self.listed}

    @cached_property
    def stakes(self) -> dict[str, int]:
        """What losing to each candidate costs.

        Usage weights would give up hundreds of rare words for one common one. With stakes, the
        commonest word is worth two of the rarest.
        """
        extra = STAKE_OF_ANY_WORD * self.widened
        return {word: weight + extra for word, weight in self.weights.items()}

    @cached_property
    def candidates(self) -> tuple[str, ...]:
        """The words that the answer is taken to be among, likeliest first."""
        return tuple(sorted(self.weights, key=self.weights.__getitem__, reverse=True))

    def allows(self, guess: str) -> bool:
        """Whether the game would take this word from its list here."""
        return guess not in self.rejected and is_legal(guess, self.moves, self.game.mode)

    def may_advise(self, guess: str) -> bool:
        """Whether the word is in the vocabulary or a candidate, and offends nobody needlessly."""
        is_clean = self.allows_offensive or guess not in offensive_words()
        if guess in self.weights:
            return is_clean or guess in nameable(self.candidates)
        game = self.game
        if _holds(game.candidates_only, guess):
            return False
        is_shunned = not is_clean and _holds(game.answers, guess)
        return _holds(game.vocabulary or game.guesses, guess) and not is_shunned

    @property
    def advisable(self) -> list[str] | None:
        """The words that may be advised here, or None if the solver would choose among the same."""
        if self.allows_offensive or offensive_words().isdisjoint(self.game.answers):
            return None  # Some lists have offensive answers, and a vocabulary holds every answer.
        return [word for word in self.game.guesses if self.may_advise(word) and self.allows(word)]

    def check_is_open(self) -> None:
        if self.solved:
            message = f"the game was won in row {len(self.moves)}: give nothing after it"
            raise InputError(message, code="game-over", row=len(self.moves) + 1)

    def check(self, word: str) -> str:
        """`word` as the game spells it. Raises InputError unless it may be played here."""
        guess, mode, now = check_guess(self.game, word), self.game.mode, len(self.moves) + 1
        self.check_is_open()
        if guess in self.rejected:
            message = f"{guess} was rejected, so it cannot have been played: drop one"
            raise InputError(message, code="rejected", word=guess, row=now)
        for row, move in enumerate(self.moves, 1):
            if not is_legal(guess, [move], mode):
                raise InputError(
                    f"{mode} mode does not allow {guess} after row {row}, {' '.join(move)}: "
                    "check both rows, or use --mode normal",
                    code="breaks-hard-mode",
                    word=guess,
                    row=now,
                )
        return guess

    def after(self, word: str, tiles: str) -> "Situation":
        """The situation after one more move. Raises InputError and NoWordFitsError."""
        move, rule = (self.check(word), tiles), self.game.feedback
        moves = (*self.moves, move)
        listed, unlisted = _fitting(self.listed, move, rule), _fitting(self.unlisted, move, rule)
        if not listed and not unlisted:
            message = explain_misfit(self.game, moves, self.rejected)
            raise NoWordFitsError(message, word=move[0], row=len(moves))
        return replace(self, moves=moves, listed=listed, unlisted=unlisted)

    def rejecting(self, words: Iterable[str]) -> "Situation":
        """The situation without words that the game refuses. Raises as `after` does."""
        rejected = self.rejected.union(check_guess(self.game, word) for word in words)
        listed, unlisted = _without(self.listed, rejected), _without(self.unlisted, rejected)
        if not listed and not unlisted:
            raise NoWordFitsError(explain_misfit(self.game, self.moves, rejected))
        return replace(self, listed=listed, unlisted=unlisted, rejected=rejected)


def is_never_safe(game: Game) -> bool:
    """Whether the game asks for what a search of every opener has ruled out: see the benchmarks."""
    is_tight = game.safe and game.mode != "normal" and game.max_guesses <= 6
    return is_tight and game.guesses == bundled_lists("nyt")[1]


def nameable(words: tuple[str, ...]) -> tuple[str, ...]:
    """The words that are not offensive, or all of them if there is no other."""
    return _without(words, offensive_words()) or words


def likeliest_first(words: Iterable[str], situation: Situation) -> list[str]:
    """The words by their weight as candidates, and then by how common they are in English."""
    return sorted(words, key=lambda word: (-situation.weights.get(word, 0), -_usage().get(word, 0)))


def _holds(sorted_words: tuple[str, ...], word: str) -> bool:
    place = bisect_left(sorted_words, word)
    return word in sorted_words[place : place + 1]


def _without(words: tuple[str, ...], unwanted: frozenset[str]) -> tuple[str, ...]:
    return tuple(filterfalse(unwanted.__contains__, words)) if unwanted else words


def _fitting(words: Iterable[str], move: Move, rule: Feedback) -> tuple[str, ...]:
    """The words that give this feedback. Three quick tests settle that unless a letter repeats."""
    guess, tiles = move
    if rule == "tiles":
        marks = list(zip(*move, strict=True))
        revealed = {letter for letter, tile in marks if tile != "B"}
        places = re.compile(
            "".join(f"[{'^' * (tile != 'G')}{re.escape(each)}]" for each, tile in marks)
        )
        words = filter((set(guess) - revealed).isdisjoint, words)
        words = filter(places.fullmatch, filter(revealed.issubset, words))
        if len(set(guess)) == len(guess):
            return tuple(words)
    return tuple(word for word in words if respond(guess, word, rule) == tiles)
