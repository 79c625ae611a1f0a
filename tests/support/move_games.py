"""Small games of every form, as plain tables, and an oracle that reads only those tables.

The oracle follows the manual, in fractions and with no cut-offs. Of the library it uses only
`Parts` and `State`, as containers. The rules look each state up in a dict, so they fail if they
are ever shown a state that is not the user's own.
"""

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from hypothesis import strategies as st

from minimax import (
    AllParts,
    Alternating,
    Chance,
    Game,
    LastMoveWins,
    Next,
    Objective,
    Parts,
    Split,
    State,
    WinLose,
    Worst,
)

MOST_STATES = 6
NAMES = [
    [*range(-2, 10)],
    [(row, column) for row in range(4) for column in range(3)],
    # The last but one has the fields of a Next.
    [None, frozenset(), frozenset({1, "a"}), "", "x", 0, (), 2.5, b"b", (0,), (0, 1, 1, False), 7],
]
MOVES = [3, 0, "take", None, (1, 2), frozenset({2}), -1]
MOVES_OF_SPLITS = ["take", "pass", ("left", 2), frozenset({2})]  # numbers would be positions
ANSWERS = ["yes", "", 0, 1, "1", None, (0, 1), frozenset({"a"})]
NUMBERS = {
    "int": int,
    "fraction": lambda n: Fraction(n, 3),
    "decimal": lambda n: Decimal(n) / 10,
    "float": lambda n: n / 4,  # sums of quarters are not rounded
}
EACH_PART = "play each part"


class Gloomy(Objective):
    """It falls as the best answer rises, so no cut-off is sound under it."""

    def worth(self, state, move, totals):
        return 2 * max(totals.values()) - min(totals.values())


OBJECTIVES = {
    "worst": Worst(),
    "chance": Chance(),
    "all parts": AllParts(),
    "win or lose": WinLose(),
    "last move": LastMoveWins(),
    "own": Gloomy(),
}


class Way(NamedTuple):
    """One outcome of a move."""

    after: object
    cost: object = None
    weight: object = 1
    again: bool = False
    is_wrapped: bool = False

    def as_given(self):
        if self[1:] == (None, 1, False, False):
            return self.after
        return Next(self.after, cost=self.cost, weight=self.weight, again=self.again)


@dataclass
class Rules:
    objective: str
    players: int
    start: object
    rows: dict  # by state and then by move: a Way, or a dict of them by answer
    cost: object = 0  # a number, or a dict by state, move and answer
    final: object = None  # a number, or a dict by state
    maximize: object = None
    keys: object = None  # by state
    numbers: str = "int"
    is_split: bool = False
    endless: object = None

    def game(self):
        shared = {
            "cost": self.cost_of if isinstance(self.cost, dict) else self.cost,
            "final": self.final_of if isinstance(self.final, dict) else self.final,
            "objective": OBJECTIVES[self.objective],
            "maximize": self.maximize,
            "key": self.key_of if self.keys else None,
            "endless": self.endless,
        }
        if self.is_split:
            split = RivalsByTable if self.players == 2 else SplitByTable
            return Game(0, MOST_STATES, split(self), **shared)
        return Game.from_moves(self.start, self.moves, players=self.players, **shared)

    def moves(self, state):
        for move in self.rows[state]:
            yield move, self.outcome(state, move)

    def outcome(self, state, move):
        ways = self.rows[state][move]
        if isinstance(ways, Way):
            return ways.as_given()
        return {answer: way.as_given() for answer, way in ways.items()}

    def cost_of(self, state, move, answer):
        return self.cost[state, move, answer] if isinstance(self.cost, dict) else self.cost

    def final_of(self, state):
        return self.final[state] if isinstance(self.final, dict) else self.final

    def key_of(self, state):
        return self.keys[state]


class SplitByTable(Split):
    def __init__(self, rules):
        self.rules = rules

    def start(self, lo, hi):
        return self.rules.start

    def is_over(self, state):
        return not self.rules.rows[state]

    def moves(self, state):
        return list(self.rules.rows[state])

    def answers(self, state, move):
        return self.rules.outcome(state, move)


class RivalsByTable(SplitByTable, Alternating):
    pass


def by_answer(ways):
    return {"": ways} if isinstance(ways, Way) else ways


def parts_in(after):
    return list(after) if isinstance(after, Parts) else [after]


@st.composite
def move_games(draw, objective, players, *, is_split=False):
    """State k leads only to earlier ones, but for retries and useless moves."""

    def one_in(count):
        return draw(st.integers(1, count)) == count

    def pick(items):
        return items[draw(st.integers(0, len(items) - 1))]

    def some(items, count):
        first = draw(st.integers(0, len(items) - 1))
        return (items * 2)[first : first + count]

    has_score = objective not in ("win or lose", "last move")
    has_parts = objective in ("all parts", "last move")
    numbers = pick(list(NUMBERS)) if has_score else "int"
    maximize = pick([None, None, False, True]) if has_score else None
    least = 0 if not one_in(3) else -3
    only_pays = players == 1 and not maximize and least == 0
    may_stay = players == 1 and (objective == "chance" or (objective == "worst" and only_pays))
    may_forbid = has_score and one_in(3)

    def amount(may_be_infinite=False):
        if may_be_infinite and one_in(8):
            return math.inf
        return NUMBERS[numbers](draw(st.integers(least, 3)))

    count = pick([4, 3, 2] if objective == "last move" else [MOST_STATES, 5, 4, 3, 1])
    names, has_key = some(pick(NAMES), 2 * count), one_in(4)
    # With a key each state has a twin, whose moves are the same but come in the opposite order.
    twins = [names[2 * k : 2 * k + 1 + has_key] for k in range(count)]
    if is_split:
        twins = [[State(0, k, n) for n in twins[k]] for k in range(count)]

    def way(k, must_leave):
        targets = [state for pair in twins[:k] for state in pair]
        after = pick(targets[::-1])
        if has_parts and not one_in(2):
            after = Parts(*(pick(targets) for _ in range(pick([2, 2, 1, 0]))))
        if may_stay and (only_pays or not must_leave) and one_in(6):
            after = twins[k][0]
        weights = [1, 2, 3, Fraction(1, 2)] + [0] * (not must_leave)
        return Way(
            after,
            amount(may_forbid) if has_score and one_in(2) else None,
            pick(weights) if objective == "chance" else 1,
            players == 2 and objective != "last move" and one_in(4),
            one_in(5),
        )

    def ways(k):
        if one_in(2):
            return way(k, must_leave=True)
        answers = some(ANSWERS, pick([2, 1] if objective == "last move" else [2, 3, 1]))
        sure = pick(range(len(answers)))
        return {answer: way(k, must_leave=n == sure) for n, answer in enumerate(answers)}

    def for_twin(ways, first, twin):
        if isinstance(ways, Way):
            return ways._replace(after=twin) if ways.after == first else ways
        return {answer: for_twin(way, first, twin) for answer, way in ways.items()}

    rows, costs, finals = {}, {}, {}
    has_cost_rule, has_final_rule = has_score and one_in(2), objective != "last move" and one_in(2)
    for k, (first, *others) in enumerate(twins):
        moves = some(MOVES_OF_SPLITS if is_split else MOVES, pick([2, 3, 2, 1, 3, 0]) if k else 0)
        rows[first] = {move: ways(k) for move in moves}
        for twin in others:
            rows[twin] = {move: for_twin(rows[first][move], first, twin) for move in moves[::-1]}
        for move in moves if has_cost_rule else ():
            for answer in [None] if has_parts else by_answer(rows[first][move]):
                costs |= dict.fromkeys([(s, move, answer) for s in twins[k]], amount(may_forbid))
        if has_final_rule:
            final = amount(may_forbid and players == 1) if has_score else pick([-1, 0, 1])
            finals |= dict.fromkeys(twins[k], final)

    start = twins[-1][-1]
    if has_parts and one_in(3):
        start = Parts(*[start, pick(list(rows)), twins[0][0]][: pick([2, 3, 1, 0])])
    cost, final = 0, None
    if has_score:
        cost, final = amount(), amount() if one_in(2) else None
    elif objective == "win or lose":
        final = pick([None, 1, 0, -1])
    keys = {state: k for k, pair in enumerate(twins) for state in pair} if has_key else None
    cost, final = costs or cost, finals or final
    return Rules(objective, players, start, rows, cost, final, maximize, keys, numbers, is_split)


FORMS = {
    "worst": move_games("worst", 1),
    "worst for two": move_games("worst", 2),
    "chance": move_games("chance", 1),
    "chance for two": move_games("chance", 2),
    "all parts": move_games("all parts", 1),
    "win or lose": move_games("win or lose", 2),
    "last move": move_games("last move", 2),
    "own": st.one_of(move_games("own", 1), move_games("own", 2)),
    "split": st.one_of(move_games(name, 1, is_split=True) for name in ("worst", "chance")),
    "split for two": st.one_of(
        move_games(name, 2, is_split=True) for name in ("win or lose", "worst", "chance")
    ),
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


class Oracle:
    def __init__(self, rules):
        self.rules, self.objective = rules, rules.objective
        self.has_rival, self.gains = rules.players == 2, rules.maximize
        if self.gains is None:
            self.gains = self.objective == "win or lose" or (self.has_rival and not rules.is_split)
        self.lost = -math.inf if self.gains else math.inf
        self.best, self.worst = (max, min) if self.gains else (min, max)
        self.start = rules.start
        if self.objective == "last move":
            self.start = self._table(parts_in(rules.start))
        self.states = list(dict.fromkeys([self.start, *rules.rows]))
        self._values, self._lengths, self._plays = {}, {}, {}

    # ---- The rules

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
                stays = [way.after == state for way in play.ways.values()]
                if not (any(stays) if self.objective == "worst" else stays and all(stays)):
                    yield move, play

    def _play(self, state, move, ways):
        if self.objective == "all parts":
            named = [way.cost for way in ways.values() if way.cost is not None]
            if len(named) < len(ways):
                named.append(self.rules.cost_of(state, move, None))
            parts = [part for way in ways.values() for part in parts_in(way.after)]
            return Play(sum(map(exactly, named)), {n: Way(p, 0) for n, p in enumerate(parts)})
        priced = {}
        for answer, way in ways.items():
            if way.weight:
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
        return not isinstance(state, Parts) and not self.rules.rows[state]

    def final(self, state):
        final = self.rules.final_of(state)
        if final is None:
            return -1 if self.objective == "win or lose" else 0
        return self.lost if final == math.inf else exactly(final)

    def next_player(self, player, way):
        return 3 - player if self.has_rival and not way.again else player

    def for_first(self, amount, player):
        return -amount if player == 2 and self.objective != "last move" else amount

    def is_retry(self, state, way):
        return self.objective == "chance" and way.after == state

    # ---- Values

    def worth(self, state, play, value_after=None):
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
        if self.objective == "chance":
            onward = sum(way.weight for way in ways if not self.is_retry(state, way))
            return sum(way.weight * t for way, t in zip(ways, totals, strict=True)) / onward
        if self.objective in ("all parts", "last move"):
            return play.fee + sum(totals)
        return 2 * max(totals) - min(totals) if self.objective == "own" else self.worst(totals)

    def options(self, state):
        listed = {} if self.is_over(state) else self.listed(state)
        return {move: self.worth(state, play) for move, play in listed.items()}

    def value(self, state):
        if self.objective == "last move":
            return self._grundy(parts_in(state))
        if state not in self._values:
            options = self.options(state).values()
            is_over = self.is_over(state)
            self._values[state] = (
                self.final(state) if is_over else self.best(options, default=self.lost)
            )
        return self._values[state]

    def _grundy(self, parts):
        """From the whole table, so that adding parts by exclusive or is tested and not assumed."""
        live = sorted((part for part in parts if self.rules.rows[part]), key=repr)
        if (table := Parts(*live)) not in self._values:
            left = {self.value(play.ways[""].after) for play in self.plays(table).values()}
            self._values[table] = min(set(range(len(left) + 1)) - left)
        return self._values[table]

    def value_by(self, rule, state, player=1):
        """What a rule is worth to the player to move, against the best replies."""
        if self.is_over(state):
            return self.final(state)

        def value_after(way):
            return self.value_by(rule, way.after, self.next_player(player, way))

        plays = self.plays(state)
        plays = [plays[rule(state)]] if player == 1 and plays else plays.values()
        worths = [self.worth(state, play, value_after) for play in plays]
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
        best = self.best_moves(state)
        if self.objective == "win or lose" and self.value(state) == 1:
            best = [move for move in best if self._ends_game(self.plays(state)[move])] or best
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
