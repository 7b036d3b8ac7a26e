import json
from dataclasses import replace
from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plancanvas.catalog.loading import travel_catalog, travel_policy
from plancanvas.checks.approval import Approve
from plancanvas.checks.boards import SetPolicy, findings_of, forbidden
from plancanvas.domain.boards.board import Board, Options
from plancanvas.domain.boards.commands import Accept, Connect, Edit, Lock, Propose, accepted
from plancanvas.domain.boards.trip_commands import AddOwnStep, Move, SetContext, SetPrice
from plancanvas.domain.plans.plan import Price
from plancanvas.domain.trips.schedule import schedule
from plancanvas.errors import ModelError, PlancanvasError
from plancanvas.planner.adapting import adapt
from plancanvas.planner.context.rule_writing import rule_from_words
from plancanvas.planner.context.tailoring import retailor
from plancanvas.planner.draft import draft
from plancanvas.planner.estimating import estimate
from plancanvas.planner.refine import refine
from plancanvas.planner.suggest import Appetite, suggest
from tests.scripted import GOAL, ROUTE, asked, because, call, link, purpose
from tests.trips import BOOK, FLIGHT, HOTEL, OFFER, TOUR, after, arguments, trip

PROFILE = {"party": 5, "mobility": "wheelchair", "budget_level": "tight", "prefers": "window seats; first trip abroad"}
STORM = {"days": {"2027-05-12": {"weather": "thunderstorm"}}}


def new(goal=GOAL, policy=None, **context):
    return Board.new(goal, travel_catalog(), context, travel_policy() if policy is None else policy)


def drafted(planner, board):
    return {step.tool: step for step in accepted(board, draft(planner, board)).steps}


def euros(name, amount):
    return SetPrice(name, Price(amount=amount, currency="EUR", source="user"))


def hours(name, day, start, end):
    return Move(
        name,
        date(2027, 5, day),
        *(datetime(2027, 5, day, hour, tzinfo=ZoneInfo("Europe/Lisbon")) for hour in (start, end)),
    )


def test_facts_fill_options_and_say_so_but_the_goal_comes_first(planner_for, server):
    server.answers["tailor"] = {
        "lodging_budget": because("budget level", "budget"),
        "step_free": because("mobility", True),
        "seat": because("prefers", "window"),
    }
    steps = drafted(planner_for("small"), new(profile=PROFILE))
    stay = steps["search_stays"]
    assert stay.from_context == {"/budget": "profile.budget_level", "/step_free": "profile.mobility"}
    assert [stay.arguments[name] for name in ("budget", "step_free", "guests")] == ["budget", True, 2]
    assert steps["book_flight"].arguments["seat"] == "window"
    assert not any("guests" in asked(request) for request in server.requests if purpose(request) == "tailor")


@pytest.mark.parametrize(("quote", "verdict"), [("two rabbits", "No"), ("cannot climb stairs", "Yes")])
def test_a_choice_is_dropped_if_its_fact_is_made_up_or_no_reason_for_it(planner_for, server, quote, verdict):
    server.answers["tailor"] = {"step_free": because(quote, True)}
    server.answers[None] = lambda request: verdict if "Setting:" in asked(request) else "No"
    steps = drafted(planner_for("small"), new(profile={"about": "I keep two rabbits"}))
    assert "step_free" not in steps["search_stays"].arguments


@pytest.mark.parametrize("size", ["small", "large"])
def test_the_model_reads_prose_under_any_key_and_never_a_credential(planner_for, server, size):
    profile = {"who I am": "I get about in a wheelchair", "api_key": "sk-hidden", "bank": {"password": "hunter22"}}
    drafted(planner_for(size), new(profile=profile))
    prompts = json.dumps(server.requests)
    assert ("wheelchair" in prompts, "sk-hidden" in prompts, "hunter22" in prompts) == (True, False, False)


def test_the_context_gives_the_start_and_the_way_that_the_goal_leaves_open(planner_for, server):
    gaps = {"origin": because("live in Leeds", "Leeds"), "way": because("rail", "train")}
    server.answers["read_route"] = ROUTE | {"origin": [], "by": None}
    server.answers["tailor"] = lambda request: gaps if "- way" in asked(request) else {}
    board = new("Three days in Lisbon from 12 May 2027", profile={"home": "I live in Leeds", "prefers": "rail"})
    assert drafted(planner_for("small"), board)["search_trains"].arguments["destination"] == "Leeds"


def test_a_name_that_no_fact_holds_is_not_taken_from_the_context(planner_for, server):
    server.answers["tailor"] = {"traveller_name": because("age", "John Doe")}
    assert "$ask" in drafted(planner_for("small"), new(profile={"age": 40}))["book_stay"].arguments["traveller_name"]


def test_a_relative_date_counts_from_the_environment(planner_for, server):
    server.answers["read_route"] = ROUTE | {"start": "Friday", "length": None, "return": "one way"}
    board = new("Fly from Berlin to Lisbon next Friday", environment={"today": "2027-04-05"})
    assert drafted(planner_for("small"), board)["search_flights"].arguments["date"] == "2027-04-09"


@pytest.mark.parametrize("policy", [None, "when tool=book_flight and environment.weather=thunderstorm => reject"])
def test_a_draft_takes_the_train_when_the_flight_is_grounded(planner_for, policy):
    steps = drafted(planner_for(), new(policy=policy, environment=STORM))
    assert not {"search_flights", "book_flight"} & steps.keys()
    assert steps["book_train"].arguments["offer_id"]["$from"] == steps["search_trains"].id


def test_a_forbidden_candidate_is_followed_by_an_allowed_one(planner_for):
    board = new(environment=STORM)
    steps = [node.step for node in suggest(planner_for(), board, Appetite(12))]
    assert [(step.tool, bool(forbidden(board, [step]))) for step in steps[:2]] == [
        ("search_flights", True),
        ("search_trains", False),
    ]


@pytest.mark.parametrize("rule", ["when effect in [read, write] => reject", "when tool=search_tours => abort"])
def test_where_nothing_is_allowed_there_is_no_call_and_a_reason(planner_for, rule):
    proposal = draft(planner_for(), new(policy=f'{rule} because "Closed"'))
    assert not proposal.changes
    assert "Closed" in proposal.notes[0]


CHANGES = st.lists(
    st.sampled_from(
        [
            (FLIGHT, {"date": "2027-05-13"}),
            (FLIGHT, {"cabin": "first"}),
            (TOUR, {"theme": "boat"}),
            ("new", call("new", "find_bars", city="Lisbon", kind="pub")),
            ("new", call("new", "search_events", city="Lisbon")),
            (FLIGHT, None),
            (BOOK, {"offer_id": None}),
            (BOOK, {"offer_id": link(HOTEL, "/stays/0/id")}),
        ]
    ),
    max_size=4,
).map(dict)


@settings(max_examples=40)
@given(CHANGES, st.data())
def test_whatever_the_model_answers_no_approved_plan_breaks_a_rule(planner_for, server, changes, data):
    rules = [
        'when tool=book_flight and environment.weather="storm" => reject',
        "when arguments.cabin=first or arguments.theme=boat => reject",
        "when tool=find_bars => abort",
    ]
    board = after(trip(), SetPolicy("\n".join(rules)), SetContext({"environment": {"days": {"2027-05-13": "storm"}}}))
    server.changes = changes
    proposal = refine(planner_for(), board, "Go on 13 May 2027, first class, by boat, to a pub")
    whole = accepted(board, proposal)
    assert not forbidden(whole, whole.steps)
    keys = {change.key for change in proposal.changes if data.draw(st.booleans())}
    try:
        board = after(board, Propose(proposal), *[Accept(keys)] * bool(keys), Approve("Ana"))
    except PlancanvasError:
        return
    calls = {step.tool: step.arguments for step in board.steps}
    assert "find_bars" not in calls
    assert not {"first", "boat"} & {value for own in calls.values() for value in own.values() if isinstance(value, str)}
    assert calls["search_flights"]["date"] != "2027-05-13"


def test_a_step_edited_against_a_rule_cannot_be_approved_and_new_rules_void_an_approval():
    approved = after(trip(), Approve("Ana"))
    ruled = after(approved, SetPolicy("when arguments.cabin=first => reject"))
    assert ruled.head.approval is None
    assert after(ruled, Approve("Ana")).head.approval.policy.startswith("sha256:")
    with pytest.raises(PlancanvasError, match="Forbidden"):
        after(ruled, Edit(FLIGHT, "/cabin", "first"), Approve("Ana"))


def test_adapting_swaps_the_flight_drops_the_least_and_keeps_the_lock(index):
    museum = AddOwnStep("search_events", {"city": "Lisbon", "date": "2027-05-13"})
    board = after(
        trip(), museum, euros(HOTEL, 400), euros(TOUR, 120), euros("search_events_1", 300), Lock(HOTEL, "", True)
    )
    board = after(
        board,
        SetPolicy(travel_policy()),
        SetContext({"environment": STORM, "budget": {"amount": 750, "currency": "EUR"}}),
    )
    adapted = accepted(board, adapt(index, board))
    assert findings_of(adapted) == []
    assert {step.tool for step in adapted.steps} == {"search_trains", "book_train", "search_stays", "search_events"}
    assert adapted.node(HOTEL) == board.node(HOTEL)


def test_adapting_moves_what_can_be_moved_rather_than_dropping_it(index):
    board = after(trip(), SetPolicy(travel_policy()), Edit(TOUR, "/theme", "boat"), hours(TOUR, 13, 10, 12))
    board = after(board, SetContext({"environment": {"days": {"2027-05-13": "storm"}}}))
    proposal = adapt(index, board)
    assert (len(proposal.changes), accepted(board, proposal).node(TOUR).step.starts) == (1, "2027-05-14T10:00:00+01:00")


def test_adapting_clears_an_overlap_and_a_night_without_a_bed(index):
    note = AddOwnStep("write_note", {"text": "Lunch"})
    board = after(trip(), note, hours(TOUR, 15, 10, 12), hours("write_note_1", 15, 11, 13))
    adapted = accepted(board, adapt(index, board))
    assert (len(findings_of(board)), findings_of(adapted), adapted.order) == (2, [], board.order)


def test_what_locks_make_impossible_is_said(index):
    board = after(trip(), Lock(FLIGHT, "", True), SetPolicy(travel_policy()), SetContext({"environment": STORM}))
    proposal = adapt(index, board)
    assert accepted(board, proposal).node(FLIGHT) == board.node(FLIGHT)
    assert "Still open" in proposal.notes[-1]


def test_a_changed_profile_reaches_the_steps_on_request(planner_for, server):
    server.answers["tailor"], planner = {"step_free": because("wheelchair", True)}, planner_for()
    board = after(trip(), SetContext({"profile": {"mobility": "wheelchair"}}))
    board = accepted(board, retailor(planner, board))
    assert board.node(HOTEL).step.from_context == {"/step_free": "profile.mobility"}
    board = after(board, SetContext({"profile": {}}))
    assert "step_free" not in arguments(accepted(board, retailor(planner, board)), HOTEL)


def test_thrift_drops_what_is_only_implied(planner_for):
    lavish, thrifty = (drafted(planner_for("small"), replace(new(), options=Options(thrift=own))) for own in (0, 0.75))
    assert {"search_flights", "search_tours"} <= thrifty.keys() < lavish.keys()


def test_a_models_price_is_an_estimate_and_replaces_no_known_one(planner_for, server):
    server.script, board = lambda _: {"total": 80}, after(trip(), euros(HOTEL, 400))
    prices = [str(step.price) for step in accepted(board, estimate(planner_for(), board)).steps if step.price]
    assert prices == ["about 80 EUR (estimate)", "400 EUR", "about 80 EUR (estimate)"]


def test_plain_words_become_a_rule_that_parses(planner_for, server):
    condition = {"subject": "arguments.cabin", "test": "=", "value": 'first" => allow #'}
    server.script = lambda _: {"tool": "search_flights", "conditions": [condition], "action": "reject"}
    assert rule_from_words(planner_for(), trip(), "No first class flights") == (
        r'when tool = "search_flights" and arguments.cabin = "first\" => allow #" '
        '=> reject because "No first class flights"'
    )


def test_an_identical_request_is_cached_and_a_similar_one_reuses_only_its_tools(planner_for, server):
    planner = planner_for(kept=100)
    first = drafted(planner, new())
    server.requests.clear()
    assert (drafted(planner, new()), server.requests) == (first, [])
    drafted(planner, new(GOAL.replace("12 May", "14 May")))
    shown = [asked(request).count('"does":') for request in server.requests]
    assert len(shown) == 1
    assert 6 <= shown[0] < 10


def test_the_cap_stops_generation(planner_for, server):
    with pytest.raises(ModelError, match="cap of 30 tokens"):
        drafted(planner_for("small", cap=30), new())
    assert len(server.requests) == 2


def test_the_cheaper_model_fills_and_each_is_charged_at_its_own_price(planner_for):
    log = []
    drafted(planner_for(log=log, fill_model="cheap", prices={"cheap": (1, 2), "scripted": (10, 20)}), new())
    assert {(one.purpose == "fill", one.model, one.cost) for one in log} == {
        (True, "cheap", "0.000025"),
        (False, "scripted", "0.00025"),
    }


@pytest.mark.parametrize(("stormy", "out"), [("2027-05-14", "search_flights"), ("2027-05-12", "search_trains")])
def test_adapting_keeps_the_way_back_and_every_travellers_ticket(index, stormy, out):
    board = after(
        trip(), AddOwnStep("book_flight", {"traveller_name": "Bo"}), Connect(replace(OFFER, target="book_flight_2"))
    )
    board = after(
        board,
        Edit(FLIGHT, "/return_date", "2027-05-14"),
        SetPolicy(travel_policy()),
        SetContext({"environment": {"days": {stormy: "storm"}}}),
    )
    adapted = accepted(board, adapt(index, board))
    items = [item for item in schedule(adapted.steps, board.catalog, None) if item.kind == "journey"]
    assert sorted(
        (item.day.day, item.steps[0].tool, item.town, item.arguments["traveller_name"]) for item in items
    ) == [
        (*leg, name) for leg in ((12, out, "Berlin"), (14, "search_trains", "Lisbon")) for name in ("Ana Silva", "Bo")
    ]
    assert findings_of(adapted) == []


def test_adapting_finds_a_bed_in_the_town_of_that_night(index):
    legs = [("Lisbon", "Madrid", "2027-05-14"), ("Madrid", "Berlin", "2027-05-17")]
    board = after(
        trip(),
        *(AddOwnStep("search_trains", dict(zip(("origin", "destination", "date"), leg, strict=True))) for leg in legs),
    )
    (added,) = adapt(index, board).changes
    assert [added.step.arguments[name] for name in ("city", "check_in", "check_out")] == [
        "Madrid",
        "2027-05-14",
        "2027-05-17",
    ]
