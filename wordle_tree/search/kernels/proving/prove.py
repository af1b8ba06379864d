"""Writes the claims that show a true bound to the checker.

The search only says what is true. What needs a claim is decided by the checker's rules alone
(docs/proofs.md), so the search may prune in any way it likes. Each kernel returns whether it wrote
all that is needed: it fails on a stop, on a full ledger, or if the bound is false.
"""

from wordle_tree.search.jit.compiler import helper, kernel, scoped_helper, scoped_kernel
from wordle_tree.search.jit.primitives import Span, clear, window
from wordle_tree.search.jit.structs import Bytes, Indices, Numbers, Struct
from wordle_tree.search.kernels.core.branch import fits_limit, infeasible_family, solve
from wordle_tree.search.kernels.core.legality import identify, legal_columns
from wordle_tree.search.kernels.core.parts import partition, weigh, with_measure
from wordle_tree.search.kernels.core.state import (
    FITS,
    IMPOSSIBLE,
    TOTAL,
    UNLIMITED,
    Subproblem,
    Worker,
    copy_into,
    count_askers,
    divide_up,
    has_bit,
)
from wordle_tree.search.kernels.proving.ledger import (
    ANSWERS,
    CORE,
    FALLS,
    STAYS,
    SUBSET,
    Checker,
    Ledger,
    answers_in,
    bound_of_one_scan,
    claimed,
    close_claim,
    floor_of,
    has_room,
    open_claim,
)
from wordle_tree.search.kernels.prune.families import new_subset
from wordle_tree.search.kernels.scan.excess import excess_unit, least_excess, measure_excesses

# Small subsets make a proof of infeasibility short.
#
# An infeasible *family* makes its whole position infeasible. A *core* is infeasible with one guess
# fewer, and so refutes every guess that leaves it in one part.


@kernel
def smaller_infeasible_family(worker: Worker, position: Subproblem) -> Subproblem:
    """A smaller family that no tree solves, in the arena, or else one of the position's size."""
    return infeasible_family(worker, position) if position.left > 2 else position


@scoped_kernel
def has_infeasible_family(worker: Worker, position: Subproblem) -> bool:
    return len(smaller_infeasible_family(worker, position).members) < len(position.members)


@kernel
def has_no_tree(worker: Worker, position: Subproblem) -> bool:
    return not fits_limit(worker, position, -1)


@helper
def _subset(
    worker: Worker, position: Subproblem, rows: Span[int], measure: int, left: int
) -> Subproblem:
    """Some of the position's candidates under the position's own facts, in the arena."""
    subset = new_subset(worker, position, rows, FITS)
    weigh(subset)
    identify(worker, subset)
    return with_measure(worker, subset, measure, left, left)


@kernel
def answers_alone(worker: Worker, checker: Checker, position: Subproblem) -> Subproblem:
    """An identified position of some weight, without the other targets of a safe game."""
    answers = _subset(worker, position, answers_in(checker, position), TOTAL, position.left)
    answers.is_relaxed, answers.has_key = position.is_relaxed, 0  # It loses no guess.
    identify(worker, answers)
    return answers


@scoped_kernel
def _least_typical(worker: Worker, checker: Checker, core: Subproblem, needed: Bytes) -> int:
    """The index of the member least like the others, of those not known to be needed, or -1.

    Among equals, as in a family, it is the one whose questions the most guesses ask.
    """
    askers = count_askers(worker, core)
    choice, least = -1, IMPOSSIBLE
    for index in range(len(core.members)):
        row, likeness = core.members[index], 0
        for question in worker.questions_of(core.matrix.guesses[row]):
            likeness += askers[question]
        likeness = (likeness << 32) - checker.commonness[row]
        if likeness < least and not needed[row]:
            choice, least = index, likeness
    return choice


@scoped_helper
def _stays_infeasible(worker: Worker, core: Subproblem, rows: Span[int]) -> bool:
    trial = _subset(worker, core, rows, FITS, core.left)
    return least_excess(worker, trial) > 0 if core.left == 2 else has_no_tree(worker, trial)


@kernel
def shrunk(worker: Worker, checker: Checker, core: Subproblem) -> Subproblem:
    """A minimal infeasible subset. It keeps similar words, which most guesses leave together.

    It overwrites the core's members.
    """
    size = len(core.members)
    needed = clear(worker.arena.new_bytes(core.members[size - 1] + 1))
    spare = worker.arena.new_indices(size)
    while len(core.members) > core.left + 1:  # Any fewer could be tried in turn.
        dropped, rows = _least_typical(worker, checker, core, needed), core.members
        if dropped < 0:
            break
        for index in range(len(rows) - 1):
            spare[index] = rows[index + (index >= dropped)]
        if _stays_infeasible(worker, core, window(spare, 0, len(rows) - 1)):
            core.members = copy_into(
                window(rows, 0, len(rows) - 1), window(spare, 0, len(rows) - 1)
            )
        else:
            needed[rows[dropped]] = 1
    return _subset(worker, core, core.members, FITS, core.left)


@kernel
def core_of(worker: Worker, checker: Checker, position: Subproblem, part: Subproblem) -> Subproblem:
    """A core within a part that no tree solves, in the arena, or else the position itself.

    A core lacks the part's newest hints, so in hard mode there may be none.
    """
    whole = _subset(worker, position, part.members, FITS, position.left - 1)
    core = smaller_infeasible_family(worker, whole)
    is_found = len(core.members) < len(whole.members)
    if not is_found and (whole.left == 2 or whole.is_family):
        is_found = _stays_infeasible(worker, whole, whole.members)
    return shrunk(worker, checker, core) if is_found else position


@kernel
def strike_out(core: Subproblem, doubtful: Bytes) -> None:
    """Rule out each column that leaves the core in one part."""
    matrix, members = core.matrix, core.members
    for column in range(len(doubtful)):
        if doubtful[column]:
            code, index = matrix.cell(members[0], column), 1
            while index < len(members) and matrix.cell(members[index], column) == code:
                index += 1
            doubtful[column] = index < len(members)


# Chooses which parts of a guess to make claims on, and how much to claim for each.
#
# The choice depends on exact costs and never on the state of the table, so a proof is repeatable.


class Goal(Struct):
    """A bound to show for an identified position of the matrix that holds every guess."""

    ledger: Ledger
    position: Subproblem
    left: int  # The guesses left. The position's own `left` may be cut to its size.
    bound: int
    depth: int
    guess: int  # The column that leads here from the claim above, or the kind of subset.
    symmetries: Indices  # Where those that keep every guess so far start in the checker's table.
    doubtful: Bytes  # For each column, whether it is still to be ruled out.
    is_shared: int  # Whether the caller gave `doubtful`, and will share them among the threads.


class Case(Struct):
    """The bounds on its parts that show one guess to cost at least a goal's bound."""

    checker: Checker
    parts: Span[Subproblem]  # Those that a claim could help with, largest first.
    left: int
    known: Numbers  # For each part, the bound that the checker has already.
    scanned: Numbers  # The bound that one scan would show.
    wanted: Numbers  # The bound to claim.
    shortfall: int  # How far the sum of the wanted bounds is below the goal's bound.


@helper
def _want(case: Case, index: int, bound: int) -> None:
    if bound > case.wanted[index]:
        case.shortfall -= IMPOSSIBLE if bound == IMPOSSIBLE else bound - case.wanted[index]
        case.wanted[index] = bound


@kernel
def open_case(worker: Worker, goal: Goal, column: int) -> Case:
    """Add up what the checker knows of the guess without a new claim."""
    case = Case(worker.arena)
    parts, count = partition(worker, goal.position, column, True).parts, 0
    case.left, case.shortfall = goal.left - 1, goal.bound - goal.position.weight
    case.checker, case.known = goal.ledger.checker, worker.arena.new_numbers(len(parts))
    case.scanned = worker.arena.new_numbers(len(parts))
    case.wanted = worker.arena.new_numbers(len(parts))
    for index in range(len(parts)):
        part = parts[index]
        known = floor_of(worker, case.checker, part, case.left)
        if len(part.members) > 2 and known < IMPOSSIBLE:
            identify(worker, part)
            known, count = max(known, claimed(worker, goal.ledger, part, case.left)), index + 1
        case.known[index] = case.wanted[index] = case.scanned[index] = known
        case.shortfall -= known
        if case.shortfall <= 0:
            break
    case.parts = window(parts, 0, count)
    return case


@helper
def _want_scans(worker: Worker, case: Case) -> None:
    """Claim what one scan of a part shows, largest part first."""
    for index in range(len(case.parts)):
        if case.shortfall > 0 and (case.shortfall < UNLIMITED or case.left == 2):
            case.scanned[index] = bound_of_one_scan(worker, case.checker, case.parts[index])
            _want(case, index, case.scanned[index])


@helper
def _want_infeasible_family(worker: Worker, case: Case) -> None:
    for index in range(len(case.parts)):
        if case.shortfall > 0 and has_infeasible_family(worker, case.parts[index]):
            _want(case, index, IMPOSSIBLE)


@helper
def _want_infeasible_part(worker: Worker, case: Case) -> None:
    """Claim the smallest part that has no tree, which is the quickest to show."""
    for index in range(len(case.parts) - 1, -1, -1):
        if case.shortfall > 0 and has_no_tree(worker, case.parts[index]):
            _want(case, index, IMPOSSIBLE)


@kernel
def _want_deep_claims(worker: Worker, case: Case, by_answers: bool) -> None:
    """Share the shortfall among the parts, since a bound near the true cost takes a long proof.

    With `by_answers`, claim of each part only what holds for the answers in it alone.
    """
    parts, sizes, open_size = case.parts, worker.arena.new_numbers(len(case.parts)), 0
    for index in range(len(parts)):
        sizes[index] = len(parts[index].members) * (parts[index].weight > 0)
        open_size += sizes[index]
    while case.shortfall > 0 and open_size > 0 and not worker.is_stopped:
        share = case.shortfall / open_size
        for index in range(len(parts)):
            if case.shortfall > 0 and sizes[index] > 0:
                mark, part = worker.arena.top, parts[index]
                part = answers_alone(worker, case.checker, part) if by_answers else part
                budget = case.wanted[index] + min(case.shortfall, int(share * sizes[index]) + 1)
                truth = min(solve(worker, part, budget), budget)
                worker.arena.top = mark
                _want(case, index, truth)
                if truth < budget:
                    open_size, sizes[index] = open_size - sizes[index], 0


@helper
def _drop_needless_claims(case: Case) -> None:
    infeasible = False
    for wanted in window(case.wanted, 0, len(case.parts)):
        infeasible |= wanted == IMPOSSIBLE
    for index in range(len(case.parts) - 1, -1, -1):
        gain = case.wanted[index] - case.known[index]
        if case.wanted[index] < IMPOSSIBLE and (infeasible or case.shortfall + gain <= 0):
            case.wanted[index] = case.known[index]
            case.shortfall += gain


@kernel
def choose_claims(worker: Worker, case: Case) -> bool:
    """Set the wanted bounds, the cheapest to show first, and say whether they reach the goal's."""
    _want_scans(worker, case)
    if worker.safe and case.shortfall < UNLIMITED:
        _want_deep_claims(worker, case, True)
    _want_infeasible_family(worker, case)
    if case.shortfall < UNLIMITED:
        _want_deep_claims(worker, case, False)
    _want_infeasible_part(worker, case)
    is_enough = case.shortfall <= 0
    _drop_needless_claims(case)
    return is_enough


@helper
def _symmetries_after(worker: Worker, goal: Goal, guess: int) -> Span[int]:
    """A part has those that keep its guess, and the answers have all. Other subsets have none."""
    kept, count = worker.arena.new_indices(len(goal.symmetries)), 0
    for start in goal.symmetries:
        kept[count] = start
        if guess >= 0:
            count += goal.ledger.checker.symmetries[start + guess] == STAYS
        else:
            count += guess == ANSWERS
    return window(kept, 0, count)


@kernel
def _below(worker: Worker, goal: Goal, guess: int, position: Subproblem, bound: int) -> Goal:
    """The goal of a claim that this one rests on."""
    below = Goal(worker.arena)
    below.ledger, below.position, below.depth = goal.ledger, position, goal.depth + 1
    below.left = goal.left - (guess >= 0 or guess == CORE)
    below.guess, below.bound = guess, bound
    below.symmetries = _symmetries_after(worker, goal, guess)
    return below


@helper
def _with_measure(worker: Worker, goal: Goal) -> Goal:
    """A copy of the goal whose position has the measure that its bound is about."""
    copy = worker.arena.copy_of(goal)
    measure = FITS if goal.bound == IMPOSSIBLE else TOTAL
    copy.position = with_measure(worker, goal.position, measure, goal.left, goal.left)
    return copy


@kernel
def claim(worker: Worker, goal: Goal, by_scan: bool) -> bool:
    """Write the goal down as a claim, and then what it rests on unless one scan shows it."""
    ledger, position = goal.ledger, goal.position
    if worker.is_stopped or not has_room(ledger, position):
        return False
    at = open_claim(ledger, position, goal.depth, goal.guess, goal.bound)
    if claimed(worker, ledger, position, goal.left) >= goal.bound:
        return True
    mark = worker.arena.top
    is_complete = by_scan or _prove(worker, _with_measure(worker, goal))
    worker.arena.top = mark
    if not goal.is_shared:
        close_claim(worker, ledger, position, goal.left, at)
    return is_complete


@kernel
def _prove(worker: Worker, goal: Goal) -> bool:
    """Show the goal's bound by a subset that reaches it, or else for every legal guess."""
    position, checker, size = goal.position, goal.ledger.checker, len(goal.position.members)
    if goal.bound < IMPOSSIBLE and len(answers_in(checker, position)) < size:
        answers = answers_alone(worker, checker, position)
        if solve(worker, answers, goal.bound) >= goal.bound:
            return claim(worker, _below(worker, goal, ANSWERS, answers, goal.bound), False)
    family = smaller_infeasible_family(worker, position)
    if len(family.members) < size:
        family = shrunk(worker, checker, family)
        return claim(worker, _below(worker, goal, SUBSET, family, IMPOSSIBLE), False)
    columns = len(position.matrix.guesses)
    if not goal.is_shared:
        goal.doubtful = worker.arena.new_bytes(columns)
    _mark_doubtful(worker, goal)
    return goal.is_shared != 0 or prove_guesses(worker, goal, 0, columns)


@helper
def _excess_that_settles(goal: Goal) -> int:
    """An excess at which the checker needs no claim for a guess, even if it is a candidate."""
    position = goal.position
    if position.left <= 2:
        return 1
    if goal.bound == IMPOSSIBLE:
        return len(position.members) - 1
    lacking = goal.bound - 2 * position.weight + position.heaviest
    return max(1, divide_up(lacking, excess_unit(position)))


@helper
def _has_lower_image(goal: Goal, column: int) -> bool:
    found = False
    for start in goal.symmetries:
        found |= goal.ledger.checker.symmetries[start + column] == FALLS
    return found


@kernel
def _mark_doubtful(worker: Worker, goal: Goal) -> None:
    """Mark the legal guesses that neither the checker's scan nor a symmetry rules out."""
    position, enough = goal.position, _excess_that_settles(goal)
    slack, unit = goal.bound - 2 * position.weight, excess_unit(position)
    position.excesses = window(position.excesses, 0, 0)  # Those of a search are not repeatable.
    measure_excesses(worker, position)
    legal, candidates = legal_columns(worker, position), 0
    for column in range(len(goal.doubtful)):
        own_weight, excess = 0, position.excesses[column]
        if candidates < len(position.members) and position.members[candidates] == column:
            own_weight, candidates = position.weights[column], candidates + 1
        is_open = excess < enough and excess * unit - own_weight < slack and has_bit(legal, column)
        goal.doubtful[column] = is_open and not _has_lower_image(goal, column)


@helper
def _claim_part(worker: Worker, goal: Goal, case: Case, index: int, column: int) -> bool:
    """Claim the bound wanted of one part, or better, that a core within it has no tree."""
    position, part, wanted = goal.position, case.parts[index], case.wanted[index]
    if wanted == IMPOSSIBLE and position.left > 2 and (goal.bound == IMPOSSIBLE or worker.safe):
        core = core_of(worker, case.checker, position, part)
        if len(core.members) < len(position.members):
            strike_out(core, goal.doubtful)
            part, column = core, CORE
    below = _below(worker, goal, column, part, wanted)
    return claim(worker, below, wanted <= case.scanned[index])


@scoped_kernel
def _prove_guess(worker: Worker, goal: Goal, column: int) -> bool:
    """Show the goal's bound for one guess, unless it leaves all candidates in one part."""
    is_complete = True
    case = open_case(worker, goal, column)
    tells_nothing = len(case.parts) == 1 and len(case.parts[0].members) == len(
        goal.position.members
    )
    if case.shortfall > 0 and not tells_nothing:
        is_complete = choose_claims(worker, case)
        for index in range(len(case.parts)):
            if is_complete and case.wanted[index] > case.known[index]:
                is_complete = _claim_part(worker, goal, case, index, column)
    return is_complete


@kernel
def prove_guesses(worker: Worker, goal: Goal, start: int, end: int) -> bool:
    """Show the goal's bound for the doubtful guesses in these columns."""
    copy = _with_measure(worker, goal)
    for column in range(start, end):
        if goal.doubtful[column] and (worker.is_stopped or not _prove_guess(worker, copy, column)):
            return False
    return True
