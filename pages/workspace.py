"""What all tabs share: the store, the models, the maps and the running jobs."""

import functools
import threading
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pages.jobs import Job, Jobs
from pages.library import TRAVEL, Library
from plancanvas.catalog.loading import catalog_for, is_about_travel, travel_policy
from plancanvas.checks.approval import Approve
from plancanvas.checks.boards import findings_of
from plancanvas.checks.policy.language import parse_policy
from plancanvas.checks.validate import is_valid
from plancanvas.domain import wording
from plancanvas.domain.board import Board
from plancanvas.domain.commands import Command, Refit
from plancanvas.domain.plan_file import plan_from
from plancanvas.domain.tool import Catalog
from plancanvas.engine import Engine
from plancanvas.exports.board_file import board_file_from, is_board_file
from plancanvas.layout.placing import Placed, Placer
from plancanvas.models.conversation import Account
from plancanvas.planner.copying import warm_up
from plancanvas.planner.planner import Planner
from plancanvas.planner.repair import Attempt
from plancanvas.recent import Recent
from plancanvas.settings import Settings
from store.activity import Activity, note_approval
from store.atlas import Atlas
from store.boards import Author, Boards
from store.database import Database
from store.exchanges import exchange_log, spending
from store.memory import StoredMemory
from store.presets import Presets


class Workspace:
    def __init__(self, settings: Settings) -> None:
        self.database = Database(settings)
        self.atlas = Atlas(self.database)
        self.boards = Boards(self.database, self.atlas)
        self.presets = Presets(self.database)
        self.engine = Engine(settings)
        self.jobs = Jobs()
        self.trees: Recent[str, list[Attempt]] = Recent(50)
        """What each board's latest repair tried."""
        self.library = Library(self.database, self.atlas, self.engine, self.jobs)

    def start(self) -> None:
        """Begins, in the background, everything that the first goal would otherwise wait for."""
        self.engine.provider.start()
        Activity(self.database).prune()
        catalog, sources = self.library.chosen(self.library.defaults)
        self.library.prepared(catalog, sources)
        if self.engine.provider.endpoint.embedded:  # The badge, and the first job, report what is wrong.
            self.jobs.start("warm-up", "Warming up", lambda job: warm_up(self.planner(catalog, sources, job)))

    def close(self) -> None:
        self.jobs.cancel_all()
        self.engine.close()

    def planner(self, catalog: Catalog, shelf_ids: Collection[str], job: Job, board_id: str | None = None) -> Planner:
        activity = job.activity
        index = self.library.index(catalog, shelf_ids, job.report)
        if self.engine.warning:
            job.note(self.engine.warning)
        planner = self.engine.planner(index, self._account(board_id), job.report, job.note, job.cancel)
        job.report(activity, None)
        return planner

    def _account(self, board_id: str | None) -> Account:
        account = Account(
            exchange_log(self.database, board_id), StoredMemory(self.database), self.engine.settings.token_cap
        )
        if board_id:
            own, spent = self.boards.open(board_id).board.options.token_cap, spending(self.database, board_id)
            account.cap, account.spent = account.cap if own is None else own, spent.read + spent.written
        return account

    def placer(self, catalog: Catalog, land: str) -> Placer:
        index = self.engine.index(catalog)
        return Placer(self.atlas.land(land), index.vectors, index.embedder)

    def create(self, board: Board, sources: Mapping[str, str], name: str) -> str:
        """Stores a new board on the best land that its catalog has."""
        land = self.library.land(board.catalog).id
        board = board if board.land == land else Refit(land).run(board)
        board = self.placer(board.catalog, land).place(replace(board, sources=sources))
        board_id = self.boards.create(wording.clip(name, 60), board)
        if board.head.approval and is_valid(findings_of(board)):
            self.library.learn(board_id, board)
        return board_id

    def import_file(self, document: Any, shelf_ids: Sequence[str], name: str) -> str:
        """A plan or a whole board."""
        catalog, sources = self.library.chosen(shelf_ids)
        if is_board_file(document):
            file = board_file_from(document, name)
            parse_policy(file.policy, name)
            return self.create(file.board(catalog_for((*file.tools, *file.plan.tools), catalog)), sources, file.name)
        plan = plan_from(document, name)
        policy = travel_policy() if TRAVEL in sources and is_about_travel(plan) else ""
        return self.create(
            Board.of(plan, catalog_for(plan.tools, catalog), policy), sources, plan.title or plan.goal or name
        )

    def execute(self, board_id: str, command: Command, author: Author, batch: str = "") -> Board:
        """Stores a command, with whatever it adds placed on the map."""
        self.engine.index(self.boards.open(board_id).board.catalog)  # Loaded before the database is locked.
        board = self.boards.execute(board_id, Placed(command, self.placer), author, batch)
        if isinstance(command, Approve):
            note_approval(self.database, board_id, board.plan)
            self.library.learn(board_id, board)
        return board


_opening = threading.Lock()


def workspace() -> Workspace:
    with _opening:
        return _workspace()


@functools.cache
def _workspace() -> Workspace:
    made = Workspace(Settings.load())
    made.start()
    return made
