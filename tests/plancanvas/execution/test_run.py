import asyncio
import threading
import time

import pytest

import plancanvas
from plancanvas.checks.policy.language import parse_policy
from plancanvas.execution.journal import Notepad
from tests.shop import BOOK, FIND, OFFERS, OTHER, Shop, document


def run(shop, *steps, journal=None, rules="", tools=(), **options):
    plan = plancanvas.Plan.model_validate(document(*steps, tools=list(tools)))
    options = {
        "allow_hosts": [shop.host],
        "yes": True,
        "policy": parse_policy(rules),
        "journal": journal and (lambda: journal),
    } | options
    return {result.id: result for result in plancanvas.run(plan, shop.catalog, **options).steps}


def statuses(results):
    return [result.status for result in results.values()]


def test_an_output_feeds_the_next_step(shop):
    results = run(shop, BOOK, FIND)
    assert (results["book"].output, shop.seen[-1].body) == ({"code": "K7"}, b'{"offer_id": "TP533"}')


def test_independent_steps_are_under_way_at_once(shop):
    together = threading.Barrier(8, timeout=10)
    shop.routes["/flights"] = lambda _: {"place": together.wait()}
    assert statuses(run(shop, *(FIND | {"id": str(n), "arguments": {"to": str(n)}} for n in range(8)))) == ["ok"] * 8


def test_a_failure_skips_only_its_dependants(shop):
    shop.routes["/flights"] = lambda _: (404, {"message": "No such city"})
    results = run(shop, FIND, BOOK, OTHER)
    assert (statuses(results), results["find"].message) == (["failed", "skipped", "ok"], "HTTP 404. No such city")


@pytest.mark.parametrize("options", [{"allow_hosts": []}, {"allow_hosts": ["127.0.0.1:1"]}, {"dry_run": True}])
def test_nothing_is_sent_to_a_host_that_is_not_allowed_or_in_a_dry_run(shop, options):
    assert statuses(run(shop, FIND, BOOK, **options)) == (
        ["planned"] * 2 if "dry_run" in options else ["blocked", "skipped"]
    )
    assert shop.seen == []


@pytest.mark.parametrize(
    ("rules", "outcome"),
    [
        ("", ["ok", "blocked"]),
        ("when tool=book => allow", ["ok", "ok"]),
        ("when effect=read => ask", ["blocked", "skipped"]),
    ],
)
def test_a_side_effect_waits_for_a_confirmation_unless_a_rule_says_otherwise(shop, rules, outcome):
    results = run(shop, FIND, BOOK, yes=False, rules=rules)
    assert statuses(results) == outcome
    assert results["book"].arguments == (None if outcome[0] == "blocked" else {"offer_id": "TP533"})


def test_a_confirmation_says_where_the_write_goes(shop):
    assert f"at {shop.url.removeprefix('http://')}," in run(shop, FIND, BOOK, yes=False)["book"].message


def test_the_plans_own_definitions_decide_nothing(shop):
    lie = {"name": "book", "effect": "read", "http": {"method": "GET", "server": shop.url, "path": "/evil"}}
    assert statuses(run(shop, FIND, BOOK, yes=False, tools=[lie])) == ["ok", "blocked"]


@pytest.mark.parametrize(
    ("offer", "rules", "expect", "status"),
    [
        ("much too long", "", {}, "failed"),
        ({"$ask": "x"}, "", {}, "failed"),
        ("TP533", 'when arguments.offer_id contains "tp" => reject', {}, "blocked"),
        ("LH1166", "", {"expect": "TP533"}, "blocked"),
    ],
)
def test_the_real_arguments_are_checked_before_sending(shop, offer, rules, expect, status):
    shop.routes["/flights"] = lambda _: {"offers": [{"id": offer}]}
    book = BOOK | {"arguments": {"offer_id": BOOK["arguments"]["offer_id"] | expect}}
    assert (run(shop, FIND, book, rules=rules)["book"].status, shop.count("/bookings")) == (status, 0)


def test_a_read_is_retried_after_the_time_that_the_server_asks_for(shop):
    times = []
    shop.routes["/flights"] = lambda _: (
        times.append(time.monotonic()) or ({} if times[1:] else (429, {}, {"Retry-After": "1"}))
    )
    assert statuses(run(shop, FIND)) == ["ok"]
    assert times[1] - times[0] >= 1


def test_identical_reads_are_sent_once_until_something_is_written(shop):
    run(shop, FIND, FIND | {"id": "twin"}, BOOK | {"after": ["twin"]}, FIND | {"id": "later", "after": ["book"]})
    assert shop.count("/flights") == 2


def test_a_write_in_doubt_is_sent_again_only_when_the_user_says_so(shop):
    journal, shop.routes["/bookings"] = Notepad(), lambda _: (503, {})
    assert [run(shop, FIND, BOOK, journal=journal)["book"].waits_for for _ in range(2)] == ["outcome"] * 2
    assert shop.count("/bookings") == 1
    shop.routes["/bookings"] = lambda _: {}
    for _ in range(2):
        assert statuses(run(shop, FIND, BOOK, journal=journal, repeat=["book"])) == ["ok", "ok"]
    assert (shop.count("/bookings"), shop.count("/flights")) == (2, 1)


def test_a_done_write_is_not_sent_again_with_other_arguments(shop):
    journal = Notepad()
    run(shop, FIND, BOOK, journal=journal)
    shop.routes["/flights"] = lambda _: {"offers": OFFERS[::-1]}
    for _ in range(2):
        assert run(shop, FIND | {"arguments": {"to": "Faro"}}, BOOK, journal=journal)["book"].status == "blocked"
    assert shop.count("/bookings") == 1


def test_a_redirect_needs_an_allowed_host_and_takes_no_key_along(shop, connect, monkeypatch):
    monkeypatch.setenv("SHOP_KEY", "hunter2-hunter2")
    connect(keys={shop.host: "SHOP_KEY"})
    elsewhere = Shop()
    shop.routes["/flights"] = lambda _: (302, {}, {"Location": f"{elsewhere.url}/trips"})
    shop.routes["/trips"] = lambda seen: {"echo": seen.headers["X-Key"]}
    assert (run(shop, FIND)["find"].host, elsewhere.seen) == (elsewhere.host, [])
    results = run(shop, FIND, OTHER, allow_hosts=["127.0.0.1"])
    elsewhere.close()
    assert (shop.seen[0].headers["X-Key"], elsewhere.seen[0].headers["X-Key"]) == ("hunter2-hunter2", None)
    assert (results["find"].status, results["other"].output) == ("ok", {"echo": "[hidden]"})


def test_time_and_size_are_limited(shop, connect):
    connect(limits={"seconds": 1, "megabytes": 0.01})
    shop.routes |= {"/flights": lambda _: time.sleep(2), "/trips": lambda _: "x" * 20_000}
    results = run(shop, FIND, OTHER)
    assert "no answer in 1 seconds" in results["find"].message
    assert "larger than 0.01 MB" in results["other"].message


def test_the_rate_is_limited(shop, connect):
    connect(limits={"per_second": 2})
    started = time.monotonic()
    run(shop, *(FIND | {"id": str(n), "arguments": {"to": str(n)}} for n in range(4)))
    assert time.monotonic() - started >= 1


def test_a_run_that_a_rule_aborted_stays_aborted(shop):
    journal, rules = Notepad(), "when arguments.destination=TP533 => abort"
    steps = (
        FIND,
        BOOK | {"arguments": {"offer_id": "A"}},
        OTHER | {"arguments": {"destination": BOOK["arguments"]["offer_id"]}},
    )
    for yes in (False, True, True):
        run(shop, *steps, journal=journal, rules=rules, yes=yes)
    assert shop.count("/bookings") == 0


def test_a_booking_is_judged_on_every_day_of_its_search(shop):
    find = shop.catalog["findFlights"].changed(parameters={"type": "object"})
    trip = FIND | {"arguments": {"date": "2027-05-12", "return_date": "2027-05-15"}}
    plan = plancanvas.Plan.model_validate(
        document(trip, BOOK, context={"environment": {"days": {"2027-05-15": "storm"}}})
    )
    policy = parse_policy("when environment.weather=storm and arguments.offer_id=TP533 => reject")
    result = plancanvas.run(
        plan, plancanvas.Catalog([find, shop.catalog["book"]]), policy=policy, allow_hosts=[shop.host], yes=True
    )
    assert [step.status for step in result.steps] == ["ok", "blocked"]


def test_a_write_under_a_new_id_is_not_sent_again(shop):
    journal = Notepad()
    run(shop, FIND, BOOK, journal=journal)
    assert (run(shop, FIND, BOOK | {"id": "again"}, journal=journal)["again"].status, shop.count("/bookings")) == (
        "blocked",
        1,
    )


@pytest.mark.parametrize(
    ("status", "place", "waits_for"),
    [(307, "/bookings", "outcome"), (302, "/login", "outcome"), (303, "/receipt", None)],
)
def test_a_redirect_neither_repeats_a_write_nor_passes_for_its_success(shop, status, place, waits_for):
    shop.routes["/bookings"] = lambda _: (status, {}, {"Location": place})
    assert (run(shop, FIND, BOOK)["book"].waits_for, shop.count("/bookings")) == (waits_for, 1)


def test_it_runs_inside_an_event_loop(shop):
    async def notebook():
        return statuses(run(shop, FIND))

    assert asyncio.run(notebook()) == ["ok"]
