"""What the local user does without a board: the log, runs, evaluations and backups of the command line."""

from collections import Counter
from pathlib import Path

from plancanvas.domain.plans.plan import Plan
from plancanvas.settings import Settings
from store import transfer
from store.activity import note_approval
from store.atlas import Atlas
from store.database import LOCAL_USER, Database, User
from store.evaluations import Evaluations
from store.exchanges import exchange_log
from store.memory import StoredMemory
from store.runs import StoredJournal
from store.sharing import checked_address
from store.tokens import Tokens


def owner_of(address: str) -> str:
    return checked_address(address) if address else LOCAL_USER


class Home:
    def __init__(self, settings: Settings) -> None:
        self._database = Database(settings)
        self.log, self.memory = exchange_log(self._database), StoredMemory(self._database)
        self.evaluations = Evaluations(self._database, Atlas(self._database))

    def note_approval(self, plan: Plan) -> None:
        note_approval(self._database, None, plan)

    def journal(self, plan: Plan, resume: str | None) -> StoredJournal:
        database = self._database
        return StoredJournal.resumed(database, resume, plan) if resume else StoredJournal.new(database, plan)

    def last_run(self, plan: Plan) -> StoredJournal | None:
        return StoredJournal.last_of(self._database, plan)

    def tokens(self, address: str) -> Tokens:
        return Tokens(self._database.acting_as(User(owner_of(address))))

    def back_up(self, file: Path) -> Counter[str]:
        return transfer.back_up(self._database, file)

    def restore(self, file: Path, owner: str, *, signs_in: bool) -> Counter[str]:
        """Where people sign in, what was made without that needs an `owner`."""
        heir = checked_address(owner) if owner else None if signs_in else LOCAL_USER
        return transfer.restore(file, self._database, heir)

    def close(self) -> None:
        self._database.engine.dispose()
