"""Heuristic scores of guesses: by their parts alone, by random play-outs, and over all strings.

A *one-step score* is what a guess costs by a rule that looks only at the parts that it makes.
"""

import math

from wordle_tree.search.jit.compiler import helper, kernel
from wordle_tree.search.jit.primitives import (
    Span,
    as_shorts,
    clear,
    load_shared,
    lower_shared,
    window,
)
from wordle_tree.search.jit.structs import Indices, Numbers, Shorts, Struct
from wordle_tree.search.kernels.core.state import Matrix

# The rules. Each is an integer cost, and less is better.
REMAINING = 0  # The sum of weight * size over the parts, the winning one left out.
ENTROPY = 1  # The sum of weight * log2(weight), in units of the whole weight / BIT.
MINIMAX = 2  # The size of the largest part.
PARTS = 3  # Minus the number of parts.

BIT = 1 << 56
DOUBT = 1 << 20
"""Entropy costs this close may be out of order: a float's logarithm is off by far less."""
BLOCK = 64
"""Guesses whose feedback is copied out together, so that a row is read a cache line at a time."""

_MIXER = 0x5851F42D4C957F2D


class Scoring(Struct):
    """Some candidates, the guesses to score on them, and room for the work and the results."""

    matrix: Matrix
    weights: Numbers  # For each row of the matrix.
    weighted: int
    rule: int
    members: Indices
    weight: int
    columns: Indices

    codes: Shorts  # BLOCK for each row.
    every_code: Shorts
    sizes: Numbers  # For each feedback code. Zeros between uses, as `part_weights` is.
    part_weights: Numbers

    costs: Numbers  # For each of `columns`, as the next two are.
    part_counts: Numbers
    shapes: Numbers  # A 64-bit hash of the parts' sizes and weights, in whatever order.


@helper
def mix(number: int) -> int:
    """Scramble the bits of a number, the same way on every machine."""
    number = (number ^ number >> 29) * _MIXER
    return (number ^ number >> 32) * _MIXER


@helper
def _copy_block(scoring: Scoring, cells: Span[int], block: Span[int]) -> None:
    """Lay out each guess's feedback for all the candidates, one guess after another."""
    members, codes, stride = scoring.members, scoring.codes, scoring.matrix.stride
    for index in range(len(members)):
        row = window(cells, members[index] * stride, stride)
        for lane in range(len(block)):
            codes[lane * len(members) + index] = row[block[lane]]


@helper
def _tally(scoring: Scoring, codes: Span[int]) -> None:
    """Add up each part's size and, where the game has them, its weights."""
    sizes, part_weights = scoring.sizes, scoring.part_weights
    members, weights = scoring.members, scoring.weights
    for code in codes:
        sizes[code] = sizes[code] + 1
    if scoring.weighted:
        for index in range(len(codes)):
            code = codes[index]
            part_weights[code] = part_weights[code] + weights[members[index]]


@helper
def score_feedback(scoring: Scoring, codes: Span[int], winning: int, index: int) -> None:
    """Score one guess, given its feedback code for each candidate and its code for a win."""
    _tally(scoring, codes)
    sizes, part_weights = scoring.sizes, scoring.part_weights
    rule, weighted = scoring.rule, scoring.weighted
    unit = BIT / max(1, scoring.weight)
    cost = count = shape = 0
    to_visit = codes if len(codes) < len(sizes) else scoring.every_code
    for code in to_visit:
        size, weight = sizes[code], part_weights[code]
        if size == 0:
            continue
        weight = weight if weighted else size
        sizes[code] = part_weights[code] = 0
        left = 0 if code == winning else size
        count += 1
        shape += mix(mix(weight + 1) + left)
        if rule == REMAINING:
            cost += weight * left
        elif rule == MINIMAX:
            cost = max(cost, size)
        elif rule == ENTROPY and weight > 1:
            cost += int(weight * math.log2(weight) * unit)
    scoring.costs[index] = -count if rule == PARTS else cost
    scoring.part_counts[index], scoring.shapes[index] = count, shape


@kernel
def score_guesses(scoring: Scoring) -> None:
    """Fill in `costs`, `part_counts` and `shapes`."""
    matrix, size = scoring.matrix, len(scoring.members)
    for start in range(0, len(scoring.columns), BLOCK):
        block = window(scoring.columns, start, min(BLOCK, len(scoring.columns) - start))
        if matrix.wide:
            _copy_block(scoring, as_shorts(matrix.cells), block)
        else:
            _copy_block(scoring, matrix.cells, block)
        for lane in range(len(block)):
            column = block[lane]
            winning = matrix.cell(column, column) if column < len(scoring.weights) else -1
            score_feedback(scoring, window(scoring.codes, lane * size, size), winning, start + lane)


# Random play-outs: what a guess costs if every later guess is a candidate chosen at random.
#
# One shuffle of the candidates is a whole strategy: always guess the first candidate that is left.
# All the guesses are tried under the same shuffles, so that luck favours none of them.


@helper
def _shuffle(rows: Span[int], seed: int) -> None:
    for index in range(1, len(rows)):
        other = (mix(seed + index) >> 32 & 0x7FFFFFFF) % (index + 1)
        rows[index], rows[other] = rows[other], rows[index]


@helper
def _guess_after(moves: Span[int], move: int, row: int) -> int:
    """The first row that asked about this move, which is the candidate to guess after it."""
    last = len(moves) - 2
    slot = mix(move) >> 32 & last
    while moves[slot] != move and moves[slot] != 0:
        slot = slot + 2 & last
    if moves[slot] == 0:
        moves[slot], moves[slot + 1] = move, row
    return moves[slot + 1]


@helper
def _total(scoring: Scoring, moves: Span[int], column: int) -> int:
    """The weighted guesses that all the candidates take, if this guess comes first."""
    clear(moves)
    total = 0
    for row in scoring.members:
        guess, count = column, 1
        while guess != row:
            # No word is guessed in two places, so a guess and its feedback name a position.
            move = (guess + 1) << 16 | scoring.matrix.cell(row, guess)
            guess, count = _guess_after(moves, move, row), count + 1
        total += count * scoring.weights[row]
    return total


@kernel
def play_out(scoring: Scoring, moves: Numbers, rounds: int, seed: int) -> None:
    """Add to `costs` what each guess costs under so many shuffles of the `members`, in place.

    `moves` is room for a hash table of pairs: a power of two, and at least four for each candidate.
    """
    for number in range(rounds):
        _shuffle(scoring.members, mix(seed + number))
        for index in range(len(scoring.columns)):
            scoring.costs[index] += _total(scoring, moves, scoring.columns[index])


# A branch and bound over every string of an alphabet, for the best one-step scores.
#
# A string is built one letter at a time, each letter taking a set of places, which is a bit mask.
# The tiles in those places depend on no other letter, so the string's feedback code is the sum of
# one code for each of its letters.
#
# Entropy is subadditive: the whole feedback tells no more than the letters placed so far tell
# together, plus what each later letter tells alone. That rules out nearly every string. The other
# scores have no such bound here, and visit them all.

FORBIDDEN = -1


class StringSearch(Struct):
    """The first group is shared. Its tables have an item for each letter and set of places."""

    length: int
    winning: int  # The code for all green.
    codes: Shorts  # The letter's share of the feedback, for each candidate.
    keys: Numbers  # The letter's share of the string's place in alphabetical order.
    bits: Numbers  # What the letter tells there, in units of BIT, or FORBIDDEN by the mode.
    most_bits: Numbers  # The most that it and later letters tell in exactly those places.
    threshold: Numbers  # One number: a cost that enough strings are known to reach.

    stop: Numbers  # One number, which another thread sets to make the search unwind.
    scoring: Scoring
    sums: Shorts  # The candidates' codes after no letter, after one letter, and so on.
    best_costs: Numbers  # The best strings so far, in order of cost and then of key.
    best_keys: Numbers


@helper
def _keep(search: StringSearch, cost: int, key: int) -> None:
    costs, keys = search.best_costs, search.best_keys
    place = len(costs)
    while place > 0 and (cost, key) < (costs[place - 1], keys[place - 1]):
        if place < len(costs):
            costs[place], keys[place] = costs[place - 1], keys[place - 1]
        place -= 1
    if place < len(costs):
        costs[place], keys[place] = cost, key
        lower_shared(search.threshold, 0, costs[len(costs) - 1])


@helper
def _add_letter(search: StringSearch, depth: int, item: int, is_last: bool) -> int:
    """Work out the codes with one more letter, and their cost if that is of any use."""
    scoring, size = search.scoring, len(search.scoring.members)
    before = window(search.sums, depth * size, size)
    after = window(search.sums, (depth + 1) * size, size)
    codes = window(search.codes, item * size, size)
    for index in range(size):
        after[index] = before[index] + codes[index]
    if is_last or scoring.rule == ENTROPY:
        score_feedback(scoring, after, search.winning, 0)
    return scoring.costs[0]


@helper
def _is_worth_trying(search: StringSearch, cost: int, item: int, rest: int) -> bool:
    bits, later_bits = search.bits[item], search.most_bits[rest]
    if bits == FORBIDDEN or later_bits == FORBIDDEN:
        return False
    is_ruled_out = cost - bits - later_bits - DOUBT > load_shared(search.threshold, 0)
    return search.scoring.rule != ENTROPY or not is_ruled_out


@kernel
def extend(search: StringSearch, depth: int, item: int, empty: int, key: int) -> None:
    """Add the letter and places of `item`, and fill the places still `empty` with later letters."""
    cost, key = _add_letter(search, depth, item, empty == 0), key + search.keys[item]
    if empty == 0:
        _keep(search, cost, key)
        return
    sets = 1 << search.length
    for letter in range(item // sets + 1, len(search.bits) // sets):
        places = empty
        while places > 0 and load_shared(search.stop, 0) == 0:
            choice, left = letter * sets + places, empty - places
            if _is_worth_trying(search, cost, choice, (letter + 1) * sets + left):
                extend(search, depth + 1, choice, left, key)
            places = places - 1 & empty
        if search.bits[letter * sets] == FORBIDDEN:  # The mode needs this letter somewhere.
            break
