"""A game: the word lists, the rules in force and how likely each answer is."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from wordle_tree.game.rules import Mode


@dataclass(frozen=True, repr=False)
class Game:
    """Make one with `load_game`, which checks and normalises every field.

    `answers` and `guesses` are sorted, lower case and free of repeats, and `guesses` includes
    the answers. `weights` runs parallel to `answers`; None means equally likely. `notes` tells a
    person what was decided while the lists were read.
    """

    name: str
    answers: tuple[str, ...]
    guesses: tuple[str, ...]
    mode: Mode = "normal"
    max_guesses: int = 6
    weights: tuple[int, ...] | None = None
    notes: tuple[str, ...] = field(default=(), compare=False)

    @property
    def length(self) -> int:
        """The number of letters in each word."""
        return len(self.answers[0])

    def weight_by_answer(self) -> dict[str, int]:
        """Each answer's integer weight: 1 where the game has no weights."""
        weights: Iterable[int] = self.weights or [1] * len(self.answers)
        return dict(zip(self.answers, weights, strict=True))

    def __repr__(self) -> str:
        weighted = ", weighted" if self.weights else ""
        return (
            f"<Game {self.name}: {len(self.answers)} answers, {len(self.guesses)} guesses, "
            f"{self.mode} mode, limit {self.max_guesses}{weighted}>"
        )
