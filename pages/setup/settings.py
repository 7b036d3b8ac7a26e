"""The Settings page: which model answers, and which programs are let in."""

import time
from decimal import Decimal

import streamlit as st
from pydantic import SecretStr

from application.jobs import Job
from application.workspace import Workspace
from components.account.signin import workspace
from components.account.tokens import tokens
from components.widgets.text import plain, quiet
from plancanvas.errors import PlancanvasError
from plancanvas.models.client import host_of
from plancanvas.models.conversation import Account, Conversation
from plancanvas.models.provider import Provider
from plancanvas.settings import Endpoint, ModelSize
from store.exchanges import exchange_log

_EMBEDDED, _ENDPOINT = "The embedded model", "An OpenAI-compatible endpoint"
_MODEL = "Model"
_TEST = "connection-test"
_SIZES: dict[ModelSize, str] = {
    "auto": "Judge by its name",
    "small": "Small: it answers narrow questions",
    "large": "Large: it writes the whole plan",
}


def page() -> None:
    space = workspace()
    with st.container(key="narrow"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.header("Settings", anchor=False, width="stretch")
            section = st.segmented_control(
                "Section", [_MODEL, "Tokens"], default=_MODEL, required=True, label_visibility="collapsed"
            )
        (_model if section == _MODEL else tokens)(space)


def _model(space: Workspace) -> None:
    if names := ", ".join(own.name for own in space.library.trainings.planners()):
        st.info(plain(f"On {names}, a planner that you trained answers you. Evaluation can set it aside."))
    current, fixed = space.engine.provider.endpoint, space.engine.settings.endpoint_is_fixed
    if not space.user.operator:
        quiet(f"{space.engine.provider.label} answers. Only an operator can change that.")
        return
    if space.database.is_server:
        st.info("Every replica must use the same model, so it is set by `OPENAI_BASE_URL` and `OPENAI_API_KEY`.")
    elif fixed:
        st.info(
            "The model is set by `OPENAI_BASE_URL`, or `OPENAI_API_KEY` with `PLANCANVAS_MODEL`. "
            "Unset them to choose it here."
        )
    kind = st.radio("Which model answers", (_EMBEDDED, _ENDPOINT), index=0 if current.embedded else 1, disabled=fixed)
    with st.form("model"):
        if kind == _EMBEDDED:
            quiet("It runs on this machine and needs no key. It is downloaded once, and takes about 4 GB of memory.")
            wanted = current if current.embedded else Endpoint()
        else:
            known = current if fixed or not current.embedded else space.engine.settings.saved_endpoint()
            wanted = _endpoint_fields(known or Endpoint(), fixed)
        with st.container(horizontal=True):
            save = st.form_submit_button("Save", type="primary", disabled=fixed)
            test = st.form_submit_button("Test connection")
    try:
        if (save or test) and kind == _ENDPOINT and wanted.embedded:
            raise PlancanvasError("Give the endpoint's URL, or a key for OpenAI's own.")
        if (save or test) and wanted.url:
            host_of(wanted.url)
        if test:
            _test(space, wanted)
        if save:
            space.engine.use(wanted)
            lost = kind == _ENDPOINT and known and known.key.get_secret_value() and not wanted.key.get_secret_value()
            st.session_state["saved"] = "Saved." + (" The old key was for another URL, so it is gone." if lost else "")
            st.rerun()
    except PlancanvasError as error:
        st.error(plain(str(error)))
    if saved := st.session_state.pop("saved", ""):
        st.success(saved)
    _test_result(space)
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
        key=SecretStr(key) if key or url.rstrip("/") != current.url.rstrip("/") else current.key,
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
    account = Account(exchange_log(space.database), user=space.user.id)

    def work(job: Job) -> str:
        started = time.monotonic()
        Conversation(provider, account).require_an_answer(job.cancel)
        return f"Connected: {provider.label} answered in {time.monotonic() - started:.1f} seconds."

    space.own.jobs.start(_TEST, "Asking the model", work)


def _test_result(space: Workspace) -> None:
    """The test runs off the page's thread, so a server that hangs holds nothing up."""
    if (job := space.own.jobs.of(_TEST)) is None:
        return
    if not job.running:
        space.own.jobs.forget(_TEST)
        if job.error or job.result:
            (st.error if job.error else st.success)(plain(job.error or str(job.result)))
        return

    @st.fragment(run_every=0.5)
    def waiting() -> None:
        if not job.running:
            st.rerun()
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("Asking the model…", width="content")
            st.button("Cancel", on_click=job.cancel.set)

    waiting()
