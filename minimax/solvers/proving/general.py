"""Builds the proof of any game: bounds on states, from the start down, as far as they are needed.

A *claim* is one bound on one state's value. It is justified by bounds on the state's successors,
each of which is given by the rules or becomes a claim in turn. Ranks then show that no claim is
justified by itself, unless that is sound. docs/theory.md has the argument.
"""

import re
from collections import deque
from itertools import islice
from typing import Any, TypeAlias

from minimax import clock
from minimax.checker.general import OPPOSITE, may_go_round, needs_no_rank
from minimax.checker.rules import LOST, CheckerRules, Option, Outcome, exactly
from minimax.errors import ProofError, TooLarge
from minimax.model.amounts import is_infinite
from minimax.model.definition import Definition, Stakes
from minimax.model.objectives.base import Picker
from minimax.model.outcomes import states_in
from minimax.model.policy import Policy
from minimax.model.proofs import Claim, GeneralProof, Says, name_of
from minimax.model.recurrence import name_state
from minimax.model.state import AnyState
from minimax.solvers.proving.ranking import Need, ranked
from minimax.tuning import tuning

Topic: TypeAlias = tuple[
    AnyState, Says
]  # a claim's state, and whether it bounds from below or above

MOST_CLAIMS = 500_000
FEW_SECRETS = 50  # a claim on no more than these is quick to check
SECRETS_AN_ANSWER = 5
ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+>")  # as in the repr that Python gives any object
NO_RANK = (
    "Play can come back to {}, in a way that a proof can't rule on: endless play favours one of "
    "two players, or the dice lead into a cycle that is lost, or its costs and gains cancel."
)


class GeneralProver:
    """Amounts are gains to the player to move, as they are for the checker."""

    def __init__(self, game: Definition, policy: Policy) -> None:
        self._game, self._policy, self._rules = game, policy, CheckerRules(game)
        self._has_adversary = self._game.picker is Picker.ADVERSARY
        self._tries_every_answer = False

    def prove(self) -> GeneralProof:
        ranks = self._ranked_claims()
        if len(ranks) < len(self._needs) and self._has_adversary:
            # The answer chosen to refute a move may close a cycle of claims that another avoids.
            self._tries_every_answer = True
            ranks = self._ranked_claims()
        is_whole = self._tries_every_answer or len(ranks) == len(self._needs)
        if not (is_whole and all(topic in ranks for topic in self._roots)):
            state, _ = next(topic for topic in reversed(self._needs) if topic not in ranks)
            raise ProofError(NO_RANK.format(name_state(state)))
        last_first = (topic for topic in reversed(self._needs) if topic in ranks)
        in_order = enumerate(sorted(last_first, key=ranks.__getitem__), 1)
        claims = [self._claim(number, topic, ranks[topic]) for number, topic in in_order]
        if len({(claim.state, claim.says) for claim in claims}) < len(claims) or any(
            ADDRESS.search(f"{claim.state}{claim.move}") for claim in claims
        ):
            raise ProofError(
                "A proof names states and moves by their repr, so each needs one of its own that "
                "is the same in every run. Use tuples or a dataclass, or write __repr__."
            )
        return GeneralProof(self._policy.value_of(self._game.start), claims)

    def _claim(self, number: int, topic: Topic, rank: int) -> Claim:
        (state, says), gain = topic, self._gains[topic]
        amount = gain if says is Says.EQUALS else self._rules.sign * gain
        move = name_of(self._policy.move(state)) if says is Says.ACHIEVES else None
        return Claim(number, name_of(state), says, amount, rank, move)

    def _ranked_claims(self) -> dict[Topic, int]:
        self._gains: dict[Topic, Any] = {}
        self._needs: dict[Topic, list[Need]] = {}
        self._waiting: deque[Topic] = deque()
        self._answers = 0
        is_grundy = self._game.stakes is Stakes.LAST_MOVE
        for says in [Says.EQUALS] if is_grundy else OPPOSITE:
            for part in states_in(self._game.start):
                self._exact_bound(says, Outcome("", 0, part, False, 1))
        self._roots = list(self._gains)
        while self._waiting:
            clock.check_deadline(f"{len(self._gains):,} claims made")
            topic = self._waiting.popleft()
            self._needs[topic] = [
                need for option in self._options(topic) for need in self._step(topic, option)
            ]
        return ranked(self._needs)

    def _options(self, topic: Topic) -> list[Option]:
        state, says = topic
        options = list(self._rules.options(state))
        answers = sum(len(option.outcomes) for option in options)
        if self._game.form.has_tests:  # an answer takes as long as its set of secrets is large
            answers = max(answers, len(options) * len(state) // SECRETS_AN_ANSWER)
        self._answers += answers
        if says is Says.ACHIEVES:
            move = self._policy.move(state)
            return [option for option in options if option.move == move][:1]
        most_answers = tuning().max_proof_answers
        if len(self._gains) > MOST_CLAIMS or self._foreseen(options, answers) > most_answers:
            raise TooLarge(
                f"The proof would have more than {MOST_CLAIMS:,} claims, or take more than "
                f"{most_answers:,} answers to check. Prove a smaller game."
            )
        return options

    def _foreseen(self, options: list[Option], answers: int) -> int:
        """A low estimate of the answers in the whole proof, from a state that has ``answers``.

        Later claims are mostly on smaller states, so each counts as a tenth of this one.
        """
        expected = self._answers + len(self._waiting) * answers // 10
        if not self._has_adversary:
            return expected + len({o.after for x in options for o in x.outcomes}) * answers // 10
        if self._game.form.has_tests:
            # Each test needs a claim on its largest part, which most tests still split.
            largest = {max((o.after for o in x.outcomes), key=len) for x in options}
            return expected + sum(len(part) > FEW_SECRETS for part in largest) * answers // 2
        return expected

    # ---- The rank constraints by which one move of one claim is justified

    def _step(self, topic: Topic, option: Option) -> list[Need]:
        says, gain = topic[1], self._gains[topic]
        if not self._has_adversary:
            return self._by_all_answers(topic, option)
        if says is Says.ACHIEVES:
            supports = [(o, self._bound(says, o, gain - o.gain)) for o in option.outcomes]
            return [need for support in supports for need in self._one_of(topic, [support])]
        return self._one_of(topic, self._refutations(gain, option))

    def _refutations(self, gain: Any, option: Option) -> list[tuple[Outcome, Topic | None]]:
        """Find an answer that holds the move to ``gain``, preferably with no new claim."""

        def left(outcome: Outcome) -> Any:
            return gain if gain == LOST else gain - outcome.gain

        def effort(outcome: Outcome) -> tuple[bool, bool, int]:
            size = len(outcome.after) if self._game.form.has_tests else 0
            is_new = self._topic(Says.CANNOT_BEAT, outcome) not in self._gains
            return (
                not self._follows_from_rules(Says.CANNOT_BEAT, outcome, left(outcome)),
                is_new,
                -size,
            )

        valid = (
            outcome
            for outcome in sorted(option.outcomes, key=effort)
            if not effort(outcome)[0] or self._rest(outcome) <= left(outcome)
        )
        chosen = list(valid) if self._tries_every_answer else list(islice(valid, 1))
        return [(o, self._bound(Says.CANNOT_BEAT, o, left(o))) for o in chosen]

    def _by_all_answers(self, topic: Topic, option: Option) -> list[Need]:
        """For a mean or a sum of parts, in which the exact value of every successor counts."""
        says, rules = topic[1], self._rules
        has_dice = self._game.picker is Picker.DICE
        if lost := [o for o in option.outcomes if self._rest(o) == LOST]:
            supports = [(outcome, self._exact_bound(says, outcome)) for outcome in lost]
            return self._one_of(topic, supports, must_descend=has_dice)
        supports = [(outcome, self._exact_bound(says, outcome)) for outcome in option.outcomes]
        if not has_dice:
            return [need for support in supports for need in self._one_of(topic, [support])]
        gain, others = self._gains[topic], [other for _, other in supports]
        total = sum(o.share * (o.gain + self._rest(o)) for o in option.outcomes)
        is_worse = self._game.has_rival and total != gain
        if (
            None in others
            or is_worse
            or any(needs_no_rank(rules, says, gain, o.gain) for o, _ in supports)
        ):
            return []
        may_stay = all(may_go_round(rules, says, gain, o.gain) for o in option.outcomes)
        return [Need(others, others if may_stay else None)]

    def _one_of(
        self, topic: Topic, supports: list[tuple[Outcome, Topic | None]], must_descend: bool = False
    ) -> list[Need]:
        """Return the rank constraints under which one of ``supports`` justifies the claim."""
        says, gain, rules = topic[1], self._gains[topic], self._rules
        steps = [] if must_descend else [(outcome.gain, other) for outcome, other in supports]
        others = [other for _, other in supports]
        if None in others or any(needs_no_rank(rules, says, gain, step) for step, _ in steps):
            return []
        level = [other for step, other in steps if may_go_round(rules, says, gain, step)]
        return [Need(others, level[:1] or None)]

    # ---- Bounds on what follows an outcome, for the player who moved

    def _rest(self, outcome: Outcome) -> Any:
        """The optimal value of the successor."""
        if (gain := self._rules.end(outcome.after)) is None:
            value = self._policy.value_of(outcome.after)
            sign = 1 if self._game.stakes is Stakes.LAST_MOVE else self._rules.sign
            gain = LOST if is_infinite(value) else sign * exactly(value)
        return -gain if outcome.passes_turn else gain

    def _topic(self, says: Says, outcome: Outcome) -> Topic:
        return outcome.after, OPPOSITE[says] if outcome.passes_turn else says

    def _follows_from_rules(self, says: Says, outcome: Outcome, bound: Any) -> bool:
        """Whether the bound needs no claim: the game is over, or its range of values implies it."""
        least, most = self._rules.range
        if self._rules.end(outcome.after) is not None:
            least = most = self._rest(outcome)
        return bool(least >= bound if says is Says.ACHIEVES else most <= bound)

    def _exact_bound(self, says: Says, outcome: Outcome) -> Topic | None:
        return self._bound(says, outcome, self._rest(outcome))

    def _bound(self, says: Says, outcome: Outcome, bound: Any) -> Topic | None:
        """Claim a bound on the successor, and return its topic; or None if the rules imply it.

        A claim that has to be strengthened gets the exact value, so none is redone twice.
        """
        if self._follows_from_rules(says, outcome, bound):
            return None
        topic, sign = self._topic(says, outcome), -1 if outcome.passes_turn else 1
        old, new = self._gains.get(topic), sign * bound
        is_strategy = topic[1] is Says.ACHIEVES and not self._game.has_rival
        if old is None or (new > old if topic[1] is Says.ACHIEVES else new < old):
            self._gains[topic] = (
                new if old is None and not is_strategy else sign * self._rest(outcome)
            )
            self._waiting.append(topic)
        return topic
