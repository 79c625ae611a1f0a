"""The one record of what a game is. It holds the rules, but does not apply them."""

from collections.abc import Callable, Hashable
from enum import StrEnum
from typing import cast

from minimax.errors import RuleError, truth
from minimax.model.amounts import Number
from minimax.model.forms.base import Form
from minimax.model.forms.of_split import SplitForm
from minimax.model.objectives import AllParts, Expected, LastMoveWins, WinLose
from minimax.model.objectives.base import Picker, picker_of
from minimax.model.objectives.expected import Prior
from minimax.model.outcomes import NO_PARTS, is_parts
from minimax.model.own_words import checked_words
from minimax.model.price import CostRule, is_free
from minimax.model.state import AnyState
from minimax.model.terms import Terms, checked_endless, checked_objective, require_function


class Stakes(StrEnum):
    """What two players play for. The values are the strings that stored trees use."""

    MARGIN = "margin"
    WIN = "win"
    LAST_MOVE = "last move"


class Definition:
    """A form and its terms, checked and with the defaults filled in, and what follows from them."""

    def __init__(self, form: Form, terms: Terms) -> None:
        self.form, self.terms = form, (terms := form.completed(terms))
        self.start, self.has_rival, self.line_search = form.start, form.has_rival, form.line_search
        self.objective = objective = checked_objective(terms.objective)
        self.words = checked_words(terms.words)
        is_win_lose = isinstance(objective, WinLose)

        self.cost: CostRule = terms.cost
        self.final: Number | Callable[[AnyState], Number] = terms.final
        if callable(terms.final):
            require_function("final", terms.final, "the last state")
        elif terms.final is None:
            self.final = -1 if is_win_lose else 0
        else:
            self.final = objective._checked_final(terms.final)
        self.maximize = is_win_lose or (form.has_rival and not form.has_split)
        if terms.maximize is not None:
            self.maximize = truth("maximize", terms.maximize)
        self.key_rule: Callable[[AnyState], Hashable] | None = terms.key
        if terms.key is not None:
            require_function("key", terms.key, "the state")
        # None where endless play loses.
        self.endless = checked_endless(terms.endless, objective, form.has_rival)

        self.picker = picker = picker_of(objective)
        self.has_adversary = picker is Picker.ADVERSARY
        self.rolls_dice = picker is Picker.DICE
        self.is_mean = self.rolls_dice or picker is Picker.PRIOR
        # Whether a move's answers are all played, and not just one of them.
        self.has_parts = isinstance(objective, AllParts | LastMoveWins)
        # Whether play is one sequence of moves. Two players take turns even among parts.
        self.has_single_path = self.has_rival or not self.has_parts

        self.stakes = self._stakes()  # None with one player
        self.counts_grundy = self.stakes is Stakes.LAST_MOVE
        # Whether the rival's value counts against the player to move.
        self.is_margin = self.has_rival and not self.counts_grundy
        # The least and the most that a state can be worth, if known. In a game from moves any
        # outcome may have its own cost, so only WinLose rules out a score.
        is_bounded = self.stakes is Stakes.WIN and (form.has_split or is_win_lose)
        self.value_range = (-1, 1) if is_bounded and picker is not Picker.OBJECTIVE else None

        # Whether the objective gives a value to play that comes back to a state.
        self.may_have_cycles = self.has_adversary or self.is_mean
        # Whether an answer that leads back to the same state means that the move is made again.
        self.has_retries = self.rolls_dice and not self.has_rival
        self.must_end = self.endless is None
        # Unless endless play is a draw, it is better for one player than for the other.
        self.value_depends_on_player = self.has_rival and self.endless != 0

        self.objective = objective._bound(self)
        if is_parts(self.start) and not self.has_parts:
            raise RuleError(f"The start is {self.start}, but {NO_PARTS}")

    def _stakes(self) -> Stakes | None:
        if isinstance(self.objective, LastMoveWins):
            return Stakes.LAST_MOVE
        if not self.has_rival:
            return None
        has_no_score = is_free(self.cost) and self.final in (1, -1) and self.endless in (1, 0, -1)
        return Stakes.WIN if has_no_score or isinstance(self.objective, WinLose) else Stakes.MARGIN

    @property
    def title(self) -> str:
        return self.form.title(self.terms.name)

    @property
    def split_form(self) -> SplitForm:
        """The form, for code that only takes games with a split."""
        return cast(SplitForm, self.form)

    @property
    def prior(self) -> Prior | None:
        """The weights of the positions, under `Expected`."""
        objective = self.objective
        return objective._held[0] if isinstance(objective, Expected) and objective._held else None

    def label(self, position: int) -> str:
        return self.form.names.position(position)

    def require_two_players(self, objective: str) -> None:
        if not self.has_rival:
            raise RuleError(f"{objective} needs two players: {self.form.how_to_add_rival}.")

    def require_single_path(self, consequence: str) -> None:
        if not self.has_single_path:
            raise RuleError(f"Under AllParts every part is played, so {consequence}.")
