"""The plan as a lane for each day."""

import contextlib
from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from typing import Any

from application.tab import Tab
from application.views.costs import standing
from plancanvas.checks.budget import bill
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.clock_commands import clock_of
from plancanvas.domain.boards.commands import accepted
from plancanvas.domain.plans import context as contexts
from plancanvas.domain.plans.brief import brief_of
from plancanvas.domain.trips import schedule
from plancanvas.domain.trips.hours import open_spans
from plancanvas.domain.trips.schedule import Item
from plancanvas.domain.trips.towns import way_between
from plancanvas.domain.values import wording
from plancanvas.errors import Refused
from plancanvas.itinerary.boards import is_solved, trip_of

_MOST_DAYS = 400
_MOST_FORECAST_DAYS = 14
_USUAL_MINUTES = 90


def days(tab: Tab, proposed: bool = False) -> dict[str, Any]:
    """As `proposed`, it is the plan after the open proposal, with the steps that would leave still in their places."""
    board, settings = tab.board, tab.space.engine.settings
    now = staying = schedule.schedule(board.steps, board.catalog, board.head.context)
    with contextlib.suppress(Refused):  # None of its changes may apply any more.
        if proposed and board.proposal:
            board = accepted(board, board.proposal)
            staying = schedule.schedule(board.steps, board.catalog, board.head.context)
    items = [*(item for item in now if item.steps[0].id not in board.order), *staying]
    span, lanes, slept = _span(items, _MOST_DAYS), [], list[Item]()
    blocks = {id(item): _block(board, item, span) for item in items}
    for day in span:
        weather = contexts.entry(contexts.environment_on(board.head.context, day), "weather")
        timed = sorted((own for own in items if _is_on_the_clock(own, day)), key=lambda own: _hours(own, day)["top"])
        loose = [own for own in items if own.day == day and own.kind != "stay" and own not in timed]
        beds = [
            own for own in items if own.kind == "stay" and own.day and own.last_day and own.day <= day < own.last_day
        ]
        lanes.append(
            {
                "day": day.isoformat(),
                "label": wording.day_label(day),
                "weather": wording.clip(str(weather or ""), 24),
                "loose": [blocks[id(own)] for own in loose],
                "timed": [blocks[id(own)] | _hours(own, day) for own in timed],
                "beds": [blocks[id(own)] for own in beds],
                "route": list(_route([own for own in (*slept, *timed, *beds) if own.steps[0].id in board.order])),
            }
        )
        slept = beds
    paid, brief = bill(staying, board.catalog, board.head.context), brief_of(board.head)
    unfilled = bool(board.order and not (brief and brief.terms) and tab.may("edit") and trip_of(board))
    refusal = tab.work.open_street_map().refusal if unfilled else None
    return {
        "lanes": lanes,
        "undated": [blocks[id(item)] for item in items if not item.day],
        "total": f"{paid}" + f" · {standing(paid).removesuffix('.')}" * bool(paid.budget) if paid.totals else "",
        "solved": is_solved(board),
        "unfilled": unfilled and {"hosts": refusal.host.split() if refusal else []},
        "tiles": settings.map_tiles and {"address": settings.map_tiles, "credit": settings.map_credit},
    }


def _route(items: Sequence[Item]) -> Iterator[dict[str, Any]]:
    """From the bed of the night before to the next, as far as they are in the town of the day's last stop."""
    placed = [(item, offer.position) for item in items if (offer := item.offer) and offer.position]
    visited = [item.town for item, _ in placed if item.kind == "activity"]
    last, number = None, 0
    for item, position in placed:
        if item.kind != "journey" and item.town in visited[-1:]:
            number += item.kind != "stay"
            yield {
                "step": item.steps[0].id,
                "label": item.label,
                "sign": "⌂" if item.kind == "stay" else str(number),
                "position": position,
                "town": item.town,
                "way": way_between(last, position) if last else "",
            }
            last = position


def forecast_days(tab: Tab) -> list[tuple[str, str]]:
    """The days that can have weather of their own, each with its label."""
    board = tab.board
    items = schedule.schedule(board.steps or [node.step for node in board.nodes.values()], board.catalog, None)
    every = {*_span(items, _MOST_FORECAST_DAYS), *contexts.days_of(board.head.context)}
    return [(day.isoformat(), wording.day_label(day)) for day in sorted(every)]


def _span(items: Sequence[Item], most: int) -> list[date]:
    dated = [day for item in items for day in (item.day, item.last_day) if day]
    return [min(dated) + timedelta(at) for at in range(min((max(dated) - min(dated)).days + 1, most))] if dated else []


def _is_on_the_clock(item: Item, day: date) -> bool:
    if item.start is None or item.kind not in ("journey", "activity"):
        return False
    return item.start.date() <= day <= max(item.start.date(), (item.end or item.start).date())


def _block(board: Board, item: Item, span: Sequence[date]) -> dict[str, Any]:
    """With what a drag needs, and with when it can be had on each day, so that the browser can warn on the way."""
    clock, offer = clock_of(board, item), item.offer
    block = {
        "steps": [step.id for step in item.steps],
        "label": item.label,
        "hours": item.hours,
        "kind": item.kind,
        "way_back": item.way_back,
        "locked": any("" in step.locked for step in item.steps),
        "zones": [clock.zone, clock.end_zone if item.kind == "journey" else ""],
        "end": f"{clock.end:%H:%M}" if clock.end else "",
        "minutes": offer.length if offer else _USUAL_MINUTES,
        "busy": item.needs_presence,
    }
    if offer is None:
        return block
    hours = {day.isoformat(): open_spans(offer, day) if offer.date in ("", day.isoformat()) else () for day in span}
    return block | {"departs": offer.departures, "open": hours}


def _hours(item: Item, day: date) -> dict[str, float]:
    def hour(moment: datetime) -> float:
        return moment.hour + moment.minute / 60

    begins = item.start is not None and day == item.start.date()
    top = hour(item.start) if item.start and begins else 0.0
    bottom = top if not item.end else hour(item.end) if day >= item.end.date() else 24.0
    return {"top": top, "bottom": bottom, "begins": begins}
