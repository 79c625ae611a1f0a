"""What every solver gives and every view reads, and the one walk over it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

from minimax.model.amounts import Number, add
from minimax.model.referee import Referee
from minimax.model.state import Choice, Move, State, Step


class Policy(Protocol):
    """A way to play from any state."""

    def value_of(self, state: State) -> Number:
        """What is still to pay; infinite where the game is lost."""

    def move(self, state: State) -> Move:
        """The move to make in a state that is neither over nor lost."""


class Visit(NamedTuple):
    """A state that play reaches."""

    state: State
    paid: Number  # since the root
    parent: int  # the number of the visit before, counting from 0
    step: Step | None  # what led from there to here; None at the root
    choice: Choice | None  # what is played here; None if the game is over
    is_cut: bool  # whether the walk leaves out what follows


def walk(
    referee: Referee,
    rule: Callable[[State], Move],
    root: State,
    *,
    depth: int | None = None,
    secret: int | None = None,
) -> Iterator[Visit]:
    """Play by a rule: in preorder from low to high, for ``depth`` moves or to one ``secret``."""
    waiting: list[tuple[State, Number, int, Step | None, int]] = [(root, 0, 0, None, 0)]
    number = -1
    while waiting:
        (state, paid, parent, step, made), number = waiting.pop(), number + 1
        choice = None if referee.is_over(state) else referee.allowed_choice(state, rule(state))
        yield Visit(state, paid, parent, step, choice, made == depth)
        if choice and made != depth:
            if secret is not None:
                referee.require_partition(state, choice, "play")
            paid = paid if referee.has_single_path else add(paid, choice.fee)
            branches = choice.branches if secret is None else [choice.holding(secret)]
            for answer, cost, after in reversed(branches):
                step = Step(state, choice.move, answer, cost)
                waiting.append((after, add(paid, cost), number, step, made + 1))
