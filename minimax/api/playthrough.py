"""A game in progress."""

import dataclasses
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from minimax.derived.skipping import not_forcing, skipping
from minimax.derived.sums import parts_of
from minimax.errors import InputError, Unwinnable, cut_short, did_you_mean, quoted, some_of
from minimax.model.amounts import Result, add, is_infinite
from minimax.model.arguments import plain_move
from minimax.model.guesses import moves_are_positions
from minimax.model.objectives import Chance
from minimax.model.outside import Outside
from minimax.model.policy import Policy, played_by
from minimax.model.recurrence import name_state
from minimax.model.rules import Rules
from minimax.model.signatures import Default
from minimax.model.state import Answer, AnyState, Branch, Move, Step
from minimax.solvers.base import Settings
from minimax.solvers.plan import make_plan
from minimax.words.narrator import Narrator

PLANNED: Any = Default("the plan's move")
ONLY_ANSWER: Any = Default("the only answer")


class _Route:
    """The rules and the policy that hold between one skip and the next."""

    def __init__(
        self, whole: Rules, settings: Settings, outside: Outside, skipped: frozenset[Move]
    ) -> None:
        self.whole, self.settings, self.outside, self.skipped = whole, settings, outside, skipped
        self.rules = skipping(whole, skipped).with_exactness(settings.exact)
        self.unskipped = not_forcing(whole, skipped)  # a move that was skipped may yet be made
        self.policy: Policy | None = None

    def policy_from(self, state: AnyState) -> Policy:
        """The policy, solved when first needed so that replaying many skips solves only once."""
        self.outside.require_unchanged()
        if self.policy is None:
            self.policy = make_plan(self.rules, state, "auto", self.settings).policy
        return self.policy


@dataclass(frozen=True, eq=False)
class Playthrough:
    """An immutable game in progress, from `Strategy.playthrough`. Each action gives a new one.

    Attributes
    ----------
    state
        Where the game stands.
    paid : Number
        What the steps so far have cost. With two players, this, ``remaining`` and the steps' costs
        are as player 1 sees them.
    player : int
        Who is to move: 1, or 2 for the rival.

    Examples
    --------
    >>> import games, minimax
    >>> run = minimax.solve(games.guess(n=10)).playthrough().answer("higher")
    >>> run.move, run.paid, run.remaining
    (9, 7, 9)
    >>> run.undo().move
    7
    """

    state: AnyState
    _route: _Route = field(repr=False)
    paid: Result = field(default=0, repr=False)
    _step: Step | None = field(default=None, repr=False)
    _before: Self | None = field(default=None, repr=False)
    player: int = field(default=1, repr=False)

    @property
    def is_over(self) -> bool:
        """Whether the game has ended. After skips, a search may end on a range."""
        return self._route.rules.is_over(self.state)

    @cached_property
    def move(self) -> Move:
        """The plan's next move, or None if the game is over. Raises `Unwinnable` if it is lost."""
        if self.is_over:
            return None
        if is_infinite(self.remaining):
            raise lost_in(self.state)
        return self._policy.move(self.state)

    @property
    def remaining(self) -> Result:
        """What is left to pay under the game's objective, ``final`` included."""
        rules = self._route.rules
        value = rules.final_value(self.state) if self.is_over else self._policy.value_of(self.state)
        return rules.for_first_player(value, self.player)

    @property
    def parts(self) -> tuple[AnyState, ...]:
        """The parts in play under `LastMoveWins`; in any other game, just the state."""
        return tuple(parts_of(self.state)) if self._route.rules.counts_grundy else (self.state,)

    @property
    def steps(self) -> tuple[Step, ...]:
        """The moves made and their answers. Skips are not among them."""
        return tuple(step for step, _ in self._history())

    def answer(self, answer: Answer = ONLY_ANSWER, move: Move = PLANNED) -> Self:
        """Give the answer to the plan's move, or to another ``move`` made in its place.

        The answer may be left out where there is only one.

        Raises
        ------
        InputError
            If the move or the answer is unknown, or the answer contradicts an earlier one.
        """
        self._route.outside.require_unchanged()
        rules = self._route.unskipped
        move = self._move_to_report(move, rules)
        answers = self._answers(move, rules)
        if answer is ONLY_ANSWER or (answer is None and None not in answers):
            if len(answers) != 1:
                listed = some_of(map(quoted, answers))
                raise InputError(f"Give the answer to {self._name(move)}, one of: {listed}.")
            (answer,) = answers
        if answer not in list(answers):
            raise self._impossible(answer, move, rules)
        branch = answers[answer] or self._off_course(move, answer, rules)
        step = Step(self.state, move, answer, rules.for_first_player(branch.cost, self.player))
        paid, player = add(self.paid, step.cost), rules.next_player(self.player, branch)
        return type(self)(branch.after, self._route, paid, step, self, player)

    def skip(self, move: Move = PLANNED) -> Self:
        """Plan again without the plan's move, or another, which turned out to be impossible.

        A skip costs nothing. The new plan is optimal whatever the strategy was, unless the
        time limit of `solve` runs out on it.
        """
        route = self._route
        if route.rules.counts_grundy:
            raise InputError("Under LastMoveWins no move can be skipped. Change the rules instead.")
        skipped = route.skipped | {self._move_to_report(move, route.unskipped)}
        new_route = _Route(route.whole, route.settings, route.outside, skipped)
        return dataclasses.replace(self, _route=new_route, _step=None, _before=self)

    def undo(self) -> Self:
        """The game before the last answer or skip."""
        if self._before is None:
            raise InputError("There is nothing to undo.")
        return self._before

    def _history(self) -> list[tuple[Step, AnyState]]:
        """Each step so far, and the state that it led to."""
        history, run = [], self
        while run._before is not None:
            history += [(run._step, run.state)] if run._step else []
            run = run._before
        return history[::-1]

    @property
    def _policy(self) -> Policy:
        return played_by(self._route.policy_from(self.state), self.player)

    def _name(self, move: Move, state: AnyState = PLANNED) -> str:
        """Name a move. If it is not on offer, use its label, since ``describe_move`` may fail."""
        rules, state = self._route.unskipped, self.state if state is PLANNED else state
        if rules.offers(state, move):
            return cut_short(Narrator(rules).move(state, move))
        return cut_short(Narrator(rules).label(move))

    def _answers(self, move: Move, rules: Rules) -> dict[Answer, Branch | None]:
        """Each possible answer with its branch, or None for a probe that no plan would make."""
        if not _takes_any_probe(rules):
            if not (choice := rules.choice(self.state, move)):
                raise InputError(f"The move {self._name(move)} is forbidden, or changes nothing.")
            return {branch.answer: branch for branch in choice.branches}
        choice = rules.choice(self.state, move) if rules.offers(self.state, move) else None
        branches = {branch.answer: branch for branch in choice.branches} if choice else {}
        return {answer: branches.get(answer) for answer in rules.answers_within(self.state, move)}

    def _off_course(self, move: Move, answer: Answer, rules: Rules) -> Branch:
        """The branch for a probe that no plan would make, such as one outside the interval."""
        if is_infinite(cost := rules.cost_of(self.state, move, answer)):
            raise InputError(f"The move {self._name(move)} is forbidden: its cost is infinite.")
        return Branch(answer, cost, rules.answers_within(self.state, move)[answer])

    def _move_to_report(self, move: Move, rules: Rules) -> Move:
        is_none_a_move = move is None and not self.is_over and rules.offers(self.state, None)
        if move is PLANNED or (move is None and not is_none_a_move):
            if self.is_over:
                raise InputError("The game is over.")
            return self.move
        move = plain_move(move)
        if not _takes_any_probe(rules):
            if self.is_over or not rules.offers(self.state, move):
                raise InputError(f"{quoted(move)} is not a move in {name_state(self.state)}.")
        elif not (rules.offers(self.state, move) or rules.offers(rules.start, move)):
            raise InputError(f"{self._name(move)} is not a move of this game.")
        return move

    def _impossible(self, answer: Answer, move: Move, rules: Rules) -> InputError:
        if not _takes_any_probe(rules):
            answers = self._answers(move, rules)
            hint = (
                "To make a move, give move=."
                if len(answers) == 1
                else did_you_mean(answer, answers)
            )
            return InputError(f"There is no answer {quoted(answer)} here. {hint}")
        said = f"{quoted(answer)} for {self._name(move)}"
        at_start = rules.answers_within(rules.start, move)
        if answer not in list(at_start):
            known = rules.split_form.split.answer_names or ()
            if answer in known:
                return InputError(f"{said} is impossible in this game: it leaves no position.")
            hint = did_you_mean(answer, known or rules.answers_within(self.state, move))
            return InputError(f"There is no answer {quoted(answer)}. {hint}")
        culprit = next(
            step
            for step, after in self._history()
            if answer not in rules.answers_within(after, move)
        )
        earlier = f"{quoted(culprit.answer)} for {self._name(culprit.move, culprit.state)}"
        return InputError(f"{said} contradicts the earlier answer {earlier}.")


def _takes_any_probe(rules: Rules) -> bool:
    """Whether the player may report a probe outside the interval, which is needless but legal."""
    is_alone = not rules.has_rival and not isinstance(rules.objective, Chance)
    return is_alone and moves_are_positions(rules)


def begin(rules: Rules, policy: Policy, settings: Settings, outside: Outside) -> Playthrough:
    route = _Route(rules, settings, outside, skipped=frozenset())
    rules.require_single_path("there are no answers to give")
    route.policy = policy
    return Playthrough(rules.start, route)


def rules_in_play(run: Playthrough) -> Rules:
    """The rules by which the run takes moves and answers."""
    return run._route.unskipped  # noqa: SLF001 (for the library's own use)


def movers_of(run: Playthrough) -> list[int]:
    """Who made each of the steps."""
    movers = []
    while (before := run._before) is not None:  # noqa: SLF001 (for the library's own use)
        movers += [before.player] if run._step else []  # noqa: SLF001
        run = before
    return movers[::-1]


def lost_in(state: AnyState) -> Unwinnable:
    return Unwinnable(f"The game is lost in {name_state(state)}: no move is sure to finish it.")
