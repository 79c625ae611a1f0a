"""Finds a ranking function for a proof: each claim ranks above those that justify it."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple, TypeVar

K = TypeVar("K", bound=Hashable)


class Need(NamedTuple):
    """A constraint on the ranks of a claim's supports, which either alternative satisfies."""

    one_below: Sequence[Hashable]  # one of these has a lower rank
    all_level: Sequence[Hashable] | None = None  # or none of these has a higher one


def ranked(needs: Mapping[K, list[Need]]) -> dict[K, int]:
    """Rank the claims in layers, as an attractor is computed. Those that can't be are left out."""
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
    """The largest set of unranked claims whose constraints hold if all get the next rank.

    It is a greatest fixed point: start from all, and remove a claim once a support is removed.
    """
    sharing = {claim: None for claim in needs if claim not in ranks}
    resting_on: dict[Hashable, list[K]] = defaultdict(list)
    unable = []
    for claim in sharing:
        for need in (needs[claim][index] for index in unmet[claim]):
            if need.all_level is None:
                unable.append(claim)
            for other in need.all_level or ():
                resting_on[other].append(claim)
    for claim in unable:  # the list grows during the loop
        if claim in sharing:
            del sharing[claim]
            unable += resting_on[claim]
    return list(sharing)
