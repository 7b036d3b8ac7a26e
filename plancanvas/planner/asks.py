"""Cuts a goal into the things that it asks for. A list of values stays with the verb that it belongs to."""

import re
from dataclasses import dataclass

from plancanvas.retrieval.text import BREAK, terms

QUOTED = re.compile(
    r"(?<!\w)'((?:[^'\n]|(?<=\w)'(?=\w)){1,300})'(?!\w)|\"([^\"\n]{1,300})\"|[“‘`]([^”’`\n]{1,300})[”’`]"
)

_BRACKETED = re.compile(r"\[[^\[\]\n]{0,500}\]|\{[^{}\n]{0,500}\}|\([^()\n]{0,200}\)|\b\w+://\S+")
_VERBS = frozenset(
    """add analyse analyze apply ask assess book borrow build buy calculate call cancel change check clone close
    compare compute convert copy count create decrypt define delete deploy describe determine display do download
    draw email encrypt enrol enroll estimate evaluate execute explain export fetch filter find fix generate get give
    have hire identify import install invite launch list load locate look make measure modify monitor move notify
    obtain open order pay perform plan play post predict print provide publish purchase push put read recommend
    record register remind remove rent replace request reserve restore retrieve run save scan schedule search see
    sell send set share show sign solve sort start stop submit suggest summarise summarize take tell text track
    transfer translate turn update upload validate verify view wake watch write""".split()  # noqa: SIM905
)
_QUESTIONS = frozenset(("what", "who", "which", "where", "when", "how", "is", "are", "does", "will", "can", "could"))
_LEAD = re.compile(
    r"\W*(?:(?:please|also|then|first(?:ly)?|second(?:ly)?|third|next|now|finally|lastly|additionally|afterwards|so|just|kindly"
    r"|let['’]s|(?:can|could|would|will) you|help(?: me| us)?(?: to)?"
    r"|(?:(?:i|we)(?:['’]d| would|['’]m| am| are)? )?(?:also )?(?:want|need|like|wish|looking|trying)(?: you)? to)"
    r"[, ]+){0,6}",
    re.IGNORECASE,
)
_REQUEST = re.compile(r"(?:you|please| to)[, ]+$", re.IGNORECASE)
# A word that is not listed is a verb too where it stands like the one in "water the plants".
_ORDER = re.compile(
    r"(?!(?:with|without|for|in|on|at|to|from|by|of|as|near|over|under|after|before|about|around|if|once|all|both|not"
    r"|\w+ing|\w+ly|\w+s) )[a-z]+ (?:the|an?|my|our|some) "
)
_WISH = re.compile(r"let me know|(?:i|we)(?:['’]d| would|['’]m| am)? (?:also )?(?:need|want|looking for)\b", re.I)
_AS_NOUN = re.compile(
    r"\w+ (?:of|is|date|time|name|number|id|address)\b|(?:email|text) (?:['\"“]|\S+@)|have (?:an?|no|been)\b",
    re.IGNORECASE,
)
_PREFACE = re.compile(r"\bneed (?:some |your |a bit of )*(?:help|assistance|information|advice)\b", re.IGNORECASE)
_FIRST = re.compile(r"[^.!?]*[.!?] First(?:ly)?\b")
_BESIDES = re.compile(r" (?=(?:by|with) [a-z])")
_MOST_ASKS = 40
_MOST_CLAUSES = 16


@dataclass(frozen=True)
class Ask:
    text: str
    clauses: tuple[str, ...]
    verb: str
    """Its verb or question word. Empty for a statement, such as "we love food tours"."""


def quotations(text: str) -> list[str]:
    return [match[1] or match[2] or match[3] for match in QUOTED.finditer(text)]


def _verb(clause: str) -> str:
    lead = _LEAD.match(clause)
    rest = clause[lead.end() :] if lead else clause
    if _WISH.match(rest):
        return "need"
    word = re.split(r"\W", rest, maxsplit=1)[0].lower()
    requested = lead and _REQUEST.search(lead[0]) and terms(word)  # Whatever follows "could you" is a verb.
    return (
        word
        if requested or _ORDER.match(rest) or word in _QUESTIONS or (word in _VERBS and not _AS_NOUN.match(rest))
        else ""
    )


def _masked(text: str) -> str:
    """What is quoted or bracketed is a value, whatever commas it holds. A goal may be quoted as a whole."""

    def blank(match: re.Match[str]) -> str:
        return match[0] if len(match[0]) > 0.9 * len(text) else "_" * len(match[0])

    return _BRACKETED.sub(blank, QUOTED.sub(blank, text))


def asks_in(text: str) -> list[Ask]:
    masked = _masked(text)
    cuts = [0, *(edge for match in BREAK.finditer(masked) for edge in match.span()), len(text)]
    groups: list[list[tuple[int, int]]] = []
    for start, end in zip(cuts[::2], cuts[1::2], strict=True):
        if not re.search(r"\w", masked[start:end]) or _LEAD.fullmatch(masked[start:end].strip() + " "):
            continue
        between = masked[groups[-1][-1][1] - 1 : start] if groups else "."
        verb = _verb(text[start:end])
        relative = verb in ("which", "who") and "and" not in between
        if re.search(r"[.!?;\n]|then|after that", between, re.IGNORECASE) or (verb and not relative):
            groups.append([])
        groups[-1].append((start, end))
    asks = []
    for spans in groups:
        parts = tuple(part for start, end in spans if terms(part := text[start:end].strip(" .!?\n")))
        verb = _verb(text[slice(*spans[0])])
        if not verb:  # "A week in Porto by train with wine tasting" wishes for three things.
            parts = tuple(own for part in parts for own in _BESIDES.split(part) if terms(own))
        if parts:
            asks.append(Ask(text[spans[0][0] : spans[-1][1]].strip(" .!?\n"), parts[:_MOST_CLAUSES], verb))
    if sum(bool(ask.verb) for ask in asks[1:]) > 1 and (_PREFACE.search(asks[0].text) or _FIRST.match(text)):
        del asks[0]  # It only announces what follows.
    return list(dict.fromkeys(asks))[:_MOST_ASKS] or [Ask(text.strip(), (text.strip(),), "")]
