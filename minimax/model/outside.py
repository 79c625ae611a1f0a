"""What a game's rules read from outside their arguments, so that a change can be noticed.

A solution solves more states whenever it is asked about them. If a variable that the rules read has
changed by then, as in a loop over games, it would mix the values of two games.
"""

import pickle
import time
from collections.abc import Set

from minimax.errors import RuleError
from minimax.model.definition import Definition
from minimax.model.readings import OBJECT, Readings, Values

# Values that weigh up to LIGHT are compared at every question. So are heavier ones, until that has
# taken FREE_SECONDS in all; from then on, they get only a share of the time.
LIGHT, FREE_SECONDS, SHARE = 5_000, 0.1, 0.2


class Outside:
    """What the rules read when it is made. Call `ignore_own_changes` after the first solve."""

    def __init__(self, game: Definition, rule: object = None) -> None:
        """``rule`` is a strategy's own function, if it has one."""
        self._game, self._rule = game, rule
        first = self._read(skipped=frozenset())
        self._written, self._ignored = first.written, frozenset[str]()
        self._has_mutables = first.has_mutables
        self._heavy = {name for name, weight in first.weights.items() if weight > LIGHT}
        self._all = self._light = first.values
        self._heavy_are_due = self._seconds = 0.0

    def ignore_own_changes(self) -> None:
        """Stop watching what the rules change themselves, by their code or as the solve showed."""
        # Only a change in place, as by a helper that is passed a list, can hide from their code.
        seen = self._changed(self._all, frozenset()) if self._has_mutables else []
        self._ignored = frozenset(self._written.union(seen))
        if self._ignored:
            self._all = self._light = self._read(self._ignored).values
        if self._heavy:
            self._light = self._read(self._ignored | self._heavy).values

    def require_unchanged(self) -> None:
        began = time.monotonic() if self._heavy else 0.0
        if self._heavy and began >= self._heavy_are_due:
            self._require_same(self._all, self._ignored)
            self._seconds += (spent := time.monotonic() - began)
            self._heavy_are_due = began + spent / SHARE if self._seconds > FREE_SECONDS else 0.0
        else:
            self._require_same(self._light, self._ignored | self._heavy)

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_heavy_are_due": 0.0}

    def _require_same(self, values: Values, skipped: Set[str]) -> None:
        if changed := self._changed(values, skipped):
            raise RuleError(
                f"The rules have changed since the game was solved: {changed[0]} is not what it "
                "was. Solve the game again. To keep several games, make each in a function that "
                "takes what varies as an argument."
            )

    def _read(self, skipped: Set[str]) -> Readings:
        game = self._game
        own = game.cost, game.final, game.terms.objective, game.key_rule, type(game.start)
        return Readings((game.form.users_rules(), *own, self._rule, game.form.sees), skipped)

    def _changed(self, values: Values, skipped: Set[str]) -> list[str]:
        now = self._read(skipped).values if values else {}
        pairs = ((name, now.get(name, was), was) for name, was in values.items())
        return [name for name, new, was in pairs if new != was and not _are_alike(new, was)]


def _are_alike(now: list[bytes], was: list[bytes]) -> bool:
    """Whether snapshots hold equal values. A dict may have gained objects, such as solutions."""
    for new, old in zip(map(pickle.loads, now), map(pickle.loads, was), strict=False):
        if type(new) is type(old) is dict:
            new = {key: item for key, item in new.items() if key in old or item != OBJECT}
        if new != old:
            return False
    return True
