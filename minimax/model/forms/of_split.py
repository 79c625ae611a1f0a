"""The form of ``Game(lo, hi, split, cost)``, whose states are intervals."""

import dataclasses
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from operator import index
from typing import Any

from minimax.errors import InputError, RuleError, describe_failure, quoted, whole_number
from minimax.model.arguments import plain, plain_move
from minimax.model.forms.base import Form, Listed, MovesRule, scaled_down
from minimax.model.labels import Labels, Names
from minimax.model.objectives import Expected
from minimax.model.outcomes import Next, Parts, by_name, details, require_hashable
from minimax.model.per_position import takes
from minimax.model.price import Price
from minimax.model.split import FunctionSplit, Split, line_search_of, name_of, named_answers
from minimax.model.state import Answer, Branch, Move, State, holds, is_position, off_centre, size
from minimax.model.terms import Terms, cost_rule

LONGEST_IN_TITLE = 40
PLAIN_MOVES = frozenset({int, str, tuple})


class SplitForm(Form):
    start: State
    has_split = True
    how_to_add_rival = "derive the split from Alternating"
    advice_on_no_answer = " For two players, use Alternating."

    def __init__(self, lo: int, hi: int, split: object, labels: Labels | None) -> None:
        self.lo, self.hi = lo, hi = whole_number("lo", lo), whole_number("hi", hi)
        if lo > hi:
            raise InputError(f"A game needs at least one position, but {lo}..{hi} is empty.")
        self.positions, self.split = range(lo, hi + 1), _as_split(split)
        self.names, self.start = Names(labels, lo, hi), self.start_on(lo, hi)
        self.has_rival, self.line_search = self.split._has_rival, line_search_of(self.split)
        # By convention, Game(0, 0, ...) keeps its whole state in `extra` and has no interval.
        self.has_interval = (lo, hi) != (0, 0) or labels is not None or bool(self.line_search)

    def start_on(self, lo: int, hi: int) -> State:
        try:
            start = self.split.start(lo, hi)
        except Exception as error:
            raise RuleError(f"start({lo}, {hi}) failed: {describe_failure(error)}") from error
        if not isinstance(start, State) or not lo <= start.lo <= start.hi <= hi:
            raise RuleError(
                f"start({lo}, {hi}) must give a State within {lo}..{hi}, not {quoted(start)}."
            )
        require_hashable(start)
        return start

    # ---- Making a game

    def arguments(self) -> dict[str, Any]:
        return {"lo": self.lo, "hi": self.hi, "split": self.split, "labels": self.names.labels}

    def completed(self, terms: Terms) -> Terms:
        """Also put the tables that have labels in the order of the positions."""
        cost, objective = terms.cost if callable(terms.cost) else Price(terms.cost), terms.objective
        prior = objective.prior if isinstance(objective, Expected) else None
        tables = [*(cost._sources.values() if isinstance(cost, Price) else ()), prior]
        if isinstance(cost, Price):
            cost = cost._with_sources(lambda table: self.names.matched(table, "prices", tables))
        if (weights := self.names.matched(prior, "weights", tables)) is not prior:
            objective = objective._with(prior=weights)
        cost = cost_rule(cost, lambda price: price._bound(self.lo, self.hi, self.split))
        return terms._replace(cost=cost, objective=objective)

    def title(self, name: str | None) -> str:
        name, span = name or name_of(self.split), self.names.span(self.start)
        if len(span) > LONGEST_IN_TITLE:
            span = f"{size(self.start):,} positions"
        return f"{name} on {span}" if self.has_interval else name

    def users_rules(self) -> object:
        return self.split

    # ---- The rules of play

    def is_over(self, state: State) -> bool:
        return self.split.is_over(state)

    def listed(self, state: State) -> Iterator[Listed]:
        for move in self.split.moves(state):
            yield plain_move(move), None

    def answers(self, state: State, move: Move, outcome: None) -> Mapping[Answer, Any]:
        return named_answers(self.split.answers(state, move))

    def next_state(self, answer: Answer, given: Any) -> State:
        """The state with Python's own integers as its ends."""
        if not isinstance(given, State):
            found = quoted(given)
            raise RuleError(f"the answer {quoted(answer)} must lead to a State, not {found}.")
        if type(given) is State and type(given.lo) is int and type(given.hi) is int:
            return given
        try:
            return State(index(given.lo), index(given.hi), given.extra)
        except TypeError:
            raise RuleError(
                f"the answer {quoted(answer)} leads to {quoted(given)}, whose ends are not "
                "integers."
            ) from None

    def is_possible(self, after: State) -> bool:
        """An empty interval holds no secret, but for two players it is a state like any other."""
        return self.has_rival or after.lo <= after.hi

    def check_step(self, state: State, answer: Answer, after: State) -> None:
        require_hashable(after)
        if (after.lo < state.lo or after.hi > state.hi) and after.lo <= after.hi:
            raise RuleError(
                f"the answer {quoted(answer)} leads to {quoted(after)}, outside its interval."
            )

    # ---- Other ways to ask for moves

    def moves(self, state: State) -> Iterable[Move]:
        moves = self.split.moves(state)
        return moves if type(moves) is range else map(plain_move, moves)

    def offers(self, state: State, move: Move) -> bool:
        return holds(self.split.moves(state), move)

    def look_up(self, state: State, moves: Iterable[Move]) -> Iterator[Listed]:
        return ((move, None) for move in moves)

    def answers_within(self, state: State, move: Move) -> dict[Answer, State]:
        """The next state for each possible answer, clipped to the interval of ``state``.

        The move need not be among those that the state offers.
        """
        cut = {}
        for answer, given in self.answers(state, move, None).items():
            lo, hi, extra = details(given)[0]
            cut[answer] = State(int(max(lo, state.lo)), int(min(hi, state.hi)), extra)
        return {answer: after for answer, after in cut.items() if after.lo <= after.hi}

    def as_moves_rule(self, has_parts: bool) -> MovesRule:
        is_over, moves, answers = self.split.is_over, self.split.moves, self.split.answers
        has_rival = self.has_rival

        def listed(state: State) -> Iterator[Listed]:
            lo, hi = state.lo, state.hi
            if not (type(state) is State and type(lo) is int and type(hi) is int):
                raise TypeError(state)
            if is_over(state):
                return
            outcome: Any = None
            for move in moves(state):
                if type(move) not in PLAIN_MOVES:
                    move = plain_move(move)
                kind = type(outcome := answers(state, move))
                for after in outcome.values() if kind is dict else _states_of(outcome):
                    if type(after) is Next:
                        after = after.state
                    if not lo <= after.lo <= after.hi <= hi:
                        if after.lo <= after.hi:
                            raise ValueError(after)
                        if not has_rival:
                            outcome = _without_empty(outcome, has_parts)
                yield move, outcome
            if outcome is None and not has_rival:
                yield None, Next(state, cost=math.inf)  # with no move at all, it would be over

        return listed

    # ---- States

    def checked_state(self, given: Any) -> State:
        if given is None:
            return self.start
        if not isinstance(given, State):
            raise InputError(f"Expected a State, such as {self.start}, not {quoted(given)}.")
        lo, hi = whole_number("lo", given.lo), whole_number("hi", given.hi)
        state = State(lo, hi, plain(given.extra))
        if not ((lo > hi and self.has_rival) or self.lo <= lo <= hi <= self.hi):
            raise InputError(f"{quoted(state)} is not an interval within {self.lo}..{self.hi}.")
        require_hashable(state)
        return state

    def checked_secret(self, given: Any) -> int:
        lo, hi, _ = self.start
        if not lo <= (secret := whole_number("The secret", given)) <= hi:
            raise InputError(f"The secret must be in {lo}..{hi}, not {quoted(given)}.")
        return secret

    def size(self, state: State) -> int:
        return size(state)

    def shrinks(self, state: State, after: State) -> bool:
        return after[:2] != state[:2]  # an interval never grows again

    def smaller_starts(self) -> tuple[int, Callable[[int], State]]:
        if self.has_interval:
            return size(self.start), lambda n: self.start_on(self.lo, self.lo + n - 1)
        largest, smaller = scaled_down(self.start.extra)
        return largest, lambda n: self.start._replace(extra=smaller(n))

    def in_order(self, branches: Iterable[Branch]) -> list[Branch]:
        return sorted(branches, key=lambda branch: branch.after[:2])

    def preferred(self, state: State, ties: Iterable[Move]) -> Move:
        """The position nearest the middle; or the first move, if that is no position."""
        if not is_position(first := next(moves := iter(ties))):
            return first
        return min([first, *filter(is_position, moves)], key=lambda move: off_centre(state, move))

    # ---- The game's own words

    def describe(self, state: State) -> object:
        return self.split.describe(state)

    def describe_move(self, state: State, move: Move) -> object:
        return self.split.describe_move(state, move)

    def describe_outcome(self, state: State) -> object:
        return self.split.describe_outcome(state)


def _states_of(outcome: Any) -> Any:
    left = outcome.state if type(outcome) is Next else outcome
    return left.states if type(left) is Parts else (left,)


def _without_empty(outcome: Any, has_parts: bool) -> Any:
    """An outcome without the answers and parts whose intervals are empty.

    A part's own cost is paid even if the part is empty, so its `Next` is never dropped.
    """
    if type(outcome) is Parts or (has_parts and type(outcome) is not dict):
        left = Parts(*[part for part in _states_of(outcome) if part.lo <= part.hi])
        return dataclasses.replace(outcome, state=left) if type(outcome) is Next else left
    return {
        answer: given
        for answer, given in by_name(outcome).items()
        if (after := details(given)[0]).lo <= after.hi or (has_parts and after is not given)
    }


def _as_split(split: object) -> Split:
    if not isinstance(split, Split | type) and callable(split) and takes(split, 2):
        return FunctionSplit(split)
    if not isinstance(split, Split):
        raise RuleError(
            "split must be an instance of Split, such as HigherLower(), or a function of "
            f"(state, move), not {quoted(split)}."
        )
    if type(split).answers is Split.answers and "answers" not in vars(split):
        raise RuleError(f"{type(split).__name__} must define answers(state, move).")
    return split
