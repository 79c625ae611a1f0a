"""What the quick loops share: the user's rules with no wrapping, and the table of values."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import Any, TypeAlias

from minimax.model.amounts import checked
from minimax.model.arguments import plain_move
from minimax.model.forms.base import MovesRule
from minimax.model.forms.of_moves import MovesForm
from minimax.model.outcomes import Parts
from minimax.model.price import constant_cost
from minimax.model.rules import Rules
from minimax.model.state import AnyState, State

Task: TypeAlias = Iterator["Task"]
Settle: TypeAlias = Callable[[AnyState, Any], Task]
Loop: TypeAlias = Callable[["Context"], Settle]

INFINITY = float("inf")
# A sum that overflowed would look like a lost state, so the loops bail out above this size.
LARGEST_FLOAT = 1e280
PLAIN_MOVES = frozenset({int, str, tuple})
LONG_LIST, MOST_HELD = 64, 200_000  # moves


class Unusual(Exception):
    """Raised by a loop to bail out of a case that it doesn't handle."""


class Context:
    """The user's rules and the table of values, in the form that the loops use.

    While a state is being solved, its entry in ``values`` is a list, which can't be mistaken for a
    value. The list is the ``mark`` that the parent state made. So a single look-up,
    ``values.setdefault(name, mark)``, tells whether a state is known (a value), is new (this
    ``mark``), or lies on the path that led here (another list).
    """

    def __init__(
        self,
        rules: Rules,
        values: dict[Any, Any],
        uses_key: bool,
        watched: Callable[[MovesRule], MovesRule] | None,
    ) -> None:
        self.rules, self.values = rules, values
        self.key = _of_states_only(rules.key_rule) if uses_key else None
        self.has_split = rules.form.has_split
        self.cost_of: Callable[..., Any] = rules.cost
        usual = constant_cost(self.cost_of)
        self.usual_cost: Any = None if usual is None else amount(usual)
        form = rules.form
        rule: MovesRule = form.rule if isinstance(form, MovesForm) else _split_moves(rules)
        self.listed = watched(rule) if watched else rule
        if not inspect.isgeneratorfunction(rule):
            self.listed = _sparing_memory(self.listed)
        self.final = _final(rules)

    def is_over(self, state: Any) -> bool:
        """For a split: whether a new state is over. Bail out if it is not a plain ``State``."""
        if not (type(state) is State and type(state.lo) is int and type(state.hi) is int):
            raise Unusual
        return self.rules.split_form.split.is_over(state)


def amount(given: Any) -> Any:
    """Return ``given`` as infinity or a number that ``+`` adds as the general recurrence does.

    Bail out if there is no such number.
    """
    if type(given) is float and -LARGEST_FLOAT < given < LARGEST_FLOAT:
        return given
    number = checked(given, "")
    if type(number) in (int, Fraction) or number == INFINITY:
        return number
    if type(number) is float and abs(number) < LARGEST_FLOAT:
        return number
    raise Unusual  # a Decimal, whose sums Python would round


def _of_states_only(key: Any) -> Callable[[AnyState], Any]:
    """Wrap a key so that it raises on an outcome that is not a state.

    A loop normally detects such an outcome when the table look-up fails, which a key would hide.
    """

    def key_of(state: AnyState) -> Any:
        hash(state)
        if type(state) is Parts:
            raise Unusual
        return key(state)

    return key_of


def _split_moves(rules: Rules) -> Callable[[State], Iterator[tuple[Any, Any]]]:
    moves, answers = rules.split_form.split.moves, rules.split_form.split.answers

    def listed(state: State) -> Iterator[tuple[Any, Any]]:
        for move in moves(state):
            if type(move) not in PLAIN_MOVES:
                move = plain_move(move)
            yield move, answers(state, move)

    return listed


def _sparing_memory(rule: MovesRule) -> MovesRule:
    """Limit the memory taken by lists of moves, each of which is held while its state waits.

    Play often goes deep by the first moves. So once many moves are held, only the beginning of a
    long list is kept, and the rule is asked again for the rest.
    """
    held = 0

    def listed(state: AnyState) -> Iterable[Any]:
        moves = rule(state)
        if isinstance(moves, dict):
            raise Unusual
        if type(moves) is not list or len(moves) <= LONG_LIST:
            return moves
        return holding(moves) if held < MOST_HELD else asking_again(state, moves[: LONG_LIST // 8])

    def holding(moves: list[Any]) -> Iterator[Any]:
        nonlocal held
        held += len(moves)
        try:
            yield from moves
        finally:
            held -= len(moves)

    def asking_again(state: AnyState, first: list[Any]) -> Iterator[Any]:
        yield from first
        if (moves := list(rule(state)))[: len(first)] != first:
            raise Unusual  # the rule lists its moves in a different order each time
        yield from moves[len(first) :]

    return listed


def _final(rules: Rules) -> Callable[[AnyState], Any]:
    rule: Any = rules.final

    def by_rules_of_play(state: AnyState) -> Any:
        value = rules.final_value(state)
        return value if value == rules.lost else amount(value)

    if not callable(rule):
        value = by_rules_of_play(None)
        return lambda state: value
    if type(rules.zero) is not int:
        return by_rules_of_play
    least, most = rules.value_range or (-INFINITY, INFINITY)

    def as_given(state: AnyState) -> Any:
        value = rule(state)
        return value if type(value) is int and least <= value <= most else by_rules_of_play(state)

    return as_given


class Work:
    """Runs a loop's generators on a stack of our own."""

    def __init__(self, root: Task) -> None:
        self._task, self._waiting = root, list[Task]()

    def __len__(self) -> int:
        return len(self._waiting)

    def run(self, steps: int) -> bool:
        """Run for at most ``steps`` steps, and return True if all the work is done."""
        task, waiting = self._task, self._waiting
        for _ in range(steps):
            for needed in task:
                waiting.append(task)
                task = needed
                break
            else:
                if not waiting:
                    return True
                task = waiting.pop()
        self._task = task
        return False
