"""What ``minimax solve`` prints."""

import json
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any, TypeVar

from minimax import clock
from minimax.api.equilibria import Equilibrium, shown_as
from minimax.api.mixed import MixedSolution
from minimax.api.playthrough import Playthrough
from minimax.api.solution import Solution, best_first_moves
from minimax.api.solving import evaluate
from minimax.api.sweeping import EQUILIBRIUM, Result, result_of
from minimax.cli.terminal import say, say_rows, working
from minimax.derived.sums import as_played
from minimax.errors import MinimaxError, Unwinnable
from minimax.model.amounts import Number, is_infinite, rounded, show
from minimax.model.game import Game, rules_of
from minimax.model.objectives import Worst
from minimax.model.plays import cost_of, costliest_play
from minimax.model.rules import Rules
from minimax.model.secrets.form import TestsForm
from minimax.model.state import Move, is_position, size
from minimax.solvers.first_fit import Midpoints
from minimax.words.narrator import Narrator
from minimax.words.numbers import in_full
from minimax.words.voice import Voice

T = TypeVar("T")

QUICK_SECONDS = 2.0  # time for each optional detail: the ties, and the cost of a plainer rule
MAX_WEIGHED = 5_000  # positions up to which ties are looked for
MAX_EVALUATED = 100_000  # positions up to which the midpoint strategy is evaluated
MOST_SHOWN = 8
WHY_EQUILIBRIUM = (
    "The players move at once or keep secrets, so the game is solved by equilibrium: linear "
    "programs, whose results are confirmed by each player's best response."
)


def print_solution(solution: Solution, is_hurried: bool, with_work: bool = False) -> None:
    """Print the report. Optional details get less time if the user set a time limit."""
    game, value = solution.game, solution.value
    rules, voice = as_played(rules_of(game)), voice_of(game, value)
    narrator, start = Narrator(rules), rules.start
    seconds = QUICK_SECONDS / (8 if is_hurried else 1)
    rows = [("value", f"{voice.for_scripts(value)} ({voice.meaning(value)})")]
    with working():
        if not solution.is_optimal:
            rows.append(("not optimal", shortfall(solution)))
        if (rules.prior and not rules.has_rival) or (rules.form.has_tests and rules.is_mean):
            worst = _worst_case(solution, rules)
            rows.append(("worst case", f"{voice.for_scripts(worst)} with this strategy"))
        if rules.is_over(start):
            rows.append(("first move", "none: the game is over at once"))
        else:
            move, name = solution.move(), partial(narrator.move, start)
            rows.append(("first move", name(move) + _ties(solution, name, seconds)))
            is_probe = is_position(move) and not game.maximize and not rules.has_rival
            is_probe = is_probe and narrator.moves_are_positions
            if is_probe and (cost := _cost_by(solution, Midpoints(rules), seconds)):
                rows.append(("midpoints", cost))
            if isinstance(form := rules.form, TestsForm) and not form.must_guess:  # noqa: SIM102
                if cost := _cost_by(solution, form.tests, seconds):
                    rows.append(("table's order", cost))
    say(rules_of(game).title)
    rows.append(("method", solution.method))
    say_rows([*rows, ("work", work_done(solution))] if with_work else rows)


def work_done(solution: Solution) -> str:
    counts = zip(solution.work, ("state{} solved", "move{} tried"), strict=True)
    done = (f"{n:,} {words.format('s' * (n != 1))}" for n, words in counts if n is not None)
    return ", ".join(done) or f"{solution.method} counts none"


def _worst_case(solution: Solution, rules: Rules) -> Number:
    """The most that a strategy for the mean can cost."""
    game = solution.game
    if not rules.form.has_tests:
        worst: Number = evaluate(game.replace(objective=Worst()), solution.move).value
        return worst
    return cost_of(costliest_play(rules, solution.move, game.start))


def voice_of(game: Game, value: Number = 0) -> Voice:
    """A line of the terminal has room for an amount in full."""
    return Voice.of_rules(rules_of(game), value).writing(in_full)


def now_in(state: str, *remarks: str) -> str:
    """Where a game stands. A state of several lines, such as a board, is set apart below."""
    if "\n" in state:
        return f"Now ({'; '.join(remarks)}):\n{state}" if remarks else f"Now:\n{state}"
    return f"Now: {'; '.join([state, *remarks])}."


def standing(game: Game, run: Playthrough) -> str:
    """Where a game of one player stands, what is paid and what is left."""
    with working():
        left = run.remaining
    voice, narrator = voice_of(game), Narrator(rules_of(game))
    paid = f"{voice.paid} {voice.amount(run.paid)}"
    rest = f"{voice.bound} {voice.amount(left)} left to {voice.pay}"
    if is_infinite(left):
        rest = "no sure way to finish"
    if not narrator.is_search:
        return now_in(narrator.state(run.state), paid, rest)
    note = None if run.is_over else narrator.note(run.state)
    possible = f"{narrator.span(run.state)} ({size(run.state):,}{f', {note}' if note else ''})"
    return f"Possible: {possible}; {paid}; {rest}."


def shortfall(solution: Solution) -> str:
    text = "time ran out, and a better strategy may exist"
    if is_infinite(solution.lower) or solution.game.maximize:
        return text
    lower = voice_of(solution.game).for_scripts(solution.lower)
    return f"{text}; the lower bound on any is {lower}"


def _if_quick(
    solution: Solution, most_positions: int, seconds: float, work: Callable[[], T]
) -> T | None:
    game = solution.game
    if rules_of(game).form.size(game.start) > most_positions or not solution.is_optimal:
        return None
    try:
        with clock.limited_to(seconds):
            return work()
    except clock.OutOfTime:
        return None


def _ties(solution: Solution, name: Callable[[Move], str], seconds: float) -> str:
    best = _if_quick(solution, MAX_WEIGHED, seconds, partial(best_first_moves, solution))
    ties = [name(move) for move in best or () if move != solution.move()]
    more = f" and {len(ties) - MOST_SHOWN:,} more" if len(ties) > MOST_SHOWN else ""
    separator = "; " if any("," in name for name in ties) else ", "
    return f" (ties with {separator.join(ties[:MOST_SHOWN])}{more})" if ties else ""


def _cost_by(solution: Solution, rule: Any, seconds: float) -> str | None:
    """What it would cost to play by a plainer rule."""
    game = solution.game
    try:
        strategy = _if_quick(solution, MAX_EVALUATED, seconds, lambda: evaluate(game, rule))
    except Unwinnable:
        return "may not finish the game"
    except MinimaxError:
        return None
    return f"would cost {voice_of(game).for_scripts(strategy.value)}" if strategy else None


def print_solution_json(name: str, solution: Solution) -> None:
    print_json(**result_fields(name, result_of(solution)))


def result_fields(name: str, result: Result) -> dict[str, Any]:
    game, value, move, method, lower, is_optimal = result
    return {
        "game": name,
        "value": value,
        "exact": _exact(value),
        "move": move,
        "label": None if move is None else name_first_move(game, move),
        "method": method,
        "lower": lower,
        "is_optimal": is_optimal,
    }


def name_first_move(game: Game, move: Move) -> str:
    played = as_played(rules_of(game))
    return Narrator(played).move(played.start, move)


def print_equilibrium(found: Equilibrium) -> None:
    shown = shown_as(found)
    rows = [
        ("value", f"{shown.voice.writing(in_full).for_scripts(found.value)} ({shown.meaning()})")
    ]
    with working():
        for player, name in enumerate(shown.players, 1):
            if (chances := shown.policy.opening(player)) is None:
                rows.append((name, "depends on what happens first; minimax draw lists the chances"))
            elif chances:
                rows.append((name, shown.listed(chances, MOST_SHOWN)))
    say(shown.rules.title)
    say_rows([*rows, ("method", EQUILIBRIUM)])


def print_equilibrium_json(name: str, found: Equilibrium) -> None:
    shown = shown_as(found)
    openings = (shown.policy.opening(player) for player in range(1, len(shown.players) + 1))
    chances = [
        own and [{"move": m, "chance": float(c), "exact": _exact(c)} for m, c in own.items()]
        for own in openings
    ]
    print_json(**result_fields(name, result_of(found)), chances=[own or None for own in chances])


def _exact(number: Number) -> str | None:
    return None if isinstance(number, float) else show(number)


def print_mixed(mixed: MixedSolution) -> None:
    game = mixed.game
    likeliest = sorted(mixed.hider, key=lambda secret: -round(mixed.hider[secret], 9))[:5]
    openings: dict[str, float] = {}
    for chance, strategy in mixed.strategies:
        if (move := strategy.move()) is not None:
            name = name_first_move(game, move)
            openings[name] = openings.get(name, 0) + chance

    def written(number: float) -> str:
        return voice_of(game).for_scripts(float(f"{number:.8g}"))

    rows = [("value", f"{written(mixed.value)} (mean, when both sides roll dice)")]
    if not mixed.is_optimal:
        between = f"the value is between {written(mixed.lower)} and {written(mixed.upper)}"
        rows = [("bounds", f"{between}; the search was stopped, so this is not optimal")]
    hider = _chances({game.label(k): mixed.hider[k] for k in likeliest}, len(mixed.hider))
    count = f"{len(mixed.strategies)} strateg{'ies' if mixed.strategies[1:] else 'y'}"
    rows += [("hider", hider), ("searcher", f"mixes {count}")]
    if openings:
        ranked = sorted(openings.items(), key=lambda opening: -opening[1])
        rows.append(("first move", _chances(dict(ranked[:5]), len(ranked))))
    say(rules_of(game).title)
    say_rows(rows)


def _chances(chances: dict[str, float], count: int) -> str:
    listed = ", ".join(f"{name} ({chance:.1%})" for name, chance in chances.items())
    return listed + (", …" if count > len(chances) else "")


def print_mixed_json(name: str, mixed: MixedSolution) -> None:
    print_json(
        game=name,
        value=mixed.value,
        exact=None,
        move=None,
        label=None,
        method="randomized",
        lower=mixed.lower,
        upper=mixed.upper,
        is_optimal=mixed.is_optimal,
        hider=mixed.hider,
    )


def print_json(**fields: Any) -> None:
    print("{" + ", ".join(f'"{name}": {_json(value)}' for name, value in fields.items()) + "}")


def _json(value: Any) -> str:
    if isinstance(value, Decimal):
        return show(value)  # JSON's numbers have as many digits as they need
    if isinstance(value, Fraction):
        return str(value) if value.denominator == 1 else rounded(value, 20)
    return "null" if is_infinite(value) else json.dumps(value, default=str)
