"""Every way to change a board. One command is one undo step."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, ClassVar, Protocol

from plancanvas.domain.boards import editing, gaps
from plancanvas.domain.boards.board import Board, Node, fresh_id
from plancanvas.domain.boards.changes import (
    AddStep,
    Change,
    Proposal,
    SetValue,
    call_key,
    maybe,
    memory_of,
    taken_out_key,
    value_of,
)
from plancanvas.domain.boards.rules import settled
from plancanvas.domain.plans.brief import Brief, brief_of
from plancanvas.domain.plans.graph import Link
from plancanvas.domain.plans.plan import FLOW, Step
from plancanvas.domain.tools.arguments import reference_to
from plancanvas.domain.tools.tool import Catalog
from plancanvas.domain.trips.offer_steps import candidate_for, people_of, rooms_of
from plancanvas.domain.values import pointers, wording
from plancanvas.errors import Refused


class Command(Protocol):
    @property
    def label(self) -> str:
        """What Undo would take back."""

    def run(self, board: Board) -> Board:
        """Call `apply` instead, which also holds the board's rules."""


def apply(board: Board, command: Command) -> Board:
    """The board after the command. Raises `Refused`, with the reason, if it is not allowed."""
    return settled(board, command.run(board))


@dataclass(frozen=True)
class AddCandidates:
    """Repeats of what is on the board, and of what the user rejected, are left out."""

    nodes: tuple[Node, ...]
    label: ClassVar[str] = "Suggest candidates"

    def run(self, board: Board) -> Board:
        known = board.known_calls()
        for node in self.nodes:
            step = editing.checked_candidate(board, node.step)
            if (key := call_key(step)) not in known:
                known.add(key)
                step = step.changed(id=fresh_id(step.tool, board.nodes))
                board = board.with_node(node.changed(step=step, status="candidate"))
        return board


@dataclass(frozen=True)
class AddTool:
    """A candidate made by hand, with a question for each required value."""

    tool: str
    label: ClassVar[str] = "Add a tool"

    def run(self, board: Board) -> Board:
        tool = board.tool(self.tool)
        step = Step(id=fresh_id(self.tool, board.nodes), tool=self.tool, arguments={}, why="Added by hand.")
        step = editing.with_arguments(step.changed(title=wording.call_title(tool, {})), tool, {})
        return board.with_node(Node(step=step, origin="user"))


@dataclass(frozen=True)
class AddToPlan:
    names: tuple[str, ...]
    label: ClassVar[str] = "Add to the plan"

    def run(self, board: Board) -> Board:
        for name in self.names:
            board = _forgive(gaps.put_back(board, name), name)
        return board


@dataclass(frozen=True)
class TakeOut:
    """The steps become candidates again, and no model proposes them back unasked."""

    names: tuple[str, ...]
    label: ClassVar[str] = "Take out of the plan"

    def run(self, board: Board) -> Board:
        for name in self.names:
            if board.node(name).status == "planned":
                board = editing.take_out(board, name, gaps.gap_of(board, name))
                board = _remember(board, taken_out_key(board.node(name).step))
        return board


@dataclass(frozen=True)
class Reject:
    names: tuple[str, ...]
    label: ClassVar[str] = "Reject"

    def run(self, board: Board) -> Board:
        board = TakeOut(self.names).run(board)
        for name in self.names:
            node = board.node(name)
            board = _remember(board.with_node(node.changed(status="rejected")), call_key(node.step))
        return board


@dataclass(frozen=True)
class Restore:
    names: tuple[str, ...]
    label: ClassVar[str] = "Restore"

    def run(self, board: Board) -> Board:
        for name in self.names:
            if (node := board.node(name)).status == "rejected":
                board = _forgive(board.with_node(node.changed(status="candidate")), name)
        return board


@dataclass(frozen=True)
class Edit:
    """Sets the value at a pointer: `MISSING` clears it, and the empty pointer replaces all the arguments."""

    name: str
    pointer: str
    value: Any = pointers.MISSING
    label: ClassVar[str] = "Edit"

    def run(self, board: Board) -> Board:
        if self.pointer:
            if self.pointer in FLOW:
                return SetFlow(self.name, self.pointer, self.value).run(board)
            return _by_user(board, editing.set_value(board, self.name, self.pointer, self.value), self.name)
        if not isinstance(self.value, dict):
            raise Refused("The arguments must be a JSON object.")
        return _by_user(board, editing.set_arguments(board, self.name, self.value), self.name)


@dataclass(frozen=True)
class SetFlow:
    """Sets a step's "for_each", "when" or "pages"; None removes it. What it is linked to joins the plan."""

    name: str
    key: str
    value: Any = None

    @property
    def label(self) -> str:
        return {"for_each": "Change a loop", "when": "Change a condition"}.get(self.key, "Change the paging")

    def run(self, board: Board) -> Board:
        if self.key not in FLOW:
            raise Refused(f"A step's flow is one of {', '.join(FLOW)}.")
        if pointers.is_reference(self.value):
            board = AddToPlan((str(self.value["$from"]), self.name)).run(board)
        node = (board := editing.set_flow(board, self.name, self.key, self.value)).node(self.name)
        return board.with_node(node.changed(edited=tuple(dict.fromkeys([*node.edited, self.key]))))


@dataclass(frozen=True)
class Lock:
    name: str
    pointer: str
    locked: bool

    @property
    def label(self) -> str:
        return "Lock" if self.locked else "Unlock"

    def run(self, board: Board) -> Board:
        if not pointers.is_pointer(self.pointer):
            raise Refused("A value must be named by a JSON Pointer into the arguments.")
        node = board.node(self.name)
        locks = {*node.step.locked, self.pointer} if self.locked else set(node.step.locked) - {self.pointer}
        return board.with_node(node.changed(step=node.step.changed(locked=sorted(locks))))


@dataclass(frozen=True)
class LockSteps:
    names: tuple[str, ...]
    locked: bool

    @property
    def label(self) -> str:
        return "Lock" if self.locked else "Unlock"

    def run(self, board: Board) -> Board:
        for name in self.names:
            board = Lock(name, "", self.locked).run(board)
        return board


@dataclass(frozen=True)
class Connect:
    """Links two nodes, which join the plan if they are not in it."""

    link: Link
    replacing: Link | None = None
    label: ClassVar[str] = "Link"

    def run(self, board: Board) -> Board:
        link = self.link
        if self.replacing is not None:
            board = Disconnect(self.replacing).run(board)
        board = AddToPlan((link.source, link.target)).run(board)
        if link.argument in FLOW:
            return SetFlow(link.target, link.argument, {"$from": link.source, "path": link.path}).run(board)
        if link.argument is not None:
            source, target = (board.catalog.get(board.node(end).step.tool) for end in (link.source, link.target))
            reference = board.node(link.source).step.pinned(
                reference_to(link.source, source, link.path, target, link.argument)
            )
            return Edit(link.target, link.argument, reference).run(board)
        return _by_user(board, editing.set_order(board, link.source, link.target, waits=True), link.target)


@dataclass(frozen=True)
class Disconnect:
    link: Link
    label: ClassVar[str] = "Remove a link"

    def run(self, board: Board) -> Board:
        link = self.link
        if link.argument is None:
            return _by_user(board, editing.set_order(board, link.source, link.target, waits=False), link.target)
        if (link.argument, link.source) not in ((at, own["$from"]) for at, own in board.planned(link.target).sources()):
            raise Refused("That link is gone already.")
        if link.argument in FLOW:
            return SetFlow(link.target, link.argument, None).run(board)
        return Edit(link.target, link.argument, pointers.MISSING).run(board)


@dataclass(frozen=True)
class Swap:
    old: str
    new: str
    label: ClassVar[str] = "Swap"

    def run(self, board: Board) -> Board:
        board = _forgive(editing.swap(board, self.old, self.new), self.new)
        return _remember(board, taken_out_key(board.node(self.old).step))


@dataclass(frozen=True)
class SetBrief:
    brief: dict[str, Any] | None
    """With none, the board's own stands."""
    budget: dict[str, Any] | None = None
    label: ClassVar[str] = "Read the goal"

    def run(self, board: Board) -> Board:
        head = board.head if self.brief is None else board.head.changed(brief=self.brief)
        if self.budget:
            head = head.changed(context=(head.context or {}) | {"budget": self.budget})
        if head == board.head:
            return board
        return replace(board, head=head.changed(approval=None), order=_by_its_stops(board, brief_of(head)))


def _by_its_stops(board: Board, brief: Brief | None) -> tuple[str, ...]:
    """Where the brief has the same stops in another order, the steps follow. One that was added stays with its last."""
    was, now = (
        [stop.city for stop in own.trip.stops] if own and own.trip else [] for own in (brief_of(board.head), brief)
    )
    if brief is None or was == now or sorted(was) != sorted(now):
        return board.order
    places = {
        name: at for at, need in enumerate(brief.needs) if not need.id.startswith("added:") for name in need.steps
    }
    for last, name in pairwise(["", *board.order]):
        places.setdefault(name, places.get(last, 0))
    return tuple(sorted(board.order, key=places.__getitem__))


@dataclass(frozen=True)
class Propose:
    """Puts a proposal before the user. `answers` are the edits that it was asked about."""

    proposal: Proposal
    answers: tuple[SetValue, ...] = ()
    label: ClassVar[str] = "Ask for a proposal"

    def run(self, board: Board) -> Board:
        edits = tuple(edit for edit in board.edits if edit not in self.answers)
        return replace(board, proposal=self.proposal, edits=edits)


@dataclass(frozen=True)
class Accept:
    """Carries out the proposal's changes with these keys. One that no longer applies stays in the proposal."""

    keys: Set[str]
    label: ClassVar[str] = "Accept changes"

    def run(self, board: Board) -> Board:
        changes = board.proposal.changes if board.proposal else ()
        wanted = [change for change in changes if change.key in self.keys]
        needed = {name for change in wanted for name in change.steps}
        done, refusal = [], Refused("That change is no longer proposed.")
        inputs = (board.proposal and board.proposal.inputs) or {}
        for change in changes:
            if change in wanted or (isinstance(change, AddStep) and change.step.id in needed):
                try:
                    changed = settled(board, editing.carry_out(board, change, inputs))
                except Refused as error:
                    refusal = error
                else:
                    board = _noted(changed, change) if isinstance(change, SetValue) else changed
                    done.append(change)
        if not done:
            raise refusal
        if len(done) == len(changes):  # Only a part of a proposal may leave something to follow up.
            made = {(change.step, change.pointer) for change in done if isinstance(change, SetValue)}
            board = replace(board, edits=tuple(one for one in board.edits if (one.step, one.pointer) not in made))
        if board.proposal:
            board = SetBrief(board.proposal.brief, board.proposal.budget).run(board)
        return _without(board, done)


@dataclass(frozen=True)
class Decline:
    """Turns down the proposal's changes with these keys, for good.

    A solved trip that is turned down as a whole says nothing against any one of its offers.
    """

    keys: Set[str]
    label: ClassVar[str] = "Reject changes"

    def run(self, board: Board) -> Board:
        changes = board.proposal.changes if board.proposal else ()
        declined = [change for change in changes if change.key in self.keys]
        unborn = {change.step.id for change in declined if isinstance(change, AddStep)}
        of_offers = (
            change.step if isinstance(change, AddStep) else board.nodes[change.step].step
            for change in changes
            if isinstance(change, AddStep) or change.step in board.nodes
        )
        as_a_whole = len(declined) == len(changes) > 1 and any(step.offered for step in of_offers)
        for change in () if as_a_whole else declined:
            board = _remember(board, memory_of(change))
        return _without(board, declined + [change for change in changes if unborn & set(change.steps)])


@dataclass(frozen=True)
class Dismiss:
    """Closes the proposal without holding anything against its changes."""

    label: ClassVar[str] = "Close the proposal"

    def run(self, board: Board) -> Board:
        return replace(board, proposal=None)


@dataclass(frozen=True)
class Refit:
    """Changes to another map, on which every node is then placed anew."""

    land: str
    label: ClassVar[str] = "Redraw the map"

    def run(self, board: Board) -> Board:
        nodes = {name: node.changed(at=None, tether=None) for name, node in board.nodes.items()}
        return replace(board, land=self.land, nodes=nodes)


@dataclass(frozen=True)
class UseCatalog:
    """Changes to other tools. The plan keeps the definitions that it was made with, so what differs shows as drift."""

    catalog: Catalog
    sources: Mapping[str, str]
    land: str
    label: ClassVar[str] = "Change the catalogs"

    def run(self, board: Board) -> Board:
        moved = board if self.land == board.land else Refit(self.land).run(board)
        nodes = {name: own for name, node in moved.nodes.items() if (own := self._renewed(board, node))}
        old, new = board.catalog.inventory.by_id, self.catalog.inventory.by_id
        same = all(old.get(offer.id) == new.get(offer.id) for step in board.steps if (offer := step.offered))
        head = moved.head if same else moved.head.changed(approval=None)
        return replace(moved, catalog=self.catalog, sources=self.sources, nodes=nodes, head=head)

    def _renewed(self, board: Board, node: Node) -> Node | None:
        """A candidate follows its row, and goes with it."""
        offer = node.step.offered
        if not offer or node.status != "candidate" or node.step.locked or offer.id not in board.catalog.inventory.by_id:
            return node
        if (row := self.catalog.inventory.by_id.get(offer.id)) is None:
            return None
        step = candidate_for(row, people_of(node.step), offer.currency, node.step.why or "", rooms_of(node.step))
        return node if step.offered == offer else node.changed(step=step.changed(id=node.step.id))


@dataclass(frozen=True)
class AcceptDrift:
    """The plan takes the catalog's present definitions."""

    label: ClassVar[str] = "Accept the changed tools"

    def run(self, board: Board) -> Board:
        tools = tuple(board.catalog.get(tool.name, tool).for_plan() for tool in board.head.tools)
        return (
            board if tools == board.head.tools else replace(board, head=board.head.changed(tools=tools, approval=None))
        )


@dataclass(frozen=True)
class Retool:
    """A node's values in a call of another tool, which takes the node's place if that is in the plan."""

    name: str
    tool: str
    label: ClassVar[str] = "Use another tool"

    def run(self, board: Board) -> Board:
        old = board.node(self.name)
        step = editing.carried_to(old.step, board.tool(self.tool), fresh_id(self.tool, board.nodes))
        board = board.with_node(Node(step=step, origin="user", need=old.need))
        return Swap(self.name, step.id).run(board) if old.status == "planned" else board


def accepted(board: Board, proposal: Proposal) -> Board:
    """The board with all of a proposal carried out."""
    board = apply(board, Propose(proposal))
    if proposal.changes:
        return apply(board, Accept({change.key for change in proposal.changes}))
    return apply(board, SetBrief(proposal.brief, proposal.budget))


def _remember(board: Board, key: str) -> Board:
    return board if key in board.rejected else replace(board, rejected=(*board.rejected, key))


def _forgive(board: Board, name: str) -> Board:
    step = board.node(name).step
    keys = (call_key(step), taken_out_key(step))
    return replace(board, rejected=tuple(key for key in board.rejected if key not in keys))


def _without(board: Board, changes: list[Change]) -> Board:
    left = tuple(change for change in board.proposal.changes if change not in changes) if board.proposal else ()
    proposal = board.proposal.model_copy(update={"changes": left}) if board.proposal and left else None
    return replace(board, proposal=proposal)


def _by_user(before: Board, after: Board, name: str) -> Board:
    """Records what the user changed in a step, so that no model undoes it unasked."""
    old, node = before.node(name).step, after.node(name)
    touched = list(pointers.differences(old.arguments, node.step.arguments))
    orders = [f"after:{source}" for source in sorted(set(old.after) ^ set(node.step.after))]
    after = after.with_node(node.changed(edited=tuple(dict.fromkeys([*node.edited, *touched, *orders]))))
    for pointer in touched:
        was, now = (maybe(pointers.get(step.arguments, pointer)) for step in (old, node.step))
        after = _noted(after, SetValue(step=name, pointer=pointer, before=was, after=now))
    return after


def _noted(board: Board, change: SetValue) -> Board:
    """Adds a change to those that the model has yet to hear of. Two changes of one value count as one."""
    earlier = [edit for edit in board.edits if (edit.step, edit.pointer) == (change.step, change.pointer)]
    if earlier:
        change = change.model_copy(update={"before": earlier[0].before})
    was, now = value_of(change.before), value_of(change.after)
    news = not pointers.same(was, now) and not pointers.is_placeholder(now)
    return replace(board, edits=(*(edit for edit in board.edits if edit not in earlier), *[change] * news))
