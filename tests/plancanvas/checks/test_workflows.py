import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

import plancanvas
from plancanvas.domain.workflows import selections
from plancanvas.domain.workflows.expressions import search
from plancanvas.domain.workflows.paging import recognised
from tests.specs import imported
from tests.tracker import CLOSE, LIST, STALE, TELL, spec, workflow
from tests.trips import ROOT

CATALOG = imported(tracker__json=spec("https://tracker.example")).catalog


def findings(*steps, **more):
    return plancanvas.validate(plancanvas.Plan.model_validate(workflow(*steps, **more)), CATALOG)


def closing(**arguments):
    return CLOSE | {"arguments": CLOSE["arguments"] | arguments}


def test_a_sound_workflow_has_no_findings_and_fits_the_published_schema():
    assert findings() == []
    Draft202012Validator(json.loads((ROOT / "plancanvas" / "plan.schema.json").read_bytes())).validate(workflow())


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (CLOSE | {"for_each": STALE | {"select": "issues[?lable == 'stale']"}}, "did you mean “label”"),
        (CLOSE | {"for_each": STALE | {"select": "issues[?label == 'old']"}}, "“old” is not one of stale, fresh"),
        (CLOSE | {"for_each": STALE | {"select": "issues[?number == '3']"}}, "compares a whole number with text"),
        (CLOSE | {"for_each": STALE | {"select": "issues[?title == input('x')]"}}, "not declared"),
        (CLOSE | {"for_each": STALE | {"select": "issues[?title == input('days')]"}}, "compares text with an input"),
        (CLOSE | {"for_each": STALE | {"select": "issues[?"}}, "not a JMESPath expression"),
        (CLOSE | {"for_each": STALE | {"select": "next_cursor"}}, "not a list"),
        (CLOSE | {"for_each": STALE | {"$from": "nobody"}}, "not a step of the plan"),
        (CLOSE | {"for_each": [{"number": 1}, {"number": "two"}]}, "Item 2 does not fit"),
        (CLOSE | {"for_each": None}, "goes through no list"),
        (CLOSE | {"if": STALE}, "Write “when”"),
        (CLOSE | {"for_each": STALE | {"where": "x"}}, "no key “where”"),
        (LIST | {"id": "close", "pages": {"items": "/issues", "argument": "cursor"}}, "cannot be counted up"),
        (CLOSE | {"when": True}, "must be a reference or an input"),
        (CLOSE | {"pages": {"items": ""}}, "Only a tool that reads"),
        (closing(number={"$item": "/id"}), "the items do not have"),
        (closing(number={"$item": "/title"}), "takes a whole number"),
        (closing(number={"$text": ["1"]}), "takes a whole number"),
        (closing(comment={"$input": "reason"}), "not declared"),
        (closing(comment={"$from": "list", "header": "ETag"}), "does not declare"),
        (closing(comment={"$from": "list", "path": "/next_cursor", "select": "next_cursor"}), "one of path, select"),
    ],
)
def test_what_could_never_work_is_an_error_that_names_its_cause(step, cause):
    assert any(cause in own.message and (own.level, own.step) == ("error", "close") for own in findings(LIST, step))


def test_a_loop_over_one_page_is_a_warning_and_a_condition_can_close_a_cycle():
    assert [own.level for own in findings(LIST | {"pages": None}, CLOSE)] == ["warning"]
    assert "cycle" in [own.code for own in findings(LIST | {"when": {"$from": "close", "path": ""}}, CLOSE)]


def test_an_approval_covers_the_loop_and_the_inputs_schema():
    approved = plancanvas.approve(plancanvas.Plan.model_validate(workflow()), "Ana", CATALOG).to_json()
    for pair in (("== 'stale'", "!= 'stale'"), ('"default": 90', '"default": 9')):
        changed = plancanvas.Plan.model_validate_json(json.dumps(approved).replace(*pair))
        assert [own.code for own in plancanvas.validate(changed, CATALOG)] == ["approval"]


@pytest.mark.parametrize(
    ("takes", "gives", "headers", "pages"),
    [
        ("pageToken", "nextPageToken", (), {"argument": "pageToken", "next": "nextPageToken"}),
        ("starting_after", "has_more", (), {"argument": "starting_after", "next": "has_more && rows[-1].id || `null`"}),
        ("page", "total", ("Link",), {}),
        ("offset", "total", (), {"argument": "offset"}),
        ("limit", "total", (), None),
    ],
)
def test_paging_is_recognised_from_a_tools_definition(takes, gives, headers, pages):
    output = {"properties": {"rows": {"type": "array"}, gives: {}}}
    parameters = {"properties": {takes: {"type": "integer"}}}
    tool = plancanvas.Tool(name="a", effect="read", parameters=parameters, output_schema=output, output_headers=headers)
    assert recognised(tool) == (None if pages is None else {"items": "/rows", **pages})


@given(
    st.text(min_size=1),
    st.sampled_from(["==", "contains", "starts_with"]),
    st.sampled_from(["name", "first name", "a.b"]),
)
def test_any_typed_value_stays_a_value_in_a_filter(value, sign, field):
    selection = selections.Selection("rows", (selections.ItemTest(f"/{field}", sign, value),))
    assert search(selection.written(), {"rows": [{field: value}, {}]}) == [{field: value}]


def arazzo(*steps):
    return json.loads(plancanvas.export(plancanvas.Plan.model_validate(workflow(*steps)), "arazzo", CATALOG))


def test_arazzo_gets_the_inputs_headers_texts_and_plain_selections():
    text = {"$text": ["In ", {"$input": "repo"}, " at ", {"$from": "tell", "header": "Location"}]}
    close = {
        "id": "close",
        "tool": "close_issue",
        "arguments": {"number": STALE | {"select": "issues[0].number"}, "comment": text},
    }
    written = arazzo(LIST | {"pages": None}, TELL | {"when": None, "after": []}, close)
    listing, telling, closed = written["workflows"][0]["steps"]
    assert (listing["parameters"][0]["value"], listing["outputs"]) == (
        "$inputs.repo",
        {"number_1": "$response.body#/issues/0/number"},
    )
    assert telling["outputs"] == {"Location_1": "$response.header.Location"}
    assert closed["requestBody"]["payload"] == {"comment": "In {$inputs.repo} at {$steps.tell.outputs.Location_1}"}
    assert written["workflows"][0]["inputs"]["required"] == ["repo"]


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (CLOSE, "step close: it goes through a list"),
        (TELL | {"after": []}, "step tell: it has a condition"),
        (LIST | {"id": "more"}, "step more: it reads every page"),
        (
            TELL
            | {"when": None, "after": [], "arguments": {"text": STALE | {"select": "issues[?number] | [0].title"}}},
            "step tell: it selects",
        ),
    ],
)
def test_arazzo_refuses_the_rest_by_step(step, cause):
    with pytest.raises(plancanvas.PlancanvasError, match=cause):
        arazzo(LIST | {"pages": None}, step)


@pytest.mark.parametrize(
    ("step", "is_found"),
    [
        (CLOSE, True),
        (CLOSE | {"for_each": {"$from": "list", "select": "issues[?title == 'Lindenhof']"}}, False),
        (closing(comment="lindenhof"), False),
        (closing(comment="lindenhof") | {"assumed": ["/comment"]}, True),
        (closing(comment="Not Lindenhof"), True),
    ],
)
def test_a_name_that_reached_no_call_is_a_finding_until_it_is_put_into_one(step, is_found):
    found = findings(LIST, step, brief={"unplaced": ["Lindenhof"]})
    assert any("accounts for “Lindenhof”" in own.message for own in found) == is_found


def test_a_value_that_the_draft_had_does_not_account_for_further_words():
    need = {
        "id": "close",
        "text": "Close them",
        "tools": ["close_issue"],
        "values": {"comment": "3"},
        "steps": ["close"],
    }
    found = findings(LIST, closing(comment="3"), brief={"needs": [need], "unplaced": ["3"]})
    assert [own.message for own in found] == ["Nothing in the plan accounts for “3”."]
