"""How a loop runs without recursion: it yields the generator that finds a value it needs."""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from minimax.model.state import AnyState

Task: TypeAlias = Iterator["Task"]
Settle: TypeAlias = Callable[[AnyState, Any], Task]


class Work:
    """Runs a loop's generators on a stack of our own."""

    def __init__(self, root: Task) -> None:
        self._task, self._waiting = root, list[Task]()

    def __len__(self) -> int:
        return len(self._waiting)

    def run(self, steps: int) -> bool:
        """Run for at most ``steps`` steps, and return True if all the work is done."""
        task, waiting = self._task, self._waiting
        for _ in range(steps):
            for needed in task:
                waiting.append(task)
                task = needed
                break
            else:
                if not waiting:
                    return True
                task = waiting.pop()
        self._task = task
        return False
