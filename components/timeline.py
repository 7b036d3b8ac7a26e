"""The plan as a lane for each day, which shares the map's selection."""

import textwrap
from datetime import date, datetime, timedelta
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from components.charts import as_text, show_chart
from components.desk import Desk
from components.scene import PALETTE, color_of
from components.text import empty_state, plain, quiet
from plancanvas.domain import context as contexts
from plancanvas.domain import schedule, wording
from plancanvas.domain.schedule import Item

_LANES = 4
_MOST_DAYS = 400
_MORNING, _EVENING = 8.0, 22.0
_SHORTEST = 1.3
_ALARM = "#d55e00"
_LETTERS_ACROSS = 92

Block = tuple[Item, int, float, float, str]
"""An item in a lane, from one hour to another, with its times in words."""


def timeline(desk: Desk, height: int) -> None:
    board = desk.board
    items = schedule.schedule(board.steps, board.catalog, board.head.context)
    dated = [day for item in items for day in (item.day, item.last_day) if day]
    days = (
        [min(dated) + timedelta(at) for at in range(min((max(dated) - min(dated)).days + 1, _MOST_DAYS))]
        if dated
        else []
    )
    undated = [item for item in items if not item.day]
    if not days:
        empty_state("No step has a day yet. Add steps to the plan, and give them a day under “When, price”.")
    else:
        page = st.pagination(-(-len(days) // _LANES), max_visible_pages=7) if len(days) > _LANES else 1
        days = days[(page - 1) * _LANES : page * _LANES]
        room = height - 46 * (len(set(dated)) and (max(dated) - min(dated)).days >= _LANES) - 70 * bool(undated)
        # A new key for each selection, or Plotly would take a second click on a block as letting go of it.
        key = f"days-{desk.id}-{hash(desk.selected)}"

        def select() -> None:
            names = (point.get("customdata") for point in st.session_state[key].selection.points)
            desk.select([name for name in names if name in desk.board.nodes])

        show_chart(_figure(desk, items, days), room, key, on_select=select, selection_mode="points")
    if undated:
        quiet("Not on any day yet")
        with st.container(horizontal=True, gap="xsmall"):
            for item in undated:
                st.button(
                    plain(wording.clip(item.label, 28)),
                    key=f"undated-{item.id}",
                    on_click=desk.select,
                    args=([item.steps[0].id],),
                )


def _hour(moment: datetime) -> float:
    return moment.hour + moment.minute / 60


def _blocks(items: list[Item], days: list[date]) -> tuple[list[Block], float, float]:
    """Timed items by the hour, the others above them, and stays below. Also the first and last hour of the clock."""
    timed: list[Block] = []
    for item in (item for item in items if item.start and item.kind in ("journey", "activity")):
        for lane, day in enumerate(days):
            if item.start and item.start.date() <= day <= max(item.start.date(), (item.end or item.start).date()):
                top = _hour(item.start) if day == item.start.date() else 0.0
                bottom = top if not item.end else _hour(item.end) if day >= item.end.date() else 24.0
                timed.append((item, lane, top, max(bottom, top + _SHORTEST), item.hours))
    first = min([_MORNING, *(block[2] for block in timed)]) // 1
    last = -(-max([_EVENING, *(block[3] for block in timed)]) // 1)
    blocks = list(timed)
    for lane, day in enumerate(days):
        loose = [
            item for item in items if item.day == day and item.kind != "stay" and item not in (one[0] for one in timed)
        ]
        beds = [
            item
            for item in items
            if item.kind == "stay" and item.day and item.last_day and item.day <= day < item.last_day
        ]
        for row, item in enumerate(reversed(loose), 1):
            blocks.append(
                (item, lane, first - 0.5 - row * (_SHORTEST + 0.5), first - 0.7 - (row - 1) * (_SHORTEST + 0.5), "")
            )
        blocks += [(item, lane, last + 0.4, last + 2.1, "") for item in beds]
    return blocks, first, last


def _tinted(color: str, alpha: float) -> str:
    return "rgba({},{},{},{})".format(*bytes.fromhex(color[1:]), alpha)


def _figure(desk: Desk, items: list[Item], days: list[date]) -> Any:
    blocks, first, last = _blocks(items, days)
    troubled = {
        finding.step for finding in desk.findings if finding.code in ("time", "policy") and finding.level != "ask"
    }
    top = min([first, *(block[2] for block in blocks)])
    ink = "#e8eaf0" if st.context.theme.type == "dark" else "#1c2130"
    figure = go.Figure()
    for at, (item, lane, start, end, times) in enumerate(blocks):
        beside = [
            number for number, other in enumerate(blocks) if other[1] == lane and other[2] < end and start < other[3]
        ]
        width, names = 0.94 / len(beside), {step.id for step in item.steps}
        middle = lane - 0.47 + width * (beside.index(at) + 0.5)
        chosen, warned = bool(names & set(desk.selected)), bool(names & troubled)
        words = " ".join(filter(None, ["⚠" * warned, item.label, times]))
        lines = textwrap.wrap(
            words,
            max(6, int(_LETTERS_ACROSS * width / len(days))),
            max_lines=max(2, int((end - start) * 1.3)),
            placeholder="…",
        )
        color = PALETTE[color_of(desk.land, item.steps[0].tool)]
        figure.add_bar(
            x=[middle],
            y=[end - start],
            base=[start],
            width=[width - 0.02],
            customdata=[item.steps[0].id],
            hovertext=[as_text(words, 120)],
            hoverinfo="text",
            marker={
                "color": _tinted(color, 0.5 if chosen else 0.22),
                "line": {
                    "color": ink if chosen else _ALARM if warned else color,
                    "width": 2 if chosen or warned else 1,
                },
                "cornerradius": 5,
            },
        )
        figure.add_annotation(
            x=middle,
            y=(start + end) / 2,
            text="<br>".join(map(as_text, lines)),
            showarrow=False,
            font={"size": 11, "color": ink},
        )
    hours = list(range(int(first), int(last) + 1, 2))
    marks = {(top + first - 0.5) / 2: "Any time"} if top < first else {}
    marks |= {hour: f"{hour % 24:02}:00" for hour in hours} | {last + 1.25: "Night"}
    weather = (contexts.entry(contexts.environment_on(desk.board.head.context, day), "weather") for day in days)
    heads = [
        f"<b>{wording.day_label(day)}</b><br>{as_text(str(own or ' '), 18)}"
        for day, own in zip(days, weather, strict=True)
    ]
    return figure.update_layout(
        barmode="overlay",
        margin={"t": 44},
        showlegend=False,
        dragmode=False,
        xaxis={
            "side": "top",
            "tickvals": list(range(len(days))),
            "ticktext": heads,
            "range": [-0.5, len(days) - 0.5],
            "fixedrange": True,
        },
        yaxis={
            "range": [last + 2.3, top - 0.2],
            "tickvals": list(marks),
            "ticktext": list(marks.values()),
            "fixedrange": True,
            "zeroline": False,
        },
    )
