"""What rules, saved or still being typed, would hit on a board, and the pieces to build one from."""

import re
from typing import Any

from application.tab import Tab
from plancanvas.checks.policy.judging import verdicts
from plancanvas.checks.policy.language import Action, read_rules, write_rule
from plancanvas.checks.policy.lint import doubts
from plancanvas.domain.values import wording
from plancanvas.planner.context.rule_writing import subjects

_MOST_LISTED = 60
_MOST_TOOLS = 300


def hits(tab: Tab, text: str) -> dict[str, Any]:
    board, (policy, faults), lines = tab.board, read_rules(text), re.split(r"\r\n?|\n", text)
    judged = verdicts(policy, (node.step for node in board.nodes.values()), board.catalog, board.head.context)
    warnings = doubts(policy, board.catalog)
    rules = [
        {
            "line": rule.line,
            "action": rule.action,
            "words": wording.clip(rule.reason or rule.text, 120),
            "hits": sorted(
                (name for name, verdict in judged.items() if rule in verdict.matched),
                key=lambda name: name not in board.order,
            ),
            "warnings": [warning for line, warning in warnings if line == rule.line],
        }
        for rule in policy.rules
    ]
    return {
        "faults": [[line, fault, wording.clip(lines[line - 1], 300)] for line, fault in faults.items()][:_MOST_LISTED],
        "rules": sorted(rules, key=lambda rule: not rule["hits"])[:_MOST_LISTED],
    }


def rule_subjects(tab: Tab, tool: str) -> dict[str, Any]:
    """The tools that a rule can be about and, for one of them, what it can test, with the values that each can have."""
    board, catalog = tab.board, tab.board.catalog
    used = [name for name in dict.fromkeys(node.step.tool for node in board.nodes.values()) if name in catalog]
    arguments = board.tool(tool).inputs.properties if tool else {}
    choices: dict[str, list[Any]] = {
        "effect": ["read", "write"],
        "category": sorted({own.category for own in catalog.values() if own.category})[:_MOST_TOOLS],
    }
    for name, schema in arguments.items():
        choices[f"arguments.{name}"] = (
            [True, False] if schema.kind == "boolean" else schema.choices or schema.items.choices
        )
    return {
        "tools": [
            [name, wording.tool_label(catalog[name])] for name in (catalog if len(catalog) <= _MOST_TOOLS else used)
        ],
        "subjects": [
            {
                "name": name,
                "label": ": ".join(map(wording.spaced, name.split(".", 1))),
                "choices": [[str(own), wording.show(own).replace("_", " ")] for own in choices.get(name, ())],
            }
            for name in ("effect", "category", *subjects(board, [tool] if tool else []))
        ],
    }


def rule_line(tab: Tab, tests: list[tuple[str, str, str]], action: Action, reason: str) -> str:
    return write_rule(list(tests), action, reason)
