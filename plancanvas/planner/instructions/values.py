"""Has a small model say which values of a trip's steps an instruction changes. Code does any sum."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from plancanvas.domain.plans.context import decimal
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.arguments import fits
from plancanvas.domain.trips import schedule
from plancanvas.domain.trips.towns import town_named
from plancanvas.domain.values import pointers, wording
from plancanvas.planner.days import WEEKDAYS
from plancanvas.planner.guard.admission import decoded
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.guard.units import in_own_units
from plancanvas.planner.instructions.revision import ChangingPlan, taken_as
from plancanvas.planner.planner import PlannerCore, record, several, today_of
from plancanvas.planner.staged.fields import Field, closest, fields_of
from plancanvas.planner.staged.filling import is_explained, is_one_of
from plancanvas.planner.staged.working_out import hour_in, next_value
from plancanvas.planner.trips.labels import labels_in
from plancanvas.retrieval.text import terms

_MOST_FIELDS = 8
_CONCEIVABLE, _PLAUSIBLE, _SURE = 0.2, 0.5, 0.9
_FACTORS = {Decimal(2): "double", Decimal(3): "triple", Decimal("0.5"): "halve"}
_RELATIVE = "Does it say more, fewer, or times?"
_REMOVE = "(remove)"
_SUM = r"([-+*])([0-9]{1,9}(\.[0-9]{1,4})?)"


class _Sum(NamedTuple):
    sign: str
    by: Decimal

    @classmethod
    def of(cls, written: Any) -> "_Sum | None":
        found = re.fullmatch(_SUM, written) if isinstance(written, str) else None
        return cls(found[1], Decimal(found[2])) if found else None

    def done_on(self, old: Any) -> Any:
        """None if `old` is neither a date nor a number."""
        by = -self.by if self.sign == "-" else self.by
        if wording.as_date(old):
            return schedule.shifted(old, int(by))
        if type(old) not in (int, float) or (number := decimal(old)) is None:
            return None
        result = number * by if self.sign == "*" else number + by
        return int(result) if result == int(result) else float(result)


def new_values(
    plan: ChangingPlan, steps: Sequence[Step], into: str, doubt: Callable[[str], None]
) -> Iterator[tuple[Step, str, Any]]:
    """Each step with an argument's name and its new value, which is `MISSING` to clear it.

    `into` is what the model has said that the steps should become.
    """
    planner, said, today, stops = plan.planner, plan.said, today_of(plan.board), plan.towns()
    tools = planner.index.catalog
    every = fields_of(steps, tools)
    every = [own for own in every if own.role not in ("people", "days") and not pointers.is_reference(_present(own))]
    if not (said.names_a_day or said.counts_time or (said.plain_numbers and not said.clocks)):  # It would take any.
        every = [own for own in every if not own.is_day]
    fields = closest(planner.index.embedder, every, [into, said.text], _MOST_FIELDS)
    pairs = _written(planner, fields, into, said) if fields else []
    pairs += _kind_passed_over(plan, [own for own in every if all(own != one for one, _ in pairs)], into)
    in_own_words = any(
        _is_spelled(field, own, terms(said.text)) if field.is_closed else own in said.clocks for field, own in pairs
    )
    for field, written in pairs:
        if written == _REMOVE and not field.is_closed and into.isalpha() and into.istitle() and said.states(into):
            written = into  # For "not Thai. Greek?", it only takes the old name away.
        asked = _Sum.of(written) if field.is_day or field.schema.kind != "string" else None
        is_plain = asked and (into.strip() == str(asked.by) or (asked.sign == "*" and asked.by in said.numbers))
        if asked and is_plain and not planner.says(said.text, _RELATIVE):
            written, asked = _Sum("+", asked.by).done_on(0), None  # "Make that 5" is no sum.
        if asked and not _is_asked(planner, field, asked, said):
            continue
        if field.role in ("origin", "city") and not is_a_place(planner, said, str(written)):
            continue
        if _is_only_in_place_of(field, written, said):
            continue
        if field.is_closed and not _is_meant(plan, field, written, "" if in_own_words else into, doubt):
            continue
        for step in field.steps:
            old, tool = step.arguments.get(field.name, pointers.MISSING), tools[step.tool]
            value = asked.done_on(old) if asked else _value(field, old, written, said, today)
            if value is not pointers.MISSING and value is not None and value != old:
                value = in_own_units(tool, {field.name: value}, said)[field.name]
            usual = old is pointers.MISSING and value in (False, field.schema.get("default"))
            valid = value is pointers.MISSING or (value is not None and fits(tool, field.name, value))
            is_a_stop = not field.role and value in stops  # A hotel is not "near: Porto".
            if valid and not (usual or is_a_stop or pointers.same(value, old)):
                yield step, field.name, value


def _kind_passed_over(plan: ChangingPlan, fields: list[Field], into: str) -> list[tuple[Field, Any]]:
    """Of "an apartment with a kitchen", the model may write only the kitchen. A kind that the plan has names a stay."""
    spoken = set(terms(into)) & set(terms(plan.said.text))
    kinds = (one for one in labels_in(plan.board.catalog).values() if one.kind == "stay" and one.leads)
    return [
        (field, value)
        for one in kinds
        if one.spelled_in(spoken) and not plan.said.refused([one.option])
        for field in fields
        if field.steps[0].tool == one.tool.name and (value := one.values.get(field.name))
        if value not in (field.schema.get("default"), *(step.arguments.get(field.name) for step in plan.steps))
    ]


def _is_only_in_place_of(field: Field, written: Any, said: Source) -> bool:
    """For "no hostels", the model picks another kind even where the plan has no hostel."""
    texts = (own for own in field.schema.choices if isinstance(own, str))
    refused = said.refused([own for own in texts if _is_spelled(field, own, terms(said.text))])
    held = (step.arguments.get(field.name, field.schema.get("default")) for step in field.steps)
    return bool(refused) and not said.states(written) and not any(own in refused for own in held)


def is_a_town(name: str) -> bool:
    """The list of towns has some such as No and Of."""
    return len(name) > 2 and bool(terms(name) and town_named(name))


def is_a_place(planner: PlannerCore, said: Source, name: str) -> bool:
    """For a town, the model may put a diet, "skip", or the whole instruction."""
    is_typed_so = said.text.islower() and said.states(name) and f"the {name.lower()}" not in said.text
    is_a_name = name[:1].isupper() and (name in said.text or is_typed_so)
    return is_a_town(name) or (is_a_name and planner.says(said.text, f"Is {name} a place?"))


def _written(planner: PlannerCore, fields: list[Field], into: str, said: Source) -> list[tuple[Field, Any]]:
    """A small model changes more choices than it is asked to. Those that are spelled out count, and one more."""
    most = 3 if all(field.key == field.name for field in fields) else 6  # Steps may each have the same two values.
    shape = record({"set": several({"anyOf": [record({field.key: _shape(field)}) for field in fields]}, most)})
    lines = (
        field.line
        + ("" if (own := _present(field)) is None or pointers.is_question(own) else f" = {wording.clip(str(own), 60)}")
        for field in fields
    )
    instruction = said.text if into == said.text else f"{said.text} ({into})"
    answer = planner.answer("fill_change", shape, 200, arguments="\n".join(lines), instruction=instruction)
    by_key, spoken = {field.key: field for field in fields}, terms(f"{into} {said.text}")
    written = list({key: (by_key[key], value) for one in answer["set"] for key, value in one.items()}.values())
    written = [pair for pair in written if not _is_a_lookalike(*pair, spoken)]
    spelled = [(field, value) for field, value in written if field.is_closed and _is_spelled(field, value, spoken)]
    free = [(field, value) for field, value in written if not field.is_closed]
    used = set(terms(" ".join(f"{field.name} {wording.show(value)}" for field, value in spelled)))
    first = [pair for pair in written[:1] if pair[0].is_closed and pair not in spelled]
    return [*spelled, *first * bool(set(terms(into)) - used or not spelled), *free]


def _is_spelled(field: Field, value: Any, spoken: list[str]) -> bool:
    return set(terms(field.name if isinstance(value, bool) else wording.show(value))) <= set(spoken)


def _is_a_lookalike(field: Field, value: Any, spoken: list[str]) -> bool:
    """A word that is one choice is no slip for another: "hotel" does not ask for a hostel."""
    others = (own for own in field.schema.choices if isinstance(own, str) and _is_spelled(field, own, spoken))
    return not _is_spelled(field, value, spoken) and Source(" ".join(others)).states(value)


def _is_meant(plan: ChangingPlan, field: Field, written: Any, gist: str, doubt: Callable[[str], None]) -> bool:
    """Where no argument suits the words, the model picks a choice all the same, and may put it in its `gist` too."""
    said, label, shown = plan.said, wording.spaced(field.name), wording.spaced(wording.show(written))
    is_cued = written is True and any(map(said.states, field.schema.get("x-cues", ())))
    if written == _REMOVE or is_cued or said.hints_at([label, shown]) or is_explained(field.schema, written, said):
        return True
    choice = (label if written else f"not {label}") if isinstance(written, bool) else shown
    odds = plan.planner.yes("serves", wish=said.text, search=f"{choice} {plan.role(field.steps[0]).word}")
    is_the_gist = _is_spelled(field, written, terms(gist)) or (
        written is True and set() < set(terms(gist)) <= set(terms(field.schema.description))
    )
    if is_the_gist and _CONCEIVABLE < odds < _SURE:
        doubt(taken_as(said, f"{label}: {shown}"))
    elif _PLAUSIBLE < odds < _SURE:
        doubt(f"“{wording.clip(said.text, 80)}” may also mean {label}: {shown}, which is not set.")
    return odds >= _SURE or (is_the_gist and odds > _CONCEIVABLE)


def _present(field: Field) -> Any:
    return field.steps[0].arguments.get(field.name)


def _others(field: Field) -> list[Any]:
    """The choices that would be a change."""
    choices = [True, False] if field.schema.kind == "boolean" else field.schema.choices or field.schema.items.choices
    held = [step.arguments.get(field.name, field.schema.get("default", False)) for step in field.steps]
    return [choice for choice in choices if not all(pointers.same(choice, own) for own in held)]


def _shape(field: Field) -> dict[str, Any]:
    options = [{"type": "string"} if field.is_day else field.shape]
    if field.is_closed and (others := _others(field)):
        options = [{"enum": others}]
    elif field.is_a_number:
        options = [{"type": "number"}, *[{"type": "string", "x-steer": f"^{_SUM}$"}] * (_present(field) is not None)]
    if _present(field) is not None and not field.role:
        options.append({"enum": [_REMOVE]})
    return {"anyOf": options} if options[1:] else options[0]


def _is_asked(planner: PlannerCore, field: Field, asked: _Sum, said: Source) -> bool:
    """A sum must use a number of the instruction's, or one that the model finds in its words when asked."""
    by = asked.by
    if asked.sign != "*":
        return by == 1 or said.hints_at(float(by)) or (field.is_day and said.lasts(f"{by} days"))
    stated = bool({by, by * 100, abs(by - 1) * 100} & said.numbers)
    return stated or (by in _FACTORS and planner.says(said.text, f"Does it ask to {_FACTORS[by]} something?"))


def _value(field: Field, old: Any, written: Any, said: Source, today: date) -> Any:
    """None for a free value that the instruction does not lead to."""
    if written == _REMOVE:
        is_asked = said.refuses or said.hints_at([wording.spaced(field.name), wording.show(old)]) or said.states("any")
        return pointers.MISSING if is_asked else None
    value = decoded(field.schema, next_value(field, old, written, said, today))
    if field.is_clock and hour_in(said):
        return value
    if field.is_day and isinstance(value, str):
        given = (own := wording.as_date(value)) and (own.day in said.numbers or said.gives(WEEKDAYS[own.weekday()]))
        return value if given or not field.role else None
    if field.is_closed and isinstance(value, list):
        held, unwanted = (
            old if isinstance(old, list) and field.key == field.name else [],
            said.refused(field.schema.items.choices),
        )
        kept = [item for item in (*held, *(own for own in value if own not in held)) if item not in unwanted]
        return kept if kept or isinstance(old, list) else None
    is_one = value == 1 and is_one_of(wording.spaced(field.name), said)
    return value if field.is_closed or is_one or said.hints_at(value) else None
