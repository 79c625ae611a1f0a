"""A generated graph as rules that compile: written out as source, with numbers for its states."""

import dataclasses
import itertools
import linecache
import math
from decimal import Decimal
from fractions import Fraction

import minimax
from minimax import Game, State
from tests.support.graphs import MOST_STATES, OBJECTIVES, Way

_numbers = itertools.count()


def numbered(graph):
    """The same graph with whole numbers as its states, moves and answers."""
    numbers = {state: k for k, state in enumerate(graph.rows)}
    names = {s: State(s.lo, s.hi, k) if graph.is_split else k for s, k in numbers.items()}

    def outcome(ways):
        if isinstance(ways, Way):
            return ways._replace(after=names[ways.after])
        return dict(enumerate(map(outcome, ways.values())))

    def row(moves):
        named = moves if all(type(move) is int for move in moves) else range(len(moves))
        return dict(zip(named, map(outcome, moves.values()), strict=True))

    final = graph.final
    return dataclasses.replace(
        graph,
        start=names[graph.start],
        rows={names[state]: row(moves) for state, moves in graph.rows.items()},
        final={names[s]: final[s] for s in final} if isinstance(final, dict) else final,
        cost=0 if isinstance(graph.cost, dict) else graph.cost,
    )


def compilable_game(graph):
    """The game of a `numbered` graph."""
    source, name = "\n".join(_lines(graph)) + "\n", f"<generated rules {next(_numbers)}>"
    linecache.cache[name] = len(source), None, source.splitlines(True), name
    scope = {"Fraction": Fraction, "Decimal": Decimal, "inf": math.inf, "__name__": __name__}
    scope |= {each: getattr(minimax, each) for each in ("Alternating", "Next", "Split", "State")}
    exec(compile(source, name, "exec"), scope)
    terms = {"cost": graph.cost, "final": scope.get("final", graph.final), "endless": graph.endless}
    terms |= {"objective": OBJECTIVES[graph.objective], "maximize": graph.maximize}
    if graph.is_split:
        return Game(0, MOST_STATES, scope["Rules"](), **terms)
    return Game.from_moves(graph.start, scope["moves"], players=graph.players, **terms)


def _lines(graph):
    if isinstance(graph.final, dict):
        yield "def final(state):"
        for state, amount in graph.final.items():
            yield f"    if state == {state!r}: return {amount!r}"
    pairs = [(state, move) for state, moves in graph.rows.items() for move in moves]
    if not graph.is_split:
        yield "def moves(state):"
        for state, move in pairs:
            yield f"    if state == {state}: yield {move!r}, {graph.outcome(state, move)!r}"
        return
    yield f"MOVES = {[list(moves) for moves in graph.rows.values()]}"
    yield f"class Rules({'Alternating' if graph.players == 2 else 'Split'}):"
    yield f"    def start(self, lo, hi): return {graph.start!r}"
    ends = tuple(state.extra for state in graph.rows if graph.is_over(state))
    yield f"    def is_over(self, state): return state.extra in {ends}"
    yield "    def moves(self, state): return MOVES[state.extra]"
    yield "    def answers(self, state, move):"
    for state, move in pairs:
        test = f"state.extra == {state.extra} and move == {move!r}"
        yield f"        if {test}: return {graph.outcome(state, move)!r}"
