"""An answer to a planning case, whether a planner's or the right one: calls, and the links between them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from plancanvas.domain.plans.context import checked_context
from plancanvas.domain.plans.plan import Plan, Step
from plancanvas.domain.values import pointers
from plancanvas.domain.workflows.selections import path_of, selection_of
from plancanvas.errors import PlancanvasError
from plancanvas.evaluation.cases import Case

Edge = tuple[int, int]

LINK = re.compile(r"\$(\d+)(?:\.(.*))?\$")


class SolutionCall(BaseModel):
    tool: str
    arguments: dict[str, Any] = Field(default_factory=dict)
    accept: dict[str, list[Any]] | None = None
    """Each argument's right values. With "" among them, it may be left out."""


class Solution(BaseModel):
    tools: list[str] = Field(default_factory=list)
    calls: list[SolutionCall] | None = None
    edges: list[Edge] | None = None
    """The links that pass data."""
    order: list[Edge] = Field(default_factory=list)
    edge_kind: str | None = None
    """Where it is "order", `edges` say only what comes first."""

    @property
    def called(self) -> list[str]:
        return self.tools if self.calls is None else [call.tool for call in self.calls]

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)


def answer_of(steps: Sequence[Step]) -> Solution:
    """Open questions are left out, and a link is written as `$<call>.<output>$`."""
    place = {step.id: at for at, step in enumerate(steps)}

    def plain(value: Any, step: Step) -> Any:
        if pointers.is_item(value) and pointers.is_reference(step.for_each):
            rows = selection_of(step.for_each["select"]) if "select" in step.for_each else None
            first = replace(rows, take="first").path if rows else f"{path_of(step.for_each) or ''}/0"
            value = {"$from": step.for_each["$from"], "path": f"{first or ''}{value['$item']}"}
        if pointers.is_reference(value):
            return f"${'.'.join([str(place.get(value['$from'])), *pointers.split(path_of(value) or '')])}$"
        if isinstance(value, dict):
            return {name: plain(item, step) for name, item in value.items() if not pointers.is_question(item)}
        return (
            [plain(item, step) for item in value if not pointers.is_question(item)]
            if isinstance(value, list)
            else value
        )

    def edges(sources: Callable[[Step], Sequence[str]]) -> set[Edge]:
        return {(place[source], place[step.id]) for step in steps for source in sources(step) if source in place}

    data = edges(Step.feeders)
    return Solution(
        tools=list(dict.fromkeys(step.tool for step in steps)),
        calls=[SolutionCall(tool=step.tool, arguments=plain(step.arguments, step)) for step in steps],
        edges=sorted(data),
        order=sorted(edges(lambda step: step.after) - data),
    )


def expected_of(case: Case, named: Callable[[str], str]) -> Solution | None:
    """The case's right answer, if it has one. `named` gives a tool's name in the catalog."""
    if case.tools is None:
        return None
    given = {key: case.more[key] for key in Solution.model_fields if case.more.get(key) is not None}
    try:
        answer = Solution.model_validate(given | {"tools": case.tools})
    except ValidationError as error:
        first = error.errors()[0]
        raise PlancanvasError(f"Its {pointers.join(*first['loc'])[1:]} cannot be read: {first['msg']}.") from None
    for call in answer.calls or ():
        call.tool = named(call.tool)
    if not all(0 <= end < len(answer.called) for edge in [*(answer.edges or ()), *answer.order] for end in edge):
        raise PlancanvasError("One of its edges names a call that it does not have.")
    return answer


def context_of(case: Case) -> dict[str, Any]:
    given = {key: case.more[key] for key in ("profile", "environment", "budget") if case.more.get(key)}
    return checked_context(given) if given else {}


def case_of(plan: Plan, name: str) -> dict[str, Any]:
    """A plan as a case, with the plan as its right answer."""
    context = {key: value for key, value in (plan.context or {}).items() if key in ("profile", "environment", "budget")}
    return {"id": name, "goal": plan.goal or "", **context, **answer_of(plan.steps).to_json(), "edge_kind": "data"}
