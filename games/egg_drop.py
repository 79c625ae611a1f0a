"""The egg-dropping puzzle of LeetCode 887 and UVa 10934; with costs, UVa 882."""

from games._arguments import at_least, count_positions, labels_for, tables, with_none_after
from minimax import Game, Lives, Price, Prices, State, Threshold


class Eggs(Lives):
    def describe(self, state: State) -> str:
        left, _ = state.extra
        return "1 egg" if left == 1 else f"{left} eggs"


def eggs(floors: int | None = None, eggs: int = 2, costs: Prices = 1) -> Game:
    """Find the first of the floors 1 to floors from which an egg breaks, or that there is none.

    Parameters
    ----------
    floors
        How many floors there are. A table of costs gives it too.
    eggs
        How many eggs may break.
    costs
        What a drop from each floor costs.

    Examples
    --------
    >>> import minimax
    >>> minimax.solve(eggs(floors=100, eggs=2)).value
    14
    """
    (costs,) = tables("price", costs)
    floors = count_positions(floors, costs, name="floors")
    drop = Threshold(names=("breaks", "survives"))
    return Game(
        1,
        floors + 1,
        split=Eggs(drop, at_least(0, "eggs", eggs), lose_on="breaks"),
        cost=Price(costs),
        labels=with_none_after(floors, labels_for(None, costs)),
        name="eggs",
    )
