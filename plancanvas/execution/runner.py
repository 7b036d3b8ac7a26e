"""Runs a valid plan: independent steps at once, each only if its condition holds, and a loop item by item."""

import asyncio
import threading
import time
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from plancanvas.checks.policy.language import NO_POLICY, Policy
from plancanvas.domain.plans import graph
from plancanvas.domain.plans.formats import as_meant
from plancanvas.domain.plans.plan import Plan, Step
from plancanvas.domain.plans.runs import Result, Run, Status, hashes_of
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers
from plancanvas.domain.workflows.flow_words import flow_in_words
from plancanvas.domain.workflows.inputs import secret_inputs
from plancanvas.domain.workflows.resolving import Scope, Unexpected
from plancanvas.errors import PlancanvasError
from plancanvas.execution.books import ELSEWHERE, Books
from plancanvas.execution.caller import Caller, to_the_end
from plancanvas.execution.calls import Call, Calls
from plancanvas.execution.connections import Connections
from plancanvas.execution.failures import Failed
from plancanvas.execution.journal import Journal, Notepad
from plancanvas.execution.loops import Loop
from plancanvas.execution.permissions import Permissions

_MOST_TRIED = 100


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
    watch: Callable[[Mapping[str, Result]], None] = lambda _: None
    """Told of each change, with the latest of every step and item."""
    inputs: Mapping[str, Any] = field(default_factory=dict)
    """As `checked_inputs` gives them."""

    def run(self) -> Run:
        started = time.monotonic()
        run = Run(run=self.journal.id, steps=tuple(to_the_end(_Go(self, self.journal, dry=False).results())))
        counts = Counter(result.status for result in run.steps)
        status: Status = "ok" if run.succeeded else "failed" if counts["failed"] else "blocked"
        told = ", ".join(f"{count} {own}" for own, count in counts.items())
        whole = Result(id="", tool="", status=status, message=told, seconds=time.monotonic() - started)
        self.journal.note("run", whole.but(about=self.plan.title or self.plan.goal or ""))
        return run

    def dry_run(self) -> Run:
        """Sends nothing, starts nothing and writes nothing down. A step's message says what would hold it up."""
        return Run(run=self.journal.id, steps=tuple(to_the_end(_Go(self, Notepad(self.journal), dry=True).results())))


class _Go:
    """One go at a run."""

    def __init__(self, runner: Runner, journal: Journal, *, dry: bool) -> None:
        self._runner, self._dry, self._plan = runner, dry, as_meant(runner.plan)
        self._steps = {step.id: step for step in self._plan.steps}
        self._books = Books(journal, lambda: runner.watch(self._books.latest))
        self._caller = Caller(runner.connections, runner.permissions.hosts, retries=runner.retries)
        secret = secret_inputs(self._plan)
        for _, value in pointers.leaves([runner.inputs.get(name) for name in secret]):
            if isinstance(value, str) and value:
                self._caller.web.credentials.hide(value)
        self._books.hold_to({name: value for name, value in runner.inputs.items() if name not in secret})
        self._books.take_answers(runner.permissions)
        self._calls = Calls(self._plan, runner.policy, runner.permissions, self._books, self._caller, runner.cancel)
        self._days: dict[str, list[date]] = {}
        self._hashes = hashes_of(graph.in_order(list(runner.plan.steps)))

    async def results(self) -> list[Result]:
        tasks: dict[str, asyncio.Task[Result]] = {}

        async def in_turn(step: Step) -> Result:
            return await self._step(step, {name: await tasks[name] for name in step.needs()})

        for step in graph.in_order(list(self._plan.steps)):
            tasks[step.id] = asyncio.create_task(in_turn(step))
        try:
            # If one step cannot be written down, the others still end.
            await asyncio.gather(*tasks.values(), return_exceptions=True)
            return [tasks[name].result() for name in self._steps]
        finally:
            await self._caller.close()

    def _end(self, result: Result) -> Result:
        """What is written down about a write that was sent is never replaced by a mere refusal."""
        if self._dry and result.status in ("failed", "blocked") and result.waits_for != "outcome":
            return result.but(status="planned", waits_for=None, host="")
        earlier = self._books.latest.get(result.id)
        return result if (earlier and earlier.sent) or result.message == ELSEWHERE else self._books.record(result)

    async def _step(self, step: Step, before: dict[str, Result]) -> Result:
        earlier = self._books.latest.get(step.id)
        base = Result(id=step.id, tool=step.tool, status="skipped", output=None, written=self._hashes[step.id])
        if earlier and self._calls.aborted and (earlier.aborts or earlier.status == "ok"):
            return earlier
        if held := self._held_up(step, before):
            return self._end(base.but(**held))
        fed = [before[name] for name in step.feeders()]
        if any(own.status == "planned" for own in fed):
            return self._foreseen(step, base)
        outputs, headers = {own.id: own.output for own in fed}, {own.id: own.headers for own in fed}
        scope = Scope(self._steps, outputs, self._runner.inputs, headers, [own.id for own in fed if own.redacted])
        tool = self._runner.tools[step.tool]
        days = next((self._days[own.id] for own in fed if self._days.get(own.id)), [])

        def call_for(item: Any, own: Result) -> Call:
            return self._calls.of(step, tool, scope.arguments(step, item, tool.inputs), own, days)

        try:
            if not scope.applies(step):
                condition = flow_in_words("when", step.when, self._quoted)
                return self._end(base.but(idle=True, message=f"Nothing to do: it runs {condition}."))
            call = call_for(pointers.MISSING, base) if step.for_each is None else None
            items = [] if call else self._within_limit(scope.items(step))
        except PlancanvasError as error:
            unsaid = [self._steps[own.id].label for own in fed if own.vouched and own.output is None]
            hint = "".join(f" You said that “{label}” was carried out: give its output too." for label in unsaid[:1])
            status = "blocked" if isinstance(error, Unexpected) else "failed"
            return self._end(base.but(status=status, message=f"{error}{hint}"))
        self._days[step.id] = list(call.days) if call else days
        if call:
            return await self._single(call)
        loop = Loop(self._calls, base, items, call_for)
        return self._end(loop.hindrance() or (loop.planned() if self._dry else await loop.run()))

    def _held_up(self, step: Step, before: dict[str, Result]) -> dict[str, Any]:
        if idle := next((before[name] for name in step.feeders() if before[name].idle), None):
            return {
                "idle": True,
                "message": f"Nothing to do: “{self._steps[idle.id].label}”, which feeds it, was skipped.",
            }
        if stuck := next((own for own in before.values() if not own.is_settled and own.status != "planned"), None):
            return {"message": f"It needs “{self._steps[stuck.id].label}”, which is not done."}
        return {"message": self._calls.stopped} if self._calls.stopped and not self._dry else {}

    def _within_limit(self, items: list[Any]) -> list[Any]:
        if len(items) > _MOST_TRIED and self._runner.permissions.reads_only:
            raise PlancanvasError(f"Its list has {len(items):,} items, which only a run goes through.")
        if len(items) > (most := self._calls.limits.items):
            raise PlancanvasError(
                f"Its list has {len(items):,} items, and the limit is {most:,}, so none was sent. "
                "Filter the list, or have the operator raise limits.items in connections.yaml."
            )
        return items

    async def _single(self, call: Call) -> Result:
        if settled := self._calls.settled(call):
            return (
                settled.but(message="It is done, and will not be sent again.")
                if self._dry and settled.status == "ok"
                else settled
            )
        if refusal := self._calls.refusal(call):
            return self._end(refusal)
        confirmed = self._calls.is_confirmed(call, call.base.call)
        if self._dry:
            return call.base.but(status="planned", message="It will need a confirmation." * (not confirmed))
        if not confirmed:
            return self._end(call.base.but(status="blocked", waits_for="confirmation", message=call.question))
        return (await self._calls.send(call))[0]

    def _foreseen(self, step: Step, base: Result) -> Result:
        """In a dry run, a step whose data has not been read."""
        inputs = self._runner.inputs
        known = pointers.filled(
            step.arguments, lambda gap: inputs.get(str(gap.get("$input")), gap) if pointers.is_input(gap) else gap
        )
        call = self._calls.of(step, self._runner.tools[step.tool], known, base, [])
        said = [flow_in_words(key, own, self._quoted) for key, own in step.flow().items() if key != "pages"]
        try:
            self._caller.check(call.tool, known)
            message = f"It will be done {', '.join(said)}. " * bool(said) + "It will need a confirmation." * (
                not self._calls.is_confirmed(call)
            )
        except Failed as failure:
            message = str(failure)
        return call.base.but(status="planned", message=message.strip())

    def _quoted(self, name: str) -> str:
        return f"“{self._steps[name].label}”"
