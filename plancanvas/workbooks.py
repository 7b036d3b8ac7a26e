"""Reads the tabs of an xlsx file as text, with what a person sees in them: currencies, units and merged cells."""

import functools
import io
import locale
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

import openpyxl
from babel import Locale, UnknownLocaleError
from babel.numbers import get_currency_symbol, get_territory_currencies
from openpyxl.worksheet.cell_range import CellRange

from plancanvas.errors import PlancanvasError
from plancanvas.files import MAX_BYTES, MAX_VALUES

_SHOWN = re.compile(
    r'\[\$(?P<sign>[^-\]]*)-?(?P<place>[^\]]*)\]|"(?P<words>[^"]*)"|\\(?P<letter>.)|(?P<bare>[€£¥₹$])|[_*].|\[.*?\]'
)
_HIDDEN_ROW = re.compile(rb'<(?:\w+:)?row [^>]*\bhidden="(?:1|true)"')
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')


def read_workbook(content: bytes, name: str, note: Callable[[str], None]) -> list[tuple[str, list[list[str]]]]:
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
                if sheet.sheet_state != "visible":
                    note(f"The sheet {sheet.title} is hidden, and was left out.")
                    continue
                sheet.reset_dimensions()  # Some programs write a wrong size.
                rows: list[list[str]] = []
                for row in sheet.iter_rows():
                    if (left := left - len(row) - 1) < 0:
                        raise too_large
                    if is_struck := _is_struck(row):
                        note(f"Row {len(rows) + 1} of the sheet {sheet.title} is struck through, and was left out.")
                    rows.append([] if is_struck else [_text(cell) for cell in row])
                xml = archive.read(sheet._worksheet_path)  # type: ignore[attr-defined]
                if hidden := len(_HIDDEN_ROW.findall(xml)):  # A filter hides rows as well.
                    note(f"Hidden rows are read like the others. The sheet {sheet.title} has {hidden:,}.")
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


def _is_struck(row: Iterable[Any]) -> bool:
    """By its first two filled cells, since a remark may stand beside it."""
    filled = list(islice((cell for cell in row if cell.value is not None), 2))
    return bool(filled) and all(cell.font.strike for cell in filled)


def _text(cell: Any) -> str:
    if type(cell.value) in (int, float):
        return f"{cell.value} {_unit_of(cell.number_format)}".strip()
    return "" if cell.value is None else str(cell.value).replace("_x000D_", "").replace("\r\n", "\n").strip()


@functools.lru_cache(maxsize=256)
def _unit_of(number_format: str) -> str:
    """The currency or the words that it shows beside a number."""
    parts = (
        _currency(own["sign"], own["place"]) if own["sign"] else own["words"] or own["letter"] or own["bare"] or ""
        for own in _SHOWN.finditer(number_format.partition(";")[0])
    )
    shown = "".join(parts).strip(" ()")
    return shown if re.search(r"[^\W\d]|[€£¥₹$]", shown) and not re.search(r"\d", shown) else ""


def _currency(sign: str, place: str) -> str:
    """Its code, if the sign is the one of the place's own money, as "$" is in Canada."""
    try:
        where = Locale.parse(place, sep="-") if "-" in place else Locale.parse(locale.windows_locale[int(place, 16)])
    except (KeyError, ValueError, UnknownLocaleError):
        return sign
    signs = {
        unicodedata.normalize("NFKC", get_currency_symbol(code, where)).rstrip("."): code
        for code in get_territory_currencies(where.territory or "")
    }
    return signs.get(unicodedata.normalize("NFKC", sign).rstrip("."), sign)


def _covered(rows: list[list[str]], xml: bytes) -> Iterator[tuple[list[str], int, str]]:
    """Each row under the top of a merged cell, with that cell's column and text.

    openpyxl gives the merged cells only when it holds the whole workbook in memory.
    """
    for merged in (CellRange(own.decode()) for own in _MERGED.findall(xml)):
        (top, *below), column = rows[merged.min_row - 1 : merged.max_row] or [[]], merged.min_col - 1
        yield from ((cells, column, top[column] if column < len(top) and any(cells) else "") for cells in below)
