"""Vector operations on 128 guesses at a time.

They use generic LLVM vector types and name no CPU instruction, so they compile for SSE2 and NEON
as well as for AVX2.
"""

import operator
from collections.abc import Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model

from wordle_tree.search.jit.lowering import translation
from wordle_tree.search.jit.lowering.memory import WORD, address_of
from wordle_tree.search.jit.lowering.translation import intrinsic
from wordle_tree.search.jit.primitives import LANES, MASK_WORDS, SET_WORDS, STRIP

_INDEX = ir.IntType(32)
_SIXTEEN_BYTES = ir.VectorType(ir.IntType(8), 16)


class LanesType(types.Type):
    def __init__(self, bits: int, count: int = LANES) -> None:
        self.bits, self.count = bits, count
        super().__init__(f"Lanes[{count} x u{bits}]")

    @property
    def vector(self) -> Any:
        return ir.VectorType(ir.IntType(self.bits), self.count)


@register_model(LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: LanesType) -> None:
        super().__init__(manager, lanes, lanes.vector)


def _instruction(name: str, *constants: Any) -> Any:
    """An emitter of one of LLVM's instructions, applied to the arguments and the constants."""
    return lambda _, builder, __, values: getattr(builder, name)(*values, *constants)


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


def _bits_where(builder: Any, comparison: str, *both: Any) -> Any:
    """Emit a word with a bit for each lane. WebAssembly can make only 16 of them at a time."""
    if not translation.target.is_wasm:
        return builder.bitcast(builder.icmp_unsigned(comparison, *both), WORD)
    bits = WORD(0)
    for at in range(0, STRIP, 16):
        some = (_pick(builder, each, each, range(at, at + 16)) for each in both)
        holds = builder.sext(builder.icmp_unsigned(comparison, *some), _SIXTEEN_BYTES)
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


def _vector_at(context: Any, builder: Any, values: Any, vector: Any) -> Any:
    """Emit a pointer to the vector at a span and an index, which `values` starts with."""
    address = address_of(context, builder, values[0], values[1], WORD(vector.count))
    return builder.bitcast(address, vector.as_pointer())


def _loader(count: int) -> Any:
    """An intrinsic `(span, index)` that reads `count` items from `span[index]` on."""

    def load(span: Any, index: Any) -> Any:
        lanes = LanesType(span.stored.bitwidth, count)

        def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
            return builder.load(_vector_at(context, builder, values, lanes.vector), align=1)

        return lanes(span, types.int64), emit

    return intrinsic(load)


def _repeater(count: int) -> Any:
    """An intrinsic `(span, number)`: the number in `count` lanes, as wide as the span's items."""

    def repeat(span: Any, number: Any) -> Any:
        lanes = LanesType(span.stored.bitwidth, count)

        def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
            return _splat(builder, lanes.vector, values[1])

        return lanes(span, types.int64), emit

    return intrinsic(repeat)


load_lanes, load_strip = _loader(LANES), _loader(STRIP)
lanes_of, strip_of = _repeater(LANES), _repeater(STRIP)


@intrinsic
def store_lanes(span: Any, index: Any, lanes: Any) -> Any:
    """Write the lanes from `span[index]` on, widening them if need be."""
    vector = LanesType(span.stored.bitwidth, lanes.count).vector

    def emit(context: Any, builder: Any, _: Any, values: Any) -> None:
        items = values[2] if values[2].type == vector else builder.zext(values[2], vector)
        builder.store(items, _vector_at(context, builder, values, vector), align=1)

    return types.none(span, types.int64, lanes), emit


@intrinsic
def prefetch(span: Any, index: Any) -> Any:
    """Ask for `span[index]` to be brought into the cache. An index past the end is harmless."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> None:
        address = builder.gep(builder.extract_value(values[0], 0), [values[1]])
        signature = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[_INDEX] * 3])
        function = cgutils.get_or_insert_function(builder.module, signature, "llvm.prefetch.p0")
        to_read_soon = [_INDEX(0), _INDEX(3), _INDEX(1)]
        builder.call(function, [builder.bitcast(address, cgutils.voidptr_t), *to_read_soon])

    return types.none(span, types.int64), emit


@intrinsic
def count_changes(counts: Any, first: Any, second: Any) -> Any:
    """`counts`, plus one where `first` and `second` differ."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        differ = builder.icmp_unsigned("!=", values[1], values[2])
        return builder.add(values[0], builder.zext(differ, counts.vector))

    return counts(counts, first, second), emit


@intrinsic
def add_lanes(first: Any, second: Any) -> Any:
    """The sums."""
    return first(first, second), _instruction("add")


@intrinsic
def zero_if_equal(marks: Any, first: Any, second: Any) -> Any:
    """Lanes that are zero where `marks` is zero or `first` equals `second`, and only there."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return _call_on_vectors(builder, "umin", marks.vector, values[0], builder.xor(*values[1:]))

    return marks(marks, first, second), emit


@intrinsic
def add_where_zero(sums: Any, marks: Any, amount: Any) -> Any:
    """`sums`, plus `amount` where `marks` is zero. A full lane stays full."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        zero = builder.icmp_unsigned("==", values[1], marks.vector(None))
        amounts = builder.select(zero, _splat(builder, sums.vector, values[2]), sums.vector(None))
        return _call_on_vectors(builder, "uadd.sat", sums.vector, values[0], amounts)

    return sums(sums, marks, types.int64), emit


@intrinsic
def fill_unless(lanes: Any, low_bits: Any, high_bits: Any) -> Any:
    """`lanes`, but full wherever the lane's bit is clear."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        kept = _lanes_where(builder, *values[1:])
        return builder.select(kept, values[0], lanes.vector([-1] * LANES))

    return lanes(lanes, types.int64, types.int64), emit


@intrinsic
def smallest(lanes: Any) -> Any:
    """The least of the lanes."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        least = _call_on_vectors(builder, "vector.reduce.umin", lanes.vector.element, values[0])
        return builder.zext(least, WORD)

    return types.int64(lanes), emit


@intrinsic
def any_below(lanes: Any, limit: Any) -> Any:
    """Whether some lane is less than `limit`, which must fit a lane."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        least = values[0]
        while least.type.count * lanes.bits > (128 if translation.target.is_wasm else 256):
            half = least.type.count // 2
            low, high = (_pick(builder, least, least, range(at, at + half)) for at in (0, half))
            least = _call_on_vectors(builder, "umin", low.type, low, high)
        below = builder.icmp_unsigned("<", least, _splat(builder, least.type, values[1]))
        return _call_on_vectors(builder, "vector.reduce.or", ir.IntType(1), below)

    return types.boolean(lanes, types.int64), emit


@intrinsic
def bits_below(span: Any, index: Any, limit: Any) -> Any:
    """A bit for each of the 64 items from `span[index]` on: whether it is less than `limit`."""
    vector = LanesType(span.stored.bitwidth, 64).vector

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        items = builder.load(_vector_at(context, builder, values, vector), align=1)
        return _bits_where(builder, "<", items, _splat(builder, vector, values[2]))

    return types.int64(span, types.int64, types.int64), emit


load_set, load_mask, mask_of = _loader(SET_WORDS), _loader(MASK_WORDS), _repeater(MASK_WORDS)


def _define(operation: Any, instruction: str, count: int = 2) -> None:
    """Let a bitwise operator of Python's work on lanes."""
    translation.extend_builtin(operation, LanesType, lambda *kinds: kinds[0](*kinds))
    lower_builtin(operation, *[LanesType] * count)(_instruction(instruction))


_define(operator.and_, "and_")
_define(operator.iand, "and_")
_define(operator.or_, "or_")
_define(operator.ior, "or_")
_define(operator.xor, "xor")
_define(operator.invert, "not_", 1)


@intrinsic
def lane_at(lanes: Any, index: Any) -> Any:
    """One lane of 64 bits. Unlike an item of a span, it can stay in a register across stores."""
    return types.int64(lanes, types.int64), _instruction("extract_element")


@intrinsic
def is_empty(bit_set: Any) -> Any:
    """Whether the set has no bits."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        merged = _call_on_vectors(builder, "vector.reduce.or", WORD, values[0])
        return builder.icmp_unsigned("==", merged, WORD(0))

    return types.boolean(bit_set), emit


@intrinsic
def lowest_bit(bits: Any) -> Any:
    """The index of the lowest bit that is set."""
    return types.int64(types.int64), _instruction("cttz", ir.IntType(1)(1))


@intrinsic
def count_bits(bits: Any) -> Any:
    """How many bits are set."""
    return types.int64(types.int64), _instruction("ctpop")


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
    """An intrinsic `(buffer, low, high, gap)` on four rows from `low` and four from `high`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        buffer, low, high, gap = values
        bits = signature.args[0].stored.bitwidth
        vector = ir.VectorType(ir.IntType(bits), _register_bits() // bits)
        rows = [builder.add(at, builder.mul(gap, WORD(n))) for at in (low, high) for n in range(4)]
        starts = [builder.mul(row, WORD(STRIP)) for row in rows]
        strips = [address_of(context, builder, buffer, start, WORD(STRIP)) for start in starts]
        for lane in range(0, STRIP, vector.count):
            places = [builder.gep(strip, [WORD(lane)]) for strip in strips]
            places = [builder.bitcast(place, vector.as_pointer()) for place in places]
            held = [builder.load(place, align=1) for place in places]
            for first, second in pairs:
                held[first], held[second] = _in_order(builder, held[first], held[second])
            for row, place in zip(held, places, strict=True):
                builder.store(row, place, align=1)

    def step(buffer: Any, low: Any, high: Any, gap: Any) -> Any:
        return types.none(buffer, types.int64, types.int64, types.int64), emit

    return intrinsic(step)


sort_eight = _step(
    [*_FOURS, *_EIGHTS, *_TWOS, (2, 4), (3, 5), (1, 4), (3, 6), (1, 2), (3, 4), (5, 6)]
)
start_merge = _step([(0, 7), (1, 6), (2, 5), (3, 4), *_FOURS, *_TWOS])
"""The first three rounds of a bitonic merge of two sorted runs."""
continue_merge = _step([*_EIGHTS, *_FOURS, *_TWOS])
"""Three further rounds. On rows that are already in order they change nothing."""


_TAGGED = LanesType(16, STRIP)


@intrinsic
def tagged(codes: Any, tag: Any) -> Any:
    """A strip of one-byte codes, each with a byte below it that orders equal codes."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        vector = _TAGGED.vector
        high = builder.shl(builder.zext(values[0], vector), vector([8] * STRIP))
        return builder.or_(high, _splat(builder, vector, values[1]))

    return _TAGGED(codes, types.int64), emit


@intrinsic
def add_tag_if_repeated(sums: Any, first: Any, second: Any) -> Any:
    """`sums`, plus the tag of `first` where `second` has the same code."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        vector = _TAGGED.vector
        same = builder.icmp_unsigned("<", builder.xor(*values[1:]), vector([256] * STRIP))
        tags = builder.and_(values[1], vector([255] * STRIP))
        return builder.add(values[0], builder.select(same, tags, vector(None)))

    return sums(sums, first, second), emit
