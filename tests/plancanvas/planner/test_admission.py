from datetime import date

import pytest

from plancanvas.domain.tool import Tool
from plancanvas.planner.admission import admit
from plancanvas.planner.facts import Facts

TEXT = {"type": "string"}
PERSON = {"type": "object", "properties": {"name": TEXT, "passport": TEXT}, "required": ["name", "passport"]}
EITHER = {"properties": {"email": TEXT, "phone": TEXT}, "anyOf": [{"required": ["email"]}, {"required": ["phone"]}]}


def ask(name):
    return {"$ask": f"What is the {name}?"}


@pytest.mark.parametrize(
    ("parameters", "written", "admitted"),
    [
        (EITHER, {"email": None, "phone": "555"}, {"phone": ask("phone")}),
        (EITHER, {"email": None, "phone": None}, {"email": ask("email")}),
        ({"properties": {"who": PERSON}}, {"who": {"name": "Ana", "passport": "X1"}}, {}),
        (
            {"properties": {"all": {"type": "array", "items": PERSON}}, "required": ["all"]},
            {"all": [{"name": "Ana", "passport": None}]},
            {"all": [{"name": "Ana", "passport": ask("passport")}]},
        ),
        ({"properties": {"at": TEXT}, "required": ["at"]}, {"at": "10:00 with John Doe"}, {"at": ask("at")}),
        ({"properties": {"at": TEXT}, "required": ["at"]}, {"at": "10:00"}, {"at": "10:00"}),
    ],
)
def test_no_invented_required_value_hides_inside_a_schema(parameters, written, admitted):
    tool = Tool(name="t", parameters={"type": "object"} | parameters)
    assert admit(tool, written, Facts("Register Ana at 10am", date(2027, 1, 1)), "").arguments == admitted
