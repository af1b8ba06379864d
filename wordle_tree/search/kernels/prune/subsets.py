"""Bounds a position by a subset of it that an earlier search has found costly.

A tree for a position is also a tree for any subset that has no further facts. So the position is
infeasible if the subset is, and loses at least as much weight. Positions full of look-alike words
differ in few words, and about half of those that fail hold one that has failed before.

Each worker notes its latest failures in an `index`, which proposes a subset. The bound comes from
the transposition table, under that subset's own key. So a wrong proposal costs only time.
"""

from wordle_tree.search.jit.compiler import helper, kernel, scoped_kernel
from wordle_tree.search.jit.primitives import Span, clear, window
from wordle_tree.search.kernels.core.legality import identify
from wordle_tree.search.kernels.core.state import (
    EXACT,
    FITS,
    FRESH,
    IMPOSSIBLE,
    TOTAL,
    USE_SUBSETS,
    Subproblem,
    Worker,
    divide_up,
)
from wordle_tree.search.kernels.core.table import load_bound
from wordle_tree.search.kernels.prune.families import new_subset
from wordle_tree.search.kernels.prune.index import (
    BLOCK_WORDS,
    MOST_ITEMS,
    has_item,
    items_of,
    lanes_inside,
    mark_entry,
)
from wordle_tree.search.kernels.scan.planes import MASK_BITS

SHELVES = 4
"""Failures are kept apart by measure and by depth, so that cheap ones do not push out dear ones."""
_BLOCKS = 8
"""A shelf has so many blocks. Once they are full, the oldest is emptied."""
_ROOM = BLOCK_WORDS + MASK_BITS
"""A block of the index is followed by the `_merit` of each entry."""
SUBSET_WORDS = SHELVES * _BLOCKS * _ROOM


@helper
def uses_subsets(worker: Worker, position: Subproblem) -> bool:
    """With fewer than three guesses left, one scan settles a position."""
    suits = position.measure != TOTAL and 2 < position.left < len(position.members)
    suits = suits and position.is_exhaustive and not position.has_guarantee
    return suits and worker.rules & USE_SUBSETS != 0


@helper
def _shelf_of(position: Subproblem) -> int:
    return 2 * (position.left > 3) + (position.measure == FITS)


@helper
def _block(worker: Worker, shelf: int, number: int) -> Span[int]:
    return window(worker.subsets, (number % _BLOCKS * SHELVES + shelf) * _ROOM, _ROOM)


@helper
def _merit(position: Subproblem, item_count: int) -> int:
    """The bound, and then the fewest items. The lowest byte holds the guesses left."""
    return min(position.bound, 1 << 46) << 16 | MOST_ITEMS - item_count << 8 | position.left & 0xFF


@scoped_kernel
def note_subset(worker: Worker, position: Subproblem) -> None:
    """Index a position that `uses_subsets`, whose bound a search has raised."""
    item_count, shelf = len(position.members) + len(position.facts), _shelf_of(position)
    if item_count > MOST_ITEMS or (len(worker.candidates_only) > 0 and not position.is_relaxed):
        return
    count = worker.subset_counts[shelf]
    block, lane = _block(worker, shelf, count // MASK_BITS), count % MASK_BITS
    if lane == 0 and count >= _BLOCKS * MASK_BITS:
        clear(block)
    mark_entry(block, lane, window(items_of(worker, position), 0, item_count), 1)
    block[BLOCK_WORDS + lane] = _merit(position, item_count)
    worker.subset_counts[shelf] = count + 1


@helper
def _best_entry(worker: Worker, position: Subproblem, items: Span[int]) -> int:
    """The place on its shelf of the entry with most merit inside the position, or -1."""
    shelf, best, chosen = _shelf_of(position), 0, -1
    for number in range(min(_BLOCKS, divide_up(worker.subset_counts[shelf], MASK_BITS))):
        block = _block(worker, shelf, number)
        for lane in lanes_inside(worker, block, items):
            merit = block[BLOCK_WORDS + lane]
            if merit > best and merit & 0xFF == position.left:
                best, chosen = merit, number * MASK_BITS + lane
    return chosen


@helper
def _in_entry(
    worker: Worker, block: Span[int], lane: int, values: Span[int], items: Span[int]
) -> Span[int]:
    """Those of the values whose items the entry has, in the arena."""
    kept, count = worker.arena.new_indices(len(values)), 0
    for index in range(len(values)):
        kept[count] = values[index]
        count += has_item(block, lane, items[index])
    return window(kept, 0, count)


@kernel
def known_subset(worker: Worker, position: Subproblem) -> Subproblem:
    """The costliest known subset of an identified position, in the arena, or else the position.

    It has its bound, and only the facts that this rests on. So it must not be searched on the
    position's matrix, which may lack the guesses that the other facts forbid.
    """
    if not uses_subsets(worker, position):
        return position
    size, facts, items = len(position.members), position.facts, items_of(worker, position)
    entry = _best_entry(worker, position, items)
    if entry < 0:
        return position
    block, lane = _block(worker, _shelf_of(position), entry // MASK_BITS), entry % MASK_BITS
    rows = _in_entry(worker, block, lane, position.members, items)
    if len(rows) <= position.left:
        return position
    subset = new_subset(worker, position, rows, position.measure)
    subset.bound, subset.stage = 0, FRESH  # A bound by size could rest on the other facts.
    subset.facts = _in_entry(worker, block, lane, facts, window(items, size, len(facts)))
    identify(worker, subset)
    load_bound(worker, subset)
    return subset


@scoped_kernel
def bound_by_subset(worker: Worker, position: Subproblem) -> None:
    """Raise an identified position's bound to that of its `known_subset`."""
    bound = known_subset(worker, position).bound
    if bound > position.bound:
        worker.count_firing(USE_SUBSETS, True)
        position.bound, position.stage = bound, EXACT if bound >= IMPOSSIBLE else position.stage
