"""Scores one answer against the right one, and sums up many scores with confidence intervals."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

import numpy as np

from plancanvas.domain.tools.tool import Tool
from plancanvas.domain.values import pointers
from plancanvas.evaluation.answers import LINK, Solution, SolutionCall

LABELS = {
    "node_f1": "Node F1",
    "edge_f1": "Edge F1",
    "invocation_accuracy": "Call or no call",
    "no_call": "No call where none is right",
    "parameter_name_f1": "Parameter-name F1",
    "value_distance": "Value distance",
    "wholly_right": "Wholly right",
    "app_f1": "App F1",
    "tool_f1": "Tool F1",
    "required_f1": "Required arguments F1",
    "optional_f1": "Optional arguments F1",
    "valid_calls": "Valid calls",
    "run_success": "Run success",
    "tokens": "Tokens a case",
    "seconds": "Seconds a case",
}
AMOUNTS = ("tokens", "seconds")
"""The other measures are percentages."""

_RESAMPLES = 1000
_Z = 1.96
_LONGEST_COMPARED = 300


def f1(found: Iterable[Hashable], wanted: Iterable[Hashable]) -> float | None:
    """Repeats count. None if there was nothing to find and nothing was found."""
    one, other = Counter(found), Counter(wanted)
    return 2 * (one & other).total() / total if (total := one.total() + other.total()) else None


def _plain(value: Any) -> Any:
    """As the Berkeley leaderboard compares: without letter case, spaces and most punctuation."""
    return re.sub(r"[ ,./\-_*^]", "", value).casefold().replace("'", '"') if isinstance(value, str) else value


def _linked(value: Any, answer: Solution) -> Any:
    """With each link naming its tool, since two answers need not order their calls alike."""
    if isinstance(value, dict):
        return {name: _linked(item, answer) for name, item in value.items()}
    if isinstance(value, list):
        return [_linked(item, answer) for item in value]
    link = LINK.fullmatch(value) if isinstance(value, str) else None
    if link and len(link[1]) < 6 and int(link[1]) < len(answer.called):
        return f"${answer.called[int(link[1])]}.{re.sub(r'[][]', '', link[2] or '')}$"
    return value


def _equal(value: Any, right: Any, options: bool) -> bool:
    """With `options`, each field of a right object is a list of the values that it may have."""
    if isinstance(value, dict) and isinstance(right, dict):
        listed = options and all(isinstance(item, list) for item in right.values())
        return _all_right(value, right if listed else {name: [item] for name, item in right.items()}, listed)
    if isinstance(value, list) and isinstance(right, list):
        return len(value) == len(right) and all(_equal(*pair, options) for pair in zip(value, right, strict=True))
    return pointers.same(_plain(value), _plain(right))


def _all_right(arguments: dict[str, Any], accept: dict[str, list[Any]], options: bool) -> bool:
    given = all(any(_equal(value, one, options) for one in accept.get(name, ())) for name, value in arguments.items())
    return given and all(name in arguments or (options and "" in values) for name, values in accept.items())


class _Pair:
    """A call beside the right one. Either may be missing."""

    def __init__(
        self, call: SolutionCall | None, right: SolutionCall | None, answer: Solution, expected: Solution
    ) -> None:
        self.tool = next(one.tool for one in (call, right) if one)
        self.given: dict[str, Any] = _linked(call.arguments, answer) if call else {}
        self.options = right is not None and right.accept is not None
        listed = (right.accept or {name: [value] for name, value in right.arguments.items()}) if right else {}
        self.accept: dict[str, list[Any]] = _linked(listed, expected)
        self.whole = bool(call and right) and _all_right(self.given, self.accept, self.options)
        self.wanted = [name for name in self.accept if name in self.given or not self._optional(name)]
        self.right = [name for name in self.wanted if self.distance(name) == 0]

    def _optional(self, name: str) -> bool:
        return self.options and "" in self.accept[name]

    def distance(self, name: str) -> float:
        if name not in self.given:
            return 1.0
        if any(_equal(self.given[name], one, self.options) for one in self.accept[name]):
            return 0.0
        own, *others = (str(_plain(value))[:_LONGEST_COMPARED] for value in (self.given[name], *self.accept[name]))
        return max(0.01, 1 - max((SequenceMatcher(None, own, other).ratio() for other in others), default=0))


def _pairs(answer: Solution, expected: Solution) -> list[_Pair]:
    """Each right call with the call of its tool that comes nearest to it."""
    calls, rights = dict(enumerate(answer.calls or ())), dict(enumerate(expected.calls or ()))
    possible = [
        (_Pair(call, right, answer, expected), one, other)
        for one, call in calls.items()
        for other, right in rights.items()
        if call.tool == right.tool
    ]
    pairs = []
    for pair, one, other in sorted(possible, key=lambda entry: (not entry[0].whole, -len(entry[0].right))):
        if one in calls and other in rights:
            pairs.append(pair)
            del calls[one], rights[other]
    unmatched = [*((call, None) for call in calls.values()), *((None, right) for right in rights.values())]
    return pairs + [_Pair(call, right, answer, expected) for call, right in unmatched]


def _edges(answer: Solution, with_order: bool) -> set[tuple[str, str]]:
    edges = [*(answer.edges or ()), *(answer.order if with_order else ())]
    return {(answer.called[source], answer.called[target]) for source, target in edges}


def score(answer: Solution, expected: Solution, tools: Mapping[str, Tool]) -> dict[str, float]:
    """The measures that this case can speak to, each from 0 to 1."""

    def apps(one: Solution) -> set[str]:
        return {app for name in one.called if name in tools and (app := tools[name].app)}

    scores: dict[str, float | None] = {"invocation_accuracy": bool(answer.called) == bool(expected.called)}
    if not expected.called:
        return {name: float(not answer.called) for name in ("invocation_accuracy", "no_call", "wholly_right")}
    found = answer.called if expected.calls is not None else answer.tools
    scores |= {
        "node_f1": f1(found, expected.called),
        "tool_f1": f1(set(found), set(expected.called)),
        "app_f1": f1(apps(answer), apps(expected)) if apps(expected) else None,
    }
    if expected.edges is not None:
        ordered = expected.edge_kind == "order"
        scores["edge_f1"] = f1(_edges(answer, ordered), _edges(expected, False))
    if _has_arguments(expected, tools):
        scores |= _argument_scores(_pairs(answer, expected), tools)
    return {name: round(float(value), 4) for name, value in scores.items() if value is not None}


def _has_arguments(expected: Solution, tools: Mapping[str, Tool]) -> bool:
    """Calls that all lack arguments, where some are required, name only their tools."""
    calls = expected.calls or ()
    bare = not any(call.arguments or call.accept is not None for call in calls)
    return bool(calls) and not (bare and any(tools[call.tool].inputs.required for call in calls if call.tool in tools))


def _argument_scores(pairs: list[_Pair], tools: Mapping[str, Tool]) -> dict[str, float | None]:
    def values(required: bool) -> float | None:
        def counted(pair: _Pair, names: Iterable[str]) -> int:
            needed = tools[pair.tool].inputs.required if pair.tool in tools else ()
            return sum((name in needed) == required for name in names)

        total = sum(counted(pair, pair.given) + counted(pair, pair.wanted) for pair in pairs)
        return 2 * sum(counted(pair, pair.right) for pair in pairs) / total if total else None

    distances = [pair.distance(name) for pair in pairs for name in pair.wanted]
    return {
        "parameter_name_f1": f1(
            ((pair.tool, name) for pair in pairs for name in pair.given),
            ((pair.tool, name) for pair in pairs for name in pair.wanted),
        ),
        "value_distance": sum(distances) / len(distances) if distances else None,
        "wholly_right": all(pair.whole for pair in pairs),
        "required_f1": values(True),
        "optional_f1": values(False),
    }


def estimate(values: Sequence[float], *, percent: bool = True) -> dict[str, float]:
    """The mean with its 95% interval: Wilson's for yes-or-no outcomes, and otherwise a seeded bootstrap's."""
    count, mean = len(values), float(np.mean(values))
    if percent and set(values) <= {0, 1}:
        centre = mean + _Z**2 / (2 * count)
        reach = _Z * np.sqrt(mean * (1 - mean) / count + _Z**2 / (4 * count**2))
        low, high = ((centre + sign * reach) / (1 + _Z**2 / count) for sign in (-1, 1))
    else:
        random, sample = np.random.default_rng(0), np.asarray(values)
        low, high = np.percentile([random.choice(sample, count).mean() for _ in range(_RESAMPLES)], [2.5, 97.5])
    figures = {"mean": mean, "low": max(0, low), "high": high}
    return {name: round(float(value) * (100 if percent else 1), 1) for name, value in figures.items()} | {"n": count}


def summary(scores: Sequence[Mapping[str, float]]) -> dict[str, dict[str, float]]:
    """Each measure over the cases that have it."""
    values = {name: [one[name] for one in scores if name in one] for name in LABELS}
    return {name: estimate(own, percent=name not in AMOUNTS) for name, own in values.items() if own}
