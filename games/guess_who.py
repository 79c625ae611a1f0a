"""Two searches in a race: "Guess Who?" as Mihai Nica solves it in arXiv 1509.03327."""

from dataclasses import dataclass

from games._arguments import at_least
from minimax import Alternating, Chance, Game, State


@dataclass(frozen=True)
class AskAbout(Alternating):
    """The extra holds the mover's and the rival's numbers of suspects.

    A move is the number of suspects to ask about.

    The states are `State`s only because users' programs rely on that. Write a new game of this kind
    with `Game.from_moves`.
    """

    suspects: tuple[int, int]

    def start(self, lo: int, hi: int) -> State:
        return State(0, 0, self.suspects)

    def is_over(self, state: State) -> bool:
        return 1 in state.extra

    def moves(self, state: State) -> range:
        mine, _ = state.extra
        return range(1, mine // 2 + 1)  # asking about the others is the same question

    def answers(self, state: State, count: int) -> dict[str, State]:
        mine, theirs = state.extra
        return {"yes": State(0, 0, (theirs, count)), "no": State(0, 0, (theirs, mine - count))}

    def describe(self, state: State) -> str | None:
        mine, theirs = state.extra
        return None if self.is_over(state) else f"{mine} suspects, the other has {theirs}"

    def describe_move(self, state: State, count: int) -> str:
        return f"asks about {count}"

    def describe_outcome(self, state: State) -> str:
        return "one left"


def suspects_left(state: State, count: int, answer: str) -> int:
    mine: int = state.extra[0]
    return count if answer == "yes" else mine - count


def race(n: int, rival: int | None = None) -> Game:
    """Each player narrows the other's secret by yes-or-no questions; the first down to one wins.

    The value is the first player's chance to win, minus the chance to lose.

    Parameters
    ----------
    n
        How many suspects the first player has.
    rival
        How many suspects the second player has. By default, n.

    Examples
    --------
    >>> import minimax
    >>> minimax.solve(race(n=3)).value
    Fraction(5, 9)
    """
    n = at_least(1, "n", n)
    split = AskAbout((n, n if rival is None else at_least(1, "rival", rival)))
    final = 1 if n == 1 else -1  # unless n is 1, the player who just moved has won
    objective = Chance(suspects_left)
    return Game(0, 0, split, 0, final=final, objective=objective, maximize=True, name="race")
