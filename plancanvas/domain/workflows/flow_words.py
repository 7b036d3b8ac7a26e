"""A step's loop, condition and paging, and its values that are not known yet, in words."""

from collections.abc import Callable
from typing import Any

from plancanvas.domain.values import pointers, wording
from plancanvas.domain.workflows.selections import ITSELF, selection_of, source_in_words

Naming = Callable[[str], str]


def gap_in_words(gap: Any, name: Naming) -> str:
    if pointers.is_reference(gap):
        return source_in_words(gap, name(str(gap["$from"])))
    if pointers.is_text(gap):
        return "".join(part if isinstance(part, str) else f"‹{gap_in_words(part, name)}›" for part in gap["$text"])
    return wording.show(gap)


def flow_in_words(key: str, value: Any, name: Naming) -> str:
    """What follows "Do this", such as "for each of “List deploys” where state is “error”"."""
    if value is None:
        return {"for_each": "only once", "when": "in any case"}.get(key, "for one page only")
    if key == "pages":
        return "for every page"
    said = "…" if pointers.is_question(value) else wording.clip(gap_in_words(value, name), 240)
    if key == "for_each":
        return f"for each of {said}"
    selection = selection_of(str(value.get("select", "."))) if pointers.is_reference(value) else None
    if selection and selection.among == ITSELF:
        holds = f"in {name(str(value['$from']))}, {selection.where.removeprefix(' where ')}"
        return f"{'unless' if selection.take == 'none' else 'only if'}, {holds}"
    if selection and selection.take == "none":
        return f"only if there is {said}"
    return f"only if there is any of {said}" if selection and selection.take == "all" else f"only given {said}"
