"""Fits a reading onto a board, whose steps, candidates and refusals come first."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from plancanvas.domain.boards.board import Board, fresh_id
from plancanvas.domain.boards.changes import call_key, taken_out_key
from plancanvas.domain.boards.editing import with_arguments, without_steps
from plancanvas.domain.plans.brief import Brief, Need, brief_of
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.values import pointers
from plancanvas.planner.reading import Reading


def renamed(step: Step, names: Mapping[str, str]) -> Step:
    """With its own id, and those that it is linked to, under their new names."""

    def relinked(value: Any) -> Any:
        if pointers.is_reference(value):
            return value | {"$from": names.get(str(value["$from"]), value["$from"])}
        if isinstance(value, dict):
            return {name: relinked(item) for name, item in value.items()}
        return [relinked(item) for item in value] if isinstance(value, list) else value

    after = [names.get(name, name) for name in step.after]
    return step.changed(
        id=names.get(step.id, step.id), arguments=relinked(step.arguments), after=after, **relinked(step.flow())
    )


def unused_ids(board: Board, steps: Iterable[Step], taken: Collection[str] = ()) -> dict[str, str]:
    names: dict[str, str] = {}
    for step in steps:
        names[step.id] = fresh_id(step.tool, {*board.nodes, *taken, *names.values()})
    return names


def merged(
    board: Board, present: Sequence[Step], reading: Reading, *, asked: bool = False, but: Collection[str] = ()
) -> tuple[list[Step], Brief]:
    """The `present` steps, with a step for each need that they do not serve; and the brief, with those steps' ids.

    What the user took out stays out, unless it is `asked` for. The steps in `but` serve nothing.
    """
    steps, names, dropped = list(present), dict[str, str](), set[str]()
    needs = {name: need for need in reading.brief.needs for name in need.steps}
    known, standing = {need.id: need for need in (brief_of(board.head) or Brief()).needs}, dict[str, Need]()
    for wanted in reading.steps:
        need, own = needs.get(wanted.id), renamed(wanted, names)
        taken = set(names.values())
        free = [step for step in present if step.id not in taken and step.id not in but]
        earlier = known.get(need.id) if need and not asked else None
        if (
            need
            and earlier
            and set(earlier.tools) & set(need.tools)
            and (had := [one for one in free if one.id in earlier.steps])
        ):
            names[wanted.id], standing[earlier.id] = had[0].id, earlier  # It may have been changed on request.
        elif serving := _serving(own, need, free):
            names[wanted.id] = serving.id
        elif _refused(board, own, asked) or (need and need.optional and dropped & set(wanted.needs())):
            dropped.add(wanted.id)
        else:
            step = _as_candidate(board, own, need, taken | {step.id for step in steps})
            names[wanted.id] = step.id
            before = {names[one.id] for one in reading.steps if one.id in names} - {step.id}
            at = max((at + 1 for at, other in enumerate(steps) if other.id in before), default=len(steps))
            steps.insert(at, step)
    ahead = {name: new for name, new in names.items() if name not in names.values()}  # Links to a later step.
    steps = [step if step in present else renamed(step, ahead) for step in steps]
    steps = without_steps(steps, board.catalog, dropped - {step.id for step in steps})
    here = {step.id for step in present}
    listed = [
        standing.get(need.id)
        or need.changed(steps=tuple(names.get(name, name) for name in need.steps if name in {*names, *here}))
        for need in reading.brief.needs
    ]
    return steps, reading.brief.changed(needs=tuple(listed))


def _serving(wanted: Step, need: Need | None, steps: Sequence[Step]) -> Step | None:
    """A step that acts on another's result serves only where that is the same other."""
    sources = set(wanted.feeders())
    for step in steps:
        own = set(step.feeders())
        alike = need.is_like(step) if need else step.tool == wanted.tool and call_key(step) == call_key(wanted)
        if alike and (not sources or sources & own):
            return step
    return None


def _refused(board: Board, step: Step, asked: bool) -> bool:
    return call_key(step) in board.rejected or (not asked and taken_out_key(step) in board.rejected)


def _as_candidate(board: Board, step: Step, need: Need | None, taken: set[str]) -> Step:
    """The candidate that the user has worked on for this need, or else its twin on the board, or else a new one."""
    spare = [
        node
        for node in board.nodes.values()
        if node.status == "candidate" and node.step.tool == step.tool and node.step.id not in taken
    ]
    worked = (node.step for node in spare if need and node.need == need.text and (node.edited or node.step.locked))
    twin = next(worked, None) or next((node.step for node in spare if call_key(node.step) == call_key(step)), None)
    if twin is None:
        return step.changed(id=fresh_id(step.tool, {*board.nodes, *taken}))
    arguments = twin.arguments
    computed = (
        pair for pair in pointers.leaves(step.arguments) if pointers.is_placeholder(pair[1]) and "$ask" not in pair[1]
    )
    for pointer, reference in computed:
        name = pointers.split(pointer)[0]
        if not twin.is_locked(pointer) and (
            name not in arguments or pointers.is_question(arguments[name]) or call_key(twin) == call_key(step)
        ):
            arguments = arguments | {name: step.arguments[name] if pointer != pointers.join(name) else reference}
    details = {} if twin.locked else step.details() | twin.details() | {"after": step.after}
    details |= {key: own for key, own in step.flow().items() if not twin.locked and pointers.is_question(twin.at(key))}
    return with_arguments(twin, board.catalog[step.tool], arguments).changed(**details)
