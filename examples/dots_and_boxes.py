"""Dots and boxes: whoever draws a box's fourth side scores it, and moves again.

A state is the set of lines that are still to be drawn, and a line is the two dots that it joins.
"""

from minimax import Game, Next, solve


def dot(row, column):
    return f"{'abcdefgh'[column]}{row + 1}"  # "a1" is the top left dot


def sides(row, column):
    top_left, top_right = dot(row, column), dot(row, column + 1)
    bottom_left, bottom_right = dot(row + 1, column), dot(row + 1, column + 1)
    return {
        f"{top_left}-{top_right}",
        f"{top_left}-{bottom_left}",
        f"{top_right}-{bottom_right}",
        f"{bottom_left}-{bottom_right}",
    }


def dots_and_boxes(height: int, width: int) -> Game:
    boxes = [sides(row, column) for row in range(height) for column in range(width)]

    def draw(lines):
        for line in sorted(lines):
            # A box closes if this line is the only side that it still lacks.
            closed = sum(box & lines == {line} for box in boxes)
            yield line, Next(lines - {line}, cost=closed, again=closed > 0)

    def board(lines):
        def mark(drawn, start, end):
            return " " * len(drawn) if f"{dot(*start)}-{dot(*end)}" in lines else drawn

        rows = ["  " + "   ".join("abcdefgh"[: width + 1])]
        for row in range(height + 1):
            across = (mark("---", (row, k), (row, k + 1)) for k in range(width))
            down = (mark("|", (row, k), (row + 1, k)) for k in range(width + 1))
            rows += [f"{row + 1} +{'+'.join(across)}+", "  " + "   ".join(down)]
        return "\n".join(rows[:-1])

    all_lines = frozenset().union(*boxes)
    return Game.from_moves(all_lines, draw, players=2, describe=board, name="dots and boxes")


if __name__ == "__main__":
    print([solve(dots_and_boxes(*size)).value for size in ((1, 2), (2, 2))])
