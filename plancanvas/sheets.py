"""Reads tables from CSV and xlsx files, finding the header wherever it stands."""

import csv
import functools
import io
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from plancanvas.errors import PlancanvasError
from plancanvas.files import MAX_BYTES, decode, refuse_too_many, unpacked

Columns = Mapping[str, Collection[str]]
"""The headings that each column may go by, best first, in lower case and without spaces or punctuation."""

SPILLS = "It has more cells than the header. Put quotes around text that holds the separator."

_HEADER_WITHIN = 50
_SEPARATORS = ",;\t|"
_DITTO = {'"', "''", "”", "“", "„", "〃", "ditto", "dito"}
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

csv.field_size_limit(MAX_BYTES)


@dataclass(frozen=True)
class Row:
    place: str
    cells: dict[str, str]
    fault: str = ""


@dataclass(frozen=True)
class Table:
    title: str
    """Of a workbook's sheet."""
    header: list[str]
    rows: list[tuple[str, list[str]]]
    """Each with its place, such as "row 7"."""
    typed: bool
    """Whether its cells had types, so that a number's point is a decimal point, and no cell can have spilt."""
    is_laid_out: bool = True
    """For the eye, so that headings and notes may stand among its rows."""
    caption: str = ""
    """Of a further table on a sheet: its first heading, and the line above that."""


def is_sheet(content: bytes, name: str, columns: Columns, needed: Collection[str]) -> bool:
    """By its first bytes, its name or, for pasted text, its header."""
    stem, content = name.lower().removesuffix(".gz"), unpacked(content, name)
    if content.startswith((_ZIP, _OLD_EXCEL)) or stem.endswith((".csv", ".tsv", ".xlsx", ".xls")):
        return True
    if stem.endswith((".json", ".jsonl", ".yaml", ".yml")):
        return False
    text = decode(content, name).lstrip()
    lines = [line for line in text[:20_000].splitlines() if not re.match(r"[\s-]*[\w\"']+:|\s+", line)]
    return text[:1] not in "{[" and any(_known(lines, separator, columns, needed) for separator in _SEPARATORS)


@functools.lru_cache(maxsize=1024)
def plain_key(heading: str) -> str:
    return re.sub(r"[\W_]+", "", re.sub(r"\(.*\)", "", heading).casefold())


def read_rows(
    content: bytes, name: str, columns: Columns, needed: Collection[str], note: Callable[[str], None]
) -> list[Row]:
    """The rows under the header that has the `needed` columns, without the empty ones."""
    is_book, tables = _grids(content, name, columns, needed, note)
    rows: list[Row] = []
    headed = False
    for title, table in tables:
        sheet = f" of sheet {title}" if len(tables) > 1 else ""
        if (start := _header_at(table, columns, needed)) is None:
            if is_book and any(map(any, table)):
                note(f"The sheet {title} has no header with {' and '.join(needed)}, and was left out.")
            continue
        headed = True
        header = table[start]
        places = _places(header, columns)
        if unread := [cell for at, cell in enumerate(header) if cell and at not in places.values()]:
            note(f"These columns{sheet} were not read: {', '.join(unread)}.")
        for number, cells in enumerate(table[start + 1 :], start + 2):
            if any(cells) and cells != header:
                spills = not is_book and any(cells[len(header) :])
                values = {key: cells[at] for key, at in places.items() if at < len(cells) and cells[at]}
                rows.append(Row(f"row {number}{sheet}", values, SPILLS if spills else ""))
    if not headed:
        headings = " and ".join(f"“{own}”" for own in needed)
        raise PlancanvasError(f"{name} has no header row with {headings}. Give your columns those headings.")
    return rows


def read_tables(content: bytes, name: str, columns: Columns, note: Callable[[str], None]) -> list[Table]:
    """With all their columns. A table's header is the row near its top with the most headings that are known."""
    (is_book, grids), found = _grids(content, name, columns, (), note), []
    for title, grid in grids:
        filled = islice((at for at, cells in enumerate(grid) if any(cells)), _HEADER_WITHIN)
        start = max(filled, key=lambda at: len(_places(grid[at], columns)), default=None)
        if start is None or len(set(_places(grid[start], columns).values())) < 2:
            if is_book and start is not None:
                note(f"The sheet {title} has no header that is known, and was left out.")
            continue
        sheet = f" of sheet {title}" if len(grids) > 1 else ""
        found.append(Table(title, grid[start], [], is_book))
        for number, cells in enumerate(grid[start + 1 :], start + 2):
            rows = found[-1].rows
            if _is_a_header(cells, columns):
                above = rows.pop()[1] if rows and sum(map(bool, rows[-1][1])) == 1 else []
                caption = " ".join(filter(None, [next(filter(None, cells)), *above]))
                found.append(Table(title, cells, [], is_book, caption=caption))
            elif any(cells) and cells != found[-1].header:
                rows.append((f"row {number}{sheet}", _without_dittos(cells, rows[-1][1] if rows else [])))
    return found


def _is_a_header(cells: list[str], columns: Columns) -> bool:
    """Most of its cells are known headings, and none has a digit, as some cell of nearly any other row has."""
    if re.search(r"\d", "".join(cells)):
        return False
    known = set(_places(cells, columns).values())
    return len(known) >= max(3, sum(map(bool, cells)) * 0.6)


def _without_dittos(cells: list[str], above: list[str]) -> list[str]:
    if _DITTO.isdisjoint(cells):
        return cells
    return [above[at] if own in _DITTO and at < len(above) else own for at, own in enumerate(cells)]


def _grids(
    content: bytes, name: str, columns: Columns, needed: Collection[str], note: Callable[[str], None]
) -> tuple[bool, list[tuple[str, list[list[str]]]]]:
    """Whether it is a workbook, and the title and the cells of each of its sheets."""
    content = unpacked(content, name)
    if content.startswith(_OLD_EXCEL):
        raise PlancanvasError(f"{name} is an old or password-protected Excel file. Save it as plain .xlsx or CSV.")
    if content.startswith(_ZIP):
        from plancanvas.workbooks import read_workbook

        return True, read_workbook(content, name, note)
    return False, [("", _text_table(decode(content, name), name, columns, needed))]


def _places(cells: list[str], columns: Columns) -> dict[str, int]:
    keys = [plain_key(cell) for cell in cells]
    present = set(keys)
    found = ((column, names) for column, names in columns.items() if not present.isdisjoint(names))
    return {column: next(keys.index(name) for name in names if name in present) for column, names in found}


def _header_at(table: list[list[str]], columns: Columns, needed: Collection[str]) -> int | None:
    filled = islice(((at, cells) for at, cells in enumerate(table) if any(cells)), _HEADER_WITHIN)
    return next((at for at, cells in filled if set(needed) <= _places(cells, columns).keys()), None)


def _text_table(text: str, name: str, columns: Columns, needed: Collection[str]) -> list[list[str]]:
    """The separator is the one under which the header has the most columns that are known."""
    if not text.strip():
        raise PlancanvasError(f"{name} is empty.")
    refuse_too_many(text, name, f"\r\n{_SEPARATORS}")
    lines = list(io.StringIO(text.rstrip("\r\n\x1a") + "\n", newline=None))
    separator = max(_SEPARATORS, key=lambda separator: _known(lines, separator, columns, needed))
    table = list(_cells([*lines, "\0"], separator))
    if table.pop() != ["\0"]:
        raise PlancanvasError(f"{name} has a quotation mark in row {len(table) + 1} that is never closed.")
    return table


def _known(lines: list[str], separator: str, columns: Columns, needed: Collection[str]) -> int:
    found = (_places(next(_cells([line], separator)), columns) for line in lines[: 4 * _HEADER_WITHIN])
    return max((len(places) for places in found if set(needed) <= places.keys()), default=0)


def _cells(lines: list[str], separator: str) -> Iterator[list[str]]:
    return ([cell.strip() for cell in row] for row in csv.reader(lines, delimiter=separator, skipinitialspace=True))
