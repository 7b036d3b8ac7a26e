"""Has the model estimate the prices that are unknown."""

from plancanvas.checks.budget import bill
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.changes import Proposal
from plancanvas.domain.boards.diff import Leeway, propose
from plancanvas.domain.plans import context as contexts
from plancanvas.domain.plans.plan import Price
from plancanvas.domain.trips import schedule
from plancanvas.domain.values import wording
from plancanvas.planner.planner import PlannerCore, Unusable

REQUEST = "Estimate the prices"

_DEAREST = 1_000_000
_SHAPE = {
    "type": "object",
    "properties": {"total": {"type": "integer", "minimum": 0, "maximum": _DEAREST}},
    "required": ["total"],
}


def estimate(planner: PlannerCore, board: Board) -> Proposal:
    context = board.head.context
    items = {item.id: item for item in schedule.schedule(board.steps, board.catalog, context) if not item.way_back}
    currency = (contexts.budget_in(context) or (0, "EUR"))[1]
    steps, notes = {step.id: step for step in board.steps}, []
    for line in bill(list(items.values()), board.catalog, context).unknown:
        item = items[line.step.id]
        said = [
            f"{wording.spaced(name)} {wording.show(value)}"
            for name, value in item.steps[0].arguments.items()
            if type(value) is int
        ]
        nights = (
            [wording.count((item.last_day - item.day).days, "night")]
            if item.day and item.last_day and item.kind == "stay"
            else []
        )
        try:
            reply = planner.ask(
                "estimate_price", _SHAPE, 20, item=", ".join([item.label, *nights, *said]), currency=currency
            )
        except Unusable as error:
            notes.append(str(error))
            continue
        total = contexts.decimal(contexts.entry(reply.value, "total"))
        if total is not None and 0 <= total <= _DEAREST:
            steps[item.id] = line.step.changed(price=Price(amount=round(total), currency=currency, source="model"))
    proposal = propose(board, list(steps.values()), REQUEST, Leeway(), notes)
    return (
        proposal if proposal.changes or proposal.notes else Proposal(request=REQUEST, notes=("No estimate was made.",))
    )
