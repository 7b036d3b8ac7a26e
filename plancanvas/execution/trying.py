"""Read-only calls outside a run: a step's live output, a repair's tries, and an MCP server's tools."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from plancanvas.checks.policy.language import NO_POLICY, Policy
from plancanvas.domain.plan import FORMAT, Plan, Step
from plancanvas.domain.runs import Result
from plancanvas.domain.tool import Tool
from plancanvas.execution.caller import Caller, to_the_end
from plancanvas.execution.connections import Connections
from plancanvas.execution.journal import Journal, Notepad
from plancanvas.execution.runner import Permissions, Runner


@dataclass(frozen=True)
class Trier:
    """It goes through the runner, so the schema, the policy, the hosts and the limits hold here too."""

    plan: Plan
    tools: Mapping[str, Tool]
    connections: Connections
    hosts: Collection[str]
    policy: Policy = NO_POLICY
    journal: Journal = field(default_factory=Notepad)

    def _run(self, steps: list[Step], retries: bool) -> tuple[Result, ...]:
        if unknown := next((step for step in steps if step.tool not in self.tools or any(step.questions())), None):
            why = "has an open question" if unknown.tool in self.tools else "is not in the catalog"
            return (Result(id=unknown.id, tool=unknown.tool, status="blocked", message=f"“{unknown.label}” {why}."),)
        plan = Plan(format=FORMAT, context=self.plan.context, steps=tuple(step.changed(after=()) for step in steps))
        allowed = Permissions(self.hosts, reads_only=True)
        return (
            Runner(plan, self.tools, self.connections, allowed, self.policy, self.journal, retries=retries).run().steps
        )

    def call(self, step: Step) -> Result:
        """One try of a step whose arguments are real."""
        return self._run([step], retries=False)[0]

    def preview(self, step: Step) -> Result:
        """The step's live output, after the reads that feed it; or the result of the first that stands in the way."""
        planned, needed = {own.id: own for own in self.plan.steps}, [step]
        for own in needed:
            names = dict.fromkeys(str(reference["$from"]) for _, reference in own.references())
            if names.keys() - planned.keys() or step.id in names:
                return Result(id=step.id, tool=step.tool, status="blocked", message="One of its links is broken.")
            needed += [planned[name] for name in names if planned[name] not in needed]
        results = self._run(needed, retries=True)
        return next((result for result in results if result.status in ("failed", "blocked")), results[0])


def mcp_tools(name: str, connections: Connections, hosts: Collection[str]) -> dict[str, bytes]:
    """The server's whole list, as a file to import."""

    async def listed() -> object:
        caller = Caller(connections, hosts)
        try:
            return await caller.mcp.tools(name)
        finally:
            await caller.mcp.close()

    return {f"{name}.json": json.dumps(to_the_end(listed())).encode()}
