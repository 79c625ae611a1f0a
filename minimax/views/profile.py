"""A whole search strategy on one page: the secret across, and what is paid downwards."""

from operator import itemgetter
from typing import NamedTuple

from minimax import clock, resources
from minimax.errors import InputError, TooLarge, cut_short, quoted
from minimax.model.amounts import Number, add
from minimax.model.plays import Visit, walk_search
from minimax.model.rules import Rules
from minimax.model.split import partition_flaw
from minimax.model.state import Move, State, size
from minimax.tuning import tuning
from minimax.views.subject import Subject


class Slab(NamedTuple):
    """A box of the profile: the positions that give an answer, and the amount paid around it.

    ``top`` is what has been paid before the answer, and ``bottom`` what has been paid after it.
    """

    state: State
    top: Number
    bottom: Number
    parent: int  # index of the slab above; slab 0 stands for the root, and has no height


class Probe(NamedTuple):
    """A move, with the index of the slab in whose state it is made."""

    slab: int
    move: Move
    bottom: Number  # what has been paid after the move's costliest answer


class Profile(NamedTuple):
    subject: Subject
    value: Number
    slabs: list[Slab]
    probes: list[Probe]
    outline: list[tuple[State, Number]]  # what each run of secrets costs, from low to high
    costliest: list[Slab]  # one costliest path from the top down; none for a mean, or if unknown
    is_coarse: bool  # whether some moves are narrower than a pixel, and left out


@resources.collector_paused()
def build_profile(subject: Subject) -> Profile:
    rules, policy, root = subject.rules, subject.policy, subject.root
    if misfit := why_no_profile(rules):
        raise _misfit(misfit)
    subject.require_winnable()
    pixel = size(root) // tuning().profile_pixels

    def is_fine(state: State) -> bool:
        return size(state) <= pixel

    slabs: list[Slab] = []
    probes: list[Probe] = []
    ends: list[tuple[int, Number]] = []
    is_coarse = False
    for number, visit in enumerate(walk_search(rules, policy.move, root, stops_at=is_fine)):
        _check(number, visit, subject)
        top = slabs[visit.parent].bottom if number else 0
        slabs.append(Slab(visit.state, top, visit.paid, visit.parent))
        if visit.choice:
            move, _, branches = visit.choice
            probes.append(Probe(number, move, add(visit.paid, max(b.cost for b in branches))))
        else:
            ends.append((number, add(visit.paid, policy.value_of(visit.state))))
            is_coarse = is_coarse or (is_fine(visit.state) and not rules.is_over(visit.state))
    worst = min if rules.maximize else max
    is_mean = rules.is_mean
    # In states narrower than a pixel only the value is known, and a value is the cost of a real
    # path only in a worst-case game.
    is_unknown = is_coarse and not rules.has_adversary
    costliest = [] if is_mean or is_unknown else _path_to(*worst(ends, key=itemgetter(1)), slabs)
    outline: list[tuple[State, Number]] = []
    for number, total in ends:
        run = slabs[number].state
        if outline and size(outline[-1][0]) < pixel and size(run) <= pixel:
            last, before = outline.pop()
            run, total = State(last.lo, run.hi), worst(before, total)
        outline.append((run, total))
    return Profile(subject, policy.value_of(root), slabs, probes, outline, costliest, is_coarse)


def why_no_profile(rules: Rules) -> str | None:
    """Why the game has no profile, or None. This checks only what is known without playing."""
    if rules.has_rival:
        return "this game has two players"
    if not rules.has_single_path:
        return "in this game every part is played"
    return None if rules.form.has_interval else "this game has no interval"


def _check(number: int, visit: Visit, subject: Subject) -> None:
    if number % 256 == 0:
        clock.check_deadline(f"{number:,} answers of the profile placed")
    if number > (most := tuning().max_profile_answers):
        raise TooLarge(
            f"The profile has more than {most:,} answers that are wider than a pixel. "
            "Use fewer positions, or the view tree."
        )
    if visit.choice and (flaw := partition_flaw(visit.state, visit.choice.branches)):
        name = subject.narrator.move(visit.state, visit.choice.move)
        raise _misfit(f"in {quoted(visit.state)}, with the move {cut_short(name)}, {flaw}")


def _path_to(number: int, total: Number, slabs: list[Slab]) -> list[Slab]:
    path = [slabs[number]._replace(top=slabs[number].bottom, bottom=total)]
    while number:
        path.append(slabs[number])
        number = slabs[number].parent
    return path[::-1]


def _misfit(reason: str) -> InputError:
    return InputError(
        f"A profile needs a secret, and answers that partition the interval, but {reason}. "
        "The views tree and graph fit every game."
    )
