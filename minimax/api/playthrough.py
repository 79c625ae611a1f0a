"""A game in progress."""

import dataclasses
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from minimax.errors import InputError, Unwinnable, did_you_mean
from minimax.model.amounts import Number, add, is_infinite
from minimax.model.game import Game
from minimax.model.narrator import Narrator
from minimax.model.objectives import Chance
from minimax.model.policy import Policy, played_by
from minimax.model.referee import Referee, tidy_move
from minimax.model.state import Move, State, Step
from minimax.rules.skipping import skipping
from minimax.rules.whole_table import WholeTable, parts_of
from minimax.solvers.plan import Limits, make_plan


class _Route:
    """The rules and the policy that hold between one skip and the next."""

    def __init__(self, game: Game, limits: Limits, skipped: frozenset[Move] = frozenset()) -> None:
        self.game, self.limits, self.skipped = game, limits, skipped
        self.referee = Referee(
            game.replace(split=skipping(game.split, skipped)) if skipped else game
        )
        self.policy: Policy | None = None

    def policy_from(self, state: State) -> Policy:
        """Planned when first needed, so that replaying many skips solves the game only once."""
        if self.policy is None:
            self.policy = make_plan(self.referee.game, state, "auto", self.limits).policy
        return self.policy


@dataclass(frozen=True, eq=False)
class Playthrough:
    """An immutable game in progress, from `Strategy.playthrough`. Each action gives a new one.

    Attributes
    ----------
    state : State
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

    state: State
    _route: _Route = field(repr=False)
    paid: Number = field(default=0, repr=False)
    _step: Step | None = field(default=None, repr=False)
    _before: Self | None = field(default=None, repr=False)
    player: int = field(default=1, repr=False)

    @property
    def is_over(self) -> bool:
        """Whether the game has ended. After skips it may end on a range."""
        return self._route.referee.is_over(self.state)

    @cached_property
    def move(self) -> Move:
        """The plan's next move, or None if the game is over. Raises `Unwinnable` if it is lost."""
        if self.is_over:
            return None
        if is_infinite(self.remaining):
            raise Unwinnable(f"The game is lost in {self.state}: no move is sure to finish it.")
        return self._policy.move(self.state)

    @property
    def remaining(self) -> Number:
        """What is left to pay under the game's objective, ``final`` included."""
        referee = self._route.referee
        value = referee.final(self.state) if self.is_over else self._policy.value_of(self.state)
        return referee.for_first_player(value, self.player)

    @property
    def parts(self) -> tuple[State, ...]:
        """The parts on the table under `LastMoveWins`; in any other game, just the state."""
        is_table = isinstance(self._route.game.split, WholeTable)
        return tuple(parts_of(self.state)) if is_table else (self.state,)

    @property
    def steps(self) -> tuple[Step, ...]:
        """The moves made and their answers. Skips are not among them."""
        return tuple(step for step, _ in self._history())

    def answer(self, answer: str | None = None, move: Move = None) -> Self:
        """Give the answer to the plan's move, or to another ``move`` made in its place.

        The answer may be left out where there is only one.

        Raises
        ------
        InputError
            If the move or the answer is unknown, or the answer contradicts an earlier one.
        """
        referee = Referee(self._route.game)  # a move that was skipped may yet be made
        move = self._move_to_report(move, referee)
        answers = self._answers(move, referee)
        if answer is None:
            if len(answers) != 1:
                listed = ", ".join(map(repr, answers))
                raise InputError(f"Give the answer to {self._name(move)}, one of: {listed}.")
            (answer,) = answers
        if answer not in answers:
            raise self._impossible(answer, move, referee)
        cost = referee.cost(self.state, move, answer)
        if is_infinite(cost):
            raise InputError(f"The move {self._name(move)} is forbidden: its cost is infinite.")
        step = Step(self.state, move, answer, referee.for_first_player(cost, self.player))
        paid, player = add(self.paid, step.cost), referee.next_player(self.player)
        return type(self)(answers[answer], self._route, paid, step, self, player)

    def skip(self, move: Move = None) -> Self:
        """Plan again without the plan's move, or another, which turned out to be impossible.

        A skip costs nothing. The new plan is optimal, whatever the strategy was.
        """
        route = self._route
        if isinstance(route.game.split, WholeTable):
            raise InputError("Under LastMoveWins no move can be skipped. Change the rules instead.")
        skipped = route.skipped | {self._move_to_report(move, Referee(route.game))}
        new_route = _Route(route.game, route.limits, skipped)
        return dataclasses.replace(self, _route=new_route, _step=None, _before=self)

    def undo(self) -> Self:
        """The game before the last answer or skip."""
        if self._before is None:
            raise InputError("There is nothing to undo.")
        return self._before

    def _history(self) -> list[tuple[Step, State]]:
        """Each step so far, and the state that it led to."""
        history, run = [], self
        while run._before is not None:
            history += [(run._step, run.state)] if run._step else []
            run = run._before
        return history[::-1]

    @property
    def _policy(self) -> Policy:
        return played_by(self._route.policy_from(self.state), self.player)

    def _name(self, move: Move, state: State | None = None) -> str:
        """The game's words for a move may not fit one that is not on offer."""
        referee, state = Referee(self._route.game), state or self.state
        if referee.offers(state, move):
            return Narrator(referee).move(state, move)
        return Narrator(referee).label(move)

    def _answers(self, move: Move, referee: Referee) -> dict[str, State]:
        if _takes_any_probe(referee):
            return referee.answers_within(self.state, move)
        if not (choice := referee.choice(self.state, move)):
            raise InputError(f"The move {self._name(move)} is forbidden, or changes nothing.")
        return {branch.answer: branch.after for branch in choice.branches}

    def _move_to_report(self, move: Move, referee: Referee) -> Move:
        if move is None:
            if self.is_over:
                raise InputError("The game is over.")
            return self.move
        move = tidy_move(move)
        if not _takes_any_probe(referee):
            if self.is_over or not referee.offers(self.state, move):
                raise InputError(f"{move!r} is not a move in {self.state}.")
        elif not (referee.offers(self.state, move) or referee.offers(referee.game.start, move)):
            raise InputError(f"{self._name(move)} is not a move of this game.")
        return move

    def _impossible(self, answer: str, move: Move, referee: Referee) -> InputError:
        if not _takes_any_probe(referee):
            hint = did_you_mean(answer, self._answers(move, referee))
            return InputError(f"There is no answer {answer!r} here. {hint}")
        said = f"{answer!r} for {self._name(move)}"
        at_start = referee.answers_within(referee.game.start, move)
        if answer not in at_start:
            known = referee.game.split.answer_names or ()
            if answer in known:
                return InputError(f"{said} is impossible in this game: it leaves no position.")
            hint = did_you_mean(answer, known or referee.answers_within(self.state, move))
            return InputError(f"There is no answer {answer!r}. {hint}")
        culprit = next(
            step
            for step, after in self._history()
            if answer not in referee.answers_within(after, move)
        )
        earlier = f"{culprit.answer!r} for {self._name(culprit.move, culprit.state)}"
        return InputError(f"{said} contradicts the earlier answer {earlier}.")


def _takes_any_probe(referee: Referee) -> bool:
    """In a search, a probe outside the interval is needless but may be made."""
    is_alone = not referee.has_rival and not isinstance(referee.objective, Chance)
    return is_alone and Narrator(referee).moves_are_positions


def begin(game: Game, policy: Policy, limits: Limits) -> Playthrough:
    route = _Route(game, limits)
    route.referee.require_single_path("there are no answers to give")
    route.policy = policy
    return Playthrough(game.start, route)
