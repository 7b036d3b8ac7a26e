"""The hosts that runs and previews may reach. The list is the operator's, and holds for every user."""

from collections.abc import Iterable

from plancanvas.errors import Refused
from plancanvas.execution.connections import checked_host
from store.database import Database, User
from store.presets import Presets


class Hosts:
    def __init__(self, database: Database) -> None:
        self._user, self._kept = database.user, Presets(database.acting_as(User()))

    def listing(self) -> list[str]:
        return list(self._kept.listing("host"))

    def allow(self, hosts: Iterable[str]) -> None:
        self._require_operator()
        for host in hosts:
            self._kept.put("host", checked_host(host), "")

    def forbid(self, host: str) -> None:
        self._require_operator()
        self._kept.delete("host", host)

    def _require_operator(self) -> None:
        if not self._user.operator:
            raise Refused("Only an operator can change which hosts are allowed.")
