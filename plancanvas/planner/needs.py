"""The tools that a goal needs, named or implied, as far as retrieval alone can tell."""

import re
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from plancanvas.domain import wording
from plancanvas.domain.tool import Tool
from plancanvas.planner.asks import Ask, asks_in, quotations
from plancanvas.planner.facts import Facts
from plancanvas.planner.matching import Match, in_company, matches, siblings
from plancanvas.planner.rivals import interchangeable
from plancanvas.retrieval.index import Index
from plancanvas.retrieval.text import terms

Kind = Literal["stated", "implied", "follow-up", "alternative"]

_SURE = 0.52
_NEARLY_SURE = 0.35
_POSSIBLE = 0.22
_GUESSED = 0.18
_MOST_GUESSES = 6
_IMPLIED = 0.5
_TWIN = 0.75
_NEW_ASK = 0.08
_NEW_ASIDE = 0.22
_IMPLIED_WORTH = 0.5
_FULL_THRIFT = 1.5
_VALUE = re.compile(r"""\bof \W?\d|(?<!\w)['"“‘]|^including\b""")
_KEY = re.compile(r"\b[A-Za-z]+-?\d+\w*|#\d+|\bid\b", re.IGNORECASE)


class Feed(NamedTuple):
    """An argument that takes the output, at `path`, of the call for an earlier need."""

    argument: str
    tool: str
    clause: str
    path: str


@dataclass(frozen=True, eq=False)
class Need:
    tool: Tool
    kind: Kind
    clause: str
    """The words of the goal that give rise to it."""
    why: str
    written: dict[str, Any] | None = None
    """The arguments, where the model answered with a whole call."""
    feeds: tuple[Feed, ...] = ()
    among_others: bool = False
    """Whether the goal asks for other things too, whose values are not this call's."""
    doubt: float | None = None
    """Where retrieval was unsure of it, its score."""


def has_key(text: str, name: str = "") -> bool:
    """Whether the text seems to give the identifier of a record or, with its name, this very one."""
    if not name:
        return _KEY.search(text) is not None
    subject = "|".join(["id", "uuid", *map(re.escape, wording.spaced(name).split()[:-1])])
    return re.search(rf"\bid\b|#\d|\b(?:{subject})\W+(?:(?:is|number|no)\W+)?[\w-]*\d", text, re.I) is not None


def need_of(tool: Tool, implied: bool, clause: str) -> Need:
    quoted = f"“{wording.clip(clause, 80)}”"
    if implied:
        return Need(tool, "implied", clause, f"{wording.sentence(quoted)} usually calls for this.")
    return Need(tool, "stated", clause, f"You asked: {quoted}.")


def likely_needs(index: Index, facts: Facts) -> tuple[list[Need], list[Need]]:
    """The needs that are sure, and those that a model should confirm, the likeliest first."""
    asks = asks_in(facts.text)
    reading = _Reading(index, facts)
    demands = [ask for ask in asks if ask.verb]
    found = [(ask, matches(index, facts, ask, _around(ask, len(demands)))) for ask in demands]
    firm = {ask: best[0].tool for ask, best in found if best and best[0].score >= _SURE}
    found = [(ask, in_company(best, [tool for other, tool in firm.items() if other != ask])) for ask, best in found]
    for ask, best in sorted(found, key=lambda entry: -entry[1][0].score if entry[1] else 0):
        reading.demand(ask, best)
    for ask in asks:
        for clause in ask.clauses[1:] if ask.verb else ask.clauses:
            reading.aside(clause, ask)
    stated = sorted(reading.stated, key=lambda need: facts.text.find(need.clause))
    implied = (need for need in reading.implied.values() if not any(interchangeable(need.tool, s.tool) for s in stated))
    return [*stated, *implied], [need for _, need in sorted(reading.doubts, key=lambda doubt: -doubt[0])]


def _around(ask: Ask, demands: int) -> float:
    """A lone demand, or one as short as "reserve it", is understood from the rest of the goal."""
    return 0.5 if demands == 1 else 0.35 if len(terms(ask.text)) < 3 else 0.1


class _Reading:
    """Gathers the needs of one goal. What a tool that is already chosen explains is no further need."""

    def __init__(self, index: Index, facts: Facts) -> None:
        self._index, self._facts = index, facts
        self.stated: list[Need] = []
        self.implied: dict[str, Need] = {}
        self.doubts: list[tuple[float, Need]] = []
        self._asked: list[Tool] = []

    def demand(self, ask: Ask, found: list[Match]) -> None:
        hinted = self._hints(ask.clauses[0])
        if not found:
            return
        best = found[0]
        if best.named and best.score >= _NEARLY_SURE and self.stated and best.tool not in self._asked:
            found = [best := replace(best, score=max(best.score, _SURE))]  # One more order in a list of them.
        near = [one.tool for one in found if one.tool in self._asked and one.score > best.score - _NEW_ASK]
        if best.tool in near or (near and not best.named and not _has_values(self._facts, ask.text)):
            twin = next((need for need in self.stated if need.tool == near[0]), None)
            if not (twin and _has_values(self._facts, ask.text) and _same_verb(twin.clause, ask)):
                return
        self._take(ask.text, found[:2], hinted)
        if best.score >= _NEARLY_SURE:
            self._asked += [best.tool, *siblings(self._index, best.tool, ask), *(need.tool for need in self.stated)]

    def aside(self, clause: str, ask: Ask) -> None:
        """A statement, or a further clause of something that is asked."""
        hinted, gist = self._hints(clause), self._facts.gist(clause)
        if not gist:
            return
        found = [Match(self._index.catalog[name], score) for name, score in self._index.matches(gist, 2)]
        if re.search(r"\d", gist) and any(need.tool == found[0].tool for need in self.stated):
            return  # More values for a tool that is chosen.
        if self._asked:
            scores, rows = self._index.scores(gist), [self._index.row[tool.name] for tool in self._asked]
            known = frozenset[str]().union(*(self._index.keywords.anywhere[row] for row in rows))
            news = set(terms(gist)) & self._index.keywords.anywhere[self._index.row[found[0].tool.name]] - known
            if any(self._index.likeness(found[0].tool.name, tool.name) >= _TWIN for tool in self._asked):
                return
            if not news or found[0].score - scores[rows].max() < _NEW_ASIDE or (ask.verb and _VALUE.search(clause)):
                return
            found = [one for one in found[:1] if one.score >= _SURE or _names_a_choice(one.tool, gist)]
        self._take(clause, found, hinted)

    def _hints(self, clause: str) -> bool:
        situation = self._facts.gist(clause, "a place")
        ranked = self._index.ranked(self._index.implied(situation), 8) if situation else []
        hinted = [name for name, score in ranked if score >= _IMPLIED]
        for name in hinted:
            self.implied.setdefault(name, need_of(self._index.catalog[name], True, clause))
        return bool(hinted)

    def _take(self, text: str, found: list[Match], hinted: bool) -> None:
        for rank, match in enumerate(found):
            need = need_of(_leader(self._index, match.tool, text), False, text)
            choice = text.startswith("by ") or _names_a_choice(need.tool, self._facts.gist(text))  # As "by bus" is.
            chosen = rank == 0 and match.score >= _NEARLY_SURE and choice
            if match.score >= _SURE or chosen:
                self.stated.append(need)
                return
            if match.score >= _POSSIBLE and not hinted:
                self.doubts.append((match.score - rank, replace(need, doubt=match.score)))


def _has_values(facts: Facts, text: str) -> bool:
    return bool(quotations(text) or re.search(r"\d", text) or any(name in text for name in facts.names))


def _same_verb(earlier: str, ask: Ask) -> bool:
    """One tool serves twice where the goal asks for the same thing again, with other values."""
    return asks_in(earlier)[0].verb == ask.verb or "again" in ask.text


def guesses(index: Index, facts: Facts, needs: list[Need]) -> list[Need]:
    """For the map, not for a draft: the best tools for each clause that none of the needs serves best."""
    chosen, found = {need.tool.name for need in needs}, list[tuple[float, Need]]()
    for clause in (clause for ask in asks_in(facts.text) for clause in ask.clauses):
        gist = facts.gist(clause)
        scores = (index.scores(gist) + index.scores(clause)) / 2 if gist else None
        best = [] if scores is None else index.ranked(scores, 3)
        for rank, (name, score) in enumerate(best):
            if name in chosen and score >= _NEARLY_SURE:
                break
            if score >= _GUESSED and score >= best[0][1] - _NEW_ASK:
                why = f"This may serve “{wording.clip(clause, 80)}”."
                found.append(
                    (score - rank, Need(_leader(index, index.catalog[name], clause), "alternative", clause, why))
                )
    distinct = {need.tool.name: need for _, need in sorted(found, key=lambda entry: entry[0])}
    ranked = (need for _, need in sorted(found, key=lambda entry: -entry[0]) if distinct[need.tool.name] is need)
    return [need for need in ranked if need.tool.name not in chosen][:_MOST_GUESSES]


def _names_a_choice(tool: Tool, text: str) -> bool:
    """Whether all that the text says is one of the tool's choices, as "parks" is a kind of sight."""
    choices = (choice for schema in tool.inputs.properties.values() for choice in schema.choices)
    return any(terms(str(choice)) == terms(text) for choice in choices)


def _leader(index: Index, tool: Tool, clause: str) -> Tool:
    """A booking starts with its search, unless the text says what to book."""
    leaders = [name for name in tool.follows if name in index.catalog]
    return index.catalog[leaders[0]] if leaders and not has_key(clause) else tool


def relevance(index: Index, facts: Facts, need: Need) -> float:
    """How much the goal asks for it. What is only implied counts for less than what is said."""
    row = index.row[need.tool.name]
    if need.kind == "implied":
        return _IMPLIED_WORTH * max(_IMPLIED, float(index.implied(facts.gist(need.clause, "a place"))[row]))
    return float(index.scores(facts.gist(need.clause) or need.clause)[row])


def worthwhile(index: Index, facts: Facts, needs: list[Need], thrift: float) -> list[Need]:
    """Without the calls whose relevance is under their cost α, weighted by `thrift`. The best one always stays."""
    gains = {
        need: relevance(index, facts, need) - _FULL_THRIFT * thrift * need.tool.alpha
        for need in needs
        if thrift and need.kind != "follow-up"
    }
    kept = {need.tool.name for need, gain in gains.items() if gain >= min(0, max(gains.values()))}
    return [
        need
        for need in needs
        if not gains or need.tool.name in kept or (need.kind == "follow-up" and kept & set(need.tool.follows))
    ]
