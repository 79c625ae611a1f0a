"""Hexapawn: pawns on three rows. You win by reaching the far row, or by leaving no move."""

from minimax import Game, WinLose, solve


def advance(state):
    board, mine = state
    theirs, step = ("b", -3) if mine == "w" else ("w", 3)
    if "w" in board[:3] or "b" in board[6:]:
        return
    for cell in (cell for cell in range(9) if board[cell] == mine):
        for aside in -1, 0, 1:
            to = cell + step + aside
            if 0 <= cell % 3 + aside < 3 and board[to] == (theirs if aside else "."):
                after = [mine if k == to else "." if k == cell else board[k] for k in range(9)]
                yield name(cell) + "x-x"[aside + 1] + name(to), ("".join(after), theirs)


def name(cell):
    return "abc"[cell % 3] + "321"[cell // 3]


def rows(state):
    return "\n".join(" ".join(state[0][first : first + 3]) for first in (0, 3, 6))


def hexapawn() -> Game:
    start = "bbb...www", "w"
    return Game.from_moves(
        start, advance, players=2, objective=WinLose(), describe=rows, name="hexapawn"
    )


if __name__ == "__main__":
    print(solve(hexapawn()).value)
