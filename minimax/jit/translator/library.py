"""What may be called, and which attributes may be read."""

import functools
import inspect
import math
import operator as op
import types
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Context, Decimal
from fractions import Fraction
from functools import partial
from typing import Any

from minimax.jit.translator import containers, engine, numbers, prelude, rounding, sequences, tables
from minimax.jit.translator import values as v
from minimax.jit.translator.flow import CHEAP_TURNS, Code
from minimax.jit.translator.sequences import MAX_TABULATED
from minimax.jit.translator.values import MISSING, Closure, Entry, Guarded, Refusal, Value, kind_of
from minimax.model import amounts
from minimax.model.forms.of_split import SplitForm
from minimax.model.objectives.chance import product
from minimax.model.outcomes import Next, by_name, details
from minimax.model.recurrence import Recurrence
from minimax.model.split import named_answers

EAGER = (min, max, sum, any, all, tuple, sorted)  # these consume an iterable at once
# If all their arguments are known, these are simply called at compile time.
PURE = {abs, bin, bool, chr, divmod, float, int, len, list, max, min, ord, pow, range, round}
PURE |= {frozenset, sorted, str, sum, tuple, Decimal, Fraction}
CACHED = type(functools.cache(bool))
PURE_MODULES = ("math", "_operator")
UNCHANGING = (str, int, float, tuple, range, frozenset, Decimal)  # so all their methods are pure
# These are inlined once per type of argument, so their type tests are settled at compile time.
BY_KIND = {amounts.add, amounts.negate, amounts.averageable, amounts.is_infinite, product}
BY_KIND |= {SplitForm.next_state, by_name, named_answers, Recurrence.branch_from}


@dataclass
class Caller:
    code: Code
    path: tuple[Any, ...]

    def python(self, function: Any, *arguments: Value, **keywords: Value) -> Value:
        raise NotImplementedError

    def __call__(self, function: Value, /, *arguments: Value, **keywords: Value) -> Value:
        code, kind = self.code, type(function)
        if kind is v.Either:
            return code.cases(lambda option: self(option, *arguments, **keywords), function)
        if kind is Closure:
            return function.call(self, *arguments, **keywords)
        if kind is types.MethodType:
            return self(function.__func__, function.__self__, *arguments, **keywords)
        if kind is partial:
            return self(function.func, *function.args, *arguments, **function.keywords | keywords)
        if kind is CACHED:
            return self._cached(function.__wrapped__, arguments, keywords)
        if function is None:
            code.bail_out()
        if kind in (types.FunctionType, types.BuiltinFunctionType) or isinstance(function, type):
            return self._known(function, arguments, keywords)
        if isinstance(method := inspect.getattr_static(kind, "__call__", None), types.FunctionType):
            return self(method, function, *arguments, **keywords)
        raise v.unsupported("a call", function)

    def _cached(self, function: Any, arguments: tuple[Value, ...], keywords: Value) -> Value:
        """Machine code has no cache, so the function must be about as quick as a look-up."""
        for given in (*arguments, *keywords.values()):
            if kind_of(given) in (list, dict, set):  # Python can't hash it
                self.code.bail_out()
        result, turns = self.code.measured(partial(self, function, *arguments, **keywords))
        if turns > CHEAP_TURNS:
            raise Refusal(
                "a cached function with a long loop would be worked out again at each call; "
                "put its results in a list or a dict beforehand"
            )
        return result

    def _known(self, function: Any, arguments: tuple[Value, ...], keywords: Value) -> Value:
        code = self.code
        if function is len and len(arguments) == 1:  # without reading through a long table
            return containers.length(code, *arguments)
        is_slow = any(type(given) is range and given[MAX_TABULATED:] for given in arguments)
        is_fixed = _is_pure(function) and all(map(v.is_plain, [*arguments, *keywords.values()]))
        if is_fixed and not is_slow:
            return code.now(function, *arguments, **keywords)
        is_summary = function in (sum, min, max) and len(arguments) == 1 and not keywords
        if is_summary and (found := tables.summary(code, function, *arguments)) is not MISSING:
            return found
        if (
            function in INTRINSICS
            and _binds(INTRINSICS[function], (self, *arguments), {})
            and not keywords
        ):
            return code.cases(partial(self._intrinsic, function), *arguments)
        if function in sequences.BUILT_INS or function in prelude.STAND_INS:
            written = partial(self._built_in, function, keywords)
            is_by_cases = function in sequences.BUILT_INS or function in rounding.STAND_INS
            return code.cases(written, *arguments) if is_by_cases else written(*arguments)
        if function in BY_KIND:
            return code.cases(partial(self.python, function, **keywords), *arguments)
        if isinstance(function, types.FunctionType):
            return self.python(function, *arguments, **keywords)
        if function is Next:
            return v.Outcome(Next, details(code.now(Next, *arguments, **keywords)))
        if _is_named_tuple(function):
            return code.now(function, *arguments, **keywords)  # which only stores them
        raise Refusal(f"{function.__name__}() is not compiled for what varies; {v.ADVICE}")

    def _built_in(self, function: Any, keywords: Value, *arguments: Value) -> Value:
        own, stand_in = sequences.BUILT_INS.get(function), prelude.STAND_INS.get(function)
        is_own = own and _binds(own, (self, *arguments), keywords)
        if own and is_own and (found := own(self, *arguments, **keywords)) is not MISSING:
            return found
        if not stand_in or not _binds(stand_in, arguments, keywords):
            raise Refusal(f"{function.__name__} is not compiled with these arguments; {v.ADVICE}")
        return self.python(stand_in, *arguments, **keywords)

    def _intrinsic(self, function: Any, *arguments: Value) -> Value:
        if _is_pure(function) and all(map(v.is_plain, arguments)):
            return self.code.now(function, *arguments)
        return INTRINSICS[function](self, *arguments)


def _binds(function: Any, arguments: Any, keywords: Any) -> bool:
    return _takes(function, len(arguments), *keywords)


@functools.cache
def _takes(function: Any, count: int, /, *names: str) -> bool:
    try:
        return bool(inspect.signature(function).bind(*range(count), **dict.fromkeys(names)))
    except TypeError:
        return False


def _is_pure(function: Any) -> bool:
    if function in PURE or type(getattr(function, "__self__", None)) in UNCHANGING:
        return True
    changes = function.__name__.startswith(("i", "set", "del")) and function.__module__ != "math"
    return function.__module__ in PURE_MODULES and not changes


def _is_named_tuple(kind: Any) -> bool:
    maker = getattr(kind.__new__, "__globals__", {}).get("__name__", "")
    is_row = isinstance(kind, type) and v.is_row_kind(kind) and not kind.__dictoffset__
    return is_row and maker.startswith("namedtuple_") and kind.__init__ is object.__init__


def attribute(call: Caller, name: str, owner: Value) -> Value:
    code, kind = call.code, kind_of(owner)
    if v.is_short(owner) and name in getattr(kind, "_fields", ()):
        return owner[owner._fields.index(name)]
    base = tuple if issubclass(kind, tuple) else kind
    is_own = getattr(kind, name, None) is getattr(base, name, None) or name == "_replace"
    if (base, name) in METHODS and hasattr(kind, name) and is_own:
        return Closure(types.MethodType, partial(_call_method, base, name, owner))
    if kind is list and name in ("sort", "reverse"):
        raise Refusal(f".{name} is not compiled; assign sorted(cells) or cells[::-1] instead")
    if v.is_known(owner):
        return code.now(getattr, owner, name)
    if kind in (Fraction, int) and name in ("numerator", "denominator"):
        return v.terms(owner)[name == "denominator"]
    member = inspect.getattr_static(kind, name, MISSING)
    if isinstance(owner, Entry) and not callable(member):
        return tables.mapped(code, owner, name, op.attrgetter(name))
    is_record = v.is_short(owner) or isinstance(owner, Entry)
    if is_record and isinstance(member, types.FunctionType):
        entries = owner.items if isinstance(owner, Entry) else ()
        if any(getattr(getattr(entry, name), "__func__", None) is not member for entry in entries):
            raise Refusal(f"some entries of a table have a {name} of their own; use one method")
        return Closure(types.MethodType, lambda c, *a, **k: c(member, owner, *a, **k))
    if is_record and isinstance(member, property):
        return call(member.fget, owner)
    if member is MISSING and (is_record or v.is_number(owner)) and not hasattr(kind, "__getattr__"):
        code.bail_out()
    raise v.unsupported(f".{name}", owner)


def _call_method(
    kind: type, name: str, owner: Value, call: Caller, /, *arguments: Value, **keywords: Value
) -> Value:
    if kind in (int, tuple, list) and all(map(v.is_plain, (owner, *arguments))) and not keywords:
        return call.code.now(getattr(owner, name), *arguments)
    if not _binds(method := METHODS[kind, name], (call, owner, *arguments), keywords):
        raise Refusal(f".{name} is not compiled with these arguments; {v.ADVICE}")
    return method(call, owner, *arguments, **keywords)


def _view(pick: Callable[[Any, Value], Value], name: str) -> Callable[[Caller, Value], Value]:
    def view(call: Caller, mapping: Value) -> Value:
        if isinstance(mapping, Entry):
            return tables.mapped(call.code, mapping, name, op.methodcaller(name))
        if not isinstance(mapping, Guarded):
            return getattr(mapping, name)()
        entries = {key: (flag, pick(key, value)) for key, (flag, value) in mapping.entries.items()}
        return Guarded(type(getattr({}, name)()), entries)

    return view


def _get(call: Caller, mapping: Value, key: Value, default: Value = None, /) -> Value:
    found = containers.find(call.code, mapping, key)
    return call.code.cases(lambda value: default if value is MISSING else value, found)


def _replace(call: Caller, owner: Any, **fields: Value) -> Value:
    if not v.is_short(owner) or not _is_named_tuple(type(owner)):
        raise v.unsupported("_replace", owner)
    return call.code.now(owner._replace, **fields)


def _unrounded(call: Caller, context: Value, operator: Any, a: Value, b: Value) -> Value:
    if type(context) is not Context or context.prec < 28:
        raise Refusal("decimals are compiled only with a precision of 28 digits or more")
    return containers.operate(call.code, operator, call(Decimal, a), b)


METHODS: dict[tuple[type, str], Callable[..., Value]] = {
    (dict, "items"): _view(lambda key, value: (key, value), "items"),
    (dict, "keys"): _view(lambda key, value: key, "keys"),
    (dict, "values"): _view(lambda key, value: value, "values"),
    (dict, "get"): _get,
    (tuple, "_replace"): _replace,
    (int, "bit_length"): lambda call, number: numbers.bit_length(call.code, number),
    (int, "bit_count"): lambda call, number: numbers.bit_count(call.code, number),
    (tuple, "count"): lambda call, items, x, /: call(prelude.count, items, x),
    (list, "count"): lambda call, items, x, /: call(prelude.count, items, x),
    (tuple, "index"): lambda call, items, x, /: call(prelude.index, items, x),
    (list, "index"): lambda call, items, x, /: call(prelude.index, items, x),
    (list, "copy"): lambda call, items: call(list, items),
    (Context, "add"): lambda call, context, a, b: _unrounded(call, context, op.add, a, b),
    (Decimal, "copy_negate"): lambda call, number: call(op.mul, number, -1),
    (Decimal, "fma"): lambda call, a, b, c, context: _unrounded(
        call, context, op.add, call(op.mul, a, b), c
    ),
}


def _number(value: Value, *kinds: type) -> Value:
    if not v.is_number(value) or (kinds and v.plain_kind(kind_of(value)) not in kinds):
        raise v.unsupported("a function of numbers", value)
    return value


def _index(call: Caller, value: Value) -> Value:
    if not hasattr(kind_of(value), "__index__"):
        call.code.bail_out()
    return numbers.whole(call.code, _number(value, int, bool))


def _range(call: Caller, first: Value, second: Value = MISSING, step: Value = 1) -> Value:
    if not v.is_known(step):
        raise Refusal("a range's step must be fixed; write a while loop")
    start, stop = (0, first) if second is MISSING else (first, second)
    return v.Span(
        range, _index(call, start), _index(call, stop), call.code.now(range, 0, 0, step).step
    )


def _fraction(call: Caller, top: Value, bottom: Value = MISSING) -> Value:
    kinds = (int, bool, Fraction) if bottom is not MISSING else (int, bool, Fraction, Decimal)
    ratio = numbers.as_ratio(call.code, Fraction, _number(top, *kinds))
    return ratio if bottom is MISSING else call(op.truediv, ratio, _number(bottom, *kinds))


def _decimal(call: Caller, number: Value) -> Value:
    if kind_of(number) is v.numpy("int64"):  # Python raises
        call.code.bail_out()
    return numbers.as_ratio(call.code, Decimal, _number(number, int, Decimal))


def _sqrt(call: Caller, number: Value) -> Value:
    real = numbers.real(call.code, _number(number))
    return numbers.finite(
        call.code, call.code.emit(float, "call double @llvm.sqrt.f64(double {})", real)
    )


def _log(call: Caller, number: Value, base: Value = MISSING) -> Value:
    own = numbers.from_libm(call.code, "log", _number(number))
    return own if base is MISSING else call(op.truediv, own, call(math.log, base))


def _refuse(call: Caller, reason: str) -> Value:
    raise Refusal(reason)


def _sequence(call: Caller, items: Value) -> Value:
    containers.as_span(items)
    return items


def _isinstance(call: Caller, value: Value, kinds: Value) -> Value:
    if v.is_known(value):
        return call.code.now(isinstance, value, kinds)
    return call.code.now(issubclass, kind_of(value), kinds)


def _exact(call: Caller, number: Value) -> Value:
    if isinstance(number, float) or v.plain_kind(kind_of(number)) is float:
        raise Refusal("sum of floats is not compiled; add them up in a loop")
    return number


def _ord(call: Caller, letter: Value) -> Value:
    if not isinstance(letter, Entry):
        raise v.unsupported("ord", letter)
    return tables.mapped(call.code, letter, ord, ord)


def _operator(function: Callable[..., Value], operator: Any) -> Callable[..., Value]:
    return lambda call, a, b: function(call.code, operator, a, b)


INTRINSICS: dict[Any, Callable[..., Value]] = {
    range: _range,
    bool: lambda call, value: containers.truth(call.code, value),
    int: lambda call, value: numbers.truncated(call.code, _number(value)),
    float: lambda call, value: numbers.real(call.code, _number(value)),
    Fraction: _fraction,
    Decimal: _decimal,
    tuple: lambda call, items: sequences.converted(call.code, tuple, items),
    list: lambda call, items: sequences.converted(call.code, list, items),
    ord: _ord,
    type: lambda call, value: kind_of(value),
    isinstance: _isinstance,
    math.sqrt: _sqrt,
    math.log: _log,
    math.log2: lambda call, x: numbers.from_libm(call.code, "log2", _number(x)),
    math.pow: lambda call, x, y: numbers.from_libm(call.code, "pow", _number(x), _number(y)),
    pow: _operator(containers.operate, op.pow),
    rounding.refuse: _refuse,
    math.gcd: lambda call, a, b: numbers.gcd(call.code, _index(call, a), _index(call, b)),
    op.index: _index,
    **{order: _operator(containers.ordered, order) for order in (op.lt, op.le, op.gt, op.ge)},
    **{each: _operator(sequences.operate, each) for each in (*numbers.ON_INTEGERS, op.truediv)},
    prelude.sequence: _sequence,
    prelude.exact: _exact,
    **engine.INTRINSICS,
}
