"""Lower bounds by counting: a tree whose tests have few answers has few leaves near its root."""

from typing import Any

from minimax.jit.kernels import inlined, kernel
from minimax.solvers.sets.layout import Problem, Scratch, Stack

MOST_RANKED = 8  # so many of the cheapest tests are ranked; deeper steps cost as the last of them


@kernel
def fill_bounds(problem: Problem, stack: Stack, level: int, count: int, branching: int) -> None:
    """Fill a level's lower bounds for sets of up to ``count`` goals, from its useful tests.

    No useful test has more than ``branching`` answers, apart from a hit (a correct guess). No play
    makes a test twice, so its first k steps cost at least as much as the k cheapest tests.

    The best tree is the most even. With two answers and five goals it has four nodes at depth 2.
    Three are leaves, and one is *opened* into two leaves at depth 3.
    """
    row, zero = level * problem.secret_count, problem.costs[0] * 0
    # `shallow` and `deep` are the least costs of reaching two consecutive depths.
    shallow, deep, step, cheapest = zero, zero, zero, -1
    depth, before = 0, zero  # the larger depth, and the total of one goal fewer
    room = 0 if problem.must_guess else 1  # how many goals fit within that depth
    width = 1  # how many nodes the tree has at the smaller depth
    for size in range(1, count + 1):
        if size > room or depth == 0:
            if depth < MOST_RANKED and (depth == 0 or not problem.has_equal_costs):
                cheapest = _next_cheapest(problem, stack, level, cheapest)
                step = problem.costs[cheapest] if cheapest >= 0 else step
            width = width * branching if depth else 1
            room = room + width if problem.must_guess else width * branching
            shallow, deep, depth = deep, deep + step, depth + 1
        total = before + deep
        if not problem.must_guess and size > 1:
            opened = (size - width + branching - 2) // (branching - 1)
            total = (width - opened) * shallow + (size - width + opened) * deep
        stack.increments[row + size - 1] = total - before
        stack.worst_floors[row + size - 1] = deep
        before = total


@kernel
def _next_cheapest(problem: Problem, stack: Stack, level: int, last: int) -> int:
    """The useful test that follows ``last`` in order of cost, or -1."""
    costs, found = problem.costs, -1
    for k in range(stack.useful_count[level]):
        test = stack.useful[level * problem.test_count + k]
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
    """A lower bound for the set at ``stack.secrets[start]``, and whether the bound is exact."""
    row, first = source * problem.secret_count, stack.secrets[start]
    if size == 1:
        return problem.weights[first] * problem.last_cost[first], True
    total, count = problem.costs[0] * 0, size
    if problem.has_goals:
        count = _weigh_goals(problem, stack, scratch, start, size)
        if count == 1:
            return total, True
    is_exact = size == 2 and problem.has_equal_costs
    if not problem.is_mean:
        return stack.worst_floors[row + count - 1], is_exact
    for k in range(count):
        weight = (
            scratch.sorted_weights[k]
            if problem.has_goals
            else problem.weights[stack.secrets[start + k]]
        )
        total += weight * stack.increments[row + k]
    return total, is_exact


@kernel
def _weigh_goals(problem: Problem, stack: Stack, scratch: Scratch, start: int, size: int) -> int:
    """Count a set's goals, and put their weights in falling order."""
    count = 0
    for k in range(size):
        secret = stack.secrets[start + k]
        goal = problem.goals[secret]
        if not scratch.is_member[goal]:
            scratch.is_member[goal], scratch.goals_met[count] = 1, goal
            count += 1
        scratch.goal_weights[goal] += problem.weights[secret]
    for k in range(count):
        goal, place = scratch.goals_met[k], k
        weight = scratch.goal_weights[goal]
        scratch.is_member[goal], scratch.goal_weights[goal] = 0, 0
        while place and scratch.sorted_weights[place - 1] < weight:
            scratch.sorted_weights[place] = scratch.sorted_weights[place - 1]
            place -= 1
        scratch.sorted_weights[place] = weight
    return count
