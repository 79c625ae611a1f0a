import datetime
import math
from decimal import Decimal

import openpyxl
import pytest

import games
import minimax
from minimax import InputError, TooLarge, read_table

COSTS, LABELS = (90, Decimal("1.5"), 1200), ("1.10", "1.2", "café")
CLEAN = "version,seconds\n1.10,90\n1.2,1.5\ncafé,1200\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        *(
            CLEAN.encode(codec)
            for codec in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")
        ),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", "   "),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("\n", "\n\n,\n"),
        CLEAN.replace("1200", '"1,200"'),
        CLEAN.partition("\n")[2],
        "Build times 2024\n" + CLEAN,
        '"Times, cold"\n' + CLEAN,
        "Build times,\nBy,Someone\n,\n" + CLEAN,
        "Build times\n\n" + CLEAN.partition("\n")[2],
        "sep=;\nversion;seconds\n1.10;90\n1.2;1,5\ncafé;1.200\n",
        "version;seconds\n1.10;90\n1.2;1,5\ncafé;1 200\n",
        "version,time\n1.10,1m30s\n1.2,1500ms\ncafé,0:20:00\n",
        "version,time\n1.10,0 days 00:01:30\n1.2,0 days 00:00:01.500000\ncafé,0 days 00:20:00\n",
        "version,time\n1.10,1:30.00\n1.2,0:01.50\ncafé,0:20:00\n",
        "version,time\n1.10,PT1M30S\n1.2,PT1.5S\ncafé,P0DT0H20M0S\n",
        CLEAN.encode() + b"\x1a",
        "version,time\n1.10,0:01:30\n1.2,1.5 s\ncafé,20 min\n",
    ],
)
def test_files_as_people_save_them(read, content):
    table = read(content)
    assert (table, table.labels) == (COSTS, LABELS)


@pytest.mark.parametrize(
    "content",
    [
        '{"1.10": 90, "1.2": 1.5, "café": "20m"}',
        '[["1.10", 90], ["1.2", 1.5], ["café", 1200]]',
        '[{"v": 1.10, "s": 90}, {"s": 1.5, "v": 1.2}, {"v": "café", "s": 1200}]',
        '{"v": ["1.10", "1.2", "café"], "s": [90, 1.5, 1200]}',
        '{"n": 3, "x": [{"v": 1.10, "s": 90}, {"v": 1.2, "s": 1.5}, {"v": "café", "s": 1200}]}',
    ],
)
def test_json(read, content):
    table = read(content, name="builds.json")
    assert (table, table.labels) == (COSTS, LABELS)


@pytest.mark.parametrize(
    "content",
    [
        "90\n1.5\n1200",
        "90, 1.5, 1200\n",
        "90 1.5 1200",
        "cost\n90\n1,5\n1200\n",
        "90\n1,5\n1200\n",
        "[90, 1.5, 1.2e3]",
        '{"costs": [90, 1.5, 1200]}',
        "1m 30s\n1.5s\n20m\n",
        'Times\n""\nseconds\n90\n1.5\n1200',
        "Build times\nseconds\n90\n1.5\n1200",
    ],
)
def test_plain_lists(read, content):
    table = read(content, name="costs.txt")
    assert (table, table.labels) == (COSTS, None)


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    rows = zip(LABELS, [datetime.timedelta(seconds=90), 1.5, 1200], strict=True)
    for row in [["Build times"], [], ["Version", "Seconds"], *rows]:
        book.active.append(row)
    book.create_sheet("notes").append(["nothing to see"])
    book.save(tmp_path / "builds.xlsx")
    table = read_table(tmp_path / "builds.xlsx", "seconds")
    assert (table, table.labels) == (COSTS, LABELS)
    book.active["XFD1000000"] = 1
    book.save(tmp_path / "builds.xlsx")
    with pytest.raises(TooLarge):
        read_table(tmp_path / "builds.xlsx")


def test_choosing_a_column(read):
    content = "name,Cold Build,warm\na,60,1\nb,inf,2\n"
    assert read(content, "cold_build") == (60, math.inf)
    assert read(content, 3) == read(content, "3") == (1, 2)
    assert read("name,date,bytes\na,2024-01-10,7\nb,2024-01-11,8\n") == (7, 8)
    assert read("seconds,name\n7,a\n8,b\n").labels == ("a", "b")
    assert read("name,2023,2024\na,1,2\nb,3,4\n", "2024") == (2, 4)


def test_a_numbering_gives_the_order(read):
    assert read("3,30\n1,10\n2,20\n") == (10, 20, 30)


@pytest.mark.parametrize(
    ("content", "column", "message"),
    [
        (
            'v,s\na,5\nb,"1,234"\n',
            None,
            r"row 3, column 's': '1,234' is ambiguous. Write 1234 or 1.2340",
        ),
        ("v\ts\na\t90\nb\t1.200\n", None, "row 3, column 's'.*ambiguous"),
        ("v,s,t\na,,x\n", "s", "row 2, column 's': the cost is blank"),
        ("v;s\na;1.234\n", None, "row 2, column 's'.*ambiguous"),
        ("1,234\n5,678\n", None, "row 1.*one number or two columns"),
        ("3,5\n1,2\n4,0\n", None, "one number or two columns"),
        ("v,s\na,5\nb,1,234\n", None, "row 3.*more cells"),
        ("v,a,b\nx,1,2\n", None, "'a', 'b'.*Name the one"),
        ("v,s\na,\nb,5\n", None, "row 2, column 's': the cost is blank"),
        ("a,\nb,5\nc,6\n", None, "row 1, column 2: the cost is blank"),
        ("a,n/a\nb,5\n", None, "row 1, column 2: 'n/a' is no number"),
        ("v,s\na,oops\nb,5\n", None, "row 2.*'oops'"),
        ("s\nNaN\n5\n", None, "row 2.*'NaN'"),
        ("v,s\na,1:30\n", None, "hours or minutes. Write 1:30:00 or 0:1:30"),
        ('v,s\na,1.5\nb,"2,5"\n', None, "row 3.*decimal mark"),
        ("v,s\na,1\nb,2\nTotal,3\n", None, "row 4.*summary"),
        ('seconds\n60.0\n""\n1.0\n', None, "row 3, column 'seconds': the cost is blank"),
        ('seconds\n""\n1.0\n', None, "row 2, column 'seconds': the cost is blank"),
        ('""\n60\n1\n', None, "row 1, column 1: the cost is blank"),
        (",0\na,\nb,5\nc,1\n", None, "row 2, column '0': the cost is blank"),
        ("a 1 min\nb 2 moons\n", None, "row 2.*'2 moons' is no number"),
        ("v,s\na,1,5\nb,2,5\n", "s", "row 2.*more cells"),
        ("v;s\na;$1,50\nb;$2,50\n", None, "row 2.*is no number"),
        ('60\ta\n5\t"b\n1\tc\n30\td\n', None, "row 2.*quote unclosed"),
        ('a\t60\n"b\t5\n"c\t1\nd\t30\n', None, "row 2.*quote unclosed"),
        (CLEAN, "secnds", "Did you mean 'seconds'"),
        ("v,s\n", None, "no rows"),
        ("", None, "no rows"),
        ("\t\n", None, "no rows"),
        (b"\x89PNG\0\0\0\x01\xff", None, "not text"),
        ("cost\n" + "60\n" * 99 + "5\0" + "5\n", None, "holds NUL"),
        (b"PK\x03\x04broken", None, "not a workbook"),
    ],
)
def test_messages_give_the_place_and_the_way_out(read, content, column, message):
    with pytest.raises(InputError, match=f"builds.csv.*{message}"):
        read(content, column)


def test_the_size_limit(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(1 << 30)
    with pytest.raises(TooLarge, match="256 MB"):
        read_table(tmp_path / "huge.csv")


@pytest.mark.parametrize(
    ("name", "rows", "first"),
    [
        ("ripgrep_build_ms_by_rustc.csv", 18, "1.34.0"),
        ("zig_release_sizes.csv", 15, "0.8.0"),
        ("zig_nightly_sizes.csv", 577, "0.12.0-dev.2139+e025ad7b4"),
    ],
)
def test_real_tables(public_data, name, rows, first):
    game = games.bisect(costs=read_table(public_data(name)))
    assert (game.hi, game.label(1)) == (rows, first)
    assert minimax.solve(game).value == minimax.solve(game, "heaps").value
