"""What every form provides. The defaults suit states that are any hashables."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from typing import Any, Self, TypeAlias

from minimax.errors import RuleError
from minimax.model.labels import Names
from minimax.model.outcomes import by_name, require_hashable
from minimax.model.split import LineSearch
from minimax.model.state import Answer, AnyState, Branch, Move
from minimax.model.terms import Terms

Listed: TypeAlias = tuple[Move, Any]
"""A move, and its outcome where the rules give that with the move."""
MovesRule: TypeAlias = Callable[[Any], Iterable[Listed]]


class Form:
    start: AnyState
    has_rival = False
    has_split = False  # whether every state is a State, with the ends lo and hi
    has_interval = False  # whether those ends mean anything; in ``Game(0, 0, ...)`` they don't
    has_tests = False  # whether every state is a set of secrets
    has_plain_outcomes = False  # whether `answers` to `check_step` below keep their defaults
    positions = range(0)
    names = Names(None, 0, 0)
    line_search: LineSearch | None = None  # None unless the split is a ready-made search on a line
    sees: Callable[[Any], Hashable] | None = None  # None where the players see the whole state
    how_to_add_rival = "give players=2"
    advice_on_no_answer = ""

    # ---- Making a game

    term_names: Collection[str] = Terms._fields  # the terms that the constructor takes

    def arguments(self) -> dict[str, Any]:
        """The constructor's other arguments, from which it would make this form again."""
        raise NotImplementedError

    def changed(self, changes: Mapping[str, Any]) -> Self:
        return type(self)(**self.arguments() | dict(changes))

    def completed(self, terms: Terms) -> Terms:
        """The terms with the cost as a function, and with the defaults that depend on the form."""
        raise NotImplementedError

    def title(self, name: str | None) -> str:
        raise NotImplementedError

    def users_rules(self) -> object:
        """What holds the user's own code for the moves."""
        raise NotImplementedError

    def remark(self) -> str:
        """What a user should know of the game once it is made, or empty."""
        return ""

    # ---- The rules of play. The translator compiles these, so they keep to its subset of Python.

    def is_over(self, state: AnyState) -> bool:
        """Whether the rules declare the state over. A state with no move may be over too."""
        return False

    def listed(self, state: AnyState) -> Iterable[Listed]:
        """The state's moves, read lazily and in the order in which the rules give them."""
        raise NotImplementedError

    def answers(self, state: AnyState, move: Move, outcome: Any) -> Mapping[Answer, Any]:
        """What follows each answer to a move that was listed with ``outcome``."""
        return by_name(outcome)

    def next_state(self, answer: Answer, given: Any) -> AnyState:
        """What an answer was said to lead to, as a state."""
        return given

    def is_possible(self, after: AnyState) -> bool:
        """Whether an answer that leads to this state can be given."""
        return True

    def check_step(self, state: AnyState, answer: Answer, after: AnyState) -> None:
        """Raise if play can't go from one state to the other."""
        require_hashable(after)

    # ---- Other ways to ask for moves

    def moves(self, state: AnyState) -> Iterable[Move]:
        return (move for move, _ in self.listed(state))

    def offers(self, state: AnyState, move: Move) -> bool:
        return move in self.moves(state)

    def look_up(self, state: AnyState, moves: Iterable[Move]) -> Iterator[Listed]:
        """Some of the state's moves, as ``listed`` gives them."""
        raise NotImplementedError

    def as_moves_rule(self, has_parts: bool) -> MovesRule:
        """The game as ``Game.from_moves`` would take it, for the quick loops.

        They call no other method, so it must do all that an overridden rule of play above does.
        Where users' code gives what is unusual or faulty, the result may raise anything: the
        recurrence then takes over.
        """
        raise NotImplementedError

    # ---- States

    def checked_state(self, given: Any) -> AnyState:
        """A state that a user has passed in."""
        require_hashable(given)
        return given

    def checked_secret(self, given: Any) -> Any:
        raise RuleError("A game from moves has no secret to find. Use playthrough to play it.")

    def size(self, state: AnyState) -> int:
        """The number of positions in a state, or 1 if it is no interval. Used to order states."""
        return 1

    def shrinks(self, state: AnyState, after: AnyState) -> bool:
        """Whether it is plain from two states that play can't come back from the second."""
        return False

    def smaller_starts(self) -> tuple[int, Callable[[int], AnyState]]:
        """The size of the start, and a function that gives a start of a smaller size."""
        return scaled_down(self.start)

    def in_order(self, branches: Iterable[Branch]) -> list[Branch]:
        """A move's branches as they are shown."""
        return list(branches)

    def preferred(self, state: AnyState, ties: Iterable[Move]) -> Move:
        """The one to make of equally good moves, which come in the order of the rules."""
        return next(iter(ties))

    # ---- The game's own words, or None where it has none

    def describe(self, state: AnyState) -> object:
        return None

    def describe_move(self, state: AnyState, move: Move) -> object:
        return None

    def describe_outcome(self, state: AnyState) -> object:
        return None

    def note_on_outcome(self, state: AnyState) -> str:
        """An extra note to show below the description of a finished state."""
        return ""


def scaled_down(held: Any) -> tuple[int, Callable[[int], Any]]:
    """The largest whole number in a value, such as a heap's size, and a way to scale it down."""
    numbers = held if type(held) is tuple else (held,)
    largest = max((number for number in numbers if type(number) is int), default=0)

    def smaller(n: int) -> Any:
        scaled = tuple(-(-x * n // largest) if type(x) is int and x > 0 else x for x in numbers)
        return scaled if type(held) is tuple else scaled[0]

    return largest, smaller
