"""What to do on seeing what, and a matrix with chances in its margins, both as rows of cells."""

import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple, cast

from minimax import notices
from minimax.errors import InputError
from minimax.model.both import Both
from minimax.model.labels import natural_order, text_of
from minimax.model.mixed import Advice, Chances, Matrix, OpenPolicy
from minimax.model.state import Move
from minimax.views.limits import watched
from minimax.views.mixed.shown import Shown, chance
from minimax.words.guide import in_a_sentence
from minimax.words.lines import visible

MOST_COLUMNS = 10  # moves that each get a column; more are listed in one
MOST_IN_A_CELL = 12  # moves


class Cell(NamedTuple):
    text: str
    shade: float = 0  # from 0 to 1
    is_heading: bool = False


class Grid(NamedTuple):
    title: str
    captions: list[str]
    blocks: list[list[list[Cell]]]  # each with its rows. The first row and column are headings


def advice_grid(shown: Shown, most_rows: int) -> Grid:
    """A block for each player, of up to ``most_rows`` rows."""
    blocks, is_cut = [], False
    for player, name in enumerate(shown.players, 1):
        if rows := list(itertools.islice(watched(shown.policy.advice(player)), most_rows + 1)):
            is_cut |= len(rows) > most_rows
            blocks.append(_advice_block(shown, name, rows[:most_rows]))
    captions = ["On seeing what a row says, make each move with its chance."]
    captions = captions if blocks else ["There is no choice to make."]
    if is_cut:
        captions.append(f"Only the first {most_rows:,} rows of a player are shown.")
        notices.notice(f"{captions[-1]} A .csv file has them all.")
    return Grid(shown.title(), shown.style.captions_or(captions), blocks)


def _advice_block(shown: Shown, name: str, rows: list[Advice]) -> list[list[Cell]]:
    if shown.rules.sees:  # which are met in the order of the deals
        rows.sort(key=lambda row: natural_order(shown.seen(row.seen, row.state)))
    seen, offered = seen_texts(shown, rows), {move: None for row in rows for move in row.moves}
    made = {move for row in rows for move in row.chances}
    moves = [move for move in offered if move in made or len(offered) <= MOST_COLUMNS]
    head = Cell(f"{name} sees", is_heading=True)
    if len(moves) > MOST_COLUMNS:
        cells = ([Cell(shown.listed(row.chances, MOST_IN_A_CELL))] for row in rows)
        return [[head, Cell("moves", is_heading=True)], *_beside(seen, cells)]
    moves = sorted(moves) if all(type(move) is int for move in moves) else moves
    names = (Cell(shown.label(move), is_heading=True) for move in moves)
    cells = ([_chance_cell(row.chances, move) for move in moves] for row in rows)
    return [[head, *names], *_beside(seen, cells)]


def seen_texts(shown: Shown, rows: list[Advice]) -> list[str]:
    """What is seen in each row; as Python writes it, if the usual words would make two alike."""
    texts = [shown.seen(row.seen, row.state) for row in rows]
    count = len({(row.player, text) for row, text in zip(rows, texts, strict=True)})
    return texts if count == len(rows) else [visible(text_of((row.seen,))[1:-2]) for row in rows]


def _beside(names: Iterable[str], rows: Iterable[list[Cell]]) -> Iterator[list[Cell]]:
    return ([Cell(name), *cells] for name, cells in zip(names, rows, strict=True))


def _chance_cell(chances: Chances, move: Move) -> Cell:
    return Cell(chance(chances[move]), float(chances[move])) if move in chances else Cell("")


def starts_at_once(shown: Shown) -> bool:
    return Both in map(type, shown.rules.moves(shown.rules.start))


def opening_matrix(shown: Shown) -> tuple[Matrix, Chances, Chances]:
    """The worths at the start, and the chances of the rows and of the columns."""
    policy, start = cast(OpenPolicy, shown.policy), shown.rules.start
    if shown.rules.sees or not (matrix := policy.worths(start)):
        raise InputError(
            "The view matrix is for a game that starts with both players choosing at once. "
            "Take the view table, or give the game another start."
        )
    return matrix, policy.chances_in(start, 1, 1), policy.chances_in(start, 1, 2)


def matrix_grid(shown: Shown, most: int) -> Grid:
    """Of more than ``most`` rows or columns, only the likeliest are kept."""
    (mine, theirs, worths), own, other = opening_matrix(shown)
    rows, columns = _likeliest(mine, own, most), _likeliest(theirs, other, most)
    start, margin = shown.rules.start, Cell("chance", is_heading=True)
    block = [[Cell(""), *(Cell(shown.move(start, theirs[k]), 0, True) for k in columns), margin]]
    for row in rows:
        is_played = (mine[row] in own and theirs[k] in other for k in columns)
        texts = (shown.voice.amount(worths[row][k]) for k in columns)
        cells = (Cell(text, 0.1 * met) for text, met in zip(texts, is_played, strict=True))
        block.append([Cell(shown.move(start, mine[row]), 0, True), *cells, _margin(own, mine[row])])
    block.append([margin, *(_margin(other, theirs[k]) for k in columns), Cell("")])
    first, second = map(in_a_sentence, shown.players)
    captions = [
        f"Rows are for {first}, who {shown.voice.pay}s the entry. Columns are for {second}."
    ]
    if (len(rows), len(columns)) != (len(mine), len(theirs)):
        captions.append(
            f"Of {len(mine):,} rows and {len(theirs):,} columns, the likeliest are shown."
        )
        notices.notice(f"{captions[-1]} A .csv file has them all.")
    return Grid(shown.title(), shown.style.captions_or(captions), [block])


def _margin(chances: Chances, move: Move) -> Cell:
    return _chance_cell(chances, move) if move in chances else Cell("0")


def _likeliest(moves: list[Move], chances: Chances, most: int) -> list[int]:
    if len(moves) <= most:
        return list(range(len(moves)))
    played = [index for index, move in enumerate(moves) if move in chances]
    return sorted(sorted(played, key=lambda index: -chances[moves[index]])[:most])
