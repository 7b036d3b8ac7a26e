"""Repairs a plan by trying it: a depth-first search over arguments and tools, after ToolLLM's DFSDT."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from plancanvas.checks.boards import forbidden
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.changes import Proposal
from plancanvas.domain.boards.diff import Leeway
from plancanvas.domain.boards.editing import with_arguments
from plancanvas.domain.plans import graph
from plancanvas.domain.plans.formats import as_meant
from plancanvas.domain.plans.plan import FLOW, Step
from plancanvas.domain.plans.runs import Result
from plancanvas.domain.tools.outputs import is_empty
from plancanvas.domain.trips import schedule
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.workflows.inputs import defaults_of, used_by
from plancanvas.domain.workflows.resolving import Scope
from plancanvas.errors import Cancelled, PlancanvasError
from plancanvas.planner.guard.policy import allowed_proposal
from plancanvas.planner.planner import PlannerCore
from plancanvas.planner.repair_options import NOTHING_FOUND, mended, stand_ins

REQUEST = "Repair the plan"

_UNTRIED = "No step could be tried. A repair only reads, and only from hosts that are allowed: a run asks for those."

_CHANGES_A_TOOL = 2
_OTHER_RESULTS = 2


@dataclass(frozen=True)
class Attempt:
    """A node of the tree. Its depth is the number of steps that worked on the way to it."""

    depth: int
    label: str
    move: str
    outcome: str
    """"ok", "failed", or "back" where a branch was given up."""
    message: str = ""


@dataclass
class Search:
    planner: PlannerCore
    board: Board
    call: Callable[[Step], Result]
    """Carries out a read-only step whose arguments are real."""
    budget: int = 20
    tree: list[Attempt] = field(default_factory=list)
    calls: int = 0
    inputs: Mapping[str, Any] = field(default_factory=dict)
    """In place of the defaults. A step that needs one which is not given is not tried."""

    def __post_init__(self) -> None:
        self._results: dict[str, Result] = {}
        self._headers: dict[str, dict[str, str]] = {}
        self._inputs = defaults_of(self.board.head) | dict(self.inputs)

    def proposal(self) -> Proposal:
        """Each part of the plan that no data joins to another is searched by itself, so one failure costs no other."""
        steps, notes = list(self.board.steps), []
        for part in graph.joined_by_data(steps):
            own = [step for step in steps if step.id in part]
            found = next(self._from(own, 0, {}), None)
            if found is None:
                spent = f" The budget of {self.budget} calls is spent." * (self.calls >= self.budget)
                notes.append(f"No way was found to make “{own[0].label}” and what it feeds work.{spent}")
                continue
            renamed = {old.id: new for old, new in zip(own, found, strict=True)}
            steps = [renamed.get(step.id, step) for step in steps]
            steps = [
                step.changed(after=[renamed[name].id if name in renamed else name for name in step.after])
                for step in steps
            ]
        proposal = allowed_proposal(self.planner.index, self.board, steps, REQUEST, Leeway(asked=lambda _: True), notes)
        if proposal.changes or proposal.notes:
            return proposal
        return Proposal(request=REQUEST, notes=("Every step that could be tried works." if self.calls else _UNTRIED,))

    def _from(self, steps: list[Step], at: int, outputs: dict[str, Any]) -> Iterator[list[Step]]:
        """Every way for the steps from this one on to work."""
        if at == len(steps):
            yield steps
            return
        for working, output in self._ways(steps, at, outputs):
            yield from self._from(
                working, at + 1, outputs if output is pointers.MISSING else outputs | {working[at].id: output}
            )
            if self.calls >= self.budget:
                return
            self.tree.append(Attempt(at, working[at].label, "Back up", "back", "Nothing after it worked."))

    def _ways(self, steps: list[Step], at: int, outputs: dict[str, Any]) -> Iterator[tuple[list[Step], Any]]:
        """The step as it is, with other arguments, and then the same for each tool that could stand in for it."""
        tool = self.board.catalog.get(steps[at].tool)
        if tool is None or not self._can_try(steps, at, outputs):
            yield steps, pointers.MISSING
            return
        if tool.effect == "write":  # Never tried, but what it needs must be there.
            if self._real(steps, at, outputs, "Check its inputs") is not None:
                yield steps, pointers.MISSING
            return
        for number, variant in enumerate(stand_ins(self.planner, self.board, steps, at)):
            move = "Another tool" if number else "As it is"
            for _ in range(_CHANGES_A_TOOL + 1):
                if (result := self._try(variant, at, outputs, move)) is None:
                    break
                if result.status == "blocked":
                    if not number:  # It cannot be tried, which is no fault of its own.
                        yield steps, pointers.MISSING
                        return
                    break
                if _works(result, variant, at):
                    self._headers[variant[at].id] = result.headers
                    yield variant, result.output if variant[at].for_each is None else [result.output]
                    for other in _with_other_results(self.board, variant, at, result.output):
                        self.tree.append(Attempt(at, variant[at].label, "Its next result", "ok"))
                        yield other, result.output
                    break
                changed = (
                    mended(self.planner, self.board, variant[at], result.message or NOTHING_FOUND)
                    if self.calls < self.budget
                    else None
                )
                if changed is None:
                    break
                variant, move = [*variant[:at], changed, *variant[at + 1 :]], "Other arguments"
            if self.calls >= self.budget:
                return

    def _meant(self, steps: Sequence[Step], at: int, outputs: dict[str, Any]) -> tuple[Step, Scope]:
        meant = as_meant(self.board.head.changed(steps=tuple(steps))).steps
        return meant[at], Scope({step.id: step for step in meant}, outputs, self._inputs, self._headers)

    def _can_try(self, steps: Sequence[Step], at: int, outputs: dict[str, Any]) -> bool:
        """Not with an open question or without its data, nor if it has nothing to do."""
        step, scope = self._meant(steps, at, outputs)
        if any(step.questions()) or set(step.feeders()) - outputs.keys() or set(used_by(step)) - self._inputs.keys():
            return False
        try:
            return scope.applies(step) and (step.for_each is None or bool(scope.items(step)))
        except PlancanvasError as error:
            self.tree.append(Attempt(at, step.label, "As it is", "failed", str(error)))
            return False

    def _label(self, step: Step) -> str:
        return step.title or wording.call_title(self.board.catalog[step.tool], step.arguments)

    def _real(self, steps: Sequence[Step], at: int, outputs: dict[str, Any], move: str) -> Step | None:
        """A loop is tried with its first item."""
        by_id, (step, scope) = {step.id: step for step in steps}, self._meant(steps, at, outputs)
        try:
            item = pointers.MISSING if step.for_each is None else scope.items(step)[0]
            arguments = scope.arguments(step, item, self.board.catalog[step.tool].inputs)
        except PlancanvasError as error:
            self.tree.append(Attempt(at, steps[at].label, move, "failed", str(error)))
            return None
        day = next((day.isoformat() for day in schedule.days_by_step(by_id)[steps[at].id]), None)
        return steps[at].changed(arguments=arguments, starts=day, for_each=None, when=None)

    def _try(self, steps: Sequence[Step], at: int, outputs: dict[str, Any], move: str) -> Result | None:
        if self.planner.cancel.is_set():
            raise Cancelled
        real = self._real(steps, at, outputs, move)
        if real is None or self.calls >= self.budget or (move != "As it is" and forbidden(self.board, [real])):
            return None
        key = pointers.canonical([real.tool, real.arguments, real.pages])
        if key not in self._results:
            self._results[key] = self.call(real)
            self.calls += self._results[key].status != "blocked"
        result = self._results[key]
        works = _works(result, steps, at)
        self.tree.append(
            Attempt(
                at,
                self._label(real),
                move,
                "ok" if works else "failed",
                "" if works else result.message or NOTHING_FOUND,
            )
        )
        return result


def _works(result: Result, steps: Sequence[Step], at: int) -> bool:
    """Finding nothing is no fault in a loop, or in what only a loop or a condition looks at."""
    places = [place for step in steps for place, source in step.sources() if source["$from"] == steps[at].id]
    may_be_empty = steps[at].for_each is not None or (bool(places) and all(place in FLOW for place in places))
    return result.status == "ok" and (may_be_empty or not is_empty(result.output))


def _with_other_results(board: Board, steps: list[Step], at: int, output: Any) -> Iterator[list[Step]]:
    """With the links that take a list's first item moved to the next ones. A result that the user picked stays."""
    for position in range(1, _OTHER_RESULTS + 1 if steps[at].picked is None else 0):
        moved = []
        for step in steps:
            for pointer, reference in step.references():
                path = f"{reference.get('path', '')}/".replace("/0/", f"/{position}/", 1)[:-1]
                free = (
                    reference["$from"] == steps[at].id
                    and not reference.keys() & {"expect", "select", "header"}
                    and not step.is_locked(pointer)
                )
                if free and pointers.get(output, path) is not pointers.MISSING:
                    arguments = pointers.put(step.arguments, pointer, reference | {"path": path})
                    step = with_arguments(step, board.catalog.get(step.tool), arguments)
            moved.append(step)
        if moved != steps:
            yield moved
