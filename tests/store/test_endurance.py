"""Kills, a full disk and a lost database lose nothing that was acknowledged."""

import os
import random
import signal
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import event

from plancanvas.domain.boards.board import Node
from plancanvas.domain.boards.commands import AddToPlan, Edit, Reject
from plancanvas.errors import PlancanvasError
from plancanvas.settings import Settings
from store import splices
from store.atlas import Atlas
from store.boards import Boards
from store.conflicts import Author
from store.database import Database
from tests.trips import HOTEL, ROOT, arguments, candidate, trip

ME = Author("me")

# For each line that it reads, it forks a process that edits for ever and says so after each edit.
EDITOR = """
import itertools, os, sys
from plancanvas.domain.boards.commands import Edit
from plancanvas.settings import Settings
from store.atlas import Atlas
from store.boards import Boards
from store.conflicts import Author
from store.database import Database

database = Database(Settings.load())
boards = Boards(database, Atlas(database))
boards.open(sys.argv[1])
database.engine.dispose()
for line in sys.stdin:
    if os.fork() == 0:
        print(os.getpid(), flush=True)
        for number in itertools.count(int(line)):
            boards.execute(sys.argv[1], Edit(sys.argv[2], "/city", f"Town {number}"), Author("doomed"))
            print(number, flush=True)
    os.wait()
    print("dead", flush=True)
"""


def test_a_hundred_kills_in_mid_edit_lose_no_acknowledged_command(reopen):
    board, chance, saved = reopen().create("Trip", trip()), random.Random(0), 0
    database = Database(Settings.load())
    atlas, command = Atlas(database), [sys.executable, "-c", EDITOR, board, HOTEL]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=ROOT) as editor:
        for _ in range(100):
            print(saved + 1, file=editor.stdin, flush=True)
            pid, acknowledged = int(editor.stdout.readline()), int(editor.stdout.readline())
            subprocess.run(["sleep", f"{chance.uniform(0, 0.03):.4f}"], check=True)
            os.kill(pid, signal.SIGKILL)
            for line in iter(editor.stdout.readline, "dead\n"):
                acknowledged = int(line.removesuffix("dead\n"))
                if line.endswith("dead\n"):
                    break
            with database.session(write=True):  # Waits for a commit that the server is still finishing.
                pass
            opened = Boards(database, atlas).open(board)
            saved = int(arguments(opened.board, HOTEL)["city"].split()[1])
            assert saved - acknowledged in (0, 1)
            assert opened.revision == saved
        editor.stdin.close()


def test_a_full_disk_gives_a_message_and_work_goes_on_once_there_is_room(backend, sql):
    database = Database(Settings.load())
    boards = Boards(database, Atlas(database))
    board = boards.create("Trip", trip())

    def no_room(connection, *_):
        connection.execute("PRAGMA max_page_count = 1")  # As low as it can be, which is the present size.

    if backend == "sqlite":
        event.listen(database.engine, "checkout", no_room)
    else:  # The error that PostgreSQL gives, at the moment of the commit.
        sql(
            "CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS "
            "$$ BEGIN RAISE disk_full USING MESSAGE = 'could not extend file: the disk is full'; END $$;"
            "CREATE CONSTRAINT TRIGGER full_disk AFTER INSERT ON changes INITIALLY DEFERRED FOR EACH ROW "
            "WHEN (NEW.revision > 3) EXECUTE FUNCTION full_disk()"
        )
    with pytest.raises(PlancanvasError, match="disk is full"):
        for number in range(1000):
            saved = boards.execute(board, Edit(HOTEL, "/city", f"Town {number}"), ME)
    assert boards.open(board).board == saved
    if backend == "sqlite":
        event.remove(database.engine, "checkout", no_room)
        database.engine.dispose()
    else:
        sql("DROP FUNCTION full_disk CASCADE")
    assert arguments(boards.execute(board, Edit(HOTEL, "/city", "Faro"), ME), HOTEL)["city"] == "Faro"


@pytest.mark.parametrize("backend", ["postgresql"], indirect=True)
def test_a_dropped_connection_and_a_crashed_database_give_a_message_then_recover(reopen, postgres):
    class Interrupted(Edit):
        def run(self, board):
            postgres.drop_connections()
            return super().run(board)

    boards = reopen()
    board = boards.create("Trip", trip())
    postgres.drop_connections()
    saved = boards.execute(board, Edit(HOTEL, "/guests", 3), ME)
    with pytest.raises(PlancanvasError, match="The database failed"):
        boards.execute(board, Interrupted(HOTEL, "/guests", 4), ME)
    postgres.stop()
    try:
        with pytest.raises(PlancanvasError, match="The database failed"):
            boards.open(board)
    finally:
        postgres.start()
    assert boards.open(board).board == reopen().open(board).board == saved


def test_replicas_that_start_at_once_migrate_safely(sql):
    code = (
        "from plancanvas.settings import Settings; from store.database import Database; "
        "print(flush=True); input(); Database(Settings.load())"
    )
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": ROOT, "bufsize": 0}
    replicas = [subprocess.Popen([sys.executable, "-c", code], **options) for _ in range(2)]
    for replica in replicas:
        replica.stdout.readline()
    for replica in replicas:
        replica.stdin.write(b"\n")
    assert [(replica.communicate(), replica.returncode)[1] for replica in replicas] == [0, 0]
    assert len(sql("SELECT * FROM alembic_version")) == 1


def test_history_grows_with_the_edits_and_not_with_the_board(reopen, sql):
    def stored(size):
        steps = [
            candidate("find_sights", city=f"Town {number}").step.changed(id=f"s{number}") for number in range(size)
        ]
        nodes = {
            step.id: Node(step=step, status="candidate" if at < 20 else "planned") for at, step in enumerate(steps)
        }
        boards, start = reopen(), replace(trip(), nodes=nodes, order=tuple(nodes)[20:], edits=())
        board = boards.create("Big", start)
        boards.execute(board, Edit("s20", "/city", "First"), ME)
        start = boards.open(board)
        for number in range(10):
            for command in (
                Edit(f"s{20 + number}", "/city", "Faro"),
                AddToPlan((f"s{number}",)),
                Reject((f"s{number + 10}",)),
            ):
                boards.execute(board, command, ME)
        ((size,),) = sql(f"SELECT SUM(LENGTH(parts)) FROM changes WHERE board = '{board}' AND revision > 1")
        for _ in range(30):
            boards.undo(board, ME)
        assert boards.open(board).board == start.board
        return size

    assert stored(1000) < 1.2 * stored(60)


PIECES = st.lists(st.sampled_from(['"a", ', '"bb", ', '{"c": 1}, ', "é" * 150, "}"]), max_size=40).map("".join)


@pytest.mark.parametrize("backend", ["sqlite"], indirect=True)
@given(PIECES, PIECES)
def test_a_recorded_change_replays_both_ways(old, new):
    change = splices.record(old, new)
    assert (splices.replayed(old, change, back=False), splices.replayed(new, change, back=True)) == (new, old)
