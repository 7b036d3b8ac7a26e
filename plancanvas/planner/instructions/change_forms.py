"""The form in which a small model reads an instruction: names for the steps, and the kinds of change."""

from collections.abc import Collection, Sequence
from typing import Any

from plancanvas.domain.boards.board import Board
from plancanvas.domain.plans.brief import MOST_PEOPLE, brief_of
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.trips import schedule
from plancanvas.domain.values import pointers, wording
from plancanvas.planner import days
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.instructions.parts import parts_of
from plancanvas.planner.instructions.recounting import counts_days
from plancanvas.planner.instructions.revision import EDGES
from plancanvas.planner.instructions.values import is_a_town
from plancanvas.planner.planner import TEXT, PlannerCore, Unusable, or_null, record, several
from plancanvas.planner.trips.labels import things_in
from plancanvas.planner.trips.layout import role_of
from plancanvas.planner.trips.wishes import NTH_DAY
from plancanvas.secrecy import is_secret

EVERY_STEP, _NEW, MENTION = "every step", "something new", "every mention of "
PEOPLE, DATES, _LENGTH, _BUSY = "number of people", "every date", "length of the trip", "a busy day"

TOPICS = ("add", "drop", "change", "days", "people", "town")
_NEAR = {
    "add": ("change",),
    "drop": ("change",),
    "change": ("add", "drop"),
    "town": ("add", "change"),
    "days": ("add",),
}
"""For each topic that the model names, those that it mistakes for that."""
_MOST_LISTED, _MOST_PARTS = 16, 6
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


def topics_of(planner: PlannerCore, said: Source) -> set[str]:
    """What the words ask for, which the model tells far more surely when it is not shown the plan."""
    shape = record({"asks": several({"enum": list(TOPICS)}, len(TOPICS))})
    texts = [said.text, *(parts[:_MOST_PARTS] if (parts := parts_of(said))[1:] else ())]
    try:
        return {own for text in texts for own in planner.answer("read_topics", shape, 40, words=text)["asks"]}
    except Unusable:  # With none, every kind is offered.
        return set()


def kinds_for_a_trip(board: Board, steps: list[str], said: Source, topics: Collection[str]) -> list[dict[str, Any]]:
    """Only those that the words can bear out, as a small model takes any that it is offered.

    What a change is about comes first: it names that more surely than a kind of change.
    """

    near = _NEAR | ({"add": ()} if things_in(board.catalog, said.text) else {})
    topics = {own for topic in topics or TOPICS for own in (topic, *near.get(topic, ()))}

    def kind(any_of: str, about: list[str], actions: list[str], **fields: Any) -> list[dict[str, Any]]:
        own = {name.rstrip("_"): field for name, field in fields.items()}
        is_offered = about and any(own in topics for own in any_of.split())
        return [record({"about": {"enum": about}, "action": {"enum": actions}} | own)] if is_offered else []

    count = {"type": "integer", "minimum": 1, "maximum": MOST_PEOPLE}
    day = {"anyOf": [days.DAY, {"enum": list(EDGES)}, {"type": "null"}]}
    names = [name for name in _names_in(board) if "town" in topics or (said.states(name) and not is_a_town(name))]
    kinds = [
        *kind("add", [_NEW], ["add"], what=TEXT, on=day, town=or_null(TEXT)),
        *kind("drop", steps, ["remove"], instead=or_null(TEXT)),
        *kind("change", [*steps, EVERY_STEP], ["change"], into=TEXT),
        *kind("change days", steps, ["wait"], for_={"enum": steps}),
        *kind("change", [MENTION + name for name in names], ["replace"], with_=TEXT),
        *kind("change days", [MENTION + city for city in stops_of(board) if said.states(city)], ["skip"]),
        *kind("people", [PEOPLE], ["add", "subtract"], count=count, from_=or_null(days.DAY)),
        *kind("people", [PEOPLE] if said.plain_numbers or not said.lengths else [], ["set to"], count=count),
        *kind("days", [_BUSY], ["lighten"], day=count),
    ]
    if NTH_DAY.search(said.text):
        kinds += kind("change days", steps, ["move"], to={"enum": list(EDGES)})
    if said.weekdays() or said.plain_numbers or any(map(said.states, days.NAMED_DAYS)):
        kinds += kind("change days" if said.names_a_day else "days", [*steps, *EDGES], ["move"], to=days.DAY)
    if said.counts_time or (counts_days(said) and not said.weekdays()):  # To a weekday it would count by itself.
        edges = [f"{edge} {way}" for edge in ("start", "end") for way in ("later", "earlier")]
        kinds += kind("days", [*steps, DATES], ["later", "earlier"], by=days.LENGTH)
        kinds += kind("days", [_LENGTH], edges, by=days.LENGTH)
    return kinds + kind("days", [_LENGTH] * said.counts_time, ["set to"], length=days.LENGTH)
