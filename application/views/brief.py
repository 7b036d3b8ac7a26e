"""The brief as a few lines, with what a form needs to put it right."""

from datetime import date
from typing import Any

from application.tab import Tab
from plancanvas.checks.goal import still_unplaced
from plancanvas.domain.boards.board import Board
from plancanvas.domain.plans.brief import Brief, Trip, brief_of
from plancanvas.domain.plans.context import budget_in
from plancanvas.domain.trips.offers import HEADINGS, MODES
from plancanvas.domain.trips.terms import ACTIVITIES, Terms
from plancanvas.domain.values import wording
from plancanvas.evaluation.coverage import coverage
from plancanvas.planner.trips.layout import OTHER_WAYS, visits_of, ways_in


def brief_view(board: Board) -> dict[str, Any] | None:
    if (brief := brief_of(board.head)) is None:
        return None
    trip = brief.trip if brief.trip and not brief.trip.from_the_plan else None
    lines = _trip_lines(trip) if trip else [("arrow_right", part) for part in _asked(brief)]
    lines += _terms_lines(brief.terms) if brief.terms else []
    if budget := budget_in(board.head.context):
        lines.append(("payments", f"At most {budget[0]:,} {budget[1]}"))
    over_offers = brief.terms is not None and not brief.needs
    return {
        "lines": lines,
        "unplaced": still_unplaced(brief, board.plan),
        "doubts": brief.doubts,
        "assumed": [text for text in brief.assumed if text not in brief.doubts],
        "parts": brief.parts,
        "trip": trip and trip.model_dump(mode="json"),
        "ways": list(MODES if over_offers else dict.fromkeys([*ways_in(board.catalog), *OTHER_WAYS])) if trip else [],
        "terms": brief.terms.model_dump(mode="json") if brief.terms and over_offers else None,
        "tastes": [taste.label for taste in brief.terms.tastes] if brief.terms else [],
    }


def served_parts(tab: Tab) -> list[dict[str, Any]]:
    """Before a model has read the goal: the tools that retrieval finds for each part of it."""
    catalog = tab.index.catalog
    return [
        {"text": part.text, "verdict": part.verdict, "tools": [wording.tool_label(catalog[own]) for own in part.tools]}
        for part in coverage(tab.index, tab.board.goal)
    ]


def _asked(brief: Brief) -> list[str]:
    avoided = {need.text for need in brief.needs if need.avoid}
    return [f"Avoid: {part}" if part in avoided else part for part in brief.parts if part not in brief.unplaced]


def _terms_lines(terms: Terms) -> list[tuple[str, str]]:
    wishes, limits = (
        list(dict.fromkeys(own.label for own in terms.tastes if (own.stance == "want") == wanted))
        for wanted in (True, False)
    )
    limits += terms.limits_in_words
    pace = [f"{count} on {wording.day_label(day)}" for day, count in sorted(terms.activities.items())]
    lines = [
        ("travel_explore", "Any towns in", [terms.region] * terms.any_cities),
        ("favorite", "Wishes", wishes),
        ("block", "Limits", limits),
        ("check", "Arranged", [HEADINGS[kind].lower() for kind in terms.arranged]),
        ("speed", f"A {terms.pace} pace", [", ".join([f"up to {ACTIVITIES[terms.pace]} activities a day", *pace])]),
    ]
    return [(icon, f"{label}: {', '.join(said)}") for icon, label, said in lines if any(said)]


def _trip_lines(trip: Trip) -> list[tuple[str, str]]:
    def on(day: date | None) -> str:
        return f", {wording.day_label(day)} {day.year}" if day else ", on a day that is still open"

    def by(way: str) -> str:
        return f" by {way}" if way else ""

    lines, visits, apart = [], visits_of(trip), any(group.by for group in trip.groups)
    places = [group.place + (f" ({group.people})" if group.people else "") + by(group.by) for group in trip.groups]
    if trip.people or places:
        who = "1 person" if trip.people == 1 else f"{trip.people} people" if trip.people else "Leaving"
        lines.append(("group", who + (f" from {' and '.join(places)}" if places else "")))
    for at, (stop, visit) in enumerate(zip(trip.stops, visits, strict=True), 1):
        length = (
            "" if stop.nights is None else f", {wording.count(stop.nights, 'night')}" if stop.nights else ", a day trip"
        )
        way = by("" if apart and visit is visits[0] else stop.by)
        lines.append(("location_on", f"{stop.city or f'Town {at}'}{way}{on(visit.arrival)}{length}"))
    if places and visits and trip.returns and visits[-1].nights is not None:
        lines.append(
            (
                "home",
                f"Home from {trip.home_from or visits[-1].city or 'there'}{by(trip.home_by)}{on(visits[-1].leaving)}",
            )
        )
    for stance, icon, label in (
        ("want", "favorite", "Wishes"),
        ("avoid", "block", "Avoid"),
        ("have", "check", "Arranged"),
    ):
        if said := list(dict.fromkeys(own.said.removeprefix("and ") for own in trip.wishes if own.stance == stance)):
            lines.append((icon, f"{label}: {', '.join(said)}"))
    return lines
