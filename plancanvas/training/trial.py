"""Holds examples out, and says from those whether a training helped."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import fmean
from typing import Any, TypeVar

from scipy.special import bdtrc

from plancanvas.errors import PlancanvasError
from plancanvas.evaluation.probes import shuffled
from plancanvas.retrieval.text import goal_key

Example = TypeVar("Example")
Report = dict[str, Any]

_BY_CHANCE = 0.05
_FEW = 20


def require_enough(count: int, fewest: int, what: str, why: str = "") -> None:
    if count < fewest:
        raise PlancanvasError(f"Training needs at least {fewest} {what}, but has {count}: {fewest - count} more.{why}")


def split(
    examples: Sequence[Example], goal_of: Callable[[Example], str], fewest: int, most_held: int, what: str
) -> tuple[list[Example], list[Example]]:
    """Those to learn from, and a fifth to measure on. Goals in the same words count as one."""
    alike: dict[str, list[Example]] = {}
    for example in examples:
        alike.setdefault(goal_key(goal_of(example)), []).append(example)
    why = " Those that differ only in numbers or filler words count as one."
    require_enough(len(alike), fewest, what, why * (len(set(map(goal_of, examples))) > len(alike)))
    keys, held = shuffled(alike), min(most_held, len(alike) // 5)
    return [one for key in keys[held:] for one in alike[key]], [alike[key][0] for key in keys[:held]]


def report(
    measure: str, before: Sequence[float], after: Sequence[float], trained_on: int, losses: list[float]
) -> Report:
    """`before` and `after` hold a mark from 0 to 1 for each held-out example."""
    better = sum(new > old for old, new in zip(before, after, strict=True))
    worse = sum(new < old for old, new in zip(before, after, strict=True))
    first, last = percent(before), percent(after)
    told = f"{measure} went from {first:g}% to {last:g}% on {len(after):,} examples that were held out"
    helped = last > first and _is_no_chance(better, worse)
    if helped:
        verdict = f"Training helped: {told}."
    elif last > first:
        verdict = f"Training is not shown to help: {told}, which could be chance ({better} better, {worse} worse)."
    elif last < first and _is_no_chance(worse, better):
        verdict = f"Training did not help, and made it worse: {told}."
    else:
        verdict = f"Training did not help: {told}."
    verdict += " So few can show only a large gain." * (not helped and len(after) < _FEW)
    figures = {"before": first, "after": last, "measure": measure, "helped": helped, "verdict": verdict}
    return figures | {"held_out": len(after), "trained_on": trained_on, "loss": _thinned(losses)}


def _is_no_chance(more: int, fewer: int) -> bool:
    """A sign test."""
    return bool(bdtrc(more - 1, more + fewer, 0.5) < _BY_CHANCE)


def percent(marks: Sequence[float]) -> float:
    return round(100 * fmean(marks), 1)


def _thinned(losses: list[float], points: int = 20) -> list[float]:
    """The mean over each twentieth of the steps."""
    cuts = sorted({len(losses) * at // points for at in range(points + 1)})
    return [round(fmean(losses[start:end]), 3) for start, end in pairwise(cuts)]
