"""A game in sequence form, and the test that two strategies are an equilibrium of it.

A *decision* is an information set: the states that look alike to a player. A *sequence* is a move
in a decision, and since a player forgets nothing, it stands for all of that player's moves so far.
A strategy's *plan* gives each sequence the chance that the player makes all of its moves.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from minimax import clock
from minimax.solvers.linear import over_one_denominator

NEVER = 1e-14  # a plan in floats that is below this is rounding, and stands for 0
TOLERANCE = 1e-10  # of the largest amount; the error that is allowed in floats


class Side:
    """One player's decisions, each after the one that leads to it. Sequence 0 is the empty one."""

    def __init__(self) -> None:
        self.parents: list[int] = []  # by decision: the sequence that leads to it
        self.starts = [1]  # by decision: its first sequence; and last, how many there are in all

    def add(self, parent: int, moves: int) -> int:
        """Add a decision, and return its first sequence."""
        self.parents.append(parent)
        self.starts.append(self.size + moves)
        return self.starts[-2]

    @property
    def size(self) -> int:
        return self.starts[-1]

    def decisions(self) -> Iterator[tuple[int, int, int]]:
        """For each: its parent, its first sequence, and the one after its last."""
        return zip(self.parents, self.starts, self.starts[1:], strict=False)

    def strategy(self, rough_plan: Sequence[Any], is_exact: bool) -> tuple[list[Any], list[Any]]:
        """By sequence: the chance of its move, and the plan. Both are valid, whatever is given.

        Where the player never gets to a decision, all its chances are 0.
        """
        least = 0 if is_exact else NEVER
        chances, plan = [0] * self.size, [1] + [0] * (self.size - 1)
        for parent, start, stop in self.decisions():
            if plan[parent]:
                weights = {k: rough_plan[k] for k in range(start, stop) if rough_plan[k] > least}
                total = sum((weights := weights or {start: 1}).values())
                for k, weight in weights.items():
                    chance: Any = Fraction(weight, total) if is_exact else weight / total
                    chances[k], plan[k] = chance, plan[parent] * chance
        return chances, plan

    def best_response(self, gains: list[Any]) -> Any:
        """The most that the player can get, from what each sequence gains by itself.

        ``gains`` is changed, to include the best that can follow each sequence.
        """
        for parent, start, stop in reversed(list(self.decisions())):
            gains[parent] += max(gains[start:stop])
        return gains[0]


class SequenceForm(NamedTuple):
    """Each entry is what the first player gains where two sequences meet, times the dice's chance.

    The gains are floats, or integers that count units of 1 / ``scale``.
    """

    first: Side
    second: Side
    rows: list[int]  # by entry: the first player's sequence
    columns: list[int]  # and the second player's
    gains: list[Any]
    scale: int
    largest: float  # the most that a play can gain or lose; only for floats

    @property
    def is_exact(self) -> bool:
        return not self.gains or type(self.gains[0]) is int

    def in_integers(self) -> "SequenceForm":
        gains, scale = over_one_denominator(self.gains)
        return self._replace(gains=gains, scale=self.scale * scale)


class Mixture(NamedTuple):
    """An equilibrium: its value, and for each player the chance of each sequence's last move."""

    value: Any
    first: list[Any]
    second: list[Any]


def confirmed(game: SequenceForm, first: Sequence[Any], second: Sequence[Any]) -> Mixture | None:
    """The equilibrium that two rough plans stand for; or None if either player can do better.

    In a decision that a player's own strategy never leads to, that player makes a best response.
    """
    clock.check_deadline("confirming the result")
    sides, is_exact = (game.first, game.second), game.is_exact
    (own, x), (other, y) = (
        game.first.strategy(first, is_exact),
        game.second.strategy(second, is_exact),
    )
    (x, per_x), (y, per_y) = (over_one_denominator(p) if is_exact else (p, 1) for p in (x, y))
    against_y, against_x = [0] * game.first.size, [0] * game.second.size
    for row, column, gain in zip(game.rows, game.columns, game.gains, strict=True):
        against_y[row] += gain * y[column]
        against_x[column] -= gain * x[row]
    upper, lower = game.first.best_response(against_y), -game.second.best_response(against_x)
    if is_exact:
        value: Any = Fraction(lower, per_x * game.scale)
        if value != Fraction(upper, per_y * game.scale):
            return None
    elif upper - lower <= TOLERANCE * game.largest:
        value = lower + (upper - lower) / 2
    else:
        return None
    for side, chances, gains in zip(sides, (own, other), (against_y, against_x), strict=True):
        for _, start, stop in side.decisions():
            if not any(chances[start:stop]):
                chances[gains.index(max(gains[start:stop]), start)] = 1
    return Mixture(value, own, other)


def shares_of(weights: Sequence[Any]) -> tuple[list[Any], int]:
    """Weights as chances: their numerators, and their denominator, which is 1 for floats."""
    shares, _ = over_one_denominator(weights)
    total = sum(shares)
    return (
        ([share / total for share in shares], 1) if float in map(type, weights) else (shares, total)
    )
