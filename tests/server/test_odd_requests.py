"""Plans and commands that are nearly right go deeper than those which Schemathesis makes up."""

import json
import os
import random

from application.commands import schemas
from application.rates import Rate
from plancanvas.domain.values import pointers
from tests.trips import BOOK, FLIGHT, HOTEL, ROOT, trip

ROUNDS = int(os.environ.get("EXAMPLES", "25"))
ODD = [None, True, 0, -1, 1.5, 1e308, 2**70, "", " ", "\0", "x" * 300, "/", "/guests", "/a/0/b", "for_each", [], {}]
ODD += [FLIGHT, BOOK, HOTEL, [HOTEL], [[]], "search_flights", "2027-02-30", "9999-12-31", "0001-01-01T00:00", "EUR"]
ODD += [{"$from": own} for own in (BOOK, HOTEL, 5, [])] + [
    {"$from": FLIGHT, "path": "/offers"},
    {"$from": FLIGHT, "select": "["},
]
ODD += [{key: own} for key in ("$ask", "$item", "$input", "$text") for own in ("x", None, [{}])]
KEYS = [
    "for_each",
    "when",
    "pages",
    "after",
    "offer",
    "starts",
    "brief",
    "inputs",
    "context",
    "price",
    "picked",
    "tools",
]


def spoilt(dice, plan):
    places = [at for at, _ in pointers.leaves(plan) if not at.startswith("/tools") or dice.random() < 0.02]
    parts = pointers.split(dice.choice(places))
    parts = dice.choice([parts, parts, parts[:-1] or parts, ["steps", "0", dice.choice(KEYS)], [dice.choice(KEYS)]])
    return pointers.put(plan, pointers.join(*parts), dice.choice(ODD))


def test_no_plan_is_a_fault_of_ours(client, board, person):
    dice, person("ana").own.changes = random.Random(1), Rate(10**6, "changes")
    plans = [json.loads(path.read_bytes()) for path in sorted((ROOT / "tests" / "fixtures").glob("plan-*.json"))]
    plans += [trip().plan.to_json(), trip().plan.to_json() | {"format": "plancanvas/2"}] * 2
    unhashable = pointers.put(trip().plan.to_json(), "/steps/1/arguments/offer_id/$from", [])
    for plan in [unhashable, *(spoilt(dice, dice.choice(plans)) for _ in range(ROUNDS))]:
        body = {"plan": plan}
        answers = [client.post(f"{board}/proposals", json=body), made := client.post("/boards", json=body)]
        if made.is_success:
            own = f"/boards/{made.json()['id']}"
            answers += [client.get(f"{own}/plan?to={to}") for to in ("json", "html", "csv", "ics", "arazzo")]
            answers.append(client.post(f"{own}/approval", json={"revision": 0}))
        assert [own.url.path for own in answers if own.status_code >= 500] == [], body


def test_no_command_is_a_fault_of_ours(client, board, person):
    dice, person("ana").own.changes, revision = random.Random(1), Rate(10**6, "changes"), 0
    any_command, definitions = schemas("{model}")

    def example(schema):
        schema = definitions.get(schema.get("$ref"), schema)
        if "const" in schema or "enum" in schema:
            return dice.choice(schema.get("enum") or [schema["const"]])
        if "anyOf" in schema:
            return example(dice.choice(schema["anyOf"]))
        if "properties" in schema:
            return {name: example(own) for name, own in schema["properties"].items()}
        if schema.get("type") == "array":
            return [example(own) for own in schema.get("prefixItems", [schema.get("items", {})])]
        if schema.get("type") == "object":
            return {dice.choice([*KEYS, "budget", "profile", "days"]): dice.choice(ODD)}
        kind = {"string": str, "boolean": bool, "number": float, "integer": int}.get(schema.get("type"), object)
        return dice.choice([own for own in ODD + [FLIGHT, BOOK, HOTEL] * 5 if isinstance(own, kind)])

    for _ in range(ROUNDS * 6):
        command = example(dice.choice(any_command["oneOf"]))
        answer = client.post(f"{board}/commands", json={"base_revision": revision, "command": command})
        assert answer.status_code in (200, 422), command
        revision = answer.json().get("revision", revision)
    assert revision > 5
    nameless = {"base_revision": revision, "command": {"type": "add_tool", "tool": ""}}
    assert "no tool" in client.post(f"{board}/commands", json=nameless).json()["detail"]
