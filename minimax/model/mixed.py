"""Mixed play: the rules as `equilibrium` reads them, and the policy that it gives."""

from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple, Protocol, TypeAlias

from minimax.errors import InputError, RuleError, quoted
from minimax.model.amounts import Number
from minimax.model.both import Both, is_for_equilibrium
from minimax.model.forms.base import Listed
from minimax.model.recurrence import fault
from minimax.model.rules import Edge, Rules, ask
from minimax.model.sampling import sample
from minimax.model.stack import COUNT_TURNS, Cycle
from minimax.model.state import AnyState, Choice, Move

Chances: TypeAlias = dict[Move, Any]  # without the moves that are never made
Options: TypeAlias = dict[Move, list[Edge]]

MOVES_SAMPLED, MOVES_FOLLOWED = 20, 500


class Advice(NamedTuple):
    """What a player does on seeing something. ``state`` is one of those that look so."""

    player: int
    seen: Hashable
    state: AnyState
    moves: list[Move]  # all that are on offer
    chances: Chances


class Matrix(NamedTuple):
    """The moves of a state in which both choose at once, with an entry for each pair."""

    mine: list[Move]
    theirs: list[Move]
    rows: list[list[Any]]


class MixedPolicy(Protocol):
    """A way to play for each player. Players count from the start; ``mover`` is the one to move."""

    value: Number

    def chances_in(self, state: AnyState, mover: int, player: int) -> Chances:
        """Those of a player who has a move to make in a state."""

    def chances_on(self, seen: Hashable, player: int) -> Chances:
        """Those of a player who sees something. Raises `InputError` if that player never does."""

    def opening(self, player: int) -> Chances | None:
        """Those of the player's first choice; None if that depends on what happens before it."""

    def advice(self, player: int) -> Iterator[Advice]:
        """All the choices that a player who follows the policy may come to, whatever others do."""


class OpenPolicy(MixedPolicy, Protocol):
    """That of a game in which both players see the whole state."""

    def value_of(self, state: AnyState) -> Number:
        """For the player to move."""

    def worths(self, state: AnyState) -> Matrix | None:
        """None unless both choose at once in the state."""


class MixedRules(Rules):
    """A game's rules, with moves that are made at once and with what the players see."""

    def __init__(self, rules: Rules) -> None:
        vars(self).update(vars(rules))
        self.sees = rules.form.sees
        if rules.has_parts:
            raise InputError(
                f"equilibrium takes no game of parts, as {type(rules.objective).__name__} is: "
                "chances in one part would depend on the others. Use solve, or put all the parts "
                "in one state."
            )
        if self.sees and not (rules.has_adversary or rules.rolls_dice):
            raise InputError(
                "With sees, amounts add up and dice are averaged, so the objective can't be "
                f"{type(rules.objective).__name__}. Give Chance(), or leave it out."
            )
        if self.sees and rules.key_rule:
            raise InputError(
                "A game with sees can't have a key: a state has no value of its own where it looks "
                "like others. Leave the key out."
            )

    def _in_turn(self, state: AnyState, listed: Iterator[Listed]) -> Iterator[Listed]:
        return listed  # only here are moves that are made at once let through

    def seen_in(self, state: AnyState) -> Hashable:
        """What the player to move knows."""
        if not self.sees:
            return state  # type: ignore[no-any-return]
        try:
            hash(seen := self.sees(state))
        except TypeError as error:
            hint = RuleError("sees must give a hashable, such as a tuple.")
            raise fault(hint if "unhashable" in str(error) else error, state) from error
        except Exception as error:
            raise fault(error, state) from error
        return seen

    def options(self, state: AnyState) -> Options | Number:
        """Where each move leads; or if there is none to make, the state's value."""
        if self.is_declared_over(state):
            return self.final_value(state)
        options: Options = {}
        has_moves = False
        for move, outcome in self.listed(state):
            has_moves = True
            if edges := self.edges(state, move, outcome):
                if options.setdefault(move, edges) != edges:
                    problem = "the move is listed twice, with different outcomes."
                    raise fault(RuleError(problem), state, move)
            elif type(move) is Both:
                problem = "a pair of choices can't be forbidden. Give it a large cost instead."
                raise fault(RuleError(problem), state, move)
        return options or self.or_lost(self.without_choice(state, has_moves))

    def matrix(self, state: AnyState, options: Options) -> Matrix | None:
        """The edges of each pair of choices; or None if the players don't choose at once."""
        if (kinds := {type(move) is Both for move in options}) == {False}:
            return None
        return ask(lambda _: self._checked_matrix(options, are_all_both=kinds == {True}), state)

    def _checked_matrix(self, options: Options, are_all_both: bool) -> Matrix:
        if not self.has_rival:
            raise RuleError(f"Both needs two players: {self.form.how_to_add_rival}.")
        if self.sees:
            raise RuleError(
                "a game with sees can't have Both. Let one player move first, and leave that move "
                "out of what the other sees."
            )
        if not are_all_both:
            plain = next(move for move in options if type(move) is not Both)
            raise RuleError(f"a state's moves are all Both or none is, but one is {quoted(plain)}.")
        by_mine: dict[Move, Options] = {}
        for move, edges in options.items():
            by_mine.setdefault(move.mine, {})[move.theirs] = edges
            for edge in edges:
                if edge[3]:
                    problem = "has again=True, but after Both the turn doesn't pass anyway."
                    raise RuleError(f"an outcome of {quoted(move)} {problem}")
        theirs = list(dict.fromkeys(choice for row in by_mine.values() for choice in row))
        for mine, row in by_mine.items():
            if len(row) < len(theirs):
                missing = Both(mine, next(choice for choice in theirs if choice not in row))
                raise RuleError(
                    f"every pair of choices must be listed, but {quoted(missing)} isn't."
                )
        rows = [list(map(row.__getitem__, theirs)) for row in by_mine.values()]
        return Matrix(list(by_mine), theirs, rows)

    def played(self, state: AnyState, listed: Iterable[Listed]) -> Iterator[Choice]:
        """What moves lead to, with ``again`` set where the turn doesn't pass."""
        for choice in filter(None, (self.choice_from(state, *pair) for pair in listed)):
            if type(choice.move) is Both:
                choice = choice._replace(branches=[b._replace(again=True) for b in choice.branches])
            yield choice

    def every_choice(self, state: AnyState) -> dict[Move, Choice]:
        listed = () if self.is_declared_over(state) else self.listed(state)
        return {choice.move: choice for choice in self.played(state, listed)}


def shows_mixed_play(rules: Rules) -> bool:
    """Whether the game has ``sees``, or a sample of its states has `Both`."""
    if rules.form.sees or not rules.has_rival:
        return bool(rules.form.sees)
    try:
        for _ in sample(rules, [rules.start], MOVES_FOLLOWED, MOVES_SAMPLED):
            pass
    except (InputError, RuleError) as error:  # any other fault is for the solver to report
        return is_for_equilibrium(error)
    return False


def rational(number: Number) -> Any:
    """A number that ``+`` and ``*`` don't round, unless it is a float. Whole ones are ints."""
    if type(number) is int or type(number) is float:
        return number
    top, bottom = number.as_integer_ratio()
    return top if bottom == 1 else number if type(number) is Fraction else Fraction(top, bottom)


def refusal_of(cycle: Cycle) -> RuleError:
    return RuleError(
        f"{cycle.shown}\nequilibrium takes no cycles, since the value of such a game need not be a "
        f"fraction. Use solve if the players take turns and see all. Otherwise, {COUNT_TURNS}"
    )
