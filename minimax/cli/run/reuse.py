"""Which of a journal's results still hold when the game or the command has changed."""

import dataclasses
import shlex
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from minimax.cli.run.fingerprint import MOST_LISTED, fingerprint_by_moves
from minimax.cli.run.probe import Result
from minimax.cli.terminal import tell
from minimax.errors import InputError
from minimax.model.game import Game, rules_of


class Origin(NamedTuple):
    """What a journal's header says of the results below it."""

    game: str
    find_fix: bool
    fingerprint: str
    command: list[str] | None  # None in a journal of version 1
    # Labels of several positions, which can't be matched in a changed game.
    shared_labels: list[str]


class Entry(NamedTuple):
    line: int
    origin: Origin
    result: Result


def damaged(name: str, line: int) -> InputError:
    return InputError(f"The journal {name} is damaged at line {line}. Mend or remove that line.")


def shared_labels(game: Game) -> list[str]:
    given = game.labels.values() if isinstance(game.labels, Mapping) else game.labels
    counts = Counter(map(str, given if isinstance(given, Iterable) else ()))
    return [label for label, count in counts.items() if count > 1]


def reusable(
    name: str, entries: list[Entry], game: Game, now: Origin
) -> tuple[list[Result], list[Result], list[str]]:
    """The results at their positions in ``game``, those with no place there, and any doubts."""
    if not entries:
        return [], [], []
    same_game = {now.fingerprint}
    if any(entry.origin.command is None for entry in entries):
        tell(f"The journal {name} was begun in version 1, which doesn't say what command was run.")
        same_game.add(fingerprint_by_moves(game))
    _require_related(name, [entry.origin for entry in entries], now, same_game)
    moved = {entry.result.label for entry in entries if entry.origin.fingerprint not in same_game}
    positions = _positions(game, moved) if moved else {}
    # Version 1 lists no shared labels, but the header that follows it is for the same game.
    ever_shared = {label for entry in entries for label in entry.origin.shared_labels}
    kept, dropped = [], []
    for line, origin, result in entries:
        shared = ever_shared if origin.command is None else origin.shared_labels
        if origin.fingerprint in same_game:
            if not game.lo <= result.position <= game.hi:
                raise damaged(name, line)
            kept.append((origin, dataclasses.replace(result, label=game.label(result.position))))
        elif result.label in positions and result.label not in shared:
            kept.append((origin, dataclasses.replace(result, position=positions[result.label])))
        else:
            dropped.append(result)
    if not kept:
        raise _another_game(name, entries[-1].origin, "none of its labels matches")
    if entries[-1].origin.fingerprint not in same_game:
        tell(f"The game has changed: {len(kept)} of {len(entries)} results are kept, by label.")
        if game.labels is None:
            tell("Its labels are only numbers, so each must still mean the same build.")
    commands = (origin.command for origin, _ in kept if origin.command != now.command)
    others = Counter(map(shlex.join, filter(None, commands)))
    doubts = [
        f"{count} of the verdicts came from another command: {command}\n"
        f"If it tested something else, remove {name} and run again."
        for command, count in others.items()
    ]
    return [result for _, result in kept], dropped, doubts


def _require_related(name: str, origins: list[Origin], now: Origin, same_game: set[str]) -> None:
    last = origins[-1]
    if not any(o.fingerprint in same_game or o.command == now.command for o in origins):
        too = "" if last.command is None else ", and so does the command"
        raise _another_game(name, last, f"the positions, labels or costs differ{too}")
    if last.find_fix != now.find_fix:
        flag = "with" if last.find_fix else "without"
        raise InputError(
            f"The journal {name} was begun {flag} --find-fix. Go on that way, or give another."
        )


def _another_game(name: str, origin: Origin, reason: str) -> InputError:
    return InputError(
        f"The journal {name} belongs to another game ({origin.game}): {reason}. "
        "Give the same game, or another journal."
    )


def _positions(game: Game, labels: set[str]) -> dict[str, int]:
    """The position of each of ``labels`` that names exactly one position, if that is testable."""
    places: Iterable[int] = range(game.lo, game.hi + 1)[:MOST_LISTED]
    # Positions without a label go by their numbers, so the range need not be scanned.
    if isinstance(game.labels, Mapping | None):
        numbers = (int(label) for label in labels if label.removeprefix("-").isdecimal())
        places = {k for k in (*numbers, *map(int, game.labels or ())) if game.lo <= k <= game.hi}
    found = [(label, k) for k in places if (label := game.label(k)) in labels]
    counts, rules = Counter(label for label, _ in found), rules_of(game)
    return {
        label: k
        for label, k in found
        if counts[label] == 1 and (k == game.hi or rules.offers(game.start, k))
    }
