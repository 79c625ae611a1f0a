"""A listed graph with its amounts as the kernels count them, and its values once it is solved."""

import math
from array import array
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeVar

from minimax.jit.kernels import Backend, Vector
from minimax.model.amounts import EXACT, Number, as_float, is_infinite, negate
from minimax.model.listing import Listing
from minimax.model.objectives import WinLose
from minimax.model.rules import Rules
from minimax.model.state import AnyState
from minimax.model.units import FLOATS, Unit, common_unit, type_of_sums
from minimax.solvers.cycles.vectors import Amounts, Edges, Incoming, fill_ends, fill_incoming
from minimax.tuning import tuning

T = TypeVar("T")


class Arena:
    """Its nodes are those of the listing, from 0, and then the earlier ones that they lead to."""

    def __init__(
        self,
        rules: Rules,
        listing: Listing,
        state_of: Callable[[int], AnyState],
        value_of: Callable[[int], Number],
    ) -> None:
        """The two functions take a node's number in the whole game."""
        self.rules, self.first, self._state_of = rules, listing.first, state_of
        self.own_nodes, self._earlier = len(listing.ends), list[int]()
        self.listing = self._self_contained(listing, value_of) if listing.first else listing
        self.size = len(self.listing.ends)
        self.is_shortest: Vector | None = None  # by move, once `shortest` has asked
        self.prefers_a_win = isinstance(rules.objective, WinLose)  # that ends the game at once
        self.costs = [label.cost for label in listing.label_table]
        # Every cost, and every finite value known before solving.
        known = [*self.listing.end_values, rules.endless_value(1)]
        self.amounts_given = self.costs + [value for value in known if not is_infinite(value)]
        self._type_of_sums = type_of_sums(self.amounts_given)
        weights = (label.weight for label in listing.label_table)
        self.has_floats = rules.in_floats or type_of_sums([*self.amounts_given, *weights]) is float

    def _self_contained(self, listing: Listing, value_of: Callable[[int], Number]) -> Listing:
        """The listing with a node that is over for each earlier node that it leads to."""
        first = listing.first
        self._earlier = earlier = list({node for node in listing.targets if node < first})
        local = {node: at for at, node in enumerate(earlier, self.own_nodes)}
        values = range(len(listing.end_values), len(listing.end_values) + len(earlier))
        return listing._replace(
            first_move=array("i", [*listing.first_move, *[listing.first_move[-1]] * len(earlier)]),
            targets=array("i", (local.get(node, node - first) for node in listing.targets)),
            ends=array("i", [*listing.ends, *values]),
            end_values=[*listing.end_values, *map(value_of, earlier)],
            is_second=listing.is_second and bytearray(listing.is_second) + bytes(len(earlier)),
        )

    def in_whole_game(self, node: int) -> int:
        return self.first + node if node < self.own_nodes else self._earlier[node - self.own_nodes]

    def state_of(self, node: int) -> AnyState:
        return self._state_of(self.in_whole_game(node))

    def moves_of(self, node: int) -> range:
        return range(self.listing.first_move[node], self.listing.first_move[node + 1])

    def answers_of(self, move: int) -> range:
        return range(self.listing.first_answer[move], self.listing.first_answer[move + 1])

    @property
    def move_count(self) -> int:
        return len(self.listing.first_answer) - 1

    @property
    def answer_count(self) -> int:
        return len(self.listing.targets)

    # ---- Numbers for the kernels

    def count_sums(self) -> None:
        """Prepare for a game without dice, whose values are sums: whole numbers of one unit."""
        self.has_means = False
        self._unit: Unit | None = FLOATS if self.has_floats else common_unit(self.amounts_given)
        largest = max(map(abs, self._unit.counts(self.amounts_given)), default=0)
        lost = -(largest * (self.size + 1) + 1)
        if self.has_floats:
            as_float(lost)  # raises if a sum could overflow
        fits = self.has_floats or -lost < 1 << 62
        self._prepare(-math.inf if self.has_floats else lost, fits, tuning().small_for_cycles)

    def count_means(self) -> None:
        """Prepare for a game with dice, whose values are floats or fractions."""
        self.has_means, self._unit = True, FLOATS if self.has_floats else None
        self._prepare(-math.inf, self.has_floats, tuning().small_for_sweeps)

    def _prepare(self, lost: Any, fits_64_bits: bool, small: int) -> None:
        rules, listing = self.rules, self.listing
        number = float if self.has_floats else int
        # A small game stays in plain Python even if some kernels are loaded, as others may not be.
        is_large = fits_64_bits and self.answer_count > small
        self.backend = backend = Backend("cycles", number, fits_64_bits=is_large, is_small=False)
        self._lost = lost
        arrays: Any = listing.first_move, listing.first_answer, listing.targets, listing.labels
        self.edges = Edges(*map(backend.shared, arrays))
        weights = [label.weight if rules.is_mean else 1 for label in listing.label_table]
        self.amounts = Amounts(
            backend.numbers(self._gains(self.costs)),
            backend.numbers(map(self.as_weight, weights)),
            backend.bytes(bytes(label.passes_turn for label in listing.label_table)),
            backend.numbers(self._gains([rules.endless_value(1), rules.endless_value(2)])),
            backend.bytes(bytes(listing.is_second) or bytes(self.size)),
            lost,
        )
        self.values = backend.numbers(self.size)  # by node, as gains to the player who moves there
        # By move: whether it is best, and sure to make progress. Where a node has no such move,
        # any best move will do.
        self.is_safe = backend.flags(self.move_count)
        end_values = backend.numbers(self._gains(listing.end_values))
        self.run(fill_ends, backend.shared(listing.ends), end_values, self.values)  # type: ignore[arg-type]

    def as_weight(self, weight: Number) -> Any:
        return as_float(weight) if self.has_floats else weight if self._unit else Fraction(weight)

    def _gains(self, amounts: Sequence[Number]) -> Iterator[Any]:
        finite = [0 if is_infinite(amount) else amount for amount in amounts]
        counts = self._unit.counts(finite) if self._unit else [Fraction(x) for x in finite]
        for amount, count in zip(amounts, counts, strict=True):
            yield self._lost if is_infinite(amount) else count if self.rules.maximize else -count

    def value(self, node: int) -> Number:
        return self._amount(self.values[node])

    def values_of(self, nodes: Sequence[int]) -> list[Number]:
        if not self.backend.is_compiled:
            return list(map(self.value, nodes))
        import numpy as np

        gains = self.values[self.backend.indices(nodes)]
        if self.has_floats:  # adding 0.0 turns -0.0 into 0.0
            return (gains * (1 if self.rules.maximize else -1) + 0.0).tolist()  # type: ignore[no-any-return]
        distinct, places = np.unique(gains, return_inverse=True)
        amounts = np.array(list(map(self._amount, distinct.tolist())), object)
        return amounts[places].tolist()  # type: ignore[no-any-return]

    def _amount(self, gain: Any) -> Number:
        if gain == self._lost:
            return self.rules.lost
        amount: Number = self._unit.amount(gain) if self._unit else self._from_fraction(gain)
        if amount == 0 and self.has_floats:
            return 0.0  # and never -0.0
        return amount if self.rules.maximize else negate(amount)

    def _from_fraction(self, value: Fraction) -> Number:
        """Without chance a value is a sum, and has the number type of its terms."""
        if self.rules.is_mean or (kind := self._type_of_sums) is Fraction:
            return Fraction(value)
        return EXACT.divide(value.numerator, value.denominator) if kind is Decimal else int(value)

    def run(self, function: Callable[..., T], *arguments: Vector) -> T:
        return self.backend.prepare(function, *arguments)(*arguments)

    @cached_property
    def incoming(self) -> Incoming:
        indices, has_single_answers = self.backend.indices, self.answer_count == self.move_count
        moves = indices(0 if has_single_answers else self.answer_count)
        incoming = Incoming(
            indices(self.size + 1), indices(self.answer_count), moves, indices(self.move_count)
        )
        self.run(fill_incoming, self.edges, incoming)
        return incoming
