import sys

from streamlit.testing.v1 import AppTest


def page_whose_job_ends_as_it_is_drawn():
    import threading
    import time

    import streamlit as st

    from application.jobs import Jobs
    from components.widgets.waiting import begin_drawing, show_job

    begin_drawing()
    jobs, gate = st.session_state.setdefault("jobs", Jobs()), threading.Event()
    job = jobs.of("key") or jobs.start("key", "Scoring", lambda _: gate.wait() and "93.8")
    result = job.result
    gate.set()
    while job.running:
        time.sleep(0.01)
    show_job(jobs, job)
    st.text(result or "no result")


def test_a_job_that_ends_after_the_page_has_looked_at_it_is_still_shown(monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # Streamlit leaves its script there.
    page = AppTest.from_function(page_whose_job_ends_as_it_is_drawn, default_timeout=60).run()
    assert not page.exception
    assert [text.value for text in page.text] == ["93.8"]
