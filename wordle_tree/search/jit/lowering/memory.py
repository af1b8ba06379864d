"""Spans and structs as numba's types, their operations, and their allocation in an arena."""

import operator
from functools import cache, partial
from types import FunctionType
from typing import Any

from llvmlite import ir
from numba import typeof, types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr
from numba.extending import (
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
)

from wordle_tree.search.jit.lowering import translation
from wordle_tree.search.jit.lowering.translation import WORD, extend_builtin, like_first, operation
from wordle_tree.search.jit.primitives import OUT_OF_BOUNDS, OUT_OF_STACK, Helper
from wordle_tree.search.jit.structs import STRUCTS, Kind, Struct


class SpanType(types.IterableType):
    def __init__(self, stored: Any) -> None:
        self.stored = stored
        self.item = types.int64 if isinstance(stored, types.Integer) else stored
        super().__init__(f"Span[{stored}]")

    @property
    def iterator_type(self) -> "SpanIteratorType":
        return SpanIteratorType(self)


class SpanIteratorType(types.SimpleIteratorType):
    def __init__(self, span: SpanType) -> None:
        self.span = span
        super().__init__(f"iter({span})", span.item)


@register_model(SpanType)
class _SpanModel(models.StructModel):
    def __init__(self, manager: Any, span: SpanType) -> None:
        fields = [("start", types.CPointer(span.stored)), ("size", types.int64)]
        super().__init__(manager, span, fields)


@register_model(SpanIteratorType)
class _SpanIteratorModel(models.StructModel):
    def __init__(self, manager: Any, iterator: SpanIteratorType) -> None:
        fields = [("span", iterator.span), ("index", types.EphemeralPointer(types.int64))]
        super().__init__(manager, iterator, fields)


def fail_if(builder: Any, condition: Any, failure: int) -> None:
    """Emit a return, through every caller, with a status of failure."""
    with cgutils.if_unlikely(builder, condition):
        builder.ret(ir.IntType(32)(failure))


def address_of(builder: Any, span: Any, index: Any, count: Any = None) -> Any:
    """Emit the address of `count` items (default: one) from `span[index]` on."""
    if translation.target.checks_bounds:
        count = WORD(1) if count is None else count
        size = builder.extract_value(span, 1)
        outside = builder.or_(
            builder.icmp_unsigned(">", index, size),
            builder.icmp_unsigned(">", count, builder.sub(size, index)),
        )
        fail_if(builder, outside, OUT_OF_BOUNDS)
    return builder.gep(builder.extract_value(span, 0), [index], inbounds=True)


def _span_of(builder: Any, start: Any, size: Any) -> Any:
    blank = ir.LiteralStructType([start.type, WORD])(ir.Undefined)
    return builder.insert_value(builder.insert_value(blank, start, 0), size, 1)


def item_of(span: Any) -> Any:
    """The LLVM type of a span's items."""
    return span.type.elements[0].pointee


@lower_builtin("getiter", SpanType)
def _iterate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    iterator = context.make_helper(builder, signature.return_type)
    iterator.span = arguments[0]
    iterator.index = cgutils.alloca_once_value(builder, WORD(0))
    return iterator._getvalue()


@lower_builtin("iternext", SpanIteratorType)
@iternext_impl(RefType.UNTRACKED)
def _advance(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    kind = signature.args[0].span
    iterator = context.make_helper(builder, signature.args[0], arguments[0])
    index = builder.load(iterator.index)
    more = builder.icmp_signed("<", index, builder.extract_value(iterator.span, 1))
    result.set_valid(more)
    with builder.if_then(more):
        stored = builder.load(address_of(builder, iterator.span, index))
        result.yield_(context.cast(builder, stored, kind.stored, kind.item))
        builder.store(builder.add(index, WORD(1)), iterator.index)


extend_builtin(len, SpanType, lambda span: types.int64(span))
extend_builtin(operator.getitem, SpanType, lambda span, _: span.item(span, types.int64))
extend_builtin(
    operator.setitem, SpanType, lambda span, *_: types.none(span, types.int64, span.item)
)


@lower_builtin(len, SpanType)
def _size(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.extract_value(arguments[0], 1)


@lower_builtin(operator.getitem, SpanType, types.int64)
def _read(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind = signature.args[0]
    stored = builder.load(address_of(builder, *arguments))
    return context.cast(builder, stored, kind.stored, kind.item)


@lower_builtin(operator.setitem, SpanType, types.int64, types.Any)
def _write(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    kind = signature.args[0]
    stored = context.cast(builder, arguments[2], kind.item, kind.stored)
    builder.store(stored, address_of(builder, *arguments[:2]))


@operation(like_first)
def window(builder: Any, span: Any, start: Any, count: Any) -> Any:
    """The `count` items from `span[start]` on."""
    return _span_of(builder, address_of(builder, span, start, count), count)


@operation(SpanType(types.uint16))
def as_shorts(builder: Any, span: Any) -> Any:
    """A span of bytes, read as 16-bit numbers."""
    start, size = cgutils.unpack_tuple(builder, span, 2)
    start = builder.bitcast(start, ir.IntType(16).as_pointer())
    return _span_of(builder, start, builder.lshr(size, WORD(1)))


@operation(like_first)
def clear(builder: Any, span: Any) -> Any:
    """Set every item to zero, and return the span."""
    start, size = cgutils.unpack_tuple(builder, span, 2)
    cgutils.memset(builder, start, builder.mul(size, WORD(item_of(span).width // 8)), 0)
    return span


@operation(types.int64)
def load_shared(builder: Any, span: Any, index: Any) -> Any:
    """Read an int64 that other threads write. A plain read could be hoisted out of a loop."""
    return builder.load_atomic(address_of(builder, span, index), "acquire", 8)


@operation(types.none)
def store_shared(builder: Any, span: Any, index: Any, item: Any) -> None:
    """Write an int64 that other threads read."""
    builder.store_atomic(item, address_of(builder, span, index), "release", 8)


def _update(name: str, builder: Any, span: Any, index: Any, item: Any) -> Any:
    """Update `span[index]` atomically, and return what it held before."""
    return builder.atomic_rmw(name, address_of(builder, span, index), item, "seq_cst")


add_shared = operation(types.int64)(partial(_update, "add"))
raise_shared = operation(types.int64)(partial(_update, "max"))
lower_shared = operation(types.int64)(partial(_update, "min"))


@operation(types.none)
def yield_to_browser(builder: Any) -> None:
    """In WebAssembly, call the JavaScript function `poll` every so often. Elsewhere, do nothing.

    WebKit ends a terminated worker only once that runs some JavaScript.
    """
    if translation.target.is_wasm:
        counter = cgutils.add_global_variable(builder.module, ir.IntType(8), "polls")
        counter.linkage, counter.initializer = "internal", ir.IntType(8)(0)
        count = builder.add(builder.load(counter), ir.IntType(8)(1))
        builder.store(count, counter)
        with cgutils.if_unlikely(builder, cgutils.is_null(builder, count)):  # Once in 256.
            kind = ir.FunctionType(ir.VoidType(), [])
            builder.call(cgutils.get_or_insert_function(builder.module, kind, "poll"), [])


class StructType(types.Type):
    def field(self, name: str) -> tuple[int, Any]:
        """The field's offset in words, and its numba type."""
        offset, kind = STRUCTS[self.name].fields[name]
        return offset, numba_type(kind)

    def getter(self, name: str) -> translation.Translated | None:
        """The code of the property with this name, if there is one."""
        found = vars(STRUCTS[self.name]).get(name)
        return translation.translate(found.fget, (self,)) if isinstance(found, property) else None


def numba_type(kind: Kind) -> Any:
    item = StructType(kind.name) if kind.name in STRUCTS else getattr(types, kind.name)
    return SpanType(item) if kind.is_span else item


@register_model(StructType)
class _StructModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: StructType) -> None:
        super().__init__(manager, kind, WORD.as_pointer())


@cache
def _bound(kind: StructType, method: Any) -> Any:
    """The type of a method of a struct, which is a primitive or is inlined like a helper."""
    function = typeof(Helper(method) if isinstance(method, FunctionType) else method)

    class Template(AbstractTemplate):
        key = function.typing_key

        def generic(self, arguments: Any, _: Any) -> Any:
            whole = self.context.resolve_function_type(function, (kind, *arguments), {})
            return whole.replace(args=whole.args[1:], recvr=kind)

    return types.BoundFunction(Template, kind)


@infer_getattr
class _Fields(AttributeTemplate):
    key = StructType

    def generic_resolve(self, kind: StructType, name: str) -> Any:
        if getter := kind.getter(name):
            return getter.signature.return_type
        if method := vars(STRUCTS[kind.name]).get(name):
            return _bound(kind, method)
        return kind.field(name)[1] if name in STRUCTS[kind.name].fields else None


def _field(builder: Any, kind: StructType, struct: Any, name: str) -> Any:
    offset, field = kind.field(name)
    address = builder.gep(struct, [WORD(offset)], inbounds=True)
    return builder.bitcast(address, translation.context().get_value_type(field).as_pointer())


@lower_getattr_generic(StructType)
def _get(context: Any, builder: Any, kind: StructType, struct: Any, name: str) -> Any:
    if getter := kind.getter(name):
        return getter.emit_call(builder, [struct])
    return builder.load(_field(builder, kind, struct, name))


@lower_setattr_generic(StructType)
def _set(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    kind, given = signature.args
    value = context.cast(builder, arguments[1], given, kind.field(name)[1])
    builder.store(value, _field(builder, kind, arguments[0], name))


def _carve(builder: Any, arena: Any, size: Any, alignment: int) -> Any:
    kind = StructType("Arena")
    top = _field(builder, kind, arena, "top")
    start = builder.and_(builder.add(builder.load(top), WORD(alignment - 1)), WORD(-alignment))
    end = builder.add(start, size)
    space = builder.load(_field(builder, kind, arena, "space"))
    fail_if(builder, builder.icmp_unsigned(">", end, builder.extract_value(space, 1)), OUT_OF_STACK)
    builder.store(end, top)
    return address_of(builder, space, start, size)


def span_maker(items: Kind, alignment: int) -> Any:
    kind = numba_type(items)

    def allocate(builder: Any, arena: Any, count: Any) -> Any:
        start = _carve(builder, arena, builder.mul(count, WORD(items.dtype.itemsize)), alignment)
        pointer = translation.context().get_value_type(kind).elements[0]
        return _span_of(builder, builder.bitcast(start, pointer), count)

    return operation(kind)(allocate)


def _carve_struct(builder: Any, arena: Any, words: Any) -> Any:
    start = _carve(builder, arena, WORD(8 * words.type.count), 8)
    builder.store(words, builder.bitcast(start, words.type.as_pointer()))
    return builder.bitcast(start, WORD.as_pointer())


def struct_maker(struct: type[Struct]) -> Any:
    zeros = ir.ArrayType(WORD, struct.word_count)(None)
    return operation(StructType(struct.__name__))(partial(_carve_struct, words=zeros))


@translation.intrinsic
def copy_of(arena: Any, struct: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        pointer = ir.ArrayType(WORD, STRUCTS[struct.name].word_count).as_pointer()
        return _carve_struct(builder, values[0], builder.load(builder.bitcast(values[1], pointer)))

    return struct(arena, struct), emit
