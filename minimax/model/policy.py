"""What every solver gives and every view reads, and the one walk over it."""

import functools
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol, TypeAlias

from minimax import runtime
from minimax.model.amounts import Number, add
from minimax.model.referee import Referee
from minimax.model.stack import Stack
from minimax.model.state import AnyState, Choice, Move, Row, State, Step

Rule: TypeAlias = Callable[[AnyState], Move]
Place: TypeAlias = tuple[AnyState, int]  # a state, and the player who moves in it

MOST_REMEMBERED = 100_000  # places whose moves are kept while a tree is counted


class Policy(Protocol):
    """A way to play from any state."""

    def value_of(self, state: AnyState) -> Number:
        """What is still to pay; infinite where the game is lost."""

    def move(self, state: AnyState) -> Move:
        """The move to make in a state that is neither over nor lost."""


def played_by(policy: Policy, player: int) -> Policy:
    """Against a policy that is not optimal, the best replies are a policy of their own."""
    return policy if player == 1 else getattr(policy, "rival", policy)


def tying_moves(policy: Policy, state: AnyState) -> Sequence[Move] | None:
    """The best moves, if the method knows them better than their worths would tell."""
    return policy.tying_moves(state) if hasattr(policy, "tying_moves") else None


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
    repeats: bool = False  # whether play goes on as from another visit to the same place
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
    repeats_at: Callable[[Visit], bool] | None = None,
) -> Iterator[Visit]:
    """Play by a rule: in preorder or level by level, for ``depth`` moves or to one ``secret``.

    A *place* is a state and the player who moves in it. The walk doesn't go on from a place that
    it has passed on the way there; or from a visit for which ``repeats_at`` is true, if that is
    given. With ``merge`` it goes on only from the first visit to each place. Where ``stops_at`` a
    state, the visit is cut and the rule is not asked.
    """
    waiting, count = deque([Visit(root, 1)]), 0
    numbers: dict[tuple[AnyState, int, bool], int] = {}
    if not (repeats_at or merge or referee.kind.line_search) and referee.kind.may_have_cycles:
        repeats_at = _Trail().comes_back
    while waiting:
        visit = waiting.popleft() if by_level else waiting.pop()
        if merge and not referee.kind.has_ends:
            # A split's retry stays a leaf, since programs rely on its graph having no cycle.
            visit = visit._replace(repeats=False)
        state, player, *_, repeats = head = visit[:7]
        if merge and (number := numbers.setdefault((state, player, repeats), count)) < count:
            yield Visit(*head, number)
            continue
        if repeats or referee.is_over(state):
            visit = Visit(*head, count)
        elif repeats_at and repeats_at(Visit(*head, count)):
            visit = Visit(*head, count)._replace(repeats=True)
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


class _Trail:
    """Remembers the visits of a walk, to tell when one comes back to a place above it."""

    def __init__(self) -> None:
        self._visits: dict[int, tuple[Place, int]] = {}  # by number: the place and the parent
        self._least_depth: dict[Place, int] = {}

    def comes_back(self, visit: Visit) -> bool:
        place, number, depth = (visit.state, visit.player), visit.parent, visit.moves_made
        least = self._least_depth[place] = min(depth, self._least_depth.get(place, depth))
        for _ in range(depth - least):
            above, number = self._visits[number]
            if above == place:
                return True
        self._visits[visit.number] = place, visit.parent
        return False


def tree_size(referee: Referee, rule: Rule, root: AnyState, depth: int | None, most: int) -> int:
    """How many visits a walk would make, or any number above ``most`` if there are more.

    What follows a state is counted once, however many ways lead there, so a tree that is far too
    large is found out long before it could be built. That doesn't hold on a cycle, where what
    follows depends on the way there.
    """
    sizes: dict[tuple[Place, int | None], int] = {}
    path: set[Place] = set()
    counted, ways_back = 1, 0

    @functools.lru_cache(maxsize=MOST_REMEMBERED)
    def following(state: AnyState, player: int) -> list[Place]:
        choices = () if referee.is_over(state) else _choices(referee, rule, state, player)
        return [(b.after, referee.next_player(player, b)) for c in choices for b in c.branches]

    def count(top: tuple[Place, int | None]) -> Iterator[object]:
        nonlocal counted, ways_back
        (place, left), counted_before, ways_back_before = top, counted, ways_back
        path.add(place)
        for after in () if left == 0 else following(*place):
            counted += 1
            if after in path and referee.kind.may_have_cycles:
                ways_back += after != place
            elif (below := (after, left and left - 1)) in sizes:
                counted += sizes[below]
            else:
                yield below
        path.discard(place)
        if ways_back == ways_back_before:
            sizes[top] = counted - counted_before

    stack = Stack(((root, 1), depth), count)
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
        move, move_cost, branches = choice
        if secret is not None:
            referee.require_partition(state, choice, "play")
            branches = [choice.holding(secret)]
        before = visit.paid if referee.kind.has_single_path else add(visit.paid, move_cost)
        for branch in branches:
            step = Step(state, move, branch.answer, referee.for_first_player(branch.cost, player))
            place = branch.after, referee.next_player(player, branch)
            repeats = referee.is_retry(state, branch.after)
            paid = add(before, step.cost)
            following.append(Visit(*place, paid, visit.number, step, made, repeats))
    return following
