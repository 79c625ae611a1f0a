"""What every objective has in common. Only the referee calls the members with an underscore."""

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from minimax.errors import RuleError
from minimax.model.amounts import Number
from minimax.model.price import CostRule
from minimax.model.state import Decision, Move, RawBranch, State, Worths

if TYPE_CHECKING:
    from minimax.model.game import Game


class Words(NamedTuple):
    """How people are told of an objective. A pair has the words for costs, then for gains."""

    name: str
    measure: tuple[str, str]
    bound: tuple[str, str] = ("a value of", "a value of")  # before an amount that is left
    qualifier: str = ""  # after one
    path: str = "The heavy line is {}."  # a picture's key; empty if no path is singled out
    is_mean: bool = False


MEAN = Words(
    "mean",
    measure=("mean", "mean gain"),
    bound=("on average", "on average"),
    qualifier=" on average",
    path="Likelier paths are wider. Heavy borders mark {}.",
    is_mean=True,
)


class Objective:
    """What a move is worth, given its answers. A subclass writes ``worth``.

    Examples
    --------
    >>> import games, minimax
    >>> class Halfway(Objective):
    ...     def worth(self, state, move, totals):
    ...         return (max(totals.values()) + min(totals.values())) / 2
    >>> minimax.solve(games.guess(n=3).replace(objective=Halfway())).value
    1.0
    """

    _words: ClassVar[Words]
    _is_margin: ClassVar[bool] = True  # whether a rival's value counts against the mover

    def worth(self, state: State, move: Move, totals: Mapping[str, Number]) -> Number:
        """A move's worth, from each answer's total: its cost plus the value that follows.

        It must be pure. It is never called for a move that can lose.
        """
        raise NotImplementedError(f"{type(self).__name__} must define worth(state, move, totals)")

    def __str__(self) -> str:
        author = author_of(self)
        return author._words.name if "_words" in vars(author) else type(self).__name__

    def _bound(self, game: "Game") -> Self:
        """The objective as it serves one game. It raises if the game doesn't suit it."""
        return self

    def _with(self, **attributes: object) -> Self:
        twin = copy.copy(self)
        vars(twin).update(attributes)
        return twin

    def _answer_cost(self, cost: CostRule) -> CostRule:
        return cost

    def _fee(
        self, cost: CostRule, state: State, move: Move, branches: Sequence[RawBranch]
    ) -> Number:
        """What the move itself costs. It raises if the answers don't suit the objective."""
        if not branches:
            raise RuleError(
                "the move has no possible answer. If it ends the game, lead to a state "
                "that is over, and give what that pays as final=. For two players, use Alternating."
            )
        return 0

    def _final(self, amount: Number) -> Number:
        return amount

    def _can_happen(self) -> Callable[[State, Move, str], object] | None:
        """A test that rules out answers, if there is one."""
        return None

    def _chances(self, state: State, move: Move, answers: Iterable[str]) -> Mapping[str, Number]:
        """Each answer's probability, where chance picks it."""
        return {}

    def _solves_retries(self) -> bool:
        """Whether ``worth`` is the mean by ``_chances``, and an answer may change nothing."""
        return False

    def _decide(self, worths: Worths, best: Callable[[Worths], Decision]) -> Decision:
        return best(worths)

    def _why_no_single_path(self) -> str | None:
        """Why play is no sequence of moves and answers, if it is not."""
        return None


def author_of(objective: Objective) -> type[Objective]:
    """The class whose arithmetic it has. A subclass with a ``worth`` of its own is a new one."""
    return next(base for base in type(objective).__mro__ if "worth" in vars(base))
