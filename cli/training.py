"""The commands that learn from a team's own catalog and plans: train."""

import contextlib
import functools
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli.terminal import CatalogFiles, ProgressLines, UsageFiles, catalog_from, print_json, say

if TYPE_CHECKING:
    from plancanvas.training.finders import Kind
    from plancanvas.training.order import Order
    from plancanvas.training.trial import Report

app = typer.Typer()
kinds = typer.Typer(help="Train a model on your own catalog and plans. Run again, it resumes.", rich_markup_mode=None)
app.add_typer(kinds, name="train")

Base = Annotated[str, typer.Option(metavar="MODEL", help="The model to start from: a hub repository or a folder.")]
Steps = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Take this many steps, not as many as suit the data.")
]
Folder = Annotated[Path, typer.Option(metavar="DIR", help="Gets the model.")]


@contextlib.contextmanager
def _ordered(out: Path, base: str, steps: int | None) -> Iterator["Order"]:
    from plancanvas.settings import Settings
    from plancanvas.training.order import Order
    from plancanvas.training.workshop import require_extra

    require_extra()
    try:
        yield Order(out.expanduser().resolve(), Settings.load(), ProgressLines(), functools.cache(say), base, steps)
    except KeyboardInterrupt:
        say("Stopped. The same command goes on from here.")
        raise


def _print(report: "Report", use: str) -> None:
    say(f"{report['verdict']}\nTo use it{'' if report['helped'] else ' all the same'}, {use}")
    print_json(report)


def _finder(kind: "Kind", order: "Order", catalog: list[Path] | None, usage: list[Path] | None) -> "Report":
    from plancanvas.api.plans import or_travel, read_usage
    from plancanvas.training.finders import train_finder

    tools = or_travel(catalog_from(catalog, None))
    return train_finder(kind, order, tools, read_usage(*usage or (), catalog=tools, warn=say))


@kinds.command()
def retriever(
    out: Folder, catalog: CatalogFiles = None, usage: UsageFiles = None, base: Base = "", steps: Steps = None
) -> None:
    """Fine-tune the embedding model on usage or, without any, on goals that the model writes."""
    with _ordered(out, base, steps) as order:
        _print(_finder("retriever", order, catalog, usage), f"set PLANCANVAS_EMBEDDINGS={order.out}")


@kinds.command()
def tokens(
    out: Folder, catalog: CatalogFiles = None, usage: UsageFiles = None, base: Base = "", steps: Steps = None
) -> None:
    """Give a small language model a token for each tool, and teach it the descriptions and then the goals."""
    with _ordered(out, base, steps) as order:
        _print(_finder("tokens", order, catalog, usage), f"give --retriever {out} to search, audit or eval retrieval.")


@kinds.command()
def planner(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Approved plans, cases, and failed runs.")],
    out: Annotated[Path, typer.Option(metavar="F.gguf", help="Gets the model.")],
    catalog: CatalogFiles = None,
    base: Base = "",
    steps: Steps = None,
    compare: Annotated[bool, typer.Option("--compare", help="Also measure the model that answers now.")] = False,
) -> None:
    """Fine-tune a small chat model on the prompts that the planner sends. It needs about 12 GB of memory."""
    from plancanvas.api.plans import or_travel
    from plancanvas.training.material import read_material
    from plancanvas.training.planner import train_planner

    with _ordered(out, base, steps) as order:
        material = read_material(files, or_travel(catalog_from(catalog, None)), say)
        _print(train_planner(order, material, compare=compare), f"set PLANCANVAS_MODEL={order.out}")
