"""Says what tells two tools apart."""

from collections.abc import Mapping

from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import wording
from plancanvas.evaluation.rewording import telling_words
from plancanvas.retrieval.text import sentences, terms

NOTHING = "Only their names tell them apart. Merge them, or say in each description when it is the one to use."

_MOST = 4


def contrast(one: Tool, other: Tool, rarity: Mapping[str, float]) -> str:
    said = [
        f"{tool.name} {' and '.join(own)}."
        for tool, rival in ((one, other), (other, one))
        if (own := _own(tool, rival, rarity))
    ]
    return " ".join(said) or NOTHING


def _own(tool: Tool, rival: Tool, rarity: Mapping[str, float]) -> list[str]:
    theirs = set(terms(f"{rival.name} {rival.description[:1000]}"))
    opening = "" if tool.has_only_its_route else " ".join(sentences(tool.description[:1000])[:2])
    words = {terms(word)[0]: word.lower() for word in telling_words(opening) if word.isalpha()}
    rarest = sorted(words.keys() - theirs, key=lambda term: (-rarity.get(term, 0), term))[:_MOST]
    arguments = [name for name in tool.inputs.properties if name not in rival.inputs.properties][:_MOST]
    traits = [
        f"is in {wording.clip(tool.app, 40)}" if tool.app and tool.app != rival.app else "",
        f"{tool.effect}s" if tool.effect != rival.effect else "",
        f"takes {', '.join(arguments)}" if arguments else "",
        f"mentions {', '.join(f'“{words[term]}”' for term in words if term in rarest)}" if rarest else "",
    ]
    return list(filter(None, traits))
