"""Chopsticks: tap a hand of your rival's to add your fingers to it. At five a hand is dead."""

from minimax import Game, WinLose, solve


def tap_or_split(state):
    mine, theirs = state
    for fingers in sorted(set(mine) - {0}):
        for tapped in sorted(set(theirs) - {0}):
            other = sum(theirs) - tapped
            raised = tapped + fingers if tapped + fingers < 5 else 0
            yield f"{fingers} taps {tapped}", (tuple(sorted((other, raised))), mine)
    if mine[0] == 0 and mine[1] in (2, 4):
        yield "split", (theirs, (mine[1] // 2, mine[1] // 2))


def hands(state):
    mine, theirs = state
    return f"{mine[0]} {mine[1]} against {theirs[0]} {theirs[1]}"


def chopsticks(mine: tuple[int, int] = (1, 1), theirs: tuple[int, int] = (1, 1)) -> Game:
    start = tuple(sorted(mine)), tuple(sorted(theirs))
    return Game.from_moves(
        start, tap_or_split, players=2, objective=WinLose(), describe=hands, name="chopsticks"
    )


if __name__ == "__main__":
    print(solve(chopsticks()).value)
