"""The vectors on which the kernel works. Secrets, tests and answers are numbers from 0.

A *total* is what a set costs: in the worst case, or else summed over its secrets by their weights.

A set is stored as its *key*: its secrets in rising order; then -1 minus the number of tests that
may still be made; then its *marks* in rising order. A mark is a test that was made, or else the
number of tests plus a row of ``permits``. Either forbids some tests.
"""

from typing import Any, NamedTuple

from minimax.jit.kernels import Vector

NONE = -1
TESTS_A_WORD = 63  # in a bit mask of tests, which must not be negative


class Problem(NamedTuple):
    """The secrets of one goal stand together. Without goals, the heaviest secret is the first."""

    secret_count: int
    test_count: int
    answer_count: int
    is_mean: bool
    is_float: bool
    must_guess: bool
    varies: bool
    is_plain: bool  # whether each secret is its own goal, and no answer varies
    is_capped: bool  # by at_most
    is_restricted: bool  # by allowed
    has_traits: bool  # whether that goes by traits, and so never forbids a secret that is left
    has_easy_pairs: bool  # whether a set of two secrets always costs just its lower bound
    tries_pairs: bool  # whether to refute the last three tests by pairs of secrets
    is_wide: bool  # whether to scan all tests at once, with vector instructions
    cheapest: Any
    costliest: Any
    unlimited: Any  # more than any total; and the total of a set that is lost
    codes: Vector  # the cells, row after row
    costs: Vector  # by test
    # A cell that varies is number first_cell[test] + code. Its answers are a span of cell_answers,
    # which begins with every answer once, for the cells that don't vary.
    first_cell: Vector
    cell_starts: Vector
    cell_answers: Vector
    # By secret:
    row: Vector  # where its row begins in codes
    goals: Vector
    own_test: Vector  # with must_guess; else NONE
    last_cost: Vector  # what is still to pay once it is the only secret left
    # For each secret and answer, a bit mask of the tests to which it may give that answer:
    word_count: int  # of a mask; 0 if there are no masks
    mask_words: int  # of all the masks of one secret
    masks: Vector
    possible: Vector  # the mask of the tests that can be made
    bit_costs: Vector  # by bit of a word: the least cost of a test that has it
    # For each secret or test, a row with its image under each symmetry:
    symmetry_count: int
    secret_images: Vector
    test_images: Vector


class Restrictions(NamedTuple):
    """What ``allowed`` says."""

    permits: Vector  # rows with a flag for each test
    rule_of: Vector  # by earlier test and answer: a row plus 1, NONE, or 0 if it is yet to be asked
    trait_starts: Vector  # by test: where its traits begin in traits
    traits: Vector  # each is the row that flags the tests which have it


class Memo(NamedTuple):
    """A hash table of sets. Each entry holds its set's key, so no two are ever confused."""

    buckets: Vector  # the first entry of each bucket, plus 1
    keys: Vector  # of all entries, one after another
    # By entry:
    following: Vector  # the next entry of the same bucket, plus 1
    hashes: Vector
    starts: Vector  # where its key begins; the next entry's start is where it ends
    lower: Vector  # no strategy has a smaller total
    upper: Vector  # the total of the best strategy found
    best_test: Vector  # the first test of that strategy, or NONE


class Stack(NamedTuple):
    """A level for each set that is being searched. Level 0 only holds the top set and all tests."""

    # The keys of the top set, of its test's parts, of the parts of the part being searched, ...
    keys: Vector
    weights: Vector  # beside each secret in keys: its weight, times its chance to have come there
    # By level:
    stage: Vector
    aim: Vector
    entry: Vector
    start: Vector  # where its key begins
    size: Vector  # how many secrets it has
    length: Vector  # of the whole key
    end: Vector  # where the keys of its parts end
    weight: Vector
    budget: Vector  # the search looks only for totals below this
    least_failed: Vector  # the smallest lower bound among the tests that missed the budget
    tests_from: Vector  # the level whose useful tests include those of its parts
    bounds_from: Vector  # the level whose bounds hold for its parts
    useful_count: Vector
    candidate_count: Vector
    tried_count: Vector
    test: Vector  # the test that is being tried
    part_count: Vector
    parts_done: Vector
    total: Vector  # that test's total, with lower bounds for the parts that are not done
    branching: Vector  # the most answers that any useful test has, beside a hit
    # A row for each level, with an item for a set of 1, 2, ... goals:
    increments: Vector  # what the last goal adds to the least total, for a weight of 1
    worst_floors: Vector  # the least worst case
    fewest_steps: Vector
    # With room for every test, and one more:
    useful: Vector  # the tests that split the level's set, without duplicate splits
    candidates: Vector  # the tests that are yet to be tried, as a heap
    bounds: Vector  # a lower bound for each candidate
    scores: Vector  # the candidate with the lowest is tried first
    # With room for every answer:
    part_answer: Vector
    part_start: Vector
    part_size: Vector
    part_length: Vector
    part_bound: Vector
    part_entry: Vector  # the part's entry in the memo; NONE if it has none yet, or SOLVED


class Scratch(NamedTuple):
    """Working space for one step of the search, and the counters that outlast a step."""

    counters: Vector  # indexed by the names below
    # By answer:
    counts: Vector  # all 0 between uses
    labels: Vector  # its place among the answers that were met; or where its part is written
    other_labels: Vector  # like labels, but plus 1 and for a second test; all 0 between uses
    met: Vector  # the answers that were met
    firsts: Vector  # where the first secret that gave each of them stands in keys
    last_goal: Vector
    earlier: Vector  # how many secrets of the goals before the last gave it
    witness_count: Vector
    mixed: Vector  # how many pairs with different goals gave it
    shares: Vector  # the weight that gave it
    # By secret:
    is_member: Vector  # all 0 between uses
    witnesses: Vector
    sorted_weights: Vector
    # By test:
    is_own_test: Vector  # whether it guesses a secret of the set; all 0 between uses
    ties: Vector  # the tests that were found for FIRST_TIE or EVERY_TIE
    # Bytes, for ``wide``:
    ranks: Vector
    top_ranks: Vector
    repeats: Vector
    repeats_since: Vector
    crowded_since: Vector
    totals: Vector
    # For ``pairs``:
    found_pairs: Vector  # two secrets, and how many tests are sure to tell them apart
    pair_places: Vector  # by that number, for sorting
    pairs: Vector  # two secrets
    # Masks of tests:
    sure: Vector
    openers: Vector
    firsts_alive: Vector
    seconds_alive: Vector  # by first test and its answer
    # For ``hitting``, by rival:
    rivals: Vector
    nearness: Vector
    unsorted: Vector
    to_hit: Vector
    given: Vector  # by answer: the mask of the tests to which the adversary gives it
    # By the number of tests chosen:
    chosen: Vector
    banned: Vector
    untried: Vector
    spent: Vector
    fixing: Vector  # the symmetries that map a set to itself
    # A hash table of the ways in which tests split the set that is being scanned:
    split_scans: Vector  # a slot is in use if this is the number of the present scan
    split_hashes: Vector
    split_tests: Vector


COUNTERS = 12
LEVEL, ENTRIES, LINKED, WORK, SCANS, WIDTH, WAS_NARROWED, TIE_COUNT = range(8)
IS_READY, ASKED, CENTRE, IN_VAIN = range(8, COUNTERS)

# What a set is searched for: a total within the budget (BEST), the least of the tests' lower bounds
# (FLOOR), only a hitting set that refutes the budget (REFUTATION), or the first or every test with
# a total within the budget (FIRST_TIE, EVERY_TIE).
BEST, FLOOR, REFUTATION, FIRST_TIE, EVERY_TIE = range(5)

SOLVED = -2
OTHERS = -3  # a candidate that stands for all the guesses that can't be right
