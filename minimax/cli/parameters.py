"""Parsing ``name=value`` words into a game's arguments, by the types in its signature."""

import collections.abc
import copy
import inspect
import math
import re
import types
import typing
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any

from minimax.api import registry
from minimax.cli.terminal import tell
from minimax.errors import InputError, TooLarge, cut_short, nearest_name, quoted
from minimax.model.amounts import Number
from minimax.model.game import Game
from minimax.model.signatures import signature_of
from minimax.tables.amounts import CostTable
from minimax.tables.numerals import parse_number
from minimax.tables.table import read_names, read_table

TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
FILE_NAME = re.compile(r"[^,]*\.(csv|tsv|txt|json|xlsx?|ods)(:.*)?", re.IGNORECASE)
POWER = re.compile(r"(\d{1,9})(?:\*\*|\^)(\d{1,3})([+-]\d+)?")
FRACTION = re.compile(r"[+-]?\d+/0*[1-9]\d*")
MAX_SWEPT = 100_000


@dataclass(frozen=True)
class Accepted:
    """What a parameter takes: kinds of single value, kinds of item in a list, and special words."""

    single: frozenset[type] = frozenset()
    items: frozenset[type] = frozenset()
    words: frozenset[str] = frozenset()

    def __or__(self, other: "Accepted") -> "Accepted":
        return Accepted(
            self.single | other.single, self.items | other.items, self.words | other.words
        )


NUMBERS = frozenset({int, float, Fraction, Decimal})
ANYTHING = Accepted(NUMBERS | {bool, str}, NUMBERS)


class Family:
    """A game's parsed arguments.

    One or two integer arguments may be ranges, giving a game for each number or pair.
    """

    def __init__(self, name: str, words: list[str], encoding: str | None = None) -> None:
        self._name, self._factory = name, registry.find(name)
        texts = _by_name(words, "each parameter as name=value, such as n=10")
        registry.check_names(name, self._factory, list(texts))
        parameters = signature_of(self._factory).parameters
        self.swept: dict[str, range] = {}
        self.fixed_words: list[str] = []
        # A game that reads a file itself is told the encoding too.
        self._values: dict[str, Any] = (
            {"encoding": encoding} if encoding and "encoding" in parameters else {}
        )
        for key, text in texts.items():
            accepted = _accepted_by(parameters.get(key), self._factory)
            if int not in accepted.single or not (numbers := _range(key, text)):
                self._values[key] = _value(key, text, accepted, encoding)
                self.fixed_words.append(f"{key}={text}")
            else:
                self.swept[key] = numbers
        if len(self.swept) > 2:
            raise InputError(f"Sweep one or two parameters, not all of {', '.join(self.swept)}.")
        if (count := math.prod(map(len, self.swept.values()))) > MAX_SWEPT:
            raise TooLarge(f"A sweep has at most {MAX_SWEPT:,} games, and this has {count:,}.")
        _pair_columns_of_one_file(texts, self._values)

    def game(self) -> Game:
        if self.swept:
            name = next(iter(self.swept))
            raise InputError(f"Give {name} one value: only solve and draw take a range.")
        return registry.build(self._name, self._factory, self._values)

    def member(self, *numbers: int) -> Game:
        """The game with a number for each swept parameter."""
        values = {key: copy.copy(v) if type(v) is list else v for key, v in self._values.items()}
        values |= zip(self.swept, numbers, strict=True)
        return registry.build(self._name, self._factory, values)


def game_from(name: str, words: list[str], encoding: str | None = None) -> Game:
    return Family(name, words, encoding).game()


def seconds(text: str) -> float:
    """Parse a number of seconds, or a duration such as 1m30s."""
    number = parse_number(text)
    return float(text if number is None else number)


def by_field(words: list[str]) -> dict[str, str]:
    """Parse the words of ``--where``. Only the states can tell what type a value has."""
    return _by_name(words, "--where as NAME=VALUE, such as 0=30")


def _by_name(words: list[str], wanted: str) -> dict[str, str]:
    texts: dict[str, str] = {}
    for word in words:
        key, equals, text = word.partition("=")
        if not equals:
            raise InputError(f"Give {wanted}, not {quoted(word)}.")
        if (key := key.replace("-", "_")) in texts:
            raise InputError(f"{key} is given twice.")
        texts[key] = text
    return texts


def _pair_columns_of_one_file(texts: dict[str, str], values: dict[str, Any]) -> None:
    """Give the columns of one file the same labels, since they belong together row by row."""
    labels_in: dict[str, Any] = {}
    if isinstance(values.get("labels"), list) and (file := _file_and_column(texts["labels"])):
        labels_in[file[0]] = tuple(values["labels"])
    for key, table in values.items():
        if isinstance(table, CostTable) and (file := _file_and_column(texts[key])):
            table.labels = labels_in.setdefault(file[0], table.labels)


def _range(name: str, text: str) -> range | None:
    """Parse ``1..200``, both ends included. None for other text, which may be a path or a word."""
    ends = [_number(end) for end in text.split("..")] if "," not in text else []
    if len(ends) != 2 or ends[0] is None or ends[1] is None:
        return None
    whole = frozenset({int})
    first, last = (
        int(_as_accepted(f"Each end of {name}", e, whole, text)) for e in ends if e is not None
    )
    if first > last:
        raise InputError(f"{name}={cut_short(text)} is empty. Put the smaller number first.")
    if last - first >= MAX_SWEPT:
        raise TooLarge(
            f"A sweep has at most {MAX_SWEPT:,} games, and {name}={cut_short(text)} has more."
        )
    return range(first, last + 1)


def _accepted_by(parameter: inspect.Parameter | None, factory: registry.Factory) -> Accepted:
    if parameter is None:
        return ANYTHING
    hint = parameter.annotation
    if isinstance(hint, str):
        try:
            hint = typing.get_type_hints(factory)[parameter.name]
        except Exception:  # a name that only a type checker sees
            hint = parameter.empty
    if hint is parameter.empty and isinstance(parameter.default, bool | str):
        hint = type(parameter.default)
    if hint is parameter.empty and isinstance(parameter.default, list | tuple):
        hint = list[str] if any(isinstance(x, str) for x in parameter.default) else list
    if hint is parameter.empty and isinstance(parameter.default, Number):
        return Accepted(NUMBERS, NUMBERS)
    accepted = _accepted(hint)
    return ANYTHING if accepted == Accepted() else accepted


def _accepted(hint: Any) -> Accepted:
    origin, arguments = typing.get_origin(hint) or hint, typing.get_args(hint)
    if origin in (typing.Union, types.UnionType):
        accepted = Accepted()
        for member in arguments:
            accepted |= _accepted(member)
        return accepted
    if origin is typing.Literal:
        words = frozenset(word for word in arguments if isinstance(word, str))
        return Accepted(frozenset(map(type, set(arguments) - words)), words=words)
    if origin in NUMBERS or origin in (bool, str):
        return Accepted(single=frozenset({origin}))
    if isinstance(origin, type) and issubclass(origin, collections.abc.Iterable):
        is_mapping = issubclass(origin, collections.abc.Mapping)
        items = _accepted(arguments[0]).single if arguments else NUMBERS
        return Accepted(items=frozenset() if is_mapping else items or NUMBERS)
    return Accepted()


def _value(name: str, text: str, accepted: Accepted, encoding: str | None) -> Any:
    if text in accepted.words:
        return text
    number = _number(text) if "," not in text else None
    if number is not None and accepted.single & NUMBERS:
        return _as_accepted(name, number, accepted.single, text)
    if bool in accepted.single and text.lower() in TRUTHS:
        return TRUTHS[text.lower()]
    if text == "-" and str in accepted.single and str in accepted.items:
        return text  # a word, as in unknown=-, and not standard input
    if (
        accepted.items
        and (number is None or str in accepted.items)
        and (file := _file_and_column(text))
    ):
        return _from_file(name, *file, encoding, accepted.items)
    items = [item.strip() for item in text.split(",")] if text else []
    if str in accepted.items:
        return items
    if str in accepted.single and not (len(items) > 1 and accepted.items and _number(items[0])):
        return text
    if accepted.items and (len(items) > 1 or number is not None):
        return [_item(name, index, item, accepted.items) for index, item in enumerate(items, 1)]
    hint = nearest_name(text, accepted.words)
    raise InputError(f"{name} must be {_description(accepted)}, not {quoted(text)}.{hint}")


def _number(text: str) -> Number | None:
    if power := POWER.fullmatch(text):
        return int(int(power[1]) ** int(power[2])) + int(power[3] or 0)
    return Fraction(text) if FRACTION.fullmatch(text) else parse_number(text)


def _as_accepted(name: str, number: Number, kinds: frozenset[type], text: str) -> Number:
    """Convert a number to an accepted type. Use a float only if no exact type will do."""
    if type(number) in kinds or isinstance(number, int):
        return number
    if not isinstance(number, float):
        if Fraction in kinds:
            return Fraction(number)
        if int in kinds and number == int(number):
            return int(number)  # 1e6
        if float in kinds:
            return float(number)
    raise InputError(f"{name} must be {_description(Accepted(kinds))}, not {quoted(text)}.")


def _item(name: str, index: int, text: str, kinds: frozenset[type]) -> Number:
    if (number := _number(text)) is None:
        raise InputError(f"Item {index} of {name} must be a number, not {quoted(text)}.")
    return _as_accepted(f"Item {index} of {name}", number, kinds, text)


def _from_file(
    name: str, path: str, column: str | None, encoding: str | None, kinds: frozenset[type]
) -> Any:
    if str in kinds:
        names, reading = read_names(path, column, encoding)
        tell(reading)
        return names
    table = read_table(path, column, encoding=encoding)
    tell(table.reading)
    if kinds >= NUMBERS:
        return table
    costs: collections.abc.Iterable[Number] = table
    if float not in kinds:  # a column of floats, as the decimals that the file holds
        costs = (Decimal(str(x)) if isinstance(x, float) and x < math.inf else x for x in table)
    converted = CostTable(_as_accepted(f"Each item of {name}", x, kinds, str(x)) for x in costs)
    vars(converted).update(vars(table))
    return converted


def _file_and_column(text: str) -> tuple[str, str | None] | None:
    """``builds.csv`` or ``builds.csv:seconds``. Either part may hold more colons."""
    cuts = [len(text), *(colon.start() for colon in re.finditer(":", text))]
    for cut in cuts:
        if text[:cut] == "-" or _exists(text[:cut]):
            return text[:cut], text[cut + 1 :] or None
    if missing := FILE_NAME.fullmatch(text):
        return text[: missing.end(1)], None  # the table reader reports that the file is missing
    return None


def _exists(name: str) -> bool:
    try:
        return bool(name) and Path(name).expanduser().exists() and not Path(name).is_dir()
    except (OSError, RuntimeError):
        return False


def _description(accepted: Accepted) -> str:
    kinds = [repr(word) for word in sorted(accepted.words)]
    if numbers := accepted.single & NUMBERS:
        kinds.append("a whole number" if numbers == {int} else "a number")
    if bool in accepted.single:
        kinds.append("true or false")
    if accepted.items:
        kinds.append("a list such as 3,1,4 or a file")
    return ", ".join(kinds)
