"""Edits a board's rules as text, by form or from plain words, and lists what each rule hits."""

import re

import streamlit as st

from components.desk import Desk
from components.fields import stored
from components.text import empty_state, plain, quiet
from plancanvas.checks.boards import SetPolicy
from plancanvas.checks.policy.judging import verdicts
from plancanvas.checks.policy.language import ACTIONS, Policy, read_rules, write_rule
from plancanvas.checks.policy.lint import doubts
from plancanvas.domain import wording
from plancanvas.planner.context.rule_writing import SIGNS, subjects

_ACTIONS = dict(zip(ACTIONS, ("Allow without asking", "Ask first", "Forbid the step", "Forbid the plan"), strict=True))
_SIGNS = dict(zip(SIGNS, ("is", "is not", "is under", "is at most", "is over", "is at least", "contains"), strict=True))
_COLORS = {"allow": "green", "ask": "orange", "reject": "red", "abort": "red"}
_MOST_TOOLS = 300
_MOST_LISTED = 60


def _key(desk: Desk) -> str:
    return f"rules-{desk.id}"


def append_rule(desk: Desk, line: str) -> None:
    """To the text in the box, so that rules that are still being written are not lost."""
    text = f"{st.session_state.get(_key(desk), desk.board.policy).rstrip()}\n{line}\n".lstrip()
    st.session_state[_key(desk)] = text
    _save(desk, text)


def _save(desk: Desk, text: str) -> None:
    if not read_rules(text)[1]:
        desk.send(SetPolicy(text))


def policy_editor(desk: Desk) -> None:
    left, right = st.columns([3, 2])
    with left:
        stored(
            st.text_area,
            "Rules, one a line",
            _key(desk),
            desk.board.policy,
            lambda text: _save(desk, text),
            drafts=True,
            disabled=not desk.may("own"),
            height=390,
            placeholder='when effect=write and profile.age < 18 => reject because "Adults only"',
            label_visibility="collapsed",
            persist_state="session",
        )
    text = st.session_state[_key(desk)]
    policy, faults = read_rules(text)
    with right, st.container(height=390, border=False, gap="xsmall"):
        lines = re.split(r"\r\n?|\n", text)
        for number, fault in list(faults.items())[:_MOST_LISTED]:
            st.error(plain(f"Line {number}: {fault}"))
            st.code(wording.clip(lines[number - 1], 300), language=None, wrap_lines=True)
        if faults:
            quiet("The rules are not saved until every line can be read. The earlier ones still apply.")
        elif text != desk.board.policy:
            st.warning("These rules are not the board's: they have not been saved.")
        elif not policy.rules:
            empty_state("No rules yet. Type one, or build one below.")
        _hits(desk, policy)


def _hits(desk: Desk, policy: Policy) -> None:
    board = desk.board
    judged = verdicts(policy, (node.step for node in board.nodes.values()), board.catalog, board.head.context)
    warnings = doubts(policy, board.catalog)
    hits = {rule: [name for name, verdict in judged.items() if rule in verdict.matched] for rule in policy.rules}
    for rule in sorted(policy.rules, key=lambda rule: not hits[rule])[:_MOST_LISTED]:
        names = sorted(hits[rule], key=lambda name: name not in board.order)
        listed = "; ".join(board.label(name) for name in names[:3]) + f"; {len(names) - 3} more" * (len(names) > 3)
        with st.container(gap=None):
            badge = f":{_COLORS[rule.action] if names else 'gray'}-badge[{rule.action}]"
            st.markdown(f"{badge} {plain(wording.clip(rule.reason or rule.text, 80))} :gray[· line {rule.line}]")
            quiet(f"Hits {listed}" if names else "Hits nothing on this board")
            for warning in (warning for line, warning in warnings if line == rule.line):
                st.warning(plain(warning))


def rule_form(desk: Desk) -> None:
    board = desk.board
    used = [name for name in dict.fromkeys(node.step.tool for node in board.nodes.values()) if name in board.catalog]
    names = list(board.catalog) if len(board.catalog) <= _MOST_TOOLS else used
    with st.container(width=560):
        tool = st.selectbox("For the tool", names, index=None, placeholder="Any tool")
        with st.container(horizontal=True, wrap=False, gap="xsmall"):
            subject = st.selectbox(
                "When",
                ["effect", "category", *subjects(board, [tool] if tool else [])],
                index=None,
                placeholder="Always",
                format_func=lambda name: ": ".join(map(wording.spaced, name.split(".", 1))),
            )
            sign = st.selectbox("Test", _SIGNS, format_func=_SIGNS.__getitem__, width=130, disabled=not subject)
            value = st.text_input("Value", live=True, width=170, disabled=not subject)
        with st.container(horizontal=True, wrap=False, gap="xsmall"):
            action = st.selectbox("Then", _ACTIONS, index=2, format_func=_ACTIONS.__getitem__, width=190)
            reason = st.text_input("Because", live=True)
        tests = [("tool", "=", tool)] * bool(tool) + [(subject or "", sign, value)] * bool(subject)
        line = write_rule(tests, action, reason or "") if tests and (value or not subject) else ""
        if line:
            st.code(line, language=None, wrap_lines=True)
        st.button("Add this rule", type="primary", disabled=not line, on_click=append_rule, args=(desk, line))
