"""Bisection on foot: looking for a fault along a cable, or a place on a tape."""

from games._amounts import amount, total
from games._arguments import at_least, count_positions, labels_for
from minimax import Game, InputError, Number, Price, Prices, State, Threshold


class Walk(Threshold):
    """A state's ``extra`` is where the searcher stands."""

    def __init__(self, origin: int) -> None:
        super().__init__()
        self.origin = origin

    def start(self, lo: int, hi: int) -> State:
        return State(lo, hi, self.origin)

    def answers(self, state: State, move: int) -> dict[str, State]:
        return {"bad": State(state.lo, move, move), "good": State(move + 1, state.hi, move)}

    def describe(self, state: State) -> str:
        return f"standing at {state.extra}"


class Fare(Price):
    """The price of the probe, and of the way to it."""

    def __init__(self, costs: Prices, step_cost: Number) -> None:
        super().__init__(costs)
        self.step_cost = step_cost

    def __call__(self, state: State, move: int, answer: str | None) -> Number:
        steps: int = abs(move - state.extra)
        return total(super().__call__(state, move, answer), self.step_cost, times=steps)


def travel(n: int | None = None, costs: Prices = 0, step_cost: Number = 1, start: int = 1) -> Game:
    """Find the first bad place of 1 to n, where a test also costs the way from the last one.

    Parameters
    ----------
    n
        How many places there are. The last is known to be bad. A table of costs gives it too.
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
    n = count_positions(n, costs)
    if at_least(0, "start", start) > n:
        raise InputError(f"start must be in 0..{n}, not {start}.")
    cost = Fare(costs, amount("step_cost", step_cost))
    return Game(1, n, Walk(start), cost, labels=labels_for(None, costs), name="travel")
