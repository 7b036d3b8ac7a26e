import json
import threading
import time

import pytest

from plancanvas.errors import Cancelled, ModelError
from plancanvas.models.chat import Request
from plancanvas.models.client import OpenAIChat
from plancanvas.models.profiles import Profile, profile_of
from plancanvas.models.provider import Provider
from plancanvas.settings import Endpoint, Settings
from tests.scripted import Raw, completion

KEY = "sk-very-secret-key"
SHAPE = {"type": "object", "properties": {"a": {"type": "integer"}}}
NOW = {"retry-after-ms": "1"}


def ask(url, log=None, cancel=None, timeout=10, model="scripted", text="Answer in JSON."):
    request = Request("test", ({"role": "user", "content": text},), SHAPE)
    client = OpenAIChat(url, KEY, model, timeout=timeout, profile=Profile())
    return client.ask(request, cancel or threading.Event(), ([] if log is None else log).append)


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (Raw(401, json.dumps({"error": {"message": f"Bad key {KEY}"}})), "refused the API key"),
        (Raw(429, json.dumps({"error": {"message": f"Slow down, {KEY}"}}), NOW), "rate-limiting"),
        (Raw(400, json.dumps({"error": {"message": "x" * 290 + KEY}})), "HTTP 400"),
        (Raw(404, json.dumps({"error": {"message": "no such model"}})), "does not know"),
        (Raw(502, "<html>Bad gateway</html>", NOW), "HTTP 502.*HTML"),
        (Raw(200, "<!doctype html><p>Sign in", {"Content-Type": "text/html"}), "HTML page"),
        (Raw(200, '{"choices": [{"mess'), "other than JSON"),
        (Raw(200, json.dumps({"error": "overloaded"})), "overloaded"),
    ],
)
def test_a_failing_server_is_explained_and_logged_without_the_key(server, response, cause):
    server.script, log = lambda _: response, []
    with pytest.raises(ModelError, match=cause) as failure:
        ask(server.url, log)
    assert [exchange.outcome for exchange in log] == ["error"]
    assert KEY[:8] not in f"{failure.value} {log}"


def test_a_server_that_is_down_is_named():
    with pytest.raises(ModelError, match=r"Cannot connect.*127\.0\.0\.1:1\b"):
        ask("http://127.0.0.1:1/v1")


def test_a_slow_server_times_out_and_can_be_cancelled(server):
    release, cancel = threading.Event(), threading.Event()
    server.script = lambda _: release.wait(30) and {}
    with pytest.raises(ModelError, match="timed out"):
        ask(server.url, timeout=0.3)
    threading.Timer(0.2, cancel.set).start()
    with pytest.raises(Cancelled):
        ask(server.url, cancel=cancel, timeout=20)
    release.set()


def test_a_passing_rate_limit_is_waited_out(server):
    server.script = lambda _: {"a": 1} if len(server.requests) > 1 else Raw(429, "{}", NOW)
    assert ask(server.url).value == {"a": 1}


def test_refused_parameters_are_given_up_one_by_one(server):
    def fussy(request):
        refused = [name for name in ("max_tokens", "temperature") if name in request]
        refused += ["response_format"] * (request["response_format"]["type"] == "json_schema")
        return Raw(400, json.dumps({"error": {"message": f"Unsupported: '{refused[0]}'"}})) if refused else {"a": 1}

    server.script = fussy
    assert ask(server.url).value == {"a": 1}
    assert set(server.requests[-1]) == {"model", "messages", "max_completion_tokens", "response_format"}


def test_an_exchange_is_logged_and_the_key_stays_out_of_the_prompt(server):
    log, started = [], time.monotonic()
    server.script = lambda _: {"a": 1}
    ask(server.url, log, text=f"my key is {KEY}")
    assert KEY not in json.dumps(server.requests)
    assert server.keys == [f"Bearer {KEY}"]
    assert (log[0].prompt_tokens, log[0].reply_tokens, len(log[0].prompt_hash)) == (11, 7, 64)
    assert 0 < log[0].seconds <= time.monotonic() - started


def test_a_server_with_several_models_needs_one_named(server):
    server.models = ["one", "two"]
    with pytest.raises(ModelError, match="It offers one, two"):
        ask(server.url, model="")


@pytest.mark.parametrize(
    ("model", "small"),
    [
        ("qwen2.5:1.5b", True),
        ("SmolLM2-360M", True),
        ("llama-3.3-70b", False),
        ("gpt-4o-mini", False),
        ("Qwen3-30B-A3B", False),
    ],
)
def test_size_is_judged_from_the_name(model, small):
    assert Provider(Endpoint(url="http://127.0.0.1:1", model=model), Settings()).profile.leads is not small


def chat(server, profile=None):
    client = OpenAIChat(server.url, KEY, "scripted", timeout=10, profile=profile or Profile())
    return client, lambda *shape, text="Well?", **options: client.ask(
        Request("test", ({"role": "user", "content": text},), *shape, **options), threading.Event(), lambda _: None
    )


@pytest.mark.parametrize(
    ("status", "message"), [(403, "You may not request logprobs"), (400, "Logprobs is not enabled")]
)
def test_odds_are_asked_for_only_where_wanted_and_given_up_where_refused(server, status, message):
    server.script = lambda request: (
        Raw(status, json.dumps({"error": {"message": message}})) if "logprobs" in request else "Yes"
    )
    _, send = chat(server)
    assert (send().text, len(server.requests)) == ("Yes", 1)
    assert (send(odds=True).text, len(server.requests)) == ("Yes", 3)


def test_a_large_model_gets_no_bounds_and_one_refused_schema_does_not_end_all_schemas(server):
    server.script = lambda request: (
        Raw(400, json.dumps({"error": {"message": "Invalid schema"}}))
        if "odd" in json.dumps(request["response_format"])
        else 'Here it is: {"a": 1}. Anything else?'
    )
    _, send = chat(server)
    assert send({"properties": {"odd": {"type": "string"}}}).value == {"a": 1}
    assert send({"properties": {"a": {"type": "integer", "minimum": 0, "maximum": 9}}}).value == {"a": 1}
    assert server.requests[-1]["response_format"]["type"] == "json_schema"
    assert "imum" not in json.dumps(server.requests[-1])


def test_ollama_is_told_not_to_think_and_a_prompt_that_it_cut_is_an_error(server):
    body = json.loads(completion({"content": "Yes"}).body) | {"usage": {"prompt_tokens": 4096}}
    server.script = lambda _: Raw(200, json.dumps(body))
    _, send = chat(server, profile_of(Endpoint(url="http://localhost:11434/v1"), "qwen3:14b"))
    assert (send(text="word " * 3000).text, server.requests[0]["reasoning_effort"]) == ("Yes", "none")
    with pytest.raises(ModelError, match="OLLAMA_CONTEXT_LENGTH"):
        send(text="word " * 9000)


def test_the_status_tells_of_a_refused_key_until_a_request_succeeds(server):
    provider = Provider(Endpoint(url=server.url, model="scripted"), Settings())
    client, request = provider.client(threading.Event(), print), Request("test", ({"role": "user", "content": "Hi"},))
    server.script = lambda _: Raw(401, "{}")
    with pytest.raises(ModelError):
        client.ask(request, threading.Event(), lambda _: None)
    assert (provider.status.url, "refused the API key" in provider.status.error) == ("", True)
    server.script = lambda _: "Hello"
    client.ask(request, threading.Event(), lambda _: None)
    assert provider.status.url == server.url
