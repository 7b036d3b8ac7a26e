"""One browser tab's view of a board: what it last saw, what is selected, and what it has to tell the user."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import partial

import streamlit as st

from components.appetite import chosen_appetite
from components.scene import Scene
from pages.jobs import Job
from pages.model_work import ModelWork
from pages.running import Running
from pages.workspace import Workspace
from plancanvas.checks.approval import Approve
from plancanvas.checks.boards import Checker
from plancanvas.domain import graph
from plancanvas.domain.board import Board, Node, Point
from plancanvas.domain.changes import call_key
from plancanvas.domain.commands import AddCandidates, Command
from plancanvas.domain.graph import Link
from plancanvas.domain.itinerary import SetContext
from plancanvas.errors import PlancanvasError
from plancanvas.execution.runner import Permissions
from plancanvas.planner.correct import Correction
from plancanvas.planner.guard.lawful import alternative
from plancanvas.retrieval.index import Index
from store.access import Role, allows
from store.activity import note_event
from store.boards import Snapshot
from store.conflicts import Author, Stale
from store.tables import CommentRow

BRIEF, INSPECT, PLAN, REFINE, RUN = PANELS = ("Brief", "Inspect", "Plan", "Refine", "Run")

_OLD_NEWS = timedelta(minutes=5)


def tab_name() -> str:
    return str(st.session_state.setdefault("tab-name", secrets.token_hex(6)))


@dataclass(frozen=True, eq=False)
class Conflict:
    """A change that waits for the user to choose between it and someone else's."""

    message: str
    answers: tuple[str, str]
    change: Callable[[Author], None]
    asked: Snapshot


class Tab:
    """The `Desk` that the components work on."""

    board: Board
    snapshot: Snapshot

    def __init__(self, space: Workspace, board_id: str) -> None:
        self.space, self.id, self.host = space, board_id, space.host(board_id, "view")
        self.work = ModelWork(space, board_id, tab_name())
        self.running = Running(space, board_id, tab_name(), self.host)
        self.selected: tuple[str, ...] = ()
        self.link: Link | None = None
        self.panel = INSPECT
        self.notice = ""
        self.conflicts: list[Conflict] = []
        self.comments: dict[str, list[CommentRow]] = {}
        self.outdated = False
        self.prompted = True
        """False while the page runs for news rather than for something that the user did."""
        self.checker, self.scene = Checker(), Scene()
        self._index: Index | None = None
        last = self.host.jobs.of(board_id)
        self._dismissed = last if last and not last.running and datetime.now(UTC) - last.started > _OLD_NEWS else None
        self._take(space.boards.open(board_id), None)
        if self.board.goal and not self.board.order and self.panel == INSPECT:
            self.panel = BRIEF

    def load(self) -> None:
        """Takes the board as it is now."""
        self._take(self.space.boards.open(self.id, self.snapshot), self.snapshot)

    def review_catalogs(self) -> None:
        self._index, self.outdated = None, self.host.library.outdated(self.board)

    def _take(self, snapshot: Snapshot, earlier: Snapshot | None) -> None:
        results = self.running.results(self.busy)  # All is read first, so that a failure leaves no half of a change.
        comments = [] if snapshot is earlier else self.space.sharing.comments(self.id)
        self.land = self.host.atlas.land(snapshot.board.land)
        self.snapshot, self.name, self.board, self.results = snapshot, snapshot.name, snapshot.board, results
        if self.prompted:  # News that arrives by itself may have come while the user was typing, and gone unseen.
            self._seen = snapshot
        if snapshot is earlier:
            return
        self.findings, self.forbidden = self.checker.check(self.board)
        self.comments = {}
        for comment in comments:
            self.comments.setdefault(comment.step, []).append(comment)
        self.selected = tuple(name for name in self.selected if name in self.board.nodes)
        if self.link and self.link not in graph.links(self.board.steps):
            self.link = None
        had, has = (own and own.board.proposal for own in (earlier, snapshot))
        if has and has != had and (self.prompted or self.job or self.panel != INSPECT or not self.selected):
            self.panel = REFINE
        elif had and not has and earlier and earlier.board.steps != self.board.steps and self.panel == REFINE:
            self.panel = PLAN

    def may(self, needed: Role) -> bool:
        return allows(self.snapshot.role, needed)

    @property
    def signature(self) -> str:
        return self.space.user.signature if self.space.user.signed_in else ""

    @property
    def job(self) -> Job | None:
        """The board's running job, or its last one until this tab's user has moved on from it."""
        job = self.host.jobs.of(self.id)
        return None if job is self._dismissed else job

    @property
    def index(self) -> Index:
        catalog = self.board.catalog
        if self._index is None or self._index.catalog.version != catalog.version:
            self._index = self.host.library.prepared(catalog, self.board.sources)[0] or self.space.engine.index(catalog)
        return self._index

    @property
    def busy(self) -> bool:
        return (job := self.job) is not None and job.running

    def attempt(self, command: Command) -> str:
        if isinstance(command, SetContext):
            command = replace(command, seen=self.board.head.context or {})

        def change(author: Author) -> None:
            self.board = self.space.execute(self.id, command, author)

        try:
            self._change(change, None if isinstance(command, Approve) else ("Use mine", "Keep theirs"))
        except PlancanvasError as error:
            return str(error)
        return ""

    def travel(self, *, back: bool) -> None:
        step = partial(self.space.boards.undo if back else self.space.boards.redo, self.id)
        self.do(lambda: self._change(step, (f"{'Undo' if back else 'Redo'} it anyway", "Leave it")))

    def _change(
        self, change: Callable[[Author], None], answers: tuple[str, str] | None, asked: Snapshot | None = None
    ) -> None:
        """Without `answers`, a change that is at odds with another's is simply refused.

        `asked` is the board as it was when the user was asked about this change, and chose it.
        """
        self.space.own.changes.count()
        seen = asked or self._seen
        try:
            change(Author(self.work.author, seen.revision, seen.board, insists=asked is not None))
        except Stale as error:
            if answers is None:
                raise
            others = [one for one in self.conflicts if one.message != str(error)]
            self.conflicts = [*others, Conflict(str(error), answers, change, self.space.boards.open(self.id))]

    def settle(self, conflict: Conflict, mine: bool) -> None:
        if mine:
            self.do(lambda: self._change(conflict.change, conflict.answers, conflict.asked))
        if conflict in self.conflicts and not (mine and self.notice):
            self.conflicts.remove(conflict)

    def do(self, action: Callable[[], object]) -> None:
        """Runs an action, and keeps its refusal, if any, for the page to show."""
        self.dismiss()
        try:
            action()
        except PlancanvasError as error:
            self.notice = str(error)

    def dismiss(self) -> None:
        self.notice = ""
        self._dismissed = self._dismissed if self.busy else self.host.jobs.of(self.id)

    def send(self, command: Command, then: Callable[[], None] | None = None) -> None:
        self.dismiss()
        waiting, self.notice = list(self.conflicts), self.attempt(command)
        if then and not self.notice and self.conflicts == waiting:
            then()

    def select(self, names: Sequence[str]) -> None:
        self.selected, self.link = tuple(dict.fromkeys(names)), None
        if names and not (self.panel == REFINE and len(names) > 1):
            self.panel = INSPECT

    def pick(self, link: Link | None) -> None:
        self.selected, self.link, self.panel = (), link, INSPECT

    def explore(self, at: Point, tools: Sequence[str] = ()) -> None:
        self.do(lambda: self.work.explore(at, tools, chosen_appetite().adventure))

    def more_like(self, name: str) -> None:
        self.do(lambda: self.work.more_like(name, chosen_appetite().adventure))

    def draft(self) -> None:
        self.do(self.work.draft)

    def refine(self, instruction: str | None, only_selected: bool) -> None:
        self.do(lambda: self.work.refine(instruction, self.selected if only_selected else None))

    def correct(self, correction: Correction) -> None:
        self.do(lambda: self.work.correct(correction))

    def estimate(self) -> None:
        self.do(self.work.estimate)

    def adapt(self) -> None:
        self.do(self.work.adapt)

    def find_alternative(self, name: str) -> None:
        """Selects an allowed alternative to a forbidden candidate, which is added if it is not on the board."""
        step = alternative(self.index, self.board, self.board.node(name).step, self.forbidden[name])
        if step is None:
            self.notice = "Nothing that the rules allow can take its place."
            return

        def select() -> None:
            self.select([own for own, node in self.board.nodes.items() if call_key(node.step) == call_key(step)][:1])

        self.send(AddCandidates((Node(step=step, origin="varied", need=self.board.node(name).need),)), select)

    def run(self, permissions: Permissions, *, anew: bool = False) -> None:
        self.do(lambda: self.running.run(self.board, permissions, anew=anew))

    def repair(self) -> None:
        self.do(lambda: self.running.repair(self.board))

    def rate(self, what: str, which: str, good: bool) -> None:
        self.do(lambda: note_event(self.space.database, self.id, "rating", what, "good" if good else "bad", which))
