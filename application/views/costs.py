"""What the plan costs, by day and by category, and what its planning has cost."""

from collections.abc import Callable
from datetime import date
from typing import Any

from application.tab import Tab
from plancanvas.checks.budget import Bill, Line, bill_of
from plancanvas.domain.values import wording
from store.exchanges import spending


def costs(tab: Tab) -> dict[str, Any]:
    board = tab.board
    bill = bill_of(board.plan, board.catalog)
    bill = Bill(sorted(bill.lines, key=lambda line: line.day or date.max), bill.budget)
    currency = bill.budget[1] if bill.budget else next(iter(bill.totals), "")
    used = {line.step.price.currency.strip().upper() for line in bill.lines if line.step.price}
    return {
        "total": str(bill),
        "standing": standing(bill),
        "unknown": len(bill.unknown),
        "foreign": sorted(used - {currency}) if bill.budget else [],
        "by_day": _bars(bill, _day, currency),
        "by_category": _bars(bill, lambda line: line.category, currency),
        "lines": [
            [line.step.id, line.label, _day(line), line.category, str(line.step.price or "unknown")]
            for line in bill.lines
        ],
        "planning": _planning(tab),
        "usual_cap": tab.space.engine.settings.token_cap,
    }


def _day(line: Line) -> str:
    return wording.day_label(line.day) if line.day else "No day"


def standing(bill: Bill) -> str:
    if bill.budget is None:
        return "No budget is set."
    limit, currency = bill.budget
    if bill.overrun:
        return f"{wording.money(bill.overrun, currency)} over the budget."
    if bill.totals and currency not in bill.totals:
        return f"No rate leads to the budget in {currency}."
    left = wording.money(limit - bill.totals.get(currency, 0), currency)
    return f"At most {left} left." if bill.unknown or bill.totals.keys() - {currency} else f"{left} left."


def _bars(bill: Bill, key: Callable[[Line], str], currency: str) -> list[dict[str, Any]]:
    def amount(group: Bill, estimated: bool) -> float:
        return float(Bill([line for line in group.lines if line.estimated == estimated]).totals.get(currency, 0))

    return [
        {"name": name, "words": str(group), "known": amount(group, False), "estimated": amount(group, True)}
        for name, group in (bill.by(key).items() if bill.totals.get(currency) else ())
    ]


def _planning(tab: Tab) -> str:
    spent = spending(tab.space.database, tab.id)
    if spent.cost is None:
        cost = "Their cost is unknown: set the model's prices in Settings."
    else:
        cost = f"They cost {spent.cost:.4f} in your model's currency." if spent.cost else "They cost nothing."
    return f"For this board the model read {spent.read:,} tokens and wrote {spent.written:,}. {cost}"
