"""Reads the tabs of an xlsx file as text, with what a person sees in them: currencies, and merged cells."""

import functools
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

import openpyxl
from openpyxl.worksheet.cell_range import CellRange

from plancanvas.errors import PlancanvasError
from plancanvas.files import MAX_BYTES, MAX_VALUES

_CURRENCY = re.compile(r'\[\$([^-\]]+)|"\s*([A-Z]{3}|[A-Z]{0,2}\$)\s*"|(?<!\[)([€£¥₹$])')
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')


def read_workbook(content: bytes, name: str) -> list[tuple[str, list[list[str]]]]:
    """The title and the rows of each tab. A cell that is merged over several rows stands in each."""
    too_large = PlancanvasError(f"{name} unpacks to more than {MAX_BYTES // 2**20} MB or {MAX_VALUES:,} cells.")
    tabs: list[tuple[str, list[list[str]]]] = []
    left = MAX_VALUES
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
            raise too_large
        with warnings.catch_warnings(action="ignore"):
            for sheet in openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # Some programs write a wrong size.
                rows: list[list[str]] = []
                for row in sheet.iter_rows():
                    if (left := left - len(row) - 1) < 0:
                        raise too_large
                    rows.append([_text(cell) for cell in row])
                xml = archive.read(sheet._worksheet_path)  # type: ignore[attr-defined]
                for cells, column, text in _covered(rows, xml):
                    lacking = [""] * (column + 1 - len(cells))
                    if (left := left - len(lacking) - 1) < 0:
                        raise too_large
                    cells += lacking
                    cells[column] = text
                tabs.append((sheet.title, rows))
    except PlancanvasError:
        raise
    except Exception:  # openpyxl passes on whatever its zip and XML readers raise.
        raise PlancanvasError(f"{name} is not an Excel workbook, or is damaged. Save it as .xlsx or CSV.") from None
    return tabs


def _text(cell: Any) -> str:
    if type(cell.value) in (int, float):
        return f"{cell.value} {_currency_of(cell.number_format)}".strip()
    return "" if cell.value is None else str(cell.value).replace("_x000D_", "").replace("\r\n", "\n").strip()


@functools.lru_cache(maxsize=256)
def _currency_of(number_format: str) -> str:
    """A sign after "_" only makes room, and "[$-409]" only names a language."""
    found = _CURRENCY.search(re.sub(r"_.", "", number_format))
    return "".join(found.groups("")) if found else ""


def _covered(rows: list[list[str]], xml: bytes) -> Iterator[tuple[list[str], int, str]]:
    """Each row under the top of a merged cell, with that cell's column and text.

    openpyxl gives the merged cells only when it holds the whole workbook in memory.
    """
    for merged in (CellRange(own.decode()) for own in _MERGED.findall(xml)):
        (top, *below), column = rows[merged.min_row - 1 : merged.max_row] or [[]], merged.min_col - 1
        yield from ((cells, column, top[column] if column < len(top) and any(cells) else "") for cells in below)
