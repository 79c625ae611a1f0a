"""Which tests are worth trying on a set, each with a lower bound."""

from typing import Any

from minimax.jit.kernels import inlined, kernel
from minimax.solvers.sets.bounds import fill_bounds, floor_of
from minimax.solvers.sets.layout import (
    AIM,
    BEST,
    EVERY_TIE,
    NONE,
    SCANS,
    SOLVED,
    WORK,
    Memo,
    Problem,
    Scratch,
    Stack,
)
from minimax.solvers.sets.memo import find

# A split's hash takes four bits a secret, so up to EXACT_HASH secrets it has no collisions.
EXACT_HASH, HASH_MASK = 14, (1 << 56) - 1
FEWEST_FOR_SYMMETRY = 8  # secrets


@kernel
def scan(problem: Problem, memo: Memo, stack: Stack, scratch: Scratch, level: int) -> None:
    """List a level's candidate tests.

    A test whose exact total is known without a search is recorded at once, and lowers the budget.
    """
    start, size, source = stack.start[level], stack.size[level], stack.source[level - 1]
    stack.source[level], stack.candidate_count[level] = source, 0
    branching, is_hopeless = 1, False
    if problem.must_guess:  # a guess that may be right is usually best
        for k in range(size):
            own = problem.own_test[stack.secrets[start + k]]
            scratch.is_own_test[own] = 1
            if stack.budget[level] > memo.lower[stack.entry[level]]:
                answers = _consider(problem, memo, stack, scratch, level, own, True)
                branching = max(branching, answers - 1)
        floor = _floor_without_hit(problem, stack, level)
        is_hopeless = floor >= stack.budget[level]
        if is_hopeless:
            stack.least_failed[level] = min(stack.least_failed[level], floor)
    if not is_hopeless:
        _scan_others(problem, memo, stack, scratch, level, branching)
    for k in range(size if problem.must_guess else 0):
        scratch.is_own_test[problem.own_test[stack.secrets[start + k]]] = 0
    has_choice = stack.candidate_count[level] > 1 and size >= FEWEST_FOR_SYMMETRY
    if problem.symmetry_count and has_choice and not _wants_every_tie(scratch, level):
        _drop_mirror_images(problem, stack, scratch, level)


@inlined
def _wants_every_tie(scratch: Scratch, level: int) -> bool:
    return bool(level == 1 and scratch.counters[AIM] == EVERY_TIE)


@kernel
def _floor_without_hit(problem: Problem, stack: Stack, level: int) -> Any:
    """A lower bound if the next guess can't be right, which wastes one node of the tree."""
    start, size = stack.start[level], stack.size[level]
    row = stack.source[level] * problem.secret_count
    last = problem.secret_count - 1  # for the whole game the row has no room for one more
    if not problem.is_mean:
        return stack.worst_floors[row + min(size, last)]
    total = problem.costs[0] * 0
    for k in range(size):
        total += (
            problem.weights[stack.secrets[start + k]] * stack.increments[row + min(k + 1, last)]
        )
    return total


@kernel
def _scan_others(
    problem: Problem, memo: Memo, stack: Stack, scratch: Scratch, level: int, branching: int
) -> None:
    """Consider the tests other than the set's own guesses, and list the useful tests.

    A test that is useless on a set is useless on its parts too, so it is not handed down to them.
    """
    source, count = stack.source[level], 0
    scratch.counters[SCANS] += 1
    for k in range(stack.useful_count[source]):
        if stack.budget[level] <= memo.lower[stack.entry[level]]:
            return
        test = stack.useful[source * problem.test_count + k]
        if not scratch.is_own_test[test]:
            answers = _consider(problem, memo, stack, scratch, level, test, False)
            if not answers:
                continue
            branching = max(branching, answers)
        stack.useful[level * problem.test_count + count] = test
        count += 1
    stack.source[level], stack.useful_count[level] = level, count
    if stack.candidate_count[level]:
        fill_bounds(problem, stack, level, stack.size[level], branching)


@kernel
def _consider(
    problem: Problem,
    memo: Memo,
    stack: Stack,
    scratch: Scratch,
    level: int,
    test: int,
    may_hit: bool,
) -> int:
    """Make a test a candidate if it may fit the budget.

    Return the number of its answers on the set, or 0 if the test is useless.
    """
    start, size = stack.start[level], stack.size[level]
    row = stack.source[level] * problem.secret_count
    scratch.counters[WORK] += size + 4
    counts, labels, multiplier = scratch.counts, scratch.labels, 16 if size <= EXACT_HASH else 61
    total, answers, split_hash, pairs = problem.costs[test] * stack.weight[level], 0, 0, 0
    for k in range(start, start + size):
        secret = stack.secrets[k]
        answer = problem.codes[problem.row[secret] + test]
        rank = counts[answer]
        if not rank:
            labels[answer], scratch.met[answers], scratch.firsts[answers] = answers, answer, secret
            answers += 1
        counts[answer] = rank + 1
        pairs += rank
        total += problem.weights[secret] * stack.increments[row + rank]
        split_hash = (split_hash * multiplier + labels[answer]) & HASH_MASK
    is_useless = not may_hit and (
        answers == 1 or _splits_as_another(problem, stack, scratch, level, test, split_hash)
    )
    largest = 1
    for k in range(answers):
        count, counts[scratch.met[k]] = counts[scratch.met[k]], 0
        largest = max(largest, count)
        if count == 1:
            alone = scratch.firsts[k]
            left = problem.last_cost[alone] * (problem.own_test[alone] != test)
            total += problem.weights[alone] * (left - stack.increments[row])
    if is_useless:
        return 0
    bound = total
    if problem.has_goals:
        bound = total = split(problem, memo, stack, scratch, level, test)
    elif not problem.is_mean:
        is_done = largest == 1 and (size == 1 or not problem.must_guess)
        bound = problem.costs[test] + stack.worst_floors[row + largest - 1] * (not is_done)
    if bound >= stack.budget[level]:
        stack.least_failed[level] = min(stack.least_failed[level], bound)
    elif largest <= 2 and problem.has_equal_costs and (level > 1 or scratch.counters[AIM] == BEST):
        improve(problem, memo, stack, level, test, bound)
    else:
        at = level * problem.test_count + stack.candidate_count[level]
        stack.candidates[at], stack.bounds[at] = test, bound
        # Of nearly equal totals, the test that leaves fewer pairs of secrets together comes first.
        stack.scores[at] = total / problem.unlimited * (1 + pairs / (size * size * size))
        stack.candidate_count[level] += 1
    return answers


@inlined
def _splits_as_another(
    problem: Problem, stack: Stack, scratch: Scratch, level: int, test: int, split_hash: int
) -> bool:
    """Whether an earlier test that costs no more makes the same parts. If not, record ``test``."""
    if _wants_every_tie(scratch, level):
        return False
    mask, this_scan = len(scratch.split_tests) - 1, scratch.counters[SCANS]
    slot = (((split_hash ^ (split_hash >> 28)) & 0xFFFFFFF) * 0x9E3779B1 >> 16) & mask
    while scratch.split_scans[slot] == this_scan:
        other = scratch.split_tests[slot]
        if scratch.split_hashes[slot] == split_hash and _has_same_parts(
            problem, stack, scratch, level, test, other
        ):
            if problem.costs[other] <= problem.costs[test]:
                return True
            break
        slot = (slot + 1) & mask
    scratch.split_scans[slot], scratch.split_hashes[slot] = this_scan, split_hash
    scratch.split_tests[slot] = test
    return False


@inlined
def _has_same_parts(
    problem: Problem, stack: Stack, scratch: Scratch, level: int, test: int, other: int
) -> bool:
    """Confirm what equal hashes suggest: the answers of ``other`` come in the same pattern."""
    start, size = stack.start[level], stack.size[level]
    if size <= EXACT_HASH:
        return True
    is_same, answers = True, 0
    for k in range(start, start + size):
        row = problem.row[stack.secrets[k]]
        answer = problem.codes[row + other]
        if not scratch.other_labels[answer]:
            answers += 1
            scratch.other_labels[answer] = answers
        is_same &= scratch.other_labels[answer] == scratch.labels[problem.codes[row + test]] + 1
    for k in range(start, start + size):
        scratch.other_labels[problem.codes[problem.row[stack.secrets[k]] + other]] = 0
    return is_same


@kernel
def _drop_mirror_images(problem: Problem, stack: Stack, scratch: Scratch, level: int) -> None:
    """Drop each candidate that a symmetry of the set maps to an earlier test, which is as good."""
    start, size, count = stack.start[level], stack.size[level], 0
    for k in range(start, start + size):
        scratch.is_member[stack.secrets[k]] = 1
    for symmetry in range(problem.symmetry_count):
        row, k = symmetry * problem.secret_count, start
        while k < start + size and scratch.is_member[problem.secret_images[row + stack.secrets[k]]]:
            k += 1
        if k == start + size:
            scratch.fixing[count] = symmetry
            count += 1
    for k in range(start, start + size):
        scratch.is_member[stack.secrets[k]] = 0
    scratch.counters[WORK] += problem.symmetry_count
    first = kept = level * problem.test_count
    for at in range(first, first + stack.candidate_count[level]):
        test, k = stack.candidates[at], 0
        while (
            k < count and problem.test_images[scratch.fixing[k] * problem.test_count + test] >= test
        ):
            k += 1
        if k == count:
            move_candidate(stack, at, kept)
            kept += 1
    stack.candidate_count[level] = kept - first


@inlined
def move_candidate(stack: Stack, old: int, new: int) -> None:
    stack.candidates[new], stack.bounds[new] = stack.candidates[old], stack.bounds[old]
    stack.scores[new] = stack.scores[old]


@inlined
def improve(problem: Problem, memo: Memo, stack: Stack, level: int, test: int, total: Any) -> None:
    """Record a better strategy, and lower the budget.

    For the worst case any strategy within the budget will do, so a budget of 0 ends the level.
    """
    entry = stack.entry[level]
    memo.upper[entry], memo.best_test[entry] = total, test
    stack.budget[level] = total if problem.is_mean else 0


@kernel
def split(
    problem: Problem, memo: Memo, stack: Stack, scratch: Scratch, level: int, test: int
) -> Any:
    """Lay out a test's parts on the stack, and return a lower bound on the test's total."""
    start, size, counts = stack.start[level], stack.size[level], scratch.counts
    scratch.counters[WORK] += 4 * size
    answers = 0
    for k in range(start, start + size):
        answer = problem.codes[problem.row[stack.secrets[k]] + test]
        if not counts[answer]:
            scratch.met[answers] = answer
            answers += 1
        counts[answer] += 1
    first, end = level * problem.answer_count, level * problem.secret_count
    for k in range(answers):
        answer, at = scratch.met[k], first + k
        while at > first and stack.part_size[at - 1] > counts[answer]:  # the smallest come first
            stack.part_start[at], stack.part_size[at] = (
                stack.part_start[at - 1],
                stack.part_size[at - 1],
            )
            at -= 1
        stack.part_start[at], stack.part_size[at] = end, counts[answer]
        scratch.labels[answer], end, counts[answer] = end, end + counts[answer], 0
    for k in range(start, start + size):
        answer = problem.codes[problem.row[stack.secrets[k]] + test]
        stack.secrets[scratch.labels[answer]] = stack.secrets[k]
        scratch.labels[answer] += 1
    rest = problem.costs[0] * 0
    for at in range(first, first + answers):
        part, part_size = stack.part_start[at], stack.part_size[at]
        bound, is_exact = floor_of(problem, stack, scratch, stack.source[level], part, part_size)
        if problem.own_test[stack.secrets[part]] == test:
            bound = bound * 0
        entry = SOLVED if is_exact else find(memo, stack, part, part_size)
        if entry > NONE:
            bound = max(bound, memo.lower[entry])
        stack.part_bound[at], stack.part_entry[at] = bound, entry
        rest = rest + bound if problem.is_mean else max(rest, bound)
    stack.test[level], stack.part_count[level], stack.parts_done[level] = test, answers, 0
    return rest + problem.costs[test] * (stack.weight[level] if problem.is_mean else 1)
