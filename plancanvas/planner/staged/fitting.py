"""Whether one tool fits some words, by its name and by a small model's judgment."""

from collections.abc import Sequence
from typing import NamedTuple

from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers, wording
from plancanvas.planner.planner import PlannerCore
from plancanvas.planner.staged.lookups import declares_effects, only_reads
from plancanvas.planner.staged.tool_names import KINDS, PLAIN_VERBS, own_name, share_of, things_of, verbs_of
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.text import FILLERS, sentences, terms, words

FOR_EACH_ACTION = 3
DOUBTFUL, FAIR_FIT, LIKELY, SURE = 0.35, 0.5, 0.8, 0.9
_ASKED_FOR = 0.5


class Action(NamedTuple):
    words: str
    kind: str = ""

    @classmethod
    def of(cls, written: str) -> "Action":
        """From such as "get: the menu", whose words, if they begin with no verb, get their kind for one."""
        kind, _, words = written.partition(": ")
        if kind not in KINDS or not words:
            return cls(written)
        first, _, rest = words.partition(" ")
        has_a_verb = terms(first) or first in ("get", "make", "give")
        return cls(words if has_a_verb and not rest.isdecimal() else f"{kind} {words}", kind)

    @property
    def query(self) -> str:
        """APIs name their tools by these kinds."""
        return self.words if self.words.startswith(self.kind) else f"{self.kind} {self.words}"

    @property
    def writes(self) -> bool:
        return self.kind in KINDS[1:]


def fit_of(planner: PlannerCore, asked: str, tool: Tool) -> float:
    return planner.yes("fits", action=asked, tool=signature(planner.index, tool, [asked], 200))


def further_call(planner: PlannerCore, text: str, present: Sequence[Tool], *, in_place: bool) -> bool:
    """Whether the words ask, by its own verb, for a tool that is not among those.

    A plain verb such as "delete" is mostly about the plan itself, unless it stands `in_place` of a call's own.
    """
    index = planner.index
    taken = {word for tool in present for word in (*words(tool.name), *words(tool.description)[:1])}
    taken |= {*FILLERS, *(() if in_place else KINDS)}
    for tool in (index.catalog[name] for name, _ in index.search(text, FOR_EACH_ACTION)):
        verbs = {*verbs_of(index, tool), *words(tool.description)[:1]} - taken
        if verbs & set(words(text)):
            return fit_of(planner, text, tool) >= (DOUBTFUL if in_place else FAIR_FIT)
    return False


def names_another_tool(index: Index, text: str, present: Sequence[Tool]) -> bool:
    others = (index.catalog[name] for name, _ in index.search(text, FOR_EACH_ACTION))
    return any(tool not in present and is_spelled(index, Action(text), tool) for tool in others)


def asks_for_another_tool(planner: PlannerCore, text: str, present: Sequence[Tool]) -> bool:
    """The words spell out its name, or they are nearest to it and the model finds that it fits well."""
    if names_another_tool(planner.index, text, present):
        return True
    best = (planner.index.catalog[name] for name, _ in planner.index.search(text, 1))
    return any(own not in present and fit_of(planner, text, own) >= LIKELY for own in best)


def doubt_of(planner: PlannerCore, goal: str, action: Action, tool: Tool, fit: float) -> str:
    """A write that the action has other words for is also held against the whole goal: to move is not to copy."""
    index, name = planner.index, own_name(planner.index, tool)
    is_named, surely_reads = share_of(goal, name) == 1, action.kind == "get" and not declares_effects(index.catalog)
    is_plain = is_named or set(terms(_label(index, tool))) <= set(terms(action.query))
    cancels_it = action.kind == "delete" and share_of(goal, ["cancel", *name[1:]]) == 1 and name[:1] == ["delete"]
    is_plain = is_plain or cancels_it or ("create" in name and _asks_to_create(index, action, tool, name, fit))
    unsaid = not (is_plain or only_reads(index.catalog, tool) or (surely_reads and fit >= SURE))
    is_a_bare_read = not (action.writes or terms(unnamed(action.words))[1:])
    opening = [own for own in terms(action.words) if own != "new"][: len(name)]  # "Create a new site called…"
    is_the_thing = (is_a_bare_read or opening == terms(" ".join(name))) and share_of(goal, name[1:]) == 1
    ill_fitting = fit < DOUBTFUL and not (things_of(index, tool) and (is_named or is_the_thing))
    doubted = ill_fitting or (unsaid and not is_asked_for(planner, goal, tool))
    return f"“{wording.tool_label(tool)}” may not be the tool for “{action.words}”." if doubted else ""


def _asks_to_create(index: Index, action: Action, tool: Tool, name: list[str], fit: float) -> bool:
    """An instruction's action has no kind, and says "add"."""
    if action.kind:
        return action.kind == "create" and (share_of(action.words, name[1:2]) == 1 or _alone_creates(index, tool))
    if share_of(action.words, ["add", *name[1:]]) == 1:
        return True
    return "add" in words(action.words) and fit >= FAIR_FIT and _alone_creates(index, tool)


def _alone_creates(index: Index, tool: Tool) -> bool:
    """Where several tools make things, that one of them does says nothing for it."""
    others = (name for name in index.catalog if name != tool.name)
    return not any({"create", "add"} & set(words(name)) for name in others)


def has_its_verb(index: Index, action: Action, tool: Tool) -> bool:
    """Whether it is a write that the action names by an uncommon verb, such as "assign"."""
    verbs = verbs_of(index, tool) - PLAIN_VERBS
    is_a_write = action.writes and tool.effect == "write" and declares_effects(index.catalog)
    return is_a_write and not verbs.isdisjoint(words(action.words)[:1])


def is_ruled_out(planner: PlannerCore, goal: str, action: Action, tool: Tool, fit: float) -> bool:
    """Whether a doubted tool is surely not the one: it does the opposite, or the model says No to it both ways."""
    if has_its_verb(planner.index, action, tool):
        return False
    return _goes_against(planner.index, action, tool) or (fit < FAIR_FIT and not is_asked_for(planner, goal, tool))


def _goes_against(index: Index, action: Action, tool: Tool) -> bool:
    """Whether it reads where the action writes, or by its own verb writes where the action only asks."""
    if action.writes:
        return only_reads(index.catalog, tool)
    return bool(action.kind and set(own_name(index, tool)[:1]) & PLAIN_VERBS - {"get", "list"})


def is_asked_for(planner: PlannerCore, goal: str, tool: Tool) -> bool:
    return planner.says(goal, f"Does the request ask to {_label(planner.index, tool)}?")


def _label(index: Index, tool: Tool) -> str:
    return tool.title.lower() if tool.title else " ".join(own_name(index, tool))


def unnamed(action: str) -> str:
    """Names and numbers say nothing of the tool, and lead retrieval astray."""
    first, *rest = action.split()
    return " ".join([first, *(word for word in rest if word.isalpha() and (word.islower() or len(word) == 2))])


def output_for(index: Index, tool: Tool, text: str) -> tuple[float, str]:
    """The tool's output that the text is nearest to, and how near."""
    names = [pointers.last(path) for path, _ in tool.outputs.fields(1)][:30]
    nearness = index.cache.vectors([*map(wording.spaced, names)]) @ index.embedder.embed([text])[0] if names else ()
    return max(zip(map(float, nearness), names, strict=True), default=(0.0, ""))


def may_do(index: Index, tool: Tool, action: Action) -> bool:
    return not action.kind or not declares_effects(index.catalog) or action.writes == (tool.effect == "write")


def is_spelled(index: Index, action: Action, tool: Tool) -> bool:
    """Whether the action has the tool's whole name."""
    return share_of(action.query, own_name(index, tool)) == 1 and may_do(index, tool, action)


def signature(index: Index, tool: Tool, actions: list[str], length: int) -> str:
    names = tool.inputs.required[:4] or list(tool.inputs.properties)[:3]
    spoken = set(terms(" ".join(actions))) - set(terms(tool.name))  # Shown only its genre, it takes no director.
    names += [own for own in tool.inputs.properties if own not in names and set() < set(terms(own)) <= spoken][:2]
    described = wording.clip(". ".join(own.rstrip(".") for own in sentences(tool.description)[:2]), length)
    if tool.has_only_its_route:
        described = wording.tool_label(tool)
    elif tool.http and not set(terms(wording.tool_label(tool))) <= set(terms(described)):  # It may be a mere remark.
        described = wording.clip(f"{wording.tool_label(tool)}. {described}", length)
    outputs = (output_for(index, tool, unnamed(action)) for action in actions)
    gives = ", ".join(dict.fromkeys(name for nearness, name in outputs if nearness >= _ASKED_FOR))
    head = tool.name + (f"({', '.join(names)})" if names else "")
    return head + (f": {described}" if described else "") + (f". Gives {gives}" if gives else "")
