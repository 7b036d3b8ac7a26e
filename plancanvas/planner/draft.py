"""Drafts a plan: one call for each need of the goal, taken from the board where it has one, and their links."""

import re

from plancanvas.domain.board import Board, fresh_id
from plancanvas.domain.changes import Proposal, call_key
from plancanvas.domain.diff import Limits, propose
from plancanvas.domain.plan import Step
from plancanvas.planner import operations
from plancanvas.planner.facts import Facts
from plancanvas.planner.linking import linked
from plancanvas.planner.needs import Need, choose, interchangeable
from plancanvas.planner.planner import Planner, Unusable, today_of
from plancanvas.planner.suggest import NO_TOOL, written

REQUEST = "Draft a plan"

_ONLY_ASKS = re.compile(
    r"\s*(find|search|look|show|list|compare|check|what|which|when|where|how|is|are|do|does)\b", re.I
)
_BUYS = re.compile(r"\b(book|reserve|buy|order|rent|hire)\b", re.IGNORECASE)
_LINK_THEM = "Link each step to the outputs that it needs, and order the steps that must wait. Change nothing else."


def draft(planner: Planner, board: Board) -> Proposal:
    """Adds to the board's plan, and changes none of its values."""
    facts = Facts(board.goal, today_of(board))
    try:
        needs = choose(planner, facts)
    except Unusable as error:
        if error.outcome != "text":
            raise
        return Proposal(request=REQUEST, notes=(str(error),))
    if not needs and not board.order:
        return Proposal(request=REQUEST, notes=(NO_TOOL,))
    steps = [*board.steps, *steps_for(planner, board, facts, needs)]
    steps = linked(planner.index.embedder, board.catalog, steps, {step.id for step in steps})
    notes: list[str] = []
    if len(steps) > 1 and not planner.model.small and all(need.written is None for need in needs):
        try:
            steps = operations.revise(planner, board, steps, facts, _LINK_THEM, None, notes, only={"link"})
        except Unusable as error:
            notes.append(f"The links were made by code alone. {error}")
    proposal = propose(board, steps, REQUEST, Limits(), notes)
    if not proposal.changes and board.order and not proposal.notes:
        return Proposal(request=REQUEST, notes=("The plan covers the goal already.",))
    return proposal


def steps_for(planner: Planner, board: Board, facts: Facts, needs: list[Need]) -> list[Step]:
    """A step for each need that the plan does not serve yet."""
    buying = not _ONLY_ASKS.match(facts.text) or _BUYS.search(facts.text)
    needs = [need for need in needs if not _served(board, need) and (buying or need.kind != "follow-up")]
    ready = {position: step for position, need in enumerate(needs) if (step := _candidate(board, need))}
    missing = [need for position, need in enumerate(needs) if position not in ready]
    filled = {id(need): steps[0] for need, steps in written(planner, board, facts, missing) if steps}
    known = {call_key(node.step): node.step for node in board.nodes.values()}
    taken = set(board.nodes)
    steps: dict[str, Step] = {}
    for position, need in enumerate(needs):
        step = ready.get(position) or filled.get(id(need))
        if (
            step is None
            or call_key(step) in board.rejected
            or not _belongs(need, step, [*board.steps, *steps.values()])
        ):
            continue
        if position not in ready:
            step = known.get(call_key(step)) or step.changed(id=fresh_id(step.tool, taken))
        if step.id not in board.order:
            taken.add(step.id)
            steps.setdefault(call_key(step), step)
    return _followers_beside_leaders(board, list(steps.values()))


def _served(board: Board, need: Need) -> bool:
    """Whether the plan has this tool, or one that stands in for it, and not for some other part of the goal."""
    for name in board.order:
        node = board.nodes[name]
        tool = board.catalog.get(node.step.tool)
        if tool and interchangeable(tool, need.tool) and (need.kind != "stated" or need.clause in board.goal):
            return True
    return False


def _candidate(board: Board, need: Need) -> Step | None:
    """The board's best candidate for the need: one that the user worked on, else the first written for it."""
    fitting = [
        node
        for node in board.nodes.values()
        if node.status == "candidate" and node.step.tool == need.tool.name and call_key(node.step) not in board.rejected
    ]
    own = [
        node
        for node in fitting
        if node.need == need.clause or (need.clause in board.goal and (node.edited or node.step.locked))
    ]
    return min(own, key=lambda node: not (node.edited or node.step.locked)).step if own else None


def _belongs(need: Need, step: Step, others: list[Step]) -> bool:
    """What nobody asked for stays out of the draft if it lacks its leader, or would mostly be questions."""
    if need.kind != "follow-up":
        return True
    led = any(other.tool in need.tool.follows for other in others)
    return led and len(list(step.questions())) <= 2  # One is the result that it acts on.


def _followers_beside_leaders(board: Board, steps: list[Step]) -> list[Step]:
    def place(position: int) -> int:
        leaders = board.tool(steps[position].tool).follows
        return next((at for at, step in enumerate(steps) if step.tool in leaders), position)

    return [steps[position] for position in sorted(range(len(steps)), key=place)]
