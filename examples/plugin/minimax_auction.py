"""After pip install examples/plugin, try: minimax solve auction n=50"""

from minimax import Game, Price, Threshold


def auction(n: int = 20, fee: int = 1) -> Game:
    """Find a seller's lowest price by making offers; one that is accepted has to be paid.

    Parameters
    ----------
    n
        A price that is sure to be accepted.
    fee
        What a refused offer costs.
    """
    offers = Threshold(names=("accepted", "refused"))
    return Game(1, n, offers, Price(fee, accepted=lambda offer: offer))
