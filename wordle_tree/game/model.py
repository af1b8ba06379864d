"""A game: the word lists, the rules in force and how likely each answer is."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from wordle_tree.game.rules import Feedback, Mode

STAKE_OF_ANY_WORD = 1000
"""In a widened game, this is added to each usage weight (1 to 1000) in choosing what to risk.
Without it, one common word would outweigh hundreds of rare ones."""


@dataclass(frozen=True, repr=False)
class Game:
    """Make one with `load_game`, which checks and normalises every field.

    `answers` and `guesses` are sorted, lower case and free of repeats, and `guesses` includes
    the answers. `weights` runs parallel to `answers`; None means equally likely. `notes` tells a
    person what was decided while the lists were read.

    `vocabulary` holds the sorted words that may be advised, the answers among them; None means
    every guess. In a `safe` game every guess may be the answer and must be won within the limit,
    though only the answers count in the mean. `spellings` holds the accented forms of words that
    are matched without their accents. `candidates_only` holds the sorted answers that may be
    advised only while they may be the answer.

    `excluded` words are taken for the answer only when nothing else fits. An adviser sets the last
    two fields. `rejected` words were taken out of the lists. In a `widened` game no listed answer
    fits, and the answers are the other legal words that do.
    """

    name: str
    answers: tuple[str, ...]
    guesses: tuple[str, ...]
    mode: Mode = "normal"
    max_guesses: int = 6
    weights: tuple[int, ...] | None = None
    notes: tuple[str, ...] = field(default=(), compare=False)
    vocabulary: tuple[str, ...] | None = None
    safe: bool = False
    feedback: Feedback = "tiles"
    spellings: tuple[str, ...] = field(default=(), compare=False)
    candidates_only: tuple[str, ...] = ()
    excluded: frozenset[str] = field(default=frozenset(), compare=False)
    rejected: frozenset[str] = field(default=frozenset(), compare=False)
    widened: bool = field(default=False, compare=False)

    @property
    def length(self) -> int:
        """The number of letters in each word."""
        return len((self.answers or self.guesses)[0])

    @property
    def targets(self) -> tuple[str, ...]:
        """The words that a strategy must find: the answers, or in a safe game every guess."""
        return self.guesses if self.safe else self.answers

    @cached_property
    def probes(self) -> frozenset[str]:
        """The words that a strategy may play even where they cannot be the answer."""
        return frozenset(self.vocabulary or self.guesses).difference(self.candidates_only)

    def may_choose(self, word: str, targets: Collection[str]) -> bool:
        """Whether a strategy may choose the word where these targets are left, if the mode allows.

        A word outside the vocabulary is a last resort: it must fit, and no word inside may.
        """
        if word in self.probes:
            return True
        if word not in targets:
            return False
        only = self.candidates_only
        return word in only or not any(each in self.probes or each in only for each in targets)

    def loss(self, weights: Collection[int]) -> tuple[int, int]:
        """What it costs to lose words of these weights. The first figure that differs decides."""
        if self.safe:  # The listed answers come first, and then each legal word counts as one.
            return 0 if self.widened else sum(weights), len(weights)
        stake = STAKE_OF_ANY_WORD if self.widened else 0
        return sum(weights) + stake * len(weights), len(weights) > 0

    def weight_by_answer(self) -> dict[str, int]:
        """Each answer's integer weight: 1 where the game has no weights."""
        weights: Iterable[int] = self.weights or [1] * len(self.answers)
        return dict(zip(self.answers, weights, strict=True))

    def __repr__(self) -> str:
        unusual = {
            "weighted": self.weights,
            f"advising {len(self.vocabulary or ())}": self.vocabulary,
            "safe": self.safe,
            "pegs": self.feedback == "pegs",
        }
        others = "".join(f", {rule}" for rule, applies in unusual.items() if applies)
        return (
            f"<Game {self.name}: {len(self.answers)} answers, {len(self.guesses)} guesses, "
            f"{self.mode} mode, limit {self.max_guesses}{others}>"
        )
