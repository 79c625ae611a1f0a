"""Machine instructions that kernels use and that Python has no way to write."""

import functools
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.cpython.unsafe.numbers import leading_zeros
from numba.extending import intrinsic, overload
from numpy import int64, uint64

Plain = Callable[..., Any]

READ, KEEP_CLOSE, DATA = 0, 3, 1  # the hints of llvm.prefetch


@functools.cache
def teach(
    floor_log2: Plain, count_bits: Plain, unsigned: Plain, lesser: Plain, prefetch: Plain
) -> None:
    """Tell numba how to compile these plain functions."""
    fetch, minimum = intrinsic(_type_prefetch), intrinsic(_type_lesser)
    population = intrinsic(_type_count_bits)
    overload(count_bits)(lambda number: lambda number: population(int64(number)))
    overload(unsigned, jit_options={"forceinline": True})(lambda index: lambda index: uint64(index))
    overload(lesser)(lambda a, b: lambda a, b: minimum(a, b))
    overload(floor_log2)(lambda number: lambda number: 63 - leading_zeros(int64(number)))
    overload(prefetch, jit_options={"_nrt": False, "forceinline": True})(
        lambda table, row, column: lambda table, row, column: fetch(table, row, column)
    )


def _type_count_bits(typing_context: Any, number: Any) -> Any:
    return number(number), lambda context, builder, signature, bits: builder.ctpop(*bits)


def _type_lesser(typing_context: Any, a: Any, b: Any) -> Any:
    return a(a, a), _emit_lesser


def _emit_lesser(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    if isinstance(signature.return_type, types.Integer):
        return builder.select(builder.icmp_signed("<", *arguments), *arguments)
    kind = ir.FunctionType(ir.DoubleType(), [ir.DoubleType()] * 2)
    function = builder.module.declare_intrinsic("llvm.minnum", [ir.DoubleType()], kind)
    return builder.call(function, arguments, fastmath=("nnan", "nsz"))


def _type_prefetch(typing_context: Any, table: Any, row: Any, column: Any) -> Any:
    return types.none(table, types.intp, types.intp), _emit_prefetch


def _emit_prefetch(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    table = context.make_array(signature.args[0])(context, builder, arguments[0])
    entry = cgutils.get_item_pointer(context, builder, signature.args[0], table, arguments[1:])
    hint, address = cgutils.int32_t, cgutils.voidptr_t
    kind = ir.FunctionType(ir.VoidType(), [address, hint, hint, hint])
    function = builder.module.declare_intrinsic("llvm.prefetch", [address], kind)
    builder.call(function, [builder.bitcast(entry, address), *map(hint, (READ, KEEP_CLOSE, DATA))])
    return context.get_dummy_value()
