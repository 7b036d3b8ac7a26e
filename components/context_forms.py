"""The forms for a board's profile and environment."""

import contextlib
import json
from collections.abc import Callable
from datetime import date, timedelta
from typing import Any

import streamlit as st

from components.desk import Desk
from components.fields import stored, stored_choice
from components.text import plain, quiet
from plancanvas.domain import context as contexts
from plancanvas.domain import schedule, wording
from plancanvas.domain.itinerary import SetContext
from plancanvas.errors import PlancanvasError
from plancanvas.files import parse_json

_WEATHER = ("clear", "cloudy", "rain", "snow", "thunderstorm", "blizzard", "heatwave")
_CHOICES = {
    "diet": ("vegetarian", "vegan", "gluten-free", "halal", "kosher"),
    "mobility": ("no limits", "limited", "wheelchair"),
    "budget_level": ("tight", "moderate", "generous"),
    "weather": _WEATHER,
    "device": ("phone", "laptop", "smart speaker", "car", "shared computer"),
}
_MOST_DAYS = 14


class _Form:
    def __init__(self, desk: Desk, name: str) -> None:
        self.desk, self.name = desk, name
        self.shown: set[str] = set()

    @property
    def facts(self) -> dict[str, Any]:
        return contexts.section(self.desk.board.head.context, self.name)

    def saver(self, key: str, written: Callable[[Any], Any] = lambda value: value) -> Callable[[Any], None]:
        def save(value: Any) -> None:
            facts = self.facts | {key: None if value in (None, "") else written(value)}
            self.desk.send(
                SetContext({self.name: {own: fact for own, fact in facts.items() if fact not in (None, {})}})
            )

        return save

    def _takes(self, key: str, *kinds: type) -> bool:
        """A value of another kind, as from a file, is listed with the other facts instead."""
        if fits := self.facts.get(key) is None or type(self.facts[key]) in kinds:
            self.shown.add(key)
        return fits

    def _key(self, key: str) -> str:
        return f"{self.name}-{self.desk.id}-{key}"

    def text(self, key: str, label: str, hint: str = "") -> None:
        if self._takes(key, str):
            stored(
                st.text_input,
                label,
                self._key(key),
                self.facts.get(key) or "",
                self.saver(key, str.strip),
                placeholder=hint,
            )

    def count(self, key: str, label: str) -> None:
        if self._takes(key, int):
            stored(
                st.number_input,
                label,
                self._key(key),
                self.facts.get(key),
                self.saver(key),
                step=1,
                placeholder="Not set",
            )

    def choice(self, key: str, label: str, choices: Any = None, **options: Any) -> None:
        if self._takes(key, str):
            stored_choice(
                label, self._key(key), self.facts.get(key), choices or _CHOICES[key], self.saver(key), **options
            )

    def others(self) -> None:
        for key, value in self.facts.items():
            if key not in self.shown:
                shown = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
                label = plain(wording.sentence(wording.spaced(key)) or "?")
                stored(
                    st.text_input,
                    label,
                    self._key(f"other-{key}"),
                    shown,
                    self.saver(key, _typed),
                    help="Empty it to remove it.",
                )
        name, fact, state = self._key("new-key"), self._key("new-value"), st.session_state
        with st.form(self._key("new"), clear_on_submit=True, border=False), _row():
            st.text_input("Any other fact", key=name, placeholder="Its name")
            st.text_input("Its value", key=fact)
            st.form_submit_button(
                "Add the fact",
                on_click=lambda: self.saver("_".join(state[name].lower().split()) or "note", _typed)(
                    state[fact].strip()
                ),
            )


def _typed(text: str) -> Any:
    with contextlib.suppress(PlancanvasError):
        return parse_json(text, "The value")
    return text


def _row() -> Any:
    return st.container(horizontal=True, wrap=False, vertical_alignment="bottom")


def profile_form(desk: Desk) -> None:
    form = _Form(desk, "profile")
    with _row():
        form.text("name", "Name", "For bookings")
        form.count("age", "Age")
        form.count("party", "People in the party")
    with _row():
        form.choice("diet", "Diet")
        form.choice("mobility", "Mobility")
        form.choice("budget_level", "Budget level")
    form.text("prefers", "Preferences", "Window seats, museums, no boat trips")
    form.others()


def environment_form(desk: Desk) -> None:
    form, context = _Form(desk, "environment"), desk.board.head.context
    form.shown |= {"today", "days"}
    with _row():
        stored(
            st.date_input,
            "Today",
            f"today-{desk.id}",
            contexts.today_in(context),
            form.saver("today", date.isoformat),
            min_value=date.min,
            max_value=date.max,
        )
        form.text("place", "Where you are")
        form.choice("time_zone", "Time zone", contexts.zone_names(), accept_new_options=False)
    with _row():
        form.choice("weather", "Weather")
        form.choice("device", "Device")
    _weather_by_day(form)
    form.others()


def _weather_by_day(form: _Form) -> None:
    board = form.desk.board
    own = contexts.days_of(board.head.context)
    steps = board.steps or [node.step for node in board.nodes.values()]
    dated = [day for item in schedule.schedule(steps, board.catalog, None) for day in (item.day, item.last_day) if day]
    trip = (
        [min(dated) + timedelta(at) for at in range(min((max(dated) - min(dated)).days + 1, _MOST_DAYS))]
        if dated
        else []
    )

    def save(day: date, weather: str | None) -> None:
        days = contexts.days_of(form.desk.board.head.context)
        days[day] = {
            key: value for key, value in (days.get(day, {}) | {"weather": weather}).items() if value is not None
        }
        form.saver("days")({one.isoformat(): facts for one, facts in sorted(days.items()) if facts})

    if not trip and not own:
        quiet("Once the plan has dates, each day can have weather of its own.")
    with st.container(horizontal=True, gap="xsmall"):
        for day in sorted({*trip, *own}):
            weather = own.get(day, {}).get("weather")
            stored_choice(
                f"Weather on {wording.day_label(day)}",
                f"weather-{form.desk.id}-{day}",
                weather and str(weather),
                _WEATHER,
                lambda chosen, day=day: save(day, chosen),  # type: ignore[misc]
                placeholder="As above",
                width=178,
            )
