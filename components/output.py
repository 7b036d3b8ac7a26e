"""A call's output as a table or a tree, live or as an example, from which a field is fed on or a result picked."""

from datetime import date
from itertools import islice
from typing import Any, Literal

import pandas as pd
import streamlit as st

from components.desk import Desk
from components.text import plain, quiet
from plancanvas.domain import context as contexts
from plancanvas.domain import pointers, wording
from plancanvas.domain.arguments import reference_fault
from plancanvas.domain.commands import Connect
from plancanvas.domain.graph import Link
from plancanvas.domain.itinerary import SetContext
from plancanvas.domain.outputs import Pick, example_output
from plancanvas.domain.tool import Tool
from plancanvas.secrecy import shown

_MOST_ROWS = 200
_MOST_COLUMNS = 20
_MOST_TARGETS = 300


def example(desk: Desk, name: str, tool: Tool, why: str) -> None:
    with st.container(key="output-example", gap="xsmall"):
        st.markdown(":orange-badge[EXAMPLE] These values are made up.")
        quiet(why)
        if (made := example_output(tool)) is None:
            quiet("The catalog does not describe this tool's output.")
        else:
            _output(desk, name, made, live=False)


def live(desk: Desk, name: str, tool: Tool, output: Any, when: str) -> None:
    with st.container(key="output-live", gap="xsmall"):
        st.markdown(f":green-badge[LIVE] {when}")
        _output(desk, name, shown(output), live=True)
        if tool.service == "weather" and output["days"]:
            st.button("Use as the weather of these days", on_click=lambda: desk.send(_forecast(desk, output)))


def _forecast(desk: Desk, output: dict[str, Any]) -> SetContext:
    context = desk.board.head.context
    days = contexts.days_of(context)
    for own in output["days"]:
        day = date.fromisoformat(own["date"])
        days[day] = days.get(day, {}) | {key: value for key, value in own.items() if key != "date"}
    return SetContext(
        {
            "environment": contexts.section(context, "environment")
            | {"days": {str(day): own for day, own in sorted(days.items())}}
        }
    )


def _listing(output: Any) -> str | None:
    """The pointer to its list of results, if it has one near its top."""
    places = [("", output)]
    for pointer, value in places:
        if isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
            return pointer
        if isinstance(value, dict) and pointer.count("/") < 2:
            places += [(pointer + pointers.join(key), item) for key, item in value.items()]
    return None


def _cell(value: Any) -> str:
    return "" if value is pointers.MISSING or value is None else wording.clip(str(value), 200)


def _output(desk: Desk, name: str, output: Any, *, live: bool) -> None:
    listing, key, clicked = _listing(output), f"output-{desk.id}-{name}-{live}", None
    if listing is not None:
        results = pointers.get(output, listing)[:_MOST_ROWS]
        fields = list(
            dict.fromkeys(pointer for result in results for pointer, _ in pointers.leaves(result) if pointer)
        )[:_MOST_COLUMNS]
        columns = {" › ".join(pointers.split(pointer)): pointer for pointer in fields}
        frame = pd.DataFrame(
            [{label: _cell(pointers.get(result, pointer)) for label, pointer in columns.items()} for result in results]
        )
        for row, column in _clicked(frame, key):
            clicked = f"{listing}/{row}{columns[column]}"
            if live:
                st.button(
                    "Pick this result",
                    type="primary",
                    on_click=desk.send,
                    args=(Pick(name, f"{listing}/{row}", results[row]),),
                )
    leaves = (pair for pair in pointers.leaves(output) if listing is None or not pointers.within(pair[0], listing))
    if rest := list(islice(leaves, _MOST_ROWS)):
        frame = pd.DataFrame([{"Field": wording.path_label(pointer), "Value": _cell(value)} for pointer, value in rest])
        clicked = next((rest[row][0] for row, _ in _clicked(frame, f"{key}-tree")), clicked)
    if picked := desk.board.node(name).step.picked:
        quiet("Picked: " + wording.clip(", ".join(map(str, picked.values.values())), 140))
    if clicked is None:
        quiet(
            "Click a value to feed it into another step"
            + (", or to pick its row." if live and listing is not None else ".")
        )
    else:
        _feed(desk, name, clicked, key)


def _clicked(frame: pd.DataFrame, key: str) -> list[tuple[int, str]]:
    height: int | Literal["auto"] = "auto" if len(frame) <= 6 else 250
    cells = st.dataframe(
        frame, key=key, hide_index=True, height=height, on_select="rerun", selection_mode="single-cell"
    ).selection.cells
    return [(row, column) for row, column in cells if row < len(frame) and column in frame]


def _feed(desk: Desk, name: str, path: str, key: str) -> None:
    board, source = desk.board, desk.board.tool(desk.board.node(name).step.tool)
    fitting = (
        (step, pointer, schema)
        for step in board.steps
        if step.id != name and (tool := board.catalog.get(step.tool))
        for pointer, schema in tool.inputs.fields(2, into_lists=False)
        if not step.is_locked(pointer) and not reference_fault(source, path, tool, pointer)
    )
    ranked = sorted(
        islice(fitting, _MOST_TARGETS), key=lambda one: not pointers.is_question(pointers.get(one[0].arguments, one[1]))
    )
    links = {
        f"{wording.field_label(pointer, schema)} of {board.order.index(step.id) + 1}. {board.label(step.id)}": Link(
            name, step.id, pointer, path
        )
        for step, pointer, schema in ranked
    }

    def feed() -> None:
        chosen, st.session_state[f"{key}-feed"] = st.session_state[f"{key}-feed"], None
        if chosen:
            desk.send(Connect(links[chosen]))

    hint = "Choose a step's field" if links else "No step of the plan has a field that fits"
    st.selectbox(
        plain(f"Feed {wording.path_label(path)} into"),
        links,
        index=None,
        key=f"{key}-feed",
        placeholder=hint,
        on_change=feed,
    )
