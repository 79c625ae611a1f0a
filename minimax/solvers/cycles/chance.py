"""Solves an arena of chance from its ends upwards: by sweeps, or else by policy iteration."""

from minimax import clock
from minimax.errors import RuleError
from minimax.model.amounts import OVERFLOW
from minimax.solvers.cycles import means
from minimax.solvers.cycles.arena import Arena
from minimax.solvers.cycles.components import Components
from minimax.tuning import tuning


def solve_by_chance(arena: Arena, components: Components) -> None:
    amounts = arena.amounts_given
    # Where amounts can cancel, a value may be 0 although its terms are rounded.
    may_cancel = arena.rules.has_rival or min(amounts, default=0) < 0 < max(amounts, default=0)
    game, blocks = means.means_of(arena, components, may_cancel), None
    work = tuning().compiled_slice if arena.backend.is_compiled else tuning().plain_slice // 32
    while (status := arena.run(means.advance, game, work)) != means.SOLVED:
        first = game.at[means.COMPONENT]
        clock.check_deadline(f"{components.first[first]:,} of {arena.size:,} states solved")
        if status == means.STUCK:
            from minimax.solvers.cycles.dice.blocks import Blocks  # scipy takes a moment to load

            blocks = blocks or Blocks(arena, may_cancel)
            stop, largest = _end_of_block(arena, components, first)
            nodes = components.nodes[components.first[first] : components.first[stop]]
            blocks_left = 1 + -(-(arena.size - components.first[stop]) // tuning().min_block)
            blocks.solve(nodes, largest, blocks_left)
            arena.run(means.take_block, game, stop)
    values = arena.values
    if (values != values).any() if arena.backend.is_compiled else any(x != x for x in values):
        raise RuleError(OVERFLOW)


def _end_of_block(arena: Arena, components: Components, first: int) -> tuple[int, int]:
    """Where a block of components should stop, and the size of its largest.

    Each block has a fixed cost, so small components are joined, up to the last with a cycle.
    """
    starts, stop, largest = components.first, first, 0
    for component in range(first, len(starts) - 1):
        nodes = components.nodes[starts[component] : starts[component + 1]]
        if means.is_cyclic(arena.edges, nodes):
            stop, largest = component + 1, max(largest, len(nodes))
        if starts[component + 1] - starts[first] >= tuning().min_block:
            break
    return stop, largest
