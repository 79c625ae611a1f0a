"""The linear program of a game in sequence form.

Its unknowns are the first player's plan, and then what that player is sure of from each decision of
the second player on; the first of those is the game's value, which is maximised. It has a row for
each sequence of the second player, which says that this sequence holds the first player to no less.
The other rows say that the plan is one. The duals of the first rows are the second player's plan.
"""

import contextlib
from collections.abc import Iterator
from typing import Any

from minimax.solvers.linear import Singular
from minimax.solvers.mixed.highs import guess_by_highs
from minimax.solvers.mixed.sequence_form import Mixture, SequenceForm, Side, confirmed
from minimax.solvers.mixed.simplex import Basis, Program, Simplex

UNCONFIRMED = "Strategies that must be an equilibrium are none, which is a fault of this library."


def solve_sequence_form(game: SequenceForm) -> Mixture:
    basis = None
    if not (game.first.parents and game.second.parents):
        return _best_response(game)
    program = _program_of(game)
    if guess := guess_by_highs(program, game.gains):
        unknowns, duals, basis = guess
        if not game.is_exact and (found := confirmed(game, unknowns, duals)):
            return found
    if game.is_exact:
        return _from_basis(game, program, basis)
    exact = game.in_integers()
    program = _program_of(exact)
    found = _from_basis(exact, program, basis)
    return Mixture(float(found.value), *map(_floats, found[1:]))


def _best_response(game: SequenceForm) -> Mixture:
    """Where only one player has decisions, no program is needed."""
    is_first = bool(game.first.parents)
    side, sequences = (game.first, game.rows) if is_first else (game.second, game.columns)
    gains, plan = [0] * side.size, [0] * side.size
    for sequence, gain in zip(sequences, game.gains, strict=True):
        gains[sequence] += gain if is_first else -gain
    side.best_response(gains)
    for _, start, stop in side.decisions():
        plan[gains.index(max(gains[start:stop]), start)] = 1
    return _sure(confirmed(game, *([plan, [1]] if is_first else [[1], plan])))


def _from_basis(game: SequenceForm, program: Program, basis: Basis | None) -> Mixture:
    def equilibrium_at(simplex: Simplex) -> Mixture | None:
        unknowns, duals = simplex.values(), simplex.duals(program.objective)
        first = [unknowns.get(k, 0) for k in range(game.first.size)]
        return confirmed(game, first, [duals.get(k, 0) for k in range(game.second.size)])

    simplex = Simplex(program, Basis(set(), set()))
    with contextlib.suppress(Singular):  # as floats may not notice
        if basis and (found := equilibrium_at(guessed := Simplex(program, basis))):
            return found
        simplex = guessed if basis else simplex
    simplex.optimise()
    return _sure(equilibrium_at(simplex))


def _sure(found: Mixture | None) -> Mixture:
    if not found:
        raise AssertionError(UNCONFIRMED)
    return found


def _program_of(game: SequenceForm) -> Program:
    first, second = game.first, game.second
    own, theirs = list(_constraints(first)), list(_constraints(second))
    return Program(
        rows=[*game.columns, *(k for _, k, _ in theirs), *(second.size + k for k, _, _ in own)],
        columns=[*game.rows, *(first.size + k for k, _, _ in theirs), *(k for _, k, _ in own)],
        entries=[*(-gain for gain in game.gains), *(entry for *_, entry in (*theirs, *own))],
        signed=first.size,
        width=first.size + len(second.starts),
        bounded=second.size,
        height=second.size + len(first.starts),
    )


def _constraints(side: Side) -> Iterator[tuple[int, int, int]]:
    """As (constraint, sequence, factor): the empty sequence is sure, and moves share its chance."""
    yield 0, 0, 1
    for number, (parent, start, stop) in enumerate(side.decisions(), 1):
        yield number, parent, -1
        for sequence in range(start, stop):
            yield number, sequence, 1


def _floats(chances: list[Any]) -> list[float]:
    return list(map(float, chances))
