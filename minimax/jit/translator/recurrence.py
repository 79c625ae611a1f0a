"""The recurrence and the referee's checks, in the subset that is compiled.

It is only ever translated. An ``assert`` leaves, None is the worth of a move that is not made or
the value of a lost state, and ``memory`` is the kernel's table.
"""

# mypy: allow-untyped-defs, allow-untyped-calls
from operator import index
from typing import Any

from minimax.model.amounts import add, averageable, checked, negate
from minimax.model.split import by_name
from minimax.model.state import State, is_position, off_centre


class Recurrence:
    def __init__(self, referee: Any, memory: Any) -> None:
        self.referee, self.game, self.memory = referee, referee.game, memory
        self.split, self.answer_cost = referee.game.split, referee.answer_cost()
        self.zero = referee.as_value(0)
        self.has_final_rule = callable(referee.game.final)
        self.counts_nim = referee.has_rival and not referee.is_margin

    def value(self, state):
        if self.split.is_over(state):
            return self.final(state)
        best, rank, has_move = self.zero, None, False
        nimbers = self.memory.new_set() if self.counts_nim else None
        for offered in self.split.moves(state):
            move = self.memory.hashable(offered)
            worth = self.memory.by_place(self.worth, state, move)
            if worth is None:
                continue
            # Which of two equal worths is kept matters only if they are of different kinds.
            is_ranked = self.memory.is_mixed and is_position(move)
            its_rank = off_centre(state, move) if is_ranked else None
            if self.counts_nim:
                self.memory.add_to(nimbers, worth)
            elif (
                not has_move
                or (worth > best if self.game.maximize else worth < best)
                or (its_rank is not None and rank is not None and worth == best and its_rank < rank)
            ):
                best, rank = worth, its_rank
            has_move = True
        if not has_move:
            return self.final(state) if self.referee.has_rival else None
        return self.memory.least_missing(nimbers) if self.counts_nim else best

    def final(self, state):
        final = self.game.final
        amount = self.finite(checked(final(state) if self.has_final_rule else final, ""))
        return None if amount is None else self.referee.as_value(amount)

    def finite(self, amount):
        amount = self.memory.unless_infinite(amount)
        assert amount is not None or not self.referee.has_rival
        return amount

    def worth(self, state, move):
        referee = self.referee
        branches = {}
        for answer, given in by_name(self.split.answers(state, move)).items():
            assert type(answer) is str
            assert isinstance(given, State)
            after = State(index(given.lo), index(given.hi), given.extra)
            is_possible = referee.has_rival or after.lo <= after.hi
            if is_possible and (not referee.can_happen or referee.can_happen(state, move, answer)):
                assert (after.lo >= state.lo and after.hi <= state.hi) or after.lo > after.hi
                self.memory.hashable(after.extra)
                cost = self.memory.unless_infinite(
                    checked(self.answer_cost(state, move, answer), "")
                )
                if cost is None:
                    return None
                branches[answer] = answer, cost, after
        may_stay = not referee.has_rival and (
            len(branches) == 1 or (referee.solves_retries and branches)
        )
        if may_stay and all(after == state for _, _, after in branches.values()):
            return None
        fee = self.memory.unless_infinite(
            referee.fee(self.game.cost, state, move, branches.values())
        )
        if fee is None:
            return None
        amount = self.weigh(state, move, branches.values())
        return None if amount is None else add(fee, amount)

    def weigh(self, state, move, branches):
        referee = self.referee
        totals = {}
        for answer, cost, after in branches:
            is_retry = referee.solves_retries and after == state
            rest = 0 if is_retry else self.value_of(after)
            if rest is None:
                return None
            totals[answer] = add(cost, negate(rest) if referee.is_margin else rest)
        amount = self.finite(checked(referee.objective.worth(state, move, totals), ""))
        if amount is None or not referee.solves_retries:
            return amount
        chances, onward = referee.chances_of(state, move, totals), averageable(0)
        for answer, _, after in branches:
            if after != state:
                onward += averageable(chances[answer])
        retries = any(after == state for _, _, after in branches)
        return averageable(amount) / onward if retries else amount

    def value_of(self, state):
        if self.referee.has_rival and state.lo > state.hi:  # which has no place in the table
            assert self.split.is_over(state)
            return self.final(state)
        return self.memory.value_of(state)
