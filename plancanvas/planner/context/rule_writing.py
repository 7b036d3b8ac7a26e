"""Turns a rule in plain words into the policy language. The model fills a form, and code writes the line."""

import re

from plancanvas.checks.policy.language import ACTIONS, parse_policy, write_rule
from plancanvas.domain.boards.board import Board, checked_text
from plancanvas.domain.plans import context as contexts
from plancanvas.domain.values import wording
from plancanvas.planner.planner import TEXT, PlannerCore, Unusable, record, several
from plancanvas.retrieval.text import terms

SIGNS = ("=", "!=", "<", "<=", ">", ">=", "contains")

_USUAL = {"profile": ("age", "diet", "mobility", "budget_level"), "environment": ("weather", "device", "place")}
_MOST_TESTS = 4


def subjects(board: Board, tools: list[str]) -> list[str]:
    """What a rule about these tools can test."""
    found = [f"arguments.{name}" for tool in tools for name in board.catalog[tool].inputs.properties]
    for name, usual in _USUAL.items():
        found += [f"{name}.{key}" for key in (*usual, *contexts.section(board.head.context, name)) if key != "days"]
    return [subject for subject in dict.fromkeys(found) if re.fullmatch(r"[\w.-]+", subject)]


def rule_from_words(planner: PlannerCore, board: Board, words: str) -> str:
    text, leads = checked_text(words, "rule"), planner.model.profile.leads
    tools = [name for name, _ in planner.index.search(text, 12 if leads else 3)]
    offered, spoken = subjects(board, tools), set(terms(text))
    arguments = [pair for tool in tools for pair in board.catalog[tool].inputs.properties.items()]
    chosen = {
        f"arguments.{name}": choice
        for name, schema in arguments
        for choice in schema.choices
        if set(terms(str(choice))) & spoken
    }
    if not leads:  # It takes any subject that it is offered, so it gets only the arguments that the text touches.
        touched = {f"arguments.{name}" for name, schema in arguments if spoken & set(terms(name))} | chosen.keys()
        offered = [subject for subject in offered if subject in touched or not subject.startswith("arguments.")]
    test = record({"subject": {"enum": offered}, "test": {"enum": list(SIGNS)}, "value": TEXT})
    conditions = several(test, _MOST_TESTS if leads else 1)
    shape = record({"tool": {"enum": [*tools, "any"]}, "conditions": conditions, "action": {"enum": list(ACTIONS)}})
    listing = "\n".join(f"- {name}: {wording.clip(board.catalog[name].description, 100)}" for name in tools)
    rule = planner.answer("write_rule", shape, 150, rule=text, tools=listing, subjects=", ".join(offered))
    tests = [("tool", "=", rule["tool"])] * (rule["tool"] in tools) + [
        (one["subject"], one["test"], one["value"] if leads else chosen.get(one["subject"], one["value"]))
        for one in rule["conditions"][:_MOST_TESTS]
    ]
    if not tests:
        raise Unusable("The model could not put that into a rule. Try the form instead.")
    return parse_policy(write_rule(tests, rule["action"], wording.clip(text, 120))).text
