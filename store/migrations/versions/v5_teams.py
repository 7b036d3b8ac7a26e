"""Shares, comments, evaluations, who made a change, and the guard on PostgreSQL's logs."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"

_GUARD = """
CREATE FUNCTION guard_log() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'DELETE' AND OLD.at < COALESCE((SELECT cutoff FROM retention WHERE owner = OLD.owner), '') THEN
        RETURN OLD;
    END IF;
    RAISE EXCEPTION 'The log is append-only.';
END $$
"""


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.String, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "shares",
        sa.Column("board", sa.String, sa.ForeignKey("boards.id"), primary_key=True),
        sa.Column("guest", sa.String, primary_key=True, index=True),
        *_texts("role"),
    )
    op.create_table(
        "comments",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("board", sa.String, sa.ForeignKey("boards.id"), nullable=False, index=True),
        *_texts("owner", "name", "step", "text", "at"),
    )
    op.create_table(
        "evaluations",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("owner", sa.String, nullable=False, index=True),
        *_texts("name", "catalog", "at"),
        sa.Column("finished", sa.Boolean, nullable=False),
    )
    op.create_table(
        "evaluation_lines",
        sa.Column("evaluation", sa.String, sa.ForeignKey("evaluations.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        *_texts("content"),
    )
    op.add_column("changes", sa.Column("maker", sa.String))
    op.add_column("runs", sa.Column("alive_until", sa.String))
    op.create_index("parts_by_revision", "parts", ["board", "revision"])
    if op.get_bind().dialect.name == "postgresql":
        op.execute(_GUARD)
        for table in ("exchanges", "events"):
            op.execute(
                f"CREATE TRIGGER guard BEFORE UPDATE OR DELETE ON {table} FOR EACH ROW EXECUTE FUNCTION guard_log()"
            )
