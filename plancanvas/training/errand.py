"""A training in a folder of its own, carried out by a process of its own, which keeps PyTorch out of the app's."""

import json
import shutil
import sys
from pathlib import Path
from typing import Literal

import psutil
from pydantic import BaseModel

from plancanvas.children import end_with
from plancanvas.domain.tools.tool import Catalog, Use
from plancanvas.errors import PlancanvasError
from plancanvas.settings import Settings
from plancanvas.training.finders import train_finder
from plancanvas.training.material import read_material
from plancanvas.training.order import Order
from plancanvas.training.planner import train_planner
from plancanvas.training.trial import Report
from plancanvas.training.workshop import write_json

ERRAND, REPORT, FILES = "errand.json", "report.json", "files"

Kind = Literal["retriever", "tokens", "planner"]


class Errand(BaseModel):
    kind: Kind
    base: str = ""
    catalog: dict[str, object]
    """Packed."""
    uses: list[Use] = []


def result_in(folder: Path, kind: Kind) -> Path:
    return folder / ("trained-planner.gguf" if kind == "planner" else "model")


def _tell(**message: object) -> None:
    print(json.dumps(message), file=sys.__stdout__, flush=True)


def _carried_out(folder: Path) -> Report:
    errand = Errand.model_validate_json((folder / ERRAND).read_bytes())
    order = Order(
        result_in(folder, errand.kind),
        Settings.load(),
        lambda activity, done: _tell(activity=activity, done=done),
        lambda note: _tell(note=note),
        errand.base,
    )
    catalog = Catalog.unpacked(errand.catalog)
    if errand.kind == "planner":
        return train_planner(
            order, read_material(sorted((folder / FILES).iterdir()), catalog, order.warn), compare=True
        )
    return train_finder(errand.kind, order, catalog, errand.uses)


def main() -> None:
    """Writes lines of JSON, each with an `activity`, a `note` or an `error`."""
    end_with(int(sys.argv[2]))
    psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5))  # People are waiting for the app.
    sys.stdout, folder = sys.stderr, Path(sys.argv[1])
    try:
        write_json(folder / REPORT, _carried_out(folder))
        shutil.rmtree(folder / FILES)  # No copy of a plan outlives its board.
        (folder / ERRAND).unlink()
    except PlancanvasError as error:
        _tell(error=str(error))


if __name__ == "__main__":
    main()
