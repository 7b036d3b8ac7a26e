from pages.planning.compare import own_facts, twins_of
from plancanvas.domain.boards.changes import Proposal, RemoveStep
from plancanvas.domain.boards.commands import accepted
from plancanvas.domain.boards.diff import describe
from tests import offers

SHEET = "kind,name,city,price\nstay,Inn,Lisbon,50\nmeal,Tasca,Lisbon,10\nactivity,Castle,Lisbon,5\n"


def test_facts_that_differ_are_told_in_words():
    shared = {"profile": {"name": "Ana"}, "budget": {"amount": 900, "currency": "EUR"}}
    own = {
        "profile": {"name": "Ana", "budget_level": "tight"},
        "environment": {"days": {"2027-06-09": {"weather": "rain"}}},
        "budget": {"amount": 700, "currency": "EUR"},
    }
    assert list(own_facts(own, shared)) == ["a budget of 700 EUR", "budget level: tight", "Wed 9 Jun weather: rain"]
    assert list(own_facts(shared, shared)) == []


def test_an_offer_that_is_taken_several_times_is_told_apart_by_its_time():
    board = offers.planned(offers.brief(home=""), offers.catalog_of(SHEET))
    first, *later = (step for step in board.steps if step.label == "Tasca")
    removal = RemoveStep(step=first.id)
    assert later
    assert describe(board, removal).startswith("Remove “Tasca” on Tue 11 May")
    branch = accepted(board, Proposal(request="Less", changes=(removal,)))
    twins = twins_of(board, branch)
    assert first.id not in twins
    assert [twins[step.id].starts for step in later] == [step.starts for step in later]
