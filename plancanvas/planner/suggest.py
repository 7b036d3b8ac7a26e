"""Streams candidates for a goal, for a part of the map, or like one that is there. Each is labelled with its need."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from plancanvas.checks.boards import forbidden
from plancanvas.domain.boards.board import Board, Node
from plancanvas.domain.boards.changes import OFFER_KEY, call_key
from plancanvas.domain.boards.editing import carried_to, without_links
from plancanvas.domain.plans.brief import Brief, Need, Trip, Wish, brief_of
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.arguments import faults
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import wording
from plancanvas.planner.brief import readings
from plancanvas.planner.guard.admission import admit
from plancanvas.planner.guard.policy import alternative
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.like_tools import tools_like
from plancanvas.planner.offers import planning
from plancanvas.planner.planner import PlannerCore, Unusable, today_of
from plancanvas.planner.reading import NO_TOOL, Reading
from plancanvas.planner.staged.filling import fill
from plancanvas.planner.trips.layout import laid_out
from plancanvas.planner.variations import variations
from plancanvas.retrieval.index import Index

_BOLD = 0.5
_NEAR_ENOUGH = 0.3
_MOST_OF_A_TOOL = 2
_MOST_FOR_A_STEP = 5
_MOST_LIT = 6
_LIKELY = 0.3


@dataclass(frozen=True)
class Appetite:
    count: int = 24
    adventure: float = 0.3
    """From 0, only what the goal asks for, to 1, with neighbouring tools and departures from its wording."""
    offers: int = 0
    """How many a board with offers gets, if more than `count`."""


def likely_tools(index: Index, goal: str) -> list[str]:
    """By retrieval alone, so that the map can show them before the model has said anything."""
    if index.catalog.inventory:
        return []
    implied = [name for name, nearness in index.ranked(index.implied(goal), _MOST_LIT) if nearness >= _LIKELY]
    named = [name for name, score in index.matches(goal, _MOST_LIT) if score >= _LIKELY]
    return list(dict.fromkeys([*named, *implied]))


def suggest(
    planner: PlannerCore, board: Board, appetite: Appetite, understood: Callable[[Reading], None] = lambda _: None
) -> Iterator[Node]:
    """A call for each need of the goal, then their alternatives. `understood` is given the goal's reading."""

    def nodes() -> Iterator[Node]:
        reading = Reading()
        for reading in readings(planner, board):
            if reading.steps and not reading.partial:
                understood(reading)
            yield from (Node(step=_alone(board, step), need=reading.need_of(step)) for step in reading.steps)
        for note in reading.notes or ([] if reading.steps else [NO_TOOL]):
            planner.notify(note)
        if not reading.steps:
            return
        yield from (node.changed(step=_alone(board, node.step)) for node in reading.spare)
        bold = appetite.adventure >= _BOLD
        heads = [(step, need) for need in reading.brief.needs for step in reading.steps if step.id in need.steps]
        alike = _in_turn(_alternatives(planner.index, board, step, need, bold) for step, need in heads)
        further = _neighbours(planner, board, reading)
        extra = round(max(0, appetite.count - len(heads)) * appetite.adventure / 2)
        others = _in_turn([alike, islice(further, extra)])
        yield from (node for node in others if not _is_avoided(reading.brief, node.step))

    if over_offers := planning.understood(planner, board):
        understood(over_offers)
        return islice(planning.candidates(planner, board, over_offers), max(appetite.count, appetite.offers))
    return islice(_new(planner, board, nodes()), appetite.count)


def explore(planner: PlannerCore, board: Board, tools: Sequence[str], appetite: Appetite) -> Iterator[Node]:
    """Candidates from these tools, which come nearest first: for this goal, and never many of one tool."""
    index, brief = planner.index, brief_of(board.head) or Brief()
    if board.catalog.inventory:
        return planning.around(board, [name.removeprefix(OFFER_KEY) for name in tools], appetite.count)
    fit = index.scores(brief.corrected or board.goal or " ")
    tried = {node.step.tool for node in board.nodes.values()}
    near = [name for name in tools[: 4 * appetite.count] if not board.tool(name).follows] or list(tools[:1])
    near.sort(key=lambda name: (name in tried, -float(fit[index.row[name]])))

    def of(name: str) -> Iterator[Node]:
        tool = board.tool(name)
        if step := _call_of(planner, board, brief, tool, "You asked for more from this part of the map."):
            steps = chain([step], variations(tool, step, bold=False))
            nodes = (Node(step=own, origin="model" if own is step else "varied") for own in steps)
            fresh = _new(planner, board, (node for node in nodes if not _is_avoided(brief, node.step)))
            yield from islice(fresh, max(_MOST_OF_A_TOOL, appetite.count // len(near) - 1))

    return islice(_in_turn(map(of, near[: appetite.count])), appetite.count)


def more_like(planner: PlannerCore, board: Board, name: str, appetite: Appetite) -> Iterator[Node]:
    """Variations of a node, the same job done by other tools, and then variations of those."""
    node, brief = board.node(name), brief_of(board.head) or Brief()
    if offer := node.step.offered:
        return planning.around(board, [offer.id], appetite.count)
    need = Need(id=name, text=node.need or node.step.label)
    alike = list(_alternatives(planner.index, board, node.step, need, bold=True))
    further = islice(_neighbours(planner, board, Reading(brief, (node.step,))), _MOST_OF_A_TOOL)
    twice = _in_turn(_alternatives(planner.index, board, own.step, need, bold=True) for own in alike)
    nodes = (own for own in chain(alike, further, twice) if not _is_avoided(brief, own.step))
    return islice(_new(planner, board, nodes), appetite.count)


def alternatives(index: Index, board: Board, count: int) -> Iterator[Node]:
    """To the steps of a plan that came from elsewhere. They need no model, and the policy allows each."""

    def of(step: Step) -> Iterator[Node]:
        if offer := step.offered:
            return planning.around(board, [offer.id], count) if board.catalog.inventory else iter(())
        if step.tool not in index.row or faults(board.tool(step.tool), step.arguments):
            return iter(())
        need = Need(id=step.id, text=board.label(step.id))
        return _alternatives(index, board, _alone(board, step).changed(locked=()), need, bold=False)

    nodes = _in_turn(islice(of(step), _MOST_FOR_A_STEP) for step in board.steps[:count])
    return islice((node for node in nodes if not forbidden(board, [node.step])), count)


def _alone(board: Board, step: Step) -> Step:
    return without_links(step, board.catalog.get(step.tool))


def _is_avoided(brief: Brief, step: Step) -> bool:
    return any(need.avoid and need.is_like(step) for need in brief.needs)


def _in_turn(sources: Iterable[Iterator[Node]]) -> Iterator[Node]:
    """One from each in turn, so that every need has a second call before any has a third."""
    streams = deque(sources)
    while streams:
        if (node := next(streams[0], None)) is None:
            streams.popleft()
        else:
            streams.rotate(-1)
            yield node


def _alternatives(index: Index, board: Board, step: Step, need: Need, bold: bool) -> Iterator[Node]:
    """The same need met by another tool, or with another choice."""
    tool = board.tool(step.tool)
    if tool.follows:
        return iter(())
    others = (carried_to(step, rival, rival.name) for rival in tools_like(index, tool))
    fitting = (own for own in others if len(list(own.questions())) <= len(list(_alone(board, step).questions())))
    streams = fitting, variations(tool, step, bold=bold)
    return _in_turn((Node(step=own, origin="varied", need=need.text) for own in stream) for stream in streams)


def _neighbours(planner: PlannerCore, board: Board, reading: Reading) -> Iterator[Node]:
    """Calls of the harmless tools that are close to the steps'."""
    used = {step.tool for step in reading.steps}
    near = [pair for name in used for pair in planner.index.neighbours(name, 6)]
    for name in dict.fromkeys(
        name for name, likeness in sorted(near, key=lambda pair: (-pair[1], pair[0])) if likeness >= _NEAR_ENOUGH
    ):
        tool = board.tool(name)
        suits = tool.trip is None or tool.trip.kind in ("outing", "period")
        harmless = name not in used and not tool.follows and tool.effect == "read"
        if (
            harmless
            and suits
            and (step := _call_of(planner, board, reading.brief, tool, "Close to what the goal asks."))
        ):
            yield Node(step=step)


def _call_of(planner: PlannerCore, board: Board, brief: Brief, tool: Tool, why: str) -> Step | None:
    """For this goal. In a trip, code gives it the place, the day and the party."""
    if step := _in_the_trip(planner.index, board, brief.trip, tool):
        return step.changed(why=why)
    goal = Source(brief.corrected or board.goal)
    try:
        filled = fill(planner, tool, "", goal, today_of(board))
    except Unusable as error:
        planner.notify(str(error))
        return None
    return admit(tool, filled.arguments, goal, why)[0]


def _in_the_trip(index: Index, board: Board, trip: Trip | None, tool: Tool) -> Step | None:
    if trip is None or tool.trip is None:
        return None
    if tool.trip.kind == "journey":
        trip = trip.changed(stops=tuple(stop.changed(by=tool.trip.word) for stop in trip.stops), wishes=())
    personal = [wish for wish in trip.wishes if wish.stance == "want" and wish.tool != tool.name]
    wishes = (*personal, Wish(said=wording.tool_label(tool), tool=tool.name))
    steps = laid_out(index, trip.changed(wishes=wishes)).steps
    return next((_alone(board, step) for step in steps if step.tool == tool.name), None)


def _new(planner: PlannerCore, board: Board, nodes: Iterable[Node]) -> Iterator[Node]:
    """Without repeats. A call that the policy forbids is shown, and followed by an allowed alternative."""
    seen = board.known_calls()
    for node in nodes:
        if (key := call_key(node.step)) in seen:
            continue
        seen.add(key)
        verdict = forbidden(board, [node.step]).get(node.step.id)
        if verdict is None or node.origin == "model":
            yield node
        if verdict and node.origin == "model":
            if (other := alternative(planner.index, board, node.step, verdict)) is None:
                planner.notify(f"“{node.step.label}” has no allowed alternative. {verdict.reason}")
            elif call_key(other) not in seen:
                seen.add(call_key(other))
                yield node.changed(step=other, origin="varied")
