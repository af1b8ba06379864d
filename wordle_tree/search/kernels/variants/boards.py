"""Searches several boards for the least *waste*: the mean number of guesses that solve no board.

Each board is a position of the main search, which partitions it, scans it and solves the last one.
A result below the budget is the waste of a play that always wins. Any other is the budget itself.
"""

from wordle_tree.search.jit.compiler import helper, kernel, scoped_helper, scoped_kernel
from wordle_tree.search.jit.primitives import Span, window
from wordle_tree.search.jit.structs import Floats, Indices, Struct, span_maker
from wordle_tree.search.kernels.core.branch import solve
from wordle_tree.search.kernels.core.legality import identify
from wordle_tree.search.kernels.core.parts import (
    count_codes,
    count_parts,
    partition,
    weigh,
    with_measure,
)
from wordle_tree.search.kernels.core.state import (
    FITS,
    IMPOSSIBLE,
    TOTAL,
    UNLIMITED,
    Partition,
    Subproblem,
    Worker,
    contains,
    new_subproblems,
)
from wordle_tree.search.kernels.prune.families import new_subset
from wordle_tree.search.kernels.scan.excess import excess_unit, measure_excesses

GUESS = 1 << 52
"""One wasted guess."""
TIE = GUESS >> 36
"""Wastes closer than this are equal but for rounding."""
_STEPS_FOR_A_SCAN = 100
_LOSS_ALLOWED = 0.15
"""Added to each board's share of excess, so that cutting one finely does not hide the others."""

Boards = Span[Subproblem]
_new_shares = span_maker(Floats, alignment=64)
_new_partitions = span_maker(Span[Partition])


class Lookahead(Struct):
    """Some unsolved boards, and how far to search them."""

    boards: Span[Subproblem]
    left: int
    width: int  # How many candidates, and how many probes, are tried first in each position.
    is_exact: int  # Whether all the others are tried after them.
    steps: int  # Counts the work down. Once it is negative, results mean nothing.
    choice: int  # The first guess's column. `least_waste` sets it.


@scoped_kernel
def waste_alone(worker: Worker, board: Subproblem, left: int) -> int:
    """The solver's mean for one board, less the winning guess; or IMPOSSIBLE."""
    total = solve(worker, with_measure(worker, board, TOTAL, left, left), IMPOSSIBLE)
    return IMPOSSIBLE if total >= UNLIMITED else int((total / board.weight - 1) * GUESS)


@helper
def _chance_of_missing(boards: Boards, column: int) -> float:
    chance = 1.0
    for board in boards:
        if contains(board.members, column):
            chance *= 1 - board.weights[column] / board.weight
    return chance


@helper
def _outcome(
    boards: Boards, cuts: Span[Partition], column: int, number: int, room: Boards
) -> tuple[Boards, float]:
    """The unsolved boards in one combination of their parts, and its chance."""
    count, chance = 0, 1.0
    for index in range(len(boards)):
        cut, board = cuts[index], boards[index]
        number, place = number // cut.count, number % cut.count
        if place < len(cut.parts):
            room[count], count = cut.parts[place], count + 1
        weight = cut.parts[place].weight if place < len(cut.parts) else board.weights[column]
        chance *= weight / board.weight
    return window(room, 0, count), chance


@scoped_kernel
def _waste_of_guess(
    worker: Worker, ahead: Lookahead, boards: Boards, column: int, left: int, budget: int
) -> int:
    arena, outcomes = worker.arena, 1
    cuts, room = _new_partitions(arena, len(boards)), new_subproblems(arena, len(boards))
    for index in range(len(boards)):
        cuts[index] = partition(worker, boards[index], column, True)
        outcomes *= cuts[index].count
    waste = int(_chance_of_missing(boards, column) * GUESS)
    for number in range(outcomes):
        if waste >= budget:
            break
        unsolved, chance = _outcome(boards, cuts, column, number, room)
        allowed = int(min((budget - waste) / chance, IMPOSSIBLE))
        later = _least_waste(worker, ahead, unsolved, left - 1, allowed)
        waste = waste + int(later * chance) if later < allowed else budget
    return min(waste, budget)


@helper
def _enter(columns: Span[int], keys: Span[int], column: int, score: float) -> None:
    """Insert a column into a short list that is sorted by score, the lowest first."""
    key, place = int(score * 2**40), len(keys) - 1
    if key < keys[place]:
        while place > 0 and key < keys[place - 1]:
            columns[place], keys[place], place = columns[place - 1], keys[place - 1], place - 1
        columns[place], keys[place] = column, key


@helper
def _empty_shortlist(worker: Worker, count: int) -> tuple[Span[int], Span[int]]:
    columns, keys = worker.arena.new_indices(count), worker.arena.new_numbers(count)
    for place in range(count):
        columns[place], keys[place] = -1, IMPOSSIBLE
    return columns, keys


@kernel
def _leading_candidates(worker: Worker, boards: Boards, width: int) -> Indices:
    """The likeliest and most finely cutting candidates. -1 fills any places left."""
    columns, keys = _empty_shortlist(worker, width)
    for owner in boards:
        for row in owner.members:
            score = 1.0
            for board in boards:
                score *= 1 + _LOSS_ALLOWED - count_parts(worker, board, row) / len(board.members)
            if not contains(columns, row):
                _enter(columns, keys, row, score + _chance_of_missing(boards, row))
    return columns


@kernel
def _leading_probes(worker: Worker, boards: Boards, width: int, bounds: Floats) -> Indices:
    """The most finely cutting guesses. Also fills in a lower bound on each guess's later waste.

    The guess after it can be only one word of each board's part, at best the heaviest. So that one
    misses with a chance of at least the product of the boards' shares of excess.
    """
    scores = _new_shares(worker.arena, len(bounds))
    for column in range(len(bounds)):
        bounds[column] = scores[column] = 1.0
    for board in boards:
        scanned = with_measure(worker, board, TOTAL, 3, 3)
        scanned.left = 3  # Even for two candidates: with fewer guesses, a scan ignores weights.
        scanned.is_relaxed = len(worker.candidates_only) > 0  # For the other boards' candidates.
        identify(worker, scanned)
        measure_excesses(worker, scanned)
        excesses, unit = scanned.excesses, excess_unit(scanned) / scanned.weight
        for column in range(len(bounds)):
            bounds[column] *= excesses[column] * unit
            scores[column] *= excesses[column] * unit + _LOSS_ALLOWED
    columns, keys = _empty_shortlist(worker, width)
    for column in range(worker.inoffensive):
        if worker.may_probe(column):
            _enter(columns, keys, column, scores[column])
    return columns


@helper
def _try(
    worker: Worker, ahead: Lookahead, boards: Boards, column: int, left: int, best: int
) -> int:
    """The guess's waste if that beats the best, and otherwise the best."""
    if column < 0 or ahead.steps < 0 or worker.is_stopped:
        return best
    waste = _waste_of_guess(worker, ahead, boards, column, left, best - TIE)
    if waste < best - TIE and left == ahead.left:
        ahead.choice = column
    return waste if waste < best - TIE else best


@scoped_kernel
def _search(worker: Worker, ahead: Lookahead, boards: Boards, left: int, budget: int) -> int:
    best, candidates = budget, 0
    for board in boards:
        candidates += len(board.members)
    width = candidates if ahead.is_exact else ahead.width
    for column in _leading_candidates(worker, boards, width):
        best = _try(worker, ahead, boards, column, left, best)
    if best > GUESS + TIE and ahead.steps >= 0:  # A probe wastes one guess for certain.
        ahead.steps -= _STEPS_FOR_A_SCAN
        bounds = _new_shares(worker.arena, worker.advisable)
        for column in _leading_probes(worker, boards, ahead.width, bounds):
            best = _try(worker, ahead, boards, column, left, best)
        for column in range(len(bounds) * ahead.is_exact):
            if (1 + bounds[column]) * GUESS < best - TIE and worker.may_probe(column):
                best = _try(worker, ahead, boards, column, left, best)
    return best


@kernel
def _least_waste(worker: Worker, ahead: Lookahead, boards: Boards, left: int, budget: int) -> int:
    """The least waste. A known answer is played first: that costs nothing and may tell more."""
    known, open_boards = -1, 0
    for board in boards:
        known = board.members[0] if len(board.members) == 1 else known
        open_boards += len(board.members) > 1
    ahead.steps -= 1
    if open_boards == 0 and len(boards) <= left:
        return 0
    if left <= (open_boards > 0):
        return budget
    if known >= 0:
        return _waste_of_guess(worker, ahead, boards, known, left, budget)
    if len(boards) == 1:
        return min(waste_alone(worker, boards[0], left), budget)
    return _search(worker, ahead, boards, left, budget)


@kernel
def least_waste(worker: Worker, ahead: Lookahead) -> int:
    """The waste of the best guess, or IMPOSSIBLE. No board's answer is known."""
    return _search(worker, ahead, ahead.boards, ahead.left, IMPOSSIBLE)


@kernel
def waste_of_choice(worker: Worker, ahead: Lookahead) -> int:
    """The waste if the `choice` is the next guess, or IMPOSSIBLE."""
    return _waste_of_guess(worker, ahead, ahead.boards, ahead.choice, ahead.left, IMPOSSIBLE)


# Plays out games on several boards, to estimate how many guesses will solve no board.
#
# A play-out names any word that is known, and otherwise the candidate of the smallest board that
# splits all the boards best. Once one small board is left, the solver gives its exact cost.

SOLVED_UP_TO = 24
_CANDIDATES_TRIED = 8


class Trials(Struct):
    """Some boards, and answers drawn for them. Each board's rows start `room` after the last's."""

    root: Subproblem  # Every answer of the game.
    room: int
    left: int
    rows: Indices
    sizes: Indices
    answers: Indices  # A row for each board, one trial after another.
    rows_now: Indices  # The same as `rows` and `sizes`, during a trial.
    sizes_now: Indices
    lost: int  # How many trials of the last guess went past the limit.


@scoped_helper
def _exact_waste(worker: Worker, root: Subproblem, rows: Span[int], left: int) -> int:
    board = new_subset(worker, root, rows, FITS)
    board.most_parts = len(rows)
    weigh(board)
    return waste_alone(worker, board, left)


@helper
def _board(trials: Trials, board: int) -> Span[int]:
    return window(trials.rows_now, board * trials.room, trials.sizes_now[board])


@helper
def _fineness(worker: Worker, trials: Trials, column: int) -> float:
    """The sum, over the boards, of the guess's parts for each candidate."""
    fineness = 0.0
    for board in range(len(trials.sizes)):
        parts = count_codes(worker, trials.root.matrix, _board(trials, board), column)
        fineness += parts / max(1, trials.sizes_now[board])
    return fineness


@helper
def _weight(trials: Trials, rows: Span[int]) -> int:
    weight = 0
    for row in rows:
        weight += trials.root.weights[row]
    return weight


@helper
def _choose(worker: Worker, trials: Trials, rows: Span[int]) -> int:
    choice, best, weight = rows[0], 0.0, _weight(trials, rows)
    if len(rows) > 1:
        for row in window(rows, 0, min(len(rows), _CANDIDATES_TRIED)):
            merit = _fineness(worker, trials, row) + 2 * trials.root.weights[row] / weight
            if merit > best:
                choice, best = row, merit
    return choice


@kernel
def _play(trials: Trials, answers: Indices, column: int, is_first: bool) -> int:
    """Narrow each board by the guess, and return the chance that it had of solving none."""
    root, misses = trials.root, 1.0
    for board in range(len(answers)):
        size = trials.sizes[board] if is_first else trials.sizes_now[board]
        source = window(trials.rows if is_first else trials.rows_now, board * trials.room, size)
        kept = window(trials.rows_now, board * trials.room, trials.room)
        code, count, weight, hit = root.matrix.cell(answers[board], column), 0, 0, 0
        for row in source:
            weight += root.weights[row]
            hit += root.weights[row] * (row == column)
            kept[count] = row
            count += root.matrix.cell(row, column) == code
        trials.sizes_now[board] = 0 if answers[board] == column else count
        misses *= 1 - hit / max(1, weight)
    return int(misses * GUESS)


@helper
def _waste_of_trial(worker: Worker, trials: Trials, answers: Span[int], column: int) -> int:
    waste, left = _play(trials, answers, column, True), trials.left - 1
    while True:
        smallest, unsolved = 0, 0
        for board in range(len(answers)):
            size = trials.sizes_now[board]
            if size > 0 and (unsolved == 0 or size < trials.sizes_now[smallest]):
                smallest = board
            unsolved += size > 0
        if unsolved == 0:
            trials.lost += left < 0
            return waste
        rows = _board(trials, smallest)
        if unsolved == 1 and left > 0 and 1 < len(rows) <= SOLVED_UP_TO:
            exact = _exact_waste(worker, trials.root, rows, left)
            if exact < IMPOSSIBLE:
                return waste + exact
        waste += _play(trials, answers, _choose(worker, trials, rows), False)
        left -= 1


@kernel
def waste_after(worker: Worker, trials: Trials, column: int) -> int:
    """The mean over the trials, if this guess is next, of the guesses that solve no board."""
    boards, waste, trials.lost = len(trials.sizes), 0, 0
    count = len(trials.answers) // boards
    for trial in range(count):
        answers = window(trials.answers, trial * boards, boards)
        waste += _waste_of_trial(worker, trials, answers, column) // count
    return waste
