"""Boards with their parts and changes, catalogs, lands, and the log of exchanges."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def _text(name: str, *more: Any, nullable: bool = False, **options: Any) -> sa.Column[str]:
    return sa.Column(name, sa.String, *more, nullable=nullable, **options)


def _number(name: str, **options: Any) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, nullable=False, **options)


def upgrade() -> None:
    op.create_table("catalogs", _text("owner", primary_key=True), _text("version", primary_key=True), _text("tools"))
    op.create_table(
        "lands",
        _text("owner", primary_key=True),
        _text("id", primary_key=True),
        _text("fit_of", index=True),
        _text("content"),
    )
    op.create_table(
        "boards",
        _text("id", primary_key=True),
        _text("owner", index=True),
        _text("name"),
        _text("catalog"),
        _number("revision"),
        _text("updated_at"),
        _text("deleted_at", nullable=True),
    )
    op.create_table(
        "parts",
        _number("id", primary_key=True),
        _text("owner"),
        _text("board", sa.ForeignKey("boards.id")),
        _text("key"),
        _text("content", nullable=True),
        _number("revision"),
        _text("author"),
        sa.UniqueConstraint("board", "key", name="one_row_a_part"),
    )
    op.create_table(
        "changes",
        _text("board", sa.ForeignKey("boards.id"), primary_key=True),
        _number("revision", primary_key=True),
        _text("owner"),
        _text("label"),
        _text("batch"),
        _text("parts"),
        sa.Column("undone", sa.Boolean, nullable=False),
    )
    op.create_table(
        "exchanges",
        _number("id", primary_key=True),
        _text("owner"),
        _text("board", nullable=True, index=True),
        *map(_text, ("at", "purpose", "model", "prompt_hash", "reply", "outcome")),
        _number("prompt_tokens"),
        _number("reply_tokens"),
        sa.Column("seconds", sa.Float, nullable=False),
    )
    if op.get_bind().dialect.name == "sqlite":
        for action in ("UPDATE", "DELETE"):
            op.execute(
                f"CREATE TRIGGER exchanges_no_{action.lower()} BEFORE {action} ON exchanges "
                "BEGIN SELECT RAISE(ABORT, 'The log is append-only.'); END"
            )
