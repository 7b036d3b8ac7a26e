import sys

import pytest
from streamlit.testing.v1 import AppTest


def page_with_a_badge(warming):
    from types import SimpleNamespace

    from components.account.model_badge import model_badge
    from plancanvas.models.embedded.server import Status

    status, endpoint = Status(url="http://127.0.0.1:1"), SimpleNamespace(embedded=True)
    model_badge(SimpleNamespace(status=status, endpoint=endpoint, label="Smol"), {}, lambda: warming, narrow=False)


@pytest.mark.parametrize("warming", [True, False])
def test_the_model_is_shown_as_ready_only_once_it_has_warmed_up(monkeypatch, warming):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # Streamlit leaves its script there.
    (badge,) = AppTest.from_function(page_with_a_badge, args=(warming,), default_timeout=60).run().get("html")
    assert ("Warming up" in badge.proto.body, "pc-model ready" in badge.proto.body) == (warming, not warming)
