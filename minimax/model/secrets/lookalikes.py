"""Which secrets the tests are sure to tell apart. Sets of secrets are integers, with a bit each."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property

from minimax import clock
from minimax.model.secrets.answers import AnswerTable


class Lookalikes:
    """Two secrets are *lookalikes* if their goals differ, and no test is sure to tell them apart.

    ``tests`` are those that can be made. Secrets and tests are given by their indices.
    """

    def __init__(self, table: AnswerTable, tests: Sequence[int], goals: Sequence[Hashable]) -> None:
        self._table, self._tests, self._goals = table, tests, goals
        self._alike: dict[int, int] = {}

    @cached_property
    def twins(self) -> list[int]:
        """For each secret, the first secret that has the same cell for every test.

        Where answers vary, that includes a skipped test, which may yet be made and change the odds.
        """
        first_with: dict[Hashable, int] = {}

        def cells(secret: int) -> Hashable:
            row = self._table.row(secret)
            is_whole = self._table.varies or len(row) == len(self._tests)
            return row.tobytes() if is_whole else tuple(row[test] for test in self._tests)

        return [first_with.setdefault(cells(s), s) for s in range(len(self._goals))]

    def are_inseparable(self, secrets: Sequence[int]) -> bool:
        """Whether no test is sure to tell apart two of the secrets that have different goals."""
        first, goals, twins = secrets[0], self._goals, self.twins
        if all(goals[s] == goals[first] for s in secrets):
            return True
        if not self._table.varies:
            return all(twins[s] == twins[first] for s in secrets)
        members = bits_of(secrets)
        return not any(members & self._other_goals(s) & ~self._alike_to(s) for s in secrets)

    def having_one(self, secrets: Sequence[int]) -> list[int]:
        """Those of the secrets that have a lookalike among them."""
        members = bits_of(secrets)
        return [s for s in secrets if members & self._other_goals(s) & self._alike_to(s)]

    def groups(self) -> Iterator[list[int]]:
        """Groups of secrets that no test is sure to tell apart, each with more than one goal."""
        if not self._table.varies:
            by_twin: dict[int, list[int]] = {}
            for secret, twin in enumerate(self.twins):
                by_twin.setdefault(twin, []).append(secret)
            yield from (g for g in by_twin.values() if len({self._goals[s] for s in g}) > 1)
            return
        named = 0
        for secret in range(len(self._goals)):
            clock.check_deadline()
            others = self._other_goals(secret) & self._alike_to(secret)
            if others and not named >> secret & 1:
                group = []
                while others:
                    group.append(other := (others & -others).bit_length() - 1)
                    others &= self._alike_to(other) & ~(1 << other)
                named |= bits_of(group)
                yield sorted([secret, *group])

    def _other_goals(self, secret: int) -> int:
        return ~self._with_goal[self._goals[secret]]

    @cached_property
    def _with_goal(self) -> dict[Hashable, int]:
        with_goal: dict[Hashable, int] = {}
        for secret, goal in enumerate(self._goals):
            with_goal[goal] = with_goal.get(goal, 0) | 1 << secret
        return with_goal

    def _alike_to(self, secret: int) -> int:
        """The secrets that share an answer with this one in every test."""
        if secret not in self._alike:
            alike, row = (1 << len(self._goals)) - 1, self._table.row(secret)
            for test, sharing in self._sharing_an_answer.items():
                alike &= sharing[row[test]]
            self._alike[secret] = alike
        return self._alike[secret]

    @cached_property
    def _sharing_an_answer(self) -> dict[int, dict[int, int]]:
        """By test and by a cell's code: the secrets that may give one of that cell's answers."""
        table, found = self._table, {}
        for test in self._tests:
            with_code: dict[int, list[int]] = {}
            for secret, code in enumerate(table.column(test)):
                with_code.setdefault(code, []).append(secret)
            giving = [0] * len(table.names[test])
            for code, secrets in with_code.items():
                members = bits_of(secrets)
                for answer in table.answers(test, code):
                    giving[answer] |= members
            found[test] = sharing = dict.fromkeys(with_code, 0)
            for code in with_code:
                for answer in table.answers(test, code):
                    sharing[code] |= giving[answer]
        return found


def bits_of(secrets: Sequence[int]) -> int:
    bits = bytearray(max(secrets) // 8 + 1)
    for secret in secrets:
        bits[secret >> 3] |= 1 << (secret & 7)
    return int.from_bytes(bits, "little")
