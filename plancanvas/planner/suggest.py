"""Streams candidates for a goal, for a part of the map, or like one that is there."""

import threading
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import islice

from plancanvas.checks.boards import forbidden
from plancanvas.domain import pointers, wording
from plancanvas.domain.arguments import faults
from plancanvas.domain.board import Board, Node
from plancanvas.domain.changes import call_key
from plancanvas.domain.plan import Step
from plancanvas.errors import Cancelled
from plancanvas.planner.admission import candidate
from plancanvas.planner.choosing import choose
from plancanvas.planner.facts import Facts
from plancanvas.planner.filling import fill
from plancanvas.planner.lawful import alternative
from plancanvas.planner.needs import Need, guesses
from plancanvas.planner.planner import Planner, Unusable, facts_of
from plancanvas.planner.rivals import interchangeable
from plancanvas.planner.tailoring import tailored
from plancanvas.planner.variations import variations

NO_TOOL = "No tool in the catalog fits this goal. Say it in other words, or use another catalog."

_BOLD = 0.5
_NEAR_ENOUGH = 0.3


@dataclass(frozen=True)
class Appetite:
    count: int = 24
    adventure: float = 0.3
    """From 0, only what the goal asks for, to 1, with neighbouring tools and departures from its wording."""


def needs_or_reason(planner: Planner, facts: Facts) -> tuple[list[Need], str]:
    """What the goal needs or, if nothing, why: no tool fits, or the model answered in words."""
    try:
        needs = choose(planner, facts)
    except Unusable as error:
        if error.outcome != "text":
            raise
        return [], str(error)
    return needs, "" if needs else NO_TOOL


def suggest(planner: Planner, board: Board, appetite: Appetite) -> Iterator[Node]:
    """Candidates for each need of the goal, then their alternatives."""
    facts = facts_of(board, board.goal)
    needs, reason = needs_or_reason(planner, facts)
    if reason:
        planner.notify(reason)
    if all(need.written is None for need in needs):
        spare = max(0, appetite.count - len(needs))
        perhaps = guesses(planner.index, facts, needs) if needs and planner.model.small else []
        bold = max(0, round(spare * appetite.adventure / 2) - len(perhaps))
        others = [
            need for need in _alternatives(planner, board, needs) if need.tool not in (one.tool for one in perhaps)
        ]
        needs += perhaps + others[:bold]
    yield from _generate(planner, board, facts, needs, appetite)


def explore(planner: Planner, board: Board, tools: Sequence[str], appetite: Appetite) -> Iterator[Node]:
    """Candidates from these tools, nearest first, favouring those not yet tried."""
    tried = {node.step.tool for node in board.nodes.values()}
    chosen = sorted(tools, key=lambda name: name in tried)[: max(1, (appetite.count + 1) // 2)]
    needs = [
        Need(board.tool(name), "alternative", "", "You asked for more from this part of the map.") for name in chosen
    ]
    yield from _generate(planner, board, facts_of(board, board.goal), needs, appetite)


def more_like(planner: Planner, board: Board, name: str, appetite: Appetite) -> Iterator[Node]:
    """Variations of a node, and the same job done by neighbouring tools."""
    node = board.node(name)
    tool, facts = board.tool(node.step.tool), facts_of(board, board.goal)
    seen = board.known_calls()
    varied = (step for step in variations(tool, node.step, facts, bold=True) if _is_new(step, seen))
    for step in islice(varied, (appetite.count + 1) // 2):
        appetite = replace(appetite, count=appetite.count - 1)
        board = board.with_node(made := Node(step=step.changed(id=call_key(step)), origin="varied", need=node.need))
        yield made
    near = [planner.index.catalog[other] for other, _ in planner.index.neighbours(tool.name, 8)]
    near = sorted((other for other in near if not other.follows), key=lambda other: not interchangeable(tool, other))
    needs = [Need(other, "alternative", node.need, f"Close to “{node.step.label}”.") for other in [*near[:2], tool]]
    for made in _generate(planner, board, facts, needs, appetite):
        yield made.changed(step=carry_over(board, node.step, made.step))


def carry_over(board: Board, old: Step, new: Step) -> Step:
    """The new call with the old one's values wherever its tool has the same open-ended argument."""
    tool = board.tool(new.tool)
    shared = {
        name: value
        for name, value in old.arguments.items()
        if name in tool.inputs.properties
        and not tool.inputs.properties[name].choices
        and not isinstance(value, bool | dict)
    }
    if faults(tool, new.arguments | shared):
        return new
    assumed = [mark for mark in new.assumed if pointers.split(mark)[0] not in shared]
    assumed += [mark for mark in old.assumed if pointers.split(mark)[0] in shared]
    facts = {
        mark: fact
        for step, took in ((new, False), (old, True))
        for mark, fact in step.from_context.items()
        if (mark[1:] in shared) == took
    }
    return candidate(tool, new.arguments | shared, new.why or "", assumed).changed(id=new.id, from_context=facts)


def _alternatives(planner: Planner, board: Board, needs: list[Need]) -> list[Need]:
    """Other tools for the same needs: those that can stand in for one first, then the merely related."""
    chosen = {need.tool.name for need in needs} | {node.step.tool for node in board.nodes.values()}
    found: list[tuple[float, Need]] = []
    for need in (need for need in needs if need.kind != "follow-up"):
        for name, likeness in planner.index.neighbours(need.tool.name, 6):
            tool = planner.index.catalog[name]
            harmless = tool.effect == "read" or need.tool.effect == "write"
            if name not in chosen and not tool.follows and harmless and likeness >= _NEAR_ENOUGH:
                bonus = interchangeable(tool, need.tool) + (tool.category == need.tool.category) / 4
                why = f"An alternative or addition to “{wording.tool_label(need.tool)}”."
                found.append((likeness + bonus, Need(tool, "alternative", need.clause, why)))
    best = {need.tool.name: need for _, need in sorted(found, key=lambda entry: entry[0])}
    return [need for _, need in sorted(found, key=lambda entry: -entry[0]) if best[need.tool.name] is need]


def _is_new(step: Step, seen: set[str]) -> bool:
    key = call_key(step)
    new = key not in seen
    seen.add(key)
    return new


def _generate(planner: Planner, board: Board, facts: Facts, needs: list[Need], appetite: Appetite) -> Iterator[Node]:
    """Every need gets a call before any gets a second, and room left over goes round the variations."""
    needs = needs[: max(0, appetite.count)]
    if not needs:
        return
    seen = board.known_calls()
    share = appetite.count // len(needs)
    left = appetite.count
    reserves: deque[Iterator[Node]] = deque()
    for need, steps in written(planner, board, facts, needs, min(share, 4), appetite.adventure):
        nodes = _with_variations(need, steps, facts, appetite.adventure >= _BOLD or not need.clause)
        fresh = (node for node in _within_policy(planner, board, nodes) if _is_new(node.step, seen))
        for node in islice(fresh, min(left, share + bool(steps and forbidden(board, steps[:1])))):
            left -= 1
            yield node
        if need.kind != "follow-up":
            reserves.append(fresh)
    while left and reserves:
        if (spare := next(reserves[0], None)) is None:
            reserves.popleft()
        else:
            left -= 1
            reserves.rotate(-1)
            yield spare


def _within_policy(planner: Planner, board: Board, nodes: Iterator[Node]) -> Iterator[Node]:
    """A forbidden call is shown, followed by an allowed alternative. Its forbidden variations would add nothing."""
    for node in nodes:
        verdict = forbidden(board, [node.step]).get(node.step.id)
        if verdict is None or node.origin == "model":
            yield node
        if verdict and node.origin == "model":
            if other := alternative(planner.index, board, node.step, verdict):
                other = tailored(board.tool(other.tool), other, facts_of(board, board.goal), board.head.context)
                yield node.changed(step=other, origin="varied")
            else:
                planner.notify(f"“{node.step.label}” has no allowed alternative. {verdict.reason}")


def _with_variations(need: Need, steps: list[Step], facts: Facts, bold: bool) -> Iterator[Node]:
    for step in steps:
        yield Node(step=step, need=need.clause)
    if steps and need.written is None:
        for step in variations(need.tool, steps[0], facts, bold=bold):
            yield Node(step=step, origin="varied", need=need.clause)


def written(
    planner: Planner, board: Board, facts: Facts, needs: list[Need], count: int = 1, adventure: float = 0
) -> Iterator[tuple[Need, list[Step]]]:
    """The model's calls for each need, in order. One bad reply is reported; only bad replies are an error."""
    stop = threading.Event()
    helper = replace(planner, cancel=stop)
    failure, succeeded = None, False
    with ThreadPoolExecutor(planner.model.slots) as pool:
        try:
            futures = [
                pool.submit(_fill_unless_stopped, helper, board, facts, need, count, adventure) for need in needs
            ]
            for need, future in zip(needs, futures, strict=True):
                while not future.done():
                    if planner.cancel.wait(0.02):
                        raise Cancelled
                try:
                    steps = future.result()
                except Unusable as error:
                    if error.outcome == "refusal":
                        raise
                    failure = error
                    planner.notify(str(error))
                else:
                    succeeded = True
                    yield need, steps
        finally:
            stop.set()
    if failure and not succeeded and failure.outcome != "text":
        raise failure


def _fill_unless_stopped(
    planner: Planner, board: Board, facts: Facts, need: Need, count: int, adventure: float
) -> list[Step]:
    return [] if planner.cancel.is_set() else fill(planner, board, facts, need, count, adventure)
