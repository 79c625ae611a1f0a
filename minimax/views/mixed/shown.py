"""What every view of an equilibrium takes, with the words for its chances and for what is seen."""

import functools
from collections.abc import Hashable
from dataclasses import dataclass

from minimax.model.amounts import Number, show
from minimax.model.definition import Stakes
from minimax.model.labels import text_of
from minimax.model.mixed import Chances, MixedPolicy, MixedRules
from minimax.model.state import AnyState, Move
from minimax.views.look import Style
from minimax.words.guide import PLAYERS
from minimax.words.lines import visible
from minimax.words.narrator import Narrator
from minimax.words.numbers import in_full, percent
from minimax.words.voice import Voice


@dataclass(frozen=True)
class Shown:
    rules: MixedRules
    policy: MixedPolicy
    style: Style
    depth: int | None

    @functools.cached_property
    def voice(self) -> Voice:
        """With dice in the players' hands, any game of two is about a mean margin."""
        if not self.rules.has_rival:
            return Voice.of_rules(self.rules, self.policy.value)
        return Voice("chance", maximize=self.rules.maximize, stakes=Stakes.MARGIN)

    @functools.cached_property
    def narrator(self) -> Narrator:
        return Narrator(self.rules)

    @functools.cached_property
    def players(self) -> list[str]:
        names = self.rules.words.players or PLAYERS if self.rules.has_rival else ["player"]
        return list(map(visible, names))

    def meaning(self) -> str:
        if not self.rules.has_rival:
            return self.voice.meaning(self.policy.value)
        first, second = (f"{name} wins" for name in self.players)
        return self.voice.outlook(self.policy.value, wins=(first, second))

    def title(self) -> str:
        measure = "value" if self.rules.has_rival else self.voice.measure
        value = self.voice.writing(in_full).amount(self.policy.value)
        return self.style.title_or(visible(f"{self.rules.title}: {measure} {value}"))

    def move(self, state: AnyState, move: Move) -> str:
        """A move, or one player's half of a `Both`."""
        is_whole = self.rules.form.has_split and self.rules.offers(state, move)
        return visible(self.narrator.move(state, move)) if is_whole else self.label(move)

    def label(self, move: Move) -> str:
        """A move's name in any state. A tuple keeps its brackets, since lists have commas too."""
        return visible(text_of(move) if type(move) is tuple else self.narrator.label(move))

    def seen(self, seen: Hashable, state: AnyState) -> str:
        """What a player sees. With ``sees``, ``describe`` is not asked: it would tell more."""
        text = _in_words(seen) if self.rules.sees else self.narrator.state(state)
        return visible(text.replace("\n", " / ")) or (
            "the start" if state == self.rules.start else "nothing"
        )

    def listed(self, chances: Chances, most: int) -> str:
        """Moves with their chances. If there are more than ``most``, the likeliest of them."""
        kept = sorted(chances, key=chances.__getitem__, reverse=True)[:most]
        moves = kept if len(chances) > most else list(chances)
        texts = (f"{self.label(move)} ({chance(chances[move])})" for move in moves)
        more = f" and {len(chances) - most:,} more" if len(chances) > most else ""
        return ", ".join(texts) + more


def chance(number: Number) -> str:
    """As a fraction if that is short, and otherwise as a percentage."""
    is_short = not isinstance(number, float) and number.as_integer_ratio()[1] < 100
    return show(number) if is_short else percent(number)


def _in_words(seen: Hashable) -> str:
    """A tuple without its brackets and quotes, and a named one with the names of its fields."""
    if not isinstance(seen, tuple):
        return text_of(seen)
    names = getattr(seen, "_fields", [""] * len(seen))
    texts = (" ".join(map(text_of, x)) if isinstance(x, tuple) else text_of(x) for x in seen)
    pairs = zip(names, texts, strict=True)
    return ", ".join(f"{name.replace('_', ' ')} {text}".lstrip() for name, text in pairs if text)
