"""Holds a wish or a limit that the model has written against the words that it read."""

import re
from datetime import date
from decimal import Decimal

from babel.numbers import get_currency_name, get_currency_symbol

from plancanvas.domain.trips.offers import MODES
from plancanvas.domain.values import wording
from plancanvas.planner.guard.tracing import Source, words_of
from plancanvas.planner.offers.forms import BUDGET, HOURS, PATTERNS
from plancanvas.planner.offers.matching import Matcher
from plancanvas.planner.offers.when import days_named, names_any_day, part_in, tells_hour
from plancanvas.planner.trips.party import PETS

_QUESTIONS = {
    "diet": "Does it call for {} food?",
    "allow": "Does it mention {}?",
    "access": "Does it mention limited mobility or a {}?",
    "room": "Does it say what kind of room they want?",
    "not_by": "Do they want to avoid going by {}?",
    "pace": "Does it call for busy days?",
    "relaxed": "Does it call for an easy pace?",
    "style": "Does it ask for something cheap or luxurious?",
}
CUES = {
    "wheelchair": ("stairs", "mobility", "step", "steps", "accessible"),
    "pets": PETS,
    "gluten-free": ("coeliac",),
}
"""Words that bear a term out though they do not spell it."""
_FREE = re.compile(
    r"(?i)\b(free|open|off|empty|clear|unplanned|blank|nothing|leisure|busy|rest|own|\w+selves|frei|libre)\b"
    r"|\bno \w|conference|meeting|wedding|don.t (book|plan)"
)
_AND_ANOTHER = re.compile(r"(?i) (?:and|but) (?!\d|the \d|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\b)")
_OF_A_DIET = re.compile(r"(?i)meat|plant|animal|wheat|gluten|celiac|muslim|jewish|fleisch|viande|carne")
_THRIFTY = re.compile(r"(?i)\bcheap|shoestring|tight budget|on a budget|low.cost")
_LAVISH = re.compile(r"(?i)luxur|best|nicer|no object|\b(not|no|nothing)\b")
_EARLY_OR_LATE = re.compile(r"(?i)\b(early|late|lie.ins?)\b")
_APART = re.compile(r"(?i)\b(own|separate|singles?|per person|shar\w+)\b")
_AN_OUTING = re.compile(r"(?i)activit|thing|sight|visit|tour|outing|excursion|attraction")
_A_TIME = "Does it mention a time of day?"
_LIKELY, _SURE = 0.35, 0.8


def is_founded(matcher: Matcher, dates: list[date], key: str, value: str, words: Source) -> bool:
    says = matcher.planner.says
    if key == "budget":
        if not (budget := re.fullmatch(BUDGET, value)):
            return False
        amount = Decimal(budget[1])
        in_thousands = amount / 1000 in words.numbers and re.search(r"(?i)\d ?k\b|grand|thousand", words.text)
        is_money = names_currency(words, budget[2]) or says(words.text, "Does it mention an amount of money?", _SURE)
        return bool(in_thousands or (amount in words.numbers and is_money))
    if key in PATTERNS and not re.fullmatch(PATTERNS[key], value):
        return False
    if key in (*HOURS, "free") and names_any_day(words) and not days_named(words, dates):
        return False
    if key in HOURS:
        leaves_a_day = value < "17:00" if key == "not_before" else not "05:00" < value < "11:00"
        if not (leaves_a_day or key == "back_by" or names_any_day(words)):
            return False
        vague = _EARLY_OR_LATE.search(words.text) or (part_in(words) and _FREE.search(words.text))
        unsure = key != "back_by" and (vague or (not names_any_day(words) and says(words.text, _A_TIME, 0.4)))
        return tells_hour(words, value) or bool(unsure)
    if key == "free":
        spans = ":" in value and all(tells_hour(words, own) for own in value.split("-"))
        of_a_time = names_any_day(words) or part_in(words) or words.counts_in("day")
        return bool(dates and (spans or (of_a_time and _FREE.search(words.text))))
    if key == "rooms":
        counted = words.has_word("each") or _APART.search(words.text) if value == "each" else words.states(int(value))
        return bool(counted and re.search(r"(?i)room|single|double|twin|zimmer|chambre|habitaci", words.text))
    if key == "activities_a_day":
        return words.states(int(value)) and words.counts_in("day") and bool(_AN_OUTING.search(words.text))
    if key in ("want", "avoid"):
        akin = {own[:4] for own in words_of(value) if own[4:]} & {own[:4] for own in words_of(words.text) if own[4:]}
        return words.hints_at(value) or bool(akin) or says(words.text, f'Does it mention "{value}"?')
    if key == "style" and _THRIFTY.search(words.text) and not _LAVISH.search(words.text):
        return value == "thrifty"
    if value == "pets":  # The model takes a love of animals for one.
        return not {*PETS, "furry"}.isdisjoint(words_of(words.text))
    if key == "have":
        return matcher.planner.yes("is_arranged", words=words.text) > 0.5
    if key == "not_by" or not (
        words.hints_at(value)
        or any(map(words.has_word, CUES.get(value, ())))
        or (key == "diet" and f" {value[:3]}" in f" {words.text}".lower())
    ):
        question = _QUESTIONS.get(value) or _QUESTIONS.get(key, "").format(value)
        doubtful = key in ("diet", "style") or (key == "not_by" and not words.hints_at(MODES[value]))
        question *= key != "diet" or bool(_OF_A_DIET.search(words.text))
        founded = bool(question) and says(words.text, question, 0.6 if doubtful else _LIKELY)
        if founded and key in ("diet", "access"):
            matcher.doubts.append(f"“{wording.clip(words.text, 80)}” is taken as: {value}.")
        return founded
    return key in _QUESTIONS


def hour_meant(key: str, value: str, words: Source) -> str:
    """The model is at sea with "half ten", and makes up an hour for "no late nights"."""
    half = re.search(r"(?i)\bhalf (?:past )?(\w+)", words.text)
    if hours := [int(own) for own in Source(half[1] if half else "").numbers if own < 12]:
        return f"{hours[0] + 12 * (value >= '12:00'):02}:30"
    vague = not words.states(value) and _EARLY_OR_LATE.search(words.text)
    return {"not_before": "10:00", "not_after": "21:00"}.get(key, value) if vague else value


def own_clauses(key: str, value: str, words: Source) -> Source:
    """Those that tell of these hours. Another may name another day."""
    every = [Source(own) for clause in words.clauses() for own in _AND_ANOTHER.split(clause)]
    timed = [own.text for own in every if ":" in value and own.states(value[:5])]
    cued = [own.text for own in every if (_FREE if key == "free" else _EARLY_OR_LATE).search(own.text)]
    return Source(", ".join(timed or cued)) if timed or cued else words


def names_currency(words: Source, currency: str) -> bool:
    """By its sign, its code or its name."""
    sign = get_currency_symbol(currency, "en")[-1]
    named = words.hints_at(currency) or words.hints_at(get_currency_name(currency, locale="en"))
    return named or (not sign.isalpha() and sign in words.text)
