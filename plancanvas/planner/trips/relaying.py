"""Does to a plan what differs between the layouts of its trip and of another. Its other values stand."""

import re
from collections.abc import Sequence

from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.editing import with_arguments, without_steps
from plancanvas.domain.plans.brief import Brief, Trip
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.values import pointers
from plancanvas.planner.merging import merged, renamed
from plancanvas.planner.planner import PlannerCore
from plancanvas.planner.reading import Reading
from plancanvas.planner.trips.asking import finished
from plancanvas.planner.trips.layout import arguments_for, laid_out


def relaid(
    planner: PlannerCore, board: Board, steps: Sequence[Step], brief: Brief, trip: Trip
) -> tuple[list[Step], Brief]:
    assert brief.trip is not None
    before, after = (laid_out(planner.index, own) for own in (brief.trip, trip))
    keys = {step.id: _new_key(step.id, brief.trip, trip) for step in before.steps}
    was, now = {keys[step.id]: renamed(step, keys) for step in before.steps}, {step.id: step for step in after.steps}
    had, present = {keys.get(need.id, need.id): need for need in brief.needs}, {step.id: step for step in steps}
    stays = {key for key, step in now.items() if key in was and was[key].tool == step.tool}
    gone = {name for key in was.keys() - stays if key in had for name in had[key].steps}
    needs, fresh = [], []
    for need in after.brief.needs:
        name = next((name for name in had[need.id].steps if name in present), "") if need.id in had else ""
        if need.id in stays and name:
            present[name] = _following(board, present[name], was[need.id], now[need.id])
            values = had[need.id].values.keys() | need.values.keys()
            kept = {
                key: own
                for key, own in present[name].arguments.items()
                if key in values and not pointers.is_placeholder(own)
            }
            needs.append(
                need.changed(steps=(name,), values=kept, tools=tuple(dict.fromkeys([*need.tools, *had[need.id].tools])))
            )
        elif need.avoid or need.id not in stays or (need.id in had and not board.order):
            fresh.append(need)
        elif need.id in had:
            needs.append(need.changed(steps=()))
    for need in (need for need in brief.needs if need.id.startswith("added:")):
        for step in [present[name] for name in need.steps if name in present and present[name].tool in board.catalog]:
            tool = board.catalog[step.tool]
            old, new = (arguments_for(tool, {"name": own.name, "people": own.people}) for own in (brief.trip, trip))
            news = {key: value for key, value in new.items() if value != old.get(key)}
            present[step.id] = with_arguments(step, tool, step.arguments | news)
            need = need.changed(values=need.values | {key: news[key] for key in news.keys() & need.values.keys()})
        needs.append(need)
    wanted = tuple(now[need.id] for need in fresh if not need.avoid)
    reading = finished(planner, board, Reading(Brief(needs=tuple(fresh)), wanted))
    laid, added = merged(board, without_steps(present.values(), board.catalog, gone), reading, asked=True)
    rank = {need.id: at for at, need in enumerate(after.brief.needs)}
    needs = sorted([*needs, *added.needs], key=lambda need: rank.get(need.id, len(rank)))
    places = {name: at for at, need in enumerate(needs) for name in need.steps}
    laid.sort(key=lambda step: places.get(step.id, len(needs)))
    return laid, after.brief.changed(needs=tuple(needs), unplaced=brief.unplaced, terms=brief.terms)


def _following(board: Board, step: Step, was: Step, now: Step) -> Step:
    tool, arguments = board.catalog[step.tool], step.arguments
    for pointer in pointers.differences(was.arguments, now.arguments):
        if pointers.split(pointer)[0] in tool.inputs.properties:
            arguments = pointers.put(arguments, pointer, pointers.get(now.arguments, pointer))
    changed = with_arguments(step, tool, arguments)
    changed = changed.changed(
        assumed=sorted(
            {*changed.assumed, *(mark for mark in now.assumed if mark not in was.assumed or mark in step.assumed)}
        )
    )
    return changed.changed(starts=now.starts) if was.starts != now.starts and step.starts == was.starts else changed


def _new_key(key: str, old: Trip, new: Trip) -> str:
    """Where a stop comes, goes or moves, each keeps its steps. Otherwise a stop may become another city."""
    part, cities = re.match(r"(leg|stay|usual):(\d+)", key), [stop.city for stop in new.stops]
    was = [stop.city for stop in old.stops]
    if not part or int(part[2]) >= len(was):
        return key
    if len(cities) == len(was) and sorted(cities) != sorted(was):
        return key
    city = was[int(part[2])]
    places = [at for at, own in enumerate(cities) if own == city][was[: int(part[2])].count(city) :]
    return f"{part[1]}:{places[0]}{key[part.end() :]}" if places else f"gone:{key}"
