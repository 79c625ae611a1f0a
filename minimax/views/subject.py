"""What every view and writer takes: a strategy, and how the user asked to see it."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from minimax.errors import Unwinnable
from minimax.model.amounts import is_infinite
from minimax.model.census import Census
from minimax.model.policy import Policy
from minimax.model.recurrence import name_state
from minimax.model.rules import Rules
from minimax.model.state import AnyState
from minimax.views.look import PLAIN, Style
from minimax.words.narrator import Narrator
from minimax.words.voice import Voice


class Layout(NamedTuple):
    """Which states a table has, where, and what it shows of them; as the user gave that."""

    x: Any = None
    y: Any = None
    where: Any = None
    show: Any = None


@dataclass(frozen=True)
class Subject:
    """A policy from ``root`` on, and how the user asked to see it."""

    rules: Rules
    policy: Policy
    root: AnyState
    census: Callable[[], Census]  # lists every state from the root on
    depth: int | None = None
    compact: bool = False
    style: Style = PLAIN
    merge: bool = False
    player: int = 1  # whose strategy a tree shows
    every_move: bool = False  # whether it shows the whole game instead
    cutoffs: bool = False
    layout: Layout = field(default_factory=Layout)
    is_optimal: bool = False
    is_root_given: bool = False
    others: tuple[tuple[str, "Subject"], ...] = ()  # named strategies to set beside it

    @functools.cached_property
    def voice(self) -> Voice:
        return Voice.of_rules(self.rules, self.policy.value_of(self.root))

    @functools.cached_property
    def narrator(self) -> Narrator:
        return Narrator(self.rules)

    def name(self) -> str:
        """The game's name, and the root if play starts elsewhere."""
        if self.root == self.rules.start:
            return self.rules.title
        return f"{self.rules.title}, from " + self.narrator.state(self.root).replace("\n", " / ")

    def title(self) -> str:
        return self.voice.title(self.name(), self.policy.value_of(self.root))

    def require_winnable(self) -> None:
        if is_infinite(self.policy.value_of(self.root)):
            raise Unwinnable(
                f"The game is lost in {name_state(self.root)}, so there is no strategy to show."
            )
