"""Gathers what one user's training learns from. Boards that others share with them are never part of it."""

import json
from collections.abc import Sequence
from pathlib import Path

from application.trainings import Training
from application.workspace import Workspace
from plancanvas.domain.plans.plan import Plan
from plancanvas.domain.plans.runs import Run
from plancanvas.evaluation.cases import Warn
from plancanvas.training import finders, planner
from plancanvas.training.errand import FILES, Errand, Kind
from plancanvas.training.material import read_material
from plancanvas.training.workshop import require_extra
from store.runs import StoredJournal

_RUNS_A_BOARD = 20


def own_plans(space: Workspace) -> dict[str, Plan]:
    """By board. A trip over offers is left out, as the solver made it, not the model."""
    plans = space.boards.approved_plans(own=True)
    return {name: plan for name, plan in plans.items() if plan.goal and not any(step.offered for step in plan.steps)}


def start_training(
    space: Workspace, kind: Kind, shelf_ids: Sequence[str], base: str, cases: tuple[str, bytes] | None, warn: Warn
) -> Training:
    """Too little data is refused here and now. `cases` is the name and the content of a file of further ones."""
    require_extra()
    trainings, (catalog, _) = space.library.trainings, space.library.chosen(shelf_ids)
    uses = [] if kind == "planner" else space.library.usage.uses(shelf_ids, catalog)
    with trainings.drafting(_files(space, cases) if kind == "planner" else {}) as folder:
        if kind == "planner":
            planner.require_data(read_material(sorted((folder / FILES).iterdir()), catalog, warn))
        else:
            finders.require_data(kind, catalog, uses, written=not uses)
        name = ", ".join(space.library.shelf.get(shelf_id).name for shelf_id in shelf_ids)
        errand = Errand(kind=kind, base=base, catalog=catalog.packed(), uses=uses)
        return trainings.begin(folder, errand, name, list(shelf_ids))


def _files(space: Workspace, cases: tuple[str, bytes] | None) -> dict[str, bytes]:
    documents = {}
    for board_id, plan in own_plans(space).items():
        documents[f"plan-{board_id}.json"] = plan.to_json()
        for journal in StoredJournal.listing(space.database, _RUNS_A_BOARD, board=board_id):
            if failed := tuple(own for own in journal.results().values() if own.status == "failed" and not own.of):
                documents[f"run-{journal.id}.json"] = Run(run=journal.id, steps=failed).to_json()
    files = {name: json.dumps(document).encode() for name, document in documents.items()}
    suffixes = "".join(own for own in Path(cases[0]).suffixes[-2:] if own[1:].isalnum()) if cases else ""
    return files | ({f"cases{suffixes}": cases[1]} if cases else {})
