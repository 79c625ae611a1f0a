"""Games that are won, drawn or lost."""

from functools import cache

from minimax import Game, WinLose


def fibonacci_nim(n):
    def take(state):
        left, most = state
        for k in range(1, min(left, most) + 1):
            yield k, (left - k, 2 * k)

    return Game.from_moves((n, n - 1), take, players=2, objective=WinLose())


def fibonacci_nim_recurrence(n):
    @cache
    def wins(left, most):
        return any(not wins(left - k, 2 * k) for k in range(1, min(left, most) + 1))

    return 1 if wins(n, n - 1) else -1


def wythoff(first, second):
    def take(heaps):
        a, b = heaps
        for k in range(1, a + 1):
            yield ("first", k), (a - k, b)
        for k in range(1, b + 1):
            yield ("second", k), (a, b - k)
        for k in range(1, min(a, b) + 1):
            yield ("both", k), (a - k, b - k)

    return Game.from_moves((first, second), take, players=2, objective=WinLose())


def wythoff_recurrence(first, second):
    @cache
    def wins(a, b):
        return (
            any(not wins(a - k, b) for k in range(1, a + 1))
            or any(not wins(a, b - k) for k in range(1, b + 1))
            or any(not wins(a - k, b - k) for k in range(1, min(a, b) + 1))
        )

    return 1 if wins(first, second) else -1


def chomp(height, width):
    def bite(rows):
        for r, length in enumerate(rows):
            for c in range(length):
                if (r, c) != (0, 0):  # the poisoned square
                    yield (r, c), rows[:r] + tuple(min(row, c) for row in rows[r:])

    return Game.from_moves((width,) * height, bite, players=2, objective=WinLose())


def chomp_recurrence(height, width):
    @cache
    def wins(rows):
        return any(
            not wins(rows[:r] + tuple(min(row, c) for row in rows[r:]))
            for r, length in enumerate(rows)
            for c in range(length)
            if (r, c) != (0, 0)
        )

    return 1 if wins((width,) * height) else -1


def lines_of(length, width, height):
    """Every straight run of squares, on a board that is numbered row by row."""
    return [
        [(y + k * dy) * width + x + k * dx for k in range(length)]
        for y in range(height)
        for x in range(width)
        for dx, dy in ((1, 0), (0, 1), (1, 1), (-1, 1))
        if 0 <= x + (length - 1) * dx < width and y + (length - 1) * dy < height
    ]


def has_three(board, lines):
    return any(board[a] == board[b] == board[c] != "." for a, b, c in lines)


def has_four(board, lines):
    return any(board[a] == board[b] == board[c] == board[d] != "." for a, b, c, d in lines)


def tic_tac_toe(width, height):
    lines = lines_of(3, width, height)

    def place(board):
        if has_three(board, lines):
            return
        mark = "X" if board.count("X") == board.count("O") else "O"
        for i, square in enumerate(board):
            if square == ".":
                yield i, board[:i] + mark + board[i + 1 :]

    def result(board):
        return -1 if has_three(board, lines) else 0

    empty = "." * (width * height)
    return Game.from_moves(empty, place, players=2, final=result, objective=WinLose())


def tic_tac_toe_recurrence(width, height):
    lines = lines_of(3, width, height)

    @cache
    def value(board):
        if has_three(board, lines):
            return -1
        if "." not in board:
            return 0
        mark = "X" if board.count("X") == board.count("O") else "O"
        best = -1
        for i, square in enumerate(board):
            if square == ".":
                best = max(best, -value(board[:i] + mark + board[i + 1 :]))
                if best == 1:
                    break
        return best

    return value("." * (width * height))


def connect_four(width, height):
    """The board is a string with the bottom row first."""
    lines = lines_of(4, width, height)

    def drop(board):
        if has_four(board, lines):
            return
        disc = "X" if board.count("X") == board.count("O") else "O"
        for column in range(width):
            row = board[column::width].find(".")
            if row >= 0:
                i = row * width + column
                yield column, board[:i] + disc + board[i + 1 :]

    def result(board):
        return -1 if has_four(board, lines) else 0

    empty = "." * (width * height)
    return Game.from_moves(empty, drop, players=2, final=result, objective=WinLose())


def connect_four_recurrence(width, height):
    lines = lines_of(4, width, height)

    @cache
    def value(board):
        if has_four(board, lines):
            return -1
        if "." not in board:
            return 0
        disc = "X" if board.count("X") == board.count("O") else "O"
        best = -1
        for column in range(width):
            row = board[column::width].find(".")
            if row >= 0:
                i = row * width + column
                best = max(best, -value(board[:i] + disc + board[i + 1 :]))
                if best == 1:
                    break
        return best

    return value("." * (width * height))


def domineering(width, height):
    def place(state):
        free, is_vertical = state
        for x, y in sorted(free):
            other = (x, y + 1) if is_vertical else (x + 1, y)
            if other in free:
                yield (x, y), (free - {(x, y), other}, not is_vertical)

    board = frozenset((x, y) for x in range(width) for y in range(height))
    return Game.from_moves((board, True), place, players=2, objective=WinLose())


def domineering_recurrence(width, height):
    @cache
    def wins(free, is_vertical):
        for x, y in sorted(free):
            other = (x, y + 1) if is_vertical else (x + 1, y)
            if other in free and not wins(free - {(x, y), other}, not is_vertical):
                return True
        return False

    board = frozenset((x, y) for x in range(width) for y in range(height))
    return 1 if wins(board, True) else -1


def can_i_win(highest, total):
    """Each number may be added once, and whoever reaches the total wins."""

    def add(state):
        unused, needed = state
        if needed > 0:
            for k in sorted(unused):
                yield k, (unused - {k}, needed - k)

    start = frozenset(range(1, highest + 1)), total
    return Game.from_moves(start, add, players=2, objective=WinLose())


def can_i_win_recurrence(highest, total):
    @cache
    def wins(unused, needed):
        return needed > 0 and any(not wins(unused - {k}, needed - k) for k in sorted(unused))

    return 1 if wins(frozenset(range(1, highest + 1)), total) else -1
