"""The board never edits itself, however fast someone looks around on a slow machine."""

from tests.browser.restless import fidget
from tests.trips import FLIGHT, HOTEL


def test_500_random_clicks_and_undos_store_exactly_what_was_meant(board, app):
    board.draft()
    meant, stored = fidget(board, app.home, {HOTEL: ("city", "City"), FLIGHT: ("origin", "From")})
    assert stored == meant
    assert meant[0] > 20
