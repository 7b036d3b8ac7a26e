"""Takes the whole plan that a model wrote, as native calls or as steps in text, and keeps all of it that is valid."""

import contextlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from plancanvas.domain.boards.board import Board, Node, fresh_id
from plancanvas.domain.boards.editing import with_arguments
from plancanvas.domain.plans import graph
from plancanvas.domain.plans.brief import Brief, Need
from plancanvas.domain.plans.plan import FLOW, MOST_STEPS, Price, Step
from plancanvas.domain.tools.arguments import reference_fault, reference_to
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.trips import schedule
from plancanvas.domain.values import pointers, wording
from plancanvas.models.replies import Reply
from plancanvas.planner.context.facts import facts_in
from plancanvas.planner.guard.accounting import plainly_left
from plancanvas.planner.guard.admission import admit
from plancanvas.planner.guard.linking import linked
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.planner import PlannerCore, Unusable
from plancanvas.planner.reading import Reading, need_for
from plancanvas.planner.whole.workflows import new_inputs, sound

Entry = dict[str, Any]

_MOST_ALTERNATIVES = 40


def is_whole_plan(reply: Reply) -> bool:
    """Whatever it was asked, a model may answer so."""
    return bool(reply.calls) or any("arguments" in one for one in objects(body_of(reply).get("steps")))


def body_of(reply: Reply) -> Entry:
    return reply.value if isinstance(reply.value, dict) else {}


def objects(value: Any) -> list[Entry]:
    return [one for one in value if isinstance(one, dict)] if isinstance(value, list) else []


def texts(value: Any) -> tuple[str, ...]:
    listed = value if isinstance(value, list) else [value]
    return tuple(wording.clip(one, 300) for one in listed[:20] if isinstance(one, str) and one.strip())


def entries_in(reply: Reply, present: Sequence[Step] = ()) -> list[Entry]:
    """The reply's steps, each with an id of its own. A call without one is the `present` step of its tool."""
    body = body_of(reply)
    if reply.calls:
        entries: list[Entry] = [{"tool": call.tool, "arguments": call.arguments} for call in reply.calls]
    elif isinstance(body.get("steps"), list):
        entries = objects(body["steps"])
    elif present and body.keys() & {"changed", "removed"}:
        changed = {str(one.get("id")): one for one in objects(body.get("changed"))}
        kept = (step for step in present if step.id not in texts(body.get("removed")))
        entries = [changed.pop(step.id, step.to_json()) for step in kept] + list(changed.values())
    else:
        raise Unusable('The model\'s reply is not in the shape asked for: it has no list of "steps".')
    named: dict[str, Entry] = {}
    given = {str(entry["id"]) for entry in entries if entry.get("id") not in (None, "")}
    for entry in entries[:MOST_STEPS]:
        name, tool = "" if entry.get("id") is None else str(entry["id"]), str(entry.get("tool"))
        if not name or name in named:
            free = [step for step in present if step.tool == tool and step.id not in {*named, *given}]
            nearest = min(free, key=lambda step: _distance(step, entry), default=None)
            name = nearest.id if nearest else fresh_id(tool, {*named, *given, *(step.id for step in present)})
        named[name] = entry | {"id": name}
    return list(named.values())


def _distance(step: Step, entry: Entry) -> int:
    return len(list(pointers.differences(step.arguments, entry.get("arguments") or {})))


@dataclass
class Taken:
    steps: list[Step] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """What could not stand, for the model to mend and, failing that, for the user to know."""
    inputs: dict[str, Any] = field(default_factory=dict)
    """The schemas of the new ones."""


def taken(board: Board, entries: Sequence[Entry], goal: Source, declared: Any = None) -> Taken:
    """`declared` is what the model wrote as the plan's inputs."""
    result, facts = Taken(), facts_in(board.head.context)
    for entry in entries:
        tool, arguments = board.catalog.get(str(entry.get("tool"))), entry.get("arguments") or {}
        if tool is None or not isinstance(arguments, dict) or pointers.is_placeholder(arguments):
            cause = "its arguments are not an object" if tool else "the catalog has no such tool"
            result.problems.append(f"The call of {wording.clip(str(entry.get('tool')), 64)} is left out: {cause}.")
            continue
        why = next(iter(texts(entry.get("why")) + texts(entry.get("need"))), "The model chose it for the goal.")
        step, problems = admit(tool, _well_formed(arguments), goal, why, facts)
        result.problems += [f"“{step.label}”: {problem}" for problem in problems]
        cited = entry["from_context"] if isinstance(entry.get("from_context"), dict) else {}
        known = {at: cited[at] for at in step.assumed if any(fact.source == cited.get(at) for fact in facts)}
        step = step.changed(id=entry["id"], after=texts(entry.get("after")), **_details(entry), **_flow(entry))
        assumed = [mark for mark in step.assumed if mark not in known]
        result.steps.append(step.changed(assumed=assumed, from_context=step.from_context | known))
    by_id = {step.id: step for step in result.steps}
    result.steps = [_rightly_linked(board.catalog, step, by_id, result.problems) for step in result.steps]
    result.inputs = new_inputs(board, result.steps, declared)
    result.steps = sound(board, result.steps, result.inputs, result.problems)
    result.problems += [f"These steps wait for each other: {' → '.join(path)}." for path in graph.cycles(result.steps)]
    return result


def _well_formed(value: Any) -> Any:
    if pointers.is_reference(value):
        for key in (key for key in ("select", "header") if value.get(key)):
            return {"$from": str(value["$from"]), key: str(value[key])}
        path = str(value.get("path") or "")
        path = path if pointers.is_pointer(path) else pointers.join(*path.replace("[", ".").replace("]", "").split("."))
        return {"$from": str(value["$from"]), "path": path}
    if pointers.is_question(value):
        return {"$ask": next(iter(texts(value["$ask"])), "What should this be?")}
    if pointers.is_item(value) and not pointers.is_pointer(value["$item"]):
        return {"$item": pointers.join(*str(value["$item"]).split("."))}
    if isinstance(value, dict):
        return {name: _well_formed(item) for name, item in value.items()}
    return [_well_formed(item) for item in value] if isinstance(value, list) else value


def _flow(entry: Entry) -> dict[str, Any]:
    return {key: _well_formed(entry[key]) for key in FLOW if entry.get(key) is not None}


def _details(entry: Entry) -> dict[str, Any]:
    details: dict[str, Any] = {
        key: entry[key] for key in ("starts", "ends") if isinstance(entry.get(key), str) and schedule.moment(entry[key])
    }
    if places := texts(entry.get("place")):
        details["place"] = places[0]
    if isinstance(price := entry.get("price"), dict):
        with contextlib.suppress(ValidationError):
            details["price"] = Price.model_validate(
                {key: price.get(key) for key in ("amount", "currency")} | {"source": "model"}
            )
    return details


def _rightly_linked(tools: Mapping[str, Tool], step: Step, steps: Mapping[str, Step], problems: list[str]) -> Step:
    """A path that skips a level is completed. A link that fits no field survives as an order."""
    tool, arguments = tools[step.tool], step.arguments
    after = [name for name in step.after if name in steps and name != step.id]
    for pointer, written in reversed(list(step.references())):
        source, link = steps.get(written["$from"]), pointers.MISSING
        if "path" not in written or "$text" in pointers.split(pointer) or (source and source.for_each is not None):
            continue
        fault = f"{pointers.last(pointer)} comes from {wording.clip(written['$from'], 60)}, which is no earlier step."
        if source is not None and source is not step:
            giver, path = tools[source.tool], written["path"]
            ending = [part for part in pointers.split(path) if not pointers.is_index(part)][-1:]
            namesakes = (own for own, _ in giver.outputs.fields() if [pointers.last(own)] == ending)
            links = [reference_to(source.id, giver, own, tool, pointer) for own in (path, *namesakes)]
            faults = [reference_fault(giver, one["path"], tool, pointer, one.get("as")) for one in links]
            link, fault = (links[faults.index("")], "") if "" in faults else (pointers.MISSING, faults[0])
            after += [source.id] if fault else []
        problems += [f"“{step.label}”: {fault}"] if fault else []
        arguments = pointers.put(arguments, pointer, link)
    return with_arguments(step, tool, arguments).changed(after=list(dict.fromkeys(after)))


def left_out(said: Source, steps: Sequence[Step], reply: Reply) -> list[str]:
    """What the words name, no step has, and the model has not remarked on."""
    body = body_of(reply)
    told = " ".join([*texts(body.get("unplaced")), *texts(body.get("assumed"))])
    return [f"No step accounts for “{own}”." for own in plainly_left(said, steps, told)]


def avoided(board: Board, body: Entry) -> list[Need]:
    needs = {}
    for entry in objects(body.get("avoid")):
        tool, values, text = str(entry.get("tool")), entry.get("arguments") or {}, texts(entry.get("need"))
        if text and tool in board.catalog and isinstance(values, dict):
            name = f"avoid:{tool}:{pointers.canonical(values)}"
            needs[name] = Need(id=name, text=text[0], tools=(tool,), values=values, avoid=True)
    return list(needs.values())


def reading_of(planner: PlannerCore, board: Board, goal: Source, reply: Reply) -> tuple[Reading, list[str]]:
    """The reading, whose notes are what could not stand; and those by themselves."""
    entries, body = entries_in(reply), body_of(reply)
    plan = taken(board, entries, goal, body.get("inputs"))
    open_ended = {step.id for step in plan.steps if any(step.questions())}
    relinked = linked(planner.index.embedder, board.catalog, plan.steps, open_ended) if reply.calls else plan.steps
    said = {entry["id"]: next(iter(texts(entry.get("need"))), "") for entry in entries}
    needs = [need_for(step, wording.sentence(said[step.id]) or step.label) for step in relinked]
    others = [one | {"id": str(at)} for at, one in enumerate(objects(body.get("alternatives"))[:_MOST_ALTERNATIVES])]
    spare = tuple(
        Node(step=step, need=wording.sentence(next(iter(texts(others[int(step.id)].get("need"))), "")))
        for step in taken(board, others, goal).steps
    )
    brief = Brief(
        needs=(*needs, *avoided(board, body)),
        unplaced=texts(body.get("unplaced")),
        doubts=tuple(plan.problems),
        assumed=texts(body.get("assumed")),
    )
    return Reading(brief, tuple(relinked), spare, tuple(plan.problems), inputs=plan.inputs), plan.problems
