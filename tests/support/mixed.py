"""Small games of mixed play, and their full matrices of pure strategies."""

import itertools
import math
import random
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from hypothesis import strategies as st

from minimax import Both, Chance, Game, Next

AMOUNTS = {
    "few": lambda dice: dice.choice([0, 0, 1]),  # which makes for many ties
    "whole": lambda dice: dice.randint(-5, 5),
    "fraction": lambda dice: Fraction(dice.randint(-9, 9), dice.randint(1, 7)),
    "decimal": lambda dice: Decimal(dice.randint(-30, 30)) / 10,
    "float": lambda dice: dice.uniform(-3, 3),
    # Floats can't tell these apart, so they stop at a wrong basis.
    "close": lambda dice: dice.choice([0, 10**25, 10**25]) + dice.randint(-3, 3),
    "tiny": lambda dice: Fraction(dice.randint(-3, 3), dice.choice([1, 10**30])),
}


@dataclass
class Drawn:
    """By state: each move's outcomes as (next state, cost, weight, again), or else the final."""

    players: int
    maximize: bool
    kind: str
    options: dict = field(default_factory=dict)
    finals: dict = field(default_factory=dict)
    seen: dict | None = None
    start: object = ()

    def game(self):
        def moves(state):
            for move, ways in self.options.get(state, {}).items():
                outcomes = (Next(s, cost=c, weight=w, again=again) for s, c, w, again in ways)
                yield move, dict(enumerate(outcomes))

        return Game.from_moves(
            self.start,
            moves,
            players=self.players,
            final=self.finals.__getitem__,
            objective=Chance(),
            maximize=self.maximize,
            sees=None if self.seen is None else self.seen.__getitem__,
        )

    def choosers(self, state, mover):
        """For each player who chooses in a state: what that player sees, and the moves."""
        moves = list(self.options[state])
        if isinstance(moves[0], Both):
            halves = [move.mine for move in moves], [move.theirs for move in moves]
            return {
                p: ((state, mover), [*dict.fromkeys(h)])
                for p, h in zip((mover, 3 - mover), halves, strict=True)
            }
        return {mover: ((state, mover) if self.seen is None else self.seen[state], moves)}

    def ways(self, state, mover, move):
        """Each outcome as its chance, the first player's amount, and the next state and mover."""
        ways = self.options[state][move]
        total = sum(Fraction(weight) for _, _, weight, _ in ways)
        for after, cost, weight, again in ways:
            stays = again or isinstance(move, Both) or self.players == 1
            amount = Fraction(cost) * (1 if mover == 1 else -1)
            yield Fraction(weight) / total, amount, after, mover if stays else 3 - mover

    def decisions(self):
        """By player and by what is seen: the moves, and one state with its mover."""
        found, waiting = {1: {}, 2: {}}, [(self.start, 1)]
        for state, mover in waiting:
            if state in self.options:
                for player, (seen, moves) in self.choosers(state, mover).items():
                    found[player].setdefault(seen, (moves, state, mover))
                for move in self.options[state]:
                    places = {way[2:] for way in self.ways(state, mover, move)}
                    waiting += places.difference(waiting)
        return found

    def mean(self, strategies, state=None, mover=1):
        """For the first player. A strategy maps what is seen to the chances of the moves."""
        state = self.start if state is None else state
        if state not in self.options:
            return Fraction(self.finals[state]) * (1 if mover == 1 else -1)
        choosers = self.choosers(state, mover)
        total = 0
        for picks in itertools.product(
            *(strategies[p][seen].items() for p, (seen, _) in choosers.items())
        ):
            moves, chances = zip(*picks, strict=True)
            for chance, amount, *place in self.ways(
                state, mover, Both(*moves) if moves[1:] else moves[0]
            ):
                total += math.prod(chances) * chance * (amount + self.mean(strategies, *place))
        return total


def pure_strategies(decisions):
    every = itertools.product(*(moves for moves, _, _ in decisions.values()))
    return [
        {seen: {move: 1} for seen, move in zip(decisions, moves, strict=True)} for moves in every
    ]


def _begun(draw):
    dice = random.Random(draw(st.integers(0, 2**32)))
    return dice, Drawn(2, dice.random() < 0.8, dice.choice([*AMOUNTS]))


def _weight(dice, drawn):
    return dice.choice([1, 1, 2, Fraction(1, 3), 0.25 if drawn.kind == "float" else 3])


@st.composite
def hidden_games(draw):
    """A tree. Each player knows their own moves, and of the rest what they happen to be told."""
    dice, drawn = _begun(draw)
    drawn.players, drawn.seen, counts = dice.choice([1, 2, 2, 2, 2]), {}, {}
    amount, openness, budget = (
        AMOUNTS[drawn.kind],
        dice.choice([0, 0, 0.3, 0.8]),
        dice.randint(3, 10),
    )
    waiting = [((), 1, {1: (), 2: ()})]
    for state, mover, known in waiting:
        is_new = (seen := (mover, known[mover])) not in counts
        if len(state) > 7 or (is_new and budget <= 0) or (state and dice.random() < 0.12):
            drawn.finals[state] = amount(dice)
            continue
        count = counts.setdefault(seen, dice.choice([1, 2, 2, 2, 3]))
        budget -= is_new * (count - 1)
        drawn.seen[state], drawn.options[state] = seen, {}
        again = drawn.players == 2 and dice.random() < 0.15
        for move in dice.sample(range(count), count):
            ways = drawn.options[state][move] = []
            for answer in range(2 if count == 1 else dice.choice([1, 1, 1, 1, 2])):
                told = {
                    p: known[p] + ((mover, move, answer),) * (dice.random() < openness)
                    for p in known
                }
                told[mover] = (*known[mover], (move, answer * (dice.random() < 0.5)))
                after, cost = (*state, move, answer), amount(dice) * (dice.random() < 0.3)
                ways.append((after, cost, _weight(dice, drawn), again))
                waiting.append((after, mover if again or drawn.players == 1 else 3 - mover, told))
    return drawn


@st.composite
def games_at_once(draw):
    """A few states that lead only to later ones. In most both choose, and in some one does."""
    dice, drawn = _begun(draw)
    amount, last, drawn.start = AMOUNTS[drawn.kind], dice.randint(1, 4), 0
    drawn.finals = {state: amount(dice) for state in (last, last + 1)}
    most = 6 if last == 1 else 3 if last == 2 else 2
    for state in range(last):
        rows, columns = (range(dice.randint(1, most)) for _ in range(2))
        is_at_once = dice.random() < 0.75
        moves = (
            [Both(*pair) for pair in itertools.product(rows, columns)] if is_at_once else [*rows]
        )
        drawn.options[state] = {
            move: [
                (
                    dice.randint(state + 1, last + 1),
                    amount(dice),
                    _weight(dice, drawn),
                    not is_at_once and dice.random() < 0.3,
                )
                for _ in range(dice.choice([1, 1, 1, 2]))
            ]
            for move in dice.sample(moves, len(moves))
        }
    return drawn
