"""The plan as a lane for each day."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import Any

from application.tab import Tab
from plancanvas.domain import context as contexts
from plancanvas.domain import schedule, wording
from plancanvas.domain.schedule import Item

_MOST_DAYS = 400
_MOST_FORECAST_DAYS = 14


def days(tab: Tab) -> dict[str, Any]:
    board = tab.board
    items = schedule.schedule(board.steps, board.catalog, board.head.context)
    lanes = []
    for day in _span(items, _MOST_DAYS):
        weather = contexts.entry(contexts.environment_on(board.head.context, day), "weather")
        timed = [own for own in items if _is_on_the_clock(own, day)]
        loose = [own for own in items if own.day == day and own.kind != "stay" and own not in timed]
        beds = [
            own for own in items if own.kind == "stay" and own.day and own.last_day and own.day <= day < own.last_day
        ]
        lanes.append(
            {
                "label": wording.day_label(day),
                "weather": wording.clip(str(weather or ""), 24),
                "loose": list(map(_block, loose)),
                "timed": [_block(own) | _hours(own, day) for own in timed],
                "beds": list(map(_block, beds)),
            }
        )
    return {"lanes": lanes, "undated": [_block(item) for item in items if not item.day]}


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


def _block(item: Item) -> dict[str, Any]:
    return {"steps": [step.id for step in item.steps], "label": item.label, "hours": item.hours}


def _hours(item: Item, day: date) -> dict[str, float]:
    def hour(moment: datetime) -> float:
        return moment.hour + moment.minute / 60

    top = hour(item.start) if item.start and day == item.start.date() else 0.0
    return {"top": top, "bottom": top if not item.end else hour(item.end) if day >= item.end.date() else 24.0}
