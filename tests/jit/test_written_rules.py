"""Machine code agrees with memo in every state, on rules that Hypothesis writes."""

import contextlib

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from minimax import MinimaxError, solve
from minimax.jit.translator import machine
from minimax.model.game import rules_of
from minimax.solvers.base import Settings, Unfit
from minimax.solvers.general import compiled
from minimax.solvers.general.memo import Memo
from minimax.solvers.general.table import Table
from minimax.tuning import Tuning, tuned
from tests.support.written_rules import written_games

USUAL = Tuning()
# Small games get the layouts, the threads and the unwinding of large ones.
SETTINGS = st.fixed_dictionaries(
    {
        "many_moves": st.sampled_from([USUAL.many_moves, 0]),
        "optimize_from": st.sampled_from([USUAL.optimize_from, 0]),
        "stack_bytes": st.sampled_from([USUAL.stack_bytes, 6000]),
        "first_slots": st.sampled_from([USUAL.first_slots, 4]),
        "first_depth": st.sampled_from([USUAL.first_depth, 1]),
        "tile_sides": st.just((2, 3)),
        "small_square_bytes": st.sampled_from([USUAL.small_square_bytes] * 3 + [0]),
        "max_square_bytes": st.just(0),
        "fill_from": st.sampled_from([USUAL.fill_from, 4]),
        "fill_trial": st.just(3),
    }
)


def compare(written, changes):
    game = written.game()
    with tuned(**changes):
        agree(game, written.may_leave)


def agree(game, may_leave):
    try:
        (table := Table(rules_of(game), Settings())).value_of(game.start)  # which cuts nothing off
    except MinimaxError:
        # A fault in a move that can't matter need not be met, but no other value may come of it.
        values = set()
        for method in "compiled", "memo":
            with contextlib.suppress(MinimaxError):
                values.add(solve(game, method).value)
        assert len(values) <= 1
        return
    try:
        ours = compiled.Compiled(rules_of(game), Settings())
    except Unfit as refusal:
        if may_leave and "doesn't fit in 64 bits" in str(refusal):  # a constant, so seen at once
            return
        if "too long when every call" in str(refusal):
            reject()
        raise
    try:
        memo = Memo(rules_of(game), Settings())
        for state in [game.start, *_states_of(table)]:
            right = table.value_of(state)
            assert (found := ours.value_of(state), type(found)) == (right, type(right))
            assert memo.value_of(state) == right
    except Unfit as leaving:
        assert may_leave
        assert isinstance(leaving.__cause__, machine.BailedOut)  # noqa: PT017


def _states_of(table):
    states = [table.rules.start]
    for state in states:
        states += [s for s in dict.fromkeys(table.rules.successors(state)) if s not in states]
    return states


@settings(max_examples=settings().max_examples // 10)
@given(written_games(), SETTINGS)
def test_a_few(written, changes):
    compare(written, changes)


@pytest.mark.heavy
@given(written_games(), SETTINGS)
def test_many(written, changes):
    compare(written, changes)
