import json
from dataclasses import replace
from datetime import date, time, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import plancanvas
from benchmarks import solver, trip_rules
from plancanvas.checks.approval import Acknowledge, Approve, to_acknowledge
from plancanvas.checks.boards import findings_of
from plancanvas.domain.boards.clock_commands import SetTimes, WriteStep
from plancanvas.domain.boards.commands import Decline, Edit, Lock, Propose, Reject, UseCatalog, accepted
from plancanvas.domain.boards.trip_commands import SetDays
from plancanvas.domain.plans.brief import brief_of
from plancanvas.domain.trips.hours import open_spans
from plancanvas.domain.trips.offers import Offer
from plancanvas.domain.trips.terms import indoors
from plancanvas.errors import Refused
from plancanvas.itinerary.proposing import solved
from plancanvas.itinerary.swapping import UseInstead, alternatives
from plancanvas.planner.adapting import adapt
from tests.offers import TUESDAY, again, brief, catalog_of, findings, of_kind, planned, proposed, sample, taste, total
from tests.trips import INPUTS, SHARED, after

WEDNESDAY = TUESDAY + timedelta(1)
ROAD = """name,kind,city,from,to,mode,date,departs,arrives,minutes,price,currency,per,capacity,min_nights,house_rules
Out,journey,,Boston,Denver,flight,2027-05-11,10:00,12:30,,200,EUR,person,,,
Red-eye,journey,,Denver,Boston,flight,2027-05-13,23:30,05:20,,150,EUR,person,,,
Inn,stay,Denver,,,,,,,,100,EUR,night,2,,No pets
Lodge,stay,Denver,,,,,,,,300,EUR,night,2,,No smoking
Flat,stay,Denver,,,,,,,,10,EUR,night,5,30,
"""


@pytest.fixture(scope="module")
def lisbon():
    return planned()


def times(board):
    return {step.offered.id: (step.starts, step.ends) for step in board.steps}


def test_a_trip_has_its_journeys_a_bed_and_full_days_and_is_valid_alone(lisbon):
    assert [(step.offered.origin, step.starts[:10]) for step in of_kind(lisbon, "journey")] == [
        ("Berlin", "2027-05-11"),
        ("Lisbon", "2027-05-14"),
    ]
    ((stay,), meals) = of_kind(lisbon, "stay"), of_kind(lisbon, "meal", "05-12")
    assert (stay.price.amount, len(meals), stay.starts[-6:]) == (3 * stay.offered.price, 2, "+01:00")
    assert plancanvas.validate(plancanvas.Plan.model_validate(json.loads(plancanvas.plan_json(lisbon.plan)))) == []
    assert all(step.why for step in lisbon.steps)
    assert times(planned()) == times(lisbon)


@settings(max_examples=8)
@given(seed=st.integers(0, 10**6), people=st.integers(1, 7), nights=st.integers(2, 6), budget=st.integers(900, 1500))
def test_any_sheet_gives_a_trip_that_code_of_another_hand_accepts(tmp_path_factory, seed, people, nights, budget):
    sheet = solver.made_up_sheet(300, seed)
    asked = brief(stops=(("", nights - 1), ("", 1)), people=people, any_cities=True, any_nights=True)
    board = planned(asked, catalog_of(sheet), budget * people * 2)
    (path := tmp_path_factory.mktemp("sheet") / "offers.csv").write_bytes(sheet)
    uses = [
        replace(
            own,
            row=dict.fromkeys(("date", "room_type", "house_rules"), "")
            | {"per": "night" if own.row["kind"] == "stay" else "person"}
            | own.row,
        )
        for own in trip_rules.uses_in(board.plan.to_json(), path)
    ]
    needs = {"home": "Berlin", "cities": 2, "party": people, "budget": budget * people * 2}
    days = {"first_day": str(TUESDAY), "last_day": str(TUESDAY + timedelta(nights))}
    assert list(trip_rules.broken_rules(uses, needs | days)) == []
    assert False not in (trip_rules.is_open(own) for own in uses if own.row["opening_hours"])
    assert findings(board) == []


@pytest.mark.parametrize(
    "path", [INPUTS / "invented-places.csv", *SHARED.glob("data/helsinki/places.csv")], ids=lambda path: path.name
)
def test_no_visit_in_helsinki_is_outside_its_hours_and_the_terms_are_kept(path):
    sights = [
        taste("want", "activity", names=(name,)).model_copy(update={"said": name}) for name in ("ateneum", "amos rex")
    ]
    asked = brief(
        *sights,
        taste("only", "meal", "vegan"),
        taste("avoid", "activity", "pub"),
        stops=(("Helsinki", 6),),
        home="",
        first_day=date(2027, 5, 10),
    )
    board = planned(asked, catalog_of(path.read_bytes()))
    uses = trip_rules.uses_in(board.plan.to_json(), path)
    assert False not in map(trip_rules.is_open, (own for own in uses if own.row["opening_hours"]))
    assert {"Ateneum", "Amos Rex"} <= {own.row["name"] for own in uses}
    assert "pub" not in {own.row["category"] for own in uses}
    assert (findings(board), len(of_kind(board, "meal"))) == ([], 14)


def test_journeys_keep_their_local_times_and_rooms_are_counted_for_the_party():
    board = planned(
        brief(taste("avoid", "stay", "no pets"), stops=(("Denver", 2),), home="Boston", people=3), catalog_of(ROAD)
    )
    assert [(step.title.partition(",")[0], step.starts, step.ends, step.price.amount) for step in board.steps] == [
        ("Out", "2027-05-11T10:00:00-04:00", "2027-05-11T12:30:00-06:00", 600),
        ("Lodge", "2027-05-11T15:00:00-06:00", "2027-05-13T11:00:00-06:00", 1200),
        ("Red-eye", "2027-05-13T23:30:00-06:00", "2027-05-14T05:20:00-04:00", 450),
    ]


def test_limits_that_clash_are_named_with_the_least_that_must_give():
    asked = brief(taste("avoid", "stay", "no pets"), stops=(("Denver", 2),), home="Boston", people=1)
    board, proposal = proposed(asked, catalog_of(ROAD), budget=600)
    (note,) = proposal.notes
    assert all(part in note for part in ("the budget of 600 EUR", "avoid no pets", "a bed each night", "by 350 EUR"))
    assert [code for code, _ in findings(accepted(board, proposal))] == ["budget"]


def test_what_the_sheet_lacks_is_a_finding():
    board = planned(brief(taste("want", "activity", "opera"), home="Oslo"))
    assert {message for code, message in findings(board) if code == "goal"} == {
        "No step serves this part of the goal: want opera.",
        "No journey from Oslo to Lisbon is planned.",
        "No journey from Lisbon to Oslo is planned.",
    }


def test_two_journeys_are_joined_where_none_is_direct():
    sheet = (
        ROAD.replace("Out,journey,,Boston,Denver", "Out,journey,,Boston,Dallas")
        + "On,journey,,Dallas,Denver,car,,,,300,9,EUR,unit,4,,\n"
    )
    board = planned(brief(stops=(("Denver", 2),), home="Boston"), catalog_of(sheet))
    assert ([step.offered.name for step in of_kind(board, "journey")], findings(board)) == (
        ["Out", "On", "Red-eye"],
        [],
    )


def test_a_tour_with_too_few_places_is_passed_over_and_a_day_trip_has_no_bed():
    large = planned(brief(taste("want", "activity", "food tour"), people=14))
    assert [step.offered.capacity for step in large.steps if step.offered.category == "food tour"] == [16]
    day_out = planned(brief(stops=(("Porto", 0),), home="Lisbon"))
    assert (of_kind(day_out, "stay"), len(of_kind(day_out, "journey")), findings(day_out)) == ([], 2, [])
    assert of_kind(day_out, "activity") + of_kind(day_out, "meal")


def test_the_three_styles_differ_and_rise_in_price():
    trips = [planned(style=style) for style in ("thrifty", "balanced", "best")]
    assert total(trips[0]) < total(trips[1]) < total(trips[2])
    assert all(findings(own) == [] for own in trips)


def test_solving_again_changes_nothing_and_an_edit_only_what_it_must(lisbon):
    assert times(again(lisbon)) == times(lisbon)
    (hotel,) = of_kind(lisbon, "stay")
    moved = again(lisbon, taste("avoid", "stay", ids=(hotel.offered.id,)))
    assert set(times(lisbon).items()) - set(times(moved).items()) == {(hotel.offered.id, (hotel.starts, hotel.ends))}
    calmer = again(lisbon, activities={WEDNESDAY: 1})
    assert (len(of_kind(calmer, "activity", "05-12")), times(calmer).items() <= times(lisbon).items()) == (1, True)
    cheaper = again(lisbon, budget=total(lisbon) - 40)
    assert total(cheaper) <= total(lisbon) - 40
    assert len(times(lisbon).items() - times(cheaper).items()) <= 2


def test_rain_clears_that_day_of_what_is_outdoors_whether_said_or_forecast(index):
    board = planned(brief(taste("want", "activity", "viewpoint", day=WEDNESDAY)))
    board = again(board, tastes=())
    forecast = after(board, SetDays({WEDNESDAY: {"weather": "Heavy rain"}}))
    assert ("goal", "This does not keep to the goal: nothing outdoors on Wed 12 May.") in findings(forecast)
    for dry in (again(board, indoors(WEDNESDAY)), accepted(forecast, adapt(index, forecast))):
        assert not any("outdoor" in step.offered.tags for step in of_kind(dry, "activity", "05-12"))
        assert findings(dry) == []


def test_a_lock_is_kept_at_its_time_whatever_the_budget(lisbon):
    dearest = max(of_kind(lisbon, "meal"), key=lambda step: step.price.amount)
    (hotel,) = of_kind(lisbon, "stay")
    board = again(after(lisbon, Lock(dearest.id, "", True), Lock(hotel.id, "/offer", True)), budget=300)
    assert (board.planned(dearest.id).starts, of_kind(board, "stay")[0].id) == (dearest.starts, hotel.id)
    assert [code for code, _ in findings(board)] == ["budget"]


def test_what_was_rejected_or_turned_down_does_not_come_back(lisbon, index):
    (hotel,) = of_kind(lisbon, "stay")
    board = after(lisbon, Reject((hotel.id,)))
    first = adapt(index, board)
    board = after(board, Propose(first), Decline({change.key for change in first.changes}))
    (third,) = of_kind(accepted(board, adapt(index, board)), "stay")
    assert third.offered.id not in (hotel.offered.id, first.changes[0].step.offered.id)


def test_the_days_are_solved_around_a_step_of_ones_own(lisbon, index):
    board = after(lisbon, WriteStep("Wedding", WEDNESDAY, time(13), time(19), "activity", city="Lisbon"))
    assert any("overlaps" in message for _, message in findings(board))
    assert findings(accepted(board, adapt(index, board))) == []


def test_a_visit_outside_its_hours_is_a_time_warning_that_adapting_clears(lisbon, index):
    meal = of_kind(lisbon, "meal", "05-12")[0]
    board = after(lisbon, SetTimes(meal.id, WEDNESDAY, time(6), time(7), "Europe/Lisbon"))
    assert [code for code, message in findings(board) if "outside its opening hours" in message] == ["time"]
    assert findings(accepted(board, adapt(index, board))) == []


def test_a_price_follows_the_party_and_the_nights(lisbon):
    (stay,) = of_kind(lisbon, "stay")
    longer = SetTimes(stay.id, TUESDAY, time(15), time(11), "Europe/Lisbon", last_day=TUESDAY + timedelta(5))
    assert (
        after(lisbon, longer, Edit(stay.id, "/people", 11)).planned(stay.id).price.amount
        == 5 * stay.offered.units(11) * stay.offered.price
    )
    with pytest.raises(Refused, match="keeps its offer"):
        after(lisbon, Edit(stay.id, "/offer", "other"))


def test_an_alternative_keeps_the_terms_and_takes_the_steps_time():
    board = planned(brief(taste("only", "meal", "vegan"), stops=(("Lisbon", 1),)))
    meal = of_kind(board, "meal")[0]
    others = alternatives(board, meal.id, 8)
    assert others and all("vegan" in own.offered.tags and own.starts == meal.starts for own in others)
    swapped = after(board, UseInstead(meal.id, others[0].offered.id))
    assert (swapped.node(meal.id).status, of_kind(swapped, "meal")[0].title) == ("candidate", others[0].title)
    with pytest.raises(Refused, match="does not fit"):
        after(board, UseInstead(meal.id, "m1"))


def test_a_newer_sheet_is_drift_until_the_plan_is_adapted(lisbon, index):
    (stay,), meal = of_kind(lisbon, "stay"), of_kind(lisbon, "meal")[0]
    rows = [
        own | {"price": 99} if own["id"] == stay.offered.id else own
        for own in sample().inventory.to_json()
        if own["id"] != meal.offered.id
    ]
    newer = plancanvas.Catalog(sample().values(), solver.read_offers({"x.json": json.dumps(rows).encode()}).inventory)
    board = after(lisbon, UseCatalog(newer, {}, lisbon.land))
    assert sorted(message for _, message in findings(board)) == [
        "It is no longer on offer.",
        f"Its offer has changed: price {stay.offered.price} → 99.",
    ]
    board = accepted(board, adapt(index, board))
    assert (findings(board), board.planned(stay.id).offered.price) == ([], 99)


def test_the_policy_rules_offers_out_by_day():
    board = replace(
        proposed()[0], policy='when tool=offer_activity and environment.weather=fog => reject because "Fog"'
    )
    board = after(board, SetDays({WEDNESDAY: {"weather": "fog"}}))
    board = accepted(board, solved(board, brief(), "Draft"))
    assert (of_kind(board, "activity", "05-12"), bool(of_kind(board, "activity", "05-13"))) == ([], True)
    assert brief_of(board.head).trip.stops[0].nights == 3


SOUTH = """name,Type,Town,From,To,Dep,Duration,Opening times,Price (EUR),Cuisine,Theme,Step-free,Kids OK,Status,Stars
Coach,bus,,Seville,Granada,09:00,3h,,20,,,N,,,
Leg one,train,,Seville,Cordoba,08:50,45,,20,,,Y,,,
Leg two,train,,Cordoba,Granada,10:15,95,,30,,,Y,,,
Weekly,flight,,Seville,Granada,12:00,40,now and then,1,,,Y,,,5
Back,bus,,Granada,Seville,16:00,3h,,20,,,N,,,
Steps,hotel,Granada,,,,,,10,,,N,Y,,5
Lift,hotel,Granada,,,,,,90,,,Y,N,,4
Level,hotel,Granada,,,,,,200,,,Y,Y,,3
Bikes,tour,Granada,,,10:00,2h,,5,,cycling,Y,Y,Stop sale,5
Palace,tour,Granada,,,"09:00, 15:00",2h,,50,,palace,Y,Y,,5
Crawl,tour,Granada,,,19:30,3h,Tue-Sat,70,,food,Y,Y,,3
Alfalfa,Tapas bar,Granada,,,,,12:00-16:00 & 20:00-24:00,15,Tapas,,Y,Y,,4
"""


def in_granada(*tastes, **more):
    return planned(brief(*tastes, stops=[("Granada", 2)], home="Seville", **more), catalog_of(SOUTH))


def test_what_is_off_sale_or_runs_at_unknown_times_is_left_out_and_a_food_tour_is_a_dinner():
    board = in_granada(taste("want", "activity", "food", day=WEDNESDAY))
    assert not {"Bikes", "Weekly"} & {step.offered.name for step in board.steps}
    assert [step.starts[11:16] < "16" for step in of_kind(board, "meal", "05-12")] == [True]
    assert findings(board) == []


def test_a_limit_that_gives_way_on_one_leg_holds_for_the_other_and_for_the_beds():
    limits = (taste("avoid", "journey", "no wheelchair"), taste("only", "stay", "wheelchair"))
    board = in_granada(
        *(own.model_copy(update={"said": "access"}) for own in limits), taste("avoid", "stay", "no children")
    )
    names = [step.offered.name for step in board.steps if step.offered.kind in ("journey", "stay")]
    assert names == ["Leg one", "Leg two", "Level", "Back"]
    assert findings(board) == [("goal", "This does not keep to the goal: access.")]


def test_a_day_that_is_left_without_a_meal_is_a_finding(lisbon):
    dinner = of_kind(lisbon, "meal", "05-12")[-1]
    assert findings(after(lisbon, Reject((dinner.id,)))) == [("goal", "No dinner is planned on Wed 12 May.")]


def test_a_whole_proposal_that_is_turned_down_bans_none_of_its_offers():
    board, proposal = proposed()
    board = after(board, Propose(proposal), Decline({change.key for change in proposal.changes}))
    assert solved(board, brief(), "Draft").changes == proposal.changes


def test_a_time_against_the_sheet_must_be_acknowledged_and_shows_on_the_travellers_page(lisbon):
    flight = lisbon.steps[0]
    board = after(lisbon, SetTimes(flight.id, TUESDAY, time(7), time(9, 35), "Europe/Berlin", "Europe/Lisbon"))
    with pytest.raises(Refused, match=r"Acknowledge this first.*It leaves at"):
        after(board, Approve("Mia"))
    board = after(board, *map(Acknowledge, to_acknowledge(board, findings_of(board))), Approve("Mia"))
    for to in ("html", "markdown", "itinerary"):
        assert "not at 07:00" in plancanvas.export(board.plan, to, sample())
        assert "EUR" not in plancanvas.export(board.plan, to, sample(), prices=False)


def test_a_newer_sheet_voids_the_approval_only_if_it_changes_a_step():
    board = after(in_granada(), Approve("Mia"))
    for old, new, stands in (("Bikes", "Cycles", True), ("16:00,3h", "17:00,3h", False)):
        newer = after(board, UseCatalog(catalog_of(SOUTH.replace(old, new)), board.sources, board.land))
        assert bool(newer.head.approval) == stands


def test_weekdays_and_seasons_are_kept_and_an_unknown_price_is_no_way_to_save():
    sheet = """Service,kind,city,from,to,Dep,minutes,Avg pp (EUR),Days of operation,Season
Cheap,train,,Vienna,Graz,09:00,150,5,"Mon, Sat",
Daily,train,,Vienna,Graz,09:00,150,50,Daily,
Home,train,,Graz,Vienna,17:00,150,50,,
Market,sight,Graz,,,,,0,,15 Nov - 26 Dec
Tower,sight,Graz,,,,,5,,Apr-Oct
Asked,hotel,Graz,,,,,on request,,
Inn,hotel,Graz,,,,,20,,
Grand,hotel,Graz,,,,,200,,
Palace,hotel,Graz,,,,,300,,
"""
    board = planned(brief(stops=[("Graz", 1)], home="Vienna"), catalog_of(sheet), budget=255)
    assert {step.offered.name for step in board.steps} == {"Daily", "Home", "Tower", "Inn"}


def test_a_space_in_a_list_of_days_or_hours_opens_nothing_more():
    listed = Offer(id="a", opening_hours="Tu, Th 12:00-14:00, 19:00-21:00")
    assert [open_spans(listed, day) for day in (TUESDAY, WEDNESDAY)] == [((720, 840), (1140, 1260)), ()]


def _by_train(times):
    sheet = f"""name;kind;city;from;to;departs;arrives;price
Out;train;;Vienna;Graz;{times};30
Back;train;;Graz;Vienna;17:26;20:02;30
Inn;stay;Graz;;;;;80
Armoury;museum;Graz;;;;;
"""
    return planned(brief(stops=(("Graz", 1),), home="Vienna"), catalog_of(sheet))


def test_each_departure_has_its_own_arrival():
    board = _by_train("07:58, 09:58;10:33, 12:49")
    out = of_kind(board, "journey")[0]
    assert (out.starts[11:16], out.ends[11:16]) in [("07:58", "10:33"), ("09:58", "12:49")]
    assert "guess" not in str(findings(board))


def test_a_journey_that_is_moved_to_another_departure_arrives_by_the_timetable():
    board = _by_train("07:58, 09:58, 21:58;10:33, 12:49, 00:05")
    for leaves, arrives in [(time(21, 58), "12T00:05"), (time(9, 58), "11T12:49"), (time(7, 58), "11T10:33")]:
        out = of_kind(board, "journey")[0]
        board = after(board, SetTimes(out.id, TUESDAY, leaves, time.fromisoformat(out.ends[11:16]), "Europe/Vienna"))
        assert board.node(out.id).step.ends[8:16] == arrives
    assert "It arrives" not in str(findings(board))
    late = after(board, SetTimes(out.id, TUESDAY, time(7, 58), time(11), "Europe/Vienna"))
    assert ("time", "It arrives at 10:33, not at 11:00.") in findings(late)


@pytest.mark.parametrize("times", ["07:58, 09:58;10:33", "07:58;", ";"])
def test_a_guessed_arrival_is_a_finding_and_on_the_travellers_page(times):
    board = _by_train(times)
    assert [code for code, message in findings(board) if "arrival is a guess" in message] == ["time"]
    assert "arrival is a guess" in plancanvas.export(board.plan, "html")


def test_the_travellers_page_names_what_its_total_leaves_out():
    plan = _by_train("07:58;10:33").plan
    assert "leaves out “Armoury”" in plancanvas.export(plan, "markdown")
    assert "leaves out" not in plancanvas.export(plan, "markdown", prices=False)
