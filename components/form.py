"""A form made from a tool's schema. Each change is one command; an invalid one stays in its box with the reason."""

from typing import Any

import streamlit as st

from components.desk import Desk
from components.fields import follow, typed
from components.inputs import Input, input_for, json_input
from components.text import plain, quiet
from plancanvas.domain import pointers, wording
from plancanvas.domain.commands import Edit, Lock
from plancanvas.domain.graph import Link
from plancanvas.domain.plan import Step
from plancanvas.domain.schemas import Schema
from plancanvas.errors import PlancanvasError

_DEEPEST = 3
_SAYS_MORE_THAN_A_LABEL = 26


def form(desk: Desk, step: Step, schema: Schema) -> None:
    if not schema.properties and not step.arguments:
        quiet("This tool takes no arguments.")
    _fields(desk, step, schema, "", 0)


def json_view(desk: Desk, step: Step) -> None:
    _bound(desk, step, "", json_input(step.arguments), "Arguments as JSON", "", disabled="" in step.locked)


def _fields(desk: Desk, step: Step, schema: Schema, at: str, depth: int) -> None:
    value = pointers.get(step.arguments, at)
    present = list(value) if isinstance(value, dict) and not (at and pointers.is_placeholder(value)) else []
    names = sorted(dict.fromkeys([*schema.properties, *present]), key=lambda name: name not in schema.required)
    for name in names:
        _field(
            desk,
            step,
            schema.properties.get(name, Schema.of({})),
            at + pointers.join(name),
            name in schema.required,
            depth,
        )


def _field(desk: Desk, step: Step, schema: Schema, pointer: str, required: bool, depth: int) -> None:
    value = pointers.get(step.arguments, pointer)
    absent = value is pointers.MISSING or pointers.is_question(value)
    label = plain(wording.field_label(pointer, schema))
    if pointers.is_question(value):
        label += " :orange-badge[needs an answer]"
    elif pointer in step.assumed:
        label += " :gray-badge[assumed]"
    elif pointer in step.from_context:
        label += f" :blue-badge[{plain(wording.fact_label(step.from_context[pointer]))}]"
    nested = depth < _DEEPEST and not pointers.is_reference(value)
    clearable = not required and not absent
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom", gap="xsmall"):
        with st.container(gap="xxsmall"):
            if pointers.is_reference(value):
                _reference(desk, step, pointer, value, label)
            elif nested and schema.properties and (absent or isinstance(value, dict)):
                with st.expander(label, expanded=value is not pointers.MISSING):
                    _fields(desk, step, schema, pointer, depth + 1)
            elif nested and schema.kind == "array" and schema.items.properties and (absent or isinstance(value, list)):
                with st.expander(label, expanded=value is not pointers.MISSING):
                    _items(desk, step, schema.items, pointer, 0 if absent else len(value), depth + 1)
            else:
                hint = str(value["$ask"]) if pointers.is_question(value) else "Not set"
                widget = input_for(schema, None if absent else value, hint)
                clearable &= not widget.can_be_empty
                about = schema.description if len(schema.description) > _SAYS_MORE_THAN_A_LABEL else ""
                _bound(desk, step, pointer, widget, label, about, disabled=step.is_locked(pointer))
        _side_buttons(desk, step, pointer, wording.field_label(pointer, schema), clearable=clearable)


def _side_buttons(desk: Desk, step: Step, pointer: str, name: str, *, clearable: bool) -> None:
    if not desk.may("edit"):
        return
    locked = pointer in step.locked
    if clearable and not step.is_locked(pointer):
        _icon(f"Clear {name}", "backspace", f"clear-{step.id}{pointer}", desk, Edit(step.id, pointer, pointers.MISSING))
    lock = Lock(step.id, pointer, not locked)
    _icon(
        f"{lock.label} {name}",
        "lock" if locked else "lock_open",
        f"{lock.label.lower()}-{step.id}{pointer}",
        desk,
        lock,
    )


def _icon(name: str, icon: str, key: str, desk: Desk, command: Edit | Lock) -> None:
    """The style sheet hides the label, which stays for screen readers."""
    st.button(
        plain(name), icon=f":material/{icon}:", key=f"icon-{key}", type="tertiary", on_click=desk.send, args=(command,)
    )


def _reference(desk: Desk, step: Step, pointer: str, reference: dict[str, Any], label: str) -> None:
    link = Link(str(reference["$from"]), step.id, pointer, str(reference.get("path", "")))
    st.markdown(label)
    source = plain(f"From “{desk.board.label(link.source)}”")
    st.button(
        source,
        icon=":material/link:",
        key=f"list-source-{step.id}{pointer}",
        width="stretch",
        on_click=desk.pick,
        args=(link,),
    )


def _items(desk: Desk, step: Step, schema: Schema, pointer: str, count: int, depth: int) -> None:
    locked = step.is_locked(pointer)
    for position in range(count):
        at = pointer + pointers.join(position)
        with st.container(border=True):
            if pointers.is_reference(item := pointers.get(step.arguments, at)):
                _reference(desk, step, at, item, f"Item {position + 1}")
            else:
                _fields(desk, step, schema, at, depth)
            remove = Edit(step.id, at, pointers.MISSING)
            st.button(
                "Remove item",
                key=f"remove-{step.id}{at}",
                type="tertiary",
                disabled=locked,
                on_click=desk.send,
                args=(remove,),
            )
    add = Edit(step.id, pointer + pointers.join(count), {}) if count else Edit(step.id, pointer, [{}])
    st.button(
        "Add item",
        key=f"add-{step.id}{pointer}",
        icon=":material/add:",
        disabled=locked,
        on_click=desk.send,
        args=(add,),
    )


def _bound(desk: Desk, step: Step, pointer: str, widget: Input, label: str, about: str, *, disabled: bool) -> None:
    """Draws a widget that follows the stored value whenever that changes, and otherwise keeps what was typed."""
    state = st.session_state
    key = f"field-{desk.id}-{step.id}{pointer}-{getattr(widget.draw, 'func', widget.draw).__name__}"
    problem = f"{key} problem"
    if follow(key, widget.shown):
        state[problem] = ""

    def commit() -> None:
        held = state[key]
        try:
            value = pointers.MISSING if held in (None, "", []) else widget.read(held)
        except PlancanvasError as error:
            state[problem] = str(error)
        else:
            state[problem] = desk.attempt(Edit(step.id, pointer, value))
        typed(key, keep=bool(state[problem]))

    widget.draw(label, key=key, help=plain(about) or None, disabled=disabled or not desk.may("edit"), on_change=commit)
    if state[problem]:
        st.error(plain(state[problem]))
