"""Goofspiel, as in Sheldon Ross's "Goofspiel: the game of pure strategy" (1971)."""

from collections.abc import Iterator
from typing import Any, TypeAlias

from games._arguments import at_least
from games._wording import listing
from minimax import Both, Chance, Game, Next, TooLarge

Cards: TypeAlias = tuple[int, ...]
# The first player's hand, the second's, the prizes that lie face down, and the one that is up or 0.
Table: TypeAlias = tuple[Cards, Cards, Cards, int]

MOST_CARDS = 7  # each further card takes about twelve times as long


def _moves(table: Table) -> Iterator[tuple[Any, Any]]:
    mine, theirs, prizes, prize = table
    if prize:
        replies = _without_each(theirs)
        for bid, kept in _without_each(mine):
            for reply, left in replies:
                won = prize if bid > reply else -prize if bid < reply else 0
                yield Both(bid, reply), Next((kept, left, prizes, 0), cost=won)
    elif prizes:
        turned = _without_each(prizes)
        yield "turn up", {up: Next((mine, theirs, down, up), again=True) for up, down in turned}


def _without_each(cards: Cards) -> list[tuple[int, Cards]]:
    return [(card, cards[:k] + cards[k + 1 :]) for k, card in enumerate(cards)]


def _describe(table: Table) -> str:
    mine, theirs, prizes, prize = table
    hands = f"first has {listing(mine)}, second {listing(theirs)}" if mine else ""
    parts = f"prize {prize}" if prize else "", hands, f"{listing(prizes)} to come" if prizes else ""
    return "; ".join(filter(None, parts))


def goofspiel(cards: int = 4) -> Game:
    """Prizes are turned up at random, and for each both players bid a card at once.

    The prizes and each hand are the cards from 1 up. The higher bid takes the prize, a tie discards
    it, and both bids are spent. The value is the first player's margin of prizes, which is 0 from
    an even start. A state is the first player's hand, the second's, the prizes that lie face down,
    and the prize that is up, or 0. Solve it with ``equilibrium``.

    Parameters
    ----------
    cards
        How many cards a hand has, at most 7.

    Examples
    --------
    >>> import minimax
    >>> uneven = goofspiel(3).replace(start=((1, 2, 4), (1, 2, 3), (1, 2, 3), 0))
    >>> minimax.equilibrium(uneven).value
    Fraction(83, 60)
    """
    if (cards := at_least(1, "cards", cards)) > MOST_CARDS:
        raise TooLarge(f"Goofspiel may have at most {MOST_CARDS} cards.")
    hand = tuple(range(1, cards + 1))
    return Game.from_moves(
        (hand, hand, hand, 0),
        _moves,
        players=2,
        objective=Chance(),
        describe=_describe,
        name=f"goofspiel with {cards} cards",
    )
