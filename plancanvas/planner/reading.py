"""What any way of reading a goal comes to."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

from plancanvas.domain.boards.board import Node
from plancanvas.domain.plans.brief import Brief, Need
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.values import pointers
from plancanvas.planner.guard.tracing import Source
from plancanvas.retrieval.index import Index
from plancanvas.secrecy import is_secret

NO_TOOL = "No tool in the catalog fits this goal. Say it in other words, or use another catalog."

_CALLS_FOR_A_TOOL = 0.45


@dataclass(frozen=True)
class Reading:
    brief: Brief = field(default_factory=Brief)
    steps: tuple[Step, ...] = ()
    """Linked, under ids of their own, which the brief's needs name."""
    spare: tuple[Node, ...] = ()
    """Other calls for the same needs."""
    notes: tuple[str, ...] = ()
    budget: dict[str, Any] | None = None
    inputs: dict[str, Any] = field(default_factory=dict)
    """The schemas of those that its steps take."""
    partial: bool = False
    """Whether a fuller one is to come."""

    def corrected_to(self, earlier: Brief | None) -> "Reading":
        """Marked as that of the goal in the user's corrected words, if the `earlier` brief has any."""
        return replace(self, brief=self.brief.changed(corrected=earlier.corrected)) if earlier else self

    def unplanned(self) -> Brief:
        """Its brief for a board that has none of its steps in the plan."""
        return self.brief.changed(needs=tuple(need.changed(steps=()) for need in self.brief.needs))

    def need_of(self, step: Step) -> str:
        return next((need.text for need in self.brief.needs if step.id in need.steps), "")


def overlooked(index: Index, goal: Source, taken: list[str], used: Collection[str] = ()) -> list[str]:
    """The clauses that nothing was read from, though they hold a number or are close to a tool that is not `used`."""
    return [
        clause
        for clause in goal.left_by(taken)
        if any(map(str.isdecimal, clause.split()))
        or any(name not in used and score >= _CALLS_FOR_A_TOOL for name, score in index.matches(clause, 1))
    ]


def need_for(step: Step, text: str) -> Need:
    """The need that a step serves, which fixes those of its values that somebody gave."""
    guessed = {pointers.split(mark)[0] for mark in (*step.assumed, *step.from_context) if mark}
    fixed = {
        name: value
        for name, value in step.arguments.items()
        if name not in guessed
        and not is_secret(name)
        and not any(pointers.is_placeholder(leaf) for _, leaf in pointers.leaves([value]))
    }
    return Need(id=step.id, text=text, tools=(step.tool,), values=fixed, steps=(step.id,))
