"""Has a small model read an instruction as a few typed changes, which code then carries out."""

import re
from collections.abc import Collection
from datetime import timedelta
from functools import partial
from typing import Any

from plancanvas.domain.boards.board import Board
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.tool import Catalog
from plancanvas.domain.trips import schedule
from plancanvas.models.conversation import has_shape
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.planner import PlannerCore, answer_in, record, several
from plancanvas.planner.staged import amending, leftovers, nights, recounting, stops
from plancanvas.planner.staged.answers import answered
from plancanvas.planner.staged.change_forms import (
    DATES,
    EVERY_STEP,
    MENTION,
    PEOPLE,
    handles_for,
    kinds_for_a_trip,
    kinds_for_an_api,
    listing,
)
from plancanvas.planner.staged.fields import plain_values
from plancanvas.planner.staged.picking import further_call, names_another_tool, verbs_of
from plancanvas.planner.staged.revision import EDGES, Change, ChangingPlan
from plancanvas.planner.staged.scope import edge_meant, keeps_its_end, outing_meant, town_meant
from plancanvas.planner.trips.labels import counted_for, labels_in, personal_in, things_in
from plancanvas.planner.whole.revised import revised_by
from plancanvas.planner.whole.written import is_whole_plan
from plancanvas.retrieval.text import terms

UNCLEAR = "I did not understand that. Which step should change, and how?"

_IN_PLACE = re.compile(r"(?i)\b(instead of|rather than|do not|don['’]?t) (\w+)")
_MOVED = re.compile(r"(?i)\b(day|week)s? (sooner|earlier|later)\b")
_BUDGET = re.compile(r"(?i)\bbudget\b\D{0,20}\d[\d,.]{2}|\d[\d,.]{2}\D{0,10}\b(budget|all in|in total)\b")
_ON_A_DAY = {"to", "on", "from"}
_PLAUSIBLE = 0.35
_MOST_CHANGES, _MOST_OTHER_WORDS = 3, 2


def prompt_for(catalog: Catalog) -> str:
    return "read_instruction" if any(tool.trip for tool in catalog.values()) else "read_change"


def revise(planner: PlannerCore, board: Board, text: str, scope: Collection[str] | None) -> ChangingPlan:
    """The plan as the instruction would have it."""
    board, text = answered(planner, board, text, scope)
    budgets = [own for own in Source(text).clauses() if _BUDGET.search(own) and not Source(own).counts_time]
    budgets *= prompt_for(board.catalog) == "read_instruction"
    text = ", ".join(own for own in Source(text).clauses() if own not in budgets) if budgets else text
    plan = _read(planner, scope, board, text)
    if not plan.is_whole:
        leftovers.take_up(plan, partial(_read, planner, scope))
    if budgets:
        plan.doubt(f"“{budgets[0]}” is not set. Give the budget in the Costs view; Adapt plan then keeps to it.")
    return plan


def _read(planner: PlannerCore, scope: Collection[str] | None, board: Board, text: str) -> ChangingPlan:
    plan = ChangingPlan(planner, board, said := Source(text), list(board.steps), scope)
    if not text or nights.shared_out(plan):
        return plan
    handles, prompt = handles_for(planner, board, text, scope), prompt_for(board.catalog)
    kinds = (
        kinds_for_a_trip(board, list(handles), said)
        if prompt == "read_instruction"
        else kinds_for_an_api(list(handles))
    )
    like = f"Instruction: {text}" if prompt == "read_instruction" else ""
    for barred in (False, True):  # A kind of change that leads nowhere is barred, and the model asked again.
        shape = record({"changes": several({"anyOf": kinds}, _MOST_CHANGES)})
        reply = planner.ask(prompt, shape, 250, like=like, plan=listing(board, handles), instruction=text)
        if is_whole_plan(reply):
            revised = revised_by(board, reply, said)
            plan.steps, plan.notes, plan.doubts = revised.plan.steps, revised.notes, dict.fromkeys(revised.doubts, "")
            plan.is_whole = True
            return plan
        if barred and plan.notes and not has_shape(reply.value, shape):
            break
        changes = answer_in(reply, shape)["changes"]
        changes = [
            own if like else _put_right(plan, own, handles) for at, own in enumerate(changes) if own not in changes[:at]
        ]
        plan.read = changes = [_as_a_move(plan, own, handles) for own in changes]
        changes = _with_further_stop(plan, changes) if like else _with_further_call(plan, _once(changes), handles)
        changes = [own for own in changes if not (barred and "by" in own) or recounting.counts_days(said)]
        astray = "" if barred else _astray(plan, changes)
        founded = [] if astray else _carried_out(plan, changes, handles)
        if like and not (astray or barred) and not plan.is_changed:
            astray = "into" if any("into" in own and not _is_founded(plan, own) for own in changes) else ""
        if not astray:
            break
        kinds = _for_a_second_try([kind for kind in kinds if astray not in kind["properties"]], changes, said)
    if plan.is_changed:
        return plan
    if like and not any(_is_about_it(said, own) for own in changes):
        _take_as_a_choice(plan)
    elif not like:
        _take_the_other_way(plan, changes, handles)
    if not plan.is_changed:
        is_so = any(own["action"] in ("move", "set to") for own in founded)
        if not plan.notes:
            plan.notes = ["As I read it, the plan has that already." if is_so else UNCLEAR]
            plan.unclear += plan.notes
    return plan


def _for_a_second_try(kinds: list[dict[str, Any]], first: list[Change], said: Source) -> list[dict[str, Any]]:
    """With no hold on it the model takes any other kind, so it keeps to the hour, stop or day that the words name."""
    subjects = {own.get("about") for own in first}
    on_the_stop = [
        kind for kind in kinds if subjects & set(_choices(kind, "about")) and "skip" in _choices(kind, "action")
    ]
    on_the_day = [kind for kind in kinds if said.names_a_day and _ON_A_DAY & kind["properties"].keys()]
    at_the_hour = [kind for kind in kinds if said.clocks and kind["properties"].keys() & {"into", "what"}]
    return at_the_hour * (not on_the_day) or on_the_stop or on_the_day or kinds


def _choices(kind: dict[str, Any], field: str) -> list[str]:
    return list(kind["properties"].get(field, {}).get("enum", ()))


def _is_about_it(said: Source, change: Change) -> bool:
    written = (own for key, own in change.items() if key != "action" and isinstance(own, str))
    return any(said.hints_at(own.removeprefix(MENTION)) for own in written if own not in (EVERY_STEP, DATES))


def _take_as_a_choice(plan: ChangingPlan) -> None:
    """Where the model's reading has nothing of the words, they may still spell out a choice that a step has."""
    spoken, tools = set(terms(plan.said.text)), {step.tool for step in plan.steps}
    labels = (one for one in labels_in(plan.board.catalog).values() if one.values and one.tool.name in tools)
    spelled = [] if plan.said.denies else [one for one in labels if one.spelled_in(spoken)]
    if spelled and len(spoken - set(terms(spelled[0].text))) <= _MOST_OTHER_WORDS:
        plan.notes.clear()
        plan.carry_out(partial(amending.choose, plan, [one for one in spelled if one.option == spelled[0].option]))


def _take_the_other_way(plan: ChangingPlan, changes: list[Change], handles: dict[str, Step]) -> None:
    """Words that gave no value may spell out a tool, and those that gave no call a value. A lock's refusal stands."""
    text, present = plan.said.text, [plan.board.catalog[step.tool] for step in handles.values()]
    is_open = not (plan.said.denies or any(step.locked for step in plan.steps))
    if is_open and present and {own["action"] for own in changes} in ({"add"}, {"remove"}):
        refusal, plan.notes = plan.notes, []
        plan.carry_out(partial(amending.edit, plan, None, text))
        plan.notes = refusal if not plan.is_changed else plan.notes
    elif is_open and names_another_tool(plan.planner.index, text, present):
        plan.notes.clear()
        plan.carry_out(partial(amending.add, plan, text))


def _carried_out(plan: ChangingPlan, changes: list[Change], handles: dict[str, Step]) -> list[Change]:
    """A lone change needs no proof, as it may be in other words, unless it is a second try or drops an API's call."""
    step = handles.get(changes[0].get("about", "")) if changes else None
    risky = plan.notes or (step and changes[0]["action"] == "remove" and not plan.board.catalog[step.tool].trip)
    founded = [change for change in changes if _is_founded(plan, change)] if changes[1:] or risky else []
    if chosen := founded or ([] if risky else _with_its_like(changes, handles)):
        plan.notes.clear()
    for at, change in enumerate(chosen):
        repeats = "into" in change and change["into"] in (own.get("into") for own in chosen[:at])
        is_done = repeats and change.get("about") in handles and handles[change["about"]] not in plan.steps
        if not is_done:  # A choice for one stay has reached the others.
            before = plan.steps
            plan.carry_out(partial(_carry_out, plan, change, handles))
            plan.followed += [change] * (plan.steps != before)
    return chosen


def _with_its_like(changes: list[Change], handles: dict[str, Step]) -> list[Change]:
    """The first change, and where that removes a step, the removal of others of its tool."""
    tools = [step.tool if own["action"] == "remove" and (step := handles.get(own["about"])) else "" for own in changes]
    return [own for at, own in enumerate(changes) if at == 0 or (tools[0] and tools[at] == tools[0])]


def _with_further_stop(plan: ChangingPlan, changes: list[Change]) -> list[Change]:
    """The model takes nights in another town for a longer trip, or for a journey that ends there."""
    text = plan.said.text
    swaps = any(own["action"] == "replace" and plan.said.states(own["about"].removeprefix(MENTION)) for own in changes)
    if not (town := "" if swaps else stops.further_town(plan)):
        return changes
    if replaced := [
        own for own in plan.towns() if re.search(rf"(?i)(instead of|rather than|not) {re.escape(own)}", text)
    ]:
        return [{"action": "replace", "about": MENTION + replaced[0], "with": town, "length": text}]
    others = (own for own in changes if own["about"] == PEOPLE or own["action"] == "skip")
    return [{"action": "stop", "town": town, "length": text}, *others]


def _with_further_call(plan: ChangingPlan, changes: list[Change], handles: dict[str, Step]) -> list[Change]:
    """The model may take a further call for a new value, or for the end of a step."""
    said, tools = plan.said, {name: plan.board.catalog[step.tool] for name, step in handles.items()}
    unwanted = set(terms(" ".join(verb for _, verb in _IN_PLACE.findall(said.text))))
    verbs = {name: set(terms(" ".join(verbs_of(plan.planner.index, tool)))) for name, tool in tools.items()}
    called_off = [name for name, own in verbs.items() if own & unwanted]
    if not changes:  # As for "don't delete anything".
        return [{"action": "remove", "about": name} for name in called_off]
    mistaken = {own["action"] for own in changes} in ({"change"}, {"remove"}) and (called_off or not said.clauses()[1:])
    present, dropped = list(tools.values()), [handles[own["about"]] for own in changes if own["action"] == "remove"]
    of_others = dropped and not said.hints_at([list(plain_values(step).values()) for step in dropped])
    is_spelled = of_others and names_another_tool(plan.planner.index, said.text, present)  # As "delete the task X".
    if not (mistaken and (is_spelled or further_call(plan.planner, said.text, present, in_place=bool(called_off)))):
        return changes
    return [{"action": "call", "about": called_off[0]} if called_off else {"action": "add", "what": said.text}]


def _as_a_move(plan: ChangingPlan, change: Change, handles: dict[str, Step]) -> Change:
    """For a journey a day sooner, the model may look for a value to change."""
    step, moved = handles.get(change.get("about", "")), _MOVED.search(plan.said.text)
    if not (
        step and moved and "into" in change and plan.role(step).kind == "journey" and len(plan.said.clauses()) == 1
    ):
        return change
    length = f"{min(plan.said.lengths, default=1)} {moved[1].lower()}s"
    return {"about": change["about"], "action": "later" if moved[2].lower() == "later" else "earlier", "by": length}


def _once(changes: list[Change]) -> list[Change]:
    """All new values of an API's calls are read together."""
    further = [own for own in changes if own["action"] == "change"][1:]
    return [own for own in changes if own not in further]


def _put_right(plan: ChangingPlan, change: Change, handles: dict[str, Step]) -> Change:
    """For a call that is new, the model may name one of the plan."""
    what = set(terms(change.get("what", "")))
    echoed = what and any(what <= set(terms(name)) for name in handles) and not what <= set(terms(plan.said.text))
    return change | {"what": plan.said.text} if echoed else change


def _astray(plan: ChangingPlan, changes: list[Change]) -> str:
    """The key of a kind of change that would reach every step, and that the words do not bear out."""
    said, swaps = plan.said, [own for own in changes if "with" in own]
    if not all(said.hints_at(word) for own in swaps for word in own["with"].split() if terms(word)):
        return "with"
    if said.plain_numbers and not said.counts_time and any("by" in own for own in changes):
        return "by"
    if said.weekdays() and not all(said.lasts(own["by"]) for own in changes if "by" in own):  # It has counted.
        return "by"
    if said.clocks and any(own["action"] == "remove" for own in changes):  # As for "no flights before 9am".
        return "instead"
    only_drops = changes and all(own["action"] == "remove" and "instead" not in own for own in changes)
    wants = only_drops and not said.refuses and things_in(plan.board.catalog, said.text)
    if wants and not any(_is_founded(plan, own) for own in changes):
        return "instead"  # For two new outings, it drops old ones.
    if not all(amending.may_replace(plan, own["about"].removeprefix(MENTION), own["with"]) for own in swaps):
        return "with"
    counts = {own["count"] for own in changes if "count" in own}
    accounted_for = any(own.keys() & {"by", "length"} for own in changes)
    timed = said.counts_time and not accounted_for and counts - said.plain_numbers
    return "count" if timed and not plan.planner.says(said.text, recounting.RECOUNTS) else ""


def _is_founded(plan: ChangingPlan, change: Change) -> bool:
    """A small model runs on, and lists changes that nobody asked for."""
    about, said = change.get("about", ""), plan.said
    if about == PEOPLE:
        stated = change["count"] in said.plain_numbers
        return stated or (change["count"] < 3 and plan.planner.says(said.text, recounting.RECOUNTS, _PLAUSIBLE))
    if change["action"] == "remove":
        if said.clocks and not Source(about).numbers & said.numbers:
            return False
        towns = " ".join(plan.towns()).split()  # Many steps are in each.
        what = " ".join(own for own in about.split() if own not in towns)
        return said.hints_at(what) or plan.planner.says(said.text, f'Does it ask to leave out "{about}"?')
    if any(one.option == change.get("into") for one in personal_in(plan.board.catalog, said.text)):
        return True  # As "step-free" is by "stairs".
    written = (change[key] for key in ("what", "into", "with") if key in change)
    return all(said.hints_at(own) or set(terms(own)) & set(terms(said.text)) for own in written)


def _carry_out(plan: ChangingPlan, change: Change, handles: dict[str, Step]) -> None:
    about, (edge, _, action) = change.get("about", ""), change["action"].rpartition(" ")
    name = handles[about].id if about in handles else None
    if name and (action == "move" or (action == "remove" and "instead" not in change)):
        name = outing_meant(plan, handles[about], about).id
    edge = edge_meant(plan.said, edge) if edge in ("start", "end") else edge
    if name and not any(step.id == name for step in plan.steps):
        return
    if name and action == "call":
        amending.call_in_place_of(plan, name)
    elif action == "stop":
        stops.add(plan, change["town"])
    elif action == "skip":
        stops.skip(plan, about.removeprefix(MENTION))
    elif about == PEOPLE:
        recounting.count_people(plan, change["action"], change["count"], change.get("from", ""))
        if outing := counted_for(plan.board.catalog, plan.said, change["count"]):
            plan.doubt(f"The number for the {outing} is taken as the head count of the whole trip.")
        recounting.doubt_count(plan, change["count"], is_alone=not plan.read[1:])
    elif about in EDGES:
        recounting.shift(plan, plan.day(about), (plan.day(change["to"], plan.day(about)) - plan.day(about)).days)
    elif "length" in change and action != "replace":
        nights.last_for(plan, change["length"])
    elif edge == "end":
        nights.prolong(plan, recounting.days_in(plan, change["by"], action))
    elif "by" in change and not name:
        is_the_start = edge or keeps_its_end(plan)
        recounting.shift(plan, plan.span()[0] if is_the_start else None, recounting.days_in(plan, change["by"], action))
    elif action == "add" and (towns := nights.stay_meant_by(plan, change["what"])):
        nights.read_for(plan, towns)
    elif action == "add":
        amending.add(plan, change["what"], change.get("on", ""), change.get("town", ""))
    elif action == "replace":
        amending.replace(plan, town_meant(plan, about.removeprefix(MENTION)), change["with"])
        if "length" in change:
            nights.read_for(plan, [change["with"]])
    elif action == "lighten":
        recounting.lighten(plan, change["day"])
    elif action == "change" or name is None:
        amending.edit_or_add(plan, name, change["into"])
    elif action == "move":
        near = schedule.own_day(handles[about]) if plan.role(handles[about]).kind == "journey" else None
        recounting.move(plan, name, plan.day(change["to"], near))
        amending.take_spelled_choices(plan, name, plan.said.text)
    elif "by" in change:
        day = schedule.own_day(handles[about]) or plan.day("")
        recounting.move(plan, name, day + timedelta(recounting.days_in(plan, change["by"], action)))
    elif action == "wait":
        step = plan.chain(name)[0]
        plan.put([step.changed(after=sorted({*step.after, handles[change["for"]].id} - {name}))])
    else:
        amending.remove(plan, name, change.get("instead", ""))
