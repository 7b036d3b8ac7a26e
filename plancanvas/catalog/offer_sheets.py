"""Reads sheets and JSON lists of offers into an inventory. A bad row is reported and left out."""

import json
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from plancanvas import sheets
from plancanvas.catalog.offer_columns import COLUMNS
from plancanvas.catalog.offer_tables import TableReader
from plancanvas.catalog.report import Report
from plancanvas.domain.trips.offers import HEADINGS, KINDS, Inventory, Offer
from plancanvas.domain.trips.towns import Position, town_key, town_named
from plancanvas.domain.values import wording
from plancanvas.errors import PlancanvasError
from plancanvas.files import parse_document, parse_lines
from plancanvas.sheets import Table

SAMPLE = Path(__file__).with_name("sample_offers.csv")
MOST_OFFERS = 200_000

_MOST_COMPARED = 100


@dataclass
class ReadOffers:
    inventory: Inventory = field(default_factory=Inventory)
    report: Report = field(default_factory=Report)
    columns: dict[str, str] = field(default_factory=dict)
    """What each heading is read as. One that is only kept has no column."""
    chosen: dict[str, str] = field(default_factory=dict)
    """Those of them that are so by the user's word."""


def read_offers(files: Mapping[str, bytes], chosen: Mapping[str, str] | None = None) -> ReadOffers:
    """`chosen` has the user's word on headings. A file that cannot be read is a "failed" entry of the report."""
    read, inventories = ReadOffers(chosen=dict(chosen or {})), []
    for path, content in files.items():
        name, offers = PurePosixPath(path).name, dict[str, Offer]()
        try:
            for reader in _readers(_tables(content, name, read.report), name, read):
                read.columns |= {key: read.columns.get(key) or own for key, own in reader.columns.items()}
                reader.add_to(offers)
            if not offers:
                first = [f"Skipped {one.subject}. {one.why}" for one in read.report.of("skipped") if one.file == name]
                raise PlancanvasError(" ".join([f"{name} holds no offer that can be read.", *first[:1]]))
        except PlancanvasError as error:
            read.report.add(name, "failed", "", str(error))
            continue
        offers = _with_one_name_a_town(offers, partial(read.report.add, name, "adjusted", ""))
        kinds = Counter(offer.kind for offer in offers.values())
        counts = ", ".join(
            f"{n:,} {kind if n == 1 else HEADINGS[kind].lower()}" for kind in KINDS if (n := kinds[kind])
        )
        read.report.add(name, "read", "", f"{wording.count(len(offers), 'offer')}: {counts}.")
        inventories.append(Inventory(offers.values()))
    read.inventory = Inventory.joined(inventories)
    return read


def _readers(tables: list[Table], name: str, read: ReadOffers) -> list[TableReader]:
    """A table that cannot be read is left out, unless it is so with all."""
    readers, faults = [], []
    for table in tables:
        try:
            readers.append(TableReader(table, name, read.report, read.chosen))
        except PlancanvasError as error:
            faults.append((table.title, error))
    if not readers:
        raise faults[0][1]
    for title, fault in faults:
        read.report.add(name, "skipped", f"sheet {title}" if title else "a table", str(fault))
    return readers


def _with_one_name_a_town(offers: dict[str, Offer], tell: Callable[[str], None]) -> dict[str, Offer]:
    """Such as Sevilla and Seville. The name that most rows have stands."""
    counts = Counter(name for offer in offers.values() for name in (offer.city, offer.origin, offer.to) if name)
    usual, renamed = dict[Position, str](), dict[str, str]()
    for name, _ in counts.most_common() if 1 < len(counts) <= _MOST_COMPARED else ():
        if (town := town_named(name)) and town_key(first := usual.setdefault(town.position, name)) != town_key(name):
            renamed[name] = first
            tell(f"{name} is taken to be {first}.")

    def named(offer: Offer) -> Offer:
        cells = {key: renamed[own] for key in ("city", "origin", "to") if (own := getattr(offer, key)) in renamed}
        return offer.model_copy(update=cells) if cells else offer

    return {key: named(offer) for key, offer in offers.items()} if renamed else offers


def _tables(content: bytes, name: str, report: Report) -> list[Table]:
    if sheets.is_sheet(content, name, COLUMNS, ["name"]):
        tables = sheets.read_tables(content, name, COLUMNS, lambda note: report.add(name, "adjusted", "", note))
    else:
        lines = parse_lines(content, name)
        document = parse_document(content, name) if lines is None else [value for _, value in lines]
        listed = document if isinstance(document, dict) else {"": document}
        tables = [_table_of(title, rows) for title, rows in listed.items() if isinstance(rows, list) and rows]
    if not tables:
        raise PlancanvasError(f"{name} has no header, or no list of offers, with the columns name and kind.")
    if sum(len(table.rows) for table in tables) > MOST_OFFERS:
        raise PlancanvasError(f"{name} has more than {MOST_OFFERS:,} rows, which is the limit.")
    return tables


def _table_of(title: str, entries: list[Any]) -> Table:
    def text(value: Any) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, list):
            return ", ".join(map(text, value))
        return "" if value is None else json.dumps(value) if isinstance(value, dict) else str(value).strip()

    rows = [entry if isinstance(entry, dict) else {} for entry in entries]
    header = list(dict.fromkeys(key for row in rows for key in row))
    numbered = [(f"entry {at}", [text(row.get(key)) for key in header]) for at, row in enumerate(rows, 1)]
    return Table(title, header, numbered, typed=True, is_laid_out=False)
