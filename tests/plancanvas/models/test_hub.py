import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

from plancanvas.catalog.loading import travel_catalog
from plancanvas.engine import Engine
from plancanvas.errors import ModelError
from plancanvas.models import hub as hub_module
from plancanvas.models.embedded import convert
from plancanvas.models.embedded.server import EmbeddedServer
from plancanvas.models.embedded.weights import DEFAULT_MODEL, LIGHT_MODEL, default_model, gguf_file
from plancanvas.settings import Settings

CONTENT = bytes(range(256)) * 400


@pytest.fixture
def hub(monkeypatch):
    """Offers maker/model-GGUF, and breaks off at `state.until` bytes."""
    state = SimpleNamespace(until=len(CONTENT), starts=[], content=CONTENT)
    listing = [
        {"type": "file", "path": name, "size": len(CONTENT), "lfs": {"oid": hashlib.sha256(CONTENT).hexdigest()}}
        for name in ("model-f16.gguf", "model-q4_k_m.gguf")
    ]

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            start, status, body = int(self.headers.get("Range", "bytes=0-")[6:-1]), 404, b""
            if self.path.startswith("/api/models/maker/model-GGUF/"):
                status, body = 200, json.dumps(listing).encode()
            elif self.path.endswith("q4_k_m.gguf"):
                state.starts.append(start)
                status, body = 206 if start else 200, state.content[start : state.until]
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=(0.02,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{http.server_port}")
        monkeypatch.setattr("plancanvas.models.hub._ATTEMPTS", 1)
        yield state
        http.shutdown()


def test_an_interrupted_download_resumes_and_is_then_cached(hub, tmp_path):
    hub.until, done = 40_000, []
    with pytest.raises(ModelError, match="resumes"):
        gguf_file("maker/model", tmp_path, lambda *_: None)
    hub.until, hub.starts = len(CONTENT), []
    for _ in range(2):
        assert gguf_file("maker/model", tmp_path, lambda _, part: done.append(part)).read_bytes() == CONTENT
    assert hub.starts == [40_000]
    assert done[-1] == 1


def test_a_damaged_download_is_not_kept(hub, tmp_path):
    hub.content = CONTENT[::-1]
    with pytest.raises(ModelError, match="damaged"):
        gguf_file("maker/model", tmp_path, lambda *_: None)
    assert not list(tmp_path.rglob("*.gguf*"))


@pytest.mark.parametrize(
    ("name", "cause"),
    [("maker/absent", "does not offer"), ("gpt-4o", "OPENAI_BASE_URL"), ("maker/model", "cannot load")],
)
def test_a_model_that_cannot_be_had_is_explained(hub, tmp_path, name, cause):
    server = EmbeddedServer(name, tmp_path, None, 4096)
    with pytest.raises(ModelError, match=cause):
        server.wait(threading.Event(), lambda *_: None)
    server.stop()


def test_without_the_embedding_model_tools_are_still_found_with_a_warning(hub, tmp_path):
    engine = Engine(Settings(cache=tmp_path))
    assert engine.index(travel_catalog()).search("weather forecast", 1)[0][0] == "get_weather"
    assert "spelling" in engine.warning


def test_a_pinned_model_is_converted_a_shard_at_a_time_and_resumes_between_them(monkeypatch, tmp_path):
    shards, fetched, held = ["model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors"], [], []

    def download(_, files, folder, __):
        for name in (file.path for file in files):
            if name == shards[1] and fetched.count(name) == 0:
                fetched.append(name)
                raise ModelError("The connection broke.")
            fetched.append(name)
            (folder / name).write_text(name)
            held.append(len(list(folder.glob("*.safetensors"))))

    listed = {name: hub_module.HubFile(name, 1, None) for name in (*convert.DESCRIPTIONS, *shards)}
    monkeypatch.setattr(hub_module, "list_files", lambda name: listed if name == DEFAULT_MODEL else 1 / 0)
    monkeypatch.setattr(hub_module, "download", download)
    monkeypatch.setattr(convert, "require_convertible", lambda *_: None)
    monkeypatch.setattr(convert, "quantize", lambda shard, part, _: part.write_text(shard.read_text()))
    monkeypatch.setattr(convert, "assemble", lambda _, parts, to: to.write_text(" ".join(map(Path.read_text, parts))))
    with pytest.raises(ModelError, match="broke"):
        gguf_file(DEFAULT_MODEL, tmp_path, lambda *_: None)
    assert gguf_file(DEFAULT_MODEL, tmp_path, lambda *_: None).read_text() == " ".join(shards)
    assert (fetched.count(shards[0]), max(held), list(tmp_path.rglob("model-*"))) == (1, 1, [])


@pytest.mark.parametrize(("gigabytes", "model"), [(4, LIGHT_MODEL), (8, DEFAULT_MODEL)])
def test_a_machine_with_little_memory_gets_the_lighter_model(monkeypatch, gigabytes, model):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=gigabytes * 2**30))
    assert default_model() == model
