"""Reads and writes plan files, and computes the digest that an approval carries."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any, Protocol

import rfc8785
from pydantic import ValidationError

from plancanvas.domain.plans.plan import FORMAT, MOST_STEPS, WORKFLOW, Plan
from plancanvas.errors import PlancanvasError


def plan_from(document: Any, name: str) -> Plan:
    """The plan in a file's JSON value."""
    if not isinstance(document, dict) or "format" not in document:
        raise PlancanvasError(f'{name} is not a plan: it has no "format": "{FORMAT}".')
    if document["format"] not in (FORMAT, WORKFLOW):
        newer = str(document["format"]).startswith("plancanvas/")
        advice = " Upgrade Plancanvas to open it." if newer else ""
        raise PlancanvasError(
            f'{name} has the format "{document["format"]}"; this version reads "{FORMAT}" and "{WORKFLOW}".{advice}'
        )
    if isinstance(steps := document.get("steps"), list) and len(steps) > MOST_STEPS:
        raise PlancanvasError(f"{name} has {len(steps):,} steps, and the limit is {MOST_STEPS:,}.")
    try:
        return Plan.model_validate(document)
    except ValidationError as error:
        raise PlancanvasError(f"{name} is not a well-formed plan: {first_problem(error)}") from None


class Invalid(Protocol):
    """What pydantic raises, or a host that is built on it."""

    def errors(self) -> Sequence[Any]: ...


def first_problem(error: Invalid) -> str:
    problem = error.errors()[0]
    place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in problem["loc"]).lstrip(".")
    plain = {
        "missing": "is missing",
        "extra_forbidden": "is not known",
        "tuple_type": "must be a list",
        "model_type": "must be an object",
        "dict_type": "must be an object",
        "string_type": "must be a string",
        "string_pattern_mismatch": 'must be a JSON Pointer, such as "/origin"',
    }
    return f"{place or 'it'} {plain.get(problem['type'], 'is wrong: ' + problem['msg'].lower())}."


def plan_text(plan: Plan) -> str:
    """The plan as JSON, with its keys in a fixed order."""
    document = plan.to_json()
    for step in document["steps"]:
        step["arguments"] = _sorted(step["arguments"])
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def _sorted(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _sorted(value[key]) for key in sorted(value)}
    return [_sorted(item) for item in value] if isinstance(value, list) else value


def digest(plan: Plan) -> str:
    """SHA-256 of the RFC 8785 form of the plan, without `approval.digest`."""
    document = plan.to_json()
    if plan.approval is not None:
        del document["approval"]["digest"]
    return f"sha256:{hashlib.sha256(rfc8785.dumps(document)).hexdigest()}"
