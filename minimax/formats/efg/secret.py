"""A search: the hider moves first, and unseen. Under a prior, chance takes the hider's place."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from minimax.formats.efg.choices import ChoicesIn, count_nodes
from minimax.formats.efg.notation import actions, terminal, too_many_nodes
from minimax.model.amounts import Number, add
from minimax.model.rules import Rules
from minimax.model.split import partition_flaw
from minimax.model.state import Choice, State, size
from minimax.tuning import tuning
from minimax.words.narrator import Narrator


def has_secret(choices: dict[State, list[Choice]]) -> bool:
    """Whether each position lies in exactly one answer to every move."""
    return not any(partition_flaw(state, c.branches) for state in choices for c in choices[state])


def search_nodes(rules: Rules, root: State, choices_in: ChoicesIn) -> Iterator[str]:
    """Each information set of the searcher is a history of moves and answers."""
    # The hider has one node, and a state has one for each secret in it.
    if 1 + count_nodes(root, choices_in, size) > tuning().max_efg_nodes:
        raise too_many_nodes()
    secrets, narrator = range(root.lo, root.hi + 1), Narrator(rules)
    names = list(map(rules.label, secrets))
    if prior := rules.prior:
        chances = [prior.chance(State(secret, secret), root) for secret in secrets]
        yield f'c "" 1 "secret" {actions(names, chances)}'
    else:
        yield f'p "" 1 1 "secret" {actions(names)}'
    # Numbers each history, keyed by the previous history, the move's index and the answer.
    histories: dict[tuple[int, int, str], int] = defaultdict(itertools.count(1).__next__)
    information_sets: dict[int, int] = defaultdict(itertools.count(1).__next__)
    outcomes = itertools.count(1)
    for secret in secrets:
        waiting: list[tuple[State, int, Number]] = [(root, 0, 0)]
        while waiting:
            state, history, paid = waiting.pop()
            if rules.is_over(state):
                gain = Fraction(add(paid, rules.final_value(state))) * (1 if rules.maximize else -1)
                yield terminal(next(outcomes), -gain, gain)
                continue
            moves = [narrator.move(state, choice.move) for choice in choices_in(state)]
            yield f'p "" 2 {information_sets[history]} "" {actions(moves)}'
            for index, choice in reversed(list(enumerate(choices_in(state)))):
                answer, cost, after, *_ = choice.holding(secret)
                waiting.append((after, histories[history, index, answer], add(paid, cost)))
