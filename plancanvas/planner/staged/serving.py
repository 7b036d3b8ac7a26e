"""Puts the call for an action into a growing plan, with the look-ups and the loop that it needs."""

from functools import partial
from itertools import pairwise
from typing import Any

from plancanvas.domain.boards.board import fresh_id
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.planner.guard.admission import admit
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.reading import need_for
from plancanvas.planner.staged.bulk import EVERY, Bulk, is_bulk
from plancanvas.planner.staged.filling import Filled, fill
from plancanvas.planner.staged.fitting import is_asked_for
from plancanvas.planner.staged.form import with_values
from plancanvas.planner.staged.keys import with_keys
from plancanvas.planner.staged.neighbours import is_only_an_option, listed_beside, may_repeat, own_values, same_call
from plancanvas.planner.staged.results import with_result
from plancanvas.planner.staged.tool_names import own_name
from plancanvas.planner.staged.work import GrowingPlan
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.text import terms, words

_DEEPEST = 2
_IMPLIED, _SURE = 0.6, 0.9


def is_detail(action: str, arguments: str) -> bool:
    """Whether what the model took for an action is only a value of another's call."""
    numbers, own = Source(action).numbers, set(terms(action))
    said = words(action)  # As in "set it to high priority", or "set its priority to high".
    fields = [*said[-1:], *(word for word, after in pairwise(said) if after == "to" and said[0] == "set")]
    if not numbers and any(f'"{word}":' in arguments for word in fields):
        return True
    return numbers <= Source(arguments).numbers if numbers else 2 * len(own & set(terms(arguments))) >= len(own)


def has_done(work: GrowingPlan, action: str, tool: Tool, fit: float) -> bool:
    """Whether the action only repeats the days or numbers of the last call, for a tool that nobody asked for."""
    if not work.steps or work.steps[-1].tool == tool.name:
        return False
    if _is_in_the_last_name(work, action, tool):
        return True
    if not Source(action).numbers:
        return False
    if work.planner.index.catalog[work.steps[-1].tool].effect != tool.effect:  # To look at what was written.
        return False
    if (set(terms(tool.name)) - set(terms(work.steps[-1].tool))) & set(terms(work.goal.text)):
        return False
    news = set(terms(action)) & set(terms(work.goal.text)) - set(terms(work.steps[-1].why or ""))
    if tool.effect == "read" and fit >= _SURE and any(map(str.isalpha, news)):  # As "warnings" are, for the same spot.
        return False
    repeats = is_detail(action, pointers.canonical(work.steps[-1].arguments))
    return repeats and not is_asked_for(work.planner, work.goal.text, tool)


def _is_in_the_last_name(work: GrowingPlan, action: str, tool: Tool) -> bool:
    """The model makes two actions of "statements and disclosures", though one tool is named for both."""
    last = work.steps[-1]
    news = set(terms(action)) - set(terms(last.why or ""))
    is_a_pair = "and" in words(last.tool) and last not in work.earlier
    return is_a_pair and set() < news <= set(terms(last.tool)) - set(terms(tool.name))


def serve(
    work: GrowingPlan, tool: Tool, text: str, *, alone: bool = False, optional: bool = False, doubt: str = ""
) -> Step:
    if (
        not optional
        and is_bulk(work.planner.index.catalog, work.goal.text, text, tool)
        and (loop := _loop(work, tool, text, doubt))
    ):
        return loop
    alone = alone and not any(step.tool == tool.name for step in work.earlier)  # The action may tell them apart.
    filled = fill(work.planner, tool, "" if alone else text, work.goal, work.today, earlier=work.earlier)
    filled.arguments = own_values(work, tool, filled.arguments, text)
    if is_only_an_option(work, tool, filled.arguments):
        return next(step for step in work.new_steps() if step.tool == tool.name)
    step = _add(work, tool, filled, wording.sentence(text), _DEEPEST, optional=optional, doubt=doubt)
    for arguments in listed_beside(step, text, work.goal):
        _add(work, tool, Filled(arguments), wording.sentence(text), _DEEPEST, optional=optional, doubt=doubt)
    return work.paged(step) if EVERY & set(words(work.goal.text)) else step


def _loop(work: GrowingPlan, tool: Tool, text: str, doubt: str) -> Step | None:
    bulk = Bulk(work.planner, work.goal, work.today, text, partial(work.put, serves=True))
    if (made := bulk.call(tool)) is None:
        return None
    work.tested += [*bulk.said, *(own for rows in bulk.rows for own in rows.unchecked)]
    work.notes += [note for rows in bulk.rows for note in rows.notes]
    step = work.put(tool, *made, wording.sentence(text), doubt=doubt)
    work.lacks(step, "for_each", bulk.doubt(tool, made[0]))
    return step


def add_implied(work: GrowingPlan) -> None:
    """The tools that their catalog says such a situation calls for, and those that follow a step's."""
    index = work.planner.index
    for name, nearness in index.ranked(index.implied(work.goal.text), 3) if work.needs else ():
        if nearness >= _IMPLIED and name not in (step.tool for step in work.steps):
            serve(work, index.catalog[name], wording.tool_label(index.catalog[name]), optional=True)
    used = {step.tool for step in work.steps}
    for need in list(work.needs):
        for follower in index.catalog.followers(need.tools[0])[:1]:
            if follower.name not in used and len(follower.inputs.required) <= 2:  # A result, and one question.
                _add(work, follower, Filled(), need.text, 0, optional=True)


def _add(
    work: GrowingPlan, tool: Tool, filled: Filled, text: str, depth: int, *, optional: bool = False, doubt: str = ""
) -> Step:
    add_lookup = partial(_add, work, depth=depth - 1)
    arguments, unsure = with_keys(work, tool, filled, text, add_lookup) if depth else (dict(filled.arguments), [])
    doubts = [doubt, *filled.doubts, *unsure]
    for at, other in enumerate(work.steps):
        known = {name: value for name, value in other.arguments.items() if not pointers.is_question(value)}
        agree = len({pointers.canonical(own).casefold() for own in (known | arguments, arguments | known)}) == 1
        if (
            other.tool == tool.name
            and agree
            and other.for_each is None
            and other.id in (need.id for need in work.needs)
        ):
            # One call that the model took for two actions.
            work.steps[at] = admit(tool, known | arguments, work.goal, other.why or "")[0].changed(
                id=other.id, **other.flow()
            )
            return work.steps[at]
    if depth == _DEEPEST and not optional:
        earlier = [
            step
            for step in work.steps
            if step.for_each is None and not any(one.serves and one.id == step.id for one in work.needs)
        ]
        arguments = with_result(work.planner, tool, arguments, text, earlier)
    if may_repeat(work, tool, arguments):
        doubts.append(f"“{wording.tool_label(tool)}” comes twice for the same thing. Once may be meant.")
    if _sets_nothing(work.planner.index, tool, arguments):
        doubts.append(f"“{wording.tool_label(tool)}” is given no new value for “{text}”.")
    step = admit(tool, arguments, with_values(work.goal, work.earlier), text)[0]
    if any(map(pointers.is_reference, arguments.values())) and (twin := same_call(work, step)):
        return twin
    step = step.changed(id=fresh_id(tool.name, {step.id for step in work.steps}))
    work.needs.append(
        need_for(step, text).changed(
            optional=optional, serves=depth < _DEEPEST and not optional, doubt=" ".join(filter(None, doubts))
        )
    )
    work.steps.append(step)
    work.notes += filled.notes
    return step


def _sets_nothing(index: Index, tool: Tool, arguments: dict[str, Any]) -> bool:
    """Whether it is an update that only says which thing it is for."""
    needed = tool.inputs.required
    has_options = len(needed) == 1 < len(tool.inputs.properties)
    return own_name(index, tool)[:1] == ["update"] and has_options and arguments.keys() <= set(needed)
