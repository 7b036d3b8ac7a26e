"""What a program is told of a board. The HTTP API's description and the MCP tools' schemas are made from these."""

from dataclasses import dataclass

from application.versions import Status, standing_of
from application.workspace import Workspace
from plancanvas.checks.approval import has_valid_approval, is_acknowledged, to_acknowledge
from plancanvas.checks.validate import Finding
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.diff import describe
from store.errands import ErrandState


@dataclass(frozen=True)
class BoardFinding(Finding):
    """Something to know about the plan. An error blocks its approval, and so does a doubt until it is acknowledged."""

    blocks: bool


@dataclass(frozen=True)
class ProposedChange:
    """The commands `accept` and `decline` take its key."""

    key: str
    kind: str
    step: str
    words: str


@dataclass(frozen=True)
class ProposalReport:
    """Changes that wait to be accepted. The notes say what was left out, and why."""

    request: str
    changes: list[ProposedChange]
    notes: list[str]


@dataclass(frozen=True)
class BoardReport:
    """`approved` is of the plan as it stands, `comment` is why a person sent it back, and `url` opens it in the app."""

    id: str
    title: str
    revision: int
    url: str
    findings: list[BoardFinding]
    approved: bool
    proposal: ProposalReport | None
    status: Status
    comment: str | None
    work: ErrandState | None


def link_to(address: str, board_id: str) -> str:
    return f"{address.rstrip('/')}/board?id={board_id}"


def told_findings(board: Board, findings: list[Finding]) -> list[BoardFinding]:
    unseen = {tuple(doubt) for doubt in to_acknowledge(board, findings) if not is_acknowledged(board.head, doubt)}
    return [
        BoardFinding(
            own.level, own.code, own.step, own.message, own.level == "error" or (own.step, own.message) in unseen
        )
        for own in findings
    ]


def told_proposal(board: Board) -> ProposalReport | None:
    if (proposal := board.proposal) is None:
        return None
    changes = [ProposedChange(own.key, own.kind, own.steps[0], describe(board, own)) for own in proposal.changes]
    return ProposalReport(proposal.request, changes, list(proposal.notes))


def report_of(space: Workspace, board_id: str, address: str) -> BoardReport:
    work = space.errands.of(board_id)  # Read first: what it did before it ended is then in the board.
    row, board = space.boards.current(board_id)
    findings = space.findings(board_id, board)
    approved = has_valid_approval(board, findings)
    standing = standing_of(space, board_id, approved=approved)
    return BoardReport(
        id=row.id,
        title=row.name,
        revision=row.revision,
        url=link_to(address, row.id),
        findings=told_findings(board, findings),
        approved=approved and standing.status != "sent_back",
        proposal=told_proposal(board),
        status=standing.status,
        comment=standing.comment,
        work=work,
    )
