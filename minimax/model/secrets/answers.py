"""The answer of every test for every secret, stored as one flat array of small integer codes."""

import itertools
from array import array
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence, Sized
from typing import Any, NamedTuple

from minimax import clock, resources
from minimax.errors import RuleError, TooLarge, describe_failure, quoted
from minimax.model.arguments import is_missing, is_ordered, plain
from minimax.model.matching import in_order_of, labels_of, rows_of
from minimax.model.per_position import takes
from minimax.model.secrets.any_of import AnyOf
from minimax.model.state import Answer

# Memory is checked only for tables of more than SURELY_FIT cells. BYTES_A_CELL allows for temporary
# copies.
SURELY_FIT, BYTES_A_CELL = 1_000_000, 6
HIT = "correct"  # the answer to a right guess, if the table gives a wrong guess the same answer


class AnswerTable(NamedTuple):
    """The coded answers. Secrets and tests are given by their indices, counting from 0."""

    codes: "array[int]"  # a row for each secret, one after the other
    names: list[Sequence[Answer]]  # names[test][code] is the answer that a code stands for
    # By test: the further codes, each for a cell with several answers, and the codes of those.
    varying: list[dict[int, tuple[int, ...]]]
    varies: bool = False  # whether there is any such cell

    def answers(self, test: int, code: int) -> tuple[int, ...]:
        return self.varying[test].get(code) or (code,)

    def column(self, test: int) -> "array[int]":
        return self.codes[test :: len(self.names)]

    def code(self, secret: int, test: int) -> int:
        return self.codes[secret * len(self.names) + test]

    def row(self, secret: int) -> "array[int]":
        return self.codes[secret * len(self.names) : (secret + 1) * len(self.names)]


def tabulate(
    secrets: Sequence[Hashable], tests: Sequence[Hashable], answer: Any, names: Any
) -> AnswerTable:
    require_room(len(secrets), len(tests))
    if labels_of(answer) is not None and hasattr(answer, "columns"):
        answer = _by_labels(answer, secrets, tests)
    elif labels_of(answer) is not None:  # a Series of rows
        answer = list(in_order_of(secrets, answer, "rows of answers", "secret"))
    elif hasattr(answer, "to_numpy"):
        answer = answer.to_numpy()
    if names is not None and len(set(names)) < len(names):
        raise RuleError("answer_names has the same answer twice.")
    if names is not None and any(isinstance(name, AnyOf) for name in names):
        raise RuleError("answer_names can't hold AnyOf. Give a table of the answers themselves.")
    if hasattr(answer, "dtype") and answer.shape != (len(secrets), len(tests)):
        raise _misshapen(f"the shape {answer.shape}", secrets, tests)
    if _holds_codes(answer, len(names or range(256))):  # fast path: copy the codes in bulk
        codes = array("B" if len(names or ()) <= 256 else "I")
        codes.frombytes(answer.astype(codes.typecode, order="C", copy=False).data.cast("B"))
        return AnswerTable(
            codes, [names or range(int(answer.max()) + 1)] * len(tests), [{}] * len(tests)
        )
    if names is not None:
        raise RuleError(f"With answer_names, answer is a numpy array of 0..{len(names) - 1}.")
    rows = _called(secrets, tests, answer) if callable(answer) else _listed(secrets, tests, answer)
    return _encoded(secrets, tests, rows)


def _by_labels(frame: Any, secrets: Sequence[Hashable], tests: Sequence[Hashable]) -> Any:
    """A DataFrame's cells as an array, with its rows and columns matched by their labels."""
    cells = frame.to_numpy()
    axes = (frame.index, secrets, "rows", "secret"), (frame.columns, tests, "columns", "test")
    for axis, (labels, names, lines, noun) in enumerate(axes):
        if (order := rows_of(names, labels.tolist(), f"{lines} of answers", noun)) is not None:
            cells = cells.take(order, axis)
    return cells


def require_room(secrets: int, tests: int) -> None:
    cells = secrets * tests
    if cells > SURELY_FIT and cells * BYTES_A_CELL > resources.spare_memory():
        raise TooLarge(f"A table of {secrets:,} secrets and {tests:,} tests won't fit in memory.")


def with_hits_apart(table: AnswerTable, own_tests: Sequence[int]) -> AnswerTable:
    """Give a right guess an answer of its own, wherever another secret shares that answer.

    ``own_tests[secret]`` is the test that guesses the secret.
    """
    shared = [(s, test) for s, test in enumerate(own_tests) if _is_shared(table, s, test)]
    if not shared:
        return table
    codes, names, varying = array("I", table.codes), list(table.names), list(table.varying)
    for secret, test in shared:
        # If the test already has an answer called HIT, use another name to keep them apart.
        hit, code = HIT if HIT not in names[test] else (HIT, "and over"), len(names[test])
        names[test] = [*names[test], hit]
        varying[test] = {own + 1: answers for own, answers in varying[test].items()}
        codes[test :: len(names)] = array("I", [c + (c >= code) for c in table.column(test)])
        codes[secret * len(names) + test] = code
    return _compact(codes, names, varying)


def _is_shared(table: AnswerTable, secret: int, test: int) -> bool:
    """Whether a secret's answer varies, or another secret may give it too."""
    code, column, varying = table.code(secret, test), table.column(test), table.varying[test]
    if code in varying or any(code in answers for answers in varying.values()):
        return True
    return (column.tobytes() if column.itemsize == 1 else column).count(code) > 1


def _compact(
    codes: "array[int]", names: list[Sequence[Answer]], varying: list[dict[int, tuple[int, ...]]]
) -> AnswerTable:
    most = max((len(own) + len(more) for own, more in zip(names, varying, strict=True)), default=0)
    return AnswerTable(array("B", codes) if most <= 256 else codes, names, varying, any(varying))


def _holds_codes(answer: Any, count: int) -> bool:
    is_whole = hasattr(answer, "dtype") and answer.dtype.kind in "iu" and answer.size
    return bool(
        is_whole and not hasattr(answer, "mask") and 0 <= answer.min() <= answer.max() < count
    )


def _called(
    secrets: Sequence[Hashable], tests: Sequence[Hashable], answer: Callable[[Any, Any], Answer]
) -> Iterator[list[Answer]]:
    if not takes(answer, 2):
        raise RuleError("answer must be a function of two arguments: answer(secret, test).")
    for secret in secrets:
        row: list[Answer] = []
        try:
            row.extend(answer(secret, test) for test in tests)
        except Exception as error:
            call = f"answer({quoted(secret)}, {quoted(tests[len(row)])})"
            raise RuleError(f"{call} failed: {describe_failure(error)}") from error
        yield row


def _listed(
    secrets: Sequence[Hashable], tests: Sequence[Hashable], table: Any
) -> Iterator[list[Answer]]:
    if not is_ordered(table):
        raise RuleError(
            "answer must be answer(secret, test), or a table with a row for each secret, not "
            f"{quoted(table)}."
        )
    rows = _as_list(secrets, table, "The table of answers has no row")
    if len(rows) != len(secrets):
        raise _misshapen(f"{len(rows):,} rows", secrets, tests)
    for secret, given in zip(secrets, rows, strict=True):
        if not isinstance(given, Sized):
            raise _misshapen(f"no row, but {quoted(given)}, for {quoted(secret)}", secrets, tests)
        given = in_order_of(tests, given, f"answers for {quoted(secret)}", "test")
        row = _as_list(tests, given, f"The row of {quoted(secret)} has no answer")
        if len(row) != len(tests):
            raise _misshapen(f"{len(row):,} answers for {quoted(secret)}", secrets, tests)
        yield row


def _as_list(keys: Sequence[Hashable], given: Any, lack: str) -> list[Any]:
    if not isinstance(given, Mapping):
        return given.tolist() if getattr(given, "ndim", 0) == 1 else list(given)
    for key in keys:
        if key not in given:
            raise RuleError(f"{lack} for {quoted(key)}.")
    return [given[key] for key in keys]


def _encoded(
    secrets: Sequence[Hashable], tests: Sequence[Hashable], rows: Iterable[list[Answer]]
) -> AnswerTable:
    codes = array("I")
    known: list[dict[Answer, int]] = [{} for _ in tests]
    for number, (secret, row) in enumerate(zip(secrets, rows, strict=True)):
        clock.check_deadline(f"{number:,} of {len(secrets):,} secrets tested")
        try:
            codes.extend(
                [seen.setdefault(a, len(seen)) for seen, a in zip(known, row, strict=True)]
            )
        except TypeError:
            raise RuleError(f"An answer for {quoted(secret)} is unhashable. Use a tuple.") from None
    names: list[Sequence[Answer]] = []
    varying = []
    for number, (test, cells) in enumerate(zip(tests, known, strict=True)):
        answers, new_codes, own_varying = _spread_out(list(cells))
        if any(map(is_missing, answers)):
            raise RuleError(
                f"An answer to {quoted(test)} is NaN or NA, which equals nothing. Use AnyOf() for "
                "an answer that is unknown, or None for one of its own."
            )
        if new_codes != list(range(len(cells))):
            column = slice(number, None, len(tests))
            codes[column] = array("I", map(new_codes.__getitem__, codes[column]))
        names.append(list(map(plain, answers)))
        varying.append(own_varying)
    return _compact(codes, names, varying)


def _spread_out(cells: list[Any]) -> tuple[list[Answer], list[int], dict[int, tuple[int, ...]]]:
    """From a test's distinct cells: its answers, each cell's code, and what varying cells hold."""
    given = [cell.answers if isinstance(cell, AnyOf) else (cell,) for cell in cells]
    # If every cell is AnyOf(), the test tells nothing, as one with a single answer does.
    answers = list(dict.fromkeys(itertools.chain(*given))) or [None]
    numbers = {answer: code for code, answer in enumerate(answers)}
    code_of: dict[tuple[int, ...], int] = {(code,): code for code in range(len(answers))}
    held = (tuple(sorted(numbers[answer] for answer in own or answers)) for own in given)
    codes = [code_of.setdefault(own, len(code_of)) for own in held]
    return answers, codes, {code: own for own, code in code_of.items() if len(own) > 1}


def _misshapen(found: str, secrets: Sized, tests: Sized) -> RuleError:
    return RuleError(
        f"The table of answers has {found}, but needs a row for each of the {len(secrets):,} "
        f"secrets, with an answer for each of the {len(tests):,} tests."
    )
