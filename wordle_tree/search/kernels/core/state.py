"""The structs that the kernels pass around, and the constants that they share."""

from wordle_tree.search.jit.compiler import helper
from wordle_tree.search.jit.primitives import (
    Span,
    as_shorts,
    count_bits,
    load_shared,
    lowest_bit,
    window,
    yield_to_browser,
)
from wordle_tree.search.jit.structs import (
    Arena,
    Bytes,
    Indices,
    Numbers,
    Shorts,
    Struct,
    new_indices,
    span_maker,
    struct_maker,
)

MAX_GUESSES = 64
"""The depth of the deepest tree. It is the same as in `game/limits.py`."""
IMPOSSIBLE = 1 << 60
"""The cost of a position that no tree solves. Two of them still add up without overflow."""
UNLIMITED = IMPOSSIBLE >> 1
"""A budget this large is above every real cost."""
MOST_EXCESS = 65_000
ILLEGAL = 0xFFFF
"""The excess recorded for a guess that the mode forbids."""

# What a position's cost measures.
TOTAL = 0  # The weighted sum of guesses over the candidates.
MISSES = 1  # The weight of the candidates that are not solved in time.
FITS = 2  # 0 if every candidate can be solved in time, and IMPOSSIBLE if not.
LATE = 3  # As MISSES, but IMPOSSIBLE unless `slack` more guesses solve every candidate.
ENDLESS = 1 << 30
"""A `slack` so long that every candidate is solved in the end."""

NORMAL, HARD, STRICT = range(3)

# How far a position's bound has been tightened.
FRESH, LOOKED_UP, SCANNED, EXACT = range(4)

# Pruning rules, as bits. Tests switch each one off to show that no optimum depends on it.
USE_TABLE = 1
USE_CANDIDATES = 2
USE_DOMINANCE = 4
USE_FAMILIES = 8
USE_SUPERSET = 16
USE_SCAN_BOUND = 32
USE_EARLY_EXIT = 64
USE_KILLERS = 128
USE_SCREEN = 256
USE_PACKING = 512
USE_SYMMETRY = 1024
USE_CAPS = 2048
USE_PAIRS = 4096
ALL_RULES = 8191
PEG_RULES = ALL_RULES & ~(USE_DOMINANCE | USE_FAMILIES | USE_SCREEN | USE_PAIRS)
"""The others rest on tiles, which answer each of a guess's questions apart."""


class Matrix(Struct):
    """A feedback matrix: a row for each of some answers, and a column for each of some guesses.

    The first columns are the rows' own words, in the same order, so a candidate's row number is
    also its column number. Two cells of a column are equal exactly when their feedback is.
    """

    cells: Bytes
    wide: int  # Whether a cell takes two bytes, as it does from six letters up.
    stride: int  # Cells from one row to the next.
    guesses: Indices  # The guess in each column. See `Encoding` for their numbers.
    weights: Numbers  # The weight of each row.
    present: Numbers  # A bit for each column that may be advised, padded to whole blocks of lanes.
    scanned: Numbers  # Such bits for those that no other outdoes in one step; or empty for all.
    candidates_only: Numbers  # Such bits for those that cannot be probes; or empty for none.
    asks: Numbers  # For each question, such bits for the words whose answer is yes.
    ceilings: Numbers  # For each 64 columns, the most parts that one makes of the rows; or empty.
    facts_applied: int  # How many leading facts of a position every column already obeys.


class Subproblem(Struct):
    """Some candidates, the guesses left to find them, and what is known of the cost."""

    # The question. These are set when it is made.
    matrix: Matrix
    members: Indices  # The candidates' rows in rising order, which is heaviest first.
    weights: Numbers  # For each row of the matrix.
    weight: int  # Their sum over the members. It is not kept up under the measure FITS.
    left: int  # It may be cut to the number of candidates, as no best tree needs more.
    slack: int  # Under LATE, the guesses allowed after those `left`, which may be 0 or less.
    horizon: int  # Guesses to search before estimating. Equal to `left` in an exact search.
    width: int  # The most guesses to try in each position, or 0 for all.
    measure: int
    parent: "Subproblem"
    column: int  # The parent's guess, or -1 if no guess leads here and `facts` are set already.
    is_relaxed: int  # Whether every word of the vocabulary may be a probe: see `legality`.
    is_family: int  # Whether the members are known to differ in one place only.
    most_parts: int  # No legal guess cuts these candidates into more parts.

    # What is known of the cost. `bound_by_size` starts these, and `tighten` improves them.
    stage: int
    bound: int  # A lower bound on the cost, and the cost itself at stage EXACT.
    by_candidate: int  # A lower bound on the cost of guessing a candidate, or -1 until known.
    achieved: int  # A cost that some tree reaches, or IMPOSSIBLE.
    choice: int  # The column that reaches it, if `bound_by_candidates` found it.

    # Valid once `identify` has set `keyed`.
    keyed: int
    facts: Indices  # What later guesses must obey: 2 * question + (1 if the answer must be no).
    key_low: int
    key_high: int

    # Valid once `measure_excesses` has filled `excesses`, which is empty until then.
    excesses: Shorts  # For each column: see `scan`.
    least_excess: int
    excesses_exact_below: int  # Any larger excess is only a lower bound.

    known_costs: Numbers  # The `costs` of a finished job on this position, or empty.


class Partition(Struct):
    """The parts that one guess cuts a position into."""

    parts: Span[Subproblem]  # Largest first.
    count: int  # How many parts there are, listed or not, the winning one included.
    cost: int  # A lower bound on the cost of the guess: the sum over the parts.


class Job(Struct):
    """One position that several threads search together, each taking guesses as it comes."""

    best: Numbers  # One number: the least cost found.
    costs: Numbers  # For each guess: -1 if untaken, else a lower bound on its cost.
    margin: int  # 1 to learn which guesses tie with the best, or else 0.
    threads: int  # How many may take part.


class Thresholds(Struct):
    """The kernels' share of `search.tuning.Tuning`."""

    candidates_first_up_to: int
    candidates_up_to: int
    sort_above: int
    compact_above: int
    compact_price: int
    compact_share: int
    pairs_above: int
    killers_after: int
    killers_from: int
    learn_above: int
    screen_from: int
    screen_after: int
    screen_guesses: int
    batch_price: int
    least_batch: int
    half_lost_at: int
    weight_levels: int
    capped_up_to: int
    pack_price: int


class Worker(Struct):
    """All that one thread needs. The first group is shared; the second is its own."""

    length: int
    mode: int
    safe: int
    advisable: int  # The guesses numbered below this are the vocabulary.
    inoffensive: int  # Those from here on are played only where nothing else is as good.
    candidates_only: Numbers  # A bit for each guess that cannot be a probe; or empty for none.
    rules: int
    tuning: Thresholds
    question_count: int
    questions: Indices  # For each guess, the 2 * length questions that it answers with yes.
    values: Indices  # Parallel to `questions`: what each is worth in a code. See `matrix`.
    spots: Indices  # Both in one number, for `sorting`: the value << 16, plus 64 * the question.
    weights: Numbers  # For each target.
    ones: Numbers  # The weights by which a safe game counts its misses.
    answer_keys: Numbers
    fact_keys: Numbers
    families: Indices  # For each answer and place: its family, or 0 for none.
    guess_count: int
    reorderings: Indices  # For each symmetry of the places, every guess's image. The first is none.
    renamings: Indices  # The same for the letters. Both are empty in a game without pegs.
    table: Numbers
    table_state: Numbers  # The buckets in use, and the entries added.

    stop: Numbers  # One number, which another thread sets to make the search unwind.
    arena: Arena
    matrix_room: int  # Matrices may be made while the arena stays below this.
    tally: Indices  # Zeros between uses: one for each family.
    code_tally: Indices  # Zeros between uses: one for each cell value.
    stamps: Numbers  # For each cell value, the `stamp` of the last pass that saw it.
    stamp: int
    worth: Bytes  # Zeros between uses: see `matrix`.
    seen: Numbers  # Zeros between uses: masks for each cell value. See `batches`.
    plan: Indices  # The tree being grown: see `grow`.
    plan_size: int
    killers: Indices
    killer_heads: Numbers  # The first and last answer of each, which are quicker to look through.
    killer_count: int
    fired: Numbers  # For each pruning rule, by its bit's place: how often it has saved work.
    scans: int
    rows_scanned: int
    guesses_tried: int
    entries_added: int


new_matrix = struct_maker(Matrix)
new_subproblem = struct_maker(Subproblem)
new_partition = struct_maker(Partition)
new_subproblems = span_maker(Span[Subproblem])


@helper
def stopped(worker: Worker) -> bool:
    """Whether to unwind. Once it holds, results mean nothing and none is stored."""
    yield_to_browser()
    return bool(load_shared(worker.stop, 0) != 0)


@helper
def cell(matrix: Matrix, row: int, column: int) -> int:
    index = row * matrix.stride + column
    return int(as_shorts(matrix.cells)[index]) if matrix.wide else matrix.cells[index]


@helper
def questions_of(worker: Worker, matrix: Matrix, column: int) -> Span[int]:
    """The questions that a column's word asks as a guess, and says yes to as the answer."""
    asked = 2 * worker.length
    questions: Span[int] = window(worker.questions, matrix.guesses[column] * asked, asked)
    return questions


@helper
def may_probe(worker: Worker, guess: int) -> bool:
    """Whether a word of the vocabulary may be guessed where it is not a candidate."""
    return len(worker.candidates_only) == 0 or not has_bit(worker.candidates_only, guess)


@helper
def count_firing(worker: Worker, rule: int, has_fired: bool) -> None:
    """Note that a pruning rule saved work, so that tests can tell whether they reach it."""
    worker.fired[lowest_bit(rule)] += has_fired


@helper
def weight_of(position: Subproblem, row: int) -> int:
    return position.weights[row]


@helper
def heaviest(position: Subproblem) -> int:
    return position.weights[position.members[0]]


@helper
def lightest(position: Subproblem) -> int:
    return position.weights[position.members[len(position.members) - 1]]


@helper
def counts_late(position: Subproblem) -> bool:
    """Whether the cost is the weight that is not found with the guesses `left`."""
    return position.measure == MISSES or position.measure == LATE


@helper
def limit_of(position: Subproblem) -> int:
    """The guesses until the game is lost."""
    return position.left + position.slack * (position.measure == LATE)


@helper
def has_weightless(position: Subproblem) -> bool:
    """Whether some candidates add nothing to the cost, but have to be found within the limit.

    To a total with two guesses left that makes no difference, as all must be told apart.
    """
    may_have = position.measure == LATE or (position.measure == TOTAL and position.left > 2)
    return may_have and lightest(position) == 0


@helper
def has_guarantee(position: Subproblem) -> bool:
    """Whether the limit asks for more than the cost does: see `families.counted_part`.

    A guess worth making rules out a candidate, so a limit of one for each asks for nothing.
    """
    is_tight = position.measure == LATE and limit_of(position) < len(position.members)
    return is_tight or has_weightless(position)


@helper
def counted_rows(position: Subproblem) -> Span[int]:
    """The members that add to the cost: all of them, unless the position `has_weightless`."""
    count = len(position.members)
    if has_weightless(position):
        count = 0
        while position.weights[position.members[count]] > 0:
            count += 1
    rows: Span[int] = window(position.members, 0, max(count, 1))
    return rows


@helper
def playable_rows(worker: Worker, position: Subproblem) -> Span[int]:
    """The members that may be guessed. In a safe game, the last may be outside the vocabulary."""
    members, count = position.members, len(position.members)
    while count > 0 and position.matrix.guesses[members[count - 1]] >= worker.advisable:
        count -= 1
    rows: Span[int] = window(members, 0, count)
    return rows


@helper
def last_resort(worker: Worker, position: Subproblem) -> int:
    """What is missed by trying the candidates in turn, where none is playable. Else IMPOSSIBLE.

    Whatever the feedback, that finds one candidate with each guess, like guesses of two parts.
    """
    if position.measure != MISSES or len(playable_rows(worker, position)) > 0:
        return IMPOSSIBLE
    return max(0, len(position.members) - position.left)


# Sets of rows or columns, kept as a bit for each in 64-bit words.


@helper
def has_bit(words: Span[int], index: int) -> bool:
    return words[index >> 6] >> (index & 63) & 1 != 0


@helper
def count_set(words: Span[int]) -> int:
    """How many members a set of bits has."""
    count = 0
    for bits in words:
        count += count_bits(bits)
    return count


@helper
def members_of(arena: Arena, words: Span[int]) -> Span[int]:
    """The places of the bits that are set, in rising order, in the arena."""
    members: Span[int] = new_indices(arena, count_set(words))
    count = 0
    for word in range(len(words)):
        bits = words[word]
        while bits:
            members[count] = 64 * word + lowest_bit(bits)
            bits, count = bits & bits - 1, count + 1
    return members


@helper
def set_leading(words: Span[int], count: int) -> None:
    """Set the first `count` bits, and clear the rest."""
    for word in range(len(words)):
        beyond = max(0, count - 64 * word)
        words[word] = -1 if beyond >= 64 else (1 << beyond) - 1
