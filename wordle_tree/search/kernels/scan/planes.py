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
    window,
)
from wordle_tree.search.kernels.core.state import has_bit

MASK_BITS = 64 * MASK_WORDS
BLOCK = 8
"""Masks are added in blocks of this many, so the upper planes see one carry for each block."""
_MOST_MASKS = 256 - BLOCK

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
def _add_plane(planes: Span[int], at: int, added: Mask, carry: Mask) -> Mask:
    """Add two masks to the plane that starts here, if there is one, and return the carry."""
    if at < len(planes):
        bits, carry = _add_three(load_mask(planes, at), added, carry)
        store_lanes(planes, at, bits)
    return carry


@helper
def _count(masks: Span[int], codes: Span[int], step: int, empty: bool) -> Any:
    """The eight planes of a count of fewer than 256 masks. They stay in registers."""
    ones = twos = fours = plane_3 = plane_4 = plane_5 = plane_6 = plane_7 = mask_of(masks, 0)
    for at in range(0, len(codes), BLOCK):
        ones, twos, low = _add_four(ones, twos, masks, codes, at, step, empty)
        ones, twos, high = _add_four(ones, twos, masks, codes, at + 4, step, empty)
        fours, carry = _add_three(fours, low, high)
        plane_3, carry = plane_3 ^ carry, plane_3 & carry
        plane_4, carry = plane_4 ^ carry, plane_4 & carry
        plane_5, carry = plane_5 ^ carry, plane_5 & carry
        plane_6, plane_7 = plane_6 ^ carry, plane_7 | plane_6 & carry
    return ones, twos, fours, plane_3, plane_4, plane_5, plane_6, plane_7


@helper
def _add_count(planes: Span[int], count: Any) -> None:
    none = mask_of(planes, 0)
    carry = _add_plane(planes, 0, count[0], none)
    carry = _add_plane(planes, MASK_WORDS, count[1], carry)
    carry = _add_plane(planes, 2 * MASK_WORDS, count[2], carry)
    carry = _add_plane(planes, 3 * MASK_WORDS, count[3], carry)
    carry = _add_plane(planes, 4 * MASK_WORDS, count[4], carry)
    carry = _add_plane(planes, 5 * MASK_WORDS, count[5], carry)
    carry = _add_plane(planes, 6 * MASK_WORDS, count[6], carry)
    carry = _add_plane(planes, 7 * MASK_WORDS, count[7], carry)
    for at in range(8 * MASK_WORDS, len(planes), MASK_WORDS):
        carry = _add_plane(planes, at, none, carry)


@helper
def add_masks(
    planes: Span[int], times: int, masks: Span[int], codes: Span[int], step: int, empty: bool
) -> None:
    """Add so many times the masks at `code * step` to the planes, and perhaps empty each mask."""
    for first in range(0, len(codes), _MOST_MASKS):
        count = _count(
            masks, window(codes, first, min(_MOST_MASKS, len(codes) - first)), step, empty
        )
        bits = times
        while bits:
            start, bits = lowest_bit(bits) * MASK_WORDS, bits & bits - 1
            _add_count(window(planes, start, len(planes) - start), count)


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
        count += has_bit(planes, plane * MASK_BITS + lane) << plane
    return count


@helper
def set_count(planes: Span[int], lane: int, count: int) -> None:
    """Give a count to a lane that is empty."""
    for plane in range(len(planes) // MASK_WORDS):
        planes[plane * MASK_WORDS + (lane >> 6)] |= (count >> plane & 1) << (lane & 63)
