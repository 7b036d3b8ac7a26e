"""Makes offers of the rows of one table, and says what it had to assume or leave out."""

import hashlib
import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from pathlib import PurePosixPath
from typing import Any

from pydantic import ValidationError

from plancanvas import sheets
from plancanvas.catalog import offer_cells as cells
from plancanvas.catalog import offer_days, offer_hours
from plancanvas.catalog import offer_times as times
from plancanvas.catalog.offer_cells import BadCell
from plancanvas.catalog.offer_columns import COLUMNS, WEEKDAYS, matched, seems_binding
from plancanvas.catalog.report import Report
from plancanvas.domain.trips.hours import is_readable, unread_closings
from plancanvas.domain.trips.offers import Offer, mode_of, parts, words_in
from plancanvas.domain.values import wording
from plancanvas.domain.values.dates import day_comes_first
from plancanvas.errors import PlancanvasError
from plancanvas.sheets import Table, plain_key

_IN_A_LINE = 15
_AT_LEAST = re.compile(r"(?i)\b(from|min|ab|d[eè]s|desde|da|partir)\b|\+\s*$")
_ANY_OUTING = set(words_in("activity activities tour excursion sight sightseeing attraction event experience ticket"))
"""Such a tab's name says less of a row than the row's own name does."""
_NO_DAY = "1905"
"""A spreadsheet counts a mere time from a day before this year."""
_SUMMING_UP = re.compile(r"(?i)((sub|grand) ?-?)?totals?|sum|average|(zwischen|gesamt)?summe|gesamt|totale")
_WHOLE, _EXACT = ("capacity", "min_nights"), ("latitude", "longitude", "rating")
_CLOSED = ("closed_on", "annual_closure")
_IDENTITY = ("kind", "name", "city", "from", "to", "date", "departs", "room_type", "address")


class TableReader:
    """How its numbers and days are written is seen from all its rows."""

    def __init__(self, table: Table, name: str, report: Report, chosen: Mapping[str, str]) -> None:
        self.table, self.name, self.report = table, name, report
        self.places = matched(table.header, chosen)
        fixed = {at for at, heading in enumerate(table.header) if heading in chosen}
        self.places = places = times.rematched(self.places, self._column, fixed)
        columns = {at: column for column, at in places.items()}
        self.columns = {heading: columns.get(at, "") for at, heading in enumerate(table.header) if heading}
        self.keys = [
            columns.get(at) or (f"{heading} (2)" if heading in {*COLUMNS, *Offer.model_fields} else heading)
            for at, heading in enumerate(table.header)
        ]
        titles = (table.title, PurePosixPath(name).name.partition(".")[0], self._heading("name"))
        self.usual = next(filter(None, map(cells.telling_word, (table.caption, *titles))), "")
        self.usual_kind = cells.kind_in(self.usual)
        is_of_journeys = places.keys() >= {"from", "to"}
        if not is_of_journeys and not ("name" in places and (self.usual_kind or places.keys() & {"kind", "category"})):
            missing = "kind (journey, stay, meal or activity)" if "name" in places else "name"
            found = wording.clip(", ".join(filter(None, table.header)), 200)
            where = f"{name}, tab {table.title}," if table.title else name
            raise PlancanvasError(f"{where} has no column for the {missing}. Its columns are: {found}.")
        self._tell_of_columns(columns)
        self.readers = self._cell_readers()
        self.currency, self.several_currencies = self._usual_currency()
        self.has_towns = bool(self._column("city"))

    def _tell(self, why: str) -> None:
        self.report.add(self.name, "adjusted", self.table.title, why)

    def _mention(self, what: str) -> None:
        """With no subject, it is listed after the warnings."""
        self.report.add(self.name, "adjusted", "", f"{self.table.title}: {what}".removeprefix(": "))

    def _tell_of_columns(self, columns: dict[int, str]) -> None:
        header = self.table.header
        kept = [heading for at, heading in enumerate(header) if heading not in ("", "sample") and at not in columns]
        if binding := wording.clip(", ".join(filter(seems_binding, kept)), 300):
            self._tell(
                f"Trips do not keep to these columns, which look like prices or times, so check them: {binding}."
            )
        if plain := wording.clip(", ".join(own for own in kept if not seems_binding(own)), 300):
            self._mention(f"These columns are kept and shown on the board, but set no price, day or hour: {plain}.")
        width = max((len(row) for _, row in self.table.rows if self.table.typed), default=len(self.keys))
        headless = (at for at in range(width) if not any(self.keys[at : at + 1]))
        if filled := [str(at + 1) for at in headless if any(any(row[at : at + 1]) for _, row in self.table.rows)]:
            self._tell(f"A column without a heading is left out: number {wording.clip(', '.join(filled), 60)}.")
        renamed = [
            f"{header[at]} as {wording.spaced(column)}"
            for at, column in sorted(columns.items())
            if plain_key(header[at]) != plain_key(column) and column not in WEEKDAYS
        ]
        for at in range(0, len(renamed), _IN_A_LINE):
            self._mention(f"Columns are read so: {', '.join(renamed[at : at + _IN_A_LINE])}.")
        if any(cell.endswith(" 00:00:00") for cell in self._column(*_CLOSED)):
            self._tell("A closing date holds for its own year alone. For every year, write it as text, like 25 Dec.")

    def _cell_readers(self) -> dict[str, Callable[[str], Any]]:
        mark = cells.decimal_mark(self._column("price", *_EXACT)) or "." * self.table.typed
        spans = re.findall(r"\b\d\d?[./]\d\d?[./]\d+", " ".join(self._column("season", *_CLOSED)))
        day_first, most_hours = day_comes_first([*self._column("date", *times.VALID), *spans]), self._most_hours()
        numbered = any(re.fullmatch(r"[1-7.,_ ]{3,}|[1-6]-[2-7]", cell) for cell in self._column("days"))
        if not numbered and any(map(str.isdigit, self._column("days"))):
            self._tell(f"A lone number under {self._heading('days')} is taken for a count, not for a day of the week.")
        return {
            "price": lambda cell: cells.number(cell, mark),
            **dict.fromkeys(_WHOLE, lambda cell: cells.number(cell, mark) or None),
            **dict.fromkeys(_EXACT, lambda cell: cells.number(re.sub(r"\s*/\s*\d+$", "", cell), mark, False)),
            "minutes": lambda cell: cells.minutes(cell, mark, most_hours) or None,
            "date": lambda cell: cells.day(cell, day_first),
            "departs": cells.clocks,
            "arrives": cells.clocks,
            "opening_hours": offer_hours.opening_hours,
            "days": lambda cell: offer_hours.weekdays(cell, numbered),
            "season": lambda cell: offer_days.season(cell, day_first),
            "valid_from": lambda cell: offer_days.valid_day(cell, day_first),
            "valid_to": lambda cell: offer_days.valid_day(cell, day_first, is_the_last=True),
            **dict.fromkeys(_CLOSED, lambda cell: offer_days.closed_days(cell, day_first)),
        }

    def _most_hours(self) -> float:
        """The largest bare length that is in hours."""
        heading = self._heading("minutes")
        if re.search(r"(?i)hours|\(h", heading):
            return math.inf
        if "min" in heading.lower() or not cells.are_hours(self._column("minutes")):
            return 0
        self._tell(f"The bare numbers up to {cells.MOST_HOURS} under {heading} are taken for hours.")
        return cells.MOST_HOURS

    def _usual_currency(self) -> tuple[str, bool]:
        """That of a bare price, and whether the table has several. One that few rows name is theirs alone."""
        heading, prices = self._heading("price"), [own for own in self._column("price") if re.search("[1-9]", own)]
        named = [own for cell in (*self._column("currency"), *prices) if (own := cells.currency_in(cell, heading))]
        if cells.currency_in(heading) or len(set(named)) != 1 or 2 * len(named) < len(prices):
            return cells.currency_in(heading), len(set(named)) > 1
        if len(named) < len(prices):
            self._tell(f"Prices without a currency are taken to be in {named[0]}, as the others are.")
        return named[0], False

    def _column(self, *columns: str) -> list[str]:
        places = (self.places[own] for own in columns if own in self.places)
        return [row[at] for at in places for _, row in self.table.rows if at < len(row) and row[at]]

    def _heading(self, column: str) -> str:
        return self.table.header[self.places[column]] if column in self.places else ""

    def add_to(self, offers: dict[str, Offer]) -> None:
        twins: Counter[str] = Counter()
        for place, row in self.table.rows:
            given = {key: cell for key, cell in zip(self.keys, row, strict=False) if key and not cells.is_empty(cell)}
            subject = f"{place} ({wording.clip(given['name'], 60)})" if "name" in given else place
            try:
                if any(row[len(self.keys) :]) and not self.table.typed:
                    raise BadCell(sheets.SPILLS)
                values = self._values(given)
                if "id" not in values:
                    identity = "\n".join(str(values.get(key, "")).casefold() for key in _IDENTITY)
                    twins[identity] += 1
                    values["id"] = hashlib.sha256(f"{identity}{twins[identity]}".encode()).hexdigest()[:10]
                offer = Offer.model_validate(values)
                if offers.setdefault(offer.id, offer) != offer:
                    raise BadCell(f"An earlier row has the id {offer.id} already.")
            except ValidationError as error:
                key, why = str(error.errors()[0]["loc"][0]), error.errors()[0]["msg"].removeprefix("Input ")
                self.report.add(self.name, "skipped", subject, f"The {wording.spaced(key)} “{given.get(key)}” {why}.")
            except BadCell as error:
                short = " The row has fewer cells than the header." * (
                    len(row) < len(self.keys) and not self.table.typed
                )
                self.report.add(self.name, "skipped", subject, f"{error}{short}")
            else:
                for gap in gaps_in(offer):
                    self.report.add(self.name, "adjusted", subject, gap)
                if offer.kind != "journey" and not offer.city:
                    why = "An offer without a city may be planned in any."
                    self.report.add(self.name, "adjusted", subject * self.has_towns, why)
                if offer.price and _AT_LEAST.search(given["price"]):
                    why = f"Its price “{wording.clip(given['price'], 40)}” counts as {offer.price}, but may be more."
                    self.report.add(self.name, "adjusted", subject, why)
                if offer.price and not offer.currency:
                    why = "Prices without a currency are taken to be in the budget's, or else in euros."
                    self.report.add(self.name, "adjusted", "", why)

    def _values(self, given: dict[str, str]) -> dict[str, Any]:
        if "name" not in self.places and given.keys() >= {"from", "to"}:
            given = {
                "name": wording.sentence(given.get("mode") or given.get("kind") or self.usual or "journey")
            } | given
        values: dict[str, Any] = dict(given)
        if "name" not in given:
            raise BadCell("It has no name.")
        if _SUMMING_UP.fullmatch(given["name"].rstrip(": ")) and not given.keys() & {"kind", "city", "from"}:
            raise BadCell("It sums up other rows.")
        if len(given) == 1 and len(self.places) > 2 and self.table.is_laid_out:
            raise BadCell("It has nothing but a name, so it is taken for a heading or a note.")
        for key in given.keys() & self.readers.keys():
            try:
                values[key] = self.readers[key](given[key])
            except BadCell as error:
                heading = self._heading(key)
                called = wording.spaced(key) if plain_key(heading) == plain_key(key) else heading
                raise BadCell(f"The {called} “{wording.clip(given[key], 40)}” {error}") from None
        if dated := re.match(r"\d{4}-\d\d-\d\d(?=[ T])", given.get("departs", "")):
            values.setdefault("date", dated[0] * (dated[0] > _NO_DAY))
        if "capacity" in given and not values["capacity"]:
            values["sold_out"] = "yes"
        said = given.get("kind", "")
        usual = None if "kind" in self.places else self.usual_kind or cells.kind_in(given.get("category", ""))
        if given.keys() >= {"from", "to"} and cells.kind_in(said) is None:
            usual = usual or "journey"
        if (kind := cells.kind_in(said) or usual or (self.usual_kind if self.table.title else None)) is None:
            raise BadCell(f"The kind “{said}” is not journey, stay, meal or activity." if said else "It has no kind.")
        if "cuisines" in given and {"bar", "pub"} & set(words_in(said)):
            kind = "meal"
        if "boat" in words_in(said) and not given.keys() & {"from", "to"}:
            kind = "activity"
        values["kind"] = kind
        if kind != "journey" and "to" in values and "city" not in self.places:  # One column for both.
            values["city"] = values.pop("to")
        if kind != "meal" and "cuisines" in values and "category" not in values:  # One column for cuisine or theme.
            values["category"] = values.pop("cuisines")
        if said and kind == "journey" and said.lower() != kind:
            values.setdefault("mode", mode_of(said))
        elif said.lower() not in (kind, *parts(values.get("category", "")), ""):  # A museum of art is both.
            values["category"] = ", ".join(filter(None, [values.get("category"), said]))
        if not said and kind == "journey" and mode_of(self.usual) and not mode_of(given["name"]):
            values.setdefault("mode", mode_of(self.usual))
        if not said and kind == self.usual_kind == "activity" and self.usual not in _ANY_OUTING:
            values.setdefault("category", self.usual)
        if (values.get("latitude") is None) != (values.get("longitude") is None):
            raise BadCell("It has only one of latitude and longitude.")
        return times.joined(values) | self._money(given, kind)

    def _money(self, given: dict[str, str], kind: str) -> dict[str, Any]:
        price, found = given.get("price", ""), dict[str, Any]()
        if "currency" in given and not cells.currency_in(given["currency"]):
            raise BadCell(f"The currency “{wording.clip(given['currency'], 20)}” is not a code like EUR.")
        if price or "currency" in given:
            named = (cells.currency_in(own, self._heading("price")) for own in (given.get("currency", ""), price))
            found["currency"] = next(filter(None, named), self.currency)
            if not found["currency"] and self.several_currencies and re.search("[1-9]", price):
                raise BadCell("Its price has no currency, and the sheet has several.")
            if not found["currency"] and re.search(r"\bkr\b", price):
                raise BadCell("Its price is in crowns. Say which, with a code like DKK.")
        if "per" not in given and (unit := cells.unknown_unit_in(f"{price} {self._heading('price')}")) and price:
            raise BadCell(f"The price is per “{unit}”, not per person, night or unit.")
        per = cells.per_in(given.get("per") or f"{price} {wording.spaced(self._heading('price'))}")
        if "per" not in given and cells.per_in(price) == {"unit"}:  # Whatever the heading says.
            per = {"unit"}
        if "per" in given and not per:
            raise BadCell(f"The price is per “{wording.clip(given['per'], 20)}”, not per person, night or unit.")
        if per == {"person"} and kind == "stay" and "per" not in given:
            per = {"person", "night"}
            self.report.add(self.name, "adjusted", "", "A stay's price for a person is taken to be for each night.")
        if per >= {"person", "night"}:
            return found | {"per": "night", "capacity": 1}
        return found | {"per": min(per, default=None)}


def gaps_in(offer: Offer) -> Iterator[str]:
    """What keeps it out of trips, or may be read otherwise than it is meant."""
    if offer.opening_hours and not is_readable(offer.opening_hours):
        hours = wording.clip(offer.opening_hours, 60)
        yield f"Its hours “{hours}” cannot be read, so trips leave it out. Write them like Tue-Sun 10:00-18:00."
    if unread := unread_closings(offer):
        yield f"It is closed on “{unread}”, which cannot be read, so check its day. Write it like Mon, 25 Dec."
    if offer.kind == "stay" and offer.per == "person" and offer.price:
        yield "Its price is for a person's whole stay. If it is for each night, write “per person per night”."
    if not offer.is_available:
        yield "It is marked as not on sale, so trips leave it out."
    if offer.kind == "journey" and not (offer.origin and offer.to):
        yield "A journey without from and to is in no route."
    elif offer.is_an_untimed_journey:
        yield f"A journey without minutes, or an arrival for each departure, is taken to last {offer.length} minutes."
