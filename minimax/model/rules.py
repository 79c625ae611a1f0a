"""A game's rules, ready to ask. Solvers, views and interactive play know a game only by these."""

import copy
import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any, Self, TypeAlias, TypeVar

from minimax import clock
from minimax.errors import InputError, RuleError, did_you_mean, quoted
from minimax.model.amounts import Number, add, checked, negate
from minimax.model.both import Both, needs_equilibrium
from minimax.model.forms.base import Form, Listed
from minimax.model.objectives.base import Picker
from minimax.model.outcomes import NO_PARTS, Next, Parts, details, is_parts
from minimax.model.price import constant_cost
from minimax.model.recurrence import Recurrence, fault, name_state
from minimax.model.split import require_partition
from minimax.model.state import Answer, AnyState, Branch, Choice, Move, State
from minimax.model.terms import Terms

T = TypeVar("T")
ValueAfter: TypeAlias = Callable[[Branch], Number]
"""The value of the state that a branch leads to, for whoever moves there."""
Edge: TypeAlias = tuple[AnyState, Number, Number, bool]
"""The state that follows an answer, its cost, its weight, and whether to move again."""

MOVES_BETWEEN_CHECKS = 64
PLAIN_STATES = frozenset({int, tuple, str, bytes, frozenset})
# The arguments that `replace` may change and still keep the game's key: none of them is a rule.
KEEP_KEY = frozenset({"lo", "hi", "start", "labels", "describe", "name", "words"})


class Rules(Recurrence):
    """Adds queries to `Recurrence`, and gives a lost state an infinite value in place of None.

    An error in a user's rule is raised as a `RuleError` that names the state and the move.
    """

    is_restricted = False  # whether only some of the form's moves count

    def __init__(self, form: Form, terms: Terms) -> None:
        super().__init__(form, terms)
        self.lost = -math.inf if self.maximize else math.inf

    def replace(self, **changes: Any) -> "Rules":
        """The rules of ``game.replace(**changes)``."""
        form, terms = self.form, self.terms
        known = [*form.arguments(), *form.term_names]
        for field in changes:
            if field not in known:
                raise InputError(f"A game has no {quoted(field)}. {did_you_mean(field, known)}")
        if changes.keys() - KEEP_KEY:
            terms = terms._replace(key=None)
        new_terms = {field: changes.pop(field) for field in form.term_names if field in changes}
        return Rules(form.changed(changes), terms._replace(**new_terms))

    def with_form(self, form: Form, **changes: Any) -> "Rules":
        """A game with other moves or states. It keeps this one's title, but not its key."""
        return Rules(form, self.terms._replace(key=None, name=self.title, **changes))

    def with_exactness(self, exact: bool) -> Self:
        """These rules; or for ``exact=False``, the same with floats as values."""
        # Win-or-lose results and Grundy numbers stay integers even when floats are asked for.
        is_whole = self.counts_grundy or (self.value_range and self.has_adversary)
        if exact or is_whole or self.in_floats:
            return self
        twin = copy.copy(self)
        twin.in_floats, twin.zero = True, 0.0
        return twin

    # ---- States

    def checked_state(self, given: object) -> AnyState:
        """A state that a user has passed in."""
        state = self.form.checked_state(given)
        if isinstance(state, Parts) and not self.has_parts:
            raise InputError(f"The state is {quoted(state)}, but {NO_PARTS}")
        return state

    def is_over(self, state: AnyState) -> bool:
        if self.is_declared_over(state):
            return True
        if self.has_rival:
            return not any(self.choices(state))
        return not self.form.has_split and not any(self.listed(state))

    def is_declared_over(self, state: AnyState) -> bool:
        try:
            return self.form.is_over(state)
        except Exception as error:
            raise fault(error, state) from error

    def final_value(self, state: AnyState) -> Number:
        """The value of a state that is over."""
        return self.or_lost(self.paid_at_end(state))

    def endless_value(self, player: int) -> Number:
        """What play that never ends is worth to a player."""
        if self.endless is None:
            return self.lost
        return self.for_first_player(self._in_kind(self.objective._final(self.endless)), player)

    def key(self, state: AnyState) -> Hashable:
        assert self.key_rule
        try:
            key: Hashable = state if is_parts(state) else self.key_rule(state)
            hash(key)
        except Exception as error:
            raise fault(error, state) from error
        return key

    def successors(self, state: AnyState) -> Iterator[AnyState]:
        """The states whose values are needed to compute the value of ``state``."""
        for choice in () if self.is_declared_over(state) else self.choices(state):
            yield from (b.after for b in choice.branches if not self.is_retry(state, b.after))

    # ---- Moves

    def moves(self, state: AnyState) -> Iterable[Move]:
        moves = ask(self.form.moves, state)
        return moves if type(moves) is range else _watched(state, moves)

    def offers(self, state: AnyState, move: Move) -> bool:
        return ask(lambda state: self.form.offers(state, move), state)

    def listed(self, state: AnyState, moves: Iterable[Move] | None = None) -> Iterator[Listed]:
        """The (move, outcome) pairs for ``moves``, or by default for all of the state's moves."""
        if moves is None:
            return self._in_turn(state, _watched(state, self.form.listed(state)))
        return ask(lambda state: self.form.look_up(state, moves), state)

    def _in_turn(self, state: AnyState, listed: Iterator[Listed]) -> Iterator[Listed]:
        for pair in listed:
            if type(pair[0]) is Both:
                raise needs_equilibrium(f"In {name_state(state)} the players choose at once")
            yield pair

    def require_open_play(self) -> None:
        if self.form.sees:
            raise needs_equilibrium("With sees, a player doesn't know the whole state")

    def choices(self, state: AnyState, moves: Iterable[Move] | None = None) -> Iterator[Choice]:
        """What each move leads to, in the rules' order, leaving out forbidden and useless moves."""
        return filter(None, (self.choice_from(state, *pair) for pair in self.listed(state, moves)))

    def choice(self, state: AnyState, move: Move) -> Choice | None:
        """What a move leads to, in display order; or None if it is forbidden or useless."""
        for _, outcome in self.listed(state, [move]):
            choice = self.choice_from(state, move, outcome)
            return choice and self.in_order(choice)
        return None

    def allowed_choice(self, state: AnyState, move: Move) -> Choice:
        """What a move chosen by a policy leads to. Raises if the rules don't allow the move."""
        if choice := self.choice(state, move):
            return choice
        raise fault(RuleError("the rules allowed this move before, but not now."), state, move)

    def in_order(self, choice: Choice) -> Choice:
        """Put a choice's branches in display order."""
        return Choice(choice.move, choice.move_cost, self.form.in_order(choice.branches))

    def edges(self, state: AnyState, move: Move, outcome: Any) -> list[Edge]:
        """A listed move's answers as a `Graph` holds them. A forbidden or useless move has none."""
        if edges := self._usual_edges(state, outcome):
            return edges
        if not (choice := self.choice_from(state, move, outcome)):
            return []
        return [(b.after, b.cost, b.weight, b.again) for b in choice.branches]

    @property
    def has_plain_edges(self) -> bool:
        """Whether each answer can be checked and weighed alone, without the move's others."""
        return not self.has_parts and self.picker is not Picker.PRIOR

    def _usual_edges(self, state: AnyState, outcome: Any) -> list[Edge]:
        """A fast path for ``edges``. It returns [] if the outcome needs the full checks."""
        if (usual_cost := self._usual_cost) is None:
            return []
        edges = []
        for after in outcome.values() if type(outcome) is dict else (outcome,):
            edge: Edge = after, usual_cost, 1, False
            if type(after) is Next:
                after, cost, weight, again = after.state, after.cost, after.weight, after.again
                if cost is None:
                    cost = usual_cost
                elif self.value_range or not _is_plain(cost):
                    return []
                if not (type(weight) is int and weight == 1):  # noqa: SIM102
                    if not (self.rolls_dice and _is_plain(weight) and weight > 0):
                        return []
                if again and not self.has_rival:
                    return []
                edge = after, cost, weight, again
            if type(after) not in PLAIN_STATES or after == state:
                return []
            edges.append(edge)
        return edges

    @cached_property
    def _usual_cost(self) -> Number | None:
        """The cost of an outcome that names none, if an outcome tells all else about a move."""
        cost = constant_cost(self.cost)
        has_own_rules = not (self.form.has_plain_outcomes and self.has_plain_edges)
        has_own_rules |= bool(getattr(self.objective, "weight", None))
        return cost if _is_plain(cost) and not has_own_rules else None

    def is_forbidden(self, state: AnyState, move: Move, outcome: Any) -> bool:
        """For a move that has no `Choice`: True if it is forbidden, False if merely useless."""
        if not self.must_end:
            return True
        if self.form.has_split:
            answers = self.answers_within(state, move)
        else:
            given = self.form.answers(state, move, outcome).items()
            answers = {answer: details(to)[0] for answer, to in given}
        if self.rolls_dice:  # an answer of weight 0 can't happen, so it forbids nothing
            given = self.form.answers(state, move, outcome).items()
            if not any(self.branch_from(state, move, *pair) is False for pair in given):
                return False
        stays = [after == state for after in answers.values()]
        return not (any(stays) if self.drops_useless else all(stays))

    def answers_within(self, state: State, move: Move) -> dict[Answer, State]:
        return ask(self.split_form.answers_within, state, move)

    def cost_of(self, state: AnyState, move: Move, answer: Answer) -> Number:
        return ask(lambda s, m: checked(self.cost(s, m, answer), "the cost"), state, move)

    def chances(self, state: AnyState, choice: Choice) -> Mapping[Answer, Number]:
        """Each answer's probability. The mapping is empty unless chance picks the answer."""
        return self.objective._chances(state, choice.move, choice.branches)

    def is_retry(self, state: AnyState, after: AnyState) -> bool:
        """Whether ``after`` is the same state, in a game whose retries are solved directly."""
        return self.solves_retries and after == state

    # ---- Values

    def value(
        self, state: AnyState, value_after: ValueAfter, through: Callable[[Any], Any] = iter
    ) -> Number:
        """A state's value by one step of the recurrence, from the values of the next states.

        The moves are read ``through`` a function, which may count them.
        """
        if self.is_declared_over(state):
            return self.final_value(state)

        def worth_of(state: AnyState, move: Move, outcome: Any, best: Number | None) -> Any:
            choice = self.choice_from(state, move, outcome)
            return choice and self.worth_from(state, choice, value_after, best)

        return self.or_lost(self.best_of(state, through(self.listed(state)), worth_of))

    def worth(self, state: AnyState, choice: Choice, value_after: ValueAfter) -> Number:
        return self.or_lost(self.worth_from(state, choice, value_after))

    def total(self, branch: Branch, rest: Number) -> Number:
        """An answer's cost plus the value ``rest`` that follows, as the mover sees them."""
        return add(branch.cost, self.for_first_player(rest, self.next_player(1, branch)))

    def or_lost(self, amount: Number | None) -> Number:
        return self.lost if amount is None else amount

    # ---- Players

    def next_player(self, player: int, branch: Branch) -> int:
        return 3 - player if self.has_rival and not branch.again else player

    def for_first_player(self, amount: Number, player: int) -> Number:
        """A cost or a value of the player to move, as player 1 sees it."""
        return negate(amount) if player == 2 and self.is_margin else amount

    def require_partition(self, state: State, choice: Choice, purpose: str) -> None:
        ask(lambda *_: require_partition(state, choice.branches, purpose), state, choice.move)


def after(value_of: Callable[[AnyState], Number]) -> ValueAfter:
    return lambda branch: value_of(branch.after)


def ask(rule: Callable[..., T], state: AnyState, *move: Move) -> T:
    try:
        return rule(state, *move)
    except Exception as error:
        raise fault(error, state, *move) from error


def _watched(state: AnyState, items: Iterable[T]) -> Iterator[T]:
    """Yield ``items``, naming the state in any error.

    A state may have millions of moves, so the deadline is checked along the way.
    """
    try:
        for count, item in enumerate(items, 1):
            if not count % MOVES_BETWEEN_CHECKS:
                clock.check_deadline()
            yield item
    except Exception as error:
        raise fault(error, state) from error


def _is_plain(number: Any) -> bool:
    return type(number) in (int, Fraction) or (type(number) is float and math.isfinite(number))
