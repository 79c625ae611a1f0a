"""The search. It is a depth-first recursion, written out on a stack so that it can be paused."""

from typing import Any

from minimax.jit.kernels import kernel
from minimax.solvers.sets.bounds import fill_bounds, floor_of
from minimax.solvers.sets.layout import (
    AIM,
    BEST,
    ENTRIES,
    FIRST_TIE,
    FLOOR,
    HAS_BOUNDS,
    LEVEL,
    NONE,
    SOLVED,
    TIE_COUNT,
    WAS_NARROWED,
    WIDTH,
    WORK,
    Memo,
    Problem,
    Scratch,
    Stack,
)
from minimax.solvers.sets.memo import add, find, link
from minimax.solvers.sets.scan import improve, move_candidate, scan, split

STARTING, SCANNING, CHOOSING, TRYING = range(4)  # the stages of a level
DONE, PAUSED, NEEDS_ROOM = range(3)


def run(problem: Problem, memo: Memo, stack: Stack, scratch: Scratch, until: int) -> int:
    """Continue the search of the top set, until the ``WORK`` counter reaches ``until``.

    When the search is done, the set's entry has either an upper bound below the budget, or a lower
    bound of at least the budget. For a mean, such an upper bound is the optimum.
    """
    counters = scratch.counters
    link(memo, scratch)
    while counters[WORK] < until:
        level, entries = counters[LEVEL], counters[ENTRIES]
        if level == 0:
            return DONE
        is_full = memo.starts[entries] + problem.secret_count > len(memo.secrets)
        if is_full or entries == len(memo.lower) or level + 1 == len(stack.stage):
            return NEEDS_ROOM
        stage = stack.stage[level]
        if stage == STARTING:
            _start(problem, memo, stack, scratch)
        elif stage == SCANNING:
            scan(problem, memo, stack, scratch, level)
            stack.stage[level] = CHOOSING
        elif stage == CHOOSING:
            _choose(problem, memo, stack, scratch, level)
        else:
            _try_parts(problem, memo, stack, scratch, level)
    return PAUSED


@kernel
def _start(problem: Problem, memo: Memo, stack: Stack, scratch: Scratch) -> None:
    size = stack.size[1]
    if not scratch.counters[HAS_BOUNDS]:
        scratch.counters[HAS_BOUNDS] = 1
        fill_bounds(problem, stack, 0, problem.secret_count, problem.branching)
    entry = find(memo, stack, 0, size)
    if entry == NONE:
        entry = add(memo, stack, scratch, 0, size)
    memo.lower[entry] = max(memo.lower[entry], floor_of(problem, stack, scratch, 0, 0, size)[0])
    _enter(problem, memo, stack, scratch, 1, entry, 0, size, stack.budget[1])


@kernel
def _enter(
    problem: Problem,
    memo: Memo,
    stack: Stack,
    scratch: Scratch,
    level: int,
    entry: int,
    start: int,
    size: int,
    budget: Any,
) -> None:
    scratch.counters[LEVEL] = level
    stack.stage[level], stack.entry[level], stack.tried_count[level] = SCANNING, entry, 0
    stack.start[level], stack.size[level], stack.weight[level] = start, size, 0
    for k in range(start, start + size):
        stack.weight[level] += problem.weights[stack.secrets[k]]
    if memo.best_test[entry] != NONE and not _looks_for_ties(scratch, level):
        budget = min(budget, memo.upper[entry])
    stack.budget[level], stack.least_failed[level] = budget, problem.unlimited


@kernel
def _looks_for_ties(scratch: Scratch, level: int) -> bool:
    return bool(level == 1 and scratch.counters[AIM] != BEST)


@kernel
def _choose(problem: Problem, memo: Memo, stack: Stack, scratch: Scratch, level: int) -> None:
    """Begin on the most promising candidate that still fits the budget, or finish the level."""
    budget, entry, in_order = (
        stack.budget[level],
        stack.entry[level],
        _looks_for_ties(scratch, level),
    )
    if scratch.counters[AIM] == FLOOR:
        budget = budget * 0  # every candidate then fails, which records the least bound
    first = kept = best = level * problem.test_count
    scratch.counters[WORK] += stack.candidate_count[level] // 4 + 1
    for at in range(first, first + stack.candidate_count[level]):
        if stack.bounds[at] >= budget:
            stack.least_failed[level] = min(stack.least_failed[level], stack.bounds[at])
            continue
        move_candidate(stack, at, kept)
        if (
            stack.candidates[kept] < stack.candidates[best]
            if in_order
            else stack.scores[kept] < stack.scores[best]
        ):
            best = kept
        kept += 1
    is_open = kept > first and memo.lower[entry] < budget
    if is_open and stack.tried_count[level] == scratch.counters[WIDTH]:
        scratch.counters[WAS_NARROWED], is_open, stack.least_failed[level] = 1, False, budget
    if is_open:
        stack.total[level] = split(problem, memo, stack, scratch, level, stack.candidates[best])
        move_candidate(stack, kept - 1, best)
        stack.candidate_count[level], stack.stage[level] = kept - 1 - first, TRYING
        stack.tried_count[level] += 1
        return
    if not in_order and memo.lower[entry] < budget:
        lower = max(budget, stack.least_failed[level])
        memo.lower[entry] = (
            lower if memo.best_test[entry] == NONE else min(lower, memo.upper[entry])
        )
    scratch.counters[LEVEL] = level - 1


@kernel
def _try_parts(problem: Problem, memo: Memo, stack: Stack, scratch: Scratch, level: int) -> None:
    """Go through the current test's parts, until one needs a search or breaks the budget."""
    budget, test = stack.budget[level], stack.test[level]
    while stack.total[level] < budget and stack.parts_done[level] < stack.part_count[level]:
        at = level * problem.answer_count + stack.parts_done[level]
        entry, bound = stack.part_entry[at], stack.part_bound[at]
        if entry != SOLVED:
            others = stack.total[level] - bound if problem.is_mean else problem.costs[test]
            left, start, size = budget - others, stack.part_start[at], stack.part_size[at]
            if entry == NONE:  # parts don't overlap, so searching the others has not added it
                entry = stack.part_entry[at] = add(memo, stack, scratch, start, size)
            lower = memo.lower[entry] = max(memo.lower[entry], bound)
            upper = memo.upper[entry] if memo.best_test[entry] != NONE else problem.unlimited
            if others + upper < budget and (upper <= lower or not problem.is_mean):
                stack.total[level] = (
                    others + upper if problem.is_mean else max(stack.total[level], others + upper)
                )
            elif lower >= left or upper <= lower:
                stack.total[level] = max(budget, others + lower)
            else:
                _enter(problem, memo, stack, scratch, level + 1, entry, start, size, left)
                return
        stack.parts_done[level] += 1
    stack.stage[level], total = CHOOSING, stack.total[level]
    if total >= budget:
        stack.least_failed[level] = min(stack.least_failed[level], total)
    elif not _looks_for_ties(scratch, level):
        improve(problem, memo, stack, level, test, total)
    else:
        scratch.ties[scratch.counters[TIE_COUNT]] = test
        scratch.counters[TIE_COUNT] += 1
        if scratch.counters[AIM] == FIRST_TIE:
            stack.candidate_count[level] = 0
