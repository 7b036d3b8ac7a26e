"""Each catalog's last audit."""

import sqlalchemy as sa
from alembic import op

revision = "8"
down_revision = "7"


def upgrade() -> None:
    op.create_table(
        "audits",
        sa.Column("owner", sa.String, primary_key=True),
        sa.Column("shelf", sa.String, primary_key=True),
        sa.Column("catalog", sa.String, nullable=False),
        sa.Column("content", sa.String, nullable=False),
    )
