import json

import pytest
from jsonschema import Draft202012Validator

from plancanvas.catalog.loading import load_catalog, travel_catalog
from plancanvas.domain.tools.arguments import faults, schema_fault
from plancanvas.errors import PlancanvasError


def load(tmp_path, *documents):
    paths = [tmp_path / f"{number}.json" for number in range(len(documents))]
    for path, document in zip(paths, documents, strict=True):
        path.write_text(json.dumps(document))
    warnings = []
    return load_catalog(paths, warnings.append), warnings


@pytest.mark.parametrize("tool", travel_catalog().values(), ids=list(travel_catalog()))
def test_a_travel_tool_has_sound_schemas_and_an_example_that_fits_them(tool):
    assert schema_fault(tool) == ""
    example = tool.examples[0]
    assert faults(tool, example.arguments) == []
    Draft202012Validator(tool.output_schema, format_checker=Draft202012Validator.FORMAT_CHECKER).validate(
        example.output
    )
    assert set(tool.follows) <= set(travel_catalog())


def test_openai_tools_keep_what_stands_beside_the_function(tmp_path):
    catalog, _ = load(tmp_path, [{"type": "function", "function": {"name": "ping"}, "app": "net"}])
    assert catalog["ping"].to_json() == {
        "name": "ping",
        "description": "",
        "parameters": {"type": "object", "properties": {}},
        "effect": "write",
        "app": "net",
    }


def test_a_clash_between_catalogs_gets_a_stable_suffix_and_a_warning(tmp_path):
    first, second = [{"name": "find", "description": "one"}], [{"name": "find", "description": "two"}]
    catalog, warnings = load(tmp_path, first, second)
    again, _ = load(tmp_path, [{"name": "a b"}, *first], second)
    assert list(again) == ["a_b", *catalog]
    assert len(catalog) == 2
    assert "renamed" in warnings[0]


def test_a_name_that_is_valid_as_written_stays_with_its_tool(tmp_path):
    catalog, _ = load(tmp_path, [{"name": "a.b", "description": "dotted"}, {"name": "a_b", "description": "plain"}])
    assert catalog["a_b"].description == "plain"


def test_one_bad_tool_is_skipped_with_a_warning(tmp_path):
    catalog, warnings = load(
        tmp_path, [{"name": "ok"}, {"name": "bad", "parameters": {"properties": {"x": {"$ref": "#/nowhere"}}}}]
    )
    assert list(catalog) == ["ok"]
    assert "#/nowhere" in warnings[0]


@pytest.mark.parametrize("document", [[], {"openapi": "3.0.0"}, {"title": "Not tools"}])
def test_a_file_without_readable_tools_is_refused(tmp_path, document):
    with pytest.raises(PlancanvasError, match=r"0\.json"):
        load(tmp_path, document)


@pytest.mark.parametrize(
    "tool",
    [
        {"name": "x", "parameter_definitions": {"city": {"type": "str", "required": True}}},
        {"toolSpec": {"name": "x", "inputSchema": {"json": {"properties": {"city": {}}, "required": ["city"]}}}},
        {"name": "x", "parameters": {"city": ["Rome", "Oslo"], "required": ["city"]}},
    ],
)
def test_other_makers_forms_keep_their_arguments(tmp_path, tool):
    inputs = load(tmp_path, [tool])[0]["x"].inputs
    assert (list(inputs.properties), inputs.required) == (["city"], ["city"])
