"""The words for each objective."""

from typing import NamedTuple


class Words(NamedTuple):
    """How people are told of an objective. A pair has the words for costs, then for gains."""

    measure: tuple[str, str]
    bound: tuple[str, str] = ("a value of", "a value of")  # before an amount that is left
    qualifier: str = ""  # after one
    is_mean: bool = False
    wins: tuple[str, str] = ("first player wins", "second player wins")
    source: str = ""  # after a game's value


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


def words_for(name: str) -> Words:
    """The words of the objective whose ``str`` this is, which is all that a stored tree keeps."""
    # A user's objective may have any name. Put before the value, "Equal" would read as a claim.
    return BY_NAME.get(name, Words(("value", "gain"), source=f" under the objective {name}"))
