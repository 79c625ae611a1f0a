"""Depth-first work on a stack of our own, since play may be deeper than Python can recurse."""

from collections.abc import Callable, Hashable, Iterator
from typing import Any

from minimax.errors import RuleError

MOST_SHOWN = 8
COUNT_TURNS = "count the turns in the state, and end the game at a limit."
_DONE = object()


class Cycle(RuleError):
    """Play can come back to a state, by way of the states given."""

    @property
    def shown(self) -> str:
        states = list(map(repr, self.args))
        if len(states) > MOST_SHOWN:
            states[MOST_SHOWN - 2 : -1] = ["…"]
        return f"Play can go round for ever: {' → '.join(states)}."

    def __str__(self) -> str:
        return (
            f"{self.shown}\nCycles are solved only under Worst, WinLose, Chance and Expected, and "
            f"by the methods 'auto' and 'table'. Otherwise, {COUNT_TURNS}"
        )


class Stack:
    """Works out ``root`` by ``settle``, a generator function that stores its own result.

    The generator yields each item whose result it needs first, and is resumed once that is stored.
    """

    def __init__(
        self,
        root: Any,
        settle: Callable[[Any], Iterator[Any]],
        key: Callable[[Any], Hashable] | None = None,
    ) -> None:
        self._settle, self._key = settle, key
        self._work = [settle(root)]
        self._path = {key(root) if key else root: root}  # from the root to the item in hand

    def __len__(self) -> int:
        return len(self._work)

    def run(self, steps: int) -> bool:
        """Do so many steps, and say whether all is done. After an exception it is of no use."""
        work, path, settle, key = self._work, self._path, self._settle, self._key
        for _ in range(steps):
            needed = next(work[-1], _DONE)
            if needed is _DONE:
                work.pop()
                path.popitem()
                if not work:
                    return True
            elif (name := key(needed) if key else needed) in path:
                raise Cycle(*[*path.values()][[*path].index(name) :], needed)
            else:
                path[name] = needed
                work.append(settle(needed))
        return False
