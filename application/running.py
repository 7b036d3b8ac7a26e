"""The jobs of a board that call tools for real: a run, a preview, and a repair."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

from application.jobs import Job
from application.service import Holdings
from application.workspace import Workspace
from plancanvas.checks.approval import InvalidPlan
from plancanvas.checks.policy.language import parse_policy
from plancanvas.checks.validate import is_valid, validate
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import Propose
from plancanvas.domain.plans.formats import as_meant
from plancanvas.domain.plans.runs import Result, hashes_of, short_hash
from plancanvas.domain.workflows import inputs
from plancanvas.errors import Refused
from plancanvas.execution.books import Books
from plancanvas.execution.connections import Connections
from plancanvas.execution.journal import Notepad
from plancanvas.execution.permissions import Permissions
from plancanvas.execution.runner import Runner
from plancanvas.execution.trying import Trier
from plancanvas.planner.repair import Attempt, Search
from store.conflicts import Author
from store.runs import LoggedNotepad, StoredJournal

_LIVE_FOR = timedelta(minutes=10)


@dataclass(frozen=True)
class Running:
    space: Workspace
    board_id: str
    author: str
    host: Holdings
    """A board's runs are its owner's, so that no write is repeated by someone who did not see it made."""

    def _editable(self) -> Holdings:
        return self.space.host(self.board_id, "edit")

    def journal(self) -> StoredJournal | None:
        """Of the board's latest run."""
        return StoredJournal.of_board(self.host.database, self.board_id)

    def _runner(
        self, board: Board, permissions: Permissions, typed: Mapping[str, str], kept: Mapping[str, Any]
    ) -> Runner:
        tools, policy = self.host.library.callable_tools(board), parse_policy(board.policy)
        if not is_valid(findings := validate(board.plan, tools, policy=policy)):
            raise InvalidPlan(findings, "run")
        connections, plan = Connections.load(self.space.engine.settings), as_meant(board.plan)
        given = dict(kept) | inputs.typed(plan, {name: text for name, text in typed.items() if text.strip()})
        given = {name: value for name, value in given.items() if name in inputs.form_of(plan).inputs.properties}
        allowed = replace(permissions, hosts=self.space.hosts.listing())
        return Runner(board.plan, tools, connections, allowed, policy, inputs=inputs.checked_inputs(plan, tools, given))

    def dry_run(self, board: Board, typed: Mapping[str, str], *, anew: bool) -> tuple[Result, ...]:
        latest = None if anew else self.journal()
        runner = self._runner(board, Permissions(), typed, latest.inputs() if latest else {})
        return replace(runner, journal=latest or Notepad()).dry_run().steps

    def _at_rest(self) -> StoredJournal | None:
        job, latest = self._editable().jobs.of(self.board_id), self.journal()
        if (latest and latest.alive) or (job and job.running):
            raise Refused("Work on this plan is going on. Wait for it to end.")
        return latest

    def settle(self, name: str, stamp: str, *, done: bool, output: Any) -> None:
        """Says what became of a write that is in doubt, as the user saw it."""
        if (latest := self._at_rest()) is None:
            raise Refused("There is no run.")
        with latest.held():
            books = Books(latest)
            if name not in books.latest or books.latest[name].stamp != stamp:
                raise Refused("That has been answered already.")
            outputs = {} if output is None else {name: output}
            books.take_answers(Permissions(done=[name] * done, repeat=[name] * (not done), outputs=outputs))

    def run(self, board: Board, permissions: Permissions, typed: Mapping[str, str], *, anew: bool) -> None:
        """Of the plan as the user saw it."""
        latest = self._at_rest()
        if anew and latest and any(own.is_in_doubt for own in latest.results().values()):
            raise Refused("A write of the last run may have been carried out. Say whether it was before a new run.")
        resumed = None if anew else latest
        ready = self._runner(board, permissions, typed, resumed.inputs() if resumed else {})

        def work(job: Job) -> None:
            journal = resumed or StoredJournal.new(self.host.database, board.plan, self.board_id)
            runner = replace(ready, journal=journal, cancel=job.cancel, watch=partial(_report, job, board))
            with journal.held():
                steps = runner.run().steps
            recorded = journal.results()
            for result in steps:
                if (
                    result.status == "blocked"
                    and recorded.get(result.id, result).message != result.message
                    and not result.waits_for
                ):
                    job.note(f"“{board.label(result.id)}”: {result.message}")

        self._editable().jobs.start(self.board_id, "Running the plan", work)

    def last_inputs(self, board: Board) -> dict[str, Any]:
        """For those that have no default."""
        latest = self.journal() if board.head.inputs else None
        usual = inputs.defaults_of(board.head)
        return {name: value for name, value in latest.inputs().items() if name not in usual} if latest else {}

    def _trier(self, board: Board) -> Trier:
        connections, journal = (
            Connections.load(self.space.engine.settings),
            LoggedNotepad(self.space.database, self.board_id),
        )
        return Trier(
            board.plan,
            self.host.library.callable_tools(board),
            connections,
            self.space.hosts.listing(),
            parse_policy(board.policy),
            journal,
            self.last_inputs(board),
        )

    def previewed(self, board: Board, name: str) -> Job | None:
        """The step's preview, if one has been asked for since the plan, or the world by a run, last changed."""
        job = self.host.jobs.of(self._preview_key(board, name))
        return job if job and (job.running or datetime.now(UTC) - job.started < _LIVE_FOR) else None

    def _preview_key(self, board: Board, name: str) -> str:
        own, latest = hashes_of([*board.steps, board.node(name).step])[name], self.journal()
        same = (own, board.head.inputs, self.space.hosts.listing(), board.policy, board.catalog.version)
        return f"preview/{self.board_id}/{short_hash(*same, latest and [latest.id, latest.writes()])}"

    def preview(self, board: Board, name: str, *, again: bool = False) -> Job:
        """Its result is the step's live output."""
        step, job = board.node(name).step, self.previewed(board, name)
        if job is None or (again and not job.running):
            key = self._preview_key(board, name)
            job = self._editable().jobs.start(key, "Asking the service", lambda _: self._trier(board).preview(step))
        return job

    def repair(self, board: Board) -> None:
        def work(job: Job) -> None:
            planner = self.space.planner(board.catalog, board.sources, job, self.board_id)
            search = Search(planner, board, self._trier(board).call, inputs=self.last_inputs(board))
            self.host.trees.get(self.board_id, list)[:] = []
            search.tree = self.host.trees.get(self.board_id, list)
            self.space.execute(self.board_id, Propose(search.proposal()), Author(self.author))

        self._editable().jobs.start(self.board_id, "Repairing the plan", work)

    def tree(self) -> list[Attempt]:
        """What the latest repair tried."""
        return list(self.host.trees.peek(self.board_id) or ())


def _report(job: Job, board: Board, latest: Mapping[str, Result]) -> None:
    own = [latest[name] for name in board.order if name in latest]
    job.activity, job.done = "Running the plan", sum(result.is_settled for result in own) / max(1, len(board.order))
    for loop in (result for result in own if result.items and result.status == "running"):
        ended = min(len(loop.items), sum(item.of == loop.id for item in latest.values()))
        job.activity, job.done = f"Item {ended:,} of {len(loop.items):,}", ended / len(loop.items)


def results_of(journal: StoredJournal | None, *, running: bool) -> dict[str, Result]:
    """A step that was left running by a process that is gone says so."""
    if journal is None:
        return {}
    return {name: own if running or journal.alive else own.interrupted() for name, own in journal.results().items()}
