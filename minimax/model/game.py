"""A game: its start, its rules and its objective."""

import math
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Literal, NoReturn, Self, cast

from minimax import notices
from minimax.errors import (
    InputError,
    RuleError,
    describe_failure,
    did_you_mean,
    quoted,
    truth,
    whole_number,
)
from minimax.model.amounts import Number, checked, finite, is_infinite
from minimax.model.forms import Form, MovesForm, SplitForm, require_hashable
from minimax.model.kind import Kind, Picker, Stakes
from minimax.model.labels import Labels, Names
from minimax.model.objectives import AllParts, Expected, LastMoveWins, Objective, WinLose, Worst
from minimax.model.objectives.base import Terms, picker_of
from minimax.model.objectives.expected import Prior
from minimax.model.outcomes import is_parts
from minimax.model.per_position import Prices, takes
from minimax.model.price import CostRule, Price, is_free, price_of_moves
from minimax.model.secrets.arguments import ForEach
from minimax.model.secrets.rules import TestsForm
from minimax.model.secrets.terms import cost_rule, objective_of
from minimax.model.split import Answers, FunctionSplit, Split, line_search_of, name_of
from minimax.model.state import AnyState, Move, State, size

LONGEST_IN_TITLE = 40
# The arguments that `replace` may change and still keep the game's key: none of them is a rule.
KEEP_KEY = frozenset({"lo", "hi", "start", "labels", "describe", "name"})
NO_PARTS = "Parts is for the objectives AllParts and LastMoveWins."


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
    endless
        What is paid in place of ``final`` if play goes on for ever. With two players it goes to
        the first player, and is 0 by default: a draw. With one player, endless play counts as lost
        unless ``endless`` is given.
    labels
        The names that people see: a sequence, a mapping by position or a function. Prices and a
        prior that have labels, as a pandas Series does, are matched to these names.
    name
        The title of diagrams and reports.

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
    >>> from minimax import HigherLower, solve
    >>> classic = Game(1, 10, split=HigherLower(), cost=Price(lambda k: k, correct=0))
    >>> solve(classic).value, solve(classic.replace(hi=20)).value
    (16, 49)
    """

    lo: int
    hi: int
    split: Split
    cost: CostRule
    final: Number | Callable[[AnyState], Number]
    objective: Objective
    maximize: bool
    endless: Number | None  # None where endless play loses
    labels: Labels | None
    name: str | None
    start: AnyState
    _arguments: dict[str, Any]  # the constructor's arguments, from which `replace` makes a copy
    _form: Form
    _kind: Kind
    _key: Callable[[AnyState], Hashable] | None
    _names: Names
    _objective: Objective  # bound to this game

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
    ) -> None:
        lo, hi = whole_number("lo", lo), whole_number("hi", hi)
        if lo > hi:
            raise InputError(f"A game needs at least one position, but {lo}..{hi} is empty.")
        split, names = _as_split(split), Names(labels, lo, hi)
        cost, objective = _matched(cost if callable(cost) else Price(cost), objective, names)
        cost = _cost_rule(cost, lambda price: price._bound(lo, hi, split))
        own = {"lo": lo, "hi": hi, "split": split, "labels": names.labels}
        vars(self).update(own, start=start_state(split, lo, hi), _names=names)
        shared = {"cost": cost, "final": final, "objective": objective, "maximize": maximize}
        optional = {"key": key, "endless": endless, "name": name}
        self._complete(SplitForm(split), 2 if split._has_rival else 1, own | shared | optional)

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
        name: str | None = None,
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
        name
            The title of diagrams and reports.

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
        _require_function("moves", moves, "the state")
        if describe is not None:
            _require_function("describe", describe, "the state")
        if whole_number("players", players) not in (1, 2):
            raise InputError(f"players must be 1 or 2, not {players}.")
        if not (callable(cost) or hasattr(cost, "__float__")):
            raise RuleError(
                f"cost must be a number or cost(state, move, answer), not {quoted(cost)}."
            )
        require_hashable(start)
        own = {"start": start, "moves": moves, "players": players, "describe": describe}
        cost = _cost_rule(cost, price_of_moves)
        shared = {"cost": cost, "final": final, "objective": objective, "maximize": maximize}
        optional = {"key": key, "endless": endless, "name": name}
        return _game_of_moves(MovesForm(moves, describe), own | shared | optional)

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
        if remark := form.remark_on_lookalikes():
            notices.notice(remark)
        return game_of_tests(form, name)

    def replace(self, **changes: Any) -> Self:
        """A game like this one, with some of the constructor's arguments changed.

        A ``key`` is valid only for the rules that it was written for. If the rules change, the key
        is dropped unless it is given again.
        """
        form, arguments = self._form, dict(self._arguments)
        if isinstance(form, TestsForm):
            arguments = form.arguments() | {"name": self.name}
        for field in changes:
            if field not in arguments:
                raise InputError(f"A game has no {quoted(field)}. {did_you_mean(field, arguments)}")
        if isinstance(form, TestsForm):
            arguments |= changes
            name = arguments.pop("name")
            return cast(Self, game_of_tests(form.changed(arguments, changes.keys()), name))
        if arguments["key"] is None or changes.keys() - KEEP_KEY:
            del arguments["key"]
        if arguments["endless"] is None:  # a subclass's constructor may not know it
            del arguments["endless"]
        make: Any = type(self) if self._kind.has_ends else Game.from_moves
        changed: Self = make(**arguments | changes)
        return changed

    def _complete(self, form: Form, players: int, arguments: dict[str, Any]) -> None:
        """Finish any constructor's work: fill in defaults, check the rules and record the kind."""
        objective, final, maximize, key = map(
            arguments.get, ("objective", "final", "maximize", "key")
        )
        objective, split = _checked_objective(objective), arguments.get("split")
        if final is None:
            final = -1 if isinstance(objective, WinLose) else 0
        if callable(final):
            _require_function("final", final, "the last state")
        if maximize is None:
            maximize = isinstance(objective, WinLose) or (split is None and players == 2)
        if key is not None:
            _require_function("key", key, "the state")
        terms = Terms(
            players,
            arguments["cost"],
            final if callable(final) else objective._checked_final(final),
            truth("maximize", maximize),
            split,
            range(0) if split is None else range(self.lo, self.hi + 1),
        )
        endless = _checked_endless(arguments["endless"], objective, players)
        vars(self).update(
            cost=terms.cost,
            endless=endless,
            final=terms.final,
            objective=objective,
            maximize=terms.maximize,
            name=arguments["name"],
            _arguments=arguments,
            _form=form,
            _kind=_kind_of_terms(terms, objective, endless, form, self.labels is not None),
            _key=key,
            _objective=objective._bound(terms),
        )

    def label(self, position: int) -> str:
        """The name that people see for a position."""
        return self._names.position(position)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError(f"A game is immutable: use game.replace({name}=...).")

    __delattr__ = __setattr__

    def __repr__(self) -> str:
        return f"<Game {title(self)}>"


def _game_of_moves(form: MovesForm, arguments: dict[str, Any]) -> Game:
    game = object.__new__(Game)
    vars(game).update(start=arguments["start"], labels=None, _names=Names(None, 0, 0))
    game._complete(form, arguments["players"], arguments)
    if is_parts(game.start) and not game._kind.has_parts:
        raise RuleError(f"The start is {game.start}, but {NO_PARTS}")
    return game


def game_of_tests(form: TestsForm, name: str | None) -> Game:
    arguments = {"start": form.start, "moves": form.rule, "players": 1, "name": name}
    terms = {"cost": price_of_moves(cost_rule(form)), "objective": objective_of(form)}
    return _game_of_moves(form, arguments | terms | {"key": None, "endless": None})


def with_form(game: Game, form: MovesForm, start: AnyState, cost: Any = None) -> Game:
    """Derive a game from moves from ``game``, keeping its name but dropping its key."""
    changes = {"start": start, "moves": form.rule, "key": None, "name": title(game)}
    changes["cost"] = game.cost if cost is None else _cost_rule(cost, price_of_moves)
    return _game_of_moves(form, game._arguments | changes)


def kind_of(game: Game) -> Kind:
    return game._kind


def names_of(game: Game) -> Names:
    return game._names


def prior_of(game: Game) -> Prior | None:
    objective = game._objective
    return objective._held[0] if isinstance(objective, Expected) and objective._held else None


def title(game: Game) -> str:
    if not game._kind.has_ends:
        if isinstance(game._form, TestsForm):
            return game.name or f"{len(game.start):,} secrets"
        name = getattr(game._arguments["moves"], "__name__", "")
        return game.name or (name if name.isidentifier() and name != "moves" else "game")
    name, span = game.name or name_of(game.split), game._names.span(game.start)
    if len(span) > LONGEST_IN_TITLE:
        span = f"{size(game.start):,} positions"
    return f"{name} on {span}" if game._kind.has_interval else name


def require_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise InputError(
            f"Expected a Game, such as minimax.make('guess', n=10), not {quoted(game)}."
        )
    return game


def start_state(split: Split, lo: int, hi: int) -> State:
    try:
        start = split.start(lo, hi)
    except Exception as error:
        raise RuleError(f"start({lo}, {hi}) failed: {describe_failure(error)}") from error
    if not isinstance(start, State) or not lo <= start.lo <= start.hi <= hi:
        raise RuleError(
            f"start({lo}, {hi}) must give a State within {lo}..{hi}, not {quoted(start)}."
        )
    require_hashable(start)
    return start


def _as_split(split: object) -> Split:
    if not isinstance(split, Split | type) and callable(split) and takes(split, 2):
        return FunctionSplit(split)
    if not isinstance(split, Split):
        raise RuleError(
            "split must be an instance of Split, such as HigherLower(), or a function of "
            f"(state, move), not {quoted(split)}."
        )
    if type(split).answers is Split.answers and "answers" not in vars(split):
        raise RuleError(f"{type(split).__name__} must define answers(state, move).")
    return split


def _checked_objective(objective: object) -> Objective:
    if not isinstance(objective, Objective):
        raise RuleError(
            f"objective must be an instance of Objective, such as Worst(), not {quoted(objective)}."
        )
    if type(objective).worth is Objective.worth or not takes(objective.worth, 3):
        raise RuleError(f"{type(objective).__name__} must define worth(state, move, totals).")
    return objective


def _require_function(name: str, rule: object, argument: str) -> None:
    if not (callable(rule) and takes(rule, 1)):
        kinds = "a number or a function" if name == "final" else "a function"
        raise RuleError(f"{name} must be {kinds} of one argument, {argument}.")


def _matched(cost: Any, objective: Objective, names: Names) -> tuple[Any, Objective]:
    """The cost rule and the objective, with their labelled tables in the order of the positions."""
    prices = cost._sources.values() if isinstance(cost, Price) else ()
    prior = objective.prior if isinstance(objective, Expected) else None
    tables = [*prices, prior]
    if isinstance(cost, Price):
        cost = cost._with_sources(lambda table: names.matched(table, "prices", tables))
    if (weights := names.matched(prior, "weights", tables)) is not prior:
        objective = objective._with(prior=weights)
    return cost, objective


def _cost_rule(cost: Any, bind: Callable[[Price], Price]) -> CostRule:
    if not callable(cost):
        cost = Price(cost)
    if isinstance(cost, Price):
        return bind(cost)
    if not takes(cost, 3):
        raise RuleError(
            "A cost rule takes three arguments: cost(state, move, answer). "
            "For a function of the move alone, write cost=Price(function)."
        )
    rule: CostRule = cost
    return rule


def _checked_endless(given: object, objective: Objective, players: int) -> Number | None:
    if given is None:
        return 0 if players == 2 else None
    if picker_of(objective) in (Picker.NOBODY, Picker.OBJECTIVE):
        name = type(objective).__name__
        raise RuleError(f"Cycles are not solved under {name}, so leave endless out.")
    if given == -math.inf:
        raise RuleError(
            "endless is minus infinity. Give a number; or for one player to lose, None."
        )
    endless = checked(given, "endless")
    if isinstance(objective, WinLose) and (type(given) is bool or endless not in (-1, 0, 1)):
        raise RuleError(f"Under WinLose endless must be 1, 0 or -1, not {given}.")
    if is_infinite(endless) and players == 2:
        raise RuleError("endless is infinite, which no margin can be. Give a large number.")
    return finite(endless)


def _kind_of_terms(
    terms: Terms, objective: Objective, endless: Number | None, form: Form, has_labels: bool
) -> Kind:
    split, picker = terms.split, picker_of(objective)
    has_ends, search = split is not None, None if split is None else line_search_of(split)
    stakes = None
    if isinstance(objective, LastMoveWins):
        stakes = Stakes.LAST_MOVE
    elif terms.players == 2:
        has_no_score = is_free(terms.cost) and terms.final in (1, -1) and endless in (1, 0, -1)
        stakes = Stakes.WIN if has_no_score or isinstance(objective, WinLose) else Stakes.MARGIN
    # In a game from moves any outcome may have its own cost, so only WinLose rules out a score.
    is_bounded = stakes is Stakes.WIN and (has_ends or isinstance(objective, WinLose))
    return Kind(
        players=terms.players,
        picker=picker,
        stakes=stakes,
        has_parts=isinstance(objective, AllParts | LastMoveWins),
        has_ends=has_ends,
        # By convention, Game(0, 0, ...) keeps its whole state in `extra` and has no interval.
        has_interval=has_ends and (terms.positions != range(1) or has_labels or bool(search)),
        has_tests=isinstance(form, TestsForm),
        line_search=search,
        value_range=(-1, 1) if is_bounded and picker is not Picker.OBJECTIVE else None,
    )
