"""Kuhn poker, from Harold Kuhn's "A simplified two-person poker" (1950)."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from typing import Any, NamedTuple, TypeAlias

from games._arguments import at_least
from minimax import Chance, Game, Next, TooLarge

Hand: TypeAlias = tuple[int, int, tuple[str, ...]]  # the mover's card, the other's, and the bets
UNDEALT: Hand = (0, 0, ())
MOST_CARDS = 500  # all deals are listed at once


class Seen(NamedTuple):
    card: int
    after: tuple[str, ...]


@dataclass(frozen=True)
class Kuhn:
    cards: int

    def moves(self, hand: Hand) -> Iterator[tuple[str, Any]]:
        mine, theirs, bets = hand
        if hand == UNDEALT:
            deals = permutations(range(1, self.cards + 1), 2)
            yield "deal", {cards: Next((*cards, ()), again=True) for cards in deals}
        elif bets[-1:] == ("bet",):
            yield from ((bet, (theirs, mine, (*bets, bet))) for bet in ("fold", "call"))
        elif bets in ((), ("check",)):
            yield from ((bet, (theirs, mine, (*bets, bet))) for bet in ("check", "bet"))


def _sees(hand: Hand) -> Seen:
    mine, _, bets = hand
    return Seen(mine, bets)


def _winnings(hand: Hand) -> int:
    mine, theirs, bets = hand
    if bets[-1] == "fold":  # which the other player did
        return 1
    return (1 + ("call" in bets)) * (1 if mine > theirs else -1)


def _cards(hand: Hand) -> str:
    mine, theirs, bets = hand
    first, second = (theirs, mine) if len(bets) % 2 else (mine, theirs)
    return "" if hand == UNDEALT else f"{first} against {second}"


def kuhn(cards: int = 3) -> Game:
    """The smallest poker: each antes 1 and gets one hidden card, and there is one bet of 1.

    A player may check or bet, and a bet is called or folded to. The higher card wins a showdown.
    A player sees the pair of the own card and the moves so far, such as ``(2, ("check", "bet"))``.
    Solve it with ``equilibrium``.

    Parameters
    ----------
    cards
        The deck has the cards 1 to this number.

    Examples
    --------
    >>> import minimax
    >>> found = minimax.equilibrium(kuhn())
    >>> found.value, found.chances((2, ("bet",)), player=2)
    (Fraction(-1, 18), {'fold': Fraction(2, 3), 'call': Fraction(1, 3)})
    """
    if (cards := at_least(2, "cards", cards)) > MOST_CARDS:
        raise TooLarge(f"Kuhn poker may have at most {MOST_CARDS:,} cards.")
    return Game.from_moves(
        UNDEALT,
        Kuhn(cards).moves,
        players=2,
        final=_winnings,
        objective=Chance(),
        sees=_sees,
        describe=_cards,
        name=f"kuhn with {cards} cards",
    )
