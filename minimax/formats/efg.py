"""A whole small game in Gambit's extensive form: the hider moves first, and unseen."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from minimax.errors import InputError, RuleError, TooLarge
from minimax.model.amounts import Number, add, is_infinite
from minimax.model.game import Game
from minimax.model.referee import Choice, Referee, branch_holding, require_partition
from minimax.model.state import State, size
from minimax.solvers.auto import Chosen
from minimax.solvers.base import MAX_STATES

MAX_NODES = 200_000
MAX_POSITIONS = 100


def to_efg(game: Game, root: State) -> str:
    """Every way to play from ``root``. Under ``Expected``, chance takes the hider's place."""
    if Referee(game).sums_parts:
        raise RuleError("A .efg file needs a game with a secret, and AllParts has none.")
    if size(root) > MAX_POSITIONS:
        raise _too_large()
    secrets = range(root.lo, root.hi + 1)
    names = _distinct([game.label(secret) for secret in secrets])
    if prior := game._prior:
        weights = [Fraction(prior.chance(State(secret, secret), root)) for secret in secrets]
        total = sum(weights)  # which floats may miss by a hair
        actions = (f"{name} {weight / total}" for name, weight in zip(names, weights, strict=True))
        first = f'c "" 1 "secret" {{ {" ".join(actions)} }} 0'
    else:
        first = f'p "" 1 1 "secret" {{ {" ".join(names)} }} 0'
    name = f"{game.name or 'A game'} on {root.lo}..{root.hi}"
    lines = [f'EFG 2 R {_quoted(name)} {{ "Hider" "Searcher" }}', '""', "", first]
    searcher = _Searcher(game)
    for secret in secrets:
        for line in searcher.nodes(root, secret):
            lines.append(line)
            if len(lines) > MAX_NODES:
                raise _too_large()
    return "\n".join(lines) + "\n"


class _Searcher:
    """The searcher's nodes. An information set is a history of moves and answers."""

    def __init__(self, game: Game) -> None:
        self._game, self._referee = game, Referee(game)
        self._policy = Chosen(game, "auto", MAX_STATES)
        self._histories: dict[tuple[int, int, str], int] = {}  # (the one before, move, answer)
        self._information_sets: dict[int, int] = {}
        self._outcomes = 0
        self._choices = cache(self._safe_choices)

    def nodes(self, root: State, secret: int) -> Iterator[str]:
        waiting: list[tuple[State, int, Number]] = [(root, 0, 0)]
        while waiting:
            state, history, paid = waiting.pop()
            if self._referee.is_over(state):
                yield self._terminal(add(paid, self._referee.final(state)))
                continue
            choices = self._choices(state)
            number = self._information_sets.setdefault(history, len(self._information_sets) + 1)
            moves = _distinct([self._game._names.move(move) for move, _, _ in choices])
            yield f'p "" 2 {number} "" {{ {" ".join(moves)} }} 0'
            for index, (_, _, branches) in reversed(list(enumerate(choices))):
                answer, cost, after = branch_holding(secret, branches)
                longer = self._histories.setdefault(
                    (history, index, answer), len(self._histories) + 1
                )
                waiting.append((after, longer, add(paid, cost)))

    def _safe_choices(self, state: State) -> list[Choice]:
        """The format has no infinite payoff, so moves that can lose the game are left out."""
        choices = []
        for choice in self._referee.choices(state):
            require_partition(state, choice, "a .efg file")
            if not any(is_infinite(self._policy.value_of(after)) for _, _, after in choice[2]):
                choices.append(choice)
        return choices

    def _terminal(self, total: Number) -> str:
        hider_gain = Fraction(total) * (-1 if self._game.maximize else 1)
        self._outcomes += 1
        return f't "" {self._outcomes} "" {{ {hider_gain}, {-hider_gain} }}'


def _distinct(names: list[str]) -> list[str]:
    if len(set(names)) < len(names):
        names = [f"{name} ({index})" for index, name in enumerate(names, 1)]
    return list(map(_quoted, names))


def _quoted(text: str) -> str:
    if text.endswith("\\") or '\\"' in text:
        raise InputError(f"A .efg file can't hold a backslash before a quote or last, as in {text}")
    return '"' + text.replace('"', '\\"') + '"'


def _too_large() -> TooLarge:
    return TooLarge(
        f"A .efg file lists every way to play, and is limited to {MAX_POSITIONS} positions and "
        f"{MAX_NODES:,} nodes. Use fewer positions: the guessing game fits up to n = 10."
    )
