"""Plans one position, on a matrix of its candidates alone."""

from wordle_tree.search.jit.compiler import helper, kernel
from wordle_tree.search.jit.primitives import STRIP, Span, clear, window
from wordle_tree.search.jit.structs import (
    Indices,
    Struct,
    new_aligned_numbers,
    new_bytes,
    new_indices,
    new_numbers,
    struct_maker,
)
from wordle_tree.search.kernels.core.branch import solve
from wordle_tree.search.kernels.core.grow import RECORD, Growth, grow, total_of_plan
from wordle_tree.search.kernels.core.legality import contains, identify, obeys_facts
from wordle_tree.search.kernels.core.matrix import (
    SLAB,
    code_count,
    fill_rows,
    index_columns,
    is_wide,
)
from wordle_tree.search.kernels.core.parts import weigh, with_measure
from wordle_tree.search.kernels.core.state import (
    ALL_RULES,
    ILLEGAL,
    IMPOSSIBLE,
    NORMAL,
    STRICT,
    Matrix,
    Subproblem,
    Worker,
    limit_of,
    new_matrix,
    new_subproblem,
)
from wordle_tree.search.kernels.core.table import BUCKET_WORDS, BUCKETS
from wordle_tree.search.kernels.prune.compact import compacted, stride_for
from wordle_tree.search.kernels.prune.killers import KILLER_WORDS
from wordle_tree.search.kernels.scan.batches import CODE_WORDS
from wordle_tree.search.kernels.scan.excess import measure_excesses

# Makes a worker from a game's words. `search.encoding` explains the numbers.

_MOST_KILLERS = 2**14
_FIRST_BUCKETS, _MOST_BUCKETS = 2**12, 2**18
_MIX = 0x2545F4914F6CDD1D


class Words(Struct):
    letters: Indices  # Those of each guess in turn, numbered from 0 without gaps.
    letter_count: int
    targets: Indices  # The guesses that may be the answer.
    candidates_only: Indices  # The answers that cannot be probes.


@helper
def _number_questions(worker: Worker, words: Words) -> None:
    """Renumber the questions without gaps."""
    numbers = new_indices(worker.arena, 2 * worker.length * words.letter_count)
    clear(numbers)
    for at in range(len(worker.questions)):
        if numbers[worker.questions[at]] == 0:
            worker.question_count += 1
            numbers[worker.questions[at]] = worker.question_count
        worker.questions[at] = numbers[worker.questions[at]] - 1
        worker.spots[at] = worker.values[at] << 16 | worker.questions[at] * STRIP


@helper
def _ask_questions(worker: Worker, word: Span[int], at: int) -> None:
    length = len(word)
    for place in range(length):
        letter, digit, copies, earlier = word[place], 1, 0, 0
        for other in range(length):
            digit *= 3 if word[other] < letter else 1
            copies += word[other] == letter
            earlier += word[other] == letter and other < place
        worker.questions[at + place] = 2 * length * letter + place
        worker.questions[at + length + place] = 2 * length * letter + length + earlier
        worker.values[at + place] = digit * (copies << earlier)
        worker.values[at + length + place] = digit


@helper
def _first_alike(letters: Span[int], length: int, slots: Span[int], word: int, place: int) -> int:
    """The first word put in the hash table `slots` that differs from this one only in `place`."""
    slot = 0
    for at in range(length):
        slot = (slot + letters[word * length + at] * (at != place)) * _MIX
    slot = (slot >> 32) % len(slots)
    while slots[slot] > 0:
        first, is_alike = slots[slot] - 1, True
        for at in range(length):
            is_alike &= at == place or letters[first * length + at] == letters[word * length + at]
        if is_alike:
            return first
        slot = (slot + 1) % len(slots)
    slots[slot] = word + 1
    return word


@helper
def _find_families(worker: Worker, words: Words) -> None:
    length, families, sizes = worker.length, worker.families, worker.tally
    slots = new_indices(worker.arena, 2 * len(words.targets))
    for place in range(length):
        clear(slots)
        for word in words.targets:
            family = 1 + _first_alike(words.letters, length, slots, word, place) * length + place
            families[word * length + place] = family
            sizes[family] += 1
    for at in range(len(families)):
        families[at] *= sizes[families[at]] >= 3
    clear(sizes)


@helper
def _random_keys(worker: Worker, count: int, seed: int) -> Span[int]:
    """SplitMix64's numbers, from the place `seed` on."""
    keys: Span[int] = new_numbers(worker.arena, count)
    for at in range(count):
        key = (seed + at) * -0x61C8864680B583EB
        key = (key ^ key >> 30 & (1 << 34) - 1) * -0x40A7B892E31B1A47
        key = (key ^ key >> 27 & (1 << 37) - 1) * -0x6B2FB644ECCEEE15
        keys[at] = key ^ key >> 31 & (1 << 33) - 1
    return keys


@helper
def _allocate_zeros(worker: Worker) -> None:
    arena, codes, letters = worker.arena, code_count(worker.length), len(worker.questions) // 2
    start = arena.top
    worker.table = new_aligned_numbers(arena, _MOST_BUCKETS * BUCKET_WORDS)
    worker.table_state, worker.stop = new_numbers(arena, 2), new_numbers(arena, 1)
    worker.families, worker.tally = new_indices(arena, letters), new_indices(arena, letters + 1)
    worker.code_tally, worker.stamps = new_indices(arena, codes), new_numbers(arena, codes)
    worker.seen = new_aligned_numbers(arena, (codes + 2) * CODE_WORDS)
    worker.worth = new_bytes(arena, worker.question_count * SLAB << is_wide(worker.length))
    worker.killers = new_indices(arena, KILLER_WORDS * _MOST_KILLERS)
    worker.killer_heads, worker.fired = new_numbers(arena, _MOST_KILLERS), new_numbers(arena, 64)
    clear(window(arena.space, start, arena.top - start))


@kernel
def open_game(worker: Worker, words: Words) -> None:
    """Complete a worker that has its arena, tuning, rules of play, weights and `advisable`."""
    arena, length, size = worker.arena, worker.length, 2 * len(words.letters)
    worker.guess_count = count = len(worker.weights)
    worker.inoffensive, worker.rules = worker.advisable, ALL_RULES
    worker.questions, worker.values = new_indices(arena, size), new_indices(arena, size)
    worker.spots, worker.ones = new_indices(arena, size), new_numbers(arena, count)
    for word in range(count):
        _ask_questions(worker, window(words.letters, word * length, length), 2 * word * length)
        worker.ones[word] = 1
    _number_questions(worker, words)
    _allocate_zeros(worker)
    _find_families(worker, words)
    if len(words.candidates_only) > 0:
        worker.candidates_only = new_numbers(arena, count // 64 + 1)
        clear(worker.candidates_only)
        for word in words.candidates_only:
            worker.candidates_only[word >> 6] |= 1 << (word & 63)
    worker.table_state[BUCKETS] = _FIRST_BUCKETS
    worker.answer_keys = _random_keys(worker, 2 * count, 1)
    worker.fact_keys = _random_keys(worker, 4 * worker.question_count, 1 + 2 * count)


_COMPACT_FROM = 60
_TIED_NODES = 200
_STACK_BYTES = 2**25
_new_growth = struct_maker(Growth)


class Request(Struct):
    members: Indices  # The candidates' numbers, in rising order.
    played: Indices  # The guesses so far. Each gives all the candidates the same feedback.
    measure: int
    left: int
    slack: int
    lookahead: int
    ignores_limit: int

    # The result, beside `worker.plan`. The cost of a plan that is not exact is its total.
    cost: int
    bound: int


@helper
def _facts_of(worker: Worker, request: Request) -> Span[int]:
    asked = 2 * worker.length
    facts, count = new_indices(worker.arena, asked * len(request.played)), 0
    answered_yes = window(worker.questions, request.members[0] * asked, asked)
    for guess in window(request.played, 0, len(request.played) * (worker.mode != NORMAL)):
        for question in window(worker.questions, guess * asked, asked):
            yes = contains(answered_yes, question)
            fact = 2 * question + (0 if yes else 1)
            if (yes or worker.mode == STRICT) and not contains(window(facts, 0, count), fact):
                facts[count], count = fact, count + 1
    known: Span[int] = window(facts, 0, count)
    return known


@helper
def _matrix_for(worker: Worker, position: Subproblem, members: Span[int]) -> Matrix:
    """A row for each member, and after their columns one for each other guess that is allowed."""
    arena, count = worker.arena, len(members)
    matrix: Matrix = new_matrix(arena)
    guesses, is_member = (
        new_indices(arena, worker.guess_count),
        new_bytes(arena, worker.guess_count),
    )
    matrix.weights = new_numbers(arena, count)
    clear(is_member)
    for row in range(count):
        guesses[row], is_member[members[row]] = members[row], 1
        matrix.weights[row] = worker.weights[members[row]]
    for guess in range(worker.advisable):
        if not is_member[guess] and obeys_facts(worker, position, guess):
            guesses[count], count = guess, count + 1
    matrix.guesses, matrix.facts_applied = window(guesses, 0, count), len(position.facts)
    matrix.wide, matrix.stride = is_wide(worker.length), stride_for(count)
    matrix.cells = new_bytes(arena, len(members) * matrix.stride << matrix.wide)
    index_columns(worker, matrix)
    fill_rows(worker, position.members, matrix)
    return matrix


@helper
def _position_of(worker: Worker, request: Request) -> Subproblem:
    root: Subproblem = new_subproblem(worker.arena)
    size = len(request.members)
    root.members, root.facts = new_indices(worker.arena, size), _facts_of(worker, request)
    for row in range(size):
        root.members[row] = row
    root.matrix = _matrix_for(worker, root, request.members)
    root.weights, root.slack = root.matrix.weights, request.slack
    root.most_parts, root.column = size, -1
    weigh(root)
    identify(worker, root)
    return with_measure(worker, root, request.measure, request.left, request.left)


@kernel
def make_plan(worker: Worker, request: Request) -> bool:
    """Write the plan to `worker.plan`, in the arena, and say whether there is one."""
    arena, size = worker.arena, len(request.members)
    position = _position_of(worker, request)
    levels = 2 if request.lookahead else 2 * min(size, max(8, limit_of(position))) + 6
    worker.plan, worker.plan_size = new_indices(arena, RECORD * 2 * size * levels), 0
    worker.matrix_room = len(arena.space) - _STACK_BYTES
    growth: Growth = _new_growth(arena)
    growth.lookahead, growth.ignores_limit = request.lookahead, request.ignores_limit
    request.bound = position.bound
    if not request.lookahead:
        growth.spare_nodes = _TIED_NODES * (size + 50)
        if size >= _COMPACT_FROM and position.left > 1 and position.bound < IMPOSSIBLE:
            measure_excesses(worker, position, ILLEGAL)
            position = compacted(worker, position, True)
        request.bound = solve(worker, position, IMPOSSIBLE)
    if not grow(worker, position, growth, 1):
        return False
    request.cost = total_of_plan(worker, 0) if request.lookahead else request.bound
    return True
