"""The split rule: which moves exist, and where their answers lead."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from minimax.model.state import Move, State, size

RULES = ("answers", "moves", "is_over", "start")


@dataclass(frozen=True)
class Shape:
    """The structure of a ready-made split: a probe says on which side the secret lies."""

    below: str  # the answer that keeps the low side
    above: str
    hit: str | None  # the answer "this is it", which a two-way search lacks
    free: int  # the game is over with this many positions or fewer
    untestable: frozenset[int] = frozenset()
    lives: int | None = None
    lose_on: frozenset[str] = frozenset()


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

    answer_names: tuple[str, ...] | None = None
    _probes_last = True  # whether a price table must cover the last position

    def answers(self, state: State, move: Move) -> Mapping[str, State]:
        """The state that follows each answer. Answers with an empty interval are dropped."""
        raise NotImplementedError(f"{type(self).__name__} must define answers(state, move)")

    def moves(self, state: State) -> Iterable[Move]:
        """The moves on offer: by default every position still possible."""
        return range(state.lo, state.hi + 1)

    def is_over(self, state: State) -> bool:
        """Whether the game has ended: by default when one position is left."""
        return state.lo >= state.hi

    def start(self, lo: int, hi: int) -> State:
        """The first state of a game on ``lo..hi``."""
        return State(lo, hi)

    def describe(self, state: State) -> str | None:
        """What a diagram says about ``state.extra``, or None for nothing."""
        return None if state.extra is None else str(state.extra)

    def _shape(self) -> Shape | None:
        return None


class FunctionSplit(Split):
    """A split that was given as a plain function, its ``answers``."""

    def __init__(self, answers: Callable[[State, Move], Mapping[str, State]]) -> None:
        vars(self)["answers"] = answers


def name_of(split: Split) -> str:
    name = getattr(split.answers if type(split) is FunctionSplit else type(split), "__name__", "")
    return name if name.isidentifier() else "game"


def possible_answers(split: Split, state: State, move: Move) -> dict[str, State]:
    """The answers to any move, even one off the state's list, cut to its interval."""
    answers = split.answers(state, move).items()
    cut = {
        answer: State(int(max(lo, state.lo)), int(min(hi, state.hi)), extra)
        for answer, (lo, hi, extra) in answers
    }
    return {answer: after for answer, after in cut.items() if after.lo <= after.hi}


def probes_last(split: Split) -> bool:
    return split._probes_last


def fewest_outcomes(split: Split, state: State) -> int:
    """A lower bound on the leaves of any strategy from ``state``."""
    shape = shape_of(split)
    return max(0, size(state) // max(1, shape.free) - len(shape.untestable)) if shape else 1


def shape_of(split: Split) -> Shape | None:
    """The split's structure, unless it has none or a rule was overridden since it was declared."""
    kind = type(split)
    declarer = next(base for base in kind.__mro__ if "_shape" in vars(base))
    intact = all(
        getattr(kind, rule) is getattr(declarer, rule) and rule not in vars(split) for rule in RULES
    )
    return split._shape() if intact else None
