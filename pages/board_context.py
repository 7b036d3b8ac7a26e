"""The board's Context view: its profile, environment and rules, each of which can be saved under a name."""

import json
from collections.abc import Callable

import streamlit as st

from components.context_forms import environment_form, profile_form
from components.policy_editor import append_rule, policy_editor, rule_form
from components.text import plain, quiet
from pages.jobs import Job
from pages.tab import Tab
from pages.waiting import show_job
from plancanvas.checks.boards import SetPolicy
from plancanvas.domain import context as contexts
from plancanvas.domain.commands import Command
from plancanvas.domain.itinerary import SetContext
from plancanvas.planner.context.rule_writing import rule_from_words
from store.presets import Kind

_PARTS: dict[str, Kind] = {"Profile": "profile", "Environment": "environment", "Rules": "policy"}


def context_view(tab: Tab) -> None:
    with st.container(horizontal=True, wrap=False, gap="xsmall", vertical_alignment="center"):
        part = st.segmented_control(
            "Part",
            _PARTS,
            default="Profile",
            required=True,
            key="context-part",
            label_visibility="collapsed",
            persist_state="session",
        )
        st.space("stretch")
        kind = _PARTS[part]
        if editable := tab.may("own" if kind == "policy" else "edit"):
            _presets(tab, kind)
        else:
            quiet(
                "Only the board's owner changes its rules." if tab.may("edit") else "You can view this, not change it."
            )
    with st.container(gap="small"):
        if kind == "policy":
            policy_editor(tab)
            if editable:
                _rule_helpers(tab)
            return
        (profile_form if kind == "profile" else environment_form)(tab)
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            st.button(
                "Apply to the plan",
                disabled=tab.busy or not tab.board.order or not editable,
                on_click=tab.do,
                args=(tab.work.retailor,),
            )
            quiet(
                "New candidates follow these facts by themselves. This proposes the same for the steps that you have."
            )


def _presets(tab: Tab, kind: Kind) -> None:
    presets, state, noun = tab.space.presets, st.session_state, "rules" if kind == "policy" else kind
    saved = presets.listing(kind)
    own = tab.board.policy if kind == "policy" else json.dumps(contexts.section(tab.board.head.context, kind))
    command: Callable[[str], Command] = (
        SetPolicy if kind == "policy" else lambda text: SetContext({kind: json.loads(text)})
    )
    key = f"preset-{kind}"
    state[key] = next((name for name, content in saved.items() if content == own), None)
    st.selectbox(
        f"Saved {noun}",
        saved,
        index=None,
        key=key,
        placeholder=f"Use saved {noun}" if saved else "None saved yet",
        disabled=not saved,
        label_visibility="collapsed",
        width=240,
        on_change=lambda: tab.send(command(saved[state[key]])) if state[key] else None,
    )
    with st.popover("Save as", icon=":material/bookmark:", key="save-preset", on_change="rerun"):

        def save() -> None:
            state["save-preset"] = False
            tab.do(lambda: presets.put(kind, state[f"{key}-name"], own))

        with st.form(f"{key}-form", border=False, width=300, clear_on_submit=True):
            st.text_input("Save under the name", key=f"{key}-name", help="One of the same name is replaced.")
            st.form_submit_button("Save", type="primary", on_click=save)
        if chosen := state[key]:
            st.button(plain(f"Delete “{chosen}”"), type="tertiary", on_click=presets.delete, args=(kind, chosen))


def _rule_helpers(tab: Tab) -> None:
    jobs, key = tab.space.jobs, f"rule/{tab.id}"
    job = jobs.of(key)

    def write(words: str) -> None:
        def work(job: Job) -> str:
            board = tab.board
            return rule_from_words(tab.space.planner(board.catalog, board.sources, job, tab.id), board, words)

        jobs.start(key, "Writing the rule", work)

    def confirm(line: str) -> None:
        append_rule(tab, line)
        jobs.forget(key)

    if job and isinstance(job.result, str):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
            st.code(job.result, language=None, wrap_lines=True)
            st.button("Yes, add it", type="primary", on_click=confirm, args=(job.result,))
            st.button("Discard", on_click=jobs.forget, args=(key,))
        quiet("The model wrote this. Check that it says what you meant.")
        return
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        with st.popover("Build a rule", icon=":material/add:"):
            rule_form(tab)
        with st.form("rule-in-words", border=False), st.container(horizontal=True, wrap=False, gap="xsmall"):
            st.text_input(
                "A rule in plain words",
                key="rule-words",
                placeholder="Or say it: no first class flights",
                label_visibility="collapsed",
            )
            st.form_submit_button(
                "Write the rule",
                disabled=bool(job and job.running),
                on_click=lambda: tab.do(lambda: write(st.session_state["rule-words"])),
            )
    show_job(jobs, job)
