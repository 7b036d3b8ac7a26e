"""One call of a run: checked on its real arguments, written down, and only then sent."""

import asyncio
import threading
import time
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from plancanvas.checks.policy.judging import Verdict, judge
from plancanvas.checks.policy.language import Policy
from plancanvas.domain.plans.plan import Plan, Step
from plancanvas.domain.plans.runs import UNKNOWN, Result, short_hash
from plancanvas.domain.tools.arguments import faults
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.trips import schedule
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.workflows.paging import pages_from
from plancanvas.execution.answers import ServiceReply
from plancanvas.execution.books import Books
from plancanvas.execution.caller import Caller
from plancanvas.execution.failures import Blocked, Failed
from plancanvas.execution.pages import all_pages
from plancanvas.execution.permissions import Permissions
from plancanvas.secrecy import shown, without_keys


@dataclass(frozen=True)
class Call:
    step: Step
    tool: Tool
    arguments: dict[str, Any]
    days: Sequence[date]
    verdict: Verdict
    base: Result
    """Its result, before anything has become of it."""
    receiver: str = ""

    @property
    def writes(self) -> bool:
        return self.tool.effect == "write"

    @property
    def question(self) -> str:
        """Why it needs a confirmation, if it does."""
        if self.verdict.action == "ask":
            return self.verdict.reason
        if not self.writes or self.verdict.action == "allow":
            return ""
        return f"It changes something{f' at {self.receiver}' * bool(self.receiver)}, and needs a confirmation."


class Calls:
    def __init__(
        self, plan: Plan, policy: Policy, said: Permissions, books: Books, caller: Caller, cancel: threading.Event
    ) -> None:
        self._plan, self._policy, self._caller, self._cancel = plan, policy, caller, cancel
        self.said, self.books = said, books
        self.limits = caller.web.connections.limits
        self.aborted = next((result.message for result in books.latest.values() if result.aborts), "")
        self._room = asyncio.Semaphore(self.limits.at_once)
        loops = {step.id: step.for_each is not None for step in plan.steps}
        sent = (own for own in books.latest.values() if own.sent)
        self._orphaned = {own.tool for own in sent if loops.get(own.of or own.id) is not bool(own.of)}

    @property
    def stopped(self) -> str:
        """Why nothing more is sent."""
        return self.aborted or "The run was cancelled." * self._cancel.is_set()

    def of(self, step: Step, tool: Tool, arguments: dict[str, Any], base: Result, fed: Sequence[date]) -> Call:
        """`fed` are the days of the steps that feed it, for when it has none of its own."""
        days, verdict = fed, Verdict()
        if self._policy.rules:
            days = schedule.own_days(step.model_copy(update={"arguments": arguments})) or fed
            verdict = judge(self._policy, tool, arguments, self._plan.context, days)
        visible = without_keys(shown(arguments), self._caller.web.credentials.used)
        call = short_hash(tool.name, arguments, *[step.pages] * (step.pages is not None))
        return Call(
            step, tool, arguments, days, verdict, base.but(arguments=visible, call=call), self._caller.receiver_of(tool)
        )

    def settled(self, call: Call) -> Result | None:
        """Its result, if an earlier go at this run decides that."""
        earlier = self.books.latest.get(call.base.id)
        if earlier is None or not (earlier.sent or (earlier.status == "ok" and earlier.call == call.base.call)):
            return None
        if earlier.is_in_doubt:
            return earlier.in_doubt()
        if earlier.call == call.base.call:
            return earlier if earlier.written == call.base.written or earlier.of else self._again(earlier, call)
        message = "This run carried it out already, with other arguments. Start a new run to do it again."
        return call.base.but(status="blocked", message=message)

    def _again(self, earlier: Result, call: Call) -> Result:
        """The step was rewritten, and comes to the same call."""
        return self.books.record(earlier.but(written=call.base.written))

    def refusal(self, call: Call) -> Result | None:
        """Its result, if it cannot or may not be sent."""
        try:
            self._check(call.tool, call.arguments, call.verdict)
            if call.tool.name in self._orphaned:
                raise Blocked("This run called this tool for a step that is gone or has changed. Start a new run.")
            if self.said.reads_only and call.writes:
                raise Blocked("It changes something, so it is not tried.")
            self._caller.check(call.tool, call.arguments)
        except Failed as failure:
            aborts = call.verdict.action == "abort" and isinstance(failure, Blocked)
            self.aborted = str(failure) if aborts else self.aborted
            return call.base.but(**_of_failure(failure), aborts=aborts)
        return None

    def _check(self, tool: Tool, arguments: dict[str, Any], verdict: Verdict) -> None:
        if found := faults(tool, _as_declared(tool, arguments), exact=False):
            said = without_keys(found[0].message, self._caller.web.credentials.used)
            raise Failed(f"The real arguments do not fit. {said}")
        if verdict.forbids:
            raise Blocked(verdict.reason)

    def is_confirmed(self, call: Call, *hashes: str) -> bool:
        return not call.question or self.said.yes or any(own in self.said.confirmed for own in hashes)

    async def send(self, call: Call) -> tuple[Result, bool]:
        """Its result, and whether that shows trouble with the service rather than with this call."""
        base, in_bulk, trouble = call.base, bool(call.base.of) and not call.writes, False
        async with self._room:
            if self.stopped:  # While it waited for its turn.
                return base if base.of else self.books.record(base.but(message=self.stopped)), False
            started = time.monotonic()
            if call.question:
                self.books.journal.note("confirmation", base)
            # Written down first: if the process dies now, the next go knows that the write may have happened.
            if (
                not in_bulk
                and (claim := self.books.record(base.but(status="running", sent=call.writes))).status != "running"
            ):
                return claim, True
            try:
                reply, cached = await self._reply(call)
                fields = {"status": "ok", "cached": cached, "sent": call.writes, "redacted": reply.redacted}
                fields |= {"output": reply.output, "headers": reply.headers}
            except Failed as failure:
                fields = _of_failure(failure)
                trouble = failure.passing or failure.maybe_done or failure.status in (0, 401, 403)
                if call.writes and failure.maybe_done:
                    message = f"{wording.clip(str(failure), 600).rstrip('.')}. {UNKNOWN}"
                    fields |= {"sent": True, "waits_for": "outcome", "message": message}
        result = base.but(**fields, seconds=round(time.monotonic() - started, 3))
        if in_bulk:
            return self.books.record_read(result, call.tool.alpha), trouble
        result = self.books.record(result)
        self.books.journal.note("call", result, 0 if result.cached else call.tool.alpha)
        return result, trouble

    async def _reply(self, call: Call) -> tuple[ServiceReply, bool]:
        if call.step.pages is None:
            return await self._caller.call(call.tool, self._with_key(call))

        def guard(arguments: dict[str, Any]) -> None:
            if self.stopped:
                raise Blocked(self.stopped)
            verdict = judge(self._policy, call.tool, arguments, self._plan.context, call.days)
            self._check(call.tool, arguments, verdict)
            if verdict.action == "ask" and not call.question and not self.said.yes:
                raise Blocked(verdict.reason)

        pages = pages_from(call.step.pages, call.tool)
        return await all_pages(self._caller, call.tool, call.arguments, pages, guard), False

    def _with_key(self, call: Call) -> dict[str, Any]:
        """The key is the same when a call is repeated, and differs between runs and between items."""
        name = call.tool.http.idempotency_key if call.tool.http and call.writes else None
        if name is None:
            return call.arguments
        if (given := call.arguments.get(name)) is None:
            seed = f"{self.books.journal.id} {call.base.id} {call.base.call}"
        elif call.base.of and not any(pointers.is_item(gap) for _, gap in pointers.gaps([call.step.arguments[name]])):
            seed = f"{given} {call.base.id}"
        else:
            return call.arguments
        return call.arguments | {name: str(uuid.uuid5(uuid.NAMESPACE_OID, short_hash(seed)))}


def _as_declared(tool: Tool, arguments: dict[str, Any]) -> dict[str, Any]:
    """A schema calls a file text."""
    files = [
        name for name, own in arguments.items() if isinstance(own, dict) and {"base64", "media_type"} <= own.keys()
    ]
    fields = tool.inputs.properties
    return arguments | {name: "" for name in files if name in fields and fields[name].get("format") == "binary"}


def _of_failure(failure: Failed) -> dict[str, Any]:
    if not isinstance(failure, Blocked):
        return {"status": "failed", "message": str(failure)}
    waiting = {"waits_for": "host", "host": failure.host} if failure.host else {}
    return {"status": "blocked", "message": str(failure)} | waiting
