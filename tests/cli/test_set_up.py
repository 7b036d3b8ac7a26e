import os
import subprocess
import sys

import pytest

import plancanvas
from plancanvas.settings import Settings
from tests.scripted import Raw
from tests.trips import ROOT


def test_a_sound_set_up_has_no_fault_and_is_left_as_it_is(run, tmp_path):
    result = run("doctor", PLANCANVAS_MODEL="scripted")
    assert (result.returncode, "fault" in [line.split()[0] for line in result.stdout.splitlines()]) == (0, False)
    assert "scripted at 127.0.0.1 answers" in result.stdout
    assert not (tmp_path / "home").exists()


def test_every_fault_is_named_at_once_and_no_secret(run, server, tmp_path):
    server.script = lambda _: Raw(401, "{}")
    (tmp_path / "file").touch()
    (tmp_path / "re2.py").write_text("raise ImportError('DLL load failed')")
    broken = {"PLANCANVAS_HOME": str(tmp_path / "file/home"), "PLANCANVAS_OIDC_CLIENT_SECRET": "hunter2hunter2"}
    broken |= {"PLANCANVAS_EMBEDDINGS": "no such", "PLANCANVAS_MODEL": "scripted", "OPENAI_API_KEY": "hunter2hunter2"}
    result = run("doctor", PYTHONPATH=str(tmp_path), **broken)
    faults = dict(line[7:].split(": ", 1) for line in result.stdout.splitlines() if line.startswith("fault"))
    assert (result.returncode, "hunter2" in result.stdout) == (1, False)
    assert faults.keys() >= {"Libraries", "Home", "Sign-in", "Embeddings", "Model"}
    assert "Visual C++" in faults["Libraries"]
    assert "refused the API key" in faults["Model"]


def test_help_loads_none_of_the_librarys_dependencies():
    shown = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "plancanvas", "--help"], capture_output=True, text=True
    )
    loaded = {line.rpartition("|")[2].strip() for line in shown.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"pydantic", "numpy", "networkx", "jsonschema", "yaml", "httpx"}


def test_every_public_name_can_be_had_and_no_other():
    assert [getattr(plancanvas, name).__name__ for name in plancanvas.__all__] == plancanvas.__all__
    with pytest.raises(AttributeError):
        _ = plancanvas.no_such_name


def test_validate_loads_no_model_database_or_network_library():
    command = [sys.executable, "-X", "importtime", "-m", "plancanvas", "validate", ROOT / "tests/fixtures/plan-1.json"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    loaded = {line.rpartition("|")[2].strip() for line in lines}
    assert "jsonschema" in loaded
    assert not loaded & {"httpx", "onnxruntime", "openai", "pandas", "scipy", "sqlalchemy", "streamlit"}


@pytest.mark.parametrize(("module", "library"), [("xllamacpp", "llama.cpp"), ("onnxruntime", "ONNX Runtime")])
def test_a_library_that_cannot_load_is_named_and_not_taken_for_lack_of_memory(run, tmp_path, module, library):
    (tmp_path / f"{module}.py").write_text("raise ImportError('DLL load failed')")
    (tmp_path / "own.gguf").write_bytes(b"GGUF")
    model = {"OPENAI_BASE_URL": "", "PLANCANVAS_MODEL": str(tmp_path / "own.gguf")}
    result = run("plan", "The weather in Oslo", PYTHONPATH=str(tmp_path), **model)
    assert f"{library} cannot be loaded: DLL load failed" in result.stderr


def test_the_embedding_runtime_keeps_nothing_to_report_its_use_with(tmp_path):
    usual = {name: value for name, value in os.environ.items() if not name.startswith("ORT_")}
    own = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path), "PLANCANVAS_CACHE": str(Settings().cache)}
    subprocess.run([sys.executable, "-m", "plancanvas", "search", "a hotel"], env=usual | own, check=True)
    assert not list(tmp_path.rglob("Microsoft"))
