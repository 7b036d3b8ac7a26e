"""The commands that a person can give, in JSON: an object whose "type" names one, with its fields beside that."""

import functools
import json
import warnings
from dataclasses import fields
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic.json_schema import PydanticJsonSchemaWarning

from plancanvas.checks.approval import Acknowledge, Approve
from plancanvas.checks.boards import SetPolicy
from plancanvas.domain.boards import commands, flow_commands, trip_commands
from plancanvas.domain.boards.answering import Answer
from plancanvas.domain.boards.clock_commands import SetTimes, WriteStep
from plancanvas.domain.boards.commands import Command
from plancanvas.domain.plans.plan_file import first_problem
from plancanvas.domain.values import wording
from plancanvas.errors import PlancanvasError
from plancanvas.itinerary.swapping import UseInstead

TYPES: dict[str, Any] = {
    "accept": commands.Accept,
    "accept_drift": commands.AcceptDrift,
    "acknowledge": Acknowledge,
    "add_to_plan": commands.AddToPlan,
    "add_tool": commands.AddTool,
    "answer": Answer,
    "approve": Approve,
    "connect": commands.Connect,
    "decline": commands.Decline,
    "disconnect": commands.Disconnect,
    "dismiss": commands.Dismiss,
    "edit": commands.Edit,
    "lock": commands.Lock,
    "lock_steps": commands.LockSteps,
    "make_input": flow_commands.MakeInput,
    "reject": commands.Reject,
    "restore": commands.Restore,
    "retool": commands.Retool,
    "set_context": trip_commands.SetContext,
    "set_default": flow_commands.SetDefault,
    "set_fact": trip_commands.SetFact,
    "set_flow": commands.SetFlow,
    "set_options": trip_commands.SetOptions,
    "set_policy": SetPolicy,
    "set_price": trip_commands.SetPrice,
    "set_times": SetTimes,
    "swap": commands.Swap,
    "take_out": commands.TakeOut,
    "use_instead": UseInstead,
    "write_step": WriteStep,
}
"""What a model or a service writes, such as a proposal, has no such form: nobody can send one."""

_adapter = functools.cache(TypeAdapter[Command])


def schemas(ref_template: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The JSON Schema of any command, and the definitions that it refers to."""
    with warnings.catch_warnings(action="ignore", category=PydanticJsonSchemaWarning):  # A default that is no JSON.
        found, shared = TypeAdapter.json_schemas(
            [(tag, "validation", _adapter(kind)) for tag, kind in TYPES.items()], ref_template=ref_template
        )
    definitions = shared["$defs"]
    for (tag, _), reference in found.items():
        own = definitions[reference["$ref"].rpartition("/")[2]]
        own["properties"] = {"type": {"const": tag}} | own["properties"]
        own |= {"required": ["type", *own.get("required", ())], "additionalProperties": False}
    return {"oneOf": list(found.values())}, definitions


def command_from(written: Any) -> Command:
    tag = written.get("type") if isinstance(written, dict) else None
    if not isinstance(tag, str) or tag not in TYPES:
        raise PlancanvasError(f'A command needs a "type", which is one of {", ".join(TYPES)}.')
    given = {key: value for key, value in written.items() if key != "type"}
    if unknown := given.keys() - {field.name for field in fields(TYPES[tag])}:
        raise PlancanvasError(f'The command {tag} has no field "{wording.clip(min(unknown), 40)}".')
    try:
        return _adapter(TYPES[tag]).validate_json(json.dumps(given), strict=True)
    except ValidationError as error:
        raise PlancanvasError(f"The command {tag} is not well-formed: {first_problem(error)}") from None
