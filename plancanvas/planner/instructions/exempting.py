"""Takes an exception out of an instruction, as a limit to its reach. A small model does the thing to the exception."""

import re
from dataclasses import replace

from plancanvas.domain.plans.plan import Step
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.instructions.revision import ChangingPlan
from plancanvas.planner.instructions.scope import journeys_that_way

_EXCEPTION = re.compile(
    r"(?i)[ ,(]+(?:except|apart from|other than|but not(?= (?:in|for|on|from|the|back)\b)|(?<=where )but"
    r"|außer|sauf|excepto|tranne)\b([^,.;!?()]+)\)?"
)
_LEFT_ALONE = re.compile(
    r"(?i)[ ,(]+(?:but |and )?(?:leave|keep) ([^,.;!?()]+?) (?:as (?:it is|they are|is)|alone|unchanged)\b\)?"
)


def narrowed(plan: ChangingPlan) -> ChangingPlan:
    """For "breakfast everywhere except Venice", the words "breakfast everywhere" and the other towns' steps."""
    kept = (own for own in _LEFT_ALONE.finditer(plan.said.text) if Source(own[1]).hints_at(list(plan.towns())))
    if not (found := _EXCEPTION.search(plan.said.text) or next(kept, None)):
        return plan
    exception = found[0].strip(" ,()")
    if not (steps := _named(replace(plan, said=Source(found[1])))):
        plan.doubt(f"“{exception}” names no town or journey of the plan, so it may not be kept to.")
        return plan
    exempt = {own.id for step in steps for own in plan.chain(step.id)}
    scope = [step.id for step in plan.steps if step.id not in exempt and plan.reaches(step)]
    return replace(plan, said=Source(plan.said.text.replace(found[0], "", 1)), scope=scope)


def tell_of_breaches(asked: ChangingPlan, narrow: ChangingPlan, plan: ChangingPlan) -> None:
    """Days, heads and names change throughout a trip, whatever is excepted."""
    exempt = [step for step in asked.steps if asked.reaches(step) and not narrow.reaches(step)]
    for step in [step for step in exempt if step not in plan.steps][:1]:
        plan.doubt(f"“{step.label}” changes too, though it is the exception.", step.id)
    for message in narrow.doubts if plan.is_changed else ():
        plan.doubt(message)


def _named(plan: ChangingPlan) -> list[Step]:
    def is_named(step: Step, role: str) -> bool:
        return plan.said.states(step.arguments.get(getattr(plan.role(step), role)))

    legs = [step for step in plan.journeys() if is_named(step, "origin") and is_named(step, "city")]
    return legs or journeys_that_way(plan) or [step for step in plan.steps if is_named(step, "city")]
