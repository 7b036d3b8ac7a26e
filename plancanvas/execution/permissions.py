"""What the user has said for one go at a run."""

import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from plancanvas.domain.plans.runs import Result


@dataclass(frozen=True)
class Permissions:
    """A step is named by its id, and an item of a loop as in close#3."""

    hosts: Collection[str] = ()
    yes: bool = False
    confirmed: Collection[str] = ()
    """The hashes of the calls and the loops, or the ids of the items, that were shown and confirmed."""
    done: Collection[str] = ()
    repeat: Collection[str] = ()
    """Writes whose outcome was unknown, and that the user found to be carried out, or not."""
    reads_only: bool = False
    outputs: Mapping[str, Any] = field(default_factory=dict)
    """Of writes that are done on the user's word."""
    skip: Collection[str] = ()
    """Items to leave out."""
    first: bool = False
    """Whether a loop that writes stops after one item."""
    given_at: float = field(default_factory=time.time)
    """An answer holds only for an outcome that was in doubt by then."""


def is_named(result: Result, names: Collection[str]) -> bool:
    return result.id in names or result.name in names
