"""Running the kernel on a set: growing its memory, and pausing it often to check the clock."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from minimax import clock, resources
from minimax.errors import TooLarge
from minimax.jit.kernels import Backend, Vector, is_cached
from minimax.solvers.sets import kernel, layout
from minimax.solvers.sets.layout import Memo, Scratch, Stack
from minimax.solvers.sets.pairs import PAIRS_FOR_THREE
from minimax.solvers.sets.problem import Numbering, Top
from minimax.tuning import tuning

T = TypeVar("T", Memo, Stack)

FIRST_LEVELS, FIRST_ENTRIES = 8, 256
SURELY_FIT, BYTES_AN_ENTRY = 100_000, 60  # free memory is checked only above SURELY_FIT entries
HALVINGS = 8  # of the gap between two bounds, in the search for a lower bound
EVERY_TEST = -1  # the width that sets no limit on the tests tried
ADVICE = "Give a time_limit, to settle for a good strategy; or raise max_states."


class Bounds(NamedTuple):
    lower: Any
    upper: Any  # None until a strategy is found
    best_test: int


class Search:
    def __init__(self, numbering: Numbering, max_states: int | None) -> None:
        self._numbering, self.max_states = numbering, max_states
        self.best_so_far = ""  # added to the progress message, after the number of sets
        form = numbering.form
        # Where answers vary, comparing two secrets takes a step for each answer.
        answers = max(map(len, form.table.names)) if form.table.varies else 0
        cells = len(form.secrets) * max(len(form.tests), answers)
        self._set_up(is_small=cells <= tuning().small_for_sets)

    def _set_up(self, is_small: bool) -> None:
        numbering, tests = self._numbering, self._numbering.form.possible_tests
        backend = Backend(
            "sets", numbering.number, fits_64_bits=numbering.fits_64_bits, is_small=is_small
        )
        may_compile = is_small and numbering.fits_64_bits and not backend.is_compiled
        switches = [tuning().work_before_compiling, tuning().work_before_loading]
        self._next_switches = switches if may_compile else []
        self._backend, self._problem = backend, numbering.problem(backend)
        self._rules = numbering.permits.vectors(backend, self._problem.answer_count)
        self._stack = self._new_stack(FIRST_LEVELS, 4 * len(numbering.firsts) + 100)
        self._memo = self._new_memo(FIRST_ENTRIES, 2 * len(self._stack.keys))
        self._scratch = self._new_scratch()
        self._counters = self._scratch.counters
        self._counters[layout.WIDTH] = EVERY_TEST
        self._stack.useful_count[0], self._stack.useful[: len(tests)] = len(tests), tests

    # ---- Questions

    def set_width(self, width: int) -> None:
        """Try at most ``width`` tests on each set. Lower bounds then hold only for that width."""
        if self._counters[layout.WAS_NARROWED]:
            self._memo.lower[:] = self._backend.numbers(len(self._memo.lower))
        self._counters[layout.WIDTH], self._counters[layout.WAS_NARROWED] = width, 0

    @property
    def is_exhaustive(self) -> bool:
        """Whether the width has left no test out so far."""
        return not self._counters[layout.WAS_NARROWED]

    def known(self, top: Top) -> Bounds:
        return self.within(top, budget=0)

    def within(self, top: Top, budget: Any) -> Bounds:
        """Look for a strategy with a total below ``budget``."""
        self._run(top, budget, layout.BEST)
        memo, entry = self._memo, self._stack.entry[1]
        number, test = self._numbering.number, int(memo.best_test[entry])
        upper = None if test == layout.NONE else number(memo.upper[entry])
        return Bounds(number(memo.lower[entry]), upper, test)

    def floor(self, top: Top) -> Any:
        """A lower bound from one look at each test and from hitting sets, or a better known one."""
        self._run(top, self._problem.unlimited, layout.FLOOR)
        lower, upper, _ = self.known(top)
        may_refute = self._problem.word_count and not self._problem.is_mean and upper is not None
        for _ in range(HALVINGS if may_refute else 0):
            middle = (lower + upper) / 2 if self._problem.is_float else (lower + upper + 1) // 2
            self._run(top, middle, layout.REFUTATION)
            lower = self.known(top).lower
            upper = upper if lower >= middle else middle - (not self._problem.is_float)
        return lower

    def best(self, top: Top) -> Bounds:
        """The least total that the width allows. There is no upper bound if the set is lost."""
        bounds, unlimited = self.known(top), self._problem.unlimited
        while bounds.lower < (unlimited if bounds.upper is None else bounds.upper):
            bounds = self.within(top, unlimited)
        return bounds

    def ties(self, top: Top, total: Any, wants_all: bool) -> list[int]:
        """The first test that achieves a set's least total, or all of them."""
        self._run(top, just_above(total), layout.EVERY_TIE if wants_all else layout.FIRST_TIE)
        return list(map(int, self._scratch.ties[: self._counters[layout.TIE_COUNT]]))

    # ---- Running

    def _run(self, top: Top, budget: Any, aim: int) -> None:
        if len(top.key) > len(self._stack.keys):
            self._grow_stack(len(self._stack.stage), 2 * len(top.key))
        stack, counters = self._stack, self._counters
        stack.keys[: len(top.key)], stack.weights[: len(top.weights)] = top
        stack.size[1], stack.length[1] = len(top.weights), len(top.key)
        stack.stage[1], stack.budget[1], stack.aim[1] = kernel.STARTING, budget, aim
        counters[layout.LEVEL], counters[layout.TIE_COUNT] = 1, 0
        is_done = False
        while not is_done:
            outcome = self._run_a_slice()
            if not (is_done := outcome == kernel.DONE):
                self._provide(outcome)
                searched = f"{counters[layout.ENTRIES]:,} sets searched"
                clock.check_deadline(searched + self.best_so_far)
            if self._is_time_to_compile():  # even when done, since many short questions add up
                self._compile()
                return self._run(top, budget, aim)
        return None

    def _run_a_slice(self) -> int:
        work = tuning().compiled_slice if self._backend.is_compiled else tuning().plain_slice
        self._rules = self._numbering.permits.with_new_rows(self._rules, self._backend)
        vectors = self._problem, self._rules, self._memo, self._stack, self._scratch
        arguments = *vectors, int(self._counters[layout.WORK]) + work
        if "_kernel" not in vars(self):
            self._kernel = self._backend.prepare(kernel.run, *arguments)
        return self._kernel(*arguments)

    def _provide(self, need: int) -> None:
        levels, keys = len(self._stack.stage), len(self._stack.keys)
        if need == kernel.NEEDS_MEMO:
            self._grow_memo()
        elif need == kernel.NEEDS_LEVELS:
            self._grow_stack(2 * levels, keys)
        elif need == kernel.NEEDS_KEYS:
            self._grow_stack(levels, 2 * keys)
        elif need == kernel.NEEDS_RULE:
            asked = int(self._counters[layout.ASKED])
            self._numbering.permits.answer(self._rules, asked, self._problem.answer_count)

    def _is_time_to_compile(self) -> bool:
        switches = self._next_switches
        if not switches or self._counters[layout.WORK] <= switches[-1]:
            return False
        del switches[-1]
        return not switches or is_cached(kernel.run)

    def _compile(self) -> None:
        """Switch to machine code, and keep the results found so far."""
        memo, counters = self._memo, self._counters
        self._set_up(is_small=False)
        self._memo = _copied(memo, self._new_memo(len(memo.lower), len(memo.keys)))
        self._counters[:] = counters
        self._counters[layout.IS_READY] = 0
        del self._kernel

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_kernel"}

    # ---- Memory

    def _grow_stack(self, levels: int, keys: int) -> None:
        self._stack = _copied(self._stack, self._new_stack(levels, keys))

    def _grow_memo(self) -> None:
        memo, entries = self._memo, int(self._counters[layout.ENTRIES])
        room = 2 * len(memo.lower) if entries == len(memo.lower) else len(memo.lower)
        keys = max(len(memo.keys), 2 * (int(memo.starts[entries]) + len(self._stack.keys)))
        if self.max_states and entries >= self.max_states:
            raise TooLarge(f"The game has more than {self.max_states:,} states. {ADVICE}")
        needed = (BYTES_AN_ENTRY * room + 4 * keys) * (1 if self._backend.is_compiled else 4)
        is_large = needed > SURELY_FIT * BYTES_AN_ENTRY
        if is_large and (needed > resources.spare_memory() or keys >= 1 << 31):
            raise TooLarge(f"The search has filled the memory with {entries:,} sets. {ADVICE}")
        grown = self._new_memo(room, keys)
        self._memo = _copied(memo._replace(buckets=grown.buckets), grown)
        self._counters[layout.LINKED] = 0

    def _new_memo(self, entries: int, keys: int) -> Memo:
        indices, numbers = self._backend.indices, self._backend.numbers
        entries = min(entries, self.max_states or entries)
        return Memo(
            buckets=indices(1 << (entries - 1).bit_length()),
            keys=indices(keys),
            following=indices(entries),
            hashes=indices(entries),
            starts=indices(entries + 1),
            lower=numbers(entries),
            upper=numbers(entries),
            best_test=indices(entries),
        )

    def _new_stack(self, levels: int, keys: int) -> Stack:
        problem, backend = self._problem, self._backend
        widths = dict.fromkeys(["increments", "worst_floors", "fewest_steps"], problem.secret_count)
        widths |= dict.fromkeys(
            ["useful", "candidates", "bounds", "scores"], problem.test_count + 1
        )
        widths |= dict.fromkeys(PART_FIELDS, problem.answer_count)
        lengths = {name: levels * widths.get(name, 1) for name in Stack._fields}
        lengths |= {"keys": keys, "weights": keys}
        makers: dict[str, Callable[[int], Vector]] = dict.fromkeys(AMOUNTS, backend.numbers)
        makers |= {"scores": backend.floats, "keys": backend.indices}
        # With one type for all indices, numba compiles each helper only once.
        return Stack(*(makers.get(name, backend.counters)(size) for name, size in lengths.items()))

    def _new_scratch(self) -> Scratch:
        problem, backend = self._problem, self._backend
        indices, longs = backend.indices, backend.counters
        answers, secrets, tests = problem.answer_count, problem.secret_count, problem.test_count
        slots, words, wide = 2 << tests.bit_length(), problem.word_count, tests * problem.is_wide
        pairs = (secrets + PAIRS_FOR_THREE) * bool(words)
        return Scratch(
            counters=longs(layout.COUNTERS),
            counts=indices(answers),
            labels=indices(answers),
            other_labels=indices(answers),
            met=indices(answers + 1),
            firsts=indices(answers),
            last_goal=indices(answers),
            earlier=indices(answers),
            witness_count=indices(answers),
            mixed=longs(answers),
            shares=backend.floats(answers),
            is_member=indices(secrets),
            witnesses=indices(secrets),
            sorted_weights=backend.numbers(secrets),
            is_own_test=indices(tests),
            ties=indices(tests),
            ranks=backend.bytes(bytes(wide)),
            top_ranks=backend.bytes(bytes(wide)),
            repeats=backend.bytes(bytes(wide)),
            repeats_since=backend.bytes(bytes(wide)),
            crowded_since=backend.bytes(bytes(wide)),
            totals=backend.numbers(wide),
            found_pairs=indices(3 * pairs),
            pair_places=indices((tests + 2) * bool(words)),
            pairs=indices(2 * pairs),
            sure=longs(words),
            openers=longs(words),
            firsts_alive=longs(words),
            seconds_alive=longs(tests * answers * words * problem.tries_pairs),
            rivals=indices(secrets),
            nearness=backend.floats(secrets),
            unsorted=longs(secrets),
            to_hit=longs(secrets),
            given=longs(answers * words),
            chosen=longs(depths := layout.TESTS_A_WORD + 2),
            banned=longs(depths),
            untried=longs(depths),
            spent=backend.numbers(depths),
            fixing=indices(problem.symmetry_count),
            split_scans=longs(slots),
            split_hashes=longs(slots),
            split_tests=indices(slots),
        )


PART_FIELDS = "part_answer", "part_start", "part_size", "part_length", "part_bound", "part_entry"
AMOUNTS = (
    "weights",
    "weight",
    "budget",
    "least_failed",
    "total",
    "increments",
    "worst_floors",
    "bounds",
    "part_bound",
)


def just_above(total: Any) -> Any:
    return total + 1 if type(total) is int else total * (1 + 1e-12) + 1e-300


def _copied(old: T, new: T) -> T:
    for source, target in zip(old, new, strict=True):
        target[: len(source)] = source
    return new
