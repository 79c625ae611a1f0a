"""Proofs as users make, read and store them."""

import enum
import json
import pickle
import re
from decimal import Decimal
from pathlib import Path

import pytest

import games
import minimax
from examples.chopsticks import chopsticks
from examples.tic_tac_toe import tic_tac_toe
from minimax import Game, InputError, Next, ProofError, TooLarge, solve, verify
from tests.support.graphs import Gloomy

STORED = Path(__file__).parent


@pytest.mark.parametrize(("n", "claims"), [(1, 0), (10, 3), (100, 61)])
def test_the_guessing_game_needs_few_claims(n, claims):
    assert repr(solve(games.guess(n)).proof()).endswith(f"by {claims} claims>")


@pytest.mark.parametrize(
    "game",
    [
        games.guess(12, costs=[Decimal(k) / 10 for k in range(12)], pay_for_hit=True),
        games.guess(8, prior="uniform"),
        games.eggs(10, 2),
        games.parallel(9, workers=3),
        games.travel(6),
        games.stones([1, 5, 233, 7]),
        games.kayles(9),
        games.race(5),
        games.peak(7),
        games.pig(6),
        games.mastermind(2, 3),
        games.mastermind(2, 3, prior="uniform"),
        tic_tac_toe(),
        chopsticks(),
    ],
    ids=repr,
)
def test_every_game_is_proved(game, tmp_path):
    solution = solve(game)
    proof = pickle.loads(pickle.dumps(solution.proof()))
    proof.save(tmp_path / "p.json")
    found = verify(game, tmp_path / "p.json")
    assert (found, type(found)) == (solution.value, type(solution.value))
    assert str(proof).endswith(".")


def test_the_words_use_the_games_labels_and_stay_text(tmp_path):
    proof = solve(games.bisect(labels=["<b>", "two\x1b", "c", "d"])).proof()
    assert "two\\x1b … c costs at least 1" in str(proof)
    proof.save(tmp_path / "p.svg")
    assert "&lt;b&gt;" in (tmp_path / "p.svg").read_text("utf-8")


def test_cut_offs_leave_most_of_a_board_unclaimed():
    assert len(solve(tic_tac_toe()).proof()._content.claims) < 5478 / 5


def test_states_of_a_class_are_named_alike_in_every_run(cli, tmp_path):
    (tmp_path / "mine.py").write_text(
        "import dataclasses, minimax\n"
        "@dataclasses.dataclass(frozen=True)\n"
        "class Hand:\n    cards: frozenset\n"
        "def game():\n"
        "    drop = lambda hand: [(card, Hand(hand.cards - {card})) for card in hand.cards]\n"
        "    return minimax.Game.from_moves(Hand(frozenset('abcd')), drop, cost=1)\n"
    )
    cli("prove mine.py:game -o p.json", env={"PYTHONHASHSEED": "1"})
    result = cli("verify mine.py:game --proof p.json", env={"PYTHONHASHSEED": "2"})
    assert result.stdout == "The proof holds: game has the value 4.\n"


def test_a_key_that_slipped_through_gets_no_proof(monkeypatch):
    monkeypatch.setattr("minimax.solvers.general.keys.KeyTest.run", lambda *_: None)
    rows = {"a": {"x": "b", "y": "c"}, "b": {"on": Next(0, cost=5)}, "c": {"on": Next(0, cost=1)}}
    game = Game.from_moves(
        "a", lambda s: rows.get(s, {}).items(), key=lambda s: s in ("b", "c") or s
    )
    assert solve(game).value == 5
    with pytest.raises(ProofError, match="Claim"):
        solve(game).proof()


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: solve(games.guess(costs=[0.5, 1.5])), ProofError, "0.5 is a float"),
        (lambda: solve(games.stones([0.5, 1.5])), ProofError, "is a float"),
        (lambda: solve(games.race(3), exact=False), ProofError, "without exact=False"),
        (lambda: solve(games.guess(3).replace(objective=Gloomy())), ProofError, "of your own"),
        (
            lambda: solve(games.mastermind(3, 4, prior=range(64)), time_limit=0),
            ProofError,
            "Time ran out",
        ),
        (
            lambda: solve(Game.from_moves(object(), lambda s: [("on", 0)] if s else [])),
            ProofError,
            "repr",
        ),
        (lambda: solve(chopsticks().replace(endless=1)), ProofError, "favours one of two"),
        (lambda: solve(games.bisect(10**18)), TooLarge, "5,000,000 positions"),
    ],
)
def test_what_cannot_be_proved_is_refused_with_the_reason(make, error, message, ticking):
    with pytest.raises(error, match=message):
        make().proof()


def test_a_proof_that_would_be_too_large_is_refused_early(monkeypatch, tune):
    tune(max_proof_answers=5_000)
    asked = []
    solution = solve(games.guess(120, prior="uniform"))
    monkeypatch.setattr(
        type(solution._policy), "value_of", lambda _, state: asked.append(state) or 1
    )
    with pytest.raises(TooLarge, match="5,000 answers"):
        solution.proof()
    assert len(asked) < 1000


@pytest.mark.parametrize(
    ("name", "game"), [("line", games.guess(10)), ("general", games.pig(4, 2))]
)
def test_stored_proofs_of_version_1_still_hold(name, game):
    assert verify(game, STORED / f"{name}_v1.json") == solve(game).value


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("line", lambda d: d.update(format="other"), "is not a proof"),
        ("line", lambda d: d.pop("version"), "the version is missing"),
        ("line", lambda d: d.update(value=16.0), "is a float"),
        ("line", lambda d: d.update(value="many"), "'many' is no number"),
        ("line", lambda d: d.update(form=[]), "unknown form"),
        ("line", lambda d: d.update(strategy=[True]), "strategy is no list of whole numbers"),
        ("line", lambda d: d["claims"][1].pop(), "in claim 2, there is no list of four"),
        ("line", lambda d: d["claims"][1].__setitem__(2, "inf"), "in claim 2"),
        ("general", lambda d: d["claims"][2].pop("rank"), "in claim 3, the rank is missing"),
        ("general", lambda d: d["claims"][2].update(says="__import__('os')"), "in claim 3"),
        ("general", lambda d: d["claims"][2].update(amount="1E+999999"), "[cC]laim"),
    ],
)
def test_a_damaged_file(name, change, message, tmp_path):
    change(document := json.loads((STORED / f"{name}_v1.json").read_text()))
    (tmp_path / "p.json").write_text(json.dumps(document))
    with pytest.raises(ProofError, match=message):
        verify(games.guess(10) if name == "line" else games.pig(4, 2), tmp_path / "p.json")


def test_a_later_version_and_a_missing_file(tmp_path):
    (tmp_path / "p.json").write_text('{"format": "interval-minimax proof", "version": 2}')
    for name, message in ("p.json", "Upgrade"), ("none.json", "Can't read"):
        with pytest.raises(InputError, match=message):
            verify(games.guess(10), tmp_path / name)


def test_the_commands(cli):
    assert cli("prove guess n=10 -o p.json").returncode == 0
    wrong = cli("verify guess n=11 --proof p.json")
    assert (wrong.returncode, wrong.stdout, "strategy" in wrong.stderr) == (2, "", True)
    assert "unknown suffix" in cli("prove guess n=10 -o p.html").stderr


def test_claims_are_numbered_without_gaps():
    proof = minimax.solve(games.mastermind(pegs=2, colours=3)).proof()
    numbers = [int(number) for number in re.findall(r"^(\d+)\. ", str(proof), re.MULTILINE)]
    assert numbers == list(range(1, len(proof._content.claims) + 1))


def test_the_words_explain_a_circle_only_where_there_is_one():
    assert "Play can come back" in str(minimax.solve(games.pig(goal=4)).proof())
    assert "Play can come back" not in str(minimax.solve(games.stones([1, 5, 2])).proof())


def test_a_free_game_needs_no_claims():
    assert "no price is negative" in str(minimax.solve(games.guess(costs=[0, 0, 0])).proof())


def test_text_is_named_by_its_letters():
    place = enum.StrEnum("Place", {"B": "b at 0x1"})
    rows = {"a": {"ask": {0: "b at 0x1", 1: place.B}}, place.B: {"on": minimax.Next("z", cost=1)}}
    game = minimax.Game.from_moves("a", lambda state: rows.get(state, {}).items())
    assert minimax.verify(game, minimax.solve(game).proof()) == 1


@pytest.mark.parametrize("value", ["1E+5000", "-1E+999999"])
def test_a_huge_value_is_a_false_proof(tmp_path, value):
    game, path = games.guess(10), tmp_path / "proof.json"
    minimax.solve(game).proof().save(path)
    path.write_text(path.read_text().replace('"value":16', f'"value":"{value}"'))
    with pytest.raises(minimax.ProofError, match=r"the last|exponent"):
        minimax.verify(game, path)


def test_a_proof_that_would_not_fit_in_memory_is_refused(monkeypatch):
    monkeypatch.setattr("minimax.solvers.proving.spare_memory", lambda: 10**6)
    with pytest.raises(minimax.TooLarge, match="needs about 24 MB"):
        minimax.solve(games.guess(20_000)).proof()
