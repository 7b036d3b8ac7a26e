"""What all tabs share: the store, the models, the maps and the running jobs."""

import contextlib
import functools
import logging
import threading
from dataclasses import replace

from pages.jobs import Jobs
from plancanvas.catalog.loading import catalog_for, load_catalog
from plancanvas.domain import wording
from plancanvas.domain.board import Board
from plancanvas.domain.commands import Command
from plancanvas.domain.plan import Plan
from plancanvas.domain.tool import Catalog
from plancanvas.engine import Engine
from plancanvas.errors import PlancanvasError
from plancanvas.layout.land import Land, fitted_land, provisional_land
from plancanvas.layout.placing import Placed, Placer
from plancanvas.planner.filling import warm_up
from plancanvas.settings import Settings
from store.atlas import Atlas
from store.boards import Author, Boards
from store.database import Database
from store.exchanges import exchange_log

_log = logging.getLogger("plancanvas")


class Workspace:
    def __init__(self, settings: Settings) -> None:
        self.catalog = load_catalog(settings.catalog_files, _log.warning)
        self.database = Database(settings)
        self.atlas = Atlas(self.database)
        self.boards = Boards(self.database, self.atlas)
        self.engine = Engine(settings)
        self.jobs = Jobs()
        self._closing = threading.Event()

    def start(self) -> None:
        """Begins, in the background, everything that the first goal would otherwise wait for."""
        self.engine.provider.start()
        for work in (self._fit_catalog, self._warm_model):
            threading.Thread(target=work, daemon=True).start()

    def close(self) -> None:
        self._closing.set()
        self.jobs.cancel_all()
        self.engine.close()

    def _fit_catalog(self) -> None:
        try:
            if self.fitted(self.catalog) is None:
                land = fitted_land(
                    self.catalog, self.engine.index(self.catalog).vectors, self.engine.settings.cache, self._closing
                )
                self.atlas.keep_land(land, self._fit_of(self.catalog))
        except PlancanvasError as error:
            _log.log(logging.DEBUG if self._closing.is_set() else logging.WARNING, "%s", error)

    def _warm_model(self) -> None:
        if self.engine.provider.endpoint.embedded:
            with contextlib.suppress(PlancanvasError):  # The badge, and the first job, report what is wrong.
                warm_up(
                    self.engine.planner(
                        self.catalog, exchange_log(self.database), lambda *_: None, _log.warning, self._closing
                    )
                )

    def _fit_of(self, catalog: Catalog) -> str:
        return f"{catalog.version} {self.engine.index(catalog).embedder.name}"

    def fitted(self, catalog: Catalog) -> Land | None:
        """The catalog's UMAP land, once it is ready."""
        return self.atlas.fitted(self._fit_of(catalog))

    def placer(self, catalog: Catalog, land: str) -> Placer:
        index = self.engine.index(catalog)
        return Placer(self.atlas.land(land), index.vectors, index.embedder)

    def create(self, board: Board, name: str) -> str:
        """Stores a new board on the best land that its catalog has."""
        land = self.fitted(board.catalog) or provisional_land(board.catalog, self.engine.index(board.catalog).vectors)
        self.atlas.keep_land(land)
        return self.boards.create(
            wording.clip(name, 60), self.placer(board.catalog, land.id).place(replace(board, land=land.id))
        )

    def import_plan(self, plan: Plan, name: str) -> str:
        return self.create(Board.of(plan, catalog_for(plan, self.catalog)), plan.title or plan.goal or name)

    def execute(self, board_id: str, command: Command, author: Author, batch: str = "") -> Board:
        """Stores a command, with whatever it adds placed on the map."""
        self.engine.index(self.boards.open(board_id).board.catalog)  # Loaded before the database is locked.
        return self.boards.execute(board_id, Placed(command, self.placer), author, batch)


_opening = threading.Lock()


def workspace() -> Workspace:
    with _opening:
        return _workspace()


@functools.cache
def _workspace() -> Workspace:
    made = Workspace(Settings.load())
    made.start()
    return made
