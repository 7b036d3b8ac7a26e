"""Sets a trip's choices, such as a diet or a kind of stay, from the words themselves."""

from functools import partial
from typing import Any

from plancanvas.domain.tools.arguments import fits
from plancanvas.domain.values import pointers
from plancanvas.planner.instructions.parts import parts_of
from plancanvas.planner.instructions.revision import ChangingPlan
from plancanvas.planner.trips.labels import labels_in
from plancanvas.planner.trips.layout import role_of
from plancanvas.retrieval.text import terms

_MOST_OTHER_WORDS = 2


def take_as_a_wish(plan: ChangingPlan) -> None:
    """Reads the words as those of a goal are, for what they ask of the stays and journeys that are there."""
    if plan.said.refuses or parts_of(plan.said)[1:]:
        return
    wishes, tools = plan.wishes(plan.said.text), plan.board.catalog
    for wish in wishes.found:
        kind = role_of(tools[wish.tool]).kind
        alike = {step.tool for step in plan.steps if plan.role(step).kind == kind in ("stay", "journey")}
        for tool in alike if not wish.city or kind == "stay" else ():
            values = {key: own for key, own in wish.values.items() if fits(tools[tool], key, own)}
            set_in_each(plan, tool, values, wish.city)
    if plan.is_changed:
        plan.notes = []
        plan.followed.append({"action": "change", "into": plan.said.text})
        for message in (
            *wishes.notes,
            *wishes.doubts,
            *(f"No change accounts for “{own}”." for own in wishes.unplaced),
        ):
            plan.doubt(message)


def take_spelled_choices(plan: ChangingPlan, name: str, text: str) -> None:
    """Of "to Sunday morning", the model keeps only the day."""
    step, spoken = plan.chain(name)[0], set(terms(text))
    own = (one for one in labels_in(plan.board.catalog).values() if one.tool.name == step.tool and one.kind == "outing")
    spelled = [one for one in own if one.single and not one.leads and one.spelled_in(spoken)]
    for one in (one for one in spelled if one.option not in plan.said.refused([one.option])):
        plan.set(name, {pointers.join(key): value for key, value in one.values.items()})


def set_in_each(plan: ChangingPlan, tool: str, values: dict[str, Any], city: str = "") -> None:
    """A list keeps what it has."""
    steps = [step for step in plan.steps if step.tool == tool and plan.reaches(step)]
    for step in [step for step in steps if not city or step.arguments.get(plan.role(step).city) == city]:
        plan.set(
            step.id, {pointers.join(key): likewise([], new, step.arguments.get(key)) for key, new in values.items()}
        )


def likewise(old: Any, new: Any, other: Any) -> Any:
    """Another step's list gains and loses the same items, and keeps the rest."""
    if not isinstance(new, list):
        return new
    old, other = (own if isinstance(own, list) else [] for own in (old, other))
    return [own for own in other if own in new or own not in old] + [own for own in new if own not in (*old, *other)]


def take_as_a_choice(plan: ChangingPlan) -> None:
    """Where the model's reading has nothing of the words, they may still spell out a choice that a step has."""
    spoken, tools = set(terms(plan.said.text)), {step.tool for step in plan.steps}
    labels = (one for one in labels_in(plan.board.catalog).values() if one.values and one.tool.name in tools)
    spelled = [] if plan.said.denies else [one for one in labels if one.spelled_in(spoken)]
    spelled = [one for one in spelled if one.kind in ("stay", "journey")] or spelled  # Breakfast is the hotel's.
    if spelled and len(spoken - set(terms(spelled[0].text))) <= _MOST_OTHER_WORDS:
        plan.notes.clear()
        for one in (one for one in spelled if one.option == spelled[0].option):
            plan.carry_out(partial(set_in_each, plan, one.tool.name, one.values))
