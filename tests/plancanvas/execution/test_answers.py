import base64
import gzip
import json
import time
import tracemalloc
from urllib.parse import parse_qsl, quote

import pytest

import plancanvas
from tests.shop import BOOK, FIND, document, spec
from tests.specs import imported

PDF = b"%PDF-1.4\n\xe2\xe3\xcf\xd3"


def run(shop, *steps, catalog=None):
    plan = plancanvas.Plan.model_validate(document(*steps))
    return plancanvas.run(plan, catalog or shop.catalog, allow_hosts=[shop.host], yes=True).steps


def file(kind, content):
    return {"media_type": kind, "bytes": len(content), "base64": base64.b64encode(content).decode()}


@pytest.mark.parametrize(
    ("kind", "content", "output"),
    [
        ("application/pdf", PDF, file("application/pdf", PDF)),
        ("application/octet-stream", PDF, file("application/octet-stream", PDF)),
        ("text/plain", "é".encode("latin-1"), file("text/plain", b"\xe9")),
        ("text/plain; charset=ISO-8859-1", "é".encode("latin-1"), "é"),
        ("application/json; charset=utf-16", '{"a": "é"}'.encode("utf-16"), {"a": "é"}),
        ("application/json; charset=utf-8", b'\xef\xbb\xbf{"a": 1}', {"a": 1}),
        ("application/x-ndjson", b'{"a": 1}\n{"a": 2}\n', [{"a": 1}, {"a": 2}]),
        *(
            (f"application/json; charset={odd}", b'{"a": 1}', {"a": 1})
            for odd in ("idna", "hex", "undefined", "utf8mb4")
        ),
    ],
)
def test_each_kind_of_content_is_kept_whole(shop, kind, content, output):
    shop.routes["/flights"] = lambda _: (200, content, {"Content-Type": kind})
    assert run(shop, FIND)[0].output == output


def test_a_packed_answer_is_unpacked_only_up_to_the_limit(shop):
    shop.routes["/flights"] = lambda _: (200, gzip.compress(b'{"a": 1}'), {"Content-Encoding": "gzip"})
    assert run(shop, FIND)[0].output == {"a": 1}
    bomb = gzip.compress(gzip.compress(bytes(10**7)) * 100)
    shop.routes["/flights"] = lambda _: (200, bomb, {"Content-Encoding": "gzip, gzip"})
    tracemalloc.start()
    message, peak = run(shop, FIND)[0].message, tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert ("larger than 5 MB" in message, peak < 5e7) == (True, True)


@pytest.mark.parametrize(
    "echo",
    [
        quote,
        lambda key: quote(key, safe="").lower(),
        lambda key: key.replace("/", "\\/"),
        lambda key: key.replace("/", "&#x2F;"),
    ],
)
@pytest.mark.parametrize("status", [200, 400])
def test_a_key_is_hidden_however_it_is_echoed(shop, connect, monkeypatch, echo, status):
    monkeypatch.setenv("SHOP_KEY", "hunter/two+hunter=")
    connect(keys={shop.host: "SHOP_KEY"})
    shop.routes["/flights"] = lambda seen: (
        status,
        f"got {echo(seen.headers['X-Key'])}".encode(),
        {"Content-Type": "text/plain"},
    )
    said = run(shop, FIND)[0].model_dump_json()
    assert ("got [hidden]" in said, "hunter" in said) == (True, False)


def test_a_value_from_which_a_key_was_removed_is_not_passed_on(shop, connect, monkeypatch):
    monkeypatch.setenv("SHOP_KEY", "P5")
    connect(keys={shop.host: "SHOP_KEY"})
    assert (run(shop, FIND, BOOK)[1].status, shop.count("/bookings")) == ("failed", 0)


def test_a_key_that_is_pasted_in_place_of_its_variable_is_not_repeated(shop, connect):
    connect(keys={shop.host: "sk-live-4eC39HqLyjWDarjtT1zdp7dc"})
    assert "sk-live" not in run(shop, FIND)[0].message


def changed(shop, **operation):
    own = spec(shop.url)
    own["paths"]["/bookings"]["post"] |= operation
    return imported(shop__json=own).catalog


def test_a_large_id_reaches_the_next_request_exactly_and_a_vendors_type_is_asked_for(shop):
    shop.routes["/flights"] = lambda _: {"offers": [{"id": 1234567890123456789}]}
    body = {"content": {"application/json": {"schema": {"properties": {"offer_id": {}}}}}}
    run(
        shop,
        FIND,
        BOOK,
        catalog=changed(shop, requestBody=body, responses={"200": {"content": {"application/vnd.v3+json": {}}}}),
    )
    assert (json.loads(shop.seen[1].body), shop.seen[1].headers["Accept"]) == (
        {"offer_id": 1234567890123456789},
        "application/vnd.v3+json",
    )


def test_a_file_that_one_step_got_is_uploaded_by_the_next(shop):
    shop.routes["/flights"] = lambda _: (200, PDF, {"Content-Type": "application/pdf"})
    form = {"properties": {"scan": {"type": "string", "format": "binary"}}}
    catalog = changed(shop, requestBody={"content": {"multipart/form-data": {"schema": form}}})
    catalog = plancanvas.Catalog([catalog["book"], catalog["findFlights"].changed(output_schema=None)])
    run(shop, FIND, BOOK | {"arguments": {"scan": {"$from": "find", "path": ""}}}, catalog=catalog)
    assert b'filename="scan"\r\nContent-Type: application/pdf\r\n\r\n' + PDF in shop.seen[1].body


def test_a_cookie_of_one_answer_goes_into_no_other_request(shop):
    shop.routes["/flights"] = lambda _: (200, {}, {"Set-Cookie": "session=1"})
    run(shop, FIND, FIND | {"id": "next", "after": ["find"], "arguments": {"to": "Faro"}})
    assert shop.seen[1].headers["Cookie"] is None


@pytest.fixture
def tokens(shop, connect, monkeypatch):
    """Those that are valid, and how long a new one lasts."""
    state = {"valid": [], "life": 3600, "in_form": False}

    def issue(seen):
        form, basic = dict(parse_qsl(seen.body.decode())), base64.b64encode(b"me:open%2Fsesame").decode()
        known = (
            form.get("client_secret") == "open/sesame"
            if state["in_form"]
            else seen.headers["Authorization"] == f"Basic {basic}"
        )
        if not known or (form["grant_type"], form["scope"]) != ("client_credentials", "read write"):
            return 401, {"error": "invalid_client"}
        state["valid"].append(token := f"token-{len(shop.seen)}")
        return {"access_token": token, "expires_in": state["life"]}

    def guarded(seen):
        token = seen.headers["Authorization"].removeprefix("Bearer ")
        return {"offers": [{"id": "A"}], "echo": token} if token in state["valid"] else (401, {})

    monkeypatch.setenv("ID", "me")
    monkeypatch.setenv("SECRET", "open/sesame")
    oauth = {
        "token_url": f"{shop.url}/token",
        "client_id": "ID",
        "client_secret": "SECRET",
        "scopes": ["read", "write"],
    }
    connect(keys={shop.host: {"oauth": oauth}})
    shop.routes |= {"/token": issue, "/flights": guarded, "/bookings": guarded}
    return state


@pytest.mark.parametrize("in_form", [False, True])
def test_an_oauth_token_is_shared_hidden_and_renewed_when_it_is_refused(shop, tokens, in_form):
    tokens["in_form"] = in_form
    assert [step.output["echo"] for step in run(shop, FIND, BOOK)] == ["[hidden]"] * 2
    assert len(tokens["valid"]) == 1
    tokens["valid"].clear()
    assert ([step.status for step in run(shop, FIND, BOOK)], len(tokens["valid"])) == (["ok", "ok"], 1)


def test_an_oauth_token_is_renewed_before_it_runs_out(shop, tokens):
    tokens["life"] = 1
    run(shop, FIND)
    time.sleep(1)
    run(shop, FIND)
    assert [seen.path for seen in shop.seen] == ["/token", "/flights"] * 2


def test_a_write_without_a_token_is_not_in_doubt(shop, tokens):
    shop.routes["/token"] = lambda _: (500, {})
    result = run(shop, BOOK | {"arguments": {"offer_id": "A"}})[0]
    assert (result.status, result.waits_for, shop.count("/bookings")) == ("failed", None, 0)
