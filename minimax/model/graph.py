"""The one explorer: it lists every state that play can reach, whatever is played."""

from array import array
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from minimax import clock
from minimax.errors import TooLarge
from minimax.model.amounts import Number, finite_cost
from minimax.model.both import Both
from minimax.model.forms.base import Listed
from minimax.model.outcomes import Next, Parts
from minimax.model.price import constant_cost
from minimax.model.rules import Rules
from minimax.model.stack import Cycle, Stack
from minimax.model.state import AnyState

MOST_UNCHECKED = 100_000  # moves of one state, past which the deadline must be watched


class Label(NamedTuple):
    """What comes with an answer. Many answers share one, so each is stored once."""

    cost: Number
    weight: Number
    passes_turn: bool


class Numbering(dict[Any, int]):
    """Gives the next number to whatever is looked up for the first time.

    ``listed`` holds the items by number, as ``admit`` returned them. It may raise to refuse one.
    """

    def __init__(self, admit: Callable[[Any], Any]) -> None:
        self.listed: list[Any] = []
        self._admit = admit

    def __missing__(self, item: Hashable) -> int:
        self.listed.append(self._admit(item))
        number = self[item] = len(self)
        return number

    def truncate(self, count: int) -> None:
        while len(self) > count:
            self.popitem()
        del self.listed[count:]


class Graph:
    """Nodes, moves and answers are each numbered from 0, and those numbers index the arrays.

    A node stands for a *place*. That is a state; or with ``has_sides``, where it matters which
    player is to move, a pair of the state and that player. With a ``key``, one node stands for all
    the places that share it, and has the moves of the first that was met.
    """

    def __init__(
        self, rules: Rules, has_sides: bool = False, key: Callable[[Any], Hashable] | None = None
    ) -> None:
        self.rules, self.has_sides, self._key = rules, has_sides, key
        self._edges = rules.edges
        self._numbers = Numbering(self._usual_state)
        self.places = self._numbers.listed
        self.start_again()

    def start_again(self) -> None:
        """Begin new arrays, for the nodes from ``first`` on. The others keep their numbers."""
        self.first = len(self.places)
        # A node's moves are numbered from its first_move up to that of the next node, and likewise
        # a move's answers. Moves that are forbidden or useless are left out.
        self.first_move, self.first_answer = array("i", [0]), array("i", [0])
        self.targets, self.labels = array("i"), array("i")  # by answer
        self._labels = Numbering(self._usual_label)
        self.label_table: list[Label] = self._labels.listed
        self._retries: set[int] = set()  # the answers after which the move is just made again

    def forget(self, first: int) -> None:
        """Drop the nodes from ``first`` on."""
        self._numbers.truncate(first)
        self.start_again()

    def number_of(self, place: Hashable) -> int | None:
        return self._numbers.get(self._name(place))

    def explore(
        self,
        roots: Iterable[Hashable],
        listed: Callable[[AnyState, int], Iterable[Listed]] | None = None,
        stops_at: Callable[[Any], bool] | None = None,
    ) -> Iterator[int]:
        """Fill the graph breadth first, and yield each node once its moves are in.

        ``listed`` gives the moves that count for a player in a state, by default all. A place that
        exploring ``stops_at`` gets no moves. The caller sets any limit, by leaving the loop; a
        later call goes on from there.
        """
        rules, places, first_move, first_answer = (
            self.rules,
            self.places,
            self.first_move,
            self.first_answer,
        )
        for root in roots:
            self._add_place(root)
        is_plain = not (listed or self.has_sides or self._key or rules.is_restricted)
        add_quickly = self._quick_adder() if is_plain and rules.has_plain_edges else None
        node = self.first + len(first_move) - 1
        while node < len(places):
            place = places[node]
            if stops_at and stops_at(place):
                pass
            # The first node takes the slow way, which checks the form of a move.
            elif not (node and add_quickly and add_quickly(node, place)):
                state, player = place if self.has_sides else (place, 1)
                if not rules.is_declared_over(state):
                    moves = listed(state, player) if listed else rules.listed(state)
                    self._add_moves(node, state, player, moves)
            first_move.append(len(first_answer) - 1)
            yield node
            node += 1

    def _name(self, place: Any) -> Hashable:
        if not self._key:
            return place  # type: ignore[no-any-return]
        return (self._key(place[0]), place[1]) if self.has_sides else self._key(place)

    def _add_place(self, place: Hashable) -> int:
        number = self._numbers.setdefault(self._name(place), len(self.places))
        if number == len(self.places):
            self.places.append(place)
        return number

    def _add_moves(self, node: int, state: AnyState, player: int, listed: Iterable[Listed]) -> None:
        rules, labels, targets = self.rules, self._labels, self.targets
        for move, outcome in listed:
            edges = self._edges(state, move, outcome)
            for place, cost, weight, again in edges:
                passes_turn = rules.has_rival and not again
                if self.has_sides:
                    place = place, 3 - player if passes_turn else player
                try:
                    target = self._add_place(place)
                except TypeError:
                    rules.choice_from(state, move, outcome)  # whose error names the culprit
                    raise
                if target == node and rules.is_retry(state, place):
                    self._retries.add(len(targets))
                name = cost, weight, again, type(cost), type(weight)
                if (label := labels.setdefault(name, len(labels))) == len(labels.listed):
                    labels.listed.append(Label(cost, weight, passes_turn))
                targets.append(target)
                self.labels.append(label)
            if edges:
                self.first_answer.append(len(targets))

    # ---- The quick way, which calls only the user's rules and checks what is new

    def _quick_adder(self) -> Callable[[int, AnyState], bool]:
        """A function that adds a state's moves. If any is unusual, it adds none and is false."""
        rules, numbers, labels = self.rules, self._numbers, self._labels
        moves_of, cost_of = rules.form.as_moves_rule(has_parts=False), rules.cost
        weight_of, usual = getattr(rules.objective, "weight", None), constant_cost(cost_of)
        bare = None if usual is None or weight_of else (usual, 1, False, type(usual), int)
        targets, first_answer = self.targets, self.first_answer
        add_target, add_label, end_move = targets.append, self.labels.append, first_answer.append

        def add(node: int, state: AnyState) -> bool:
            moves, answers, states, known = (
                len(first_answer),
                len(targets),
                len(numbers),
                len(labels),
            )
            bare_label = labels.get(bare)  # that of an outcome which is just a state
            try:
                if type(listed := moves_of(state)) is dict:
                    raise TypeError
                for move, outcome in islice(listed, MOST_UNCHECKED):
                    if type(move) is Both:
                        raise TypeError
                    if type(outcome) is not dict:
                        outcome = {"": outcome}
                    elif not outcome:
                        raise ValueError
                    for answer, after in outcome.items():
                        if type(after) is Next:
                            cost, weight, again = after.cost, after.weight, after.again
                            after = after.state
                        elif bare_label is not None:
                            add_label(bare_label)
                            add_target(numbers[after])
                            continue
                        else:
                            cost, weight, again = None, 1, False
                        if weight_of:
                            if weight != 1:
                                raise ValueError
                            weight = weight_of(state, move, answer)
                        if cost is None:
                            cost = cost_of(state, move, answer) if usual is None else usual
                        add_label(labels[cost, weight, again, type(cost), type(weight)])
                        add_target(numbers[after])
                    end_move(len(targets))
                # A move that may change nothing has rules of its own.
                is_idle = rules.must_end and node in targets[answers:]
                if not is_idle and len(first_answer) - moves < MOST_UNCHECKED:
                    return True
            except (TooLarge, MemoryError):
                raise
            except Exception:  # the slow way handles the case, or gives the right error
                pass
            del first_answer[moves:], targets[answers:], self.labels[answers:]
            numbers.truncate(states)
            labels.truncate(known)
            return False

        return add

    def _usual_state(self, given: Any) -> AnyState:
        if type(given) is not tuple and isinstance(given, Parts | Mapping):
            raise TypeError(given)
        return self.rules.form.next_state("", given)

    def _usual_label(self, name: tuple[Any, ...]) -> Label:
        rules, (given_cost, given_weight, again, _, _) = self.rules, name
        cost, weight = finite_cost(given_cost), finite_cost(given_weight)
        if cost is None or (cost and rules.value_range) or (again and not rules.is_margin):
            raise ValueError(name)
        if weight is None or not (weight > 0 if rules.rolls_dice else weight == 1):
            raise ValueError(name)
        return Label(cost, weight, rules.has_rival and not again)

    # ---- Reading the graph

    def state_and_player(self, node: int) -> tuple[AnyState, int]:
        return self.places[node] if self.has_sides else (self.places[node], 1)

    def moves_of(self, node: int) -> range:
        at = node - self.first
        return range(self.first_move[at], self.first_move[at + 1])

    def answers_of(self, move: int) -> range:
        return range(self.first_answer[move], self.first_answer[move + 1])

    def ends_first(self) -> list[int]:
        """The nodes that the first one reaches, each after all that follow it. Raises `Cycle`.

        Those whose moves are not yet listed are left out.
        """
        order: list[int] = []
        listed, first_answer = len(self.first_move) - 1, self.first_answer
        is_done = bytearray(listed).ljust(len(self.places), b"\1")

        def visit(node: int) -> Iterator[int]:
            moves = self.moves_of(node)
            for answer in range(first_answer[moves.start], first_answer[moves.stop]):
                if not (is_done[target := self.targets[answer]] or answer in self._retries):
                    yield target
            is_done[node] = True
            order.append(node)

        stack = Stack(0, visit)
        try:
            while not stack.run(256):
                clock.check_deadline()
        except Cycle as cycle:
            raise Cycle(*(self.state_and_player(node)[0] for node in cycle.args)) from None
        return order
