"""Reads a goal for any catalog: the model names the actions and their tools, and code adds the look-ups."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from plancanvas.domain import pointers, wording
from plancanvas.domain.arguments import reference_to
from plancanvas.domain.board import Board, fresh_id
from plancanvas.domain.brief import Brief, Need
from plancanvas.domain.plan import Step
from plancanvas.domain.tool import Tool
from plancanvas.planner.context.facts import Fact, facts_in, listing, nearest
from plancanvas.planner.context.tailoring import ROOM_FOR_FACTS, tailored
from plancanvas.planner.guard.admission import admit
from plancanvas.planner.guard.linking import linked, subject_of
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.planner import Planner, answer_in, record, several, today_of
from plancanvas.planner.reading import Reading, need_for, overlooked
from plancanvas.planner.rivals import rivals
from plancanvas.planner.staged.filling import Filled, fill
from plancanvas.planner.staged.lookups import key_in, lookups
from plancanvas.planner.whole.written import is_whole_plan, reading_of

_FOR_EACH_ACTION = 3
_FEWEST_SHOWN = 7
_NO_FIT, _FAIR_FIT, _PLAIN_FIT = 0.25, 0.6, 0.8
_MOST_STEPS = 6
_DEEPEST = 2
_IMPLIED = 0.6


def read_actions(planner: Planner, board: Board, goal: Source, earlier: Sequence[Step] = ()) -> Iterator[Reading]:
    """Each reading has one more step than the last. Its steps may take the outputs of `earlier` ones."""
    index, shape = planner.index, record({"actions": several({"type": "string", "maxLength": 400}, _MOST_STEPS)})
    reply = planner.ask("read_actions", shape, 500, goal=goal.text)
    if is_whole_plan(reply):
        yield reading_of(planner, board, goal, reply)[0]
        return
    actions = list(dict.fromkeys(filter(None, map(str.strip, answer_in(reply, shape)["actions"]))))
    actions = actions or [wording.clip(goal.text, 120)]
    facts, work = facts_in(board.head.context), Work(planner, goal, today_of(board), list(earlier))
    for action, picked in zip(actions, _tools_for(planner, goal, actions, facts), strict=True):
        tools, fit = _checked(planner, action, picked)
        if fit < _NO_FIT:
            work.unplaced.append(action)
            continue
        for tool in tools:
            doubt = f"“{wording.tool_label(tool)}” may not be the tool for “{action}”." if fit < _FAIR_FIT else ""
            work.serve(tool, action, alone=len(actions) == len(tools) == 1, doubt=doubt)
        if not facts:  # The context has yet to have its say.
            yield replace(work.reading(len(earlier)), partial=True)
    work.add_implied()
    work.steps = linked(index.embedder, index.catalog, work.steps, {step.id for step in work.steps[len(earlier) :]})
    work.steps[len(earlier) :] = tailored(planner, work.steps[len(earlier) :], board.head.context)
    said = [*actions, *(pointers.canonical(step.arguments) for step in work.steps)]
    given = Source(" ".join(said[len(actions) :])).numbers
    details = [action for action in work.unplaced if (own := Source(action).numbers) and own <= given]
    work.unplaced = [action for action in work.unplaced if action not in details]  # They are values of other actions.
    work.unplaced += overlooked(index, goal, said, {step.tool for step in work.steps})
    yield work.reading(len(earlier))


def _tools_for(planner: Planner, goal: Source, actions: list[str], facts: list[Fact]) -> list[list[Tool]]:
    """For each action, the model's pick among the tools that retrieval finds."""
    index = planner.index
    rankings = [
        [name for name, _ in index.search(text, _FEWEST_SHOWN)]
        for text in dict.fromkeys([*actions, *map(_unnamed, actions), goal.text])
    ]
    names = list(dict.fromkeys(name for rank in zip(*rankings, strict=True) for name in rank))
    best = [index.catalog[name] for name in names[: max(_FEWEST_SHOWN, _FOR_EACH_ACTION * len(actions))]]
    facts = nearest(index.embedder, facts, [goal.text, *(tool.description for tool in best)], ROOM_FOR_FACTS)
    numbered = {str(number): action for number, action in enumerate(actions, 1)}
    picks = planner.answer(
        "pick_tools",
        record(dict.fromkeys(numbered, several({"enum": [tool.name for tool in best]}, 2))),
        250,
        tools="\n".join(_signature(tool, 170, tool.app) if facts else _signature(tool, 110) for tool in best),
        about=f"Of tools that do the same, pick the one that suits this user:\n{listing(facts)}\n" if facts else "",
        actions="\n".join(f"{number}. {action}" for number, action in numbered.items()),
    )
    picked = [[index.catalog[name] for name in dict.fromkeys(picks[number])] for number in numbered]
    return [tools[:1] if tools[1:] and tools[1] in rivals(index, tools[0]) else tools for tools in picked]


def _unnamed(action: str) -> str:
    """Names and numbers say nothing of the tool, and lead retrieval astray."""
    first, *rest = action.split()
    return " ".join([first, *(word for word in rest if word.islower() and word.isalpha())])


def _checked(planner: Planner, action: str, picked: list[Tool]) -> tuple[list[Tool], float]:
    """The tools, and how sure the model is that they do it. A poor pick from a crowd gives way to a good one."""

    def fit(tools: list[Tool]) -> float:
        shown = "; then ".join(_signature(tool, 200) for tool in tools)
        return planner.yes("fits", action=action, tool=shown) if tools else 0.0

    index, own = planner.index, fit(picked)
    for name, _ in index.search(_unnamed(action), 2) if own < _FAIR_FIT and len(index.catalog) > _FEWEST_SHOWN else ():
        if [index.catalog[name]] != picked and (other := fit([index.catalog[name]])) >= _PLAIN_FIT:
            return [index.catalog[name]], other
    return picked, own


def _signature(tool: Tool, length: int, app: str | None = None) -> str:
    names = tool.inputs.required[:4] or list(tool.inputs.properties)[:3]
    described = wording.clip(tool.description, length).rstrip(".")
    head = tool.name + (f"({', '.join(names)})" if names else "") + (f" in {app}" if app else "")
    return f"{head}: {described}" if described else head


@dataclass
class Work:
    """A plan that grows by a call at a time."""

    planner: Planner
    goal: Source
    today: date
    steps: list[Step] = field(default_factory=list)
    needs: list[Need] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def reading(self, skipped: int = 0) -> Reading:
        brief = Brief(needs=tuple(self.needs), unplaced=tuple(self.unplaced), assumed=tuple(dict.fromkeys(self.notes)))
        return Reading(brief, tuple(self.steps[skipped:]))

    def serve(self, tool: Tool, text: str, *, alone: bool = False, optional: bool = False, doubt: str = "") -> Step:
        filled = fill(self.planner, tool, "" if alone else text, self.goal, self.today, self.steps)
        return self._add(tool, filled, wording.sentence(text), _DEEPEST, optional=optional, doubt=doubt)

    def add_implied(self) -> None:
        """The tools that their catalog says such a situation calls for, and those that follow a step's."""
        index = self.planner.index
        for name, nearness in index.ranked(index.implied(self.goal.text), 3) if self.needs else ():
            if nearness >= _IMPLIED and name not in (step.tool for step in self.steps):
                self.serve(index.catalog[name], wording.tool_label(index.catalog[name]), optional=True)
        used = {step.tool for step in self.steps}
        for need in list(self.needs):
            for follower in index.catalog.followers(need.tools[0])[:1]:
                if follower.name not in used and len(follower.inputs.required) <= 2:  # A result, and one question.
                    self._add(follower, Filled(), need.text, 0, optional=True)

    def _add(
        self, tool: Tool, filled: Filled, text: str, depth: int, *, optional: bool = False, doubt: str = ""
    ) -> Step:
        arguments, doubts = dict(filled.arguments), [doubt]
        for name in tool.inputs.properties if depth else ():
            wanted = name in filled.names or (name in tool.inputs.required and name not in arguments)
            if wanted and (found := self._key(tool, name, filled.names.get(name), depth)):
                arguments[name] = found[0]
                doubts.append(found[1])
        step = admit(tool, arguments, self.goal, text)[0]
        for at, other in enumerate(self.steps):
            given = {name: value for name, value in step.arguments.items() if not pointers.is_question(value)}
            open_ = (
                pointers.is_question(other.arguments.get(name, {"$ask": ""})) or other.arguments[name] == value
                for name, value in given.items()
            )
            if other.tool == step.tool and all(open_) and any(need.id == other.id for need in self.needs):
                # One call that the model took for two actions.
                self.steps[at] = admit(tool, other.arguments | given, self.goal, other.why or "")[0].changed(
                    id=other.id
                )
                return self.steps[at]
        step = step.changed(id=fresh_id(tool.name, {step.id for step in self.steps}))
        self.needs.append(
            need_for(step, text).changed(
                optional=optional, serves=depth < _DEEPEST and not optional, doubt=" ".join(filter(None, doubts))
            )
        )
        self.steps.append(step)
        self.notes += filled.notes
        return step

    def _key(self, tool: Tool, name: str, called: str | None, depth: int) -> tuple[dict[str, Any], str] | None:
        """A link to the key of the thing so called, and the doubt about it, if any."""
        index, pointer, subject = self.planner.index, pointers.join(name), " ".join(subject_of(tool, name))
        thing = wording.spaced(name).rpartition(" ")[0] or subject or name
        for step in reversed(self.steps):
            giver = index.catalog[step.tool]
            about_it = not called or Source(pointers.canonical(step.arguments)).hints_at(called) or not step.arguments
            if about_it and giver is not tool and (path := key_in(giver, tool, name)) is not None:
                if (source := step.arguments.get(name)) is not None and not pointers.is_question(source):
                    return (source, "") if pointers.is_reference(source) else None
                unfiltered = "0" in pointers.split(path) and not step.arguments
                return reference_to(step.id, giver, path, tool, pointer), _first(thing, called) if unfiltered else ""
        for lookup in lookups(index, tool, name, named=bool(called))[:1]:
            text = f"Find the {thing}" + (f" “{called}”" if called else "")
            if called and lookup.by_name and set(lookup.tool.inputs.required) <= {lookup.by_name}:
                filled = Filled({lookup.by_name: called})
            else:
                filled = fill(self.planner, lookup.tool, text, self.goal, self.today, self.steps)
            lacking = set(lookup.tool.inputs.required) - filled.arguments.keys()
            if all(map(wording.is_identifier, lacking)) and (filled.arguments or wording.is_identifier(name)):
                step = self._add(lookup.tool, filled, text, depth - 1)
                unfiltered = lookup.takes_the_first and not (
                    lookup.by_name in step.arguments or (filled.arguments and not called)
                )
                link = reference_to(step.id, lookup.tool, lookup.path, tool, pointer)
                return link, _first(thing, called) if unfiltered else ""
        return None


def _first(thing: str, called: str | None) -> str:
    meant = f"“{called}”" if called else "the one that you mean"
    return f"This takes the first {thing} in a list, which may not be {meant}. Preview the list, and pick it."
