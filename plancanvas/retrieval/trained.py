"""The card in a trained model's folder, which says what it is and what it has seen."""

import hashlib
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from plancanvas.errors import ModelError
from plancanvas.retrieval.text import goal_key

CARD = "plancanvas.json"


class Card(BaseModel):
    format: Literal["plancanvas-trained/1"] = "plancanvas-trained/1"
    kind: Literal["retriever", "tokens"]
    tools: list[str]
    """In the order of their tokens."""
    goals: set[str]
    """The mark of each that it was trained on, so that none is taken for a fair test."""

    def has_seen(self, goal: str) -> bool:
        return mark_of(goal) in self.goals


def mark_of(goal: str) -> str:
    return hashlib.sha256(goal_key(goal).encode(errors="replace")).hexdigest()[:12]


def card_in(folder: Path) -> Card:
    try:
        return Card.model_validate_json((folder / CARD).read_bytes())
    except ValidationError:
        raise ModelError(f"{CARD} in {folder} is damaged. Train the model again.") from None
    except OSError:
        if not folder.exists():
            raise ModelError(f"There is no folder {folder}.") from None
        raise ModelError(f"{folder} has no {CARD}, as “train tokens” and “train retriever” write.") from None
