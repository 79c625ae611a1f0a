"""The form of ``Game.from_moves(start, moves)``."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any

from minimax.errors import InputError, RuleError, quoted, whole_number
from minimax.model.arguments import plain_move
from minimax.model.forms.base import Form, Listed, MovesRule
from minimax.model.labels import side_by_side, text_of
from minimax.model.outcomes import Next, Parts, is_parts, require_hashable
from minimax.model.price import price_of_moves
from minimax.model.state import AnyState, Move
from minimax.model.terms import Terms, cost_rule, require_function

EACH_PART = "play each part"  # the one move of a game that starts with several parts


class MovesForm(Form):
    has_plain_outcomes = True

    def __init__(
        self,
        start: AnyState,
        moves: MovesRule,
        players: int = 1,
        describe: Callable[[Any], object] | None = None,
        sees: Callable[[Any], Hashable] | None = None,
    ) -> None:
        require_function("moves", moves, "the state")
        for name, rule in ("describe", describe), ("sees", sees):
            if rule is not None:
                require_function(name, rule, "the state")
        if whole_number("players", players) not in (1, 2):
            raise InputError(f"players must be 1 or 2, not {players}.")
        require_hashable(start)
        self.start, self.rule, self.has_rival, self._describe = start, moves, players == 2, describe
        self.sees = sees

    def arguments(self) -> dict[str, Any]:
        rules = {"start": self.start, "moves": self.rule, "sees": self.sees}
        return rules | {"players": 1 + self.has_rival, "describe": self._describe}

    def completed(self, terms: Terms) -> Terms:
        if not (callable(terms.cost) or hasattr(terms.cost, "__float__")):
            raise RuleError(
                f"cost must be a number or cost(state, move, answer), not {quoted(terms.cost)}."
            )
        return terms._replace(cost=cost_rule(terms.cost, price_of_moves))

    def title(self, name: str | None) -> str:
        own = getattr(self.rule, "__name__", "")
        return name or (own if own.isidentifier() and own != "moves" else "game")

    def users_rules(self) -> object:
        return self.rule

    def listed(self, state: AnyState) -> Iterator[Listed]:
        if is_parts(state):
            yield EACH_PART, Next(state, cost=0)
        else:
            for pair in iterable_moves(self.rule(state)):
                move, outcome = require_pair(pair)
                yield plain_move(move), outcome

    def look_up(self, state: AnyState, moves: Iterable[Move]) -> Iterator[Listed]:
        outcomes: dict[Move, Any] = {}
        for move, outcome in self.listed(state):
            if outcomes.setdefault(move, outcome) != outcome:
                raise RuleError(
                    f"the move {quoted(move)} is listed twice, with different outcomes. Give each "
                    "move a name of its own, or put the outcomes of one move in a dict."
                )
        return ((move, outcomes[move]) for move in moves if move in outcomes)

    def as_moves_rule(self, has_parts: bool) -> MovesRule:
        return self.rule

    def describe(self, state: AnyState) -> object:
        if isinstance(state, Parts):
            return side_by_side([str(self.describe(part)) for part in state]) or "nothing left"
        words = self._describe(state) if self._describe else None
        return text_of(state) if words is None else words


def iterable_moves(moves: Any) -> Iterable[Any]:
    if isinstance(moves, Mapping):
        raise RuleError("moves gave a dict. Give its .items(), which are (move, outcome) pairs.")
    if not hasattr(moves, "__iter__") and not hasattr(moves, "__getitem__"):
        raise RuleError(
            f"moves must give (move, outcome) pairs, not {quoted(moves)}. "
            "Where the game is over, give an empty list."
        )
    return moves  # type: ignore[no-any-return]


def require_pair(pair: Any) -> Listed:
    if not (type(pair) in (tuple, list) and len(pair) == 2):
        raise RuleError(
            f"moves must give (move, outcome) pairs, but gave {quoted(pair)}. "
            "Write: yield move, next_state."
        )
    return pair[0], pair[1]
