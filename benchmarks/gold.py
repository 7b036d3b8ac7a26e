"""How much of a right answer survives the planner, behind a model that always gives it."""

import json
import threading
from dataclasses import dataclass
from typing import Any

from benchmarks import data
from plancanvas.domain.boards.board import Board
from plancanvas.domain.boards.commands import accepted
from plancanvas.domain.values import pointers
from plancanvas.evaluation.answers import LINK, Solution, answer_of, expected_of
from plancanvas.evaluation.scoring import score, summary
from plancanvas.models.chat import Request
from plancanvas.models.profiles import Profile
from plancanvas.models.replies import Reply, read_reply
from plancanvas.planner.draft import draft
from plancanvas.planner.planner import PlannerCore

SETS = ("bfcl", "bfcl_live", "nestful", "sealtools")
CASES = 100


@dataclass
class Oracle:
    answer: Solution
    profile: Profile = Profile()  # noqa: RUF009
    delegates: bool = False

    def recall(self, key: str) -> None:
        return None

    def keep(self, key: str, content: str) -> None:
        pass

    def ask(self, request: Request, cancel: threading.Event) -> Reply:
        calls = enumerate(self.answer.calls or ())
        steps = [{"id": str(at), "tool": call.tool, "arguments": _referring(call.arguments)} for at, call in calls]
        return read_reply({"choices": [{"message": {"content": json.dumps({"steps": steps})}}]})


def _referring(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _referring(item) for name, item in value.items()}
    if isinstance(value, list):
        return list(map(_referring, value))
    if isinstance(value, str) and (link := LINK.fullmatch(value)):
        parts = (link[2] or "").replace("[", ".").replace("]", "").split(".")
        return {"$from": link[1], "path": pointers.join(*filter(None, parts))}
    return value


def main() -> None:
    for name in SETS:
        index, scores = data.index(name), []
        for case in data.cases(name)[:CASES]:
            if expected := expected_of(case, str):
                board = Board.new(case.goal, index.catalog)
                steps = accepted(board, draft(PlannerCore(index, Oracle(expected)), board)).steps
                scores.append(score(answer_of(steps), expected, index.catalog))
        figures = summary(scores)
        print(name, {key: figures[key]["mean"] for key in ("wholly_right", "node_f1", "edge_f1") if key in figures})


if __name__ == "__main__":
    main()
