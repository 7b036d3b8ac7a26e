"""What one replica shares among its users: the database, the models, and each owner's catalogs and jobs."""

import functools
import threading
from dataclasses import dataclass, field

from application.jobs import Jobs
from application.library import Library
from application.rates import CHANGES_A_MINUTE, Rate
from plancanvas.checks.boards import Checker
from plancanvas.engine import Engine
from plancanvas.models.conversation import Account
from plancanvas.planner.repair import Attempt
from plancanvas.planner.warming import warm_up
from plancanvas.recent import Recent
from plancanvas.settings import Settings
from store.activity import Activity
from store.atlas import Atlas
from store.boards import Read
from store.database import LOCAL_USER, Database, User
from store.exchanges import exchange_log

USERS_IN_MEMORY = 500

_BOARDS_IN_MEMORY = 64
_WARM_UP = "warm-up"


@dataclass
class Holdings:
    """One owner's. A guest works with these too, but only on the board that is shared with them."""

    database: Database
    atlas: Atlas
    jobs: Jobs
    library: Library
    trees: Recent[str, list[Attempt]] = field(default_factory=lambda: Recent(50))
    """What each board's latest repair tried."""
    changes: Rate = field(default_factory=lambda: Rate(CHANGES_A_MINUTE, "changes"))


class Service:
    def __init__(self, settings: Settings) -> None:
        self.database = Database(settings)
        self.engine = Engine(settings)
        self.boards_read = Read(_BOARDS_IN_MEMORY)
        self.checkers: Recent[str, Checker] = Recent(_BOARDS_IN_MEMORY)
        """By board, for programs, which keep none of their own between requests."""
        self.plan_texts: Recent[tuple[str, int], str] = Recent(_BOARDS_IN_MEMORY)
        """By board and revision."""
        self._common = self._new(LOCAL_USER, None)
        self._holdings: Recent[str, Holdings] = Recent(USERS_IN_MEMORY)

    def holdings(self, owner: str) -> Holdings:
        if owner == LOCAL_USER:
            return self._common
        return self._holdings.get(owner, lambda: self._new(owner, self._common.library))

    def _new(self, owner: str, common: Library | None) -> Holdings:
        database, jobs = self.database.acting_as(User(owner, operator=False)), Jobs()
        Activity(database).prune()
        atlas = Atlas(database)
        return Holdings(database, atlas, jobs, Library(database, atlas, self.engine, jobs, common))

    def start(self) -> None:
        """Begins, in the background, everything that the first goal would otherwise wait for."""
        self.engine.provider.start()
        library = self._common.library
        catalog, sources = library.chosen(library.defaults)
        library.prepared(catalog, sources)
        if self.engine.provider.endpoint.embedded:  # The badge, and the first job, report what is wrong.
            account = Account(exchange_log(self.database), user=LOCAL_USER)
            self._common.jobs.start(
                _WARM_UP,
                "Warming up",
                lambda job: warm_up(
                    self.engine.planner(library.index(catalog, sources), account, job.report, job.note, job.cancel),
                    lambda: self.engine.provider.queue.lull(job.cancel),
                    self.engine.provider.has_to_read,
                ),
            )

    def is_warming_up(self) -> bool:
        return bool((job := self._common.jobs.of(_WARM_UP)) and job.running)

    def close(self) -> None:
        for holdings in (self._common, *self._holdings.values()):
            holdings.jobs.cancel_all()
        self.engine.close()


_opening = threading.Lock()


def service() -> Service:
    with _opening:
        return _service()


@functools.cache
def _service() -> Service:
    made = Service(Settings.load())
    made.start()
    return made
