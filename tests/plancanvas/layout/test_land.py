import threading
from itertools import combinations
from math import dist

import numpy as np
import pytest
from sklearn.manifold import trustworthiness

from plancanvas.domain.boards.commands import AddCandidates
from plancanvas.domain.tools.tool import Catalog, Tool
from plancanvas.layout.land import fitted_land, provisional_land
from plancanvas.layout.naming import Namer
from plancanvas.layout.placing import Placer
from tests.trips import after, candidate, trip


def test_umap_keeps_neighbours_together_and_names_the_regions(index, tmp_path):
    land = fitted_land(index.catalog, index.vectors, tmp_path, threading.Event())
    assert trustworthiness(index.vectors, land.points, n_neighbors=4) > 0.7
    assert {"Food", "Stays"} <= {region.name for region in land.regions}


@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_tiny_catalog_of_twins_still_has_a_map(index, tmp_path, count):
    catalog = Catalog(Tool(name=f"ping_{number}", description="Ping a host") for number in range(count))
    land = fitted_land(catalog, index.embedder.embed(["ping"] * count), tmp_path, threading.Event())
    assert np.isfinite(land.points).all()
    assert len(set(land.tools.values())) == count
    assert "ping" in land.regions[0].name.lower()


def test_new_nodes_land_apart_beside_their_tool_and_move_no_other(index):
    placer = Placer(provisional_land(index.catalog, index.vectors), index.vectors, index.embedder)
    before = placer.place(trip())
    more = tuple(candidate("search_tours", city=f"Town {number}") for number in range(6))
    board = placer.place(after(before, AddCandidates(more)))
    assert all(board.nodes[name].at == node.at for name, node in before.nodes.items())
    assert min(dist(one.at, other.at) for one, other in combinations(board.nodes.values(), 2)) > 40
    assert all(dist(node.at, placer.land.tools[node.step.tool]) < 150 for node in board.nodes.values())


def test_a_region_is_called_by_its_tools_names_before_their_descriptions():
    tools = [Tool(name=name, description="Returns additional records " * 9) for name in ("getAlerts", "getRadar")]
    assert Namer(tools).patches(np.zeros((2, 2)), [0, 1], 1) == {"Alerts · radar": [0, 1]}
