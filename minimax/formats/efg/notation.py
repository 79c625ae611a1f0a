"""Labels, numbers and limits of a .efg file, such that both Gambit and OpenSpiel read it."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from minimax.errors import RuleError, TooLarge
from minimax.model.amounts import EXACT, Number, show
from minimax.tuning import tuning

MAX_POSITIONS = 100  # of a game with one player and no dice
MAX_TERM = 2**31 - 1  # the largest numerator or denominator that OpenSpiel reads

# Gambit takes printable ASCII with single spaces inside. OpenSpiel ends a label at any quote, and
# the two differ on a backslash that is last or doubled.
NOT_IN_A_LABEL = re.compile(r'[^ -~]|"|^ | \Z|(?<= ) |\\(?![ !#-\[\]-~])|\\(?= \Z)')


def actions(names: Sequence[str], chances: Sequence[Number] = ()) -> str:
    """A node's list of actions in braces, with their probabilities if it is a chance node."""
    listed = _distinct(list(names))
    if chances:
        listed = [
            f"{name} {_amount(x)}" for name, x in zip(listed, _shares(list(chances)), strict=True)
        ]
    return f"{{ {' '.join(listed)} }} 0"


def terminal(number: int, *payoffs: Fraction) -> str:
    return f't "" {number} "" {{ {", ".join(map(_amount, payoffs))} }}'


def _shares(chances: list[Number]) -> list[Fraction]:
    """Gambit wants a sum of exactly 1, which floats may miss by a hair."""
    shares = [Fraction(str(x) if isinstance(x, float) else x) for x in chances]
    if not math.isclose(sum(shares), 1):
        raise RuleError(f"The chances of a move's answers add up to {show(sum(shares))}, not 1.")
    shares[shares.index(max(shares))] += 1 - sum(shares)
    return shares


def _amount(number: Fraction) -> str:
    """An exact number: a fraction, or a terminating decimal where OpenSpiel needs that."""
    top, bottom = number.as_integer_ratio()
    places = bottom.bit_length()
    if max(abs(top), bottom) <= MAX_TERM or 10**places % bottom:
        return show(number)
    return show(Decimal(top * 10**places // bottom).scaleb(-places, EXACT))


def has_long_fraction(text: str) -> bool:
    fractions = re.findall(r'"[^"]*"|(\d+)/(\d+)', text)  # the first alternative skips labels
    return any(Decimal(term or 0) > MAX_TERM for terms in set(fractions) for term in terms)


def _distinct(names: list[str]) -> list[str]:
    if len(set(map(quoted, names))) < len(names):
        names = [f"{name} ({index})".lstrip() for index, name in enumerate(names, 1)]
    return list(map(quoted, names))


def quoted(text: str) -> str:
    """A label that Gambit and OpenSpiel both read. What either rejects is escaped as in Python."""

    def escape(found: re.Match[str]) -> str:
        return f"\\x{ord(found[0]):02x}" if found[0].isascii() else ascii(found[0])[1:-1]

    return f'"{NOT_IN_A_LABEL.sub(escape, text)}"'


def too_many_nodes() -> TooLarge:
    return too_large(f"{tuning().max_efg_nodes:,} nodes")


def too_large(limit: str) -> TooLarge:
    return TooLarge(
        f"A .efg file lists every way to play, and this game passes its limit of {limit}. "
        "Use a smaller game, or write the strategy alone as .json."
    )
