"""One browser tab's hold on a board: who is there, and which revisions they have been shown."""

import threading

from application.jobs import Job
from application.model_work import ModelWork
from application.running import Running
from application.workspace import Workspace
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import Command
from plancanvas.recent import Recent
from plancanvas.retrieval.index import Index
from store.access import Role, allows
from store.boards import Snapshot
from store.conflicts import Author

_REVISIONS_KEPT = 50


class Tab:
    def __init__(self, space: Workspace, board_id: str, name: str) -> None:
        self.space, self.id, self.name, self.host = space, board_id, name, space.host(board_id, "view")
        self.work = ModelWork(space, board_id, name)
        self.running = Running(space, board_id, name, self.host)
        self.snapshot = space.boards.open(board_id)
        self._came_at = self.snapshot.revision
        self._shown: Recent[int, Board] = Recent(_REVISIONS_KEPT)
        self._loading = threading.Lock()

    def load(self) -> Snapshot:
        """The board as it is now. Raises if the user may no longer see it."""
        with self._loading:
            self.snapshot = snapshot = self.space.boards.open(self.id, self.snapshot)
        self._shown.get(snapshot.revision, lambda: snapshot.board)
        return snapshot

    @property
    def board(self) -> Board:
        return self.snapshot.board

    def may(self, needed: Role) -> bool:
        return allows(self.snapshot.role, needed)

    @property
    def job(self) -> Job | None:
        return self.host.jobs.of(self.id)

    @property
    def index(self) -> Index:
        """The best that there is now. Usage and trained models come and go while a tab is open."""
        catalog = self.board.catalog
        return self.host.library.prepared(catalog, self.board.sources)[0] or self.space.engine.index(catalog)

    def author(self, base_revision: int, insists: bool = False) -> Author:
        """For one change, which counts against the user's rate."""
        self.space.own.changes.count()
        return Author(self.name, base_revision, self._shown.peek(base_revision), insists, self._came_at)

    def execute(self, command: Command, base_revision: int) -> Board:
        return self.space.execute(self.id, command, self.author(base_revision))
