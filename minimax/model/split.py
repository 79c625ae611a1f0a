"""The split rule: which moves exist, and where their answers lead."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from minimax.errors import RuleError, quoted
from minimax.model.outcomes import Next, Parts, is_parts
from minimax.model.signatures import by_position
from minimax.model.state import Answer, Branch, Move, State, size

Answers: TypeAlias = Mapping[Any, State | Next | Parts] | State | Next | Parts

RULES = ("answers", "moves", "is_over", "start")


@dataclass(frozen=True)
class LineSearch:
    """The structure of a ready-made split: a probe says on which side the secret lies."""

    below: str  # the answer that keeps the low side
    above: str
    hit: str | None  # the answer that the probe is the secret; None in a two-way search
    free: int  # the game is over with this many positions or fewer
    untestable: frozenset[int] = frozenset()
    lives: int | None = None
    lose_on: frozenset[Any] = frozenset()


class Split:
    """A split rule. A subclass writes ``answers`` and overrides what else differs.

    Rules must be pure: the same call always gives the same result.

    Attributes
    ----------
    answer_names
        Every answer that can occur, or None if unknown. It lets a misspelt price be caught.

    Examples
    --------
    >>> class AtMost(Split):
    ...     def answers(self, state, move):
    ...         return {"yes": State(state.lo, move), "no": State(move + 1, state.hi)}
    >>> AtMost().answers(State(1, 10), 4)
    {'yes': State(1, 4), 'no': State(5, 10)}
    """

    answer_names: tuple[Any, ...] | None = None
    _probes_last = True  # whether a price table must cover the last position
    _has_rival = False

    @by_position
    def answers(self, state: State, move: Move) -> Answers:
        """The state that follows each answer, or a lone state, whose answer is ``""``.

        An answer is any hashable. With one player, an answer with an empty interval can't happen,
        and is dropped. With two, ``Next(state, again=True)`` lets the same player move again.
        """
        raise NotImplementedError(f"{type(self).__name__} must define answers(state, move)")

    @by_position
    def moves(self, state: State) -> Iterable[Move]:
        """The moves on offer: by default every position still possible."""
        return range(state.lo, state.hi + 1)

    @by_position
    def is_over(self, state: State) -> bool:
        """Whether the game has ended: by default when one position is left."""
        return state.lo >= state.hi

    @by_position
    def start(self, lo: int, hi: int) -> State:
        """The first state of a game on ``lo..hi``."""
        return State(lo, hi)

    @by_position
    def describe(self, state: State) -> str | None:
        """What a diagram says about ``state.extra``, or None for nothing."""
        return None if state.extra is None else str(state.extra)

    @by_position
    def describe_move(self, state: State, move: Move) -> str | None:
        """A move in the game's own words, such as "takes 233", or None for its label."""
        return None

    @by_position
    def describe_outcome(self, state: State) -> str | None:
        """A finished state in the game's own words, or None for the positions left."""
        return None

    def _line_search(self) -> LineSearch | None:
        return None


class Alternating(Split):
    """Two players move in turn by the same rules, and what one gains the other loses.

    A state's value is the margin of the player to move: their total less the rival's. The game is
    over where the interval is empty or there is no move, and ``final`` is what the player to move
    then gets. An empty interval is a real state, which may lie anywhere. Endless play is a draw.
    If the rules differ by player, record whose turn it is in ``extra``.

    Examples
    --------
    >>> from minimax import Game, solve
    >>> class TakeOneToThree(Alternating):
    ...     def moves(self, state):
    ...         return range(1, min(3, state.hi - state.lo + 1) + 1)
    ...     def answers(self, state, count):
    ...         return State(state.lo + count, state.hi)
    >>> last_wins = solve(Game(1, 10, TakeOneToThree(), 0, final=-1, maximize=True))
    >>> last_wins.value, last_wins.move()
    (1, 2)
    """

    _has_rival = True

    @by_position
    def is_over(self, state: State) -> bool:
        """Whether the game has ended: by default when the interval is empty."""
        return state.lo > state.hi


class FunctionSplit(Split):
    """A split that was given as a plain function, its ``answers``."""

    def __init__(self, answers: Callable[[State, Move], Answers]) -> None:
        vars(self)["answers"] = answers


def name_of(split: Split) -> str:
    name = getattr(split.answers if type(split) is FunctionSplit else type(split), "__name__", "")
    return name if name.isidentifier() else "game"


def has_rival(split: Split) -> bool:
    return split._has_rival


def probes_last(split: Split) -> bool:
    return split._probes_last


def fewest_outcomes(search: LineSearch | None, state: State) -> int:
    """A lower bound on the leaves of any strategy from ``state``."""
    return max(0, size(state) // max(1, search.free) - len(search.untestable)) if search else 1


def line_search_of(split: Split) -> LineSearch | None:
    """The split's `LineSearch`, or None if it has none.

    The result is also None if a subclass or the instance overrides one of the `RULES`, since the
    inherited `LineSearch` may then be wrong.
    """
    kind = type(split)
    declarer = next(base for base in kind.__mro__ if "_line_search" in vars(base))
    intact = all(
        getattr(kind, rule) is getattr(declarer, rule) and rule not in vars(split) for rule in RULES
    )
    return split._line_search() if intact and not split._has_rival else None


def named_answers(answers: Any) -> Mapping[Answer, Any]:
    """What a split's ``answers`` gave, as a mapping."""
    if type(answers) is dict or isinstance(answers, Mapping):
        return answers
    if not (isinstance(answers, State | Next) or is_parts(answers)):
        found = quoted(answers)
        raise RuleError(f"answers must give {{answer: State}} or one State, not {found}.")
    return {"": answers}


def require_partition(state: State, branches: Iterable[Branch], purpose: str) -> None:
    """Raise unless a move's answers cover each position exactly once."""
    if flaw := partition_flaw(state, branches):
        raise RuleError(f"{flaw}, but {purpose} needs answers that partition the interval.")


def partition_flaw(state: State, branches: Iterable[Branch]) -> str | None:
    expected = state.lo
    for lo, hi in sorted(b.after[:2] for b in branches if b.after.lo <= b.after.hi):
        if lo < expected:
            return f"the answers overlap at position {lo}"
        if lo > expected:
            break
        expected = hi + 1
    return f"the answers lose position {expected}" if expected <= state.hi else None
