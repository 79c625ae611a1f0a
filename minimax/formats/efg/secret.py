"""A search: the hider moves first, and unseen. Under a prior, chance takes the hider's place."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from minimax.formats.efg.notation import MAX_POSITIONS, actions, terminal, too_large
from minimax.formats.efg.safe import safe_choices
from minimax.model.amounts import Number, add
from minimax.model.narrator import Narrator
from minimax.model.objectives.expected import prior_of
from minimax.model.referee import Referee
from minimax.model.state import State, size


def search_nodes(referee: Referee, root: State) -> Iterator[str]:
    """Each information set of the searcher is a history of moves and answers."""
    referee.require_single_path("there is no secret for a .efg file")
    if size(root) > MAX_POSITIONS:
        raise too_large()
    game, secrets, narrator = referee.game, range(root.lo, root.hi + 1), Narrator(referee)
    names = list(map(game.label, secrets))
    if prior := prior_of(game):
        chances = [prior.chance(State(secret, secret), root) for secret in secrets]
        yield f'c "" 1 "secret" {actions(names, chances)}'
    else:
        yield f'p "" 1 1 "secret" {actions(names)}'
    choices = safe_choices(referee, root, partial(referee.require_partition, purpose="a .efg file"))
    # By the history before, a move and an answer.
    histories: dict[tuple[int, int, str], int] = defaultdict(itertools.count(1).__next__)
    information_sets: dict[int, int] = defaultdict(itertools.count(1).__next__)
    outcomes = itertools.count(1)
    for secret in secrets:
        waiting: list[tuple[State, int, Number]] = [(root, 0, 0)]
        while waiting:
            state, history, paid = waiting.pop()
            if referee.is_over(state):
                gain = Fraction(add(paid, referee.final(state))) * (1 if game.maximize else -1)
                yield terminal(next(outcomes), -gain, gain)
                continue
            moves = [narrator.move(state, choice.move) for choice in choices[state]]
            yield f'p "" 2 {information_sets[history]} "" {actions(moves)}'
            for index, choice in reversed(list(enumerate(choices[state]))):
                answer, cost, after = choice.holding(secret)
                waiting.append((after, histories[history, index, answer], add(paid, cost)))
