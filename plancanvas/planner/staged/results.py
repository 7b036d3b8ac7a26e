"""Has a small model say whether a step works on an earlier one's result, and which argument takes it.

Asked that while it writes the arguments, it copies the earlier step's input instead.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from plancanvas.checks.goal import is_target
from plancanvas.domain.plans.plan import Step
from plancanvas.domain.tools.arguments import reference_fault, reference_to
from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.planner.guard.linking import is_about_another, is_other_key, suggest_links
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.planner import PlannerCore, or_null, record
from plancanvas.planner.staged.fields import fields_in
from plancanvas.planner.staged.lookups import is_key
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.text import terms, words

_MOST_STEPS, _MOST_OFFERED = 3, 5
_POINTING_BACK = {"it", "its", "that", "this", "them", "their", "those", "there", "result", "results", "output"}
_FOR_ANYTHING = set(terms("text message content data body input"))


def with_result(
    planner: PlannerCore, tool: Tool, arguments: dict[str, Any], action: str, earlier: Sequence[Step]
) -> dict[str, Any]:
    offers, lines = dict[str, dict[str, Any]](), []
    for step in earlier[-_MOST_STEPS:]:
        labels = []
        for path, links in _offers(planner.index, step, tool, arguments, action):
            label = ".".join(part for part in pointers.split(path) if not pointers.is_index(part)) or step.id
            labels.append(f"{step.id}.{label}" if label in offers else label)
            offers[labels[-1]] = links
        lines += [f"- {wording.clip(step.why or step.label, 90)} → {', '.join(labels)}"] if labels else []
    fields = [field for field in fields_in(tool) if any(field.name in links for links in offers.values())]
    if not (fields := sorted(fields, key=lambda field: field.name not in tool.inputs.required)[:_MOST_OFFERED]):
        return arguments
    shape = {"result": {"enum": list(offers)}, "argument": {"enum": [field.name for field in fields]}}
    answer = planner.answer(
        "link_result",
        record({key: or_null(own) for key, own in shape.items()}),
        60,
        earlier="\n".join(lines),
        step=action,
        arguments="\n".join(wording.clip(field.line, 70) for field in fields),
    )
    label, name = answer.get("result", ""), answer.get("argument", "")
    spoken = [own for own, links in offers.items() if name in links and set() < set(terms(own)) <= set(terms(action))]
    if label and len(spoken) == 1 and not set(terms(label)) & set(terms(action)) - set(terms(name)):
        label = spoken[0]  # The action names its result, and the model takes the first on the list.
    is_number = any(field.name == name and field.is_a_number for field in fields)
    meant = label.rpartition(".")[2] if is_number else label  # To speak of the weather is not to mean its humidity.
    link, told = offers.get(label, {}).get(name), set(terms(action)) & set(terms(f"{meant} {name}"))
    told = told if label.rpartition(".")[2] not in arguments.keys() - {name} else set()  # The words are that one's.
    # Offered any result, the model takes it, even for an argument that the call can do without.
    is_copied = name in arguments and any(arguments[name] in step.arguments.values() for step in earlier)
    is_needed = link and name in tool.inputs.required and (is_copied or _may_be_meant(action, link, name))
    return arguments | {name: link} if link and (told or is_needed) else arguments


def _may_be_meant(action: str, link: Any, name: str) -> bool:
    """For a result that the action does not name. The model also takes a sum of money for an artist."""
    path = (link[0] if isinstance(link, list) else link)["path"]
    if path and is_key(pointers.last(path)) and set(terms(name)) & _FOR_ANYTHING:  # Nobody is texted a bare key.
        return False
    is_alike = set(terms(name)) & {*terms(path), *_FOR_ANYTHING}
    return bool(not path or is_key(name) or is_alike or _POINTING_BACK & set(words(action)))


def _offers(
    index: Index, step: Step, tool: Tool, arguments: dict[str, Any], action: str
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each of a step's likeliest outputs, with its link for each argument that could take it.

    A value that the action states stands, unless it only repeats or describes the earlier step. A path always does.
    """
    giver, said = index.catalog[step.tool], Source(action)
    if is_about_another(step, tool, arguments):
        return
    if any(value["$from"] == step.id for _, value in pointers.leaves(arguments) if pointers.is_reference(value)):
        return
    suggested = suggest_links(index.embedder, index.catalog, step, Step(id="-", tool=tool.name, arguments={}))
    paths = dict.fromkeys([*(one.link.path for one in suggested), *(path for path, _ in giver.outputs.fields(1))])
    about = set(terms(" ".join([step.why or "", *paths])))

    literals = said.literals_missing_from("")

    def is_open(name: str) -> bool:
        own = arguments.get(name)
        linked = any(pointers.is_reference(leaf) for _, leaf in pointers.leaves([own]))
        words = wording.show(own).split() if own is not None else []
        new = [word for word in words if said.share(word) == 1 and not set(terms(word)) & about]
        stated = new == words != [] or not all(map(str.islower, new)) or f"'{own}'" in action.replace('"', "'")
        copied = own in step.arguments.values() and giver is not tool
        holds_a_literal = own is not None and said.literals_missing_from(str(own)) != literals
        texts = (leaf for _, leaf in pointers.leaves([own]) if isinstance(leaf, str))
        aimed = is_target(pointers.join(name)) and Source(" ".join(texts)).literals_missing_from("")
        is_same_spot = type(own) is float and own == step.arguments.get(name)  # Such as a latitude.
        is_its_own_hour = own in said.clocks  # "3 PM" is written as 15:00.
        if linked or holds_a_literal or aimed or is_same_spot or is_its_own_hour:
            return False
        return (
            not (said.states(own) or (own and own == step.arguments.get(name)))
            if is_key(name)
            else copied or not stated
        )

    fields = [field for field in fields_in(tool) if not field.is_closed and is_open(field.name)]
    if any(map(pointers.is_reference, arguments.values())):  # It has its subject, and takes no extras unasked.
        fields = [
            own for own in fields if own.name in tool.inputs.required or set(terms(own.name)) <= set(terms(action))
        ]
    news = [path for path in paths if path[1:] not in giver.inputs.properties]  # The rest repeat what it was told.
    for path in (news if paths else [""])[:_MOST_OFFERED]:
        links = {}
        for field in (own for own in fields if _may_feed(giver, path, tool, own.name)):
            for parts in ([field.name, 0], [field.name])[field.schema.kind != "array" :]:
                link = reference_to(step.id, giver, path, tool, pointer := pointers.join(*parts))
                if not reference_fault(giver, path, tool, pointer, link.get("as")):
                    links[field.name] = [link] if parts[1:] else link
        if links:
            yield path, links


def _may_feed(giver: Tool, path: str, taker: Tool, name: str) -> bool:
    """A key takes only the same thing's key. An output of unknown shape goes only where something must.

    It never says what a write acts on.
    """
    is_a_quantity = name == taker.inputs.properties[name].kind == "number"  # Unlike a `ticket_number`.
    aimed = taker.effect == "write" and is_target(pointers.join(name)) and not is_a_quantity
    if not path:
        is_a_receipt = giver.effect == "write" and is_target(pointers.join(name))
        return name in taker.inputs.required and giver is not taker and not (aimed or is_a_receipt)
    if (aimed or words(name)[-1:] == ["path"]) and not is_target(path):
        return False
    if terms(name)[-1:] == ["slug"]:
        return terms(path)[-1:] == ["slug"]
    return not is_key(name) or (
        is_key(pointers.last(path)) and not is_other_key(giver, path, taker, pointers.join(name))
    )
