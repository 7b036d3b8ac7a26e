"""Past a limit comes a refusal that names it, and nothing that a reader is given ends in another error."""

import contextlib
import gzip
import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import plancanvas
from application.rates import Rate
from plancanvas.catalog.importing import import_files
from plancanvas.catalog.loading import travel_catalog
from plancanvas.checks.policy.judging import verdicts
from plancanvas.checks.policy.language import parse_policy
from plancanvas.domain.boards.board import Board
from plancanvas.domain.plans.plan_file import plan_from
from plancanvas.domain.values import pointers
from plancanvas.errors import PlancanvasError
from plancanvas.files import parse_document
from tests.shop import spec
from tests.trips import ROOT, trip

CAPPED = """import resource, plancanvas.__main__
resource.setrlimit(resource.RLIMIT_AS, (3 * 2**30,) * 2)
plancanvas.__main__.main()"""
STEP = {"id": "a", "tool": "b", "arguments": {}}


def aliases(first, each):
    return "\n".join(
        [f"a0: &a0 {first}", *(f"a{n + 1}: &a{n + 1} {each.replace('*', f'*a{n}')}" for n in range(30))]
    ).encode()


@pytest.mark.skipif(sys.platform != "linux", reason="The cap on memory is Linux's.")
@pytest.mark.parametrize(
    ("command", "name", "content", "refusal"),
    [
        ("tools", "big.json.gz", lambda: gzip.compress(b" " * 2**25, 1) * 100, "larger than 100 MB"),
        ("tools", "many.json", lambda: b"[" + b"{}," * 20_000_000 + b"{}]", "more than 5,000,000 values"),
        ("tools", "rows.csv", lambda: b"name,description\n" + b"a,b\n" * 24_000_000, "more than 5,000,000 values"),
        ("tools", "deep.json", lambda: b"[" * 200_000, "more than 100 levels"),
        ("tools", "laughs.yaml", lambda: aliases("[x]", "[*, *, *, *]"), "aliases"),
        ("tools", "long.yaml", lambda: aliases("x" * 500_000, "[*, *]"), "aliases"),
        ("tools", "tools.json", lambda: json.dumps([{"name": "t"}] * 100_001).encode(), "100,000 tools"),
        (
            "validate",
            "plan.json",
            lambda: json.dumps({"format": "plancanvas/1", "steps": [STEP] * 10_001}).encode(),
            "10,000",
        ),
    ],
)
def test_a_file_past_a_limit_is_refused_within_three_gigabytes(tmp_path, command, name, content, refusal):
    (tmp_path / name).write_bytes(content())
    result = subprocess.run(
        [sys.executable, "-c", CAPPED, command, tmp_path / name], capture_output=True, text=True, cwd=ROOT
    )
    assert (result.returncode, refusal in result.stderr) == (2, True), result.stderr


def test_goals_policies_and_requests_have_limits():
    with pytest.raises(PlancanvasError, match="limit is 10,000"):
        Board.new("a" * 10_001, travel_catalog())
    with pytest.raises(PlancanvasError, match="10,000 lines"):
        parse_policy("#\n" * 10_001)
    rate = Rate(2, "changes")
    rate.count(), rate.count()
    with pytest.raises(PlancanvasError, match="more than 2 changes in a minute"):
        rate.count()


def test_a_chain_of_five_thousand_steps_is_valid():
    steps = [
        {"id": f"s{n}", "tool": "find_sights", "arguments": {"city": "Faro"}, "after": [f"s{n - 1}"] * (n > 0)}
        for n in range(5000)
    ]
    assert plancanvas.validate(plan_from({"format": "plancanvas/1", "steps": steps}, "It")) == []


WORDS = st.sampled_from(
    ["$ref", "#", "#/components/schemas/x", "$from", "$ask", "path", "type", "object", "array", "items", "properties",
     "enum", "allOf", "required", "name", "", "/0", "2027-02-30", "9999-12-31T23:59:59-12:00", "hotel", "\0", "as"]
)  # fmt: skip
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=5,
)


def damaged(document):
    """The document as JSON, with a few of its values, at any depth, replaced or removed."""
    leaves = [pointers.split(at) for at, _ in pointers.leaves(document, whole=lambda _: False)]
    places = sorted({pointers.join(*parts[:depth]) for parts in leaves for depth in range(1, len(parts) + 1)})

    def apply(changes):
        result = document
        for place, value in changes:
            with contextlib.suppress(PlancanvasError):
                result = pointers.put(result, place, value)
        return json.dumps(result).encode()

    change = st.tuples(st.sampled_from(places), VALUES | st.just(pointers.MISSING))
    return st.lists(change, min_size=1, max_size=3).map(apply)


OWN_TOOLS = [tool.to_json() for tool in list(travel_catalog().values())[:2]]
PLAN = json.loads((ROOT / "tests" / "fixtures" / "plan-1.json").read_bytes())


@settings(max_examples=250)
@given(damaged(json.loads(json.dumps(spec("http://127.0.0.1")))) | damaged(OWN_TOOLS) | st.binary(max_size=60))
def test_any_catalog_gives_usable_tools_or_a_reason(content):
    imported = import_files({"tools.json": content})
    assert imported.catalog or imported.report.of("failed")
    assert all(isinstance(tool.inputs.inlined(), dict) for tool in imported.catalog.values())


@settings(max_examples=250)
@given(damaged(PLAN | {"tools": PLAN["tools"][:1]}) | damaged({key: PLAN[key] for key in PLAN if key != "tools"}))
def test_any_plan_is_refused_or_checked_and_writes_back(content):
    with contextlib.suppress(PlancanvasError):
        plan = plan_from(parse_document(content, "plan.json"), "plan.json")
        plancanvas.validate(plan)
        assert plan_from(json.loads(plancanvas.plan_json(plan)), "again").to_json() == plan.to_json()


TOKENS = '''when tool arguments.city profile.age = != < in contains matches length and or not ( ) [ ] ,
"a(" "x" 1e999 -1 => ask because # \\ "'''


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(TOKENS.split()) | st.text(max_size=2), max_size=6),
    st.sampled_from(["", "when arguments.city"]),
)
def test_any_rule_is_refused_by_its_line_or_can_be_applied(tokens, start):
    try:
        policy = parse_policy(f"{start} {' '.join(tokens)} => reject")
    except PlancanvasError as error:
        assert "line " in str(error)
    else:
        assert len(verdicts(policy, trip().steps, travel_catalog(), None)) == len(trip().steps)
