"""The audit's figures: its problems on the map, its categories, and its robustness."""

from typing import Any

import plotly.graph_objects as go

from components.widgets.charts import PALETTE, as_text
from plancanvas.evaluation.audit import Audit
from plancanvas.layout.land import Land

_BLUE, _AMBER, _RED, _GREY = PALETTE[0], PALETTE[1], PALETTE[2], PALETTE[-1]
_MOST_PAIRS = 100
_MOST_DOTS = 4000
_MOST_BARS = 14
_MOST_NAMED = 12


def problem_map(audit: Audit, land: Land) -> Any:
    """Each problem carries its tool's name as custom data."""
    gaps = [gap["tool"] for gap in audit.gaps if gap["kind"] == "tool"]
    pairs = [confusion["tools"] for confusion in audit.confusions[:_MOST_PAIRS]]
    lines = [point for one, other in pairs for point in (land.tools[one], land.tools[other], (None, None))]

    def marks(names: list[str], label: str, **marker: Any) -> Any:
        x, y = ([land.tools[name][axis] for name in names] for axis in (0, 1))
        return go.Scatter(
            x=x,
            y=y,
            customdata=names,
            name=label,
            mode="markers",
            marker=marker,
            hovertemplate="%{customdata}<extra></extra>",
            unselected={"marker": {"opacity": marker.get("opacity", 1)}},
        )

    dense = len(land.tools) > _MOST_DOTS // 4
    figure = go.Figure(
        [
            marks(
                list(land.tools)[:: len(land.tools) // _MOST_DOTS + 1],
                "Tools",
                color=_GREY,
                size=3 if dense else 6,
                opacity=0.5,
            ),
            go.Scatter(
                x=[x for x, _ in lines],
                y=[y for _, y in lines],
                mode="lines",
                line={"color": _AMBER, "width": 1},
                hoverinfo="skip",
                showlegend=False,
            ),
            marks(
                list(dict.fromkeys(name for pair in pairs for name in pair)),
                "Confused",
                color=_AMBER,
                size=7 if dense else 9,
                symbol="diamond",
            ),
            marks(gaps[:_MOST_DOTS], "Not found", color=_RED, size=6 if dense else 11, symbol="x"),
        ]
    )
    troubled = dict.fromkeys([*gaps, *(name for pair in pairs for name in pair)])
    named = list(troubled) if len(troubled) <= _MOST_NAMED else []
    for name in named:
        x, y = land.tools[name]
        figure.add_annotation(x=x, y=y, text=as_text(name, 30), showarrow=False, yshift=-15, font={"size": 12})
    for region in () if named else land.regions:
        figure.add_annotation(
            x=region.at[0],
            y=region.at[1],
            text=as_text(region.name, 30),
            showarrow=False,
            yshift=16,
            bgcolor="#555b69",  # For either theme: a change of theme does not run the page again.
            font={"color": "#ffffff"},
            opacity=0.85,
        )
    return figure.update_layout(
        xaxis={"visible": False}, yaxis={"visible": False, "autorange": "reversed"}, dragmode="pan"
    )


def category_bars(audit: Audit) -> Any:
    rows = audit.categories[:_MOST_BARS]
    return _bars(
        {f"{row['category']} ({row['tools']})": row["score"] for row in rows}, "Score, weakest categories first"
    )


def robustness_bars(audit: Audit) -> Any:
    changes = {name.capitalize(): own for name, own in audit.robustness.items() if isinstance(own, dict)}
    scores = {f"{name} ({-own['drop']:+.1f})": own["score"] for name, own in changes.items()}
    return _bars({"As written": audit.robustness["score"], **scores}, "Score when the request is changed")


def _bars(scores: dict[str, float], caption: str) -> Any:
    places = list(range(len(scores)))
    bars = go.Bar(
        x=list(scores.values()), y=places, orientation="h", marker_color=_BLUE, texttemplate="%{x}", hoverinfo="skip"
    )
    return go.Figure(bars).update_layout(
        xaxis={"range": [0, 100], "title": caption, "fixedrange": True},
        yaxis={
            "tickvals": places,
            "ticktext": [as_text(name, 36) for name in scores],
            "autorange": "reversed",
            "fixedrange": True,
        },
    )
