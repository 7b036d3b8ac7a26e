from datetime import timedelta

import pytest
from sqlmodel import delete, update

from plancanvas.domain.plans.runs import Result
from plancanvas.errors import PlancanvasError
from plancanvas.settings import Settings
from store.activity import Activity, note_call
from store.database import Database
from store.tables import EventRow, now


@pytest.fixture
def log():
    return Activity(Database(Settings.load()))


def calls(log, count, ago):
    with log.database.session(write=True) as session:
        session.add_all(
            EventRow(owner="local", board=None, at=now(-ago), kind="call", subject="t", outcome="ok", detail="")
            for _ in range(count)
        )


def test_each_tool_has_its_success_rate_time_and_cost(log):
    for status, seconds in (("ok", 1), ("failed", 3)):
        note_call(log.database, None, "", "call", Result(id="a", tool="find", status=status, seconds=seconds), 0.4)
    assert log.by_tool() == [{"tool": "find", "calls": 2, "success": 0.5, "seconds": 2, "cost": 0.8}]


def test_a_burst_is_unusual_only_against_what_is_usual(log):
    calls(log, 40, timedelta())
    assert log.burst() == 40
    calls(log, 600, timedelta(hours=3))
    assert log.burst() == 0


@pytest.mark.parametrize("statement", [delete(EventRow), update(EventRow).values(outcome="other")])
def test_only_retention_deletes_from_the_log(log, statement):
    calls(log, 1, timedelta(40))
    calls(log, 1, timedelta(1))
    log.retain(30)
    with pytest.raises(PlancanvasError, match="append-only"), log.database.session(write=True) as session:
        session.exec(statement)
    assert len(log.events(["call"], 10)) == 1
