import json

import pytest
from jsonschema import Draft202012Validator

from plancanvas.catalog.loading import import_paths
from plancanvas.domain.tools.arguments import faults
from plancanvas.errors import PlancanvasError
from tests.specs import imported
from tests.trips import INPUTS, SHARED

EXPECTED = {
    listing.parent / name: expected
    for listing in [INPUTS / "expected.json", *sorted((SHARED / "catalogs").glob("**/expected.json"))]
    for name, expected in json.loads(listing.read_text()).items()
}


@pytest.mark.parametrize("path", EXPECTED, ids=lambda path: path.name)
def test_a_real_file_gives_the_expected_tools(path):
    expected = EXPECTED[path]
    if "error_mentions" in expected:
        with pytest.raises(PlancanvasError, match=expected["error_mentions"]):
            import_paths([path])
        return
    catalog = import_paths([path]).catalog
    assert len(catalog) == expected["tools"]
    assert list(catalog) == expected.get("names", list(catalog))
    assert max(map(len, catalog)) <= 64
    for name, tool in catalog.items():
        Draft202012Validator.check_schema(tool.parameters)
        fields = tool.inputs.properties
        own = {key: value[name] for key, value in expected.items() if isinstance(value, dict) and name in value}
        assert set(own.get("parameters", ())) <= fields.keys()
        assert own.get("parameter_count", len(fields)) == len(fields)
        assert set(own.get("required", ())) <= set(tool.inputs.required)
        assert {field: fields[field].choices for field in own.get("enum", ())} == own.get("enum", {})
        assert not any(faults(tool, arguments) for arguments in own.get("accepts", ()))
        assert all(faults(tool, arguments) for arguments in own.get("rejects", ()))
    written = [tool.to_json() for tool in catalog.values()]
    assert [tool.to_json() for tool in imported(own__json=written).catalog.values()] == written
