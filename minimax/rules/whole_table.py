"""A game of parts as people play it: with all of them on the table at once."""

import functools
import operator
from collections import Counter
from collections.abc import Iterable

from minimax.model.amounts import Number
from minimax.model.game import Game
from minimax.model.narrator import Narrator
from minimax.model.policy import Policy
from minimax.model.recurrence import decide
from minimax.model.referee import Referee
from minimax.model.split import Alternating, name_of
from minimax.model.state import Move, State

PARTS = "parts"


def parts_of(table: State) -> list[State]:
    """A table of one part is that part. Any other has the extra ``("parts", part, ...)``."""
    is_table = type(table.extra) is tuple and table.extra[:1] == (PARTS,)
    return [State(*part) for part in table.extra[1:]] if is_table else [table]


def table_of(parts: list[State]) -> State:
    if len(parts) == 1:
        return parts[0]
    lo, hi = min((p.lo for p in parts), default=1), max((p.hi for p in parts), default=0)
    return State(lo, hi, (PARTS, *map(tuple, parts)))


class WholeTable(Alternating):
    """A move is a part's own move, or ``(part, move)`` where several parts offer it."""

    def __init__(self, game: Game) -> None:
        self.of_part, self._referee = game, Referee(game)
        self._narrator = Narrator(self._referee)
        self._last: tuple[State | None, dict[Move, tuple[State, Move]]] = None, {}

    def start(self, lo: int, hi: int) -> State:
        return self._referee.game.start

    def is_over(self, state: State) -> bool:
        return all(map(self._referee.is_declared_over, parts_of(state)))

    def moves(self, state: State) -> Iterable[Move]:
        return self._places(state)

    def answers(self, state: State, move: Move) -> State:
        (part, own), parts = self._places(state)[move], parts_of(state)
        left = (branch.after for branch in self._referee.allowed_choice(part, own).branches)
        at = parts.index(part)
        parts[at : at + 1] = [piece for piece in left if not self._referee.is_declared_over(piece)]
        return table_of(parts)

    def describe(self, state: State) -> str:
        return " | ".join(map(self._narrator.state, parts_of(state)))

    def describe_move(self, state: State, move: Move) -> str:
        part, own = self._places(state)[move]
        words = self._narrator.move(part, own)
        return words if own == move else f"{words} in {self._narrator.state(part)}"

    def describe_outcome(self, state: State) -> str | None:
        is_one_part = parts_of(state) == [state]
        return self._referee.game.split.describe_outcome(state) if is_one_part else None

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
    """The optimal policy of the whole table, from that of a single part."""

    def __init__(self, whole: Game, of_part: Policy) -> None:
        self._referee, self._of_part = Referee(whole), of_part

    def value_of(self, state: State) -> Number:
        return functools.reduce(operator.xor, map(self._of_part.value_of, parts_of(state)), 0)

    def move(self, state: State) -> Move:
        if parts_of(state) == [state]:
            return self._of_part.move(state)
        return decide(self._referee, state, self.value_of).move


def as_defined(game: Game) -> Game:
    """The game of a single part, if this is a whole table."""
    return game.split.of_part if isinstance(game.split, WholeTable) else game


def as_played(game: Game) -> Game:
    """The game itself, unless its parts stay in play side by side."""
    referee = Referee(game)
    if referee.is_margin or not referee.has_rival:
        return game
    return game.replace(split=WholeTable(game), cost=0, name=game.name or name_of(game.split))
