"""What every kind of training is told."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from plancanvas.evaluation.cases import Warn
from plancanvas.models.hub import Progress
from plancanvas.settings import Settings


@dataclass(frozen=True)
class Order:
    out: Path
    settings: Settings
    progress: Progress
    warn: Warn
    base: str = ""
    """A hub repository or a folder. Each kind has a default."""
    steps: int | None = None
    """By default, as many as the data calls for."""

    @property
    def key(self) -> list[Any]:
        """What must be the same for a training to be resumed."""
        return [self.base, self.steps, self.settings.embeddings]
