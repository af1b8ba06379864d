"""An index of small positions. It finds those whose words and facts a given position all has.

The index comes in blocks of `MASK_BITS` entries, each in its own lane. Words and facts are hashed
to *items*, and a block has a mask for each item, of the entries that have it. Adding up the masks
of a position's items counts how many of its own each entry finds there.

Two words may share an item, so the index only proposes entries. The caller must check them.
"""

from wordle_tree.search.jit.compiler import helper
from wordle_tree.search.jit.primitives import MASK_WORDS, Span, clear, store_lanes, window
from wordle_tree.search.kernels.core.state import Subproblem, Worker, has_bit, members_of
from wordle_tree.search.kernels.scan.planes import BLOCK, MASK_BITS, add_masks, where_greater

_WORD_ITEMS, _FACT_ITEMS = 4096, 512
_NO_ITEM = _WORD_ITEMS + _FACT_ITEMS
_PLANES = 8
"""After the masks come the planes of each entry's number of items, less one."""
_SIZES_AT = (_NO_ITEM + 1) * MASK_WORDS
BLOCK_WORDS = _SIZES_AT + _PLANES * MASK_WORDS
MOST_ITEMS = (1 << _PLANES) - 1


@helper
def word_item(word: int) -> int:
    return word % _WORD_ITEMS


@helper
def fact_item(fact: int) -> int:
    return _WORD_ITEMS + fact % _FACT_ITEMS


@helper
def items_of(worker: Worker, position: Subproblem) -> Span[int]:
    """The items of the members and then of the facts, padded to whole blocks, in the arena."""
    size, count = len(position.members), len(position.members) + len(position.facts)
    items = worker.arena.new_indices(count + -count % BLOCK)
    for index in range(size):
        items[index] = word_item(position.matrix.guesses[position.members[index]])
    for index in range(size, len(items)):
        items[index] = fact_item(position.facts[index - size]) if index < count else _NO_ITEM
    return items


@helper
def _put_bit(block: Span[int], mask: int, lane: int, bit: int) -> None:
    at = mask * MASK_WORDS + (lane >> 6)
    block[at] = block[at] & ~(1 << (lane & 63)) | bit << (lane & 63)


@helper
def mark_entry(block: Span[int], lane: int, items: Span[int], is_set: int) -> None:
    """Put an entry of up to `MOST_ITEMS` items in an empty lane, or take it out again."""
    for item in items:
        _put_bit(block, item, lane, is_set)
    for plane in range(_PLANES):
        _put_bit(block, _NO_ITEM + 1 + plane, lane, len(items) - 1 >> plane & is_set)


@helper
def has_item(block: Span[int], lane: int, item: int) -> bool:
    return has_bit(block, item * MASK_BITS + lane)


@helper
def lanes_inside(worker: Worker, block: Span[int], items: Span[int]) -> Span[int]:
    """The entries that seem to lie inside the position with these `items_of`, in the arena."""
    counts = clear(worker.arena.new_aligned_numbers(_PLANES * MASK_WORDS))
    add_masks(counts, 1, block, items, MASK_WORDS, False)
    store_lanes(counts, 0, where_greater(counts, window(block, _SIZES_AT, len(counts))))
    return members_of(worker.arena, window(counts, 0, MASK_WORDS))
