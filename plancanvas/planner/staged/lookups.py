"""Finds the tool that looks up a key which the goal does not give."""

from collections.abc import Iterator
from dataclasses import dataclass

from plancanvas.domain import pointers, wording
from plancanvas.domain.arguments import reference_fault, reference_to
from plancanvas.domain.tool import Catalog, Tool
from plancanvas.planner.guard.linking import is_other_key, subject_of
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.text import terms, words

_MOST_CONSIDERED = 40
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


def only_reads(catalog: Catalog, tool: Tool) -> bool:
    """Where a catalog declares no effects at all, a tool's name has to say that it reads."""
    if tool.effect == "read" or tool.http or any(other.effect == "read" for other in catalog.values()):
        return tool.effect == "read"
    own = set(words(tool.name))
    return bool(_LOOKING & own) and not {"or", "and", "create", "post", "put", "delete"} & own


def key_in(giver: Tool, taker: Tool, name: str) -> str | None:
    """Where the giver's output has the very key that this argument takes."""
    pointer, subject = pointers.join(name), subject_of(taker, name)
    for path, _ in giver.outputs.fields(4):
        field = pointers.last(path)
        if not wording.is_identifier(name):  # Any other value must come under its own name, and be a name.
            if (
                field == name
                and words(name)[-1:] == ["name"] != words(name)
                and not reference_fault(giver, path, taker, pointer)
            ):
                return path
            continue
        holders = [part for part in pointers.split(path)[:-1] if not pointers.is_index(part)]
        own_id = field.lower() == "id" and (
            terms(" ".join(holders))[-1:] == subject[-1:]
            or (len(holders) < 2 and set(subject) <= set(terms(giver.name)))
        )
        if (own_id or terms(field) == [*subject, *terms(name)[-1:]]) and not is_other_key(giver, path, taker, pointer):
            form = reference_to("", giver, path, taker, pointer).get("as")
            if not reference_fault(giver, path, taker, pointer, form):
                return path
    return None


def lookups(index: Index, taker: Tool, name: str, *, named: bool) -> list[Lookup]:
    """The best first: one that takes the name, needs little else, and is about nothing else."""
    subject = subject_of(taker, name)
    if not wording.is_identifier(name) and words(name)[-1:] != ["name"]:
        return []

    def rank(one: Lookup) -> tuple[object, ...]:
        needed = [own for own in one.tool.inputs.required if own != one.by_name]
        about = set(subject) <= set(terms(one.tool.name))
        return not about, named and not one.by_name, len(needed), not one.takes_the_first, len(terms(one.tool.name))

    return sorted(_possible(index, taker, name, subject), key=rank)


def _possible(index: Index, taker: Tool, name: str, subject: list[str]) -> Iterator[Lookup]:
    described = wording.clip(taker.inputs.properties[name].description, 120)
    for other, _ in index.search(f"search or list {' '.join(subject)}. {described}", _MOST_CONSIDERED):
        tool = index.catalog[other]
        keys = [own for own in tool.inputs.required if wording.is_identifier(own)]
        circular = (
            tool is taker or name in tool.inputs.required or any(subject_of(tool, own) == subject for own in keys)
        )
        if not circular and tool.app == taker.app and only_reads(index.catalog, tool):
            path = key_in(tool, taker, name)
            texts = [
                own for own, schema in tool.inputs.properties.items() if schema.kind == "string" and not schema.choices
            ]
            by_name = next((own for word in _BY_NAME for own in texts if words(own)[-1:] == [word]), "")
            if path is not None:
                yield Lookup(tool, path, by_name)
