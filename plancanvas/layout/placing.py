"""Gives each new node a place on the land, by its meaning. A node that has a place is never moved."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import count, product

import numpy as np

from plancanvas.domain.boards.board import Board, Point
from plancanvas.domain.boards.changes import call_key
from plancanvas.domain.boards.commands import Command
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.tool import Catalog
from plancanvas.layout.land import Land
from plancanvas.layout.projection import MOST_SPREAD, Points
from plancanvas.models.embeddings import Embedder, Vectors

_NODE_ROOM, _WITH_LABEL = 46.0, 64.0
_FEW = 80
_NEIGHBOURS = 10
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


@dataclass(frozen=True)
class Placer:
    land: Land
    vectors: Vectors
    """The tools' vectors, in the land's order."""
    embedder: Embedder

    def place(self, board: Board) -> Board:
        waiting = [name for name, node in board.nodes.items() if node.at is None]
        if not waiting:
            return board
        nodes = dict(board.nodes)
        has_gaps = (
            len(self.land.points) <= MOST_SPREAD and not board.catalog.inventory
        )  # An offer lies on its own spot.
        tools = self.land.points if has_gaps else ()
        placed = (node.at for node in nodes.values() if node.at is not None)
        ground = _Ground(map(tuple, tools), placed, _WITH_LABEL if len(nodes) <= _FEW else _NODE_ROOM)
        offers = (nodes[name].step.offered for name in waiting)
        titles = self.embedder.embed(
            [own.text if own else board.label(name) for name, own in zip(waiting, offers, strict=True)]
        )
        for name, title in zip(waiting, titles, strict=True):
            nodes[name] = nodes[name].changed(at=ground.claim(self._wanted(nodes[name].step, title)))
        return replace(board, nodes=nodes)

    def _wanted(self, step: Step, title: Vectors) -> Points:
        """Beside its tool, on the side of the other tools that its title is most like."""
        if (own := self.land.tools.get(call_key(step)) if step.offered else None) is not None:
            return np.array(own)
        likeness = self.vectors @ title
        rows = np.argpartition(-likeness, min(_NEIGHBOURS, len(likeness) - 1))[:_NEIGHBOURS]
        middle: Points = np.average(self.land.points[rows], axis=0, weights=np.exp(8 * likeness[rows]))
        if step.tool not in self.land.tools:
            return middle
        home = np.array(self.land.tools[step.tool])
        lean: Points = home + (middle - home) * min(
            1.0, _NODE_ROOM / 2 / max(float(np.linalg.norm(middle - home)), 1e-9)
        )
        return lean


class _Ground:
    """The places that are taken, in squares, so that a search looks only at its neighbours."""

    def __init__(self, tools: Iterable[Point], nodes: Iterable[Point], room: float) -> None:
        self._room = room
        self._squares: dict[Point, list[tuple[Point, float]]] = defaultdict(list)
        self._searched: dict[Point, int] = {}
        """How far the spiral from each square is known to be full."""
        for points, own in ((tools, _NODE_ROOM), (nodes, room)):
            for point in points:
                self._squares[self._square(*point)].append((point, own))

    def claim(self, wanted: Points) -> Point:
        x, y = map(float, wanted)
        for turn in count(self._searched.get(self._square(x, y), 0)):
            reach, angle = 9 * math.sqrt(turn), turn * _GOLDEN_ANGLE
            spot = round(x + reach * math.cos(angle), 1), round(y + reach * math.sin(angle), 1)
            column, row = self._square(*spot)
            around = product((column, column - 1, column + 1), (row, row - 1, row + 1))
            if all(math.dist(spot, other) >= own for square in around for other, own in self._squares.get(square, ())):
                break
        self._searched[self._square(x, y)] = turn
        self._squares[column, row].append((spot, self._room))
        return spot

    def _square(self, x: float, y: float) -> Point:
        return x // self._room, y // self._room


@dataclass(frozen=True)
class Placed:
    """A command, followed by the placing of whatever it added."""

    command: Command
    placer: Callable[[Catalog, str], Placer]
    """Gives the placer for a catalog and the id of a land."""

    @property
    def label(self) -> str:
        return self.command.label

    def run(self, board: Board) -> Board:
        board = self.command.run(board)
        return self.placer(board.catalog, board.land).place(board)
