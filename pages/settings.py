"""The Settings page: which model answers."""

import threading
import time
from decimal import Decimal

import streamlit as st
from pydantic import SecretStr

from components.text import plain, quiet
from pages.workspace import Workspace, workspace
from plancanvas.errors import PlancanvasError
from plancanvas.models.chat import Request
from plancanvas.models.conversation import Account, Conversation
from plancanvas.models.provider import Provider
from plancanvas.settings import Endpoint, ModelSize
from store.exchanges import exchange_log

_EMBEDDED, _ENDPOINT = "The embedded model", "An OpenAI-compatible endpoint"
_SIZES: dict[ModelSize, str] = {
    "auto": "Judge by its name",
    "small": "Small: code plans, the model fills in",
    "large": "Large: the model plans",
}


def page() -> None:
    space = workspace()
    current, fixed = space.engine.provider.endpoint, space.engine.settings.endpoint_is_fixed
    with st.container(key="narrow"):
        st.header("Settings", anchor=False)
        if not space.user.operator:
            quiet(f"{space.engine.provider.label} answers. Only an operator can change that.")
            return
        if space.database.is_server:
            st.info("Every replica must use the same model, so it is set by `OPENAI_BASE_URL` and `OPENAI_API_KEY`.")
        elif fixed:
            st.info("The model is set by `OPENAI_BASE_URL` or `OPENAI_API_KEY`. Unset them to choose it here.")
        kind = st.radio(
            "Which model answers", (_EMBEDDED, _ENDPOINT), index=0 if current.embedded else 1, disabled=fixed
        )
        with st.form("model"):
            if kind == _EMBEDDED:
                quiet(
                    "It runs on this machine and needs no key. It is downloaded once, and takes about 3 GB of memory."
                )
                wanted = current if current.embedded else Endpoint()
            else:
                wanted = _endpoint_fields(current, fixed)
            with st.container(horizontal=True):
                save = st.form_submit_button("Save", type="primary", disabled=fixed)
                test = st.form_submit_button("Test connection")
        try:
            if (save or test) and kind == _ENDPOINT and wanted.embedded:
                raise PlancanvasError("Give the endpoint's URL, or a key for OpenAI's own.")
            if test:
                _test(space, wanted)
            if save:
                space.engine.use(wanted)
                st.session_state["saved"] = True
                st.rerun()
        except PlancanvasError as error:
            st.error(plain(str(error)))
        if st.session_state.pop("saved", False):
            st.success("Saved.")
        kept = "PostgreSQL" if space.database.is_server else space.database.engine.url.database
        quiet(f"The boards are in {kept}. Models are in {space.engine.settings.cache}.")


def _endpoint_fields(current: Endpoint, fixed: bool) -> Endpoint:
    if fixed:
        quiet(workspace().engine.provider.label)
        return current
    has_key = bool(current.key.get_secret_value())
    url = st.text_input("URL", current.url, placeholder="https://api.openai.com/v1").strip()
    key = st.text_input(
        "API key", type="password", placeholder="Saved; type to replace" if has_key else "If the server needs one"
    ).strip()
    model = st.text_input(
        "Model", "" if current.embedded else current.model, placeholder="May be empty if the server has only one"
    ).strip()
    size = st.selectbox("Size", _SIZES, index=list(_SIZES).index(current.size), format_func=_SIZES.__getitem__)
    with st.expander("A cheaper model, and prices"):
        filler = st.text_input("A cheaper model that writes the arguments", current.fill_model).strip()
        prices = _prices("The model's", model, current.prices.get(current.model))
        prices |= _prices("The cheaper model's", filler, current.prices.get(current.fill_model))
    # A saved key goes only to the URL that it was saved for.
    return Endpoint(
        url=url,
        key=SecretStr(key) if key or url != current.url else current.key,
        model=model,
        size=size,
        fill_model=filler,
        prices=prices,
    )


def _prices(whose: str, model: str, saved: tuple[Decimal, Decimal] | None) -> dict[str, tuple[Decimal, Decimal]]:
    with st.container(horizontal=True, wrap=False):
        read, written = (
            st.number_input(
                f"{whose} price for a million tokens {way}", 0.0, value=saved and float(saved[at]), format="%g"
            )
            for at, way in enumerate(("read", "written"))
        )
    return {model: (Decimal(str(read)), Decimal(str(written)))} if read is not None and written is not None else {}


def _test(space: Workspace, endpoint: Endpoint) -> None:
    running = space.engine.provider
    if endpoint.embedded and not (endpoint == running.endpoint and running.status.url):
        st.info("The embedded model starts once it is saved as your choice. Its progress shows at the top right.")
        return
    provider = running if endpoint == running.endpoint else Provider(endpoint, space.engine.settings)
    question = Request("test", ({"role": "user", "content": "Answer Yes."},), max_tokens=4, fresh=True)
    started = time.monotonic()
    with st.spinner("Asking the model…"):
        reply = Conversation(provider, Account(exchange_log(space.database), user=space.user.id)).ask(
            question, threading.Event()
        )
    if reply.outcome == "empty":
        raise PlancanvasError(reply.problem)
    st.success(plain(f"Connected: {provider.label} answered in {time.monotonic() - started:.1f} seconds."))
