"""What ten times the input costs each reader."""

import json
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import yaml

import plancanvas
from application.service import Service
from application.workspace import Workspace
from plancanvas.catalog.importing import import_files
from plancanvas.checks.policy.language import parse_policy
from plancanvas.domain.plans.plan_file import plan_from
from plancanvas.files import parse_document
from plancanvas.settings import Settings
from store.database import User


def _tools(count: int) -> list[dict[str, Any]]:
    return [
        {"name": f"t{n}", "description": f"Tool {n}.", "parameters": {"properties": {f"a{n}": {"type": "string"}}}}
        for n in range(count)
    ]


def _plan(count: int) -> bytes:
    steps = [
        {"id": f"s{n}", "tool": "find_sights", "arguments": {"city": f"Town {count} {n}"}, "after": [f"s{n - 1}"][:n]}
        for n in range(count)
    ]
    return json.dumps({"format": "plancanvas/1", "steps": steps}).encode()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        space = Workspace(Service(Settings.load().model_copy(update={"home": Path(folder)})), User())
        space.import_file(json.loads(_plan(1)), ["travel"], "warm-up")
        readers: dict[str, tuple[int, Callable[[int], Any], Callable[[Any], object]]] = {
            "Tools, JSON": (
                2000,
                lambda n: json.dumps(_tools(n)).encode(),
                lambda made: import_files({"t.json": made}),
            ),
            "Tools, YAML": (2000, lambda n: yaml.dump(_tools(n)).encode(), lambda made: import_files({"t.yaml": made})),
            "Steps, validated": (
                500,
                _plan,
                lambda made: plancanvas.validate(plan_from(parse_document(made, "p"), "p")),
            ),
            "Steps, put on a board": (500, _plan, lambda made: space.import_file(json.loads(made), ["travel"], "p")),
            "Rules": (500, lambda n: "\n".join(f"when tool=t{i} => ask" for i in range(n)), parse_policy),
        }
        for name, (size, make, read) in readers.items():
            seconds = []
            for made in (make(size), make(10 * size)):
                start = time.process_time()
                read(made)
                seconds.append(time.process_time() - start)
            few, many = seconds
            print(f"{name}: {size:,} in {few:.2f} s, ten times as many in {many:.2f} s, {many / few:.1f}×")


if __name__ == "__main__":
    main()
