"""Find the best strategy, price a given one, or ask which method would run."""

from collections.abc import Callable

from minimax import runtime
from minimax.api.solution import Solution
from minimax.api.strategy import Strategy
from minimax.errors import InputError, Unwinnable, whole_number
from minimax.model.amounts import is_infinite
from minimax.model.game import Game, require_game, title
from minimax.model.state import Move, State
from minimax.rules.whole_table import as_played
from minimax.solvers.auto import first_willing, sentence
from minimax.solvers.base import Unfit
from minimax.solvers.general import following
from minimax.solvers.plan import Limits, make_plan


def solve(
    game: Game,
    method: str = "auto",
    *,
    max_states: int | None = None,
    time_limit: float | None = None,
) -> Solution:
    """Find the optimal strategy.

    Parameters
    ----------
    method
        ``auto``, or one of ``count``, ``reach``, ``heaps``, ``knuth``, ``cubic``, ``compiled``,
        ``memo``, ``table`` and ``naive``.
    max_states
        How many states ``compiled``, ``memo`` and ``table`` may hold. By default, as many as fit
        in half of the free memory.
    time_limit
        Seconds after which to settle for a valid strategy and a lower bound. Compiling is not
        counted. Without a limit the result is always exact.

    Raises
    ------
    Unwinnable
        If no strategy is sure to finish the game.
    RuleError
        If a rule is faulty.
    InputError
        If the method is unknown or doesn't fit the game.
    TooLarge
        If the game is past the method's limit.

    Examples
    --------
    >>> import games
    >>> solution = solve(games.guess(n=10))
    >>> solution.value, solution.move(), solution.move(State(8, 10))
    (16, 7, 9)
    """
    most = None if max_states is None else whole_number("max_states", max_states, 1)
    limits = Limits(most, runtime.checked_limit(time_limit))
    return Solution(require_game(game), make_plan(game, game.start, method, limits), limits)


def evaluate(
    game: Game, rule: Callable[[State], Move], *, max_states: int = following.MAX_STATES
) -> Strategy:
    """Find what it costs to play by ``rule``, a function from a state to a move.

    A rival makes the best replies to it. Under `LastMoveWins` the rule sees the whole table, and
    the value is 1 if it wins against every reply, and otherwise 0.

    Raises
    ------
    RuleError
        If the rule fails, or gives a move that is not on offer.
    Unwinnable
        If playing by it may not finish the game.

    Examples
    --------
    >>> import games
    >>> evaluate(games.guess(n=10), lambda state: (state.lo + state.hi) // 2).value
    22
    """
    if not callable(rule):
        raise InputError(f"A strategy's rule is a function from a state to a move, not {rule!r}.")
    policy = following.Following(
        as_played(require_game(game)), rule, whole_number("max_states", max_states, 1)
    )
    if is_infinite(policy.value_of(game.start)):
        stuck = next(state for state, value in policy.values.items() if is_infinite(value))
        raise Unwinnable(
            f"Playing by this rule may not finish the game: in {stuck} there is no move, or the "
            "rule's move is forbidden or changes nothing."
        )
    return Strategy(game, policy, Limits())


def explain(game: Game) -> str:
    """Say which method `solve` runs, and why each faster one can't.

    Examples
    --------
    >>> import games
    >>> print(explain(games.guess(n=10)))
    guess on 1–10 is solved by heaps: a table of every interval, filled in O(n² log n).
      count needs prices that ignore the position.
      reach isn't worth loading for 300 positions or fewer.
    """
    solver, refusals = first_willing(require_game(game), None)
    if solver is None:
        return "\n".join([f"No method takes {title(game)}.", *refusals])
    lines = [f"{title(game)} is solved by {solver.name}: {solver.how}.", *refusals]
    for method, condition, _ in solver.reserves():
        try:
            lines.append(f"  {method.name} takes over if {condition}{method.finding(game)}.")
        except Unfit as refusal:
            lines.append(f"  {sentence(method.name, refusal)}")
    return "\n".join(lines)
