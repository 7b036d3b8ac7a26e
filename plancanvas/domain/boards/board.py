"""A board: a goal, its candidates, and the plan made from them. Only commands change it."""

import re
from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from plancanvas.domain.boards.changes import Proposal, SetValue, Value, call_key
from plancanvas.domain.plans.context import checked_context
from plancanvas.domain.plans.plan import FORMAT, Plan, Step
from plancanvas.domain.tools.tool import Catalog, Tool
from plancanvas.domain.values import wording
from plancanvas.errors import PlancanvasError, Refused

LONGEST_GOAL = 10_000

Point = tuple[float, float]
TimeField = Literal["starts", "ends", "zone", "end_zone"]
Status = Literal["candidate", "planned", "rejected"]


class Gap(Value):
    """What a step had in the plan, when a person took it out."""

    follows: str | None = None
    precedes: str | None = None
    references: tuple[tuple[str, str, dict[str, Any]], ...] = ()
    """Those to it and from it, each after the step and the pointer where it stood."""
    orders: tuple[tuple[str, str], ...] = ()
    times: dict[TimeField, str | None] | None = None


class Node(Value):
    """A step or candidate, with what the board knows about it beyond the plan file."""

    step: Step
    status: Status = "candidate"
    origin: Literal["model", "varied", "user"] = "model"
    need: str = ""
    """The part of the goal that it serves."""
    at: Point | None = None
    tether: Point | None = None
    """The place on the map that it was asked for."""
    edited: tuple[str, ...] = ()
    """Pointers to the values that the user set, and `after:<step>` for the orders that they set."""
    gap: Gap | None = None

    def changed(self, **fields: Any) -> "Node":
        return self.model_copy(update=fields)


class Options(Value):
    thrift: float = 0.0
    """From 0 to 1: how heavily a call's cost weighs against its relevance in a draft."""
    token_cap: int | None = None


@dataclass(frozen=True)
class Board:
    catalog: Catalog
    head: Plan
    """The plan without its steps."""
    order: tuple[str, ...] = ()
    nodes: Mapping[str, Node] = field(default_factory=dict)
    edits: tuple[SetValue, ...] = ()
    """Changes of value that the model has not been told of."""
    rejected: tuple[str, ...] = ()
    """The keys of the changes and calls that the user turned down."""
    proposal: Proposal | None = None
    land: str = ""
    """Which map of the catalog the nodes are placed on."""
    sources: Mapping[str, str] = field(default_factory=dict)
    """The named catalogs that its own is made of: the version of each, by id."""
    policy: str = ""
    options: Options = field(default_factory=Options)

    @classmethod
    def new(cls, goal: str, catalog: Catalog, context: dict[str, Any] | None = None, policy: str = "") -> "Board":
        head = Plan(format=FORMAT, goal=checked_text(goal, "goal"), steps=())
        return cls(catalog, head.changed(context=checked_context(context)) if context else head, policy=policy)

    @classmethod
    def of(cls, plan: Plan, catalog: Catalog, policy: str = "") -> "Board":
        """A board whose plan is exactly this one."""
        nodes = {step.id: Node(step=step, status="planned", origin="user") for step in plan.steps}
        if len(nodes) < len(plan.steps):
            raise PlancanvasError("Two steps of the plan have the same id. Give each its own.")
        return cls(catalog, plan.changed(steps=()), tuple(nodes), nodes, policy=policy)

    @property
    def goal(self) -> str:
        return self.head.goal or ""

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return tuple(self.nodes[name].step for name in self.order)

    @cached_property
    def plan(self) -> Plan:
        return self.head.changed(steps=self.steps)

    def node(self, name: str) -> Node:
        if name not in self.nodes:
            raise Refused(f"There is no step or candidate {wording.clip(name, 60)} on the board.")
        return self.nodes[name]

    def planned(self, name: str) -> Step:
        node = self.node(name)
        if node.status != "planned":
            raise Refused(f"“{node.step.label}” is not in the plan.")
        return node.step

    def tool(self, name: str) -> Tool:
        if name not in self.catalog:
            raise Refused(f"The catalog has no tool called {wording.clip(name, 64)}.")
        return self.catalog[name]

    def label(self, name: str) -> str:
        """A step's title, as people know it."""
        if name not in self.nodes:
            return name
        step = self.nodes[name].step
        return step.label_with(self.catalog.get(step.tool))

    def known_calls(self) -> set[str]:
        """The keys of the calls that would be no news: those on the board, and those turned down."""
        return {call_key(node.step) for node in self.nodes.values()} | set(self.rejected)

    def with_node(self, node: Node) -> "Board":
        name = node.step.id
        if node.status != "planned":
            order = tuple(other for other in self.order if other != name)
        else:
            order = self.order if name in self.order else (*self.order, name)
        return replace(self, nodes={**self.nodes, name: node}, order=order)

    def reordered(self, order: tuple[str, ...]) -> "Board":
        return replace(self, order=order)


def fresh_id(tool: str, taken: Container[str]) -> str:
    stem = re.sub(r"[^\w-]", "_", tool, flags=re.ASCII)[:56]
    return next(name for number in range(1, 10**9) if (name := f"{stem}_{number}") not in taken)


def checked_text(text: str, noun: str) -> str:
    """A goal or an instruction, if it is of a length that can be planned from."""
    text = text.encode(errors="replace").decode().replace("\0", "").strip()
    if not text:
        raise PlancanvasError(f"The {noun} is empty. Say in a sentence what you want.")
    if len(text) > LONGEST_GOAL:
        raise PlancanvasError(
            f"The {noun} is too long: {len(text):,} characters, and the limit is {LONGEST_GOAL:,}. Shorten or split it."
        )
    return text
