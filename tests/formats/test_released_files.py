"""A game of a released kind gives the same files as it did in version 1.0."""

from fractions import Fraction
from pathlib import Path

import pytest

import games
from minimax import AllParts, Game, Threshold, solve

GAMES = {
    "guess": games.guess(4),
    "prior": games.bisect(prior=[1, 2, Fraction(1, 2), 0], labels=["a", "b", "c", "d"]),
    "eggs": games.eggs(3, 2),
    "ends": games.ends([1, 5, 233, 7, 3]),
    "parts": Game(1, 3, Threshold(), [2, 3], objective=AllParts()),
}


@pytest.mark.parametrize(
    "stored", sorted(Path(__file__).with_name("released").iterdir()), ids=lambda path: path.name
)
def test_the_same_bytes(tmp_path, stored):
    solve(GAMES[stored.stem]).draw(tmp_path / stored.name)
    assert (tmp_path / stored.name).read_bytes() == stored.read_bytes()
