"""Bisection on foot: looking for a fault along a cable, or a place on a tape."""

from collections.abc import Iterable

from games._amounts import total
from games._arguments import at_least, count_positions, labels_for, tables
from games._untestable import infinite_positions
from minimax import Game, InputError, Number, Price, Prices, State, Threshold, as_number


class Walk(Threshold):
    """A state's ``extra`` is where the searcher stands."""

    def __init__(self, origin: int, blocked: Iterable[int] = ()) -> None:
        super().__init__()
        self.origin, self.blocked = origin, tuple(blocked)

    def start(self, lo: int, hi: int) -> State:
        return State(lo, hi, self.origin)

    def moves(self, state: State) -> range:
        # A blocked place can't be tested, and no other test tells it from the next place. So an
        # interval that holds both is lost, and offers no moves.
        is_lost = any(state.lo <= place < state.hi for place in self.blocked)
        return range(state.lo, state.lo if is_lost else state.hi)

    def answers(self, state: State, move: int) -> dict[str, State]:
        return {"bad": State(state.lo, move, move), "good": State(move + 1, state.hi, move)}

    def describe(self, state: State) -> str | None:
        return None if self.is_over(state) else f"standing at {state.extra}"


class Fare(Price):
    """The price of the probe, plus the cost of walking to it."""

    def __init__(self, costs: Prices, step_cost: Number) -> None:
        super().__init__(costs)
        self.step_cost = step_cost

    def __call__(self, state: State, move: int, answer: str | None) -> Number:
        steps: int = abs(move - state.extra)
        return total(super().__call__(state, move, answer), self.step_cost, times=steps)


def travel(n: int | None = None, costs: Prices = 0, step_cost: Number = 1, start: int = 1) -> Game:
    """Find the first bad place of 1 to n, paying for each test and for the walk to it.

    Parameters
    ----------
    n
        How many places there are. The last is known to be bad. By default, the length of costs.
    costs
        What the test itself costs at each place.
    step_cost
        What one step costs.
    start
        Where the searcher stands at first.

    Examples
    --------
    >>> import minimax
    >>> minimax.solve(travel(n=8, costs=2)).value
    12
    """
    (costs,) = tables("price", costs)
    n, start = count_positions(n, costs), at_least(0, "start", start)
    if start > n:
        raise InputError(f"start must be in 0..{n}, not {start}.")
    walk = Walk(start, blocked=infinite_positions([costs], range(1, n), []))
    cost = Fare(costs, as_number(step_cost, "step_cost"))
    return Game(1, n, walk, cost, labels=labels_for(None, costs), name="travel")
