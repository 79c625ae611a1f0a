"""A game in which the players don't see the whole state, listed in sequence form and solved."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from minimax.errors import InputError, RuleError, cut_short, nearest_name, quoted, some_of
from minimax.model.amounts import Number, as_float, is_infinite
from minimax.model.both import Both
from minimax.model.labels import text_of
from minimax.model.mixed import Advice, Chances, MixedRules, Options, rational, refusal_of
from minimax.model.recurrence import fault
from minimax.model.rules import Edge
from minimax.model.stack import Cycle
from minimax.model.state import AnyState, Move
from minimax.solvers.mixed.budget import Budget
from minimax.solvers.mixed.program import solve_sequence_form
from minimax.solvers.mixed.sequence_form import SequenceForm, Side, shares_of

# A line of play, from its end: the line before, a state, the move in it, and its answer's index.
Line: TypeAlias = "tuple[Line, AnyState, Move, int] | None"

PLAYERS = "first", "second"
FIRST_LOOK_FOR_CYCLE = 64  # moves into a line of play; and then at twice as many, and so on
SEEN_TWICE = 1_000  # decisions of a player in which sees is asked again
NEVER_ALIKE = (
    "sees gives something that doesn't equal what it gave before, so no two states would look "
    "alike. Give a tuple, a text or a frozen dataclass."
)


class Decision(NamedTuple):
    parent: int  # the sequence that leads to it
    sequences: dict[Move, int]
    state: AnyState  # the first that was met, and the line to it
    line: Line


class HiddenPolicy:
    def __init__(self, rules: MixedRules, exact: bool, max_states: int | None) -> None:
        listing = _Listing(rules, Budget(max_states))
        game = listing.sequence_form(exact)
        found = solve_sequence_form(game)
        self._rules, self._decisions, self._chances = rules, listing.decisions, found[1:]
        self._kind = Fraction if game.is_exact else float
        self.value: Number = self._kind(found.value if rules.maximize else 0 - found.value)

    def _of(self, decision: Decision, player: int) -> Chances:
        chances = self._chances[player - 1]
        return {m: self._kind(chances[k]) for m, k in decision.sequences.items() if chances[k]}

    def chances_in(self, state: AnyState, mover: int, player: int) -> Chances:
        if len(moves := self._rules.every_choice(state)) < 2:
            return dict.fromkeys(moves, self._kind(1))
        return self.chances_on(self._rules.seen_in(state), player)

    def chances_on(self, seen: Hashable, player: int) -> Chances:
        own, other = self._decisions[player - 1], self._decisions[2 - player]
        if seen in own:
            return self._of(own[seen], player)
        hint = f" Player {3 - player} has: give player={3 - player}." if seen in other else ""
        known = f" It has one on seeing: {some_of(map(quoted, own), '; ')}." * bool(own)
        hint = hint or nearest_name(seen, list(own)[:1_000]) or known
        raise InputError(f"Player {player} has no choice to make on seeing {quoted(seen)}.{hint}")

    def opening(self, player: int) -> Chances | None:
        first = [d for d in self._decisions[player - 1].values() if not d.parent]
        return None if first[1:] else self._of(first[0], player) if first else {}

    def advice(self, player: int) -> Iterator[Advice]:
        decisions, chances, waiting = self._decisions[player - 1], self._chances[player - 1], [0]
        following: dict[int, list[Hashable]] = defaultdict(list)
        for seen, decision in decisions.items():
            following[decision.parent].append(seen)
        for sequence in waiting:  # which grows, so that early choices come first
            for seen in following[sequence]:
                _, sequences, state, _ = decision = decisions[seen]
                waiting += (k for k in sequences.values() if chances[k])
                yield Advice(player, seen, state, list(sequences), self._of(decision, player))


class _Listing:
    """Follows every line of play. Lines that meet again are not merged: their pasts differ."""

    def __init__(self, rules: MixedRules, budget: Budget) -> None:
        self._rules, self._budget, self._sides = rules, budget, (Side(), Side())
        self.decisions: tuple[dict[Hashable, Decision], ...] = ({}, {})
        # The first player's gains, by their denominator and then by pair of sequences. Kept so,
        # they add up as integers.
        self._gains: dict[int, dict[tuple[int, int], Any]] = defaultdict(lambda: defaultdict(int))
        self._amounts: set[Any] = set()  # the totals of all plays
        self._has_floats = False

    def sequence_form(self, exact: bool) -> SequenceForm:
        self._follow_all_lines()
        scale, merged = math.lcm(*self._gains), defaultdict[tuple[int, int], Any](int)
        is_exact, sign = exact and not self._has_floats, 1 if self._rules.maximize else -1
        for denominator, gains in self._gains.items():
            times = sign * (scale // denominator)
            for pair, gain in gains.items():
                merged[pair] += gain * times if is_exact else sign * gain / denominator
        largest = 0 if is_exact else as_float(max(map(abs, self._amounts)))
        rows, columns = map(list, zip(*merged, strict=True))
        scale = scale if is_exact else 1
        return SequenceForm(*self._sides, rows, columns, list(merged.values()), scale, largest)

    def _follow_all_lines(self) -> None:
        rules, spend, next_look = self._rules, self._budget.spend, FIRST_LOOK_FOR_CYCLE
        has_rival = rules.has_rival
        # A state and its mover, from 0; the players' sequences; the dice's chance as a numerator
        # and a denominator; what the first player has paid; and the line so far, with its length.
        waiting: list[tuple[Any, ...]] = [(rules.start, 0, (0, 0), 1, 1, 0, None, 0)]
        while waiting:
            state, mover, sequences, top, bottom, paid, line, depth = waiting.pop()
            if not isinstance(options := rules.options(state), dict):
                spend(0)
                self._end(state, sequences, top, bottom, paid, options, mover)
                continue
            spend(sum(map(len, options.values())))
            if depth == next_look:
                _require_no_cycle(line, state)
                next_look *= 2
            own, following = self._sequences(state, mover, sequences[mover], options, line), []
            for move, edges in options.items():
                later = (sequences[0], own[move]) if mover else (own[move], sequences[1])
                shares, total = self._shares(state, move, edges) if edges[1:] else ((1,), 1)
                for index, (after, cost, _, again) in enumerate(edges):
                    following.append((
                        after,
                        1 - mover if has_rival and not again else mover,
                        later,
                        top * shares[index],
                        bottom * total,
                        paid + (-rational(cost) if mover else rational(cost)) if cost else paid,
                        (line, state, move, index),
                        depth + 1,
                    ))  # fmt: skip
            waiting += reversed(following)

    def _end(
        self,
        state: AnyState,
        sequences: tuple[int, int],
        top: int,
        bottom: int,
        paid: Any,
        final: Number,
        mover: int,
    ) -> None:
        if is_infinite(final):
            problem = "the game is lost, which has no mean. Give it an end, with a large cost."
            raise fault(RuleError(problem), state)
        total = paid - rational(final) if mover else paid + rational(final)
        self._amounts.add(total)
        if type(total) is float or type(top) is float:
            self._has_floats = True
            self._gains[1][sequences] += top / bottom * total
        else:
            self._gains[bottom * total.denominator][sequences] += top * total.numerator

    def _shares(self, state: AnyState, move: Move, edges: list[Edge]) -> tuple[list[Any], int]:
        """The chances of a move's answers, as numerators and their denominator."""
        if not self._rules.rolls_dice:
            problem = (
                "the move has several answers, and with sees only dice can pick one. Give "
                "objective=Chance(), or make the pick a move of the other player."
            )
            raise fault(RuleError(problem), state, move)
        return shares_of([weight for _, _, weight, _ in edges])

    def _sequences(
        self, state: AnyState, mover: int, parent: int, options: Options, line: Line
    ) -> dict[Move, int]:
        """The mover's sequence after each move."""
        if Both in map(type, options):
            self._rules.matrix(state, options)  # which refuses it
        if len(options) == 1:
            return dict.fromkeys(options, parent)
        seen = self._rules.seen_in(state)
        if (known := self.decisions[mover].get(seen)) is None:
            if len(self.decisions[mover]) < SEEN_TWICE and self._rules.seen_in(state) != seen:
                raise fault(RuleError(NEVER_ALIKE), state)
            start = self._sides[mover].add(parent, len(options))
            sequences = dict(zip(options, range(start, start + len(options)), strict=True))
            known = self.decisions[mover][seen] = Decision(parent, sequences, state, line)
        elif known.parent != parent or known.sequences.keys() != options.keys():
            _require_no_cycle(line, state)
            raise self._breach(
                known, Decision(parent, dict.fromkeys(options, 0), state, line), mover
            )
        return known.sequences

    def _breach(self, known: Decision, new: Decision, mover: int) -> RuleError:
        who = f"the {PLAYERS[mover]} player" if self._rules.has_rival else "the player"
        seen = quoted(self._rules.seen_in(new.state))
        text = f"Two states look alike to {who}, as {seen}, but have different moves."
        advice = "A player sees which moves there are, so sees must tell these states apart."
        if known.sequences.keys() == new.sequences.keys():
            text = f"In two states {who} sees {seen}, and so has forgotten something."
            advice = "sees must hold all that the player has seen and done before."
        lines = (
            f"  {self._in_words(each.line)}: {quoted(each.state)}, with the moves "
            f"{some_of(map(quoted, each.sequences))}"
            for each in (known, new)
        )
        return RuleError("\n".join([text, *lines, advice]))

    def _in_words(self, line: Line) -> str:
        steps = []
        for state, move, index in _steps_of(line):
            branches = list(self._rules.every_choice(state)[move].branches)
            answer = f" ({text_of(branches[index].answer)})" if branches[1:] else ""
            steps.append(text_of(move) + answer)
        return f"after {cut_short(' → '.join(steps), 400)}" if steps else "at the start"


def _steps_of(line: Line) -> list[tuple[AnyState, Move, int]]:
    steps = []
    while line:
        steps.append(line[1:])
        line = line[0]
    return steps[::-1]


def _require_no_cycle(line: Line, last: AnyState) -> None:
    states, first_at = [*(state for state, _, _ in _steps_of(line)), last], dict[AnyState, int]()
    for index, state in enumerate(states):
        if first_at.setdefault(state, index) != index:
            raise refusal_of(Cycle(*states[first_at[state] : index + 1]))
