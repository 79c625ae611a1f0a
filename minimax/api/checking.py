"""Try a game's rules on small cases, and explain what is wrong with them."""

import contextlib
from collections.abc import Hashable, Iterator

from minimax.api.equilibria import equilibrium
from minimax.api.survey import Survey
from minimax.errors import InputError, RuleError, TooLarge, quoted, with_all_digits
from minimax.model.amounts import Number, agree, is_infinite, show
from minimax.model.both import is_for_equilibrium
from minimax.model.forms.of_split import SplitForm
from minimax.model.game import Game, rules_of
from minimax.model.mixed import MixedRules, shows_mixed_play
from minimax.model.outcomes import is_parts
from minimax.model.price import priced_answers
from minimax.model.recurrence import name_state
from minimax.model.rules import Rules
from minimax.model.stack import Cycle, refusing_cycles
from minimax.model.state import Answer, AnyState, State, size
from minimax.solvers.auto import MethodPolicy
from minimax.solvers.base import Settings, Solver, Unfit
from minimax.solvers.general.compiled import Compiled
from minimax.solvers.general.keys import compare_with_first
from minimax.solvers.general.memo import Memo
from minimax.solvers.general.naive import Naive
from minimax.solvers.methods import METHODS, schedule_of
from minimax.tuning import tuning

SMALL = 6  # positions in a small case
MAX_SOLVED = 20_000  # the most states to solve, and the most calls that naive may make
MAX_TABULATED = 2_000  # positions up to which a method may fill its table for the whole game
NEVER_ENDS = (
    "From {} play may never end, so every move that may lead there counts as lost. If endless "
    "play is only a failure, give it a value, such as endless=0."
)
SMALL_CASES = Settings(MAX_SOLVED, uses_key=False, is_whole_game=False)


@with_all_digits
@refusing_cycles()
def check(game: Game) -> list[str]:
    """Try a game on small cases.

    Returns
    -------
    list of str
        Notes on what is allowed but likely a mistake, such as a game that is over at once
        although it has moves.

    Raises
    ------
    RuleError
        With the smallest state that shows a fault: an answer outside its interval, a rule that
        gives different results for the same call, an unhashable state, a cost that is no
        number, a move with no answers, play that never ends, a false ``key=``, or a method that
        disagrees with ``naive``.

    Examples
    --------
    >>> import games
    >>> check(games.guess(n=10))
    []
    """
    rules = rules_of(game)
    if rules.form.has_tests:  # all its rules were checked when it was made
        return list(filter(None, [rules.form.remark()]))
    try:
        if not shows_mixed_play(rules):
            return _check_pure_play(rules)
    except InputError as error:
        if not is_for_equilibrium(error):
            raise
    (survey := Survey(MixedRules(rules))).explore([rules.start])
    for _, fault in survey.faults:
        raise fault
    with contextlib.suppress(TooLarge):  # solving the game checks all that it lists
        equilibrium(game, exact=False, max_states=MAX_SOLVED)
    return []


def _check_pure_play(rules: Rules) -> list[str]:
    survey = Survey(rules)
    is_whole = survey.explore([rules.start])
    if rules.form.has_split and (survey.faults or not is_whole):
        # Smaller games show a fault more plainly, and reach what the first walk could not.
        survey.explore(list(_small_starts(rules.split_form)))
    if survey.faults:
        raise min(survey.faults, key=lambda found: _rank(rules, found[0]))[1]
    # Smallest first. Among states of equal size, take the last reached first, since they are
    # nearest to the end of the game.
    states = sorted((s for s in reversed(survey.seen) if not is_parts(s)), key=rules.form.size)
    small = [s for s in states if s in survey.open_states and rules.form.size(s) <= SMALL]
    values = _solved(rules, states if is_whole else survey.ends + small)
    notes = survey.notes() + _check_ending(rules, values)
    if is_whole:
        notes += _unused_prices(rules, survey.answers)
    _check_key(rules, values)
    small = [state for state in small if state in values]
    _compare_methods(rules, small[:: 1 + len(small) // tuning().max_compared_states], values)
    return notes


def _rank(rules: Rules, state: AnyState) -> tuple[int, ...]:
    return (size(state), state.lo) if rules.form.has_split else ()


def _solved(rules: Rules, states: list[AnyState]) -> dict[AnyState, Number]:
    """The values of as many of the states as are quick to solve."""
    policy, values = MethodPolicy(rules, schedule_of("table"), SMALL_CASES), {}
    with contextlib.suppress(TooLarge):
        for state in states:
            values[state] = policy.value_of(state)
    return values


def _check_key(rules: Rules, values: dict[AnyState, Number]) -> None:
    first_with: dict[Hashable, AnyState] = {}
    for state in sorted(values, key=lambda s: _rank(rules, s)) if rules.key_rule else ():
        compare_with_first(rules, state, values, first_with)


def _small_starts(form: SplitForm) -> Iterator[State]:
    for width in range(min(SMALL, size(form.start))):
        for lo in form.lo, (form.lo + form.hi - width) // 2, form.hi - width:
            yield form.start_on(lo, lo + width)


def _check_ending(rules: Rules, values: dict[AnyState, Number]) -> list[str]:
    """Raise if a state is lost because play cycles or stands still. Give notes on other losses."""
    start = rules.start
    lost = [s for s, value in values.items() if is_infinite(value) and not rules.is_over(s)]
    lost.sort(key=lambda state: _rank(rules, state))
    if not lost or (start in values and start not in lost):
        endless = next(_endless_among(rules, lost), None) if rules.rolls_dice else None
        return [NEVER_ENDS.format(name_state(endless[0]))] if endless else []
    for _, reason in _endless_among(rules, lost):
        raise RuleError(reason)
    if start not in lost:
        return []
    return [
        f"No strategy is sure to finish the game. The smallest lost state is {quoted(lost[0])}."
    ]


def _endless_among(rules: Rules, lost: list[AnyState]) -> Iterator[tuple[AnyState, str]]:
    """The lost states in which play stands still or may go round, each with that in words."""
    memo = Memo(rules, SMALL_CASES)
    for state in lost:
        listed, place = list(rules.listed(state)), name_state(state)
        is_stuck = listed and not any(rules.choices(state))
        if is_stuck and not any(rules.is_forbidden(state, *pair) for pair in listed):
            yield state, f"Play never ends: in {place} no move is sure to change the state."
        try:
            memo.value_of(state)
        except Cycle as cycle:
            yield state, f"Play never ends in {place}. {cycle.shown}"


def _unused_prices(rules: Rules, heard: set[Answer]) -> list[str]:
    if (rules.form.has_split and rules.split_form.split.answer_names) or not heard:
        return []
    unused = [name for name in priced_answers(rules.cost) if name not in heard]
    return [f"The price names an answer {quoted(name)} that never occurs." for name in unused]


def _compare_methods(rules: Rules, states: list[AnyState], values: dict[AnyState, Number]) -> None:
    solvers = list(_fitting_solvers(rules))
    naive = Naive(rules, Settings(is_whole_game=False))
    naive.max_calls = MAX_SOLVED
    for state in states:
        try:
            value = naive.value_of(state)
        except TooLarge:
            continue
        except Cycle:  # which naive leaves to table
            value = values[state]
        for solver in solvers:
            try:
                found = solver.value_of(state)
            except Cycle:
                continue
            if not agree(found, value):
                raise RuleError(
                    f"In {name_state(state)} the method {solver.name} gives {show(found)}, but "
                    f"naive gives {show(value)}."
                )


def _fitting_solvers(rules: Rules) -> Iterator[Solver]:
    for method in METHODS.values():
        too_slow = method.fills_whole_table and rules.form.size(rules.start) > MAX_TABULATED
        if not (method in (Naive, Compiled) or too_slow):
            try:
                method.can_run(rules)
                method.should_run(rules)
                yield method(rules, Settings(is_whole_game=False))
            except (Unfit, TooLarge):
                continue
