"""The record of a run: a line of JSON for the game, then one for each finished probe."""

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
from minimax.errors import InputError, require_version
from minimax.model.game import Game, title

FORMAT, VERSION = "interval-minimax journal", 1
MAX_BYTES = 256 << 20
OPENING = json.dumps({"format": FORMAT})[:-1].encode()


class Journal:
    """The results so far. Without a file, they are only kept in memory."""

    def __init__(self, file: IO[bytes] | None = None, results: list[Result] | None = None) -> None:
        self._file = file
        self.results = results or []

    def record(self, result: Result) -> None:
        if self._file:
            _append(self._file, dataclasses.asdict(result) | {"seconds": round(result.seconds, 6)})
        self.results.append(result)


@contextmanager
def open_journal(path: Path | None, game: Game, find_fix: bool) -> Iterator[Journal]:
    """Lock the journal and read it. One that is refused is left as it was."""
    if path is None:
        yield Journal()
        return
    header = {"format": FORMAT, "version": VERSION, "game": title(game), "find_fix": find_fix}
    header["fingerprint"] = fingerprint(game)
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
        yield Journal(file, _resume(file, header, game))


def _resume(file: IO[bytes], header: dict[str, Any], game: Game) -> list[Result]:
    file.seek(0)
    content = file.read(MAX_BYTES + 1)
    lines = content.splitlines()
    first = _parsed(lines[0]) if lines else None
    is_ours = isinstance(first, dict) and first.get("format") == FORMAT
    if len(content) > MAX_BYTES or not (is_ours or OPENING.startswith(content[: len(OPENING)])):
        raise InputError(f"{file.name} is not a journal. Give another file name.")
    tail = b"" if content.endswith((b"\n", b"\r")) or not lines else lines[-1]
    if is_torn := bool(tail) and _parsed(tail) is None:
        lines.pop()
    if lines:
        _check_header(file.name, first, header)
    numbered = list(enumerate(lines, 1))[1:]
    results = [_result(file.name, number, line, game) for number, line in numbered if line.strip()]
    if is_torn:
        file.truncate(len(content) - len(tail))
    elif tail:
        file.write(b"\n")
    if not lines:
        _append(file, header)
    return results


def _check_header(name: str, found: Any, wanted: dict[str, Any]) -> None:
    if not isinstance(found, dict):
        raise InputError(f"The journal {name} is damaged at line 1.")
    require_version(f"The journal {name}", found.get("version"), VERSION)
    if found.get("fingerprint") != wanted["fingerprint"]:
        raise InputError(
            f"The journal {name} belongs to another game ({found.get('game')}): the positions, "
            "labels or costs differ. Give the same game, or another journal."
        )
    if found.get("find_fix") != wanted["find_fix"]:
        flag = "with" if found.get("find_fix") else "without"
        raise InputError(f"The journal {name} was begun {flag} --find-fix. Go on that way.")


def _result(name: str, number: int, line: bytes, game: Game) -> Result:
    try:
        result = Result(**_parsed(line))
        in_game = type(result.position) is int and game.lo <= result.position <= game.hi
        if in_game and result.verdict in get_args(Verdict) and result.seconds >= 0:
            return result
    except TypeError:
        pass
    raise InputError(f"The journal {name} is damaged at line {number}. Mend or remove that line.")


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
