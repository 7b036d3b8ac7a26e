import copy
import hashlib
import json

import pytest
import rfc8785
from jsonschema import Draft202012Validator

import plancanvas
from plancanvas.domain.plans.plan_file import plan_from
from plancanvas.domain.values import pointers
from tests.trips import ROOT, trip

DOCUMENT = trip().plan.to_json()


def codes(document, catalog=None):
    return [(finding.level, finding.code) for finding in plancanvas.validate(plan_from(document, "plan"), catalog)]


def test_a_sound_plan_has_no_findings_and_fits_the_shipped_schema():
    assert codes(DOCUMENT) == []
    schema = json.loads((ROOT / "plancanvas" / "plan.schema.json").read_text())
    Draft202012Validator(schema).validate(plancanvas.approve(trip().plan, "Ana").to_json())
    assert not Draft202012Validator(schema).is_valid(pointers.put(DOCUMENT, "/steps/1/arguments/offer_id/$from", 3))


@pytest.mark.parametrize(
    ("pointer", "value", "code"),
    [
        ("/steps/0/arguments/date", "2027-02-30", "schema"),
        ("/steps/0/arguments/travellers", "2", "schema"),
        ("/steps/0/arguments/travellers", True, "schema"),
        ("/steps/0/arguments/colour", "red", "schema"),
        ("/steps/0/arguments/origin", pointers.MISSING, "schema"),
        ("/steps/0/starts", "2027-02-30T09:00:00Z", "schema"),
        ("/steps/3/tool", "teleport", "schema"),
        ("/steps/3/id", "search_stays_1", "schema"),
        ("/tools/0/parameters/type", "dict", "schema"),
        ("/context", {"n": 2**53}, "schema"),
        ("/steps/1/arguments/offer_id/$from", "nowhere", "reference"),
        ("/steps/1/arguments/offer_id/$from", ["a"], "reference"),
        ("/steps/1/arguments/offer_id/path", "/offers/0/nothing", "reference"),
        ("/steps/1/arguments/offer_id/path", "/offers/0/price", "reference"),
        ("/steps/1/arguments/offer_id/path", "offers", "reference"),
        ("/steps/2/after", ["nowhere"], "reference"),
        ("/steps/0/after", ["book_flight_1"], "cycle"),
        ("/steps/2/after", ["search_stays_1"], "cycle"),
        ("/steps/1/arguments/traveller_name", {"$ask": "Who?"}, "open"),
    ],
)
def test_each_fault_is_one_error_with_its_code(pointer, value, code):
    assert codes(pointers.put(DOCUMENT, pointer, value)) == [("error", code)]


def test_a_string_is_never_a_reference():
    assert codes(pointers.put(DOCUMENT, "/steps/1/arguments/traveller_name", "$2")) == []


def test_a_reference_deep_in_a_one_of_is_not_a_schema_error():
    option = lambda kind: {"type": "object", "properties": {"v": {"type": kind}}}  # noqa: E731
    tool = {"name": "t", "parameters": {"properties": {"x": {"oneOf": [option("string"), option("number")]}}}}
    steps = [
        {"id": "a", "tool": "t", "arguments": {}},
        {"id": "b", "tool": "t", "arguments": {"x": {"v": {"$from": "a", "path": ""}}}},
    ]
    assert codes({"format": "plancanvas/1", "tools": [tool], "steps": steps}) == []


def test_unusual_but_legal_schemas_give_no_false_error():
    either = {"oneOf": [{"properties": {"n": {"type": kind}}} for kind in ("integer", "string")]}
    old = {"$schema": "http://json-schema.org/draft-07/schema#", "type": "string"}
    fields = {"price": {"multipleOf": 0.01}, "text": old}
    tool = {"name": "t", "parameters": {"properties": fields}, "output_schema": {"anyOf": [either, {"type": "string"}]}}
    steps = [
        {"id": "a", "tool": "t", "arguments": {"price": 19.99}},
        {"id": "b", "tool": "t", "arguments": {"text": {"$from": "a", "path": "/n"}}},
    ]
    assert codes({"format": "plancanvas/1", "tools": [tool], "steps": steps}) == []


def test_leaving_before_arriving_is_an_error():
    assert codes(pointers.put(DOCUMENT, "/steps/2/arguments/check_out", "2027-05-01")) == [("error", "time")]


def test_a_schema_cannot_hang_validation_or_make_it_fetch():
    fields = {"slow": {"pattern": "^(a|aa)+$"}, "far": {"$ref": "http://example.invalid/s.json"}}
    for arguments in ({"slow": "a" * 80 + "!"}, {"far": 1}):
        step = {"id": "a", "tool": "t", "arguments": arguments}
        document = {"format": "plancanvas/1", "tools": [{"name": "t", "parameters": {"properties": fields}}]}
        assert codes(document | {"steps": [step]}) == [("error", "schema")]


def test_a_definition_that_changed_in_the_catalog_is_drift():
    drifted = pointers.put(DOCUMENT, "/tools/0/parameters/properties/seat", pointers.MISSING)
    assert codes(drifted) == []
    assert codes(drifted, plancanvas.load_catalog()) == [("warning", "drift")]


def test_the_digest_can_be_checked_without_plancanvas_and_covers_unknown_keys():
    odd = DOCUMENT | {"x-team": {"b": 1.5, "a": None}, "note": None}
    odd = pointers.put(pointers.put(odd, "/steps/0/x-color", "red"), "/steps/2/after", [])
    approved = json.loads(plancanvas.plan_json(plancanvas.approve(plan_from(odd, "plan"), "Ana")))
    assert {key: value for key, value in approved.items() if key != "approval"} == odd
    bare = copy.deepcopy(approved)
    assert bare["approval"].pop("digest") == "sha256:" + hashlib.sha256(rfc8785.dumps(bare)).hexdigest()
    assert codes(approved) == []
    for pointer in ("/x-team/b", "/approval/by", "/steps/0/arguments/origin"):
        assert codes(pointers.put(approved, pointer, "other")) == [("error", "approval")]


def test_an_invalid_plan_cannot_be_approved():
    with pytest.raises(plancanvas.InvalidPlan, match="Who"):
        plancanvas.approve(
            plan_from(pointers.put(DOCUMENT, "/steps/1/arguments/traveller_name", {"$ask": "Who?"}), "p"), "A"
        )


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"format": "plancanvas/3", "steps": []}, "plancanvas/3.*Upgrade"),
        ([], "not a plan"),
        ({"format": "plancanvas/1", "steps": [{"id": "a", "tool": "t"}]}, r"steps\[0\].arguments is missing"),
    ],
)
def test_what_is_not_a_plan_of_this_format_is_refused_by_name(document, cause):
    with pytest.raises(plancanvas.PlancanvasError, match=cause):
        plan_from(document, "plan")
