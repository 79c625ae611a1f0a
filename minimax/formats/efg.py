"""A whole small game in Gambit's extensive form: the hider moves first, and unseen."""

from collections.abc import Iterator
from fractions import Fraction

from minimax.errors import InputError, TooLarge
from minimax.model.amounts import Number, add, is_infinite, show
from minimax.model.narrator import Narrator
from minimax.model.objectives.expected import prior_of
from minimax.model.referee import Referee
from minimax.model.state import Choice, State, size
from minimax.views.subject import Subject

MAX_NODES = 200_000
MAX_POSITIONS = 100


def write_efg(subject: Subject) -> bytes:
    """Every way to play from the root. Under a prior, chance takes the hider's place."""
    game, root, referee = subject.game, subject.root, Referee(subject.game)
    if subject.depth is not None:
        raise InputError("A .efg file holds the whole game, so it takes no depth.")
    referee.require_single_path("there is no secret for a .efg file")
    if size(root) > MAX_POSITIONS:
        raise _too_large()
    secrets = range(root.lo, root.hi + 1)
    names = _distinct([game.label(secret) for secret in secrets])
    if prior := prior_of(game):
        weights = [Fraction(prior.chance(State(secret, secret), root)) for secret in secrets]
        total = sum(weights)  # which floats may miss by a hair
        actions = (f"{name} {weight / total}" for name, weight in zip(names, weights, strict=True))
        first = f'c "" 1 "secret" {{ {" ".join(actions)} }} 0'
    else:
        first = f'p "" 1 1 "secret" {{ {" ".join(names)} }} 0'
    name = f"{game.name or 'A game'} on {root.lo}..{root.hi}"
    lines = [f'EFG 2 R {_quoted(name)} {{ "Hider" "Searcher" }}', '""', "", first]
    searcher = _Searcher(referee, root)
    for secret in secrets:
        for line in searcher.nodes(root, secret):
            lines.append(line)
            if len(lines) > MAX_NODES:
                raise _too_large()
    return ("\n".join(lines) + "\n").encode()


class _Searcher:
    """The searcher's nodes. An information set is a history of moves and answers."""

    def __init__(self, referee: Referee, root: State) -> None:
        self._referee, self._choices = referee, _safe_choices(referee, root)
        self._narrator = Narrator(referee)
        self._histories: dict[tuple[int, int, str], int] = {}  # (the one before, move, answer)
        self._information_sets: dict[int, int] = {}
        self._outcomes = 0

    def nodes(self, root: State, secret: int) -> Iterator[str]:
        waiting: list[tuple[State, int, Number]] = [(root, 0, 0)]
        while waiting:
            state, history, paid = waiting.pop()
            if self._referee.is_over(state):
                yield self._terminal(add(paid, self._referee.final(state)))
                continue
            choices = self._choices[state]
            number = self._information_sets.setdefault(history, len(self._information_sets) + 1)
            moves = _distinct([self._narrator.move(state, choice.move) for choice in choices])
            yield f'p "" 2 {number} "" {{ {" ".join(moves)} }} 0'
            for index, choice in reversed(list(enumerate(choices))):
                answer, cost, after = choice.holding(secret)
                longer = self._histories.setdefault(
                    (history, index, answer), len(self._histories) + 1
                )
                waiting.append((after, longer, add(paid, cost)))

    def _terminal(self, total: Number) -> str:
        hider_gain = Fraction(total) * (-1 if self._referee.game.maximize else 1)
        self._outcomes += 1
        return f't "" {self._outcomes} "" {{ {show(hider_gain)}, {show(-hider_gain)} }}'


def _safe_choices(referee: Referee, root: State) -> dict[State, list[Choice]]:
    """The format has no infinite payoff, so moves that can lose the game are left out."""
    choices: dict[State, list[Choice]] = {}
    waiting, count = [root], 0
    while waiting:
        if (state := waiting.pop()) not in choices:
            choices[state] = [] if referee.is_over(state) else list(referee.choices(state))
            for choice in choices[state]:
                referee.require_partition(state, choice, "a .efg file")
                waiting += [branch.after for branch in choice.branches]
            if (count := count + len(choices[state])) > 5 * MAX_NODES:
                raise _too_large()
    ends = (state for state in choices if referee.is_over(state))
    safe: dict[State, list[Choice]]
    safe = {state: [] for state in ends if not is_infinite(referee.final(state))}
    while True:
        before = len(safe)
        for state in sorted(choices, key=size):
            if found := [c for c in choices[state] if all(b.after in safe for b in c.branches)]:
                safe[state] = found
        if len(safe) == before:
            return safe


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
