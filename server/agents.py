"""The MCP server: an agent finds tools, checks a plan, puts it before a person, and reads what they decided."""

import contextlib
import json
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Any

import anyio
from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from application.address import last_address
from application.programs import Program
from application.reports import (
    BoardFinding,
    ProposalReport,
    link_to,
    report_of,
    told_findings,
    told_proposal,
)
from application.service import Service
from application.versions import Status, standing_of
from application.workspace import Workspace
from plancanvas.checks.approval import has_valid_approval
from plancanvas.checks.boards import findings_of
from plancanvas.checks.validate import is_valid
from plancanvas.domain.boards.board import checked_text
from plancanvas.domain.plans.differences import differences
from plancanvas.domain.plans.plan import Plan
from plancanvas.domain.plans.plan_file import plan_from
from plancanvas.domain.values import wording
from plancanvas.errors import PlancanvasError
from plancanvas.files import parse_json
from plancanvas.planner.whole.shortlist import described, shortlist
from store.database import User

_INSTRUCTIONS = """Plancanvas puts a plan of tool calls before a person, who edits and approves it or sends it back.
Find tools with search_tools, check a plan with validate_plan, hand it over with propose_plan, and show the person its
url. Then get_plan tells you what they decided. Act only on the plan that it gives with "approved": true, as they may
have changed yours. You can neither approve a plan nor run one here."""

_PLAN = """{"format": "plancanvas/1", "goal": "what the person asked for", "steps": [{"id": "find", "tool": NAME,
"arguments": {...}, "why": "a sentence"}]}. An argument may be {"$from": "find", "path": "/items/0/id"}, a JSON Pointer
into an earlier step's output, or {"$ask": "a question"} for what only the person knows: never guess an id or a name.
"after": [ids] orders steps that share no data. With "format": "plancanvas/2", a reference may have "select" (JMESPath)
in place of "path", and a step may have "for_each": a reference to a list, whose items its arguments take as {"$item":
"/id"}; "when": a reference, and the step is skipped if that is false or empty; and "pages", as search_tools gives
it."""

_Plan = Annotated[dict[str, Any], Field(description=" ".join(_PLAN.split()))]
_READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
_ADDS = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=False)


@dataclass(frozen=True)
class Found:
    tools: list[dict[str, Any]]


@dataclass(frozen=True)
class Checked:
    valid: bool
    findings: list[BoardFinding]


@dataclass(frozen=True)
class Proposed:
    board: str
    url: str
    findings: list[BoardFinding]
    proposal: ProposalReport | None


@dataclass(frozen=True)
class Outcome:
    approved: bool
    status: Status
    comment: str | None
    changes: list[str]
    step_comments: list[dict[str, str]]
    findings: list[BoardFinding]
    proposal: ProposalReport | None
    url: str
    plan: dict[str, Any]


@contextlib.contextmanager
def _in_words() -> Iterator[None]:
    try:
        yield
    except PlancanvasError as error:
        raise ToolError(str(error)) from None


def _read(written: dict[str, Any]) -> Plan:
    """An agent has the catalogs' tools, and none of its own making."""
    return plan_from(parse_json(json.dumps(written | {"tools": []}), "The plan"), "The plan")


def _outcome(space: Workspace, board_id: str) -> Outcome:
    _, board = space.boards.current(board_id)
    findings = space.findings(board_id, board)
    standing = standing_of(space, board_id, approved=has_valid_approval(board, findings))
    undecided = board.proposal and board.proposal.changes
    asked_for = (None if undecided else standing.asked_for) or board.plan
    return Outcome(
        approved=standing.status == "approved",
        status=standing.status,
        comment=standing.comment,
        changes=[own.words for own in differences(asked_for, board.plan, board.catalog)],
        step_comments=[own.model_dump(include={"step", "text"}) for own in space.sharing.comments(board_id)],
        findings=told_findings(board, findings),
        proposal=told_proposal(board),
        url=link_to(last_address(space.engine.settings), board_id),
        plan=(board.plan if standing.status == "approved" else board.plan.changed(approval=None)).to_json(),
    )


def agent_server(shared: Service, owner: str) -> MCPServer:
    """Its scope is "edit", so the store itself would refuse it an approval."""
    server = MCPServer("plancanvas", instructions=_INSTRUCTIONS, log_level="WARNING")
    user = User(owner, operator=False, program="an agent", scope="edit")
    space = Workspace(shared, user)

    @server.tool(annotations=_READS)
    def search_tools(query: str, limit: Annotated[int, Field(ge=1, le=50)] = 8) -> Found:
        """Find the person's tools for one job, said in plain words, the best first.

        Each comes with what it `takes`, the pointers that it `gives`, and whether it reads or writes. Tools that look
        up an id for one of them, or act on its results, come along.
        """
        with _in_words():
            catalog, sources = space.library.chosen(space.library.everything())
            names = shortlist(space.library.index(catalog, sources), checked_text(query, "query"), limit)
            return Found([described(catalog[name]) for name in names])

    @server.tool(annotations=_READS)
    def validate_plan(plan: _Plan) -> Checked:
        """Check a plan's arguments, links, times and rules. Nothing is stored.

        Mend each error, except one of the code "open": that is a question, which the person can answer.
        """
        with _in_words():
            board = Program(space).board_for(_read(plan))
            return Checked(is_valid(findings := findings_of(board)), told_findings(board, findings))

    @server.tool(annotations=_ADDS)
    def propose_plan(
        plan: _Plan,
        context: Context,
        note: Annotated[str, Field(description="For the person: what you assumed, or what you changed.")] = "",
        board: Annotated[str, Field(description="To revise a plan that you proposed before: its board.")] = "",
    ) -> Proposed:
        """Put a plan before the person, and get the url to show them.

        To revise one, start from the plan that get_plan gives and keep its step ids. The person then accepts or rejects
        each change; the `proposal` lists them, and its notes say what a lock or a rule kept out.
        """
        sent = (context.request_context.params or {}).get("arguments", {})
        if unknown := sent.keys() - {"plan", "note", "board"}:  # A misspelt "board" would make a second one.
            raise ToolError(f"There is no argument {min(unknown)}. It takes plan, note and board.")
        client = context.session.client_params
        name = wording.clip(client.client_info.title or client.client_info.name, 40) if client else ""
        with _in_words():
            own = Workspace(shared, replace(user, program=f"the agent {name}" if name else user.program))
            if board:
                Program(own).propose(board, _read(plan), note)
            board = board or Program(own).submit(_read(plan), note)
            report = report_of(own, board, last_address(shared.engine.settings))
            return Proposed(board, report.url, report.findings, report.proposal)

    @server.tool(annotations=_READS)
    async def get_plan(
        board: str, wait: Annotated[int, Field(ge=0, le=50, description="Seconds to wait for the person.")] = 0
    ) -> Outcome:
        """Read what the person decided, and the plan as it stands.

        The status is "waiting", "sent_back" with their comment, "approved", or "changed" if they edited it after
        approving. `changes` says how the plan differs from what you proposed, once your `proposal` is decided.
        """
        deadline = time.monotonic() + wait
        with _in_words():
            while True:
                outcome = await anyio.to_thread.run_sync(_outcome, space, board)
                if outcome.status != "waiting" or time.monotonic() >= deadline:
                    return outcome
                await anyio.sleep(0.5)

    return server
