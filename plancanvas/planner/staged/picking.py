"""Has a small model pick the tools for each action, among those that retrieval finds."""

from collections.abc import Sequence
from itertools import pairwise, zip_longest

from plancanvas.domain.tools.tool import Tool
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.like_tools import tools_like
from plancanvas.planner.planner import PlannerCore, record, several
from plancanvas.planner.staged.fields import fields_in
from plancanvas.planner.staged.fitting import (
    DOUBTFUL,
    FAIR_FIT,
    FOR_EACH_ACTION,
    LIKELY,
    SURE,
    Action,
    fit_of,
    has_its_verb,
    is_asked_for,
    is_spelled,
    may_do,
    output_for,
    signature,
    unnamed,
)
from plancanvas.planner.staged.lookups import only_reads
from plancanvas.planner.staged.tool_names import PLAIN_VERBS, plainer, share_of, things_of, verbs_of
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.text import terms, words

_FEWEST_SHOWN, _MOST_CONSIDERED = 8, 25
_NO_FIT_IN_A_CROWD, _NO_FIT = 0.1, 0.25
_UNSAID = 0.06
_UNDATED = 0.4

_DELETING = {"delete", "remove"}

Pick = tuple[list[Tool], float]


def tools_for(planner: PlannerCore, goal: str, actions: list[Action]) -> list[Pick]:
    """For each action its tools, which may be none, and how sure the model is that they do it."""
    index, texts = planner.index, [action.words for action in actions]
    rankings = [[tool.name for tool in _likeliest(index, action)] for action in actions]
    rankings += [[name for name, _ in index.search(text, _MOST_CONSIDERED)] for text in dict.fromkeys([*texts, goal])]
    names = list(dict.fromkeys(name for rank in zip_longest(*rankings) for name in rank if name))
    names = [name for name in names if not is_replaced(index, index.catalog[name])] or names
    best = [index.catalog[name] for name in names[: max(_FEWEST_SHOWN, FOR_EACH_ACTION * len(actions))]]
    numbered = {str(number): action for number, action in enumerate(actions, 1)}
    picks = planner.answer(
        "pick_tools",
        record(dict.fromkeys(numbered, several({"enum": [tool.name for tool in best]}, 2))),
        250,
        tools="\n".join(signature(index, tool, texts, 100) for tool in best),
        actions="\n".join(f"{number}. {action.words}" for number, action in numbered.items()),
    )
    checked = []
    for number, action in numbered.items():
        picked = [index.catalog[name] for name in dict.fromkeys(picks[number])]
        theirs = {name for other in numbered.keys() - {number} for name in picks[other]}
        pick = _checked(planner, goal, _left_to(action, actions, goal), action, picked, theirs)
        checked.append((action, _among_the_rest(planner, action, pick, best)))
    return [_told_apart(planner, action, pick, checked) for action, pick in checked]


def _left_to(action: Action, every: Sequence[Action], goal: str) -> str:
    """The goal without the words that only other actions have, which name no tool for this one."""
    theirs = {word for other in every for word in words(other.words)} - set(words(action.words))
    return " ".join(word for word in words(goal) if word not in theirs)


def _among_the_rest(planner: PlannerCore, action: Action, pick: Pick, shown: Sequence[Tool]) -> Pick:
    """For "the reviews of a toaster", the pick and retrieval both end at film reviews. Only judging each tells."""
    index = planner.index
    if pick[1] >= _NO_FIT_IN_A_CROWD or action.writes or not is_crowded(index):
        return pick
    rest = (tool for tool in shown if only_reads(index.catalog, tool) and _shares_a_thing(index, action, tool))
    judged = (([tool], fit_of(planner, action.words, tool)) for tool in rest)
    return max((own for own in judged if own[1] >= LIKELY), key=lambda own: own[1], default=pick)


def _shares_a_thing(index: Index, action: Action, tool: Tool) -> bool:
    return bool(set(terms(action.words)) & set(terms(" ".join(things_of(index, tool)))))


def _told_apart(planner: PlannerCore, action: Action, pick: Pick, every: Sequence[tuple[Action, Pick]]) -> Pick:
    """The model gives one tool to two actions, though the word in which they differ names another."""
    twins = [other.words for other, (tools, _) in every if other != action and tools and tools == pick[0]]
    own = set(terms(unnamed(action.words))) - set(terms(" ".join(twins)))

    def is_about_it(tool: Tool) -> bool:
        return bool(own & set(terms(" ".join(set(words(tool.name)) - PLAIN_VERBS))))

    if twins and not any(map(is_about_it, pick[0])):
        for tool in filter(is_about_it, _likeliest(planner.index, action)[:_FEWEST_SHOWN]):
            if (fit := fit_of(planner, action.words, tool)) >= FAIR_FIT:
                return [tool], fit
    return pick


def is_crowded(index: Index) -> bool:
    """In a large catalog some tool is likely to fit."""
    return len(index.catalog) > _FEWEST_SHOWN


def is_echo(action: Action, pick: Pick, others: Sequence[tuple[Action, Pick]]) -> bool:
    """Whether it is an ill-fitting second use of another action's tool, with no name or number of its own."""
    named = " ".join(word for word in action.words.split()[1:] if not (word.isalpha() and word.islower()))
    surer = [other.words for other, (tools, fit) in others if tools == pick[0] and fit >= FAIR_FIT > pick[1]]
    return bool(surer) and (not named or Source(" ".join(surer)).states(named))


def _likeliest(index: Index, action: Action) -> list[Tool]:
    """What is asked for is often only a field of a tool that "gets the details". Names that say more are for more."""
    text = unnamed(action.query)

    def gain(tool: Tool, score: float) -> float:
        further = things_of(index, tool) - set(words(text))
        return score + output_for(index, tool, text)[0] / 2 * (not action.writes) - _UNSAID * min(len(further), 2)

    found = [(index.catalog[name], score) for name, score in index.matches(text, _MOST_CONSIDERED)]
    found = sorted(found, key=lambda pair: (is_replaced(index, pair[0]), -gain(*pair)))
    return [tool for tool, _ in found if may_do(index, tool, action)]


def is_replaced(index: Index, tool: Tool) -> bool:
    """Whether it is deprecated in favour of another tool of the catalog."""
    named = (word.strip(".,`()") for word in tool.description.split())
    return "deprecated" in tool.description.lower() and any(own != tool.name and own in index.catalog for own in named)


def _is_named(index: Index, goal: str, action: Action, tool: Tool) -> bool:
    """Whether the goal has a write's own verb, or all that a read is about."""
    if action.writes:
        return any(share_of(goal, [verb]) == 1 for verb in verbs_of(index, tool) - PLAIN_VERBS)
    return set() < things_of(index, tool) <= set(words(goal))


def _spelled_out(index: Index, goal: str, action: Action) -> list[Tool]:
    """The tool for this action that the goal's own words name. The model may have reworded those."""
    found = (index.catalog[name] for text in (goal, action.words) for name, _ in index.search(text, _FEWEST_SHOWN))
    usable = (tool for tool in found if may_do(index, tool, action) and not is_replaced(index, tool))
    verb = set(words(action.words)[:1]) - PLAIN_VERBS
    about = (tool for tool in usable if _is_about(action, things_of(index, tool)) or verb & verbs_of(index, tool))
    named = [tool for tool in about if _is_named(index, goal, action, tool)]
    return named[:1] if action.writes else sorted(named, key=lambda tool: -len(things_of(index, tool)))[:1]


def _is_about(action: Action, things: set[str]) -> bool:
    """Whether it has each of a tool's things, which may be cut short, as "env" is."""
    own = terms(action.words)
    return all(any(one == it or (it[2:] and one.startswith(it)) for one in own) for it in terms(" ".join(things)))


def _deletes_unasked(planner: PlannerCore, goal: str, action: Action, tool: Tool) -> bool:
    """The model finds that deleting a pet serves to mark it as sold."""
    verbs = verbs_of(planner.index, tool) & _DELETING
    is_said = action.kind == "delete" or {*_DELETING, "cancel"} & set(words(goal if not action.kind else action.words))
    return bool(verbs) and not is_said and not is_asked_for(planner, goal, tool)


def _deletes_another_thing(index: Index, goal: str, tool: Tool) -> bool:
    """The model finds that deleting a site's database serves to purge its cache."""
    return bool(verbs_of(index, tool) & _DELETING) and share_of(goal, things_of(index, tool)) < 1


def _checked(planner: PlannerCore, goal: str, left: str, action: Action, picked: list[Tool], theirs: set[str]) -> Pick:
    """The model judges one tool more surely than it picks among many, and mostly picks a second that is not needed.

    That one stays only if it reads what the other then writes. `left` has the goal's words for this action, and
    `theirs` the tools that were picked for the others.
    """
    index, crowd = planner.index, is_crowded(planner.index)
    asks_when = Source(action.words).has_a_day and not action.writes
    likeliest = _likeliest(index, action)[:3] if crowd or asks_when else []
    likeliest = likeliest or [tool for tool in index.catalog.values() if not picked and is_spelled(index, action, tool)]
    picked, likeliest = (
        [one for one in own if not _deletes_unasked(planner, goal, action, one)] for own in (picked, likeliest)
    )
    dated = [tool for tool in (*picked, *likeliest) if asks_when and any(own.tells_when for own in fields_in(tool))]

    def fit(tool: Tool) -> float:
        sure = fit_of(planner, action.words, tool)
        return sure if not dated or tool in dated else sure * _UNDATED

    picked = picked[:1] if picked[1:] and picked[1] in tools_like(index, picked[0]) else picked
    fits = {tool.name: fit(tool) for tool in picked}
    own_best = max((fits[tool.name] for tool in picked if may_do(index, tool, action)), default=0.0)
    has_dated = any(tool in dated and fits[tool.name] >= _NO_FIT_IN_A_CROWD for tool in picked)
    spelled = [tool for tool in picked if is_spelled(index, action, tool)]
    said = set(terms(action.query))  # A rival of a tool that is spelled out has to account for more of the words.
    rivals = [tool for tool in likeliest if all(set(terms(tool.name)) & said - set(terms(own.name)) for own in spelled)]
    rivals = [tool for tool in rivals if not _deletes_another_thing(index, goal, tool)]
    for tool in rivals if own_best < FAIR_FIT else rivals[: own_best < LIKELY and not action.writes]:
        lead = 0 if tool in dated and not has_dated else (1 - own_best) * FAIR_FIT
        if tool.name not in fits and (own := fit(tool)) >= own_best + lead:
            fits[tool.name] = own
    for tool in picked[:1] if action.writes else ():
        if (other := plainer(index, f"{goal} {action.words}", tool)) and (own := fit(other)) >= fits[tool.name]:
            return [other], own
    named = [tool for tool in picked if _is_named(index, left, action, tool)]
    least = max([FAIR_FIT, *(fits[tool.name] for tool in spelled)])
    for tool in _spelled_out(index, goal, action) if crowd and action.kind and not named else ():
        if not (tool.name in theirs and own_best >= SURE) and (own := fit(tool)) >= least:
            return [tool], own
    best = max(fits.values(), default=0.0)
    stated = {name for name in fits if _is_named(index, left, action, index.catalog[name])}
    on_that_day = [tool for tool in dated if tool.name in stated]
    if on_that_day and _NO_FIT_IN_A_CROWD <= best < FAIR_FIT:  # The model doubts a forecast's tool for a past day.
        return on_that_day[:1], best
    if best < (_NO_FIT_IN_A_CROWD if crowd else _NO_FIT):  # Retrieval and the pick outvote it, if they agree.
        found = [tool for tool in likeliest[:1] if crowd and not (action.writes and only_reads(index.catalog, tool))]
        return [tool for tool in picked[:1] if tool in found or has_its_verb(index, action, tool)], best
    fair = [tool.name for tool in (*spelled, *named) if fits[tool.name] >= DOUBTFUL]
    alike = (name for name, own in fits.items() if own == best or own >= SURE or name in fair)  # The goal decides.
    first = stated if named else set()
    chosen = index.catalog[max(alike, key=lambda name: (name in first, share_of(left, words(name)), fits[name]))]
    both = [only_reads(index.catalog, tool) for tool in picked] == [True, False]
    both = both and min(fits[tool.name] for tool in picked) >= _NO_FIT
    if not any(field.is_a_number for field in fields_in(chosen)):
        counting = (tool for tool in (*picked, *likeliest) if _takes_its_count(action, tool))
        if (other := next(counting, None)) and fit(other) >= _NO_FIT_IN_A_CROWD:
            return [other], best
    return picked if both and chosen in picked else [chosen], best


def _takes_its_count(action: Action, tool: Tool) -> bool:
    """Whether it has an argument for what the action counts, such as lines."""
    units = {unit for number, unit in pairwise(terms(action.words)) if number.isdecimal()}
    counts = (field.line for field in fields_in(tool) if field.is_a_number)
    return bool(units & set(terms(" ".join(counts))))
