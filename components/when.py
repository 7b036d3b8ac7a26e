"""The forms for a step's day, hours and price, and for the steps that a traveller writes."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any

import streamlit as st

from components.desk import Desk
from components.fields import CURRENCIES, number
from components.text import quiet
from plancanvas.domain import context as contexts
from plancanvas.domain import schedule, wording
from plancanvas.domain.itinerary import AddOwnStep, Move, SetPrice, item_of
from plancanvas.domain.plan import Price

NOTE, BOOKING = "write_note", "record_booking"

_KINDS = ("activity", "meal", "stay", "journey")


def _row() -> Any:
    return st.container(horizontal=True, wrap=False, vertical_alignment="bottom", gap="xsmall")


def _home(desk: Desk) -> tzinfo:
    return contexts.zone_in(desk.board.head.context) or UTC


def _hours(
    day: date, start: time | None, end: time | None, zones: tuple[tzinfo, tzinfo], days: int = 0
) -> tuple[datetime | None, datetime | None]:
    """An end that would come before the start is on the next day."""
    first = datetime.combine(day, start, zones[0]) if start else None
    last = datetime.combine(day + timedelta(days), end, zones[1]) if first and end else None
    return first, last + timedelta(1) if first and last and last.timestamp() < first.timestamp() else last


def _price_boxes(desk: Desk, key: str, price: Price | None) -> None:
    usual = price.currency if price else (contexts.budget_in(desk.board.head.context) or (0, "EUR"))[1]
    st.number_input(
        "Price in all",
        value=float(price.amount) if price else None,
        key=f"{key}-amount",
        placeholder="Unknown",
        step=10.0,
    )
    st.selectbox(
        "Currency", dict.fromkeys([usual, *CURRENCIES]), key=f"{key}-currency", accept_new_options=True, width=100
    )


def _price(key: str) -> Price | None:
    amount, currency = (st.session_state[f"{key}-{part}"] for part in ("amount", "currency"))
    return (
        None
        if amount is None
        else Price(amount=number(amount), currency=(currency or "").strip().upper(), source="user")
    )


def when_and_price(desk: Desk, name: str) -> None:
    step, item, state = desk.board.node(name).step, item_of(desk.board, name), st.session_state
    locked, zones = "" in step.locked, [own if item.start or hasattr(own, "key") else _home(desk) for own in item.zones]
    names = [getattr(zone, "key", "UTC") for zone in zones]
    start, end = (own and own.astimezone(zone) for own, zone in zip((item.start, item.end), zones, strict=True))
    if item.start and names[0] == "UTC":  # Its offset is all that is known of its zone.
        start, end = item.start, item.end
    payer = step if step.price else next((own for own in item.steps if own.price), item.steps[-1])
    key = f"when-{desk.id}-{name}-{hash((item.day, start, end, item.address, str(payer.price)))}"

    def move() -> None:
        chosen: list[tzinfo] = [
            contexts.zone(state.get(f"{key}-{part}") or state[f"{key}-zone"]) or UTC for part in ("zone", "end-zone")
        ]
        if start and end and state[f"{key}-zone"] == names[0] == "UTC":
            chosen = [start.tzinfo or UTC, end.tzinfo or UTC]
        day, first, last = (state[f"{key}-{part}"] for part in ("day", "start", "end"))
        if start and end and first and first != start.time() and last == end.time():  # It keeps its length.
            last = (end + (datetime.combine(start.date(), first) - start.replace(tzinfo=None))).time()
        nights = (
            (item.last_day - item.day).days if item.kind in ("stay", "period") and item.day and item.last_day else 0
        )
        if day:
            desk.send(Move(name, day, *_hours(day, first, last, (chosen[0], chosen[1]), nights), state[f"{key}-place"]))

    with st.form(f"{key}-form", border=False):
        with _row():
            st.date_input("Day", item.day, date(1900, 1, 1), date(9000, 1, 1), key=f"{key}-day")
            st.time_input("Starts", start and start.time(), key=f"{key}-start", width=100)
            st.time_input("Ends", end and end.time(), key=f"{key}-end", width=100)
        with _row():
            listed = list(dict.fromkeys([*names, *contexts.zone_names()]))
            st.selectbox("Time zone", listed, key=f"{key}-zone")
            if item.kind == "journey":
                st.selectbox("On arrival", listed, listed.index(names[1]), key=f"{key}-end-zone")
        with _row():
            st.text_input("Address", item.address, key=f"{key}-place", placeholder="To check the time to get there")
            st.form_submit_button("Move", disabled=locked, on_click=move)
    with st.form(f"{key}-price", border=False), _row():
        _price_boxes(desk, key, payer.price)
        st.form_submit_button("Set price", disabled=locked, on_click=lambda: desk.send(SetPrice(payer.id, _price(key))))
    if payer.price and payer.price.source == "model":
        quiet("This price is the model's estimate. Set it to make it yours.")
    for other in (other for other in item.steps if other.price and other is not payer):
        quiet(f"“{other.label}” has a price too: {other.price}.")


def own_step(desk: Desk) -> None:
    """A free-text step or, with a price, a booking that was made elsewhere."""
    if not {NOTE, BOOKING} <= desk.board.catalog.keys():
        quiet("Add the Travel catalog to this board, under its name, to write steps of your own.")
        return
    state, key = st.session_state, f"own-{st.session_state.setdefault('own-steps', 0)}"
    days = [item.day for item in schedule.schedule(desk.board.steps, desk.board.catalog, None) if item.day]
    booked = st.toggle("It is a booking that I made elsewhere", key=f"{key}-booked")
    kind = (
        st.segmented_control(
            "Kind", _KINDS, default=_KINDS[0], required=True, format_func=wording.sentence, key=f"{key}-kind"
        )
        if booked
        else ""
    )

    def add() -> None:
        text, day = state[f"{key}-text"].strip(), state[f"{key}-day"]
        given = {part: state.get(f"{key}-{part}") for part in ("city", "origin", "destination", "confirmation")}
        leaving = state.get(f"{key}-leaving") if kind == "stay" else None
        arguments = (
            {"what": text, "kind": kind, **given, "end_date": leaving and leaving.isoformat()}
            if booked
            else {"text": text}
        )
        arguments = {name: value for name, value in (arguments | {"date": day and day.isoformat()}).items() if value}
        towns = [arguments.get("origin") or arguments.get("city") or _town(desk, day), arguments.get("destination")]
        zones = [schedule.zone_of_town(town or towns[0] or "") or _home(desk) for town in towns]
        hours = (
            _hours(day, state.get(f"{key}-start"), state.get(f"{key}-end"), (zones[0], zones[1]))
            if day
            else (None, None)
        )

        def done() -> None:
            state.update({"own-steps": state["own-steps"] + 1, "own-step": False})
            desk.select(list(desk.board.nodes)[-1:])

        desk.send(
            AddOwnStep(BOOKING if booked else NOTE, arguments, *hours, price=_price(key) if booked else None), done
        )

    with st.form(key, border=False, width=420):
        st.text_input("What", key=f"{key}-text", placeholder="Lunch with a friend")
        with _row():
            st.date_input("Day", min(days, default=None), date(1900, 1, 1), date(9000, 1, 1), key=f"{key}-day")
            if kind == "stay":
                st.date_input(
                    "Leaving", max(days, default=None), date(1900, 1, 1), date(9000, 1, 1), key=f"{key}-leaving"
                )
            else:
                st.time_input("Starts", None, key=f"{key}-start", width=100)
                st.time_input("Ends", None, key=f"{key}-end", width=100)
        if booked:
            with _row():
                for part, label in (
                    {"origin": "From", "destination": "To"}.items() if kind == "journey" else [("city", "City")]
                ):
                    st.text_input(label, key=f"{key}-{part}")
                st.text_input("Reference", key=f"{key}-confirmation")
            with _row():
                _price_boxes(desk, key, None)
        st.form_submit_button("Add to the plan", type="primary", on_click=add)


def _town(desk: Desk, day: date | None) -> str:
    """Where the traveller is by the end of that day."""
    items = schedule.schedule(desk.board.steps, desk.board.catalog, None)
    before = [item for item in items if item.end_town and item.day and day and item.day <= day]
    return max(before, key=lambda item: item.day or date.min).end_town if before else ""
