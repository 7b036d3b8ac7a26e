from datetime import date

import pytest

from plancanvas.domain.values.schemas import Schema
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.staged.fields import Field
from plancanvas.planner.staged.working_out import first_value
from plancanvas.planner.trips.timing import Timing

MONDAY = date(2027, 2, 1)


@pytest.mark.parametrize(
    ("goal", "start", "day", "is_doubted"),
    [
        ("workshop in Munich next week. flights tues, back thurs", "Tuesday", 9, False),
        ("Munich Tuesday to Thursday next week", "Tuesday", 9, False),
        ("nächste Woche Mittwoch nach Wien", "Wednesday", 10, False),
        ("Oslo on Saturday next week", "Saturday", 13, False),
        ("Oslo the week after next, from Wednesday", "Wednesday", 17, False),
        ("Oslo on Thursday", "Thursday", 4, False),
        ("Oslo from Thursday to Tuesday next week", "Thursday", 4, True),
        ("out Thursday, back Thursday next week", "Thursday", 4, True),
        ("a fair in Oslo next week, I fly out on Sunday", "Sunday", 7, True),
        ("a fair in Oslo next week, I fly out this Friday", "Friday", 5, True),
    ],
)
def test_a_trip_begins_in_the_week_that_is_named(goal, start, day, is_doubted):
    timing = Timing({"start": start}, Source(goal), MONDAY)
    assert (timing.first_day, bool(timing.doubts)) == (date(2027, 2, day), is_doubted)


@pytest.mark.parametrize("written", ["Wednesday", "2027-02-03"])
@pytest.mark.parametrize(
    ("goal", "day"),
    [("forecast for wednesday next week", "2027-02-10"), ("we move next week, what about the Wednesday", "2027-02-03")],
)
def test_a_calls_day_is_in_the_week_beside_it(goal, written, day):
    field = Field("date", "date", Schema.of({"type": "string", "format": "date"}))
    assert first_value(field, written, Source(goal), MONDAY) == day
