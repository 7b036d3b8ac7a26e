"""Has a small model read an instruction as a few typed changes, which `Revision` then carries out."""

from collections.abc import Collection
from functools import partial
from typing import Any

from plancanvas.domain import pointers, schedule, wording
from plancanvas.domain.board import Board
from plancanvas.domain.brief import MOST_PEOPLE
from plancanvas.domain.plan import Step
from plancanvas.planner import days
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.planner import TEXT, Planner, answer_in, or_null, record, several
from plancanvas.planner.staged.revision import EDGES, Revision
from plancanvas.planner.trips.layout import role_of
from plancanvas.planner.whole.leading import revised_by
from plancanvas.planner.whole.written import is_whole_plan
from plancanvas.retrieval.text import terms
from plancanvas.secrecy import is_secret

UNCLEAR = "I did not understand that. Which step should change, and how?"

_EVERY, _NEW, _MENTION = "every step", "something new", "every mention of "
_PEOPLE, _DATES, _LENGTH, _BUSY = "number of people", "every date", "length of the trip", "a busy day"
_MOST_LISTED = 16
_MOST_CHANGES = 3
_LONGEST_NAME = 60


def revise(planner: Planner, board: Board, text: str, scope: Collection[str] | None) -> tuple[list[Step], list[str]]:
    """The steps as the instruction would have them, and notes."""
    handles = _handles(planner, board, text, scope)
    shape = _shape(board, handles)
    prompt = "read_instruction" if any(tool.trip for tool in board.catalog.values()) else "read_change"
    reply = planner.ask(prompt, shape, 250, plan=_listing(board, handles), instruction=text)
    if is_whole_plan(reply):
        return revised_by(board, reply, Source(text))[:2]
    changes = answer_in(reply, shape)["changes"]
    if prompt == "read_change":  # It may give a new value twice, once as a call that would write it.
        new = {
            word for one in changes for word in one.get("into", one.get("with", "")).split() if word not in one["about"]
        }
        changes = [one for one in changes if not any(terms(word) for word in new & set(one.get("what", "").split()))]
    revision = Revision(planner, board, Source(text), list(board.steps))
    one_more = changes[1:] and changes[0] == {"about": _PEOPLE, "action": "add", "count": 1}  # A habit of the model's.
    if one_more and not planner.says(text, "Does it change how many people travel?"):
        changes = changes[1:]
        revision.notes.append("The head count stays as it is. If someone is joining, say that by itself.")
    for change in (change for at, change in enumerate(changes) if change not in changes[:at]):
        revision.carry_out(partial(_carry_out, revision, change, handles))
    unmoved = revision.steps == list(board.steps) and not revision.notes
    return revision.steps, [UNCLEAR] if unmoved else revision.notes


def _carry_out(revision: Revision, change: dict[str, Any], handles: dict[str, Step]) -> None:
    about, action = change["about"], change["action"]
    name = handles[about].id if about in handles else None
    if name and not any(step.id == name for step in revision.steps):
        return
    if about == _PEOPLE:
        revision.count_people(action, change["count"], change.get("from", ""))
    elif about in (_DATES, _LENGTH):
        edge, _, way = action.rpartition(" ")
        revision.shift(edge, 1 if way == "later" else -1, change["by"])
    elif action == "add":
        revision.add(change["what"], change.get("on", ""), change.get("town", ""))
    elif action == "replace":
        revision.replace(about.removeprefix(_MENTION), change["with"])
    elif action == "lighten":
        revision.lighten(change["day"])
    elif action == "change":
        revision.edit(name, change["into"])
    elif name and action == "move":
        revision.move(name, change["to"])
    elif name and action == "wait":
        revision.order(name, handles[change["for"]].id)
    elif name:
        revision.remove(name, change.get("instead", ""))


def _handles(planner: Planner, board: Board, text: str, scope: Collection[str] | None) -> dict[str, Step]:
    """A short name for each step. A booking goes with its search; of a long plan, only the likeliest are named."""
    steps = [step for step in board.steps if step.tool in board.catalog and (scope is None or step.id in scope)]
    steps = [step for step in steps if not (board.catalog[step.tool].follows and step.needs())] or steps
    if len(steps) > _MOST_LISTED:
        vectors = planner.index.embedder.embed([text, *(board.label(step.id) for step in steps)])
        steps = [steps[at] for at in sorted((-(vectors[1:] @ vectors[0])).argsort()[:_MOST_LISTED])]
    handles: dict[str, Step] = {}
    for step in steps:
        label = board.label(step.id).replace('"', "'")
        name = wording.clip(label.split(", ")[0] if board.catalog[step.tool].summary else label, 70)
        handles[f"{name} #{len(handles) + 1}" if name in handles else name] = step
    return handles


def _listing(board: Board, handles: dict[str, Step]) -> str:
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


def _shape(board: Board, handles: dict[str, Step]) -> dict[str, Any]:
    """What a change is about comes first: a small model names that more surely than a kind of change."""

    def kind(about: list[str], actions: list[str], **fields: Any) -> list[dict[str, Any]]:
        own = {name.rstrip("_"): field for name, field in fields.items()}
        return [record({"about": {"enum": about}, "action": {"enum": actions}} | own)] if about else []

    steps, count = list(handles), {"type": "integer", "minimum": 1, "maximum": MOST_PEOPLE}
    day = {"anyOf": [days.DAY, {"enum": list(EDGES)}, {"type": "null"}]}
    kinds = [
        *kind([_NEW], ["add"], what=TEXT, on=day, town=or_null(TEXT)),
        *kind(steps, ["remove"], instead=or_null(TEXT)),
        *kind([*steps, _EVERY], ["change"], into=TEXT),
        *kind(steps, ["wait"], for_={"enum": steps}),
        *kind([_MENTION + name for name in _names_in(board)], ["replace"], with_=TEXT),
    ]
    if any(map(schedule.own_day, board.steps)):
        edges = [f"{edge} {way}" for edge in ("start", "end") for way in ("later", "earlier")]
        kinds += kind([_DATES], ["later", "earlier"], by=days.LENGTH) + kind([_LENGTH], edges, by=days.LENGTH)
        kinds += kind(steps, ["move"], to=days.DAY)
    if any(step.tool in board.catalog and board.catalog[step.tool].trip for step in board.steps):
        kinds += kind([_PEOPLE], ["add", "subtract"], count=count, from_=or_null(days.DAY))
        kinds += kind([_PEOPLE], ["set to"], count=count) + kind([_BUSY], ["lighten"], day=count)
    return record({"changes": several({"anyOf": kinds}, _MOST_CHANGES)})
