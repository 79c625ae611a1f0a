"""A proof in plain sentences, in the game's own words."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from minimax.checker.general import GeneralChecker, Support
from minimax.checker.line import Line, runs
from minimax.checker.rules import LOST, Option
from minimax.model.amounts import EXACT, Number, is_infinite
from minimax.model.labels import text_of
from minimax.model.outcomes import states_in
from minimax.model.proofs import Claim, GeneralProof, IntervalClaim, LineProof, Says
from minimax.model.rules import Rules
from minimax.model.state import AnyState, State
from minimax.words.lines import visible
from minimax.words.narrator import Narrator
from minimax.words.numbers import brief
from minimax.words.voice import Voice

MOST_REASONS, MOST_PROBES = 12, 40  # the most that are spelt out for a claim, and for a strategy


class Point(NamedTuple):
    """One claim in words."""

    number: int
    statement: str
    reasons: list[str]
    rests_on: list[int]


def argument_for(rules: Rules, proof: LineProof | GeneralProof) -> "Argument":
    return (
        _LineArgument(rules, proof)
        if isinstance(proof, LineProof)
        else _GeneralArgument(rules, proof)
    )


class Argument:
    def __init__(self, rules: Rules, value: Number) -> None:
        self._rules, self._value = rules, value
        self._narrator, self._voice = Narrator(rules), Voice.of_rules(rules)

    def heading(self) -> str:
        return self._voice.title(self._rules.title, self._value)

    def opening(self) -> list[str]:
        raise NotImplementedError

    def tops(self) -> list[int]:
        """The numbers of the claims from which the value follows."""
        raise NotImplementedError

    def numbers(self) -> Sequence[int]:
        raise NotImplementedError

    def point(self, number: int) -> Point:
        raise NotImplementedError

    def closing(self) -> str:
        raise NotImplementedError

    def caption(self) -> str:
        """For a picture, which has no opening."""
        return self.closing()

    def text(self) -> str:
        lines = [self.heading(), "", *self.opening(), ""]
        for number, statement, reasons, _ in map(self.point, self.numbers()):
            lines += [f"{number}. {statement}.", *(f"   {reason}." for reason in reasons)]
        return "\n".join(map(visible, [*lines, *([""] if self.numbers() else []), self.closing()]))

    def _amount(self, number: Any) -> str:
        """In the game's kind of number, where the checker has made a fraction of it."""
        is_decimal = isinstance(self._value, Decimal) and isinstance(number, Fraction)
        if is_decimal and 10**99 % number.denominator == 0:
            number = EXACT.divide(number.numerator, number.denominator)
        return self._voice.amount(number)


def _shortened(reasons: list[str], noun: str) -> list[str]:
    if len(reasons) <= MOST_REASONS:
        return reasons
    return [
        *reasons[: MOST_REASONS - 1],
        f"And so on, for {len(reasons) - MOST_REASONS + 1:,} more {noun}",
    ]


class _LineArgument(Argument):
    def __init__(self, rules: Rules, proof: LineProof) -> None:
        super().__init__(rules, proof.value)
        self._proof, self._line = proof, Line(rules)
        self._probe = "guess" if self._line.gap else "test"

    def opening(self) -> list[str]:
        value, count = self._amount(self._value), len(self._proof.strategy)
        if not count:
            return ["The game is over at once."]
        lines = [f"{value} is enough, by this strategy:", *self._strategy()]
        if count > MOST_PROBES:
            first = self._rules.label(self._proof.strategy[0])
            lines = [
                f"{value} is enough, by a strategy of {count:,} moves that opens with {first}."
            ]
        if not self._proof.claims:
            return [*lines, "", "Nothing less is, since no price is negative."]
        return [*lines, "", "Nothing less is. A part never costs more than the whole, and:"]

    def _strategy(self) -> Iterator[str]:
        rules, probes = self._rules, iter(self._proof.strategy[: MOST_PROBES + 1])
        waiting = [(rules.start, 1)]
        while waiting:
            state, depth = waiting.pop()
            if state.lo <= state.hi and not rules.split_form.split.is_over(state):
                if (probe := next(probes, None)) is None:
                    return
                move = f"{self._probe} {rules.label(probe)}"
                yield f"{'   ' * depth}In {self._span(*state[:2])}, {move}."
                parts = State(probe + 1, state.hi), State(state.lo, probe - self._line.gap)
                waiting += ((part, depth + 1) for part in parts)

    def tops(self) -> list[int]:
        return list(self.numbers()[-1:])

    def numbers(self) -> Sequence[int]:
        return range(1, len(self._proof.claims) + 1)

    def point(self, number: int) -> Point:
        claim = self._proof.claims[number - 1]
        statement = f"{self._span(claim.lo, claim.hi)} costs at least {self._amount(claim.amount)}"
        reasons = _shortened(list(self._reasons(claim)), "runs of positions")
        return Point(number, statement, reasons, list(claim.rests_on))

    def _reasons(self, claim: IntervalClaim) -> Iterator[str]:
        """One for each run of probes that the same claim, or their price alone, rules out."""
        parts = {number: self._proof.claims[number - 1] for number in claim.rests_on}
        merged: list[tuple[int, int, Any, int]] = []  # the probes, their least price, and the claim
        for first, last, price, number in self._ruled_out(claim, parts):
            if merged and merged[-1][3] == number:
                first, _, earlier, _ = merged.pop()
                price = min(price, earlier)
            merged.append((first, last, price, number))
        for first, last, price, number in merged:
            probes = f"A {self._probe} in {self._span(first, last)}"
            if last - first < 2:
                names = " or ".join(map(self._rules.label, range(first, last + 1)))
                probes = f"A {self._probe} of {names}"
            if is_infinite(price):
                yield f"{probes} can't be made"
            elif part := parts.get(number):
                left = f"{self._span(part.lo, part.hi)} (claim {number})"
                total = f"{self._amount(price)} + {self._amount(part.amount)}"
                yield f"{probes} may leave {left}, and so pays at least {total}"
            else:
                more = "" if first == last else " or more"
                yield f"{probes} may itself cost {self._amount(price)}{more}"

    def _ruled_out(
        self, claim: IntervalClaim, parts: dict[int, IntervalClaim]
    ) -> Iterator[tuple[int, int, Any, int]]:
        line, offset = self._line, self._rules.split_form.lo
        for first, last, below, above in runs(line, claim.lo, claim.hi, list(parts.values())):
            below_it = (
                n for n, p in parts.items() if p.amount == below and p.hi + line.gap <= first
            )
            above_it = (n for n, p in parts.items() if p.amount == above and p.lo > last)
            ways = [(line.below, below, next(below_it, 0)), (line.above, above, next(above_it, 0))]
            ways = [way for way in (*ways, (line.hit, 0, 0)) if way[1] is not None]
            waiting = [(first, last)]
            while waiting:  # a run that no one answer rules out is halved
                start, end = waiting.pop()
                least = [
                    (min(prices[start - offset : end + 1 - offset]), *way) for prices, *way in ways
                ]
                if found := [(p, n) for p, rest, n in least if p >= claim.amount - rest]:
                    yield start, end, *found[0]
                else:
                    waiting += ((start + end) // 2 + 1, end), (start, (start + end) // 2)

    def closing(self) -> str:
        rules = self._rules
        final = f", with the {self._amount(rules.final)} that the end pays" if rules.final else ""
        return (
            f"So {self._span(*rules.start[:2])} costs exactly {self._amount(self._value)}{final}."
        )

    def caption(self) -> str:
        because = "A part never costs more than the whole, and a strategy achieves the bound."
        return f"{because} {self.closing()}"

    def _span(self, lo: int, hi: int) -> str:
        return self._rules.form.names.span(State(lo, hi))


class _GeneralArgument(Argument):
    def __init__(self, rules: Rules, proof: GeneralProof) -> None:
        super().__init__(rules, proof.value)
        self._checker = GeneralChecker(rules, proof)
        self._checker.check()  # which finds the state of each claim
        self._claims = {n: (claim, state) for (n, state), claim in self._checker.used.items()}
        self._starts = states_in(rules.start)
        self._points: dict[int, Point] = {}

    def opening(self) -> list[str]:
        if self._rules.counts_grundy:
            return [
                "A state's number is the least that no move leaves.",
                "The number of several parts is the exclusive or (xor) of their numbers.",
                "The player to move loses if the number is 0, and otherwise wins.",
            ]
        kind = self._rules
        who = "the player to move" if kind.has_rival else "the player"
        lines = [
            f"Each claim says what {who} can be sure of in a state, or what no move can beat.",
            "Under it stand the moves that show this. States are in [square brackets].",
        ]
        if kind.has_parts:
            lines.append("A move is worth its own amount plus those of all the parts it leaves.")
        elif self._rules.has_adversary:
            lines.append("A move is worth the amount of its worst answer plus what follows that.")
        else:
            lines.append("A move is worth the mean, by chance, of each answer plus what follows.")
        if kind.has_rival:
            lines.append("When the turn passes, what the rival gains counts against the mover.")
        if self._checker.rules.endless == LOST:
            lines.append("Moves that change nothing are left out.")
        if self._has_circle():
            lines.append(
                "Play can come back, so claims may cite each other. That is sound where a claim "
                "also holds of play that never ends, or where the dice end play sooner or later."
            )
        return lines

    def _has_circle(self) -> bool:
        """Claims are numbered after those that they rest on, unless play can come back."""
        return any(max(self.point(n).rests_on, default=0) >= n for n in self.numbers())

    def tops(self) -> list[int]:
        return sorted(
            number for number, (_, state) in self._claims.items() if state in self._starts
        )

    def numbers(self) -> Sequence[int]:
        return sorted(self._claims)

    def point(self, number: int) -> Point:
        if number not in self._points:
            self._points[number] = self._point(number)
        return self._points[number]

    def _point(self, number: int) -> Point:
        claim, state = self._claims[number]
        reasons = self._checker.reasons(claim, state)
        lines = [self._reason(state, option, supports) for option, supports in reasons]
        rests_on = {s.claim.number for _, supports in reasons for s in supports if s.claim}
        statement = f"In {self._state(state)}, {self._says(claim)}"
        return Point(number, statement, _shortened(lines, "moves"), sorted(rests_on))

    def _says(self, claim: Claim) -> str:
        if is_infinite(claim.amount):
            return "the game is lost"
        written, voice = self._amount(claim.amount), self._voice
        if claim.says is Says.EQUALS:
            return f"the number is {written}"
        is_sure = claim.says is Says.ACHIEVES
        if self._rules.value_range and self._rules.has_adversary and self._rules.maximize:
            results = (
                {1: "wins", 0: "can at least draw"} if is_sure else {0: "can't win", -1: "loses"}
            )
            return f"the mover {results.get(int(claim.amount), f'gets {written}')}"
        bound = voice.at_worst if is_sure else voice.at_best
        if self._rules.has_rival:
            can = "can" if is_sure else "against best play will"
            return f"the mover {can} {voice.pay} {bound} {written} net{voice.qualifier}"
        who = "some strategy" if is_sure else "every strategy"
        risk = " in the worst case" if self._rules.has_adversary else voice.qualifier
        return f"{who} {voice.pay}s {bound} {written}{risk}"

    def _reason(self, state: AnyState, option: Option, supports: list[Support]) -> str:
        move = self._narrator.move(state, option.move).replace("\n", " / ")
        price = f" for {self._signed(option.gain)}" if option.gain else ""
        is_done = self._rules.has_parts and len(supports) == len(option.outcomes)
        # Parts that are over and add nothing are left out.
        shown = [s for s in supports if s.claim or s.rest or not is_done]
        outcomes = "; ".join(_shortened(list(map(self._outcome, shown)), "answers")) or "nothing"
        may = "may lead" if len(supports) < len(option.outcomes) else "leads"
        return f"The move '{move}'{price} {may} to {outcomes}"

    def _outcome(self, support: Support) -> str:
        (answer, gain, after, passes_turn, share), rest, claim = support
        end = self._checker.rules.end(after)
        details = [] if answer == "" or self._rules.has_parts else [f"if {text_of(answer)}"]
        details += [f"chance {brief(share)}"] if share != 1 else []
        details += [f"for {self._signed(gain)}"] if gain else []
        details += ["same player"] if self._rules.is_margin and not passes_turn else []
        if claim:
            details.append(f"claim {claim.number}")
        elif end == LOST:
            details.append("lost")
        elif end is not None:
            whose = " to the mover" if self._rules.has_rival else ""
            is_shown = end or self._rules.is_margin
            details.append(f"over, worth {self._signed(rest)}{whose}" if is_shown else "over")
        else:
            details.append("no claim is needed")
        return f"{self._state(after)} ({', '.join(details)})"

    def _signed(self, gain: Any) -> str:
        return self._amount(self._checker.rules.sign * gain)

    def _state(self, state: AnyState) -> str:
        words = (
            self._narrator.state(state)
            if self._checker.rules.end(state) is None
            else ", ".join(filter(None, self._narrator.outcome(state)))
        )
        return "[" + (words or text_of(state)).replace("\n", " / ") + "]"

    def closing(self) -> str:
        numbers = " and ".join(map(str, self.tops()))
        source = (
            f"By claim{'s' if self.tops()[1:] else ''} {numbers}" if numbers else "By the rules"
        )
        return f"{source}, the value is exactly {self._amount(self._value)}."
