"""Reads a goal's wishes and limits: a sentence at a time, and then by itself each piece that nothing was read from."""

import calendar
import re

from plancanvas.domain import wording
from plancanvas.domain.board import Board
from plancanvas.planner import days
from plancanvas.planner.context.facts import facts_in
from plancanvas.planner.guard.tracing import Source, words_of
from plancanvas.planner.offers.stating import BUDGET, Stating, steered, term_shapes
from plancanvas.planner.planner import record, several
from plancanvas.retrieval.text import terms

_KINDS = [
    *term_shapes({}),
    record({"budget": steered(BUDGET)}),
    record({"only": {"enum": ["route", "people", "nothing"]}}),
]
_SHAPE = record({"terms": several({"anyOf": _KINDS}, 10) | {"x-fewest": 1}})
_SENTENCE_END = re.compile(r"(?<!\bSt\.)(?<!\b\d\.)(?<!\b\d\d\.)(?<=[.!?])\s+|(?<=\d\.)\s+(?=[A-Z][a-z']* \D)|\n")
_AND = re.compile(r" (?:and|but|und|aber|et|mais|y|pero|e|ma|mas) ")
_MOST_PARTS, _LONGEST_PROFILE, _A_SUM = 12, 400, 50


def read_wishes(stating: Stating, board: Board, taken: str) -> list[str]:
    """`taken` is what the route and the party were read from. Gives the pieces that seem to ask more than was read."""
    facts = (fact for fact in facts_in(board.head.context) if fact.source.startswith("profile."))
    if profile := "; ".join(f"{fact.key}: {fact.text}" for fact in facts):
        state(stating, wording.clip(profile, _LONGEST_PROFILE))
    sentences = [own.strip(" .") for own in _SENTENCE_END.split(board.goal) if words_of(own)]
    unplaced = sentences[_MOST_PARTS:]

    def unread(piece: str) -> str:
        used = Source(" ".join([taken, *stating.said, *days.UNITS, *calendar.month_name]))
        sums = [str(own) for own in Source(piece).numbers if own >= _A_SUM and not Source(piece).numbers & used.numbers]
        words = [
            word
            for word in words_of(piece)
            if len(word) > 2 and word.isalpha() and terms(word) and not used.has_word(word)
        ]
        return " ".join([*words, *sums[:1]])

    for sentence in sentences[:_MOST_PARTS]:
        says_something = state(stating, sentence)
        for piece in [own for clause in Source(sentence).clauses() for own in _AND.split(clause)][:_MOST_PARTS]:
            rest, known = unread(piece), Source(" ".join(stating.said)).hints_at(piece)
            telling = stating.matcher.knows_a_word_of(rest) or (rest[-1:].isdecimal() and not stating.budget)
            again = piece != sentence and rest and (telling or (says_something and not known))
            if not (again and state(stating, piece, within=sentence)) and telling and not known:
                unplaced.append(piece)
    return unplaced


def state(stating: Stating, words: str, within: str = "") -> bool:
    """Whether the words state anything. A piece may lack the "no" of the sentence that it stands `within`."""
    planner, found = stating.matcher.planner, False
    for term in planner.answer("read_terms", _SHAPE, 260, words=words)["terms"]:
        if within and "want" in term and planner.says(within, f'Do they want to avoid "{term["want"]}"?'):
            term = {"avoid": term["want"], "of": term["of"]}
        if "only" not in term:
            found |= (bool(within) and next(iter(term.values())) in stating.said) or stating.take(term, Source(words))
    return found
