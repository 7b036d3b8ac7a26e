import time

from application.audits import last_audit, start_audit
from application.service import Service
from application.workspace import Workspace
from plancanvas.catalog.importing import Imported
from plancanvas.catalog.report import Report
from plancanvas.domain.tools.tool import Use
from store.database import User
from tests.specs import OFFICE


def result(job):
    while job.running:
        time.sleep(0.02)
    assert not job.error
    return job.result


def test_an_audit_outlasts_a_restart_and_an_edit_and_stays_its_owners(service):
    space = Workspace(service, User("ana@example.com"))
    office, tool = space.library.shelf.put("Office", Imported(OFFICE, Report())), next(iter(OFFICE))
    goals = [Use(f"the {colour} folder", (tool,)) for colour in ("red", "green", "blue", "grey")]
    space.library.usage.put(office, "file", "A file", goals, OFFICE)
    assert last_audit(space, office) is None
    done = result(start_audit(space, office, len(OFFICE), by_model=False))
    space.library.shelf.describe(office, tool, "Something else")

    restarted = Service(service.engine.settings)
    again = result(last_audit(Workspace(restarted, User("ana@example.com")), office))
    assert (again.to_json(), again.index.catalog.version) == (done.to_json(), OFFICE.version)
    assert (len(again.index.lessons.uses), again.comparison(tool, "Folders")) == (3, done.comparison(tool, "Folders"))
    assert last_audit(Workspace(restarted, User("bob@example.com")), office) is None
