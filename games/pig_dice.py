"""Pig: roll a die as often as you dare, since a 1 loses all that you rolled in this turn."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

from games._arguments import at_least
from minimax import Chance, Game, Next, Words

Scores: TypeAlias = tuple[int, int, int]  # the mover's, the rival's, and the total of this turn


@dataclass(frozen=True)
class Pig:
    goal: int
    sides: int

    def moves(self, scores: Scores) -> Iterator[tuple[str, Any]]:
        mine, theirs, turn = scores
        if theirs >= self.goal:
            return
        outcomes: dict[int, Any] = {1: (theirs, mine, 0)}
        for face in range(2, self.sides + 1):
            if mine + turn + face >= self.goal:
                outcomes[face] = (theirs, self.goal, 0)
            else:
                outcomes[face] = Next((mine, theirs, turn + face), again=True)
        yield "roll", outcomes
        if turn:
            yield "hold", (theirs, mine + turn, 0)

    def describe(self, scores: Scores) -> str:
        mine, theirs, turn = scores
        return f"mover {mine}, other {theirs}" + (f", at risk {turn}" if turn else "")


def _sides(scores: Scores) -> tuple[str, str]:
    mine, theirs, turn = scores
    return f"{mine}" + (f", and {turn} at risk" if turn else ""), f"{theirs}"


def pig(goal: int = 100, sides: int = 6) -> Game:
    """Two players roll a die, and hold or risk their turn's total; the first to the goal wins.

    A 1 ends the turn and loses its total. Any other face adds to the total, which holding adds to
    the score. A state is the mover's score, the rival's score and the turn's total. The value is
    the first player's chance to win, minus the chance to lose. The exact fractions grow long, so
    solve a goal above about 20 with ``exact=False``.

    Parameters
    ----------
    goal
        The score that wins. It is reached as soon as the turn's total is enough.
    sides
        How many faces the die has.

    Examples
    --------
    >>> import minimax
    >>> round((1 + float(minimax.solve(pig(goal=10)).value)) / 2, 6)  # the chance to win
    0.709424
    """
    rules = Pig(at_least(1, "goal", goal), at_least(2, "sides", sides))
    return Game.from_moves(
        (0, 0, 0),
        rules.moves,
        players=2,
        final=-1,
        objective=Chance(),
        describe=rules.describe,
        name=f"pig to {rules.goal}",
        words=Words(sides=_sides),
    )
