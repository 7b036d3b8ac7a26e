"""The routes that list, make and change boards."""

import asyncio
import time
from dataclasses import dataclass
from typing import Annotated

from fastapi import Query, Response
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException

from application.programs import Program
from application.reports import BoardReport, ProposalReport, link_to, report_of, told_proposal
from server.api.bodies import BoardId, NewBoard, NewCommand, NewProposal
from server.api.gate import Address, Space, routes_for
from server.api.problems import described
from store.shelf import OFFERS

reading, editing = routes_for("read"), routes_for("edit")

_PATIENCE = 50
"""Seconds: less than a proxy usually waits."""


@dataclass(frozen=True)
class Listed:
    id: str
    title: str
    revision: int
    url: str
    owner: str
    updated_at: str


@dataclass(frozen=True)
class Page:
    """`next` is the `cursor` of the following page, or null on the last."""

    boards: list[Listed]
    next: str | None


@dataclass(frozen=True)
class Shelved:
    """A catalog of tools, or a sheet of offers. A new board gets the `usual` ones."""

    id: str
    name: str
    kind: str
    size: int
    usual: bool


@dataclass(frozen=True)
class Catalogs:
    catalogs: list[Shelved]


@reading.get("/catalogs")
def list_catalogs(space: Space) -> Catalogs:
    """List the user's catalogs of tools and sheets of offers."""
    usual = space.library.usual
    return Catalogs(
        [
            Shelved(name, row.name, "offers" if name.startswith(OFFERS) else "tools", row.tool_count, name in usual)
            for name, row in space.library.shelf.listing().items()
        ]
    )


@reading.get("/boards")
def list_boards(
    space: Space,
    address: Address,
    cursor: Annotated[str, Query(description="The `next` of the page before.")] = "",
    limit: Annotated[int, Query(ge=1, le=500)] = 100,
) -> Page:
    """List the user's boards, and those that are shared with them."""
    rows = space.boards.visible(cursor, limit + 1)
    listed = [
        Listed(own.id, own.name, own.revision, link_to(address, own.id), own.owner, own.updated_at) for own in rows
    ]
    return Page(listed[:limit], listed[limit - 1].id if len(listed) > limit else None)


@editing.post("/boards", status_code=201)
def create_board(space: Space, address: Address, body: NewBoard, response: Response) -> BoardReport:
    """Make a board that waits for a person's review. A goal's plan is drafted in the background: watch `work`."""
    if body.plan is not None:
        board_id = Program(space).submit(body.plan, body.note, body.catalogs)
    else:
        board_id = Program(space).draft(body.goal or "", body.context, body.note, body.catalogs)
    response.headers["Location"] = f"{address}/api/v1/boards/{board_id}"
    return report_of(space, board_id, address)


@reading.get("/boards/{board_id}")
def get_board(space: Space, address: Address, board_id: BoardId) -> BoardReport:
    """Get a board's revision, findings, proposal and status."""
    return report_of(space, board_id, address)


@editing.post("/boards/{board_id}/commands")
def send_command(space: Space, address: Address, board_id: BoardId, body: NewCommand) -> BoardReport:
    """Change a board, as a gesture in the app would. It is refused if the same thing has changed since."""
    Program(space).command(board_id, body.base_revision, body.command)
    return report_of(space, board_id, address)


_LATER = {"model": ProposalReport, "description": "The model needs longer: watch the board's `work` and `proposal`."}


@editing.post("/boards/{board_id}/proposals", status_code=201, responses={202: _LATER} | described(502))
async def propose_changes(space: Space, board_id: BoardId, body: NewProposal, response: Response) -> ProposalReport:
    """Propose changes, in place of any that are waiting. The plan stays as it is until they are accepted."""
    if body.plan is not None:
        await run_in_threadpool(Program(space).propose, board_id, body.plan, body.note)
    else:
        job = await run_in_threadpool(Program(space).instruct, board_id, body.instruction or "", body.note)
        deadline = time.monotonic() + _PATIENCE
        while job.running and time.monotonic() < deadline:
            await asyncio.sleep(0.05)
        if job.running:
            response.status_code = 202
            return ProposalReport(body.instruction or "", [], ["The model is still working on it."])
        if job.error or job.cancel.is_set():
            raise HTTPException(502 if job.model_failed else 422, job.error or "A person cancelled it.")
    proposal = await run_in_threadpool(lambda: told_proposal(space.boards.current(board_id)[1]))
    return proposal or ProposalReport("", [], ["A person has dealt with it already."])
