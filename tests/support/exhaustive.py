"""The oracle's values where play comes back: by trying every strategy, or to a horizon."""

import itertools
import math
from fractions import Fraction


class GainsForEver(Exception):
    """The game has no value, and must be refused."""


class Exhaustive:
    def __init__(self, oracle):
        self.oracle, self.places = oracle, oracle.places

    def values(self, fixed):
        oracle = self.oracle
        options = {}
        for place in self.places:
            if plays := oracle.plays(place[0]):
                options[place] = [plays[fixed[place]]] if place in fixed else list(plays.values())
        if oracle.objective != "chance" and (oracle.has_rival or self._only_pays(options)):
            return self._by_horizon(options)
        (chooser,) = {p for (_, p), plays in options.items() if len(plays) > 1} or {1}
        results = [self._by_plays(plays) for plays in _every_choice(options)]
        best = oracle.best if chooser == 1 else oracle.worst
        return {place: best(result[place] for result in results) for place in self.places}

    def _only_pays(self, options):
        """Whether no cycle is worth entering, so that the best play is short."""
        ways = (way for plays in options.values() for play in plays for way in play.ways.values())
        return self.oracle.endless == math.inf and all(way.cost >= 0 for way in ways)

    def _reach(self, following):
        reach = {place: set(following.get(place, ())) for place in self.places}
        for middle, place in itertools.product(self.places, repeat=2):
            if middle in reach[place]:
                reach[place] |= reach[middle]
        return reach

    def _at_ends(self):
        oracle = self.oracle
        return {
            (state, player): oracle.for_first(oracle.final(state), player)
            if oracle.is_over(state)
            else oracle.lost
            for state, player in self.places
            if not oracle.plays(state)
        }

    def _by_horizon(self, options):
        """Play is stopped after so many moves, and counted as endless. A win needs no more."""
        oracle = self.oracle
        values = self._at_ends() | dict.fromkeys(options, oracle.endless)

        def worth(player, play):
            ways = play.ways.values()
            totals = [
                oracle.for_first(w.cost, player) + values[oracle.after(player, w)] for w in ways
            ]
            return (oracle.worst if player == 1 else oracle.best)(totals)

        # One cycle at a time, from below. Else a player could wait, and score at the last moment.
        steps = {
            (state, player): {oracle.after(player, w) for play in plays for w in play.ways.values()}
            for (state, player), plays in options.items()
        }
        sizes = {place: len(reached | {place}) for place, reached in self._reach(steps).items()}
        for size in sorted(set(sizes.values())):
            for _ in range(size):
                values |= {
                    (state, player): (oracle.best if player == 1 else oracle.worst)(
                        worth(player, play) for play in plays
                    )
                    for (state, player), plays in options.items()
                    if sizes[state, player] == size
                }
        return values

    def _by_plays(self, plays):
        if self.oracle.objective == "chance":
            return self._of_chain(plays)
        answers = {
            place: [play._replace(ways={"": way}) for way in play.ways.values()]
            for place, play in plays.items()
        }
        results = [self._of_chain(single) for single in _every_choice(answers)]
        return {
            place: self.oracle.worst(result[place] for result in results) for place in self.places
        }

    def _of_chain(self, plays):
        """With one move in each place, only chance is left."""
        oracle = self.oracle
        steps = {}
        for (state, player), play in plays.items():
            total = sum(way.weight for way in play.ways.values())
            steps[state, player] = [
                (
                    Fraction(w.weight) / total,
                    oracle.for_first(w.cost, player),
                    oracle.after(player, w),
                )
                for w in play.ways.values()
            ]
        reach = self._reach({place: {to for *_, to in steps[place]} for place in steps})
        values = self._at_ends()
        for place in steps:
            if all(place in reach[other] for other in reach[place]):
                is_free = not any(cost for other in reach[place] for _, cost, _ in steps[other])
                values[place] = oracle.endless if is_free else oracle.lost
                if not is_free and oracle.best(0, _mean_of_round(steps, place, reach[place])):
                    raise GainsForEver
        for place in steps:
            if any(values.get(other) == oracle.lost for other in reach[place]):
                values[place] = oracle.lost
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
