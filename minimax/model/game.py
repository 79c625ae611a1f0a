"""A game: an interval, its rules and its objective."""

from collections.abc import Callable
from typing import Any, NoReturn, Self

from minimax.errors import (
    InputError,
    RuleError,
    describe_failure,
    did_you_mean,
    truth,
    whole_number,
)
from minimax.model.amounts import Number, checked
from minimax.model.labels import Labels, Names
from minimax.model.objectives import Objective, Worst
from minimax.model.per_position import Prices, takes
from minimax.model.price import CostRule, Price
from minimax.model.split import Answers, FunctionSplit, Split, name_of, shape_of
from minimax.model.state import Move, State, size

LONGEST_IN_TITLE = 40
FIELDS = ("lo", "hi", "split", "cost", "final", "objective", "maximize", "labels", "name")


class Game:
    """An immutable game on the positions ``lo..hi``, both included.

    Parameters
    ----------
    lo, hi
        The first and the last position; 0 and 0 for a game whose whole state is its ``extra``.
    split
        Which moves and answers exist: a `Split`, or a function to serve as its ``answers``.
    cost
        Any ``cost(state, move, answer)``, a `Price`, or a bare number, sequence or mapping.
    final
        What is paid at the end: a number, or a function of the last state.
    objective
        What a move is worth: `Worst`, `Expected`, `Chance`, `AllParts`, `LastMoveWins` or your
        own `Objective`.
    maximize
        Read the costs as gains.
    labels
        The names that people see: a sequence, a mapping by position or a function.
    name
        The title of diagrams and reports.

    Attributes
    ----------
    start : State
        The state before the first move.

    Raises
    ------
    RuleError
        If a rule has the wrong form, or a table the wrong length.
    InputError
        If the interval is empty or the labels don't fit it.

    Examples
    --------
    >>> from minimax import HigherLower, solve
    >>> classic = Game(1, 10, split=HigherLower(), cost=Price(lambda k: k, correct=0))
    >>> solve(classic).value, solve(classic.replace(hi=20)).value
    (16, 49)
    """

    lo: int
    hi: int
    split: Split
    cost: CostRule
    final: Number | Callable[[State], Number]
    objective: Objective
    maximize: bool
    labels: Labels | None
    name: str | None
    start: State
    _names: Names
    _objective: Objective  # bound to this game

    def __init__(
        self,
        lo: int,
        hi: int,
        split: Split | Callable[[State, Move], Answers],
        cost: CostRule | Prices,
        *,
        final: Number | Callable[[State], Number] = 0,
        objective: Objective = Worst(),  # noqa: B008 (it is immutable)
        maximize: bool = False,
        labels: Labels | None = None,
        name: str | None = None,
    ) -> None:
        lo, hi = whole_number("lo", lo), whole_number("hi", hi)
        if lo > hi:
            raise InputError(f"A game needs at least one position, but {lo}..{hi} is empty.")
        split = _as_split(split)
        _check_rules(objective, final)
        names = Names(labels, lo, hi)
        vars(self).update(
            lo=lo,
            hi=hi,
            split=split,
            cost=_bound_cost(cost, lo, hi, split),
            final=final if callable(final) else checked(final, "final"),
            objective=objective,
            maximize=truth("maximize", maximize),
            labels=names.labels,
            name=name,
            start=start_state(split, lo, hi),
            _names=names,
        )
        vars(self)["_objective"] = objective._bound(self)

    def replace(self, **changes: Any) -> Self:
        """A game like this one, with some of the constructor's arguments changed."""
        for field in changes:
            if field not in FIELDS:
                raise InputError(f"A game has no {field!r}. {did_you_mean(field, FIELDS)}")
        return type(self)(**{field: getattr(self, field) for field in FIELDS} | changes)

    def label(self, position: int) -> str:
        """The name that people see for a position."""
        return self._names.position(position)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError(f"A game is immutable: use game.replace({name}=...).")

    __delattr__ = __setattr__

    def __repr__(self) -> str:
        return f"<Game {title(self)}>"


def names_of(game: Game) -> Names:
    return game._names


def has_interval(game: Game) -> bool:
    return (game.lo, game.hi) != (0, 0) or game.labels is not None or bool(shape_of(game.split))


def title(game: Game) -> str:
    name, span = game.name or name_of(game.split), game._names.span(game.start)
    if len(span) > LONGEST_IN_TITLE:
        span = f"{size(game.start):,} positions"
    return f"{name} on {span}" if has_interval(game) else name


def require_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise InputError(f"Expected a Game, such as minimax.make('guess', n=10), not {game!r}.")
    return game


def start_state(split: Split, lo: int, hi: int) -> State:
    try:
        start = split.start(lo, hi)
    except Exception as error:
        raise RuleError(f"start({lo}, {hi}) failed: {describe_failure(error)}") from error
    if not isinstance(start, State) or not lo <= start.lo <= start.hi <= hi:
        raise RuleError(f"start({lo}, {hi}) must give a State within {lo}..{hi}, not {start!r}.")
    require_hashable(start)
    return start


def require_hashable(state: State) -> None:
    try:
        hash(state)
    except TypeError:
        raise RuleError(
            f"The extra of {state} is unhashable. Use a tuple or a frozenset."
        ) from None


def _as_split(split: object) -> Split:
    if not isinstance(split, Split | type) and callable(split) and takes(split, 2):
        return FunctionSplit(split)
    if not isinstance(split, Split):
        raise RuleError(
            "split must be an instance of Split, such as HigherLower(), or a function of "
            f"(state, move), not {split!r}."
        )
    if type(split).answers is Split.answers and "answers" not in vars(split):
        raise RuleError(f"{type(split).__name__} must define answers(state, move).")
    return split


def _check_rules(objective: object, final: object) -> None:
    if not isinstance(objective, Objective):
        raise RuleError(
            f"objective must be an instance of Objective, such as Worst(), not {objective!r}."
        )
    if type(objective).worth is Objective.worth or not takes(objective.worth, 3):
        raise RuleError(f"{type(objective).__name__} must define worth(state, move, totals).")
    if callable(final) and not takes(final, 1):
        raise RuleError("final must be a number or a function of one argument, the last state.")


def _bound_cost(cost: Any, lo: int, hi: int, split: Split) -> CostRule:
    if not callable(cost):
        cost = Price(cost)
    if isinstance(cost, Price):
        return cost._bound(lo, hi, split)
    if not takes(cost, 3):
        raise RuleError(
            "A cost rule takes three arguments: cost(state, move, answer). "
            "For a function of the move alone, write cost=Price(function)."
        )
    rule: CostRule = cost
    return rule
