"""The manual's definition of a game's value, in fractions. It calls only the game's own rules."""

import functools
import itertools
import math
from fractions import Fraction

from minimax import AllParts, Alternating, Chance, Expected, State, Worst


def exact(number):
    return number if number in (math.inf, -math.inf) else Fraction(number)


def named(answers):
    return {"": answers} if isinstance(answers, State) else answers


class Oracle:
    def __init__(self, game):
        self.game, self.known = game, {}
        self.lost = -math.inf if game.maximize else math.inf
        self.best, self.worst = (max, min) if game.maximize else (min, max)
        self.has_rival = isinstance(getattr(game.split, "split", game.split), Alternating)

    def value(self, state):
        if state not in self.known:
            self.known[state] = self.judge(state)
        return self.known[state]

    def is_over(self, state):
        if self.game.split.is_over(state):
            return True
        return self.has_rival and set(self.options(state).values()) <= {self.lost}

    def judge(self, state):
        if self.is_over(state):
            return self.final(state)
        return self.best(self.options(state).values(), default=self.lost)

    def final(self, state):
        return exact(self.game.final(state) if callable(self.game.final) else self.game.final)

    def move(self, state):
        """The best move: of positions the nearest the middle, then the lower; else the first."""
        ties = [move for move, worth in self.options(state).items() if worth == self.value(state)]
        if all(type(move) is int for move in ties):
            ties.sort(key=lambda move: (abs(move - Fraction(state.lo + state.hi, 2)), move))
        return ties[0]

    def options(self, state):
        answers = {move: self.answers(state, move) for move in self.game.split.moves(state)}
        return {
            move: self.worth(state, move, following)
            for move, following in answers.items()
            if set(following.values()) != {state}
        }

    def answers(self, state, move):
        return {
            answer: after
            for answer, after in named(self.game.split.answers(state, move)).items()
            if (self.has_rival or after.lo <= after.hi) and self.odds(state, move, answer)
        }

    def odds(self, state, move, answer):
        weight = getattr(self.game.objective, "weight", None)
        return Fraction(weight(state, move, answer)) if weight else 1

    def worth(self, state, move, answers):
        game, objective = self.game, self.game.objective
        paid = [None] if type(objective) is AllParts else answers
        costs = {answer: exact(game.cost(state, move, answer)) for answer in paid}
        if math.inf in costs.values():
            return self.lost
        onward = [a for a in answers if type(objective) is not Chance or answers[a] != state]
        values = {answer: self.value(answers[answer]) for answer in onward}
        if self.lost in values.values():
            return self.lost
        if type(objective) is AllParts:
            return costs[None] + sum(values.values())
        totals = {a: costs[a] + values.get(a, 0) * (-1 if self.has_rival else 1) for a in answers}
        if type(objective) is Worst:
            return self.worst(totals.values())
        if type(objective) is Chance:  # a retry is paid for, and then the dice are rolled again
            odds = {answer: self.odds(state, move, answer) for answer in answers}
            return sum(odds[a] * totals[a] for a in answers) / sum(odds[a] for a in onward)
        if type(objective) is Expected:
            weight = self.weight if self.weight(state) else lambda part: part.hi - part.lo + 1
            return sum(weight(answers[a]) * totals[a] for a in answers) / Fraction(weight(state))
        return objective.worth(state, move, totals)

    def weight(self, state):
        game = self.game
        prior = game.objective.prior or [1] * (game.hi - game.lo + 1)
        return sum(map(Fraction, prior[state.lo - game.lo : state.hi - game.lo + 1]))


class TableOracle:
    """Last-move-wins by trying every move on the whole table, with no theory of sums."""

    def __init__(self, split):
        self.split = split
        self.wins = functools.cache(self.wins)

    def following(self, table):
        for at, part in enumerate(table):
            for move in () if self.split.is_over(part) else self.split.moves(part):
                left = named(self.split.answers(part, move)).values()
                yield (*table[:at], *(p for p in left if p.lo <= p.hi), *table[at + 1 :])

    def wins(self, table, heap=0):
        """Whether the mover wins, with a heap of Nim beside the table."""
        in_table = any(not self.wins(after, heap) for after in self.following(table))
        return in_table or any(not self.wins(table, smaller) for smaller in range(heap))

    def grundy(self, table):
        return next(heap for heap in itertools.count() if not self.wins(table, heap))


class CyclicOracle(Oracle):
    """Starts from "every state is lost" and improves until nothing changes."""

    def __init__(self, game):
        super().__init__(game)
        self.value(game.start)
        before = None
        while before != self.known:
            before = dict(self.known)
            for state in before:
                self.known[state] = self.judge(state)

    def value(self, state):
        return self.known.setdefault(state, self.lost)
