"""What every solver gives and every view reads, and the one walk over it."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol, TypeAlias

from minimax import runtime
from minimax.model.amounts import Number, add
from minimax.model.referee import Referee
from minimax.model.stack import Stack
from minimax.model.state import AnyState, Choice, Move, Row, State, Step

Rule: TypeAlias = Callable[[AnyState], Move]


class Policy(Protocol):
    """A way to play from any state."""

    def value_of(self, state: AnyState) -> Number:
        """What is still to pay; infinite where the game is lost."""

    def move(self, state: AnyState) -> Move:
        """The move to make in a state that is neither over nor lost."""


def played_by(policy: Policy, player: int) -> Policy:
    """Against a policy that is not optimal, the best replies are a policy of their own."""
    return policy if player == 1 else getattr(policy, "rival", policy)


def row_in_bulk(policy: Policy, state: State) -> Row | None:
    """Every interval that starts as ``state`` does and lies within it, if a table has them."""
    return policy.row(state) if hasattr(policy, "row") else None


class Visit(NamedTuple):
    """A state that play reaches. Amounts are as player 1 sees them."""

    state: AnyState
    player: int
    paid: Number = 0  # since the root
    parent: int = 0  # the number of the visit before
    step: Step | None = None  # what led from there to here; None at the root
    moves_made: int = 0
    repeats: bool = False  # whether the step only led back
    number: int = 0  # counting from 0; in a merged walk, that of the first visit to the same place
    choices: tuple[Choice, ...] = ()  # the rule's own, or all of the rival's; none where play ends
    is_cut: bool = False  # whether the walk leaves out what follows


def walk(
    referee: Referee,
    rule: Rule,
    root: AnyState,
    *,
    depth: int | None = None,
    secret: int | None = None,
    by_level: bool = False,
    merge: bool = False,
    stops_at: Callable[[AnyState], bool] | None = None,
) -> Iterator[Visit]:
    """Play by a rule: in preorder or level by level, for ``depth`` moves or to one ``secret``.

    With ``merge`` it goes on only from the first visit to each place, which is a state and the
    player who moves in it. Where ``stops_at`` a state, the visit is cut
    and the rule is not asked.
    """
    waiting, count = deque([Visit(root, 1)]), 0
    numbers: dict[tuple[AnyState, int, bool], int] = {}
    while waiting:
        visit = waiting.popleft() if by_level else waiting.pop()
        state, player, *_, repeats = head = visit[:7]
        if merge and (number := numbers.setdefault((state, player, repeats), count)) < count:
            yield Visit(*head, number)
            continue
        if repeats or referee.is_over(state):
            visit = Visit(*head, count)
        elif stops_at and stops_at(state):
            visit = Visit(*head, count, (), True)
        else:
            choices = _choices(referee, rule, state, player)
            visit = Visit(*head, count, choices, visit.moves_made == depth)
        yield visit
        count += 1
        if visit.choices and not visit.is_cut:
            following = _following(referee, visit, secret)
            waiting.extend(following if by_level else reversed(following))


def tree_size(referee: Referee, rule: Rule, root: AnyState, depth: int | None, most: int) -> int:
    """How many visits a walk would make, or any number above ``most`` if there are more.

    What follows a state is counted once, however many ways lead there, so a tree that is far too
    large is found out long before it could be built.
    """
    sizes: dict[tuple[AnyState, int, int | None], int] = {}
    counted = 1

    def count(place: tuple[AnyState, int, int | None]) -> Iterator[object]:
        nonlocal counted
        (state, player, left), before = place, counted
        is_leaf = left == 0 or referee.is_over(state)
        for choice in () if is_leaf else _choices(referee, rule, state, player):
            counted += len(choice.branches)
            for branch in choice.branches:
                below = branch.after, referee.next_player(player, branch), left and left - 1
                if below in sizes:
                    counted += sizes[below]
                elif not referee.is_retry(state, branch.after):
                    yield below
        sizes[place] = counted - before

    stack = Stack((root, 1, depth), count)
    while not stack.run(64) and counted <= most:
        runtime.check_deadline(f"{counted:,} nodes counted")
    return counted


def _choices(referee: Referee, rule: Rule, state: AnyState, player: int) -> tuple[Choice, ...]:
    if player == 1:
        return (referee.allowed_choice(state, rule(state)),)
    return tuple(map(referee.in_order, referee.choices(state, list(referee.moves(state)))))


def _following(referee: Referee, visit: Visit, secret: int | None) -> list[Visit]:
    state, player, made, following = visit.state, visit.player, visit.moves_made + 1, []
    for choice in visit.choices:
        move, fee, branches = choice
        if secret is not None:
            referee.require_partition(state, choice, "play")
            branches = [choice.holding(secret)]
        before = visit.paid if referee.kind.has_single_path else add(visit.paid, fee)
        for branch in branches:
            step = Step(state, move, branch.answer, referee.for_first_player(branch.cost, player))
            place = branch.after, referee.next_player(player, branch)
            repeats = referee.is_retry(state, branch.after)
            paid = add(before, step.cost)
            following.append(Visit(*place, paid, visit.number, step, made, repeats))
    return following
