import threading

from plancanvas.domain.boards.commands import Edit
from plancanvas.settings import Settings
from store.atlas import Atlas
from store.boards import Boards
from store.conflicts import Author
from store.database import Database
from tests.trips import HOTEL, trip


def test_a_watcher_hears_of_its_own_board_and_on_postgresql_from_any_replica(backend):
    here = Database(Settings.load())
    there = Database(Settings.load()) if backend == "postgresql" else here
    boards, heard, other = Boards(there, Atlas(there)), threading.Event(), threading.Event()
    board = boards.create("Trip", trip())
    with here.signals.watching(board, heard.set), here.signals.watching("another", other.set):
        boards.open(board)
        assert not heard.wait(0.1)
        for guests in range(3, 50):  # The first may come before the replica listens.
            boards.execute(board, Edit(HOTEL, "/guests", guests), Author("tab"))
            if heard.wait(0.2):
                break
    assert (heard.is_set(), other.is_set()) == (True, False)
