"""Reads a goal's wishes and limits, in parts.

A small model misreads a wish that stands beside places and dates, and loses the "no" of a list that is cut up. So the
clauses between those of the route are read together, and then by itself each piece that nothing was read from.
"""

import calendar
import re
from collections.abc import Iterator
from itertools import groupby

from plancanvas.domain.boards.board import Board
from plancanvas.domain.trips.offers import MODES, mode_of
from plancanvas.domain.trips.terms import Taste
from plancanvas.domain.values import wording
from plancanvas.planner import days
from plancanvas.planner.context.facts import facts_in
from plancanvas.planner.guard.tracing import Source, words_of
from plancanvas.planner.offers.forms import BUDGET, steered, term_shapes
from plancanvas.planner.offers.founding import CUES
from plancanvas.planner.offers.stating import Stating
from plancanvas.planner.planner import record, several
from plancanvas.planner.trips.party import PETS
from plancanvas.retrieval.text import FILLERS, terms

_KINDS = [
    *term_shapes({}),
    record({"budget": steered(BUDGET)}),
    record({"by": {"enum": list(MODES)}}),  # The route has it. Without this, the model would write "not_by".
    record({"only": {"enum": ["route", "people", "nothing"]}}),
]
_SHAPE = record({"terms": several({"anyOf": _KINDS}, 10) | {"x-fewest": 1}})
_SENTENCE_END = re.compile(r"(?<!\bSt\.)(?<!\b\d\.)(?<!\b\d\d\.)(?<=[.!?])\s+|(?<=\d\.)\s+(?=[A-Z][a-z']* \D)|\n")
_AND = re.compile(r" (?:and|but|und|aber|et|mais|y|pero|e|ma|mas) (?!\d+(?:st|nd|rd|th))")
_TAIL = re.compile(r" (?:with|but|mit|aber|avec|mais|con|pero|com) |(?<=\d)\. (?=\D)")
_MONTH = rf"(?:{'|'.join(wording.MONTHS)})[a-z]*"
_A_DATE = re.compile(rf"(?i)\d(?:st|nd|rd|th|\.)? (?:of )?{_MONTH}|{_MONTH}\.? (?:the )?\d|\d[./-]\d\d?[./-]\d")
_A_CLOCK = re.compile(r"(?i)\d ?(?:[ap]\.?m|h|uhr|o'clock)\b|\d:\d\d|noon")
_A_LIMIT = re.compile(
    r"(?i)\b(no|not|never|without|only|must|cannot|allergic|avoid|each|kein\w*|nicht|sans|sin)\b|n['’]t\b"
)
_CHEAP = re.compile(
    r"(?i)(?:^|[.!?] )(?:an? |the )?cheap(?:est)? (?:\w+ ){0,2}(?:weekend|week|trip|break|holiday)\b|as cheap as"
)
_NOT_BY = re.compile(r"(?i)\b(?:not|no|rather than|instead of) (?:by |the )?(\w+)")
_THEIR_PET = re.compile(rf"(?i)\b(?:our|my|their|his|her|with (?:a|the|two))(?: \w+)? (?:{'|'.join(PETS)})\b")
_A_ROOM_EACH = re.compile(r"(?i)\b(rooms? each|(own|separate|single) rooms?)\b")
FOND = r"(?i)\b(?:lov(?:es?|ing)|likes?|wants?|enjoys?|into|keen on|interested in|fans? of) "
_ONLY_BY_TAXI = re.compile(r"(?i)\b(?:only private (?:transfer|car)|private (?:transfer|car)s? (?:only|throughout))")
_LIMITS = {*CUES, *(word for own in CUES.values() for word in own), "vegan", "vegetarian", "halal", "kosher"}
_TOO_PLAIN = ("hotel", "tour", "excursion", "attraction", "sight", "ticket")
_NO_WISH = "family couple group friends adults regards regarding dining options preferences transportation"
_MOST_PARTS, _LONGEST_PROFILE, _A_SUM, _MAYBE, _SURE = 12, 400, 50, 0.25, 0.6


def read_wishes(stating: Stating, board: Board, taken: str) -> list[str]:
    """`taken` is what the route and the party were read from. Gives the pieces that seem to ask more than was read."""
    taken = " ".join(word for word in taken.split() if _LIMITS.isdisjoint(words_of(word)))  # As in "1 vegan".
    facts = (fact for fact in facts_in(board.head.context) if fact.source.startswith("profile."))
    if profile := "; ".join(f"{fact.key}: {fact.text}" for fact in facts):
        state(stating, wording.clip(profile, _LONGEST_PROFILE))
    sentences = [own.strip(" .") for own in _SENTENCE_END.split(board.goal) if words_of(own)]
    unplaced = sentences[_MOST_PARTS:]

    def unread(piece: str) -> str:
        used = Source(" ".join([taken, _NO_WISH, *stating.said, *days.UNITS, *calendar.month_name]))
        sums = [str(own) for own in Source(piece).numbers if own >= _A_SUM and not Source(piece).numbers & used.numbers]
        words = [
            word
            for word in words_of(piece)
            if len(word) > 2 and word.isalpha() and terms(word) and not used.has_word(word) and not Source(word).numbers
        ]
        return " ".join([*words, *sums[:1]])

    route = Source(taken)
    for sentence in sentences[:_MOST_PARTS]:
        for part, of_the_route in _parts(sentence, route):
            says_something = bool(unread(part)) and state(stating, part, within=sentence * of_the_route)
            for piece in [own for clause in Source(part).clauses() for own in _AND.split(clause)][:_MOST_PARTS]:
                rest, known = unread(piece), Source(" ".join(stating.said)).hints_at(piece)
                telling = _is_telling(stating, rest, piece) or (rest[-1:].isdecimal() and not stating.budget)
                again = piece != part and rest and (telling or (not known and (says_something or not of_the_route)))
                if (again and state(stating, piece, within=sentence)) or known or (piece == part and says_something):
                    continue
                if telling and sum(stating.take(term, Source(piece)) for term in _spelled_out(piece)):
                    continue
                if _ONLY_BY_TAXI.search(piece):
                    stating.add(
                        [Taste(said="private transfers", stance="avoid", kind="journey", tags=("coach", "train"))]
                    )
                    continue
                if not of_the_route and _is_wish(stating, rest, piece, sentence):
                    continue
                doubted = telling or (not of_the_route and len(rest.split()) > 1)
                if doubted and state(stating, piece, within=sentence, thorough=True):
                    continue
                if (telling and _avoids(stating, rest, sentence)) or _is_liked(stating, piece):
                    continue
                if doubted:
                    unplaced.append(piece)
                elif rest and not of_the_route:
                    stating.matcher.notes.append(f"Nothing was made of “{wording.clip(piece, 80)}”.")
    if not stating.terms.rooms and _A_ROOM_EACH.search(board.goal):  # The model takes it for a kind of room.
        stating.take({"rooms": "each"}, Source(board.goal))
    for piece in (own for sentence in sentences for own in Source(sentence).clauses()):  # One wish may hide another.
        rest = unread(piece)
        offered = (tag for tag in stating.matcher.spelled_in(rest) if tag not in _TOO_PLAIN)
        left = [*offered, *_LIMITS.intersection(rest.split())]
        if left and not Source(" ".join([*unplaced, *stating.matcher.notes])).states(left[0]):
            unplaced.append(piece)
    if _CHEAP.search(board.goal) and stating.terms.style == "balanced":  # Beside the route, the model passes it over.
        stating.change(style="thrifty")
    return unplaced


def _parts(sentence: str, route: Source) -> Iterator[tuple[str, bool]]:
    """Each clause that has a part in the route, and each run of others."""

    def is_of_the_route(clause: str) -> bool:
        return any(len(word) > 2 and word.isalpha() and terms(word) and route.states(word) for word in words_of(clause))

    def cut(clause: str) -> list[str]:
        ends = (own for own in _TAIL.finditer(clause) if not is_of_the_route(clause[own.end() :]))
        end = next(ends, None) if is_of_the_route(clause) else None
        return [clause[: end.start()], clause[end.start() :].strip(" .")] if end else [clause]

    clauses = [own for clause in Source(sentence).clauses() for own in cut(clause)]
    for of_the_route, run in groupby(clauses, is_of_the_route):
        yield from ((own, of_the_route) for own in (run if of_the_route else [", ".join(run)]))


def _is_telling(stating: Stating, unread: str, piece: str) -> bool:
    """Whether it surely asks for something, so that it must not be passed over in silence."""
    cued = not _LIMITS.isdisjoint(words_of(unread))
    offered = stating.matcher.spelled_in(unread) or stating.matcher.is_in_a_name(unread)
    return bool(unread and (cued or _A_LIMIT.search(piece) or offered))


def _spelled_out(piece: str) -> list[dict[str, str]]:
    """Limits that the model tends to pass over."""
    shunned = (mode_of(own.removesuffix("es").removesuffix("s")) or mode_of(own) for own in _NOT_BY.findall(piece))
    plain = [(_THEIR_PET, {"allow": "pets"}), (_A_ROOM_EACH, {"rooms": "each"})]
    return [*({"not_by": mode} for mode in shunned if mode), *(term for cue, term in plain if cue.search(piece))]


def _is_wish(stating: Stating, unread: str, piece: str, sentence: str) -> bool:
    """Takes the words that are left over as a wish, if they are all in the name of an activity."""
    matcher, words = stating.matcher, Source(piece)
    if not matcher.is_in_a_name(unread) or _A_LIMIT.search(piece):
        return False
    unwanted = _A_LIMIT.search(sentence) and matcher.planner.says(sentence, f'Do they want to avoid "{unread}"?')
    return not unwanted and stating.take({"want": unread, "of": "sight"}, words, stating.day_of(unread, words))


def _is_liked(stating: Stating, piece: str) -> bool:
    liked = None if _A_LIMIT.search(piece) else re.search(rf"{FOND}([a-z ]{{3,30}})$", piece)
    return bool(liked and stating.take({"want": liked[1], "of": "sight"}, Source(piece)))


def _avoids(stating: Stating, unread: str, sentence: str) -> bool:
    """Rules out the sheet's own categories that the model has passed over in a sentence with a "no"."""
    tags = stating.matcher.spelled_in(unread)[:_MOST_PARTS] if _A_LIMIT.search(sentence) else []
    avoided = [tag for tag in tags if stating.matcher.planner.says(sentence, f'Do they want to avoid "{tag}"?', _SURE)]
    for tag in avoided:
        stating.take({"avoid": tag, "of": "sight"}, Source(tag))
    return bool(tags) and avoided == tags


def _is_welcome(stating: Stating, thing: str, sentence: str) -> bool:
    """Given the bare end of "we love art and seafood", the model may take it for a thing to avoid."""
    loved = any(re.search(f"{FOND}(?:(?! but ).)*{re.escape(thing)}", own) for own in Source(sentence).clauses())
    asked = loved and not _A_LIMIT.search(sentence)
    return asked and not stating.matcher.planner.says(sentence, f'Do they want to avoid "{thing}"?', _MAYBE)


def _is_only_dated(words: str) -> bool:
    """The model takes "16 Sept" for 16:00, and "3 October" for 03:10."""
    return bool(_A_DATE.search(words)) and not _A_CLOCK.search(words)


def state(stating: Stating, words: str, within: str = "", *, thorough: bool = False) -> bool:
    """Whether the words state anything. A piece may lack the "no" of the sentence that it stands `within`.

    A `thorough` reading shows the model the examples that are most like the words, which takes a few seconds more.
    """
    planner, found = stating.matcher.planner, False
    is_english = len(FILLERS.intersection(words_of(within or words))) > 1
    read = planner.answer("read_terms", _SHAPE, 260, like=words * thorough, words=words)["terms"]
    unspelled = [own for own in read if "want" in own and not Source(words).hints_at(own["want"])]
    for term in [] if unspelled[2:] and Source(words).numbers else read:  # It has recited its examples.
        if "avoid" in term and _is_welcome(stating, term["avoid"], within or words):
            term = {"want": term["avoid"], "of": term["of"]}
        if (
            within not in ("", words)
            and "want" in term
            and planner.says(within, f'Do they want to avoid "{term["want"]}"?')
        ):
            term = {"avoid": term["want"], "of": term["of"]}
        if term.keys() & {"not_before", "not_after"} and _is_only_dated(words):
            continue
        if thorough and "want" in term and is_english and not Source(words).states(term["want"]):
            continue  # It is copied from an example.
        accounted = term == {"only": "people"} or (term == {"only": "route"} and not within)
        found |= accounted and not (_is_telling(stating, words, words) or re.search(FOND, words))
        if thorough and "by" in term and not _A_LIMIT.search(words) and (way := mode_of(words)):
            stating.add([Taste(said=f"by {way}", stance="want", kind="journey", tags=(way,))])
            found = True
        if not term.keys() & {"only", "by"}:
            day = stating.day_of(term["want"], Source(words)) if "want" in term else None
            found |= (bool(within) and next(iter(term.values())) in stating.said) or stating.take(
                term, Source(words), day
            )
        if thorough and not found and not is_english and term.keys() & {"want", "avoid"}:
            found = stating.take_on_trust(term, Source(words))
    return found
