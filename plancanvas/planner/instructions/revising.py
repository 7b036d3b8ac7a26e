"""Has a small model read an instruction as a few typed changes, and asks again where those go astray."""

import re
from collections.abc import Collection
from functools import partial
from typing import Any

from plancanvas.domain.boards.board import Board
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.tool import Catalog
from plancanvas.models.conversation import has_shape
from plancanvas.models.replies import Reply
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.instructions import adding, amending, choosing, leftovers, nights, spending, stops
from plancanvas.planner.instructions.answers import answered
from plancanvas.planner.instructions.carrying import carried_out, is_founded
from plancanvas.planner.instructions.change_forms import (
    DATES,
    EVERY_STEP,
    MENTION,
    PEOPLE,
    handles_for,
    kinds_for_a_trip,
    kinds_for_an_api,
    listing,
    topics_of,
)
from plancanvas.planner.instructions.exempting import narrowed, tell_of_breaches
from plancanvas.planner.instructions.revision import Change, ChangingPlan
from plancanvas.planner.planner import PlannerCore, answer_in, record, several
from plancanvas.planner.staged.fields import plain_values
from plancanvas.planner.staged.fitting import asks_for_another_tool, further_call, names_another_tool
from plancanvas.planner.staged.tool_names import verbs_of
from plancanvas.planner.whole.revised import revised_by
from plancanvas.planner.whole.written import is_whole_plan
from plancanvas.retrieval.text import terms

UNCLEAR = "I did not understand that. Which step should change, and how?"

_IN_PLACE = re.compile(r"(?i)\b(instead of|rather than|do not|don['’]?t) (\w+)")
_MOVED = re.compile(r"(?i)\b(day|week)s? (sooner|earlier|later)\b")
_ONE_MORE_CALL = re.compile(r"(?i)\b(also|too|as well)\W*$|^(and )?also\b")
_ON_A_DAY = {"to", "on", "from"}
_MOST_CHANGES = 3


def prompt_for(catalog: Catalog) -> str:
    return "read_instruction" if any(tool.trip for tool in catalog.values()) else "read_change"


def revise(planner: PlannerCore, board: Board, text: str, scope: Collection[str] | None) -> ChangingPlan:
    """The plan as the instruction would have it."""
    board, text = answered(planner, board, text, scope)
    is_a_trip = prompt_for(board.catalog) == "read_instruction"
    budgets = spending.clauses_on_the_budget(board.catalog, Source(text)) if is_a_trip else []
    text = ", ".join(own for own in Source(text).clauses() if own not in budgets) if budgets else text
    asked = ChangingPlan(planner, board, Source(text), list(board.steps), scope)
    narrow = narrowed(asked) if is_a_trip else asked
    plan = _read(planner, narrow.scope, board, narrow.said.text)
    if not plan.is_whole:
        leftovers.take_up(plan, partial(_read, planner, narrow.scope))
    if is_a_trip and not plan.is_changed and plan.unclear and set(plan.notes) <= set(plan.unclear):
        plan.carry_out(partial(choosing.take_as_a_wish, plan))
    tell_of_breaches(asked, narrow, plan)
    for clause in budgets[-1:]:
        plan.carry_out(partial(spending.set_budget, plan, clause))
    return plan


def _read(planner: PlannerCore, scope: Collection[str] | None, board: Board, text: str) -> ChangingPlan:
    plan = ChangingPlan(planner, board, said := Source(text), list(board.steps), scope)
    if not text or adding.by_a_sibling(plan) or stops.reordered(plan) or nights.shared_out(plan):
        return plan
    handles, prompt = handles_for(planner, board, text, scope), prompt_for(board.catalog)
    like = f"Instruction: {text}" if prompt == "read_instruction" else ""
    plan.topics = topics_of(planner, said) if like else ()
    kinds = kinds_for_a_trip(board, list(handles), said, plan.topics) if like else kinds_for_an_api(list(handles))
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
        changes = _offered(reply, kinds)
        changes = [own for at, own in enumerate(changes) if own not in changes[:at]]
        changes = changes if like else _without_echoes(plan, changes, handles)
        plan.read = changes = [_as_a_move(plan, own, handles) for own in changes]
        changes = _with_further_stop(plan, changes) if like else _with_further_call(plan, _once(changes), handles)
        astray = "" if barred else _astray(plan, changes)
        founded = [] if astray else carried_out(plan, changes, handles)
        if like and not (astray or barred) and not plan.is_changed:
            astray = "into" if any("into" in own and not is_founded(plan, own) for own in changes) else ""
        if not astray:
            break
        kinds = _for_a_second_try([kind for kind in kinds if astray not in kind["properties"]], changes, said)
    if plan.is_changed:
        return plan
    if like and not any(_is_about_it(said, own) for own in changes):
        choosing.take_as_a_choice(plan)
    elif not like:
        _take_the_other_way(plan, changes, handles)
    if not plan.is_changed:
        is_so = any(own["action"] in ("move", "set to") for own in founded)
        if not plan.notes:
            plan.notes = ["As I read it, the plan has that already." if is_so else UNCLEAR]
            plan.unclear += plan.notes
    return plan


def _offered(reply: Reply, kinds: list[dict[str, Any]]) -> list[Change]:
    """A server that does not hold its model to the form lets other kinds through."""
    changes = answer_in(reply, record({"changes": several({"type": "object"}, _MOST_CHANGES)}))["changes"]
    return [own for own in changes if has_shape(own, {"anyOf": kinds})]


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


def _take_the_other_way(plan: ChangingPlan, changes: list[Change], handles: dict[str, Step]) -> None:
    """Words that gave no value may spell out a tool, and those that gave no call a value. A lock's refusal stands."""
    text, present = plan.said.text, [plan.board.catalog[step.tool] for step in handles.values()]
    is_open = not (plan.said.denies or any(step.locked for step in plan.steps))
    if is_open and present and {own["action"] for own in changes} in ({"add"}, {"remove"}):
        refusal, plan.notes = plan.notes, []
        plan.carry_out(partial(amending.edit, plan, None, text))
        plan.notes = refusal if not plan.is_changed else plan.notes
    elif is_open and (_ONE_MORE_CALL.search(text) or asks_for_another_tool(plan.planner, text, present)):
        plan.notes.clear()
        plan.carry_out(partial(adding.add, plan, text))


def _with_further_stop(plan: ChangingPlan, changes: list[Change]) -> list[Change]:
    """The model takes nights in another town for a longer trip, or for a journey that ends there."""
    text = plan.said.text
    swaps = any(own["action"] == "replace" and plan.said.states(own["about"].removeprefix(MENTION)) for own in changes)
    if not (town := "" if swaps else stops.further_town(plan)):
        return changes
    if replaced := [
        own for own in plan.towns() if re.search(rf"(?i)(instead of|rather than|not) {re.escape(own)}", text)
    ]:
        return [{"action": "swap", "about": MENTION + replaced[0], "with": town}]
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


def _without_echoes(plan: ChangingPlan, changes: list[Change], handles: dict[str, Step]) -> list[Change]:
    """For a call that is new, the model may name one of the plan. Then the words stand for it, if nothing else does."""

    def is_an_echo(change: Change) -> bool:
        what = set(terms(change.get("what", "")))
        return any(set() < what <= set(terms(name)) for name in handles) and not what <= set(terms(plan.said.text))

    if any("what" in own and not is_an_echo(own) for own in changes):
        return [own for own in changes if not is_an_echo(own)]
    return [own | {"what": plan.said.text} if is_an_echo(own) else own for own in changes]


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
    may_replace = all(amending.may_replace(plan, own["about"].removeprefix(MENTION), own["with"]) for own in swaps)
    return "" if may_replace else "with"
