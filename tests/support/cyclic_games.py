"""Small games whose play comes back, and an oracle that tries every strategy.

A *place* is a state and the player to move. The oracle's values are all as player 1 sees them.
"""

import itertools
import math
from fractions import Fraction

from hypothesis import strategies as st

from minimax import State
from tests.support.move_games import (
    MOST_STATES,
    MOVES,
    NAMES,
    NUMBERS,
    Oracle,
    Play,
    Rules,
    Way,
    by_answer,
    exactly,
)


@st.composite
def cyclic_games(draw, objective, players, most_open=4):
    """Two ends, and states on one or two floors. No answer leads up, so cycles keep to a floor."""

    def one_in(count):
        return draw(st.integers(1, count)) == count

    def pick(items):
        return items[draw(st.integers(0, len(items) - 1))]

    has_score, has_dice, is_split = objective != "win or lose", objective == "chance", one_in(4)
    numbers = pick(list(NUMBERS)) if has_score else "int"
    maximize = pick([players == 2, players == 1]) if has_score else None
    floors = [0, 0] + [pick([1, 1, 2]) for _ in range(pick(range(most_open, 0, -1)))]
    floors.sort()
    names = pick(NAMES)[: len(floors)]
    states = [State(0, MOST_STATES, name) for name in names] if is_split else names
    may_gain = players == 1 and has_dice and one_in(3)

    def amount(least=-3):
        return NUMBERS[numbers](draw(st.integers(least, 3))) if has_score else pick([-1, 1, 0])

    def ways(k):
        below = [n for n, floor in enumerate(floors) if floor <= floors[k]]
        targets = [pick(below[::-1]) for _ in range(pick([1, 2, 2, 3] if has_dice else [1, 1, 2]))]
        may_leave = has_dice and any(floors[n] < floors[k] for n in targets)
        is_free = not has_score or not one_in(3)

        def cost(target):
            if is_free or floors[target] < floors[k] or may_leave or may_gain:
                return None if is_free else math.inf if one_in(15) else amount()
            return None if players == 2 else -amount(0) if maximize else amount(0)

        found = [
            Way(states[n], cost(n), pick([1, 2, 3]) if has_dice else 1, players == 2 and one_in(4))
            for n in targets
        ]
        return found[0] if len(found) == 1 else dict(enumerate(found))

    moves = [4, 3, 1] if is_split else MOVES  # a split prefers the middle, 3, to the first
    rows = {
        state: {move: ways(k) for move in moves[: pick([2, 2, 3, 1]) if floors[k] else 0]}
        for k, state in enumerate(states)
    }
    final = {state: amount() for state in states}
    if players == 1 and one_in(5):
        final[states[0]] = math.inf
    endless = amount() if one_in(2) else None
    return Rules(
        objective, players, states[-1], rows, 0, final, maximize, None, numbers, is_split, endless
    )


class GainsForEver(Exception):
    pass


class CyclicOracle(Oracle):
    """``fixed`` holds the move that must be made in some places. In the others, play is best."""

    def __init__(self, rules):
        super().__init__(rules)
        self.endless = exactly(rules.endless or 0)
        if rules.endless is None and not self.has_rival:
            self.endless = self.lost
        self.places = [(self.start, 1)]
        for state, player in self.places:
            for play in self.plays(state).values():
                following = (self.after(player, way) for way in play.ways.values())
                self.places += (p for p in dict.fromkeys(following) if p not in self.places)
        self.open_places = [place for place in self.places if self.plays(place[0])]

    def _list(self, state):
        for move, ways in self.rules.rows[state].items():
            play = self._play(state, move, by_answer(ways))
            if not self._is_ignored(state, play):
                yield move, play

    def _is_ignored(self, state, play):
        if self.has_rival or self.rules.endless is not None or play.is_forbidden:
            return False
        stays = [way.after == state for way in play.ways.values()]
        if self.objective == "worst" and not self.gains:
            return any(stays)
        gain = sum(way.weight * way.cost for way in play.ways.values()) * (1 if self.gains else -1)
        is_one = len(stays) == 1 or self.objective == "chance"
        return all(stays) and is_one and (self.rules.is_split or gain <= 0)

    def is_retry(self, state, way):
        return self.endless == self.lost and super().is_retry(state, way)

    def after(self, player, way):
        return way.after, self.next_player(player, way)

    def values(self, fixed):
        options = {
            place: [self.plays(place[0])[fixed[place]]]
            if place in fixed
            else list(self.plays(place[0]).values())
            for place in self.open_places
        }
        if self.has_rival and self.objective != "chance":
            return self._by_horizon(options)
        (chooser,) = {p for (_, p), plays in options.items() if len(plays) > 1} or {1}
        results = [self._by_plays(plays) for plays in _every_choice(options)]
        best = self.best if chooser == 1 else self.worst
        return {place: best(result[place] for result in results) for place in self.places}

    def _reach(self, following):
        reach = {place: set(following.get(place, ())) for place in self.places}
        for middle, place in itertools.product(self.places, repeat=2):
            if middle in reach[place]:
                reach[place] |= reach[middle]
        return reach

    def _at_ends(self):
        return {
            (state, player): self.for_first(self.final(state), player)
            if self.is_over(state)
            else self.lost
            for state, player in self.places
            if not self.plays(state)
        }

    def _by_horizon(self, options):
        """Play is stopped after so many moves, and counted as endless. A win needs no more."""
        values = self._at_ends() | dict.fromkeys(options, self.endless)

        def worth(player, play):
            ways = play.ways.values()
            totals = [self.for_first(w.cost, player) + values[self.after(player, w)] for w in ways]
            return (self.worst if player == 1 else self.best)(totals)

        # One cycle at a time, from below. Else a player could wait, and score at the last moment.
        steps = {
            (state, player): {self.after(player, w) for play in plays for w in play.ways.values()}
            for (state, player), plays in options.items()
        }
        sizes = {place: len(reached | {place}) for place, reached in self._reach(steps).items()}
        for size in sorted(set(sizes.values())):
            for _ in range(size):
                values |= {
                    (state, player): (self.best if player == 1 else self.worst)(
                        worth(player, play) for play in plays
                    )
                    for (state, player), plays in options.items()
                    if sizes[state, player] == size
                }
        return values

    def _by_plays(self, plays):
        if self.objective == "chance":
            return self._of_chain(plays)
        answers = {
            place: [Play(0, {"": way}) for way in play.ways.values()]
            for place, play in plays.items()
        }
        results = [self._of_chain(single) for single in _every_choice(answers)]
        return {place: self.worst(result[place] for result in results) for place in self.places}

    def _of_chain(self, plays):
        """With one move in each place, only chance is left."""
        steps = {}
        for (state, player), play in plays.items():
            total = sum(way.weight for way in play.ways.values())
            steps[state, player] = [
                (Fraction(w.weight) / total, self.for_first(w.cost, player), self.after(player, w))
                for w in play.ways.values()
            ]
        reach = self._reach({place: {to for *_, to in steps[place]} for place in steps})
        values = self._at_ends()
        for place in steps:
            if all(place in reach[other] for other in reach[place]):
                is_free = not any(cost for other in reach[place] for _, cost, _ in steps[other])
                values[place] = self.endless if is_free else self.lost
                if not is_free and self.best(0, _mean_of_round(steps, place, reach[place])):
                    raise GainsForEver
        for place in steps:
            if any(values.get(other) == self.lost for other in reach[place]):
                values[place] = self.lost
        return _solved({place: steps[place] for place in steps if place not in values}, values)


def _every_choice(options):
    return (dict(zip(options, row, strict=True)) for row in itertools.product(*options.values()))


def _mean_of_round(steps, home, places):
    """What is paid from ``home`` until play is back there."""
    cut = {
        place: [(p, cost, "back" if to == home else to) for p, cost, to in steps[place]]
        for place in places
    }
    return _solved(cut, {"back": 0})[home]


def _solved(steps, known):
    """Gauss–Jordan elimination on the whole matrix."""
    column = {place: k for k, place in enumerate(steps)}
    rows = [[Fraction(place == other) for other in steps] + [0] for place in steps]
    for row, place in zip(rows, steps, strict=True):
        for chance, cost, after in steps[place]:
            row[-1] += chance * (cost + known.get(after, 0))
            if after in column:
                row[column[after]] -= chance
    for k, pivot in enumerate(rows):
        pivot[:] = [entry / pivot[k] for entry in pivot]
        for row in rows:
            if row is not pivot and row[k]:
                row[:] = [entry - row[k] * other for entry, other in zip(row, pivot, strict=True)]
    return known | {place: row[-1] for place, row in zip(steps, rows, strict=True)}
