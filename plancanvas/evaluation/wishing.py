"""Turns what a tool says of itself into what a person would want of it. English only."""

import re

from plancanvas.retrieval.text import terms

_MOST_WORDS = 12


def _pairs(text: str) -> dict[str, str]:
    """Each entry is a word, and then what people say for it. A word alone stands for itself."""
    entries = (entry.strip().partition(" ") for entry in text.split(","))
    return {word: said or word for word, _, said in entries}


_VERBS = _pairs("""get look up, retrieve pull up, fetch pull up, return see, provide see, give see, show see,
    display see, list see, view see, read open, access open, obtain get, query look up, search look for, find look for,
    look, locate find, discover find, explore browse, browse, create add, add put in, insert add, register sign up,
    generate make, make, build make, write, delete get rid of, remove get rid of, clear, update change, modify change,
    edit change, patch change, change, set, send, post, submit send in, upload, download, export, import,
    calculate work out, compute work out, determine work out, estimate, predict, count, check, verify check,
    validate check, test, convert, translate, analyze look into, analyse look into, compare, detect spot, identify spot,
    extract pull out, summarize sum up, book reserve, reserve book, buy, purchase buy, order, place, pay, refund,
    cancel call off, start, launch start, run, execute run, perform do, stop, enable turn on, disable turn off,
    save, store save, move, copy, rename, share, assign, manage, track follow, monitor watch, schedule, plan,
    play, pause, resume, follow, unfollow, open, close, log, sign, suggest get ideas for, recommend get ideas for,
    reset, restore, approve, filter""")
_STEMS = {stem: said for word, said in _VERBS.items() for stem in terms(word) or [word]}
_NOUNS = _pairs("""customer client, customers clients, price cost, prices costs,
    image picture, images pictures, location place, locations places, latest newest, company business,
    companies businesses, your my""")
_PREAMBLE = re.compile(
    r"^(?:(?:this|the|an?) )?(?:(?:api|endpoint|function|tool|method|plugin|operation|service|call) )+"
    r"(?:that |which |will |can )?(?:(?:is|be) used (?:to|for) |to )?",
    re.IGNORECASE,
)
_PERMISSION = re.compile(
    r"^(?:use (?:this|it)(?: \w+)? to|(?:allows?|enables?|lets|helps) \w+(?: to)?) ", re.IGNORECASE
)
_SMALL_PRINT = re.compile(r"[,:]| [-–—] | (?:based on|using|given|with given|including|such as|that|which) ")
_FORMAL = re.compile(r"\b(?:specific|specified|given|particular|provided|existing) ", re.IGNORECASE)
_ARTICLES = {"a", "an", "the", "your", "all"}
_PARTICLES = {"up", "out", "in", "off", "for"}
_OPENERS = {
    *_ARTICLES,
    *_PARTICLES,
    *"""any some one each every my this these those on to from into with about by if whether what how when where who
    and or""".split(),  # noqa: SIM905
}


def as_deed(text: str) -> str:
    """Such as "pull up the client costs" for "Retrieves customer prices". Empty if it begins with no verb."""
    first, *rest = _without_preamble(text).split() or [""]
    verb, following = _verb(first), "".join(rest[:1]).lower()
    if not verb and following in _ARTICLES and first.isalpha() and terms(first):
        verb = _plain_form(first.lower())
    if following in ("and", "or") and len(rest) > 2 and _verb(rest[1]):
        rest = rest[2:]
    elif following in _PARTICLES and verb:  # "Look up" and "log out" are verbs as they stand.
        verb = _plain_form(first.lower())
    return f"{verb} {thing}" if verb and (thing := _thing(" ".join(rest))) else ""


def as_search(text: str) -> str:
    """For a text that only names a thing."""
    return f"find {_thing(_without_preamble(text))}"


def _without_preamble(text: str) -> str:
    return _PERMISSION.sub("", _PREAMBLE.sub("", " ".join(text.split())))


def _plain_form(verb: str) -> str:
    return re.sub(r"(?<=[^aeiou])ies$", "y", re.sub(r"(?:(?<=[cs]h)|(?<=ss)|(?<=x))es$|(?<![sui])(?<!ie)s$", "", verb))


def _verb(word: str) -> str:
    """What a person would say for it, if it is one of the usual verbs."""
    plain = _plain_form(word.lower())
    return _VERBS.get(plain) or (_STEMS.get("".join(terms(plain)), "") if plain.endswith("ing") else "")


def _thing(text: str) -> str:
    main = _SMALL_PRINT.split(text)[0]
    words = _FORMAL.sub("", main if terms(main) else text).split()[:_MOST_WORDS]
    words = [_NOUNS.get(word.lower(), word.lower() if word[1:].islower() else word) for word in words]
    while words and words[-1].lower() in _OPENERS:
        words.pop()
    said = " ".join(["the", *words] if words and words[0].lower() not in _OPENERS else words)
    return re.sub(r"\ban (?=[b-df-gj-np-tv-z])", "a ", said)
