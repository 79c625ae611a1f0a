"""Matrices as people save them."""

from fractions import Fraction

import numpy as np
import pytest

import games
from minimax import InputError, equilibrium, read_matrix

GAINS = [[3, -1], [-2, 1]]
NAMED, NUMBERED = (["up", "down"], ["left", "right"]), ([1, 2], [1, 2])


@pytest.fixture
def read(tmp_path):
    def read_text(text, suffix=".csv", **options):
        (path := tmp_path / f"m{suffix}").write_text(text.replace(" / ", "\n"), "utf-8")
        return read_matrix(path, **options)

    return read_text


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("3,-1 / -2,1", NUMBERED),
        (" 3  −1 / –2  1", NUMBERED),
        ("My game /  / 3;-1 / -2;1,0 /  / Source: a book", NUMBERED),
        ("3.000000e+00 -1.000000e+00 / -2.000000e+00 1.000000e+00", NUMBERED),
        (",left,right / up,3,-1 / down,-2,1", NAMED),
        ("```csv / ,left,right / up,3,-1 / down,-2,1 / ```", NAMED),
        ("me,left,right / up,3,-1 / down,-2,1", NAMED),
        ("left,right / up,3,-1 / down,-2,1", NAMED),
        ("Gains,, / ,left,right / ,, / up,3,-1 / down,-2,1 / ,,", NAMED),
        (",,, / ,,left,right / ,up,3,-1 / ,down,-2,1", NAMED),
        ("| | left | right | / |---|--:|---| / | up | 3 | -1 | / | down | -2 | 1 |", NAMED),
        (',left,right / up,"(3, -3)","(-1, 1)" / down,"(-2, 2)","(1, -1)"', NAMED),
        (";left;right / up;3,7;-1,11 / down;-2, 12;1,9", NAMED),
        ("left,right / 3,-1 / -2,1", ([1, 2], NAMED[1])),
        ("# left right / 3 -1 / -2 1", ([1, 2], NAMED[1])),
        ("up,3,-1 / down,-2,1", (NAMED[0], [1, 2])),
        (",0,1 / 0,3,-1 / 1,-2,1", ([0, 1], [0, 1])),
        ("A\\B,10,20 / 5,3,-1 / 6,-2,1", ([5, 6], [10, 20])),
        (",2,many / 2,3,-1 / many,-2,1", (["2", "many"], ["2", "many"])),
    ],
)
def test_layouts(read, text, names):
    found = read(text)
    assert (found.rows, found.columns, found.gains) == (*names, GAINS)


@pytest.mark.parametrize(
    ("text", "gains"),
    [
        ("1,2,3", [[1, 2, 3]]),
        ("1 / 2", [[1], [2]]),
        ("7", [[7]]),
        ("0,1 / 1,0", [[0, 1], [1, 0]]),
        ("1/3,0.1 / 58%,-1/2", [[Fraction(1, 3), Fraction(1, 10)], [Fraction(58, 100), -0.5]]),
        ("1,5;2 / 3;4,25", [[1.5, 2], [3, 4.25]]),
    ],
)
def test_shapes_and_numbers(read, text, gains):
    assert read(text).gains == gains


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no numbers"),
        ("a,b / c,d", "has no numbers"),
        ("3,-1 / -2,", "row 2, column 2: the gain is blank"),
        ("3,-1,4 / -2,1", "row 2, column 3: the gain is blank"),
        ("3,-1,4 / x,1,2 / 0,0,0", "row 2, column 1: 'x' is no number"),
        (",-1,4 / -2,1,0 / 5,-7,2", "row 1, column 1: the gain is blank.*header=true"),
        ("n/a,1,4 / 2,1,0 / 5,-7,2", "row 1, column 1"),
        ("#DIV/0!,1,4 / 2,1,0 / 5,-7,2", "row 1, column 1"),
        (",a,b / x,, / y,3,0 / z,1,2", "row 2, column 'a': the gain is blank"),
        (",a,b / x,?,TBD / y,3,0 / z,1,2", r"row 2, column 'a': '\?' is no number"),
        ("3,-l / -2,1 / 0,0", "'-l' is no number"),
        ("strategy,L,R / 1,5,6 / 2,7,4", "may name the rows. Give names=true"),
        ("\tC\tD / C\t3,3\t0,5 / D\t5,0\t1,1", r"ambiguous. Write \(3, 3\) or 3.3"),
        (",L,R,Minimum / U,3,-1,-1 / D,-2,1,-2", "looks like a margin"),
        (",L,R,row min / U,3,-1,-1 / D,-2,1,-2 / col max,3,1,", "looks like a margin"),
        (f"1,2 / 3,1/{'9' * 5000}", "is no number"),
        ("3,-1 / inf,1", "infinite"),
        (",a,b / c,3,#DIV/0! / d,1,2", "spreadsheet's error"),
        (",a,a / c,3,1 / d,1,2", "'a' names two choices"),
        (",a,b / c,3,1 / ,1,2", "row 3, column 1: it has no name"),
        (",a,b,row min / c,3,1,1 / d,1,2,1", "looks like a margin"),
        (",a,b / c,3,1 / d,1,2 / Total,4,3", "looks like a margin"),
        (';a;b / c;"(3, 3)";"(0, 5)" / d;"(5, 0)";"(1, 1)"', "another sum"),
        ("0,1 / 3,-1 / -2,1", "counts from 0.*header=true"),
        ("bid,1,2 / 1,3,-1 / 2,-2,1", "may be a header.*header=true"),
    ],
)
def test_what_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_doubt_is_settled_by_an_argument(read):
    assert read("0,1 / 3,-1 / -2,1", header=True).gains == GAINS
    assert read("0,1 / 3,-1 / -2,1", header=False).gains == [[0, 1], *GAINS]
    assert read("bid,1,2 / 1,3,-1 / 2,-2,1", header=True).gains == GAINS
    assert read("bid,L,R / 1,3,-1 / 2,-2,1", names=True).gains == GAINS
    assert read("0,1,2 / 1,3,-1 / 2,-2,1", header=True, names=True).gains == GAINS


def test_json_workbooks_and_frames(read, tmp_path):
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(GAINS, *NAMED)
    assert read("[[3, -1], [-2, 1]]", ".json").gains == GAINS
    assert read(frame.to_json(orient="split"), ".json").rows == NAMED[0]
    for text in frame.to_json(), '{"up": [3, -1], "down": [-2, 1]}':
        with pytest.raises(InputError, match="whether its keys name rows or columns"):
            read(text, ".json")
    frame.to_excel(tmp_path / "m.xlsx", startrow=2, startcol=1)
    by_name = {"down": {"right": 1, "left": -2}, "up": {"left": 3, "right": -1}}
    for table in tmp_path / "m.xlsx", frame, frame.reset_index(names="me"), by_name:
        found = equilibrium(games.matrix(table))
        assert (found.chances()["up"], found.chances(player=2)["left"]) == (
            Fraction(3, 7),
            Fraction(2, 7),
        )


def test_an_array_does_not_overflow():
    assert equilibrium(games.matrix(np.array(GAINS, np.int8) * 40)).value == Fraction(40, 7)


@pytest.mark.parametrize(
    "table",
    [
        [],
        [[]],
        [1, 2],
        [[1, 2], [3]],
        [[1, "a"]],
        [[float("nan")]],
        7,
        {"a": {"b": 1}, "c": {"d": 1}},
    ],
)
def test_rows_that_are_no_matrix(table):
    with pytest.raises(InputError):
        games.matrix(table)
