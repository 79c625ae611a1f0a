"""The arguments that the constructors of a game share, and their checks."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from minimax.errors import RuleError, quoted
from minimax.model.amounts import Number, checked, finite, is_infinite
from minimax.model.objectives import Objective, WinLose, Worst
from minimax.model.objectives.base import Picker, picker_of
from minimax.model.per_position import takes
from minimax.model.price import CostRule, Price


class Terms(NamedTuple):
    """As the user gave them. None stands for a default that depends on the other arguments."""

    cost: Any = 0
    final: Any = None
    objective: Objective = Worst()
    maximize: bool | None = None
    key: Any = None
    endless: Number | None = None
    name: str | None = None
    words: Any = None


def checked_objective(objective: object) -> Objective:
    if not isinstance(objective, Objective):
        raise RuleError(
            f"objective must be an instance of Objective, such as Worst(), not {quoted(objective)}."
        )
    if type(objective).worth is Objective.worth or not takes(objective.worth, 3):
        raise RuleError(f"{type(objective).__name__} must define worth(state, move, totals).")
    return objective


def require_function(name: str, rule: object, argument: str) -> None:
    if not (callable(rule) and takes(rule, 1)):
        kinds = "a number or a function" if name == "final" else "a function"
        raise RuleError(f"{name} must be {kinds} of one argument, {argument}.")


def cost_rule(cost: Any, bind: Callable[[Price], Price]) -> CostRule:
    if not callable(cost):
        cost = Price(cost)
    if isinstance(cost, Price):
        return bind(cost)
    if not takes(cost, 3):
        raise RuleError(
            "A cost rule takes three arguments: cost(state, move, answer). "
            "For a function of the move alone, write cost=Price(function)."
        )
    rule: CostRule = cost
    return rule


def checked_endless(given: object, objective: Objective, has_rival: bool) -> Number | None:
    if given is None:
        return 0 if has_rival else None
    if picker_of(objective) in (Picker.NOBODY, Picker.OBJECTIVE):
        name = type(objective).__name__
        raise RuleError(f"Cycles are not solved under {name}, so leave endless out.")
    if given == -math.inf:
        raise RuleError(
            "endless is minus infinity. Give a number; or for one player to lose, None."
        )
    endless = checked(given, "endless")
    if isinstance(objective, WinLose) and (type(given) is bool or endless not in (-1, 0, 1)):
        raise RuleError(f"Under WinLose endless must be 1, 0 or -1, not {given}.")
    if is_infinite(endless) and has_rival:
        raise RuleError("endless is infinite, which no margin can be. Give a large number.")
    return finite(endless)
