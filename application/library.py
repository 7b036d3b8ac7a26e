"""One owner's catalogs: the shelf, their indexes as usage has taught them, and their maps."""

import hashlib
import logging
import threading
from collections.abc import Collection, Sequence

from application.jobs import Job, Jobs
from application.trainings import Trainings
from plancanvas.catalog.importing import Imported
from plancanvas.catalog.loading import import_paths, joined, offers_in, travel_catalog
from plancanvas.catalog.offer_sheets import SAMPLE, ReadOffers
from plancanvas.catalog.report import Report
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import UseCatalog
from plancanvas.domain.plans.plan import Plan
from plancanvas.domain.tools.tool import Catalog
from plancanvas.engine import Engine
from plancanvas.errors import Refused
from plancanvas.evaluation.cases import use_of
from plancanvas.layout.land import Land, fitted_land, provisional_land
from plancanvas.models.hub import Progress
from plancanvas.recent import Recent
from plancanvas.retrieval.index import Index
from store.atlas import Atlas
from store.database import Database
from store.shelf import OFFERS, Shelf
from store.usage import Usage

TRAVEL, SAMPLE_OFFERS = "travel", f"{OFFERS}sample"

_IN_MEMORY = 8
_fitting = threading.Lock()


def _hash(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


class Library:
    def __init__(self, database: Database, atlas: Atlas, engine: Engine, jobs: Jobs, common: "Library | None") -> None:
        """`common` has the maps of the catalogs that every user starts with, so that each is drawn only once."""
        self._common = common
        self.shelf, self.usage = Shelf(database, atlas), Usage(database)
        self.trainings = Trainings(engine, jobs, database.owner)
        self._atlas, self._engine, self._jobs = atlas, engine, jobs
        self._joined: Recent[str, Catalog] = Recent(_IN_MEMORY)
        self._taught: Recent[str, Index] = Recent(_IN_MEMORY)
        self._provisional: Recent[str, Land] = Recent(_IN_MEMORY)
        self._land_keys: Recent[str, str] = Recent(_IN_MEMORY)
        self.defaults = [self.shelf.put("Travel", Imported(travel_catalog(), Report()), TRAVEL)]
        """The catalogs of a new board, unless the user chooses others."""
        if files := engine.settings.catalog_files:
            imported = import_paths(files)
            for warning in imported.report.warnings():
                logging.getLogger("plancanvas").warning("%s", warning)
            self.defaults = [self.shelf.put(", ".join(path.name for path in files), imported, _hash(*map(str, files)))]
        self.keep_offers("Sample offers: Lisbon and Porto", offers_in([SAMPLE]), SAMPLE_OFFERS)
        self.default_offers: list[str] = []
        if files := engine.settings.inventory_files:
            name, read = ", ".join(path.name for path in files), offers_in(files)
            self.default_offers = [self.keep_offers(name, read, OFFERS + _hash(*map(str, files)))]

    def keep_offers(self, name: str, read: ReadOffers, shelf_id: str = "") -> str:
        return self.shelf.put(name, Imported(Catalog([], read.inventory), read.report), shelf_id, read.chosen)

    def chosen(self, shelf_ids: Sequence[str]) -> tuple[Catalog, dict[str, str]]:
        """These catalogs as one, and the present version of each."""
        if all(shelf_id.startswith(OFFERS) for shelf_id in shelf_ids):
            raise Refused("Choose at least one catalog of tools.")
        rows = [self.shelf.get(shelf_id) for shelf_id in shelf_ids]
        parts = ((row.name, self._atlas.catalog(row.version)) for row in rows)
        catalog = self._joined.get(_hash(*(row.version for row in rows)), lambda: joined(parts).catalog)
        return catalog, {row.id: row.version for row in rows}

    @property
    def usual(self) -> list[str]:
        """The catalogs and the offers of a new board."""
        return [*self.defaults, *self.default_offers]

    def everything(self) -> list[str]:
        """The usual catalogs and offers, then the other catalogs of tools that the user has imported."""
        imported = (name for name in self.shelf.listing() if name != TRAVEL and not name.startswith(OFFERS))
        return list(dict.fromkeys([*self.usual, *imported]))

    def enough_for(self, names: Collection[str]) -> list[str]:
        """The usual catalogs if they have these tools; or else the one that has, as `everything` names them; or all."""
        usual = self.usual
        if self.chosen(usual)[0].keys() >= set(names):
            return usual
        everything = self.everything()
        known = self.chosen(everything)[0]
        for shelf_id in (own for own in everything if not own.startswith(OFFERS)):
            catalog = self.chosen([shelf_id])[0]
            if all(catalog.get(name) == known[name] for name in names if name in known):
                return usual if shelf_id in usual else [shelf_id]
        return everything

    def suiting(self, plan: Plan, shelf_ids: Sequence[str]) -> list[str]:
        """These catalogs and sheets, unless they lack the plan's tools or offers and others on the shelf have them."""
        sheets = [own for own in shelf_ids if own.startswith(OFFERS)]
        catalogs = [own for own in shelf_ids if own not in sheets]
        names = {step.tool for step in plan.steps if not step.offered}
        offers = {(offer.id, offer.name) for step in plan.steps if (offer := step.offered)}

        def tools_among(others: list[str]) -> int:
            return len(names & self.chosen(others)[0].keys())

        def offers_among(others: list[str]) -> int:
            inventories = (self._atlas.catalog(self.shelf.get(own).version).inventory.by_id for own in others)
            return len(
                {key for found in inventories for key, name in offers if key in found and found[key].name == name}
            )

        if tools_among(catalogs) < len(names):
            catalogs = max(
                catalogs, [own for own in self.enough_for(names) if not own.startswith(OFFERS)], key=tools_among
            )
        if offers:
            sheets = max([sheets, *([own] for own in self.shelf.listing() if own.startswith(OFFERS))], key=offers_among)
        return [*catalogs, *sheets]

    def callable_tools(self, board: Board) -> Catalog:
        """The board's catalogs at its versions, without what an imported plan brought: only these are ever called."""
        parts = ((name, self._atlas.catalog(version)) for name, version in board.sources.items())
        return (
            self._joined.get(_hash(*board.sources.values()), lambda: joined(parts).catalog)
            if board.sources
            else board.catalog
        )

    def outdated(self, board: Board) -> bool:
        return any(self.shelf.get(shelf_id).version != version for shelf_id, version in board.sources.items())

    def change_of(self, board: Board, shelf_ids: Sequence[str], progress: Progress) -> UseCatalog:
        """The command that gives a board these catalogs. Tools that came with an imported plan stay."""
        catalog, sources = self.chosen(shelf_ids)
        former = [self._atlas.catalog(version) for version in board.sources.values()]
        known = {tool.original_name or tool.name for old in former for tool in old.values()}
        own = [
            tool
            for tool in map(board.catalog.get, dict.fromkeys(step.tool for step in board.steps))
            if tool and tool.name not in catalog and (tool.original_name or tool.name) not in known
        ]
        catalog = Catalog([*catalog.values(), *own], catalog.inventory) if own else catalog
        self._engine.index(catalog, progress)
        self._atlas.keep_catalog(catalog)
        same = self._land_key(catalog) == self._land_key(board.catalog)
        return UseCatalog(catalog, sources, board.land if same else self.land(catalog).id)

    def learn(self, board_id: str, board: Board) -> None:
        """Keeps an approved plan as usage, in place of what its board taught before."""
        for shelf_id, version in board.sources.items() if not all(step.offered for step in board.steps) else ():
            theirs = {tool.original_name or tool.name for tool in self._atlas.catalog(version).values()}
            used = Catalog(
                tool
                for tool in map(board.catalog.get, use_of(board.plan).tools)
                if tool and (tool.original_name or tool.name) in theirs
            )
            self.usage.put(shelf_id, f"board/{board_id}", f"Approved plan: {board.goal}", [use_of(board.plan)], used)

    def _lesson_key(self, catalog: Catalog, shelf_ids: Collection[str]) -> str:
        return _hash(catalog.version, self.usage.sources(shelf_ids), self.trainings.finder(shelf_ids))

    def index(self, catalog: Catalog, shelf_ids: Collection[str], progress: Progress = lambda *_: None) -> Index:
        """Waits until it has learnt from all the usage that there is."""

        def taught() -> Index:
            plain = self._engine.index(catalog, progress, self.trainings.finder(shelf_ids))
            return plain.with_usage(self.usage.uses(shelf_ids, catalog), progress)

        return self._taught.get(self._lesson_key(catalog, shelf_ids), taught)

    def prepared(self, catalog: Catalog, shelf_ids: Collection[str]) -> tuple[Index | None, Job | None]:
        """The best index that there is now, and the job, started if need be, that is making a better one."""
        key = self._lesson_key(catalog, shelf_ids)
        if (index := self._taught.peek(key)) is not None:
            return index, None

        def work(job: Job) -> None:
            self.index(catalog, shelf_ids, job.report)
            self._jobs.ensure(f"map/{self._land_key(catalog)}", "Drawing the map", lambda job: self._fit(catalog, job))

        return self._engine.indexed(catalog), self._jobs.ensure(f"index/{key}", "Indexing the tools", work)

    def _land_key(self, catalog: Catalog) -> str:
        """A map outlasts a change of descriptions: it is drawn again only for other tools or another model."""

        def key() -> str:
            names = [OFFERS, *catalog.inventory.by_id] if catalog.inventory else catalog
            return _hash(*names, self._engine.vectors().embedder.name)

        return self._land_keys.get(catalog.version, key)

    def _fit(self, catalog: Catalog, job: Job) -> None:
        if self._common and self._is_common(catalog):
            self._common._fit(catalog, job)
        with _fitting:
            if self.fitted(catalog) is None:
                land = fitted_land(*self._engine.index(catalog).ground, self._engine.settings.cache, job.cancel)
                self._atlas.keep_land(land, self._land_key(catalog))

    def fitted(self, catalog: Catalog) -> Land | None:
        """The catalog's UMAP land, once it is ready."""
        land = self._atlas.fitted(self._land_key(catalog))
        if land is None and self._common and self._is_common(catalog) and (land := self._common.fitted(catalog)):
            self._atlas.keep_land(land, self._land_key(catalog))
        return land

    def _is_common(self, catalog: Catalog) -> bool:
        return self._common is not None and self._common.chosen(self._common.defaults)[0].version == catalog.version

    def land(self, catalog: Catalog) -> Land:
        """The best land that the catalog has, stored."""
        land = self.fitted(catalog) or self._provisional.get(
            self._land_key(catalog), lambda: provisional_land(*self._engine.index(catalog).ground)
        )
        self._atlas.keep_land(land)
        return land


def names_of(library: Library, also: Collection[str] = (), *, offers: bool = False) -> dict[str, str]:
    """A label for each catalog on the shelf, or each sheet of `offers`, and for these even if they are deleted."""
    rows = library.shelf.listing() | {shelf_id: library.shelf.get(shelf_id) for shelf_id in also}
    return {name: f"{row.name} · {row.tool_count:,}" for name, row in rows.items() if name.startswith(OFFERS) == offers}
