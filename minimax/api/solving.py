"""Find the best strategy, evaluate a given strategy, or ask which method would run."""

import contextlib
from collections.abc import Callable, Iterable, Mapping

from minimax import clock
from minimax.api.solution import Solution
from minimax.api.strategy import Strategy
from minimax.derived.given_rules import as_rule
from minimax.derived.sums import as_played
from minimax.errors import RuleError, TooLarge, Unwinnable, truth, whole_number
from minimax.model.amounts import is_infinite
from minimax.model.game import Game, rules_of
from minimax.model.outside import Outside
from minimax.model.state import AnyState, Move
from minimax.solvers import following
from minimax.solvers.auto import MethodPolicy
from minimax.solvers.base import Settings, Solver
from minimax.solvers.methods import MethodName, schedule_of
from minimax.solvers.plan import make_plan


def solve(
    game: Game,
    method: MethodName = "auto",
    *,
    max_states: int | None = None,
    time_limit: float | None = None,
    shortest: bool = False,
    exact: bool = True,
) -> Solution:
    """Find the optimal strategy.

    Parameters
    ----------
    method
        ``auto``, or one of ``count``, ``reach``, ``heaps``, ``knuth``, ``cubic``, ``sets``,
        ``compiled``, ``memo``, ``table`` and ``naive``.
    max_states
        How many states ``sets``, ``compiled``, ``memo`` and ``table`` may hold. By default they may
        take half of the free memory, which is measured as they grow.
    time_limit
        Seconds after which to settle for a valid strategy and a lower bound. Compiling is not
        counted. Without a limit the result is always optimal.
    shortest
        Of equally good moves, take the one whose longest play is shortest. A player who is losing
        takes the longest. If ``time_limit`` runs out first, ties are broken as usual, with a
        warning.
    exact
        If false, work in floats. With chance that is much quicker than fractions.

    Raises
    ------
    Unwinnable
        If no strategy is sure to finish the game.
    RuleError
        If a rule is faulty, a ``key`` is found to be false, or a cycle has no value.
    InputError
        If the method is unknown or doesn't fit the game.
    TooLarge
        If the game is past the method's limit.

    Examples
    --------
    >>> import games
    >>> from minimax import State
    >>> solution = solve(games.guess(n=10))
    >>> solution.value, solution.move(), solution.move(State(8, 10))
    (16, 7, 9)
    """
    most = None if max_states is None else whole_number("max_states", max_states, 1)
    seconds = clock.checked_limit(time_limit)
    settings = Settings(most, seconds, truth("shortest", shortest), truth("exact", exact))
    outside = Outside(rules := rules_of(game))
    plan = make_plan(rules, game.start, method, settings)
    outside.ignore_own_changes()
    return Solution(game, plan, settings, outside)


def evaluate(
    game: Game,
    rule: Callable[[AnyState], Move] | Mapping[AnyState, Move] | Iterable[Move],
    *,
    max_states: int = following.MAX_STATES,
    exact: bool = True,
) -> Strategy:
    """Find what it costs to play by ``rule``: a function or a mapping from states to moves.

    For a game from tests, the rule may be a list of tests. The first of them that can still tell
    something is made next.

    A rival makes the best replies. Under `LastMoveWins` the rule sees all the parts at once, and
    the value is 1 if it wins against every reply, and otherwise 0. ``exact`` is as for `solve`.

    Raises
    ------
    RuleError
        If the rule fails, has no move for a state, or gives one that is not on offer.
    Unwinnable
        If playing by it may not finish the game.

    Examples
    --------
    >>> import games
    >>> evaluate(games.guess(n=10), lambda state: (state.lo + state.hi) // 2).value
    22
    >>> evaluate(games.guess(n=3), {(1, 3): 3, (1, 2): 1}).value
    4
    """
    played = as_played(rules := rules_of(game))
    outside = Outside(rules, rule if callable(rule) else None)
    rule = as_rule(played, rule)
    settings = Settings(exact=truth("exact", exact))
    most = whole_number("max_states", max_states, 1)
    policy = following.Following(played.with_exactness(settings.exact), rule, most)
    if is_infinite(policy.value_of(played.start)):
        raise Unwinnable(f"Playing by this rule may not finish the game. {policy.why_lost()}")
    outside.ignore_own_changes()
    return Strategy(game, policy, settings, outside)


def explain(game: Game) -> str:
    """Say which method `solve` runs, and why each faster one for its kind of game can't.

    For rules of your own, this starts solving briefly, as `solve` does, to see how large the game
    is.

    Examples
    --------
    >>> import games
    >>> print(explain(games.guess(n=10)))
    guess on 1–10 is solved by heaps: a table of every interval, filled in O(n² log n).
      count needs prices that ignore the position.
      reach isn't worth loading for 300 positions or fewer.
    """
    policy = MethodPolicy(rules_of(game), schedule_of("auto"), Settings())

    def try_briefly(solver: Solver) -> Solver:
        if solver.is_trial_run and not solver.drafts_strategies:
            solver.solve(game.start)
        return solver

    try:
        with contextlib.suppress(RuleError, Unwinnable):  # leave these for solve to report
            policy.ask(try_briefly)
        solver = policy.solver
    except TooLarge as refusal:
        return str(refusal)
    lines = [f"{rules_of(game).title} is solved by {solver.name}: {solver.how}."]
    lines += dict(policy.refusals).values()
    return "\n  ".join(filter(None, [*lines, solver.when_replaced()]))
