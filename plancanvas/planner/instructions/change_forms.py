"""The form in which a small model reads an instruction: names for the steps, and the kinds of change."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Any

from plancanvas.domain.boards.board import Board
from plancanvas.domain.plans.brief import MOST_PEOPLE, brief_of
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.trips import schedule
from plancanvas.domain.values import pointers, wording
from plancanvas.planner import days
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.instructions.recounting import counts_days
from plancanvas.planner.instructions.revision import EDGES
from plancanvas.planner.instructions.values import is_a_town
from plancanvas.planner.planner import TEXT, PlannerCore, or_null, record
from plancanvas.planner.trips.layout import role_of
from plancanvas.retrieval.text import terms
from plancanvas.secrecy import is_secret

EVERY_STEP, _NEW, MENTION = "every step", "something new", "every mention of "
PEOPLE, DATES, _LENGTH, _BUSY = "number of people", "every date", "length of the trip", "a busy day"

_REPLACING = re.compile(
    r"(?i)\b(instead|in place|rather|replace|swap|switch|change \w+ to|statt|au lieu|en (vez|lugar)|invece)\b"
)
_MOST_LISTED = 16
_LONGEST_NAME = 60


def handles_for(planner: PlannerCore, board: Board, text: str, scope: Collection[str] | None) -> dict[str, Step]:
    """A short name for each step. A booking goes with its search; of a long plan, only the likeliest are named."""
    steps = [step for step in board.steps if step.tool in board.catalog and (scope is None or step.id in scope)]
    steps = [step for step in steps if not (board.catalog[step.tool].follows and step.needs())] or steps
    handles: dict[str, Step] = {}
    for step in likeliest(planner, steps, text, _MOST_LISTED):
        label = board.label(step.id).replace('"', "'")
        name = wording.clip(label.split(", ")[0] if board.catalog[step.tool].summary else label, 70)
        handles[f"{name} #{len(handles) + 1}" if name in handles else name] = step
    return handles


def likeliest(planner: PlannerCore, steps: Sequence[Step], text: str, most: int) -> list[Step]:
    """The steps that the text is nearest to, in their own order."""
    if len(steps) <= most:
        return list(steps)
    labels = (step.label_with(planner.index.catalog.get(step.tool)) for step in steps)
    vectors = planner.index.embedder.embed([text, *labels])
    return [steps[at] for at in sorted((-(vectors[1:] @ vectors[0])).argsort()[:most])]


def listing(board: Board, handles: dict[str, Step]) -> str:
    journeys = [
        step
        for step in board.steps
        if step.tool in board.catalog and role_of(board.catalog[step.tool]).kind == "journey"
    ]
    home = journeys[0].arguments.get(role_of(board.catalog[journeys[0].tool]).origin) if journeys else None
    lines = []
    for name, step in handles.items():
        role, line = role_of(board.catalog[step.tool]), f"- {name}"
        if role.kind == "journey" and home in (step.arguments.get(role.origin), step.arguments.get(role.city)):
            line += " (way out)" if step.arguments.get(role.origin) == home else " (way home)"
        day = schedule.own_day(step) if role.kind != "stay" else None
        lines.append(line + (f", {wording.day_label(day)}" if day else ""))
    return "\n".join(lines) or "(empty)"


def _names_in(board: Board) -> list[str]:
    """The short free texts among the plan's values, such as its cities."""
    names = (
        value
        for step in board.steps
        for pointer, value in pointers.leaves(step.arguments)
        if isinstance(value, str)
        and len(value) <= _LONGEST_NAME
        and not wording.as_date(value)
        and not is_secret(pointer)
        if step.tool in board.catalog and (schema := board.catalog[step.tool].inputs.at(pointer)) and not schema.choices
    )
    return list(dict.fromkeys(names))[: 2 * _MOST_LISTED]


def _replaceable(board: Board, said: Source) -> list[str]:
    """Every name, if the words have a new one. Or else those that they state, and that are no towns."""
    known = Source(" ".join([*(names := _names_in(board)), *days.WEEKDAYS, *wording.MONTHS]))
    first, *rest = [own for own in re.findall(r"[^\W\d]\w+", said.text) if terms(own)] or [""]
    capital = [own for own in rest if own.istitle()] + [first] * (first.istitle() and not said.text.startswith(first))
    pairs = map(" ".join, pairwise([first, *rest]))
    towns = filter(is_a_town, [first, *rest, *pairs] if said.text[1:].islower() else [first])
    if any(not known.states(own) for own in (*capital, *towns)) or _REPLACING.search(said.text):
        return names
    return [name for name in names if said.states(name) and not is_a_town(name)]


def stops_of(board: Board) -> list[str]:
    """Those of a trip that has several."""
    brief = brief_of(board.head)
    return [stop.city for stop in brief.trip.stops] if brief and brief.trip and brief.trip.stops[1:] else []


def kinds_for_an_api(steps: list[str]) -> list[dict[str, Any]]:
    """A call's title hides most of its arguments, so which one changes is a question of its own."""
    named = {"about": {"enum": steps}}
    kinds = {"change": {"into": TEXT}, "add": {"what": TEXT}}
    kinds |= {"remove": named, "wait": named | {"for": named["about"]}} if steps else {}
    return [record({"action": {"enum": [action]}} | fields) for action, fields in kinds.items()]


def kinds_for_a_trip(board: Board, steps: list[str], said: Source) -> list[dict[str, Any]]:
    """Only those that the words can bear out, as a small model takes any that it is offered.

    What a change is about comes first: it names that more surely than a kind of change.
    """

    def kind(about: list[str], actions: list[str], **fields: Any) -> list[dict[str, Any]]:
        own = {name.rstrip("_"): field for name, field in fields.items()}
        return [record({"about": {"enum": about}, "action": {"enum": actions}} | own)] if about else []

    count = {"type": "integer", "minimum": 1, "maximum": MOST_PEOPLE}
    day = {"anyOf": [days.DAY, {"enum": list(EDGES)}, {"type": "null"}]}
    kinds = [
        *kind([_NEW], ["add"], what=TEXT, on=day, town=or_null(TEXT)),
        *kind(steps, ["remove"], instead=or_null(TEXT)),
        *kind([*steps, EVERY_STEP], ["change"], into=TEXT),
        *kind(steps, ["wait"], for_={"enum": steps}),
        *kind([MENTION + name for name in _replaceable(board, said)], ["replace"], with_=TEXT),
        *kind([MENTION + city for city in stops_of(board) if said.states(city)], ["skip"]),
        *kind([PEOPLE], ["add", "subtract"], count=count, from_=or_null(days.DAY)),
        *kind([PEOPLE] if said.plain_numbers or not said.lengths else [], ["set to"], count=count),
        *kind([_BUSY], ["lighten"], day=count),
    ]
    if said.weekdays() or said.plain_numbers or any(map(said.states, days.NAMED_DAYS)):
        kinds += kind([*steps, *EDGES], ["move"], to=days.DAY)
    if said.counts_time or (counts_days(said) and not said.weekdays()):  # To a weekday it would count by itself.
        edges = [f"{edge} {way}" for edge in ("start", "end") for way in ("later", "earlier")]
        kinds += kind([*steps, DATES], ["later", "earlier"], by=days.LENGTH) + kind([_LENGTH], edges, by=days.LENGTH)
    return kinds + kind([_LENGTH] * said.counts_time, ["set to"], length=days.LENGTH)
