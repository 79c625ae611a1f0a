"""Guesses about a user's own rules: whether moves are positions, and what the game is about.

The rules don't state these facts, so they are guessed from a sample of moves. They affect the
wording of output, and how a playthrough treats probes and skips, but not what `solve` finds. Each
is computed when first asked for, and cached on the rules.
"""

import functools
import itertools
from collections.abc import Callable

from minimax.errors import RuleError
from minimax.model.price import is_free
from minimax.model.rules import Rules
from minimax.model.sampling import sample
from minimax.model.state import is_position

MOVES_SAMPLED, MOVES_FOLLOWED = 20, 2_000


def _once_a_game(guess: Callable[[Rules], bool]) -> Callable[[Rules], bool]:
    @functools.wraps(guess)
    def remembered(rules: Rules) -> bool:
        name = f"_{guess.__name__}"
        if name not in vars(rules):
            vars(rules)[name] = guess(rules)
        return bool(vars(rules)[name])

    return remembered


@_once_a_game
def moves_are_positions(rules: Rules) -> bool:
    """Guess whether the integers in moves are positions, as opposed to counts.

    If a move narrows the interval although its number lies outside it, that number must be a count.
    """
    if rules.line_search or not rules.form.has_interval:
        return rules.form.has_interval
    form = rules.split_form
    slack = 0 if rules.has_rival else 1  # a cut may be named by the position before it
    for lo in range(form.hi, max(form.lo, form.hi - 3), -1):
        try:
            state = form.start_on(lo, form.hi)
            moves = () if rules.is_declared_over(state) else rules.moves(state)
            for move in itertools.islice(moves, MOVES_SAMPLED):
                numbers = filter(is_position, move if type(move) is tuple else [move])
                if any(not lo - slack <= k <= form.hi + slack for k in numbers):
                    choice = rules.choice(state, move)
                    if choice and any(b.after[:2] != state[:2] for b in choice.branches):
                        return False
        except RuleError:  # play may never reach that state
            continue
    return True


@_once_a_game
def is_search(rules: Rules) -> bool:
    """Whether answers are clues to a secret position, as far as the first moves show."""
    if rules.line_search or not rules.form.has_interval:
        return rules.form.has_interval
    if rules.has_rival or rules.is_over(rules.start):
        return not rules.has_rival
    if rules.has_retries:
        return False
    choices = list(itertools.islice(rules.choices(rules.start), MOVES_SAMPLED))
    parts = (sorted(branch.after[:2] for branch in choice.branches) for choice in choices)
    overlaps = any(b[0] <= a[1] for ends in parts for a, b in itertools.pairwise(ends))
    return not overlaps and any(len(choice.branches) > 1 for choice in choices)


@_once_a_game
def is_chance_of_success(rules: Rules) -> bool:
    """Whether a lone player with dice gains 1 or 0 at the end, and nothing on the way."""
    is_possible = rules.rolls_dice and rules.maximize and not rules.has_rival
    if not (is_possible and is_free(rules.cost) and rules.endless in (None, 0, 1)):
        return False
    finals = set()
    try:
        for state, moves in sample(rules, [rules.start], MOVES_FOLLOWED, MOVES_SAMPLED):
            choices = itertools.islice(rules.choices(state), moves)
            if any(branch.cost for choice in choices for branch in choice.branches):
                return False
            if not moves and rules.is_over(state):
                finals.add(rules.final_value(state))
    except RuleError:  # play may never reach that state
        return False
    return 1 in finals and finals <= {0, 1}
