"""Every state that play can reach, whatever is played, with what a policy does in it."""

from collections.abc import Collection, Iterator, Sequence

from minimax import clock
from minimax.errors import TooLarge
from minimax.model.amounts import Number, is_infinite
from minimax.model.graph import Graph
from minimax.model.policy import Place, Policy, played_by
from minimax.model.rules import Rules
from minimax.model.state import AnyState, Move
from minimax.tuning import tuning

BETWEEN_CHECKS = 256  # states


class Census:
    """States go by their indices in ``states``. This base class asks the policy about each."""

    def __init__(
        self, rules: Rules, policy: Policy, states: list[AnyState], of_second: Collection[int] = ()
    ) -> None:
        """``of_second`` holds the states that are reached only with player 2 to move."""
        self.rules, self.states, self._policy, self._of_second = rules, states, policy, of_second

    def values(self, indices: Sequence[int]) -> list[Number]:
        # A lazy method does best from the ends upwards.
        asked = reporting(indices[::-1], "values")
        return [self._policy_in(at).value_of(self.states[at]) for at in asked][::-1]

    def moves(self, indices: Sequence[int]) -> list[Move]:
        """None where the game is over or lost."""
        return list(map(self.move, reporting(indices, "moves")))

    def move(self, index: int) -> Move:
        state, policy = self.states[index], self._policy_in(index)
        has_none = self.rules.is_over(state) or is_infinite(policy.value_of(state))
        return None if has_none else policy.move(state)

    def _policy_in(self, index: int) -> Policy:
        return played_by(self._policy, 2 if index in self._of_second else 1)


def listed_census(
    rules: Rules, policy: Policy, roots: list[AnyState], most_answers: float
) -> Census | None:
    """The states as `Graph` lists them; or None if they have more than so many answers."""
    has_sides, most = rules.value_depends_on_player, tuning().max_listed_states
    graph = Graph(rules, has_sides)
    for node in graph.explore([(root, 1) if has_sides else root for root in roots]):
        clock.check_deadline(None if node % BETWEEN_CHECKS else f"{node:,} states listed")
        if len(graph.targets) > most_answers:
            return None
        if len(graph.places) > most:
            raise too_many_states()
    if not has_sides:
        return Census(rules, policy, graph.places)
    places = [graph.places[node] for node in one_node_a_state(graph.places)]
    of_second = {at for at, (_, player) in enumerate(places) if player == 2}
    return Census(rules, policy, [state for state, _ in places], of_second)


def one_node_a_state(places: Sequence[Place]) -> list[int]:
    """For each state, its node with player 1 to move, or else its only node."""
    nodes: dict[AnyState, int] = {}
    for node, (state, player) in enumerate(places):
        if player == 1 or state not in nodes:
            nodes[state] = node
    return list(nodes.values())


def too_many_states() -> TooLarge:
    return TooLarge(
        f"Play can reach more than {tuning().max_listed_states:,} states, too many to list. "
        "Use a smaller game, or start from a later state."
    )


def reporting(indices: Sequence[int], what: str) -> Iterator[int]:
    for done in range(0, len(indices), BETWEEN_CHECKS):
        clock.check_deadline(f"{done:,} of {len(indices):,} {what} found")
        yield from indices[done : done + BETWEEN_CHECKS]
