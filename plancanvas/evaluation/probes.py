"""Requests whose tool is known, to test a catalog with: held out from its usage, or made by code."""

import hashlib
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from plancanvas.domain.tools.tool import Catalog, Tool, Use
from plancanvas.domain.values import wording
from plancanvas.evaluation.wishing import as_deed, as_search
from plancanvas.retrieval.text import goal_key, sentences, terms

Kind = Literal["usage", "code", "model"]

ORIGINS = {"usage": "held out from usage", "code": "made by code", "model": "written by the model"}

_MOST_HELD_OUT = 5
_MOST_TOOLS = 3
"""A goal that took more, such as a whole trip, asks for no one of them, and would show gaps that are none."""
_FEWEST_TERMS = 3
_FRAMES = ("Can you help me {}?", "I am trying to {}")


@dataclass(frozen=True)
class Probe:
    text: str
    tool: str
    kind: Kind
    also: tuple[str, ...] = ()
    """Other tools that are right too, and so may come first."""
    tier: str = "one tool"


def shuffled(texts: Iterable[str]) -> list[str]:
    """In an order that is unrelated to their meaning, and the same every time."""
    return sorted(texts, key=lambda text: hashlib.sha256(text.encode(errors="replace")).digest())


def is_indexed(text: str, tool: Tool) -> bool:
    """Whether the text is one that the tool is indexed by, give or take filler words and inflection."""
    own = [tool.name, tool.title or "", tool.description, *sentences(tool.description), *tool.implied_by]
    return any(terms(text) == terms(other) for other in [*own, *(example.goal for example in tool.examples)])


def held_out(uses: Sequence[Use], catalog: Catalog, names: Collection[str]) -> tuple[list[Probe], list[Use]]:
    """Probes from about a quarter of each named tool's goals, and the uses that are left to learn from."""
    tools_of: dict[str, dict[str, None]] = {}
    spelt: dict[str, str] = {}
    for use in uses:
        spelt.setdefault(key := goal_key(use.goal), use.goal)
        tools_of.setdefault(key, {}).update(dict.fromkeys(name for name in use.tools if name in catalog))
    tools_of = {key: tools for key, tools in tools_of.items() if len(tools) <= _MOST_TOOLS}
    counts = Counter(name for tools in tools_of.values() for name in tools)
    wanted = {name: min(_MOST_HELD_OUT, (count + 3) // 4) for name, count in counts.items() if name in names}
    probes, held = [], set()
    for key in shuffled(tools_of):
        for name in tools_of[key]:
            if wanted.get(name) and key and not is_indexed(spelt[key], catalog[name]):
                wanted[name] -= 1
                held.add(key)
                probes.append(Probe(spelt[key], name, "usage", tuple(tools_of[key].keys() - {name})))
    return probes, [use for use in uses if goal_key(use.goal) not in held]


def made_by_code(tool: Tool) -> list[Probe]:
    """Its description and its name, as a person would ask for them. A tool without a description has none."""
    opening = sentences(re.sub(r"https?://\S+|<[^>]*>| ?\([^()]*\)", "", tool.description[:600].replace("<", " <")))[:2]
    if not opening:
        return []
    if tool.has_only_its_route:  # Nobody asks for a route.
        opening = [wording.tool_label(tool)]
    deeds = dict.fromkeys(filter(None, map(as_deed, (*opening, wording.tool_label(tool)))))
    wishes = sorted(deeds, key=lambda deed: len(terms(deed)) < _FEWEST_TERMS) or [as_search(opening[0])]
    texts = (frame.format(wish) for frame, wish in zip(_FRAMES, wishes, strict=False))
    return [Probe(text, tool.name, "code") for text in texts if not is_indexed(text, tool)]
