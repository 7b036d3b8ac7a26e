"""The jobs that a board can start, each ending in commands."""

import secrets
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from application.jobs import Job
from application.service import Holdings
from application.workspace import Workspace
from plancanvas.domain.boards.board import Board, Node, Point, checked_text
from plancanvas.domain.boards.commands import AddCandidates, Command, Propose, Refit, SetBrief
from plancanvas.domain.plans.brief import brief_of
from plancanvas.domain.plans.context import budget_in
from plancanvas.domain.trips.terms import Style
from plancanvas.domain.values import wording
from plancanvas.errors import Cancelled
from plancanvas.execution.connections import Connections
from plancanvas.execution.places import OpenStreetMap
from plancanvas.layout.land import fitted_land
from plancanvas.planner import adapting, correct, draft, estimating, refine, suggest
from plancanvas.planner.context.facts import facts_in
from plancanvas.planner.context.tailoring import Tailor, retailor, tailored
from plancanvas.planner.correct import Correction
from plancanvas.planner.offers import places
from plancanvas.planner.planner import PlannerCore
from plancanvas.planner.reading import Reading
from plancanvas.planner.suggest import Appetite
from store.conflicts import Author

_NEAR_A_CLICK = 5
_FOR_ONE_PLACE = 6
_OFFERS_AT_FIRST = 500


@dataclass(frozen=True)
class ModelWork:
    space: Workspace
    board_id: str
    author: str

    @property
    def _host(self) -> Holdings:
        return self.space.host(self.board_id, "edit")

    def suggest(self, appetite: Appetite) -> None:
        batch = secrets.token_hex(6)

        def nodes(planner: PlannerCore, board: Board) -> Iterator[Node]:
            def understood(reading: Reading) -> None:
                if brief_of(board.head) is None and not board.order:
                    budget = None if budget_in(board.head.context) else reading.budget
                    command = SetBrief(reading.unplanned().to_json(), budget)
                    self.space.execute(self.board_id, command, Author(self.author), batch)

            return suggest.suggest(
                planner, board, replace(appetite, offers=_OFFERS_AT_FIRST * (not board.nodes)), understood
            )

        self._stream(nodes, appetite.count, batch)

    def explore(self, at: Point, tools: Sequence[str], adventure: float) -> None:
        def nodes(planner: PlannerCore, board: Board) -> Iterator[Node]:
            land = self._host.atlas.land(board.land)
            within = set(tools)
            near = [name for name in land.tools_near(at, len(land.tools)) if name in within]
            near = near or land.tools_near(at, _NEAR_A_CLICK)
            return (
                node.changed(tether=at)
                for node in suggest.explore(planner, board, near, Appetite(_FOR_ONE_PLACE, adventure))
            )

        self._stream(nodes, _FOR_ONE_PLACE)

    def more_like(self, name: str, adventure: float) -> None:
        self._stream(
            lambda planner, board: suggest.more_like(planner, board, name, Appetite(_FOR_ONE_PLACE, adventure)),
            _FOR_ONE_PLACE,
        )

    def draft(self, style: Style | None = None) -> None:
        self._offer("Drafting a plan", lambda planner, board: Propose(draft.draft(planner, board, style)))

    def fill_days(self, *, from_the_map: bool) -> None:
        """The places that are found and not planned become candidates, from which later changes choose."""
        source = self.open_street_map()

        def offer(planner: PlannerCore, board: Board) -> Propose:
            proposal, spare = places.fill_days(planner, board, source.places_in if from_the_map else None)
            self.space.execute(self.board_id, AddCandidates(spare), Author(self.author))
            return Propose(proposal)

        self._offer("Filling the days", offer)

    def open_street_map(self) -> OpenStreetMap:
        settings = self.space.engine.settings
        return OpenStreetMap(Connections.load(settings), self.space.hosts.listing(), settings.cache)

    def refine(self, instruction: str | None, scope: Collection[str] | None) -> None:
        if instruction is not None:
            checked_text(instruction, "instruction")

        def offer(planner: PlannerCore, board: Board) -> Propose:
            return Propose(
                refine.refine(planner, board, instruction, scope), board.edits if instruction is None else ()
            )

        self._offer("Working out the changes", offer)

    def correct(self, correction: Correction) -> None:
        self._offer("Following the brief", lambda planner, board: Propose(correct.correct(planner, board, correction)))

    def estimate(self) -> None:
        self._offer("Estimating prices", lambda planner, board: Propose(estimating.estimate(planner, board)))

    def adapt(self) -> None:
        self._offer("Adapting the plan", lambda planner, board: Propose(adapting.adapt(planner.index, board)))

    def retailor(self) -> None:
        self._offer("Applying the context", lambda planner, board: Propose(retailor(planner, board)))

    def tailor(self, name: str) -> None:
        """Gives a candidate that was made by hand the values that the context calls for."""

        def work(job: Job) -> None:
            planner, board = self._begin(job)
            bare = board.node(name).step
            (step,) = tailored(planner, [bare], board.head.context)
            self.space.execute(self.board_id, Tailor(bare, step), Author(self.author))

        last = self._host.jobs.of(self.board_id)
        if facts_in(self.space.boards.open(self.board_id).board.head.context) and not (last and last.running):
            self._host.jobs.start(self.board_id, "Applying the context", work)

    def refit(self) -> None:
        def work(job: Job) -> None:
            board = self.space.boards.open(self.board_id).board
            index = self.space.engine.index(board.catalog)
            titles = index.embedder.embed([board.label(name) for name in board.nodes])
            calls = list(zip((node.step.tool for node in board.nodes.values()), titles, strict=True))
            land = fitted_land(*index.ground, self.space.engine.settings.cache, job.cancel, calls)
            self._host.atlas.keep_land(land)
            self.space.execute(self.board_id, Refit(land.id), Author(self.author))

        self._host.jobs.start(self.board_id, "Redrawing the map", work)

    def use_catalogs(self, shelf_ids: Sequence[str]) -> None:
        def work(job: Job) -> None:
            command = self.space.library.change_of(self.space.boards.open(self.board_id).board, shelf_ids, job.report)
            self.space.execute(self.board_id, command, Author(self.author))

        self.space.host(self.board_id, "own").jobs.start(self.board_id, "Changing the catalogs", work)

    def _begin(self, job: Job) -> tuple[PlannerCore, Board]:
        board = self.space.boards.open(self.board_id).board
        return self.space.planner(board.catalog, board.sources, job, self.board_id), board

    def _offer(self, activity: str, make: Callable[[PlannerCore, Board], Propose]) -> None:
        """Where only the brief or the budget changes, there is nothing to accept."""

        def work(job: Job) -> None:
            offer = make(*self._begin(job))
            proposal = offer.proposal
            command: Command = offer
            if not proposal.changes and (proposal.brief is not None or proposal.budget):
                command = SetBrief(proposal.brief, proposal.budget)
                job.notes += proposal.notes
            if not job.cancel.is_set():
                self.space.execute(self.board_id, command, Author(self.author))

        self._host.jobs.start(self.board_id, activity, work)

    def _stream(self, nodes: Callable[[PlannerCore, Board], Iterator[Node]], most: int, batch: str = "") -> None:
        """The commands of one `batch` are one undo step."""
        batch = batch or secrets.token_hex(6)

        def work(job: Job) -> None:
            planner, board = self._begin(job)
            arrived, offers = 0, []
            for arrived, node in enumerate(nodes(planner, board), 1):
                if job.cancel.is_set():
                    raise Cancelled
                if node.step.offered:  # They come all at once.
                    offers.append(node)
                    continue
                self.space.execute(self.board_id, AddCandidates((node,)), Author(self.author), batch)
                job.report(f"Suggesting: {wording.count(arrived, 'candidate')} so far", arrived / most)
            if offers:
                self.space.execute(self.board_id, AddCandidates(tuple(offers)), Author(self.author), batch)
            if not arrived and not job.notes:
                job.note("Nothing new was found there. Try another part of the map, or be more adventurous.")

        self._host.jobs.start(self.board_id, "Suggesting candidates", work)
