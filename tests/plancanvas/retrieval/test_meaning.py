import pytest

from plancanvas.retrieval.meaning import meant_by
from tests.trips import HOTEL, trip


@pytest.mark.parametrize(
    ("query", "found"), [("somewhere to sleep", [HOTEL]), ("quantum chromodynamics", []), (" ", [])]
)
def test_a_search_by_meaning_finds_just_these(index, query, found):
    assert meant_by(trip(), index, query) == found
