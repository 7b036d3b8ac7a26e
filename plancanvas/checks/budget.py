"""Adds up a plan's prices, in decimal, and never across currencies without a stated rate."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from plancanvas.domain.plans import context as contexts
from plancanvas.domain.plans.context import Context
from plancanvas.domain.plans.plan import Plan, Step
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.trips.schedule import Item, schedule
from plancanvas.domain.values import wording

_LIKE = {"journey": "search_flights", "stay": "search_stays", "meal": "search_restaurants", "activity": "search_tours"}


@dataclass(frozen=True)
class Line:
    step: Step
    label: str
    day: date | None
    category: str
    amount: Decimal | None
    """None if the price is unknown."""
    currency: str
    """The budget's, wherever a rate leads to it."""

    @property
    def estimated(self) -> bool:
        return self.step.price is not None and self.step.price.source == "model"


@dataclass(frozen=True)
class Bill:
    lines: Sequence[Line]
    budget: tuple[Decimal, str] | None = None

    @property
    def totals(self) -> dict[str, Decimal]:
        found: dict[str, Decimal] = {}
        for line in self.lines:
            if line.amount is not None:
                found[line.currency] = found.get(line.currency, Decimal(0)) + line.amount
        return found

    @property
    def unknown(self) -> list[Line]:
        return [line for line in self.lines if line.amount is None]

    @property
    def overrun(self) -> Decimal:
        return max(Decimal(0), self.totals.get(self.budget[1], 0) - self.budget[0]) if self.budget else Decimal(0)

    def by(self, key: Callable[[Line], str]) -> dict[str, "Bill"]:
        groups: dict[str, list[Line]] = {}
        for line in self.lines:
            groups.setdefault(key(line), []).append(line)
        return {name: Bill(lines) for name, lines in groups.items()}

    def __str__(self) -> str:
        """Such as "about 640 EUR + 30 USD + 2 unknown"."""
        parts = [wording.money(amount, currency) for currency, amount in self.totals.items()]
        if not parts:
            return "unknown" if self.unknown else "nothing"
        parts += [f"{len(self.unknown)} unknown"] * bool(self.unknown)
        return "about " * any(line.estimated for line in self.lines) + " + ".join(parts)

    def problems(self) -> list[str]:
        if self.budget is None:
            return []
        limit, own = self.budget
        found = [
            f"{wording.money(amount, currency)} is not counted, as no rate from {currency} to {own} is stated."
            for currency, amount in self.totals.items()
            if currency != own and amount
        ]
        if self.overrun:
            total = "about " * any(line.estimated for line in self.lines) + wording.money(
                self.totals.get(own, Decimal(0)), own
            )
            over = f"The plan costs {total}, which is {wording.money(self.overrun, own)} over the budget of"
            found.insert(0, f"{over} {wording.money(limit, own)}.")
        return found


def has_a_price(item: Item, tools: Mapping[str, Tool]) -> bool:
    """Whether it is the kind of thing that costs money: an offer, or a call whose result names a price."""
    known = (tools[step.tool] for step in item.steps if step.tool in tools)
    return item.offer is not None or any(tool.gives_a_price for tool in known)


def bill_of(plan: Plan, tools: Mapping[str, Tool]) -> Bill:
    return bill(schedule(plan.steps, tools, plan.context), tools, plan.context)


def bill(items: Sequence[Item], tools: Mapping[str, Tool], context: Context) -> Bill:
    budget, rates = contexts.budget_in(context), contexts.rates_in(context)
    lines: dict[str, Line] = {}
    for item in (item for item in items if not item.way_back):
        priced = [step for step in item.steps if step.price]
        # What was paid for a booking replaces what its search offered, or what the model guessed.
        priced = [step for step in priced[:-1] if step.price and step.price.source not in ("tool", "model")] + priced[
            -1:
        ]
        for step in priced or [item.steps[-1]] * has_a_price(item, tools):
            amount, currency = (
                (Decimal(str(step.price.amount)), step.price.currency.strip().upper()) if step.price else (None, "")
            )
            if budget and amount is not None and currency != budget[1]:
                if rate := rates.get((currency, budget[1])):
                    amount, currency = amount * rate, budget[1]
                elif rate := rates.get((budget[1], currency)):
                    amount, currency = amount / rate, budget[1]
            lines[step.id] = Line(step, item.label, item.day, _category(step, tools), amount, currency)
    return Bill(list(lines.values()), budget)


def _category(step: Step, tools: Mapping[str, Tool]) -> str:
    """A booking that was made elsewhere counts with its like."""
    tool, kind = tools.get(step.tool), step.arguments.get("kind")
    if tool and tool.service == "note" and isinstance(kind, str) and kind in _LIKE:
        tool = tools.get(_LIKE[kind], tool)
    return (tool and (tool.category or tool.app)) or "Other"
