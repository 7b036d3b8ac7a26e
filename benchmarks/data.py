"""The public benchmark sets, from a folder that holds a folder for each."""

import functools
import sys
import threading
from pathlib import Path

from plancanvas.catalog.loading import load_catalog
from plancanvas.domain.tools.tool import Catalog
from plancanvas.engine import Engine
from plancanvas.evaluation.cases import Case, read_cases, read_usage
from plancanvas.models.conversation import Account
from plancanvas.planner.planner import PlannerCore
from plancanvas.retrieval.index import Index
from plancanvas.settings import Settings

# Each run: its set, the set whose usage it learns from, and the k of its Recall@k.
RUNS = {
    "pooled": ("pooled", "", 10),
    "toolsense": ("toolsense", "", 10),
    "toolbench": ("toolbench", "", 5),
    "sealtools": ("sealtools", "", 5),
    "toole": ("toole", "", 5),
    "toole_multi": ("toole_multi", "", 5),
    "bfcl_live": ("bfcl_live", "", 5),
    "toole, with usage": ("toole", "toole", 5),
    "toole_multi, with usage": ("toole_multi", "toole", 5),
    "sealtools, with usage": ("sealtools", "sealtools", 5),
    "bfcl_live, with usage": ("bfcl_live", "bfcl_live", 5),
}


def folder() -> Path:
    """The first argument, or else `shared/data` beside the checkout."""
    given = [argument for argument in sys.argv[1:] if not argument.startswith("-")]
    return Path(given[0]) if given else Path(__file__).parents[2] / "shared" / "data"


@functools.cache
def engine() -> Engine:
    return Engine(Settings.load())


def planner(index: Index) -> PlannerCore:
    """With no memory of replies, so that its times are the model's."""
    return engine().planner(index, Account(), lambda *_: None, lambda _: None, threading.Event())


def planner_for(catalog: Catalog) -> PlannerCore:
    return planner(engine().index(catalog))


def _file(name: str, start: str) -> Path:
    """It may be gzipped."""
    return next((folder() / name).glob(f"{start}*"), folder() / name / start)


@functools.cache
def catalog(name: str) -> Catalog:
    return load_catalog([_file(name, "tools.json")], lambda _: None)


def cases(name: str) -> list[Case]:
    return read_cases(_file(name, "cases.jsonl").read_bytes(), name, catalog(name), print)


def index(name: str, usage: str = "") -> Index:
    plain = engine().index(catalog(name))
    if not usage:
        return plain
    return plain.with_usage(read_usage(_file(usage, "usage.jsonl").read_bytes(), usage, plain.catalog, print))
