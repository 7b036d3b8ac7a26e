"""The commands that measure: eval."""

import contextlib
import functools
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, TextIO

import typer

import plancanvas
from cli.terminal import (
    AllowedHosts,
    CatalogFiles,
    InventoryFiles,
    PolicyFile,
    Retriever,
    UsageFiles,
    catalog_from,
    home,
    planner_from,
    print_json,
)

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
    inventory: InventoryFiles = None,
    usage: UsageFiles = None,
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the first N cases.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Gets the 20 best tools for each case.")] = None,
    retriever: Retriever = None,
) -> None:
    """Print Recall and nDCG, beside BM25 and plain embeddings, and what each stage adds."""
    inputs = [cases, *(catalog or ()), *(usage or ())]
    with (
        planner_from(catalog_from(catalog, inventory), usage, None, retriever) as planner,
        _writing(out, inputs) as file,
    ):
        metrics, found = planner.evaluate_retrieval(cases, limit)
        if file and out:
            if out.is_file():
                file.truncate(0)
            file.writelines(json.dumps(line, ensure_ascii=False) + "\n" for line in found)
    print_json(metrics)


@measures.command()
def planning(
    cases: Annotated[Path, typer.Argument(metavar="CASES", help="Goals with their right calls.")],
    catalog: CatalogFiles = None,
    inventory: InventoryFiles = None,
    usage: UsageFiles = None,
    policy: PolicyFile = None,
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the first N cases.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Gets a line for each case, as it is done.")] = None,
    baseline: Annotated[
        int, typer.Option(min=0, metavar="N", help="Also put the first N cases to the model in one prompt.")
    ] = 0,
    allow_host: AllowedHosts = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Plan every case again, rather than resume.")] = False,
) -> None:
    """Plan each case as the app would, and print the metrics. Run again, it goes on where it was interrupted."""
    from plancanvas.api.plans import or_travel
    from plancanvas.evaluation.planning import read_lines
    from plancanvas.files import read_bytes

    inputs = [cases, *(catalog or ()), *(usage or ()), *([policy] if policy else [])]
    tools = catalog_from(catalog, inventory)
    with planner_from(tools, usage, policy) as planner, _writing(out, inputs) as file:
        stored = home().evaluations
        name = f"{cases.absolute().parent.name}/{cases.name}"
        begin = functools.cache(lambda model: stored.begin(name, or_travel(tools), "" if fresh else model))
        former: list[dict[str, Any]] = []
        if out and out.is_file():
            with contextlib.suppress(plancanvas.PlancanvasError):  # Any other file is overwritten.
                former = read_lines(read_bytes(out), out.name)
        earlier = [] if fresh else stored.unfinished_lines(name) + former
        written = 0

        def write(line: dict[str, Any]) -> None:
            if file:
                print(json.dumps(line, ensure_ascii=False), file=file, flush=True)

        def each(line: dict[str, Any]) -> None:
            nonlocal written
            if file and out and not written and out.is_file():
                file.truncate(0)
            write(line)
            written += 1
            stored.put(begin(line["model"]), written - 1, line)

        try:
            metrics, _ = planner.evaluate_planning(
                cases, limit, baseline=baseline, allow_hosts=allow_host or (), earlier=earlier, each=each
            )
        except BaseException:
            for line in former[written:] if written else ():  # What the file held is there to resume from.
                write(line)
            raise
        stored.finish(begin(metrics["model"]), written)
    print_json(metrics)


@measures.command()
def judge(
    run: Annotated[Path, typer.Argument(metavar="RUN", help="What “eval planning --out” wrote.")],
    other: Annotated[Path | None, typer.Argument(metavar="[OTHER]", help="A run to compare it with.")] = None,
    baseline: Annotated[bool, typer.Option("--baseline", help="Compare it with its own baseline.")] = False,
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the first N cases.")] = None,
) -> None:
    """Print the pass rate and win rate that the model gives, and how often it agrees with the right answers."""
    from plancanvas.evaluation.planning import baseline_of, read_lines
    from plancanvas.files import read_bytes

    lines = read_lines(read_bytes(run), run.name)[:limit]
    rivals = read_lines(read_bytes(other), other.name) if other else baseline_of(lines) if baseline else []
    if (other or baseline) and not {line["id"] for line in lines} & {line["id"] for line in rivals}:
        raise plancanvas.PlancanvasError("There is no case that both sides have planned.")
    with planner_from(None, None) as planner:
        print_json(planner.judge(lines, rivals))


@measures.command("cases")
def approved_cases(
    plans: Annotated[list[Path], typer.Argument(metavar="PLAN...", help="Approved plans.")],
) -> None:
    """Print approved plans as cases, one a line."""
    from plancanvas.checks.validate import is_approved
    from plancanvas.evaluation.answers import case_of

    found = []
    for path in plans:
        plan = plancanvas.read_plan(path)
        if not (plan.goal and is_approved(plan)):
            raise plancanvas.PlancanvasError(f"{path.name} is not an approved plan with a goal.")
        found.append(case_of(plan, path.stem))
    for case in found:
        print_json(case, indent=None)
