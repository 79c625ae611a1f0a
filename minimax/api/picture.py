"""A picture for a notebook."""

from dataclasses import dataclass, field

from minimax import notices


@dataclass(frozen=True)
class Picture:
    """What ``draw`` would write to an ``.svg`` file. A notebook shows it.

    Attributes
    ----------
    svg
        The file's text.

    Examples
    --------
    >>> import games, minimax
    >>> "<svg" in minimax.solve(games.guess(n=3)).picture(view="game").svg
    True
    """

    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg


class ShownAsPicture:
    """A notebook shows an object of this class as its usual picture."""

    def picture(self) -> Picture:
        raise NotImplementedError

    def _repr_svg_(self) -> str:
        with notices.listening(notices.Listener()):
            return self.picture().svg
