"""Has numba write a function in LLVM's intermediate code, and no more.

Left to itself, numba would load all that it knows of numpy, rewrite the function for arrays and
reference counts, optimise every helper, emit machine code for it, and give every kernel a wrapper
for Python. That would double the time to compile.
"""

import importlib
import operator
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial, reduce
from typing import Any, NamedTuple

from llvmlite import binding, ir
from numba import types
from numba.core import (
    bytecode,
    callconv,
    cgutils,
    codegen,
    compiler,
    cpu,
    funcdesc,
    interpreter,
    ir_utils,
    lowering,
    ssa,
    targetconfig,
    typed_passes,
    typing,
)
from numba.core.compiler_lock import global_compiler_lock
from numba.core.ir import Return
from numba.core.typing import mathdecl, templates
from numba.core.typing.templates import AbstractTemplate
from numba.cpython import mathimpl
from numba.extending import lower_builtin

from wordle_tree.search.jit.cache import host
from wordle_tree.search.jit.primitives import Primitive
from wordle_tree.search.jit.structs import Struct

target = host()
"""What this process compiles for. It may be set before the first kernel is compiled."""

WORD = ir.IntType(64)
_WHOLE = types.Integer, types.Boolean
_LANGUAGE = ("builtins", "iterators", "numbers", "rangeobj", "tupleobj")


def intrinsic(define: Callable[..., Any]) -> Any:
    """The type of a function. From its arguments' types, `define` gives a signature and an emitter.

    numba's decorator of this name would load all of numba's own compiler.
    """
    emitters = {}

    def generic(_: Any, arguments: Any, keywords: Any) -> Any:
        signature, emit = define(*map(types.unliteral, arguments))
        emitters[signature.args] = emit
        return signature

    @lower_builtin(generic, types.VarArg(types.Any))
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emitters[signature.args](context, builder, signature, values)

    members = {"key": generic, "generic": generic}
    return types.Function(type(define.__name__, (AbstractTemplate,), members))


def operation(result: Any) -> Callable[[Callable[..., Any]], Any]:
    """Make a primitive of a function that takes a builder and LLVM values, and emits code.

    `result` is its numba type, or a function of the arguments' types that gives that. Integers and
    truth values arrive as int64.
    """

    def mark(emit: Callable[..., Any]) -> Any:
        def define(*given: Any) -> Any:
            kinds = [types.int64 if isinstance(kind, _WHOLE) else kind for kind in given]
            returned = result if isinstance(result, types.Type) else result(*kinds)
            return returned(*kinds), lambda _, builder, __, values: emit(builder, *values)

        return intrinsic(define)

    return mark


def like_first(kind: Any, *_: Any) -> Any:
    return kind


def _extreme(comparison: str) -> Any:
    def choose(*kinds: Any) -> Any:
        kind = types.float64 if types.float64 in kinds else types.int64

        def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
            compare = builder.fcmp_ordered if kind == types.float64 else builder.icmp_signed
            return reduce(lambda a, b: builder.select(compare(comparison, b, a), b, a), values)

        return kind(*[kind] * len(kinds)), emit

    return intrinsic(choose)


@operation(types.int64)
def _truncate(builder: Any, number: Any) -> Any:
    return number if number.type == WORD else builder.fptosi(number, WORD)


@lower_builtin(operator.pow, types.int64, types.int64)
def _power(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """For an exponent that is small and not negative."""
    product = cgutils.alloca_once_value(builder, values[0].type(1))
    with cgutils.for_range(builder, values[1]):
        builder.store(builder.mul(builder.load(product), values[0]), product)
    return builder.load(product)


_BUILTINS = {min: _extreme("<"), max: _extreme(">"), int: _truncate}
"""numba has its own, but compiles a function for each use of them."""


def function_type(signature: Any) -> Any:
    return context().call_conv.get_function_type(signature.return_type, signature.args)


def emit_call(builder: Any, signature: Any, values: Any, callee: Any) -> Any:
    """Call by numba's convention, and return at once with the status if that is a failure."""
    result = cgutils.alloca_once(builder, callee.function_type.args[0].pointee)
    packed = context().get_arg_packer(signature.args).as_arguments(builder, values)
    status = builder.call(callee, [result, builder.function.args[1], *packed])
    with cgutils.if_unlikely(builder, builder.icmp_signed(">", status, status.type(0))):
        builder.ret(status)
    if signature.return_type == types.none:
        return None
    return context().get_returned_value(builder, signature.return_type, builder.load(result))


def extend_builtin(function: Any, kind: type, signature_for: Callable[..., Any]) -> None:
    """Let one of Python's functions or operators take a first argument of one of our types."""

    class Template(AbstractTemplate):
        def generic(self, arguments: Any, _: Any) -> Any:
            return signature_for(*arguments) if isinstance(arguments[0], kind) else None

    templates.infer_global(function)(Template)


class _Interpreter(interpreter.Interpreter):
    def post_process(self, peepholes: Any, code: Any) -> Any:
        """Those rewrites serve `with`, lists and dicts, which kernels do without."""
        return code


class _Declarations(templates.RegistryLoader):
    """Leaves out the methods of arrays and strings, any of which would load the rest of numba."""

    def new_registrations(self, name: str) -> Iterator[Any]:
        for each in super().new_registrations(name):
            if name != "attributes" or not issubclass(each, templates._OverloadAttributeTemplate):
                yield each


_maker_of: Any = cache(partial(Primitive, "struct_maker"))


class _Typing(typing.BaseContext):
    """Knows numbers, tuples, ranges and `math`, and remembers each value's and call's type."""

    def init(self) -> None:
        self._registries[templates.builtin_registry] = _Declarations(templates.builtin_registry)
        self._value_type = lru_cache(None, typed=True)(super().resolve_value_type)
        self._call_type = cache(partial(super().resolve_function_type, kws={}))

    def load_additional_registries(self) -> None:
        self.install_registry(mathdecl.registry)

    def resolve_value_type(self, value: Any) -> Any:
        if isinstance(value, type) and issubclass(value, Struct):
            value = _maker_of(value)
        return _BUILTINS.get(value) or self._value_type(value)

    def resolve_function_type(self, function: Any, arguments: Any, keywords: Any) -> Any:
        if keywords:
            raise TypeError("kernels pass arguments by position only")
        return self._call_type(function, tuple(map(types.unliteral, arguments)))


class _Lowering(cpu.CPUContext):
    enable_nrt = False

    def load_additional_registries(self) -> None:
        self.install_registry(mathimpl.registry)

    def get_abi_sizeof(self, kind: Any) -> int:
        """Only a debugger would be told this, and it is slow to work out."""
        return 8

    def post_lowering(self, module: Any, library: Any) -> None:
        """Kernels count no references, so numba's runtime is not linked in."""


def _top_of(worker: Any) -> Any:
    return worker.arena.top


def _free_to(worker: Any, top: int) -> None:
    worker.arena.top = top


class _ScopedLower(lowering.Lower):
    """Notes the top of the first argument's arena on entry, and restores it at each return."""

    def extract_function_arguments(self) -> Any:
        arguments, self._kind = super().extract_function_arguments(), self.fndesc.argtypes[0]
        self._top = translate(_top_of, (self._kind,)).emit_call(self.builder, arguments[:1])
        return arguments

    def lower_inst(self, instruction: Any) -> None:
        if isinstance(instruction, Return):
            free = translate(_free_to, (self._kind, types.int64))
            free.emit_call(self.builder, [self.fnargs[0], self._top])
        super().lower_inst(instruction)


class _Unoptimised(codegen.CPUCodeLibrary):
    """Intermediate code that is linked with what it calls, and no more."""

    def add_ir_module(self, module: Any) -> None:
        module.triple, module.data_layout = target.triple, str(machine().target_data)
        self._final_module = binding.parse_assembly(str(module))

    def finalize(self) -> None:
        for library in dict.fromkeys(self._linking_libraries):
            self._final_module.link_in(library._get_module_for_linking(), preserve=True)
        self._finalized = True


class Translated(NamedTuple):
    library: Any
    symbol: str
    signature: Any

    def emit_call(self, builder: Any, values: Any) -> Any:
        context().add_linking_libs([self.library])
        kind = function_type(self.signature)
        callee = cgutils.get_or_insert_function(builder.module, kind, self.symbol)
        return emit_call(builder, self.signature, values, callee)


@cache
def machine() -> Any:
    return target.machine()


@cache
def context() -> Any:
    """numba's context for writing code. All of `lowering/` must have been imported."""
    for name in _LANGUAGE:
        importlib.import_module(f"numba.cpython.{name}")
    made = _Lowering(_Typing())
    made.error_model = callconv.create_error_model("numpy", made)
    made.refresh()
    return made


@cache
def translate(function: Any, arguments: tuple[Any, ...], result: Any = None) -> Translated:
    """The function's intermediate code. Without a `result` type it is a helper, to be inlined."""
    is_helper, identity = result is None, bytecode.FunctionIdentity.from_function(function)
    with global_compiler_lock, targetconfig.ConfigStack().enter(compiler.Flags()):
        code = ssa.reconstruct_ssa(_Interpreter(identity).interpret(bytecode.ByteCode(identity)))
        code._definitions = ir_utils.build_definitions(code.blocks)
        variables, result, calls, _ = typed_passes.type_inference_stage(
            context().typing_context, context(), code, arguments, result
        )
        code = typed_passes.PreLowerStripPhis()._strip_phi_nodes(code)
        described = funcdesc.PythonFunctionDescriptor.from_specialized_function(
            code, variables, result, calls, context().mangler, is_helper, False, abi_tags=()
        )
        library = _Unoptimised(context().codegen(), function.__name__)
        with context().push_code_library(library):
            lower = _ScopedLower if hasattr(function, "is_scoped") else lowering.Lower
            lower(context(), library, described, code, metadata={}).lower()
        library.finalize()
    return Translated(library, described.mangled_name, result(*arguments))
