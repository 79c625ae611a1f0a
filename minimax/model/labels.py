"""The names that people see for positions, states, moves and outcomes."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from minimax.errors import InputError, RuleError, describe_failure, quoted, with_all_digits
from minimax.model.amounts import show
from minimax.model.arguments import in_order, is_ordered
from minimax.model.matching import in_order_of, labels_of
from minimax.model.state import Move, State, is_position, size

Labels: TypeAlias = Sequence[str] | Mapping[int, str] | Callable[[int], str]
"""A name for every position, a mapping that names some, or a function of the position."""

MOST_LISTED = 5
NOWHERE = "none"  # as the last label: the outcome that the secret is not in the range


class Names:
    """A game's labels, bound to its positions. A position with no label goes by its number."""

    def __init__(self, labels: Any, lo: int, hi: int) -> None:
        self.lo, self.hi = lo, hi
        self.labels: Labels | None = labels
        if isinstance(labels, Mapping):
            self.labels = dict(labels)
            for key in labels:
                if not (hasattr(key, "__index__") and lo <= key <= hi):
                    raise InputError(
                        f"There is a label for {quoted(key)}, which is not in {lo}..{hi}."
                    )
        elif labels is not None and not callable(labels):
            if not is_ordered(labels):
                raise InputError(
                    f"labels must be a list, a mapping or a function, not {quoted(labels)}."
                )
            self.labels = in_order(labels, "label")
            if len(self.labels) != hi - lo + 1:
                raise InputError(
                    f"There are {len(self.labels):,} labels for {hi - lo + 1:,} positions "
                    f"({lo}..{hi}). Give one for each position."
                )

    @property
    def has_labels(self) -> bool:
        """Whether any position but a last one called `NOWHERE` has a name."""
        return self.labels is not None and self.labels != {self.hi: NOWHERE}

    def position(self, position: int) -> str:
        labels = self.labels
        if labels is None or not self.lo <= position <= self.hi:
            return show(position)
        if isinstance(labels, Sequence):
            return str(labels[position - self.lo])
        if isinstance(labels, Mapping):
            return str(labels[position]) if position in labels else show(position)
        try:
            return str(labels(position))
        except Exception as error:
            raise RuleError(f"The label of {position} failed: {describe_failure(error)}") from error

    def matched(self, table: Any, what: str, tables: Iterable[Any]) -> Any:
        """A table in the order of the positions, if its rows have labels.

        Where the positions have no names, the game's ``tables`` all follow the first with labels.
        A table of the wrong length is left for its reader to refuse.
        """
        labels = labels_of(table)
        if labels is None or self.hi - self.lo + 1 - len(labels) not in (0, 1):
            return table
        if isinstance(self.labels, tuple) and self.labels[: len(labels)] == labels:
            return table  # the usual case, which needs no slow loop
        positions = range(self.lo, self.lo + len(labels))
        names: Sequence[Any] = list(map(self.position, positions))
        if not self.has_labels:
            first = max(filter(None, map(labels_of, tables)), key=len, default=labels)
            is_numbered = any(type(label) is int and label in positions for label in first)
            if not (is_numbered or set(names) <= set(first)):
                names = first[: len(labels)]
        return in_order_of(names, table, what, "position")

    def span(self, state: State) -> str:
        """The text for an interval, made from the labels of its two ends."""
        if state.lo == state.hi:
            return self.position(state.lo)
        if self.is_nowhere(state.hi):
            return f"{self.span(State(state.lo, state.hi - 1))} or {NOWHERE}"
        return join_ends(self.position(state.lo), self.position(state.hi))

    def is_nowhere(self, position: int) -> bool:
        return position == self.hi and self.position(position) == NOWHERE

    def outcome(self, state: State) -> str:
        """What is known when the game ends in ``state``."""
        if state.lo == state.hi:
            return self.position(state.lo)
        if size(state) > MOST_LISTED:
            return f"one of {self.span(state)}"
        return f"one of {', '.join(map(self.position, range(state.lo, state.hi + 1)))}"


def name_move(move: Move, name: Callable[[int], str], otherwise: Callable[[Move], str]) -> str:
    if is_position(move):
        return name(move)
    if isinstance(move, tuple) and move and all(map(is_position, move)):
        return ", ".join(map(name, move))
    return otherwise(move)


def join_ends(first: str, last: str) -> str:
    return f"{first}–{last}" if first.isdigit() and last.isdigit() else f"{first} … {last}"


@with_all_digits
def text_of(value: Hashable) -> str:
    """Like ``str``, but a frozenset has braces, and the same order in every run."""
    return value if isinstance(value, str) else _literal(value)


def _literal(value: object) -> str:
    if type(value) is frozenset:
        items = sorted(value, key=lambda x: (0, x, "") if type(x) is int else (1, 0, _literal(x)))
        return f"{{{', '.join(map(_literal, items))}}}"
    if type(value) is tuple:
        return f"({', '.join(map(_literal, value))}{',' if len(value) == 1 else ''})"
    return repr(value) if isinstance(value, str) else str(value)


def side_by_side(texts: list[str]) -> str:
    """Join texts side by side with bars between them. Each text may have several lines."""
    blocks = [text.split("\n") for text in texts]
    height = max(map(len, blocks), default=0)
    columns = [
        [line.ljust(max(map(len, block))) for line in block + [""] * (height - len(block))]
        for block in blocks
    ]
    return "\n".join(" | ".join(row) for row in zip(*columns, strict=True))


def natural_order(value: Hashable) -> tuple[list[float], str]:
    """A key that sorts any values: by the numbers in their text, and then by the text."""
    text = text_of(value)
    return list(map(float, re.findall(r"(?<!\w)-?\d+(?:\.\d+)?|\d+", text))), text
