"""A goal and its instructions, each held against the whole plan that it should leave.

    python -m benchmarks.conversations tuning|held|outside [--show]

A turn's `plan` has what is new or different: by a label of the case's own, a tool and its arguments as patterns, or
null for a step that goes. `name=<label` is a link, `name=` must be missing, and a `?` after a label or a name makes it
optional. `party` is every head count. Only `--show` prints the failures.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from benchmarks import data
from benchmarks.everyday import WAYS, Case, Planners, board_for
from plancanvas.checks.goal import doubts
from plancanvas.domain.boards.commands import accepted
from plancanvas.domain.plans.plan import Plan, Step
from plancanvas.domain.tools.tool import Catalog
from plancanvas.domain.values import pointers, wording
from plancanvas.planner.draft import draft
from plancanvas.planner.planner import Unusable
from plancanvas.planner.refine import refine

CASES = Path(__file__).parent / "conversation_cases"


@dataclass
class Wanted:
    tool: str = ""
    values: dict[str, str] = field(default_factory=dict)

    def told(self, words: str) -> "Wanted":
        tools = [word for word in words.split() if "=" not in word]
        values = dict(word.split("=", 1) for word in words.split() if "=" in word)
        replaced = {name.rstrip("?") for name in values}
        kept = {name: own for name, own in self.values.items() if name.rstrip("?") not in replaced}
        return Wanted(next(iter(tools), self.tool), kept | values)

    def misfits(self, step: Step, labels: Mapping[str, str]) -> Iterator[str]:
        for names, pattern in self.values.items():
            given = [own for name in names.rstrip("?").split("|") if (own := step.arguments.get(name)) is not None]
            if (given or not names.endswith("?")) and not re.fullmatch(
                pattern, _text(given[:1], labels), re.IGNORECASE
            ):
                yield f"{names}={pattern}"

    def names(self) -> set[str]:
        return {name for names in self.values for name in names.rstrip("?").split("|")}


@dataclass
class Judge:
    """It follows one case from turn to turn. A fault counts at the turn that brings it."""

    tools: Catalog
    wanted: dict[str, Wanted] = field(default_factory=dict)
    party: int = 0
    faults: set[str] = field(default_factory=set)
    steps: dict[str, Step] = field(default_factory=dict)

    def new_faults(self, changes: Mapping[str, Any], plan: Plan) -> list[str]:
        for label, words in changes.items():
            if label == "party":
                self.party = words
            elif words is None:
                del self.wanted[label]
            else:
                self.wanted[label] = self.wanted.get(label, Wanted()).told(words)
        before, self.faults = self.faults, set(self._faults(plan))
        self.steps = {step.id: step for step in plan.steps}
        return sorted(self.faults - before)

    def _faults(self, plan: Plan) -> Iterator[str]:
        free = [step for step in plan.steps if not self.tools[step.tool].follows]
        paired = self._paired(free)
        labels = {step.id: label.rstrip("?") for label, step in paired.items()}
        for label, wanted in self.wanted.items():
            if step := paired.get(label):
                yield from (f"{label} lacks {own}" for own in wanted.misfits(step, labels))
                yield from (f"{label} has {name}" for name in self._unasked(step) - wanted.names())
            elif not label.endswith("?"):
                yield f"no {label}"
        for step in plan.steps:
            role = self.tools[step.tool].trip
            if role and role.people and step.arguments.get(role.people, 1) != self.party:
                yield f"not {self.party} people"
            is_usual = role and role.usual and (not self.steps or step.id in self.steps)
            if step in free and step.id not in labels and not is_usual:
                yield f"a further {step.tool}"

    def _paired(self, steps: Sequence[Step]) -> dict[str, Step]:
        pairs = [
            (len(list(wanted.misfits(step, {}))), at, label)
            for label, wanted in self.wanted.items()
            for at, step in enumerate(steps)
            if re.fullmatch(wanted.tool, step.tool)
        ]
        paired: dict[str, Step] = {}
        for _, at, label in sorted(pairs):
            if label not in paired and steps[at] not in paired.values():
                paired[label] = steps[at]
        return paired

    def _unasked(self, step: Step) -> set[str]:
        """Of an API's call, each value. Of a trip's step, the choices that an instruction has changed."""
        tool, earlier = self.tools[step.tool], self.steps.get(step.id, step)
        given = {
            name
            for name, own in step.arguments.items()
            if not pointers.is_question(own) and own != tool.inputs.properties[name].get("default")
        }
        if not tool.trip:
            return given
        framed = step.tool in WAYS or tool.trip.kind == "stay"
        changed = {name for name in given if step.arguments[name] != earlier.arguments.get(name)}
        return {name for name in changed - {tool.trip.people} if framed or not wording.as_date(step.arguments[name])}


def _text(value: Any, labels: Mapping[str, str]) -> str:
    if isinstance(value, list):
        return ",".join(_text(own, labels) for own in value)
    return f"<{labels.get(value['$from'])}" if isinstance(value, dict) and "$from" in value else str(value)


def doubts_of(plan: Plan, tools: Catalog) -> set[str]:
    """Its `goal` findings, and its open questions other than that for a traveller's name."""
    asked = (
        f"{step.id}{pointer}"
        for step in plan.steps
        for pointer, value in pointers.leaves(step.arguments)
        if pointers.is_question(value) and not ((role := tools[step.tool].trip) and pointer[1:] == role.name)
    )
    return {*asked, *(doubt.message for doubt in doubts(plan, tools))}


def outcomes(case: Case, planners: Planners, show: bool) -> Iterator[tuple[str, bool, bool]]:
    """For each turn: its kind, whether it is right, and whether the product doubted it."""
    board = board_for(case | {"goal": case["turns"][0]["say"]})
    judge = Judge(board.catalog)
    for at, turn in enumerate(case["turns"]):
        before, planner = board, planners(board.catalog)
        try:
            proposal = refine(planner, board, turn["say"]) if at else draft(planner, board)
            board, refusal = accepted(board, proposal), () if proposal.changes else proposal.notes
        except Unusable as error:
            refusal = (str(error),)
        told = [*refusal, *(doubts_of(board.plan, board.catalog) - doubts_of(before.plan, board.catalog))]
        faults = judge.new_faults(turn["plan"], board.plan)
        if show:
            print("WRONG" if faults else "right", turn["say"], faults, told, flush=True)
        yield "instructions" if at else "goals", not faults, bool(told)


def main() -> None:
    engine, counts = data.engine(), Counter[str]()
    try:
        for case in yaml.safe_load((CASES / f"{sys.argv[1]}.yaml").read_text("utf-8")):
            for kind, right, told in outcomes(case, data.planner_for, "--show" in sys.argv):
                counts[f"{kind}: {'right' if right else 'wrong'}, {'doubted' if told else 'not doubted'}"] += 1
    finally:
        engine.close()
    print(json.dumps(dict(sorted(counts.items())), indent=1))


if __name__ == "__main__":
    main()
