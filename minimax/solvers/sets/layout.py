"""The vectors on which the kernel works. Secrets, tests and answers are numbers from 0.

A *total* is what a set costs: in the worst case, or else summed over its secrets by their weights.
"""

from typing import Any, NamedTuple

from minimax.jit.kernels import Vector

NONE = -1


class Problem(NamedTuple):
    """The secrets are in order of falling weight, and some test tells any two of them apart."""

    secret_count: int
    test_count: int
    answer_count: int
    is_mean: bool
    must_guess: bool
    has_goals: bool
    has_equal_costs: bool
    branching: int  # the most answers that any test has, beside a hit
    unlimited: Any  # more than any total
    codes: Vector  # the answers, row after row
    costs: Vector  # by test
    # By secret:
    row: Vector  # where its row begins in codes
    weights: Vector
    goals: Vector
    own_test: Vector  # with must_guess; else NONE
    last_cost: Vector  # what is still to pay once it is the only secret left
    # A row for each symmetry, with the image of each secret or test:
    symmetry_count: int
    secret_images: Vector
    test_images: Vector


class Memo(NamedTuple):
    """A hash table of sets. Each entry holds its set's secrets, so no two are ever confused."""

    buckets: Vector  # the first entry of each bucket, plus 1
    secrets: Vector  # the secrets of all entries, one set after another
    # By entry:
    following: Vector  # the next entry of the same bucket, plus 1
    hashes: Vector
    starts: Vector  # where its secrets begin; the next entry's start is where they end
    lower: Vector  # no strategy has a smaller total
    upper: Vector  # the total of the best strategy found
    best_test: Vector  # the first test of that strategy, or NONE


class Stack(NamedTuple):
    """A level for each set that is being searched. Level 0 only holds the top set and all tests."""

    # By level:
    stage: Vector
    entry: Vector
    start: Vector  # where its set begins in secrets, among the parts of the level above
    size: Vector
    weight: Vector
    budget: Vector  # the search looks only for totals below this
    least_failed: Vector  # the smallest lower bound among the tests that missed the budget
    source: Vector  # the level whose useful tests and bounds hold for its parts
    useful_count: Vector
    candidate_count: Vector
    tried_count: Vector
    test: Vector  # the test that is being tried
    part_count: Vector
    parts_done: Vector
    total: Vector  # that test's total, with lower bounds for the parts that are not done
    # A row for each level, with room for every secret:
    secrets: Vector  # the level's set, one part after another
    increments: Vector  # what each further secret adds to a set's least total, for a weight of 1
    worst_floors: Vector  # the least worst case of a set of 1, 2, ... goals
    # With room for every test:
    useful: Vector  # the tests that split the level's set, without duplicate splits
    candidates: Vector  # the tests that are yet to be tried
    bounds: Vector  # a lower bound for each candidate
    scores: Vector  # the candidate with the lowest is tried first
    # With room for every answer:
    part_start: Vector
    part_size: Vector
    part_bound: Vector
    part_entry: Vector  # the part's entry in the memo; NONE if it has none yet, or SOLVED


class Scratch(NamedTuple):
    """Working space for one step of the search, and the counters that outlast a step."""

    counters: Vector  # indexed by the names below
    counts: Vector  # by answer, and all 0 between uses
    labels: Vector  # by answer: its place among the answers that were met
    other_labels: Vector  # like labels, but plus 1 and for a second test; all 0 between uses
    met: Vector  # the answers that were met
    firsts: Vector  # the first secret that gave each of them
    is_member: Vector  # by secret or by goal, and all 0 between uses
    is_own_test: Vector  # by test: whether it guesses a secret of the set; all 0 between uses
    goal_weights: Vector  # by goal, and all 0 between uses
    goals_met: Vector
    sorted_weights: Vector
    fixing: Vector  # the symmetries that map a set to itself
    # A hash table of the ways in which tests split the set that is being scanned:
    split_scans: Vector  # a slot is in use if this is the number of the present scan
    split_hashes: Vector
    split_tests: Vector
    ties: Vector  # the tests that were found for FIRST_TIE or EVERY_TIE


LEVEL, ENTRIES, LINKED, WORK, SCANS, WIDTH, WAS_NARROWED, AIM, TIE_COUNT, HAS_BOUNDS = range(10)
COUNTERS = 10

# The AIM, or what the top set is searched for: a total within the budget (BEST), the first or every
# test with such a total (FIRST_TIE, EVERY_TIE), or the least of the tests' lower bounds (FLOOR).
BEST, FIRST_TIE, EVERY_TIE, FLOOR = range(4)

SOLVED = -2
