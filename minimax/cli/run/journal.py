"""The record of a run: a line of JSON for the game and the command, then one for each test."""

import dataclasses
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, get_args

import portalocker

from minimax.cli.run.fingerprint import fingerprint
from minimax.cli.run.probe import Result, Verdict
from minimax.cli.run.reuse import Entry, Origin, damaged, reusable, shared_labels
from minimax.cli.terminal import working
from minimax.errors import InputError, require_version
from minimax.model.game import Game, rules_of

FORMAT, VERSION = "interval-minimax journal", 2
MAX_BYTES = 256 << 20
OPENING = json.dumps({"format": FORMAT})[:-1].encode()


class Journal:
    """The results that hold for this game. This base class only keeps them in memory."""

    name = ""

    def __init__(self) -> None:
        self.results: list[Result] = []
        self.dropped: list[Result] = []  # results whose labels can't be matched in this game
        self.doubts: list[str] = []

    def record(self, result: Result) -> None:
        self.results.append(result)


class JournalFile(Journal):
    """A journal on disk. What is there already is not touched until there is more to record."""

    def __init__(self, file: IO[bytes], game: Game, find_fix: bool, command: list[str]) -> None:
        self._file, self.name = file, file.name
        lines, self._whole_bytes = _whole_lines(file)
        last, entries = _entries(file.name, lines)
        origin = Origin(
            rules_of(game).title, find_fix, fingerprint(game), command, shared_labels(game)
        )
        self.results, self.dropped, self.doubts = reusable(file.name, entries, game, origin)
        self._header = None if last == origin else origin
        if last is None:
            self._prepare()

    def record(self, result: Result) -> None:
        self._prepare()
        entry = dataclasses.asdict(result) | {"seconds": round(result.seconds, 6)}
        if not result.crashed:
            del entry["crashed"]
        _append(self._file, entry)
        super().record(result)

    def _prepare(self) -> None:
        """Before the first write, drop any half-written last line, and add a header if needed."""
        if self._whole_bytes is not None:
            self._file.truncate(self._whole_bytes)
            self._file.seek(max(0, self._whole_bytes - 1))
            if self._file.read(1) not in b"\r\n":
                self._file.write(b"\n")
        if self._header:
            _append(self._file, {"format": FORMAT, "version": VERSION} | self._header._asdict())
        self._whole_bytes = self._header = None


@contextmanager
def open_journal(
    path: Path | None, game: Game, find_fix: bool, command: list[str]
) -> Iterator[Journal]:
    """Lock the journal and read it. One that is refused is left as it was."""
    if path is None:
        yield Journal()
        return
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"The journal {path} must be a plain file, so that it can be reread.")
        file = path.open("a+b", buffering=0)
    except OSError as error:
        raise InputError(f"Can't open the journal {path}: {error.strerror}.") from error
    with file:
        try:  # the system lifts the lock when this process ends, however it ends
            portalocker.lock(
                file, portalocker.LockFlags.EXCLUSIVE | portalocker.LockFlags.NON_BLOCKING
            )
        except portalocker.AlreadyLocked:
            raise InputError(f"The journal {path} is in use by another run.") from None
        except portalocker.LockException as error:
            raise InputError(
                f"Can't lock the journal {path}: {error.__cause__ or error}. Use a local disk."
            ) from error
        with working():
            journal = JournalFile(file, game, find_fix, command)
        yield journal


def _whole_lines(file: IO[bytes]) -> tuple[list[bytes], int | None]:
    """The file's lines, without a half-written last line, and how many bytes they take."""
    file.seek(0)
    content = file.read(MAX_BYTES + 1)
    lines = content.splitlines(keepends=True)
    is_ours = OPENING.startswith(content[: len(OPENING)]) or _is_header(_parsed(lines[0]))
    if len(content) > MAX_BYTES or not is_ours:
        raise InputError(f"{file.name} is not a journal. Give another file name.")
    if lines and not content.endswith((b"\n", b"\r")) and _parsed(lines[-1]) is None:
        lines.pop()
    return lines, sum(map(len, lines))


def _entries(name: str, lines: list[bytes]) -> tuple[Origin | None, list[Entry]]:
    """The last header, and each result with the header above it."""
    origin, entries = None, []
    for number, line in enumerate(lines, 1):
        if _is_header(fields := _parsed(line)):
            origin = _origin(name, number, fields)
        elif origin and (result := _result(fields)):
            entries.append(Entry(number, origin, result))
        elif line.strip():
            raise damaged(name, number)
    return origin, entries


def _is_header(fields: Any) -> bool:
    return isinstance(fields, dict) and fields.get("format") == FORMAT


def _origin(name: str, number: int, fields: dict[str, Any]) -> Origin:
    command: Any = None
    if fields.get("version") != 1:
        require_version(f"The journal {name}", fields.get("version"), VERSION)
        command = fields.get("command")
        if not (isinstance(command, list) and all(isinstance(word, str) for word in command)):
            raise damaged(name, number)
    game, digest = str(fields.get("game")), str(fields.get("fingerprint"))
    if not isinstance(shared := fields.get("shared_labels", []), list):
        raise damaged(name, number)
    return Origin(game, bool(fields.get("find_fix")), digest, command, shared)


def _result(fields: Any) -> Result | None:
    try:
        result = Result(**fields)
        is_placed = type(result.position) is int and isinstance(result.label, str)
        is_judged = result.verdict in get_args(Verdict) and result.seconds >= 0
    except TypeError:
        return None
    return result if is_placed and is_judged else None


def _parsed(line: bytes) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _append(file: IO[bytes], entry: dict[str, Any]) -> None:
    line = json.dumps(entry).encode() + b"\n"
    try:
        while line:
            line = line[file.write(line) :]
        os.fsync(file.fileno())
    except OSError as error:
        raise InputError(f"Can't write the journal {file.name}: {error.strerror}.") from error
