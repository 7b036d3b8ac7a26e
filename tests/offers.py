"""Boards over the sample offers, and over small sheets of a test's own."""

import functools
from datetime import date

import plancanvas
from plancanvas.catalog.loading import travel_catalog
from plancanvas.catalog.offer_sheets import read_offers
from plancanvas.checks.boards import findings_of
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import accepted
from plancanvas.domain.plans.brief import Brief, Group, Stop, Trip, brief_of
from plancanvas.domain.tools.tool import Catalog
from plancanvas.domain.trips.terms import Taste, Terms
from plancanvas.itinerary.proposing import solved

TUESDAY = date(2027, 5, 11)


@functools.cache
def sample():
    return plancanvas.load_catalog(inventories=["sample"])


def catalog_of(sheet):
    read = read_offers({"offers.csv": sheet.encode() if isinstance(sheet, str) else sheet})
    assert not read.report.of("failed") + read.report.of("skipped"), read.report
    return Catalog(travel_catalog().values(), read.inventory)


def taste(stance, kind, *tags, **more):
    return Taste(said=f"{stance} {' '.join(tags) or kind}", stance=stance, kind=kind, tags=tags, **more)


def brief(*tastes, stops=(("Lisbon", 3),), home="Berlin", people=2, first_day=TUESDAY, **terms):
    trip = Trip(
        groups=(Group(place=home),) if home else (),
        people=people,
        first_day=first_day,
        stops=tuple(Stop(city=city, nights=nights) for city, nights in stops),
    )
    return Brief(trip=trip, terms=Terms(tastes=tastes, **terms))


def proposed(asked=None, catalog=None, budget=None, **more):
    board = Board.new("A trip", catalog or sample())
    return board, solved(
        board, asked or brief(), "Draft", budget=budget and {"amount": budget, "currency": "EUR"}, **more
    )


def planned(asked=None, catalog=None, budget=None, **more):
    return accepted(*proposed(asked, catalog, budget, **more))


def again(board, *tastes, budget=None, **terms):
    old = brief_of(board.head)
    new = old.changed(terms=old.terms.model_copy(update={"tastes": old.terms.tastes + tastes} | terms))
    return accepted(
        board, solved(board, new, "Edit", budget=budget and {"amount": budget, "currency": "EUR"}, fills=False)
    )


def of_kind(board, kind, day=""):
    return [step for step in board.steps if step.offered.kind == kind and day in step.starts[:10]]


def total(board):
    return sum(step.price.amount for step in board.steps if step.price)


def findings(board):
    return [(own.code, own.message) for own in findings_of(board)]
