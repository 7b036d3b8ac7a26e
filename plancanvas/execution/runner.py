"""Runs a valid plan: independent steps at once, and each checked again, on its real arguments, before it is sent."""

import asyncio
import secrets
import threading
import time
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from plancanvas.checks.policy.judging import Verdict, judge
from plancanvas.checks.policy.language import NO_POLICY, Policy
from plancanvas.domain import graph, schedule, wording
from plancanvas.domain.arguments import faults
from plancanvas.domain.outputs import Unexpected, resolved
from plancanvas.domain.plan import Plan, Step
from plancanvas.domain.runs import UNKNOWN, Result, Run, Status
from plancanvas.domain.tool import Tool
from plancanvas.errors import PlancanvasError
from plancanvas.execution.caller import Caller, call_hash, to_the_end
from plancanvas.execution.connections import Connections
from plancanvas.execution.failures import Blocked, Failed
from plancanvas.execution.journal import Journal, Notepad
from plancanvas.secrecy import shown


@dataclass(frozen=True)
class Permissions:
    """What the user has said for one go at a run."""

    hosts: Collection[str] = ()
    yes: bool = False
    confirmed: Collection[str] = ()
    """The hashes of the calls that were shown and confirmed."""
    done: Collection[str] = ()
    repeat: Collection[str] = ()
    """Steps whose outcome was unknown, and that the user found to be carried out, or not."""
    reads_only: bool = False


@dataclass
class Runner:
    plan: Plan
    tools: Mapping[str, Tool]
    connections: Connections
    permissions: Permissions = field(default_factory=Permissions)
    policy: Policy = NO_POLICY
    journal: Journal = field(default_factory=Notepad)
    cancel: threading.Event = field(default_factory=threading.Event)
    retries: bool = True
    watch: Callable[[float], None] = lambda _: None
    """Told of each change of a step's state, with how far the run has come."""

    def __post_init__(self) -> None:
        self._steps = {step.id: step for step in self.plan.steps}
        self._latest = self.journal.results()
        self._outputs: dict[str, Any] = {}
        self._days: dict[str, list[date]] = {}
        self._aborted = next((result.message for result in self._latest.values() if result.aborts), "")
        self._changes = 0

    def run(self) -> Run:
        started = time.monotonic()
        run = Run(run=self.journal.id, steps=tuple(to_the_end(self._run())))
        counts = Counter(result.status for result in run.steps)
        status: Status = "ok" if run.succeeded else "failed" if counts["failed"] else "blocked"
        told = ", ".join(f"{count} {own}" for own, count in counts.items())
        self.journal.note(
            "run", Result(id="", tool="", status=status, message=told, seconds=time.monotonic() - started)
        )
        return run

    def dry_run(self) -> Run:
        """Sends nothing, starts nothing and writes nothing down. A step's message says what would hold it up."""
        caller, results = Caller(self.connections, self.permissions.hosts), []
        for step in self.plan.steps:
            tool, message = self.tools[step.tool], ""
            try:
                caller.check(tool, step.arguments)
                verdict = judge(
                    self.policy, tool, step.arguments, self.plan.context, schedule.days_for(step, self._steps)
                )
                message = "It will need a confirmation." * (self._needs_yes(tool, verdict) and not self.permissions.yes)
            except Failed as failure:
                message = str(failure)
            results.append(
                Result(
                    id=step.id,
                    tool=step.tool,
                    status="planned",
                    output=None,
                    arguments=shown(step.arguments),
                    message=message,
                )
            )
        return Run(run=self.journal.id, steps=tuple(results))

    async def _run(self) -> list[Result]:
        caller = Caller(self.connections, self.permissions.hosts, retries=self.retries)
        room = asyncio.Semaphore(self.connections.limits.at_once)
        tasks: dict[str, asyncio.Task[Result]] = {}

        async def in_turn(step: Step) -> Result:
            before = [await tasks[name] for name in step.needs()]
            async with room:
                return await self._step(step, before, caller)

        for step in graph.in_order(list(self.plan.steps)):
            tasks[step.id] = asyncio.create_task(in_turn(step))
        try:
            # If one step cannot be written down, the others still end.
            await asyncio.gather(*tasks.values(), return_exceptions=True)
            return [tasks[name].result() for name in self._steps]
        finally:
            await caller.mcp.close()

    def _needs_yes(self, tool: Tool, verdict: Verdict) -> bool:
        return verdict.action == "ask" or (tool.effect == "write" and verdict.action != "allow")

    def _record(self, result: Result) -> Result:
        result = result.model_copy(update={"stamp": secrets.token_hex(4)})
        if not self.journal.record(result, self._latest.get(result.id)):
            return result.model_copy(
                update={"status": "blocked", "message": "This run is also being resumed elsewhere."}
            )
        self._latest[result.id] = result
        self._changes += 1
        self.watch(min(1, self._changes / (2 * len(self._steps))))
        if result.status == "ok":
            self._outputs[result.id] = result.output
        return result

    async def _step(self, step: Step, before: list[Result], caller: Caller) -> Result:
        earlier, tool = self._latest.get(step.id), self.tools[step.tool]
        base = Result(id=step.id, tool=step.tool, status="skipped", output=None)

        def end(**fields: Any) -> Result:
            result = base.model_copy(update=fields)
            # What is written down about a write that was sent is never replaced by a mere refusal.
            return result if earlier and earlier.sent else self._record(result)

        if earlier and self._aborted and (earlier.aborts or earlier.status == "ok"):
            return earlier
        if stuck := next((result for result in before if result.status != "ok"), None):
            return end(message=f"It needs “{self._steps[stuck.id].label}”, which is not done.")
        if self._aborted or self.cancel.is_set():
            return end(message=self._aborted or "The run was cancelled.")
        try:
            arguments = resolved(step, self._steps, self._outputs)
        except PlancanvasError as error:
            return end(status="blocked" if isinstance(error, Unexpected) else "failed", message=str(error))
        base = base.model_copy(update={"arguments": shown(arguments), "call": call_hash(tool, arguments)})
        sources = (self._days[reference["$from"]] for _, reference in step.references())
        own = schedule.days_for(step.model_copy(update={"arguments": arguments}), {})
        self._days[step.id] = own or next(filter(None, sources), [])
        verdict = judge(self.policy, tool, arguments, self.plan.context, self._days[step.id])
        if settled := self._from_before(base, earlier):
            return settled
        if found := faults(tool, arguments):
            return end(status="failed", message=f"The real arguments do not fit. {found[0].message}")
        if verdict.forbids:
            self._aborted = verdict.reason if verdict.action == "abort" else self._aborted
            return end(status="blocked", message=verdict.reason, aborts=verdict.action == "abort")
        if any(own.sent and own.tool == tool.name and own.id not in self._steps for own in self._latest.values()):
            return end(status="blocked", message="This run called this tool for a step that is gone. Start a new run.")
        if self.permissions.reads_only and tool.effect == "write":
            return end(status="blocked", message="It changes something, so it is not tried.")
        try:
            caller.check(tool, arguments)
        except Failed as failure:
            return end(**_of_failure(failure))
        if self._needs_yes(tool, verdict):
            if not self.permissions.yes and base.call not in self.permissions.confirmed:
                why = verdict.reason if verdict.action == "ask" else "It changes something, and needs a confirmation."
                return end(status="blocked", waits_for="confirmation", message=why)
            self.journal.note("confirmation", base)
        return await self._send(base, tool, arguments, caller)

    def _from_before(self, base: Result, earlier: Result | None) -> Result | None:
        """The step's result, if an earlier go at this run settles it."""
        if earlier is None or not (earlier.sent or (earlier.status == "ok" and earlier.call == base.call)):
            return None
        if earlier.status == "ok" and earlier.call == base.call:
            self._outputs[base.id] = earlier.output
            return earlier
        if earlier.status == "ok":
            return base.model_copy(
                update={
                    "status": "blocked",
                    "message": "This run carried it out already, with other arguments. Start a new run to do it again.",
                }
            )
        if base.id in self.permissions.repeat:
            return None
        if base.id in self.permissions.done:
            self.journal.note("confirmation", earlier)
            return self._record(
                earlier.model_copy(
                    update={"status": "ok", "waits_for": None, "message": "You said that it was carried out."}
                )
            )
        return earlier.in_doubt()

    async def _send(self, base: Result, tool: Tool, arguments: dict[str, Any], caller: Caller) -> Result:
        writes, started = tool.effect == "write", time.monotonic()
        # Written down first: if the process dies now, the next go knows that the write may have happened.
        if (claim := self._record(base.model_copy(update={"status": "running", "sent": writes}))).status != "running":
            return claim
        try:
            output, cached = await caller.call(tool, arguments)
            fields = {"status": "ok", "output": output, "cached": cached, "sent": writes}
        except Failed as failure:
            fields = _of_failure(failure)
            if writes and failure.maybe_done:
                fields |= {
                    "sent": True,
                    "waits_for": "outcome",
                    "message": f"{wording.clip(str(failure), 400)} {UNKNOWN}",
                }
        result = self._record(base.model_copy(update=fields | {"seconds": round(time.monotonic() - started, 3)}))
        self.journal.note("call", result, 0 if result.cached else tool.alpha)
        return result


def _of_failure(failure: Failed) -> dict[str, Any]:
    if not isinstance(failure, Blocked):
        return {"status": "failed", "message": str(failure)}
    return {"status": "blocked", "message": str(failure)} | (
        {"waits_for": "host", "host": failure.host} if failure.host else {}
    )
