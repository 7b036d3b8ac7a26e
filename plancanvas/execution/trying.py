"""Read-only calls outside a run: a step's live output, and a repair's tries."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from plancanvas.checks.policy.language import NO_POLICY, Policy
from plancanvas.domain.plans.plan import Plan, Step
from plancanvas.domain.plans.runs import Result
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.workflows.inputs import defaults_of, form_of, used_by
from plancanvas.execution.connections import Connections
from plancanvas.execution.journal import Journal, Notepad
from plancanvas.execution.permissions import Permissions
from plancanvas.execution.runner import Runner


@dataclass(frozen=True)
class Trier:
    """It goes through the runner, so the schema, the policy, the hosts and the limits hold here too."""

    plan: Plan
    tools: Mapping[str, Tool]
    connections: Connections
    hosts: Collection[str]
    policy: Policy = NO_POLICY
    journal: Journal = field(default_factory=Notepad)
    inputs: Mapping[str, Any] = field(default_factory=dict)
    """In place of the defaults."""

    def _run(self, steps: list[Step], retries: bool) -> tuple[Result, ...]:
        inputs = defaults_of(self.plan) | dict(self.inputs)
        for step in steps:
            if why := self._hindrance(step, inputs):
                return (Result(id=step.id, tool=step.tool, status="blocked", message=f"“{step.label}” {why}."),)
        plan = self.plan.changed(steps=tuple(step.model_copy(update={"after": ()}) for step in steps))
        allowed = Permissions(self.hosts, reads_only=True)
        runner = Runner(plan, self.tools, self.connections, allowed, self.policy, self.journal, retries=retries)
        return replace(runner, inputs=inputs).run().steps

    def _hindrance(self, step: Step, inputs: Mapping[str, Any]) -> str:
        if step.tool not in self.tools:
            return "is not in the catalog"
        if any(step.questions()):
            return "has an open question"
        lacking = [name for name in used_by(step) if name not in inputs and name in form_of(self.plan).inputs.required]
        return f"needs the input {lacking[0]}" if lacking else ""

    def call(self, step: Step) -> Result:
        """One try of a step whose arguments are real."""
        return self._run([step], retries=False)[0]

    def preview(self, step: Step) -> Result:
        """The step's live output, after the reads that feed it; or the result of the first that stands in the way."""
        planned, needed = {own.id: own for own in self.plan.steps}, [step.changed(when=None)]
        for own in needed:
            if set(own.feeders()) - planned.keys() or step.id in own.feeders():
                return Result(id=step.id, tool=step.tool, status="blocked", message="One of its links is broken.")
            needed += [planned[name] for name in own.feeders() if planned[name] not in needed]
        results = self._run(needed, retries=True)
        return next((result for result in results if result.status in ("failed", "blocked")), results[0])
