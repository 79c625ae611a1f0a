"""A whole small game in Gambit's extensive form."""

import itertools
import warnings

from minimax.errors import InputError
from minimax.formats.efg.notation import MAX_NODES, has_long_fraction, quoted, too_large
from minimax.formats.efg.secret import search_nodes
from minimax.formats.efg.turns import turn_nodes
from minimax.model.game import has_interval
from minimax.model.objectives import Chance
from minimax.model.referee import Referee
from minimax.views.subject import Subject


def write_efg(subject: Subject) -> bytes:
    """Every way to play from the root."""
    game, root, referee = subject.game, subject.root, Referee(subject.game)
    if subject.depth is not None:
        raise InputError("A .efg file holds the whole game, so it takes no depth.")
    if referee.has_rival or isinstance(game.objective, Chance):
        players, nodes = '"First" "Second"' if referee.has_rival else '"Player"', turn_nodes
    else:
        players, nodes = '"Hider" "Searcher"', search_nodes
    if len(lines := list(itertools.islice(nodes(referee, root), MAX_NODES + 1))) > MAX_NODES:
        raise too_large()
    name = (game.name or "A game") + f" on {root.lo}..{root.hi}" * has_interval(game)
    text = "\n".join([f"EFG 2 R {quoted(name)} {{ {players} }}", '""', "", *lines, ""])
    if has_long_fraction(text):
        warnings.warn(
            "OpenSpiel won't read this file, since a fraction in it has a term past 32 bits; "
            "Gambit will. For OpenSpiel, give the costs and the prior as floats.",
            stacklevel=3,
        )
    return text.encode()
