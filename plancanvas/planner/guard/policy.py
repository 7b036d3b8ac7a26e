"""Keeps what the planner proposes within the policy, and finds allowed alternatives to what is forbidden."""

from collections.abc import Iterator, Sequence

from plancanvas.checks.boards import forbidden
from plancanvas.checks.policy.judging import Verdict
from plancanvas.checks.timing import is_out_of_reach
from plancanvas.domain.boards.board import Board, fresh_id
from plancanvas.domain.boards.changes import Proposal, call_key
from plancanvas.domain.boards.commands import accepted
from plancanvas.domain.boards.diff import Leeway, propose
from plancanvas.domain.boards.editing import carried_to, with_arguments, without_links, without_steps
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.arguments import faults
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.trips import schedule
from plancanvas.domain.values import pointers, wording
from plancanvas.planner.guard.linking import linked
from plancanvas.planner.like_tools import tools_like
from plancanvas.retrieval.index import Index

_MOST_CHOICES = 12


def chain_of(board: Board, steps: Sequence[Step], name: str) -> list[Step]:
    """The step with the search that it acts on and that search's other followers, the search first."""
    items = schedule.schedule(steps, board.catalog, None)
    head = next((item.steps[0].id for item in items if name in (step.id for step in item.steps)), name)
    members = {step.id: step for item in items if item.steps[0].id == head for step in item.steps}
    return list(members.values()) or [step for step in steps if step.id == name]


def ways_round(index: Index, board: Board, steps: Sequence[Step], name: str, verdict: Verdict) -> Iterator[list[Step]]:
    """The steps with a forbidden one changed or replaced so that it is allowed, the smallest change first.

    A rule about an argument is met by changing that argument. The same value sent to another tool would only dodge it.
    """
    rules = [rule for rule in verdict.matched if rule.action in ("reject", "abort")]
    step = next(step for step in steps if step.id == name)
    named = {
        test.subject.parts[1]
        for rule in rules
        for test in rule.tests()
        if test.subject.parts[0] == "arguments" and test.subject.parts[1:]
    }
    named &= step.arguments.keys()
    if step.tool not in board.catalog:
        return
    before = forbidden(board, steps).keys() - {own.id for own in chain_of(board, steps, name)}
    options = _varied(board, steps, step, named) if named else _swapped(index, board, steps, name)
    yield from (option for option in options if forbidden(board, option).keys() <= before)


def _varied(board: Board, steps: Sequence[Step], step: Step, names: set[str]) -> Iterator[list[Step]]:
    tool = board.catalog[step.tool]
    for name, schema in tool.inputs.properties.items():
        if name not in names:
            continue
        values = [True, False] if schema.kind == "boolean" else schema.choices[:_MOST_CHOICES]
        for value in values or [pointers.MISSING] * (name not in tool.inputs.required):
            changed = with_arguments(step, tool, pointers.put(step.arguments, pointers.join(name), value))
            if not faults(tool, changed.arguments):
                changed = changed.changed(assumed=[*changed.assumed, *[pointers.join(name)] * bool(values)])
                yield [changed if other is step else other for other in steps]


def _swapped(index: Index, board: Board, steps: Sequence[Step], name: str) -> Iterator[list[Step]]:
    """With a rival tool for the step and each of its bookings. Of a round trip, first for the way back alone."""
    old = chain_of(board, steps, name)
    head, at = old[0], steps.index(old[0])
    if head.tool not in index.row:
        return
    (item, *_) = schedule.schedule([head], board.catalog, None)
    overseas = item.kind == "journey" and is_out_of_reach(item.town, item.end_town)
    tool, gone = board.catalog[head.tool], {step.id for step in old}
    back = _way_back(head)
    for rival in (own for own in tools_like(index, tool) if not (overseas and own.trip and own.trip.overland)):
        taken = {*board.nodes, *(step.id for step in steps)}
        out = chain_by(index, board, rival, old, taken)
        home = chain_by(index, board, rival, [back, *old[1:]], taken) if back else []
        if home:
            one_way = with_arguments(
                head, tool, pointers.put(head.arguments, schedule.return_date(head.arguments) or "", pointers.MISSING)
            )
            yield [*(one_way if step is head else step for step in steps), *home]
        waiting = {step.id for step in steps if gone & set(step.needs())}
        rest = [
            step.changed(after=[*step.after, out[0].id]) if step.id in waiting else step
            for step in without_steps(steps, board.catalog, gone)
        ]
        yield [*rest[:at], *out, *rest[at:], *(home if not schedule.return_date(out[0].arguments) else ())]


def _way_back(step: Step) -> Step | None:
    """A round trip's second leg, as a call of its own."""
    item, back = schedule.schedule([step], {}, None)[0], schedule.return_date(step.arguments)
    if back is None or item.kind != "journey":
        return None
    turned = {item.town: item.end_town, item.end_town: item.town}
    arguments = {
        name: turned.get(value, value) if isinstance(value, str) else value for name, value in step.arguments.items()
    }
    arguments = pointers.put(arguments, schedule.first_date(arguments) or "", pointers.get(arguments, back))
    return step.changed(arguments=pointers.put(arguments, back, pointers.MISSING))


def chain_by(index: Index, board: Board, rival: Tool, chain: Sequence[Step], taken: set[str]) -> list[Step]:
    """The chain done by the rival and its follower, linked. A candidate on the board is used where there is one."""
    spare = {call_key(node.step): node.step for node in board.nodes.values() if node.status == "candidate"}
    followers, own = board.catalog.followers(rival.name)[:1], {step.id for step in chain}
    new: list[Step] = []
    for model, tool in zip(chain, [rival, *followers * len(chain)], strict=False):
        step = carried_to(model, tool, fresh_id(tool.name, taken))
        twin = spare.get(call_key(step)) if not new else None
        step = twin if twin and twin.id not in board.order else step
        taken.add(step.id)
        new.append(step.changed(after=[source for source in model.after if source not in own]))
    return linked(index.embedder, board.catalog, new, {step.id for step in new})


def alternative(index: Index, board: Board, step: Step, verdict: Verdict) -> Step | None:
    """For a forbidden candidate."""
    if verdict.action == "abort":
        return None
    for way in ways_round(index, board, [step], step.id, verdict):
        other = next((own for own in way if own.tool != step.tool), way[0])
        return other.changed(why=wording.clip(f"An allowed alternative to “{step.label}”. {verdict.reason}", 240))
    return None


def allowed_proposal(
    index: Index, board: Board, wanted: Sequence[Step], request: str, limits: Leeway, notes: Sequence[str] = ()
) -> Proposal:
    """The proposal for these steps, with nothing in it that the policy forbids and did not forbid already."""
    steps, notes = list(wanted), list(notes)
    present = {step.id: step for step in board.steps}
    for _ in range(2 * len(steps) + 2):
        if not (offences := _offences(board, steps)):
            proposal = propose(board, steps, request, limits, notes)
            # What is left, once locks and limits have had their say, may break a rule that the whole did not.
            steps, notes = list(accepted(board, proposal).steps) if board.policy else [], list(proposal.notes)
            if not (offences := _offences(board, steps)):
                return proposal
        step, verdict = max(offences, key=lambda offence: offence[1].action == "abort")
        refusal = f"“{step.label}” was left out. {verdict.reason}"
        if verdict.action == "abort":
            return Proposal(request=request, notes=(refusal,))
        chain = chain_of(board, steps, step.id)
        if step.id in present:
            steps = _reverted(board, steps, step)
            refusal = f"The change to “{board.label(step.id)}” was left out. {verdict.reason}"
        elif not any(own.id in present for own in chain) and (
            way := next(ways_round(index, board, steps, step.id, verdict), None)
        ):
            instead = next(own for own in way if own not in steps)
            steps, refusal = way, f"“{instead.label}” takes the place of “{step.label}”. {verdict.reason}"
        else:
            steps = without_steps(
                steps, board.catalog, {own.id for own in chain[chain.index(step) :] if own.id not in present}
            )
        notes.append(refusal)
    return Proposal(request=request, notes=tuple(dict.fromkeys(notes)))


def _offences(board: Board, steps: Sequence[Step]) -> list[tuple[Step, Verdict]]:
    """Beyond those that the board has already."""
    judged, old = forbidden(board, steps), forbidden(board, board.steps)
    new = {name for name, verdict in judged.items() if name not in old or set(verdict.matched) - set(old[name].matched)}
    return [(step, judged[step.id]) for step in steps if step.id in new]


def _reverted(board: Board, steps: Sequence[Step], step: Step) -> list[Step]:
    """With the step as it is on the board or, if it is that already, the steps that feed it and so give it its day."""
    present = {own.id: own for own in board.steps}
    names = {step.id} if step != present[step.id] else set(step.needs())
    kept = [present.get(own.id, own) if own.id in names else own for own in steps]
    missing = {source for own in kept for source in own.needs()} - {own.id for own in kept}
    return [
        *(without_links(present[name], board.catalog.get(present[name].tool)) for name in missing & present.keys()),
        *kept,
    ]
