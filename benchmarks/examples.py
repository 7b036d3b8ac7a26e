"""Whether the nearest approved plans, as examples in the prompt, help the model to write a call's arguments."""

from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from benchmarks import data
from plancanvas.evaluation.answers import Solution, SolutionCall, expected_of
from plancanvas.evaluation.planning import offered
from plancanvas.evaluation.scoring import score
from plancanvas.models.chat import Message, Request
from plancanvas.models.replies import Reply
from plancanvas.planner.guard.tracing import Source
from plancanvas.planner.planner import PlannerCore, Unusable
from plancanvas.planner.staged.filling import fill
from plancanvas.training import trial
from plancanvas.training.lessons import lessons_from

_CASES, _EXAMPLES = 40, 2


@dataclass(frozen=True)
class Shown(PlannerCore):
    examples: tuple[Message, ...] = ()

    def send(self, request: Request) -> Reply:
        if request.purpose == "fill":
            messages = (*request.messages[:-1], *self.examples, request.messages[-1])
            request = replace(request, messages=messages, varying=1 + len(self.examples))
        return super().send(request)


def main() -> None:
    index, engine = data.index("bfcl_live"), data.engine()
    planner = data.planner(index)
    solved = [(case, answer) for case in data.cases("bfcl_live") if (answer := expected_of(case, str))]
    single = [(case, answer.calls[0]) for case, answer in solved if answer.calls and len(answer.calls) == 1]
    goals = index.embedder.embed([case.goal for case, _ in single])
    marks: list[list[float]] = [[], []]
    for at, (case, call) in enumerate(single):
        others = (single[row] for row in np.argsort(-goals @ goals[at]) if row != at)
        examples: list[Message] = []
        for other, own in [pair for pair in others if pair[1].tool == call.tool][:_EXAMPLES][::-1]:
            taught = lessons_from(replace(planner, index=offered(index, other)), index, other.goal, [own])
            for messages, reply in (one for one in taught if one.messages[-1]["content"].startswith("Request:")):
                examples += [messages[-1], {"role": "assistant", "content": reply}]
        if not examples or len(marks[0]) == _CASES:
            continue
        for found, shown in zip(marks, ((), tuple(examples)), strict=True):
            try:
                asked = Shown(index, planner.model, examples=shown)
                arguments = fill(asked, index.catalog[call.tool], "", Source(case.goal), date.today()).arguments
            except Unusable:
                arguments = {}
            answer = Solution(calls=[SolutionCall(tool=call.tool, arguments=arguments)])
            found.append(score(answer, Solution(calls=[call]), index.catalog).get("wholly_right", 1))
        print(len(marks[0]), *map(trial.percent, marks), flush=True)
    print(
        sum(new > old for old, new in zip(*marks, strict=True)),
        "better;",
        sum(new < old for old, new in zip(*marks, strict=True)),
        "worse",
    )
    engine.close()


if __name__ == "__main__":
    main()
