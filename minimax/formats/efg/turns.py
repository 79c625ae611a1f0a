"""A game with nothing hidden: two players in turn, or one, and perhaps dice."""

import itertools
from collections.abc import Iterator
from fractions import Fraction

from minimax.errors import RuleError
from minimax.formats.efg.choices import ChoicesIn, count_nodes
from minimax.formats.efg.notation import actions, terminal
from minimax.model.amounts import Number, add
from minimax.model.labels import text_of
from minimax.model.objectives.base import Picker
from minimax.model.rules import Rules
from minimax.model.state import AnyState, Choice
from minimax.words.narrator import Narrator


def turn_nodes(rules: Rules, root: AnyState, choices_in: ChoicesIn, players: int) -> Iterator[str]:
    """The lines of the game's tree.

    If a move has several answers, chance or the rival picks one.
    """
    if rules.picker is Picker.OBJECTIVE:
        raise RuleError("A .efg file can't say how an objective of your own picks an answer.")
    # A state has a node, and so has each of its moves that leaves an answer to be picked.
    count_nodes(root, choices_in, lambda s: 1 + sum(len(c.branches) > 1 for c in choices_in(s)))
    narrator = Narrator(rules)
    numbers = {owner: itertools.count(1) for owner in ("outcome", "chance", 1, 2)}
    # A state, whose turn it is, what player 1 has paid, and the move if it has been made.
    waiting: list[tuple[AnyState, int, Number, Choice | None]] = [(root, 1, 0, None)]
    while waiting:
        state, player, paid, made = waiting.pop()
        if made:
            rival, answers = 3 - player, [text_of(b.answer) for b in made.branches]
            if answers[1:] and (chances := rules.chances(state, made)):
                shares = [chances[branch.answer] for branch in made.branches]
                yield f'c "" {next(numbers["chance"])} "" {actions(answers, shares)}'
            elif answers[1:]:
                yield f'p "" {rival} {next(numbers[rival])} "" {actions(answers)}'
            for branch in reversed(list(made.branches)):
                total = add(paid, rules.for_first_player(branch.cost, player))
                waiting.append((branch.after, rules.next_player(player, branch), total, None))
        elif choices := choices_in(state):
            moves = [narrator.move(state, choice.move) for choice in choices]
            yield f'p "" {player} {next(numbers[player])} "" {actions(moves)}'
            waiting += [(state, player, paid, choice) for choice in reversed(choices)]
        else:
            gain = _first_players_gain(rules, state, player, paid)
            yield terminal(next(numbers["outcome"]), *(gain, -gain)[:players])


def _first_players_gain(rules: Rules, end: AnyState, player: int, paid: Number) -> Fraction:
    if rules.counts_grundy:
        return Fraction(-1 if player == 1 else 1)
    total = add(paid, rules.for_first_player(rules.final_value(end), player))
    return Fraction(total) * (1 if rules.maximize else -1)
