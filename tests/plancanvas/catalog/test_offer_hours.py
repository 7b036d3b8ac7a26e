import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plancanvas.catalog.offer_hours import opening_hours
from plancanvas.domain.trips.hours import is_readable


@pytest.mark.parametrize(
    ("written", "right"),
    [
        ("Closed Mondays, 10-18", "Tu-Su 10:00-18:00"),
        ("Mon closed, Tue-Sun 10:00-18:00", "Tu-Su 10:00-18:00"),
        ("Closed Mon, Tue-Sun 10-18", "Tu-Su 10:00-18:00"),
        ("Daily except Mon 10-18", "Tu-Su 10:00-18:00"),
        ("10-18, closed Mon, Tue", "We-Su 10:00-18:00"),
        ("Mo, Di Ruhetag, Mi-So 11-22 Uhr", "We-Su 11:00-22:00"),
        ("Closed Mondays and 25 Dec, 10-18", "Tu-Su 10:00-18:00; Dec 25 off"),
        ("10-18, closed Mondays Oct-Apr", "Mo-Su 10:00-18:00; Oct-Apr Mo off"),
        ("9-17, closed Sun and public holidays", "Mo-Su 09:00-17:00; Su,PH off"),
        ("Mon-Sat 10-5, Sun 2-5", "Mo-Sa 10:00-17:00; Su 14:00-17:00"),
        ("12:00-2:30, 6:30-10:00", "12:00-14:30,18:30-22:00"),
        ("9-12, 1-5", "09:00-12:00,13:00-17:00"),
        ("5-11", "17:00-23:00"),
        ("5-23", "05:00-23:00"),
        ("18-2", "18:00-02:00"),
        ("0900-1700", "09:00-17:00"),
        ("from 7pm", "19:00-24:00"),
        ("10-18 (Thu 10-20)", "Mo-We,Fr-Su 10:00-18:00; Th 10:00-20:00"),
        ("Mi 11:30-14 u. 18-22 Uhr", "We 11:30-14:00,18:00-22:00"),
        ("Mo-Fr 7:00-8:00", "Mo-Fr 7:00-8:00"),
        ("24h", "24/7"),
        ("Mon-Fri 12-14; Mon-Sat 18-22", "Mo-Fr 12:00-14:00,18:00-22:00; Sa 18:00-22:00"),
        ("10-18, Sat, Sun 10-14", "Mo-Fr 10:00-18:00; Sa,Su 10:00-14:00"),
        ("Tue-Sun 10-6, Thu until 9", "Tu,We,Fr-Su 10:00-18:00; Th 10:00-21:00"),
        ("10-18 Mon-Fri, 10-14 Sat", "Mo-Fr 10:00-18:00; Sa 10:00-14:00"),
        ("Mon-Fri 9-17\nSat 10-14", "Mo-Fr 09:00-17:00; Sa 10:00-14:00"),
        ("Daily 10-6 (last entry 4.30)", "Mo-Su 10:00-16:30"),
        ("Tue-Sun 10-18 (Apr-Oct), 10-16 (Nov-Mar)", "Apr-Oct Tu-Su 10:00-18:00; Nov-Mar Tu-Su 10:00-16:00"),
        ("Daily 9-18; Nov-Mar Sat-Sun 10-16", "Mo-Su 09:00-18:00; Nov-Mar off; Nov-Mar Sa,Su 10:00-16:00"),
        ("Mo-Fr 12:00-14:00; Mo-Sa 18:00-22:00", "Mo-Fr 12:00-14:00; Mo-Sa 18:00-22:00"),
    ],
)
def test_hours_are_read_as_they_are_meant(written, right):
    assert opening_hours(written) == right


@pytest.mark.parametrize("written", ["7-11", "6:30-10:30", "from 7"])
def test_hours_that_may_be_of_the_morning_or_the_evening_say_so(written):
    assert opening_hours(written) == f"{written} (am or pm?)"
    assert not is_readable(opening_hours(written))


@pytest.mark.parametrize(
    "written", ["Mon-Sat 9-18, closed Sun 12-14", "10-18, closed 1-15 Aug", "Mon-Fri 9-17, Sat", "10-18 in summer"]
)
def test_hours_that_are_unclear_are_not_read_in_part(written):
    assert not is_readable(opening_hours(written))


WORDS = "Mon Sat-Sun daily holidays 9-5 18-2 7 25 dusk 8am-dusk closed except until from Apr Nov-Mar , ; - ( last entry"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=6).map(" ".join))
def test_any_hours_are_readable_or_keep_their_words(written):
    assert is_readable(read := opening_hours(written)) or read.startswith(written)
