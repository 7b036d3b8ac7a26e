"""Finds the journeys, stays, towns or days that an instruction is about. The model may name others."""

import re
from dataclasses import replace

from plancanvas.domain.plans.brief import brief_of
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.trips import schedule
from plancanvas.planner.days import WEEKDAYS
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.instructions.revision import EDGES, ChangingPlan
from plancanvas.planner.staged.working_out import hour_in
from plancanvas.planner.trips.directions import HOMEWARD, OUTWARD, names_a_direction
from plancanvas.retrieval.text import terms, words

_LEAVING, _GOING = {"from", "origin", "live", "leave", "depart", "departure", "start"}, {"destination", "go", "visit"}
_STARTING, _ENDING = {"arrive", "arriving", "arrival", "start", "begin"}, {"end", "finish", "return"}
_EVERY_TIME = {"all", "always", "any", "both", "each", "every", "everything", "only"}
_ALL_OF_IT = re.compile(
    r"(?i)\b((whole|entire) (thing|trip|lot|plan|holiday|vacation|itinerary)"
    r"|same (length|duration|number of (nights|days))|just as long)\b"
)


def meant_by_a_choice(plan: ChangingPlan, named: Step) -> list[Step]:
    """All of its kind, unless the words single some out."""
    alike = _alike(plan, named)
    return _singled_out(plan, named, alike) or alike


def meant_by_a_way(plan: ChangingPlan, name: str | None) -> list[Step]:
    """There and back between the same two places, unless the words single some out. With no `name`, all."""
    if not name:
        return list(filter(plan.reaches, plan.journeys()))
    alike = _alike(plan, named := plan.chain(name)[0])
    return _singled_out(plan, named, alike) or [step for step in alike if _places(plan, step) == _places(plan, named)]


def goes_the_other_way(plan: ChangingPlan, step: Step) -> bool:
    """Whether the words name one direction, and this journey is not it."""
    ends = _ends_named(plan, step) if plan.role(step).kind == "journey" else []
    is_other = len(ends) == 1 and step.arguments.get(ends[0]) not in _homes(plan)
    return is_other and names_a_direction(plan.planner, plan.said.text)


def journeys_that_way(plan: ChangingPlan) -> list[Step]:
    """Those from home, or to it, if the words name that direction."""
    homes = _homes(plan)
    return [own for own in plan.journeys() if any(own.arguments.get(end) in homes for end in _ends_named(plan, own))]


def keeps_its_town(plan: ChangingPlan, step: Step, town: str) -> bool:
    """Whether the new town is named together with one direction, and this journey is not it."""
    beside = [clause for clause in plan.said.clauses() if Source(clause).states(town)]
    return len(beside) == 1 and goes_the_other_way(replace(plan, said=Source(beside[0])), step)


def comes_home(plan: ChangingPlan) -> bool:
    return any(step.arguments.get(plan.role(step).city) in _homes(plan) for step in plan.journeys()[1:])


def edge_meant(said: Source, named: str) -> str:
    """The trip's "start" or its "end". To arrive earlier, the model may end it earlier."""
    spoken = set() if said.clauses()[1:] else set(words(said.text))  # Another clause may be about the other end.
    starts, ends = spoken & _STARTING, spoken & _ENDING
    if starts and not (ends or spoken & HOMEWARD):
        return "start"
    return "end" if ends and not starts else named


def day_meant(said: Source, named: str) -> str:
    """The "first day" or the "last day". A trip that keeps its length is moved by its start, unless the words say."""
    is_the_end = set(words(said.text)) & (HOMEWARD | _ENDING)
    return EDGES[0] if takes_all_along(said) and not is_the_end else named


def takes_all_along(said: Source) -> bool:
    return bool(_ALL_OF_IT.search(said.text))


def keeps_its_end(plan: ChangingPlan) -> bool:
    """Whether the words move the start, and name the present last day after that. The model moves every date."""
    spoken, last = words(plan.said.text), plan.span()[1]
    rest = next((spoken[at:] for at, word in enumerate(spoken) if word in _STARTING | _LEAVING - {"from"}), [])
    said = Source(" ".join(rest))
    is_named = last.day in said.plain_numbers or WEEKDAYS[last.weekday()] in said.weekdays()
    return is_named and bool(HOMEWARD & set(rest)) and not plan.said.denies


def outing_meant(plan: ChangingPlan, named: Step, shown_as: str) -> Step:
    """People call an outing by their own wish, as "the jazz". The model sees only "Concerts", and picks another."""
    brief, outings = brief_of(plan.board.head), [own for own in plan.board.steps if plan.role(own).kind == "outing"]
    common = terms(" ".join([*plan.towns(), *WEEKDAYS]))
    spoken = {own for own in terms(plan.said.text) if own.isalpha() and len(own) > 2} - set(common)

    def wished(step: Step) -> set[str]:
        return spoken & set(terms(" ".join(own.text for own in (brief.needs if brief else ()) if step.id in own.steps)))

    if named not in outings or wished(named) or spoken & set(terms(f"{shown_as} {plan.role(named).word}")):
        return named
    called = [step for step in outings if wished(step) - set(terms(plan.role(step).word))]
    return called[0] if len(called) == 1 else named


def town_meant(plan: ChangingPlan, named: str) -> str:
    """For another destination, the model may name the town that the trip starts from."""
    spoken, stops = set(words(plan.said.text)), plan.trip().stops
    if named not in _homes(plan) or plan.said.states(named) or spoken & _LEAVING or not stops:
        return named
    if stops[1:] or not spoken & _GOING:
        plan.doubt(f"This is taken to replace {named}, where the trip starts. A stop may be meant.")
        return named
    return stops[0].city


def _alike(plan: ChangingPlan, named: Step) -> list[Step]:
    return [step for step in plan.steps if step.tool == named.tool and plan.reaches(step)]


def _singled_out(plan: ChangingPlan, named: Step, alike: list[Step]) -> list[Step]:
    role, said = plan.role(named), plan.said
    if role.kind not in ("journey", "stay") or not alike[1:]:
        return [named]
    on_the_day = [step for step in alike if said.names_a_day and _is_on(step, said)]
    if len(on_the_day) == 1:
        return on_the_day
    if said.names_a_day or any(map(said.states, _places(plan, named))):
        return [named]
    if role.kind == "stay":
        return [step for step in alike if any(map(said.states, _places(plan, step)))]
    is_a_rule = said.denies or set(words(said.text)) & {f"{role.word}s", *_EVERY_TIME}
    is_one = hour_in(said) and (not is_a_rule or re.search(rf"(?i)\b(that|the) {role.word}\b", said.text))
    if not ((ends := _ends_named(plan, named)) or is_one):
        return [named] if names_a_direction(plan.planner, said.text) else []
    that_way = [step for step in alike if ends and step.arguments.get(ends[0]) in _homes(plan)] or [named]
    meant = [named] if ends[1:] or said.clauses()[1:] else that_way  # The other way may be named as one to keep.
    if len(ends) != 1 or named not in that_way:
        plan.doubt(f"This is taken to be about “{meant[0].label}” alone. The other way may be meant.")
    return meant


def _ends_named(plan: ChangingPlan, journey: Step) -> list[str]:
    """For each direction that the words may name, the argument in which such a journey has its home."""
    role, spoken = plan.role(journey), set(words(plan.said.text))
    return [end for cues, end in ((OUTWARD, role.origin), (HOMEWARD, role.city)) if cues & spoken]


def _homes(plan: ChangingPlan) -> list[object]:
    return [*(step.arguments.get(plan.role(step).origin) for step in plan.journeys()[:1]), *plan.groups()]


def _is_on(step: Step, said: Source) -> bool:
    day = schedule.own_day(step)
    return day is not None and (WEEKDAYS[day.weekday()] in said.weekdays() or said.numbers_day(day))


def _places(plan: ChangingPlan, step: Step) -> set[str]:
    role = plan.role(step)
    return {own for name in (role.origin, role.city) if isinstance(own := step.arguments.get(name), str)}
