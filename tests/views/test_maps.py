"""The table of a game that has no interval, and other axes for one that has."""

import re
import runpy
from dataclasses import dataclass
from io import BytesIO
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest
from PIL import Image

import games
from minimax import Game, InputError, RuleError, State, WinLose, solve
from minimax.api.strategy import subject_of
from minimax.views import look, paint
from minimax.views.subject import Layout
from minimax.views.table import Table, cells_of
from tests.formats.test_formats import svg_texts
from tests.support.small_games import change, tic_tac_toe
from tests.views.test_table import rows_of

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def recipe(name):
    return runpy.run_path(str(Path(__file__).parents[2] / "examples" / f"{name}.py"))[name]


def table_of(solution, **layout):
    return Table(cells_of(subject_of(solution)), Layout(**layout))


def meanings(table):
    """By (x, y, panel): what the legend says of the colour there."""
    (painted,) = table.paints(has_texts=False)
    meaning_of = {colour: meaning for meaning, colour in painted.legend}
    axes = table.x, table.y, table.panel
    return {
        tuple(axis.keys[axis.places[cell]] for axis in axes): meaning_of[painted.fill(cell)]
        for cell in range(len(table.indices))
    }


def texts_in(solution, **options):
    return svg_texts(solution.picture("table", **options).svg.encode())


class TestFamousPictures:
    def test_wythoffs_two_rays(self):
        table = table_of(solve(recipe("wythoff")(13)))
        lost = {(x, y) for (x, y, _), meaning in meanings(table).items() if "loses" in meaning}
        rays = {(0, 0), (1, 2), (3, 5), (4, 7), (6, 10), (8, 13)}
        assert lost == rays | {(y, x) for x, y in rays}
        assert (table.x.name, table.y.name, len(table.indices)) == ("left", "right", 14 * 14)

    def test_pigs_boundary(self):
        solution = solve(games.pig(16, sides=3), exact=False)
        drawn = meanings(table_of(solution, where={1: 6}))
        assert set(drawn.values()) == {"roll", "hold"}
        assert drawn == {(x, y, 0): solution.move((x, 6, y)) for x, y, _ in drawn}

    def test_blackjacks_chart(self):
        table = table_of(solve(recipe("blackjack")(), exact=False))
        drawn = meanings(table)

        def stands_from(soft):
            rows = [
                [t for t in range(12, 22) if drawn[d, t, soft] == "stand"] for d in range(2, 12)
            ]
            return [min(row) for row in rows]

        assert stands_from(False) == [13, 13, 12, 12, 12, 17, 17, 17, 17, 17]
        assert stands_from(True) == [18] * 7 + [19] * 3
        assert table.remarks == ["Not on the map: 'start' and 'over'."]


@pytest.mark.parametrize("size", [20, 80], ids=["squares", "an image"])
def test_the_pixels_show_who_wins(size, tmp_path):
    def moves(heaps):
        x, y = heaps
        if x:
            yield "left", (x - 1, y)
        if y:
            yield "down", (x, y - 1)
        if 0 < x < size // 2:  # so that nearly all lost states lie on the right
            yield "all", (0, 0)

    solution = solve(Game.from_moves((size, size), moves, players=2, objective=WinLose()))
    solution.draw(tmp_path / "m.png", view="table", title="", caption=False)
    pixels = np.asarray(Image.open(BytesIO((tmp_path / "m.png").read_bytes())).convert("RGB"))
    dark = (pixels == list(bytes.fromhex(paint.RESULTS[-1][1][1:]))).all(axis=2)
    pale = (pixels == list(bytes.fromhex(paint.RESULTS[1][1][1:]))).all(axis=2)
    lost = [row.state for row in solution.states() if row.value < 0]
    assert dark.sum() / (dark | pale).sum() == pytest.approx(len(lost) / (size + 1) ** 2, abs=0.05)
    assert np.nonzero(dark)[1].mean() > 1.2 * np.nonzero(pale)[1].mean()


def test_colours_differ_in_grey_print():
    def grey(colour):
        return np.dot(list(bytes.fromhex(colour[1:])), (0.3, 0.59, 0.11))

    for colours in [*look.DISTINCT, paint.NO_MOVE[1]], [c for _, c in paint.RESULTS.values()]:
        assert min(abs(grey(a) - grey(b)) for a, b in combinations(colours, 2)) > 15


def test_a_number_gives_a_strip_of_moves_or_values():
    solution = solve(change(12))
    table = table_of(solution)
    assert (table.x.keys, len(table.y.keys), table.show) == (range(13), 1, "move")
    for show, ask in ("move", solution.move), ("value", solution.value_of):
        table = table_of(solution, show=show)
        shown = {x: text for x, (text, _) in zip(table.x.places, table.texts(), strict=True)}
        assert shown == {x: "" if ask(x) is None else str(ask(x)) for x in range(13)}
    assert {"no move", "1", "10", "state"} <= set(texts_in(solution))


def test_a_third_field_gives_the_panels_and_many_are_cut():
    assert {"state[2] = 0", "state[2] = 4"} <= set(texts_in(solve(games.pig(5))))
    with pytest.warns(UserWarning, match="first 12 of 19 panels"):
        assert len(table_of(solve(games.pig(20), exact=False)).panel.keys) == 12


def test_other_states_need_axes_and_functions_give_them():
    solution = solve(tic_tac_toe())
    with pytest.raises(InputError, match="'XO..X...O' need x and y"):
        table_of(solution)

    def marks(board):
        return 9 - board.count(".")

    with pytest.raises(InputError, match=r"states '.{9}' and '.{9}' fall on one cell, with the"):
        table_of(solution, x=marks)
    table = table_of(solution, x=marks, y=lambda board: board, where=lambda b: marks(b) < 6)
    assert (table.x.name, table.y.name, table.x.keys) == ("marks", "", range(4, 6))


def test_an_interval_takes_other_axes_and_keeps_its_own():
    solution = solve(games.guess(6))
    table = table_of(solution, x="lo", y=lambda state: state.hi - state.lo, show="value")
    for x, y, value in zip(table.x.places, table.y.places, table.values, strict=True):
        assert value == solution.value_of(State(int(x) + 1, int(x + y) + 1))
    assert table_of(solution, show="move").triangle
    assert "2 eggs" not in texts_in(solve(games.eggs(5)), where={"extra": (1, None)})


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"x": "mine"}, InputError, "x: the states have no field 'mine'"),
        ({"y": 3}, InputError, "no field 3. Use 0, 1, 2"),
        ({"where": {1: 1}}, InputError, r"No state has state\[1\] = 1. There are: 0, "),
        ({"where": lambda state: False}, InputError, "No state"),
        ({"where": "1=3"}, InputError, "where maps fields"),
        ({"show": "values"}, InputError, "Did you mean 'value'"),
        ({"x": lambda state: 1 // state[0]}, RuleError, r"\(0, 0, 0\).*ZeroDivisionError"),
        ({"x": list}, InputError, "hashables"),
        ({"showing": "move"}, TypeError, "Did you mean 'show'"),
    ],
)
def test_what_is_refused(options, error, message):
    with pytest.raises(error, match=message):
        solve(games.pig(4)).picture("table", **options)


class TestCsv:
    def test_a_column_for_each_field(self, tmp_path):
        solution = solve(games.pig(4))
        rows = rows_of(solution, tmp_path)
        assert list(rows[0]) == ["state_0", "state_1", "state_2", "value", "move"]
        assert [list(row.values()) for row in rows] == [
            [*map(str, state), str(value), move or ""] for state, value, move in solution.states()
        ]
        assert {row["state_1"] for row in rows_of(solution, tmp_path, where={1: 2})} == {"2"}

    @pytest.mark.parametrize("is_named_tuple", [True, False])
    def test_names_that_clash_text_and_states_of_another_shape(self, tmp_path, is_named_tuple):
        class Named(NamedTuple):
            value: int
            name: str

        @dataclass(frozen=True)
        class Record:
            value: int
            name: str

        kind = Named if is_named_tuple else Record

        def moves(state):
            if state != "end":
                yield "on", kind(state.value - 1, "a,b") if state.value else "end"

        rows = rows_of(solve(Game.from_moves(kind(1, "=x"), moves, cost=1)), tmp_path)
        assert list(rows[0]) == ["state_value", "name", "state", "value", "move"]
        assert [list(row.values()) for row in rows] == [
            ["1", "'=x", "", "2", "on"],
            ["0", "a,b", "", "1", "on"],
            ["", "", "end", "0", ""],
        ]

    def test_it_has_no_axes(self, tmp_path):
        with pytest.raises(InputError, match="no use for x"):
            rows_of(solve(games.pig(4)), tmp_path, x=0)


class TestTheCommandLine:
    def test_flags(self, cli, tmp_path):
        words = "draw pig goal=6 --view table --x 2 --y 0 --where 1=2 --show value -o m.svg"
        assert cli(words, "--title", "<b> & $x$", "--no-caption").returncode == 0
        texts = svg_texts((tmp_path / "m.svg").read_bytes())
        assert {"<b> & $x$", "state[2]", "state[0]"} <= set(texts)
        assert not [text for text in texts if "in each state" in text]
        assert "NAME=VALUE" in cli("draw pig --view table --where 1 -o m.svg").stderr

    def test_a_sweep_of_two_parameters(self, cli, tmp_path):
        printed = cli("solve eggs floors=9..10 eggs=0..2").stdout.splitlines()
        assert [line.split()[:3] for line in printed[::3]] == [
            ["floors", "eggs", "value"],
            ["9", "2", "4"],
            ["10", "2", "4"],
        ]
        cli("draw eggs floors=1..8 eggs=0..7 -o s.csv")
        header, *rows = (tmp_path / "s.csv").read_text().splitlines()
        assert (header, len(rows)) == ("floors,eggs,value,move", 64)
        for floors, eggs, value, move in (row.split(",") for row in rows[1::8] + rows[2::8]):
            solution = solve(games.eggs(int(floors), int(eggs)))
            assert (value, move) == (str(solution.value), str(solution.move()))
        assert rows[0] == "1,0,inf,"

    @pytest.mark.parametrize(("eggs", "text"), [("1..3", "eggs = 2"), ("0..7", "lost")])
    def test_it_is_drawn_as_lines_or_as_a_map(self, cli, tmp_path, eggs, text):
        cli(f"draw eggs floors=1..9 eggs={eggs} -o s.svg")
        assert text in svg_texts((tmp_path / "s.svg").read_bytes())

    def test_three_parameters_are_too_many(self, cli):
        result = cli("solve parallel n=1..3 workers=1..2 round_cost=1..2")
        assert re.search("one or two parameters", result.stderr)


def test_many_ends_of_another_shape_leave_the_fields():
    def moves(state):
        if isinstance(state, tuple):
            yield from ((end, f"{end} {state}") for end in ("bank", "bust"))
            yield from [("on", (state[0] - 1, state[1] ^ 1))] * (state[0] > 0)

    table = table_of(solve(Game.from_moves((3, 0), moves, cost=1)))
    assert (table.x.name, table.y.name, len(table.indices)) == ("state[0]", "state[1]", 4)


def test_from_a_later_state_values_are_still_those_of_value_of(tmp_path):
    moves = {0: {"a": 1, "b": 3}, 3: {"a": 2}, 1: {"a": 4}, 4: {"a": 2}, 2: {"a": 5}, 5: {"a": 2}}
    terms = {"players": 2, "objective": WinLose(), "endless": 1}
    solution = solve(Game.from_moves(0, lambda state: moves[state].items(), **terms))
    for row in rows_of(solution, tmp_path, state=1):
        assert int(row["value"]) == solution.value_of(int(row["state"]))


def test_a_long_strip_is_folded_and_words_are_left_off_it():
    def pay(owed):
        return [] if owed == "paid" else [(c, owed - c or "paid") for c in (7, 1) if c <= owed]

    solution = solve(Game.from_moves(300, pay, cost=1))
    drawn = meanings(table := table_of(solution))
    assert {x + y: name for (x, y, _), name in drawn.items()} == {
        owed: str(solution.move(owed)) for owed in range(1, 301)
    }
    assert (len(table.y.keys), table.remarks) == (6, ["Not on the map: 'paid'."])


def test_a_slice_says_what_is_fixed():
    assert table_of(solve(games.pig(4)), where={"state_1": "2"}).remarks == [
        "Only where state[1] = 2."
    ]


def test_sets_of_secrets_are_refused_before_they_are_listed(tune):
    solution = solve(games.mastermind(pegs=2, colours=3))
    tune(max_listed_states=1)
    with pytest.raises(InputError, match="need x and y"):
        solution.picture("table")
