"""Quick loops for ``memo``, one for each usual kind of game.

The general recurrence in ``model/recurrence.py`` makes several calls for every answer, and takes
about eight times as long as a recurrence written by hand. Each loop here does the same arithmetic,
but calls only the user's rules. A loop handles only the usual cases, and bails out of any other by
raising. ``memo`` then tries the next loop, and finally the general recurrence, which either handles
the case or gives the right error.

A loop is a generator function, ``settle(state, name)``, that stores a state's value under ``name``,
which is the state or its key. Where it needs a value that is not known, it yields the generator
that will find it. ``Work`` runs these without recursion.
"""

from minimax.model.objectives.base import Picker
from minimax.model.rules import Rules
from minimax.solvers.general.loops.adversary import against_adversary
from minimax.solvers.general.loops.alpha_beta import alpha_beta
from minimax.solvers.general.loops.chance import by_chance
from minimax.solvers.general.loops.context import Loop
from minimax.solvers.general.loops.parts import of_parts


def loops_for(rules: Rules) -> list[Loop]:
    """The loops that may suit a game, to be tried in turn."""
    if rules.is_restricted:  # a loop would read all of the form's moves
        return []
    picker = rules.picker
    if picker is Picker.ADVERSARY:
        has_bounds = rules.has_rival and rules.maximize and not rules.in_floats
        return [alpha_beta, against_adversary] if has_bounds else [against_adversary]
    if picker is Picker.DICE:
        return [by_chance]
    return [of_parts] if picker is Picker.NOBODY else []
