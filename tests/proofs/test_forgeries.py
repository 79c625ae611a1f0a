"""False proofs, each of which breaks just one of the checker's conditions."""

import math

import pytest

import games
from minimax import (
    AllParts,
    Chance,
    Game,
    HigherLower,
    LastMoveWins,
    Lives,
    MinimaxError,
    Next,
    Parts,
    Price,
    ProofError,
    WinLose,
    solve,
)
from minimax.checker import check_proof
from minimax.model.game import rules_of
from minimax.model.proofs import Claim, GeneralProof, IntervalClaim, LineProof, Says

TEN = games.guess(10)  # whose value is 16
BEST = [7, 3, 1, 5, 9]
PAIRS = [(7, 8, 7, []), (9, 10, 9, [])]
MIDPOINTS = [5, 2, 3, 8, 6, 9]  # which pays 22


@pytest.mark.parametrize(
    ("game", "value", "strategy", "claims", "message"),
    [
        (TEN, 22, MIDPOINTS, [*PAIRS, (7, 10, 16, [1, 2])], "Claim 3, the last"),
        (TEN, 22, MIDPOINTS, [], "No claim shows a cost of 22"),
        (TEN, 22, MIDPOINTS, [*PAIRS, (7, 10, 22, [1, 2])], "Claim 3.*the probe 7"),
        (TEN, 22, MIDPOINTS, [(1, 1, 22, [])], "Claim 1"),
        (TEN, 22, MIDPOINTS, [(22, 23, 22, [])], "Claim 1.*no such interval"),
        (TEN, 22, MIDPOINTS, [(7, 8, 22, [2]), (9, 10, 22, [1])], "Claim 1.*before it"),
        (TEN, 22, MIDPOINTS, [(7, 10, 22, [0])], "Claim 1.*before it"),
        (TEN, 22, MIDPOINTS, [*PAIRS, (7, 10, 16, [1, 2]), (6, 7, 22, [3])], "Claim 4.*within"),
        (TEN, 22, MIDPOINTS, [*PAIRS, (7, 10, 16, [1, 2]), (6, 10, 22, [3])], "the probe 7"),
        (TEN, 9, BEST, PAIRS, "pays 9 at most is false"),
        (TEN, 9, [7, 3, 1, 5], PAIRS, r"no probe that can be made in State\(8, 10\)"),
        (TEN, 9, [0, *BEST], PAIRS, "no probe that can be made"),
        (TEN, 16, [*BEST, 1], [*PAIRS, (7, 10, 16, [1, 2])], "more probes"),
        (games.guess(costs=[1, 5]), 5, [2], [(1, 2, 5, [])], "the probe 1"),
        (games.guess(costs=[5, 1]), 5, [1], [(1, 2, 5, [])], "the probe 2"),
        (games.guess(lower=[9, 5], higher=[1, 9]), 5, [2], [(1, 2, 5, [])], "the probe 1"),
        (games.guess(lower=[9, 1], higher=[5, 9]), 5, [1], [(1, 2, 5, [])], "the probe 2"),
        (games.guess(costs=[math.inf, 3]), 0, [1], [], "at most is false"),
        (games.bisect(3, untestable=[1]), 2, [2], [(1, 2, 2, [])], "is over there"),
        (games.bisect(costs=[9, -9, 1]), 9, [1, 2], [(1, 2, 9, [])], "unlike this game"),
        (TEN.replace(maximize=True), 16, BEST, [*PAIRS, (7, 10, 16, [1, 2])], "unlike this game"),
        (
            games.guess(10, prior="uniform"),
            16,
            BEST,
            [*PAIRS, (7, 10, 16, [1, 2])],
            "unlike this game",
        ),
        (TEN.replace(final=1), 16, BEST, [*PAIRS, (7, 10, 16, [1, 2])], "at most is false"),
        (TEN.replace(final=-1), 16, BEST, [*PAIRS, (7, 10, 16, [1, 2])], "the last"),
        (Game(1, 2, HigherLower(), lambda *_: 1), 1, [1], [(1, 2, 1, [])], "unlike this game"),
        (
            Game(1, 2, Lives(HigherLower(), 1, "lower"), Price(1)),
            1,
            [1],
            [(1, 2, 1, [])],
            "unlike this",
        ),
        (TEN.replace(final=lambda _: 0), 16, BEST, [*PAIRS, (7, 10, 16, [1, 2])], "unlike this"),
        (TEN.replace(final=math.inf), math.inf, BEST, PAIRS, "the last"),
        (Game(3, 4, HigherLower(), Price(1)), 1, [3], [(2, 4, 1, [])], "no such interval"),
        (games.guess(costs=[9, 9, 1, 1]), 10, [3, 1], [(1, 2, 9, []), (3, 4, 10, [1])], "within"),
        (Game(1, 2, HigherLower(), Price(0.5)), 0, [1], [], "is a float"),
    ],
)
def test_on_a_line(game, value, strategy, claims, message):
    with pytest.raises(ProofError, match=message):
        check_proof(
            rules_of(game), LineProof(value, strategy, [IntervalClaim(*claim) for claim in claims])
        )


def game(rows, **terms):
    return Game.from_moves("a", lambda state: rows.get(state, {}).items(), **terms)


def both(state, amount, move, rank=0):
    return [(state, "achieves", amount, rank, move), (state, "cannot beat", amount, rank)]


TWO_WAYS = {"a": {"dear": Next("end", cost=5), "cheap": Next("end", cost=2)}}
ANSWERS = {"a": {"ask": {0: Next("end", cost=5), 1: Next("end", cost=1)}}}
LOOP = {"a": {"wait": "b", "pay": Next("end", cost=5)}, "b": {"wait": "a"}}
PASSING = {"a": {"pass": "a"}}
ROUND = {"a": {"on": Next("b", cost=1)}, "b": {"on": Next("a", cost=-1)}}
EXIT = {"a": {"on": "b", "pay": Next("end", cost=5)}}
CHAIN = {"a": {"on": "b"}, "b": {"on": "end"}}
DICE, DUEL = {"objective": Chance()}, {"players": 2, "objective": WinLose()}

FORGERIES = {
    "another value than the claims'": (game(TWO_WAYS), 1, both("a", 2, "cheap")),
    "no strategy": (game(TWO_WAYS), 1, [("a", "cannot beat", 1, 0)]),
    "no bound": (game(TWO_WAYS), 5, [("a", "achieves", 5, 0, "dear")]),
    "a better move is left out": (game(TWO_WAYS), 5, both("a", 5, "dear")),
    "the move costs more": (game(TWO_WAYS), 1, both("a", 1, "cheap")),
    "there is no such move": (game(TWO_WAYS), 1, both("a", 1, "free")),
    "only the best answer is counted": (game(ANSWERS), 1, both("a", 1, "ask")),
    "a mean that is too low": (game(ANSWERS, **DICE), 2, both("a", 2, "ask")),
    "a mean that is too high": (game(ANSWERS, **DICE), 4, both("a", 4, "ask")),
    "a claim is missing": (game(CHAIN, final=3), 0, both("a", 0, "on")),
    "a claim is missing from a mean": (game(CHAIN, final=3, **DICE), 0, both("a", 0, "on")),
    "a false claim further down": (
        game(CHAIN, final=3),
        0,
        both("a", 0, "on", 1) + both("b", 0, "on"),
    ),
    "a claim on an end": (
        game(CHAIN, final=3),
        0,
        [*both("a", 0, "on", 2), *both("b", 0, "on", 1), *both("end", 0, "on")],
    ),
    "a strategy that never ends": (game(LOOP), 0, both("a", 0, "wait") + both("b", 0, "wait")),
    "the same, with ranks": (game(LOOP), 0, both("a", 0, "wait", 1) + both("b", 0, "wait")),
    "the same, with dice": (game(LOOP, **DICE), 0, both("a", 0, "wait") + both("b", 0, "wait")),
    "better than endless play": (
        game(LOOP, endless=3),
        0,
        both("a", 0, "wait") + both("b", 0, "wait"),
    ),
    "endless play is overlooked": (
        game(LOOP, endless=3),
        5,
        [*both("a", 5, "pay"), ("b", "cannot beat", 5, 0)],
    ),
    "the same, with dice too": (
        game(LOOP, endless=3, **DICE),
        5,
        [*both("a", 5, "pay"), ("b", "cannot beat", 5, 0)],
    ),
    "endless paying": (game(ROUND, endless=0), 1, both("a", 1, "on") + both("b", 0, "on")),
    "a win by passing": (
        game(PASSING | {"a": {"pass": Next("a", again=True)}}, **DUEL),
        1,
        both("a", 1, "pass"),
    ),
    "a draw that favours a side": (game(PASSING, players=2, endless=1), 0, both("a", 0, "pass")),
    "a retry that is called lost": (
        game(
            {"a": {"on": "b", "pay": Next("end", cost=5)}, "b": {"try": {0: "b", 1: "end"}}}, **DICE
        ),
        5,
        [*both("a", 5, "pay", 1), ("b", "cannot beat", math.inf, 0)],
    ),
    "a forbidden move": (
        game({"a": {"x": Next("end", cost=math.inf), "y": "end"}}),
        0,
        both("a", 0, "x"),
    ),
    "a dead end": (game({"a": {"x": "b"}, "b": {"stay": "b"}}), 0, both("a", 0, "x")),
    "the turn is not passed": (game(CHAIN, **DUEL), 1, both("a", 1, "on", 1) + both("b", 1, "on")),
    "a part is left out": (
        game({"a": {"cut": Parts(1, 2)}}, final=1, objective=AllParts()),
        1,
        both("a", 1, "cut"),
    ),
    "a false Grundy number": (
        game(CHAIN, players=2, objective=LastMoveWins()),
        2,
        [("a", "equals", 2, 1), ("b", "equals", 1, 0)],
    ),
    "a free loop of two players that is called a gain": (
        game({"a": {"wait": Next("a", again=True)}}, players=2, **DICE),
        1,
        both("a", 1, "wait"),
    ),
    "a draw by waiting is overlooked": (
        game({"a": {"wait": Next("a", again=True), "pay": Next("end", cost=-1)}}, players=2),
        -1,
        both("a", -1, "pay"),
    ),
    "a second move is taken for the rival's": (
        game({"a": {"on": Next("end", again=True)}}, players=2, final=1),
        -1,
        both("a", -1, "on"),
    ),
    "ranks that rise and fall hide a step that costs": (
        game({"a": {"on": Next("b", cost=1)}, "b": {"on": Next("a", cost=-1)}}, endless=0),
        0,
        both("a", 0, "on", 1) + both("b", -1, "on"),
    ),
    "endless gain is called lost": (
        game(EXIT | {"b": {"farm": Next("b", cost=-1)}}, endless=0),
        5,
        [*both("a", 5, "pay", 1), ("b", "cannot beat", math.inf, 0)],
    ),
    "the same, with a cost on the way": (
        game(EXIT | {"b": {"x": Next("c", cost=-9)}, "c": {"x": Next("b", cost=1)}}, endless=0),
        5,
        [
            *both("a", 5, "pay", 2),
            ("b", "cannot beat", math.inf, 1),
            ("c", "cannot beat", math.inf, 0),
        ],
    ),
    "a game that is called lost as a whole": (
        game({"a": {"on": "b"}, "b": {"on": "a"}}),
        math.inf,
        [("a", "cannot beat", math.inf, 0), ("b", "cannot beat", math.inf, 0)],
    ),
    "a mean that ignores the weights": (
        game({"a": {"ask": {0: Next("end", cost=6, weight=2), 1: "end"}}}, **DICE),
        3,
        both("a", 3, "ask"),
    ),
    "parts that cost nothing": (
        game({"a": {"cut": Next(Parts(1, 2), cost=4)}}, objective=AllParts()),
        0,
        both("a", 0, "cut"),
    ),
    "Grundy numbers that are added": (
        game(
            {"a": {"cut": Parts("b", "b")}, "b": {"on": "end"}}, players=2, objective=LastMoveWins()
        ),
        0,
        [("a", "equals", 0, 1), ("b", "equals", 1, 0)],
    ),
    "endless play is given to the wrong player": (
        game({"a": {"on": "b"}, "b": {"wait": Next("b", again=True)}}, players=2, endless=1),
        -1,
        both("a", -1, "on", 1) + both("b", 1, "wait"),
    ),
    "only the strategy of a mean has a gap": (
        game(CHAIN, final=3, **DICE),
        0,
        [*both("a", 0, "on", 1), ("b", "cannot beat", 0, 0)],
    ),
    "a forbidden move is left out of the bound": (
        game({"a": {"x": {0: Next("end", cost=math.inf), 1: "end"}, "y": Next("end", cost=2)}}),
        0,
        both("a", 0, "x"),
    ),
    "Grundy numbers in a circle": (
        game({"a": {"on": "b"}, "b": {"on": "a"}}, players=2, objective=LastMoveWins()),
        1,
        [("a", "equals", 1, 0), ("b", "equals", 0, 0)],
    ),
}


def proof_of(value, given):
    claims = [
        Claim(number, repr(state), Says(says), amount, rank, *map(repr, move))
        for number, (state, says, amount, rank, *move) in enumerate(given, 1)
    ]
    return GeneralProof(value, claims)


@pytest.mark.parametrize("name", FORGERIES)
def test_in_general(name):
    rules, value, given = FORGERIES[name]
    with pytest.raises(ProofError, match=r"Claim \d|No claim"):
        check_proof(rules_of(rules), proof_of(value, given))


FARM = {"a": {"farm": Next("a", cost=-1), "x": Next("end", cost=5)}}
ONE_MOVE = {"a": {"x": "end"}}
NIM = {"players": 2, "objective": LastMoveWins()}
BROKEN_GAMES = [
    (game(FARM), 5, both("a", 5, "x")),
    (game(FARM, **DICE), 5, both("a", 5, "x")),
    (game(ONE_MOVE, final=lambda _: 7, **DUEL), -7, both("a", -7, "x")),
    (game(ONE_MOVE, final=lambda _: False, **DUEL), 0, both("a", 0, "x")),
    (game({"a": {"x": Next("end", cost=1)}}, final=0, **DUEL), 1, both("a", 1, "x")),
    (game({"a": {"x": Next("end", again=True)}}), 0, both("a", 0, "x")),
    (game({"a": {"x": Parts("b", "c")}}), 0, both("a", 0, "x")),
    (game({"a": {"x": Next("end", cost=3)}}, **NIM), 1, [("a", "equals", 1, 0)]),
    (game({"a": {"x": Next("end", again=True)}}, **NIM), 1, [("a", "equals", 1, 0)]),
]


@pytest.mark.parametrize(("rules", "value", "given"), BROKEN_GAMES)
def test_a_game_that_breaks_the_rules_has_no_proof(rules, value, given):
    with pytest.raises(MinimaxError):
        solve(rules, "table")
    with pytest.raises(MinimaxError, match=r"breaks the rules|final must be"):
        check_proof(rules_of(rules), proof_of(value, given))


def test_two_states_with_one_name_are_each_checked():
    class Place:
        def __repr__(self):
            return "here"

    near, far = Place(), Place()
    rows = {"a": {"ask": {0: near, 1: far}}, near: {"on": "end"}, far: {"on": Next("end", cost=9)}}
    claims = [
        Claim(1, "here", Says.ACHIEVES, 0, 0, "'on'"),
        Claim(2, "here", Says.CANNOT_BEAT, 0, 0),
    ]
    claims += [
        Claim(3, "'a'", Says.ACHIEVES, 0, 1, "'ask'"),
        Claim(4, "'a'", Says.CANNOT_BEAT, 0, 1),
    ]
    with pytest.raises(ProofError, match="Claim 1"):
        check_proof(rules_of(game(rows)), GeneralProof(0, claims))
    with pytest.raises(ProofError, match="repr"):
        solve(game(rows)).proof()
