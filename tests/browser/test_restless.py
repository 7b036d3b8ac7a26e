"""The board never edits itself, however fast someone looks around on a slow machine."""

from tests.browser.restless import fidget
from tests.trips import FLIGHT, HOTEL


def test_500_random_clicks_and_undos_store_exactly_what_was_meant(board, app):
    board.draft()
    meant, stored = fidget(board, app.home, {HOTEL: ("city", "City"), FLIGHT: ("origin", "From")})
    assert stored == meant
    assert meant[0] > 20


def test_a_redo_before_the_undo_is_drawn_is_not_lost(board):
    board.draft()
    revision = board.read("store.parts.head.revision")
    board.read("['Undo', 'Redo'].map((name) => document.querySelector(`[aria-label=${name}]`).click())")
    board.until(f"store.parts.head.revision === {revision + 2} && store.parts.plan.order.length === 6")
