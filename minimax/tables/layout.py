"""Where in a sheet the header, the data and the wanted column are."""

import re
from collections import Counter
from dataclasses import dataclass

from minimax.errors import InputError, did_you_mean
from minimax.tables.numerals import is_number
from minimax.tables.sheet import Sheet

SAMPLE = 200  # rows from which the layout is judged
# What stands where a cost is missing or mistyped. Such a row must not pass for a header.
FAILED_COST = re.compile(r"(?i)n/?a|nan|null|none|tbd|[-–—?]+|#\S+[!?a]|[-+$€£~<>]?\s?\d\S*")


@dataclass
class Layout:
    sheet: Sheet
    header: list[str]
    data: list[int]  # the indices of the rows that hold data
    columns: list[int]  # those that hold anything

    def title(self, column: int) -> str:
        named = column < len(self.header) and self.header[column]
        return repr(named) if named else str(column + 1)

    def cells(self, column: int, most: int | None = None) -> list[str]:
        rows = map(self.sheet.rows.__getitem__, self.data[:most])
        return [row[column].strip() if column < len(row) else "" for row in rows]

    def column_named(self, name: str | int) -> int:
        for same in str.strip, _loosely:
            found = [k for k, title in enumerate(self.header) if same(title) == same(str(name))]
            if len(found) > 1:
                raise InputError(
                    f"{self.sheet.name} has two columns {name!r}. Ask for one by number."
                )
            if found and isinstance(name, str):
                return found[0]
        if str(name).isdecimal() and int(name) - 1 in self.columns:
            return int(name) - 1
        known = [title for title in self.header if title] or [str(k + 1) for k in self.columns]
        raise InputError(f"{self.sheet.name} has no column {name!r}. {did_you_mean(name, known)}")

    def cost_column(self) -> int:
        """The only column, the second of two, or the only numeric one."""
        counts = {k: sum(map(is_number, self.cells(k, SAMPLE))) for k in self.columns}
        numeric = [k for k in self.columns if 2 * counts[k] >= min(SAMPLE, len(self.data))]
        last = self.columns[-1]
        if len(self.columns) <= 2 and (counts[last] or not numeric or self._lacks_costs(last)):
            return last
        if len(numeric) == 1:
            return numeric[0]
        example = self.title((numeric or self.columns)[-1]).strip("'")
        raise InputError(
            f"{self.sheet.name} has the columns {', '.join(map(self.title, self.columns))}, "
            f"of which {len(numeric) or 'none'} hold numbers. Name the one with the costs: "
            f"FILE:{example} on the command line, or column={example!r}."
        )

    def _lacks_costs(self, column: int) -> bool:
        cells = self.cells(column, SAMPLE)
        return all(
            not cell or (FAILED_COST.fullmatch(cell) and not cell[0].isdigit()) for cell in cells
        )


def lay_out(sheet: Sheet, wanted: str | int | None) -> Layout:
    filled = [index for index, row in enumerate(sheet.rows) if "".join(row).strip()]
    lead = {index: [cell.strip() for cell in sheet.rows[index]] for index in filled[:SAMPLE]}
    header, first = _find_header(sheet, lead, wanted)
    data = filled[filled.index(first) :] if first is not None else []
    if not data:
        raise InputError(f"{sheet.name} holds no rows of costs.")
    used = {k for row in (header, *(lead[i] for i in data if i in lead)) for k in _filled(row)}
    width = max(len(header), len(sheet.rows[data[0]]) if not header else 0)
    for index in data:
        if len(row := sheet.rows[index]) > width and "".join(row[width:]).strip():
            raise sheet.error(
                index,
                str(width + 1),
                "the row has more cells than the first. Quote any cell that holds a separator.",
            )
    return Layout(sheet, header, data, sorted(used))


def holds(sheet: Sheet, name: str | int) -> bool:
    return any(_loosely(str(name)) in map(_loosely, row) for row in sheet.rows[:SAMPLE])


def _find_header(
    sheet: Sheet, lead: dict[int, list[str]], wanted: str | int | None
) -> tuple[list[str], int | None]:
    """The header's cells, if there is one, and the index of the first row of data."""
    indices = list(lead)

    def below(index: int) -> tuple[list[str], int | None]:
        return lead[index], next((later for later in indices if later > index), None)

    if not lead or sheet.has_header is False:
        return [], next(iter(lead), None)
    if sheet.has_header:
        return below(indices[0])
    widths = Counter(len(_filled(row)) for row in lead.values() if any(map(is_number, row)))
    width = max(widths, key=lambda w: (widths[w], w), default=1)
    if isinstance(wanted, str) and not (wanted.isdecimal() and int(wanted) <= width):
        holding = [i for i, row in lead.items() if _loosely(wanted) in map(_loosely, row)]
        if holding:  # a title may say the same
            return below(
                next((i for i in holding if len(_filled(lead[i])) >= width - 1), holding[0])
            )

    # Above the first full row with a number stand titles, then perhaps a header.
    first = next((i for i, row in lead.items() if _is_data(row, width)), None)
    above = [index for index in indices if first is None or index < first]
    spanning = [index for index in above if _is_header(lead[index], width)]
    for index in spanning:
        if index == spanning[-1] or not _is_title(sheet, index, width):
            return below(index)
    return [], next((index for index in above if not _is_title(sheet, index, 1)), first)


def _is_data(row: list[str], width: int) -> bool:
    has_cost = any(map(is_number, row)) or FAILED_COST.fullmatch(row[_filled(row)[-1]])
    return bool(has_cost) and len(_filled(row)) >= width


def _is_header(row: list[str], width: int) -> bool:
    unnamed_index = not row[0]  # as pandas writes it
    return len(_filled(row)) + unnamed_index >= width and not any(map(is_number, row))


def _is_title(sheet: Sheet, index: int, width: int) -> bool:
    """Whether a row is surely no header and no data: set apart, a comment, or a lone phrase."""
    row, following = sheet.rows[index], sheet.rows[index + 1 : index + 2]
    is_set_apart = not following or not "".join(following[0]).strip()
    text = "".join(row).strip()
    is_phrase = width == 1 and len(_filled(row)) == 1 and (" " in text or text.endswith(":"))
    return not any(map(is_number, row)) and (is_set_apart or is_phrase or text.startswith("#"))


def _filled(row: list[str]) -> list[int]:
    return [column for column, cell in enumerate(row) if cell]


def _loosely(title: str) -> str:
    return re.sub(r"[\s_-]+", " ", title).strip().casefold()
