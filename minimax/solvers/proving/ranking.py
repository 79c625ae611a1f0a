"""Giving each claim a rank above those that it rests on."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple, TypeVar

K = TypeVar("K", bound=Hashable)


class Need(NamedTuple):
    """What one step of a claim asks of the ranks of others. Either way will do."""

    one_below: Sequence[Hashable]  # one of these has a lower rank
    all_level: Sequence[Hashable] | None = None  # or none of these has a higher one


def ranked(needs: Mapping[K, list[Need]]) -> dict[K, int]:
    """The ranks of as many claims as can have one."""
    ranks: dict[K, int] = {}
    unmet = {claim: set(range(len(own))) for claim, own in needs.items()}
    meets: dict[Hashable, list[tuple[K, int]]] = defaultdict(list)
    for claim, own in needs.items():
        for index, need in enumerate(own):
            for other in need.one_below:
                meets[other].append((claim, index))
    rank, ready = 0, [claim for claim in needs if not unmet[claim]]
    while ready := ready or _able_to_share_a_rank(needs, unmet, ranks):
        ranks |= dict.fromkeys(ready, rank)
        rank, following = rank + 1, []
        for claim, index in (met for other in ready for met in meets[other]):
            if claim not in ranks and index in unmet[claim]:
                unmet[claim].remove(index)
                following += [] if unmet[claim] else [claim]
        ready = following
    return ranks


def _able_to_share_a_rank(
    needs: Mapping[K, list[Need]], unmet: Mapping[K, set[int]], ranks: Mapping[K, int]
) -> list[K]:
    """The most claims whose needs are all met if they have one rank."""
    sharing = {claim: None for claim in needs if claim not in ranks}
    resting_on: dict[Hashable, list[K]] = defaultdict(list)
    unable = []
    for claim in sharing:
        for need in (needs[claim][index] for index in unmet[claim]):
            if need.all_level is None:
                unable.append(claim)
            for other in need.all_level or ():
                resting_on[other].append(claim)
    for claim in unable:  # which grows meanwhile
        if claim in sharing:
            del sharing[claim]
            unable += resting_on[claim]
    return list(sharing)
