"""The board's Share menu, and the comments on a step."""

from datetime import datetime

import streamlit as st

from components.text import quiet
from pages.tab import Tab
from store.access import Role
from store.sharing import LONGEST_COMMENT

ROLES: dict[Role, str] = {"view": "Can view", "edit": "Can edit", "approve": "Can edit and approve"}

_MOST_SHOWN = 50


def share_menu(tab: Tab) -> None:
    sharing, state = tab.space.sharing, st.session_state
    with st.container(width=440, gap="xsmall"):
        with (
            st.form("share", border=False, clear_on_submit=True),
            st.container(horizontal=True, wrap=False, gap="xsmall"),
        ):
            st.text_input("E-mail address", key="guest", placeholder="E-mail address", label_visibility="collapsed")
            st.selectbox(
                "Role", ROLES, format_func=ROLES.__getitem__, key="guest-role", label_visibility="collapsed", width=180
            )
            st.form_submit_button(
                "Add",
                type="primary",
                on_click=lambda: tab.do(lambda: sharing.share(tab.id, state["guest"], state["guest-role"])),
            )
        guests = sharing.guests(tab.id)
        for guest, role in guests.items():
            with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
                quiet(f"{guest} · {ROLES[role].lower()}", one_line=True)
                st.button(
                    "Remove",
                    key=f"unshare-{guest}",
                    type="tertiary",
                    on_click=tab.do,
                    args=(lambda guest=guest: sharing.share(tab.id, guest, None),),
                )
        quiet("They find it under Boards, and can all comment on steps." if guests else "Only you can see this board.")


def comments(tab: Tab, name: str) -> None:
    own, sharing, user = tab.comments.get(name, []), tab.space.sharing, tab.space.user
    if not own and not user.signed_in:
        return
    label = f"Comments ({len(own)})" if own else "Comments"
    with st.expander(label, key="comments", icon=":material/comment:", on_change="rerun") as box:
        if not box.open:
            return
        for comment in own[-_MOST_SHOWN:]:
            with st.container(gap=None):
                with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                    when = datetime.fromisoformat(comment.at).astimezone()
                    quiet(f"{comment.name or 'You'} · {when:%d %b, %H:%M}", one_line=True)
                    if comment.owner == user.id or tab.may("own"):
                        st.button(
                            "Delete",
                            key=f"list-withdraw-{comment.id}",
                            type="tertiary",
                            on_click=tab.do,
                            args=(lambda number=comment.id: sharing.withdraw(tab.id, number),),
                        )
                st.text(comment.text)
        key = f"comment-{tab.id}-{name}"

        def post() -> None:
            tab.do(lambda: sharing.comment(tab.id, name, st.session_state[key]))
            if not tab.notice:
                st.session_state[key] = ""

        with st.form("comment", border=False), st.container(horizontal=True, wrap=False, gap="xsmall"):
            st.text_input(
                "Your comment",
                key=key,
                max_chars=LONGEST_COMMENT,
                placeholder="Add a comment",
                label_visibility="collapsed",
            )
            st.form_submit_button("Post", on_click=post)
