"""Has a small model read an instruction as a few typed changes, which code then carries out."""

import re
from collections.abc import Collection
from datetime import timedelta
from functools import partial
from typing import Any

from plancanvas.domain.boards.board import Board
from plancanvas.domain.plans.brief import MOST_PEOPLE, brief_of
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.tool import Catalog
from plancanvas.domain.trips import schedule
from plancanvas.domain.trips.towns import town_named
from plancanvas.domain.values import pointers, wording
from plancanvas.models.conversation import has_shape
from plancanvas.planner import days
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.planner import TEXT, PlannerCore, answer_in, or_null, record, several
from plancanvas.planner.staged import amending, recounting, stops
from plancanvas.planner.staged.answers import answered
from plancanvas.planner.staged.picking import further_call, names_another_tool, verbs_of
from plancanvas.planner.staged.revision import EDGES, ChangingPlan
from plancanvas.planner.trips.labels import labels_in
from plancanvas.planner.trips.layout import role_of
from plancanvas.planner.whole.leading import revised_by
from plancanvas.planner.whole.written import is_whole_plan
from plancanvas.retrieval.text import terms, words
from plancanvas.secrecy import is_secret

UNCLEAR = "I did not understand that. Which step should change, and how?"

_EVERY, _NEW, _MENTION = "every step", "something new", "every mention of "
_PEOPLE, _DATES, _LENGTH, _BUSY = "number of people", "every date", "length of the trip", "a busy day"
_PARTLY = "I read this as {}. If you asked for more than is listed here, send the rest by itself."
_RECOUNTS = "Does it change how many people travel?"
_DENIAL = re.compile(r"(?i)\b(no|not|never|without|nicht|kein\w*|ohne|pas|sans|sin|non|senza|n[aã]o|sem)\b|n['’]t\b")
_IN_PLACE = re.compile(r"(?i)\b(instead of|rather than|do not|don['’]?t)\b")
_ON_A_DAY = {"to", "on", "from"}
_PLAUSIBLE = 0.35
_MOST_LISTED = 16
_MOST_CHANGES, _MOST_OTHER_WORDS = 3, 2
_LONGEST_NAME = 60
_SCALED = 60
"""From here on, a value may be a number of the words in a smaller unit."""

Change = dict[str, Any]


def prompt_for(catalog: Catalog) -> str:
    return "read_instruction" if any(tool.trip for tool in catalog.values()) else "read_change"


def revise(planner: PlannerCore, board: Board, text: str, scope: Collection[str] | None) -> ChangingPlan:
    """The plan as the instruction would have it."""
    board, text = answered(planner, board, text, scope)
    plan = ChangingPlan(planner, board, said := Source(text), list(board.steps))
    if not text:
        return plan
    handles, prompt = _handles(planner, board, text, scope), prompt_for(board.catalog)
    kinds = _for_a_trip(board, list(handles), said) if prompt == "read_instruction" else _for_an_api(list(handles))
    like = f"Instruction: {text}" if prompt == "read_instruction" else ""
    for barred in (False, True):  # A kind of change that leads nowhere is barred, and the model asked again.
        shape = record({"changes": several({"anyOf": kinds}, _MOST_CHANGES)})
        reply = planner.ask(prompt, shape, 250, like=like, plan=_listing(board, handles), instruction=text)
        if is_whole_plan(reply):
            written, plan.notes = revised_by(board, reply, said)
            plan.steps = written.steps
            return plan
        if barred and plan.notes and not has_shape(reply.value, shape):
            break
        changes = answer_in(reply, shape)["changes"]
        changes = [
            own if like else _put_right(plan, own, handles) for at, own in enumerate(changes) if own not in changes[:at]
        ]
        changes = _with_further_stop(plan, changes) if like else _with_further_call(plan, changes, handles)
        astray = "" if barred else _astray(planner, said, changes)
        founded = [] if astray else _carried_out(plan, changes, handles)
        if like and not (astray or barred) and plan.steps == list(board.steps):
            astray = "into" if any("into" in own and not _is_founded(plan, own) for own in changes) else ""
        if not astray:
            break
        kinds = [kind for kind in kinds if astray not in kind["properties"]]
        kinds = [kind for kind in kinds if said.names_a_day and _ON_A_DAY & kind["properties"].keys()] or kinds
    if plan.steps != list(board.steps):
        _tell_what_is_left(plan, founded, len(changes))
    elif like and not any(_is_about_it(said, own) for own in changes):
        _take_as_a_choice(plan)
    elif not like and names_another_tool(planner.index, text, [board.catalog[own.tool] for own in handles.values()]):
        plan.notes.clear()
        plan.carry_out(partial(amending.add, plan, text))
    if plan.steps == list(board.steps):
        is_so = any(own["action"] in ("move", "set to") for own in founded)
        plan.notes = plan.notes or ["As I read it, the plan has that already." if is_so else UNCLEAR]
    return plan


def _tell_what_is_left(plan: ChangingPlan, followed: list[Change], read: int) -> None:
    """A small model often stops after the first half, or passes over a number."""
    said, before = plan.said, plan.board.steps
    parts = sum(len(clause.split()) > 2 for clause in said.clauses())
    if len(followed) + any(own["action"] == "call" for own in followed) < max(read, parts):
        plan.notes.append(_PARTLY.format(wording.count(len(followed), "request")))
    changed = [step.arguments for step in (*before, *plan.steps) if (step in before) != (step in plan.steps)]
    sums = [own.get(key, "") for own in followed for key in ("count", "by", "length", *_ON_A_DAY, "day")]
    given = pointers.canonical([changed, sums])
    hours = [f"{int(own) % 12}" for own in re.findall(r"(\d\d):\d\d", given)]
    amounts = [own for _, own in pointers.leaves(changed) if type(own) is int and own >= _SCALED]
    numbers = said.numbers_missing_from(" ".join([given, *hours]))
    left = [*said.literals_missing_from(given), *(own for own in numbers if not Source(own).hints_at(amounts))]
    left += [own for own in said.clocks if own not in given]
    left += [city for city in _stops_of(plan.board) if said.states(city) and city not in given]
    plan.notes += [f"No change accounts for “{own}”." for own in left if not plan.notes]


def _is_about_it(said: Source, change: Change) -> bool:
    written = (own for key, own in change.items() if key != "action" and isinstance(own, str))
    return any(said.hints_at(own.removeprefix(_MENTION)) for own in written if own not in (_EVERY, _DATES))


def _take_as_a_choice(plan: ChangingPlan) -> None:
    """Where the model's reading has nothing of the words, they may still spell out a choice that a step has."""
    spoken, tools = set(terms(plan.said.text)), {step.tool for step in plan.steps}
    labels = (one for one in labels_in(plan.board.catalog).values() if one.values and one.tool.name in tools)
    spelled = [] if _DENIAL.search(plan.said.text) else [one for one in labels if one.spelled_in(spoken)]
    if spelled and len(spoken - set(terms(spelled[0].text))) <= _MOST_OTHER_WORDS:
        plan.notes.clear()
        plan.carry_out(partial(amending.choose, plan, [one for one in spelled if one.option == spelled[0].option]))


def _carried_out(plan: ChangingPlan, changes: list[Change], handles: dict[str, Step]) -> list[Change]:
    """A lone change needs no proof, as it may be in other words, unless it is a second try or drops an API's call."""
    step = handles.get(changes[0].get("about", "")) if changes else None
    risky = plan.notes or (step and changes[0]["action"] == "remove" and not plan.board.catalog[step.tool].trip)
    founded = [change for change in changes if _is_founded(plan, change)] if changes[1:] or risky else []
    if chosen := founded or changes[: not risky]:
        plan.notes.clear()
    for change in chosen:
        plan.carry_out(partial(_carry_out, plan, change, handles))
    return chosen


def _with_further_stop(plan: ChangingPlan, changes: list[Change]) -> list[Change]:
    """The model takes nights in another town for a longer trip, or for a journey that ends there."""
    swaps = any(own["action"] == "replace" and plan.said.states(own["about"].removeprefix(_MENTION)) for own in changes)
    if not (town := "" if swaps else stops.further_town(plan)):
        return changes
    others = (own for own in changes if own["about"] == _PEOPLE or own["action"] == "skip")
    return [{"action": "stop", "town": town, "length": plan.said.text}, *others]


def _with_further_call(plan: ChangingPlan, changes: list[Change], handles: dict[str, Step]) -> list[Change]:
    """The model may take a further call for a new value, or for the end of a step."""
    said, tools = plan.said, {name: plan.board.catalog[step.tool] for name, step in handles.items()}
    named = [name for name, tool in tools.items() if verbs_of(plan.planner.index, tool) & set(words(said.text))]
    mistaken = {own["action"] for own in changes} in ({"change"}, {"remove"}) and (named or not said.clauses()[1:])
    if not changes and _IN_PLACE.match(said.text):  # As in "don't delete anything".
        return [{"action": "remove", "about": name} for name in named]
    if not (mistaken and further_call(plan.planner, said.text, list(tools.values()))):
        return changes
    labels = ((name, wording.tool_label(tools[name]).lower()) for name in named)
    replaced = [
        name
        for name, label in labels
        if _IN_PLACE.search(said.text) or plan.planner.says(said.text, f"Does it ask not to {label}?")
    ]
    if said.clauses()[1:] and not replaced:
        return changes
    return [{"action": "call", "about": replaced[0]} if replaced else {"action": "add", "what": said.text}]


def _put_right(plan: ChangingPlan, change: Change, handles: dict[str, Step]) -> Change:
    """For a call that is new, the model may name one of the plan."""
    what = set(terms(change.get("what", "")))
    echoed = what and any(what <= set(terms(name)) for name in handles) and not what <= set(terms(plan.said.text))
    return change | {"what": plan.said.text} if echoed else change


def _astray(planner: PlannerCore, said: Source, changes: list[Change]) -> str:
    """The key of a kind of change that would reach every step, and that the words do not bear out."""
    if not all(said.hints_at(word) for own in changes for word in own.get("with", "").split() if terms(word)):
        return "with"
    if said.plain_numbers and not said.counts_time and any("by" in own for own in changes):
        return "by"
    if said.clocks and any(own["action"] == "remove" for own in changes):  # As for "no flights before 9am".
        return "instead"
    towns = [own["with"] for own in changes if own.get("about", "").removeprefix(_MENTION).istitle() and "with" in own]
    if any(own.islower() and not town_named(own) for own in towns):  # As "skip" for Berlin.
        return "with"
    counts = {own["count"] for own in changes if "count" in own}
    accounted_for = any(own.keys() & {"by", "length"} for own in changes)
    timed = said.counts_time and not accounted_for and counts - said.plain_numbers
    return "count" if timed and not planner.says(said.text, _RECOUNTS) else ""


def _is_founded(plan: ChangingPlan, change: Change) -> bool:
    """A small model runs on, and lists changes that nobody asked for."""
    about, said = change.get("about", ""), plan.said
    if about == _PEOPLE:
        stated = change["count"] in said.plain_numbers
        return stated or (change["count"] < 3 and plan.planner.says(said.text, _RECOUNTS, _PLAUSIBLE))
    if change["action"] == "remove":
        if said.clocks and not Source(about).numbers & said.numbers:
            return False
        return said.hints_at(about) or plan.planner.says(said.text, f'Does it ask to leave out "{about}"?')
    return all(said.hints_at(change[key]) for key in ("what", "into", "with") if key in change)


def _carry_out(plan: ChangingPlan, change: Change, handles: dict[str, Step]) -> None:
    about, (edge, _, action) = change.get("about", ""), change["action"].rpartition(" ")
    name = handles[about].id if about in handles else None
    if name and not any(step.id == name for step in plan.steps):
        return
    if name and action == "call":
        amending.call_in_place_of(plan, name)
    elif action == "stop":
        stops.add(plan, change["town"])
    elif action == "skip":
        stops.skip(plan, about.removeprefix(_MENTION))
    elif about == _PEOPLE:
        recounting.count_people(plan, change["action"], change["count"], change.get("from", ""))
    elif about in EDGES:
        recounting.shift(plan, plan.day(about), (plan.day(change["to"], plan.day(about)) - plan.day(about)).days)
    elif "length" in change:
        recounting.last_for(plan, change["length"])
    elif edge == "end":
        recounting.prolong(plan, recounting.days_in(plan, change["by"], action))
    elif "by" in change and not name:
        recounting.shift(plan, plan.span()[0] if edge else None, recounting.days_in(plan, change["by"], action))
    elif action == "add":
        amending.add(plan, change["what"], change.get("on", ""), change.get("town", ""))
    elif action == "replace":
        amending.replace(plan, about.removeprefix(_MENTION), change["with"])
    elif action == "lighten":
        recounting.lighten(plan, change["day"])
    elif action == "change" or name is None:
        amending.edit_or_add(plan, name, change["into"])
    elif action == "move":
        near = schedule.own_day(handles[about]) if plan.role(handles[about]).kind == "journey" else None
        recounting.move(plan, name, plan.day(change["to"], near))
    elif "by" in change:
        day = schedule.own_day(handles[about]) or plan.day("")
        recounting.move(plan, name, day + timedelta(recounting.days_in(plan, change["by"], action)))
    elif action == "wait":
        step = plan.chain(name)[0]
        plan.put([step.changed(after=sorted({*step.after, handles[change["for"]].id} - {name}))])
    else:
        amending.remove(plan, name, change.get("instead", ""))


def _handles(planner: PlannerCore, board: Board, text: str, scope: Collection[str] | None) -> dict[str, Step]:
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


def _stops_of(board: Board) -> list[str]:
    """Those of a trip that has several."""
    brief = brief_of(board.head)
    return [stop.city for stop in brief.trip.stops] if brief and brief.trip and brief.trip.stops[1:] else []


def _for_an_api(steps: list[str]) -> list[dict[str, Any]]:
    """A call's title hides most of its arguments, so which one changes is a question of its own."""
    named = {"about": {"enum": steps}}
    kinds = {"change": {"into": TEXT}, "add": {"what": TEXT}}
    kinds |= {"remove": named, "wait": named | {"for": named["about"]}} if steps else {}
    return [record({"action": {"enum": [action]}} | fields) for action, fields in kinds.items()]


def _for_a_trip(board: Board, steps: list[str], said: Source) -> list[dict[str, Any]]:
    """What a change is about comes first: a small model names that more surely than a kind of change."""

    def kind(about: list[str], actions: list[str], **fields: Any) -> list[dict[str, Any]]:
        own = {name.rstrip("_"): field for name, field in fields.items()}
        return [record({"about": {"enum": about}, "action": {"enum": actions}} | own)] if about else []

    count = {"type": "integer", "minimum": 1, "maximum": MOST_PEOPLE}
    day = {"anyOf": [days.DAY, {"enum": list(EDGES)}, {"type": "null"}]}
    kinds = [
        *kind([_NEW], ["add"], what=TEXT, on=day, town=or_null(TEXT)),
        *kind(steps, ["remove"], instead=or_null(TEXT)),
        *kind([*steps, _EVERY], ["change"], into=TEXT),
        *kind(steps, ["wait"], for_={"enum": steps}),
        *kind([_MENTION + name for name in _names_in(board)], ["replace"], with_=TEXT),
        *kind([_MENTION + city for city in _stops_of(board) if said.states(city)], ["skip"]),
        *kind([_PEOPLE], ["add", "subtract"], count=count, from_=or_null(days.DAY)),
        *kind([_PEOPLE] if said.plain_numbers or not said.lengths else [], ["set to"], count=count),
        *kind([_BUSY], ["lighten"], day=count),
    ]
    if said.weekdays() or said.plain_numbers or any(map(said.states, days.NAMED_DAYS)):
        kinds += kind([*steps, *EDGES], ["move"], to=days.DAY)
    if not said.weekdays() or said.counts_time:  # Or else it would count the days itself.
        edges = [f"{edge} {way}" for edge in ("start", "end") for way in ("later", "earlier")]
        kinds += kind([*steps, _DATES], ["later", "earlier"], by=days.LENGTH) + kind([_LENGTH], edges, by=days.LENGTH)
    return kinds + kind([_LENGTH] * said.counts_time, ["set to"], length=days.LENGTH)
