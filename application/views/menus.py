"""What the board's search box and its menus ask for."""

from collections import Counter

from application.library import names_of
from application.tab import Tab
from application.views.nodes import icon_of
from plancanvas.domain.values import wording
from plancanvas.retrieval.meaning import meant_by
from store.presets import Kind

_MOST_TOOLS = 40
_MOST_BRANCHES = 8


def search(tab: Tab, query: str) -> list[str]:
    return meant_by(tab.board, tab.index, wording.clip(query, 200))


def tools(tab: Tab, query: str) -> list[dict[str, str]]:
    """Those whose names hold the words, and then those that are nearest to them, or else to the goal."""
    catalog, words = tab.board.catalog, wording.clip(query, 200).casefold()
    named = [
        name for name, tool in catalog.items() if words and words in f"{name} {wording.tool_label(tool)}".casefold()
    ]
    near = tab.index.search(text, _MOST_TOOLS) if (text := words or tab.board.goal) else []
    found = dict.fromkeys([*named, *(name for name, _ in near)] or catalog)
    labels = {name: wording.tool_label(catalog[name]) for name in list(found)[:_MOST_TOOLS]}
    uses = Counter(labels.values())
    return [
        {"name": name, "label": f"{label} ({name})" if uses[label] > 1 else label, "icon": icon_of(catalog[name])}
        for name, label in labels.items()
    ]


def catalogs(tab: Tab) -> list[tuple[str, str, bool]]:
    """Each with its label, and whether the board has it."""
    library = tab.space.host(tab.id, "own").library
    labels = names_of(library, tab.board.sources) | names_of(library, tab.board.sources, offers=True)
    labels |= {own: f"{label} · trained search" for own, label in labels.items() if library.trainings.finder([own])}
    return [(shelf_id, label, shelf_id in tab.board.sources) for shelf_id, label in labels.items()]


def branches(tab: Tab) -> list[tuple[str, str]]:
    return [(row.id, row.name) for row in tab.space.boards.branches(tab.id)[:_MOST_BRANCHES]]


def guests(tab: Tab) -> list[tuple[str, str]]:
    return list(tab.space.sharing.guests(tab.id).items())


def presets(tab: Tab, kind: Kind) -> list[str]:
    return list(tab.space.presets.listing(kind))
