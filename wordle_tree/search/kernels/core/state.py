"""The structs that the kernels pass around, and the constants that they share."""

from wordle_tree.search.jit.compiler import helper
from wordle_tree.search.jit.primitives import (
    Span,
    as_shorts,
    clear,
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
    span_maker,
)
from wordle_tree.search.kernels.core.tuning import Tuning

MAX_GUESSES = 64
"""The depth of the deepest tree. It is the same as in `game/limits.py`."""
IMPOSSIBLE = 1 << 60
"""The cost of an infeasible position: one that no tree solves. Two add up without overflow."""
UNLIMITED = IMPOSSIBLE >> 1
"""A budget this large is above every real cost."""
HASH_FACTOR = 0x2545F4914F6CDD1D
"""An odd number that spreads a key over the high bits of the product."""
MOST_EXCESS = 65_000
ILLEGAL = 0xFFFF
"""The excess recorded for a guess that the mode forbids."""

# What a position's cost measures.
TOTAL = 0  # The weighted sum of guesses over the candidates, or of their prices: see `step`.
MISSES = 1  # The weight of the candidates that are not solved in time.
FITS = 2  # Feasibility: 0 if every candidate can be solved in time, and IMPOSSIBLE if not.
LATE = 3  # As MISSES, but IMPOSSIBLE unless `slack` more guesses solve every candidate.
ENDLESS = 1 << 30
"""A `slack`, or a number of guesses `left`, so large that every candidate is solved in the end."""

NORMAL, HARD, STRICT = range(3)

# The stages of a position's lower bound, from the cheapest: it comes from the position's size
# alone, from the transposition table too, from a scan too, or it is the exact cost.
FRESH, LOOKED_UP, SCANNED, EXACT = range(4)

# Pruning rules, as bits. Tests switch each one off to show that no optimum depends on it.
USE_TABLE = 1 << 0
USE_CANDIDATES = 1 << 1
USE_DOMINANCE = 1 << 2
USE_FAMILIES = 1 << 3
USE_SUPERSET = 1 << 4
USE_SCAN_BOUND = 1 << 5
USE_KILLERS = 1 << 6
USE_SCREEN = 1 << 7
USE_PACKING = 1 << 8
USE_SYMMETRY = 1 << 9
USE_CAPS = 1 << 10
USE_PAIRS = 1 << 11
USE_SHORTLISTS = 1 << 12
USE_CLUSTERS = 1 << 13
USE_FAILURES = 1 << 14
USE_ENVELOPES = 1 << 15
USE_SUBSETS = 1 << 16
ALL_RULES = (1 << 17) - 1
PEG_RULES = ALL_RULES & ~(USE_DOMINANCE | USE_FAMILIES | USE_SCREEN | USE_PAIRS)
"""The four that are left out need to know which letters matched, and pegs only count them."""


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
    present: Numbers  # A bit set of the columns that may be advised, padded to whole blocks.
    scanned: Numbers  # A bit set of the columns that a scan needs, or empty for all.
    candidates_only: Numbers  # A bit set of the columns that cannot be probes, or empty for none.
    asks: Numbers  # For each question, a bit set of the columns whose word answers it with yes.
    facts_applied: int  # How many leading facts of a position every column already obeys.

    def cell(self, row: int, column: int) -> int:
        index = row * self.stride + column
        return int(as_shorts(self.cells)[index]) if self.wide else self.cells[index]

    def asking(self, question: int) -> Span[int]:
        """A bit set of the columns, and so of the rows, whose word says yes to the question."""
        return window(self.asks, question * len(self.present), len(self.present))


class Subproblem(Struct):
    """A position: some candidates, the guesses left to find them, and bounds on the cost."""

    # These define the problem, and are set when it is made.
    matrix: Matrix
    members: Indices  # The candidates' rows in rising order, which is heaviest first.
    weights: Numbers  # For each row of the matrix.
    weight: int  # Their sum over the members. It may be stale under the measure FITS.
    left: int  # The guesses left, perhaps cut to the number of candidates, which always suffices.
    slack: int  # Under LATE, the guesses allowed after those `left`. `left` may be 0 or less.
    horizon: int  # Guesses to search before estimating. Equal to `left` in an exact search.
    width: int  # The most guesses to try in each position, or 0 for all.
    measure: int
    steps: Numbers  # Under TOTAL, the price of each guess from here on, or empty if each costs 1.
    parent: "Subproblem"
    column: int  # The parent's guess, or -1 if no guess leads here and `facts` are set already.
    is_relaxed: int  # Whether every word of the vocabulary may be a probe: see `legality`.
    is_family: int  # Whether the members are known to differ in one place only.
    is_shallow: int  # Whether its search may only scan its parts, and so gives only a bound.
    most_parts: int  # No legal guess splits these candidates into more parts.

    # What is known of the cost. `bound_by_size` starts these, and `tighten` improves them.
    stage: int
    bound: int  # A lower bound on the cost, and the cost itself at stage EXACT.
    by_candidate: int  # A lower bound on the cost of guessing a candidate, or -1 until known.
    achieved: int  # A cost that some tree reaches, or IMPOSSIBLE.
    families_fit: int  # Whether its families were found to be feasible.
    choice: int  # The column that reaches `achieved`, if `bound_by_candidates` found it.

    # Valid once `identify` has set `has_key`. The key is that of the transposition table.
    has_key: int
    facts: Indices  # What later guesses must obey: 2 * question + (1 if the answer must be no).
    key_low: int
    key_high: int

    # Valid once `measure_excesses` has filled `excesses`, which is empty until then.
    excesses: Shorts  # For each column: see `scan/excess.py`.
    least_excess: int
    excesses_exact_below: int  # After a shortlist, any larger excess is only a lower bound.

    shortlists: Numbers  # A table of those of some positions on this matrix, or empty.
    known_costs: Numbers  # The `costs` of a finished job on this position, or empty.

    @property
    def heaviest(self) -> int:
        return self.weights[self.members[0]]

    @property
    def lightest(self) -> int:
        return self.weights[self.members[len(self.members) - 1]]

    def step(self, guesses: int) -> int:
        """What a total charges for each unit of weight that is unfound after so many guesses.

        The last of the `steps` repeats for ever. A game that may be lost has no limit, and its
        steps end with the price of a loss and then 0.
        """
        return self.steps[min(guesses, len(self.steps) - 1)] if len(self.steps) > 0 else 1

    def is_free_after(self, guesses: int) -> bool:
        """Whether the steps are 0 from here on, and the limit lets the rest be tried in turn."""
        is_over = 0 < len(self.steps) <= guesses + 1 and self.step(guesses) == 0
        return is_over and self.left >= len(self.members)

    @property
    def probe_cost(self) -> int:
        """The total of a probe that tells all the candidates apart. No probe costs less."""
        return (self.step(0) + self.step(1)) * self.weight

    @property
    def perfect_cost(self) -> int:
        """The total if the heaviest candidate tells all the others apart. No tree costs less."""
        return self.probe_cost - self.step(1) * self.heaviest

    @property
    def is_exhaustive(self) -> bool:
        """Whether its search tries every guess to the end, and is no estimate."""
        return self.horizon == self.left and not self.width

    @property
    def counts_late(self) -> bool:
        """Whether the cost is the weight that is not found with the guesses `left`."""
        return self.measure == MISSES or self.measure == LATE

    @property
    def limit(self) -> int:
        """The guesses until the game is lost."""
        return self.left + self.slack * (self.measure == LATE)

    @property
    def has_weightless(self) -> bool:
        """Whether some candidates add nothing to the cost, but must be found within the limit.

        A total with two guesses left is no such case, because its guess must separate them all.
        """
        may_have = self.measure == LATE or (self.measure == TOTAL and self.left > 2)
        return may_have and self.lightest == 0

    @property
    def has_guarantee(self) -> bool:
        """Whether a tree must meet a condition that its cost does not show.

        It may have to find weightless candidates, or to find the late ones by the limit. A limit
        of one guess for each candidate is no condition, because they can be tried in turn.
        """
        is_tight = self.measure == LATE and self.limit < len(self.members)
        return is_tight or self.has_weightless

    @property
    def counted_rows(self) -> Span[int]:
        """The members that add to the cost: all of them, unless the position `has_weightless`."""
        count = len(self.members)
        if self.has_weightless:
            count = 0
            while self.weights[self.members[count]] > 0:
                count += 1
        return window(self.members, 0, max(count, 1))


class Partition(Struct):
    """The parts that one guess splits a position into."""

    parts: Span[Subproblem]  # Largest first.
    count: int  # How many parts there are, listed or not, the winning one included.
    cost: int  # A lower bound on the cost of the guess: the sum over the parts.


class Job(Struct):
    """One position that several threads search together, each taking guesses as it comes."""

    best: Numbers  # One number: the least cost found.
    costs: Numbers  # For each guess: -1 if untaken, else a lower bound on its cost.
    margin: int  # 1 to learn which guesses tie with the best, or else 0.
    threads: int  # How many may take part.


class Worker(Struct):
    """All that one thread needs. The caller sets the first group, and `setup` the other two."""

    length: int
    mode: int
    safe: int
    has_pegs: int
    advisable: int  # The guesses numbered below this are the vocabulary.
    inoffensive: int  # Those from here on are played only where nothing else is as good.
    rules: int
    tuning: Tuning
    weights: Numbers  # For each target.
    keys: Numbers  # Random numbers: two for each target, and then two for each fact.
    reorderings: Indices  # For each symmetry of the places, every guess's image. The first is none.
    renamings: Indices  # The same for the letters. Both are empty in a game without pegs.
    table: Numbers  # The transposition table, all zeros at first.
    shared_memory: Arena  # Holds the second group.
    own_memory: Arena  # Holds the third group.
    arena: Arena  # The stack of a search.
    matrix_room: int  # Matrices may be made while the arena's top stays below this.
    plan: Indices  # Room for the tree that is being grown: see `grow`.

    # Shared by the threads of one game.
    guess_count: int
    question_count: int
    questions: Indices  # For each guess, the 2 * length questions that it answers with yes.
    values: Indices  # Parallel to `questions`: what each adds to a feedback code. See `matrix`.
    packed_questions: Indices  # Both in one number, for a `Sorter`: value << 16 | 64 * question.
    candidates_only: Numbers  # A bit set of the guesses that cannot be probes, or empty for none.
    ones: Numbers  # The weights by which a safe game counts its misses.
    families: Indices  # For each answer and place: its family, or 0 for none.
    table_state: Numbers  # The buckets in use, and the entries added.

    # The thread's own.
    stop: Numbers  # One number, which another thread sets to make the search unwind.
    tally: Indices  # A counter for each family. All are zero between uses.
    question_tally: Indices  # A counter for each question. All are zero between uses.
    code_tally: Indices  # A counter for each feedback code. All are zero between uses.
    stamps: Numbers  # For each feedback code, the `stamp` of the last pass that saw it.
    stamp: int
    worth: Bytes  # Scratch for `matrix`, all zero between uses.
    seen: Numbers  # Scratch for `batches`, all zero between uses.
    plan_size: int
    killers: Indices
    killer_index: Numbers  # An index of them: see `index`.
    killer_count: int
    subsets: Numbers  # An index of the positions that have failed: see `subsets`.
    subset_counts: Numbers  # For each of its shelves, how many have been noted there.
    fired: Numbers  # For each pruning rule, by its bit's place: how often it has saved work.
    scans: int
    rows_scanned: int
    guesses_tried: int
    entries_added: int

    @property
    def is_stopped(self) -> bool:
        """Whether to unwind. Once it holds, results mean nothing and none is stored."""
        yield_to_browser()
        return load_shared(self.stop, 0) != 0

    def questions_of(self, guess: int) -> Span[int]:
        """The questions that a word asks as a guess, and answers with yes as the answer."""
        return window(self.questions, guess * 2 * self.length, 2 * self.length)

    def may_probe(self, guess: int) -> bool:
        """Whether a word of the vocabulary may be guessed where it is not a candidate."""
        return len(self.candidates_only) == 0 or not has_bit(self.candidates_only, guess)

    def count_firing(self, rule: int, has_fired: bool) -> None:
        """Note that a pruning rule saved work, so that tests can tell whether they reach it."""
        self.fired[lowest_bit(rule)] += has_fired


new_subproblems = span_maker(Span[Subproblem])


@helper
def count_askers(worker: Worker, position: Subproblem) -> Span[int]:
    """For each question, how many of the candidates answer it with yes. It is in the arena."""
    counts = clear(worker.arena.new_indices(worker.question_count))
    for row in position.members:
        for question in worker.questions_of(position.matrix.guesses[row]):
            counts[question] += 1
    return counts


@helper
def words_of(worker: Worker, position: Subproblem) -> Span[int]:
    """A bit set of the candidates by their numbers in the game, in the arena."""
    words = clear(worker.arena.new_numbers(len(worker.weights) // 64 + 1))
    for row in position.members:
        word = position.matrix.guesses[row]
        words[word >> 6] |= 1 << (word & 63)
    return words


@helper
def playable_rows(worker: Worker, position: Subproblem) -> Span[int]:
    """The members that may be guessed. In a safe game, the last may be outside the vocabulary."""
    members, count = position.members, len(position.members)
    while count > 0 and position.matrix.guesses[members[count - 1]] >= worker.advisable:
        count -= 1
    return window(members, 0, count)


@helper
def last_resort(worker: Worker, position: Subproblem) -> int:
    """The misses of trying the candidates in turn if none may be advised, or else IMPOSSIBLE.

    A safe game falls back on that. It counts as finding one candidate with each guess.
    """
    if position.measure != MISSES or len(playable_rows(worker, position)) > 0:
        return IMPOSSIBLE
    return max(0, len(position.members) - position.left)


@helper
def divide_up(number: int, divisor: int) -> int:
    return -(-number // divisor)


@helper
def contains(items: Span[int], wanted: int) -> bool:
    found = False
    for item in items:
        found |= item == wanted
    return found


@helper
def copy_into(room: Span[int], items: Span[int]) -> Span[int]:
    """Copy the items to the start of `room`, and return all of `room`."""
    for index in range(len(items)):
        room[index] = items[index]
    return room


# A bit set is a span of 64-bit words, with a bit for each row or column.


@helper
def with_bits(words: Span[int], indices: Span[int]) -> Span[int]:
    """Add the indices to a bit set, and return it."""
    for index in indices:
        words[index >> 6] |= 1 << (index & 63)
    return words


@helper
def bit_set(arena: Arena, words: int, indices: Span[int]) -> Span[int]:
    """A new bit set of so many words, which holds the indices."""
    return with_bits(clear(arena.new_numbers(words)), indices)


@helper
def intersection(arena: Arena, words: Span[int], others: Span[int], flip: int) -> Span[int]:
    """The bits of `words` that are set in `others`, or with a `flip` of -1 those that are not."""
    common = arena.new_numbers(len(words))
    for word in range(len(words)):
        common[word] = words[word] & (others[word] ^ flip)
    return common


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
    members = arena.new_indices(count_set(words))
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
