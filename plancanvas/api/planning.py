"""The public planner. Models and retrieval are imported only by the calls that need them."""

import functools
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, get_args

from plancanvas.api.plans import log_warning, or_travel, policy_doubts, policy_for
from plancanvas.catalog import loading
from plancanvas.checks.boards import forbidden
from plancanvas.checks.goal import doubts
from plancanvas.checks.policy.language import Policy, parse_policy
from plancanvas.domain.boards.board import Board, Options, checked_text
from plancanvas.domain.boards.changes import Proposal
from plancanvas.domain.boards.commands import AddCandidates, Propose, accepted, apply
from plancanvas.domain.boards.diff import describe
from plancanvas.domain.boards.trip_commands import SetContext
from plancanvas.domain.plans.context import checked_context
from plancanvas.domain.plans.formats import as_meant
from plancanvas.domain.plans.plan import Plan, Step
from plancanvas.domain.tools.tool import Catalog, Use
from plancanvas.domain.trips.terms import Style
from plancanvas.domain.workflows.inputs import checked_inputs
from plancanvas.errors import PlancanvasError
from plancanvas.evaluation import cases
from plancanvas.files import read_bytes
from plancanvas.recent import Recent

if TYPE_CHECKING:
    from plancanvas.models.conversation import Account
    from plancanvas.planner import planner
    from plancanvas.retrieval.index import Index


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
        warn: Callable[[str], None] = log_warning,
        progress: Callable[[str, float | None], None] = lambda *_: None,
        account: "Account | None" = None,
        retriever: str | PathLike[str] | None = None,
    ) -> None:
        from plancanvas.engine import Engine
        from plancanvas.models.conversation import Account
        from plancanvas.settings import Settings

        self._catalog, self._usage = catalog, [Use(goal, tuple(tools)) for goal, tools in usage]
        self._indexes: Recent[str, Index] = Recent(2)
        self._engine = Engine(Settings.load())
        self._retriever = None if retriever is None else Path(retriever).expanduser().absolute()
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

    def plan(
        self, goal: str, *, context: dict[str, Any] | None = None, thrift: float = 0, style: Style | None = None
    ) -> Plan:
        """A linked plan. If no tool fits, it has no steps, and a `note` that says why. A `style` is for offers."""
        from plancanvas.planner.draft import draft

        if not 0 <= thrift <= 1:
            raise PlancanvasError("Thrift must be between 0 and 1.")
        if style not in (None, *get_args(Style)):
            raise PlancanvasError(f"The style must be one of {', '.join(get_args(Style))}.")
        board = replace(self._new(goal, context), options=Options(thrift=thrift))
        revision = _accepted(board, draft(self._for(board.catalog), board, style))
        if not revision.plan.steps:
            return revision.plan.changed(note=" ".join(revision.notes) or "The model proposed no call.")
        for note in dict.fromkeys([*revision.notes, *(own.message for own in doubts(revision.plan, board.catalog))]):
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

    def fill_days(self, plan: Plan, *, allow_hosts: Collection[str] = ()) -> Revision:
        """A trip with places in its days: OpenStreetMap's if hosts are allowed, or else the model's, unverified."""
        from plancanvas.execution.connections import Connections, checked_host
        from plancanvas.execution.places import OpenStreetMap
        from plancanvas.planner.offers.places import fill_days

        settings, board = self._engine.settings, self._of(plan)
        source = OpenStreetMap(Connections.load(settings), list(map(checked_host, allow_hosts)), settings.cache)
        find = source.places_in if allow_hosts or not source.refusal else None
        proposal, spare = fill_days(self._for(board.catalog), board, find)
        return _accepted(apply(board, AddCandidates(spare)), proposal)

    def repair(
        self,
        plan: Plan,
        *,
        allow_hosts: Collection[str] = (),
        budget: int = 20,
        inputs: Mapping[str, Any] | None = None,
    ) -> Revision:
        """The plan with other arguments or tools for the read-only steps that fail. Its notes hold what was tried."""
        from plancanvas.execution.connections import Connections, checked_host
        from plancanvas.execution.trying import Trier
        from plancanvas.planner.repair import Search

        board, hosts = self._of(plan), [checked_host(host) for host in allow_hosts]
        values = checked_inputs(as_meant(plan), board.catalog, inputs) if inputs else {}
        trier = Trier(
            plan,
            or_travel(self._catalog),
            Connections.load(self._engine.settings),
            hosts,
            parse_policy(board.policy),
            inputs=values,
        )
        search = Search(self._for(board.catalog), board, trier.call, budget, inputs=values)
        revision = _accepted(board, search.proposal())
        tree = (
            f"{'  ' * one.depth}{one.move}: {one.label}: {one.outcome}. {one.message}".rstrip() for one in search.tree
        )
        return replace(revision, notes=(*tree, *revision.notes))

    def _new(self, goal: str, context: dict[str, Any] | None) -> Board:
        policy = policy_for(None, self._catalog, self._policy)
        return self._checked(Board.new(goal, or_travel(self._catalog), context, policy.text))

    def _of(self, plan: Plan) -> Board:
        catalog = self._catalog or loading.catalog_for(plan.tools, loading.travel_catalog())
        return self._checked(Board.of(plan, catalog, policy_for(plan, self._catalog, self._policy).text))

    def _checked(self, board: Board) -> Board:
        for doubt in policy_doubts(self._policy, board.catalog):
            self._warn(doubt)
        return board

    def search(self, query: str, count: int = 10, *, classifier: bool = False) -> list[tuple[str, float]]:
        """The names and scores of the best tools for a request, best first. It needs no language model."""
        from plancanvas.retrieval.index import Stages

        if count < 1:
            raise PlancanvasError("The count must be at least 1.")
        query = checked_text(query, "query")
        return self._index(or_travel(self._catalog)).search(query, count, Stages(classifier=classifier))

    def evaluate_retrieval(
        self, path: str | PathLike[str], limit: int | None = None
    ) -> tuple[dict[str, Any], list[dict[str, Any]]]:
        """The metrics for the cases in a file, and what was found for each."""
        from plancanvas.evaluation.retrieval import measure

        read = self._cases(path, limit)
        index = self._index(or_travel(self._catalog))
        if leaked := sum(bool(index.card and index.card.has_seen(case.goal)) for case in read):
            self._warn(f"The retriever was trained on {leaked:,} of the cases, which flatters the figures.")
        measured = measure(index, read, self._progress)
        pairs = zip(read, measured.found, strict=True)
        return measured.metrics, [{"id": case.id, "tools": found, "calls": [], "edges": []} for case, found in pairs]

    def evaluate_planning(
        self,
        path: str | PathLike[str],
        limit: int | None = None,
        *,
        baseline: int = 0,
        allow_hosts: Collection[str] = (),
        earlier: Iterable[dict[str, Any]] = (),
        each: Callable[[dict[str, Any]], None] = lambda _: None,
    ) -> tuple[dict[str, Any], list[dict[str, Any]]]:
        """The metrics for the cases in a file, and a line for each, which `each` is given as soon as it is made.

        The first `baseline` cases are also put to the model in one prompt. Lines in `earlier` are not made again.
        """
        from plancanvas.evaluation.planning import Bench, metrics
        from plancanvas.execution.connections import Connections, checked_host
        from plancanvas.models.conversation import NoMemory

        catalog, hosts = or_travel(self._catalog), [checked_host(host) for host in allow_hosts]
        read, connections = self._cases(path, limit), Connections.load(self._engine.settings)
        account, policy = replace(self._account, memory=NoMemory()), policy_for(None, self._catalog, self._policy)
        model = self._engine.provider.label
        bench = Bench(self._for(catalog, account), account, model, self._usage, policy.text, connections, hosts)
        lines = []
        for line in bench.lines(read, earlier, baseline, self._progress):
            lines.append(line)
            each(line)
        return {"model": model} | metrics(lines), lines

    def judge(self, run: Sequence[dict[str, Any]], other: Sequence[dict[str, Any]] = ()) -> dict[str, Any]:
        """The model's pass rate for the lines of a run, its win rate against another, and whether to trust them."""
        from plancanvas.evaluation.judge import judge

        report = judge(self._for(or_travel(None)), run, other, self._progress)
        return {"judge": self._engine.provider.label} | report

    def _cases(self, path: str | PathLike[str], limit: int | None) -> list[cases.Case]:
        read = cases.read_cases(read_bytes(Path(path)), Path(path).name, or_travel(self._catalog), self._warn)[:limit]
        if leaked := len({case.goal for case in read} & {use.goal for use in self._usage}):
            self._warn(f"{leaked:,} of the cases are in the usage too, which flatters the figures.")
        return read

    def audit(
        self, *, limit: int | None = None, model_probes: bool = False, choices: int = 0, describe: int = 0
    ) -> dict[str, Any]:
        """The catalog's score, gaps, confusions and robustness. Only the last three arguments call for a model."""
        from plancanvas.evaluation import audit, knowledge, model_help

        if limit is not None and limit < 1:
            raise PlancanvasError("The limit must be at least 1.")
        catalog = or_travel(self._catalog)
        write = functools.partial(model_help.written_probes, self._for(catalog)) if model_probes else None
        done = audit.audit(self._index(catalog), self._usage, limit, write, self._progress)
        if done.index.card and any(done.index.card.has_seen(use.goal) for use in self._usage):
            self._warn(audit.INCOMPARABLE)
        report = knowledge.with_knowledge(done, self._progress).to_json()
        if choices:
            report["choices"] = model_help.multiple_choice(self._for(catalog), done, choices, self._progress)
        if describe:
            report["descriptions"] = model_help.better_descriptions(self._for(catalog), done, describe, self._progress)
        return report

    def write_usage(self, limit: int | None = None) -> Iterator[Use]:
        """Goals that the model writes for the tools, or the first `limit` of them, that have no usage."""
        from plancanvas.evaluation.model_help import written_usage

        helper = self._for(or_travel(self._catalog))
        return written_usage(helper, helper.index.unused()[:limit], self._progress)

    def _index(self, catalog: Catalog) -> "Index":
        def taught() -> "Index":
            made = self._engine.index(catalog, self._progress, self._retriever)
            if note := made.training_note():
                self._warn(note)
            return made.with_usage(self._usage, self._progress)

        index = self._indexes.get(catalog.version, taught)
        if self._engine.warning:
            self._warn(self._engine.warning)
        return index

    def _for(self, catalog: Catalog, account: "Account | None" = None) -> "planner.PlannerCore":
        self._engine.provider.start()  # It loads while the catalog is indexed.
        return self._engine.planner(
            self._index(catalog), account or self._account, self._progress, self._warn, threading.Event()
        )


def _accepted(board: Board, proposal: Proposal) -> Revision:
    offered = apply(board, Propose(proposal))
    return Revision(
        accepted(board, proposal).plan, tuple(describe(offered, one) for one in proposal.changes), proposal.notes
    )
