"""The goals that each catalog's tools have been used for."""

import json
from collections.abc import Collection, Sequence

from sqlmodel import col, delete, select

from plancanvas.domain.tools.tool import Catalog, Tool, Use
from store.database import Database
from store.tables import UsageRow


def _key(tool: Tool) -> str:
    """What a tool is known by whether or not a clash between catalogs has renamed it."""
    home = f"{tool.http.method} {tool.http.path}" if tool.http else tool.app or ""  # An API's title changes too easily.
    return f"{home}/{tool.original_name or tool.name}"


class Usage:
    def __init__(self, database: Database) -> None:
        self._database = database

    def put(self, shelf_id: str, source: str, label: str, uses: Sequence[Use], catalog: Catalog) -> int:
        """Replaces what came from this source, and returns how many of the goals name a tool of the catalog."""
        keyed = ((use.goal, [_key(catalog[name]) for name in use.tools if name in catalog]) for use in uses)
        goals = [(goal, keys) for goal, keys in keyed if goal and keys]
        if goals:
            row = UsageRow(
                owner=self._database.owner,
                shelf=shelf_id,
                source=source,
                label=label,
                goal_count=len(goals),
                goals=json.dumps(goals),
            )
            with self._database.session(write=True) as session:
                session.merge(row)
        return len(goals)

    def forget(self, shelf_id: str, source: str) -> None:
        with self._database.session(write=True) as session:
            session.exec(delete(UsageRow).filter_by(owner=self._database.owner, shelf=shelf_id, source=source))

    def sources(self, shelf_ids: Collection[str]) -> tuple[tuple[str, str, int, str], ...]:
        """The source, label, number of goals and time of each, newest first. It changes whenever the usage does."""
        query = select(UsageRow.source, UsageRow.label, UsageRow.goal_count, UsageRow.updated_at).where(
            UsageRow.owner == self._database.owner, col(UsageRow.shelf).in_(shelf_ids)
        )
        with self._database.session() as session:
            return tuple((*row,) for row in session.exec(query.order_by(col(UsageRow.updated_at).desc())))

    def uses(self, shelf_ids: Collection[str], catalog: Catalog) -> list[Use]:
        """With the names that the tools have in this catalog."""
        query = select(UsageRow.goals).where(UsageRow.owner == self._database.owner, col(UsageRow.shelf).in_(shelf_ids))
        with self._database.session() as session:
            stored = list(session.exec(query.order_by(col(UsageRow.updated_at))))
        names = {_key(tool): tool.name for tool in reversed(list(catalog.values()))} if stored else {}
        uses = (
            Use(goal, tuple(names[key] for key in keys if key in names))
            for goals in stored
            for goal, keys in json.loads(goals)
        )
        return list(dict.fromkeys(use for use in uses if use.tools))
