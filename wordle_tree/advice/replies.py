"""What an adviser says about one move. Each reply is a view of the `Choice` that it found."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from wordle_tree.advice.review import Graded
from wordle_tree.advice.traps import Trap
from wordle_tree.game.objectives import Aimed, Figures, Objective, ObjectiveName, Scope
from wordle_tree.game.rules import Move, fits
from wordle_tree.game.serialise import plain
from wordle_tree.game.vocabulary import likely_words, nameable
from wordle_tree.search.position import Position
from wordle_tree.search.results import Choice

_LETTERS_IN_A_HINT = 3


@dataclass(frozen=True, kw_only=True)
class _Reply(Aimed):
    aim: Objective = field(default=Objective(), repr=False)
    figures: Figures = field(default_factory=dict, repr=False, hash=False)
    _spellings: tuple[str, ...] = field(default=(), repr=False, compare=False)


def _about(choice: Choice) -> dict[str, Any]:
    """The fields that advice, runners-up and checks all take from a choice."""
    return {
        "guess": choice.guess,
        "chance": choice.chance,
        "lost": choice.misses,
        "aim": choice.aim,
        "figures": choice.figures,
        "_spellings": choice.position.whole_game.spellings,
    }


@dataclass(frozen=True)
class RunnerUp(_Reply):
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


@dataclass(frozen=True)
class Check(_Reply):
    """A word of the player's own against the best one, each with the best play after it.

    Attributes:
        legal: Whether the game takes the word here. If not, the `reason` is an error's code, and
            the word has no figures.
        fits: Whether the word gives all the feedback so far, so that it could be the answer.
        cost: The guesses that it loses on average. `skill` says the same from 0 to 99.
        chance: Of winning in time with it. `best_chance` is that of the best guess.
        proved: Whether the cost is exact.
        lost: How many candidates, or in a safe game legal words, would be found too late.
            `best_lost` counts those of the best guess.
        loses: Those words. None in a hint, which names no word.
    """

    guess: str
    legal: bool
    fits: bool = False
    cost: float | None = None
    skill: int | None = None
    chance: float | None = None
    best_chance: float | None = None
    proved: bool = False
    reason: str | None = None
    lost: int = 0
    best_lost: int = 0
    loses: tuple[str, ...] | None = ()

    def as_dict(self) -> dict[str, Any]:
        """The `check` that `next --word --json` prints."""
        values = plain(self, self._spellings)
        return {key: each for key, each in values.items() if (key, each) != ("loses", None)}


@dataclass(frozen=True)
class Hint:
    """A nudge that names no word but the player's own, and never spells the answer.

    Attributes:
        remaining: How many likely words are left or, if `widened`, how many unlikely ones.
        trap: As in `Advice`.
        probe: Whether the best guess is one that cannot be the answer.
        proved: Whether that guess is proved best.
        chance: Of winning in time with the best play. `lost` and `objective` are as in `Advice`.
        letters: From level 2, up to three of its letters that are untried, in alphabetical order.
        first_letter: At level 3, its first letter, unless that would give the word away.
    """

    remaining: int
    trap: bool | None
    probe: bool
    widened: bool
    proved: bool
    chance: float = 1.0
    lost: int = 0
    letters: tuple[str, ...] | None = None
    first_letter: str | None = None
    check: Check | None = None
    objective: ObjectiveName = "expected"

    def as_dict(self) -> dict[str, Any]:
        """What `hint --json` prints."""
        return plain(self)


@dataclass(frozen=True, repr=False)
class Advice(_Reply):
    """The next guess, or None once the game is won. Its figures hold if a candidate is the answer.

    Attributes:
        moves: The game so far, with every guess filled in. `assumed` has the rows, counted from 1,
            for which only feedback was given, so that the advised guess was taken.
        candidates: The listed answers that fit or, if `widened`, the legal words; likeliest first.
            Offensive words are left out while another fits, and `remaining` counts them too.
        unlisted: The legal words that fit but are not candidates, without the offensive ones.
        expected: The mean of the guesses still needed, this one included. `worst` is the most.
        chance: Of winning within the `guesses_left`. `lost` counts the candidates, or in a safe
            game the legal words, that may be found too late.
        probe: Whether the guess is not a candidate.
        proved: Whether no play in the `scope` is better by the `objective`. From a tree this is
            what its file claims.
        scope: "all", or "opening" if only play that starts with the same words was compared.
        objective: "expected" if the proof is about the mean, "within" if it is about the
            `chance_within` so many guesses, "points" if it is about the `expected_points`, and
            "misses" if it says only that no play loses less.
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
    remaining: int
    chance: float
    source: Literal["tree", "search"]
    expected: float = 0.0
    worst: int = 0
    probe: bool = False
    proved: bool = True
    runners_up: tuple[RunnerUp, ...] = ()
    lost: int = 0
    scope: Scope = "all"
    objective: ObjectiveName = "expected"
    fixed: bool = False
    trap: bool | None = False
    trap_guess: str | None = None
    trap_pattern: str | None = None
    check: Check | None = None
    assumed: tuple[int, ...] = field(default=(), compare=False)

    def as_dict(self) -> dict[str, Any]:
        """What `next --json` prints."""
        moves = [{"guess": guess, "feedback": tiles} for guess, tiles in self.moves]
        return plain(self, self._spellings, moves=moves, unlisted=len(self.unlisted))

    def __repr__(self) -> str:
        if self.guess is None:
            return f"<Advice: solved in {len(self.moves)}>"
        risk = f", {self.chance:.1%} to win" if self.chance < 1 else ""
        scope = " for this opening" if self.scope == "opening" else ""
        own = f" {self.aim.key}" if self.aim.settings and self.objective == self.aim.name else ""
        aim = " safest" if self.objective == "misses" else own
        claim = f"proved{scope}{aim}" if self.proved else "not proved"
        return (
            f"<Advice {self.guess}: {self.remaining} left, {self.expected:.2f} more guesses{risk}, "
            f"{claim}>"
        )


def advice_for(best: Choice, others: Sequence[Choice], trap: Trap) -> Advice:
    position = best.position
    # A safe game that cannot be saved now may be later, by a play that takes all the guesses left.
    may_change = position.whole_game.safe and best.late
    return Advice(
        **_about(best) | _standing(position),
        expected=best.mean,
        worst=max(best.worst, position.guesses_left) if may_change else best.worst,
        probe=best.guess not in position.weights,
        source="tree" if best.source == "tree" else "search",
        proved=best.proved,
        scope=best.scope,
        objective=best.objective,
        runners_up=tuple(
            RunnerUp(
                **_about(other),
                cost=other.mean - best.mean,
                expected=other.mean,
                worst=other.worst,
                proved=other.proved,
            )
            for other in others
        ),
        trap=trap.found,
        trap_guess=trap.guess,
        trap_pattern=trap.pattern,
    )


def advice_when_solved(position: Position, aim: Objective) -> Advice:
    game, played = position.whole_game, len(position.moves)
    return Advice(
        guess=None,
        **_standing(position),
        chance=float(played <= game.max_guesses),
        source="tree",  # Nothing was searched.
        aim=aim,
        figures=aim.figures([(1, played if played <= game.max_guesses else math.inf)]),
        _spellings=game.spellings,
    )


def _standing(position: Position) -> dict[str, Any]:
    widened = position.whole_game.widened
    return {
        "moves": position.moves,
        "candidates": nameable(position.candidates),
        "unlisted": () if widened else likely_words(position.whole_game, position.unlisted),
        "widened": widened,
        "guesses_left": position.guesses_left,
        "remaining": len(position.candidates),
    }


def check_for(graded: Graded) -> Check:
    played, position = graded.played, graded.played.position
    return Check(
        **_about(played),
        legal=True,
        fits=fits(played.guess, position.moves, position.whole_game.feedback),
        cost=graded.cost,
        skill=graded.skill,
        best_chance=graded.best.chance,
        best_lost=graded.best.misses,
        proved=graded.doubt is None,
        loses=nameable(played.late),
    )


def hint_for(best: Choice, trap: Trap, level: int, check: Check | None) -> Hint:
    position, guess = best.position, best.guess
    words, tried = position.candidates, set("".join(played for played, _ in position.moves))
    # A hint keeps back at least one letter of a word that it could give away.
    secret = guess if guess in words else words[0] if len(words) == 1 else None

    def spells_it(letters: Sequence[str]) -> bool:
        return tried.union(letters).issuperset(secret or guess)

    untried = sorted(set(guess) - tried)
    untried.sort(key=lambda letter: -sum(letter in word for word in words))
    letters = untried[: min(_LETTERS_IN_A_HINT, len(guess) - 1)]
    while secret and letters and spells_it(letters):
        letters.pop()
    has_initial = level > 2 and not (secret and spells_it([*letters, guess[0]]))
    return Hint(
        remaining=len(words),
        trap=trap.found,
        probe=guess not in words,
        widened=position.whole_game.widened,
        proved=best.proved and best.scope == "all",
        chance=best.chance,
        lost=best.misses,
        letters=tuple(sorted(letters)) if level > 1 else None,
        first_letter=guess[0] if has_initial else None,
        check=check and replace(check, loses=None),
        objective=best.objective,
    )
