"""The one place where amounts and results are worded."""

import copy
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Self

from minimax.model.amounts import Number, is_infinite, negate
from minimax.model.definition import Stakes
from minimax.model.guesses import is_chance_of_success
from minimax.model.price import is_timed
from minimax.model.rules import Rules
from minimax.words.lines import visible
from minimax.words.numbers import LONGEST_DRAWN, brief, duration, in_full, percent, with_commas

SECONDS = "seconds"  # the unit of a game whose costs are durations, as stored trees spell it
CHANCE = "chance"  # that of a game whose values are chances of success
RESULTS = {1: "wins", 0: "a draw", -1: "loses"}  # under WinLose
EITHER_WINS = "first player wins", "second player wins"
# A long upper end in a title. If the span starts at neither 0 nor 1, its ends may be names.
COUNTED_SPAN = re.compile(r"(?<= on [01]–)[1-9]\d{4,40}\b")


class Phrases(NamedTuple):
    """The words for an objective. ``measure`` and ``bound`` are pairs: for costs, for gains."""

    measure: tuple[str, str]
    bound: tuple[str, str] = ("a value of", "a value of")
    wins: tuple[str, str] = EITHER_WINS


MEAN = Phrases(("mean", "mean gain"), ("on average", "on average"))
USERS_OWN = Phrases(("value", "gain"))
# By the objective's ``str``, which is all that a stored tree keeps of it.
PHRASES = {
    "worst": Phrases(("worst case", "sure gain"), ("at most", "at least")),
    "expected": MEAN,
    "chance": MEAN,
    "all parts": Phrases(("total", "total gain")),
    "win or lose": Phrases(("result", "result"), wins=("first player wins", "first player loses")),
    "last move wins": Phrases(("Grundy number", "Grundy number")),
}


class Voice:
    """Words a game's amounts and results, from no more facts than a stored tree holds."""

    def __init__(
        self,
        objective: str = "worst",
        *,
        maximize: bool = False,
        stakes: Stakes | None = None,
        is_timed: bool = False,
        has_chances: bool = False,
        is_chance: bool = False,
    ) -> None:
        phrases = PHRASES.get(objective, MEAN if has_chances else USERS_OWN)
        self.stakes, self.is_timed, self.is_mean = stakes, is_timed, phrases is MEAN
        self.has_results = objective == "win or lose"  # whether a worth is one of `RESULTS`
        self._maximize, self._wins = maximize, phrases.wins
        # Whether a value of 1 is a sure win for the player to move, and -1 a sure loss.
        self.is_won_or_lost = stakes is Stakes.WIN and maximize and not self.is_mean
        self.is_relative = stakes in (Stakes.WIN, Stakes.MARGIN)  # to the player who moves
        self.notation: Callable[[Number], str] = brief

        self.is_chance = is_chance
        # What the game's value is.
        self.measure = "chance of success" if is_chance else phrases.measure[maximize]
        self.value_name = "value" if self.is_relative else self.measure
        # A user's objective may have any name, so the name goes after the value. In front of the
        # value, a name such as "Equal" would read as a statement about it.
        self.source = "" if objective in PHRASES else f" under the objective {objective}"
        self.bound = phrases.bound[maximize]  # goes before an amount that is still to come
        self.qualifier = " on average" if self.is_mean else ""  # goes after one

        self.pay, self.paid = ("gain", "gained") if maximize else ("pay", "paid")
        self.price, self.costs = ("gain", "gains") if maximize else ("price", "costs")
        self.what_is_left = f"the {self.measure}" if is_chance else f"what is still to {self.pay}"
        self.costliest = "least favourable" if maximize else "costliest"
        self.worst_of = "min" if maximize else "max"  # as a formula has it
        self.at_worst, self.at_best = (
            ("at least", "at most") if maximize else ("at most", "at least")
        )
        self.which_is_better = f"{'Higher' if maximize else 'Lower'} is better."

    @classmethod
    def of_rules(cls, rules: Rules, value: Number = 0) -> Self:
        """The game's ``value``, if it is known, can refute the guess that it is a chance."""
        return cls(
            str(rules.objective),
            maximize=rules.maximize,
            stakes=rules.stakes,
            is_timed=is_timed(rules.cost),
            has_chances=rules.is_mean,
            is_chance=0 <= value <= 1 + 1e-9 and is_chance_of_success(rules),
        )

    @classmethod
    def of_tree(cls, attributes: Mapping[str, Any], has_chances: bool = False) -> Self:
        """From a tree's graph attributes, and whether its edges have probabilities."""
        return cls(
            attributes.get("objective", "worst"),
            maximize=bool(attributes.get("maximize")),
            stakes=Stakes(attributes["stakes"]) if "stakes" in attributes else None,
            is_timed=attributes.get("unit") == SECONDS,
            has_chances=has_chances,
            is_chance=attributes.get("unit") == CHANCE,
        )

    def writing(self, notation: Callable[[Number], str]) -> Self:
        """This voice with another notation than `brief` for the amounts that are no durations."""
        twin = copy.copy(self)
        twin.notation = notation
        return twin

    # ---- Amounts

    def amount(self, number: Number) -> str:
        if is_infinite(number):
            return "∞" if number > 0 else "-∞"
        return duration(number) if self.is_timed else self.notation(number)

    def signed(self, number: Number) -> str:
        text = self.amount(number)
        return text if text.startswith(("-", "≈")) else f"+{text}"

    def left(self, value: Number) -> str:
        """A state's value, in a game of one player."""
        if self.is_chance:
            return f"{percent(value)} to succeed"
        return f"{self.amount(value)} to {self.pay}{self.qualifier}"

    def for_scripts(self, number: Number) -> str:
        """The plain number, which a script can read, and then the duration if it is one."""
        if not self.is_timed or -60 < number < 60:
            return in_full(number)
        return f"{in_full(number)} = {duration(number)}".replace("= ≈", "≈ ")

    def worth(self, number: Number) -> str:
        return RESULTS[int(number)] if self.has_results else self.amount(number)

    def worth_scale(self) -> str:
        """How to read a move's worth where it is no amount; otherwise empty."""
        if self.stakes is Stakes.LAST_MOVE:
            return "A move's worth is the Grundy number that it leaves. A move worth 0 wins."
        if self.has_results:
            return "A move wins, draws or loses for its player, if play is best afterwards."
        if self.stakes is Stakes.WIN and self.is_mean and self._maximize:
            return f"A worth is the chance to win minus the chance to lose. {self.which_is_better}"
        return ""

    # ---- Results

    def title(self, name: str, value: Number, is_over: bool = False, player: int = 1) -> str:
        """A game's name with its value; or with who wins, in a picture of a player's strategy."""
        if self.stakes:
            verdict = self.outlook(
                value, is_over=is_over, wins=EITHER_WINS if player == 2 else None
            )
            verdict += f" ({self.measure} {value})" if self.stakes is Stakes.LAST_MOVE else ""
        else:
            is_written_out = not (self.is_timed or is_infinite(value))
            is_written_out = is_written_out and len(in_full(value)) <= LONGEST_DRAWN
            written = with_commas(in_full(value)) if is_written_out else self.amount(value)
            verdict = f"{self.measure} {written}{self.source}"
        name = COUNTED_SPAN.sub(lambda digits: f"{int(digits[0]):,}", name)
        return visible(f"{name}: {verdict}")

    def meaning(self, value: Number) -> str:
        """What a game's value measures, or with two players, who wins."""
        if not self.stakes:
            return self.measure + self.source
        outlook = self.outlook(value)
        return f"{self.measure}; {outlook}" if self.stakes is Stakes.LAST_MOVE else outlook

    def outlook(
        self,
        total: Number,
        player: int = 1,
        is_over: bool = False,
        wins: tuple[str, str] | None = None,
    ) -> str:
        """Who wins a game of two players, from player 1's total or ``player``'s Grundy number.

        ``wins`` replaces the phrases for a win of the first player and of the second.
        """
        wins, is_mean = wins or self._wins, self.is_mean and not is_over
        lead = self._lead(total)
        if self.stakes is Stakes.LAST_MOVE:
            lead = 1 if (player == 1) == bool(total) else -1
        if self.stakes is not Stakes.MARGIN and lead in (1, -1):
            return wins[lead < 0]
        if self.stakes is Stakes.WIN and is_mean and -1 < lead < 1:
            return f"{wins[0]} {min(99, max(1, round(50 * (1 + float(lead)))))}%"
        if not lead:
            return "even on average" if is_mean else "a draw"
        return self.margin(total, wins) + (self.qualifier if is_mean else "")

    def is_lost(self, value: Number) -> bool:
        """Whether the first player can only lose a game that is won or lost."""
        if self.stakes is Stakes.LAST_MOVE:
            return value == 0
        return self.stakes is Stakes.WIN and self._lead(value) == -1

    def margin(self, total: Number, leads: tuple[str, str]) -> str:
        """Who is ahead, in the phrase for the first player or for the second, and by how much."""
        return f"{leads[self._lead(total) < 0]} by {self.amount(max(total, negate(total)))}"

    def _lead(self, total: Number) -> Number:
        return total if self._maximize else negate(total)
