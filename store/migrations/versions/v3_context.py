"""Saved profiles and policies, branches, the cache of replies, and the cost of an exchange."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.create_table(
        "presets",
        *(sa.Column(name, sa.String, primary_key=True) for name in ("owner", "kind", "name")),
        sa.Column("content", sa.String, nullable=False),
    )
    op.create_table(
        "memory",
        *(sa.Column(name, sa.String, primary_key=True) for name in ("owner", "key")),
        sa.Column("content", sa.String, nullable=False),
        sa.Column("at", sa.String, nullable=False, index=True),
    )
    op.add_column("boards", sa.Column("family", sa.String))
    op.add_column("exchanges", sa.Column("cost", sa.String))
