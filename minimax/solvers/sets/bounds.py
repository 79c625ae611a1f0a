"""Lower bounds by counting: a tree whose tests have few answers has few leaves near its root."""

from typing import Any

from minimax.jit.kernels import inlined, kernel
from minimax.solvers.sets.layout import Problem, Scratch, Stack
from minimax.solvers.sets.pairs import find_witnesses
from minimax.solvers.sets.past import steps_left

MOST_RANKED = 8  # so many of the cheapest tests are ranked; deeper steps cost as the last of them


@kernel
def fill_bounds(problem: Problem, stack: Stack, level: int, count: int, branching: int) -> None:
    """Fill a level's lower bounds for sets of up to ``count`` goals, from its useful tests.

    No useful test has more than ``branching`` answers, apart from a hit (a correct guess). No play
    makes a test twice, so its first k steps cost at least as much as the k cheapest tests.

    The best tree is the most even. With two answers and five goals it has four nodes at depth 2.
    Three are leaves, and one is *opened* into two leaves at depth 3.
    """
    stack.bounds_from[level], stack.branching[level] = level, branching
    row, zero = level * problem.secret_count, problem.cheapest * 0
    # `shallow` and `deep` are the least costs of reaching two consecutive depths.
    shallow, deep, step, cheapest = zero, zero, problem.cheapest, -1
    depth, before = 0, zero  # the larger depth, and the total of one goal fewer
    room = 0 if problem.must_guess else 1  # how many goals fit within that depth
    width = 1  # how many nodes the tree has at the smaller depth
    for size in range(1, count + 1):
        if size > room or depth == 0:
            if depth < MOST_RANKED and problem.cheapest < problem.costliest:
                cheapest = _next_cheapest(problem, stack, stack.tests_from[level], cheapest)
                step = problem.costs[cheapest] if cheapest >= 0 else step
            width = width * branching if depth else 1
            room = room + width if problem.must_guess else width * branching
            shallow, deep, depth = deep, deep + step, depth + 1
        total = before + deep
        if not problem.must_guess and size > 1:
            opened = (size - width + branching - 2) // (branching - 1)
            total = (width - opened) * shallow + (size - width + opened) * deep
        stack.increments[row + size - 1] = total - before
        stack.worst_floors[row + size - 1], stack.fewest_steps[row + size - 1] = deep, depth
        before = total


@inlined
def _next_cheapest(problem: Problem, stack: Stack, level: int, last: int) -> int:
    """The useful test that follows ``last`` in order of cost, or -1."""
    costs, found = problem.costs, -1
    for k in range(stack.useful_count[level]):
        test = stack.useful[level * (problem.test_count + 1) + k]
        is_later = (
            last < 0 or costs[test] > costs[last] or (costs[test] == costs[last] and test > last)
        )
        if is_later and (found < 0 or costs[test] < costs[found]):
            found = test
    return found


@inlined
def floor_of(
    problem: Problem, stack: Stack, scratch: Scratch, source: int, start: int, size: int
) -> tuple[Any, bool]:
    """A lower bound for the set at ``stack.keys[start]``, and whether the bound is exact."""
    row, total, count = source * problem.secret_count, problem.cheapest * 0, size
    if not problem.is_plain:
        count = find_witnesses(problem, stack, scratch, start, size)
    if count == 1 and not problem.must_guess:
        return total, True
    if stack.fewest_steps[row + count - 1] > steps_left(stack, start, size):
        return problem.unlimited, True
    if size == 1:
        weight = stack.weights[start] if problem.is_mean else total + 1
        is_allowed = problem.has_traits or not problem.is_restricted
        return weight * problem.last_cost[stack.keys[start]], is_allowed
    is_exact = size == 2 and problem.has_easy_pairs
    if not problem.is_mean:
        return stack.worst_floors[row + count - 1], is_exact
    if problem.is_plain:
        for k in range(size):
            total += stack.weights[start + k] * stack.increments[row + k]
        return total, is_exact
    weights, unwitnessed = scratch.sorted_weights, total
    for k in range(start, start + size):
        unwitnessed += stack.weights[k]
    for k in range(count):
        weight, place = weights[k], k
        while place and weights[place - 1] < weight:
            weights[place], place = weights[place - 1], place - 1
        weights[place], unwitnessed = weight, unwitnessed - weight
    for k in range(count):
        total += weights[k] * stack.increments[row + k]
    if count < size and unwitnessed > 0:  # they pay for the next test at least
        total += unwitnessed * stack.increments[row]
    return total, is_exact
