"""One browser tab's view of a board: what it last saw, what is selected, and what it has to tell the user."""

import secrets
from collections.abc import Callable, Sequence

import streamlit as st

from components.appetite import chosen_appetite
from pages.model_work import ModelWork
from pages.running import Running
from pages.workspace import Workspace
from plancanvas.checks.boards import findings_of, forbidden
from plancanvas.domain import graph
from plancanvas.domain.board import Board, Node, Point
from plancanvas.domain.changes import call_key
from plancanvas.domain.commands import AddCandidates, Command
from plancanvas.domain.graph import Link
from plancanvas.errors import PlancanvasError
from plancanvas.execution.runner import Permissions
from plancanvas.planner.lawful import alternative
from plancanvas.retrieval.index import Index
from store.activity import note_event
from store.boards import Author, Snapshot, Stale

INSPECT, PLAN, REFINE, RUN = PANELS = ("Inspect", "Plan", "Refine", "Run")


def tab_name() -> str:
    return str(st.session_state.setdefault("tab-name", secrets.token_hex(6)))


def _checked(board: Board) -> tuple[object, ...]:
    """All that the findings depend on."""
    return board.catalog.version, board.head, board.steps, board.policy


class Tab:
    """The `Desk` that the components work on."""

    board: Board
    snapshot: Snapshot

    def __init__(self, space: Workspace, board_id: str) -> None:
        self.space = space
        self.id = board_id
        self.work = ModelWork(space, board_id, tab_name())
        self.running = Running(space, board_id, tab_name())
        self.selected: tuple[str, ...] = ()
        self.link: Link | None = None
        self.panel = INSPECT
        self.notice = ""
        self._take(space.boards.open(board_id), None)

    def load(self) -> None:
        """Takes the board as it is now. Whatever the user does next is an answer to this revision."""
        self._take(self.space.boards.open(self.id), self.snapshot.board)

    def _take(self, snapshot: Snapshot, earlier: Board | None) -> None:
        self.snapshot = snapshot
        self.name, self.board = self.snapshot.name, self.snapshot.board
        self.land = self.space.atlas.land(self.board.land)
        self._index: Index | None = None
        self.results = self.running.results(self.busy)
        if earlier is None or _checked(earlier) != _checked(self.board):
            self.findings = findings_of(self.board)
        if earlier is not self.board:
            self.forbidden = forbidden(self.board, (node.step for node in self.board.nodes.values()))
        self.selected = tuple(name for name in self.selected if name in self.board.nodes)
        if self.link and self.link not in graph.links(self.board.steps):
            self.link = None
        had, has = (board and board.proposal for board in (earlier, self.board))
        if has and has != had:
            self.panel = REFINE
        elif had and not has and earlier and earlier.steps != self.board.steps:
            self.panel = PLAN

    @property
    def index(self) -> Index:
        catalog = self.board.catalog
        if self._index is None or self._index.catalog.version != catalog.version:
            self._index = self.space.library.prepared(catalog, self.board.sources)[0] or self.space.engine.index(
                catalog
            )
        return self._index

    @property
    def busy(self) -> bool:
        job = self.space.jobs.of(self.id)
        return job is not None and job.running

    @property
    def author(self) -> Author:
        return Author(self.work.author, self.snapshot.revision)

    def attempt(self, command: Command) -> str:
        try:
            self.board = self.space.execute(self.id, command, self.author)
        except Stale as error:
            self.notice = str(error)  # The box that was typed in is about to show the newer value.
        except PlancanvasError as error:
            return str(error)
        return ""

    def do(self, action: Callable[[], object]) -> None:
        """Runs an action, and keeps its refusal, if any, for the page to show."""
        self.dismiss()
        try:
            action()
        except PlancanvasError as error:
            self.notice = str(error)

    def dismiss(self) -> None:
        self.notice = ""
        self.space.jobs.forget(self.id)

    def send(self, command: Command, then: Callable[[], None] | None = None) -> None:
        self.dismiss()
        self.notice = self.attempt(command) or self.notice
        if then and not self.notice:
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
