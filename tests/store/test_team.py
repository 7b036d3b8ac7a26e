import pytest

from plancanvas.catalog.importing import Imported
from plancanvas.catalog.report import Report
from plancanvas.checks.approval import Approve
from plancanvas.checks.boards import SetPolicy
from plancanvas.domain.boards.commands import AddTool, Edit, TakeOut
from plancanvas.domain.boards.trip_commands import SetContext, SetFact, SetOptions
from plancanvas.errors import PlancanvasError, Refused
from plancanvas.models.chat import Exchange
from store.access import NoBoard
from store.activity import Activity
from store.conflicts import Author, Stale
from store.exchanges import exchange_log, spending
from store.memory import StoredMemory
from tests.specs import OFFICE
from tests.trips import FLIGHT, HOTEL, arguments, trip

ANY = Author("tab")
EDIT = Edit(HOTEL, "/guests", 3)


@pytest.fixture
def board(team):
    made = team("Ana").create(trip(), team("Ana").library.chosen(["travel"])[1], "Trip")
    for name, role in (("Vic", "view"), ("Edda", "edit"), ("Abe", "approve")):
        team("Ana").sharing.share(made, f" {name}@Example.com", role)
    return made


def deeds(space, board):
    return {
        "view": [
            lambda: space.boards.open(board),
            lambda: space.boards.branches(board),
            lambda: space.sharing.comment(board, HOTEL, "Too far out?"),
            lambda: space.sharing.comments(board),
            lambda: spending(space.database, board),
        ],
        "edit": [
            lambda: space.execute(board, EDIT, ANY),
            lambda: space.execute(board, AddTool("get_weather"), ANY),
            lambda: space.boards.undo(board, ANY),
            lambda: space.host(board, "edit"),
        ],
        "approve": [lambda: space.execute(board, Approve(space.user.signature), ANY)],
        "own": [
            lambda: space.execute(board, SetPolicy("when effect=write => allow"), ANY),
            lambda: space.sharing.share(board, "new@example.com", "edit"),
            lambda: space.sharing.guests(board),
            lambda: space.boards.rename(board, "Mine"),
            lambda: space.boards.duplicate(board),
            lambda: space.boards.branch(board),
            lambda: space.boards.set_deleted(board, True),
        ],
    }


@pytest.mark.parametrize(("name", "levels"), [("Olga", 0), ("Vic", 1), ("Edda", 2), ("Abe", 3), ("Ana", 4)])
def test_each_role_can_do_just_its_part_and_a_stranger_nothing(team, board, name, levels):
    for level, group in enumerate(deeds(team(name), board).values()):
        for deed in group:
            if level < levels:
                deed()
            else:
                with pytest.raises(Refused if levels else NoBoard):
                    deed()


def test_an_approval_carries_the_signed_in_name_and_no_other(team, board):
    with pytest.raises(Refused, match="signed in"):
        team("Abe").execute(board, Approve("Ana (ana@example.com)"), ANY)
    approved = team("Abe").execute(board, Approve(team("Abe").user.signature), ANY)
    assert approved.plan.approval.by == "Abe (abe@example.com)"
    assert [case["id"] for case in team("Vic").approved_cases()] == [board]
    assert team("Olga").approved_cases() == []
    imported = team("Vic").import_file(approved.plan.to_json(), ["travel"], "plan.json")
    assert team("Vic").boards.open(imported).board.plan.approval is None


def test_taking_a_share_away_or_deleting_the_board_shuts_guests_out_at_once(team, board):
    guest = team("Edda")
    known = guest.boards.open(board)
    assert [(row.id, role) for row, role in guest.sharing.shared_with_me()] == [(board, "edit")]
    team("Ana").sharing.share(board, "edda@example.com", None)
    with pytest.raises(NoBoard):
        guest.boards.open(board, known)
    team("Ana").boards.set_deleted(board, True)
    with pytest.raises(NoBoard):
        team("Vic").boards.open(board)
    assert guest.sharing.shared_with_me() == team("Vic").sharing.shared_with_me() == []


def test_everything_else_is_its_owners_alone(team):
    def holdings(space):
        return [
            list(space.library.shelf.listing().keys() - {"travel", "offers-sample"}),
            space.presets.listing("profile"),
            StoredMemory(space.database).recall("key"),
            space.library.usage.sources(["travel"]),
            Activity(space.database).exchanges(5),
            space.evaluations.listing(),
            space.jobs.of("audit"),
            space.boards.listing(),
        ]

    ana = team("Ana")
    ana.library.shelf.put("Office", Imported(OFFICE, Report()))
    ana.presets.put("profile", "Me", "{}")
    StoredMemory(ana.database).keep("key", "a reply")
    ana.execute(ana.create(trip(), ana.library.chosen(["travel"])[1], "Trip"), Approve(ana.user.signature), ANY)
    exchange_log(ana.database)(Exchange("test", "m", "hash", "a\0reply", "value", 1, 2, 0.5))
    run = ana.evaluations.begin("cases", OFFICE)
    ana.jobs.start("audit", "Auditing", lambda _: None)
    assert all(holdings(ana))
    assert not any(holdings(team("Olga")))
    with pytest.raises(PlancanvasError, match="no such"):
        team("Olga").evaluations.lines(run)


def test_only_an_operator_allows_hosts_and_they_hold_for_all(team):
    with pytest.raises(Refused, match="operator"):
        team("Ana").hosts.allow(["api.example.com"])
    team("Olga").hosts.allow(["api.example.com"])
    with pytest.raises(Refused, match="operator"):
        team("Ana").hosts.forbid("api.example.com")
    assert team("Ana").hosts.listing() == ["api.example.com"]


def test_comments_leave_an_approval_standing_and_are_withdrawn_by_their_writer_or_the_owner(team, board):
    team("Ana").execute(board, Approve(team("Ana").user.signature), ANY)
    for name in ("Vic", "Edda"):
        team(name).sharing.comment(board, HOTEL, f"From {name}")
    first, second = team("Ana").sharing.comments(board)
    team("Edda").sharing.withdraw(board, first.id)
    team("Ana").sharing.withdraw(board, second.id)
    assert [(one.name, one.step, one.text) for one in team("Abe").sharing.comments(board)] == [
        ("Vic", HOTEL, "From Vic")
    ]
    assert team("Vic").boards.open(board).board.plan.approval


@pytest.mark.parametrize(
    ("first", "second", "clash"),
    [
        (EDIT, Edit(HOTEL, "/city", "Porto"), None),
        (EDIT, Edit(FLIGHT, "/cabin", "first"), None),
        (SetContext({"profile": {"age": 30}}), SetContext({"environment": {"weather": "rain"}}), None),
        (EDIT, Edit(HOTEL, "/guests", 4), "Theirs: 3. Yours: 4"),
        (TakeOut((HOTEL,)), Edit(HOTEL, "/guests", 4), None),
        (SetContext({"profile": {"age": 30}}), SetContext({"profile": {"diet": "vegan"}}), "the context"),
        (SetOptions({"token_cap": 5}), SetOptions({"thrift": 0.5}), None),
        (SetOptions({"thrift": 0.1}), SetOptions({"thrift": 0.5}), "Thrift of the board"),
    ],
)
def test_edits_to_different_things_both_land_and_to_the_same_thing_wait_for_a_choice(team, board, first, second, clash):
    seen = team("Edda").boards.open(board)
    late = Author("late tab", seen.revision, seen.board)
    theirs = team("Ana").execute(board, first, ANY)
    if clash:
        with pytest.raises(Stale, match=clash):
            team("Edda").execute(board, second, late)
        assert team("Ana").boards.open(board).board == theirs
    both = team("Edda").execute(board, second, Author("late tab") if clash else late)
    assert both == second.run(theirs) or arguments(both, HOTEL) == arguments(second.run(theirs), HOTEL)
    team("Edda").boards.undo(board, ANY)
    assert team("Ana").boards.open(board).board == theirs


def test_undoing_someone_elses_change_is_asked_about(team, board):
    team("Ana").execute(board, EDIT, ANY)
    with pytest.raises(Stale, match=r"ana@example\.com"):
        team("Edda").boards.undo(board, Author("tab", team("Edda").boards.open(board).revision))


def test_two_facts_of_one_profile_both_land(team, board):
    seen = team("Edda").boards.open(board)
    team("Ana").execute(board, SetContext({"profile": {"age": 30}}), ANY)
    late = SetFact("profile", "diet", "vegan")
    both = team("Edda").execute(board, late, Author("late tab", seen.revision, seen.board))
    assert both.head.context["profile"] == {"age": 30, "diet": "vegan"}


def test_an_editor_cannot_bring_back_an_approval_or_undo_the_owners_rules(team, board):
    team("Ana").execute(board, SetPolicy("when tool=add_note => reject"), ANY)
    team("Abe").execute(board, Approve(team("Abe").user.signature), ANY)
    team("Abe").boards.undo(board, ANY)
    for travel, refusal in ((team("Edda").boards.redo, "took that approval back"), (team("Edda").boards.undo, "owner")):
        with pytest.raises(Refused, match=refusal):
            travel(board, ANY)


def test_a_new_node_does_not_inherit_the_comments_on_one_that_was_undone(team, board):
    ana = team("Ana")
    name = list(ana.execute(board, AddTool("get_weather"), ANY).nodes)[-1]
    ana.sharing.comment(board, name, "Not this one")
    ana.boards.undo(board, ANY)
    assert name in ana.execute(board, AddTool("get_weather"), ANY).nodes
    assert ana.sharing.comments(board) == []
