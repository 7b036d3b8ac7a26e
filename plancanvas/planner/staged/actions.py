"""Reads a goal for any catalog: the model names the actions and their tools, and code adds the look-ups."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from plancanvas.domain.boards.board import Board
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.planner.context.facts import facts_in
from plancanvas.planner.context.suiting import suited
from plancanvas.planner.context.tailoring import tailored
from plancanvas.planner.guard.linking import linked
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.planner import PlannerCore, answer_in, record, several, today_of
from plancanvas.planner.reading import Reading, overlooked
from plancanvas.planner.staged.bulk import beyond_it, is_bulk
from plancanvas.planner.staged.fitting import Action, doubt_of, fit_of, is_asked_for, is_ruled_out
from plancanvas.planner.staged.picking import Pick, is_crowded, is_echo, tools_for
from plancanvas.planner.staged.serving import add_implied, has_done, is_detail, serve
from plancanvas.planner.staged.tool_names import KINDS, PLAIN_VERBS
from plancanvas.planner.staged.work import GrowingPlan
from plancanvas.planner.whole.written import is_whole_plan, reading_of
from plancanvas.retrieval.text import clauses, terms, words

_MOST_STEPS = 6
_PASSED_OVER = 0.5
_RUT = 3
_RUN_ON = re.compile(r"(?<='), ?'(?=(?:get|search|find|send|create|update|delete): )")
"""After a value in single quotes, the model may take one of those for the end of its action."""


def read_actions(planner: PlannerCore, board: Board, goal: Source, earlier: Sequence[Step] = ()) -> Iterator[Reading]:
    """Each reading has one more step than the last. Its steps may take the outputs of `earlier` ones."""
    shape = record(
        {"actions": several({"type": "string", "x-steer": f'^({"|".join(KINDS)}): [^"]{{1,400}}$'}, _MOST_STEPS)}
    )
    reply = planner.ask("read_actions", shape, 500, goal=goal.text)
    if is_whole_plan(reply):
        yield reading_of(planner, board, goal, reply)[0]
        return
    listed = (own.strip() for written in answer_in(reply, shape)["actions"] for own in _RUN_ON.split(written))
    actions = _without_repeats(list(filter(None, listed)))
    actions = _with_own_verbs(planner, goal, _with_passed_over(planner, goal, actions, shape), shape)
    yield from served(planner, board, goal, actions or [wording.clip(goal.text, 120)], earlier)


def _without_repeats(listed: list[str]) -> list[str]:
    """A model that repeats an action is in a rut. There it also gives that action the names of another."""
    repeated = [words(own) for own in listed if listed.count(own) > 1]

    def is_in_the_rut(action: str) -> bool:
        own = words(action)
        unlike = {word for other in map(words, listed) if other[:_RUT] != own[:_RUT] for word in other}
        return any(one[:_RUT] == own[:_RUT] and set(own) - set(one) <= unlike for one in repeated)

    return [own for own in dict.fromkeys(listed) if words(own) in repeated or not is_in_the_rut(own)]


def _with_passed_over(planner: PlannerCore, goal: Source, actions: list[str], shape: dict[str, Any]) -> list[str]:
    """A part of the goal is read again by itself, if it names a thing that tools are for and no action does."""
    parts, taken = clauses(goal.text), Source(" ".join(actions))
    for at, part in enumerate(parts) if len(actions) < len(parts) <= _MOST_STEPS else ():
        tools = (name for name, score in planner.index.matches(part, 1) if score >= _PASSED_OVER)
        things = {word for name in tools for word in words(name)[1:]} & set(words(part))
        if any(terms(word) and not taken.hints_at(word) for word in things):
            again = planner.answer("read_actions", shape, 200, goal=part)["actions"]
            new = (own for own in again[:1] if own.strip() and own not in actions and not _has_other_names(own, goal))
            actions = [*actions[:at], *new, *actions[at:]]
    return actions


def _with_own_verbs(planner: PlannerCore, goal: Source, actions: list[str], shape: dict[str, Any]) -> list[str]:
    """The model gives a later action the first one's kind, and drops its verb. Such a part is read by itself."""
    actions, taken = list(actions), Source(" ".join(actions))
    for part in clauses(goal.text)[1:_MOST_STEPS] if actions[1:] else ():
        verb, shares = words(part)[0], [Source(own).share(part) for own in actions]
        at, kinds = shares.index(max(shares)), [Action.of(own).kind for own in actions]
        is_lost = terms(verb) and verb.isalpha() and not taken.hints_at(verb) and verb not in PLAIN_VERBS
        if is_lost and at and shares[at] >= _PASSED_OVER and kinds[at] == kinds[at - 1] != "get":
            again = planner.answer("read_actions", shape, 200, goal=part)["actions"]
            others = (own for own in again[-1:] if Action.of(own).kind != kinds[at] and Action.of(own).writes)
            actions[at] = next((own for own in others if not _has_other_names(own, goal)), actions[at])
    return actions


def _has_other_names(action: str, goal: Source) -> bool:
    """Given a part that names nothing, the model takes a name from one of its examples."""
    return any(word.istitle() and not goal.hints_at(word) for word in action.split()[1:])


def served(
    planner: PlannerCore,
    board: Board,
    goal: Source,
    written: list[str],
    earlier: Sequence[Step],
    chosen: Tool | None = None,
) -> Iterator[Reading]:
    """The tool for the actions may be `chosen` already."""
    index = planner.index
    facts, work = (
        facts_in(board.head.context),
        GrowingPlan(planner, goal, today_of(board), list(earlier), earlier=earlier),
    )
    actions = list(map(Action.of, written))
    picks = (
        [([chosen], fit_of(planner, own, chosen)) for own in written]
        if chosen
        else tools_for(planner, goal.text, actions)
    )
    if is_crowded(index) and not any(tools for tools, _ in picks):  # The model may have misread the goal.
        deletes = all(action.kind == "delete" for action in actions)  # That it seldom misreads.
        actions = [Action(wording.clip(goal.text, 200), "delete" if deletes else "")]
        picks = tools_for(planner, goal.text, actions)
    paired = list(zip(actions, picks, strict=True))
    bulky = [
        at
        for at, (action, (tools, _)) in enumerate(paired)
        if tools and is_bulk(index.catalog, goal.text, action.words, tools[-1])
    ]
    paired = [
        pair for at, pair in enumerate(paired) if not (bulky and at < bulky[-1] and _only_lists(planner, goal, *pair))
    ]
    for action, (tools, fit) in (pair for pair in paired if not is_echo(*pair, paired)):
        tools = tools[-1:] if tools and is_bulk(index.catalog, goal.text, action.words, tools[-1]) else tools
        work.unplaced += [] if tools else [action.words]
        undone = (own for own in tools if not has_done(work, action.words, own, fit))
        for tool, rival in (suited(planner, goal, own, facts) for own in undone):
            doubt = doubt_of(planner, goal.text, action, tool, fit)
            among_few = len(tools) == 1 and not is_crowded(index)
            if doubt and among_few and is_ruled_out(planner, goal.text, action, tool, fit):
                work.unplaced.append(action.words)
            else:
                serve(work, tool, action.words, alone=len(actions) == len(tools) == 1, doubt=doubt or rival)
        if not facts:  # The context has yet to have its say.
            yield replace(work.reading(len(earlier)), partial=True)
    add_implied(work)
    work.steps = linked(index.embedder, index.catalog, work.steps, {step.id for step in work.steps[len(earlier) :]})
    if not facts:
        work.drop_long_shots()
    work.steps[len(earlier) :] = tailored(planner, work.in_order(len(earlier)), board.head.context)
    said = [
        *(action.words for action in actions),
        *(pointers.canonical(step.arguments) for step in work.steps),
        *work.tested,
    ]
    given = " ".join(said[len(actions) :])
    for lack in beyond_it(planner, goal, work.steps[len(earlier) :]):
        work.lacks(*lack)
    work.unplaced = [action for action in work.unplaced if not is_detail(action, given)]
    work.unplaced += overlooked(index, goal, said, {step.tool for step in work.steps})
    work.unplaced += work.left_out([action.words for action in actions], given) if work.needs else []
    yield work.reading(len(earlier))


def _only_lists(planner: PlannerCore, goal: Source, action: Action, pick: Pick) -> bool:
    """Whether the model added it to find what a loop goes through, which code does more surely."""
    if action.writes or not pick[0] or pick[0][-1].effect == "write":
        return not action.writes and not pick[0]
    is_asked = {*words(action.words)[:1], "show", "tell"} & set(words(goal.text))
    return not (is_asked and is_asked_for(planner, goal.text, pick[0][-1]))
