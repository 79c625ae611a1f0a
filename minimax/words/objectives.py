"""The words for each objective."""

from typing import NamedTuple

from minimax.model.rules import Rules


class Words(NamedTuple):
    """The phrases for an objective. ``measure`` and ``bound`` are pairs: for costs, for gains."""

    measure: tuple[str, str]
    bound: tuple[str, str] = ("a value of", "a value of")  # goes before a remaining amount
    qualifier: str = ""  # goes after a remaining amount
    is_mean: bool = False
    wins: tuple[str, str] = ("first player wins", "second player wins")
    source: str = ""  # goes after a game's value


MEAN = Words(
    measure=("mean", "mean gain"),
    bound=("on average", "on average"),
    qualifier=" on average",
    is_mean=True,
)
RESULTS = {1: "wins", 0: "a draw", -1: "loses"}  # under WinLose
BY_NAME = {
    "worst": Words(("worst case", "sure gain"), ("at most", "at least")),
    "expected": MEAN,
    "chance": MEAN,
    "all parts": Words(("total", "total gain")),
    "win or lose": Words(("result", "result"), wins=("first player wins", "first player loses")),
    "last move wins": Words(("Grundy number", "Grundy number")),
}


def words_for(name: str, is_mean: bool = False) -> Words:
    """The words for an objective, found by its ``str``, which is all that a stored tree keeps."""
    # A user's objective may have any name, so the name goes after the value. In front of the value,
    # a name such as "Equal" would read as a statement about it.
    own = MEAN if is_mean else Words(("value", "gain"))
    return BY_NAME.get(name, own._replace(source=f" under the objective {name}"))


def words_of(rules: Rules) -> Words:
    return words_for(str(rules.objective), rules.is_mean)
