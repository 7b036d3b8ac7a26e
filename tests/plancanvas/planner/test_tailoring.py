from datetime import date

import pytest

from plancanvas.domain.plan import Step
from plancanvas.domain.tool import Tool
from plancanvas.planner.facts import Facts
from plancanvas.planner.tailoring import tailored

TEXT = {"type": "string"}
GUESTS = "guests", {"type": "integer"}
LEVEL = "price_level", {"enum": ["low", "high"]}


def flag(description):
    return {"type": "boolean", "description": description}


@pytest.mark.parametrize(
    ("goal", "facts", "argument", "value"),
    [
        ("Delete the invoice", {"id": "u7"}, ("id", TEXT), None),
        ("Send it to Bob", {"email": "ann@x.test"}, ("email", TEXT), None),
        ("Book it", {"email": "ann@x.test"}, ("email", TEXT | {"description": "Your e-mail"}), "ann@x.test"),
        ("Add a client", {"name": "Ann"}, ("customer_name", TEXT), None),
        ("Dinner", {"food_allergy": "seafood"}, ("food", {"enum": ["seafood", "pasta"]}), None),
        (
            "Dinner",
            {"allergies": "nuts, fish"},
            ("allergies", {"type": "array", "items": {"enum": ["nuts", "fish"]}}),
            ["nuts", "fish"],
        ),
        ("Convert 100 to USD", {"location": "Berlin"}, ("from_currency", TEXT), None),
        ("A taxi", {"location": "Berlin"}, ("from", TEXT | {"description": "City"}), "Berlin"),
        ("A hotel", {"budget": "tight"}, LEVEL, "low"),
        ("A luxury hotel", {"budget": "tight"}, LEVEL, None),
        ("A hotel", {"budget": "below 5000"}, LEVEL, None),
        ("Economy or premium", {"cabin": "business"}, ("cabin", {"enum": ["economy", "premium", "business"]}), None),
        ("An outdoor pool", {"weather": "rain"}, ("indoor", flag("")), None),
        ("A hotel", {"age": 8}, ("adults_only", flag("Takes no children")), None),
        ("A hotel", {"likes": "hot dogs"}, ("pets", flag("")), None),
        ("A table for me alone", {"party": 4}, GUESTS, None),
        ("A table", {"party": "2 adults, kids aged 5 and 8"}, GUESTS, None),
        ("A table", {"party": "family of 4 (2 adults, 2 kids)"}, GUESTS, 4),
        ("A table", {"party": "me and my 2 kids"}, GUESTS, 3),
    ],
)
def test_a_fact_fills_only_what_it_is_about_and_what_the_goal_leaves_open(goal, facts, argument, value):
    name, schema = argument
    tool = Tool(name="t", parameters={"type": "object", "properties": {name: schema}, "required": [name]})
    step = tailored(tool, Step(id="s", tool="t", arguments={}), Facts(goal, date(2027, 1, 1)), {"profile": facts})
    assert step.arguments.get(name) == value
