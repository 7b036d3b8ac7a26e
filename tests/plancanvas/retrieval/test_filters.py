import pytest

from plancanvas.retrieval.filters import Filter, matching
from tests.trips import BUSINESS, HOTEL, TOUR, TRAIN, trip


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        (Filter("BUSINESS lisbón"), {BUSINESS}),
        (Filter("somewhere to sleep"), set()),
        (Filter("somewhere to sleep", by_meaning=True), {HOTEL}),
        (Filter("quantum chromodynamics", by_meaning=True), set()),
        (Filter(tools=("search_tours",)), {TOUR}),
        (Filter(categories=("Getting there",), statuses=("candidate",)), {BUSINESS, TRAIN}),
    ],
)
def test_a_filter_matches_just_these(index, wanted, found):
    assert matching(trip(), index, wanted) == found
