"""Runs the planner over cases. Each case gives one line, from which alone its figures can be made again."""

import hashlib
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import Field, FiniteFloat, ValidationError

from plancanvas.checks.policy.language import parse_policy
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import accepted
from plancanvas.domain.plans.plan import Plan
from plancanvas.domain.tools.arguments import faults
from plancanvas.domain.tools.tool import Catalog, Use
from plancanvas.domain.values import wording
from plancanvas.domain.values.pointers import canonical
from plancanvas.domain.workflows.inputs import used_by
from plancanvas.errors import PlancanvasError
from plancanvas.evaluation.answers import Solution, SolutionCall, answer_of, context_of, expected_of
from plancanvas.evaluation.baseline import one_prompt
from plancanvas.evaluation.cases import Case, catalog_names
from plancanvas.evaluation.scoring import score, summary
from plancanvas.execution.caller import is_bound
from plancanvas.execution.connections import Connections
from plancanvas.execution.journal import Journal, Notepad
from plancanvas.execution.permissions import Permissions
from plancanvas.execution.runner import Runner
from plancanvas.files import decode, parse_json
from plancanvas.models.conversation import Account
from plancanvas.models.hub import Progress
from plancanvas.planner.draft import draft
from plancanvas.planner.planner import PlannerCore, Unusable
from plancanvas.planner.warming import warm_up
from plancanvas.retrieval.index import Index

Line = dict[str, Any]


@dataclass
class Bench:
    planner: PlannerCore
    account: Account
    """The planner's. With a memory of replies, the times and tokens would not be the model's."""
    model: str
    usage: Sequence[Use] = ()
    policy: str = ""
    connections: Connections = field(default_factory=Connections)
    hosts: Collection[str] = ()
    journal: Callable[[], Journal] = Notepad
    """Of the calls that it makes for real, to those hosts and to the MCP servers of its connections."""

    def __post_init__(self) -> None:
        self._catalog = self.planner.index.catalog
        self._named = catalog_names(self._catalog)
        self._setup = _digest(self.model, self._catalog.version, self.usage, self.policy, sorted(self.hosts))

    def lines(
        self, cases: Sequence[Case], earlier: Iterable[Line], baseline: int, progress: Progress
    ) -> Iterator[Line]:
        """A line for each case. One that `earlier` holds for the same case and set-up is not made again."""
        known = {str(line.get("fingerprint")): line for line in earlier}
        warm = False
        for at, case in enumerate(cases):
            progress(f"Planning {wording.count(len(cases), 'case')}", at / len(cases))
            fingerprint = _digest(self._setup, case.id, case.more)
            line = known.get(fingerprint)
            if line is None or (at < baseline and "baseline" not in line):
                if not warm:
                    warm_up(self.planner)
                    warm = True
                line = self._line(case, line, at < baseline) | {"fingerprint": fingerprint}
            yield line

    def _line(self, case: Case, planned: Line | None, baseline: bool) -> Line:
        head = {"id": case.id, "goal": case.goal, "model": self.model}
        try:
            expected, planner = expected_of(case, self._named), self._offered(case)
            board = Board.new(case.goal, planner.index.catalog, context_of(case), self.policy)
        except PlancanvasError as error:
            self.planner.notify(f"Case {case.id} is left unscored. {error}")
            return head | answer_of(()).to_json() | {"scores": {}, "error": str(error)}
        line = planned or head | self._timed(lambda: drafted(planner, board), expected)
        line |= {"expected": expected.to_json()} if expected else {}
        line |= {"candidates": list(board.catalog)} if planner is not self.planner else {}
        if baseline:
            line = line | {"baseline": self._timed(lambda: (one_prompt(planner, board), None), expected)}
        return line

    def _offered(self, case: Case) -> PlannerCore:
        index = offered(self.planner.index, case)
        return self.planner if index is self.planner.index else replace(self.planner, index=index)

    def _timed(self, work: Callable[[], tuple[Solution, Plan | None]], expected: Solution | None) -> Line:
        started, spent = time.monotonic(), self.account.spent
        more: Line = {}
        try:
            answer, plan = work()
        except Unusable as error:
            answer, plan, more = answer_of(()), None, {"error": str(error)}
        scores = score(answer, expected, self._catalog) if expected else {}
        if more and expected and not expected.called:
            scores = dict.fromkeys(scores, 0.0)  # A reply that cannot be read is no decision to call nothing.
        scores |= {"tokens": self.account.spent - spent, "seconds": round(time.monotonic() - started, 2)}
        if calls := (plan.steps if plan else answer.calls):
            valid = [one.tool in self._catalog and not faults(self._catalog[one.tool], one.arguments) for one in calls]
            scores["valid_calls"] = round(sum(valid) / len(valid), 4)
        if plan is not None:
            scores |= self._run(plan)
            more["plan"] = plan.changed(tools=None).to_json()
        return answer.to_json() | {"scores": scores} | more

    def _run(self, plan: Plan) -> dict[str, float]:
        """Only a plan whose tools can all be reached, and only read, is run."""
        tools = [self._catalog[step.tool] for step in plan.steps]
        reachable = all(is_bound(tool) and tool.effect == "read" and (self.hosts or tool.mcp) for tool in tools)
        if not tools or not reachable:
            return {}
        if any(any(step.questions()) or used_by(step) for step in plan.steps):
            return {"run_success": 0.0}
        self.planner.notify("Plans that only read are run against the real services.")
        allowed = Permissions(self.hosts, reads_only=True)
        run = Runner(plan, self._catalog, self.connections, allowed, parse_policy(self.policy), self.journal()).run()
        decided = run.succeeded or any(result.status == "failed" for result in run.steps)
        return {"run_success": float(run.succeeded)} if decided else {}


def drafted(planner: PlannerCore, board: Board) -> tuple[Solution, Plan]:
    proposal = draft(planner, board)
    plan = accepted(board, proposal).plan
    return answer_of(plan.steps), plan.changed(note=" ".join(proposal.notes) or None)


def offered(index: Index, case: Case) -> Index:
    """Of the case's own candidates, if it names any."""
    names = case.more.get("candidates")
    if names is None:
        return index
    if not isinstance(names, list) or not names:
        raise PlancanvasError('Its "candidates" must be a list of names.')
    names = list(map(catalog_names(index.catalog), map(str, names)))
    if unknown := [name for name in names if name not in index.catalog]:
        raise PlancanvasError(f"The catalog lacks its candidate {wording.clip(unknown[0], 64)}.")
    return index.over(Catalog(index.catalog[name] for name in names))


def _digest(*parts: Any) -> str:
    return hashlib.sha256(canonical(parts).encode()).hexdigest()[:16]


class _Outcome(Solution):
    """What the figures and the judge rely on in a line."""

    calls: list[SolutionCall]
    scores: dict[str, FiniteFloat] = Field(default_factory=dict)


class _Line(_Outcome):
    id: str | int
    goal: str
    expected: Solution | None = None
    baseline: _Outcome | None = None


def read_lines(content: bytes, name: str) -> list[Line]:
    """The lines of a run. One that an interruption cut short, which can only be the last, is left out."""
    lines, rows = [], [row for row in decode(content, name).split("\n") if row.strip()]
    for number, row in enumerate(rows, 1):
        try:
            line = parse_json(row, name, number)
            checked = _Line.model_validate(line).to_json()
        except (PlancanvasError, ValidationError):
            if number == len(rows) > 1:
                break
            raise PlancanvasError(f"{name}: line {number} is not one that “eval planning --out” writes.") from None
        lines.append({key: value for key, value in line.items() if value is not None} | _essentials(line, checked))
    if not lines:
        raise PlancanvasError(f"{name} is empty.")
    return lines


def _essentials(line: Line, checked: Line) -> Line:
    return checked | ({"baseline": line["baseline"] | checked["baseline"]} if "baseline" in checked else {})


def metrics(lines: Sequence[Line]) -> dict[str, Any]:
    """Where the baseline was measured, `planner` beside it is over the same cases."""
    found: dict[str, Any] = {
        "cases": len(lines),
        "scored": sum("expected" in line for line in lines),
        "errors": sum("error" in line for line in lines),
        **summary([line["scores"] for line in lines]),
    }
    if paired := [line for line in lines if "baseline" in line]:
        found["baseline"] = {
            "cases": len(paired),
            "one_prompt": summary([line["baseline"]["scores"] for line in paired]),
            "planner": summary([line["scores"] for line in paired]),
        }
    return found


def baseline_of(lines: Sequence[Line]) -> list[Line]:
    """The baseline's answers, as a run of their own."""
    shared = ("id", "goal", "expected", "model")
    return [
        {key: line[key] for key in shared if key in line} | line["baseline"] for line in lines if "baseline" in line
    ]


def passed(line: Line) -> bool | None:
    """Whether the answer has the right tools, links and, as far as the case gives them, arguments."""
    marks = [line["scores"][name] for name in ("node_f1", "edge_f1", "wholly_right") if name in line["scores"]]
    return min(marks) == 1 if marks else None
