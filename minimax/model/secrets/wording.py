"""The words for the states of a game from tests."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from minimax.errors import cut_short
from minimax.model.labels import text_of
from minimax.model.secrets.states import past_of

if TYPE_CHECKING:
    from minimax.model.secrets.form import TestsForm

FEW_SHOWN, MOST_LISTED = 3, 40  # how many names to list: during play, and once the game is over


def secrets_left(form: "TestsForm", state: frozenset[Any]) -> str:
    """What is still possible: the secrets, or their goals where those say more."""
    if form.goals is None or _has_names(form, state):
        return listing([form.secrets[s] for s in form.numbers_in(state)])
    goals = _goals_in(form, state)
    return (f"{_rows(state)}: " if len(state) > len(goals) else "") + listing(goals)


def outcome(form: "TestsForm", state: frozenset[Any], most: int = MOST_LISTED) -> str:
    secrets = [form.secrets[s] for s in form.numbers_in(state)]
    return listing(secrets if form.goals is None else _goals_in(form, state), most, " or ")


def note_on_outcome(form: "TestsForm", state: frozenset[Any]) -> str:
    notes = []
    if form.goals is not None and _has_names(form, state):
        notes.append(f"{_rows(state)}: {secrets_left(form, state)}")
    elif form.goals is not None:
        notes.append(_rows(state))
    if tests := _may_rule_out(form, state):
        notes.append(f"may yet tell: {listing(tests, MOST_LISTED)}")
    return "; ".join(notes)


def remark_on_lookalikes(form: "TestsForm") -> str:
    """A message on secrets that have different goals but that no test tells apart; or empty."""
    groups = [] if form.must_guess else list(form.lookalikes.groups())
    names = ([form.secrets[secret] for secret in group] for group in groups[:FEW_SHOWN])
    shown = "; ".join(cut_short(listing(group, last=" and "), 80) for group in names)
    more = f"; and {len(groups) - FEW_SHOWN:,} more groups" if groups[FEW_SHOWN:] else ""
    tells = "is sure to tell" if form.table.varies else "tells"
    return f"No test {tells} these apart: {shown}{more}." if groups else ""


def listing(names: Sequence[Any], most: int = FEW_SHOWN, last: str = ", ") -> str:
    shown = names if len(names) <= most + 1 else names[:most]
    *others, final = map(text_of, shown)
    if len(shown) < len(names):
        return f"{', '.join([*others, final])} and {len(names) - most:,} more"
    return f"{', '.join(others)}{last}{final}" if others else final


def _goals_in(form: "TestsForm", state: frozenset[Any]) -> list[Any]:
    assert form.goals is not None
    return list(dict.fromkeys(form.goals[secret] for secret in form.numbers_in(state)))


def _has_names(form: "TestsForm", state: frozenset[Any]) -> bool:
    """Whether the secrets are few, and named otherwise than after their goals."""
    goals = (text_of(form.goal_of[form.secret_numbers[secret]]) for secret in state)
    return len(state) <= FEW_SHOWN + 1 and not any(map(str.startswith, map(text_of, state), goals))


def _rows(state: frozenset[Any]) -> str:
    return f"{len(state):,} row{'s' if len(state) > 1 else ''}"


def _may_rule_out(form: "TestsForm", state: frozenset[Any]) -> list[Any]:
    """The tests not yet made that have an answer which would leave fewer goals."""
    table, secrets, goals = form.table, form.numbers_in(state), form.goal_of
    count = len({goals[secret] for secret in secrets})
    made, found = {test for test, _ in past_of(state)[0]}, []
    for test in form.possible_tests if table.varies and count > 1 else ():
        left: dict[int, set[Any]] = {}
        for secret in secrets:
            for answer in table.answers(test, table.code(secret, test)):
                left.setdefault(answer, set()).add(goals[secret])
        if form.tests[test] not in made and min(map(len, left.values())) < count:
            found.append(form.tests[test])
    return found
