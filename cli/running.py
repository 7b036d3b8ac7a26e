"""The command that runs a plan."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer

import plancanvas
from cli.terminal import (
    AllowedHosts,
    CatalogFiles,
    Inputs,
    InputsFile,
    InventoryFiles,
    PlanFile,
    PolicyFile,
    catalog_from,
    finding_in_words,
    home,
    inputs_from,
    pairs,
    policy_from,
    print_json,
    say,
)
from plancanvas.errors import Refused

if TYPE_CHECKING:
    from plancanvas.domain.plans.runs import Result
    from plancanvas.execution.journal import Journal

app = typer.Typer()

_ADVICE = {
    "host": "Allow it with --allow-host {host}.",
    "confirmation": "Its arguments are in the output. Confirm with --yes --resume {run}.",
    "outcome": "Say so with --resume {run} and --done {id}, or --repeat {id} if it was not.",
}
_FOR_A_LOOP = " Add --first to try one item, or --skip {id} to leave one out."
_MOST_TOLD = 10


def _several(metavar: str, words: str, *flags: str) -> Any:
    return typer.Option(*flags, metavar=metavar, help=f"{words} Can be repeated.")


@app.command()
def run(
    plan: PlanFile,
    catalog: CatalogFiles = None,
    inventory: InventoryFiles = None,
    policy: PolicyFile = None,
    allow_host: AllowedHosts = None,
    values: Inputs = None,
    inputs: InputsFile = None,
    yes: Annotated[bool, typer.Option("--yes", help="Confirm side effects, and rules that ask.")] = False,
    first: Annotated[bool, typer.Option("--first", help="Send only the next item of a loop that writes.")] = False,
    skip: Annotated[list[str] | None, _several("STEP#N", "Leave this item of a loop out.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Send nothing.")] = False,
    resume: Annotated[str | None, typer.Option(metavar="RUN", help='Go on with this run, or with the "last".')] = None,
    done: Annotated[list[str] | None, _several("STEP", "A write in doubt was carried out.")] = None,
    output: Annotated[list[str] | None, _several("STEP=JSON", "It was, and this is its output.")] = None,
    repeat: Annotated[list[str] | None, _several("STEP", "It was not: send it again.")] = None,
) -> None:
    """Carry out a valid plan. Exit 1 unless every step is done, or has nothing to do."""
    from plancanvas.files import parse_json

    if (done or repeat or output) and not resume:
        raise plancanvas.PlancanvasError(
            "--done, --repeat and --output answer for an earlier run. Add --resume last, or --resume with its id."
        )
    read = plancanvas.read_plan(plan)
    given = inputs_from(read, values, inputs)
    outputs = {name: parse_json(text, f"The output of {name}") for name, text in pairs(output, "--output").items()}
    with contextlib.ExitStack() as stack:
        opening = _Opening(read, resume, stack, dry_run)
        try:
            outcome = plancanvas.run(
                read,
                catalog_from(catalog, inventory),
                policy=policy_from(policy),
                allow_hosts=allow_host or (),
                yes=yes,
                dry_run=dry_run,
                done=done or (),
                repeat=repeat or (),
                journal=opening.journal if resume or not dry_run else None,
                inputs=opening.inputs() | given,
                outputs=outputs,
                skip=skip or (),
                first=first,
                progress=_LoopLines(),
            )
        except plancanvas.InvalidPlan as error:
            say("\n".join([*map(finding_in_words, error.findings), "The plan is invalid, so nothing was sent."]))
            errors = {finding.step: finding.message for finding in error.findings if finding.level == "error"}
            _print_unsent(read, None, errors, str(error))
        except Refused as error:
            say(str(error))
            _print_unsent(read, resume, {}, str(error))
    for result in outcome.steps:
        _tell(result, outcome.run)
    print_json(outcome.to_json())
    raise typer.Exit(0 if outcome.succeeded else 1)


@dataclass
class _Opening:
    """A new run is made only once all has been checked, so that "last" never means an empty one."""

    plan: plancanvas.Plan
    resume: str | None
    stack: contextlib.ExitStack
    dry: bool

    def inputs(self) -> dict[str, Any]:
        from plancanvas.domain.plans.formats import as_meant
        from plancanvas.domain.workflows.inputs import form_of

        declared = form_of(as_meant(self.plan)).inputs.properties
        began = home().journal(self.plan, self.resume).inputs() if self.resume and declared else {}
        return {name: value for name, value in began.items() if name in declared}

    def journal(self) -> Journal:
        last = None if self.resume else home().last_run(self.plan)
        opened = home().journal(self.plan, self.resume)
        say(f"Run {opened.id}")
        for doubt in (own for own in (last.results().values() if last else ()) if own.is_in_doubt):
            say(f"In the last run, {doubt.name} may have been carried out. This new run may do it again.")
        if not self.dry:
            self.stack.enter_context(opened.held())
        return opened


class _LoopLines:
    """Prints how far the loops have come, every few seconds."""

    def __init__(self) -> None:
        self._due = time.monotonic() + 2

    def __call__(self, latest: Mapping[str, Result]) -> None:
        from plancanvas.domain.plans.runs import items_now, tally

        if time.monotonic() > self._due:
            self._due = time.monotonic() + 2
            for loop in (own for own in latest.values() if own.items and own.status == "running"):
                say(f"{loop.id}: {tally(items_now(loop, latest))}")


def _tell(result: Result, run_id: str | None) -> None:
    troubled = [own for own in result.items if own.message and not own.is_settled]
    for own in [result] * bool(result.message) + troubled[:_MOST_TOLD]:
        advice = _ADVICE.get(own.waits_for or "", "") * (not own.of or own.waits_for == "outcome")
        name = own.name
        if own.items and own.waits_for == "confirmation":
            advice, name = advice + _FOR_A_LOOP, own.items[-1].name
        elif own.items and own.waits_for == "outcome":
            advice = ""
        advice = advice.format(host=own.host, run=run_id, id=name)
        say(f"{own.name}: {own.status}. {own.message} {advice}".strip())


def _print_unsent(plan: plancanvas.Plan, run_id: str | None, errors: dict[str | None, str], why: str) -> NoReturn:
    steps = [
        {
            "id": step.id,
            "tool": step.tool,
            "status": "blocked" if step.id in errors or not errors else "skipped",
            "output": None,
            "message": errors.get(step.id, why),
        }
        for step in plan.steps
    ]
    print_json({"run": run_id, "steps": steps})
    raise typer.Exit(1) from None
