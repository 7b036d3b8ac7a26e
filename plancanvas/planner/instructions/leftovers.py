"""Takes up what a small model passes over in an instruction, and tells of what is still left then.

People wrap two or three requests in reasons and jokes, and the model mostly follows one. So each part that the changes
do not reflect is read again by itself, unless it is a remark.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import accepted
from plancanvas.domain.boards.diff import Leeway, propose
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.values import wording
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.instructions import adding, amending, recounting
from plancanvas.planner.instructions.change_forms import PEOPLE
from plancanvas.planner.instructions.parts import is_long, parts_of
from plancanvas.planner.instructions.reflection import changed_in, is_a_trip, is_reflected, unaccounted_in
from plancanvas.planner.instructions.revision import EDGES, Change, ChangingPlan, NotUnderstood
from plancanvas.planner.planner import Unusable, record
from plancanvas.planner.trips.labels import personal_in, things_in
from plancanvas.retrieval.text import terms

_REMARK = "remark"
_KINDS = record({"is": {"enum": ["command", "wish", "question", _REMARK]}})
_FITTED: Change = {"action": "add"}
"""A call whose tool the model has judged to fit the words, so that it need share none."""
_DAYS = "days"
_MOST_PARTS = 8

Reader = Callable[[Board, str], ChangingPlan]


def take_up(plan: ChangingPlan, read: Reader) -> None:
    """`read` gives the plan of a board as some words would have it."""
    if not plan.is_changed and set(plan.notes) - set(plan.unclear):
        return
    parts, first, kinds, missed = parts_of(plan.said), plan.steps, dict[str, str](), list[str]()
    for at, part in enumerate(parts if parts[1:] else ()):
        if not is_reflected(plan, part):
            kind = kinds[part] = _kind_of(plan, part) if at < _MOST_PARTS else ""
            if kind != _REMARK and not (kind and _follow(plan, part, kind, parts[:at], read)):
                missed.append(part)
    if not plan.is_changed:
        return
    if plan.steps != first and not missed:
        plan.notes = [note for note in plan.notes if note not in plan.unclear]
    remarks = [part for part, kind in kinds.items() if kind == _REMARK]
    untold = [own for own in remarks if is_long(own)] + [own for own in missed if not is_long(own)]
    missed = list(filter(is_long, missed))
    others = (own for own in parts if own not in missed and is_long(own))
    is_counted = bool(_sums(plan.followed))  # A head count or a day may come of mere news.
    may_be_followed = len(missed) == 1 and plan.steps == first and not is_counted
    if may_be_followed and all((kinds.get(own) or _kind_of(plan, own)) == _REMARK for own in others):
        missed = []  # The changes are the one request's, in other words.
    for own in dict.fromkeys([*missed, *unaccounted_in(plan, remarks)]):
        if not any(own in note for note in plan.doubts):
            plan.doubt(f"No change accounts for “{wording.clip(own, 120)}”.")
    if untold and not is_counted:
        quoted = " or ".join(f"“{wording.clip(own, 60)}”" for own in untold)
        plan.notes.append(f"If {quoted} asks for more than is listed here, send that by itself.")


def _kind_of(plan: ChangingPlan, part: str) -> str:
    """News can be a wish, where the model has read a change in it that did not come about."""
    try:
        kind: str = plan.planner.answer("read_part", _KINDS, 20, part=part)["is"]
    except Unusable:
        return "wish"
    if kind == _REMARK and personal_in(plan.board.catalog, part):  # As "she is vegan".
        return "wish"
    for own in (own for own in plan.read if kind == _REMARK and own not in plan.followed):
        gist = set(terms(own.get("into") or ""))
        recounts = own.get("count") in (1, 2) and recounting.recounts(plan.planner, Source(part))
        if recounts or set() < gist < set(terms(part)):
            return "wish"
    return kind


def _follow(plan: ChangingPlan, part: str, kind: str, before: Sequence[str], read: Reader) -> bool:
    """Whether the plan now does what the part asks.

    Out of its context a reading has to be beyond doubt, but for a further call, and a head count that was read twice.
    """
    so_far = propose(plan.board, plan.steps, plan.said.text, Leeway(plan.scope, lambda _: True))
    for again in _readings(plan, accepted(plan.board, so_far), part, kind, before, read):
        sums = list(filter(_sum_in, again.read))
        is_so = again.is_so and not again.is_changed and _tools(plan.steps) != _tools(plan.board.steps)
        is_the_same = len(again.read) == 1 and _comes_to_the_same(plan, again.read[0])
        if is_so or is_the_same or (sums and all(own in plan.followed for own in sums)):
            return True
        if again.read and not again.is_changed and all(_is_its_day(again, own) for own in again.read):
            plan.followed += again.read
            return True
        if _sums(plan.followed) & _sums([own for own in again.followed if "to" not in own]):  # It may be said twice.
            return False
        adds_a_call = kind != "wish" and not is_a_trip(plan) and all(own in again.steps for own in again.board.steps)
        counts = [own for own in again.followed if "count" in own and own in plan.read]
        is_sure = not again.doubts or adds_a_call or counts
        if again.is_changed and is_sure and not (again.rerouted or _undoes(plan, again) or _strays(plan, again)):
            if _may_be_a_reason(plan, again):
                again.doubt(f"“{wording.clip(part, 80)}” is taken as something to add. It may only be a reason.")
            plan.steps, plan.followed = again.steps, [*plan.followed, *again.followed]
            plan.notes += [*so_far.notes, *again.notes]
            plan.doubts |= again.doubts
            return True
    return False


def _may_be_a_reason(plan: ChangingPlan, again: ChangingPlan) -> bool:
    """Whether it adds a step beside one that went, or to a trip another of a tool that the words have had already."""
    if again.followed == [{"what": again.said.text}] and any(own.get("action") == "remove" for own in plan.followed):
        return True
    had = {step.tool for step in plan.steps if step not in plan.board.steps and plan.role(step).kind == "outing"}
    is_spelled = any(one.option and one.tool.name in had for one in things_in(plan.board.catalog, again.said.text))
    return not is_spelled and any(step.tool in had and step.id not in again.board.order for step in again.steps)


def _comes_to_the_same(plan: ChangingPlan, change: Change) -> bool:
    """As "grandma joins" and "that makes 5" do."""
    by = change.get("count", 0) * {"add": 1, "subtract": -1}.get(change["action"], 0)
    before = replace(plan, steps=list(plan.board.steps)).trip().people
    return bool(by and before) and before == (plan.trip().people or 0) - by


def _is_its_day(plan: ChangingPlan, change: Change) -> bool:
    """Whether it puts the trip's start or end where that is."""
    with suppress(NotUnderstood):
        edge = change.get("about") in EDGES and plan.said.gives(change["to"]) and plan.day(change["about"])
        return bool(edge) and plan.day(change["to"]) == edge
    return False


def _readings(
    plan: ChangingPlan, board: Board, part: str, kind: str, before: Sequence[str], read: Reader
) -> Iterator[ChangingPlan]:
    """As a word on the outing that was just added, or on another town's stay; as an instruction; as an addition."""

    def by(change: Change, carry_out: Callable[[ChangingPlan], None]) -> ChangingPlan:
        again = ChangingPlan(plan.planner, board, Source(part), list(board.steps), plan.scope, followed=[change])
        again.carry_out(partial(carry_out, again))
        return again

    things = things_in(board.catalog, part)
    new = [step for step in board.steps if step.id not in plan.board.order and plan.role(step).kind == "outing"]
    named = (step for own in reversed(before) for step in new if set(terms(step.label)) & set(terms(own)))
    if (step := next(named, None)) and all(one.tool.name == step.tool for one in things):
        yield by({"into": part}, lambda again: amending.edit(again, step.id, part))
    stays = [step for step in plan.board.steps if plan.role(step).kind == "stay" and step.id in board.order]
    changed = [
        name
        for step in stays
        for name in changed_in(step, board.node(step.id).step)
        if name not in plan.role(step).arguments
    ]
    for stay in [own for own in stays if Source(part).states(own.arguments.get(plan.role(own).city))][:1]:
        if changed and not things:  # As in "under 100 a night in Porto, 140 in Lisbon".
            is_bare = len(terms(part)) == 2 and Source(part).numbers
            how = f"{wording.spaced(changed[0])} {part}" if is_bare else part
            yield by({"into": how}, partial(amending.edit, name=stay.id, how=how))
    with suppress(Unusable):
        yield read(board, part)
    if (things or (kind != "wish" and is_long(part))) and not (is_a_trip(plan) and Source(part).refuses):
        yield by({"what": part} if things else _FITTED, lambda again: adding.add(again, part))


def _strays(plan: ChangingPlan, again: ChangingPlan) -> bool:
    """Whether it has nothing of the words, renames what a trip has, or drops a step unasked."""
    part, old = again.said.text, {step.id: step for step in again.board.steps}
    for step in [step for step in again.steps if step.id in old] if is_a_trip(again) else ():
        for name, (was, _) in changed_in(old[step.id], step).items():
            field = again.board.catalog[step.tool].inputs.properties.get(name)
            is_a_name = isinstance(was, str) and not ((field and field.choices) or wording.as_date(was))
            if is_a_name and not again.said.hints_at(was):
                return True
    drops = any(own.get("action") == "remove" for own in again.followed)
    if drops and not (again.said.refuses or again.planner.says(part, amending.DROPS)):
        return True
    if counts := [own for own in again.followed if "count" in own and own not in plan.read]:
        is_a_total = counts[0]["action"] == "set to" and counts[0]["count"] in again.said.plain_numbers - {1, 2}
        return not (is_a_total or recounting.recounts(again.planner, again.said, counts[0]["action"]))
    if _DAYS in _sums(again.followed):
        return not recounting.counts_days(again.said)
    return not (is_reflected(again, part) or _sums(again.followed) or _FITTED in again.followed)


def _tools(steps: Sequence[Step]) -> list[str]:
    return [step.tool for step in steps]


def _sums(changes: Sequence[Change]) -> set[str]:
    return set(map(_sum_in, changes)) - {""}


def _sum_in(change: Change) -> str:
    """What it counts, if it is arithmetic."""
    return PEOPLE if "count" in change else _DAYS if change.keys() & {"by", "length", "to", "day"} else ""


def _undoes(plan: ChangingPlan, again: ChangingPlan) -> bool:
    """Whether it takes back a step or a value that the first reading brought."""
    old, new = ({step.id: step for step in steps} for steps in (plan.board.steps, again.steps))
    for step in (step for step in again.board.steps if step != old.get(step.id)):
        if step.id not in old and (step.id not in new or step.arguments.keys() - new[step.id].arguments.keys()):
            return True
        is_kept = step.id in old and step.id in new
        if is_kept and changed_in(old[step.id], step).keys() & changed_in(step, new[step.id]).keys():
            return True
    gone = {step.tool for step in plan.board.steps} - {step.tool for step in again.board.steps}
    return any(step.tool in gone for step in again.steps)
