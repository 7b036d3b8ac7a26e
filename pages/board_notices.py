"""What the board has to tell or ask the user: refusals, conflicts, the model's notes, and newer catalogs and maps."""

import streamlit as st

from components.text import plain
from pages.tab import Tab
from plancanvas.domain.commands import Refit


def notices(tab: Tab) -> None:
    for conflict in tab.conflicts:
        st.warning(plain(conflict.message), icon=":material/group:")
        with st.container(horizontal=True, gap="xsmall"):
            for label, mine in zip(conflict.answers, (True, False), strict=True):
                st.button(label, key=f"conflict-{id(conflict)}-{mine}", on_click=tab.settle, args=(conflict, mine))
    job = tab.job
    problems = list(filter(None, [tab.notice, job.error if job else ""]))
    notes = [note for note in job.notes if note not in problems] if job else []
    for problem in problems:
        st.error(plain(problem))
    for note in notes[:3]:
        st.info(plain(note))
    if problems or (notes and not tab.busy):
        st.button("Dismiss", type="tertiary", on_click=tab.dismiss)
    if tab.busy or not tab.may("own"):
        return
    if tab.outdated:
        st.button(
            "The catalog has a newer version: use it",
            icon=":material/update:",
            type="tertiary",
            on_click=tab.do,
            args=(lambda: tab.work.use_catalogs(list(tab.board.sources)),),
        )
    if not tab.land.fitted and (better := tab.host.library.fitted(tab.board.catalog)):
        st.button(
            "A clearer map is ready: use it",
            icon=":material/map:",
            type="tertiary",
            on_click=tab.send,
            args=(Refit(better.id),),
        )
