"""A lower bound from one line of play: the adversary answers as one secret, the *centre*, would.

The tests made must then rule out each rival of the centre, so they are a hitting set of the masks
of the tests that do. This is strong where counting is weak: if many secrets differ only a little.

A mask is folded into one word, in which a bit may stand for several tests. That makes a hitting set
only cheaper.
"""

from typing import Any

from minimax.jit.kernels import count_bits, floor_log2, inlined
from minimax.solvers.sets.layout import CENTRE, TESTS_A_WORD, WORK, Problem, Scratch, Stack
from minimax.solvers.sets.pairs import sure_tests
from minimax.solvers.sets.past import cell_of, steps_left

MOST_COMPARED = 30_000  # centres times secrets, for one set
MOST_BRANCHES = 2_000  # for one centre, after which it is given up


@inlined
def is_refuted(
    problem: Problem, stack: Stack, scratch: Scratch, level: int, tries_all: bool
) -> bool:
    """Whether some centre needs more than the budget, or more tests than are left.

    The centre that did so last is tried first; and unless ``tries_all``, no other is.
    """
    start, size = stack.start[level], stack.size[level]
    budget = problem.unlimited if problem.is_mean else stack.budget[level]
    secrets, last = stack.keys[start : start + size], 0
    while last < size and secrets[last] != scratch.counters[CENTRE]:
        last += 1
    for k in range(min(size, 1 + MOST_COMPARED // size) if tries_all else int(last < size)):
        centre = secrets[(last + k) % size]
        count = _list_masks(problem, stack, scratch, level, centre)
        if not _can_hit(problem, scratch, count, budget, steps_left(stack, start, size)):
            scratch.counters[CENTRE] = centre
            return True
    return False


@inlined
def _list_masks(problem: Problem, stack: Stack, scratch: Scratch, level: int, centre: int) -> int:
    """List for each rival the tests that rule it out, with the smallest masks first."""
    words, answers, count = problem.word_count, problem.answer_count, 0
    scratch.counters[WORK] += 2 * stack.size[level] * problem.mask_words
    for secret in stack.keys[stack.start[level] : stack.start[level] + stack.size[level]]:
        is_other = problem.goals[secret] != problem.goals[centre]
        if is_other and sure_tests(problem, scratch.sure, centre, secret):
            tests = 0
            for mask in scratch.sure:
                tests += count_bits(mask)
            scratch.rivals[count], scratch.nearness[count], count = secret, 1 / tests**3, count + 1
    for k in range(answers * words):
        scratch.given[k] = problem.masks[centre * answers * words + k]
    for test in range(problem.test_count if problem.varies else 0):
        _choose_answer(problem, scratch, centre, test, count)
    places = scratch.pair_places
    for k in range(len(places)):
        places[k] = 0
    for k in range(count):
        folded = 0
        for word in range(words):
            mask = problem.possible[word]
            for answer in range(answers):
                own = problem.masks[(scratch.rivals[k] * answers + answer) * words + word]
                mask &= ~(own & scratch.given[answer * words + word])
            folded |= mask
        scratch.unsorted[k] = folded
        places[count_bits(folded) + 1] += 1
    for k in range(1, len(places)):
        places[k] += places[k - 1]
    for mask in scratch.unsorted[:count]:
        scratch.to_hit[places[count_bits(mask)]] = mask
        places[count_bits(mask)] += 1
    return count


@inlined
def _choose_answer(problem: Problem, scratch: Scratch, centre: int, test: int, count: int) -> None:
    """Of the centre's answers to a test, keep the one that rules out the fewest near rivals."""
    first, last = cell_of(problem, centre, test)
    words, word, bit = problem.word_count, test // TESTS_A_WORD, test % TESTS_A_WORD
    best, most = problem.cell_answers[first], 0.0
    for answer in problem.cell_answers[first : last if last - first > 1 else first]:
        kept = 0.0
        for k in range(count):
            at = (scratch.rivals[k] * problem.answer_count + answer) * words + word
            kept += scratch.nearness[k] * (problem.masks[at] >> bit & 1)
        if kept > most:
            best, most = answer, kept
        scratch.given[answer * words + word] &= ~(1 << bit)
    scratch.given[best * words + word] |= 1 << bit


@inlined
def _can_hit(problem: Problem, scratch: Scratch, count: int, budget: Any, steps: int) -> bool:
    """False if no set of up to ``steps`` tests that costs less than the budget hits every mask.

    The search branches on the smallest mask that is left. Masks that share no test bound it.
    """
    chosen, banned, untried, spent = scratch.chosen, scratch.banned, scratch.untried, scratch.spent
    depth, chosen[0], banned[0], spent[0] = 0, 0, 0, 0
    for _ in range(MOST_BRANCHES):
        scratch.counters[WORK] += count
        used, floor, needed, smallest, fewest = 0, spent[depth], depth, 0, TESTS_A_WORD + 1
        for k in range(count):
            if not scratch.to_hit[k] & chosen[depth]:
                mask = scratch.to_hit[k] & ~banned[depth]
                if count_bits(mask) < fewest:
                    smallest, fewest = mask, count_bits(mask)
                if not mask & used:
                    used, needed, floor = used | mask, needed + 1, floor + _cheapest(problem, mask)
        fits = floor < budget and needed <= steps
        if fits and fewest > TESTS_A_WORD:
            return True
        untried[depth] = smallest if fits else 0
        while not untried[depth]:
            if depth == 0:
                return False
            depth -= 1
        bit = 1 << floor_log2(untried[depth])
        chosen[depth + 1], banned[depth + 1] = chosen[depth] | bit, banned[depth]
        spent[depth + 1] = spent[depth] + _cheapest(problem, bit)
        untried[depth] ^= bit
        banned[depth] |= bit  # the sets that hold it are all in this branch
        depth += 1
    return True


@inlined
def _cheapest(problem: Problem, mask: int) -> Any:
    least = problem.costliest
    while mask and least > problem.cheapest:
        bit = floor_log2(mask)
        least, mask = min(least, problem.bit_costs[bit]), mask ^ 1 << bit
    return least
