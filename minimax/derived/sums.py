"""A `LastMoveWins` game as two people play it, with all of its parts in a single state.

Solvers value each part alone. Play needs all the parts at once, which are called the *table*.
"""

import functools
import operator
from collections import Counter
from collections.abc import Iterable, Iterator

from minimax.model.amounts import Number
from minimax.model.forms import Listed, MovesForm, side_by_side
from minimax.model.game import Game, kind_of, with_form
from minimax.model.kind import Stakes
from minimax.model.outcomes import Parts
from minimax.model.policy import Policy, holds
from minimax.model.referee import Referee, after
from minimax.model.split import Alternating, name_of
from minimax.model.state import AnyState, Choice, Move, State
from minimax.model.ties import choose
from minimax.words.narrator import Narrator

PARTS = "parts"


def as_played(game: Game) -> Game:
    """Under `LastMoveWins`, the game whose states are whole tables. Otherwise ``game`` itself."""
    if kind_of(game).stakes is not Stakes.LAST_MOVE or as_defined(game) is not game:
        return game
    if kind_of(game).has_ends:
        return game.replace(split=_TableSplit(game), cost=0, name=game.name or name_of(game.split))
    return with_form(game, _TableForm(game), as_table(game.start), cost=0)


def as_defined(game: Game) -> Game:
    """Undo `as_played`: give back the original game, whose states are single parts."""
    rules = game.split if kind_of(game).has_ends else Referee(game).form
    return rules.of_part if isinstance(rules, _TableSplit | _TableForm) else game


def parts_of(table: AnyState) -> list[AnyState]:
    """The parts on a table.

    A table of one part is just that part. Any other table is `Parts`, or a State whose ``extra``
    lists the parts.
    """
    if isinstance(table, Parts):
        return list(table)
    if isinstance(table, State) and type(table.extra) is tuple and table.extra[:1] == (PARTS,):
        return [State(*part) for part in table.extra[1:]]
    return [table]


def as_table(state: AnyState) -> AnyState:
    """A user's `Parts` as one state of play."""
    if not isinstance(state, Parts):
        return state
    return state.states[0] if len(state) == 1 else _Together(*state)


class _Together(Parts):
    """Parts that the referee treats as a single state. They compare equal to plain `Parts`."""

    __slots__ = ()


def _after_move(
    referee: Referee, parts: list[AnyState], part: AnyState, made: Choice
) -> list[AnyState]:
    """The parts left after a move in ``part``. New parts that are declared over are dropped."""
    pieces = (branch.after for branch in referee.in_order(made).branches)
    at = parts.index(part)
    return [*parts[:at], *(p for p in pieces if not referee.is_declared_over(p)), *parts[at + 1 :]]


class _TableForm(MovesForm):
    """A move is ``(part, move)``, or the part's own move where there is only one part."""

    def __init__(self, game: Game) -> None:
        self.of_part, self._referee = game, Referee(game)
        super().__init__(self._moves, self._referee.form.describe)

    def _moves(self, table: AnyState) -> Iterator[Listed]:
        parts = parts_of(table)
        for part in dict.fromkeys(parts):
            for made in self._referee.choices(part):
                left = as_table(Parts(*_after_move(self._referee, parts, part, made)))
                yield (part, made.move) if isinstance(table, Parts) else made.move, left

    def describe_move(self, state: AnyState, move: Move) -> str | None:
        if not isinstance(state, Parts):
            return None
        (part, own), narrator = move, Narrator(self._referee)
        place = narrator.state(part)
        place = f"part {parts_of(state).index(part) + 1}" if "\n" in place else place
        return f"{narrator.move(part, own)} in {place}"


class _TableSplit(Alternating):
    """A move is a part's own move, or ``(part, move)`` where several parts offer it."""

    def __init__(self, game: Game) -> None:
        self.of_part, self._referee = game, Referee(game)
        self._narrator = Narrator(self._referee)
        self._last: tuple[State | None, dict[Move, tuple[State, Move]]] = None, {}

    def start(self, lo: int, hi: int) -> State:
        start: State = self.of_part.start
        return start

    def is_over(self, state: State) -> bool:
        return all(map(self._referee.is_declared_over, parts_of(state)))

    def moves(self, state: State) -> Iterable[Move]:
        return self._places(state)

    def answers(self, state: State, move: Move) -> State:
        part, own = self._places(state)[move]
        made = self._referee.allowed_choice(part, own)
        left: list[State] = _after_move(self._referee, parts_of(state), part, made)
        if len(left) == 1:
            return left[0]
        lo, hi = min((p.lo for p in left), default=1), max((p.hi for p in left), default=0)
        return State(lo, hi, (PARTS, *map(tuple, left)))

    def describe(self, state: State) -> str:
        return side_by_side(list(map(self._narrator.state, parts_of(state))))

    def describe_move(self, state: State, move: Move) -> str:
        part, own = self._places(state)[move]
        words = self._narrator.move(part, own)
        return words if own == move else f"{words} in {self._narrator.state(part)}"

    def describe_outcome(self, state: State) -> str | None:
        is_one_part = parts_of(state) == [state]
        return self.of_part.split.describe_outcome(state) if is_one_part else None

    def _places(self, table: State) -> dict[Move, tuple[State, Move]]:
        """Each move of the table, as a part and that part's own move."""
        known, places = self._last
        if known != table:
            referee, parts = self._referee, dict.fromkeys(parts_of(table))
            live = (part for part in parts if not referee.is_declared_over(part))
            pairs = [(part, move) for part in live for move in dict.fromkeys(referee.moves(part))]
            offers = Counter(move for _, move in pairs)
            places = {m if offers[m] == 1 else (tuple(part), m): (part, m) for part, m in pairs}
            self._last = table, places
        return places


class NimSum:
    """The optimal policy for a whole table, whose value is the XOR of its parts' Grundy numbers."""

    def __init__(self, whole: Game, of_part: Policy) -> None:
        self._referee, self._of_part = Referee(whole), of_part

    def value_of(self, state: AnyState) -> Number:
        return functools.reduce(operator.xor, map(self._of_part.value_of, parts_of(state)), 0)

    def holds(self, state: AnyState) -> bool:
        return all(holds(self._of_part, part) for part in parts_of(state))

    def move(self, state: AnyState) -> Move:
        if parts_of(state) == [state]:
            return self._of_part.move(state)
        return choose(self._referee, state, self.value_of(state), after(self.value_of))
