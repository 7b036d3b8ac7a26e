"""Goes through a step's list. Every item is checked before any is sent; writes go in turn, and reads at once."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from plancanvas.domain.plans.runs import Result, item_in_words, short_hash, tally
from plancanvas.domain.values import wording
from plancanvas.errors import PlancanvasError
from plancanvas.execution.calls import Call, Calls
from plancanvas.execution.permissions import is_named
from plancanvas.secrecy import shown

_TROUBLES_IN_A_ROW = 5
_TWIN = "It is the same call as an earlier item's."


class Loop:
    def __init__(self, calls: Calls, base: Result, items: list[Any], call_for: Callable[[Any, Result], Call]) -> None:
        self._calls, self._books = calls, calls.books
        self._results: dict[str, Result] = {}
        self._open: list[Call] = []
        self._troubles = 0
        twins = Counter[str]()
        for number, item in enumerate(items, 1):
            own = base.but(of=base.id, number=number, about=item_in_words(shown(item)), written="", status="planned")
            try:
                call = call_for(item, own)
            except PlancanvasError as error:
                self._take(own.but(id=f"{base.id}#{number}", status="failed", message=str(error)), None)
                continue
            twins[call.base.call] += 1
            own = call.base.but(id=f"{base.id}#{call.base.call}.{twins[call.base.call]}")
            self._take(
                own.but(message=_TWIN) if call.writes and twins[call.base.call] > 1 else own, replace(call, base=own)
            )
        self._base = base.but(call=short_hash(*self._results))

    def _take(self, base: Result, call: Call | None) -> None:
        earlier, place = self._books.latest.get(base.id), {"number": base.number, "about": base.about}
        if call and (settled := self._calls.settled(call)):
            self._results[base.id] = settled.but(**place)
        elif is_named(base, self._calls.said.skip) or (earlier and earlier.idle):
            left = base.but(status="skipped", idle=True, message="You left it out.")
            self._results[base.id] = left if earlier and earlier.idle else self._books.record(left)
        elif call is None or (refusal := self._calls.refusal(call)):
            self._results[base.id] = base if call is None or refusal is None else refusal
        else:
            self._results[base.id] = base
            self._open.append(call)

    def hindrance(self) -> Result | None:
        """The step's result, if none of its items may be sent."""
        if aborting := next((own for own in self._results.values() if own.aborts), None):
            return self._step(status="blocked", message=aborting.message, aborts=True)
        earlier = (own for own in self._books.latest.values() if own.of == self._base.id and own.sent)
        if gone := sum(own.id not in self._results for own in earlier):
            said = f"This run has sent it for {wording.count(gone, 'item')} that it no longer has in that form."
            return self._step(status="blocked", message=f"{said} Undo the change, or start a new run.")
        named = {name for name in self._calls.said.skip if name.rpartition("#")[0] == self._base.id}
        if unknown := named - {name for own in self._results.values() for name in (own.id, own.name)}:
            return self._step(status="blocked", message=f"It has no item {min(unknown)} to leave out.")
        return None

    def planned(self) -> Result:
        asks = any(not self._is_confirmed(call) for call in self._open)
        told = (
            f"It will be called for {wording.count(len(self._open), 'item')}." + " It will need a confirmation." * asks
        )
        trouble = next(
            (f" Item {own.number}: {own.message}" for own in self._unsettled() if own.status != "planned"), ""
        )
        return (
            self._step(status="planned", message=told + trouble + self._repeats()) if self._open else self._ending("")
        )

    def _is_confirmed(self, call: Call) -> bool:
        return self._calls.is_confirmed(call, self._base.call, call.base.id)

    async def run(self) -> Result:
        going = [call for call in self._open if self._is_confirmed(call)]
        writes, started = any(call.writes for call in going), time.monotonic()
        going = going[:1] if writes and self._calls.said.first else going
        if going and (claim := self._books.record(self._step(status="running", output=None))).status != "running":
            return claim

        async def work(queue: Iterator[Call]) -> None:
            while not self._stop() and (call := next(queue, None)):
                self._results[call.base.id], trouble = await self._calls.send(call)
                self._troubles = self._troubles + 1 if trouble else 0

        queue = iter(going)
        try:
            await asyncio.gather(*(work(queue) for _ in range(1 if writes else self._calls.limits.at_once)))
        finally:
            self._books.flush()
        return self._ending(self._stop()).but(seconds=round(time.monotonic() - started, 3))

    def _stop(self) -> str:
        if self._troubles >= _TROUBLES_IN_A_ROW:
            return f"It stopped after {_TROUBLES_IN_A_ROW} failures in a row."
        return self._calls.stopped

    def _unsettled(self) -> list[Result]:
        return [own for own in self._results.values() if not own.is_settled]

    def _ending(self, stopped: str) -> Result:
        left = self._unsettled()
        waiting = [call for call in self._open if self._results[call.base.id].status == "planned"]
        told = tally(list(self._results.values()))
        if not left:
            return self._step(status="ok", message=told if self._results else "Its list is empty.")
        doubted = [own for own in left if own.waits_for == "outcome"]
        troubled = [own for own in left if own.status != "planned"] if stopped or not waiting else []
        if worst := next(iter(doubted or troubled), None):
            message = " ".join(filter(None, [told, stopped, f"Item {worst.number}: {worst.message}"]))
            status = "failed" if any(own.status == "failed" for own in left) else "blocked"
            return self._step(status=status, message=message, waits_for=worst.waits_for, host=worst.host)
        if stopped:
            return self._step(status="skipped", message=f"{told} {stopped}")
        why = next((call.question for call in waiting if call.question), "You asked for one item only.")
        return self._step(status="blocked", waits_for="confirmation", message=f"{told} {why}{self._repeats()}")

    def _repeats(self) -> str:
        twins = sum(own.message == _TWIN for own in self._results.values())
        return f" {wording.count(twins, 'item')} would only repeat an earlier one's call." * bool(twins)

    def _step(self, **fields: Any) -> Result:
        results = self._results.values()
        whole = {
            "output": [own.output for own in results if own.status == "ok"],
            "items": tuple(own if own.output is None else own.but(output=None) for own in results),
            "redacted": any(own.redacted for own in results),
        }
        return self._base.but(**whole | fields)
