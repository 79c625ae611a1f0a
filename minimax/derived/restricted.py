"""A game in which the first player has only the move that a rule gives."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from minimax.errors import RuleError
from minimax.model.amounts import Number
from minimax.model.arguments import plain_move
from minimax.model.forms.base import Form, Listed
from minimax.model.forms.of_moves import EACH_PART
from minimax.model.outcomes import is_parts
from minimax.model.policy import Rule
from minimax.model.recurrence import fault
from minimax.model.rules import Edge, Rules, ask
from minimax.model.state import Answer, AnyState, Choice, Move


def restricted(whole: Rules, rule: Rule) -> "Restricted":
    whole.require_open_play()
    return (_AgainstReplies if whole.has_rival else Restricted)(whole, rule)


class Restricted(Rules):
    """For one player. The states, and all that a move leads to, are those of the whole game."""

    is_restricted = True

    def __init__(self, whole: Rules, rule: Rule) -> None:
        vars(self).update(vars(whole), key_rule=None, line_search=None)
        self.whole, self._rule = whole, rule
        self.chosen: dict[AnyState, Move] = {}  # so that the rule is asked once in each state

    def state_for(self, state: AnyState, player: int) -> AnyState:
        """The state of this game in which a player is to move in a state of the whole game."""
        return state

    def listed(self, state: AnyState, moves: Iterable[Move] | None = None) -> Iterator[Listed]:
        return self.whole.listed(state, self._rules_move(state) if moves is None else moves)

    def moves(self, state: AnyState) -> Iterable[Move]:
        return (move for move, _ in self.listed(state))

    def _rules_move(self, state: AnyState) -> list[Move] | None:
        """The rule's move, or None where there is nothing to choose."""
        whole = self.whole
        if state not in self.chosen:
            if not self._has_move(state):
                return None
            # A start of several parts has one move, which only says what they are.
            move = EACH_PART if is_parts(state) else ask(lambda s: plain_move(self._rule(s)), state)
            if not (whole.offers(state, move) and self._has_move(state, [move])):
                raise fault(RuleError("the strategy's move is not on offer."), state, move)
            self.chosen[state] = move
        return [self.chosen[state]]

    def _has_move(self, state: AnyState, among: list[Move] | None = None) -> bool:
        """A lone player may make a forbidden move, and so lose. With a rival it is no move."""
        if not self.has_rival:
            return among is not None or any(self.whole.listed(state))
        return any(self.whole.edges(state, *pair) for pair in self.whole.listed(state, among))


class _Turn(NamedTuple):
    state: AnyState
    player: int

    def __repr__(self) -> str:
        return repr(self.state)  # as messages show it


class _TurnForm(Form):
    """Says of a turn what the whole game's form says of its state."""

    def __init__(self, whole: Form) -> None:
        self._whole = whole

    def is_over(self, state: _Turn) -> bool:
        return self._whole.is_over(state.state)

    def shrinks(self, state: _Turn, after: _Turn) -> bool:
        return self._whole.shrinks(state.state, after.state)

    def preferred(self, state: _Turn, ties: Iterable[Move]) -> Move:
        return self._whole.preferred(state.state, ties)


class _AgainstReplies(Restricted):
    """For two players. The rival keeps every move, so a state must say who is to move."""

    def __init__(self, whole: Rules, rule: Rule) -> None:
        super().__init__(whole, rule)
        self.form, self.start = _TurnForm(whole.form), _Turn(whole.start, 1)

    def state_for(self, state: AnyState, player: int) -> _Turn:
        return _Turn(state, player)

    def listed(self, state: _Turn, moves: Iterable[Move] | None = None) -> Iterator[Listed]:
        if state.player == 1:
            return super().listed(state.state, moves)
        return self.whole.listed(state.state, moves)

    def choice_from(self, state: _Turn, move: Move, outcome: Any) -> Choice | None:
        if not (choice := self.whole.choice_from(state.state, move, outcome)):
            return None
        branches = [
            branch._replace(after=_Turn(branch.after, self.next_player(state.player, branch)))
            for branch in choice.branches
        ]
        return Choice(move, choice.move_cost, branches)

    def edges(self, state: _Turn, move: Move, outcome: Any) -> list[Edge]:
        return [
            (_Turn(after, state.player if again else 3 - state.player), cost, weight, again)
            for after, cost, weight, again in self.whole.edges(state.state, move, outcome)
        ]

    def chances(self, state: _Turn, choice: Choice) -> Mapping[Answer, Number]:
        return self.whole.chances(state.state, choice)

    def worth_from(self, state: _Turn, *arguments: Any) -> Number | None:
        return self.whole.worth_from(state.state, *arguments)

    def paid_at_end(self, state: _Turn) -> Number | None:
        return self.whole.paid_at_end(state.state)
