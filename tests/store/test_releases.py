"""What users stored with a release opens, whole, in this one. The fixtures are never changed, only added to."""

import gzip
import json
import time

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlmodel import SQLModel

import plancanvas
from application.audits import last_audit
from application.service import Service
from application.versions import approved_text
from application.workspace import Workspace
from plancanvas.exports.board_file import board_text
from plancanvas.settings import Settings
from store.approvals import Approvals
from store.atlas import Atlas
from store.conflicts import Author
from store.database import Database, User
from store.runs import StoredJournal
from store.transfer import restore
from tests.trips import ROOT

FIXTURES = ROOT / "tests" / "fixtures"


def install(name):
    """As the home's own database or, on PostgreSQL, moved there from it."""
    settings = Settings.load()
    settings.home.mkdir()
    settings.database_file.write_bytes(gzip.decompress((FIXTURES / f"{name}.db.gz").read_bytes()))
    if settings.database_url.get_secret_value():
        restore(settings.database_file, Database(settings))


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("plan-*.json")), ids=lambda path: path.name)
def test_a_released_plan_is_still_approved_and_writes_back_the_same(path):
    plan = plancanvas.read_plan(path)
    assert plan.approval is not None
    assert plancanvas.validate(plan) == []
    assert plancanvas.plan_json(plan) == path.read_text(encoding="utf-8")


def test_the_first_database_opens_with_its_board_map_and_history(reopen):
    install("database-1")
    boards = reopen()
    (row,) = [row for row in boards.listing() if not row.deleted_at]
    board = boards.open(row.id).board
    assert board.plan.to_json() == json.loads((FIXTURES / "plan-1.json").read_text(encoding="utf-8"))
    assert {node.status for node in board.nodes.values()} == {"candidate", "planned", "rejected"}
    assert board.proposal.changes
    approvals = Approvals(Database(Settings.load()))
    assert approvals.plan(row.id, approvals.versions(row.id)[0])[0] == board.plan
    assert list(Atlas(Database(Settings.load())).land(board.land).tools) == list(board.catalog)
    undone = 0
    while boards.open(row.id).undo:
        boards.undo(row.id, Author("test"))
        undone += 1
    assert not boards.open(row.id).board.nodes
    for _ in range(undone):
        boards.redo(row.id, Author("test"))
    assert boards.open(row.id).board == board


def test_the_database_with_catalogs_branches_and_runs_opens():
    install("database-4")
    space = Workspace(Service(Settings.load()), User())
    boards = {row.name[:9]: space.boards.open(row.id) for row in space.boards.listing() if not row.deleted_at}
    trip, flight = boards["Four days"], boards["Fly to Li"]
    assert (
        json.loads(board_text(trip.name, trip.board))["plan"]
        == json.loads((FIXTURES / "board-1.json").read_bytes())["plan"]
    )
    assert [row.id for row in space.boards.branches(trip.id)] == [boards["What if 1"].id]
    assert space.library.callable_tools(flight.board)["book"].http.path == "/bookings"
    assert StoredJournal.of_board(space.database, flight.id).results()["book"].output == {"code": "K7"}
    assert list(space.presets.listing("profile")) == ["Ana"]


def test_the_teams_database_opens_with_its_shares_comments_history_and_evaluation():
    install("database-5")
    service = Service(Settings.load())
    ana, ben = (Workspace(service, User(f"{name}@example.com")) for name in ("ana", "ben"))
    ((row, role),) = ben.sharing.shared_with_me()
    board = ben.boards.open(row.id).board
    assert (role, plancanvas.plan_json(board.plan)) == (
        "approve",
        (FIXTURES / "plan-2.json").read_text(encoding="utf-8"),
    )
    assert approved_text(ben, row.id, None, "json") == plancanvas.plan_json(board.plan)
    assert [comment.text for comment in ana.sharing.comments(row.id)] == ["I counted 40."]
    assert ana.evaluations.lines(ana.evaluations.listing()[0].id)[0]["scores"] == {"no_call": 1}
    for travel, nodes in ((ben.boards.undo, {}), (ben.boards.redo, board.nodes)):
        for _ in range(6):
            travel(row.id, Author("test"))
        assert ana.boards.open(row.id).board.nodes == nodes
    assert ana.boards.open(row.id).board == board


def test_the_database_with_a_workflow_a_token_reviews_and_an_audit_opens(index):
    install("database-8")
    ana = Workspace(Service(Settings.load()), User("ana@example.com"))
    (workflow,) = [row for row in ana.boards.listing() if row.name == "Close every stale issue"]
    written = json.loads((FIXTURES / "board-2.json").read_bytes())["plan"]
    assert json.loads(approved_text(ana, workflow.id, None, "json")) == written
    ((waiting, program),) = ana.reviews.waiting()
    assert (program, ana.reviews.of(waiting.id).note) == ("Nightly", "Economy, I assumed.")
    assert [(token.name, token.scope) for token in ana.tokens.listing()] == [("Nightly", "edit")]
    (office,) = [name for name, row in ana.library.shelf.listing().items() if row.name == "Office"]
    job = last_audit(ana, office)
    while job.running:
        time.sleep(0.02)
    assert (job.error, job.result.to_json()["score"]) == ("", 93.8)


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("board-*.json")), ids=lambda path: path.name)
def test_a_released_board_file_opens_whole(path):
    space, written = Workspace(Service(Settings.load()), User()), json.loads(path.read_bytes())
    opened = space.boards.open(space.import_file(written, ["travel"], path.name))
    again = json.loads(board_text(opened.name, opened.board))
    assert [node["step"] for node in again["nodes"]] == [node["step"] for node in written["nodes"]]
    assert all(again.get(key) == written.get(key) for key in ("name", "plan", "policy", "proposal", "rejected"))


def test_the_migrations_make_the_tables_that_the_code_expects():
    with Database(Settings.load()).engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []
