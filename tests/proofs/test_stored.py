"""Proofs name states, so a built-in game must keep its own. A release wrote those in stored/."""

from pathlib import Path

import pytest

import games
import minimax

PRINTER = Path(__file__).parents[2] / "examples" / "printer.csv"
WORDS = ["crane", "slate", "trace", "crate", "react", "cater"]
MIXED_PLAY = {"goofspiel", "kuhn", "matrix"}  # which has no proof file
STORED_GAMES = {
    "bisect": games.bisect(n=6, untestable=[3], prior="uniform"),
    "diagnose": games.diagnose(PRINTER),
    "eggs": games.eggs(6, 2),
    "ends": games.ends([1, 5, 233, 7]),
    "guess": games.guess(5, prior="uniform"),
    "kayles": games.kayles(5),
    "mastermind": games.mastermind(2, 2),
    "parallel": games.parallel(5, workers=2),
    "peak": games.peak(6),
    "pig": games.pig(4, 3),
    "race": games.race(4),
    "stones": games.stones([1, 5, 233, 7]),
    "travel": games.travel(5),
    "wordle": games.wordle(WORDS),
}


@pytest.mark.parametrize("name", [name for name in games.__all__ if name not in MIXED_PLAY])
def test_the_stored_proof_of_a_built_in_game_still_holds(name):
    game, proof = STORED_GAMES[name], Path(__file__).parent / "stored" / f"{name}.json"
    assert minimax.verify(game, proof) == minimax.solve(game).value
