"""Running the kernel on a set: growing its memory, and pausing it often to check the clock."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from minimax import resources, runtime
from minimax.errors import TooLarge
from minimax.jit.kernels import Backend, Vector
from minimax.solvers.sets import kernel, layout
from minimax.solvers.sets.layout import Memo, Scratch, Stack
from minimax.solvers.sets.problem import Numbering

T = TypeVar("T", Memo, Stack)

SMALL = 20_000  # a game with at most this many secrets times tests starts in plain Python
PLAIN_WORK = 4_000_000  # work in plain Python (a few seconds) before the kernel is compiled
SLICE, PLAIN_SLICE = 5_000_000, 20_000  # units of work between two checks of the clock
FIRST_LEVELS, FIRST_ENTRIES = 8, 256
SURELY_FIT, BYTES_AN_ENTRY = 100_000, 60  # free memory is checked only above SURELY_FIT entries
EVERY_TEST = -1  # the width that sets no limit on the tests tried


class Bounds(NamedTuple):
    lower: Any
    upper: Any  # None until a strategy is found
    best_test: int


class Search:
    def __init__(self, numbering: Numbering, max_states: int | None) -> None:
        self._numbering, self.max_states = numbering, max_states
        self.best_so_far = ""  # added to the progress message, after the number of sets
        form = numbering.form
        self._set_up(is_small=len(form.secrets) * len(form.tests) <= SMALL)

    def _set_up(self, is_small: bool) -> None:
        numbering = self._numbering
        backend = Backend(
            "sets", numbering.number, fits_64_bits=numbering.fits_64_bits, is_small=is_small
        )
        self._may_compile = is_small and numbering.fits_64_bits and not backend.is_compiled
        self._backend, self._problem = backend, numbering.problem(backend)
        self._memo = self._new_memo(FIRST_ENTRIES, FIRST_ENTRIES + 2 * len(numbering.firsts))
        self._stack, self._scratch = self._new_stack(FIRST_LEVELS), self._new_scratch()
        self._counters = self._scratch.counters
        self._counters[layout.WIDTH] = EVERY_TEST
        self._stack.useful_count[0] = len(numbering.possible_tests)
        self._stack.useful[: len(numbering.possible_tests)] = numbering.possible_tests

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

    def known(self, members: Sequence[int]) -> Bounds:
        return self.within(members, budget=0)

    def within(self, members: Sequence[int], budget: Any) -> Bounds:
        """Look for a strategy with a total below ``budget``."""
        self._run(members, budget, layout.BEST)
        memo, entry = self._memo, self._stack.entry[1]
        number, test = self._numbering.number, int(memo.best_test[entry])
        upper = None if test == layout.NONE else number(memo.upper[entry])
        return Bounds(number(memo.lower[entry]), upper, test)

    def floor(self, members: Sequence[int]) -> Any:
        """A lower bound from one look at each test, or any better one that is known."""
        lower = self.known(members).lower
        self._run(members, self._problem.unlimited, layout.FLOOR)
        return max(lower, self._numbering.number(self._stack.least_failed[1]))

    def best(self, members: Sequence[int]) -> Bounds:
        """The least total that the width allows."""
        bounds = self.known(members)
        while bounds.upper is None or bounds.lower < bounds.upper:
            bounds = self.within(members, self._problem.unlimited)
        return bounds

    def ties(self, members: Sequence[int], total: Any, wants_all: bool) -> list[int]:
        """The first test that achieves a set's least total, or all of them."""
        self._run(members, just_above(total), layout.EVERY_TIE if wants_all else layout.FIRST_TIE)
        return list(map(int, self._scratch.ties[: self._counters[layout.TIE_COUNT]]))

    # ---- Running

    def _run(self, members: Sequence[int], budget: Any, aim: int) -> None:
        stack, counters = self._stack, self._counters
        stack.secrets[: len(members)] = members
        stack.stage[1], stack.size[1], stack.budget[1] = kernel.STARTING, len(members), budget
        counters[layout.LEVEL], counters[layout.AIM], counters[layout.TIE_COUNT] = 1, aim, 0
        while (outcome := self._run_a_slice()) != kernel.DONE:
            if outcome == kernel.NEEDS_ROOM:
                self._grow()
            runtime.check_deadline(f"{counters[layout.ENTRIES]:,} sets searched{self.best_so_far}")
            if self._may_compile and counters[layout.WORK] > PLAIN_WORK:
                width = counters[layout.WIDTH]
                self._compile()
                self.set_width(width)
                return self._run(members, budget, aim)
        return None

    def _run_a_slice(self) -> int:
        until = int(self._counters[layout.WORK]) + (
            SLICE if self._backend.is_compiled else PLAIN_SLICE
        )
        arguments = self._problem, self._memo, self._stack, self._scratch, until
        if "_kernel" not in vars(self):
            self._kernel = self._backend.prepare(kernel.run, *arguments)
        return self._kernel(*arguments)

    def _compile(self) -> None:
        """Switch to machine code, and keep the results found so far."""
        memo, counters = self._memo, self._counters
        self._set_up(is_small=False)
        self._memo = _copied(memo, self._new_memo(len(memo.lower), len(memo.secrets)))
        self._counters[:] = counters
        self._counters[layout.HAS_BOUNDS] = 0
        del self._kernel

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_kernel"}

    # ---- Memory

    def _grow(self) -> None:
        memo, entries = self._memo, int(self._counters[layout.ENTRIES])
        if self._counters[layout.LEVEL] + 1 == len(self._stack.stage):
            self._stack = _copied(self._stack, self._new_stack(2 * len(self._stack.stage)))
            return
        room = 2 * len(memo.lower) if entries == len(memo.lower) else len(memo.lower)
        secrets = max(
            len(memo.secrets), 2 * (int(memo.starts[entries]) + self._problem.secret_count)
        )
        if self.max_states and entries >= self.max_states:
            raise TooLarge(f"The game has more than {self.max_states:,} states. {ADVICE}")
        needed = (BYTES_AN_ENTRY * room + 4 * secrets) * (1 if self._backend.is_compiled else 4)
        if entries > SURELY_FIT and (needed > resources.spare_memory() or secrets >= 1 << 31):
            raise TooLarge(f"The search has filled the memory with {entries:,} sets. {ADVICE}")
        grown = self._new_memo(room, secrets)
        self._memo = _copied(memo._replace(buckets=grown.buckets), grown)
        self._counters[layout.LINKED] = 0

    def _new_memo(self, entries: int, secrets: int) -> Memo:
        indices, numbers = self._backend.indices, self._backend.numbers
        entries = min(entries, self.max_states or entries)
        buckets = 1 << (entries - 1).bit_length()
        return Memo(
            buckets=indices(buckets),
            secrets=indices(secrets),
            following=indices(entries),
            hashes=indices(entries),
            starts=indices(entries + 1),
            lower=numbers(entries),
            upper=numbers(entries),
            best_test=indices(entries),
        )

    def _new_stack(self, levels: int) -> Stack:
        problem, backend = self._problem, self._backend
        widths = dict.fromkeys(["secrets", "increments", "worst_floors"], problem.secret_count)
        widths |= dict.fromkeys(["useful", "candidates", "bounds", "scores"], problem.test_count)
        widths |= {name: problem.answer_count for name in Stack._fields if name in PART_FIELDS}
        makers: dict[str, Callable[[int], Vector]] = dict.fromkeys(AMOUNTS, backend.numbers)
        makers["scores"] = backend.floats
        return Stack(
            *(
                makers.get(name, backend.indices)(levels * widths.get(name, 1))
                for name in Stack._fields
            )
        )

    def _new_scratch(self) -> Scratch:
        problem, indices, numbers = self._problem, self._backend.indices, self._backend.numbers
        answers, secrets, tests = problem.answer_count, problem.secret_count, problem.test_count
        slots = 2 << tests.bit_length()
        return Scratch(
            counters=self._backend.counters(layout.COUNTERS),
            counts=indices(answers),
            labels=indices(answers),
            other_labels=indices(answers),
            met=indices(answers),
            firsts=indices(answers),
            is_member=indices(secrets),
            is_own_test=indices(tests),
            goal_weights=numbers(secrets),
            goals_met=indices(secrets),
            sorted_weights=numbers(secrets),
            fixing=indices(problem.symmetry_count),
            split_scans=self._backend.counters(slots),
            split_hashes=self._backend.counters(slots),
            split_tests=indices(slots),
            ties=indices(tests),
        )


ADVICE = "Give a time_limit, to settle for a good strategy; or raise max_states."
PART_FIELDS = "part_start", "part_size", "part_bound", "part_entry"
AMOUNTS = (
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
