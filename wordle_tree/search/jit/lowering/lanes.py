"""Vector operations on 128 guesses at a time.

They use generic LLVM vector types and name no CPU instruction, so they compile for SSE2 and NEON
as well as for AVX2.
"""

import operator
from collections.abc import Sequence
from functools import partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model

from wordle_tree.search.jit.lowering import translation
from wordle_tree.search.jit.lowering.memory import address_of, item_of
from wordle_tree.search.jit.lowering.translation import WORD, like_first, operation
from wordle_tree.search.jit.primitives import LANES, MASK_WORDS, SET_WORDS, STRIP

_INDEX = ir.IntType(32)
_SIXTEEN_BYTES = ir.VectorType(ir.IntType(8), 16)


class LanesType(types.Type):
    def __init__(self, bits: int, count: int) -> None:
        self.vector = ir.VectorType(ir.IntType(bits), count)
        super().__init__(f"Lanes[{count} x u{bits}]")


@register_model(LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: LanesType) -> None:
        super().__init__(manager, lanes, lanes.vector)


def _call_on_vectors(builder: Any, name: str, result: Any, *values: Any) -> Any:
    """Emit a call to the LLVM intrinsic `name` on these vectors."""
    vector = values[0].type
    signature = ir.FunctionType(result, [value.type for value in values])
    name = f"llvm.{name}.v{vector.count}i{vector.element.width}"
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), values)


def _pick(builder: Any, first: Any, second: Any, indices: Any) -> Any:
    indices = list(indices)
    return builder.shuffle_vector(first, second, ir.VectorType(_INDEX, len(indices))(indices))


def _splat(builder: Any, vector: Any, number: Any) -> Any:
    """Emit a vector with the number in every lane."""
    first = builder.insert_element(vector(None), builder.trunc(number, vector.element), _INDEX(0))
    return _pick(builder, first, first, [0] * vector.count)


def _bits_below(builder: Any, *both: Any) -> Any:
    """Emit a word with a bit for each lane. WebAssembly can make only 16 of them at a time."""
    if not translation.target.is_wasm:
        return builder.bitcast(builder.icmp_unsigned("<", *both), WORD)
    bits = WORD(0)
    for at in range(0, STRIP, 16):
        some = (_pick(builder, each, each, range(at, at + 16)) for each in both)
        holds = builder.sext(builder.icmp_unsigned("<", *some), _SIXTEEN_BYTES)
        mask = builder.zext(_call_on_vectors(builder, "wasm.bitmask", _INDEX, holds), WORD)
        bits = builder.or_(bits, builder.shl(mask, WORD(at)))
    return bits


def _lanes_where(builder: Any, *words: Any) -> Any:
    """Emit a truth for each bit of two words. WebAssembly would move them one at a time."""
    if not translation.target.is_wasm:
        low, high = (builder.bitcast(word, ir.VectorType(ir.IntType(1), STRIP)) for word in words)
        return _pick(builder, low, high, range(LANES))
    low, high = (builder.bitcast(word, ir.VectorType(ir.IntType(8), 8)) for word in words)
    spread = _pick(builder, low, high, (lane // 8 for lane in range(LANES)))
    own = builder.and_(spread, spread.type([1 << lane % 8 for lane in range(LANES)]))
    return builder.icmp_unsigned("!=", own, spread.type(None))


def _vector_at(builder: Any, span: Any, index: Any, count: int) -> Any:
    """Emit a pointer to a vector of `count` items from `span[index]` on."""
    address = address_of(builder, span, index, WORD(count))
    return builder.bitcast(address, ir.VectorType(item_of(span), count).as_pointer())


def _load(builder: Any, span: Any, index: Any, count: int) -> Any:
    """Read `count` items from `span[index]` on."""
    return builder.load(_vector_at(builder, span, index, count), align=1)


def _repeat(builder: Any, span: Any, number: Any, count: int) -> Any:
    """The number in `count` lanes, each as wide as the span's items."""
    return _splat(builder, ir.VectorType(item_of(span), count), number)


def _sized(emit: Any, count: int) -> Any:
    lanes = operation(lambda span, _: LanesType(span.stored.bitwidth, count))
    return lanes(partial(emit, count=count))


load_lanes, lanes_of = _sized(_load, LANES), _sized(_repeat, LANES)
load_strip, strip_of = _sized(_load, STRIP), _sized(_repeat, STRIP)
load_mask, mask_of = _sized(_load, MASK_WORDS), _sized(_repeat, MASK_WORDS)
load_set = _sized(_load, SET_WORDS)


@operation(types.none)
def store_lanes(builder: Any, span: Any, index: Any, lanes: Any) -> None:
    """Write the lanes from `span[index]` on, widening them if need be."""
    address = _vector_at(builder, span, index, lanes.type.count)
    builder.store(builder.zext(lanes, address.type.pointee), address, align=1)


@operation(types.none)
def prefetch(builder: Any, span: Any, index: Any) -> None:
    """Ask for `span[index]` to be brought into the cache. An index past the end is harmless."""
    address = builder.gep(builder.extract_value(span, 0), [index])
    signature = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[_INDEX] * 3])
    function = cgutils.get_or_insert_function(builder.module, signature, "llvm.prefetch.p0")
    to_read_soon = [_INDEX(0), _INDEX(3), _INDEX(1)]
    builder.call(function, [builder.bitcast(address, cgutils.voidptr_t), *to_read_soon])


@operation(like_first)
def count_changes(builder: Any, counts: Any, first: Any, second: Any) -> Any:
    """`counts`, plus one where `first` and `second` differ."""
    differ = builder.icmp_unsigned("!=", first, second)
    return builder.add(counts, builder.zext(differ, counts.type))


@operation(like_first)
def zero_if_equal(builder: Any, marks: Any, first: Any, second: Any) -> Any:
    """Lanes that are zero where `marks` is zero or `first` equals `second`, and only there."""
    return _call_on_vectors(builder, "umin", marks.type, marks, builder.xor(first, second))


@operation(like_first)
def add_where_zero(builder: Any, sums: Any, marks: Any, amount: Any) -> Any:
    """`sums`, plus `amount` where `marks` is zero. The sum saturates: a full lane stays full."""
    zero = builder.icmp_unsigned("==", marks, marks.type(None))
    amounts = builder.select(zero, _splat(builder, sums.type, amount), sums.type(None))
    return _call_on_vectors(builder, "uadd.sat", sums.type, sums, amounts)


@operation(like_first)
def fill_unless(builder: Any, lanes: Any, low_bits: Any, high_bits: Any) -> Any:
    """`lanes`, but full wherever the lane's bit is clear."""
    kept = _lanes_where(builder, low_bits, high_bits)
    return builder.select(kept, lanes, lanes.type([-1] * LANES))


@operation(types.int64)
def smallest(builder: Any, lanes: Any) -> Any:
    """The least of the lanes."""
    least = _call_on_vectors(builder, "vector.reduce.umin", lanes.type.element, lanes)
    return builder.zext(least, WORD)


@operation(types.boolean)
def any_below(builder: Any, lanes: Any, limit: Any) -> Any:
    """Whether some lane is less than `limit`, which must fit a lane."""
    register = 128 if translation.target.is_wasm else 256
    while lanes.type.count * lanes.type.element.width > register:
        half = lanes.type.count // 2
        low, high = (_pick(builder, lanes, lanes, range(at, at + half)) for at in (0, half))
        lanes = _call_on_vectors(builder, "umin", low.type, low, high)
    below = builder.icmp_unsigned("<", lanes, _splat(builder, lanes.type, limit))
    return _call_on_vectors(builder, "vector.reduce.or", ir.IntType(1), below)


@operation(types.int64)
def bits_below(builder: Any, span: Any, index: Any, limit: Any) -> Any:
    """A bit for each of the 64 items from `span[index]` on: whether it is less than `limit`."""
    items = _load(builder, span, index, STRIP)
    return _bits_below(builder, items, _splat(builder, items.type, limit))


@operation(types.int64)
def bits_rising(builder: Any, first: Any, second: Any) -> Any:
    """A bit for each lane of two strips: whether the first is less than the second."""
    return _bits_below(builder, first, second)


def _define(operators: Any, instruction: str, count: int = 2) -> None:
    """Let some of Python's operators work on lanes, by one of LLVM's instructions."""
    for each in operators:
        translation.extend_builtin(each, LanesType, lambda *kinds: kinds[0](*kinds))
        register = lower_builtin(each, *[LanesType] * count)
        register(lambda _, builder, __, values: getattr(builder, instruction)(*values))


_define([operator.add, operator.iadd], "add")
_define([operator.and_, operator.iand], "and_")
_define([operator.or_, operator.ior], "or_")
_define([operator.xor], "xor")
_define([operator.invert], "not_", 1)


@operation(types.int64)
def lane_at(builder: Any, lanes: Any, index: Any) -> Any:
    """One lane of 64 bits. Unlike an item of a span, it can stay in a register across stores."""
    return builder.extract_element(lanes, index)


@operation(types.boolean)
def is_empty(builder: Any, bit_set: Any) -> Any:
    """Whether the set has no bits."""
    return cgutils.is_null(builder, _call_on_vectors(builder, "vector.reduce.or", WORD, bit_set))


@operation(types.int64)
def lowest_bit(builder: Any, bits: Any) -> Any:
    """The index of the lowest bit that is set."""
    return builder.cttz(bits, cgutils.true_bit)


@operation(types.int64)
def count_bits(builder: Any, bits: Any) -> Any:
    """How many bits are set."""
    return builder.ctpop(bits)


# Pieces of a sorting network that sorts 64 columns at once, eight rows to a step.
#
# A step loads eight rows of a buffer into registers, orders pairs of them lane by lane and stores
# them back. Working on eight at a time takes a third of the stores that single pairs would.

_FOURS = [(0, 2), (1, 3), (4, 6), (5, 7)]
_TWOS = [(0, 1), (2, 3), (4, 5), (6, 7)]
_EIGHTS = [(0, 4), (1, 5), (2, 6), (3, 7)]


def _register_bits() -> int:
    """Eight rows must fit the registers, so a strip is sorted one register's width at a time."""
    features = translation.target.features
    return 512 if "+avx512bw" in features else 256 if "+avx2" in features else 128


def _in_order(builder: Any, *both: Any) -> tuple[Any, Any]:
    """The lesser and the greater of two vectors, lane by lane."""
    lesser = _call_on_vectors(builder, "umin", both[0].type, *both)
    if _register_bits() < 512:
        return lesser, _call_on_vectors(builder, "umax", both[0].type, *both)
    # At this width two XORs are one instruction, and Intel has twice the ports for it as for max.
    return lesser, builder.xor(builder.xor(*both), lesser)


def _step(pairs: Sequence[tuple[int, int]]) -> Any:
    """An operation that orders these pairs among four rows from `low` and four from `high`."""

    @operation(types.none)
    def step(builder: Any, buffer: Any, low: Any, high: Any, gap: Any) -> None:
        vector = ir.VectorType(item_of(buffer), _register_bits() // item_of(buffer).width)
        rows = [builder.add(at, builder.mul(gap, WORD(n))) for at in (low, high) for n in range(4)]
        starts = [builder.mul(row, WORD(STRIP)) for row in rows]
        strips = [address_of(builder, buffer, start, WORD(STRIP)) for start in starts]
        for lane in range(0, STRIP, vector.count):
            places = [builder.gep(strip, [WORD(lane)]) for strip in strips]
            places = [builder.bitcast(place, vector.as_pointer()) for place in places]
            held = [builder.load(place, align=1) for place in places]
            for first, second in pairs:
                held[first], held[second] = _in_order(builder, held[first], held[second])
            for row, place in zip(held, places, strict=True):
                builder.store(row, place, align=1)

    return step


sort_eight = _step(
    [*_FOURS, *_EIGHTS, *_TWOS, (2, 4), (3, 5), (1, 4), (3, 6), (1, 2), (3, 4), (5, 6)]
)
start_merge = _step([(0, 7), (1, 6), (2, 5), (3, 4), *_FOURS, *_TWOS])
"""The first three rounds of a bitonic merge of two sorted runs."""
continue_merge = _step([*_EIGHTS, *_FOURS, *_TWOS])
"""Three further rounds. On rows that are already in order they change nothing."""


@operation(LanesType(16, STRIP))
def tagged(builder: Any, codes: Any, tag: Any) -> Any:
    """A strip of one-byte codes, each with a byte below it that orders equal codes."""
    vector = ir.VectorType(ir.IntType(16), STRIP)
    high = builder.shl(builder.zext(codes, vector), vector([8] * STRIP))
    return builder.or_(high, _splat(builder, vector, tag))


@operation(like_first)
def add_tag_if_repeated(builder: Any, sums: Any, first: Any, second: Any) -> Any:
    """`sums`, plus the tag of `first` where `second` has the same code."""
    same = builder.icmp_unsigned("<", builder.xor(first, second), sums.type([256] * STRIP))
    tags = builder.and_(first, sums.type([255] * STRIP))
    return builder.add(sums, builder.select(same, tags, sums.type(None)))
