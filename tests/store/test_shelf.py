import pytest

from application.service import Service
from application.workspace import Workspace
from plancanvas.catalog.importing import Imported
from plancanvas.catalog.report import Report
from plancanvas.checks.approval import Approve
from plancanvas.checks.validate import validate
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import AcceptDrift, AddTool, AddToPlan, Edit, Retool
from plancanvas.domain.tools.tool import Catalog, Use
from plancanvas.settings import Settings
from store.conflicts import Author
from store.database import User
from store.shelf import edits_of
from tests.specs import OFFICE, imported, openapi

ME = Author("me")


@pytest.fixture
def space():
    made = Workspace(Service(Settings.load()), User())
    made.library.shelf.put("Office", Imported(OFFICE, Report()), "office")
    return made


def planned(space, goal, tool, *commands):
    catalog, sources = space.library.chosen(["office"])
    board_id = space.create(Board.new(goal, catalog), sources, goal)
    for command in (AddTool(tool), AddToPlan((f"{tool}_1",)), *commands):
        space.execute(board_id, command, ME)
    return board_id


def test_an_edited_description_outlasts_a_newer_version(space):
    shelf = space.library.shelf
    shelf.describe("office", "zx9", "Shows payslips.")
    shelf.put("ignored", Imported(Catalog(list(OFFICE.values())[1:]), Report()), "office")
    catalog, _ = Workspace(Service(Settings.load()), User()).library.chosen(["office"])
    assert (len(catalog), catalog["zx9"].description, shelf.get("office").name) == (7, "Shows payslips.", "Office")
    shelf.describe("office", "zx9", None)
    assert edits_of(shelf.get("office")) == {}


def test_a_board_keeps_its_tools_until_it_is_updated_and_undo_brings_them_back(space):
    board_id = planned(space, "Pay", "zx9", Approve("Ana"))
    before = space.boards.open(board_id).board
    space.library.shelf.describe("office", "zx9", "Shows payslips.")
    assert space.library.outdated(before)
    updated = space.execute(board_id, space.library.change_of(before, ["office"], lambda *_: None), ME)
    assert [finding.code for finding in validate(updated.plan, updated.catalog)] == ["drift"]
    assert (updated.nodes, space.library.outdated(updated)) == (before.nodes, False)
    accepted = space.execute(board_id, AcceptDrift(), ME)
    assert (validate(accepted.plan, accepted.catalog), accepted.head.approval) == ([], None)
    for _ in range(2):
        space.boards.undo(board_id, ME)
    assert Workspace(Service(Settings.load()), User()).boards.open(board_id).board == before


def test_an_approved_plan_teaches_the_search_of_its_own_catalog(space):
    def best():
        return space.library.index(OFFICE, ["office"]).search("Show my payslip", 1)[0][0]

    assert best() != "zx9"
    planned(space, "Where is my payslip for May", "zx9", Approve("Ana"))
    assert best() == "zx9"
    assert space.library.usage.sources(["travel"]) == ()


def test_a_look_alike_takes_a_steps_place_with_the_values_that_fit(space):
    commands = (Edit("get_invoice_1", "/number", "A7"), Retool("get_invoice_1", "fetch_invoice"))
    (step,) = space.boards.open(planned(space, "Bill", "get_invoice", *commands)).board.steps
    assert (step.tool, step.arguments["number"], [at for at, _ in step.questions()]) == (
        "fetch_invoice",
        "A7",
        ["/year"],
    )


def test_usage_stays_with_its_operation_through_a_clash_and_a_new_title(space):
    spec = openapi({path: {"get": {"operationId": "list"}} for path in ("/users", "/orders")})
    old, new = (imported(api__json=spec | {"info": {"title": title}}).catalog for title in ("A", "A v2"))
    uses = [Use("My purchases", (list(old)[1],))]
    space.library.usage.put("api", "file", "File", uses, old)
    assert space.library.usage.uses(["api"], new) == uses


def test_a_board_is_listed_as_approved_until_its_approval_is_undone(space):
    boards = [planned(space, "Pay", "zx9", Approve("Ana")), planned(space, "Pay again", "zx9")]
    assert space.boards.approved_among(boards) == {boards[0]}
    space.boards.undo(boards[0], ME)
    assert space.boards.approved_among(boards) == set()
