"""Reads every page of a list, and gathers them into the first page's output."""

from collections.abc import Callable
from typing import Any

from plancanvas.domain.plans.runs import short_hash
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.domain.workflows import expressions
from plancanvas.domain.workflows.paging import Pages
from plancanvas.errors import PlancanvasError
from plancanvas.execution.answers import ServiceReply
from plancanvas.execution.caller import Caller
from plancanvas.execution.failures import Failed
from plancanvas.secrecy import shown

Arguments = dict[str, Any]


async def all_pages(
    caller: Caller, tool: Tool, arguments: Arguments, pages: Pages, guard: Callable[[Arguments], None]
) -> ServiceReply:
    """`guard` raises if a further page may not be asked for."""
    counts, name = pages.argument is not None and pages.next is None, pages.argument or ""
    if counts and name not in arguments:
        arguments = arguments | {name: _as_taken(tool, name, pages.first(tool))}
    replies: list[ServiceReply] = []
    gathered: list[Any] = []
    seen, known, link = set[str](), set[str](), ""
    while True:
        number = len(replies) + 1
        try:
            guard(arguments)
            reply, _ = await caller.call(tool, arguments, link)
        except Failed as failure:
            failure.message = f"Page {number}: {failure}" if replies else str(failure)
            raise
        listed = _listed(reply.output, pages, number, replies[0].output if replies else {})
        if listed and (own := short_hash(listed)) in seen:
            raise Failed(f"Page {number} repeats an earlier one, so the service does not turn its pages that way.")
        if listed and number > pages.max:
            raise _too_many(pages)
        seen |= {own} if listed else set()
        replies.append(reply)
        gathered += [own for own in listed if _identity(own) not in known]
        known |= set(filter(None, map(_identity, listed)))
        if pages.argument is None:
            ahead: Any = (link := reply.next_page) or None
        elif counts:
            ahead = _number(arguments[name], name) + (len(listed) if pages.counts_items else 1) if listed else None
        else:
            ahead = _cursor(reply, pages)
        if ahead is None:
            output = pointers.put(replies[0].output, pages.items, gathered)
            return ServiceReply(output, replies[0].headers, redacted=any(own.redacted for own in replies))
        if number >= pages.max and not counts:
            raise _too_many(pages)
        if name:
            if pointers.same(ahead := _as_taken(tool, name, ahead), arguments.get(name)):
                raise Failed(f"Page {number} names itself as the next one.")
            arguments = arguments | {name: ahead}


def _too_many(pages: Pages) -> Failed:
    return Failed(
        f"It has more than {wording.count(pages.max, 'page')}. Narrow it down, or raise the max of its pages."
    )


def _identity(item: Any) -> str:
    """A record comes on two pages when another is inserted meanwhile."""
    return short_hash(item) if isinstance(item, dict) and any(map(wording.is_identifier, item)) else ""


def _listed(output: Any, pages: Pages, number: int, first: Any) -> list[Any]:
    """Many services leave an empty list out. An answer with anything that the first page lacks is something else."""
    listed = pointers.get(output, pages.items)
    if isinstance(listed, list):
        return listed
    is_alike = isinstance(output, dict) and isinstance(first, dict) and output.keys() <= first.keys()
    if listed is None or output is None or (listed is pointers.MISSING and is_alike):
        return []
    said = wording.clip(wording.show(shown(output)), 120)
    raise Failed(f"Page {number} has no list{f' at {pages.items}' * bool(pages.items)}. It says: {said}")


def _cursor(reply: ServiceReply, pages: Pages) -> Any:
    try:
        found = expressions.search(pages.next or "", reply.output)
    except PlancanvasError as error:
        raise Failed(f"The next page cannot be found. {error}") from None
    return None if found is False or found == "" else pointers.plain(found)


def _number(value: Any, name: str) -> int:
    if not str(value).isdecimal():
        raise Failed(f"Its pages cannot be counted from the {wording.spaced(name)} “{wording.clip(str(value), 40)}”.")
    return int(value)


def _as_taken(tool: Tool, name: str, value: Any) -> Any:
    schema = tool.inputs.at(pointers.join(name))
    return str(value) if schema and schema.kind == "string" and type(value) is int else value
