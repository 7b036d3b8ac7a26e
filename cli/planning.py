"""The commands that plan: plan, suggest, refine, adapt and fill."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

import plancanvas
from cli.terminal import (
    AllowedHosts,
    CatalogFiles,
    InventoryFiles,
    PlanFile,
    PolicyFile,
    UsageFiles,
    catalog_from,
    planner_from,
    print_json,
    print_revision,
    say,
)

app = typer.Typer()

Goal = Annotated[str, typer.Argument(metavar="GOAL", help="What you want, in a sentence or a few.")]
ContextFile = Annotated[
    Path | None, typer.Option("--context", metavar="FILE", help="The plan's context, as JSON or YAML.")
]


def _context(path: Path | None) -> dict[str, Any] | None:
    from plancanvas.domain.plans.context import checked_context
    from plancanvas.files import read_document

    return checked_context(read_document(path), path.name) if path else None


@app.command()
def plan(
    goal: Goal,
    catalog: CatalogFiles = None,
    inventory: InventoryFiles = None,
    usage: UsageFiles = None,
    policy: PolicyFile = None,
    context: ContextFile = None,
    thrift: Annotated[float, typer.Option(min=0, max=1, help="How readily to drop calls that add little.")] = 0,
    style: Annotated[Literal["thrifty", "balanced", "best"] | None, typer.Option(help="Of a trip over offers.")] = None,
) -> None:
    """Print a linked plan for a goal. Of a trip over offers, say what was assumed and what gave way."""
    from plancanvas.domain.plans.brief import brief_of

    tools = catalog_from(catalog, inventory)
    with planner_from(tools, usage, policy) as planner:
        made = planner.plan(goal, context=_context(context), thrift=thrift, style=style)
    if (brief := brief_of(made)) and brief.terms:
        for told in (*brief.assumed, *(own.message for own in plancanvas.validate(made, tools))):
            say(told)
    print(plancanvas.plan_json(made), end="")


@app.command()
def suggest(
    goal: Goal,
    count: Annotated[int, typer.Option("-n", "--count", min=1, max=500, help="How many, at most.")] = 24,
    adventure: Annotated[float, typer.Option(min=0, max=1, help="How far to stray from the goal.")] = 0.3,
    catalog: CatalogFiles = None,
    inventory: InventoryFiles = None,
    usage: UsageFiles = None,
    policy: PolicyFile = None,
    context: ContextFile = None,
) -> None:
    """Print candidate calls for a goal as JSON Lines, each as it comes."""
    with planner_from(catalog_from(catalog, inventory), usage, policy) as planner:
        for step in planner.suggest(goal, count, adventure=adventure, context=_context(context)):
            print_json(step.to_json(), indent=None)


@app.command()
def refine(
    plan: PlanFile,
    instruction: Annotated[str, typer.Argument(metavar="INSTRUCTION", help="What to change.")],
    catalog: CatalogFiles = None,
    inventory: InventoryFiles = None,
    usage: UsageFiles = None,
    policy: PolicyFile = None,
) -> None:
    """Print the revised plan, and the changes on standard error."""
    original = plancanvas.read_plan(plan)
    with planner_from(catalog_from(catalog, inventory), usage, policy) as planner:
        print_revision(planner.refine(original, instruction))


@app.command()
def adapt(
    plan: PlanFile,
    catalog: CatalogFiles = None,
    inventory: InventoryFiles = None,
    policy: PolicyFile = None,
    context: ContextFile = None,
) -> None:
    """Print the plan with the fewest changes that fit it to its rules, budget and days. It asks no model."""
    original = plancanvas.read_plan(plan)
    with planner_from(catalog_from(catalog, inventory), None, policy) as planner:
        print_revision(planner.adapt(original, context=_context(context)))


@app.command()
def fill(
    plan: PlanFile,
    catalog: CatalogFiles = None,
    inventory: InventoryFiles = None,
    policy: PolicyFile = None,
    allow_host: AllowedHosts = None,
) -> None:
    """Print a trip with places in its days: OpenStreetMap's if its hosts are allowed, or else the model's."""
    original = plancanvas.read_plan(plan)
    with planner_from(catalog_from(catalog, inventory), None, policy) as planner:
        print_revision(planner.fill_days(original, allow_hosts=allow_host or ()))
