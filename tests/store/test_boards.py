from concurrent.futures import ThreadPoolExecutor

import pytest

from plancanvas.checks.approval import Approve
from plancanvas.domain.boards.commands import AddCandidates, Edit
from plancanvas.errors import PlancanvasError, Refused
from plancanvas.models.chat import Exchange
from plancanvas.settings import Settings
from store.conflicts import Author, Stale
from store.database import Database
from store.exchanges import exchange_log
from tests.trips import FLIGHT, HOTEL, arguments, candidate, trip

ME = Author("me")


def test_work_and_its_undo_survive_a_restart(reopen):
    board = reopen().create("Trip", trip())
    edited = reopen().execute(board, Edit(HOTEL, "/guests", 3), ME)
    assert reopen().open(board).board == edited
    reopen().undo(board, ME)
    assert reopen().open(board).board == trip()
    reopen().redo(board, ME)
    assert reopen().open(board).board == edited


def test_a_new_command_ends_redo_and_a_refused_one_leaves_no_trace(reopen):
    boards = reopen()
    board = boards.create("Trip", trip())
    boards.execute(board, Edit(HOTEL, "/guests", 3), ME)
    boards.undo(board, ME)
    with pytest.raises(Refused):
        boards.execute(board, Edit(HOTEL, "/guests", 9999), ME)
    assert (boards.open(board).undo, boards.open(board).redo) == ("", "Edit")
    boards.execute(board, Edit(HOTEL, "/guests", 4), ME)
    assert (boards.open(board).undo, boards.open(board).redo) == ("Edit", "")


def test_a_stream_of_candidates_is_one_undo_step_that_stores_only_them(reopen, sql):
    boards = reopen()
    board = boards.create("Trip", trip())
    for city in ("Porto", "Faro", "Braga"):
        boards.execute(board, AddCandidates((candidate("find_sights", city=city),)), ME, batch="one")
    assert all("search_flights" not in parts for (parts,) in sql("SELECT parts FROM changes"))
    boards.undo(board, ME)
    assert boards.open(board).board == trip()


def test_a_stale_tab_cannot_overwrite_undo_or_approve_newer_work(reopen):
    boards = reopen()
    board, stale = boards.create("Trip", trip()), Author("old tab", seen=0)
    boards.execute(board, Edit(HOTEL, "/guests", 3), Author("new tab", seen=0))
    for command in (Edit(HOTEL, "/guests", 5), Approve("Ana")):
        with pytest.raises(Stale):
            boards.execute(board, command, stale)
    with pytest.raises(Stale):
        boards.undo(board, stale)
    both = boards.execute(board, Edit(FLIGHT, "/cabin", "first"), stale)
    assert (arguments(both, HOTEL)["guests"], arguments(both, FLIGHT)["cabin"]) == (3, "first")


def test_commands_from_many_threads_all_land(reopen):
    stores = [reopen(), reopen()]
    board = stores[0].create("Trip", trip())
    with ThreadPoolExecutor(4) as pool:
        commands = [AddCandidates((candidate("find_sights", city=f"Town {number}"),)) for number in range(20)]
        list(pool.map(lambda number: stores[number % 2].execute(board, commands[number], ME), range(20)))
    assert len(reopen().open(board).board.nodes) == len(trip().nodes) + 20


def test_boards_are_renamed_duplicated_deleted_and_restored(reopen):
    boards = reopen()
    board = boards.create("Trip", trip())
    boards.rename(board, "Lisbon")
    boards.execute(boards.duplicate(board), Edit(HOTEL, "/guests", 3), ME)
    assert [row.name for row in boards.listing()] == ["Lisbon (copy)", "Lisbon"]
    boards.set_deleted(board, True)
    with pytest.raises(PlancanvasError, match="deleted"):
        boards.open(board)
    boards.set_deleted(board, False)
    assert boards.open(board).board == trip()


def test_the_log_is_append_only(sql):
    exchange_log(Database(Settings.load()))(Exchange("test", "m", "hash", "reply", "value", 1, 2, 0.5))
    for statement in ("UPDATE exchanges SET reply = ''", "DELETE FROM exchanges"):
        with pytest.raises(PlancanvasError, match="append-only"):
            sql(statement)
    assert sql("SELECT owner, reply FROM exchanges") == [("local", "reply")]


def test_a_newer_or_damaged_database_is_explained(reopen, sql, monkeypatch, tmp_path):
    reopen()
    sql("UPDATE alembic_version SET version_num = 'future'")
    with pytest.raises(PlancanvasError, match="newer Plancanvas"):
        reopen()
    (tmp_path / "plancanvas.db").write_bytes(b"not a database" * 100)
    monkeypatch.delenv("PLANCANVAS_DATABASE_URL", raising=False)
    monkeypatch.setenv("PLANCANVAS_HOME", str(tmp_path))
    with pytest.raises(PlancanvasError, match="not a database"):
        reopen()
