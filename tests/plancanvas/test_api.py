import subprocess
import sys

import plancanvas
from tests.scripted import GOAL
from tests.trips import ROOT


def test_the_library_goes_from_a_goal_to_an_approved_file(server, monkeypatch, tmp_path):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    with plancanvas.Planner() as planner:
        plan = planner.plan(GOAL)
        asking = [step.id for step in plan.steps if step.tool.startswith("book")]
        server.changes = {name: {"traveller_name": "Ana"} for name in asking}
        revision = planner.refine(plan, "The name is Ana")
    assert len(revision.changes) == len(asking) == 3
    approved = plancanvas.approve(revision.plan, "Ana")
    (tmp_path / "plan.json").write_text(plancanvas.plan_json(approved), encoding="utf-8")
    assert plancanvas.validate(plancanvas.read_plan(tmp_path / "plan.json")) == []


def test_validating_loads_no_model_no_umap_and_no_streamlit():
    heavy = "{'streamlit', 'umap', 'openai', 'onnxruntime', 'xllamacpp', 'sqlalchemy', 'numpy'}"
    code = (
        "import atexit, sys; from plancanvas.__main__ import main;"
        f"atexit.register(lambda: print(sorted({heavy} & set(sys.modules)))); main()"
    )
    plan = ROOT / "tests" / "fixtures" / "plan-1.json"
    result = subprocess.run([sys.executable, "-c", code, "validate", plan], capture_output=True, text=True)
    assert result.stdout.splitlines() == ["The plan is valid.", "[]"]


def test_every_public_name_is_documented():
    documentation = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    assert [name for name in plancanvas.__all__ if f"`{name}" not in documentation] == []
