"""Decides, before any value is written, which arguments come from other calls, and adds the calls that they need."""

import re
from collections.abc import Iterator
from dataclasses import replace

from plancanvas.domain import pointers, wording
from plancanvas.domain.arguments import needs_text
from plancanvas.domain.schemas import Schema
from plancanvas.domain.tool import Tool
from plancanvas.planner import slots
from plancanvas.planner.asks import QUOTED, asks_in, quotations
from plancanvas.planner.facts import Facts
from plancanvas.planner.matching import deed_of, siblings
from plancanvas.planner.needs import Feed, Need, has_key
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.text import terms

_MOST_RELATED = 40
_MOST_FIELDS = 60
_DEEPEST = 3
_POINTING = re.compile(r"\b(?:the|this|that|these|those|its|their)\s+(?=((?:[\w-]+ ?){1,4}))", re.IGNORECASE)
_END_OF_PHRASE = re.compile(r"\b(?:of|for|to|with|from|in|on|as|by|and|using|into|at|based)\b", re.IGNORECASE)
_LITERAL = re.compile(r"\s*(?:(?:of|is|as|to|equal to|[=:-])\s+)?(?:[$€£+]?\d|['\"“‘\[{])")
_PRONOUN = re.compile(
    r"\b(?:it|them|they|(?:the|this|that) (?:\w+ )?(?:results?|resulting|output|outcome|answer)"
    r"|(?:this|that|the total) (?:amount|value|number))\b",
    re.IGNORECASE,
)
_DOING = set(terms("calculate compute"))
_VAGUE = set(terms("id name text data result value number status type date time message list"))


def wired(index: Index, facts: Facts, needs: list[Need]) -> list[Need]:
    done: list[Need] = []
    for need in (one for chosen in needs for one in _with_siblings(index, chosen)):
        if need.kind == "stated" and not need.tool.follows:
            need = _with_sources(index, facts, need, done, _DEEPEST)
            need = need if need.feeds else replace(need, feeds=_referred(index, need, done))
        known = (
            one
            for one in done
            if one.tool == need.tool and (one.clause == need.clause or need.feeds == one.feeds != ())
        )
        if next(known, None) is None:
            done.append(need)
    return done


def _with_siblings(index: Index, need: Need) -> list[Need]:
    others = siblings(index, need.tool, asks_in(need.clause)[0]) if need.kind == "stated" else []
    return [need, *(replace(need, tool=tool) for tool in others)]


def _is_key(name: str) -> bool:
    return wording.is_identifier(name) or "id" in wording.spaced(name).split()


def _outputs(tool: Tool) -> list[tuple[str, Schema]]:
    return list(tool.outputs.fields())[:_MOST_FIELDS]


def _field_for(giver: Tool, taker: Tool, name: str) -> str:
    """Where the giver puts out what this argument takes. One that only repeats its own input gives nothing."""
    wanted, schema = terms(name), taker.inputs.properties[name]
    if any(terms(own) == wanted for own in giver.inputs.required):
        return ""
    keyed, about = _is_key(name), set(terms(giver.name))
    for path, offered in _outputs(giver):
        field, along = terms(pointers.last(path)), set(terms(path))
        if keyed:
            same = len(field) > 1 and field == wanted[-len(field) :]
            same = same or (" or " in wording.spaced(name) and field == wanted[:1])
            same = same or (field == ["id"] and bool(wanted[:-1]) and set(wanted[:-1]) <= along | about)
        else:
            same = field == wanted and bool(schema.description) and schema.description == offered.description
        if same and (keyed or name not in giver.inputs.properties):
            return path
    return ""


def _wanting(tool: Tool, facts: Facts, clause: str) -> Iterator[str]:
    """The arguments that name a record which the goal does not."""
    for name, schema in tool.inputs.properties.items():
        if _is_key(name):
            first = name == next(iter(tool.inputs.properties)) and not tool.inputs.required
            if (name in tool.inputs.required or first) and not has_key(facts.undated, name):
                yield name
        elif name in tool.inputs.required and not schema.choices:
            # "A Chinese restaurant" names a kind, and "a table at Nopa in Boston" a place of its own.
            own = [
                one for one in facts.names if re.search(rf"{re.escape(one)}(?! (?!in|on|at|for|by|and)[a-z])", clause)
            ]
            named = quotations(clause) or len(own) > 1 or (own and not facts.places)
            if not (facts.times if "time" in terms(name) else named):
                yield name


def _with_sources(index: Index, facts: Facts, need: Need, done: list[Need], depth: int) -> Need:
    """The need, fed by a look-up of the same app. A look-up that `done` lacks is put there."""
    tool, feeds = need.tool, []
    related = [index.catalog[name] for name, _ in index.neighbours(tool.name, _MOST_RELATED)] if tool.app else []
    related = [other for other in related if other.app == tool.app and deed_of(other) in ("look", "")]
    for name in _wanting(tool, facts, need.clause) if related else ():
        if not _is_key(name) and deed_of(tool) == "look":
            continue
        earlier = (one for one in reversed(done) if one.tool in related and _field_for(one.tool, tool, name))
        source = next(earlier, None)
        givers = [other for other in related if _field_for(other, tool, name)]
        if source is None and givers and depth:
            fit = index.scores(facts.gist(need.clause) or need.clause)
            giver = max(givers, key=lambda one: _worth(one) + float(fit[index.row[one.name]]))
            why = f"Finds the {wording.spaced(name)} that “{wording.tool_label(tool)}” needs."
            source = _with_sources(index, facts, Need(giver, "stated", need.clause, why), done, depth - 1)
            done.append(source)
        if source is not None:
            feeds.append(Feed(name, source.tool.name, source.clause, _field_for(source.tool, tool, name)))
    return replace(need, feeds=tuple(feeds))


def _worth(giver: Tool) -> float:
    """A search is the best start, and a tool that needs a key of its own the worst."""
    searches = bool({"search", "find", "lookup"} & set(terms(giver.name))) or "name" in giver.inputs.required
    return 0.3 * searches - 0.3 * any(map(_is_key, giver.inputs.required))


def _referred(index: Index, need: Need, done: list[Need]) -> tuple[Feed, ...]:
    """What the words take from earlier calls: "the gross salary", "the translated text", "it"."""
    earlier = [one for one in done if one.clause != need.clause and _outputs(one.tool)]
    text = QUOTED.sub(lambda match: "'" + "_" * (len(match[0]) - 2) + "'", need.clause)
    mentions = [found for match in _POINTING.finditer(text) if (found := _meant(match, text, need.tool, earlier))]
    if not mentions and earlier and (pronoun := _PRONOUN.search(text)):
        mentions = [(earlier[-1], [path for path, _ in _outputs(earlier[-1].tool)][:8], pronoun.start())]
    feeds: dict[str, Feed] = {}
    for source, paths, at in mentions:
        taken = {(feed.tool, feed.path) for feed in feeds.values()}
        options = [
            (_suitability(index, source.tool, path, need.tool, name, text, at), name, path)
            for name, schema in need.tool.inputs.properties.items()
            if name not in feeds and not schema.choices and schema.kind != "boolean"
            for path in paths
            if (source.tool.name, path) not in taken
        ]
        if options and (best := max(options, key=lambda option: option[0]))[0] > 0:
            feeds[best[1]] = Feed(best[1], source.tool.name, source.clause, best[2])
    return tuple(feeds.values())


def _meant(match: re.Match[str], text: str, tool: Tool, earlier: list[Need]) -> tuple[Need, list[str], int] | None:
    """The earlier output that a phrase names. One that is followed by its value, or is this tool's own, names none."""
    phrase = _END_OF_PHRASE.split(match[1])[0].rstrip()
    said, rest = set(terms(phrase)), text[match.end() + len(phrase) :]
    own = set(terms(" ".join([tool.name, *(path for path, _ in _outputs(tool))])))
    if not said or _LITERAL.match(rest) or re.search(r"\d", phrase) or (said <= own and match.start() < 30):
        return None
    best, found = 0.0, None
    for source in earlier:
        for path, _ in _outputs(source.tool):
            field = set(terms(pointers.last(path)))
            telling = said & (field | set(terms(source.tool.name))) - _VAGUE - _DOING
            if telling and (said & field or len(source.tool.outputs.properties) == 1):
                share = len(said & field) / len(field or [1]) + 0.2 * len(telling) - 0.05 * path.count("/")
                share += 0.6 * (source is earlier[-1] and bool(source.feeds))  # It has worked on the earlier ones.
                if share >= best:
                    best, found = share, (source, [path], match.start())
    return found


def _suitability(index: Index, giver: Tool, path: str, taker: Tool, name: str, text: str, at: int) -> float:
    """Above 0 where the argument could take the output, and higher for one that the words beside it name."""
    wanted, offered = taker.inputs.properties[name], giver.outputs.at(path) or Schema.of({})
    own = set(terms(name)) - (set(terms(taker.name)) if len(terms(name)) > 1 else set()) or set(terms(name))
    spoken = [word for word in re.finditer(r"[^\W_]+", text) if set(terms(word[0])) & own]
    if any(_LITERAL.match(text, word.end()) for word in spoken) and not own <= set(terms(path)):
        return 0.0
    vectors = index.embedder.embed([wording.spaced(name), wording.spaced(pointers.last(path))])
    return (
        0.5 * float(vectors[0] @ vectors[1])
        + 0.5 * wanted.accepts(offered)
        + 0.3 * needs_text(offered, wanted)
        + 0.3 * (name in taker.inputs.required)
        + 0.4 * any(-25 < word.start() - at < 45 for word in spoken)
        - 0.06 * list(taker.inputs.properties).index(name)
        - 0.6 * (slots.is_date(wanted) or "phone" in own)
        - 0.05 * path.count("/")
    )
