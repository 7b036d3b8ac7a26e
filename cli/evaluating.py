"""The commands that measure: eval."""

import contextlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, TextIO

import typer

import plancanvas
from cli.terminal import CatalogFiles, UsageFiles, catalog_from, planner_from, print_json

app = typer.Typer()
measures = typer.Typer(help="Measure on cases whose answers are known.", rich_markup_mode=None)
app.add_typer(measures, name="eval")


@contextlib.contextmanager
def _writing(path: Path | None, inputs: list[Path]) -> Iterator[TextIO | None]:
    """Opened before the work, so that a wrong path costs no time, and emptied only when there is a result."""
    if path is not None and path.resolve() in map(Path.resolve, inputs):
        raise plancanvas.PlancanvasError(f"--out would overwrite {path}, which is an input.")
    try:
        file = path.open("a", encoding="utf-8") if path else contextlib.nullcontext()
    except OSError as error:
        raise plancanvas.PlancanvasError(f"Cannot write {path}: {error.strerror}.") from None
    with file as opened:
        yield opened


@measures.command()
def retrieval(
    cases: Annotated[Path, typer.Argument(metavar="CASES", help="Goals with the tools that they need.")],
    catalog: CatalogFiles = None,
    usage: UsageFiles = None,
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the first N cases.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Gets the 20 best tools for each case.")] = None,
) -> None:
    """Print Recall and nDCG, beside BM25 and plain embeddings, and what each stage adds."""
    inputs = [cases, *(catalog or ()), *(usage or ())]
    with planner_from(catalog_from(catalog), usage) as planner, _writing(out, inputs) as file:
        metrics, found = planner.evaluate_retrieval(cases, limit)
        if file and out:
            if out.is_file():
                file.truncate(0)
            file.writelines(json.dumps(line, ensure_ascii=False) + "\n" for line in found)
    print_json(metrics)
