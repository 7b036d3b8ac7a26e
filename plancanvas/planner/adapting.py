"""Adapts a plan to its context: the fewest changes that clear its findings and keep its locks. It asks no model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from itertools import islice

from plancanvas.checks import timing
from plancanvas.checks.boards import forbidden
from plancanvas.checks.budget import Bill, bill
from plancanvas.checks.goal import lodged
from plancanvas.checks.policy.judging import Verdict
from plancanvas.checks.timing import Clash
from plancanvas.domain.boards.board import Board, fresh_id
from plancanvas.domain.boards.changes import Proposal
from plancanvas.domain.boards.diff import Leeway, propose
from plancanvas.domain.boards.editing import with_arguments, without_steps
from plancanvas.domain.boards.trip_commands import moved
from plancanvas.domain.plans.brief import brief_of
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.trips import schedule
from plancanvas.domain.trips.schedule import Item
from plancanvas.domain.values import pointers
from plancanvas.itinerary.boards import is_solved
from plancanvas.itinerary.proposing import solved
from plancanvas.planner.guard.policy import chain_of, ways_round
from plancanvas.planner.like_tools import interchangeable
from plancanvas.retrieval.index import Index

REQUEST = "Adapt the plan"

_ANYTHING = Leeway(asked=lambda _: True)
_MOST_ROUNDS = 60
_MOST_DAYS_TRIED = 6
_MOST_TRIED = 40


@dataclass(frozen=True)
class _State:
    steps: list[Step]
    items: list[Item]
    offences: dict[str, Verdict]
    clashes: list[Clash]
    bill: Bill

    @classmethod
    def of(cls, board: Board, steps: Sequence[Step]) -> "_State":
        context = board.head.context
        items = schedule.schedule(steps, board.catalog, context)
        return cls(
            list(steps),
            items,
            forbidden(board, steps),
            timing.clashes(items, context, lodged(board.head, board.catalog)),
            bill(items, board.catalog, context),
        )

    @property
    def trouble(self) -> tuple[int, int, Decimal]:
        """A broken rule outweighs a clash, and that an overrun: no money is saved by leaving a night without a bed."""
        return len(self.offences), sum(len(clash.nights) or 1 for clash in self.clashes), self.bill.overrun


def adapt(index: Index, board: Board) -> Proposal:
    if is_solved(board) and (brief := brief_of(board.head)):
        proposal = solved(board, brief, REQUEST, fills=False)
        if proposal.changes or not brief.needs:
            nothing = (
                ()
                if proposal.changes or proposal.notes
                else ("No change that keeps the locks makes the plan fit better.",)
            )
            return proposal.model_copy(update={"notes": proposal.notes or nothing})
    state, notes = _State.of(board, board.steps), []
    if not any(state.trouble):
        return Proposal(request=REQUEST, notes=("The plan fits its rules, its budget and its days already.",))
    for _ in range(_MOST_ROUNDS):
        if (mended := _mended(index, board, state)) is None:
            break
        state, why = mended
        notes.append(why)
    added = [line.label for line in state.bill.unknown if line.step.id not in board.order] if state.bill.budget else []
    notes += [f"The price of “{label}” is unknown, so the budget does not count it yet." for label in added]
    left = [f"“{board.label(name)}”: {verdict.reason}" for name, verdict in state.offences.items()]
    left += [clash.message for clash in state.clashes] + state.bill.problems()[: bool(state.bill.overrun)]
    notes += [f"Still open, as no change that keeps the locks was found for it. {problem}" for problem in left]
    return propose(board, state.steps, REQUEST, _ANYTHING, notes)


def _mended(index: Index, board: Board, state: _State) -> tuple[_State, str] | None:
    """The best remedy for the first problem that has one. Of equally good ones, the earlier, which is the gentler."""
    problems = [
        *(
            (f"“{board.label(name)}”: {verdict.reason}", _for_a_rule(index, board, state, name))
            for name, verdict in state.offences.items()
        ),
        *(
            (
                f"“{clash.item.label}”: {clash.message}" if clash.item else clash.message,
                _for_a_clash(board, state, clash),
            )
            for clash in state.clashes
        ),
        *((problem, _for_the_budget(board, state)) for problem in state.bill.problems()[: bool(state.bill.overrun)]),
    ]
    for why, remedies in problems:
        tried = [_State.of(board, steps) for steps in islice(remedies, _MOST_TRIED)]
        # The overrun comes last, and by itself, lest a rule be met by dropping a step that could have been moved.
        depth = 3 if why in state.bill.problems() else 2
        for better in sorted(
            (one for one in tried if one.trouble < state.trouble), key=lambda one: one.trouble[:depth]
        ):
            if not propose(board, better.steps, REQUEST, _ANYTHING).notes:
                return better, why
    return None


def _with(steps: Sequence[Step], changed: Sequence[Step]) -> list[Step]:
    new = {step.id: step for step in changed}
    return [new.get(step.id, step) for step in steps]


def _without(board: Board, state: _State, name: str) -> list[Step]:
    return without_steps(state.steps, board.catalog, {step.id for step in chain_of(board, state.steps, name)})


def _other_days(board: Board, state: _State, item: Item) -> Iterator[list[Step]]:
    """An activity on the trip's other days, the nearest first."""
    days = [day for other in state.items for day in (other.day, other.last_day) if day]
    if item.kind != "activity" or item.day is None:
        return
    for shift in (sign * far for far in range(1, _MOST_DAYS_TRIED + 1) for sign in (1, -1)):
        if min(days).toordinal() <= item.day.toordinal() + shift <= max(days).toordinal():
            by = timedelta(shift)
            yield _with(
                state.steps,
                moved(item, board.catalog, item.day + by, item.start and item.start + by, item.end and item.end + by),
            )


def _for_a_rule(index: Index, board: Board, state: _State, name: str) -> Iterator[list[Step]]:
    for item in (item for item in state.items if name in (step.id for step in item.steps)):
        yield from _other_days(board, state, item)
    yield from ways_round(index, board, state.steps, name, state.offences[name])
    chain = chain_of(board, state.steps, name)
    yield without_steps(
        state.steps, board.catalog, {step.id for step in chain[[own.id for own in chain].index(name) :]}
    )


def _for_a_clash(board: Board, state: _State, clash: Clash) -> Iterator[list[Step]]:
    item, earlier = clash.item, clash.earlier
    if clash.nights:
        yield from _beds(board, state, clash.nights[0], clash.nights[-1] + timedelta(1), clash.town)
    if item is None or earlier is None:
        return
    if item.start and earlier.start:
        by = timing.span(earlier)[1] + (clash.gap if earlier.end else timedelta(hours=1)) - timing.span(item)[0]
        for own, shift in ((item, by), (earlier, -by)):
            if own.start and own.kind == "activity" and (own.start + shift).date() == own.day:
                yield _with(
                    state.steps,
                    moved(own, board.catalog, own.start.date(), own.start + shift, own.end and own.end + shift),
                )
    for own in (item, earlier):
        yield from _other_days(board, state, own)
    yield from (_without(board, state, own.id) for own in (item, earlier) if own.kind == "activity")


def _beds(board: Board, state: _State, arrival: date, leaving: date, town: str) -> Iterator[list[Step]]:
    """A neighbouring stay made longer, or else another like it, or like a candidate, for these nights alone."""
    spare = [node.step for node in board.nodes.values() if node.status == "candidate"]
    stays = [item for item in state.items if item.kind == "stay"]
    for item in stays:
        if (item.last_day == arrival or item.day == leaving) and not timing.differ(item.town, town):
            longer = _staying(
                board, item.steps[0], min(item.day or arrival, arrival), max(item.last_day or leaving, leaving)
            )
            yield _with(state.steps, [longer, *(step.changed(price=None) for step in item.steps[1:])])
    for item in stays + [item for item in schedule.schedule(spare, board.catalog, None) if item.kind == "stay"][:1]:
        model = item.steps[0]
        if timing.differ(item.town, town):
            there = {name: town if value == item.town else value for name, value in model.arguments.items()}
            model = with_arguments(model, board.catalog.get(model.tool), there).changed(place=None, zone=None)
        name = fresh_id(model.tool, {*board.nodes, *(step.id for step in state.steps)})
        new = _staying(board, model, arrival, leaving).changed(
            id=name, locked=(), after=(), why="These nights had no bed."
        )
        yield [*state.steps, new]


def _staying(board: Board, step: Step, arrival: date, leaving: date) -> Step:
    """For other nights, which the old price and times no longer fit."""
    arguments, first = step.arguments, schedule.first_date(step.arguments)
    for pointer in schedule.dates_in(arguments):
        arguments = pointers.put(arguments, pointer, (arrival if pointer == first else leaving).isoformat())
    return with_arguments(step, board.catalog.get(step.tool), arguments).changed(price=None, starts=None, ends=None)


def _for_the_budget(board: Board, state: _State) -> Iterator[list[Step]]:
    """A cheaper candidate for the same thing, and then going without an activity, the cheapest that is enough first."""
    prices = {line.step.id: line.amount for line in state.bill.lines if line.amount}
    costs = {item.id: sum(prices.get(step.id, 0) for step in item.steps) for item in state.items}
    items = sorted(
        (item for item in state.items if costs[item.id] > 0),
        key=lambda item: (costs[item.id] < state.bill.overrun, abs(costs[item.id] - state.bill.overrun)),
    )
    spare = [
        node.step
        for node in board.nodes.values()
        if node.status == "candidate" and node.step.price and node.step not in state.steps
    ]
    for item in items:
        head = item.steps[0]
        for other in (other for other in spare if other.tool == head.tool and other.arguments != head.arguments):
            if schedule.dates_in(other.arguments) == schedule.dates_in(head.arguments):
                cheaper = with_arguments(head, board.catalog.get(head.tool), other.arguments).changed(price=other.price)
                yield _with(state.steps, [cheaper, *(step.changed(price=None) for step in item.steps[1:])])
        for other in spare:
            old, new = (board.catalog.get(step.tool) for step in (head, other))
            if old and new and old != new and interchangeable(old, new) and schedule.own_day(other) == item.day:
                yield [*_without(board, state, item.id), other]
    yield from (_without(board, state, item.id) for item in items if item.kind in ("activity", "period"))
