"""What holds after every change to a board, whoever asked for it: locks, no new cycle, a true approval."""

from dataclasses import replace

from plancanvas.domain.boards.board import Board, Node
from plancanvas.domain.plans import formats, graph
from plancanvas.domain.plans.plan import MOST_STEPS, WORKFLOW
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.workflows.inputs import declared, form_of, used_by
from plancanvas.errors import Refused


def settled(before: Board, after: Board) -> Board:
    """The changed board, with its plan in order and any approval void. Refuses a change that breaks a rule."""
    if len(after.order) > max(MOST_STEPS, len(before.order)):
        raise Refused(f"A plan can have {MOST_STEPS:,} steps at most.")
    touched = [name for name, node in after.nodes.items() if before.nodes.get(name) is not node]
    if any(after.nodes[name].status == "planned" and after.nodes[name].step.offered for name in touched):
        after = _by_the_clock(after)
    for name in touched:
        if name in before.nodes:
            _keep_locks(before.nodes[name], after.nodes[name], before.label(name))
    after = _in_its_format(before, _without_spare_inputs(before, after, touched))
    if after.order == before.order and all(
        pointers.same(before.nodes[name].step.to_json(), after.nodes[name].step.to_json())
        for name in touched
        if after.nodes[name].status == "planned"
    ):
        return after
    if (
        after.order == before.order
        and all(
            (before.nodes[name].step.needs(), before.nodes[name].step.tool) == (step.needs(), step.tool)
            for name in touched
            if (step := after.nodes[name].step) and after.nodes[name].status == "planned"
        )
        and before.head.tools
        and before.head.approval is None
    ):
        return after  # Only values changed, so the order and the tools stand.
    old_links = set(graph.links(before.steps))
    if path := graph.cycle_through(after.steps, (link for link in graph.links(after.steps) if link not in old_links)):
        raise Refused("That would make a cycle: " + " → ".join(f"“{after.label(name)}”" for name in path) + ".")
    steps = graph.in_order(list(after.steps))
    carried = {tool.name: tool for tool in after.head.tools}
    tools = tuple(
        carried[name] if name in carried else after.catalog[name].for_plan()
        for name in sorted({step.tool for step in steps})
        if name in carried or name in after.catalog
    )
    head = after.head.changed(tools=tools, approval=None, note=None if not before.order else after.head.note)
    return replace(after, head=head, order=tuple(step.id for step in steps))


def _without_spare_inputs(before: Board, after: Board, touched: list[str]) -> Board:
    """An input goes with the last value that takes it."""
    if before.head.format != WORKFLOW:
        return after
    spare = {name for own in touched if own in before.nodes for name in used_by(before.nodes[own].step)}
    spare -= {name for node in (after.nodes.values() if spare else ()) for name in used_by(node.step)}
    for name in spare & form_of(after.head).inputs.properties.keys():
        after = replace(after, head=after.head.changed(inputs=declared(after.head.inputs, name, None)))
    return after


def _in_its_format(before: Board, after: Board) -> Board:
    """A key that meant nothing where it was written never comes to life because another is added."""
    used = formats.workflow_keys(after.head, after.steps)
    if used == formats.workflow_keys(before.head, before.steps):
        return after
    if idle := used & formats.idle_keys(before.head, before.steps):
        if used <= formats.idle_keys(before.head, before.steps):
            return after
        name, key = min(idle, key=str)
        holder = f"“{before.label(name)}”" if name else "The plan"
        raise Refused(f"{holder} has a key {key} that means nothing in its format. Remove that first.")
    return replace(after, head=after.head.changed(format=formats.format_for(after.head, after.steps)))


def _by_the_clock(board: Board) -> Board:
    """The steps that use offers share their places in the plan out by their times."""
    offered = [step for step in board.steps if step.offered]
    names, timed = {step.id for step in offered}, iter(sorted(offered, key=lambda step: (step.starts or "9")[:16]))
    return board.reordered(tuple(next(timed).id if name in names else name for name in board.order))


def _keep_locks(old: Node, new: Node, label: str) -> None:
    locks = old.step.locked
    if locks and old.status == "planned" and new.status != "planned":
        raise Refused(f"“{label}” has a lock, so it stays in the plan. Unlock it first.")
    gets_its_time = old.step.offered and not old.step.starts
    if (
        "" in locks
        and not gets_its_time
        and (set(old.step.after), old.step.details()) != (set(new.step.after), new.step.details())
    ):
        raise Refused(f"“{label}” is locked. Unlock it first.")
    for lock in locks:
        if not pointers.same(pointers.get(old.step.arguments, lock), pointers.get(new.step.arguments, lock)):
            in_a_list = any(map(pointers.is_index, pointers.split(lock)))
            field = wording.sentence(wording.path_label(lock)) if in_a_list else wording.field_label(lock)
            subject = f"{field} of “{label}”" if lock else f"“{label}”"
            raise Refused(f"{subject} is locked. Unlock it first.")
