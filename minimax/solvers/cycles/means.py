"""The kernel for dice: it solves components in order, and proves the error of their floats.

A component is swept until its values stand still. They start from a pessimistic guess, with the
nodes nearest a way out first, so that news travels far in one sweep. Then more sweeps find a vector
of errors that no move can exceed, and that is checked. docs/theory.md has the argument. Where
sweeps crawl or the check fails, the kernel stops, and leaves the component to ``dice``.
"""

import math
from typing import Any, NamedTuple

from minimax.jit.kernels import Vector, inlined, kernel
from minimax.solvers.cycles.arena import Arena
from minimax.solvers.cycles.components import Components
from minimax.solvers.cycles.sweeps import (
    CRAWLING,
    STILL,
    Equations,
    begin,
    room_for_equations,
    sweep,
)
from minimax.solvers.cycles.vectors import PROMISED_ERROR, Amounts, Edges, mean_worth

EPSILON = 2.0**-52
# As shares of a value's size: the error that sweeps may leave, which is under their half; the
# change at which they end; and the slack that each move gets in the proof.
MOST_ERROR, LEAST_CHANGE, SLACK = 0.4 * PROMISED_ERROR, 4e-15, 2e-15
LEAST_SLACK, NEGLIGIBLE = 1e-305, 1e-290  # near where floats underflow
HEAVIEST = 1e100  # weight, and lightest, for which no sum overflows and no chance underflows

SOLVED, STUCK, PAUSED = range(3)  # what the kernel returns
STARTING, ON_VALUES, ON_ERRORS = range(3)  # the stages of a component
COMPONENT, STAGE = range(2)  # the entries of ``Means.at``
# The entries of ``Means.notes``: the least size that errors are measured against, the worst value
# so far, and the worst gain of an answer.
LEAST_SIZE, WORST_VALUE, WORST_GAIN = range(3)


class Means(NamedTuple):
    edges: Edges
    amounts: Amounts
    components: Components
    values: Vector
    is_safe: Vector
    may_sweep: bool  # if not, only the nodes on no cycle are solved, and what follows is empty
    has_rival: bool
    has_gains: bool  # whether any move gains
    at: Vector
    notes: Vector
    errors: Vector  # by node
    unknown_of: Vector  # by node: its number within its component
    # For the current component
    equations: Equations
    order: Vector  # by unknown: its node
    policy: Vector  # by unknown: its best move


def means_of(arena: Arena, components: Components, may_cancel: bool) -> Means:
    backend, rules = arena.backend, arena.rules
    indices, floats, weights = backend.indices, backend.floats, arena.amounts.weights
    may_sweep = backend.is_compiled and bool(
        (weights > 1 / HEAVIEST).all() & (weights < HEAVIEST).all()
    )
    size, moves, answers = (
        may_sweep * n for n in (arena.size, arena.move_count, arena.answer_count)
    )
    notes = floats(3)
    if may_sweep:
        notes[LEAST_SIZE] = may_cancel * max(abs(float(x)) for x in [0, *arena.amounts_given])
        notes[WORST_GAIN] = arena.amounts.gains.min(initial=0)
    has_gains = any(rules.is_better(cost, 0) for cost in arena.costs)
    return Means(
        *(arena.edges, arena.amounts, components, arena.values, arena.is_safe),
        *(may_sweep, rules.has_rival, has_gains, backend.counters(2), notes),
        *(floats(size), indices(size), room_for_equations(backend, size, moves, answers)),
        *(indices(size), indices(size)),
    )


def advance(game: Means, work: int) -> int:
    """Solve components in order, for about so much work. STUCK leaves the current one as it is."""
    at, components = game.at, game.components
    while at[COMPONENT] < len(components.first) - 1:
        if work < 0:
            return PAUSED
        first, stop = components.first[at[COMPONENT]], components.first[at[COMPONENT] + 1]
        nodes = components.nodes[first:stop]
        work -= 10 * len(nodes)
        if not is_cyclic(game.edges, nodes):
            _take_one_step(game, nodes[0])
            at[COMPONENT] += 1
        elif not (game.may_sweep and _go_on(game, nodes)):
            at[STAGE] = STARTING
            return STUCK
        elif at[STAGE] != STARTING:
            work -= game.equations.first_term[game.equations.first_row[len(nodes)]]
    return SOLVED


@inlined
def is_cyclic(edges: Edges, nodes: Vector) -> bool:
    """Whether play can come back within a component."""
    first_move, first_answer, targets, _ = edges
    if len(nodes) > 1:
        return True
    node = nodes[0]
    for answer in range(first_answer[first_move[node]], first_answer[first_move[node + 1]]):
        if targets[answer] == node:
            return True
    return False


@inlined
def _take_one_step(game: Means, node: int) -> None:
    moves = range(game.edges.first_move[node], game.edges.first_move[node + 1])
    if len(moves):
        best = game.amounts.lost
        for move in moves:
            worth = mean_worth(game.edges, game.amounts, game.values, move)
            best = worth if worth > best or worth != worth else best
        game.values[node] = best
    if game.may_sweep:
        _inherit_error(game, node, _error_beyond(game, node))


# ---- Errors that come from solved components


@inlined
def _size(game: Means, node: int) -> Any:
    """What a node's error is measured against."""
    return max(abs(game.values[node]), game.notes[LEAST_SIZE])


@inlined
def _error_beyond(game: Means, node: int) -> Any:
    """The largest relative error of the solved nodes that a node leads to."""
    first_move, first_answer, targets, _ = game.edges
    most = 0.0
    for answer in range(first_answer[first_move[node]], first_answer[first_move[node + 1]]):
        target = targets[answer]
        if game.errors[target] > NEGLIGIBLE:
            most = max(most, game.errors[target] / _size(game, target))
    return most


@inlined
def _inherit_error(game: Means, node: int, share: Any) -> None:
    if game.values[node] > game.amounts.lost:
        game.errors[node] = share * _size(game, node)
        _note_value(game, node)


@inlined
def _note_value(game: Means, node: int) -> None:
    game.notes[WORST_VALUE] = min(game.notes[WORST_VALUE], game.values[node])
    if game.notes[LEAST_SIZE]:
        game.notes[LEAST_SIZE] = _size(game, node)


def take_block(game: Means, stop: int) -> None:
    """Go on from the component ``stop``, since those before it were solved by other means."""
    components = game.components
    nodes = components.nodes[components.first[game.at[COMPONENT]] : components.first[stop]]
    game.at[COMPONENT], share = stop, 0.0
    if game.may_sweep:
        for node in nodes:
            game.errors[node] = 0.0
        for node in nodes:
            share = max(share, _error_beyond(game, node))
        for node in nodes:
            _inherit_error(game, node, share)


# ---- One component


@kernel
def _go_on(game: Means, nodes: Vector) -> bool:
    """Make one sweep, or pass to the next stage. Return False if sweeps can't solve the nodes."""
    at, order, solution = game.at, game.order[: len(nodes)], game.equations.solution
    if at[STAGE] == STARTING:
        at[STAGE] = ON_VALUES
        return _sort_by_way_out(game, nodes) and _write_values(game, order)
    found = sweep(game.equations, len(nodes), LEAST_CHANGE if at[STAGE] == ON_VALUES else 0.0)
    if found != STILL:
        return found != CRAWLING
    solved = game.values if at[STAGE] == ON_VALUES else game.errors
    for unknown in range(len(order)):
        solved[order[unknown]] = solution[unknown]
    if at[STAGE] == ON_VALUES:
        at[STAGE] = ON_ERRORS
        _write_errors(game, order)
        return True
    if not _errors_are_proved(game, order):
        return False
    for unknown in range(len(order)):
        game.is_safe[game.policy[unknown]] = 1
        _note_value(game, order[unknown])
    at[COMPONENT], at[STAGE] = at[COMPONENT] + 1, STARTING
    return True


@kernel
def _sort_by_way_out(game: Means, nodes: Vector) -> bool:
    """Number the nodes breadth first from those that may leave. Return False if none may."""
    (first_move, first_answer, targets, _), of_node = game.edges, game.components.of_node
    component, unknown_of, count = of_node[nodes[0]], game.unknown_of, 0
    for node in nodes:
        unknown_of[node] = -1
        for answer in range(first_answer[first_move[node]], first_answer[first_move[node + 1]]):
            if of_node[targets[answer]] != component:
                game.order[count], unknown_of[node], count = node, count, count + 1
                break
    if 0 < count < len(nodes):
        count = _add_the_rest(game, nodes, count)
    return count == len(nodes)


@kernel
def _add_the_rest(game: Means, nodes: Vector, count: int) -> int:
    (first_move, first_answer, targets, _), of_node = game.edges, game.components.of_node
    # The graph backwards borrows vectors that are not yet in use. A node's sources end where
    # `first_source` points, until filling them has counted it down to where they begin.
    first_source, sources = game.equations.first_row, game.equations.columns
    stop_source, component, total = game.policy, of_node[nodes[0]], 0
    for node in nodes:
        stop_source[node] = 0
    for node in nodes:
        for answer in range(first_answer[first_move[node]], first_answer[first_move[node + 1]]):
            stop_source[targets[answer]] += of_node[targets[answer]] == component
    for node in nodes:
        total += stop_source[node]
        first_source[node], stop_source[node] = total, total
    for node in nodes:
        for answer in range(first_answer[first_move[node]], first_answer[first_move[node + 1]]):
            if of_node[targets[answer]] == component:
                first_source[targets[answer]] -= 1
                sources[first_source[targets[answer]]] = node
    done = 0
    while done < count:
        target, done = game.order[done], done + 1
        for source in sources[first_source[target] : stop_source[target]]:
            if game.unknown_of[source] < 0:
                game.order[count], game.unknown_of[source], count = source, count, count + 1
    return count


@inlined
def _write_row(game: Means, row: int, move: int, constant: float, is_for_errors: bool) -> None:
    """Add a move's mean of the values that follow, or of their errors, to a constant."""
    edges, amounts, equations = game.edges, game.amounts, game.equations
    of_node, known = game.components.of_node, game.errors if is_for_errors else game.values
    term = equations.first_term[row]
    weights, beyond = _total_weight(game, move), 0.0
    for answer in range(edges.first_answer[move], edges.first_answer[move + 1]):
        label, target = edges.labels[answer], edges.targets[answer]
        chance = amounts.weights[label] / weights
        if not is_for_errors:
            beyond += chance * amounts.gains[label]
            chance = -chance if amounts.passes_turn[label] else chance
        if of_node[target] == game.at[COMPONENT]:
            equations.columns[term], equations.factors[term] = game.unknown_of[target], chance
            term += 1
        elif known[target] == amounts.lost:
            constant = amounts.lost
        else:
            beyond += chance * known[target]
    equations.constants[row], equations.first_term[row + 1] = constant + beyond, term


@inlined
def _total_weight(game: Means, move: int) -> float:
    """Weights are divided by this before they are used, or a product could underflow unseen."""
    total = 0.0
    for answer in range(game.edges.first_answer[move], game.edges.first_answer[move + 1]):
        total += game.amounts.weights[game.edges.labels[answer]]
    return total


@kernel
def _write_values(game: Means, order: Vector) -> bool:
    """Write the equations for the values. Leave to ``dice`` a cycle that it may refuse."""
    edges, equations, notes, row = game.edges, game.equations, game.notes, 0
    guess = 0.0 if game.has_rival else notes[WORST_VALUE] + notes[WORST_GAIN] * len(order)
    begin(equations)
    for unknown in range(len(order)):
        node, first = order[unknown], row
        for move in range(edges.first_move[node], edges.first_move[node + 1]):
            _write_row(game, row, move, 0.0, False)
            answers = range(edges.first_answer[move], edges.first_answer[move + 1])
            stays = equations.first_term[row + 1] - equations.first_term[row] == len(answers)
            for answer in answers if game.has_rival and stays else range(0):
                if game.amounts.gains[edges.labels[answer]]:
                    return False
            if equations.constants[row] > game.amounts.lost:
                row += 1
            elif game.has_gains:
                return False
        if row == first:
            return False
        equations.first_row[unknown + 1], equations.solution[unknown] = row, guess
        equations.least_change[unknown] = LEAST_CHANGE * notes[LEAST_SIZE] + LEAST_SLACK
    return True


# ---- The proof


@inlined
def _advantage(game: Means, node: int, move: int) -> tuple[float, float, float]:
    """A move's worth minus its node's value, a bound on its rounding, and the mean error after it.

    Of a move with n answers, each term passes through fewer than 2n + 8 roundings, those of its
    weight included. Each is at most half of EPSILON.
    """
    edges, amounts, values = game.edges, game.amounts, game.values
    answers = range(edges.first_answer[move], edges.first_answer[move + 1])
    weights, worth, terms, errors = _total_weight(game, move), 0.0, 0.0, 0.0
    for answer in answers:
        label, target = edges.labels[answer], edges.targets[answer]
        chance, gain, rest = amounts.weights[label] / weights, amounts.gains[label], values[target]
        if rest == amounts.lost:
            return -math.inf, 0.0, 0.0
        worth += chance * (gain - rest if amounts.passes_turn[label] else gain + rest)
        terms += chance * (abs(gain) + abs(rest))
        errors += chance * abs(game.errors[target])
    rounding = (len(answers) + 4) * EPSILON * (terms + abs(values[node]))
    return worth - values[node], rounding, errors


@kernel
def _write_errors(game: Means, order: Vector) -> None:
    """Pick the policy, and write the equations for the errors, from the moves that are near it."""
    edges, equations, row = game.edges, game.equations, 0
    begin(equations)
    for unknown in range(len(order)):
        node, best = order[unknown], -math.inf
        slack = SLACK * _size(game, node) + LEAST_SLACK
        game.policy[unknown], own_row = edges.first_move[node], row
        for move in range(edges.first_move[node], edges.first_move[node + 1]):
            advantage, rounding, _ = _advantage(game, node, move)
            if advantage > best:
                best, game.policy[unknown], own_row = advantage, move, row
            if advantage > -10 * MOST_ERROR * rounding / EPSILON - LEAST_SLACK:
                _write_row(game, row, move, advantage + rounding + slack, True)
                row += 1
        equations.constants[own_row] += abs(best) - best  # the policy's loss counts too
        equations.first_row[unknown + 1], equations.solution[unknown] = row, 0.0
        equations.least_change[unknown] = slack / 4


@kernel
def _errors_are_proved(game: Means, order: Vector) -> bool:
    """Whether no move gains its node's error on the values, and the policy doesn't lose it."""
    for unknown in range(len(order)):
        node = order[unknown]
        if not 0 < game.errors[node] <= MOST_ERROR * _size(game, node) + NEGLIGIBLE:
            return False
        for move in range(game.edges.first_move[node], game.edges.first_move[node + 1]):
            advantage, rounding, beyond = _advantage(game, node, move)
            gained = abs(advantage) if move == game.policy[unknown] else advantage
            # The factor allows for the rounding of this sum itself.
            if not gained + rounding + beyond * (1 + 1e-7) < game.errors[node]:
                return False
    return True
