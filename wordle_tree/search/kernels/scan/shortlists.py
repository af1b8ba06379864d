"""A table of shortlists. A position's *shortlist* is a bit set of the guesses that split it well.

It comes with a lower bound on the excess of every other guess. A search that needs only guesses
below that bound scans the shortlist, and not the whole matrix. `prune/preview.py` makes them.

The table is one span: its number of entries, the entries, and then the bit sets. An entry holds a
position's key, the bound as a weight, and where its bit set starts, which is 0 in an empty entry.
"""

from wordle_tree.search.jit.compiler import helper, kernel
from wordle_tree.search.jit.primitives import (
    Span,
    clear,
    fill_unless,
    lanes_of,
    store_lanes,
    window,
)
from wordle_tree.search.kernels.core.legality import legal_columns
from wordle_tree.search.kernels.core.state import (
    MOST_EXCESS,
    TOTAL,
    USE_SHORTLISTS,
    Subproblem,
    Worker,
    intersection,
    members_of,
    with_bits,
)
from wordle_tree.search.kernels.scan.excess import excess_unit, run_scan

_KEY_LOW, _KEY_HIGH, _OTHERS, _START = range(4)
_ENTRY_WORDS = 4


@helper
def table_words(position: Subproblem, count: int) -> int:
    """The size of a table for so many parts of the position."""
    return 1 + (count + 1) * (2 * _ENTRY_WORDS + len(position.matrix.present))


@helper
def empty_table(table: Span[int], count: int) -> int:
    """Make room for so many shortlists, and return where the first bit set goes."""
    table[0] = 2 * count + 1
    return 1 + len(clear(window(table, 1, table[0] * _ENTRY_WORDS)))


@helper
def _entry_for(table: Span[int], position: Subproblem) -> Span[int]:
    """The identified position's entry, or the empty one that it would take."""
    number = position.key_low % table[0]
    while True:
        entry = window(table, 1 + number * _ENTRY_WORDS, _ENTRY_WORDS)
        is_own = entry[_KEY_LOW] == position.key_low and entry[_KEY_HIGH] == position.key_high
        if is_own or entry[_START] == 0:
            return entry
        number = (number + 1) % table[0]


@helper
def add_shortlist(table: Span[int], start: int, position: Subproblem, others: int) -> int:
    """Begin a shortlist at `start` with the position's candidates, and return where it ends."""
    entry, words = _entry_for(table, position), len(position.matrix.present)
    entry[_KEY_LOW], entry[_KEY_HIGH] = position.key_low, position.key_high
    entry[_OTHERS], entry[_START] = others, start
    with_bits(clear(window(table, start, words)), position.members)
    return start + words


@kernel
def measure_shortlist(worker: Worker, position: Subproblem, enough: int) -> None:
    """As `measure_excesses`, if the position has a shortlist with every probe below `enough`."""
    table, arena = position.shortlists, worker.arena
    if len(table) == 0 or len(position.excesses) > 0 or position.measure != TOTAL:
        return
    entry = _entry_for(table, position)
    others = min(entry[_OTHERS] // excess_unit(position), MOST_EXCESS)
    if entry[_START] == 0 or others < enough or position.left <= 2:
        return
    position.excesses = excesses = arena.new_shorts(64 * len(position.matrix.present))
    mark, legal, unlisted = arena.top, legal_columns(worker, position), lanes_of(excesses, others)
    for word in range(0, len(legal), 2):
        store_lanes(excesses, 64 * word, fill_unless(unlisted, legal[word], legal[word + 1]))
    listed = intersection(arena, legal, window(table, entry[_START], len(legal)), 0)
    found = arena.new_shorts(len(excesses))
    least = run_scan(worker, position, listed, found).least
    for column in members_of(arena, listed):
        excesses[column] = found[column]
    position.least_excess, position.excesses_exact_below = min(least, others), others
    worker.count_firing(USE_SHORTLISTS, True)
    arena.top = mark
