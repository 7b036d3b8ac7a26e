"""Lets a large model lead: it writes the whole plan, may search for tools, and hears what is wrong."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from plancanvas.checks.policy.language import parse_policy
from plancanvas.checks.validate import validate
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.diff import describe
from plancanvas.domain.plans.brief import brief_of
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.values import pointers, wording
from plancanvas.models.chat import ANY_OBJECT, LETTERS_A_TOKEN, Request
from plancanvas.models.replies import Reply
from plancanvas.planner.context.facts import facts_in, nearest
from plancanvas.planner.days import WEEKDAYS
from plancanvas.planner.guard.admission import admit
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.planner import PlannerCore, Unusable, messages_of, today_of
from plancanvas.planner.reading import Reading, need_for
from plancanvas.planner.staged.filling import fill
from plancanvas.planner.whole.revised import Revised, revised_by
from plancanvas.planner.whole.shortlist import SimilarGoals, listing, shortlist
from plancanvas.planner.whole.workflows import as_workflow
from plancanvas.planner.whole.written import Taken, body_of, left_out, reading_of, texts
from plancanvas.secrecy import is_secret, shown

Result = TypeVar("Result")

_MOST_SEARCHES = 2
_MOST_RETRIES = 2
_FOUND_EACH = 6
_REPLY_TOKENS = 2000
_ROOM_FOR_FACTS = 6000
_OUTLINE = "Write only the arguments that are links. Another model writes the rest, from each step's need."


def lead(planner: PlannerCore, board: Board, goal: Source, within: str = "") -> Reading:
    """`within` is the larger goal of which this is one corrected part."""
    similar = SimilarGoals(planner, board, goal.text)
    tools = similar.recall() or shortlist(planner.index, goal.text)
    request = f"Goal: {goal.text}" + (f"\n{_OUTLINE}" if planner.model.delegates else "")
    request += f"\nPlan only that. It corrects one part of this earlier goal: {within}" if within else ""

    def take(reply: Reply) -> tuple[Reading, Taken]:
        reading, problems = reading_of(planner, board, goal, reply)
        left = left_out(goal, reading.steps, reply) if reading.steps and not planner.model.delegates else []
        reading = replace(reading, brief=reading.brief.changed(doubts=(*reading.brief.doubts, *left)))
        return reading, Taken(list(reading.steps), [*problems, *left], reading.inputs)

    reading = _converse(planner, board, tools, request, take)
    similar.keep([step.tool for step in reading.steps])
    return _filled(planner, board, goal, reading) if planner.model.delegates else reading


def revise(planner: PlannerCore, board: Board, instruction: str, scope: Collection[str] | None) -> Revised:
    present = [step.to_json() | {"arguments": shown(step.arguments)} for step in board.steps]
    hidden = ("title", "why", "picked")
    brief = brief_of(board.head)
    parts = {
        "Goal": (brief and brief.corrected) or board.goal,
        "Plan": "".join(
            f"\n{pointers.canonical({k: v for k, v in step.items() if k not in hidden})}" for step in present
        ),
        "Inputs": pointers.canonical(board.head.inputs) if board.head.inputs else "",
        "Only these steps may change": ", ".join(scope or ()),
        "The user's own edits, which stand": "; ".join(
            describe(board, edit) for edit in board.edits if not is_secret(edit.pointer)
        ),
        "Instruction": instruction or "Bring the rest of the plan in line with the user's edits.",
    }
    values = (
        str(value) for step in board.steps for at, value in pointers.leaves(step.arguments) if at not in step.assumed
    )
    said = Source(" ; ".join([instruction, board.goal, *values]))
    tools = [*(step.tool for step in board.steps), *shortlist(planner.index, instruction or board.goal)]

    def take(reply: Reply) -> tuple[Revised, Taken]:
        revised = revised_by(board, reply, said)
        touched = [
            own for own in (*board.steps, *revised.plan.steps) if (own in board.steps) != (own in revised.plan.steps)
        ]
        left = left_out(Source(instruction), touched, reply) if touched else []
        revised.doubts += left
        return revised, replace(revised.plan, problems=[*revised.plan.problems, *left])

    return _converse(planner, board, tools, "\n".join(f"{key}: {text}" for key, text in parts.items() if text), take)


def _converse(
    planner: PlannerCore,
    board: Board,
    tools: Iterable[str],
    request: str,
    take: Callable[[Reply], tuple[Result, Taken]],
) -> Result:
    """`take` gives a reply's result, and its plan. The reply with the fewest faults counts."""
    index, profile = planner.index, planner.model.profile
    setting = _setting(planner, board, request)
    room = (profile.context - min(_REPLY_TOKENS, profile.context // 4)) * (LETTERS_A_TOKEN - 1)
    listed, seen = listing(index.catalog, tools, (room - len(setting + request) - 2200) * 3 // 4)
    messages = messages_of("lead", {"request": f"Tools:\n{listed}\n{setting}\n{request}"})
    searches, results, last = _MOST_SEARCHES, list[tuple[int, Result]](), ""
    while True:
        try:
            reply = planner.send(Request("lead", messages, ANY_OBJECT, _REPLY_TOKENS))
            said = pointers.canonical(
                reply.value or [{"tool": one.tool, "arguments": one.arguments} for one in reply.calls]
            )
            queries = texts(body_of(reply).get("search"))
            if queries and searches and not reply.value.get("steps"):
                searches -= 1
                found = (name for query in queries[:4] for name, _ in index.search(query, _FOUND_EACH))
                listed, more = listing(index.catalog, (name for name in found if name not in seen), room // 8)
                seen |= more
                answer = f"More tools:\n{listed or 'There are no others.'}\nNow write the plan."
            else:
                result, plan = take(reply)
                problems = [*plan.problems, *_findings(board, plan)]
                results.append((len(problems), result))
                if not problems or len(results) > _MOST_RETRIES or said == last:
                    break
                answer = "Mend what you can of this, and answer again in full:\n" + "\n".join(problems[:20])
        except Unusable:
            if not results:
                raise
            break
        last = said
        messages = (*messages, {"role": "assistant", "content": said}, {"role": "user", "content": answer})
        if results and sum(len(message["content"]) for message in messages) > room:
            break
    return min(reversed(results), key=lambda result: result[0])[1]


def _setting(planner: PlannerCore, board: Board, request: str) -> str:
    today, context = today_of(board), board.head.context or {}
    facts = nearest(planner.index.embedder, facts_in(context), [request], _ROOM_FOR_FACTS)
    priced = sorted(
        (node for node in board.nodes.values() if node.step.price), key=lambda own: own.step.id not in board.order
    )
    prices = [
        f"{board.label(own.step.id)}{' (not in the plan)' * (own.step.id not in board.order)}: {own.step.price}"
        for own in priced
    ]
    parts = {
        "Today": f"{WEEKDAYS[today.weekday()]} {today}",
        "Context": "".join(f"\n{one.source}{f' on {one.day}' if one.day else ''}: {one.text}" for one in facts),
        "Budget": pointers.canonical(context["budget"]) if context.get("budget") else "",
        "Known prices": "; ".join(prices[:40]),
    }
    return "\n".join(f"{key}: {text}" for key, text in parts.items() if text)


def _findings(board: Board, written: Taken) -> list[str]:
    """Those that the model could mend, and that the plan did not have before."""

    def of(own: Sequence[Step]) -> list[str]:
        plan = as_workflow(board, own, written.inputs)
        return [
            f"{one.step}: {one.message}" if one.step else one.message
            for one in validate(plan, board.catalog, policy=parse_policy(board.policy))
            if one.code in ("time", "budget")
            or (one.code, one.level) in (("policy", "error"), ("reference", "warning"))
        ]

    known = of(board.steps)
    return [finding for finding in of(written.steps) if finding not in known]


def _filled(planner: PlannerCore, board: Board, goal: Source, outline: Reading) -> Reading:
    """The cheaper model writes the arguments that are not links."""
    steps, needs = [], {need.id: need for need in outline.brief.needs}
    for step in outline.steps:
        tool, text = board.catalog[step.tool], needs[step.id].text
        given = {name: value for name, value in step.arguments.items() if not pointers.is_question(value)}
        written = fill(planner, tool, text, goal, today_of(board)).arguments
        filled = admit(tool, written | given, goal, step.why or "", facts_in(board.head.context))[0]
        steps.append(filled.changed(id=step.id, after=step.after, **step.details()))
        needs[step.id] = need_for(steps[-1], text if text != step.label else wording.sentence(filled.label))
    return replace(outline, brief=outline.brief.changed(needs=tuple(needs.values())), steps=tuple(steps))
