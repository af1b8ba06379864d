"""What an adviser says about one move: its advice, the check of a word, and a hint."""

from dataclasses import dataclass, field
from typing import Any

from wordle_tree.advice.outlook import Source
from wordle_tree.advice.plain import plain
from wordle_tree.claims import Scope
from wordle_tree.game.objectives import ObjectiveName
from wordle_tree.game.rules import Move


@dataclass(frozen=True)
class RunnerUp:
    """Another guess. It needs `cost` more guesses on average than the advised one.

    `proved` says that no way of going on from this guess is better than the one measured or,
    where some words are `lost`, that none loses less.
    """

    guess: str
    cost: float
    expected: float
    worst: int
    chance: float
    proved: bool
    lost: int = 0
    chance_within: float | None = None


@dataclass(frozen=True)
class Check:
    """A word of the player's own against the best one, each with the best play after it.

    Attributes:
        legal: Whether the game takes the word here. If not, the `reason` is an error's code, and
            the word has no figures.
        fits: Whether the word gives all the feedback so far, so that it could be the answer.
        cost: The guesses that it loses on average. `skill` says the same from 0 to 99.
        chance: Of winning in time with it. `best_chance` is that of the best guess.
        proved: Whether the cost is exact.
        loses: The words that would be found too late. None in a hint, which names no word.
    """

    guess: str
    legal: bool
    fits: bool = False
    cost: float | None = None
    skill: int | None = None
    chance: float | None = None
    best_chance: float | None = None
    proved: bool = False
    chance_within: float | None = None
    reason: str | None = None
    loses: tuple[str, ...] | None = ()
    _spellings: tuple[str, ...] = field(default=(), repr=False, compare=False)

    def as_dict(self) -> dict[str, Any]:
        """The `check` that `next --word --json` prints."""
        values = plain(self, self._spellings)
        return {key: each for key, each in values.items() if (key, each) != ("loses", None)}


@dataclass(frozen=True)
class Hint:
    """A nudge that names no word but the player's own.

    Attributes:
        remaining: How many likely words are left or, if `widened`, how many unlikely ones.
        trap: As in `Advice`.
        probe: Whether the best guess is one that cannot be the answer.
        proved: Whether that guess is proved best.
        letters: From level 2, up to three of its letters that are untried, in alphabetical order.
        first_letter: At level 3, its first letter.
    """

    remaining: int
    trap: bool | None
    probe: bool
    widened: bool
    proved: bool
    letters: tuple[str, ...] | None = None
    first_letter: str | None = None
    check: Check | None = None

    def as_dict(self) -> dict[str, Any]:
        """What `hint --json` prints."""
        return plain(self, ())


@dataclass(frozen=True, repr=False)
class Advice:
    """The next guess, or None once the game is won. Its figures hold if a candidate is the answer.

    Attributes:
        moves: The game so far, with every guess filled in.
        candidates: The listed answers that fit or, if `widened`, the legal words; likeliest first.
            Offensive words are left out while another fits, and `remaining` counts them too.
        unlisted: The legal words that fit but are not candidates, without the offensive ones.
        expected: The mean of the guesses still needed, this one included. `worst` is the most.
        chance: Of winning within the `guesses_left`. `lost` counts the candidates, or in a safe
            game the legal words, that would be found too late.
        probe: Whether the guess is not a candidate.
        proved: Whether no play in the `scope` is better by the `objective`. From a tree this is
            what its file claims.
        scope: "all", or "opening" if only play that starts with the same words was compared.
        objective: "expected" if the proof is about the mean, "within" if it is about the
            `chance_within` so many guesses, and "misses" if it says only that no play loses less.
        fixed: Whether the guess is a word of the player's own opening.
        trap: Whether a win is still certain, but some candidate would give that up. None if time
            ran out, or if only a slow search could tell. `trap_guess` is such a candidate, and
            `trap_pattern` shows the words that are hard to tell apart.
        check: Of the word that was asked about, if one was.
    """

    guess: str | None
    moves: tuple[Move, ...]
    candidates: tuple[str, ...]
    unlisted: tuple[str, ...]
    widened: bool
    guesses_left: int
    expected: float
    worst: int
    chance: float
    probe: bool
    source: Source
    proved: bool
    runners_up: tuple[RunnerUp, ...] = ()
    remaining: int = 0
    lost: int = 0
    scope: Scope = "all"
    objective: ObjectiveName = "expected"
    fixed: bool = False
    within: int | None = None
    chance_within: float | None = None
    trap: bool | None = False
    trap_guess: str | None = None
    trap_pattern: str | None = None
    check: Check | None = None
    _spellings: tuple[str, ...] = field(default=(), compare=False)

    def as_dict(self) -> dict[str, Any]:
        """What `next --json` prints."""
        moves = [{"guess": guess, "feedback": tiles} for guess, tiles in self.moves]
        return plain(self, self._spellings, moves=moves, unlisted=len(self.unlisted))

    def __repr__(self) -> str:
        if self.guess is None:
            return f"<Advice: solved in {len(self.moves)}>"
        risk = f", {self.chance:.1%} to win" * (self.chance < 1)
        claim = "proved" if self.proved else "not proved"
        claim += " for this opening" * (self.proved and self.scope == "opening")
        claim += " safest" * (self.proved and self.objective == "misses")
        claim += f" within {self.within}" * (self.proved and self.objective == "within")
        return (
            f"<Advice {self.guess}: {self.remaining} left, {self.expected:.2f} more guesses{risk}, "
            f"{claim}>"
        )
