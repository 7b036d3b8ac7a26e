"""Keeps a tab up to date. A board goes out as named parts, and a part again only when it has changed."""

from datetime import UTC, datetime, timedelta
from typing import Any

from application.jobs import Job
from application.tab import Tab
from application.views import plan
from application.views.brief import brief_view
from application.views.forms import tool_view
from application.views.nodes import land_view, node_view
from application.views.proposal import proposal_view
from application.views.review import review_view
from application.views.run import run_view
from plancanvas.checks.boards import Checker
from plancanvas.domain.boards.board import Board
from plancanvas.planner.suggest import likely_tools
from store.boards import Snapshot

_OLD_NEWS = timedelta(minutes=5)


class Feed:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._checker = tab, Checker()
        self._snapshot: Snapshot | None = None
        self._sent: dict[str, Any] = {}
        self._since = datetime.now(UTC) - _OLD_NEWS
        self.busy = False
        """Whether a job is running, whose progress sends no signal."""

    def news(self) -> dict[str, Any]:
        """The parts that have changed, with None for one that is gone."""
        tab, earlier = self._tab, self._snapshot
        job = self._job_view(tab.job)  # Read first: what a job did before it ended is then in the board.
        self.busy = bool(job and job["running"])
        snapshot = tab.load()
        parts: dict[str, Any] = {"job": job, "run": run_view(tab, self.busy)}
        if snapshot is not earlier:
            parts |= {"head": plan.head_view(tab, snapshot), "comments": plan.comments_view(tab)}
        if earlier is None or snapshot.board is not earlier.board:
            parts |= self._of_board(snapshot.board, earlier.board if earlier else None)
        if snapshot is not earlier:
            approved = bool((parts.get("plan") or self._sent["plan"])["approval"])
            parts["review"] = review_view(tab, snapshot.board, approved=approved)
        if earlier is None or snapshot is earlier or any(self._sent["updates"].values()):
            parts["updates"] = plan.updates_view(tab, snapshot.board)
        news = {name: part for name, part in parts.items() if name not in self._sent or self._sent[name] != part}
        self._snapshot = snapshot
        self._sent |= news
        return news

    def _job_view(self, job: Job | None) -> dict[str, Any] | None:
        if job is None or not (job.running or self.busy or self._sent.get("job") or job.started > self._since):
            return None
        return {
            "running": job.running,
            "id": job.started.isoformat(),
            "activity": job.activity,
            "done": job.done,
            "error": job.error,
            "notes": list(job.notes),
            "text": job.result if isinstance(job.result, str) else "",
        }

    def _of_board(self, board: Board, earlier: Board | None) -> dict[str, Any]:
        tab, land = self._tab, self._tab.host.atlas.land(board.land)
        findings, forbidden = self._checker.check(board)
        parts: dict[str, Any] = {
            "plan": plan.plan_view(board, findings),
            "forbidden": [[name, verdict.reason] for name, verdict in forbidden.items()],
            "context": plan.context_view(board),
            "brief": brief_view(board),
            "proposal": proposal_view(tab, board, land),
        }
        old = earlier.nodes if earlier else {}
        parts |= {f"node/{name}": None for name in old.keys() - board.nodes.keys()}
        if anew := not earlier or (earlier.land, earlier.catalog.version) != (board.land, board.catalog.version):
            lit = likely_tools(tab.index, board.goal) if board.goal else []
            parts |= {"land": land_view(land, board.catalog), "lit": lit}
        changed = {name: node for name, node in board.nodes.items() if anew or old.get(name) is not node}
        fed = (step.id for step in board.steps if changed.keys() & set(step.feeders()))
        for name in [*changed, *fed]:
            node = board.nodes[name]
            parts[f"node/{name}"] = node_view(board, land, node)
            if (key := f"tool/{node.step.tool}") not in parts and (anew or key not in self._sent):
                tool, called = (
                    own.get(node.step.tool) for own in (board.catalog, tab.host.library.callable_tools(board))
                )
                parts[key] = tool_view(tool, called) if tool else None
        if anew:  # A tool that is met later must be sent as it is then.
            self._sent = {key: part for key, part in self._sent.items() if not key.startswith("tool/")}
        return parts
