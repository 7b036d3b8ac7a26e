"""Goals and instructions over offers, with a scripted reading. The real model's are in test_recorded.py."""

import time
from datetime import date

import pytest

import plancanvas
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import accepted
from plancanvas.domain.plans.brief import brief_of
from plancanvas.domain.trips.terms import Terms
from plancanvas.execution import services
from plancanvas.planner.correct import Correction, correct
from plancanvas.planner.suggest import Appetite, suggest
from tests.offers import findings, of_kind, planned, sample, total
from tests.scripted import GOAL, asked, purpose


def test_wishes_become_terms_over_the_sheets_own_words(plan):
    board = plan(
        f"{GOAL}, the Oceanarum, no churches, vegan, at most 1500 euros",
        ("food tours", {"want": "food tours", "of": "food"}),
        ("Oceanarum", {"want": "Oceanarum", "of": "sight"}),
        ("churches", {"avoid": "churches", "of": "sight"}),
        ("vegan", {"diet": "vegan"}),
        ("1500", {"budget": "1500 EUR"}),
    )
    tags = set().union(*(step.offered.tags for step in of_kind(board, "activity")))
    assert ({"food tour", "aquarium"} <= tags, "church" in tags, findings(board)) == (True, False, [])
    assert all("vegan" in step.offered.tags for step in of_kind(board, "meal"))
    assert total(board) <= board.head.context["budget"]["amount"] == 1500


def test_what_is_not_in_the_goal_is_dropped_and_what_cannot_be_met_or_was_passed_over_is_a_finding(plan):
    board = plan(
        f"{GOAL}, skiing, halal, no museums",
        ("skiing", {"want": "skiing", "of": "sight"}),
        ("halal", {"diet": "halal"}),
        ("Three", {"budget": "900 EUR"}),
    )
    assert "budget" not in board.head.context
    assert {message for _, message in findings(board)} == {
        "Nothing in the plan accounts for “no museums”.",
        "The offers have nothing for “skiing”.",
        "None of the meals on offer is marked as “halal”, so check that yourself.",
    }


@pytest.mark.parametrize("destinations", [["Portugal"], ["City A", "City B"], ["Faro", "Braga"]])
def test_a_country_and_a_count_let_the_solver_choose_the_towns(plan, destinations):
    goal = "Five days for two from 12 May 2027, two lively cities in Portugal, from Berlin. In short, a break."
    board = plan(goal, destinations=destinations, length="5 days")
    assert {stop.city for stop in brief_of(board.head).trip.stops} == {"Lisbon", "Porto"}
    assert (len(of_kind(board, "journey")), findings(board)) == (3, [])


@pytest.mark.parametrize(
    ("words", "term"),
    [
        ("flying there", {"not_by": "flight"}),
        ("on 11 May", {"not_before": "11:05"}),
        ("arriving Thu 12 May", {"not_before": "12:00"}),
        ("both 75", {"budget": "7500 USD"}),
        ("both 75", {"budget": "75 USD"}),
        ("no spice", {"diet": "vegetarian"}),
    ],
)
def test_a_limit_that_the_words_do_not_bear_out_is_not_taken(plan, server, words, term):
    server.script = lambda request: "No" if "Question:" in asked(request) else server.travel(request)
    board = plan(f"Three days in Lisbon for two from 12 May 2027, from Berlin, {words}", (words, term))
    assert (brief_of(board.head).terms, board.head.context.get("budget")) == (Terms(), None)


def test_a_budget_without_a_currency_is_in_the_sheets(plan):
    board = plan(f"{GOAL}, max 3k", ("3k", {"budget": "3000 USD"}))
    assert board.head.context["budget"] == {"amount": 3000, "currency": "EUR"}


def test_one_length_is_shared_among_towns_named_together_and_a_way_is_for_the_legs_that_have_it(plan, server):
    stops = {"Lisbon": {"by": "train", "length": "5 days"}, "Porto": {"by": "train", "length": "2 days"}}
    server.answers["read_stops"] = stops | {"home": {"from": None, "by": None}}
    server.script = lambda request: "Yes" if "go by train" in asked(request) else server.travel(request)
    goal = "Five days in Lisbon and Porto for two from 12 May 2027, from Berlin, with a train between them"
    board = plan(goal, destinations=list(stops), length="5 days", by="train")
    assert [step.offered.mode for step in of_kind(board, "journey")] == ["flight", "train", "flight"]
    assert (board.steps[-1].starts[:10], findings(board)) == ("2027-05-16", [])


def test_a_date_that_the_model_wrote_as_a_weekday_is_taken_from_its_quote(plan):
    board = plan("Three days in Lisbon for two from May 12th, 2027", when="May 12th, 2027", start="Monday", origin=[])
    assert brief_of(board.head).trip.first_day == date(2027, 5, 12)


def test_a_town_goes_by_its_other_names_and_a_missing_day_is_asked_for(plan):
    board = plan("Three days in Lisboa for two", origin=[], destinations=["Lisboa"], when=None, start=None, by=None)
    assert of_kind(board, "stay")[0].offered.city == "Lisbon"
    assert ["When do you go?" in message for _, message in findings(board)] == [True]


def test_a_goal_that_the_sheet_has_nothing_for_is_planned_with_the_tools(plan):
    notes = []
    board = plan(GOAL.replace("Lisbon", "Kyoto"), notes=notes, destinations=["Kyoto"])
    assert ("search_flights" in {step.tool for step in board.steps}, "nothing for this goal" in notes[0]) == (
        True,
        True,
    )


def test_the_candidates_are_the_offers_of_the_trips_towns(plan, planner_for, with_offers):
    plan(GOAL)
    nodes = list(suggest(planner_for("small", on=with_offers), Board.new(GOAL, sample()), Appetite(500)))
    assert {node.step.offered.city for node in nodes} == {"Lisbon", ""}
    assert len({node.step.offered.kind for node in nodes[:4]}) == 4


def test_instructions_change_the_terms_and_the_route(edit, server):
    server.script = lambda request: "Yes" if "number of travellers" in asked(request) else server.travel(request)
    before = planned()
    calmer, _ = edit("day 2 is too packed", {"fewer": "day 2"})
    assert set(before.order) - set(calmer.order) <= {step.id for step in of_kind(before, "activity", "05-12")}
    assert len(calmer.order) == len(before.order) - 1
    larger, _ = edit("my brother comes too, and one more night", {"people": "+1"}, {"nights": "+1"})
    assert ({step.arguments["people"] for step in larger.steps}, larger.steps[-1].starts[:10], findings(larger)) == (
        {3},
        "2027-05-15",
        [],
    )
    cheaper, told = edit("too dear", {"budget": "lower"})
    assert (total(cheaper) < total(before), "The budget is set to" in told) == (True, True)


@pytest.mark.parametrize(
    ("words", "term", "question"),
    [
        ("rain on Sunday", {"rain": "Sunday"}, "The trip has no Sunday"),
        ("too packed", {"fewer": "day 2"}, "Which day do you mean"),
        ("another dinner", {"replace": "dinner", "on": None}, "Which do you mean"),
        ("skip the opera", {"remove": "opera", "on": None}, "The plan has no “opera”"),
        ("more people", {"people": "9"}, "Give the number"),
        ("hmm", {"only": "unclear"}, "not understood"),
    ],
)
def test_an_instruction_that_is_not_clear_is_asked_about(edit, words, term, question):
    board, told = edit(words, term)
    assert (board.steps, question in told) == (planned().steps, True)


def test_a_corrected_brief_is_solved_again(planner_for, with_offers):
    board = planned()
    brief = brief_of(board.head)
    trip = brief.trip.changed(first_day=date(2027, 6, 1), stops=(brief.trip.stops[0].changed(city="porto"),))
    correction = Correction(trip, terms=brief.terms.model_copy(update={"not_before": "11:00"}))
    board = accepted(board, correct(planner_for("small", on=with_offers), board, correction))
    assert {step.offered.city for step in board.steps} == {"Porto", ""}
    assert min(step.starts[11:16] for step in of_kind(board, "activity")) >= "11:00"


@pytest.mark.parametrize("term", [{"free": "afternoon"}, {"not_after": "13:00"}])
def test_a_free_afternoon_is_of_that_day_alone(edit, term):
    board, _ = edit("keep Wednesday afternoon free", term)
    afternoons = {
        step.starts[:10]
        for step in of_kind(board, "activity")
        if step.starts[11:] < "18" and step.ends[11:16] > "14:00"
    }
    assert ("2027-05-12" in afternoons, "2027-05-13" in afternoons, findings(board)) == (False, True, [])


def test_a_step_moves_within_the_day_and_what_the_model_adds_unasked_is_dropped(edit):
    before = planned()
    name = next(step.offered.name for step in of_kind(before, "activity") if step.starts[11:13] == "10")
    extras = ({"replace": name, "on": None}, {"replace": "hotel", "on": None}, {"nights": "+1"})
    board, _ = edit(f"can we do {name} in the afternoon", {"move": name, "to": "afternoon"}, *extras)
    assert ["14" <= step.starts[11:13] < "18" for step in board.steps if step.offered.name == name] == [True]
    assert of_kind(board, "stay") == of_kind(before, "stay")


def test_a_cheaper_hotel_changes_nothing_else(edit, server):
    server.script = lambda request: "Yes" if "spend less" in asked(request) else server.travel(request)
    before, (board, _) = planned(), edit("a cheaper hotel", {"replace": "hotel", "on": None}, {"budget": "lower"})
    assert of_kind(board, "stay")[0].price.amount < of_kind(before, "stay")[0].price.amount
    assert (len(set(board.order) - set(before.order)), (board.head.context or {}).get("budget")) == (1, None)


def test_a_budget_is_by_the_head_only_if_the_words_say_so(plan):
    assert (
        plan(f"{GOAL}, a room each, max 800 euros", ("800", {"budget": "800 EUR each"})).head.context["budget"][
            "amount"
        ]
        == 800
    )


def test_a_budget_by_the_head_follows_the_head_count(plan, edit):
    board = plan(f"{GOAL}, 700 euros each", ("700", {"budget": "700 EUR each"}))
    assert edit("we are three", {"people": "3"}, board=board)[0].head.context["budget"]["amount"] == 2100


@pytest.mark.parametrize(
    ("words", "nights"),
    [("4 nights in Lisbon and Porto", 4), ("4 nights each in Lisbon and Porto", 8), ("4 nights. Lisbon then Porto", 4)],
)
def test_one_length_is_the_whole_trips_unless_it_is_for_each(plan, server, words, nights):
    stops = {city: {"by": None, "length": "4 nights"} for city in ("Lisbon", "Porto")}
    server.answers["read_stops"] = stops | {"home": {"from": None, "by": None}}
    board = plan(f"{words}, for two from 12 May 2027, from Berlin", destinations=list(stops), length=None, by=None)
    assert brief_of(board.head).trip.nights == nights


def test_someone_whom_a_later_sentence_tells_of_is_among_those_counted(plan, server):
    server.answers["read_party"] = {"who": ["2 adults", "1 husband"], "children": False}
    board = plan("2 adults, three days in Lisbon from 12 May 2027, from Berlin. My husband likes trams.")
    assert brief_of(board.head).trip.people == 2


def test_an_amount_for_a_night_or_a_day_is_not_the_trips_budget(plan):
    nightly = plan(f"{GOAL}, under 100 euros a night", ("100", {"budget": "100 EUR"}))
    assert ("budget" in nightly.head.context, of_kind(nightly, "stay")[0].offered.price <= 100) == (False, True)
    assert plan(f"{GOAL}, 400 euros a day", ("400", {"budget": "400 EUR"})).head.context["budget"]["amount"] == 1200


def test_a_limit_that_was_passed_over_is_a_finding_and_a_wish_keeps_its_day(plan):
    goal = "Three days in Lisbon for two from 12 May 2027, from Berlin. The Oceanarium on the Friday. No balconies."
    board = plan(goal, ("Oceanarium", {"want": "Oceanarium", "of": "sight"}), ("balconies", {"only": "people"}))
    assert [step.starts[:10] for step in board.steps if step.offered.name == "Oceanarium"] == ["2027-05-14"]
    assert findings(board) == [("goal", "Nothing in the plan accounts for “No balconies”.")]


def test_an_offer_that_an_instruction_names_is_wanted_though_the_model_misses_it(edit):
    board, _ = edit("put us in the Palácio das Andorinhas", {"only": "unclear"})
    assert [step.offered.name for step in of_kind(board, "stay")] == ["Palácio das Andorinhas"]


@pytest.fixture
def searches(server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    monkeypatch.setenv("PLANCANVAS_MODEL", "scripted")
    monkeypatch.setenv("PLANCANVAS_MODEL_SIZE", "small")
    server.answers["read_terms"] = {"terms": [{"only": "route"}]}
    with plancanvas.Planner() as planner:
        yield planner, planner.plan(GOAL)


def test_without_a_sheet_the_models_places_are_unverified_wherever_they_show(searches, server):
    planner, plan = searches
    server.answers["name_places"] = {"places": [{"name": "Belém Tower", "category": "landmark"}]}
    filled = planner.fill_days(plan).plan
    assert all(step in filled.steps for step in plan.steps)
    for to in ("markdown", "html", "ics", "csv", "itinerary"):
        text = plancanvas.export(filled, to)
        assert text.count("Belém Tower") == text.count("Belém Tower (unverified)") > 0


def test_places_come_from_openstreetmap_once_with_their_hours(searches, server, shop, connect):
    plan = searches[1]
    connect(servers=dict.fromkeys(services.ADDRESSES, shop.url))
    tags = {"name": "Museu", "tourism": "museum", "opening_hours": "Th 14:00-18:00"}
    elements = [{"type": "way", "id": 1, "center": {"lat": 38.7, "lon": -9.1}, "tags": tags}]
    shop.routes = {
        "/search": lambda _: [{"lat": "38.7", "lon": "-9.1"}],
        "/api/interpreter": lambda _: {"elements": elements},
    }
    with plancanvas.Planner() as planner:
        with pytest.raises(plancanvas.PlancanvasError, match="not allowed"):
            planner.fill_days(plan, allow_hosts=["127.0.0.1:1"])
        filled = [planner.fill_days(plan, allow_hosts=[shop.host]).plan for _ in range(2)][1]
    assert [step.starts for step in filled.steps if step.offered] == ["2027-05-13T14:30:00+01:00"]
    assert (shop.count("/api/interpreter"), "name_places" in map(purpose, server.requests)) == (1, False)
    assert "OpenStreetMap contributors" in plancanvas.export(filled, "html")


def test_overpass_is_left_alone_for_a_while_after_it_refuses(shop, connect, monkeypatch):
    monkeypatch.setattr(services, "OVERPASS_PAUSE", 2.5)
    connect(servers=dict.fromkeys(services.ADDRESSES, shop.url))
    asked_at = []

    def overpass(_):
        asked_at.append(time.monotonic())
        return {"elements": []} if asked_at[1:] else (429, None)

    shop.routes = {"/search": lambda _: [{"lat": "38.7", "lon": "-9.1"}], "/api/interpreter": overpass}
    steps = [{"id": "a", "tool": "find_sights", "arguments": {"city": "Lisbon"}}]
    assert plancanvas.run(plancanvas.Plan(format="plancanvas/1", steps=steps), allow_hosts=[shop.host]).succeeded
    assert asked_at[1] - asked_at[0] >= 2.5
