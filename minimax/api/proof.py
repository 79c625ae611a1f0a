"""Proofs that a value is optimal, and their checking."""

import os
from functools import cached_property

from minimax import resources
from minimax.api.picture import Picture, ShownAsPicture
from minimax.checker import check_proof
from minimax.errors import InputError, with_all_digits
from minimax.formats.files import IMAGES, checked_suffix, write_whole
from minimax.formats.images import image_of
from minimax.formats.proofs import proof_as_digraph, proof_as_json, read_proof
from minimax.model.amounts import Result, show
from minimax.model.game import Game, rules_of
from minimax.model.proofs import GeneralProof, LineProof
from minimax.views.argument import Argument, argument_for
from minimax.views.look import PLAIN, checked_style

SUFFIXES = (".json", ".txt", ".dot", *IMAGES)


class Proof(ShownAsPicture):
    """A strategy that achieves a game's value, and claims that nothing does better.

    `Solution.proof` gives it. ``str(proof)`` is the argument in words.

    Attributes
    ----------
    game : Game
        The game that it is about.
    value : Number
        The value that it proves.
    """

    def __init__(self, game: Game, content: LineProof | GeneralProof) -> None:
        self.game, self._content = game, content
        self.value: Result = content.value

    @with_all_digits
    def save(
        self,
        path: str | os.PathLike[str],
        *,
        font: str | None = None,
        title: str | None = None,
        caption: bool | str = True,
    ) -> None:
        """Write a file, whole or not at all.

        A ``.json`` file is for `verify`, and ``.txt`` holds the words. ``.svg``, ``.png``, ``.pdf``
        and ``.dot`` draw up to 20 claims, and take ``font``, ``title`` and ``caption`` as
        `Strategy.draw` does.
        """
        suffix = checked_suffix(path, SUFFIXES)
        style = checked_style(font, title, caption)
        if suffix in (".json", ".txt") and style[1:] != PLAIN[1:]:
            raise InputError("Only the picture of a proof takes a title or a caption.")
        if suffix == ".json":
            content = proof_as_json(rules_of(self.game).title, self._content)
        elif suffix == ".txt":
            content = f"{self}\n".encode()
        else:
            source = proof_as_digraph(self._argument, style).source
            content = source.encode() if suffix == ".dot" else image_of(source, suffix[1:], font)
        write_whole(path, content)

    @with_all_digits
    def picture(
        self, *, font: str | None = None, title: str | None = None, caption: bool | str = True
    ) -> Picture:
        """What `save` would draw, for a notebook."""
        source = proof_as_digraph(self._argument, checked_style(font, title, caption)).source
        return Picture(image_of(source, "svg", font).decode())

    @cached_property
    def _argument(self) -> Argument:
        return argument_for(rules_of(self.game), self._content)

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_argument"}

    @with_all_digits
    def __str__(self) -> str:
        return self._argument.text()

    def __repr__(self) -> str:
        count = len(self._content.claims)
        claims = f"{count:,} claim{'' if count == 1 else 's'}"
        return f"<Proof for {rules_of(self.game).title}: {show(self.value)}, by {claims}>"


@with_all_digits
@resources.collector_paused()
def verify(game: Game, proof: Proof | str | os.PathLike[str]) -> Result:
    """Check a proof, or its ``.json`` file, against a game's own rules, and give the game's value.

    It solves nothing, and runs nothing from the file.

    Raises
    ------
    ProofError
        If the proof is damaged, or doesn't hold for this game. It names the claim that fails.
    InputError
        If the file can't be read, or comes from a later release.

    Examples
    --------
    >>> import games, minimax
    >>> proof = minimax.solve(games.guess(n=10)).proof()
    >>> minimax.verify(games.guess(n=10), proof)
    16
    """
    if not isinstance(proof, Proof | str | os.PathLike):
        raise InputError(
            f"verify takes a Proof or the path of its file, not {type(proof).__name__}."
        )
    content = proof._content if isinstance(proof, Proof) else read_proof(proof)  # noqa: SLF001
    check_proof(rules_of(game), content)
    return content.value
