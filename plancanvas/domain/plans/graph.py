"""The links between a plan's steps: their order and their cycles."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import networkx as nx

from plancanvas.domain.plans.plan import Step


@dataclass(frozen=True)
class Link:
    """Feeds the output at `path` into `argument`, or into "for_each" or "when". With none, it only orders two steps."""

    source: str
    target: str
    argument: str | None = None
    path: str = ""


def links(steps: Iterable[Step]) -> Iterator[Link]:
    for step in steps:
        for pointer, reference in step.sources():
            yield Link(str(reference["$from"]), step.id, pointer, str(reference.get("path", "")))
        for source in step.after:
            yield Link(source, step.id)


def _graph(steps: Iterable[Step]) -> "nx.DiGraph[str]":
    needs = {step.id: step.needs() for step in steps}
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from(needs)
    graph.add_edges_from((source, target) for target, sources in needs.items() for source in sources if source in needs)
    return graph


def cycles(steps: Iterable[Step]) -> Iterator[list[str]]:
    """One closed path (a, b, a) from each knot of steps that wait for each other."""
    graph = _graph(steps)
    position = {name: index for index, name in enumerate(graph)}
    for knot in nx.strongly_connected_components(graph):
        first = min(knot, key=position.__getitem__)
        if len(knot) > 1 or graph.has_edge(first, first):
            following = next(name for name in graph.successors(first) if name in knot)
            yield [first, *nx.shortest_path(graph, following, first)]


def cycle_through(steps: Iterable[Step], new: Iterable[Link]) -> list[str]:
    """A closed path that uses one of the new links, or nothing."""
    graph = _graph(steps)
    for link in new:
        if link.source in graph and nx.has_path(graph, link.target, link.source):
            return [link.source, *nx.shortest_path(graph, link.target, link.source)]
    return []


def downstream(steps: Iterable[Step], name: str) -> set[str]:
    """The steps that wait for this one."""
    return nx.descendants(graph, name) if name in (graph := _graph(steps)) else set()


def in_order(steps: list[Step]) -> list[Step]:
    """Each step after those that it needs, and otherwise as given."""
    by_id = {step.id: step for step in steps}
    position = {name: index for index, name in enumerate(by_id)}
    try:
        return [by_id[name] for name in nx.lexicographical_topological_sort(_graph(steps), key=position.__getitem__)]
    except nx.NetworkXUnfeasible:
        return steps


def joined_by_data(steps: list[Step]) -> list[set[str]]:
    """The plan's parts, between which no output passes."""
    return list(nx.weakly_connected_components(_graph(step.changed(after=()) for step in steps)))


def levels(steps: Iterable[Step]) -> dict[str, int]:
    """Each step's column in a left-to-right drawing."""
    knots = nx.condensation(_graph(steps))
    return {
        name: level
        for level, generation in enumerate(nx.topological_generations(knots))
        for knot in generation
        for name in knots.nodes[knot]["members"]
    }
