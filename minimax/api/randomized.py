"""Solves the search in which the secret is fixed in advance and both sides may randomise."""

from minimax import clock, notices
from minimax.api.mixed import MixedSolution
from minimax.api.strategy import Strategy
from minimax.errors import RuleError, TooLarge
from minimax.model.both import needs_equilibrium
from minimax.model.game import Game, rules_of
from minimax.model.mixed import shows_mixed_play
from minimax.model.objectives.base import Picker
from minimax.model.outside import Outside
from minimax.model.stack import refusing_cycles
from minimax.model.state import size
from minimax.solvers.base import Settings
from minimax.solvers.following import MAX_STATES, Following
from minimax.solvers.randomized.preorder import Preorder

MAX_POSITIONS = 2_000
IN_A_SECOND, GROWTH = 160, 4.3  # n positions take about (n / IN_A_SECOND) ** GROWTH seconds


def solve_randomized(game: Game, *, time_limit: float | None = None) -> MixedSolution:
    """Find the equilibrium between a hider, who fixes the secret first, and the searcher.

    After ``time_limit`` seconds, or on Ctrl-C, it gives the best bounds so far.

    Raises
    ------
    RuleError
        If the answers don't partition the interval, or the objective is not `Worst`.
    Unwinnable
        If no strategy is sure to finish the game.
    TooLarge
        Past 2,000 positions.

    Examples
    --------
    >>> import games
    >>> round(solve_randomized(games.guess(n=5)).value * 369)
    1384
    """
    from minimax.solvers.randomized.equilibrium import find_equilibrium

    if shows_mixed_play(rules := rules_of(game)):
        raise needs_equilibrium("This is no search for a secret, but a game of mixed play")
    if not rules.form.has_split and not rules.has_rival:
        raise RuleError("Randomised play needs a secret in an interval, and this game has none.")
    if rules.picker is not Picker.ADVERSARY:
        raise RuleError(
            "In randomised play the hider chooses where the secret is, so the game must have the "
            "objective Worst and no prior."
        )
    if rules.has_rival:
        raise RuleError("Dice don't help two players who see everything. Use solve.")
    if size(game.start) > MAX_POSITIONS:
        raise TooLarge(f"Randomised play is limited to {MAX_POSITIONS:,} positions.")
    if (
        time_limit is None
        and (seconds := (size(game.start) / IN_A_SECOND) ** GROWTH) > notices.LONG
    ):
        notices.warn(
            f"Randomised play of this size may take {notices.roughly(seconds)}. "
            "A time limit or Ctrl-C gives the bounds so far."
        )
    outside = Outside(rules)
    with refusing_cycles():
        found = find_equilibrium(rules, clock.checked_limit(time_limit))
    outside.ignore_own_changes()
    policies = (
        (chance, Following(rules, Preorder(rules, moves), MAX_STATES))
        for chance, moves in found.searcher
    )
    strategies = [
        (chance, Strategy(game, policy, Settings(), outside)) for chance, policy in policies
    ]
    return MixedSolution(
        game=game,
        value=(found.lower + found.upper) / 2,
        lower=found.lower,
        upper=found.upper,
        is_optimal=found.is_closed,
        hider=dict(enumerate(found.hider, game.start.lo)),
        strategies=strategies,
    )
