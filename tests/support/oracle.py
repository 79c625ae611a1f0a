"""The manual's definition of a game's value and best move, in fractions and with no cut-offs.

It shares no code with the library, whose classes serve only as containers and as names.
"""

import functools
import math
from fractions import Fraction
from typing import NamedTuple

from minimax import (
    AllParts,
    Alternating,
    Chance,
    Expected,
    Game,
    LastMoveWins,
    Parts,
    State,
    WinLose,
    Worst,
)
from tests.support.exhaustive import Exhaustive
from tests.support.graphs import Way, by_answer, parts_in

EACH_PART = "play each part"
OBJECTIVE_NAMES = {
    Worst: "worst",
    Chance: "chance",
    Expected: "expected",
    AllParts: "all parts",
    WinLose: "win or lose",
    LastMoveWins: "last move",
}


def exactly(number):
    return number if number in (math.inf, -math.inf) else Fraction(number)


class Play(NamedTuple):
    """A move: what it costs once, and the ways that can happen, with their costs filled in."""

    fee: object
    ways: dict

    @property
    def is_forbidden(self):
        return math.inf in (self.fee, *(way.cost for way in self.ways.values()))


class _Rows(dict):
    """A split's rows, each read when it is first wanted."""

    def __init__(self, read):
        self.read = read

    def __missing__(self, state):
        self[state] = self.read(state)
        return self[state]


class SplitGraph:
    """Reads a game with any split as a `GameGraph`, by calling only the game's own rules."""

    is_split, has_cycles, endless = True, False, None

    def __init__(self, game):
        self.game, self.start, self.maximize = game, game.start, game.maximize
        self.players = 1 + isinstance(getattr(game.split, "split", game.split), Alternating)
        self.objective = OBJECTIVE_NAMES.get(type(game.objective), "own")
        self.rows, self.is_over, self.cost_of = _Rows(self._row), game.split.is_over, game.cost

    def final_of(self, state):
        return self.game.final(state) if callable(self.game.final) else self.game.final

    def worth(self, state, move, totals):
        return self.game.objective.worth(state, move, totals)

    def _row(self, state):
        moves = () if self.is_over(state) else self.game.split.moves(state)
        return {move: self._ways(state, move) for move in moves}

    def _ways(self, state, move):
        answers = self.game.split.answers(state, move)
        may_be_empty = self.players == 2 and self.objective != "last move"
        return {
            answer: Way(after, weight=self._weight(state, move, answer, after))
            for answer, after in ({"": answers} if isinstance(answers, State) else answers).items()
            if may_be_empty or after.lo <= after.hi
        }

    def _weight(self, state, move, answer, after):
        if self.objective == "expected":  # where the prior rules out every secret, all are alike
            return self._mass(after) if self._mass(state) else after.hi - after.lo + 1
        weight = getattr(self.game.objective, "weight", None)
        return Fraction(weight(state, move, answer)) if weight else 1

    def _mass(self, state):
        game = self.game
        prior = game.objective.prior or [1] * (game.hi - game.lo + 1)
        return sum(map(Fraction, prior[state.lo - game.lo : state.hi - game.lo + 1]))


class Oracle:
    """Judges a `GameGraph`, or a `Game` with a split.

    A *place* is a state and the player to move. The value of a state is as the player to move sees
    it, and that of a place as player 1 does.
    """

    def __init__(self, rules):
        rules = SplitGraph(rules) if isinstance(rules, Game) else rules
        self.rules, self.objective = rules, rules.objective
        self.has_rival, self.gains = rules.players == 2, rules.maximize
        if self.gains is None:
            self.gains = self.objective == "win or lose" or (self.has_rival and not rules.is_split)
        self.lost = -math.inf if self.gains else math.inf
        self.best, self.worst = (max, min) if self.gains else (min, max)
        self.endless = exactly(rules.endless or 0)
        if rules.endless is None and not self.has_rival:
            self.endless = self.lost
        self.start = rules.start
        if self.objective == "last move":
            self.start = self._table(parts_in(rules.start))
        self._values, self._lengths, self._plays = {}, {}, {}

    # ---- The rules

    @property
    def states(self):
        """Every state of a graph; of a split, those that have been looked at."""
        return list(dict.fromkeys([self.start, *self.rules.rows]))

    @functools.cached_property
    def places(self):
        """Those that play can reach."""
        places = [(self.start, 1)]
        for state, player in places:
            for play in self.plays(state).values():
                following = (self.after(player, way) for way in play.ways.values())
                places += (place for place in dict.fromkeys(following) if place not in places)
        return places

    def listed(self, state):
        """Each move but the useless ones."""
        if state not in self._plays:
            self._plays[state] = dict(self._list(state))
        return self._plays[state]

    def plays(self, state):
        return {move: play for move, play in self.listed(state).items() if not play.is_forbidden}

    def _list(self, state):
        if self.objective == "last move":
            yield from self._list_on_table(state)
        elif isinstance(state, Parts):
            yield EACH_PART, Play(0, {n: Way(part, 0) for n, part in enumerate(state)})
        else:
            for move, ways in self.rules.rows[state].items():
                play = self._play(state, move, by_answer(ways))
                if not self._is_useless(state, play):
                    yield move, play

    def _is_useless(self, state, play):
        stays = [way.after == state for way in play.ways.values()]
        if self.endless != self.lost or not any(stays):
            return False
        if self.objective == "worst" and not self.gains:
            return True
        gain = sum(way.weight * way.cost for way in play.ways.values()) * (1 if self.gains else -1)
        is_one = len(stays) == 1 or self.objective == "chance"
        return all(stays) and is_one and (self.rules.is_split or gain <= 0)

    def _play(self, state, move, ways):
        if self.objective == "all parts":
            named = [way.cost for way in ways.values() if way.cost is not None]
            if len(named) < len(ways):
                named.append(self.rules.cost_of(state, move, None))
            parts = [part for way in ways.values() for part in parts_in(way.after)]
            return Play(sum(map(exactly, named)), {n: Way(p, 0) for n, p in enumerate(parts)})
        priced = {}
        for answer, way in ways.items():
            if way.weight or self.objective != "chance":
                cost = self.rules.cost_of(state, move, answer) if way.cost is None else way.cost
                priced[answer] = way._replace(cost=exactly(cost))
        return Play(0, priced)

    def _list_on_table(self, table):
        parts = parts_in(table)
        for at, part in enumerate(parts):
            for move, ways in self.rules.rows[part].items() if part not in parts[:at] else ():
                pieces = [p for way in by_answer(ways).values() for p in parts_in(way.after)]
                after = self._table(parts[:at] + pieces + parts[at + 1 :])
                yield (
                    (part, move) if isinstance(table, Parts) else move,
                    Play(0, {"": Way(after, 0)}),
                )

    @staticmethod
    def _table(parts):
        return parts[0] if len(parts) == 1 else Parts(*parts)

    def is_over(self, state):
        if self.has_rival:
            return not self.plays(state)
        return not isinstance(state, Parts) and self.rules.is_over(state)

    def final(self, state):
        final = self.rules.final_of(state)
        if final is None:
            return -1 if self.objective == "win or lose" else 0
        return self.lost if final == math.inf else exactly(final)

    def next_player(self, player, way):
        return 3 - player if self.has_rival and not way.again else player

    def after(self, player, way):
        return way.after, self.next_player(player, way)

    def for_first(self, amount, player):
        return -amount if player == 2 and self.objective != "last move" else amount

    def is_retry(self, state, way):
        return self.objective == "chance" and way.after == state and self.endless == self.lost

    # ---- Values

    def worth(self, state, move, value_after=None):
        play = self.listed(state)[move]
        value_after = value_after or (lambda way: self.value(way.after))
        if play.is_forbidden:
            return self.lost
        ways = list(play.ways.values())
        rests = [0 if self.is_retry(state, way) else value_after(way) for way in ways]
        if self.lost in rests:
            return self.lost
        totals = [
            way.cost + self.for_first(rest, self.next_player(1, way))
            for way, rest in zip(ways, rests, strict=True)
        ]
        if self.objective in ("chance", "expected"):  # a retry is paid for, and then rolled again
            onward = sum(Fraction(way.weight) for way in ways if not self.is_retry(state, way))
            return sum(way.weight * t for way, t in zip(ways, totals, strict=True)) / onward
        if self.objective in ("all parts", "last move"):
            return play.fee + sum(totals)
        if self.objective == "own":
            return self.rules.worth(state, move, dict(zip(play.ways, totals, strict=True)))
        return self.worst(totals)

    def options(self, state):
        listed = {} if self.is_over(state) else self.listed(state)
        return {move: self.worth(state, move) for move in listed}

    def value(self, state):
        if self.objective == "last move":
            return self._grundy(parts_in(state))
        if self.rules.has_cycles:
            player = 1 if (state, 1) in self.places else 2
            return self.for_first(self._optimum[state, player], player)
        if state not in self._values:
            options = self.options(state).values()
            is_over = self.is_over(state)
            self._values[state] = (
                self.final(state) if is_over else self.best(options, default=self.lost)
            )
        return self._values[state]

    def values(self, fixed):
        """The value of each place of a game with cycles, if the moves in ``fixed`` must be made.

        Two players with dice need the moves of one of them fixed, and so have no `value`.
        """
        return Exhaustive(self).values(fixed)

    @functools.cached_property
    def _optimum(self):
        return self.values({})

    def _grundy(self, parts):
        """From the whole table, so that adding parts by exclusive or is tested and not assumed."""
        live = sorted((part for part in parts if self.rules.rows[part]), key=repr)
        if (table := Parts(*live)) not in self._values:
            left = {self.value(play.ways[""].after) for play in self.plays(table).values()}
            self._values[table] = min(set(range(len(left) + 1)) - left)
        return self._values[table]

    def value_by(self, rule, state, player=1):
        """What player 1's rule is worth to the player to move, against the best replies."""
        if self.rules.has_cycles:
            fixed = {(s, p): rule(s) for s, p in self.places if p == 1 and self.plays(s)}
            return self.for_first(self.values(fixed)[state, player], player)
        if self.is_over(state):
            return self.final(state)

        def value_after(way):
            return self.value_by(rule, way.after, self.next_player(player, way))

        moves = [rule(state)] if player == 1 and self.plays(state) else self.plays(state)
        worths = [self.worth(state, move, value_after) for move in moves]
        if self.objective == "last move":
            return int(0 in worths)
        return self.best(worths, default=self.lost)

    # ---- Moves

    def best_moves(self, state):
        value, options = self.value(state), self.options(state)
        if self.objective == "last move":
            return [move for move in options if options[move] == 0 or value == 0]
        return [move for move in options if options[move] == value]

    def move(self, state):
        """Of the best moves: a win at once; of positions, the nearest the middle; or the first."""
        best = self.best_moves(state)
        if self.objective == "win or lose" and self.value(state) == 1:
            best = [move for move in best if self._ends_game(self.plays(state)[move])] or best
        if self.rules.is_split and all(type(move) is int for move in best):
            return min(best, key=lambda move: (abs(2 * move - state.lo - state.hi), move))
        return best[0]

    def _ends_game(self, play):
        return all(self.is_over(way.after) for way in play.ways.values())

    def shortest_move(self, state):
        lengths = self._lengths_by_move(state)
        return (max if self._is_losing(state) else min)(lengths, key=lengths.get)

    def _lengths_by_move(self, state):
        if state not in self._lengths:
            plays = {move: self.plays(state)[move] for move in self.best_moves(state)}
            self._lengths[state] = {
                move: 1 + max(map(self._length, self._onward(state, play)), default=0)
                for move, play in plays.items()
            }
        return self._lengths[state]

    def _onward(self, state, play):
        return [way.after for way in play.ways.values() if not self.is_retry(state, way)]

    def _length(self, state):
        if self.is_over(state):
            return 0
        return self._lengths_by_move(state)[self.shortest_move(state)]

    def _is_losing(self, state):
        value = self.value(state)
        if self.objective == "last move":
            return value == 0
        return self.has_rival and (value < 0 if self.gains else value > 0)
