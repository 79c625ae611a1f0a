"""The manual's definition of a game's value, in fractions. It calls only the game's own rules."""

import math
from fractions import Fraction

from minimax import AllParts, Expected, Worst


def exact(number):
    return number if number in (math.inf, -math.inf) else Fraction(number)


class Oracle:
    def __init__(self, game):
        self.game, self.known = game, {}
        self.lost = -math.inf if game.maximize else math.inf
        self.best, self.worst = (max, min) if game.maximize else (min, max)

    def value(self, state):
        if state not in self.known:
            self.known[state] = self.judge(state)
        return self.known[state]

    def judge(self, state):
        if self.game.split.is_over(state):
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
            if list(following.values()) != [state]
        }

    def answers(self, state, move):
        return {a: s for a, s in self.game.split.answers(state, move).items() if s.lo <= s.hi}

    def worth(self, state, move, answers):
        game, objective = self.game, self.game.objective
        paid = [None] if type(objective) is AllParts else answers
        costs = {answer: exact(game.cost(state, move, answer)) for answer in paid}
        if math.inf in costs.values():
            return self.lost
        values = {answer: self.value(after) for answer, after in answers.items()}
        if self.lost in values.values():
            return self.lost
        if type(objective) is AllParts:
            return costs[None] + sum(values.values())
        totals = {answer: costs[answer] + values[answer] for answer in answers}
        if type(objective) is Worst:
            return self.worst(totals.values())
        if type(objective) is Expected:
            weight = self.weight if self.weight(state) else lambda part: part.hi - part.lo + 1
            return sum(weight(answers[a]) * totals[a] for a in answers) / Fraction(weight(state))
        return objective.worth(state, move, totals)

    def weight(self, state):
        game = self.game
        prior = game.objective.prior or [1] * (game.hi - game.lo + 1)
        return sum(map(Fraction, prior[state.lo - game.lo : state.hi - game.lo + 1]))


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
