from datetime import date

import pytest

from plancanvas.planner.facts import Facts

TODAY = date(2027, 4, 1)  # A Thursday.


@pytest.mark.parametrize(
    ("text", "days", "last"),
    [
        ("Three days from 12 May 2027", ["2027-05-12"], "2027-05-14"),
        ("two nights from March 3rd", ["2028-03-03"], "2028-03-05"),
        ("3-10 April 2029", ["2029-04-03", "2029-04-10"], "2029-04-10"),
        ("from June 3 to June 9, 2028", ["2028-06-03", "2028-06-09"], "2028-06-09"),
        ("30 December to 2 January", ["2027-12-30", "2028-01-02"], "2028-01-02"),
        ("30 December to 2 January 2029", ["2028-12-30", "2029-01-02"], "2029-01-02"),
        ("a week from next Friday", ["2027-04-02"], "2027-04-09"),
        ("out on 1 May 2027, back on 9 May", ["2027-05-01", "2027-05-09"], "2027-05-09"),
        ("a flight on 1 May 2027, a concert on 9 May", ["2027-05-01", "2027-05-09"], None),
        ("a week from 9999-12-31, FRİDAY", ["9999-12-31"], "9999-12-31"),
        ("on 24.12.2027", ["2027-12-24"], None),
        ("we may go for two, on 30 February 2027 or 01/02/2028", [], None),
    ],
)
def test_dates_are_found_and_none_is_guessed(text, days, last):
    facts = Facts(text, TODAY)
    assert [str(day.value) for day in facts.days] == days
    assert (facts.last_day and str(facts.last_day)) == last


def test_numbers_know_what_they_count_and_leave_dates_alone():
    facts = Facts("Three days for two from 12 May 2027 at 7pm, under €1,200", TODAY)
    assert [(found.value, found.unit) for found in facts.quantities] == [(3, "days"), (2, "people"), (1200, "money")]
    assert facts.times == ["19:00"]


def test_a_choice_that_is_ruled_out_is_not_asked_for():
    facts = Facts("We like a museum, but no hostels", TODAY)
    assert facts.mentions("museums")
    assert not facts.mentions("hostel")
    assert facts.rules_out("hostel")


def test_quoting_ignores_accents_and_respects_word_edges():
    facts = Facts("From São Paulo to 東京へ", TODAY)
    assert [facts.quotes(value) for value in ("sao paulo", "東京", "Paul")] == [True, True, False]
