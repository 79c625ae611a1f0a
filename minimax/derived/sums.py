"""A `LastMoveWins` game as two people play it, with all of its parts in a single state.

Solvers value each part alone. Play needs all the parts at once, which are called their *sum*.
"""

import functools
import operator
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from minimax.model.amounts import Number
from minimax.model.forms.base import Listed
from minimax.model.forms.of_moves import MovesForm
from minimax.model.forms.of_split import SplitForm
from minimax.model.labels import side_by_side
from minimax.model.outcomes import Parts
from minimax.model.policy import Policy, holds
from minimax.model.rules import Rules, after
from minimax.model.split import Alternating, name_of
from minimax.model.state import AnyState, Choice, Move, State
from minimax.model.ties import choose
from minimax.words.narrator import Narrator

PARTS = "parts"
MOST_KEPT = 5_000


def as_played(rules: Rules) -> Rules:
    """Under `LastMoveWins`, the game whose states are sums. Any other game stays as it is."""
    if not rules.counts_grundy or as_defined(rules) is not rules:
        return rules
    if isinstance(form := rules.form, SplitForm):
        name = rules.terms.name or name_of(form.split)
        return rules.replace(split=_SumSplit(rules), cost=0, name=name)
    return rules.with_form(_SumForm(rules), cost=0)


def as_defined(rules: Rules) -> Rules:
    """Undo `as_played`: give back the original game, whose states are single parts."""
    holder = rules.form.split if isinstance(rules.form, SplitForm) else rules.form
    return holder.of_part if isinstance(holder, _SumSplit | _SumForm) else rules


def parts_of(state: AnyState) -> list[AnyState]:
    """The parts of a sum.

    A sum of one part is just that part. Any other sum is `Parts`, or a State whose ``extra``
    lists the parts.
    """
    if isinstance(state, Parts):
        return list(state)
    if isinstance(state, State) and type(state.extra) is tuple and state.extra[:1] == (PARTS,):
        return [State(*part) for part in state.extra[1:]]
    return [state]


def _as_sum(state: AnyState) -> AnyState:
    """A user's `Parts` as one state of play."""
    if not isinstance(state, Parts):
        return state
    return state.states[0] if len(state) == 1 else _Together(*state)


class _Together(Parts):
    """Parts that `Rules` takes for a single state. They compare equal to plain `Parts`."""

    __slots__ = ()


def _pieces(rules: Rules, made: Choice) -> list[AnyState]:
    """The parts that a move leaves, without those that are declared over."""
    pieces = (branch.after for branch in rules.in_order(made).branches)
    return [piece for piece in pieces if not rules.is_declared_over(piece)]


def _in_place_of(part: AnyState, parts: list[AnyState], pieces: list[AnyState]) -> list[AnyState]:
    at = parts.index(part)
    return [*parts[:at], *pieces, *parts[at + 1 :]]


class _Memo(dict[Any, Any]):
    """What is known of single parts, which recur in very many sums. It is emptied when full."""

    def __init__(self, find: Callable[[Any], Any]) -> None:
        self._find = find

    def __missing__(self, key: Any) -> Any:
        if len(self) >= MOST_KEPT:
            self.clear()
        found = self[key] = self._find(key)
        return found


class _SumForm(MovesForm):
    """A move is ``(part, move)``, or the part's own move where there is only one part."""

    def __init__(self, rules: Rules) -> None:
        self.of_part = rules
        super().__init__(_as_sum(rules.start), self._moves, 2, rules.form.describe)

    def checked_state(self, given: Any) -> AnyState:
        return _as_sum(super().checked_state(given))

    def _moves(self, state: AnyState) -> Iterator[Listed]:
        parts = parts_of(state)
        for part in dict.fromkeys(parts):
            for made in self.of_part.choices(part):
                left = _as_sum(Parts(*_in_place_of(part, parts, _pieces(self.of_part, made))))
                yield (part, made.move) if isinstance(state, Parts) else made.move, left

    def describe_move(self, state: AnyState, move: Move) -> str | None:
        if not isinstance(state, Parts):
            return None
        (part, own), narrator = move, Narrator(self.of_part)
        place = narrator.state(part)
        place = f"part {parts_of(state).index(part) + 1}" if "\n" in place else place
        return f"{narrator.move(part, own)} in {place}"


class _SumSplit(Alternating):
    """A move is a part's own move, or ``(part, move)`` where several parts offer it."""

    def __init__(self, rules: Rules) -> None:
        self.of_part = rules
        self._narrator = Narrator(self.of_part)
        self._last: tuple[State | None, dict[Move, tuple[State, Move]]] = None, {}
        self._pieces_after, self._moves_in = _Memo(self._play), _Memo(self._list)
        self._text_of = _Memo(self._narrator.state)

    def _play(self, move_in_part: tuple[State, Move]) -> list[State]:
        return _pieces(self.of_part, self.of_part.allowed_choice(*move_in_part))

    def _list(self, part: State) -> Iterable[Move]:
        rules = self.of_part
        return () if rules.is_declared_over(part) else dict.fromkeys(rules.moves(part))

    def start(self, lo: int, hi: int) -> State:
        start: State = self.of_part.start
        return start

    def is_over(self, state: State) -> bool:
        return all(map(self.of_part.is_declared_over, parts_of(state)))

    def moves(self, state: State) -> Iterable[Move]:
        return self._places(state)

    def answers(self, state: State, move: Move) -> State:
        part, own = self._places(state)[move]
        left: list[State] = _in_place_of(part, parts_of(state), self._pieces_after[part, own])
        if len(left) == 1:
            return left[0]
        lo, hi = min((p.lo for p in left), default=1), max((p.hi for p in left), default=0)
        return State(lo, hi, (PARTS, *map(tuple, left)))

    def describe(self, state: State) -> str:
        return side_by_side(list(map(self._text_of.__getitem__, parts_of(state))))

    def describe_move(self, state: State, move: Move) -> str:
        part, own = self._places(state)[move]
        words = self._narrator.move(part, own)
        return words if own == move else f"{words} in {self._text_of[part]}"

    def describe_outcome(self, state: State) -> str | None:
        is_one_part = parts_of(state) == [state]
        return self.of_part.split_form.split.describe_outcome(state) if is_one_part else None

    def _places(self, state: State) -> dict[Move, tuple[State, Move]]:
        """Each move of the sum, as a part and that part's own move."""
        known, places = self._last
        if known != state:
            parts = dict.fromkeys(parts_of(state))
            pairs = [(part, move) for part in parts for move in self._moves_in[part]]
            offers = Counter(move for _, move in pairs)
            places = {m if offers[m] == 1 else (tuple(part), m): (part, m) for part, m in pairs}
            self._last = state, places
        return places


class NimSum:
    """The optimal policy for a sum, whose value is the XOR of its parts' Grundy numbers."""

    def __init__(self, whole: Rules, of_part: Policy) -> None:
        self._rules, self._of_part, self._numbers = whole, of_part, _Memo(of_part.value_of)

    def value_of(self, state: AnyState) -> Number:
        return functools.reduce(operator.xor, map(self._numbers.__getitem__, parts_of(state)), 0)

    def holds(self, state: AnyState) -> bool:
        return all(holds(self._of_part, part) for part in parts_of(state))

    def move(self, state: AnyState) -> Move:
        if parts_of(state) == [state]:
            return self._of_part.move(state)
        return choose(self._rules, state, self.value_of(state), after(self.value_of))
