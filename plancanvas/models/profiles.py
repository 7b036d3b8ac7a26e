"""What a model can do, and what its server takes, as far as the settings tell."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from plancanvas.settings import Endpoint

Dialect = Literal["grammar", "strict"]
"""llama.cpp's grammars take optional fields, patterns and bounds. OpenAI's strict mode, and Claude, take fewer."""

EMBEDDED_CONTEXT = 4096
OLLAMA_CONTEXT = 4096

_SIZE_IN_NAME = re.compile(r"(?<![\d.x])(\d+(?:\.\d+)?)([bm])(?![a-z])")
_LARGEST_SMALL = 4e9


@dataclass(frozen=True)
class Profile:
    leads: bool = True
    """Whether it can write a whole plan. One that cannot is asked narrow questions."""
    context: int = 32_000
    """The tokens that a prompt and its reply may have."""
    dialect: Dialect = "strict"
    thinks_unasked: bool = False
    """Whether it would spend a short reply on thinking, unless it is told not to."""
    preamble: str = ""
    """What its chat template needs in the system message."""


def profile_of(endpoint: Endpoint, model: str) -> Profile:
    """A model whose name says nothing counts as a large one."""
    name = model.lower()
    sizes = [float(number) * (1e9 if unit == "b" else 1e6) for number, unit in _SIZE_IN_NAME.findall(name)]
    small = endpoint.embedded or (bool(sizes) and max(sizes) <= _LARGEST_SMALL)
    leads = not small if endpoint.size == "auto" else endpoint.size == "large"
    preamble = "/no_think /system_override" if "smollm3" in name or (endpoint.embedded and _is_smollm3(model)) else ""
    if endpoint.embedded:
        return Profile(leads, EMBEDDED_CONTEXT * (2 if leads else 1), "grammar", preamble=preamble)
    if ":11434" in endpoint.url:
        return Profile(leads, OLLAMA_CONTEXT, thinks_unasked=True, preamble=preamble)
    return Profile(leads, thinks_unasked=not leads, preamble=preamble)


def _is_smollm3(file: str) -> bool:
    """A fine-tuned one may have any name, but a GGUF file begins with its architecture."""
    try:
        with Path(file).expanduser().open("rb") as opened:
            return b"smollm3" in opened.read(128)
    except (OSError, ValueError):
        return False
