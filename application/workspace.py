"""What one user can reach: their own things, and the boards that are shared with them."""

import functools
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from application.jobs import Job
from application.library import TRAVEL
from application.service import USERS_IN_MEMORY, Holdings, Service, service
from plancanvas.catalog.loading import catalog_for, is_about_travel, travel_policy
from plancanvas.checks.approval import Acknowledge, Approve, has_valid_approval
from plancanvas.checks.boards import Checker, findings_of
from plancanvas.checks.policy.language import parse_policy
from plancanvas.checks.validate import Finding
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import Command, Decline, Dismiss, Refit
from plancanvas.domain.plans.plan_file import plan_from
from plancanvas.domain.tools.tool import Catalog
from plancanvas.domain.values import wording
from plancanvas.evaluation.answers import case_of
from plancanvas.exports.board_file import board_file_from, is_board_file
from plancanvas.layout.placing import Placed, Placer
from plancanvas.models.conversation import Account
from plancanvas.models.provider import Provider
from plancanvas.planner.planner import PlannerCore
from plancanvas.recent import Recent
from store.access import Role, require_scope
from store.activity import note_approval
from store.approvals import Approvals
from store.atlas import Atlas
from store.boards import Boards
from store.conflicts import Author
from store.database import User
from store.errands import Errands
from store.evaluations import Evaluations
from store.exchanges import exchange_log, spending
from store.hosts import Hosts
from store.memory import StoredMemory
from store.presets import Presets
from store.reviews import Reviews
from store.sharing import Sharing
from store.tokens import Tokens


class Workspace:
    def __init__(self, shared: Service, user: User) -> None:
        self._service, self.user, self.engine = shared, user, shared.engine
        self.database = shared.database.acting_as(user)
        self.plan_texts = shared.plan_texts
        self.own = shared.holdings(user.id)
        self.atlas, self.library, self.jobs = self.own.atlas, self.own.library, self.own.jobs
        self.boards = Boards(self.database, self.atlas, lambda owner: shared.holdings(owner).atlas, shared.boards_read)
        self.approvals, self.reviews = Approvals(self.database), Reviews(self.database)
        self.errands, self.tokens = Errands(self.database), Tokens(self.database)
        self.sharing, self.presets, self.hosts = Sharing(self.database), Presets(self.database), Hosts(self.database)
        self.evaluations = Evaluations(self.database, self.atlas)

    def provider_for(self, shelf_ids: Collection[str]) -> Provider:
        """The model that plans over these catalogs: one that this user has trained on them, or else everybody's."""
        tuned = self.library.trainings.planner(shelf_ids)
        return self.engine.tuned(tuned) if tuned else self.engine.provider

    def own_planners(self) -> dict[str, Provider]:
        """This user's adopted planners, by the names of their catalogs."""
        return {own.name: self.engine.tuned(own.result) for own in self.library.trainings.planners()}

    def host(self, board_id: str, needed: Role) -> Holdings:
        """The holdings of the board's owner, for a user who has that right to the board."""
        return self._service.holdings(self.boards.row(board_id, needed).owner)

    def findings(self, board_id: str, board: Board) -> list[Finding]:
        return self._service.checkers.get(board_id, Checker).check(board)[0]

    def planner(
        self, catalog: Catalog, shelf_ids: Collection[str], job: Job, board_id: str | None = None
    ) -> PlannerCore:
        activity, host = job.activity, self.host(board_id, "edit") if board_id else self.own
        index = host.library.index(catalog, shelf_ids, job.report)
        if self.engine.warning:
            job.note(self.engine.warning)
        provider = self.provider_for(shelf_ids if board_id else ())  # A trained one has learnt nothing but plans.
        planner = self.engine.planner(index, self.account(board_id), job.report, job.note, job.cancel, provider)
        job.report(activity, None)
        return planner

    def account(self, board_id: str | None) -> Account:
        log, memory = exchange_log(self.database, board_id), StoredMemory(self.database)
        account = Account(log, memory, self.engine.settings.token_cap, user=self.user.id)
        if board_id:
            own, spent = self.boards.open(board_id).board.options.token_cap, spending(self.database, board_id)
            caps = [own, account.cap] if not self.user.operator or own is None else [own]
            account.cap = min((cap for cap in caps if cap is not None), default=None)
            account.spent = spent.read + spent.written
        return account

    def placer(self, atlas: Atlas, catalog: Catalog, land: str) -> Placer:
        index = self.engine.index(catalog)
        return Placer(atlas.land(land), index.ground[1], index.embedder)

    def create(self, board: Board, sources: Mapping[str, str], name: str) -> str:
        """Stores a new board on the best land that its catalog has."""
        if self.user.signed_in:  # A file can claim anyone's approval.
            board = replace(board, head=board.head.changed(approval=None))
        land = self.library.land(board.catalog).id
        board = board if board.land == land else Refit(land).run(board)
        board = self.placer(self.atlas, board.catalog, land).place(replace(board, sources=sources))
        board_id = self.boards.create(wording.clip(name, 60), board)
        if board.head.approval and has_valid_approval(board, findings_of(board)):
            self.library.learn(board_id, board)
        return board_id

    def import_file(self, document: Any, shelf_ids: Sequence[str], name: str) -> str:
        """A plan or a whole board."""
        file = board_file_from(document, name) if is_board_file(document) else None
        plan = file.plan if file else plan_from(document, name)
        catalog, sources = self.library.chosen(self.library.suiting(plan, shelf_ids))
        if file:
            parse_policy(file.policy, name)
            return self.create(file.board(catalog_for((*file.tools, *file.plan.tools), catalog)), sources, file.name)
        policy = travel_policy() if TRAVEL in sources and is_about_travel(plan) else ""
        return self.create(
            Board.of(plan, catalog_for(plan.tools, catalog), policy), sources, plan.title or plan.goal or name
        )

    def execute(self, board_id: str, command: Command, author: Author, batch: str = "") -> Board:
        """Stores a command, with whatever it adds placed on the map."""
        if isinstance(command, Acknowledge):  # It stands for a person's word, as an approval does.
            require_scope(self.user, "approve")
        row, board = self.boards.current(board_id, "approve" if isinstance(command, Approve) else "edit")
        host = self._service.holdings(row.owner)
        self.engine.index(board.catalog)  # Loaded before the database is locked.
        board = self.boards.execute(
            board_id, Placed(command, functools.partial(self.placer, host.atlas)), author, batch
        )
        if isinstance(command, Approve):
            note_approval(self.database, board_id, board.plan)
            host.library.learn(board_id, board)
        if isinstance(command, Decline | Dismiss) and board.head.approval and board.proposal is None:
            self.reviews.let_stand(board_id)
        return board

    def approved_cases(self) -> list[dict[str, Any]]:
        """The approved plans on the user's boards and on those shared with them."""
        plans = self.boards.approved_plans()
        return [case_of(plan, board_id) for board_id, plan in plans.items() if plan.goal]


_workspaces: Recent[User, Workspace] = Recent(USERS_IN_MEMORY)


def workspace_of(user: User) -> Workspace:
    return _workspaces.get(user, lambda: Workspace(service(), user))
