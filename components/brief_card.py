"""The brief as a short card: what the goal was understood to ask, what was assumed, and a form to put it right."""

import functools
import hashlib
from collections.abc import Callable
from datetime import date
from typing import Any

import streamlit as st

from components.coverage import coverage_list
from components.desk import Desk
from components.text import empty_state, plain, quiet, title
from plancanvas.domain import pointers, wording
from plancanvas.domain.brief import MOST_NIGHTS, MOST_PEOPLE, Brief, Group, Stop, Trip, Wish, brief_of
from plancanvas.domain.context import budget_in
from plancanvas.evaluation.coverage import coverage
from plancanvas.planner.correct import Correction
from plancanvas.planner.trips.layout import visits_of, ways_in

Key = Callable[[str], str]

_ANY_WAY, _NO_WAY = "any way", "no way home"
_STANCES = {"want": "", "avoid": "Avoid: ", "have": "Arranged: "}
_coverage = functools.lru_cache(maxsize=64)(coverage)


def brief_card(desk: Desk) -> None:
    if (brief := brief_of(desk.board.head)) is None:
        _unread(desk)
        return
    title("What you asked for")
    with st.container(border=True, gap="xxsmall", key="brief"):
        for icon, text in _trip_lines(brief.trip) if brief.trip else (("arrow_right", part) for part in _asked(brief)):
            st.markdown(f":gray[:material/{icon}:] {plain(text)}")
        if budget := budget_in(desk.board.head.context):
            st.markdown(f":gray[:material/payments:] {plain(f'At most {budget[0]:,} {budget[1]}')}")
        for words in brief.unplaced:
            st.markdown(f":orange[:material/help:] Not placed: {plain(f'“{words}”')}")
    for doubt in brief.doubts:
        st.warning(plain(doubt))
    if assumed := [text for text in brief.assumed if text not in brief.doubts]:
        quiet(f"Assumed: {' '.join(assumed)}")
    if not desk.may("edit"):
        return
    # Each brief has boxes of its own, and only the button sends them, so an old value never comes back by itself.
    salt = hashlib.sha256(pointers.canonical(brief.to_json()).encode()).hexdigest()[:8]

    def key(name: str) -> str:
        return f"brief-{salt}-{name}"

    with st.expander("Correct it", icon=":material/edit:"), st.form(key("form"), border=False):
        read = _trip_form(desk, brief.trip, key) if brief.trip else _words_form(brief, key)
        st.text_input("Anything else?", key=key("more"), placeholder="Something that is missing above")
        st.form_submit_button(
            "Update the plan",
            type="primary",
            disabled=desk.busy,
            on_click=lambda: desk.correct(read(st.session_state[key("more")])),
        )


def _unread(desk: Desk) -> None:
    if not desk.board.goal:
        empty_state("This board has no goal, so there is nothing to hold its plan against.")
        return
    if desk.busy:
        empty_state("Reading your goal…")
        return
    empty_state("The goal has not been read. Use “Suggest” or “Draft a plan”.")
    quiet("What the catalog has for each part of your goal")
    coverage_list(desk.index, _coverage(desk.index, desk.board.goal))


def _asked(brief: Brief) -> list[str]:
    avoided = {need.text for need in brief.needs if need.avoid}
    return [f"Avoid: {part}" if part in avoided else part for part in brief.parts if part not in brief.unplaced]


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
    for stop, visit in zip(trip.stops, visits, strict=True):
        length = (
            "" if stop.nights is None else f", {wording.count(stop.nights, 'night')}" if stop.nights else ", a day trip"
        )
        lines.append(
            (
                "location_on",
                f"{stop.city}{by('' if apart and visit is visits[0] else stop.by)}{on(visit.arrival)}{length}",
            )
        )
    if places and visits and trip.returns and visits[-1].nights is not None:
        lines.append(
            ("home", f"Home from {trip.home_from or visits[-1].city}{by(trip.home_by)}{on(visits[-1].leaving)}")
        )
    for stance, icon, label in (
        ("want", "favorite", "Wishes"),
        ("avoid", "block", "Avoid"),
        ("have", "check", "Arranged"),
    ):
        if said := list(dict.fromkeys(wish.said for wish in trip.wishes if wish.stance == stance)):
            lines.append((icon, f"{label}: {', '.join(said)}"))
    return lines


def _words_form(brief: Brief, key: Key) -> Callable[[str], Correction]:
    quiet("Change the words, or clear a line to drop it.")
    for at, part in enumerate(brief.parts):
        st.text_input(f"Part {at + 1}", part, key=key(f"part-{at}"), label_visibility="collapsed")
    return lambda more: Correction(
        words={part: st.session_state[key(f"part-{at}")] for at, part in enumerate(brief.parts)}, more=more
    )


def _row() -> Any:
    return st.container(horizontal=True, wrap=False, gap="xsmall")


def _trip_form(desk: Desk, trip: Trip, key: Key) -> Callable[[str], Correction]:
    ways, state = [_ANY_WAY, *ways_in(desk.board.catalog)], st.session_state
    groups, stops = trip.groups or (Group(),), (*trip.stops, Stop())

    def way(label: str, name: str, own: str, choices: list[str], **options: Any) -> None:
        st.selectbox(label, choices, choices.index(own) if own in choices else 0, key=key(name), **options)

    for at, group in enumerate(groups):
        with _row():
            st.text_input("From", group.place, key=key(f"from-{at}"), placeholder="Where you start")
            people = group.people if groups[1:] else trip.people
            st.number_input("People", 1, MOST_PEOPLE, people, key=key(f"people-{at}"), width=90)
            if groups[1:]:
                way("They go by", f"group-by-{at}", group.by, ways, width=112)
    bounds = {"min_value": date(1900, 1, 1), "max_value": date(2200, 1, 1)}
    st.date_input("First day", trip.first_day, key=key("day"), format="YYYY-MM-DD", **bounds)  # type: ignore[call-overload]
    for at, stop in enumerate(stops):
        labels: dict[str, Any] = {"label_visibility": "collapsed" if at else "visible"}
        number = f" {at + 1}" if at else ""
        with _row():
            st.text_input(f"Stop{number}", stop.city, key=key(f"city-{at}"), placeholder="Add a stop", **labels)
            st.number_input(f"Nights{number}", 0, MOST_NIGHTS, stop.nights, key=key(f"nights-{at}"), width=70, **labels)
            way(f"By{number}", f"by-{at}", stop.by, ways, width=112, **labels)
    with _row():
        st.text_input("Home from", trip.home_from, key=key("home-from"), placeholder="The last stop")
        way("Home by", "home-by", trip.home_by if trip.returns else _NO_WAY, [*ways, _NO_WAY], width=150)
    st.text_input("Name on the bookings", trip.name, key=key("name"))

    def named(wish: Wish) -> str:
        return _STANCES.get(wish.stance, "") + wish.said

    if wishes := list(dict.fromkeys(map(named, trip.wishes))):
        st.multiselect("Wishes", wishes, wishes, key=key("wishes"))

    def chosen(name: str) -> str:
        return "" if state[key(name)] in (_ANY_WAY, _NO_WAY) else str(state[key(name)])

    def read(more: str) -> Correction:
        counts = [state[key(f"people-{at}")] for at in range(len(groups))]
        starts = [
            Group(place=state[key(f"from-{at}")].strip(), people=count, by=chosen(f"group-by-{at}"))
            if groups[1:]
            else Group(place=state[key(f"from-{at}")].strip())
            for at, count in enumerate(counts)
        ]
        visited = [
            Stop(city=state[key(f"city-{at}")].strip(), nights=state[key(f"nights-{at}")], by=chosen(f"by-{at}"))
            for at in range(len(stops))
        ]
        kept = [group for group in starts if group.place]
        counts = [group.people for group in kept] if groups[1:] else counts
        corrected = trip.changed(
            groups=tuple(kept),
            people=min(sum(counts), MOST_PEOPLE) if counts and all(counts) else trip.people if groups[1:] else None,
            first_day=state[key("day")],
            stops=tuple(stop for stop in visited if stop.city),
            returns=state[key("home-by")] != _NO_WAY,
            home_from=state[key("home-from")].strip(),
            home_by=chosen("home-by"),
            name=state[key("name")].strip(),
            wishes=tuple(wish for wish in trip.wishes if named(wish) in state[key("wishes")]),
        )
        return Correction(trip=corrected, more=more)

    return read
