"""Drafts a plan: one call for each need of the goal, taken from the board where it has one, and their links."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from plancanvas.domain import pointers, wording
from plancanvas.domain.arguments import reference_fault, reference_to
from plancanvas.domain.board import Board, fresh_id
from plancanvas.domain.changes import Proposal, call_key, taken_out_key
from plancanvas.domain.diff import Limits
from plancanvas.domain.editing import with_arguments
from plancanvas.domain.plan import Step
from plancanvas.planner import operations
from plancanvas.planner.facts import Facts
from plancanvas.planner.lawful import lawful_proposal
from plancanvas.planner.linking import linked
from plancanvas.planner.needs import Need, worthwhile
from plancanvas.planner.planner import Planner, Unusable, facts_of
from plancanvas.planner.rivals import interchangeable
from plancanvas.planner.suggest import NO_TOOL, needs_or_reason, written
from plancanvas.planner.tailoring import tailored

REQUEST = "Draft a plan"

_MOST_LISTED = 12
_FAINT = 0.35
_ONLY_ASKS = re.compile(
    r"\s*(find|search|look|show|list|compare|check|what|which|when|where|how|is|are|do|does)\b", re.I
)
_BUYS = re.compile(r"\b(book|reserve|buy|order|rent|hire)\b", re.IGNORECASE)
_LINK_THEM = "Link each step to the outputs that it needs, and order the steps that must wait. Change nothing else."


def draft(planner: Planner, board: Board) -> Proposal:
    """Adds to the board's plan, and changes none of its values."""
    facts = facts_of(board, board.goal)
    needs, reason = needs_or_reason(planner, facts)
    if reason and (reason != NO_TOOL or not board.order):
        return Proposal(request=REQUEST, notes=(reason,))
    kept = worthwhile(planner.index, facts, needs, board.options.thrift)
    dropped = ", ".join(wording.tool_label(need.tool) for need in needs if need not in kept)
    notes = [f"Left out as not worth their cost: {dropped}."] if dropped else []
    steps = [*board.steps, *steps_for(planner, board, facts, *_open_needs(board, kept))]
    steps = linked(planner.index.embedder, board.catalog, steps, {step.id for step in steps})
    if len(steps) > 1 and not planner.model.small and all(need.written is None for need in needs):
        try:
            steps = operations.revise(planner, board, steps, facts, _LINK_THEM, None, notes, only={"link"})
        except Unusable as error:
            notes.append(f"The links were made by code alone. {error}")
    proposal = lawful_proposal(planner.index, board, steps, REQUEST, Limits(), notes)
    if not proposal.changes and board.order and not proposal.notes:
        return Proposal(request=REQUEST, notes=("The plan covers the goal already.",))
    return proposal


def steps_for(
    planner: Planner, board: Board, facts: Facts, needs: list[Need], ready: Mapping[Need, Step]
) -> list[Step]:
    """A new step for each need: the `ready` candidate, or else one that the model writes."""
    buying = not _ONLY_ASKS.match(facts.text) or _BUYS.search(facts.text)
    needs = [need for need in needs if buying or need.kind != "follow-up"]
    missing = [need for need in needs if need not in ready]
    filled = {need: steps[0] for need, steps in written(planner, board, facts, missing) if steps}
    spare = {call_key(node.step): node.step for node in board.nodes.values() if node.status != "planned"}
    steps: list[Step] = []
    made = {(step.tool, ""): step for step in board.steps}
    for need in sorted(needs, key=lambda need: bool(need.tool.follows)):
        step = ready.get(need) or filled.get(need)
        place = None if step is None or _unfounded(need, step) else _place(need, step, steps, board)
        if step is not None and place is not None:
            used = {other.id for other in steps}
            step = (
                tailored(need.tool, step, facts, board.head.context)
                if need in ready
                else spare.get(call_key(step), step)
            )
            if step.id not in board.nodes or step.id in used or step.id in board.order:
                step = step.changed(id=fresh_id(step.tool, {*board.nodes, *used}))
            steps.insert(place, _fed(board, need, step, made))
            made |= {(step.tool, need.clause): step, (step.tool, ""): step}
            for twin in () if need in ready else _repeats(planner, board, facts, need, steps[place]):
                if call_key(twin) not in map(call_key, steps):
                    steps.append(twin.changed(id=fresh_id(twin.tool, {*board.nodes, *(other.id for other in steps)})))
    return steps


def _repeats(planner: Planner, board: Board, facts: Facts, need: Need, step: Step) -> Iterator[Step]:
    """The same call for each further name in a list, as in "the weather in Oslo, Bergen and Tromsø"."""
    one = "|".join(map(re.escape, sorted(facts.names, key=len, reverse=True)[:_MOST_LISTED]))
    listing = re.search(rf"(?:(?:{one}), )*(?:{one}),? and (?:also )?(?:in )?(?:{one})(?![\w'’])", need.clause)
    if not one or not listing or need.kind != "stated" or not planner.model.small or need.feeds:
        return
    held = pointers.canonical(step.arguments)
    listed = [name for name in re.findall(one, listing[0]) if not (name.isupper() and f", {name}" in listing[0])]
    left = [name for name in listed if name not in held]
    for name in left if len(listed) - len(left) == 1 else ():
        own = replace(need, clause=need.clause.replace(listing[0], name))
        for _, steps in written(planner, board, facts_of(board, facts.text.replace(listing[0], name)), [own]):
            yield from steps[:1]


def _unfounded(need: Need, step: Step) -> bool:
    """A tool that was in doubt, and for which the goal gives none of the values that it requires."""
    if need.doubt is None or need.feeds:
        return False
    inputs = need.tool.inputs
    wanted = inputs.required or (list(inputs.properties) if need.doubt < _FAINT else [])
    return bool(wanted) and all(
        name not in step.arguments or pointers.is_question(step.arguments[name]) for name in wanted
    )


def _fed(board: Board, need: Need, step: Step, made: Mapping[tuple[str, str], Step]) -> Step:
    """With its open arguments linked. Where the types differ, it only waits, and the argument stays a question."""
    for feed in need.feeds:
        source = made.get((feed.tool, feed.clause)) or made.get((feed.tool, ""))
        pointer, current = pointers.join(feed.argument), step.arguments.get(feed.argument)
        if source is None or step.is_locked(pointer) or not (current is None or pointers.is_question(current)):
            continue
        reference = reference_to(source.id, board.tool(source.tool), feed.path, need.tool, pointer)
        if not reference_fault(board.tool(source.tool), feed.path, need.tool, pointer, reference.get("as")):
            step = with_arguments(step, need.tool, step.arguments | {feed.argument: reference})
        elif source.id not in step.needs():
            step = step.changed(after=[*step.after, source.id])
    return step


def _place(need: Need, step: Step, steps: list[Step], board: Board) -> int | None:
    """Where the step goes: after the first leader that lacks it, or else at the end. None leaves it out."""
    if need.kind == "follow-up" and len(list(step.questions())) > 2:  # One is the result that it acts on.
        return None
    for at, other in enumerate(steps):
        if other.tool in need.tool.follows and [following.tool for following in steps[at + 1 : at + 2]] != [step.tool]:
            return at + 1
    unled = need.kind == "follow-up" and not any(other.tool in need.tool.follows for other in board.steps)
    return None if unled or any(call_key(other) == call_key(step) for other in steps) else len(steps)


def _open_needs(board: Board, needs: list[Need]) -> tuple[list[Need], dict[Need, Step]]:
    """The needs that the plan does not serve, and the board's best candidate for those that have one.

    A need whose first candidate the user turned down is left out, rather than served by a near twin of it.
    """
    planned = [board.catalog[step.tool] for step in board.steps if step.tool in board.catalog]
    unserved: list[Need] = []
    ready: dict[Need, Step] = {}
    for need in needs:
        nodes = [node for node in board.nodes.values() if node.step.tool == need.tool.name and node.status != "planned"]
        if not need.tool.follows and sum(other.tool == need.tool for other in needs) > 1:
            nodes = [node for node in nodes if node.need == need.clause]
        best = min(nodes, key=lambda node: not (node.edited or node.step.locked)).step if nodes else None
        turned_down = best is not None and {call_key(best), taken_out_key(best)} & set(board.rejected)
        if not turned_down and not any(interchangeable(tool, need.tool) for tool in planned):
            unserved.append(need)
            ready |= {need: best} if best else {}
    return unserved, ready
