"""Revises a plan the small-model way: code reads what kind of action is asked for, and finds its steps."""

from collections.abc import Collection
from datetime import date, timedelta
from typing import Any

from plancanvas.domain import pointers
from plancanvas.domain.board import Board, Node
from plancanvas.domain.editing import with_arguments, without_links
from plancanvas.domain.plan import Step
from plancanvas.planner import adjusting, instructions
from plancanvas.planner.draft import steps_for
from plancanvas.planner.facts import Facts
from plancanvas.planner.instructions import Action
from plancanvas.planner.linking import linked
from plancanvas.planner.needs import Need, choose, interchangeable, likely_needs
from plancanvas.planner.planner import Planner, today_of
from plancanvas.planner.ripples import dates_of
from plancanvas.planner.suggest import carry_over
from plancanvas.retrieval.text import terms

_NAMED = 0.55
_ABOUT_BOOKING = {"book", "reserv", "buy", "purchas"}


def revise(
    planner: Planner, board: Board, instruction: str, scope: Collection[str] | None, notes: list[str]
) -> list[Step]:
    """The steps as the instruction would have them. What could not be followed is reported in `notes`."""
    revision = _Revision(planner, board, scope)
    for action in instructions.actions(instruction):
        before = list(revision.steps.values())
        revision.carry_out(action)
        if list(revision.steps.values()) == before:
            notes.append(
                f"Found nothing to change for “{action.text}”. Name the step and the new value, or edit it yourself."
            )
    return list(revision.steps.values())


class _Revision:
    def __init__(self, planner: Planner, board: Board, scope: Collection[str] | None) -> None:
        self.steps = {step.id: step for step in board.steps}
        self._planner = planner
        self._board = board
        self._scope = scope
        days = [day for step in board.steps for day in dates_of(step).values() if day.year > date.min.year]
        self._earliest = min(days) - timedelta(180) if days else None

    def carry_out(self, action: Action) -> None:
        if self._change(action.text, relative_only=True):
            return
        special = {"remove": self._remove, "add": self._add, "swap": self._swap, "order": self._order}.get(action.kind)
        if not (special and special(action)):
            self._change(action.text)

    def _facts(self, text: str) -> Facts:
        return Facts(text, today_of(self._board), self._earliest)

    def _known(self) -> list[Step]:
        return [step for step in self.steps.values() if step.tool in self._board.catalog]

    def _named(self, text: str) -> list[Step]:
        """The steps that the text names, best first. A search is preferred to its booking unless it says "booking"."""
        index, spoken = self._planner.index, set(terms(text))
        gist = self._facts(text).gist(text)
        if not gist:
            return []
        by_tool = index.scores(gist)

        def score(step: Step) -> float:
            tool = self._board.catalog[step.tool]
            shared = len(spoken & set(terms(step.label))) / max(len(spoken), 1)
            bias = 0 if not tool.follows else 0.15 if spoken & _ABOUT_BOOKING else -0.15
            selected = 0.1 if self._scope is not None and step.id in self._scope else 0
            return float(by_tool[index.row[step.tool]]) + 0.4 * shared + bias + selected + (step.id in text.split())

        scores = {step.id: score(step) for step in self._known()}
        return sorted((step for step in self._known() if scores[step.id] >= _NAMED), key=lambda step: -scores[step.id])

    def _subject(self, text: str) -> list[Step]:
        """The step that the text names, or else the selection."""
        return self._named(text)[:1] or [step for step in self._known() if step.id in (self._scope or ())]

    def _set(self, step: Step, changes: dict[str, Any]) -> bool:
        arguments = {name: value for name, value in (step.arguments | changes).items() if value is not pointers.MISSING}
        self.steps[step.id] = with_arguments(step, self._board.catalog[step.tool], arguments)
        return bool(changes)

    def _change(self, text: str, *, relative_only: bool = False) -> bool:
        """Changes the best named step that can take the change; if none is named, every selected step that can."""
        facts, named = self._facts(text), self._named(text)
        rule = adjusting.relative_changes if relative_only else adjusting.stated_changes
        everything = [step for step in self._known() if self._scope is None or step.id in self._scope]
        if with_field := [step for step in everything if self._has_named_field(step, facts)]:
            everything = with_field
        for step in named:
            if self._set(step, rule(self._board.catalog[step.tool], step, facts)):
                return True
        if not named and sum(self._set(step, rule(self._board.catalog[step.tool], step, facts)) for step in everything):
            return True
        if relative_only:
            return False
        subjects = named[:1] or (everything if len(everything) <= 3 else [])
        tools = self._board.catalog
        return (
            sum(
                self._set(step, adjusting.chosen_changes(self._planner, tools[step.tool], step, facts))
                for step in subjects
            )
            > 0
        )

    def _has_named_field(self, step: Step, facts: Facts) -> bool:
        return any(name != "date" for name in adjusting.named_fields(self._board.catalog[step.tool], facts))

    def _remove(self, action: Action) -> bool:
        subjects = self._subject(action.subject)
        for step in subjects or self._known():
            tool = self._board.catalog[step.tool]
            fields = [
                name for name in adjusting.named_fields(tool, self._facts(action.subject)) if name in step.arguments
            ]
            if optional := [name for name in fields if name not in tool.inputs.required]:
                return self._set(step, {optional[0]: pointers.MISSING})
        for step in subjects:
            self._drop(step)
        return bool(subjects)

    def _drop(self, step: Step) -> list[Step]:
        """Removes a step with those that only act on its result, and returns the latter."""
        followers = [
            other
            for other in self._known()
            if step.id in other.needs() and step.tool in self._board.catalog[other.tool].follows
        ]
        for gone in (step, *followers):
            self.steps.pop(gone.id, None)
            for other in list(self.steps.values()):
                self.steps[other.id] = without_links(other, self._board.catalog.get(other.tool), gone.id)
        return followers

    def _add(self, action: Action) -> bool:
        named = self._named(action.subject)[:1]
        facts = self._facts(action.subject)
        if (
            named
            and " to " in f" {action.subject} "
            and self._set(named[0], adjusting.stated_changes(self._board.catalog[named[0].tool], named[0], facts))
        ):
            return True  # "Add breakfast to the hotel" changes a step.
        return bool(
            self._insert([need for need in choose(self._planner, facts) if need.kind != "implied"], action.subject)
        )

    def _swap(self, action: Action) -> bool:
        needs = [
            need for need in likely_needs(self._planner.index, self._facts(action.other))[0] if need.kind == "stated"
        ][:1]
        if not needs:
            return False
        tool = needs[0].tool
        rivals = [step for step in self._known() if interchangeable(self._board.catalog[step.tool], tool)]
        old = next(iter(self._subject(action.subject) or rivals), None)
        if old is None or old.tool == tool.name:
            return False
        waiting = [step.id for step in self.steps.values() if old.id in step.needs()]
        followers = self._drop(old)
        needs += [
            Need(other, "follow-up", action.other, "Takes the place of the step that was swapped out.")
            for other in self._board.catalog.values()
            if followers and tool.name in other.follows
        ]
        added = self._insert(needs, action.other, like=[old, *followers])
        for name in waiting:
            if added and name in self.steps and added[0].id not in self.steps[name].needs():
                self.steps[name] = self.steps[name].changed(after=[*self.steps[name].after, added[0].id])
        return True

    def _insert(self, needs: list[Need], wish: str, like: list[Step] | None = None) -> list[Step]:
        board = self._board.reordered(tuple(name for name in self._board.order if name in self.steps))
        for step in self.steps.values():
            board = board if step.id in board.nodes else board.with_node(Node(step=step, status="planned"))
        facts = self._facts(f"{board.goal.rstrip('. ')}. {wish}".lstrip(". "))
        added = steps_for(self._planner, board, facts, needs, {})
        for old in like or ():
            added = [step if step.id in board.nodes else carry_over(board, old, step) for step in added]
        steps = linked(
            self._planner.index.embedder, board.catalog, [*self.steps.values(), *added], {step.id for step in added}
        )
        self.steps = {step.id: step for step in steps}
        for step in added:
            tool = board.catalog[step.tool]
            self._set(self.steps[step.id], adjusting.stated_changes(tool, self.steps[step.id], self._facts(wish)))
        return added

    def _order(self, action: Action) -> bool:
        first, second = (next(iter(self._named(text)), None) for text in (action.subject, action.other))
        if first is None or second is None or first.id == second.id:
            return False
        self.steps[first.id] = first.changed(after=[name for name in first.after if name != second.id])
        if first.id not in second.needs():
            self.steps[second.id] = second.changed(after=[*second.after, first.id])
        return True
