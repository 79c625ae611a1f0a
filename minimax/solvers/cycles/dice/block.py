"""Some nodes of an arena that are solved together, as arrays."""

import dataclasses
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from minimax.solvers.cycles import graphs
from minimax.solvers.cycles.graphs import Array


@dataclass(frozen=True, eq=False)
class Block:
    """The player to move always wants more here: costs have been turned into gains.

    Nodes, moves and answers are numbered from 0. Moves are sorted by their node, and answers by
    their move. An answer that leaves the block has the target ``size``. Amounts are floats, or
    fractions held as objects.
    """

    # By node
    nodes: Array  # its number in the arena
    endless: Array | None  # what endless play is worth there; None if it loses
    # By move
    moves: Array  # its number in the arena
    owner: Array
    # By answer
    move_of: Array
    target: Array
    chance: Array
    gain: Array
    passes_turn: Array
    exit_value: Array  # the value where it leaves the block, for the player to move there; else 0

    @property
    def size(self) -> int:
        return len(self.nodes)

    @cached_property
    def source(self) -> Array:
        """The node of each answer."""
        return self.owner[self.move_of]

    @cached_property
    def is_inside(self) -> Array:
        return self.target < self.size

    @cached_property
    def has_rival(self) -> bool:
        return bool(self.passes_turn.any())

    @cached_property
    def is_free(self) -> Array:
        """Whether a move neither costs nor gains, whatever the answer."""
        return ~self.any_answer(self.gain != 0)

    @cached_property
    def may_leave(self) -> Array:
        return self.any_answer(~self.is_inside)

    @cached_property
    def _first_move(self) -> Array:
        return np.searchsorted(self.owner, np.arange(self.size))

    @cached_property
    def _first_answer(self) -> Array:
        return np.searchsorted(self.move_of, np.arange(len(self.moves)))

    # ---- From answers to moves, and from moves to nodes

    def any_answer(self, flags: Array) -> Array:
        return np.logical_or.reduceat(flags, self._first_answer)

    def sum_of_answers(self, amounts: Array) -> Array:
        return np.add.reduceat(amounts, self._first_answer)

    def mean(self, amounts: Array) -> Array:
        return self.sum_of_answers(self.chance * amounts)

    def first_move(self, flags: Array) -> Array:
        """Each node's first move that is flagged; or, where none is, the number of moves."""
        count = len(self.moves)
        return np.minimum.reduceat(np.where(flags, np.arange(count), count), self._first_move)

    def best_move(self, scores: Array) -> Array:
        """Each node's first move with the highest score."""
        return self.first_move(scores == np.maximum.reduceat(scores, self._first_move)[self.owner])

    def flags(self, policy: Array) -> Array:
        """Whether each move is the policy's."""
        return policy[self.owner] == np.arange(len(self.moves))

    def rests(self, values: Array, exit_values: Any) -> Array:
        """The value that follows each answer, as the player who moved sees it."""
        rests = np.where(self.is_inside, values.take(self.target, mode="clip"), exit_values)
        if self.has_rival:
            np.negative(rests, out=rests, where=self.passes_turn)
        return rests

    def edges(self, moves: Array) -> tuple[Array, Array]:
        """The sources and targets of the flagged moves' answers. Every exit is node ``size``."""
        kept = moves[self.move_of]
        return self.source[kept], self.target[kept]

    def components(self, moves: Array) -> Array:
        return graphs.components(self.size + 1, *self.edges(moves))

    # ---- Blocks derived from this one

    def only(self, moves: Array) -> "Block":
        """A block of only the flagged moves and their nodes. They must lead to no dropped node."""
        kept = np.zeros(self.size + 1, dtype=bool)
        kept[self.owner[moves]] = kept[self.size] = True
        numbers, answers = np.cumsum(kept) - 1, moves[self.move_of]
        return Block(
            self.nodes[kept[:-1]],
            None if self.endless is None else self.endless[kept[:-1]],
            self.moves[moves],
            numbers[self.owner[moves]],
            (np.cumsum(moves) - 1)[self.move_of[answers]],
            numbers[self.target[answers]],
            *(amounts[answers] for amounts in self._amounts()),
        )

    def with_stops(self, moves: Array) -> "Block":
        """A block of the flagged moves, plus a *stop* at each node: a last move that exits with 0.

        A stop has the number -1 in ``moves``.
        """
        size, answers = self.size, moves[self.move_of]
        owner = np.concatenate([self.owner[moves], np.arange(size)])
        stops = len(owner) - size + np.arange(size)
        move_of = np.concatenate([(np.cumsum(moves) - 1)[self.move_of[answers]], stops])
        by_owner = np.argsort(owner, kind="stable")
        move_of = np.argsort(by_owner)[move_of]
        by_move = np.argsort(move_of, kind="stable")
        columns = zip([self.target, *self._amounts()], [size, 1, 0, False, 0], strict=True)
        return Block(
            self.nodes,
            None,
            np.concatenate([self.moves[moves], np.full(size, -1)])[by_owner],
            owner[by_owner],
            move_of[by_move],
            *(np.append(old[answers], np.full(size, new))[by_move] for old, new in columns),
        )

    def for_each_player(self) -> "Block":
        """A block with every node twice: first with one player to move, and then with the other."""
        size, count = self.size, len(self.moves)
        copies = [self.target + size * self.passes_turn, self.target + size * ~self.passes_turn]
        return Block(
            np.tile(self.nodes, 2),
            None if self.endless is None else np.tile(self.endless, 2),
            np.tile(self.moves, 2),
            np.concatenate([self.owner, self.owner + size]),
            np.concatenate([self.move_of, self.move_of + count]),
            np.where(np.tile(self.is_inside, 2), np.concatenate(copies), 2 * size),
            *(np.tile(amounts, 2) for amounts in self._amounts()),
        )

    def in_floats(self) -> "Block":
        return dataclasses.replace(
            self,
            endless=None if self.endless is None else self.endless.astype(float),
            chance=self.chance.astype(float),
            gain=self.gain.astype(float),
            exit_value=self.exit_value.astype(float),
        )

    def _amounts(self) -> list[Array]:
        return [self.chance, self.gain, self.passes_turn, self.exit_value]
