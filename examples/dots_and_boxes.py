"""Dots and boxes: whoever draws a box's fourth side scores it, and moves again.

A state is the set of lines that are still to be drawn, and a line is the two dots that it joins.
"""

from minimax import Game, Next, solve


def sides(row, column):
    a, b, c, d = (f"{'abcdefgh'[column + x]}{row + y}" for y in (1, 2) for x in (0, 1))
    return {f"{a}-{b}", f"{a}-{c}", f"{b}-{d}", f"{c}-{d}"}


def dots_and_boxes(height: int, width: int) -> Game:
    boxes = [sides(row, column) for row in range(height) for column in range(width)]

    def draw(lines):
        for line in sorted(lines):
            closed = sum(box & lines == {line} for box in boxes)
            yield line, Next(lines - {line}, cost=closed, again=closed > 0)

    def count(lines):
        return f"lines left: {len(lines)}"

    return Game.from_moves(frozenset().union(*boxes), draw, players=2, describe=count)


if __name__ == "__main__":
    print([solve(dots_and_boxes(*size)).value for size in ((1, 2), (2, 2))])
