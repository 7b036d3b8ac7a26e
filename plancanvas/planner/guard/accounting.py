"""Finds the words of a request that name something, and that no step accounts for.

A word names something if the calendar or the catalog has it, or if it is built as a name is. No grammar is read.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise

from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.tool import Catalog
from plancanvas.domain.values import pointers, wording
from plancanvas.planner.days import HOLIDAY
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.trips.labels import things_in
from plancanvas.retrieval.text import terms, words

QUOTED = re.compile(r"(?<!\w)['\"“‘](.{2,200}?)['\"”’](?!\w)")

_JOINED = re.compile(r"(?<![\w/@.-])(?=[\w.-]*[^\W\d]{2})\w+(?:[.-]\w+)+(?![\w@])")
_RECURRING = re.compile(r"(?i)\b(every|each) (other )?(\w*day|week|month|year|morning|evening)\b")
_UNABLE = re.compile(r"(?i)\b(?:can['’]?t|cannot|unable to|trouble|difficulty) (\w+)")
"""Who cannot walk far asks for no walking tour."""
_POINTING = {"the", "my", "our", "about", "called", "named"}
_TIMES = {"today", "tonight", "tomorrow", "yesterday", "week", "weekend", "month"}


def unaccounted(catalog: Catalog, said: Source, steps: Sequence[Step], told: str = "") -> list[str]:
    """`told` has what is accounted for elsewhere."""
    steps = [step for step in steps if step.tool in catalog]
    values, found = _values(steps, told), _weekdays_left(said, steps, told)
    if any(catalog[step.tool].trip for step in steps):
        return [*found, *things_left(catalog, said, steps, told)]
    known = set(terms(" ".join([values, *_descriptions(catalog, steps)])))
    times = [*(own for own in words(said.text) if own in _TIMES), *HOLIDAY.findall(said.text)]
    found += [own for own in times if not (_dates(steps) or Source(values).states(own))]
    found += [own[0] for own in _RECURRING.finditer(said.text) if not Source(values).has_word(own[1].lower())]
    found += [own for own in names_in(said.text) if not set(terms(own)) <= known]
    things = {term for tool in catalog.values() for term in terms(tool.name)[1:][-1:]} if steps else set()
    plain = re.sub(r"\S*\w[/@.-]\w\S*", "", said.text)
    heads = (own for own, after in pairwise([*words(plain), ""]) if not set() < set(terms(after)) <= things & known)
    found += [own for own in heads if set() < set(terms(own)) <= things - known]  # "Form submissions" are no forms.
    return list(dict.fromkeys(found))


def passed_over(catalog: Catalog, said: Source, step: Step) -> list[str]:
    """For a write whose texts are all from earlier calls, the words that may name another thing to act on."""
    texts = [own for _, own in pointers.leaves(step.arguments) if isinstance(own, str)]
    if catalog[step.tool].effect != "write" or not texts or any(map(said.hints_at, texts)):
        return []
    known = set(terms(" ".join([_values([step], ""), *_descriptions(catalog, [step])])))
    named = (own for before, own in pairwise(words(said.text)) if before in _POINTING)
    return [own for own in named if not set(terms(own)) <= known]


def plainly_left(said: Source, steps: Sequence[Step], told: str) -> list[str]:
    """Only the paths, addresses, keys and weekdays. A large model may rightly put other words in its own."""
    left = [*said.literals_missing_from(_values(steps, told)), *_weekdays_left(said, steps, told)]
    return [own for own in left if own not in said.refused(left)]


def _values(steps: Sequence[Step], told: str) -> str:
    return " ".join([told, *(pointers.canonical([step.arguments, step.flow()]) for step in steps)])


def _dates(steps: Sequence[Step]) -> list[date]:
    written = (own for step in steps for own in (step.starts, *(leaf for _, leaf in pointers.leaves(step.arguments))))
    return [day for own in written if (day := wording.as_date(own))]


def _weekdays_left(said: Source, steps: Sequence[Step], told: str) -> list[str]:
    on_days = Source(" ".join([_values(steps, told), *(f"{day:%A}" for day in _dates(steps))]))
    return [own for own in said.weekdays() if said.states(own) and not on_days.gives(own)]


def things_left(catalog: Catalog, said: Source, steps: Sequence[Step], told: str) -> list[str]:
    """What the catalog has for a trip, the words spell out, and none of the steps is."""
    calls = [
        [role.word, step.label, list(step.arguments.values())] for step in steps if (role := catalog[step.tool].trip)
    ]
    known = set(terms(" ".join([told, *(str(own) for _, own in pointers.leaves(calls))])))
    unable = " ".join(_UNABLE.findall(said.text))
    left = (one for one in things_in(catalog, said.text) if not one.spelled_in(known | set(terms(unable))))
    return list(dict.fromkeys(one.option or one.word for one in left))


def names_in(text: str) -> list[str]:
    """What stands in quotes, and such as api-gateway and blog.example.org."""
    return [*QUOTED.findall(text), *_JOINED.findall(QUOTED.sub("", text))]


def _descriptions(catalog: Catalog, steps: Sequence[Step]) -> Iterator[str]:
    """What the calls are, take and give."""
    for step in steps:
        tool = catalog[step.tool]
        yield from (tool.name, tool.description, tool.app or "", tool.http.path if tool.http else "")
        yield from (own.description for name, own in tool.inputs.properties.items() if name in step.arguments)
        yield from (path for path, _ in tool.outputs.fields(2))
