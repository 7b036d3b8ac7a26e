"""Runs, the log of events, and the retention that alone lets a log's old rows be deleted."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.String, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "runs",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("board", sa.String, index=True),
        *_texts("owner", "plan", "at"),
    )
    op.create_table(
        "run_steps",
        sa.Column("run", sa.String, sa.ForeignKey("runs.id"), primary_key=True),
        sa.Column("step", sa.String, primary_key=True),
        *_texts("owner", "result"),
    )
    op.create_table(
        "events",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("board", sa.String),
        sa.Column("at", sa.String, nullable=False, index=True),
        *_texts("owner", "kind", "subject", "outcome", "detail"),
        *(sa.Column(name, sa.Float, nullable=False) for name in ("seconds", "cost")),
    )
    op.create_table(
        "retention", sa.Column("owner", sa.String, primary_key=True), sa.Column("days", sa.Integer), *_texts("cutoff")
    )
    if op.get_bind().dialect.name == "sqlite":
        refuse = "BEGIN SELECT RAISE(ABORT, 'The log is append-only.'); END"
        young = "OLD.at >= COALESCE((SELECT cutoff FROM retention WHERE owner = OLD.owner), '')"
        op.execute("DROP TRIGGER exchanges_no_delete")
        op.execute(f"CREATE TRIGGER events_no_update BEFORE UPDATE ON events {refuse}")
        for table in ("exchanges", "events"):
            op.execute(f"CREATE TRIGGER {table}_no_delete BEFORE DELETE ON {table} WHEN {young} {refuse}")
