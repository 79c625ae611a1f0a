"""Which move is made, once the values are known. Every method breaks ties by this rule."""

from collections.abc import Iterable, Iterator

from minimax.model.amounts import Number, is_infinite
from minimax.model.objectives import WinLose
from minimax.model.rules import Rules, ValueAfter, after
from minimax.model.state import AnyState, Branch, Choice, Decision, Move


def decide(rules: Rules, state: AnyState, value_after: ValueAfter) -> Decision:
    """A state's value and best move, from the values of the states that follow it."""
    value = rules.value(state, value_after)
    if is_infinite(value) or rules.is_over(state):
        return Decision(value, None)
    return Decision(value, choose(rules, state, value, value_after))


def choose(
    rules: Rules,
    state: AnyState,
    value: Number,
    value_after: ValueAfter,
    among: Iterable[Move] | None = None,
) -> Move:
    """The best move in a state whose value is known, and in which the game goes on.

    In a game with cycles, a move may tie with the best and yet only go round without finishing. The
    method then passes ``among``: the best moves that make progress.
    """
    best = among or (choice.move for choice in best_choices(rules, state, value, value_after))
    if isinstance(rules.objective, WinLose) and value == 1:
        wins = [c.move for c in rules.choices(state) if wins_at_once(rules, state, c)]
        return rules.form.preferred(state, wins or best)
    return rules.form.preferred(state, best)


def best_choices(
    rules: Rules, state: AnyState, value: Number, value_after: ValueAfter
) -> Iterator[Choice]:
    """Lazily, the moves that achieve a state's value."""
    if rules.counts_grundy and value == 0:
        return rules.choices(state)  # all of them lose
    wanted = 0 if rules.counts_grundy else value

    def achieves(choice: Choice) -> bool:
        # Against an adversary, one bad answer rules the move out, so the rest need not be solved.
        for branch in choice.branches if rules.has_adversary else ():
            rest = value_after(branch)
            if is_infinite(rest) or rules.is_better(wanted, rules.total(branch, rest)):
                return False
        return rules.worth(state, choice, value_after) == wanted

    return filter(achieves, rules.choices(state))


def worst_branch(rules: Rules, choice: Choice, value_after: ValueAfter) -> Branch:
    """The adversary's answer. Of equally bad answers, the one that leaves the most positions."""
    widest_first = sorted(choice.branches, key=lambda branch: -rules.form.size(branch.after))
    worst = min if rules.maximize else max
    return worst(widest_first, key=lambda branch: rules.total(branch, value_after(branch)))


def wins_at_once(rules: Rules, state: AnyState, choice: Choice) -> bool:
    ends_game = all(rules.is_over(branch.after) for branch in choice.branches)
    return ends_game and rules.worth(state, choice, after(rules.final_value)) == 1
