import io
from datetime import date, datetime, time

import openpyxl
import pytest

from plancanvas.catalog.offer_sheets import read_offers
from plancanvas.checks.offers import untimely
from plancanvas.domain.boards.commands import accepted
from plancanvas.domain.trips.hours import open_spans, why_not
from tests.offers import TUESDAY, brief, catalog_of, of_kind, planned, proposed

WEEK = "Mon;Tue;Wed;Thu;Fri;Sat;Sun"


def read(headings, *rows):
    return read_offers({"a.csv": "\n".join([f"Sight;{headings}", *(f"A;{row}" for row in rows)]).encode()})


def offer(headings, *rows):
    return next(iter(read(headings, *rows).inventory))


@pytest.mark.parametrize(
    ("headings", "row", "right"),
    [
        ("Opens;Closes", "10:00;18:00", {"opening_hours": "10:00-18:00"}),
        ("Open;Close", "9;5", {"opening_hours": "09:00-17:00"}),
        ("Opening time;Closing time", "7.30 pm;2am", {"opening_hours": "19:30-02:00"}),
        ("Opens;Closes", "19:00;", {"opening_hours": "19:00-24:00"}),
        ("Hours;Closes", "Tu-Su 10:00-18:00;18:00", {"opening_hours": "Tu-Su 10:00-18:00"}),
        (WEEK, ";x;;;Y;✓;no", {"days": "Tu,Fr,Sa"}),
        ("Price;M;T;W;T;F;S;S", ";;;;x;;;x", {"days": "Th,Su"}),
        ("Mo;Di;Mi;Do;Fr;Sa;So", "0;1;0;1;0;0;1", {"days": "Tu,Th,Su"}),
        (WEEK, "closed;10-18;-;;;9am-1pm;", {"opening_hours": "Tu 10:00-18:00; Sa 09:00-13:00"}),
        (f"Hours;{WEEK}", "10:00-16:00;x;12-14;;;;;", {"opening_hours": "Mo 10:00-16:00; Tu 12:00-14:00"}),
        (f"Price;{WEEK}", "0;;;;;;;", {"price": 0}),
        ("Sun", "yes", {"Sun": "yes"}),
        ("Valid from;Valid until", "01/04/2027;31/10/2027", {"valid_from": "2027-04-01", "valid_to": "2027-10-31"}),
        ("From;To", "4/1/27;10/31/27", {"valid_from": "2027-04-01", "valid_to": "2027-10-31"}),
        ("From;To", "1 April;31 Oct", {"season": "Apr 01-Oct 31"}),
        ("Season start;Season end", "November;March", {"season": "Nov-Mar"}),
        (
            "Season;From;To",
            "High;2027-07-01;2027-08-31",
            {"Season": "High", "valid_from": "2027-07-01", "valid_to": "2027-08-31"},
        ),
        ("Closed", "Mondays and Tuesdays", {"closed_on": "Mo; Tu"}),
        ("Closed on", "Sun-Mon, 25 Dec, Jan to Feb", {"closed_on": "Mo,Su; Dec 25; Jan-Feb"}),
        ("Blackout dates", "13/05/2027, May 20, 2027", {"closed_on": "2027 May 13; 2027 May 20"}),
        ("Closed", "2027-08-01 - 2027-08-15", {"closed_on": "2027 Aug 01-2027 Aug 15"}),
        ("Closed", "1/8/2027-15/8/2027 & 24-26 Dec", {"closed_on": "2027 Aug 01-2027 Aug 15; Dec 24-Dec 26"}),
        ("Closed", "Aug 1 - Aug 15, 2027", {"closed_on": "Aug 1-2027 Aug 15"}),
        ("Season", "Aug 1-15, 2027", {"season": "2027 Aug 1-15"}),
        ("Season", "April to October, 2027", {"season": "2027 Apr-Oct"}),
        ("Closed", "24, 25 & 31 Dec", {"closed_on": "Dec 24; Dec 25; Dec 31"}),
        ("Ruhetag;Betriebsurlaub", "kein Ruhetag;24.12.-6.1.", {"closed_on": "Dec 24-Jan 06"}),
        ("Closed;Annual closure", "Mondays Oct-Apr;July", {"closed_on": "Oct-Apr Mo; Jul"}),
        ("Period", "01.05.2027 - 30.06.2027", {"season": "2027 May 01-2027 Jun 30"}),
        ("Season", "mid-May to mid-Sept", {"season": "May 15-Sep 15"}),
        ("Season", "Nov 2026 - Feb 2027", {"season": "2026 Nov 01-2027 Feb 28"}),
        ("Operates from;Operates to", "Apr 2027;June 2027", {"valid_from": "2027-04-01", "valid_to": "2027-06-30"}),
        ("Lunch;Dinner", "12-2.30;18-22", {"opening_hours": "12:00-14:30, 18:00-22:00"}),
        ("Lunch;Dinner", "yes;35", {"Lunch": "yes", "Dinner": "35"}),
        ("Days of operation", "1-5", {"days": "Mo-Fr"}),
        ("Days of operation", "6,7", {"days": "Sa,Su"}),
        ("Days of operation", "MTWTF--", {"days": "Mo,Tu,We,Th,Fr"}),
        ("Season;Period", "Low;1.5.-30.6.", {"Season": "Low", "season": "May 01-Jun 30"}),
        ("Closed", "Mon (except Jul & Aug)", {"closed_on": "Mon (except Jul & Aug)"}),
        ("Closed;Valid to", "never;until further notice", {}),
    ],
)
def test_columns_of_days_and_hours_are_read_together(headings, row, right):
    found = offer(headings, row).to_json()
    assert {key: own for key, own in found.items() if key not in ("id", "name", "kind")} == right


def test_a_lone_number_is_a_weekday_among_numbered_days_and_else_a_count():
    assert [offer("Days", "6", other).others["days"] for other in ("135", "3")] == ["Sa", "6"]


def test_a_workbooks_own_times_and_dates_are_read():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Sight", "Open", "Close", "From", "To"])
    book.active.append(["A", time(9, 30), time(17), datetime(2027, 5, 11), datetime(2027, 5, 12)])
    book.save(saved)
    (found,) = read_offers({"a.xlsx": saved.getvalue()}).inventory
    spans = [open_spans(found, date(2027, 5, day)) for day in (10, 11, 12, 13)]
    assert spans == [(), ((570, 1020),), ((570, 1020),), ()]


@pytest.mark.parametrize(
    ("headings", "row", "cause"),
    [
        ("From;To", "01/04/2027;02/05/2027", "could have the day or the month first"),
        ("Valid from;Valid to", "2027-10-01;2027-04-01", "which is after"),
        ("Valid from;Valid to", "1 April;2027-10-31", "need a year"),
        ("Valid", "Nov 26 - Mar 27", "The Valid “Nov 26 - Mar 27” could name days or years"),
        ("Days", "9-17", "are not days of the week"),
        (WEEK, "80;80;80;80;120;120;80", "Its Monday “80” is no tick"),
    ],
)
def test_what_is_unclear_is_refused(headings, row, cause):
    assert cause in read(headings, row).report.of("skipped")[0].why


@pytest.mark.parametrize("unread", ["public holidays", "13:00-14:00", "first Tuesday of the month", "Open Mon-Fri"])
def test_a_closing_that_cannot_be_read_closes_nothing_and_is_told(unread):
    sheet = f'Sight,City,Closed\nTiles,Lisbon,"Wed, {unread}"'
    assert any(
        f"closed on “{unread}”" in own.why for own in read_offers({"a.csv": sheet.encode()}).report.of("adjusted")
    )
    (step,) = of_kind(planned(brief(stops=[("Lisbon", 1)], home=""), catalog_of(sheet)), "activity")
    assert step.starts.startswith(TUESDAY.isoformat())
    assert why_not(step.offered, date(2027, 5, 12)) == "It is closed on Wed 12 May."
    assert list(untimely(step)) == [f"It is closed on “{unread}”, so check its day."]


HOTELS = """Hotel,City,Rate,Season,Valid to,Closed,Days
Summer,Lisbon,50,Apr 1 - May 12,,,
Expiring,Lisbon,51,,2027-05-12,,
Shut,Lisbon,52,,,13 May,
"""


def test_a_stay_must_be_on_offer_for_each_of_its_nights_but_not_for_the_morning_after():
    catalog = catalog_of(f"{HOTELS}Dear,Lisbon,300,,,,Tue\n")

    def stays(nights):
        return of_kind(planned(brief(stops=[("Lisbon", nights)], home=""), catalog), "stay")

    assert [own.offered.name for own in stays(3)] == ["Dear"]
    (short,) = stays(2)
    assert short.offered.name == "Summer"
    assert not list(untimely(short))
    longer = short.model_copy(update={"ends": "2027-05-14T10:00"})
    assert list(untimely(longer)) == ["It is not to be had on Thu 13 May, only: Apr 1-May 12."]


def test_a_trip_without_a_bed_says_that_the_stays_are_out_of_season():
    _, proposal = proposed(brief(home="", first_day=date(2027, 6, 1)), catalog_of(HOTELS.partition("Shut")[0]))
    assert "No stay in Lisbon has those nights. Summer: It is not to be had on Tue 1 Jun" in " ".join(proposal.notes)


def test_a_stay_across_two_rates_keeps_its_house_and_pays_each_rate_for_its_nights():
    sheet = """Hotel,City,Rate,Season,From,To
Inn,Lisbon,50,Low,2027-01-01,2027-05-12
Inn,Lisbon,90,High,2027-05-13,2027-09-30
Lodge,Lisbon,45,Low,2027-01-01,2027-05-12
Lodge,Lisbon,400,High,2027-05-13,2027-09-30
"""
    board, proposal = proposed(brief(stops=[("Lisbon", 5)], home=""), catalog_of(sheet))
    stays = of_kind(accepted(board, proposal), "stay")
    assert [(own.offered.name, own.price.amount) for own in stays] == [("Inn", 2 * 50), ("Inn", 3 * 90)]
    assert not proposal.notes
