"""The append-only log of exchanges with models."""

from dataclasses import asdict, dataclass
from decimal import Decimal

from sqlmodel import select

from plancanvas.models.chat import Exchange, Log
from store.access import reach
from store.database import Database
from store.tables import ExchangeRow


def exchange_log(database: Database, board_id: str | None = None) -> Log:
    def append(exchange: Exchange) -> None:
        with database.session(write=True) as session:
            session.add(
                ExchangeRow(owner=database.owner, program=database.user.program, board=board_id, **asdict(exchange))
            )

    return append


@dataclass(frozen=True)
class Spending:
    read: int
    written: int
    cost: Decimal | None
    """None if any exchange had no price."""


def spending(database: Database, board_id: str) -> Spending:
    """By everyone who has worked on the board."""
    query = select(ExchangeRow.prompt_tokens, ExchangeRow.reply_tokens, ExchangeRow.cost)
    with database.session() as session:
        reach(database, session, board_id)
        rows = list(session.exec(query.filter_by(board=board_id)))
    costs = [cost for read, written, cost in rows if read or written]
    total = None if None in costs else sum((Decimal(cost or 0) for cost in costs), Decimal(0))
    return Spending(sum(row[0] for row in rows), sum(row[1] for row in rows), total)
