"""Finds the tool that looks up a key which the goal does not give."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from plancanvas.domain.tools.arguments import reference_fault, reference_to
from plancanvas.domain.tools.tool import Catalog, Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.values.schemas import Schema
from plancanvas.domain.workflows.lists import field_for
from plancanvas.domain.workflows.paging import lists_in
from plancanvas.domain.workflows.selections import Selection, expression_at, spellings_of
from plancanvas.planner.guard.linking import is_other_key, subject_of
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.text import terms, words

_MOST_CONSIDERED = 40
_TELLING = 2
_NAMES = ("name", "title", "display_name", "displayName", "label", "hostname")
_LOOKING = {"get", "list", "search", "find", "lookup", "query"}
_BY_NAME = ("name", "query", "q", "search", "keyword", "keywords", "title", "term")


@dataclass(frozen=True)
class Lookup:
    tool: Tool
    path: str
    """To the key, in its output."""
    by_name: str
    """Its argument for a name, if it has one."""

    @property
    def takes_the_first(self) -> bool:
        return "0" in pointers.split(self.path)

    @property
    def listing(self) -> str:
        return _around_the_item(self.path)[0]

    @property
    def field(self) -> str:
        return _around_the_item(self.path)[1]

    @property
    def item(self) -> Schema:
        return self.tool.outputs.at(f"{self.listing}/0") or Schema.of({})


def _around_the_item(path: str) -> tuple[str, str]:
    """The pointer to the first list on a path, and the one within its item."""
    listing, _, rest = f"{path}/".partition("/0/")
    return listing, f"/{rest}"[:-1]


def collections_of(catalog: Catalog, taker: Tool, name: str) -> list[Lookup]:
    """The tools that list the very things whose key an argument takes, by their addresses or their names."""
    subject, found = subject_of(taker, name), []
    for tool in (tool for tool in catalog.values() if tool.app == taker.app and tool is not taker):
        noun = terms(tool.http.path.rstrip("/").rpartition("/")[2] if tool.http else tool.name.partition("_by_")[0])
        if subject and noun[-1:] == subject[-1:] and name not in tool.inputs.required and only_reads(catalog, tool):
            for listing in lists_in(tool.outputs)[:1]:
                item = tool.outputs.at(f"{listing}/0") or Schema.of({})
                key = field_for(name, item, tool) or ("/id" if "id" in item.properties else None)
                said = set(terms(f"{name} {taker.name} {taker.http.path if taker.http else ''}"))
                if key and (not tool.http or set(noun) <= said):
                    found.append((len(noun) * bool(tool.http), Lookup(tool, f"{listing}/0{key}", _by_name(tool))))
    nearest = max((length for length, _ in found), default=0)
    return [lookup for length, lookup in found if length == nearest]


def row_called(source: str, giver: Tool, path: str, called: str, taker: Tool, name: str) -> dict[str, Any] | None:
    """A reference to a value of the list's row that has this name. None if its rows have no names."""
    listing, field = _around_the_item(path)
    item = giver.outputs.at(f"{listing}/0") if "0" in pointers.split(path) else None
    naming = next((own for own in _NAMES if item and own in item.properties), None)
    if naming is None or len(pointers.split(field)) != 1:
        return None
    tests = spellings_of(pointers.join(naming), called)
    selection = Selection(expression_at(listing), tuple(tests), len(tests) > 1, "first", field)
    link = reference_to(source, giver, path, taker, pointers.join(name))
    return {key: own for key, own in link.items() if key != "path"} | {"select": selection.written()}


def _by_name(tool: Tool) -> str:
    texts = [own for own, schema in tool.inputs.properties.items() if schema.kind == "string" and not schema.choices]
    return next((own for word in _BY_NAME for own in texts if words(own)[-1:] == [word]), "")


def declares_effects(catalog: Catalog) -> bool:
    return any(tool.effect == "read" for tool in catalog.values())


def only_reads(catalog: Catalog, tool: Tool) -> bool:
    """Where a catalog declares no effects at all, a tool's name has to say that it reads."""
    if tool.http or declares_effects(catalog):
        return tool.effect == "read"
    own = set(words(tool.name))
    return bool(_LOOKING & own) and not {"or", "and", "create", "post", "put", "delete"} & own


def is_key(name: str) -> bool:
    """Also `slug_or_id` and `id_or_url`."""
    return any(map(wording.is_identifier, wording.spaced(name).split(" or ")))


def key_in(catalog: Catalog, giver: Tool, taker: Tool, name: str) -> str | None:
    """Where the giver's output has the very value that this argument takes."""
    pointer = pointers.join(name)
    for path, _ in giver.outputs.fields(4):
        if _is_it(catalog, giver, path, taker, name):
            form = reference_to("", giver, path, taker, pointer).get("as")
            if not reference_fault(giver, path, taker, pointer, form):
                return path
    return None


def _is_it(catalog: Catalog, giver: Tool, path: str, taker: Tool, name: str) -> bool:
    field, subject = pointers.last(path), subject_of(taker, name)
    if " or " in wording.spaced(name):
        return wording.spaced(field) in set(wording.spaced(name).split(" or ")) - {"id", "url", "name"}
    if not is_key(name):  # It must come under its own name, and not be what the giver was told.
        return field == name and len(words(name)) > 1 and name not in giver.inputs.properties
    holders = [part for part in pointers.split(path)[:-1] if not pointers.is_index(part)]
    if field.lower() == "id" and holders and _is_record(catalog, giver, path, taker, name):
        return True
    named, holder = terms(giver.name), terms(" ".join(holders))[-1:]
    # A list of "genres" holds genres, whatever its tool is about; and a bare id repeats the one that was asked for.
    keys = [subject_of(giver, own) for own in giver.inputs.required if is_key(own)]
    of_another = (
        set(holder) <= set(named) if holder else bool(keys) and only_reads(catalog, giver) and subject not in keys
    )
    own_id = field.lower() == "id" and (
        holder == subject[-1:] or (len(holders) < 2 and set(subject) <= set(named) and not of_another)
    )
    same = own_id or terms(field) == [*subject, *terms(name)[-1:]]
    return same and not is_other_key(giver, path, taker, pointers.join(name))


def _is_record(catalog: Catalog, giver: Tool, path: str, taker: Tool, name: str) -> bool:
    """A member of a film's `cast` is a person, as it has the fields of what `person_id` fetches."""
    holder = giver.outputs.at(path.rpartition("/")[0])
    fields = set(holder.properties if holder else ()) - {"id", "name"}
    if len(words(name)) < 2 or name in giver.inputs.required or len(fields) < _TELLING:
        return False
    fetching = (tool for tool in catalog.values() if tool.app == taker.app and list(tool.inputs.required) == [name])
    shared = (len(fields & tool.outputs.properties.keys()) for tool in fetching)
    return any(count >= _TELLING and 3 * count >= len(fields) for count in shared)


def lookups(index: Index, taker: Tool, name: str, *, named: bool) -> list[Lookup]:
    """The best first: one that takes the name, needs little else, and is about nothing else."""
    subject = subject_of(taker, name)
    if not is_key(name) and (taker.app is None or len(words(name)) < 2):
        return []

    def rank(one: Lookup) -> tuple[object, ...]:
        needed = [own for own in one.tool.inputs.required if own != one.by_name]
        about = set(subject) <= set(terms(one.tool.name))
        return (
            not about,
            named and not one.by_name,
            one not in listers,
            len(needed),
            one.takes_the_first != (is_key(name) or not taker.http),  # Any other value is of the one record.
            len(terms(one.tool.name)),
        )

    listers = collections_of(index.catalog, taker, name) if is_key(name) and taker.http else []
    return sorted([*_possible(index, taker, name, subject), *listers], key=rank)


def _possible(index: Index, taker: Tool, name: str, subject: list[str]) -> Iterator[Lookup]:
    described = wording.clip(taker.inputs.properties[name].description, 120)
    found = index.search(f"search or list {' '.join(subject)}. {described}", _MOST_CONSIDERED)
    for other in dict([*found, *index.neighbours(taker.name, 10)]):
        tool = index.catalog[other]
        keys = [own for own in tool.inputs.required if wording.is_identifier(own)]
        circular = (
            tool is taker or name in tool.inputs.required or any(subject_of(tool, own) == subject for own in keys)
        )
        if not circular and tool.app == taker.app and only_reads(index.catalog, tool):
            path = key_in(index.catalog, tool, taker, name)
            if path is not None:
                yield Lookup(tool, path, _by_name(tool))
