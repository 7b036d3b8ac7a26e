"""When each change to a board was made."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.add_column("changes", sa.Column("at", sa.String))
