"""What the plan costs, by day and by category, against its budget."""

from collections.abc import Callable
from datetime import date
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from components.charts import as_text, show_chart
from components.desk import Desk
from components.fields import CURRENCIES, number, stored, stored_choice
from components.scene import PALETTE
from components.sheet import sheet
from components.text import empty_state, plain, quiet, title
from plancanvas.checks.budget import Bill, Line, bill_of
from plancanvas.domain import context as contexts
from plancanvas.domain import wording
from plancanvas.domain.itinerary import SetContext

_NO_DAY = "No day"


def _day(line: Line) -> str:
    return wording.day_label(line.day) if line.day else _NO_DAY


def costs(desk: Desk) -> None:
    plan = desk.board.plan
    own = bill_of(plan, desk.board.catalog)
    own = Bill(sorted(own.lines, key=lambda line: line.day or date.max), own.budget)
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
        _budget(desk, own)
        with st.container(gap=None):
            title(f"Total: {own}")
            quiet(_standing(own))
        st.button("Estimate unknown prices", disabled=desk.busy or not own.unknown, on_click=desk.estimate)
    _rates(desk, own)
    if not own.lines:
        empty_state("No step of the plan costs anything yet. Give a step its price under “When, price”.")
        return
    currency = own.budget[1] if own.budget else next(iter(own.totals), "")
    if own.totals.get(currency):
        for column, (name, key) in zip(
            st.columns(2), (("day", _day), ("category", lambda line: line.category)), strict=True
        ):
            with column:
                show_chart(_bars(own, key, currency), 190, f"costs-by-{name}")
    sheet(
        [
            {
                "Step": line.label,
                "Day": _day(line),
                "Category": line.category,
                "Price": str(line.step.price or "unknown"),
            }
            for line in own.lines
        ],
        Step=380,
    )


def _standing(own: Bill) -> str:
    if own.budget is None:
        return "No budget is set."
    limit, currency = own.budget
    if own.overrun:
        return f"{wording.money(own.overrun, currency)} over the budget."
    partial = own.unknown or own.totals.keys() - {currency}
    return f"{'At most ' * bool(partial)}{wording.money(limit - own.totals.get(currency, 0), currency)} left."


def _budget(desk: Desk, own: Bill) -> None:
    amount, currency = own.budget or (None, st.session_state.get(f"budget-currency-{desk.id}") or "EUR")

    def save(amount: Any, currency: str | None) -> None:
        budget = None if amount is None else {"amount": number(amount), "currency": (currency or "EUR").upper()}
        desk.send(SetContext({"budget": budget}))

    shown = None if amount is None else float(amount)
    stored(
        st.number_input,
        "Budget",
        f"budget-{desk.id}",
        shown,
        lambda new: save(new, currency),
        step=50.0,
        width=160,
        placeholder="None",
    )
    stored_choice("In", f"budget-currency-{desk.id}", currency, CURRENCIES, lambda new: save(amount, new), width=110)


def _rates(desk: Desk, own: Bill) -> None:
    """A box for each currency that has to be converted."""
    if own.budget is None:
        return
    target, rates = own.budget[1], contexts.rates_in(desk.board.head.context)
    used = {line.step.price.currency.strip().upper() for line in own.lines if line.step.price}

    def save(source: str, rate: float | None) -> None:
        wanted: dict[tuple[str, str], Any] = {**rates, (source, target): rate}
        desk.send(
            SetContext({"rates": [{"from": a, "to": b, "rate": number(one)} for (a, b), one in wanted.items() if one]})
        )

    with st.container(horizontal=True):
        for source in sorted(source for source in used - {target} if (target, source) not in rates):
            rate = rates.get((source, target))
            stored(
                st.number_input,
                plain(f"1 {source} in {target}"),
                f"rate-{desk.id}-{source}",
                rate and float(rate),
                lambda new, source=source: save(source, new),  # type: ignore[misc]
                min_value=0.0,
                format="%g",
                placeholder="No rate: not counted",
                width=220,
            )


def _bars(own: Bill, key: Callable[[Line], str], currency: str) -> Any:
    groups = own.by(key)
    places = list(range(len(groups)))
    figure = go.Figure()
    for estimated, name in ((False, "Known"), (True, "Estimated")):
        parts = (Bill([line for line in group.lines if line.estimated == estimated]) for group in groups.values())
        amounts = [float(part.totals.get(currency, 0)) for part in parts]
        if any(amounts):
            figure.add_bar(
                x=places,
                y=amounts,
                name=name,
                marker={"color": PALETTE[0], "pattern": {"shape": "/" * estimated}},
                hoverinfo="y+name",
            )
    return figure.update_layout(
        barmode="stack",
        showlegend=any(line.estimated for line in own.lines),
        xaxis={
            "tickvals": places,
            "ticktext": [f"{as_text(name, 16)}<br>{as_text(str(group), 22)}" for name, group in groups.items()],
            "fixedrange": True,
        },
        yaxis={"title": as_text(currency), "fixedrange": True},
    )
