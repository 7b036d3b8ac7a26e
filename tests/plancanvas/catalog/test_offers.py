import io
import json
from datetime import datetime, time

import openpyxl
import pytest

import plancanvas
from plancanvas.catalog.importing import import_files
from plancanvas.catalog.offer_sheets import read_offers
from plancanvas.domain.tools.tool import Catalog
from tests.offers import sample

CLEAN = """id,kind,name,city,from,to,mode,date,departs,arrives,minutes,price,currency,per,capacity,rating
1,stay,Casa Azul,Porto,,,,,,,,1200.5,EUR,night,2,4.5
2,journey,TP 1,,Berlin,Porto,flight,2027-05-13,17:05,19:40,,90,EUR,person,,
3,activity,Cellars,Porto,,,,,,,90,0,EUR,person,,
"""


def rows(content, name="offers.csv", **chosen):
    read = read_offers({name: content.encode() if isinstance(content, str) else content}, chosen)
    return read.inventory.to_json(), [
        (one.subject, one.why) for one in read.report.of("skipped") + read.report.of("failed")
    ]


def cell(column, text, others=""):
    found, faults = rows(f'name;kind;{column}\nA;activity;"{text}"\n' + f"B;activity;{others}\n" * bool(others))
    return faults[0][1] if faults else found[0].get(column)


def test_a_sheet_as_a_german_team_keeps_it_reads_like_the_clean_one():
    kept = """Angebote 2027;;
\t
Code;Typ;Title;Town;Origin;Destination;Transport;Datum;Departure time;Arrival;Duration;Preis (EUR);Basis;Sleeps;Score
1;Stay;Casa Azul;Porto;;;;;;;;1.200,50;per night;2;4,5
;;;
2;JOURNEY;TP 1;;Berlin;Porto;flight;13.05.2027;5:05 PM;19.40;n/a;€ 90;pp;;
3;Activity;Cellars;Porto;;;;;;;1h30;free;Person;-;
"""
    assert rows(kept.encode("cp1252")) == rows(CLEAN)


def test_json_and_a_workbook_read_like_the_sheet():
    clean = rows(CLEAN)[0]
    assert rows(json.dumps({"offers": clean}), "offers.json") == (clean, [])
    book, saved, header = openpyxl.Workbook(), io.BytesIO(), CLEAN.partition("\n")[0].split(",")
    typed = {"date": datetime(2027, 5, 13), "departs": time(17, 5), "arrives": time(19, 40)}
    for row in [header, *([typed.get(key, own[key]) if key in own else None for key in header] for own in clean)]:
        book.active.append(row)
    book.save(saved)
    assert rows(saved.getvalue(), "offers.xlsx") == (clean, [])


def tab(title, *lines, formats=(), merged=()):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.title = title
    for line in lines:
        book.active.append(line)
    for place, number_format in dict(formats).items():
        book.active[place].number_format = number_format
    for span in merged:
        book.active.merge_cells(span)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("heading", "number_format", "currency"),
    [
        ("Rate", '"£"#,##0.00', "GBP"),
        ("Rate", "[$£-809]#,##0.00", "GBP"),
        ("Rate", r"#,##0.00\ [$CHF-807]", "CHF"),
        ("Rate", '#,##0 "SEK"', "SEK"),
        ("Rate", r"_-* #,##0.00\ €_-;\-* #,##0.00\ €_-", "EUR"),
        ("Rate", "[$$-409]#,##0.00", "USD"),
        ("Rate", "[$$-1009]#,##0.00", "CAD"),
        ("Rate", "[$$-en-AU]#,##0.00", "AUD"),
        ("Rate", "[$¥-804]#,##0", "CNY"),
        ("Rate", "[$€-809]#,##0", "EUR"),
        ("Rate", r"#,##0\ [$kr.-406]", "DKK"),
        ("Rate", r'#,##0\ "Kč"', "CZK"),
        ("Rate (NOK)", r'#,##0\ "kr"', "NOK"),
        ("Rate (AUD)", '"$"#,##0.00', "AUD"),
        ("Rate (EUR)", '"£"#,##0.00', "GBP"),
        ("Rate", r"#,##0.00\ _€", None),
        ("Rate", "[$-409]0.00", None),
    ],
)
def test_a_price_has_the_currency_that_its_cell_shows(heading, number_format, currency):
    (stay,), _ = rows(tab("Hotels", ["Hotel", heading], ["Inn", 1200.5], formats={"B2": number_format}), "a.xlsx")
    assert (stay["price"], stay.get("currency")) == (1200.5, currency)


def test_a_cell_that_is_merged_over_rows_stands_in_each():
    lines = [["Rates"], ["Hotel", "Room", "Town"], ["Inn", "single", "Ghent"], [None, "double"], [], ["Lodge", "twin"]]
    found, faults = rows(tab("Hotels", *lines, merged=["A1:C1", "A3:A4", "C3:C900"]), "a.xlsx")
    assert ([(own["name"], own["city"]) for own in found], faults) == (
        [("Inn", "Ghent")] * 2 + [("Lodge", "Ghent")],
        [],
    )


def test_totals_headings_and_notes_are_no_offers_and_a_missing_town_is_told():
    sheet = "Tour,City,Price\nGHENT,,\nTotal eclipse walk,Ghent,9\nBoat,,11\nGrand total:,,20\n* with VAT,,\n"
    read = read_offers({"tours.csv": sheet.encode()})
    assert [own.name for own in read.inventory] == ["Total eclipse walk", "Boat"]
    assert [own.subject[:5] for own in read.report.of("skipped")] == ["row 2", "row 5", "row 6"]
    told = {own.why: own.subject for own in read.report.of("adjusted")}
    assert told["An offer without a city may be planned in any."] == "row 4 (Boat)"
    assert "Columns are read so: Tour as name." in told
    listed = [{"name": "Walk"}, {"name": "Boat", "city": "Ghent", "price": 11}]
    assert len(rows(json.dumps({"tours": listed}), "a.json")[0]) == 2


@pytest.mark.parametrize(
    ("title", "name", "tags"),
    [
        ("Flights", "SN 3811", {"flight"}),
        ("Ferries", "Blue Star 2", {"ferry"}),
        ("Trains", "Night bus", {"coach"}),
        ("Museums", "STAM", {"museum"}),
        ("Excursions", "STAM", set()),
    ],
)
def test_a_tabs_name_gives_the_way_or_the_theme(title, name, tags):
    (offer,) = read_offers({"a.xlsx": tab(title, ["Name", "Price"], [name, 9])}).inventory
    assert offer.tags == tags


def test_a_hidden_tab_is_left_out_and_hidden_rows_are_told():
    book, saved = openpyxl.load_workbook(io.BytesIO(tab("Hotels", ["Hotel", "Rate"], ["Inn", 70]))), io.BytesIO()
    new = book.copy_worksheet(book["Hotels"])
    new["B2"], new.row_dimensions[2].hidden, book["Hotels"].sheet_state, book.active = 120, True, "hidden", new
    book.save(saved)
    read = read_offers({"a.xlsx": saved.getvalue()})
    assert [own.price for own in read.inventory] == [120]
    assert sum("hidden" in own.why.lower() for own in read.report.of("adjusted")) == 2


def test_a_further_table_on_a_tab_has_its_own_header_and_kind():
    hotels = [["Name", "City", "Price", "Sleeps"], ["Inn", "Porto", 120, 2], ["Lodge", '"', 80, 2], []]
    tours = [["Tours"], ["Name", "City", "Minutes", "Price"], ["Tram", "Lisbon", 90, 30]]
    found, faults = rows(tab("Hotels", *hotels, *tours), "a.xlsx")
    assert ([(own["kind"], own["city"], own["price"]) for own in found], faults) == (
        [("stay", "Porto", 120), ("stay", "Porto", 80), ("activity", "Lisbon", 30)],
        [],
    )


def test_a_column_without_a_heading_is_told():
    read = read_offers({"a.xlsx": tab("Hotels", ["Hotel", "Rate"], ["Inn", 80, 130])})
    assert any("without a heading is left out: number 3" in own.why for own in read.report.of("adjusted"))


@pytest.mark.parametrize(
    ("sheet", "key", "right"),
    [
        ("Flight no;From;To;Departure\nTP 1;Berlin;Porto;2027-05-11 06:00", "date", "2027-05-11"),
        ("Flight no;From;To;Departure\nTP 1;Berlin;Porto;1899-12-30 06:00", "date", None),
        ("Train;From;To;Net fare;Sell price\nIC 1;Lisbon;Porto;20;28", "price", 28),
        ("Tour;Duration\nJeep;1.5\nVan;8", "minutes", 90),
        ("Tour;Duration\nLift;10\nVan;120", "minutes", 10),
        ("Tour;Duration\nJeep;2\nVan;45", "minutes", 120),
        ("Tour;Duration\nVan;45\nJeep;2", "minutes", 45),
        ("Tour;Duration\nJeep;2-3 hours", "minutes", 180),
        ("Tour;Duration\nJeep;1,5 Std.", "minutes", 90),
        ("From;To;Mode\nPorto;Braga;train", "name", "Train"),
        ("Tour;Admission\nJeep;Free entry", "price", 0),
        ("Tour;Fare\nA;29.90\nB;12\nC;£119", "currency", None),
        ("Tour;Fare\nA;29.90\nB;£12\nC;£119", "currency", "GBP"),
        ("Tour;Duration (min)\nLift;10", "minutes", 10),
        ("Tour;Starts\nCellars;10:00, 14:00 & 16:30", "departs", "10:00, 14:00, 16:30"),
        ("Tour;City;Adult price\nSail;Porto;€300 per boat", "per", "unit"),
    ],
)
def test_a_value_is_read_with_what_stands_around_it(sheet, key, right):
    assert rows(sheet)[0][0].get(key) == right


@pytest.mark.parametrize(
    ("price", "cause"), [("€700 per week", "per “week”"), ("10 €/hour", "per “hour”"), ("900 kr", "Say which")]
)
def test_a_price_whose_unit_is_unclear_is_refused(price, cause):
    assert cause in cell("price", price)


@pytest.mark.parametrize(
    ("column", "text", "on_sale"),
    [("Status", "Fully booked", False), ("Status", "Full", False), ("Seats", 0, False), ("Status", "Full year", True)],
)
def test_an_offer_with_no_place_left_is_not_on_sale(column, text, on_sale):
    (offer,) = read_offers({"a.csv": f"Tour;{column}\nSail;{text}".encode()}).inventory
    assert offer.is_available == on_sale


def test_a_workbooks_tabs_give_the_kinds():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.title = "Hotels"
    book.active.append(["Hotel name", "Price per person per night", "Currency"])
    book.active.append(["Casa Azul", 12.345, "EUR"])
    book.create_sheet("Food tours").append(["Tour", "City"])
    book["Food tours"].append(["Tastes", "Porto"])
    book.save(saved)
    stay, tour = rows(saved.getvalue(), "all.xlsx")[0]
    assert (stay["kind"], stay["price"], stay["per"], stay["capacity"], tour["kind"]) == (
        "stay",
        12.345,
        "night",
        1,
        "activity",
    )


@pytest.mark.parametrize(
    ("column", "text", "others", "right"),
    [
        ("price", "1,234", "", 1234),
        ("price", "1.234", "9,50", 1234),
        ("price", "1.234", "9.5", 1.234),
        ("price", "1 234,50 €", "", 1234.5),
        ("price", "$1,234,567.25", "", 1234567.25),
        ("price", "ca. 25", "", 25),
        ("price", "approx. €12.50", "", 12.5),
        ("latitude", "-8,613", "", "It has only one of latitude and longitude."),
        ("rating", "4.5E+00", "", 4.5),
        ("minutes", "1.5 hours", "", 90),
        ("minutes", "2:15", "", 135),
        ("date", "05/04/2027", "25/04/2027", "2027-04-05"),
        ("date", "05/04/2027", "04/25/2027", "2027-05-04"),
        ("date", "4 May 2027", "", "2027-05-04"),
        ("departs", "9am, 1430", "", "09:00, 14:30"),
        ("opening_hours", "Mon–Fri 9am–5.30pm, Sat 10-14", "", "Mo-Fr 09:00-17:30; Sa 10:00-14:00"),
        ("opening_hours", "Daily 9-5", "", "Mo-Su 09:00-17:00"),
        ("opening_hours", "Tue-Sun 2-6pm", "", "Tu-Su 14:00-18:00"),
        ("opening_hours", "Tue-Sun 10-4 (closed Mon)", "", "Tu-Su 10:00-16:00"),
        ("opening_hours", "Mon Thu Sat", "", "Mo,Th,Sa"),
        ("opening_hours", "Fri + Sat", "", "Fr,Sa"),
        ("opening_hours", "Tue until Sun 9am till 5pm", "", "Tu-Su 09:00-17:00"),
        ("opening_hours", "6am till dusk", "", "06:00-dusk"),
        ("opening_hours", "Daily Sunrise to 8pm", "", "Mo-Su sunrise-20:00"),
        ("opening_hours", "dawn to 8", "", "dawn to 8"),
        ("opening_hours", "Di-So 10-17", "", "Tu-Su 10:00-17:00"),
        ("opening_hours", "Sa-Do 10-17", "", "Sa-Do 10-17"),
        ("days", "1.3.5..", "", "Mo,We,Fr"),
        ("season", "15 November - 6 Jan", "", "Nov 15-Jan 06"),
        ("minutes", "half day", "", 240),
        ("opening_hours", "ask at the door", "", "ask at the door"),
    ],
)
def test_a_cell_is_read_as_people_write_it(column, text, others, right):
    assert cell(column, text, others) == right


@pytest.mark.parametrize(
    ("column", "text", "cause"),
    [
        ("price", "1.234", "could have a decimal point"),
        ("price", "12-15", "not one number"),
        ("price", "-5", "greater than or equal to 0"),
        ("season", "summer", "not a part of the year"),
        ("price", "(5)", "greater than or equal to 0"),
        ("price", "#DIV/0!", "a spreadsheet's error"),
        ("date", "05/04/2027", "the day or the month first"),
        ("date", "May 4", "with its year"),
        ("departs", "25:00", "not a time of day"),
        ("currency", "credits", "not a code"),
        ("per", "moon", "not per person"),
        ("capacity", "2.5", "capacity"),
    ],
)
def test_a_cell_that_is_wrong_or_could_be_two_things_names_the_cause(column, text, cause):
    assert cause in cell(column, text)


@pytest.mark.parametrize("west", ["-9.13", "(9.13)", "9.13-", "9.13° W"])
def test_a_longitude_keeps_its_sign(west):
    assert rows(f"name,kind,latitude,longitude\nA,meal,38.7 N,{west}\n")[0][0]["longitude"] == -9.13


def test_a_town_has_one_name():
    found, _ = rows("name,kind,city\nA,meal,Sevilla\nB,meal,Seville\nC,meal,Seville\nD,meal,Cordoba\n")
    assert [own["city"] for own in found] == ["Seville", "Seville", "Seville", "Cordoba"]


def test_a_bad_row_is_reported_by_its_line_and_the_rest_load():
    found, faults = rows("id,name,kind\n1,A,meal\n\n2,B,spaceship\n3,,meal\n1,C,meal\n4,D,meal,x\n5,E,Hotel\n")
    assert [(own["name"], own["kind"], own.get("category")) for own in found] == [
        ("A", "meal", None),
        ("E", "stay", "Hotel"),
    ]
    assert [subject for subject, _ in faults] == ["row 4 (B)", "row 5", "row 6 (C)", "row 7 (D)"]


def test_a_missing_id_outlasts_a_new_price_and_a_new_order():
    old, new = (
        rows("name,kind,price\nA,meal,5\nB,meal,6\nB,meal,7\n")[0],
        rows("name,kind,price\nB,meal,9\nA,meal,8\n")[0],
    )
    assert len({own["id"] for own in old}) == 3
    assert [own["id"] for own in new] == [old[1]["id"], old[0]["id"]]


def test_other_columns_are_kept_and_the_user_has_the_last_word_on_a_heading():
    sheet = "Name,Kind,Rate,Net,Supplier\nA,meal,5,4,Rosa\n"
    assert rows(sheet)[0][0].items() >= {"price": 5, "Net": "4", "Supplier": "Rosa"}.items()
    assert rows(sheet, Rate="", Net="price")[0][0].items() >= {"price": 4, "Rate": "5"}.items()


@pytest.mark.parametrize(
    ("content", "cause"), [("", "empty"), ("name,price\nA,5\n", "no column for the kind"), ("a,b\n1,2\n", "no header")]
)
def test_a_file_without_offers_says_why(tmp_path, content, cause):
    (tmp_path / "x.csv").write_text(content)
    with pytest.raises(plancanvas.PlancanvasError, match=cause):
        plancanvas.load_catalog(inventories=[tmp_path / "x.csv"])


def test_two_sheets_with_the_same_ids_lose_nothing():
    read = read_offers({"a.csv": b"id,name,kind\n1,A,meal\n", "b.csv": b"id,name,kind\n1,B,meal\n"})
    assert [offer.name for offer in read.inventory] == ["A", "B"]


def test_a_catalog_is_stored_with_its_offers():
    again = Catalog.unpacked(json.loads(json.dumps(sample().packed())))
    assert (again.version, list(again.inventory)) == (sample().version, list(sample().inventory))
    assert again.version != plancanvas.load_catalog().version


def test_offers_that_are_given_as_tools_are_pointed_to_the_right_place():
    assert "--inventory" in import_files({"x.csv": CLEAN.encode()}).report.of("failed")[0].why


def test_headings_match_without_their_asides_and_one_column_holds_cuisine_or_theme():
    sheet = """Product,Type,Wheelchair OK,Dogs allowed?,Vegan options,Cuisine / theme,Blurb,Hours
Lodge,B&B,N,Y,,,Quiet,
Tavern,Pub,Y,N,Y,Pub food,,12 noon - midnight
Gaol,Attraction,Y,N,,History,,
"""
    (lodge, tavern, gaol), faults = rows(sheet)
    assert (lodge["kind"], lodge["wheelchair"], lodge["pets"], lodge["description"]) == ("stay", "N", "Y", "Quiet")
    assert (tavern["kind"], tavern["vegan"], tavern["opening_hours"]) == ("meal", "Y", "12:00-24:00")
    assert (gaol["category"], "cuisines" in gaol, faults) == ("History, Attraction", False, [])


def test_a_date_that_lost_its_format_and_full_width_figures_are_read():
    wide = CLEAN.replace("1200.5,EUR", "".join(chr(ord(own) + 0xFEE0 * (own != ",")) for own in "1200.5,EUR"))
    assert rows(wide.replace("2027-05-13", "46520")) == rows(CLEAN)


@pytest.mark.parametrize("heading", ["Price p.p. (€)", "Price pp", "Price p/p", "Price per person", "Price p.p.p.n."])
def test_a_stay_under_a_heading_by_the_person_costs_that_for_each_person_and_night(heading):
    (stay,) = read_offers({"a.csv": f"Name;Kind;{heading}\nKäthe;Hotel;52,00".encode()}).inventory
    assert stay.cost(2, 3) == 312


def test_a_stay_that_its_row_prices_by_the_person_is_paid_once_and_that_is_told():
    read = read_offers({"a.csv": b"name,kind,price,per\nSpa week,stay,400,person"})
    assert [stay.cost(2, 7) for stay in read.inventory] == [800]
    assert any("whole stay" in entry.why for entry in read.report.of("adjusted"))


@pytest.mark.parametrize("written", ["Di–So 12–23 Uhr", "Di bis So 12:00 bis 23:00 Uhr", "Tue-Sun 12-23h"])
def test_a_word_for_the_hour_is_passed_over(written):
    assert cell("opening_hours", written) == "Tu-Su 12:00-23:00"


@pytest.mark.parametrize(("price", "told"), [("ab 35", True), ("from € 35", True), ("35+", True), ("€ 35", False)])
def test_a_lowest_price_is_reported(price, told):
    read = read_offers({"offers.csv": f"name;kind;price\nInn;meal;{price}\n".encode()})
    assert [offer.price for offer in read.inventory] == [35]
    assert any("may be more" in own.why for own in read.report.of("adjusted")) == told


def test_a_tab_that_cannot_be_read_and_a_struck_row_are_left_out_and_told():
    book, saved = (
        openpyxl.load_workbook(io.BytesIO(tab("B&Bs", ["Name", "Rate"], ["Inn", 70], ["Old", 9]))),
        io.BytesIO(),
    )
    for struck in book.active[3]:
        struck.font = openpyxl.styles.Font(strike=True)
    book.create_sheet("Contacts").append(["Name", "Address"])
    book.save(saved)
    read = read_offers({"a.xlsx": saved.getvalue()})
    assert [(own.name, own.kind) for own in read.inventory] == [("Inn", "stay")]
    assert [own.subject for own in read.report.of("skipped")] == ["sheet Contacts"]
    assert any("Row 3 of the sheet B&Bs is struck through" in own.why for own in read.report.of("adjusted"))


def test_a_kept_column_that_looks_like_a_price_or_a_time_has_a_warning_of_its_own():
    read = read_offers({"a.xlsx": tab("Hotels", ["Name", "Rate", "Weekend rate", "Board", "Net rate"], ["Inn", 7, 9])})
    (warning,) = (own for own in read.report.of("adjusted") if "do not keep to" in own.why)
    assert (warning.subject, warning.why.rpartition(": ")[2]) == ("Hotels", "Weekend rate.")
