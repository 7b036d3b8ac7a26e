"""The small edits that commands and proposals are both built from."""

import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from plancanvas.domain.boards.board import Board, Gap, Node
from plancanvas.domain.boards.changes import AddStep, Change, RemoveStep, SetDetails, SetValue, value_of
from plancanvas.domain.plans import graph
from plancanvas.domain.plans.plan import FLOW, Step
from plancanvas.domain.tools.arguments import faults, fits, reference_fault, with_questions
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.trips import schedule
from plancanvas.domain.trips.offer_steps import priced
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.workflows.expressions import inputs_of
from plancanvas.domain.workflows.filters import with_filters_following
from plancanvas.domain.workflows.inputs import declared, form_of
from plancanvas.domain.workflows.shapes import Shapes, placeholder_fault, placeholders_in
from plancanvas.errors import Refused

OPEN = {
    "for_each": "Which list does it go through?",
    "when": "On what does it depend?",
    "$text": "What goes into this part of the text?",
}


def with_arguments(step: Step, tool: Tool | None, arguments: dict[str, Any]) -> Step:
    """The step with these arguments, and with its title, reason, marks and times kept true."""
    if tool is not None:
        arguments = with_questions(tool.inputs, arguments)
    touched = list(pointers.differences(step.arguments, arguments))
    assumed = [mark for mark in step.assumed if not any(pointers.overlap(mark, pointer) for pointer in touched)]
    facts = {
        mark: fact for mark, fact in step.from_context.items() if not any(pointers.overlap(mark, at) for at in touched)
    }
    changed = step.changed(arguments=arguments, assumed=assumed, from_context=facts)
    if (
        touched and step.picked
    ):  # Its result was for other arguments. The links from it still expect that, and so block.
        changed = changed.changed(picked=None, price=None if step.price and step.price.source == "tool" else step.price)
    if step.starts and (pointer := schedule.first_date(step.arguments)):
        was, now = (wording.as_date(pointers.get(own, pointer)) for own in (step.arguments, arguments))
        changed = (
            changed.changed(**schedule.times_moved(step, (now - was).days)) if was and now and was != now else changed
        )
    for was, now in ((pointers.get(step.arguments, at), pointers.get(arguments, at)) for at in touched):
        if isinstance(was, str) and isinstance(now, str) and was[2:] and changed.why and "“" not in changed.why:
            changed = changed.changed(why=now.join(re.split(rf"(?<![\w-]){re.escape(was)}(?![\w-])", changed.why)))
    if step.offered:
        return priced(changed) if touched else step
    if tool is not None and (step.title == wording.call_title(tool, step.arguments) or _names_any(step, touched)):
        return changed.changed(title=wording.call_title(tool, arguments))
    return changed if touched else step


def _names_any(step: Step, places: list[str]) -> bool:
    """Whether a title that someone wrote holds one of these values, and so would be false without it."""
    values = (pointers.get(step.arguments, at) for at in places)
    written = (re.escape(str(value)) for value in values if type(value) in (str, int) and value != "")
    return any(re.search(rf"(?<!\w){own}(?!\w)", step.title or "", re.IGNORECASE) for own in written)


def set_arguments(board: Board, name: str, arguments: dict[str, Any]) -> Board:
    """Refuses any fault that the step did not have already, so that a faulty one can be mended a field at a time."""
    node = board.node(name)
    tool = board.catalog.get(node.step.tool)
    step = with_arguments(node.step, tool, arguments)
    if step.offered and step.arguments.get("offer") != node.step.arguments.get("offer"):
        raise Refused("A step keeps its offer. Swap it for an alternative instead.")
    if tool is not None and (found := faults(tool, step.arguments)):
        known = faults(tool, node.step.arguments)
        if new := [fault.message for fault in found if fault not in known]:
            raise Refused(" ".join(new[:3]))
    for pointer, value in placeholders_in(step.arguments):
        if value != pointers.get(node.step.arguments, pointer):
            _check_ends(board, name, value)
            if problem := _shapes(board, value).fault(step, pointer, value):
                raise Refused(problem)
    return with_filters_following(board.with_node(node.changed(step=step)), node.step, step)


def _check_ends(board: Board, name: str, value: Any) -> None:
    for _, gap in pointers.gaps([value]):
        if problem := placeholder_fault(gap):
            raise Refused(problem)
        if pointers.is_reference(gap):
            board.planned(name)
            board.planned(gap["$from"])


def _shapes(board: Board, value: Any) -> Shapes:
    """An open question has no shape to look up, which on a large board takes time."""
    return Shapes.of(board.head if pointers.is_question(value) else board.plan, board.catalog)


def set_flow(board: Board, name: str, key: str, value: Any) -> Board:
    """Sets its "for_each", "when" or "pages". Without a loop, what came from its items is open again."""
    node = board.node(name)
    step = node.step.changed(**{key: None if value is pointers.MISSING else value})
    if key in step.flow():
        _check_ends(board, name, value)
        if problem := _shapes(board, value).flow_fault(step, key):
            raise Refused(problem)
    if key == "for_each":
        shapes, items = _shapes(board, value), [pair for pair in step.gaps() if pointers.is_item(pair[1])]
        step = opened(step, board.catalog.get(step.tool), [at for at, gap in items if shapes.fault(step, at, gap)])
    return board.with_node(node.changed(step=step))


def set_value(board: Board, name: str, pointer: str, value: Any) -> Board:
    if pointer in FLOW:
        return set_flow(board, name, pointer, value)
    if not pointer or not pointers.is_pointer(pointer):
        raise Refused("A value must be named by a JSON Pointer into the arguments.")
    return set_arguments(board, name, pointers.put(board.node(name).step.arguments, pointer, value))


def set_order(board: Board, source: str, target: str, waits: bool) -> Board:
    step = board.planned(target)
    if waits:
        board.planned(source)
    after = [name for name in step.after if name != source] + [source] * waits
    return board.with_node(board.node(target).changed(step=step.changed(after=after)))


def without_links(step: Step, tool: Tool | None, source: str | None = None) -> Step:
    """The step without its links from `source`, or without any. A required value becomes an open question."""
    cut = [place for place, reference in step.sources() if source in (None, reference["$from"])]
    return opened(step, tool, cut).changed(after=[name for name in step.after if source not in (None, name)])


def opened(step: Step, tool: Tool | None, places: list[str]) -> Step:
    """A loop, a condition or a part of a text becomes a question too: without it, the step would do something else."""
    arguments = step.arguments
    for pointer in (place for place in reversed(places) if place not in FLOW):
        in_text = "$text" in pointers.split(pointer)
        arguments = pointers.put(arguments, pointer, {"$ask": OPEN["$text"]} if in_text else pointers.MISSING)
        if pointers.get(arguments, holder := pointer.rpartition("/")[0]) == []:  # The link was all that it held.
            arguments = pointers.put(arguments, holder, pointers.MISSING)
    asked = {place: {"$ask": OPEN[place]} for place in places if place in FLOW}
    return with_arguments(step.changed(**asked) if asked else step, tool, arguments)


def without_steps(steps: Iterable[Step], tools: Mapping[str, Tool], names: Collection[str]) -> list[Step]:
    kept = [step for step in steps if step.id not in names]
    for name in names:
        kept = [without_links(step, tools.get(step.tool), name) if name in step.needs() else step for step in kept]
    return kept


def carried_to(old: Step, tool: Tool, name: str) -> Step:
    """A call of another tool, with those of the step's values that fit it."""
    kept = {
        key: value
        for key, value in without_links(old, None).arguments.items()
        if key in tool.inputs.properties and not pointers.is_placeholder(value) and fits(tool, key, value)
    }
    step = Step(
        id=name, tool=tool.name, title=wording.call_title(tool, {}), why=f"In place of “{old.label}”.", arguments={}
    )
    return with_arguments(step, tool, kept).changed(
        assumed=[mark for mark in old.assumed if mark[1:] in kept],
        from_context={mark: fact for mark, fact in old.from_context.items() if mark[1:] in kept},
    )


def add_to_plan(board: Board, name: str) -> Board:
    return board.with_node(board.node(name).changed(status="planned"))


def take_out(board: Board, name: str, gap: Gap | None = None) -> Board:
    """Turns a step back into a candidate, and cuts its links both ways."""
    own = board.planned(name)
    for step in board.steps:
        if name in step.needs():
            cut = without_links(step, board.catalog.get(step.tool), name)
            board = board.with_node(board.node(step.id).changed(step=cut))
    alone = without_links(own, board.catalog.get(own.tool))
    if own.offered and not own.locked:
        alone = priced(alone.changed(starts=None, ends=None, zone=None, end_zone=None))
    return board.with_node(board.node(name).changed(step=alone, status="candidate", gap=gap))


def checked_candidate(board: Board, step: Step) -> Step:
    """The step as a candidate: valid, unlinked and titled."""
    tool = board.tool(step.tool)
    step, known = without_links(step, tool), form_of(board.head).inputs.properties
    if unknown := [place for place, gap in step.gaps() if pointers.is_input(gap) and str(gap["$input"]) not in known]:
        step = opened(step, tool, unknown)
    malformed = [
        placeholder_fault(value) for _, value in pointers.leaves(step.arguments) if pointers.is_question(value)
    ]
    if problems := [fault.message for fault in faults(tool, step.arguments)] + list(filter(None, malformed)):
        raise Refused(f"{wording.tool_label(tool)}: {problems[0]}")
    return step if step.title else step.changed(title=wording.call_title(tool, step.arguments))


def _with_inputs(board: Board, change: Change, inputs: Mapping[str, Any]) -> Board:
    for _, gap in pointers.gaps(change.model_dump(mode="json", exclude={"before"}, exclude_unset=True)):
        for name in {str(gap.get("$input")), *inputs_of(gap)} & inputs.keys() - form_of(
            board.head
        ).inputs.properties.keys():
            board = replace(board, head=board.head.changed(inputs=declared(board.head.inputs, name, inputs[name])))
    return board


def carry_out(board: Board, change: Change, inputs: Mapping[str, Any]) -> Board:
    """Applies one change of a proposal, with the `inputs` that it uses, unless the board has moved on from it."""
    board = _with_inputs(board, change, inputs) if inputs else board
    if isinstance(change, AddStep):
        known = board.nodes.get(change.step.id)
        if known is None:
            known = Node(step=checked_candidate(board, change.step))
        elif known.status == "rejected" or known.step.tool != change.step.tool:
            raise Refused(f"“{change.step.label}” has been rejected or replaced since it was proposed.")
        elif known.step.offered and known.status == "candidate":  # It joins the plan at its time.
            known = known.changed(step=change.step.changed(locked=known.step.locked))
        *order, last = (board := board.with_node(known.changed(status="planned"))).order
        at = order.index(change.before) if change.before in order and last == change.step.id else len(order)
        return board.reordered((*order[:at], last, *order[at:]))
    step = board.planned(change.step)
    if isinstance(change, RemoveStep):
        return take_out(board, step.id)
    if isinstance(change, SetDetails):
        details = step.details() | {"title": step.title}
        if any(details.get(key) not in (change.before[key], new) for key, new in change.after.items()):
            raise Refused(f"“{step.label}” has changed since this was proposed.")
        rest = {key: value for key, value in change.after.items() if key not in FLOW}
        board = board.with_node(board.node(step.id).changed(step=step.changed(**rest)))
        for key in change.after.keys() - rest.keys():
            board = set_flow(board, step.id, key, change.after[key])
        return board
    if not isinstance(change, SetValue):
        return set_order(board, change.source, step.id, change.waits)
    if not pointers.same(pointers.get(step.arguments, change.pointer), value_of(change.before)):
        raise Refused(f"{wording.field_label(change.pointer)} of “{step.label}” has changed since this was proposed.")
    board = set_value(board, step.id, change.pointer, value_of(change.after))
    node = board.node(step.id)
    assumed = [*node.step.assumed, *[change.pointer] * change.assumed]
    facts = node.step.from_context | ({change.pointer: change.fact} if change.fact else {})
    board = board.with_node(node.changed(step=node.step.changed(assumed=assumed, from_context=facts)))
    return _with_alternatives(board, node.need, change)


def _with_alternatives(board: Board, need: str, change: SetValue) -> Board:
    """The other candidates for a need take a new day, place or count too. A choice is what they differ in."""
    name, old, new = pointers.last(change.pointer), value_of(change.before), value_of(change.after)
    for node in list(board.nodes.values()) if need and type(new) in (str, int, float) else ():
        step, tool = node.step, board.catalog.get(node.step.tool)
        untouched = node.status == "candidate" and node.need == need and not (node.edited or step.locked)
        shared = pointers.same(step.arguments.get(name), old) and change.pointer == pointers.join(name)
        schema = tool.inputs.properties.get(name) if tool else None
        if untouched and shared and tool and fits(tool, name, new) and not (schema and schema.choices):
            board = board.with_node(node.changed(step=with_arguments(step, tool, step.arguments | {name: new})))
    return board


def swap(board: Board, old: str, new: str) -> Board:
    """Puts a candidate in a step's place. A link that fits no field of the new tool survives as an order."""
    leaving, arriving = board.planned(old), board.node(new)
    if arriving.status == "planned":
        raise Refused(f"“{arriving.step.label}” is in the plan already.")
    if arriving.step.offered and not arriving.step.starts:
        raise Refused("An offer needs its time. Choose it under the step's alternatives.")
    before = [link for link in graph.links(board.steps) if old in (link.source, link.target)]
    written = {(step.id, place): step.at(place) for step in board.steps for place, _ in step.sources()}
    order = tuple(new if name == old else name for name in board.order)
    board = add_to_plan(take_out(board, leaving.id), new)
    for key, value in leaving.flow().items():  # Its own links follow below.
        if key != "pages" and key not in arriving.step.flow():
            board = set_flow(board, new, key, {"$ask": OPEN[key]} if any(_references_in(value)) else value)
    for link in before:
        source, target = (new if name == old else name for name in (link.source, link.target))
        if source in board.order and source != target:
            value = written.get((link.target, link.argument or ""), {})
            if link.argument in FLOW or value.keys() & {"select", "header"}:
                board = _carried(board, graph.Link(source, target, link.argument), value, {old: new})
            else:
                board = _relink(board, graph.Link(source, target, link.argument, link.path))
    for pointer, gap in pointers.gaps(leaving.arguments):
        if pointers.is_item(gap) and pointers.is_question(board.node(new).step.at(pointer)):
            with suppress(Refused):
                board = set_value(board, new, pointer, gap)
    return board.reordered(order)


def _references_in(value: Any) -> list[dict[str, Any]]:
    return [gap for _, gap in pointers.gaps([value]) if pointers.is_reference(gap)]


def with_sources_renamed(value: Any, names: Mapping[str, str]) -> Any:
    return pointers.filled(
        value, lambda gap: gap | {"$from": names.get(gap["$from"], gap["$from"])} if "$from" in gap else gap
    )


def _carried(board: Board, link: graph.Link, value: Any, names: Mapping[str, str]) -> Board:
    try:
        return set_value(board, link.target, link.argument or "", with_sources_renamed(value, names))
    except Refused:
        return set_order(board, link.source, link.target, waits=True)


def _relink(board: Board, link: graph.Link) -> Board:
    source, target = (board.catalog.get(board.planned(name).tool) for name in (link.source, link.target))
    if link.argument is not None and source and target and target.inputs.at(link.argument):
        namesakes = (path for path, _ in source.outputs.fields() if pointers.last(path) == pointers.last(link.path))
        for path in (link.path, *namesakes):
            if not reference_fault(source, path, target, link.argument):
                return set_value(board, link.target, link.argument, {"$from": link.source, "path": path})
    return set_order(board, link.source, link.target, waits=True)
