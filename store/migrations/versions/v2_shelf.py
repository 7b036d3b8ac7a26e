"""The shelf of named catalogs, and their usage."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_table(
        "shelf",
        *(sa.Column(name, sa.String, primary_key=True) for name in ("owner", "id")),
        *(sa.Column(name, sa.String, nullable=False) for name in ("name", "imported", "version", "edits", "report")),
        sa.Column("tool_count", sa.Integer, nullable=False),
        sa.Column("updated_at", sa.String, nullable=False),
        sa.Column("deleted_at", sa.String),
    )
    op.create_table(
        "usage",
        *(sa.Column(name, sa.String, primary_key=True) for name in ("owner", "shelf", "source")),
        *(sa.Column(name, sa.String, nullable=False) for name in ("label", "goals", "updated_at")),
        sa.Column("goal_count", sa.Integer, nullable=False),
    )
