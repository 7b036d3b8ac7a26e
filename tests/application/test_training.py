import json
import threading
import time
from itertools import permutations

import pytest

from application.jobs import Job
from application.tab import Tab
from application.teaching import own_plans, start_training
from application.views import menus
from application.workspace import Workspace
from components.account.model_badge import shown_model
from plancanvas.catalog.importing import Imported
from plancanvas.catalog.report import Report
from plancanvas.checks.approval import Approve
from plancanvas.errors import ModelError, PlancanvasError
from plancanvas.models.chat import Request
from store.conflicts import Author
from store.database import User
from tests.scripted import purpose
from tests.specs import OFFICE
from tests.tiny_models import CASES, WAYS
from tests.trips import trip


@pytest.fixture
def people(service):
    return [Workspace(service, User(f"{name}@example.com", name, operator=False)) for name in ("ana", "bob")]


def ended(job):
    while job.running:
        time.sleep(0.05)
    return job


def test_a_shared_plan_trains_only_its_owners_model(people):
    ana, bob = people
    board = ana.create(trip(), ana.library.chosen(["travel"])[1], "Trip")
    ana.sharing.share(board, bob.user.id, "approve")
    bob.execute(board, Approve(bob.user.signature), Author("tab"))
    assert (len(bob.approved_cases()), list(own_plans(bob)), list(own_plans(ana))) == (1, [], [board])
    assert bob.library.usage.uses(["travel"], trip().catalog) == []
    for space, has in ((ana, 1), (bob, 0)):
        with pytest.raises(PlancanvasError, match=f"at least 20 .* but has {has}"):
            start_training(space, "planner", ["travel"], "", None, print)
    assert not list(ana.engine.settings.home.glob("trained/*/*"))


def test_a_retriever_from_written_goals_is_paused_resumed_adopted_by_one_user_and_dropped(
    people, server, tiny, monkeypatch
):
    monkeypatch.setenv("PLANCANVAS_THREADS", "1")
    ana, bob = people
    goals = iter(" ".join(["errand", *ways]) for ways in permutations(WAYS, 3))
    server.script = lambda request: json.dumps({"request": next(goals)})
    catalog = trip().catalog
    trainings = ana.library.trainings
    training = start_training(ana, "retriever", ["travel"], str(tiny / "encoder"), None, print)
    while not training.losses():
        assert trainings.job(training).running, trainings.job(training).error
        time.sleep(0.02)
    trainings.job(training).cancel.set()
    assert (ended(trainings.job(training)).error, training.report()) == ("", None)
    trainings.resume(training)
    assert ended(trainings.job(training)).error == ""
    assert [purpose(request) for request in server.requests].count("write_request") == 3 * len(catalog)
    assert training.report()["goals"] == "model"

    usual = ana.library.index(catalog, ["travel"]).embedder
    tab = Tab(ana, ana.create(trip(), ana.library.chosen(["travel"])[1], "Trip"), "tab")
    assert tab.index.embedder is usual
    trainings.adopt(training)
    assert tab.index.catalog.version == catalog.version  # Some index serves while the new one is made.
    office = ana.library.shelf.put("Office", Imported(OFFICE, Report()))
    assert ana.library.index(catalog, ["travel"]).vectors.shape[1] == tab.index.vectors.shape[1] == 64
    assert menus.catalogs(tab)[-2][1].endswith("trained search")
    assert ana.library.index(OFFICE, [office]).embedder is usual
    assert (bob.library.index(catalog, ["travel"]).embedder, bob.library.trainings.listing()) == (usual, [])
    trainings.drop(training)
    assert ana.library.index(catalog, ["travel"]).embedder is usual
    assert not training.folder.exists()


def test_a_planner_learns_from_an_approved_trip_and_cases_and_answers_only_who_adopts_it(
    people, server, tiny, monkeypatch
):
    monkeypatch.setenv("PLANCANVAS_THREADS", "1")
    ana, bob = people
    board = ana.create(trip(), ana.library.chosen(["travel"])[1], "Trip")
    ana.execute(board, Approve(ana.user.signature), Author("tab"))
    office = ana.library.shelf.put("Office", Imported(OFFICE, Report()))
    cases = "ours.jsonl", "\n".join(map(json.dumps, CASES)).encode()
    training = start_training(ana, "planner", [office], str(tiny / "chat"), cases, print)
    assert ended(ana.library.trainings.job(training)).error == ""
    report = training.report()
    assert (report["trained_on"] + report["held_out"], "in_use" in report) == (21, True)
    assert not list(training.folder.glob("files/*"))
    ana.library.trainings.adopt(training)
    models = [space.provider_for([shelf]).label for space, shelf in ((ana, office), (ana, "travel"), (bob, office))]
    assert models == ["trained-planner.gguf on this machine", *["scripted at 127.0.0.1"] * 2]
    server.reset()
    question = Request("test", ({"role": "user", "content": "Hello"},), max_tokens=2)
    ana.planner(OFFICE, [office], Job("", ""), board).model.ask(question, threading.Event())
    assert not server.requests
    assert ana.provider_for([office]).status.url
    shared = ana.engine.provider
    assert shown_model(shared, ana.own_planners()) == (shared, "scripted at 127.0.0.1 · your own planner on Office")
    ana.planner(OFFICE, [office], Job("", "")).model.ask(question, threading.Event())
    assert len(server.requests) == 1
    ana.engine.release(training.result)
    training.result.write_bytes(b"cut short")
    own = ana.own_planners()["Office"]
    with pytest.raises(ModelError):
        own.client(threading.Event(), lambda *_: None)
    words = "Your planner on Office: llama.cpp cannot load its file. Is it a whole GGUF file?"
    assert shown_model(shared, ana.own_planners()) == (own, words)
