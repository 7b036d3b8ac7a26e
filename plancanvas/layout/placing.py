"""Gives each new node a place on the land, by its meaning. A node that has a place is never moved."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from plancanvas.domain.board import Board, Point
from plancanvas.domain.commands import Command
from plancanvas.domain.plan import Step
from plancanvas.domain.tool import Catalog
from plancanvas.layout.land import Land
from plancanvas.layout.projection import MOST_SPREAD, Points
from plancanvas.models.embeddings import Embedder, Vectors

_NODE_ROOM = 46.0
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
        tools = self.land.points if len(self.land.points) <= MOST_SPREAD else ()  # A dense land has no gaps to find.
        taken = np.array([*tools, *(node.at for node in nodes.values() if node.at is not None)]).reshape(-1, 2)
        for name in waiting:
            at = _free_spot(self._wanted(nodes[name].step, board.label(name)), taken)
            taken = np.vstack([taken, at])
            nodes[name] = nodes[name].changed(at=at)
        return replace(board, nodes=nodes)

    def _wanted(self, step: Step, title: str) -> Points:
        """Beside its tool, on the side of the other tools that its title is most like."""
        likeness = self.vectors @ self.embedder.embed([title])[0]
        rows = np.argpartition(-likeness, min(_NEIGHBOURS, len(likeness) - 1))[:_NEIGHBOURS]
        middle: Points = np.average(self.land.points[rows], axis=0, weights=np.exp(8 * likeness[rows]))
        if step.tool not in self.land.tools:
            return middle
        home = np.array(self.land.tools[step.tool])
        lean: Points = home + (middle - home) * min(
            1.0, _NODE_ROOM / 2 / max(float(np.linalg.norm(middle - home)), 1e-9)
        )
        return lean


def _free_spot(wanted: Points, taken: Points) -> Point:
    spiral = (
        wanted + 9 * math.sqrt(turn) * np.array([math.cos(turn * _GOLDEN_ANGLE), math.sin(turn * _GOLDEN_ANGLE)])
        for turn in count()
    )
    spot = next(spot for spot in spiral if np.linalg.norm(taken - spot, axis=1).min(initial=np.inf) >= _NODE_ROOM)
    return round(float(spot[0]), 1), round(float(spot[1]), 1)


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
