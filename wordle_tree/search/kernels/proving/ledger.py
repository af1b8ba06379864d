"""The claims of a proof in the making, and a hash table to find them again.

A claim's key stands for its candidates and hints, which is just what the checker compares.
"""

from wordle_tree.search.jit.compiler import helper, kernel
from wordle_tree.search.jit.primitives import Span, window
from wordle_tree.search.jit.structs import Bytes, Indices, Numbers, Struct
from wordle_tree.search.kernels.core.bounds import excess_of
from wordle_tree.search.kernels.core.legality import key_of
from wordle_tree.search.kernels.core.state import (
    IMPOSSIBLE,
    Subproblem,
    Worker,
    copy_into,
    divide_up,
)
from wordle_tree.search.kernels.scan.excess import excess_unit, least_excess

# A *floor* is a lower bound that the checker finds without a claim. Those worked out here must
# never exceed the checker's own: docs/proofs.md defines both.

SMALL = 12
"""The most answers that the checker applies the candidate rule to."""

FALLS, STAYS, RISES = range(3)
"""What a symmetry does to a word's number in the proof."""


class Checker(Struct):
    """What the checker knows of the game."""

    answers: int  # The rows from here on are the other targets of a safe game.
    branches: int  # No guess has more feedbacks than this, apart from the win.
    symmetries: Bytes  # For each symmetry and column: FALLS, STAYS or RISES.
    commonness: Numbers  # For each word, how often other words ask its questions. Only a guide.


@helper
def answers_in(checker: Checker, position: Subproblem) -> Span[int]:
    members, count = position.members, len(position.members)
    while count > 0 and members[count - 1] >= checker.answers:
        count -= 1
    return window(members, 0, count)


@kernel
def _least_by_candidates(worker: Worker, checker: Checker, position: Subproblem, least: int) -> int:
    """The least of 2W + excess - own weight over the answers, or `least` if that is less."""
    answers = answers_in(checker, position)
    for row in answers:
        base = 2 * position.weight - position.weights[row]
        excess, _ = excess_of(worker, position, answers, row, least - base - 1, IMPOSSIBLE)
        least = min(least, base + excess)
    return least


@kernel
def floor_of(worker: Worker, checker: Checker, position: Subproblem, left: int) -> int:
    """The bound that the checker gives a position that has no claim."""
    counted = depth = room = 0
    width = 1
    for row in position.members:
        if room == 0:
            depth, room, width = depth + 1, width, width * checker.branches
        room -= 1
        counted += depth * position.weights[row]
    if depth > left:
        return IMPOSSIBLE
    if 2 < len(answers_in(checker, position)) <= SMALL:
        return max(counted, _least_by_candidates(worker, checker, position, 2 * position.weight))
    return counted


@kernel
def bound_of_one_scan(worker: Worker, checker: Checker, position: Subproblem) -> int:
    """A bound that the checker's scan confirms with no further claim, given two guesses or more."""
    twice = 2 * position.weight
    if position.left == 2:
        if least_excess(worker, position) > 0:
            return IMPOSSIBLE
        return _least_by_candidates(worker, checker, position, twice)
    if twice == 0:
        return 0
    by_candidate = _least_by_candidates(worker, checker, position, IMPOSSIBLE)
    if by_candidate <= twice:
        return by_candidate
    unit = excess_unit(position)
    enough = divide_up(by_candidate - twice, unit)
    return min(by_candidate, twice + unit * min(enough, least_excess(worker, position)))


SUBSET, CORE, ANSWERS = -1, -2, -3
"""In place of a guess, for a claim on some of its parent's candidates."""

DEPTH, GUESS, WITNESS, BOUND, _LEFT, _KEY_LOW, _KEY_HIGH, _NEXT = range(8)
CLAIM_WORDS = 8


class Ledger(Struct):
    checker: Checker
    earlier: "Ledger"  # The claims of earlier rounds, which no thread changes during this one.
    claims: Numbers  # Each claim before those that it rests on.
    size: int  # The words of `claims` in use.
    listed: Indices  # The candidates of each subset and core.
    listed_size: int
    full: int  # Whether a claim found no room.
    chains: Indices  # For each hash, the end of the latest finished claim that has it, or 0.


@helper
def has_room(ledger: Ledger, position: Subproblem) -> bool:
    ledger.full |= ledger.size == len(ledger.claims)
    ledger.full |= ledger.listed_size + len(position.members) > len(ledger.listed)
    return not ledger.full


@helper
def open_claim(ledger: Ledger, position: Subproblem, depth: int, guess: int, bound: int) -> int:
    """Write a claim down, and return where it starts."""
    claims, at = ledger.claims, ledger.size
    claims[at + DEPTH], claims[at + GUESS], claims[at + BOUND] = depth, guess, bound
    claims[at + WITNESS], claims[at + _LEFT] = position.members[0] * (guess >= 0), 0
    if ANSWERS < guess < 0:
        claims[at + WITNESS] = len(position.members)
        copy_into(
            window(ledger.listed, ledger.listed_size, len(position.members)), position.members
        )
        ledger.listed_size += len(position.members)
    ledger.size += CLAIM_WORDS
    return at


@helper
def _link(ledger: Ledger, at: int) -> None:
    chain = ledger.claims[at + _KEY_LOW] & (len(ledger.chains) - 1)
    ledger.claims[at + _NEXT], ledger.chains[chain] = ledger.chains[chain], at + CLAIM_WORDS


@helper
def close_claim(worker: Worker, ledger: Ledger, position: Subproblem, left: int, at: int) -> None:
    """Let later claims use this one, now that all that it rests on is written."""
    low, high = key_of(worker, position, position.members)
    claims = ledger.claims
    claims[at + _KEY_LOW], claims[at + _KEY_HIGH], claims[at + _LEFT] = low, high, left
    _link(ledger, at)


@kernel
def link_claims(ledger: Ledger, start: int) -> None:
    """Enter the finished claims that were copied in from `start` on."""
    for at in range(start, ledger.size, CLAIM_WORDS):
        if ledger.claims[at + _LEFT] > 0:
            _link(ledger, at)


@helper
def _best_in(ledger: Ledger, low: int, high: int, left: int) -> int:
    claims, best = ledger.claims, 0
    end = ledger.chains[low & (len(ledger.chains) - 1)]
    while end:
        at = end - CLAIM_WORDS
        same = claims[at + _KEY_LOW] == low and claims[at + _KEY_HIGH] == high
        if same and claims[at + _LEFT] >= left:
            best = max(best, claims[at + BOUND])
        end = claims[at + _NEXT]
    return best


@helper
def _best_on(
    worker: Worker, ledger: Ledger, rows: Span[int], position: Subproblem, left: int
) -> int:
    low, high = key_of(worker, position, rows)
    return max(_best_in(ledger, low, high, left), _best_in(ledger.earlier, low, high, left))


@kernel
def claimed(worker: Worker, ledger: Ledger, position: Subproblem, left: int) -> int:
    """The best bound that a finished claim gives an identified position, or just its answers."""
    best = _best_on(worker, ledger, position.members, position, left)
    answers = answers_in(ledger.checker, position)
    if len(answers) < len(position.members):
        return max(best, _best_on(worker, ledger, answers, position, left))
    return best
