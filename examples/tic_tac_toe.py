"""Tic-tac-toe. A state is the board, row by row, and a move is the number of a cell."""

from minimax import Game, WinLose, Words, solve

LINES = (0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)


def has_line(board):
    return any(board[first] == board[middle] == board[last] != "." for first, middle, last in LINES)


def place(board):
    mark = "x" if board.count("x") == board.count("o") else "o"
    if not has_line(board):
        for cell in range(9):
            if board[cell] == ".":
                yield cell, board[:cell] + mark + board[cell + 1 :]


def result(board):
    return -1 if has_line(board) else 0  # the rival made the line, so the player to move has lost


def rows(board):
    return "\n".join(" ".join(board[first : first + 3]) for first in (0, 3, 6))


def tic_tac_toe(board: str = ".........") -> Game:
    words = Words(players=("x", "o") if board.count("x") == board.count("o") else ("o", "x"))
    return Game.from_moves(
        board, place, players=2, objective=WinLose(), final=result, describe=rows, words=words
    )


if __name__ == "__main__":
    print(solve(tic_tac_toe()).value, solve(tic_tac_toe(".....xoox")).move())
