"""Tokens, kept approvals, reviews and errands. Earlier approvals are found in each board's history."""

import contextlib
import json
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

from plancanvas.domain.plans.plan import Plan
from plancanvas.domain.plans.plan_file import digest
from store import splices

revision = "7"
down_revision = "6"


def _texts(*names: str, nullable: bool = False) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.String, nullable=nullable) for name in names]


def _board() -> sa.Column[str]:
    return sa.Column("board", sa.String, sa.ForeignKey("boards.id"), primary_key=True)


def upgrade() -> None:
    for table in ("changes", "events", "exchanges"):
        op.add_column(table, sa.Column("program", sa.String))
    op.create_table(
        "tokens",
        sa.Column("owner", sa.String, primary_key=True),
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("hash", sa.String, nullable=False, unique=True, index=True),
        *_texts("scope", "owner_name", "created_at"),
        *_texts("expires_at", "used_at", nullable=True),
    )
    op.create_table(
        "reviews",
        _board(),
        sa.Column("revision", sa.Integer, nullable=False),
        *_texts("program", "note", "plan", "at"),
        *_texts("comment", nullable=True),
    )
    op.create_table("errands", _board(), *_texts("activity", "error", "notes"), *_texts("alive_until", nullable=True))
    _keep_approvals(
        op.create_table(
            "approvals",
            _board(),
            sa.Column("revision", sa.Integer, primary_key=True),
            *_texts("catalog", "by", "at", "plan"),
            sa.Column("undone", sa.Boolean, nullable=False),
        )
    )


def _rows(query: str, **values: str) -> list[Any]:
    return list(op.get_bind().execute(sa.text(query), values))


def _states(board: str) -> Iterator[tuple[int, bool, dict[str, Any]]]:
    """The board's parts after each approval, also one that is undone, and as it began."""
    present = dict(_rows("SELECT key, content FROM parts WHERE board = :board", board=board))
    changes = _rows("SELECT revision, label, undone, parts FROM changes WHERE board = :board ORDER BY 1", board=board)

    def play(record: str, *, back: bool) -> None:
        for key, own in json.loads(record).items():
            present[key] = splices.replayed(present.get(key), own, back=back)

    for *_, record in (change for change in reversed(changes) if not change.undone):
        play(record, back=True)
    yield 0, False, present
    for number, label, undone, record in changes:
        play(record, back=False)
        if label == "Approve":
            yield number, bool(undone), present


def _keep_approvals(approvals: sa.Table) -> None:
    marked = "SELECT board FROM changes WHERE parts LIKE :mark UNION SELECT board FROM parts WHERE content LIKE :mark"
    for board, first_catalog in _rows(f"SELECT id, catalog FROM boards WHERE id IN ({marked})", mark="%approval%"):
        for number, undone, contents in _states(board):
            parts = {key: json.loads(own) for key, own in contents.items() if own and not key.startswith("node/")}
            if not parts["head"].get("approval"):
                continue
            steps = [json.loads(contents[f"node/{name}"])["step"] for name in parts["order"]]
            written = parts["head"] | ({"tools": parts["tools"]} if "tools" in parts else {}) | {"steps": steps}
            with contextlib.suppress(ValueError):  # An imported plan may hold a number that has no canonical form.
                if (plan := Plan.model_validate(written)).approval and plan.approval.digest == digest(plan):
                    catalog = parts.get("catalog", {}).get("version", first_catalog)
                    facts = {"by": plan.approval.by, "at": plan.approval.at, "plan": json.dumps(plan.to_json())}
                    op.bulk_insert(
                        approvals, [{"board": board, "revision": number, "catalog": catalog, "undone": undone} | facts]
                    )
