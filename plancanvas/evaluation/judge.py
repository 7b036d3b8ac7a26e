"""A model's verdicts on runs, after ToolEval: does a plan serve its goal, and which of two serves it better."""

from collections.abc import Sequence
from typing import Any

from plancanvas.domain.values import wording
from plancanvas.domain.values.pointers import canonical
from plancanvas.evaluation.planning import Line, passed
from plancanvas.evaluation.scoring import estimate
from plancanvas.models.hub import Progress
from plancanvas.planner.planner import PlannerCore, Unusable

_RELIABLE_KAPPA = 0.6
_ENOUGH = 30


def _shown(line: Line) -> str:
    calls = (f"{at}. {call['tool']} {canonical(call['arguments'])}" for at, call in enumerate(line["calls"]))
    return "\n".join(wording.clip(call, 300) for call in calls) or "No call: no tool fits."


def _says_yes(planner: PlannerCore, prompt: str, line: Line, **plans: str) -> bool | None:
    try:
        return planner.yes(prompt, goal=wording.clip(line["goal"], 1500), **plans) > 0.5
    except Unusable:
        return None


def _quality(line: Line) -> float | None:
    marks = [line["scores"][name] for name in ("node_f1", "edge_f1", "wholly_right") if name in line["scores"]]
    return sum(marks) / len(marks) if marks else None


def _agreement(verdicts: list[tuple[Any, Any]]) -> dict[str, Any] | None:
    """How often the judge's verdict is the gold answers', and Cohen's kappa, which discounts chance."""
    if not verdicts:
        return None
    hits = [float(own == gold) for own, gold in verdicts]
    own, gold = zip(*verdicts, strict=True)
    chance = sum(own.count(verdict) * gold.count(verdict) for verdict in set(own)) / len(hits) ** 2
    kappa = (sum(hits) / len(hits) - chance) / (1 - chance) if chance < 1 else 0.0
    return estimate(hits) | {"kappa": round(kappa, 2)}


def judge(planner: PlannerCore, run: Sequence[Line], other: Sequence[Line], progress: Progress) -> dict[str, Any]:
    """The pass rate of `run` and, over the goals that `other` has too, its win rate. A tie counts half."""
    rivals = {(line["id"], line["goal"]): line for line in other}
    passes: list[tuple[bool, bool | None]] = []
    wins: list[tuple[float, float | None]] = []
    for at, line in enumerate(run):
        progress("Judging", at / len(run))
        if (verdict := _says_yes(planner, "judge_pass", line, plan=_shown(line))) is not None:
            passes.append((verdict, passed(line)))
        if (rival := rivals.get((line["id"], line["goal"]))) and (win := _win(planner, line, rival)) is not None:
            own, theirs = _quality(line), _quality(rival)
            wins.append((win, None if own is None or theirs is None else 0.5 if own == theirs else float(own > theirs)))
    report: dict[str, Any] = {"cases": len(run), "unanswered": len(run) - len(passes)}
    checks = []
    for name, verdicts in (("pass", passes), ("win", wins)):
        if verdicts:
            checks.append(_agreement([(own, gold) for own, gold in verdicts if gold is not None]))
            report[f"{name}_rate"] = estimate([float(own) for own, _ in verdicts])
            report[f"{name}_agreement"] = checks[-1]
    reliable = bool(checks) and all(one and one["n"] >= _ENOUGH and one["kappa"] >= _RELIABLE_KAPPA for one in checks)
    note = (
        "This judge agrees well with the gold answers."
        if reliable
        else "Do not rely on these verdicts: this judge has not been shown to agree with gold answers "
        f"(a kappa of {_RELIABLE_KAPPA} on at least {_ENOUGH} cases)."
    )
    return report | {"reliable": reliable, "note": note}


def _win(planner: PlannerCore, line: Line, rival: Line) -> float | None:
    """Judged in both orders, so that a judge who favours a position gives a tie."""
    own, theirs = _shown(line), _shown(rival)
    if own == theirs:
        return 0.5
    ahead = _says_yes(planner, "judge_pair", line, first=own, second=theirs)
    behind = _says_yes(planner, "judge_pair", line, first=theirs, second=own)
    return None if ahead is None or behind is None else 0.5 if ahead == behind else float(ahead)
