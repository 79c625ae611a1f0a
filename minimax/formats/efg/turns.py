"""A game with nothing hidden: two players in turn, or one, and perhaps dice."""

import functools
import itertools
from collections.abc import Callable, Iterator
from fractions import Fraction

from minimax.errors import RuleError
from minimax.formats.efg.notation import MAX_NODES, actions, terminal, too_large
from minimax.formats.efg.safe import safe_choices
from minimax.model.amounts import Number, add
from minimax.model.narrator import Narrator
from minimax.model.objectives import Chance, Expected, LastMoveWins, Worst
from minimax.model.referee import Referee
from minimax.model.state import Choice, State


def turn_nodes(referee: Referee, root: State) -> Iterator[str]:
    """Of a move's several answers, chance picks one, or else the rival does."""
    if referee.arithmetic not in (Worst, Expected, Chance, LastMoveWins):
        raise RuleError("A .efg file can't say how an objective of your own picks an answer.")
    narrator, choices_in = Narrator(referee), _choices(referee, root)
    numbers = {owner: itertools.count(1) for owner in ("outcome", "chance", 1, 2)}
    # A state, whose turn it is, what player 1 has paid, and the move if it has been made.
    waiting: list[tuple[State, int, Number, Choice | None]] = [(root, 1, 0, None)]
    moves_listed = 0
    while waiting:
        state, player, paid, made = waiting.pop()
        if made:
            rival, answers = referee.next_player(player), [b.answer for b in made.branches]
            if answers[1:] and (chances := referee.chances(state, made)):
                shares = [chances[answer] for answer in answers]
                yield f'c "" {next(numbers["chance"])} "" {actions(answers, shares)}'
            elif answers[1:]:
                yield f'p "" {rival} {next(numbers[rival])} "" {actions(answers)}'
            for _, cost, after in reversed(made.branches):
                waiting.append(
                    (after, rival, add(paid, referee.for_first_player(cost, player)), None)
                )
        elif choices := choices_in(state):
            moves = [narrator.move(state, choice.move) for choice in choices]
            yield f'p "" {player} {next(numbers[player])} "" {actions(moves)}'
            waiting += [(state, player, paid, choice) for choice in reversed(choices)]
            if (moves_listed := moves_listed + len(moves)) > MAX_NODES:
                raise too_large()
        else:
            gain = _first_players_gain(referee, state, player, paid)
            yield terminal(next(numbers["outcome"]), gain, *[-gain] * referee.has_rival)


def _choices(referee: Referee, root: State) -> Callable[[State], list[Choice]]:
    def refuse_retries(state: State, choice: Choice) -> None:
        if any(referee.is_retry(state, branch.after) for branch in choice.branches):
            raise RuleError(f"A .efg file is a finite tree, but play can come back to {state}.")

    if not referee.has_rival:
        return safe_choices(referee, root, refuse_retries).__getitem__
    return functools.cache(lambda s: [] if referee.is_over(s) else list(referee.choices(s)))


def _first_players_gain(referee: Referee, end: State, player: int, paid: Number) -> Fraction:
    if referee.arithmetic is LastMoveWins:
        return Fraction(-1 if player == 1 else 1)
    total = add(paid, referee.for_first_player(referee.final(end), player))
    return Fraction(total) * (1 if referee.game.maximize else -1)
