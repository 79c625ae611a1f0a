"""A game as users make and hold it: three constructors, and the arguments that they were given."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Literal, NoReturn, final

from minimax import notices
from minimax.errors import InputError, quoted
from minimax.model.amounts import Number
from minimax.model.forms.of_moves import MovesForm
from minimax.model.forms.of_split import SplitForm
from minimax.model.labels import Labels
from minimax.model.objectives import Objective, Worst
from minimax.model.own_words import Words
from minimax.model.per_position import Prices
from minimax.model.price import CostRule
from minimax.model.rules import Rules
from minimax.model.secrets.arguments import ForEach
from minimax.model.secrets.form import TestsForm
from minimax.model.split import Answers, Split
from minimax.model.state import AnyState, Move, State
from minimax.model.terms import Terms


@final
class Game:
    """An immutable game on the positions ``lo..hi``, both included.

    For a game whose states are not intervals, use `Game.from_moves`.

    Parameters
    ----------
    lo, hi
        The first and the last position.
    split
        Which moves and answers exist: a `Split`, or a function to serve as its ``answers``.
    cost
        Any ``cost(state, move, answer)``, a `Price`, or a bare number, sequence or mapping.
    final
        What is paid at the end: a number, or a function of the last state. It is 0 by default,
        and −1 under `WinLose`.
    objective
        What a move is worth: `Worst`, `Expected`, `Chance`, `AllParts`, `WinLose`, `LastMoveWins`
        or your own `Objective`.
    maximize
        Read the costs as gains. By default only `WinLose` does.
    key
        A function of the state. States with equal keys must have equal values, and one of them is
        solved for all. `solve` tests this on a sample, and raises `RuleError` if it is false.
        In a large game with cycles, a key that merges many states with like moves is taken to do
        so throughout.
    endless
        What is paid in place of ``final`` if play goes on for ever. With two players it goes to
        the first player, and is 0 by default: a draw. With one player, endless play counts as lost
        unless ``endless`` is given.
    labels
        The names that people see: a sequence, a mapping by position or a function. Prices and a
        prior that have labels, as a pandas Series does, are matched to these names.
    name
        The title of diagrams and reports.
    words
        The game's own `Words` for its secrets, players and answers.

    Attributes
    ----------
    start
        The state before the first move.

    Raises
    ------
    RuleError
        If a rule has the wrong form, or a table the wrong length.
    InputError
        If the interval is empty or the labels don't fit it.

    Examples
    --------
    >>> from minimax import HigherLower, Price, solve
    >>> classic = Game(1, 10, split=HigherLower(), cost=Price(lambda k: k, correct=0))
    >>> solve(classic).value, solve(classic.replace(hi=20)).value
    (16, 49)
    """

    _rules: Rules

    def __init__(
        self,
        lo: int,
        hi: int,
        split: Split | Callable[[State, Move], Answers],
        cost: CostRule | Prices = 0,
        *,
        final: Number | Callable[[State], Number] | None = None,
        objective: Objective = Worst(),  # noqa: B008 (it is immutable)
        maximize: bool | None = None,
        key: Callable[[State], Hashable] | None = None,
        endless: Number | None = None,
        labels: Labels | None = None,
        name: str | None = None,
        words: Words | None = None,
    ) -> None:
        terms = Terms(cost, final, objective, maximize, key, endless, name, words)
        object.__setattr__(self, "_rules", Rules(SplitForm(lo, hi, split, labels), terms))

    @staticmethod
    def from_moves(
        start: Hashable,
        moves: Callable[[Any], Iterable[tuple[Any, Any]]],
        *,
        players: int = 1,
        cost: Number | CostRule = 0,
        final: Number | Callable[[Any], Number] | None = None,
        objective: Objective = Worst(),  # noqa: B008 (it is immutable)
        maximize: bool | None = None,
        key: Callable[[Any], Hashable] | None = None,
        endless: Number | None = None,
        describe: Callable[[Any], object] | None = None,
        sees: Callable[[Any], Hashable] | None = None,
        name: str | None = None,
        words: Words | None = None,
    ) -> "Game":
        """A game whose states are any hashables: a start, and a function that lists the moves.

        Parameters
        ----------
        start
            The first state, or `Parts`.
        moves
            A function from a state to its ``(move, outcome)`` pairs. An outcome is the next state,
            a `Next`, `Parts`, or a dict from answers to any of those. A state with no move is over.
            Of equally good moves, the first is taken.
        players
            1, or 2 who take turns. With 2, a value is the margin of the player to move.
        cost
            What an outcome costs if it names no cost of its own: a number, or any
            ``cost(state, move, answer)``. Under `AllParts` it is paid once a move.
        final
            What is paid where the game is over: a number, or a function of the state. It is 0 by
            default, and −1 under `WinLose`. With two players it goes to the player to move.
        objective
            What a move is worth: `Worst`, `Chance`, `AllParts`, `WinLose`, `LastMoveWins` or your
            own `Objective`.
        maximize
            Read the costs as gains. This is the default with two players, but not with one.
        key
            As for `Game`: states with equal keys must have equal values.
        endless
            As for `Game`: what is paid in place of ``final`` if play goes on for ever.
        describe
            A function that gives the text to show for a state. Text of several lines stays aligned.
        sees
            A function that gives all that the player to move knows in a state, where that is not
            the whole state. Such a game is solved by `equilibrium`, as is one with `Both`.
        name
            The title of diagrams and reports.
        words
            As for `Game`.

        Examples
        --------
        The fewest coins that make 30:

        >>> from minimax import solve
        >>> def pay(owed):
        ...     return [(coin, owed - coin) for coin in (25, 10, 1) if coin <= owed]
        >>> solution = solve(Game.from_moves(30, pay, cost=1))
        >>> solution.value, solution.move()
        (3, 10)
        """
        terms = Terms(cost, final, objective, maximize, key, endless, name, words)
        return _game_with(Rules(MovesForm(start, moves, players, describe, sees), terms))

    @staticmethod
    def from_tests(
        secrets: Iterable[Hashable],
        tests: Iterable[Hashable],
        answer: Callable[[Any, Any], Hashable] | Any,
        *,
        costs: ForEach[Number] | Number = 1,
        prior: ForEach[Number] | Literal["uniform"] | Number | None = None,
        goal: ForEach[Hashable] | None = None,
        must_guess: bool = False,
        first: Hashable = None,
        at_most: int | None = None,
        allowed: Callable[[Any, Any, Any], object] | None = None,
        answer_names: Iterable[Hashable] | None = None,
        name: str | None = None,
        words: Words | None = None,
    ) -> "Game":
        """A game of finding a secret by tests. A state is the frozenset of the secrets left.

        The game ends when no test is sure to tell apart two of the secrets left that have
        different goals. No test is made twice. Where the past matters, a state is a subclass of
        frozenset that holds it too; a plain set stands for those secrets before any test.

        A pandas Series or DataFrame, or a table from `read_table`, is matched by its labels.

        Parameters
        ----------
        secrets, tests
            Any hashables. Of equally good tests, the first is taken.
        answer
            A function ``answer(secret, test)`` that gives any hashable; or a table with a row for
            each secret and a column for each test, such as a numpy array. An answer that varies
            is an `AnyOf`.
        costs
            What each test costs: a number, a sequence, a mapping or a function. None may be
            negative. A test whose cost is infinite can't be made.
        prior
            How likely each secret is, in the same forms, or ``"uniform"``. With a prior the value
            is the mean cost, and without one the worst case.
        goal
            What must be found out about a secret: a sequence, a mapping or a function. By default
            it is the secret itself.
        must_guess
            The game ends only by making the test that equals the secret, which is paid for. Of
            equally good guesses, one that may be right is taken.
        first
            The test to open with.
        at_most
            The most tests that any play may make. The value is the best within that limit.
        allowed
            A function ``allowed(test, earlier, answer)``: whether ``test`` may still be made once
            the test ``earlier`` has given ``answer``.
        answer_names
            For a large table: ``answer`` is an array of whole numbers, and k stands for the answer
            ``answer_names[k]``.
        name
            The title of diagrams and reports.
        words
            As for `Game`.

        Examples
        --------
        Find one of eight numbers by asking what divides it:

        >>> from minimax import solve
        >>> game = Game.from_tests(range(1, 9), range(2, 9), lambda n, k: n % k == 0)
        >>> solution = solve(game)
        >>> solution.value, [(step.move, step.answer) for step in solution.play(secret=6)]
        (4, [(2, True), (4, False), (3, True)])
        """
        given = {"secrets": secrets, "tests": tests, "answer": answer, "costs": costs}
        given |= {"prior": prior, "goal": goal, "must_guess": must_guess, "first": first}
        given |= {"at_most": at_most, "allowed": allowed, "answer_names": answer_names}
        form = TestsForm(given)
        if remark := form.remark():
            notices.notice(remark)
        return _game_with(Rules(form, Terms(name=name, words=words)))

    def replace(self, **changes: Any) -> "Game":
        """A game like this one, with some of the constructor's arguments changed.

        A ``key`` is valid only for the rules that it was written for. If the rules change, the key
        is dropped unless it is given again.
        """
        return _game_with(self._rules.replace(**changes))

    def label(self, position: int) -> str:
        """The name that people see for a position."""
        return self._rules.label(position)

    @property
    def lo(self) -> int:
        return self._rules.split_form.lo

    @property
    def hi(self) -> int:
        return self._rules.split_form.hi

    @property
    def split(self) -> Split:
        return self._rules.split_form.split

    @property
    def start(self) -> AnyState:
        return self._rules.start

    @property
    def cost(self) -> CostRule:
        return self._rules.cost

    @property
    def final(self) -> Number | Callable[[AnyState], Number]:
        return self._rules.final

    @property
    def objective(self) -> Objective:
        return self._rules.terms.objective

    @property
    def maximize(self) -> bool:
        return self._rules.maximize

    @property
    def endless(self) -> Number | None:
        return self._rules.endless

    @property
    def labels(self) -> Labels | None:
        return self._rules.form.names.labels

    @property
    def name(self) -> str | None:
        return self._rules.terms.name

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError(f"A game is immutable: use game.replace({name}=...).")

    __delattr__ = __setattr__

    def __repr__(self) -> str:
        return f"<Game {self._rules.title}>"


def _game_with(rules: Rules) -> Game:
    game = object.__new__(Game)
    object.__setattr__(game, "_rules", rules)
    return game


def rules_of(game: Game) -> Rules:
    """The rules of a game that a user has passed in."""
    if not isinstance(game, Game):
        raise InputError(
            f"Expected a Game, such as minimax.make('guess', n=10), not {quoted(game)}."
        )
    return game._rules
