"""The program that solves a game depth first.

``solve`` computes one state's value, and recurses into any next state that is unsolved. It records
each state in progress on the *path*, an explicit stack in memory. So it can unwind when the
machine's stack gets deep, and ``run`` can resume from the end of the path. Both functions return
the address of the state's slot, or a status.
"""

import contextlib
import itertools
import operator as op
from functools import partial

from minimax.errors import RuleError
from minimax.jit.translator import layout, numbers, sampling, steps
from minimax.jit.translator.flow import Code, Join
from minimax.jit.translator.layout import DEEP, LAST_CODE
from minimax.jit.translator.numbers import test
from minimax.jit.translator.program import Functions, Program, call, is_stopped, word_count
from minimax.jit.translator.search import WINS, AlphaBeta, Search, stack_pointer
from minimax.jit.translator.statements import Caller
from minimax.jit.translator.values import Refusal, Value
from minimax.jit.translator.writer import RARELY
from minimax.model.rules import Rules
from minimax.tuning import tuning


class SolvingProgram(Program):
    def __init__(self, rules: Rules, max_bytes: int, uses_key: bool, is_roomy: bool) -> None:
        super().__init__(rules, uses_key, is_roomy)
        self._max_bytes = max_bytes
        self.has_many_moves = self.has_split and _has_many_moves(rules)
        is_large = self.has_split and rules.form.size(rules.start) >= tuning().optimize_from
        self._is_tuned = is_large and self.has_many_moves
        self.tag_and_words("value", rules.zero)
        self._may_look_ahead = sampling.often_wins_at_once(rules, self.sample)
        self.translate()

    @property
    def can_fill(self) -> bool:
        return not self.hashed and len(self.shapes) == 1

    def functions(self) -> Functions:
        rules = self.rules
        self.kinds = [kind for _, kind in self.notes.read("value")]
        others = (word_count(("number", kind)) for kind in self.kinds if kind is not int)
        self.value_width = 1 + max(others, default=0)
        self.square, self.hashed = self._choose_tables()
        # Alpha-beta is for two players and whole numbers. Plain intervals are few enough without.
        is_duel = rules.is_margin and rules.has_adversary and rules.maximize
        self.has_bounds = bool(
            is_duel and self.kinds == [int] and self.hashed and not self.is_roomy
        )
        self.looks_ahead = self.has_bounds and self._may_look_ahead
        self.path_width = self.state_width + 3 * self.has_bounds
        solve = AlphaBeta if self.has_bounds else Search
        functions: Functions = {
            "solve": (2 + self.path_width, lambda code: solve(self, code).write()),
            "run": (1, self._write_run),
        }
        if self.looks_ahead:
            functions["wins"] = 1 + self.state_width, self._write_wins
        if self.hashed:
            functions["move_all"] = 3, self.hashed.write_move_all
        elif self.can_fill:
            functions["fill"] = 5, self._write_fill
            if self._is_tuned:
                functions["tuned"] = 5, lambda code: Search(self, code, is_tuned=True).write()
        return functions

    def translate(self) -> None:
        try:
            super().translate()
        except Refusal:
            if not self._may_look_ahead:
                raise
            self._may_look_ahead = False  # which writes the rules out twice, and may be too long
            super().translate()

    def _choose_tables(self) -> tuple[layout.Square | None, layout.Hashed | None]:
        """Choose where values are stored: in a square, in a hash table, or in both.

        A game from moves, or one with a key, uses only a hash table. If extras hold no numbers, a
        square with one plane per shape holds every state. If they do hold numbers, a hash table is
        needed; where states have many moves, a square in front of it holds the first ``WAYS``
        states met for each interval. A square is used only if it fits in ``max_bytes``.
        """
        width, n = self.value_width, self.hi - self.lo + 1
        hashed = layout.Hashed(width, self.key_width)
        if not self.keeps_ends:
            return None, hashed
        planes, width = (
            (len(self.shapes), width) if self.state_width == 3 else (layout.WAYS, hashed.width)
        )
        square = layout.Square(self.lo, n, planes, width, self.has_many_moves)
        if 8 * square.words <= self._max_bytes and self.state_width == 3:
            return square, None
        is_long = self.has_many_moves and n > tuning().many_moves
        is_useful = is_long and 8 * square.words <= self._max_bytes
        return square if is_useful else None, hashed

    def must_stop(self, code: Code, context: Value) -> Value:
        """Whether Python has asked for a stop, or the fuel is spent. Each test takes one unit."""
        if self.has_many_moves:  # see `Memory._solved_slot`
            return is_stopped(code, context)
        fuel = code.wrapping("sub", code.load(context, layout.FUEL), 1)
        code.store(context, layout.FUEL, fuel)
        return test(code, op.lt, code.select(is_stopped(code, context), -1, fuel), 0)

    def _write_run(self, code: Code) -> None:
        """Emit ``run(context)``, which solves the path's states from its end back to its start."""
        (context,) = code.arguments(1)
        floor = code.wrapping("sub", stack_pointer(code), tuning().stack_bytes)
        code.store(context, layout.FLOOR, floor)

        def turn(end: Join) -> None:
            top, path = code.load(context, layout.TOP), code.load(context, layout.PATH)
            entry = code.offset(path, code.wrapping("mul", top, self.path_width))
            words: list[Value] = [code.load(entry, k) for k in range(self.path_width)]
            result = call(code, "solve", context, top, *words)
            is_solved = test(code, op.gt, result, LAST_CODE)
            goes_on = code.select(
                is_solved, top, numbers.whole(code, test(code, op.eq, result, DEEP))
            )
            code.when(test(code, op.eq, goes_on, 0), partial(code.give, result))
            back = partial(code.store, context, layout.TOP, code.wrapping("sub", top, 1))
            code.when(is_solved, back)

        code.repeat(turn)

    def _write_fill(self, code: Code) -> None:
        """Emit ``fill(context, first lo, stop lo, first hi, stop hi)``, which solves one tile.

        Each interval is solved after the intervals inside it.
        """
        context, first, stop, first_hi, stop_hi = code.arguments(5)

        def cell(lo: Value, hi: Value) -> None:
            result = call(code, "tuned" if self._is_tuned else "solve", context, 0, 0, lo, hi)
            code.forbid(test(code, op.le, result, LAST_CODE))

        def row(lo: Value) -> None:
            least = code.select(test(code, op.gt, lo, first_hi), lo, first_hi)
            code.count(least, stop_hi, 1, partial(cell, lo))

        code.count(code.wrapping("sub", stop, 1), code.wrapping("sub", first, 1), -1, row)
        code.give(0)

    def _write_wins(self, code: Code) -> None:
        """Emit ``wins(context, a state's words)``: whether the player to move wins at once."""
        context, *words = code.arguments(1 + self.state_width)
        give_up = partial(code.give, layout.STOPPED)
        code.may_stop = lambda: code.when(self.must_stop(code, context), give_up, RARELY)
        state = self.own(self.state_from(code, words))
        code.give(
            code.select(Caller(code, (None,))(steps.wins_at_once, self.rules, state), WINS, 0)
        )


def _has_many_moves(rules: Rules) -> bool:
    start = rules.start
    with contextlib.suppress(RuleError):  # memo will raise it, or an earlier one
        moves = () if rules.is_declared_over(start) else rules.moves(start)
        many = tuning().many_moves
        return len(list(itertools.islice(moves, many + 1))) > many
    return False
