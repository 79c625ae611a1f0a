"""A whole small game in Gambit's extensive form: the hider moves first, and unseen."""

import re
import warnings
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

from minimax.errors import InputError, TooLarge
from minimax.model.amounts import EXACT, Number, add, is_infinite, show
from minimax.model.narrator import Narrator
from minimax.model.objectives.expected import prior_of
from minimax.model.referee import Referee
from minimax.model.state import Choice, State, size
from minimax.views.subject import Subject

MAX_NODES = 200_000
MAX_POSITIONS = 100
MAX_TERM = 2**31 - 1  # of a fraction, in OpenSpiel

# Gambit takes printable ASCII with single spaces inside. OpenSpiel ends a label at any quote, and
# the two differ on a backslash that is last or doubled.
NOT_IN_A_LABEL = re.compile(r'[^ -~]|"|^ | \Z|(?<= ) |\\(?![ !#-\[\]-~])|\\(?= \Z)')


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
        chances = _shares([prior.chance(State(secret, secret), root) for secret in secrets])
        actions = (f"{name} {_amount(chance)}" for name, chance in zip(names, chances, strict=True))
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
    text = "\n".join(lines) + "\n"
    if _has_long_fraction(text):
        warnings.warn(
            "OpenSpiel won't read this file, since a fraction in it has a term past 32 bits; "
            "Gambit will. For OpenSpiel, give the costs and the prior as floats.",
            stacklevel=3,
        )
    return text.encode()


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
        return f't "" {self._outcomes} "" {{ {_amount(hider_gain)}, {_amount(-hider_gain)} }}'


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


def _shares(chances: list[Number]) -> list[Fraction]:
    """Gambit wants a sum of exactly 1, which floats may miss by a hair."""
    shares = [Fraction(str(x) if isinstance(x, float) else x) for x in chances]
    shares[shares.index(max(shares))] += 1 - sum(shares)
    return shares


def _amount(number: Fraction) -> str:
    """Exact: as a fraction, or in decimals where those end and OpenSpiel needs them."""
    top, bottom = number.as_integer_ratio()
    places = bottom.bit_length()
    if max(abs(top), bottom) <= MAX_TERM or 10**places % bottom:
        return show(number)
    return show(Decimal(top * 10**places // bottom).scaleb(-places, EXACT))


def _has_long_fraction(text: str) -> bool:
    fractions = re.findall(r'"[^"]*"|(\d+)/(\d+)', text)  # the first choice passes over labels
    return any(Decimal(term or 0) > MAX_TERM for terms in set(fractions) for term in terms)


def _distinct(names: list[str]) -> list[str]:
    if len(set(map(_quoted, names))) < len(names):
        names = [f"{name} ({index})".lstrip() for index, name in enumerate(names, 1)]
    return list(map(_quoted, names))


def _quoted(text: str) -> str:
    """A label that both readers take, with Python's escape for each character that one doesn't."""

    def escape(found: re.Match[str]) -> str:
        return f"\\x{ord(found[0]):02x}" if found[0].isascii() else ascii(found[0])[1:-1]

    return f'"{NOT_IN_A_LABEL.sub(escape, text)}"'


def _too_large() -> TooLarge:
    return TooLarge(
        f"A .efg file lists every way to play, and is limited to {MAX_POSITIONS} positions and "
        f"{MAX_NODES:,} nodes. Use fewer positions: the guessing game fits up to n = 10."
    )
