import pytest

from plancanvas.settings import Settings
from store.atlas import Atlas
from store.boards import Boards
from store.database import Database


@pytest.fixture
def reopen():
    """Opens the store as a new process would."""

    def open_store():
        database = Database(Settings.load())
        return Boards(database, Atlas(database))

    return open_store
