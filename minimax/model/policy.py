"""What every solver gives and every view reads, and the one walk over it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

from minimax.model.amounts import Number, add
from minimax.model.referee import Referee
from minimax.model.state import Choice, Move, Row, State, Step


class Policy(Protocol):
    """A way to play from any state."""

    def value_of(self, state: State) -> Number:
        """What is still to pay; infinite where the game is lost."""

    def move(self, state: State) -> Move:
        """The move to make in a state that is neither over nor lost."""


def played_by(policy: Policy, player: int) -> Policy:
    """Against a policy that is not optimal, the best replies are a policy of their own."""
    return policy if player == 1 else getattr(policy, "rival", policy)


def row_in_bulk(policy: Policy, state: State) -> Row | None:
    """Every interval that starts as ``state`` does and lies within it, if a table has them."""
    return policy.row(state) if hasattr(policy, "row") else None


def choices_of(
    referee: Referee, rule: Callable[[State], Move], state: State, player: int
) -> list[Choice]:
    """The rule's own move, or all of the rival's."""
    if player == 1:
        return [referee.allowed_choice(state, rule(state))]
    return list(referee.choices(state))


class Visit(NamedTuple):
    """A state that play reaches. Amounts are as player 1 sees them."""

    state: State
    player: int
    paid: Number  # since the root
    parent: int  # the number of the visit before, counting from 0
    step: Step | None  # what led from there to here; None at the root
    choices: list[Choice]  # the rule's own, or all of the rival's; none where play ends
    is_cut: bool  # whether the walk leaves out what follows
    repeats: bool  # whether the step only led back


def walk(
    referee: Referee,
    rule: Callable[[State], Move],
    root: State,
    *,
    depth: int | None = None,
    secret: int | None = None,
    stops_at: Callable[[State, int], bool] | None = None,
) -> Iterator[Visit]:
    """Play by a rule: in preorder from low to high, for ``depth`` moves or to one ``secret``.

    Where ``stops_at`` a state and its player, the visit is cut and the rule is not asked.
    """
    waiting: list[tuple[State, int, Number, int, Step | None, int]] = [(root, 1, 0, 0, None, 0)]
    number = -1
    while waiting:
        (state, player, paid, parent, step, made), number = waiting.pop(), number + 1
        repeats = referee.solves_retries and bool(step and referee.is_retry(step.state, state))
        if repeats or referee.is_over(state):
            yield Visit(state, player, paid, parent, step, [], False, repeats)
            continue
        if stops_at and stops_at(state, player):
            yield Visit(state, player, paid, parent, step, [], True, False)
            continue
        choices = choices_of(referee, rule, state, player)
        yield Visit(state, player, paid, parent, step, choices, made == depth, False)
        follower = referee.next_player(player)
        for choice in () if made == depth else reversed(choices):
            move, fee, branches = choice
            if secret is not None:
                referee.require_partition(state, choice, "play")
                branches = [choice.holding(secret)]
            before = paid if referee.has_single_path else add(paid, fee)
            for answer, cost, after in reversed(branches):
                step = Step(state, move, answer, referee.for_first_player(cost, player))
                waiting.append((after, follower, add(before, step.cost), number, step, made + 1))
