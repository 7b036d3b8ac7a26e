"""A plan that grows by a call at a time, with its needs and what the goal has beyond those."""

import calendar
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise
from typing import Any

from babel import Locale

from plancanvas.domain.boards.board import fresh_id
from plancanvas.domain.plans import graph
from plancanvas.domain.plans.brief import Brief, Need, expression_in
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.workflows.paging import recognised
from plancanvas.planner import days
from plancanvas.planner.guard.accounting import unaccounted
from plancanvas.planner.guard.admission import admit
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.planner import PlannerCore
from plancanvas.planner.reading import Reading, need_for
from plancanvas.planner.staged.lookups import declares_effects

_NAME = re.compile(r"(?<= )[A-Z][a-z]{2,}(?: [A-Z][a-z]+)*\b(?! \()")


@dataclass
class GrowingPlan:
    planner: PlannerCore
    goal: Source
    today: date
    steps: list[Step] = field(default_factory=list)
    needs: list[Need] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    tested: list[str] = field(default_factory=list)
    """The goal's words that went into loops' filters."""
    earlier: Sequence[Step] = ()
    """Those of its steps that were there before the words, which may refer to their values."""

    def new_steps(self) -> list[Step]:
        return [step for step in self.steps if step not in self.earlier]

    def reading(self, skipped: int = 0) -> Reading:
        brief = Brief(needs=tuple(self.needs), unplaced=tuple(self.unplaced), assumed=tuple(dict.fromkeys(self.notes)))
        return Reading(brief, tuple(self.steps[skipped:]))

    def left_out(self, actions: list[str], given: str) -> list[str]:
        """The goal's addresses, numbers and names that reached no call, as when the tool has no place for one."""
        goal, taken = self.goal, " ".join([given, *self.unplaced])
        found = goal.literals_missing_from(taken)
        amounts = [own for step in self.steps for _, own in pointers.leaves(step.arguments) if type(own) is int]
        counts = [own for own in goal.numbers_missing_from(taken) if not any(map(Source(own).hints_at, amounts))]
        tools = (self.planner.index.catalog[step.tool] for step in self.steps)
        known = [taken, *found, *(need.doubt for need in self.needs), *days.WEEKDAYS, *calendar.month_name]
        known += [f"{wording.spaced(tool.name)} {tool.app} {tool.description}" for tool in tools]
        used = Source(" ".join([*known, *_spelled_codes(self.steps)]))
        names = (own for action in actions for own in _NAME.findall(action) if own in goal.text[1:])
        found += [*counts, *dict.fromkeys(own for own in names if not used.hints_at(own))]
        told = " ".join([taken, *found, *(need.doubt for need in self.needs)])
        return [*found, *unaccounted(self.planner.index.catalog, goal, self.steps, told)]

    def in_order(self, skipped: int) -> list[Step]:
        """Steps run side by side unless linked, so an action waits for the one before it if either writes."""
        tools, steps = self.planner.index.catalog, {step.id: step for step in self.steps}
        asked = [need.id for need in self.needs if not need.serves and not need.optional and declares_effects(tools)]
        for one, other in pairwise(map(steps.__getitem__, asked)):
            if "write" in (tools[one.tool].effect, tools[other.tool].effect) and one.id not in other.needs():
                waiting = [] if graph.cycle_through(steps.values(), [graph.Link(one.id, other.id)]) else [one.id]
                steps[other.id] = other.changed(after=[*other.after, *waiting])
        return list(steps.values())[skipped:]

    def paged(self, step: Step) -> Step:
        """Unless the goal asks for a certain page."""
        pages = recognised(self.planner.index.catalog[step.tool])
        if pages and pages.get("argument") not in step.arguments and step in self.steps:
            self.steps[self.steps.index(step)] = step = step.changed(pages=pages)
        return step

    def lacks(self, step: Step, key: str, said: str) -> None:
        """Notes a doubt about a step's loop or condition."""
        own = {key: (said, expression_in(step, key))} if said else {}
        self.needs = [need.changed(lacks=need.lacks | own) if need.id == step.id else need for need in self.needs]

    def put(
        self,
        tool: Tool,
        arguments: dict[str, Any],
        flow: dict[str, Any],
        text: str,
        *,
        serves: bool = False,
        doubt: str = "",
    ) -> Step:
        """A look-up that the plan has already is used again."""
        step = admit(tool, arguments, self.goal, text)[0].changed(**flow)
        for other in self.steps if serves else ():
            if (other.tool, other.arguments, other.for_each) == (step.tool, step.arguments, step.for_each):
                return self.paged(other)
        step = step.changed(id=fresh_id(tool.name, {step.id for step in self.steps}))
        self.needs.append(need_for(step, text).changed(serves=serves, doubt=doubt))
        self.steps.append(step)
        return step

    def drop_long_shots(self) -> None:
        """A doubted tool that needs several values, and gets none from the words, is not the one."""
        feeding = {name for step in self.steps for name in step.feeders()}
        for need in [need for need in self.needs if need.doubt and need.id not in feeding]:
            step = next(step for step in self.steps if step.id == need.id)
            if len(step.arguments) > 1 and all(map(pointers.is_question, step.arguments.values())):
                self.steps.remove(step)
                self.needs.remove(need)
                self.unplaced.append(need.text)


def _spelled_codes(steps: Sequence[Step]) -> list[str]:
    """The languages, countries and currencies that their short values may stand for."""
    english = Locale("en")
    codes = {own for step in steps for _, own in pointers.leaves(step.arguments) if isinstance(own, str)}
    tables = ((english.languages, str.lower), (english.territories, str.upper), (english.currencies, str.upper))
    return [names[case(code)] for names, case in tables for code in codes if case(code) in names]
