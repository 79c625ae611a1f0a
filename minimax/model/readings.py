"""Finds the variables and attributes that some functions name, and takes a snapshot of each."""

import contextlib
import dis
import functools
import io
import numbers
import pickle
import sys
import sysconfig
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Set
from enum import Enum
from types import (
    BuiltinMethodType,
    CodeType,
    FunctionType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
)
from typing import Any, NamedTuple, TypeAlias

from minimax.errors import is_ours
from minimax.model.outcomes import Next, Parts, details
from minimax.model.price import Price
from minimax.model.split import RULES
from minimax.tuning import tuning

# The attributes through which the engine, Python's syntax and the standard wrappers reach a rule.
ENTRANCES = frozenset(RULES).union(
    ["split", "worth", "weight", "allowed", "__wrapped__", "__call__", "__getitem__"],
    ["__contains__", "__iter__", "__len__"],
)
CHANGERS = frozenset(
    ["append", "extend", "insert", "add", "update", "setdefault", "pop", "clear", "discard"]
)
PLAIN = frozenset({int, float, bool, str, bytes, type(None)})
CONTAINERS = (list, tuple, set, frozenset, dict, deque)
OBJECT = "an object"  # stands in a snapshot for anything that is looked at separately
WEIGHT_OF_OBJECT = 300

Values: TypeAlias = dict[str, list[bytes]]


class _Code(NamedTuple):
    variables: tuple[str, ...]  # the global ones that it reads
    attributes: frozenset[str]  # the names that may be attributes
    written: frozenset[str]  # the variables and attributes that it assigns, or changes in place
    snapshot: bytes


class Readings:
    """All that some rules name, as it is now.

    ``values`` has the snapshots by name, in a fixed order. ``written`` has the names that the
    rules' own code changes, such as those of counters and caches.
    """

    def __init__(self, rules: Iterable[object], skipped: Set[str]) -> None:
        self.values: Values = {}
        self.weights = Counter[str]()  # by name: how long a snapshot takes, as a number of bytes
        self.written: set[str] = set()
        self.has_mutables = False
        self._skipped, self._attributes = skipped, set(ENTRANCES)
        self._room = tuning().max_snapshot_bytes
        self._seen: dict[int, object] = {}  # holding each object keeps its id from being reused
        self._objects: list[tuple[Any, set[str]]] = []  # each with the attributes already taken
        self._waiting = deque(("", rule) for rule in rules if type(rule) not in PLAIN)
        while self._waiting:
            while self._waiting:
                self._visit(*self._waiting.popleft())
            for owner, taken in self._objects:
                if names := self._attributes - taken:
                    self._take_attributes(owner, names)
                    taken |= names

    def _take(self, name: str, value: Any) -> None:
        """Take a snapshot of a value, and go on to the objects in it."""
        if name in self._skipped:
            return
        if type(value) in PLAIN:
            snapshot, weight = pickle.dumps(value), 0
        elif not (isinstance(value, CONTAINERS) or _as_data(value) is not OBJECT):
            self._waiting.append((name, value))
            return
        else:
            pickler = _Snapshot(self._room)
            try:
                pickler.dump(value)
            except Exception:  # too large or too deep, or a user's container that won't be read
                self.weights[name] += tuning().max_snapshot_bytes
                return
            snapshot, weight = pickler.file.getvalue(), pickler.weight
            self.has_mutables |= _is_mutable(value)
            self._waiting += ((name, each) for each in pickler.objects)
        self._room -= weight
        self.weights[name] += weight
        self.values.setdefault(name or "a rule", []).append(snapshot)

    def _visit(self, name: str, value: Any) -> None:
        if id(value) in self._seen:
            return
        self._seen[id(value)] = value
        if isinstance(value, FunctionType):
            self._visit_function(name, value)
        elif isinstance(value, MethodType | BuiltinMethodType):
            self._take(name, value.__self__)
            self._waiting.append((name, getattr(value, "__func__", None)))
        elif isinstance(value, functools.partial):
            self._take(name, (value.func, value.args, value.keywords))
        elif isinstance(value, property):
            self._waiting.append((name, value.fget))
        elif isinstance(value, Price):
            self._waiting += ((name, rule) for rule in value._sources.values() if callable(rule))
            self._objects.append((value, set()))
        elif isinstance(value, ModuleType | type):
            if not _is_library(_file_of(value)):
                self._objects.append((value, set()))
        elif value is not None:
            self._objects.append((value, set()))
            # A library's object, whose code is not read, may hold a user's function.
            held = _members(value).items()
            self._waiting += (item for item in held if isinstance(item[1], FunctionType))

    def _visit_function(self, name: str, function: FunctionType) -> None:
        if _is_library(function.__code__.co_filename):
            self._waiting.append((name, getattr(function, "__wrapped__", None)))
            return
        code = _read(function.__code__)
        self._attributes |= code.attributes
        self.written |= code.written
        if name and name not in self._skipped:  # it may be defined again
            self.values.setdefault(name, []).append(code.snapshot)
        for variable in code.variables:
            if variable in function.__globals__:
                self._take(variable, function.__globals__[variable])
        cells = function.__closure__ or ()
        for variable, cell in zip(function.__code__.co_freevars, cells, strict=True):
            with contextlib.suppress(ValueError):  # the variable is not yet assigned
                self._take(variable, cell.cell_contents)
        if function.__defaults__ or function.__kwdefaults__:
            self._take(name, (function.__defaults__, function.__kwdefaults__))

    def _take_attributes(self, owner: Any, names: set[str]) -> None:
        found: dict[str, Any] = {}
        for holder in reversed((owner if isinstance(owner, type) else type(owner)).__mro__[:-1]):
            for name in names.intersection(holder.__dict__):
                if callable(hidden := found.get(name)):  # which super() may call
                    self._waiting.append((name, hidden))
                found[name] = holder.__dict__[name]
        members = _members(owner)
        found.update((name, members[name]) for name in names.intersection(members))
        for name, value in sorted(found.items()):
            is_slot = isinstance(value, MemberDescriptorType) and not isinstance(owner, type)
            self._take(name, getattr(owner, name, None) if is_slot else value)


class _Snapshot(pickle.Pickler):
    """Writes plain data at the speed of C, and lists the other objects that it meets."""

    def __init__(self, room: int) -> None:
        self.file, self.objects, self.weight, self._room = io.BytesIO(), list[object](), 0, room
        super().__init__(self)

    def write(self, data: bytes) -> None:
        self._weigh(len(data))
        self.file.write(data)

    def _weigh(self, weight: int) -> None:
        self.weight += weight
        if self.weight > self._room:
            raise OverflowError

    def reducer_override(self, value: Any) -> Any:
        if value is _itself:
            return NotImplemented
        self._weigh(WEIGHT_OF_OBJECT)
        data = _as_data(value)
        if data is OBJECT or not _is_library(_file_of(type(value))):
            self.objects.append(value)
        return _itself, (data,)


def _itself(data: object) -> object:
    return data


def _as_data(value: Any) -> Any:
    """What an object holds, in Python's own types; or OBJECT."""
    kind = type(value)
    if isinstance(value, dict):
        # A defaultdict gains its default whenever it is read.
        default = value.default_factory if isinstance(value, defaultdict) else None
        empty: object = default() if default in (int, float, list, set, dict) else OBJECT
        return {
            key: item
            for key, item in dict.items(value)
            if type(item) is not type(empty) or item != empty
        }
    if isinstance(value, CONTAINERS):
        # Hashable, since a named tuple may be a key.
        return frozenset(value) if isinstance(value, set | frozenset) else tuple(value)
    if isinstance(value, Next | Parts):
        return details(value) if isinstance(value, Next) else value.states
    if isinstance(value, numbers.Number | range | Enum):
        return str(value)
    most_bytes = tuning().max_snapshot_bytes
    match str(getattr(kind, "__module__", "")).partition(".")[0]:
        case "numpy" if hasattr(kind, "tobytes") and value.nbytes <= most_bytes:
            return value.tolist() if value.dtype.hasobject else value.tobytes()
        case "pandas" if hasattr(kind, "to_numpy") and value.size <= most_bytes // 8:
            return (value.to_numpy(),)
        case "networkx" if hasattr(kind, "adjacency"):
            return dict(value.adjacency())
    return OBJECT


def _is_mutable(data: object) -> bool:
    try:
        hash(data)
    except TypeError:
        return True
    return not isinstance(data, tuple | frozenset | range | numbers.Number)


def _members(owner: object) -> dict[str, Any]:
    with contextlib.suppress(AttributeError):
        return {} if isinstance(owner, type) else object.__getattribute__(owner, "__dict__")
    return {}


@functools.lru_cache(maxsize=1024)
def _read(code: CodeType) -> _Code:
    steps = list(dis.get_instructions(code))
    variables = [step.argval for step in steps if step.opname == "LOAD_GLOBAL"]
    constants = [each for each in code.co_consts if not isinstance(each, CodeType | frozenset)]
    attributes = {*code.co_names, *(each for each in constants if isinstance(each, str))}
    stores = ("STORE_GLOBAL", "STORE_DEREF", "STORE_ATTR")
    written = {s.argval for s in steps if s.opname in stores and s.argval not in code.co_cellvars}
    # In `self.cache[key] = ...` or `calls.append(...)`, the names begin where the change does.
    changes = {
        _start(s)
        for s in steps
        if s.opname == "STORE_SUBSCR" or (s.opcode in dis.hasname and s.argval in CHANGERS)
    }
    loads = ("LOAD_GLOBAL", "LOAD_DEREF", "LOAD_ATTR")
    written |= {s.argval for s in steps if s.opname in loads and _start(s) in changes} - {"self"}
    inner = [_read(each) for each in code.co_consts if isinstance(each, CodeType)]
    return _Code(
        tuple(dict.fromkeys([*variables, *(name for own in inner for name in own.variables)])),
        frozenset(attributes).union(*(own.attributes for own in inner)),
        frozenset(written).union(*(own.written - set(code.co_cellvars) for own in inner)),
        pickle.dumps((code.co_code, code.co_names, constants, [own.snapshot for own in inner])),
    )


def _start(step: dis.Instruction) -> object:
    return step.positions and (step.positions.lineno, step.positions.col_offset)


def _file_of(owner: ModuleType | type) -> str | None:
    module = owner if isinstance(owner, ModuleType) else sys.modules.get(owner.__module__)
    if module is None or module.__name__ == "__main__":
        return "a notebook"
    return getattr(module, "__file__", None)


@functools.cache
def _is_library(file: str | None) -> bool:
    folders = sysconfig.get_path("stdlib"), sysconfig.get_path("purelib")
    return file is None or is_ours(file) or file.startswith(folders)
