"""Special translations of the library's own functions that can't be compiled from source.

The rules of play in ``model`` call these functions. ``INTRINSICS`` maps each to its replacement.
"""

import operator as op
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from minimax.jit.translator import containers, layout, numbers, tables
from minimax.jit.translator import values as v
from minimax.jit.translator.flow import Join
from minimax.jit.translator.sequences import MAX_TABULATED
from minimax.jit.translator.values import MISSING, Entry, Guarded, Refusal, Value, kind_of
from minimax.jit.translator.writer import bounds
from minimax.model import amounts
from minimax.model.arguments import plain_move
from minimax.model.forms.of_moves import iterable_moves, require_pair
from minimax.model.objectives.last_move_wins import least_missing
from minimax.model.outcomes import Next, Parts, details, named_parts, require_hashable
from minimax.model.per_position import Computed, Listed, as_list


def _amount(call: Any, value: Value, what: Value) -> Value:
    if v.is_known(value):
        return call.code.now(amounts.checked, value, "")
    if not v.is_number(value):
        call.code.bail_out()
    if v.is_integer(value):
        return numbers.whole(call.code, value)
    return numbers.as_kind(call.code, v.plain_kind(value.kind) or float, value)


def _listed_price(call: Any, table: Listed, move: Value) -> Value:
    source = table.source
    prices = (
        source
        if type(source) is range
        else call.code.notes.derived(table, list, partial(as_list, source))
    )
    at = call(op.sub, call(op.index, move), table.lo)
    return containers.item(call.code, prices, numbers.confined(call.code, at, 0, v.MOST))


def _computed_price(call: Any, table: Computed, move: Value) -> Value:
    """Look a price up in a table, made at compile time for the positions that are on offer.

    The price function may then be any Python. Where no table can be used, it is translated instead.
    """
    notes = call.code.notes
    positions = notes.positions
    least, most = bounds(move) if kind_of(move) is int else (0, MAX_TABULATED)
    is_position = most - least < MAX_TABULATED and least in positions and most in positions
    # The function need not work, or even end, for a position that the rules never offer.
    if not is_position or 2 * len(offered := notes.offered()) < most - least:
        return call.python(Computed.at, table, move)
    moves = range(least, most + 1)

    def price(position: int) -> Value:
        return table.at(position) if position in offered else MISSING

    prices = notes.derived(table, moves, partial(tables.attempts, price, moves))
    return tables.present(call.code, tables.look_up(call.code, prices, call(op.sub, move, least)))


def _hashable(call: Any, value: Value) -> Value:
    """Check that a move or a state can be stored. A bare numpy number becomes a Python number."""
    if not containers.is_hashable(value):
        raise Refusal(f"moves, {v.NOT_STORED}")
    plain = v.plain_kind(kind_of(value))
    return numbers.as_kind(call.code, plain, value) if plain else value


def _pair(call: Any, pair: Value) -> Value:
    if kind_of(pair) not in (tuple, list):
        call.code.bail_out()
    items = containers.unpacked(call.code, pair, 2)
    return tuple(items) if len(items) == 2 else call.code.bail_out()


def _iterable_moves(call: Any, moves: Value) -> Value:
    return call.code.bail_out() if issubclass(kind_of(moves), Mapping) else moves


def _details(call: Any, outcome: Value) -> Value:
    if kind_of(outcome) is Next and isinstance(outcome, v.Outcome):
        return outcome.items
    if kind_of(outcome) is Next and isinstance(outcome, Entry):
        return tables.mapped(call.code, outcome, details, details)
    return details(outcome)


def _named_parts(call: Any, answer: Value, after: Value) -> Value:
    if kind_of(after) is Parts and isinstance(after, Entry):
        raise Refusal("Parts from a table are not compiled; make them in the rule")
    is_made_here = kind_of(after) is Parts and isinstance(after, v.Outcome)
    named = named_parts(answer, Parts(*after.items) if is_made_here else after)
    return Guarded(dict, {name: (True, part) for name, part in named.items()})


def _least_missing(call: Any, worths: Value) -> Value:
    """The least natural number not among ``worths`` (their mex), found with a bit set.

    Numbers too large for the set all share its last bit. If no earlier bit is clear, the code
    returns ``CRAMPED``.
    """
    code, found, words = call.code, Join(call.code), call.code.notes.nim_words
    slot, last = code.new_slot(f"[{words} x i64]"), 64 * words - 1
    code.do(f"call void @llvm.memset.p0.i64(ptr {slot}, i8 0, i64 {8 * words}, i1 false)")
    bits = code.emit(int, f"ptrtoint ptr {slot} to i64")

    def note(number: Value) -> None:
        if number is not None:
            number = code.select(numbers.test(code, op.lt, number, last), number, last)
            at, bit = code.wrapping("lshr", number, 6), code.wrapping("and", number, 63)
            word = code.wrapping("or", code.load(bits, at), code.wrapping("shl", 1, bit))
            code.store(bits, at, word)

    def look(number: Value) -> None:
        word = code.load(bits, code.wrapping("lshr", number, 6))
        bit = code.wrapping("lshr", word, code.wrapping("and", number, 63))
        is_missing = numbers.test(code, op.eq, code.wrapping("and", bit, 1), 0)
        code.when(is_missing, partial(found.jump, number))

    containers.push(code, worths, partial(code.cases, note))
    found.after(lambda: code.count(0, last, 1, look) or code.give(layout.CRAMPED))
    return found.close()


INTRINSICS: dict[Any, Callable[..., Value]] = {
    amounts.checked: _amount,
    amounts.finite: lambda call, amount: amount if v.is_number(amount) else None,
    amounts.finite_cost: lambda call, cost: call(amounts.finite, _amount(call, cost, "")),
    amounts.as_float: lambda call, amount: call(float, amount),
    plain_move: _hashable,
    require_hashable: _hashable,
    least_missing: _least_missing,
    require_pair: _pair,
    iterable_moves: _iterable_moves,
    details: _details,
    named_parts: _named_parts,
    Parts: lambda call, *states: v.Outcome(Parts, states),
    Listed.at: _listed_price,
    Computed.at: _computed_price,
}
