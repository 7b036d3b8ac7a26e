"""Hours, rooms, and edits of single steps or days, with a scripted reading."""

from datetime import date, timedelta

import pytest

from plancanvas.domain.plans.brief import brief_of
from plancanvas.domain.trips.offers import Offer
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.offers.when import days_named
from tests.offers import brief, findings, of_kind, planned, sample, total
from tests.scripted import asked

TRIP = "Three days in Lisbon for two from 12 May 2027, from Berlin"


def outings(board, day):
    return {step.offered.name for step in of_kind(board, "activity", day)}


def nights(board):
    return [(stop.city, stop.nights) for stop in brief_of(board.head).trip.stops]


@pytest.mark.parametrize(
    ("words", "days"),
    [
        ("on the 12th and 13th", [12, 13]),
        ("12 and 14 May", [12, 14]),
        ("Wednesday to Friday", [12, 13, 14]),
        ("the last evening", [13]),
        ("the last morning", [14]),
        ("on the 2nd day", [12]),
        ("Wed, so don't book the same for my son", [12]),
        ("am Donnerstag", [13]),
        ("from 9 to 12", []),
    ],
)
def test_days_are_found_as_people_name_them(words, days):
    dates = [date(2027, 5, 11) + timedelta(at) for at in range(4)]
    assert [day.day for day in days_named(Source(words), dates)] == days


def test_hours_that_a_goal_keeps_free_are_of_their_own_day(plan):
    terms = ("Oceanarium", {"want": "Oceanarium", "of": "sight"}), ("conference", {"free": "09:00-17:00"})
    board = plan(f"{TRIP}. The Oceanarium on Friday, conference 9 to 5 on the 13th", *terms)
    thursday = [step.starts[11:16] for kind in ("meal", "activity") for step in of_kind(board, kind, "05-13")]
    assert (min(thursday) >= "17:00", "Oceanarium" in outings(board, "05-14"), findings(board)) == (True, True, [])


@pytest.mark.parametrize("term", [{"back_by": "19:00"}, {"not_after": "19:00"}])
def test_a_time_to_be_home_is_of_the_arrival_alone(plan, term):
    board = plan(f"{TRIP}. We must be back by 7pm on Friday", ("7pm", term))
    assert (board.steps[-1].ends[:16] <= "2027-05-14T19:00", findings(board)) == (True, [])
    assert max(step.ends[11:16] for step in of_kind(board, "meal")) > "19:00"


def test_a_room_each_is_paid_for_and_follows_the_head_count(plan, edit):
    board = plan(f"{TRIP}. A room each", ("room", {"only": "people"}))
    larger, _ = edit("we are three", {"people": "3"}, board=board)
    for own, rooms in ((board, 2), (larger, 3)):
        (stay,) = of_kind(own, "stay")
        assert (stay.price.amount, findings(own)) == (stay.offered.price * rooms * 2, [])


def test_a_pet_is_no_traveller_and_a_love_of_animals_is_no_pet(plan, server):
    server.answers["read_party"] = {"who": ["1 couple", "1 labrador"], "children": False}
    board = plan("A couple bringing our labrador from Berlin to Lisbon for three days from 12 May 2027")
    assert (brief_of(board.head).trip.people, brief_of(board.head).terms.tastes[0].said) == (2, "pets allowed")
    assert not brief_of(plan(f"{TRIP}. We adore animals", ("animals", {"allow": "pets"})).head).terms.tastes


def test_a_wish_for_dinner_is_not_served_at_lunch(plan):
    board = plan(f"{TRIP}. One seafood dinner", ("seafood", {"want": "seafood", "of": "food"}))
    assert any("seafood" in step.offered.tags and step.starts[11:] > "18" for step in of_kind(board, "meal"))


def test_a_sight_is_no_stop_and_the_last_day_is_not_the_first_stops(plan, server):
    stops = {city: {"by": None, "length": "until 16 May"} for city in ("Lisbon", "Porto")}
    server.answers["read_stops"] = stops | {"home": {"from": None, "by": None}}
    goal = "For two from Berlin, 12-16 May 2027, Lisbon then Porto. The Oceanarium is a must"
    route = {"destinations": [*stops, "Oceanarium"], "end": "16 May", "length": None, "by": None}
    board = plan(goal, ("Oceanarium", {"want": "Oceanarium", "of": "sight"}), **route)
    assert (nights(board), findings(board)) == ([("Lisbon", 2), ("Porto", 2)], [])


def test_the_way_home_from_another_town_has_a_journey_to_it(plan, server):
    server.answers["read_stops"] = {"Lisbon": {"by": None, "length": "3 days"}, "home": {"from": "Porto", "by": None}}
    board = plan(f"{TRIP}, home from Porto", **{"return": "from another city"})
    assert [step.offered.to for step in of_kind(board, "journey")] == ["Lisbon", "Porto", "Berlin"]


def test_one_activity_a_day_leaves_the_nights_alone(edit):
    board, _ = edit(
        "just one activity a day", {"activities_a_day": "1"}, {"nights": "0"}, {"remove": "activities", "on": None}
    )
    assert nights(board) == [("Lisbon", 3)]
    assert {len(outings(board, day)) for day in ("05-12", "05-13")} == {1}


@pytest.mark.parametrize(
    "words", ["Swap the nights: 3 in Porto and 1 in Lisbon", "one night less in Lisbon, and one more in Porto"]
)
def test_nights_move_between_stops_and_the_proposal_says_so(edit, words):
    board, told = edit(words, {"nights": "+2"}, board=planned(brief(stops=(("Lisbon", 2), ("Porto", 2)))))
    assert nights(board) == [("Lisbon", 1), ("Porto", 3)]
    assert ("1 night in Lisbon; 3 nights in Porto" in told, "The total goes from" in told) == (True, True)


def test_two_days_change_places(edit):
    before, (board, _) = planned(), edit("swap day 2 and day 3", {"swap": "day 2", "with": "day 3"})
    assert [outings(board, day) for day in ("05-12", "05-13")] == [outings(before, day) for day in ("05-13", "05-12")]


def test_what_takes_a_steps_place_is_not_ruled_out_with_it(edit):
    old, new = (min(outings(planned(), day)) for day in ("05-12", "05-13"))
    board, _ = edit(f"Replace {old} with {new}", {"replace": old, "on": None}, {"replace": new, "on": None})
    assert (old in outings(board, ""), new in outings(board, "")) == (False, True)


def test_an_earlier_flight_home_and_a_better_hotel_change_only_those(edit, server):
    before = planned()
    board, _ = edit("an earlier flight home", {"move": "flight", "to": "earlier"})
    assert (board.steps[0], board.steps[-1].ends < before.steps[-1].ends) == (before.steps[0], True)
    board, _ = edit("a nicer hotel", {"replace": "hotel", "on": None}, {"style": "best"})
    assert of_kind(board, "stay")[0].price.amount > of_kind(before, "stay")[0].price.amount
    assert len(set(board.order) - set(before.order)) == 1


def test_a_limit_is_lifted_in_words(edit, server):
    server.script = lambda request: "Yes" if "Question:" in asked(request) else server.travel(request)
    board, _ = edit("no churches", {"avoid": "churches", "of": "sight", "on": None})
    board, told = edit("churches are fine now", {"lift": "churches"}, board=board)
    assert (brief_of(board.head).terms.tastes, "This leaves the brief: no churches." in told) == ((), True)


@pytest.mark.parametrize(
    ("words", "term", "hours"),
    [
        ("nothing before half ten", {"not_before": "09:30"}, ("10:30", "")),
        ("no late nights", {"not_after": "23:00"}, ("", "21:00")),
    ],
)
def test_an_hour_that_is_not_given_in_digits(edit, server, words, term, hours):
    server.script = lambda request: "Yes" if "time of day" in asked(request) else server.travel(request)
    terms = brief_of(edit(words, term)[0].head).terms
    assert (terms.not_before, terms.not_after) == hours


def test_cheap_is_never_the_best_and_a_date_is_no_hour(plan, server):
    server.script = lambda request: "Yes" if "Question:" in asked(request) else server.travel(request)
    goal = f"{TRIP}. As cheap as possible. Home on the 14th"
    terms = brief_of(plan(goal, ("cheap", {"style": "best"}), ("14th", {"not_after": "14:00"})).head).terms
    assert (terms.style == "best", terms.back_by, terms.not_after) == (False, "", "")


def test_stated_nights_count_before_a_date_that_is_about_something_else(plan):
    goal = "Lisbon for two from 12 May 2027 for 3 nights, from Berlin. Oceanarium on the 14th. 150 a night"
    board = plan(goal, when="12 May 2027", end="14 May 2027", length="3 nights")
    assert (nights(board), "Oceanarium" in outings(board, "05-14")) == ([("Lisbon", 3)], True)


@pytest.mark.parametrize("words", ["out of Berlin, Lisbon and Porto", "Berlin to Lisbon, home from Porto"])
def test_a_stop_is_not_where_a_second_group_starts(plan, server, words):
    stops = {city: {"by": None, "length": None} for city in ("Lisbon", "Porto")}
    server.answers["read_stops"] = stops | {"home": {"from": None, "by": None}}
    origin, to = ("Lisbon", "Porto") if "and" in words else ("Porto", "Lisbon")
    route = {"origin": ["Berlin", origin], "destinations": [to], "end": "16 May", "length": None, "by": None}
    assert nights(plan(f"For two, 12 to 16 May 2027, {words}", **route)) == [("Lisbon", 2), ("Porto", 2)]


def test_a_saving_is_taken_off_the_total(edit):
    board, _ = edit("can you knock 100 euros off", {"budget": "100 EUR"})
    assert board.head.context["budget"]["amount"] == int(total(planned()) - 100)
    assert edit("1100 euros or less", {"budget": "1100 EUR"})[0].head.context["budget"]["amount"] == 1100


@pytest.mark.parametrize("term", [{"rooms": "two"}, {"rooms": "0"}, {"free": "9:00-5"}, {"activities_a_day": "a few"}])
def test_a_value_out_of_its_form_changes_nothing(edit, term):
    board, told = edit("two rooms, 0 sights a day, and keep 9 to 5 free", term)
    assert (board.steps, "not understood" in told) == (planned().steps, True)


@pytest.mark.parametrize(("words", "people"), [("one couple has dropped out", 4), ("Dad is not coming", 5)])
def test_who_leaves_is_counted_from_the_words(edit, words, people):
    board, _ = edit(words, {"people": "-3"}, board=planned(brief(people=6)))
    assert brief_of(board.head).trip.people == people


def test_a_swap_of_two_sights_is_none_of_days(edit):
    old = min(outings(planned(), "05-12"))
    new = next(
        own.name for own in sample().inventory.at("lisbon", "activity") if own.name not in outings(planned(), "")
    )
    board, _ = edit(f"Swap {old} for {new}", {"swap": "day 2", "with": "day 3"})
    assert (old in outings(board, ""), new in outings(board, "")) == (False, True)


@pytest.mark.parametrize(("room_type", "units"), [("Double", 4), ("Entire home", 2)])
def test_a_whole_home_has_several_rooms(room_type, units):
    assert Offer(id="a", kind="stay", capacity=4, room_type=room_type).units(4, rooms=4) == units


def test_a_part_of_an_instruction_that_was_passed_over_is_named(edit):
    assert (
        "Nothing was made of “so a nicer hotel”" in edit("up to 2200 euros, so a nicer hotel", {"only": "unclear"})[1]
    )


@pytest.mark.parametrize(
    ("cells", "age"),
    [({"description": "Rapids. Minimum age 8."}, 8), ({"Min age": "12"}, 12), ({"description": "8 km"}, 0)],
)
def test_a_least_age_is_found_in_any_cell(cells, age):
    assert Offer(id="a", **cells).least_age == age


def test_a_translation_that_cannot_be_checked_is_kept_to_and_put_to_the_user(plan):
    board = plan(f"{TRIP}. Nada de iglesias", ("iglesias", {"avoid": "churches", "of": "sight"}))
    assert not any("church" in step.offered.tags for step in board.steps)
    assert findings(board) == [("goal", "“Nada de iglesias” is taken as: no churches.")]


@pytest.mark.parametrize(
    ("words", "read", "count"), [("come home 2 days later", "+2", 5), ("make it 2 weeks", "14", 14)]
)
def test_the_one_number_of_an_instruction_is_not_always_the_nights(edit, words, read, count):
    assert nights(edit(words, {"nights": read})[0]) == [("Lisbon", count)]


def test_a_word_that_looks_like_later_moves_nothing(edit):
    old = min(outings(planned(), "05-12"))
    assert old not in outings(edit(f"{old} is under water", {"replace": old, "on": None})[0], "")


def test_a_wish_or_a_limit_that_names_one_town_holds_only_there(edit):
    board = planned(brief(stops=(("Lisbon", 2), ("Porto", 2))))
    board, _ = edit("a museum in Lisbon", {"want": "museum", "of": "sight", "on": None}, board=board)
    board, notes = edit("no museums in Porto", {"avoid": "museums", "of": "sight", "on": None}, board=board)
    towns = {step.offered.city for step in of_kind(board, "activity") if "museum" in step.offered.tags}
    assert (towns, "no museums in Porto" in notes, findings(board)) == ({"Lisbon"}, True, [])


@pytest.mark.parametrize(("word", "wishes"), [("or", ["fado or boat"]), ("and", ["fado", "boat"])])
def test_either_of_two_wishes_is_one(plan, word, wishes):
    terms = ("fado", {"want": "fado", "of": "sight"}), ("boat", {"want": "boat", "of": "sight"})
    board = plan(f"{TRIP}. We would like fado {word} a boat", *terms)
    assert ([own.said for own in brief_of(board.head).terms.tastes], findings(board)) == (wishes, [])
