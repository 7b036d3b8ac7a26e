"""The commands that ask a model: plan, suggest and refine."""

from pathlib import Path
from typing import Annotated, Any

import typer

import plancanvas
from cli.terminal import CatalogFiles, PlanFile, UsageFiles, catalog_from, planner_from, print_json, say
from plancanvas.files import read_document

app = typer.Typer()

_CONTEXT_KEYS = ("profile", "environment", "budget")

Goal = Annotated[str, typer.Argument(metavar="GOAL", help="What you want, in a sentence or a few.")]
ContextFile = Annotated[
    Path | None, typer.Option("--context", metavar="FILE", help="The plan's context, as JSON or YAML.")
]


def _context(path: Path | None) -> dict[str, Any] | None:
    if path is None:
        return None
    if not isinstance(context := read_document(path), dict):
        raise plancanvas.PlancanvasError(f"{path.name} must hold an object, with keys such as profile and environment.")
    return {key.lower() if key.lower() in _CONTEXT_KEYS else key: value for key, value in context.items()}


@app.command()
def plan(goal: Goal, catalog: CatalogFiles = None, usage: UsageFiles = None, context: ContextFile = None) -> None:
    """Print a linked plan for a goal."""
    with planner_from(catalog_from(catalog), usage) as planner:
        print(plancanvas.plan_json(planner.plan(goal, context=_context(context))), end="")


@app.command()
def suggest(
    goal: Goal,
    count: Annotated[int, typer.Option("-n", "--count", min=1, max=500, help="How many, at most.")] = 24,
    adventure: Annotated[float, typer.Option(min=0, max=1, help="How far to stray from the goal.")] = 0.3,
    catalog: CatalogFiles = None,
    usage: UsageFiles = None,
    context: ContextFile = None,
) -> None:
    """Print candidate calls for a goal as JSON Lines, each as it comes."""
    with planner_from(catalog_from(catalog), usage) as planner:
        for step in planner.suggest(goal, count, adventure=adventure, context=_context(context)):
            print_json(step.to_json(), indent=None)


@app.command()
def refine(
    plan: PlanFile,
    instruction: Annotated[str, typer.Argument(metavar="INSTRUCTION", help="What to change.")],
    catalog: CatalogFiles = None,
    usage: UsageFiles = None,
) -> None:
    """Print the revised plan, and the changes on standard error."""
    original = plancanvas.read_plan(plan)
    with planner_from(catalog_from(catalog), usage) as planner:
        revision = planner.refine(original, instruction)
    say("\n".join([*(revision.changes or ["No change."]), *revision.notes]))
    print(plancanvas.plan_json(revision.plan), end="")
