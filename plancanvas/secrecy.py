"""Recognises credentials."""

import re

_SECRET = re.compile(r"(api|access|secret|private|auth|app)[\W_]?key|token|secret|passw|authorization|^key$", re.I)


def is_secret(name: str) -> bool:
    """Whether a field's name says that its value may be somebody's credential."""
    return _SECRET.search(name) is not None
