import threading

import pytest

from plancanvas.models.chat import Request

SHAPE = {"type": "object", "properties": {"name": {"type": "string", "pattern": r"^\p{L}+$"}}, "required": ["name"]}


@pytest.mark.parametrize(("answer", "requests"), [({"name": "Zoë"}, 1), ({"name": 4}, 2), ("Sorry, no.", 2)])
def test_only_a_sound_reply_is_cached(planner_for, server, answer, requests):
    server.script, model = lambda _: answer, planner_for(kept=10).model
    replies = [
        model.ask(Request("it", ({"role": "user", "content": "Name?"},), SHAPE), threading.Event()) for _ in "ab"
    ]
    assert (replies[0], len(server.requests)) == (replies[1], requests)
