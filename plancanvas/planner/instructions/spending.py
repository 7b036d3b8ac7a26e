"""The trip's budget, where an instruction sets it."""

import re
from decimal import Decimal
from typing import Any

from babel.numbers import get_currency_name, get_currency_symbol

from plancanvas.domain.plans.context import budget_in
from plancanvas.domain.tools.tool import Catalog
from plancanvas.domain.values import wording
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.instructions.revision import ChangingPlan
from plancanvas.planner.planner import today_of
from plancanvas.planner.trips.labels import labels_in
from plancanvas.planner.trips.wishes import Wishes
from plancanvas.retrieval.text import terms

_SPENDING = re.compile(r"(?i)\b(budget|spend|afford|total|all in|overall|whole (thing|trip))\b")
_RELATIVE = re.compile(r"(?i)\b(by|another|extra|further) \W?\d|\d\S*( \w+)? (more|less|extra|higher|lower)\b")
_LEAST = 100


def clauses_on_the_budget(catalog: Catalog, said: Source) -> list[str]:
    """Those with a sum that is for no one thing, as a limit for the hotel is."""
    things = [one for one in labels_in(catalog).values() if one.leads or not one.option]
    return [
        clause
        for clause in said.clauses()
        if _SPENDING.search(clause) and max(Source(clause).numbers, default=0) >= _LEAST
        if not (Source(clause).counts_time or Source(clause).has_a_day)
        if not any(one.spelled_in(set(terms(clause))) for one in things)
    ]


def set_budget(plan: ChangingPlan, clause: str) -> None:
    wishes = Wishes(plan.planner, said := Source(clause), plan.trip(), today_of(plan.board))
    if not _RELATIVE.search(clause):
        wishes.read(clause)
    if not wishes.budget:
        plan.doubt(f"“{clause}” is not set. Give the whole budget, as in “our budget is 2000 euros”.")
        return
    plan.budget = _in_the_currency_meant(plan, wishes.budget, said)
    amount = wording.money(Decimal(plan.budget["amount"]), plan.budget["currency"])
    plan.notes += [*wishes.notes, f"The budget becomes {amount}. If the plan costs more, Adapt plan keeps to it."]


def _in_the_currency_meant(plan: ChangingPlan, budget: dict[str, Any], said: Source) -> dict[str, Any]:
    """Where the words name none, the model guesses one, and the plan's own stands."""
    code, before = budget["currency"], budget_in(plan.board.head.context)
    is_named = get_currency_symbol(code, "en")[-1] in set(said.text) - set(code)
    is_named = is_named or said.hints_at([code, get_currency_name(code, locale="en")])
    return budget if is_named or not before else budget | {"currency": before[1]}
