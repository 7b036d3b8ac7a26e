"""Audits a catalog on the shelf in the background, and keeps the last result of each."""

import functools

from application.jobs import Job
from application.workspace import Workspace
from plancanvas.evaluation import knowledge, model_help
from plancanvas.evaluation.audit import Audit, audit, packed, unpacked


def _key(shelf_id: str) -> str:
    return f"audit/{shelf_id}"


def start_audit(space: Workspace, shelf_id: str, limit: int, *, by_model: bool) -> Job:
    """The job's result is an `Audit`."""
    catalog, _ = space.library.chosen([shelf_id])

    def work(job: Job) -> Audit:
        index = space.library.index(catalog, [shelf_id], job.report)
        planner = space.planner(catalog, [shelf_id], job) if by_model else None
        write = functools.partial(model_help.written_probes, planner) if planner else None
        done = audit(index, index.lessons.uses if index.lessons else (), limit, write, job.report)
        done = knowledge.with_knowledge(done, job.report)
        space.library.shelf.keep_audit(shelf_id, catalog, packed(done))
        return done

    return space.jobs.start(_key(shelf_id), "Auditing", work)


def last_audit(space: Workspace, shelf_id: str) -> Job | None:
    """The job that makes it, or that reads it from the store. None if there has been none."""
    job = space.jobs.of(_key(shelf_id))
    if job and (job.running or job.result or job.error):
        return job
    if not (row := space.library.shelf.last_audit(shelf_id)):
        return None

    def read(job: Job) -> Audit:
        index = space.library.index(space.atlas.catalog(row.catalog), [shelf_id], job.report)
        return unpacked(row.content, index, job.report)

    return space.jobs.ensure(_key(shelf_id), "Opening the last audit", read)
