"""Takes values out of files in which anything may be missing or of another type."""

from typing import Any


def object_in(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def text_in(value: Any) -> str:
    return str(value).strip() if isinstance(value, str | int | float) else ""


def given(fields: dict[str, Any]) -> dict[str, Any]:
    """Without the fields that are empty."""
    return {key: value for key, value in fields.items() if value not in (None, "", [], {})}
