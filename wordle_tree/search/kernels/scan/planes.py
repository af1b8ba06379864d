"""Counts in 512 lanes at once. *Plane* p is a mask that holds bit p of every lane's count."""

from typing import Any

from wordle_tree.search.jit.compiler import helper
from wordle_tree.search.jit.primitives import (
    MASK_WORDS,
    Span,
    load_mask,
    lowest_bit,
    mask_of,
    store_lanes,
)
from wordle_tree.search.kernels.core.state import has_bit

BLOCK = 8
"""Masks are added in blocks of this many, so the upper planes see one carry for each block."""

Mask = Any
"""512 bits in vector registers, with the operators &, |, ^ and ~."""


@helper
def _add_three(first: Mask, second: Mask, third: Mask) -> tuple[Mask, Mask]:
    """The low and the high bit of the sum, in every lane."""
    odd = first ^ second
    return odd ^ third, first & second | odd & third


@helper
def _add_two(ones: Mask, masks: Span[int], first: int, second: int, empty: bool) -> Any:
    sums = _add_three(ones, load_mask(masks, first), load_mask(masks, second))
    if empty:
        store_lanes(masks, first, mask_of(masks, 0))
        store_lanes(masks, second, mask_of(masks, 0))
    return sums


@helper
def _add_four(
    ones: Mask, twos: Mask, masks: Span[int], codes: Span[int], at: int, step: int, empty: bool
) -> tuple[Mask, Mask, Mask]:
    ones, low = _add_two(ones, masks, codes[at] * step, codes[at + 1] * step, empty)
    ones, high = _add_two(ones, masks, codes[at + 2] * step, codes[at + 3] * step, empty)
    twos, carry = _add_three(twos, low, high)
    return ones, twos, carry


@helper
def add_masks(
    planes: Span[int], masks: Span[int], codes: Span[int], step: int, empty: bool
) -> None:
    """Count in empty planes the masks at `code * step`, and perhaps empty each."""
    ones = twos = mask_of(planes, 0)
    fours, end = ones, 3 * MASK_WORDS
    for at in range(0, len(codes), BLOCK):
        ones, twos, low = _add_four(ones, twos, masks, codes, at, step, empty)
        ones, twos, high = _add_four(ones, twos, masks, codes, at + 4, step, empty)
        fours, carry = _add_three(fours, low, high)
        end += MASK_WORDS * (at & at + BLOCK == 0)  # The count may have doubled.
        for plane in range(3 * MASK_WORDS, min(end, len(planes)), MASK_WORDS):
            bits = load_mask(planes, plane)
            store_lanes(planes, plane, bits ^ carry)
            carry &= bits
    store_lanes(planes, 0, ones)
    store_lanes(planes, MASK_WORDS, twos)
    store_lanes(planes, 2 * MASK_WORDS, fours)


@helper
def move_multiple(planes: Span[int], counts: Span[int], times: int) -> None:
    """Add so many times the `counts`, and clear those."""
    while times:
        start, carry = lowest_bit(times) * MASK_WORDS, mask_of(planes, 0)
        for at in range(start, len(planes), MASK_WORDS):
            added = (
                load_mask(counts, at - start) if at - start < len(counts) else mask_of(counts, 0)
            )
            bits, carry = _add_three(load_mask(planes, at), added, carry)
            store_lanes(planes, at, bits)
        times &= times - 1
    for at in range(0, len(counts), MASK_WORDS):
        store_lanes(counts, at, mask_of(counts, 0))


@helper
def where_greater(planes: Span[int], others: Span[int]) -> Mask:
    """The lanes in which the first count is greater than the second."""
    greater = mask_of(planes, 0)
    for at in range(0, len(planes), MASK_WORDS):
        first, second = load_mask(planes, at), load_mask(others, at)
        greater = first & ~second | greater & ~(first ^ second)
    return greater


@helper
def keep_greater(best: Span[int], planes: Span[int], allowed: Mask) -> None:
    """In the allowed lanes, raise `best` to the count in `planes`."""
    greater = where_greater(planes, best) & allowed
    for at in range(0, len(best), MASK_WORDS):
        store_lanes(best, at, load_mask(planes, at) & greater | load_mask(best, at) & ~greater)


@helper
def count_in(planes: Span[int], lane: int) -> int:
    count = 0
    for plane in range(len(planes) // MASK_WORDS):
        count += has_bit(planes, plane * 64 * MASK_WORDS + lane) << plane
    return count


@helper
def set_count(planes: Span[int], lane: int, count: int) -> None:
    """Give a count to a lane that is empty."""
    for plane in range(len(planes) // MASK_WORDS):
        planes[plane * MASK_WORDS + (lane >> 6)] |= (count >> plane & 1) << (lane & 63)
