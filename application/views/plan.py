"""The parts of a board beside its nodes: its heading, its plan and findings, its context, its run and its comments."""

from collections.abc import Sequence
from typing import Any

from application.tab import Tab
from application.views.forms import inputs_view
from plancanvas.checks.approval import is_acknowledged, to_acknowledge
from plancanvas.checks.validate import Finding, is_valid
from plancanvas.domain.boards.answering import open_questions
from plancanvas.domain.boards.board import Board
from plancanvas.domain.plans import context as contexts
from plancanvas.domain.plans import graph
from plancanvas.domain.plans.plan import Step
from store.boards import Snapshot


def head_view(tab: Tab, snapshot: Snapshot) -> dict[str, Any]:
    user = tab.space.user
    return {
        "id": snapshot.id,
        "name": snapshot.name,
        "goal": snapshot.board.goal,
        "revision": snapshot.revision,
        "updated": snapshot.updated_at,
        "undo": snapshot.undo,
        "redo": snapshot.redo,
        "owner": snapshot.owner,
        "role": snapshot.role,
        "signature": user.signature if user.signed_in else "",
        "operator": user.operator,
    }


def links_view(steps: Sequence[Step]) -> list[dict[str, Any]]:
    return [vars(link) for link in graph.links(steps)]


def plan_view(board: Board, findings: list[Finding]) -> dict[str, Any]:
    approval = board.head.approval if is_valid(findings) else None
    seen = {tuple(doubt): is_acknowledged(board.head, doubt) for doubt in to_acknowledge(board, findings)}
    return {
        "order": board.order,
        "links": links_view(board.steps),
        "findings": [
            vars(own) | {"asks": (own.step, own.message) in seen, "seen": seen.get((own.step, own.message), False)}
            for own in findings
        ],
        "questions": [{"text": text, "places": places} for text, places in open_questions(board)],
        "approval": approval and {"by": approval.by, "at": approval.at},
        "inputs": inputs_view(board),
        "edits": sum(edit.step in board.order for edit in board.edits),
    }


def context_view(board: Board) -> dict[str, Any]:
    context, budget = board.head.context, contexts.budget_in(board.head.context)
    return {
        "profile": contexts.section(context, "profile"),
        "environment": contexts.section(context, "environment"),
        "weather": {day.isoformat(): own.get("weather") for day, own in contexts.days_of(context).items()},
        "budget": budget and {"amount": float(budget[0]), "currency": budget[1]},
        "rates": [{"from": a, "to": b, "rate": float(rate)} for (a, b), rate in contexts.rates_in(context).items()],
        "policy": board.policy,
        "thrift": board.options.thrift,
        "cap": board.options.token_cap,
    }


def comments_view(tab: Tab) -> list[dict[str, Any]]:
    return [
        own.model_dump(include={"id", "name", "step", "text", "at"})
        | {"removable": own.owner == tab.space.user.id or tab.may("own")}
        for own in tab.space.sharing.comments(tab.id)
    ]


def updates_view(tab: Tab, board: Board) -> dict[str, bool]:
    """Whether there is a newer catalog or sheet, or a better map, that the owner could change to."""
    library, owns = tab.host.library, tab.may("own")
    provisional = owns and not tab.host.atlas.land(board.land).fitted
    return {
        "catalog": owns and library.outdated(board),
        "map": provisional and library.fitted(board.catalog) is not None,
    }
