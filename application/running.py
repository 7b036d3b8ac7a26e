"""The jobs of a board that call tools for real: a run, a preview, and a repair."""

from dataclasses import dataclass, replace

from application.jobs import Job
from application.service import Holdings
from application.workspace import Workspace
from plancanvas.checks.approval import InvalidPlan
from plancanvas.checks.policy.language import parse_policy
from plancanvas.checks.validate import is_valid, validate
from plancanvas.domain import pointers
from plancanvas.domain.board import Board
from plancanvas.domain.commands import Propose
from plancanvas.domain.runs import Result
from plancanvas.errors import Refused
from plancanvas.execution.connections import Connections
from plancanvas.execution.permissions import Permissions
from plancanvas.execution.runner import Runner
from plancanvas.execution.trying import Trier
from plancanvas.planner.repair import Attempt, Search
from store.conflicts import Author
from store.runs import LoggedNotepad, StoredJournal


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

    def _runner(self, board: Board, permissions: Permissions) -> Runner:
        tools, policy = self.host.library.callable_tools(board), parse_policy(board.policy)
        if not is_valid(findings := validate(board.plan, tools, policy=policy)):
            raise InvalidPlan(findings, "run")
        connections = Connections.load(self.space.engine.settings)
        return Runner(board.plan, tools, connections, replace(permissions, hosts=self.space.hosts.listing()), policy)

    def dry_run(self, board: Board) -> tuple[Result, ...]:
        return self._runner(board, Permissions()).dry_run().steps

    def run(self, board: Board, permissions: Permissions, *, anew: bool) -> None:
        """Of the plan as the user saw it."""
        ready = self._runner(board, permissions)
        if (latest := self.journal()) and latest.alive:
            raise Refused("The plan is being run already. Wait for that run to end.")

        def work(job: Job) -> None:
            journal = (None if anew else self.journal()) or StoredJournal.new(
                self.host.database, board.plan, self.board_id
            )
            runner = replace(ready, journal=journal, cancel=job.cancel, watch=lambda share: setattr(job, "done", share))
            with journal.held():
                steps = runner.run().steps
            for result in steps:
                if (
                    result.status == "blocked"
                    and journal.results().get(result.id, result).message != result.message
                    and not result.waits_for
                ):
                    job.note(f"“{board.label(result.id)}”: {result.message}")

        self._editable().jobs.start(self.board_id, "Running the plan", work)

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
        )

    def preview(self, board: Board, name: str, *, again: bool = False) -> Job:
        """Its result is the step's live output. It is kept for these very arguments, until the user asks again."""
        step = board.node(name).step
        feeding = [[own.tool, own.arguments] for own in board.steps if any(step.references()) and own.id != name]
        same = [step.tool, step.arguments, feeding, self.space.hosts.listing(), board.policy, board.catalog.version]
        key = f"preview/{self.board_id}/{hash(pointers.canonical(same))}"
        job = self.host.jobs.of(key)
        if job is None or (again and not job.running):
            job = self._editable().jobs.start(key, "Asking the service", lambda _: self._trier(board).preview(step))
        return job

    def repair(self, board: Board) -> None:
        def work(job: Job) -> None:
            planner = self.space.planner(board.catalog, board.sources, job, self.board_id)
            search = Search(planner, board, self._trier(board).call)
            self.host.trees.get(self.board_id, list)[:] = []
            search.tree = self.host.trees.get(self.board_id, list)
            self.space.execute(self.board_id, Propose(search.proposal()), Author(self.author))

        self._editable().jobs.start(self.board_id, "Repairing the plan", work)

    def tree(self) -> list[Attempt]:
        """What the latest repair tried."""
        return list(self.host.trees.peek(self.board_id) or ())


def results_of(journal: StoredJournal | None, *, running: bool) -> dict[str, Result]:
    """A step that was left running by a process that is gone says so."""
    if journal is None:
        return {}
    return {name: own if running or journal.alive else own.interrupted() for name, own in journal.results().items()}
