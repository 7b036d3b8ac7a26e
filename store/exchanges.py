"""The append-only log of exchanges with models."""

from dataclasses import asdict

from plancanvas.models.chat import Exchange, Log
from store.database import Database
from store.tables import ExchangeRow


def exchange_log(database: Database, board_id: str | None = None) -> Log:
    def append(exchange: Exchange) -> None:
        with database.session(write=True) as session:
            session.add(ExchangeRow(owner=database.owner, board=board_id, **asdict(exchange)))

    return append
