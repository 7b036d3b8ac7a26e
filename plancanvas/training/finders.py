"""Trains a model that finds tools, of either kind, and measures it as the product would search with it."""

import threading
from collections.abc import Sequence
from typing import Literal

from plancanvas.domain.tools.tool import Catalog, Use
from plancanvas.engine import Engine
from plancanvas.errors import PlancanvasError
from plancanvas.evaluation.audit import cut_for
from plancanvas.evaluation.model_help import GOALS_A_TOOL, written_usage
from plancanvas.evaluation.probes import made_by_code
from plancanvas.evaluation.retrieval import recall
from plancanvas.models.conversation import Account
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.trained import CARD, Card, card_in, mark_of
from plancanvas.training import trial
from plancanvas.training.checkpoints import checkpoint
from plancanvas.training.order import Order
from plancanvas.training.workshop import Workshop, deliver, workshop

Kind = Literal["retriever", "tokens"]

BASES = {"retriever": "sentence-transformers/all-MiniLM-L6-v2", "tokens": "HuggingFaceTB/SmolLM2-135M-Instruct"}
FEWEST_GOALS, FEWEST_TOOLS = 40, 5

_MOST_HELD = 400
_WHAT = "different goals with tools of the catalog"


def train_finder(kind: Kind, order: Order, catalog: Catalog, usage: Sequence[Use]) -> trial.Report:
    out = order.out
    if out.exists() and not (out.is_dir() and ((out / CARD).exists() or not any(out.iterdir()))):
        raise PlancanvasError(f"{out} is there already, and is no trained model. Name a new or an empty folder.")
    if (out / CARD).exists() and (other := card_in(out).kind) != kind:
        raise PlancanvasError(f"{out} holds what “train {other}” made. Name a new or an empty folder.")
    names = set(catalog)
    uses = [
        Use(goal, own) for goal, tools in dict.fromkeys(usage) if (own := tuple(one for one in tools if one in names))
    ]
    require_data(kind, catalog, uses, written=not usage)
    if uses and (bare := len(names - {name for use in uses for name in use.tools})):
        order.warn(f"No goal uses {bare:,} of the {len(names):,} tools, so the figures say nothing of those.")
    base, engine = checkpoint(order.base or BASES[kind], order.settings.cache, order.progress), Engine(order.settings)
    index = engine.index(catalog, order.progress)
    if engine.warning:
        order.warn(engine.warning)
    with workshop(out, [kind, order.key, catalog.version, uses], order.progress) as shop:
        source = "usage" if uses else "model" if kind == "retriever" else "code"
        if source == "code":
            taught, held = list[Use](), _reworded(catalog)
        else:
            taught, held = _split(uses or _written(engine, index, order, shop))
        made, cut = shop.folder / "model", cut_for(index)

        def teach() -> list[float]:
            from plancanvas.training.learning import embeddings, tokens

            made.mkdir(exist_ok=True)
            own = embeddings.teach if kind == "retriever" else tokens.teach
            return own(base, index, taught, order.steps, made, shop)

        def marks(own: Index, activity: str) -> list[float]:
            found = (own.search(held[at].goal, cut) for at in shop.timed(activity, 0, len(held)))
            return [recall([name for name, _ in best], use.tools, cut) for best, use in zip(found, held, strict=True)]

        losses = shop.kept("taught", teach)
        card = Card(kind=kind, tools=list(catalog), goals={mark_of(use.goal) for use in taught})
        (made / CARD).write_text(card.model_dump_json(), encoding="utf-8")
        trained = engine.index(catalog, order.progress, made)
        before, after = marks(index, "Measuring the ordinary search"), marks(trained, "Measuring the trained model")
        report = trial.report(f"Recall@{cut}", before, after, len(taught), losses)
        report |= {"base": order.base or BASES[kind], "goals": source}
        in_use, adopted = (own.with_usage(taught, order.progress) for own in (index, trained))
        report["in_use"] = trial.percent(marks(in_use, "Measuring the ordinary search with the usage"))
        report["adopted"] = trial.percent(marks(adopted, "Measuring the trained model with the usage"))
        report["verdict"] += " " + _caveat(report)
        out.mkdir(exist_ok=True)
        for file in sorted(made.iterdir(), key=lambda file: file.name != CARD):
            deliver(file, out / file.name)
    return report


def _caveat(report: trial.Report) -> str:
    if report["goals"] == "code":
        return "With no usage it learnt only the descriptions, and those examples are rewordings of them."
    if report["goals"] == "model":
        return "The model wrote all of those goals, so people's own may gain less."
    told = "A search that has your usage, as the app's does, goes from {in_use:g}% to {adopted:g}%".format(**report)
    if report["adopted"] <= report["in_use"]:
        return f"{told}, so there it {'adds nothing' if report['adopted'] == report['in_use'] else 'does worse'}."
    return f"{told}." if report["helped"] else f"{told}, which is too little to go by."


def require_data(kind: Kind, catalog: Catalog, uses: Sequence[Use], *, written: bool) -> None:
    """Before anything is downloaded. Goals are `written` for it where there is no usage at all."""
    trial.require_enough(len(catalog), FEWEST_TOOLS, "tools")
    if not written:
        _split(uses)
    elif kind == "retriever":
        trial.require_enough(len(catalog), FEWEST_GOALS // GOALS_A_TOOL + 1, "tools where there is no usage")
    else:
        trial.require_enough(
            sum(bool(made_by_code(tool)) for tool in catalog.values()), FEWEST_TOOLS, "described tools"
        )


def _split(uses: Sequence[Use]) -> tuple[list[Use], list[Use]]:
    return trial.split(uses, lambda use: use.goal, FEWEST_GOALS, _MOST_HELD, _WHAT)


def _reworded(catalog: Catalog) -> list[Use]:
    probes = [Use(probe.text, (probe.tool,)) for tool in catalog.values() for probe in made_by_code(tool)]
    return probes[:: len(probes) // _MOST_HELD + 1]


def _written(engine: Engine, index: Index, order: Order, shop: Workshop) -> list[Use]:
    order.warn("There is no usage, so the model writes goals for each tool first.")
    account = Account(cap=order.settings.token_cap)
    planner = engine.planner(index, account, lambda *_: None, order.warn, threading.Event())
    try:
        written = shop.each("Writing goals", index.names, lambda name: list(written_usage(planner, [name])))
    finally:
        engine.close()
    return [Use(goal, tuple(tools)) for own in written for goal, tools in own]
