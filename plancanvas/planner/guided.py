"""Revises a plan the small-model way: code reads what kind of action is asked for, and finds its steps."""

from collections.abc import Callable, Collection, Sequence
from datetime import date, timedelta
from functools import partial
from typing import Any

from plancanvas.domain import pointers
from plancanvas.domain.board import Board, Node
from plancanvas.domain.editing import with_arguments, without_steps
from plancanvas.domain.plan import Step
from plancanvas.domain.tool import Tool
from plancanvas.planner import adjusting, instructions
from plancanvas.planner.asks import QUOTED
from plancanvas.planner.choosing import choose
from plancanvas.planner.draft import steps_for
from plancanvas.planner.facts import Facts
from plancanvas.planner.instructions import Action
from plancanvas.planner.linking import linked
from plancanvas.planner.needs import Need, likely_needs
from plancanvas.planner.planner import Planner, facts_of
from plancanvas.planner.ripples import dates_of
from plancanvas.planner.rivals import interchangeable
from plancanvas.planner.suggest import carry_over
from plancanvas.retrieval.text import terms

Rule = Callable[[Tool, Step, Facts], dict[str, Any]]

_NAMED = 0.55
_ABOUT_BOOKING = {"book", "reserv", "buy", "purchas"}
_MOST_ASKED_BLINDLY = 3


def revise(
    planner: Planner, board: Board, instruction: str, scope: Collection[str] | None, notes: list[str]
) -> list[Step]:
    """The steps as the instruction would have them. What could not be followed is reported in `notes`."""
    revision = _Revision(planner, board, scope)
    for action in instructions.actions(instruction):
        before = dict(revision.steps)
        revision.carry_out(action)
        if revision.steps == before:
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
        self._facts = partial(facts_of, board, earliest=min(days) - timedelta(180) if days else None)

    def carry_out(self, action: Action) -> None:
        if self._change(action.text, adjusting.relative_changes):
            return
        if action.kind == "remove":
            self._remove(action)
            return
        special = {"add": self._add, "swap": self._swap, "order": self._order}.get(action.kind)
        if (special and special(action)) or self._change(action.text, adjusting.stated_changes):
            return
        subjects = self._named(action.text)[:1] or self._selected()
        if len(subjects) == 1 and self._adjust(subjects, action.text, adjusting.evident_changes):
            return
        if len(subjects) <= _MOST_ASKED_BLINDLY:
            self._adjust(subjects, action.text, partial(adjusting.chosen_changes, self._planner))

    def _tool(self, step: Step) -> Tool:
        return self._board.catalog[step.tool]

    def _known(self) -> list[Step]:
        return [step for step in self.steps.values() if step.tool in self._board.catalog]

    def _selected(self) -> list[Step]:
        return [step for step in self._known() if self._scope is None or step.id in self._scope]

    def _named(self, text: str) -> list[Step]:
        """The steps that the text names, best first. A search is preferred to its booking unless it says "booking"."""
        bare = QUOTED.sub("", text)  # A quotation is a value, unless it is all that there is to go by.
        text = bare.replace("instead", "") if bare != text and set(terms(bare)) - {"instead"} else text
        index, spoken = self._planner.index, set(terms(text))
        gist = self._facts(text).gist(text)
        if not gist:
            return []
        by_tool = index.scores(gist)

        def score(step: Step) -> float:
            shared = len(spoken & set(terms(step.label))) / max(len(spoken), 1)
            bias = 0 if not self._tool(step).follows else 0.15 if spoken & _ABOUT_BOOKING else -0.15
            selected = 0.1 if self._scope is not None and step.id in self._scope else 0
            return float(by_tool[index.row[step.tool]]) + 0.4 * shared + bias + selected + (step.id in text.split())

        scores = {step.id: score(step) for step in self._known()}
        return sorted((step for step in self._known() if scores[step.id] >= _NAMED), key=lambda step: -scores[step.id])

    def _subject(self, text: str) -> list[Step]:
        """The step that the text names or, if it only says "it" or "these", the selection."""
        return self._named(text)[:1] or (self._selected() if self._scope and instructions.only_points(text) else [])

    def _adjust(self, steps: Sequence[Step], text: str, rule: Rule) -> bool:
        """Applies the rule to each step, and tells whether it had anything to say."""
        facts, spoke = self._facts(text), False
        for step in steps:
            changes = rule(self._tool(step), step, facts)
            # Half a change can be worse than none. Wishing for the locked half alone gets it refused, with the reason.
            changes = {name: new for name, new in changes.items() if step.is_locked(pointers.join(name))} or changes
            arguments = {
                name: value for name, value in (step.arguments | changes).items() if value is not pointers.MISSING
            }
            self.steps[step.id] = with_arguments(step, self._tool(step), arguments)
            spoke |= bool(changes)
        return spoke

    def _change(self, text: str, rule: Rule) -> bool:
        """Changes the best named step that can take the change; if none is named, every selected step that can."""
        naming = instructions.without_amounts(text)
        if named := self._named(naming):
            return any(self._adjust([step], text, rule) for step in named)
        facts = self._facts(naming)
        with_field = [
            step for step in self._selected() if set(adjusting.named_fields(self._tool(step), facts)) - {"date"}
        ]
        return self._adjust(with_field or self._selected(), text, rule)

    def _remove(self, action: Action) -> None:
        """A detail of a step, as in "the breakfast from the hotel", is removed without the step."""
        detail, owner = instructions.detail_and_owner(action.subject)
        if detail and (owners := self._named(owner)):
            any(self._adjust([step], detail, adjusting.removed_values) for step in owners)
            return
        subjects, facts = self._subject(action.subject), self._facts(action.subject)
        options = {step.id: adjusting.named_option(self._tool(step), facts) for step in subjects or self._selected()}
        if exactest := max(options.values(), key=len, default=""):
            holders = [self.steps[name] for name, option in options.items() if option == exactest]
            self._adjust(holders, action.subject, adjusting.removed_values)
            return
        for step in subjects:
            self._drop(step)

    def _drop(self, step: Step) -> list[Step]:
        """Removes a step with those that only act on its result, and returns the latter.

        If any of them is locked, only that one is removed, so that the whole is refused with the reason.
        """
        followers = [
            other for other in self._known() if step.id in other.needs() and step.tool in self._tool(other).follows
        ]
        going = [step, *followers]
        gone = [own.id for own in [other for other in going if other.locked] or going]
        self.steps = {own.id: own for own in without_steps(self.steps.values(), self._board.catalog, gone)}
        return followers

    def _add(self, action: Action) -> bool:
        detail, owner = instructions.detail_and_owner(action.subject)
        if detail and any(self._adjust([step], detail, adjusting.stated_changes) for step in self._named(owner)):
            return True
        if action.subject.lower().startswith("the ") and (named := self._named(action.subject)[:1]):
            dated = bool(self._facts(action.subject).days)  # "Book the hotel for 4 May" is about the one in the plan.
            if dated and self._adjust(named, action.subject, adjusting.stated_changes):
                return True
        needs = [need for need in choose(self._planner, self._facts(action.subject)) if need.kind != "implied"]
        return bool(self._insert(needs, action.subject))

    def _swap(self, action: Action) -> bool:
        sure = likely_needs(self._planner.index, self._facts(action.other))[0]
        need = next((need for need in sure if need.kind == "stated"), None)
        if need is None:
            return False
        rivals = [step for step in self._known() if interchangeable(self._tool(step), need.tool)]
        old = next(iter(self._subject(action.subject) or rivals), None)
        if old is None or old.tool == need.tool.name:
            return False
        waiting = [step.id for step in self.steps.values() if old.id in step.needs()]
        followers = self._drop(old)
        if any(step.locked for step in (old, *followers)):
            return True
        why = "Takes the place of the step that was swapped out."
        heirs = self._board.catalog.followers(need.tool.name) if followers else []
        added = self._insert(
            [need, *(Need(tool, "follow-up", need.clause, why) for tool in heirs)], action.other, [old, *followers]
        )
        for name in waiting:
            if added and name in self.steps and added[0].id not in self.steps[name].needs():
                self.steps[name] = self.steps[name].changed(after=[*self.steps[name].after, added[0].id])
        return True

    def _insert(self, needs: list[Need], wish: str, replaced: Sequence[Step] = ()) -> list[Step]:
        board = self._board.reordered(tuple(name for name in self._board.order if name in self.steps))
        for step in self.steps.values():
            board = board if step.id in board.nodes else board.with_node(Node(step=step, status="planned"))
        facts = self._facts(f"{board.goal.rstrip('. ')}. {wish}".lstrip(". "))
        added = steps_for(self._planner, board, facts, needs, {})
        for old in replaced:
            added = [carry_over(board, old, step) for step in added]
        names = {step.id for step in added}
        steps = linked(self._planner.index.embedder, board.catalog, [*self.steps.values(), *added], names)
        self.steps = {step.id: step for step in steps}
        self._adjust([step for step in steps if step.id in names], wish, adjusting.stated_changes)
        return added

    def _order(self, action: Action) -> bool:
        first, second = (next(iter(self._named(text)), None) for text in (action.subject, action.other))
        if first is None or second is None or first.id == second.id:
            return False
        self.steps[first.id] = first.changed(after=[name for name in first.after if name != second.id])
        if first.id not in second.needs():
            self.steps[second.id] = second.changed(after=[*second.after, first.id])
        return True
