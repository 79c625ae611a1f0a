"""The `Policy` that every solver returns and every view reads, and the walk over its play."""

import functools
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol, TypeAlias

from minimax import clock
from minimax.model.amounts import Number, add
from minimax.model.rules import Rules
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
    """The policy that ``player`` follows.

    A policy may keep player 2's moves in its ``rival`` attribute, as when they are the best replies
    to a policy that is not optimal.
    """
    return policy if player == 1 else getattr(policy, "rival", policy)


def tying_moves(policy: Policy, state: AnyState) -> Sequence[Move] | None:
    """All the best moves, if the method can tell them better than comparing worths would."""
    return policy.tying_moves(state) if hasattr(policy, "tying_moves") else None


def holds(policy: Policy, state: AnyState) -> bool:
    """Whether the policy can give the state's value without asking the rules again."""
    return policy.holds(state) if hasattr(policy, "holds") else False


def holds_move(policy: Policy, state: AnyState) -> bool:
    """The same for its move."""
    return policy.holds_move(state) if hasattr(policy, "holds_move") else False


def row_in_bulk(policy: Policy, state: State) -> Row | None:
    """The results for all prefixes of the interval ``state``, if the policy has them in a table."""
    return policy.row(state) if hasattr(policy, "row") else None


class Visit(NamedTuple):
    """A state that play reaches. Amounts are as player 1 sees them."""

    state: AnyState
    player: int
    paid: Number = 0  # since the root
    parent: int = 0  # the number of the parent visit
    step: Step | None = None  # what led from there to here; None at the root
    moves_made: int = 0
    repeats: bool = False  # whether the walk stops here because play repeats another visit
    number: int = 0  # counting from 0; in a merged walk, that of the first visit to the same place
    choices: tuple[Choice, ...] = ()  # the rule's move, or all of the rival's; none where play ends
    is_cut: bool = False  # whether the walk leaves out what follows


def walk(
    rules: Rules,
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
    """Yield the states that play by ``rule`` reaches from ``root``, in preorder or ``by_level``.

    ``depth`` limits the number of moves. With a ``secret``, only its true answers are followed.

    A *place* is a state and the player who moves in it. The walk doesn't continue from a place that
    is already on the path from the root. If ``repeats_at`` is given, it replaces that test. With
    ``merge``, the walk continues only from the first visit to each place. If ``stops_at(state)`` is
    true, the visit is marked as cut and ``rule`` is not called.
    """
    waiting, count = deque([Visit(root, 1)]), 0
    numbers: dict[tuple[AnyState, int, bool], int] = {}
    if not (repeats_at or merge or rules.line_search) and rules.may_have_cycles:
        repeats_at = _Trail().comes_back
    while waiting:
        visit = waiting.popleft() if by_level else waiting.pop()
        if merge and not rules.form.has_split:
            # In a merged walk, a retry becomes an edge back to its own state. In a game on an
            # interval it stays a leaf, since users' programs rely on that graph having no cycle.
            visit = visit._replace(repeats=False)
        state, player, *_, repeats = head = visit[:7]
        if merge and (number := numbers.setdefault((state, player, repeats), count)) < count:
            yield Visit(*head, number)
            continue
        if repeats or rules.is_over(state):
            visit = Visit(*head, count)
        elif repeats_at and repeats_at(Visit(*head, count)):
            visit = Visit(*head, count)._replace(repeats=True)
        elif stops_at and stops_at(state):
            visit = Visit(*head, count, (), True)
        else:
            choices = _choices(rules, rule, state, player)
            visit = Visit(*head, count, choices, visit.moves_made == depth)
        yield visit
        count += 1
        if visit.choices and not visit.is_cut:
            following = _following(rules, visit, secret)
            waiting.extend(following if by_level else reversed(following))


class _Trail:
    """Remembers the visits of a walk, to detect a visit to the same place as an ancestor."""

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


def tree_size(rules: Rules, rule: Rule, root: AnyState, depth: int | None, most: int) -> int:
    """How many visits a walk would make, or any number above ``most`` if there are more.

    The size of each subtree is cached, so a tree that is far too large is detected long before it
    could be built. A subtree that contains a cycle is not cached, since its size depends on the
    path that led to it.
    """
    sizes: dict[tuple[Place, int | None], int] = {}
    path: set[Place] = set()
    counted, ways_back = 1, 0

    @functools.lru_cache(maxsize=MOST_REMEMBERED)
    def following(state: AnyState, player: int) -> list[Place]:
        choices = () if rules.is_over(state) else _choices(rules, rule, state, player)
        return [(b.after, rules.next_player(player, b)) for c in choices for b in c.branches]

    def count(top: tuple[Place, int | None]) -> Iterator[object]:
        nonlocal counted, ways_back
        (place, left), counted_before, ways_back_before = top, counted, ways_back
        path.add(place)
        for after in () if left == 0 else following(*place):
            counted += 1
            if after in path and rules.may_have_cycles:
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
        clock.check_deadline(f"{counted:,} nodes counted")
    return counted


def _choices(rules: Rules, rule: Rule, state: AnyState, player: int) -> tuple[Choice, ...]:
    if player == 1:
        return (rules.allowed_choice(state, rule(state)),)
    return tuple(map(rules.in_order, rules.choices(state, list(rules.moves(state)))))


def _following(rules: Rules, visit: Visit, secret: int | None) -> list[Visit]:
    state, player, made, following = visit.state, visit.player, visit.moves_made + 1, []
    for choice in visit.choices:
        move, move_cost, branches = choice
        if secret is not None:
            rules.require_partition(state, choice, "play")
            branches = [choice.holding(secret)]
        before = visit.paid if rules.has_single_path else add(visit.paid, move_cost)
        for branch in branches:
            step = Step(state, move, branch.answer, rules.for_first_player(branch.cost, player))
            place = branch.after, rules.next_player(player, branch)
            repeats = rules.is_retry(state, branch.after)
            paid = add(before, step.cost)
            following.append(Visit(*place, paid, visit.number, step, made, repeats))
    return following
