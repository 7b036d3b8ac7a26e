"""Keeps a run's journal: what is known of each call, what the user says of one in doubt, and the run's inputs."""

import secrets
import time
from collections.abc import Callable, Mapping
from typing import Any

from plancanvas.domain.plans.runs import HEAD, Result, inputs_in
from plancanvas.domain.values import pointers, wording
from plancanvas.errors import PlancanvasError
from plancanvas.execution.journal import Batching, Journal
from plancanvas.execution.permissions import Permissions, is_named

ELSEWHERE = "This run is also being resumed elsewhere."

_BATCH_SECONDS = 0.5


def _stamped(result: Result) -> Result:
    return result.but(stamp=secrets.token_hex(4), at=time.time())


class Books:
    def __init__(self, journal: Journal, changed: Callable[[], None] = lambda: None) -> None:
        self.journal, self._changed = journal, changed
        self.latest = journal.results()
        self._unwritten: dict[float, list[tuple[Result, Result | None]]] = {}
        self._written_at = time.monotonic()

    def record(self, result: Result) -> Result:
        """For good, before it returns. If another process has written it down meanwhile, it is blocked."""
        if not self.journal.record(result := _stamped(result), self.latest.get(result.id)):
            return result.but(status="blocked", message=ELSEWHERE, waits_for=None)
        self.latest[result.id] = result
        self._changed()
        return result

    def record_read(self, result: Result, cost: float) -> Result:
        """Soon, with others: a read that is lost in a crash is simply made again."""
        self._unwritten.setdefault(cost, []).append((result := _stamped(result), self.latest.get(result.id)))
        self.latest[result.id] = result
        if time.monotonic() - self._written_at > _BATCH_SECONDS:
            self.flush()
        return result

    def flush(self) -> None:
        batches, self._unwritten = self._unwritten, {}
        for cost, pairs in batches.items():
            if isinstance(self.journal, Batching):
                self.journal.record_reads([result for result, _ in pairs], cost)
                continue
            for result, earlier in pairs:
                self.journal.record(result, earlier)
                self.journal.note("call", result, 0 if result.cached else cost)
        self._written_at = time.monotonic()
        self._changed()

    def hold_to(self, inputs: Mapping[str, Any]) -> None:
        """A run has one set of inputs: with others, what it has done already would be done for the wrong ones."""
        if HEAD not in self.latest:
            if inputs:
                self.record(Result(id=HEAD, tool="", status="ok", arguments=dict(inputs)))
            return
        began = inputs_in(self.latest)
        for name in (name for name in began.keys() & inputs.keys() if not pointers.same(began[name], inputs[name])):
            value = wording.clip(wording.show(began[name]), 60)
            raise PlancanvasError(f"This run began with the {name} “{value}”. For another one, start a new run.")

    def take_answers(self, said: Permissions) -> None:
        """Settles the writes in doubt that the user has answered for. A loop's id stands for all of its items."""
        if not self.latest.keys() - {HEAD} and (named := [*said.done, *said.repeat, *said.outputs]):
            raise PlancanvasError(f"This run has not sent {named[0]}. Resume the run in which its outcome is unknown.")
        for result in [own for own in self.latest.values() if own.is_in_doubt or own.vouched]:
            if result.at > said.given_at:
                continue
            given = [said.outputs[name] for name in (result.id, result.name) if name in said.outputs]
            if given or (result.is_in_doubt and (is_named(result, said.done) or result.of in said.done)):
                self.journal.note("confirmation", result)
                message, output = "You said that it was carried out.", next(iter(given), None)
                self.record(result.but(status="ok", waits_for=None, message=message, vouched=True, output=output))
            elif result.is_in_doubt and (is_named(result, said.repeat) or result.of in said.repeat):
                message = "You said that it was not carried out."
                self.record(result.but(status="failed", waits_for=None, message=message, sent=False))
