"""First drafts of large games, as a user would write them. The benchmark times them too."""

from minimax import Chance, Game, Next, WinLose


def _distance(a, b):
    return max(abs(a % 8 - b % 8), abs(a // 8 - b // 8))


NEAR = [[b for b in range(64) if _distance(a, b) == 1] for a in range(64)]
TOUCH = [[_distance(a, b) <= 1 for b in range(64)] for a in range(64)]
RAYS = [
    [
        list(range(a + 8, 64, 8)),
        list(range(a - 8, -1, -8)),
        list(range(a + 1, a // 8 * 8 + 8)),
        list(range(a - 1, a // 8 * 8 - 1, -1)),
    ]
    for a in range(64)
]


def attacks(rook, king, cell):
    is_between = min(rook, cell) < king < max(rook, cell)
    if rook == cell:
        return False
    if rook // 8 == cell // 8:
        return not is_between
    return rook % 8 == cell % 8 and not (king % 8 == cell % 8 and is_between)


def chess_moves(state):
    king, rook, black, is_white = state
    if rook == black:
        return
    if is_white:
        for to in NEAR[king]:
            if to != rook and not TOUCH[black][to]:
                yield to, (to, rook, black, 0)
        for ray in RAYS[rook]:
            for to in ray:
                if to in (king, black):
                    break
                yield 64 + to, (king, to, black, 0)
    else:
        for to in NEAR[black]:
            if not TOUCH[king][to] and not attacks(rook, king, to):
                yield to, (king, rook, to, 1)


def mate_or_draw(state):
    return -1 if not state[3] and attacks(state[1], state[0], state[2]) else 0


def king_and_rook():
    """From Ka1 and Rb2 against Kc3, with white to move."""
    start = 0, 9, 18, 1
    return Game.from_moves(start, chess_moves, players=2, final=mate_or_draw, objective=WinLose())


def connect_four(width, height):
    order = tuple(sorted(range(width), key=lambda c: abs(2 * c - width + 1)))
    bottom = sum(1 << c * (height + 1) for c in range(width))
    columns = [((1 << height) - 1) << c * (height + 1) for c in range(width)]

    def has_four(discs):
        for step in (1, height, height + 1, height + 2):
            pairs = discs & discs >> step
            if pairs & pairs >> 2 * step:
                return True
        return False

    def drops(state):
        mine, filled = state
        if not has_four(mine ^ filled):
            for c in order:
                if cell := (filled + bottom) & columns[c]:
                    yield c, (mine ^ filled, filled | cell)

    def result(state):
        return -1 if has_four(state[0] ^ state[1]) else 0

    return Game.from_moves((0, 0), drops, players=2, final=result, objective=WinLose())


def grid_moves(n):
    """A slippery grid: 0.8 ahead, and 0.1 to each side. A step costs 1, or 20 in the mud."""

    def moves(cell):
        x, y = cell
        if x == y == n - 1:
            return
        cost = 20.0 if (x * x * 3 + y * y * 7 + x * y * 5 + x + y * 2) % 23 < 4 else 1.0
        east, west = (min(x + 1, n - 1), y), (max(x - 1, 0), y)
        north, south = (x, min(y + 1, n - 1)), (x, max(y - 1, 0))
        for name, ahead, left, right in (
            ("east", east, north, south),
            ("north", north, east, west),
            ("west", west, north, south),
            ("south", south, east, west),
        ):
            outcomes = {
                "ahead": Next(ahead, cost=cost, weight=0.8),
                "left": Next(left, cost=cost, weight=0.1),
                "right": Next(right, cost=cost, weight=0.1),
            }
            yield name, outcomes

    return moves


def solitaire_moves(goal):
    """Pig alone, in as few turns as possible on average."""

    def moves(state):
        score, turn = state
        if score + turn < goal:
            cost = 0 if turn else 1
            after = {face: (score, 0 if face == 1 else turn + face) for face in range(1, 7)}
            yield "roll", {face: Next(to, cost=cost) for face, to in after.items()}
            if turn:
                yield "hold", (score + turn, 0)

    return moves


def with_dice(moves):
    return Game.from_moves((0, 0), moves, objective=Chance())


def uncompiled(moves):
    """The same rules, from source that the translator can't find."""
    return eval("lambda state: moves(state)", {"moves": moves})
