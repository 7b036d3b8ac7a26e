"""The commands about catalogs: tools, search, usage and audit."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

import plancanvas
from cli.terminal import (
    AllowedHosts,
    AsJson,
    CatalogFiles,
    InventoryFiles,
    Retriever,
    UsageFiles,
    catalog_from,
    harmless,
    planner_from,
    print_json,
    say,
)

app = typer.Typer()

_MOST_INDENTED = 500
_MOST_IN_WORDS = 15

Limit = Annotated[int | None, typer.Option(min=1, metavar="N", help="Only this many of the tools.")]


@app.command()
def tools(
    files: Annotated[list[Path] | None, typer.Argument(metavar="FILE...", help="Catalogs in any format.")] = None,
    mcp: Annotated[str | None, typer.Option(metavar="NAME", help="An MCP server in connections.yaml instead.")] = None,
    allow_host: AllowedHosts = None,
) -> None:
    """Print the tools in files, in Plancanvas's own format. What was skipped or renamed goes to standard error."""
    if bool(files) == bool(mcp):
        raise plancanvas.PlancanvasError("Give one or more catalog files, or else --mcp NAME.")
    read = (_from_server(mcp, allow_host or []) if mcp else plancanvas.load_catalog(*files or (), warn=say)).values()
    if sum(1 + len(tool.parameters.get("$defs", ())) for tool in read) <= _MOST_INDENTED:
        print_json([tool.to_json() for tool in read])
        return
    for number, tool in enumerate(read):
        print("," if number else "[", json.dumps(tool.to_json(), ensure_ascii=False, separators=(",", ":")), sep="")
    print("]")


@app.command()
def search(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="What the tools should do.")],
    catalog: CatalogFiles = None,
    inventory: InventoryFiles = None,
    usage: UsageFiles = None,
    count: Annotated[int, typer.Option("-k", min=1, metavar="N", help="How many tools.")] = 10,
    classifier: Annotated[bool, typer.Option("--classifier", help="Add a classifier trained on the usage.")] = False,
    retriever: Retriever = None,
) -> None:
    """Print the best tools for a request."""
    with planner_from(catalog_from(catalog, inventory), usage, None, retriever) as planner:
        found = planner.search(query, count, classifier=classifier)
    print_json([{"name": name, "score": round(score, 4)} for name, score in found])


@app.command()
def usage(
    catalog: CatalogFiles = None, inventory: InventoryFiles = None, usage: UsageFiles = None, limit: Limit = None
) -> None:
    """Have the model write goals for the tools that have no usage, as JSON Lines for --usage."""
    with planner_from(catalog_from(catalog, inventory), usage) as planner:
        for use in planner.write_usage(limit):
            print_json({"goal": use.goal, "tools": use.tools, "source": "model"}, indent=None)


@app.command()
def audit(
    catalog: CatalogFiles = None,
    inventory: InventoryFiles = None,
    usage: UsageFiles = None,
    fail_under: Annotated[float, typer.Option(metavar="X", help="Exit 1 if the score, from 0 to 100, is lower.")] = 0,
    as_json: AsJson = False,
    limit: Limit = None,
    model_probes: Annotated[bool, typer.Option("--model-probes", help="Have the model write the probes.")] = False,
    choices: Annotated[int, typer.Option(min=0, metavar="N", help="Quiz the model on the N worst confusions.")] = 0,
    describe: Annotated[int, typer.Option(min=0, metavar="N", help="Offer descriptions for the N worst tools.")] = 0,
    retriever: Retriever = None,
) -> None:
    """Find the tools that cannot be found, and those that are mistaken for each other."""
    if math.isnan(fail_under):
        raise plancanvas.PlancanvasError("--fail-under must be a number.")
    if 0 < fail_under < 1:
        say(f"The score runs from 0 to 100, so --fail-under {fail_under:g} is read as {fail_under * 100:g}.")
        fail_under *= 100
    with planner_from(catalog_from(catalog, inventory), usage, None, retriever) as planner:
        report = planner.audit(limit=limit, model_probes=model_probes, choices=choices, describe=describe)
    if as_json:
        print_json(report)
    else:
        print(harmless("\n".join(_in_words(report))))
    if report["score"] < fail_under:
        say(f"The score, {report['score']}, is under {fail_under:g}.")
        raise typer.Exit(1)


def _in_words(report: dict[str, Any]) -> Iterator[str]:
    from plancanvas.domain.values import wording
    from plancanvas.evaluation.knowledge import in_words
    from plancanvas.evaluation.probes import ORIGINS

    probes = ", ".join(f"{count:,} {ORIGINS[kind]}" for kind, count in report["probes"].items()) or "none"
    yield f"Score {report['score']} of 100, over {wording.count(report['audited'], 'tool')}. Probes: {probes}."
    drops = [f"{name} {change['score']}" for name, change in report["robustness"].items() if isinstance(change, dict)]
    yield f"Robustness: as written {report['robustness']['score']}, {', '.join(drops)}."
    sections = {
        "Gaps": [f"{gap[gap['kind']]}: {gap['why']}" for gap in report["gaps"]],
        "Confusions": [f"{' / '.join(pair['tools'])}: {pair['difference']}" for pair in report["confusions"]],
        "Descriptions offered": [
            f"{offer['tool']} ({offer['before']} → {offer['after']}; "
            f"the catalog {offer['catalog_before']} → {offer['catalog_after']}): {offer['description']}"
            for offer in report.get("descriptions", ())
        ],
    }
    for heading, lines in sections.items():
        if lines:
            yield f"\n{heading} ({len(lines):,})"
            yield from (f"  {line}" for line in lines[:_MOST_IN_WORDS])
            yield from ["  … --json lists the rest."] * (len(lines) > _MOST_IN_WORDS)
    if tokens := report.get("tokens"):
        yield from ["\nTool tokens", *(f"  {line}" for line in in_words(tokens))]
    if quiz := report.get("choices"):
        yield f"\nThe model picked the right look-alike {quiz['right']} times of {quiz['asked']}."


def _from_server(name: str, hosts: list[str]) -> plancanvas.Catalog:
    from plancanvas.catalog.importing import import_files
    from plancanvas.execution.connections import Connections, checked_host
    from plancanvas.execution.probing import mcp_tools
    from plancanvas.settings import Settings

    imported = import_files(mcp_tools(name, Connections.load(Settings.load()), [checked_host(host) for host in hosts]))
    if not imported.catalog:
        raise plancanvas.PlancanvasError(f"The MCP server {name} offers no tool that can be read.")
    for warning in imported.report.warnings():
        say(warning)
    return imported.catalog
