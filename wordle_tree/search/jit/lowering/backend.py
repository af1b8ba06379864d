"""Turns one kernel into machine code, with the calls that it makes to helpers and to kernels."""

import re
from typing import Any

from llvmlite import binding, ir
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import typeof_impl

from wordle_tree.search.jit.loader import Kernel
from wordle_tree.search.jit.lowering import lanes, memory, translation
from wordle_tree.search.jit.lowering.translation import intrinsic
from wordle_tree.search.jit.primitives import Helper, Primitive


def signature_of(kernel: Kernel) -> Any:
    return memory.numba_type(kernel.result)(*map(memory.numba_type, kernel.parameters))


@typeof_impl.register(Primitive)
def _primitive_type(primitive: Primitive, _: Any) -> Any:
    defined = getattr(memory if hasattr(memory, primitive.name) else lanes, primitive.name)
    return defined(*primitive.arguments) if primitive.arguments else defined


@typeof_impl.register(Helper)
def _helper_type(helper: Helper, _: Any) -> Any:
    def define(*arguments: Any) -> Any:
        inlined = translation.translate(helper.function, arguments)
        return inlined.signature, lambda _, builder, __, values: inlined.emit_call(builder, values)

    return intrinsic(define)


@typeof_impl.register(Kernel)
def _kernel_type(kernel: Kernel, _: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        module, kind = builder.module, translation.function_type(signature).as_pointer()
        pointer = module.globals.get(kernel.name) or ir.GlobalVariable(module, kind, kernel.name)
        return translation.emit_call(builder, signature, values, builder.load(pointer))

    def define(*arguments: Any) -> Any:
        signature, fits = signature_of(kernel), translation.context().typing_context.can_convert
        if not all(fits(*pair) for pair in zip(arguments, signature.args, strict=True)):
            raise TypeError(f"{kernel.name} takes {signature.args}, not {arguments}")
        return signature, emit

    return intrinsic(define)


def machine_code(kernel: Kernel) -> bytes:
    """An object file that defines the kernel and nothing else."""
    signature = signature_of(kernel)
    translated = translation.translate(kernel.function, signature.args, signature.return_type)
    with global_compiler_lock:
        module = translated.library._get_module_for_linking().clone()
    module.verify()
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration:
            value.linkage = "internal"
    entry = module.get_function(translated.symbol)
    entry.name, entry.linkage = kernel.key, "external"
    # Unrolling takes a quarter of LLVM's time, and pays only where there are lanes.
    uses_lanes = re.search(r"<\d+ x i", str(module)) is not None
    tuning = binding.create_pipeline_tuning_options(speed_level=3 if uses_lanes else 2)
    tuning.loop_vectorization, tuning.slp_vectorization = True, False
    tuning.loop_unrolling = tuning.loop_interleaving = uses_lanes
    builder = binding.create_pass_builder(translation.machine(), tuning)
    builder.getModulePassManager().run(module, builder)
    if translation.target.triple.startswith("x86"):
        # LLVM would turn `min` and `max` into branches, which feedback makes unpredictable.
        binding.set_option("", "-x86-cmov-converter=false")
    return bytes(translation.machine().emit_object(module))
