"""The public functions and classes. Models and retrieval are imported only by the calls that need them."""

import functools
import logging
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from plancanvas.catalog import loading
from plancanvas.checks import approval
from plancanvas.checks import validate as checking
from plancanvas.checks.boards import forbidden
from plancanvas.checks.policy import lint
from plancanvas.checks.policy.language import Policy, parse_policy
from plancanvas.checks.validate import Finding
from plancanvas.domain import plan_file
from plancanvas.domain.arguments import schema_fault
from plancanvas.domain.board import Board, Options, checked_text
from plancanvas.domain.changes import Proposal
from plancanvas.domain.commands import AddCandidates, Offer, accepted, apply
from plancanvas.domain.context import checked_context
from plancanvas.domain.diff import describe
from plancanvas.domain.itinerary import SetContext
from plancanvas.domain.plan import Plan, Step
from plancanvas.domain.tool import Catalog, Tool, Use
from plancanvas.errors import PlancanvasError
from plancanvas.evaluation import cases
from plancanvas.files import decode, read_bytes, read_document
from plancanvas.recent import Recent

if TYPE_CHECKING:
    from plancanvas.models.conversation import Account
    from plancanvas.planner import planner
    from plancanvas.retrieval.index import Index

_warn = logging.getLogger("plancanvas").warning


def load_catalog(*paths: str | PathLike[str], warn: Callable[[str], None] = _warn) -> Catalog:
    """The tools in these files, or the built-in travel catalog if there are none."""
    return loading.load_catalog([Path(path) for path in paths], warn)


def read_usage(
    *paths: str | PathLike[str], catalog: Catalog | None = None, warn: Callable[[str], None] = _warn
) -> list[Use]:
    """The past goals in these files, with their tools by the names that they have in the catalog."""
    files = map(Path, paths)
    return [use for path in files for use in cases.read_usage(read_bytes(path), path.name, _or_travel(catalog), warn)]


def read_plan(path: str | PathLike[str]) -> Plan:
    """The plan in a file."""
    return plan_file.plan_from(read_document(Path(path)), Path(path).name)


def plan_json(plan: Plan) -> str:
    """The text of a plan's file."""
    return plan_file.plan_text(plan)


def read_policy(path: str | PathLike[str]) -> Policy:
    """The policy in a file. A rule that does not parse is an error that names its line."""
    return parse_policy(decode(read_bytes(Path(path)), Path(path).name), Path(path).name)


def validate(plan: Plan, catalog: Catalog | None = None, *, policy: Policy | None = None) -> list[Finding]:
    """What is wrong with a plan. Without a catalog, its own tools come first, then the travel catalog."""
    tools = _or_travel(catalog)
    findings = checking.validate(plan, tools, trust_plan=catalog is None, policy=_policy_for(plan, catalog, policy))
    known = {**tools, **{tool.name: tool for tool in plan.tools if catalog is None and not schema_fault(tool)}}
    return findings + [Finding("warning", "policy", None, doubt) for doubt in _doubts(policy, known)]


def approve(plan: Plan, by: str, catalog: Catalog | None = None, *, policy: Policy | None = None) -> Plan:
    """The plan with its approval. Raises `InvalidPlan` if it has errors."""
    applied = _policy_for(plan, catalog, policy)
    return approval.approve(plan, by, _or_travel(catalog), trust_plan=catalog is None, policy=applied)


def _policy_for(plan: Plan | None, catalog: Catalog | None, given: Policy | None) -> Policy:
    """The travel catalog's own policy comes with it, unless another is given."""
    travel = catalog is None or catalog is loading.travel_catalog()
    return given or parse_policy(
        loading.travel_policy() if travel and (plan is None or loading.is_about_travel(plan)) else ""
    )


def _doubts(policy: Policy | None, tools: Mapping[str, Tool]) -> list[str]:
    return [f"Policy line {line}: {doubt}" for line, doubt in (lint.doubts(policy, tools) if policy else ())]


def _or_travel(catalog: Catalog | None) -> Catalog:
    return loading.travel_catalog() if catalog is None else catalog


@dataclass(frozen=True)
class Revision:
    """A refined plan, with each change in words, and notes on what was left out."""

    plan: Plan
    changes: tuple[str, ...]
    notes: tuple[str, ...]


class Planner:
    """Finds tools, and plans with the model that the settings name. A `with` block stops the embedded model."""

    def __init__(
        self,
        catalog: Catalog | None = None,
        *,
        usage: Iterable[Use] = (),
        policy: Policy | None = None,
        warn: Callable[[str], None] = _warn,
        progress: Callable[[str, float | None], None] = lambda *_: None,
        account: "Account | None" = None,
    ) -> None:
        from plancanvas.engine import Engine
        from plancanvas.models.conversation import Account
        from plancanvas.settings import Settings

        self._catalog, self._usage = catalog, [Use(goal, tuple(tools)) for goal, tools in usage]
        self._indexes: Recent[str, Index] = Recent(2)
        self._engine = Engine(Settings.load())
        self._warn, self._progress, self._policy = warn, progress, policy
        self._account = replace(account or Account(), cap=self._engine.settings.token_cap)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stops the embedded model, if it was started."""
        self._engine.close()

    def suggest(
        self, goal: str, count: int = 24, *, adventure: float = 0.3, context: dict[str, Any] | None = None
    ) -> Iterator[Step]:
        """Up to `count` candidates that the policy allows, each as soon as it is written."""
        from plancanvas.planner.suggest import Appetite, suggest

        if count < 1 or not 0 <= adventure <= 1:
            raise PlancanvasError("The count must be at least 1, and adventure between 0 and 1.")
        board = self._new(goal, context)
        for node in suggest(self._for(board.catalog), board, Appetite(count, adventure)):
            before, board = len(board.nodes), apply(board, AddCandidates((node,)))
            for added in list(board.nodes.values())[before:]:
                if verdict := forbidden(board, [added.step]).get(added.step.id):
                    self._warn(f"“{added.step.label}” was left out. {verdict.reason}")
                else:
                    yield added.step

    def plan(self, goal: str, *, context: dict[str, Any] | None = None, thrift: float = 0) -> Plan:
        """A linked plan. If no tool fits, it has no steps, and a `note` that says why."""
        from plancanvas.planner.draft import draft

        if not 0 <= thrift <= 1:
            raise PlancanvasError("Thrift must be between 0 and 1.")
        board = replace(self._new(goal, context), options=Options(thrift=thrift))
        revision = _accepted(board, draft(self._for(board.catalog), board))
        if not revision.plan.steps:
            return revision.plan.changed(note=" ".join(revision.notes) or "The model proposed no call.")
        for note in revision.notes:
            self._warn(note)
        return revision.plan

    def refine(self, plan: Plan, instruction: str) -> Revision:
        """The plan with every allowed change that the instruction calls for."""
        from plancanvas.planner.refine import refine

        board = self._of(plan)
        return _accepted(board, refine(self._for(board.catalog), board, instruction))

    def adapt(self, plan: Plan, *, context: dict[str, Any] | None = None) -> Revision:
        """The plan with the fewest changes that fit it to its context, or to this one. It needs no language model."""
        from plancanvas.planner.adapting import adapt

        board = self._of(plan)
        board = apply(board, SetContext(checked_context(context or {})))
        return _accepted(board, adapt(self._index(board.catalog), board))

    def _new(self, goal: str, context: dict[str, Any] | None) -> Board:
        policy = _policy_for(None, self._catalog, self._policy)
        return self._checked(Board.new(goal, _or_travel(self._catalog), context, policy.text))

    def _of(self, plan: Plan) -> Board:
        catalog = self._catalog or loading.catalog_for(plan, loading.travel_catalog())
        return self._checked(Board.of(plan, catalog, _policy_for(plan, self._catalog, self._policy).text))

    def _checked(self, board: Board) -> Board:
        for doubt in _doubts(self._policy, board.catalog):
            self._warn(doubt)
        return board

    def search(self, query: str, count: int = 10, *, classifier: bool = False) -> list[tuple[str, float]]:
        """The names and scores of the best tools for a request, best first. It needs no language model."""
        from plancanvas.retrieval.index import Stages

        if count < 1:
            raise PlancanvasError("The count must be at least 1.")
        query = checked_text(query, "query")
        return self._index(_or_travel(self._catalog)).search(query, count, Stages(classifier=classifier))

    def evaluate_retrieval(
        self, path: str | PathLike[str], limit: int | None = None
    ) -> tuple[dict[str, Any], list[dict[str, Any]]]:
        """The metrics for the cases in a file, and what was found for each."""
        from plancanvas.evaluation.retrieval import measure

        catalog = _or_travel(self._catalog)
        read = cases.read_cases(read_bytes(Path(path)), Path(path).name, catalog, self._warn)[:limit]
        if leaked := len({case.goal for case in read} & {use.goal for use in self._usage}):
            self._warn(f"{leaked:,} of the cases are in the usage too, which flatters the figures.")
        measured = measure(self._index(catalog), read, self._progress)
        pairs = zip(read, measured.found, strict=True)
        return measured.metrics, [{"id": case.id, "tools": found, "calls": [], "edges": []} for case, found in pairs]

    def audit(
        self, *, limit: int | None = None, model_probes: bool = False, choices: int = 0, describe: int = 0
    ) -> dict[str, Any]:
        """The catalog's score, gaps, confusions and robustness. Only the last three arguments call for a model."""
        from plancanvas.evaluation import audit, model_help

        if limit is not None and limit < 1:
            raise PlancanvasError("The limit must be at least 1.")
        catalog = _or_travel(self._catalog)
        write = functools.partial(model_help.written_probes, self._for(catalog)) if model_probes else None
        done = audit.audit(self._index(catalog), self._usage, limit, write, self._progress)
        report = done.to_json()
        if choices:
            report["choices"] = model_help.multiple_choice(self._for(catalog), done, choices, self._progress)
        if describe:
            report["descriptions"] = model_help.better_descriptions(self._for(catalog), done, describe, self._progress)
        return report

    def write_usage(self, limit: int | None = None) -> Iterator[Use]:
        """Goals that the model writes for the tools, or the first `limit` of them, that have no usage."""
        from plancanvas.evaluation.model_help import written_usage

        helper = self._for(_or_travel(self._catalog))
        return written_usage(helper, helper.index.unused()[:limit], self._progress)

    def _index(self, catalog: Catalog) -> "Index":
        index = self._indexes.get(
            catalog.version, lambda: self._engine.index(catalog, self._progress).with_usage(self._usage, self._progress)
        )
        if self._engine.warning:
            self._warn(self._engine.warning)
        return index

    def _for(self, catalog: Catalog) -> "planner.Planner":
        self._engine.provider.start()  # It loads while the catalog is indexed.
        return self._engine.planner(self._index(catalog), self._account, self._progress, self._warn, threading.Event())


def _accepted(board: Board, proposal: Proposal) -> Revision:
    offered = apply(board, Offer(proposal))
    return Revision(
        accepted(board, proposal).plan, tuple(describe(offered, one) for one in proposal.changes), proposal.notes
    )
