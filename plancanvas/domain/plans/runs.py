"""What became of each step in a run."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from pydantic import Field

from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.tool import Record
from plancanvas.domain.values import pointers, wording

UNKNOWN = "It is not known whether this was carried out. Check with the service, then say whether it was."
HEAD = ""
"""The id of the record whose arguments are the run's inputs."""

Status = Literal["ok", "failed", "blocked", "skipped", "planned", "running"]
Wait = Literal["host", "confirmation", "outcome"]

_NAMING = ("title", "subject", "name", "hostname", "email", "summary", "number", "branch")
_BOOKKEEPING = {"call", "stamp", "sent", "aborts", "at", "written", "idle", "vouched", "redacted", "of", "number"}


def short_hash(*parts: Any) -> str:
    return hashlib.sha256(pointers.canonical(list(parts)).encode(errors="replace")).hexdigest()[:24]


def hashes_of(steps: Iterable[Step]) -> dict[str, str]:
    """Of all that decides what each step sends, in itself and in those that feed it. They come in order."""
    found: dict[str, str] = {}
    for step in steps:
        found[step.id] = short_hash(step.tool, step.arguments, step.flow(), [found.get(own) for own in step.feeders()])
    return found


class Result(Record):
    """What became of one step, or of one item of its loop."""

    id: str
    tool: str
    status: Status
    output: Any = None
    headers: dict[str, str] = Field(default_factory=dict)
    """Those of the answer that the catalog declares."""
    message: str = ""
    arguments: dict[str, Any] | None = None
    """The real ones, without credentials."""
    items: tuple["Result", ...] = ()
    """Of a loop, without their outputs, which are its own."""
    call: str = ""
    """A hash of the tool and the real arguments, which a confirmation is for."""
    waits_for: Wait | None = None
    """What the user can give to let it go on. "outcome" means a write that may or may not have happened."""
    host: str = ""
    seconds: float = 0
    cached: bool = False
    sent: bool = False
    """Whether it is a write that has been, or may have been, carried out."""
    aborts: bool = False
    """Whether a rule forbade the whole plan at this step, which ends the run for good."""
    idle: bool = False
    """Whether it was skipped on purpose, which is no failure."""
    vouched: bool = False
    """Whether it is done on the user's word."""
    redacted: bool = False
    """Whether a key was removed from its output."""
    of: str = ""
    number: int = 0
    """An item's step, and its place in the list, from 1."""
    about: str = ""
    """What tells an item from the others, to a person."""
    written: str = ""
    """Its step's hash, by `hashes_of`, as that was then."""
    at: float = 0
    stamp: str = ""
    """Differs each time that it is written down."""

    @property
    def name(self) -> str:
        """As the user refers to it. An item's id follows its call, so that it holds when the list changes."""
        return f"{self.of}#{self.number}" if self.of else self.id

    @property
    def is_settled(self) -> bool:
        return self.status == "ok" or self.idle

    @property
    def is_in_doubt(self) -> bool:
        return self.sent and self.status != "ok"

    def but(self, **fields: Any) -> "Result":
        return self.model_copy(update=fields)

    def in_doubt(self) -> "Result":
        said = self.message if UNKNOWN in self.message else UNKNOWN
        return self.but(status="blocked", waits_for="outcome", message=said)

    def interrupted(self) -> "Result":
        """As it stands if the process that was running it is gone."""
        if self.status != "running":
            return self
        return self.in_doubt() if self.sent else self.but(status="failed", message="It was interrupted.")

    def printed(self) -> dict[str, Any]:
        """Without the bookkeeping."""
        own = self.model_dump(mode="json", exclude_defaults=True, exclude={*_BOOKKEEPING, "output", "items"})
        items = {"items": [item.printed() for item in self.items]} if self.items else {}
        return own | {"id": self.name} | ({} if self.of else {"output": self.output}) | items


def is_stale(result: Result, hashes: Mapping[str, str]) -> bool:
    """Whether its step has changed since. A result without a hash cannot tell."""
    return result.id not in hashes or result.written not in ("", hashes[result.id])


def inputs_in(results: Mapping[str, Result]) -> dict[str, Any]:
    """Those that a run began with, but for the secret ones."""
    return dict(results[HEAD].arguments or {}) if HEAD in results else {}


def item_in_words(item: Any) -> str:
    """An id alone does not tell a person what is about to be changed."""
    if not isinstance(item, dict):
        return ""
    inner = (own.get("name") for own in item.values() if isinstance(own, dict))
    found = [str(own) for own in (*map(item.get, _NAMING), *inner) if type(own) in (str, int) and own != ""]
    return wording.clip(" · ".join(found[:2]) or str(item.get("id", "")), 80)


def tally(items: list[Result]) -> str:
    """Such as: 200 items: 57 done, 1 in doubt, 142 to go."""
    words = {"ok": "done", "planned": "to go", "running": "to go", "skipped": "left out"}
    counts = Counter("in doubt" if own.waits_for == "outcome" else words.get(own.status, own.status) for own in items)
    return f"{wording.count(len(items), 'item')}: {', '.join(f'{count:,} {word}' for word, count in counts.items())}."


def items_now(loop: Result, latest: Mapping[str, Result]) -> list[Result]:
    """A loop's own record is written only as it starts and ends."""
    newer = ((own, latest.get(own.id, own)) for own in loop.items)
    return [now.but(number=own.number) if now.at > loop.at or now.sent else own for own, now in newer]


class Run(Record):
    """A run's id, and the result of each step in the plan's order."""

    run: str | None
    steps: tuple[Result, ...]

    def to_json(self) -> dict[str, Any]:
        """Without the bookkeeping."""
        return {"run": self.run, "steps": [step.printed() for step in self.steps]}

    @property
    def succeeded(self) -> bool:
        return all(result.is_settled or result.status == "planned" for result in self.steps)
