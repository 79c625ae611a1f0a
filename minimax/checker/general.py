"""Checks bounds on states, each by one step of the recurrence from bounds on its successors."""

import operator
from functools import reduce
from itertools import count
from typing import Any, NamedTuple

from minimax import clock
from minimax.checker.rules import LOST, CheckerRules, Option, Outcome, exactly
from minimax.errors import ProofError
from minimax.model.amounts import is_infinite, show
from minimax.model.definition import Definition, Stakes
from minimax.model.objectives.base import Picker
from minimax.model.outcomes import states_in
from minimax.model.proofs import Claim, GeneralProof, Says, name_of
from minimax.model.state import AnyState

OPPOSITE = {Says.ACHIEVES: Says.CANNOT_BEAT, Says.CANNOT_BEAT: Says.ACHIEVES}


class Support(NamedTuple):
    """A bound on what follows an outcome, for the player who moved."""

    outcome: Outcome
    rest: Any  # infinite if nothing is known, or if the game is lost
    claim: Claim | None  # None where the rules imply the bound


def may_go_round(rules: CheckerRules, says: Says, gain: Any, step: Any) -> bool:
    """Whether a claim of ``gain`` holds of endless play in which each step gains ``step``.

    If so, the claim may be justified by one of its own rank.
    """
    if step < 0 and says is Says.CANNOT_BEAT and not rules.game.has_rival:
        return True  # the player pays without end
    if step != 0 or rules.game.has_parts or (rules.game.has_rival and rules.endless != 0):
        return False
    return bool(gain <= rules.endless if says is Says.ACHIEVES else gain >= rules.endless)


def needs_no_rank(rules: CheckerRules, says: Says, gain: Any, step: Any) -> bool:
    """Whether a lone player's upper bound may be justified by a claim of any rank.

    It may if endless play loses. It also may across a costly step, since repeating that step costs
    without limit; but only if the bound is finite, which shows that no cycle wins the cost back.
    """
    is_alone = says is Says.CANNOT_BEAT and not rules.game.has_rival
    return is_alone and (rules.endless == LOST or (step < 0 and gain != LOST))


class GeneralChecker:
    def __init__(self, game: Definition, proof: GeneralProof) -> None:
        self.rules, self._value = CheckerRules(game), exactly(proof.value)
        self._claims = {(claim.state, claim.says): claim for claim in proof.claims}
        self.used: dict[tuple[int, AnyState], Claim] = {}  # by number, and the state it is used for
        self._waiting: list[tuple[Claim, AnyState]] = []

    def check(self) -> None:
        """Check the value against the claims on the start, and then each claim that is used."""
        rules = self.rules
        parts = [Outcome("", 0, part, False, 1) for part in states_in(rules.game.start)]
        for says in [Says.EQUALS] if rules.game.stakes is Stakes.LAST_MOVE else OPPOSITE:
            supports = self._use([self._support(says, part) for part in parts])
            wanted = self._value if says is Says.EQUALS else rules.sign * self._value
            if is_infinite(wanted) or self._total(says, 0, supports) != wanted:
                numbers = [str(support.claim.number) for support in supports if support.claim]
                shows = f"Claim {', '.join(numbers)} doesn't show" if numbers else "No claim shows"
                raise ProofError(f"{shows} that this game's start is worth {show(self._value)}.")
        for checked in count():
            if not self._waiting:
                return
            clock.check_deadline(f"{checked:,} claims checked" if not checked % 256 else None)
            self.reasons(*self._waiting.pop())

    def reasons(self, claim: Claim, state: AnyState) -> list[tuple[Option, list[Support]]]:
        """Check a claim, and return each move that it covers with the bounds that justify it."""
        options = list(self.rules.options(state))
        if claim.says is Says.ACHIEVES:
            options = [option for option in options if name_of(option.move) == claim.move][:1]
        if not options:
            raise self._failure(claim, f"its move {claim.move} can't be made")
        has_adversary = self.rules.game.picker is Picker.ADVERSARY
        step = self._by_worst_answer if has_adversary else self._by_all_answers
        reasons = []
        for option in options:
            if (supports := step(claim, option)) is None:
                problem = "is not accounted for by the claims that it may rest on"
                raise self._failure(claim, f"the move {name_of(option.move)} {problem}")
            reasons.append((option, self._use(supports)))
        if claim.says is Says.EQUALS:
            left = {self._total(claim.says, 0, supports) for _, supports in reasons}
            if claim.amount != next(number for number in count() if number not in left):
                raise self._failure(claim, "that is not the least number that no move leaves")
        return reasons

    def _by_worst_answer(self, claim: Claim, option: Option) -> list[Support] | None:
        """A move achieves an amount if every answer does, and can't beat it if one answer can't."""
        supports = []
        for outcome in option.outcomes:
            by_rules = Support(outcome, self._by_rules(claim.says, outcome), None)
            for support in by_rules, self._support(claim.says, outcome):
                total = self._total(claim.says, 0, [support])
                if self._holds(claim, total) and self._may_rest_on(claim, support):
                    supports.append(support)
                    break
            if supports and claim.says is Says.CANNOT_BEAT:
                return supports
        return supports if len(supports) == len(option.outcomes) else None

    def _by_all_answers(self, claim: Claim, option: Option) -> list[Support] | None:
        """For a mean, a sum of parts, or their Grundy number."""
        supports = [self._support(claim.says, outcome) for outcome in option.outcomes]
        has_dice = self.rules.game.picker is Picker.DICE
        if claim.says is Says.CANNOT_BEAT and not self.rules.game.has_rival:
            # One lost answer or part loses the whole move. With dice its claim must rank lower: a
            # state that may return to itself would otherwise prove itself lost, though play ends.
            for lost in (support for support in supports if support.rest == LOST):
                if self._is_below(lost, claim) or (not has_dice and self._may_rest_on(claim, lost)):
                    return [lost]
        if any(is_infinite(support.rest) for support in supports):
            return None
        total = self._total(claim.says, option.gain, supports)
        is_founded = all(self._may_rest_on(claim, support) for support in supports)
        if has_dice:
            # An answer of positive probability occurs sooner or later, so one successor of lower
            # rank is enough.
            is_founded |= any(self._is_below(support, claim) for support in supports)
            least = min(outcome.gain for outcome in option.outcomes)
            is_founded |= needs_no_rank(self.rules, claim.says, self._gain(claim), least)
            # If the bound holds strictly, repeating the move would build up an unbounded surplus.
            is_founded |= self.rules.game.has_rival and total != self._gain(claim)
        return supports if is_founded and self._holds(claim, total) else None

    # ---- Bounds

    def _support(self, says: Says, outcome: Outcome) -> Support:
        """The bound on a successor: its claim if it has one, or else what the rules imply."""
        wanted = OPPOSITE[says] if outcome.passes_turn else says
        claim = self._claims.get((name_of(outcome.after), wanted))
        if claim is None or self.rules.end(outcome.after) is not None:
            return Support(outcome, self._by_rules(says, outcome), None)
        gain = self._gain(claim)
        return Support(outcome, -gain if outcome.passes_turn else gain, claim)

    def _by_rules(self, says: Says, outcome: Outcome) -> Any:
        if (end := self.rules.end(outcome.after)) is not None:
            return -end if outcome.passes_turn else end
        least, most = self.rules.range
        return least if says is Says.ACHIEVES else most

    def _gain(self, claim: Claim) -> Any:
        amount = claim.amount if is_infinite(claim.amount) else exactly(claim.amount)
        return amount if claim.says is Says.EQUALS else self.rules.sign * amount

    def _total(self, says: Says, gain: Any, supports: list[Support]) -> Any:
        if infinite := [support.rest for support in supports if is_infinite(support.rest)]:
            return min(infinite) if says is Says.ACHIEVES else max(infinite)
        if says is Says.EQUALS:
            return reduce(operator.xor, (int(support.rest) for support in supports), 0)
        return gain + sum(s.outcome.share * (s.outcome.gain + s.rest) for s in supports)

    def _holds(self, claim: Claim, total: Any) -> bool:
        if claim.says is Says.ACHIEVES:
            return bool(total >= self._gain(claim))
        return claim.says is Says.EQUALS or bool(total <= self._gain(claim))

    # ---- Well-foundedness: claims form no cycle, unless they also hold of endless play

    def _is_below(self, support: Support, claim: Claim) -> bool:
        return support.claim is None or support.claim.rank < claim.rank

    def _may_rest_on(self, claim: Claim, support: Support) -> bool:
        gain, step = self._gain(claim), support.outcome.gain
        if self._is_below(support, claim) or needs_no_rank(self.rules, claim.says, gain, step):
            return True
        is_level = support.claim is not None and support.claim.rank == claim.rank
        return is_level and may_go_round(self.rules, claim.says, gain, step)

    def _use(self, supports: list[Support]) -> list[Support]:
        for outcome, _, claim in supports:
            if claim and (claim.number, outcome.after) not in self.used:
                self.used[claim.number, outcome.after] = claim
                self._waiting.append((claim, outcome.after))
        return supports

    def _failure(self, claim: Claim, problem: str) -> ProofError:
        return ProofError(f"Claim {claim.number}, on the state {claim.state}, fails: {problem}.")
