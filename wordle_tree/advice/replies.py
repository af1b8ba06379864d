"""Turns outlooks into what an adviser replies."""

from dataclasses import replace

from wordle_tree.advice.advice import Advice, Check, Hint, RunnerUp
from wordle_tree.advice.outlook import Outlook
from wordle_tree.advice.review import Pair
from wordle_tree.advice.situation import Situation, nameable
from wordle_tree.advice.traps import Trap
from wordle_tree.game.rules import fits

_LETTERS_IN_A_HINT = 3


def advice_for(
    situation: Situation,
    best: Outlook,
    others: list[Outlook],
    trap: Trap,
    check: Check | None,
    fixed: bool,
) -> Advice:
    def runner_up(other: Outlook) -> RunnerUp:
        figures = other.expected - best.expected, other.expected, other.worst, other.chance
        return RunnerUp(
            other.guess, *figures, other.proved, _lost(other, situation), _early(other, situation)
        )

    return Advice(
        guess=best.guess or None,
        moves=situation.moves,
        candidates=nameable(situation.candidates),
        unlisted=() if situation.widened else situation.others,
        widened=situation.widened,
        guesses_left=situation.guesses_left,
        expected=best.expected,
        worst=best.worst,
        chance=best.chance,
        probe=not situation.solved and best.guess not in situation.weights,
        source=best.source,
        proved=best.proved,
        runners_up=tuple(map(runner_up, others)),
        remaining=len(situation.candidates),
        lost=_lost(best, situation),
        scope=best.scope,
        objective=best.objective,
        fixed=fixed,
        within=situation.within,
        chance_within=_early(best, situation),
        trap=trap.found,
        trap_guess=trap.guess,
        trap_pattern=trap.pattern,
        check=check,
        _spellings=situation.game.spellings,
    )


def check_for(pair: Pair) -> Check:
    situation, guess = pair.situation, pair.played.guess
    return Check(
        guess=guess,
        legal=True,
        fits=fits(guess, situation.moves, situation.game.feedback),
        cost=pair.cost,
        skill=pair.skill,
        chance=pair.played.chance,
        best_chance=pair.best.chance,
        proved=pair.is_exact,
        chance_within=_early(pair.played, situation),
        loses=nameable(pair.played.late),
        _spellings=situation.game.spellings,
    )


def hint_for(
    situation: Situation, best: Outlook, trap: Trap, level: int, check: Check | None
) -> Hint:
    return Hint(
        remaining=len(situation.candidates),
        trap=trap.found,
        probe=best.guess not in situation.weights,
        widened=situation.widened,
        proved=best.proved and best.scope == "all",
        letters=_letters_to_test(best.guess, situation) if level > 1 else None,
        first_letter=best.guess[0] if level > 2 else None,
        check=check and replace(check, loses=None),
    )


def _letters_to_test(guess: str, situation: Situation) -> tuple[str, ...]:
    """The guess's untried letters that most candidates hold; too few to spell it."""
    untried = sorted(set(guess).difference(*(played for played, _ in situation.moves)))
    untried.sort(key=lambda letter: -sum(letter in word for word in situation.candidates))
    return tuple(sorted(untried[: min(_LETTERS_IN_A_HINT, len(guess) - 1)]))


def _early(outlook: Outlook, situation: Situation) -> float | None:
    if situation.within is None:
        return None
    is_in_time = len(situation.moves) + (not situation.solved) <= situation.within
    return (
        outlook.early if situation.guesses_to_aim and outlook.guess else outlook.chance * is_in_time
    )


def _lost(outlook: Outlook, situation: Situation) -> int:
    return outlook.risk if situation.game.safe else len(outlook.late)
