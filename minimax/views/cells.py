"""What a table is made from: states by field, with their values and moves."""

import dataclasses
import re
from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from operator import attrgetter, itemgetter
from typing import Any

from minimax.errors import InputError, did_you_mean, quoted
from minimax.model.amounts import Number
from minimax.model.labels import natural_order, text_of
from minimax.model.rules import ask
from minimax.model.signatures import Default
from minimax.model.state import AnyState, Move
from minimax.views.subject import Subject
from minimax.words.voice import Voice

ABSENT: Any = Default("absent")  # in a field, for a state of another shape than the usual
SHAPES_SAMPLED = 200


class Cells:
    """Each has an index, and the ``indices`` that a method takes are in rising order."""

    title: str
    voice: Voice
    fields: dict[str, Sequence[Any]]  # by name, a column with an entry for each index
    count: int
    noun = "state"  # what a cell stands for
    visited: Collection[int] = ()  # those that a picture marks

    def state(self, index: int) -> AnyState:
        raise NotImplementedError

    def values(self, indices: Sequence[int]) -> list[Number]:
        raise NotImplementedError

    def moves(self, indices: Sequence[int]) -> list[Move]:
        """None where the game is over or lost."""
        raise NotImplementedError

    def is_over(self, index: int) -> bool:
        return False

    def move_name(self, move: Move) -> str:
        return text_of(move)

    def panel_name(self, field: str, key: Hashable) -> str:
        return f"{field} = {text_of(key)}"

    def field_name(self, given: object, argument: str) -> str:
        """The field that a user means by a name or an index."""
        names = list(self.fields)
        is_new = isinstance(given, str) and given not in names
        if is_new and (index := re.fullmatch(r"(?:state_)?(-?\d{1,9})", str(given))):
            given = int(index[1])
        if type(given) is int and -len(names) <= given < len(names):
            return names[given]
        if isinstance(given, str) and given in names:
            return given
        known = [name.removeprefix("state[").removesuffix("]") for name in names]
        hint = did_you_mean(given, known) if isinstance(given, str) else f"Use {', '.join(known)}."
        raise InputError(f"{argument}: the states have no field {quoted(given)}. {hint}")

    def results_of(self, function: Any, indices: Sequence[int]) -> list[Any]:
        """What a user's function gives for each state. It need not handle a finished one."""
        results = []
        for index in indices:
            try:
                results.append(function(self.state(index)))
            except Exception:
                results.append(ABSENT if self.is_over(index) else ask(function, self.state(index)))
        return results

    def selected(self, where: object) -> Sequence[int]:
        indices: Sequence[int] = range(self.count)
        if callable(where):
            passes = zip(indices, self.results_of(where, indices), strict=True)
            indices = [index for index, result in passes if result is not ABSENT and result]
        elif isinstance(where, Mapping):
            for given, wanted in where.items():
                indices = self._with(self.field_name(given, "where"), wanted, indices)
        elif where is not None:
            raise InputError(
                f"where maps fields to values, or is a test of the state, not {quoted(where)}."
            )
        if not indices:
            raise InputError("No state that play can reach passes the test in where.")
        return indices

    def _with(self, field: str, wanted: object, indices: Sequence[int]) -> list[int]:
        """Text, as the command line gives it, also matches a value that is written so."""
        column = self.fields[field]
        keys = [key for key in dict.fromkeys(map(column.__getitem__, indices)) if key is not ABSENT]
        matches = {key for key in keys if key == wanted}
        if not matches and isinstance(wanted, str):
            matches = {key for key in keys if _bare(text_of(key)) == _bare(wanted)}
        if not matches:
            some = ", ".join(map(quoted, sorted(keys, key=natural_order)[:6])) + ", …" * (
                len(keys) > 6
            )
            raise InputError(f"No state has {field} = {quoted(wanted)}. There are: {some}.")
        return [index for index in indices if column[index] in matches]


class ReachableCells(Cells):
    """Every state that play can reach. The fields are those of the usual state in play."""

    def __init__(self, subject: Subject) -> None:
        self._census, self._narrator = subject.census(), subject.narrator
        self.title, self.voice = subject.title(), subject.voice
        self.count = len(self._census.states)
        states = self._census.states
        if self._census.rules.form.has_split:  # whose ends mean nothing, or it had other cells
            states = [state.extra for state in states]
        some = range(0, self.count, 1 + self.count // SHAPES_SAMPLED)
        playing = [states[at] for at in some if not self.is_over(at)]
        shapes = Counter(map(_shape, playing or states[:1]))
        self.fields = _fields_of(states, usual=shapes.most_common(1)[0][0])

    def values(self, indices: Sequence[int]) -> list[Number]:
        return self._census.values(indices)

    def moves(self, indices: Sequence[int]) -> list[Move]:
        return self._census.moves(indices)

    def state(self, index: int) -> AnyState:
        return self._census.states[index]

    def is_over(self, index: int) -> bool:
        return self._census.rules.is_over(self.state(index))

    def move_name(self, move: Move) -> str:
        return self._narrator.label(move)


def _fields_of(states: list[AnyState], usual: Any) -> dict[str, Sequence[Any]]:
    if usual is None:
        return {"state": states}
    kinds = set(map(type, states))
    is_uniform = len(kinds) == 1 and (kinds != {tuple} or len(set(map(len, states))) == 1)
    shapes = [] if is_uniform else list(map(_shape, states))
    like = (
        [s for s, shape in zip(states, shapes, strict=True) if shape == usual] if shapes else states
    )
    getters: dict[str, Any]
    if isinstance(usual, type):
        getters = {field.name: attrgetter(field.name) for field in dataclasses.fields(usual)}
    else:
        # A named tuple equals the plain one, so a named start is enough to name the fields.
        named = (state._fields for state in like[:100] if hasattr(state, "_fields"))
        names = next(named, [f"state[{at}]" for at in range(usual)])
        getters = {name: itemgetter(at) for at, name in enumerate(names)}
    if len(like) == len(states):
        return {name: list(map(get, states)) for name, get in getters.items()}
    return {
        name: [
            get(s) if shape == usual else ABSENT for s, shape in zip(states, shapes, strict=True)
        ]
        for name, get in getters.items()
    }


def _shape(state: AnyState) -> Any:
    """A tuple's length, or the class of a dataclass; None for a state that has no fields."""
    if isinstance(state, tuple):
        return len(state) or None
    return type(state) if dataclasses.is_dataclass(state) and dataclasses.fields(state) else None


def _bare(text: str) -> str:
    return text.replace(" ", "").casefold()
