"""Which move is made, once the values are known. Every method breaks ties by this rule."""

from collections.abc import Iterable, Iterator

from minimax.model.amounts import Number, is_infinite
from minimax.model.objectives import WinLose
from minimax.model.referee import Referee, ValueAfter, after
from minimax.model.state import AnyState, Branch, Choice, Decision, Move, is_position, off_centre


def decide(referee: Referee, state: AnyState, value_after: ValueAfter) -> Decision:
    """A state's value and best move, from the values of the states that follow it."""
    value = referee.value(state, value_after)
    if is_infinite(value) or referee.is_over(state):
        return Decision(value, None)
    return Decision(value, choose(referee, state, value, value_after))


def choose(
    referee: Referee,
    state: AnyState,
    value: Number,
    value_after: ValueAfter,
    among: Iterable[Move] | None = None,
) -> Move:
    """The best move in a state whose value is known, and in which the game goes on.

    In a game with cycles, a move may tie with the best and yet only go round without finishing. The
    method then passes ``among``: the best moves that make progress.
    """
    best = among or (choice.move for choice in best_choices(referee, state, value, value_after))
    if isinstance(referee.objective, WinLose) and value == 1:
        wins = [c.move for c in referee.choices(state) if _wins_at_once(referee, state, c)]
        return preferred(referee, state, wins or best)
    return preferred(referee, state, best)


def best_choices(
    referee: Referee, state: AnyState, value: Number, value_after: ValueAfter
) -> Iterator[Choice]:
    """Lazily, the moves that achieve a state's value."""
    if referee.counts_grundy and value == 0:
        return referee.choices(state)  # all of them lose
    wanted = 0 if referee.counts_grundy else value

    def achieves(choice: Choice) -> bool:
        # Against an adversary, one bad answer rules the move out, so the rest need not be solved.
        for branch in choice.branches if referee.has_adversary else ():
            rest = value_after(branch)
            if is_infinite(rest) or referee.is_better(wanted, referee.total(branch, rest)):
                return False
        return referee.worth(state, choice, value_after) == wanted

    return filter(achieves, referee.choices(state))


def preferred(referee: Referee, state: AnyState, ties: Iterable[Move]) -> Move:
    """Of equally good moves, the position nearest the middle; or else the first."""
    first = next(moves := iter(ties))
    if not (referee.kind.has_ends and is_position(first)):
        return first
    return min([first, *filter(is_position, moves)], key=lambda move: off_centre(state, move))


def worst_branch(referee: Referee, choice: Choice, value_after: ValueAfter) -> Branch:
    """The adversary's answer. Of equally bad answers, the one that leaves the most positions."""
    widest_first = sorted(choice.branches, key=lambda branch: -referee.size(branch.after))
    worst = min if referee.game.maximize else max
    return worst(widest_first, key=lambda branch: referee.total(branch, value_after(branch)))


def _wins_at_once(referee: Referee, state: AnyState, choice: Choice) -> bool:
    ends_game = all(referee.is_over(branch.after) for branch in choice.branches)
    return ends_game and referee.worth(state, choice, after(referee.final)) == 1
