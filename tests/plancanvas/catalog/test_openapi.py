import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from plancanvas.catalog.loading import import_paths
from plancanvas.catalog.versions import differences, effects
from plancanvas.domain.plans.plan import Plan, Step
from plancanvas.domain.tools.arguments import faults
from plancanvas.domain.tools.tool import Catalog
from plancanvas.domain.values.wording import tool_label
from plancanvas.errors import PlancanvasError
from tests.specs import imported, openapi, posting

LIMIT = {"name": "limit", "in": "query", "schema": {"type": "integer"}}


def listing(*parameters, name="listOrders"):
    return {"get": {"operationId": name, "tags": ["Orders"], "parameters": list(parameters)}}


def tangled(size):
    """Every schema reaches every other, and each has an operation."""
    schemas = {
        f"S{n}": {
            "type": "object",
            "properties": {f"p{k}": {"$ref": f"#/components/schemas/S{(n * k + 1) % size}"} for k in range(1, 7)},
        }
        for n in range(size)
    }
    paths = {f"/{n}": posting(f"make{n}", {"$ref": f"#/components/schemas/S{n}"}) for n in range(size)}
    return openapi(paths, components={"schemas": schemas})


def test_a_tool_keeps_what_is_needed_to_call_it():
    spec = openapi(
        {"/orders": listing(LIMIT)},
        servers=[{"url": "https://{zone}.shop.test", "variables": {"zone": {"default": "eu"}}}],
    )
    tool = imported(shop__json=spec).catalog["listOrders"]
    assert (tool.effect, tool.app, tool.category) == ("read", "Shop", "Orders")
    assert (tool.http.server, tool.http.path, tool.http.slots["limit"].place) == (
        "https://eu.shop.test",
        "/orders",
        "query",
    )
    assert tool.for_plan().http is None


def test_one_bad_operation_is_reported_and_the_rest_are_read():
    result = imported(shop__json=openapi({"/a": listing({"$ref": "#/nowhere"}, name="bad"), "/b": listing(LIMIT)}))
    assert list(result.catalog) == ["listOrders"]
    assert "#/nowhere" in result.report.of("skipped")[0].why


def test_references_resolve_among_the_files_given_together_and_nowhere_else(tmp_path):
    spec, common = tmp_path / "shop.json", tmp_path / "common.json"
    spec.write_text(json.dumps(openapi({"/orders": listing({"$ref": "common.json#/limit"})})))
    common.write_text(json.dumps({"limit": LIMIT}))
    assert list(import_paths([spec, common]).catalog["listOrders"].inputs.properties) == ["limit"]
    with pytest.raises(PlancanvasError, match=r"common\.json"):
        import_paths([spec])


def test_the_stored_size_of_a_circular_spec_grows_with_the_file():
    small, large = (imported(api__json=tangled(size)).catalog for size in (31, 311))
    assert len(json.dumps(large.packed())) < 13 * len(json.dumps(small.packed()))
    assert Catalog.unpacked(json.loads(json.dumps(small.packed()))) == small
    assert faults(large["make0"], {"p1": {"p2": {}}}) == []
    assert faults(large["make0"], {"p1": {"p2": 3}})


KEYWORDS = st.sampled_from(
    [
        "type",
        "properties",
        "items",
        "required",
        "enum",
        "nullable",
        "allOf",
        "oneOf",
        "minimum",
        "exclusiveMinimum",
        "pattern",
        "format",
        "default",
        "additionalProperties",
        "$ref",
        "maxLength",
        "a",
        "b",
    ]
)
SCHEMAS = st.recursive(
    st.sampled_from([None, True, 0, 1.5, -1, "string", "object", "file", "(", "#", "a"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYWORDS, inner, max_size=4),
    max_leaves=10,
)


@settings(max_examples=150)
@given(SCHEMAS, st.sampled_from(["3.0.3", "3.1.0"]))
def test_any_schema_is_either_made_valid_or_skipped_with_a_reason(schema, version):
    result = imported(api__json=openapi({"/a": posting("make", {"properties": {"x": schema}})}, version))
    assert result.catalog or result.report.of("skipped")
    for tool in result.catalog.values():
        Draft202012Validator.check_schema(tool.parameters)


def test_a_newer_version_names_a_changed_host():
    old, new = (
        imported(a__json=openapi({"/orders": listing()}) | {"servers": [{"url": f"https://{host}.example"}]}).catalog
        for host in "ab"
    )
    assert [change.details for change in differences(old, new)] == ["server: https://a.example → https://b.example"]


def test_a_newer_version_names_its_changes_and_the_steps_that_they_break():
    old = imported(a__json=openapi({"/orders": listing(LIMIT), "/old": listing(name="gone")})).catalog
    new = imported(
        a__json=openapi({"/orders": listing(LIMIT | {"required": True}), "/new": listing(name="fresh")})
    ).catalog
    changes = differences(old, new)
    assert [(change.tool, change.kind) for change in changes] == [
        ("gone", "removed"),
        ("listOrders", "changed"),
        ("fresh", "added"),
    ]
    assert "now required: limit" in changes[1].details
    calls = [("listOrders", {}), ("listOrders", {"limit": 3}), ("gone", {})]
    steps = [Step(id=str(at), tool=tool, arguments=arguments) for at, (tool, arguments) in enumerate(calls)]
    assert [effect.breaks for effect in effects(Plan(format="plancanvas/1", steps=steps), changes, new)] == [
        True,
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("body", "arguments"),
    [
        ({"properties": {"id": {"allOf": [{"$ref": "#/components/schemas/Id"}]}, "n": {}}, "required": ["id"]}, {}),
        ({"properties": {"pet": {"allOf": [{"$ref": "#/components/schemas/Pet"}, {"required": ["id"]}]}}}, {"pet": {}}),
        ({"$ref": "#/components/schemas/Pet"}, {"kind": "dog", "bark": "loud"}),
        ({"oneOf": [{"properties": {"a": {}}}, {"type": "object", "additionalProperties": True}]}, {"z": 1}),
        ({"properties": {"n": {"type": "integer", "enum": ["1", "2"]}}}, {"n": 1}),
    ],
)
def test_a_body_that_the_api_takes_is_valid(body, arguments):
    pet = {"properties": {"id": {"readOnly": True}, "kind": {}}, "discriminator": {"propertyName": "kind"}}
    spec = openapi({"/a": posting("make", body)}, components={"schemas": {"Id": {"readOnly": True}, "Pet": pet}})
    assert faults(imported(api__json=spec).catalog["make"], arguments) == []


@pytest.mark.parametrize(
    ("required", "stated", "options"),
    [
        (False, [{"login": []}], [["login"], ["key"]]),
        (True, [{"login": []}], [["login", "key"]]),
        (False, [], [["key"], []]),
        (True, [], [["key"]]),
    ],
)
def test_a_key_that_only_another_operation_declares_is_no_argument(required, stated, options):
    schemes = {"login": {"type": "oauth2"}, "key": {"type": "apiKey", "in": "header", "name": "api_key"}}
    key = {"name": "API_KEY", "in": "header", "required": required, "schema": {"type": "string"}}
    paths = {"/pets": {"delete": {"operationId": "drop", "parameters": [key], "security": stated}}}
    tool = imported(a__json=openapi(paths, components={"securitySchemes": schemes})).catalog["drop"]
    assert (tool.inputs.properties, [list(option) for option in tool.http.security]) == ({}, options)


def _summarised(**summaries):
    paths = {f"/{name}": {"post": {"operationId": name, "summary": own}} for name, own in summaries.items()}
    return imported(desk__json=openapi(paths))


def test_operations_with_one_summary_are_labelled_by_their_names_and_those_with_none_are_counted():
    read = _summarised(closeOrder="Close an order", cancelOrder="Close an order", payOrder="Pay a bill", x17="")
    assert list(map(tool_label, read.catalog.values())) == ["Close order", "Cancel order", "Pay a bill", "X17"]
    assert [own.subject for own in read.report.of("adjusted") if "same summary" in own.why] == [
        "closeOrder",
        "cancelOrder",
    ]
    assert any("describes 1 operation only" in own.why for own in read.report.of("adjusted"))


@pytest.mark.parametrize(
    ("description", "label"), [("Withdraw an order", "Cancel order"), ("Close an order for good.", "Close an order")]
)
def test_a_summary_that_was_written_over_is_no_label(description, label):
    catalog = _summarised(cancelOrder="Close an order").catalog.redescribed({"cancelOrder": description})
    assert tool_label(catalog["cancelOrder"]) == label
