"""What a program can do for its user: put a plan before them, change it, propose changes and, if it may, approve."""

import contextlib
import secrets
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from application.commands import command_from
from application.jobs import UNEXPECTED, Job
from application.library import TRAVEL
from application.workspace import Workspace
from plancanvas.catalog.loading import catalog_for, is_about_travel, travel_policy
from plancanvas.checks.approval import Approve
from plancanvas.domain.boards.board import Board, checked_text
from plancanvas.domain.boards.changes import Proposal
from plancanvas.domain.boards.commands import Accept, AddCandidates, Propose, accepted, apply
from plancanvas.domain.plans.plan import Plan
from plancanvas.domain.values import wording
from plancanvas.errors import Cancelled, PlancanvasError, Refused
from plancanvas.planner import draft, refine, suggest, versions
from plancanvas.retrieval.index import Index
from store.conflicts import Author, Stale
from store.errands import LEASE
from store.sharing import checked_comment

_ALTERNATIVES = 24


def _author(seen: int | None = None) -> Author:
    """Each request is an author of its own, as two clients may share a token."""
    return Author(secrets.token_hex(6), seen)


def _noted(note: str) -> str:
    return checked_comment(note) if note.strip() else ""


def _alternatives(index: Index, board: Board) -> AddCandidates:
    nodes = []
    for node in suggest.alternatives(index, board, _ALTERNATIVES):
        with contextlib.suppress(Refused):  # It is as faulty as the step that it varies.
            apply(board, AddCandidates((node,)))
            nodes.append(node)
    return AddCandidates(tuple(nodes))


class Program:
    def __init__(self, space: Workspace) -> None:
        self._space = space

    def board_for(self, plan: Plan, shelf_ids: Sequence[str] = ()) -> Board:
        """Not stored. What only a person can give is dropped, and no tool of the catalogs can be redefined."""
        library = self._space.library
        catalog, sources = library.chosen(shelf_ids or library.enough_for({step.tool for step in plan.steps}))
        catalog = catalog_for((tool for tool in plan.tools if tool.name not in catalog), catalog)
        used = sorted({step.tool for step in plan.steps} & catalog.keys())
        plan = plan.changed(approval=None, acknowledged=None, tools=tuple(catalog[name].for_plan() for name in used))
        travels = TRAVEL in sources and is_about_travel(plan)
        return replace(Board.of(plan, catalog, travel_policy() * travels), sources=sources)

    def submit(self, plan: Plan, note: str = "", shelf_ids: Sequence[str] = ()) -> str:
        """A new board that waits for a review, with alternatives to its steps."""
        space, note = self._space, _noted(note)
        space.own.changes.count()
        board = self.board_for(plan, shelf_ids)
        board = apply(board, _alternatives(space.engine.index(board.catalog), board))
        board_id = space.create(board, board.sources, plan.title or plan.goal or f"A plan from {space.user.program}")
        space.reviews.ask(board_id, board.plan, note)
        return board_id

    def draft(self, goal: str, context: dict[str, Any] | None, note: str = "", shelf_ids: Sequence[str] = ()) -> str:
        """A new board, whose plan the model then drafts. It waits for a review once it has one."""
        space, library, note = self._space, self._space.library, _noted(note)
        space.own.changes.count()
        catalog, sources = library.chosen(shelf_ids or library.usual)
        new = Board.new(goal, catalog, context, travel_policy() * (TRAVEL in sources))
        board_id, batch = space.create(new, sources, new.goal), secrets.token_hex(6)

        def work(job: Job) -> None:
            board = space.boards.current(board_id)[1]
            planner = space.planner(board.catalog, board.sources, job, board_id)
            proposal = draft.draft(planner, board)
            job.report(job.activity, None)
            job.notes += proposal.notes
            offered = space.execute(board_id, Propose(proposal), _author(), batch)
            if not proposal.changes:
                raise Refused(" ".join(["No plan came of the goal.", *proposal.notes]))
            if not offered.order:  # Otherwise a person has begun on it meanwhile, and it stays a proposal.
                board = space.execute(board_id, Accept({own.key for own in proposal.changes}), _author(), batch)
                space.execute(board_id, _alternatives(planner.index, board), _author(), batch)
            space.reviews.ask(board_id, accepted(new, proposal).plan, note)

        self._start(board_id, "Drafting a plan", work)
        return board_id

    def command(self, board_id: str, base_revision: int, written: Any) -> None:
        revision, command = self._space.boards.row(board_id, "edit").revision, command_from(written)
        if base_revision > revision:
            raise Stale(f"The board has no revision {base_revision}. It is at {revision}.")
        self._space.own.changes.count()
        self._space.execute(board_id, command, _author(base_revision))

    def approve(self, board_id: str, revision: int, by: str = "") -> Plan:
        """Where people sign in, the approval is in the user's name; elsewhere in `by`, or else the token's."""
        space, user = self._space, self._space.user
        if (present := space.boards.row(board_id, "approve").revision) != revision:
            raise Stale(f"The board is at revision {present}, not {revision}. Look at it again before you approve it.")
        space.own.changes.count()
        name = by or (user.signature if user.signed_in else user.program or "")
        return space.execute(board_id, Approve(name), _author(revision)).plan

    def propose(self, board_id: str, plan: Plan, note: str = "") -> None:
        space, note = self._space, _noted(note)
        _, board = space.boards.current(board_id, "edit")
        space.own.changes.count()
        request = wording.clip(note, 200) or f"Changes from {space.user.program}"
        proposal = versions.towards(space.engine.index(board.catalog), board, plan, request)
        space.execute(board_id, Propose(proposal), _author())
        if proposal.changes or (note and not board.head.approval):
            space.reviews.ask(board_id, accepted(board, proposal).head.changed(steps=plan.steps), note)

    def instruct(self, board_id: str, instruction: str, note: str = "") -> Job:
        """Has the model work out a proposal."""
        space, instruction, note = self._space, checked_text(instruction, "instruction"), _noted(note)

        def work(job: Job) -> None:
            board = space.boards.current(board_id)[1]
            proposal = refine.refine(space.planner(board.catalog, board.sources, job, board_id), board, instruction)
            job.report(job.activity, None)
            if proposal.budget and not proposal.changes:  # There would be nothing for a person to accept.
                proposal = Proposal(
                    request=proposal.request, notes=("For a budget alone, change the board's context.",)
                )
            space.execute(board_id, Propose(proposal), _author())
            if proposal.changes:
                space.reviews.ask(board_id, accepted(board, proposal).plan, note)

        return self._start(board_id, "Working out the changes", work)

    def _start(self, board_id: str, activity: str, work: Callable[[Job], None]) -> Job:
        errands, ended = self._space.errands, threading.Event()

        def keep_alive() -> None:
            while not ended.wait(LEASE.total_seconds() / 3):
                with contextlib.suppress(PlancanvasError):  # The next beat may reach the database.
                    errands.renew(board_id)

        def recorded(job: Job) -> None:
            threading.Thread(target=keep_alive, daemon=True).start()
            error = UNEXPECTED
            try:
                work(job)
                error = ""
            except PlancanvasError as failure:
                error = "A person cancelled it." if isinstance(failure, Cancelled) else str(failure)
                raise
            finally:
                ended.set()
                errands.end(board_id, error, job.notes)

        errands.begin(board_id, activity)
        try:
            return self._space.host(board_id, "edit").jobs.start(board_id, activity, recorded)
        except PlancanvasError as refusal:
            errands.end(board_id, str(refusal), ())
            raise
