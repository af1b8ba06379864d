"""Sets of rows or columns, kept as a bit for each in 64-bit words."""

from wordle_tree.search.jit.compiler import helper
from wordle_tree.search.jit.lanes import count_bits
from wordle_tree.search.jit.spans import Span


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
def set_leading(words: Span[int], count: int) -> None:
    """Set the first `count` bits, and clear the rest."""
    for word in range(len(words)):
        beyond = max(0, count - 64 * word)
        words[word] = -1 if beyond >= 64 else (1 << beyond) - 1
