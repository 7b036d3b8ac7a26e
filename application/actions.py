"""What a person can do on an open board. The store, and the jobs, check the right to each."""

import json
import re
from dataclasses import asdict
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import Field, FiniteFloat

from application.commands import command_from
from application.jobs import Job
from application.tab import Tab
from application.versions import approved_text
from application.views.flow import output_schema
from application.views.output import answer_of, listing_in
from application.views.results import results_file
from application.views.run import typed_output
from plancanvas.checks.approval import VoidApproval
from plancanvas.checks.boards import SetPolicy, findings_of, forbidden
from plancanvas.checks.validate import is_valid
from plancanvas.domain.boards.board import Node
from plancanvas.domain.boards.changes import call_key
from plancanvas.domain.boards.commands import AddCandidates, AddTool, Connect, Edit, Refit
from plancanvas.domain.boards.flow_commands import Select, with_typed_tests
from plancanvas.domain.boards.trip_commands import SetContext, SetDays
from plancanvas.domain.plans import context as contexts
from plancanvas.domain.plans.plan_file import plan_text
from plancanvas.domain.tools.outputs import Pick
from plancanvas.domain.trips.terms import Style
from plancanvas.domain.values import pointers
from plancanvas.domain.workflows.selections import Selection
from plancanvas.errors import Refused
from plancanvas.execution.permissions import Permissions
from plancanvas.exports.board_file import board_text
from plancanvas.exports.formats import FILES, exported
from plancanvas.files import parse_json
from plancanvas.planner.context.rule_writing import rule_from_words
from plancanvas.planner.correct import Correction
from plancanvas.planner.guard.linking import best_link
from plancanvas.planner.guard.policy import alternative
from plancanvas.planner.suggest import Appetite
from store.access import Role
from store.activity import note_event
from store.presets import Kind

Revision = Annotated[int, Field(ge=0, lt=2**31)]
Share = Annotated[float, Field(ge=0, le=1)]

_FOR_EXCEL = "\ufeff"
"""Without this mark, Excel reads UTF-8 as another encoding."""


def _stem(name: str) -> str:
    return re.sub(r"\W+", "-", name.lower()).strip("-")[:50] or "plan"


class Actions:
    """Each public method is a request of that name. `base_revision` is the one that the person was looking at."""

    def __init__(self, tab: Tab) -> None:
        self._tab, self._space, self._work = tab, tab.space, tab.work

    def command(self, base_revision: Revision, command: Any) -> list[str]:
        """Gives the nodes that are new."""
        tab, parsed = self._tab, command_from(command)
        known = tab.board.nodes
        added = [name for name in tab.execute(parsed, base_revision).nodes if name not in known]
        if isinstance(parsed, AddTool):
            self._work.tailor(added[-1])
        return added

    def edit_json(self, base_revision: Revision, name: str, pointer: str, text: str, seen: str = "") -> None:
        """With the text that was `seen` when the typing began, only what differs from that is set."""
        value = parse_json(text, "The text") if text.strip() else pointers.MISSING
        if seen and isinstance(value, dict):
            typed, value = value, pointers.get(self._tab.board.node(name).step.arguments, pointer)
            for at in pointers.differences(parse_json(seen, "The text"), typed):
                value = pointers.put(value, at, pointers.get(typed, at))
        self._tab.execute(Edit(name, pointer, value), base_revision)

    def undo(self, base_revision: Revision, insists: bool = False) -> None:
        self._space.boards.undo(self._tab.id, self._tab.author(base_revision, insists))

    def redo(self, base_revision: Revision, insists: bool = False) -> None:
        self._space.boards.redo(self._tab.id, self._tab.author(base_revision, insists))

    def go_back(self, base_revision: Revision, revision: Revision) -> None:
        self._space.boards.restore(self._tab.id, revision, self._tab.author(base_revision))

    def link(self, base_revision: Revision, source: str, target: str) -> dict[str, Any]:
        """Makes the most likely link between two nodes, and gives it."""
        tab = self._tab
        link = best_link(
            tab.index.embedder, tab.board.catalog, tab.board.node(source).step, tab.board.node(target).step
        )
        tab.execute(Connect(link), base_revision)
        return asdict(link)

    def select(self, base_revision: Revision, name: str, place: str, source: str, selection: Selection) -> None:
        """With the values of its tests as they were typed."""
        typed = with_typed_tests(selection, output_schema(self._tab, source))
        self._tab.execute(Select(name, place, source, typed), base_revision)

    def find_alternative(self, base_revision: Revision, name: str) -> list[str]:
        """An allowed candidate in place of a forbidden one. It is added if it is not on the board."""
        tab, node = self._tab, self._tab.board.node(name)
        verdict = forbidden(tab.board, [node.step]).get(name)
        if verdict is None or (step := alternative(tab.index, tab.board, node.step, verdict)) is None:
            raise Refused("Nothing that the rules allow can take its place.")
        board = tab.execute(AddCandidates((Node(step=step, origin="varied", need=node.need),)), base_revision)
        return [own for own, other in board.nodes.items() if call_key(other.step) == call_key(step)][:1]

    def pick(self, base_revision: Revision, name: str, stamp: str, row: Annotated[int, Field(ge=0)]) -> None:
        output = self._shown_output(name, stamp)
        path = f"{listing_in(output)}/{row}"
        if not pointers.is_pointer(path) or not isinstance(result := pointers.get(output, path), dict):
            raise Refused("The output has no such result.")
        self._tab.execute(Pick(name, path, result), base_revision)

    def use_forecast(self, base_revision: Revision, name: str, stamp: str) -> None:
        board, output = self._tab.board, self._shown_output(name, stamp)
        if board.tool(board.node(name).step.tool).service != "weather":
            raise Refused("That step gives no forecast.")
        days = {
            date.fromisoformat(own["date"]): {key: own[key] for key in own if key != "date"} for own in output["days"]
        }
        self._tab.execute(SetDays(days), base_revision)

    def _shown_output(self, name: str, stamp: str) -> Any:
        if not stamp or (answer := answer_of(self._tab, name)).stamp != stamp:
            raise Refused("The service has answered again since then. Look at its new answer.")
        return answer.output

    def ask_again(self, name: str) -> None:
        self._tab.running.preview(self._tab.board, name, again=True)

    def suggest(self, count: Annotated[int, Field(ge=1, le=500)], adventure: Share) -> None:
        self._work.suggest(Appetite(count, adventure))

    def explore(self, at: tuple[FiniteFloat, FiniteFloat], tools: list[str], adventure: Share) -> None:
        self._work.explore(at, tools, adventure)

    def explore_region(self, name: str, adventure: Share) -> None:
        for region in self._tab.host.atlas.land(self._tab.board.land).regions:
            if region.name == name:
                return self._work.explore(region.at, region.tools, adventure)
        raise Refused("The map has no such region.")

    def more_like(self, name: str, adventure: Share) -> None:
        self._work.more_like(name, adventure)

    def draft(self, style: Style | None = None) -> None:
        self._work.draft(style)

    def fill_days(self, from_the_map: bool) -> None:
        self._work.fill_days(from_the_map=from_the_map)

    def refine(self, instruction: str | None, scope: list[str] | None = None) -> None:
        self._work.refine(instruction, scope)

    def correct(self, correction: Correction) -> None:
        self._work.correct(correction)

    def estimate(self) -> None:
        self._work.estimate()

    def adapt(self) -> None:
        self._work.adapt()

    def retailor(self) -> None:
        self._work.retailor()

    def refit(self) -> None:
        self._work.refit()

    def use_better_map(self, base_revision: Revision) -> None:
        if better := self._tab.host.library.fitted(self._tab.board.catalog):
            self._tab.execute(Refit(better.id), base_revision)

    def use_catalogs(self, shelf_ids: list[str] | None = None) -> None:
        """Without any, the present versions of those that the board has."""
        self._work.use_catalogs(list(self._tab.board.sources) if shelf_ids is None else shelf_ids)

    def write_rule(self, words: str) -> None:
        tab, board = self._tab, self._tab.board

        def work(job: Job) -> str:
            return rule_from_words(tab.space.planner(board.catalog, board.sources, job, tab.id), board, words)

        self._space.host(tab.id, "own").jobs.start(tab.id, "Writing the rule", work)

    def cancel(self) -> None:
        if job := self._space.host(self._tab.id, "edit").jobs.of(self._tab.id):
            job.cancel.set()

    def run(
        self,
        base_revision: Revision,
        anew: bool = False,
        confirmed: tuple[str, ...] = (),
        skip: tuple[str, ...] = (),
        inputs: dict[str, str] | None = None,
    ) -> None:
        """Of the plan as the person saw it."""
        board, seen = self._tab.board, self._tab.author(base_revision).board
        if seen is None or seen.plan != board.plan:
            raise Refused("The plan has just changed. Look at it, then run it.")
        self._tab.running.run(board, Permissions(confirmed=confirmed, skip=skip), inputs or {}, anew=anew)

    def settle(self, name: str, stamp: str, done: bool, output: dict[str, str] | None = None) -> None:
        """Of a write in doubt. `output` is what the service gave for it, as typed, by pointer."""
        self._tab.running.settle(name, stamp, done=done, output=typed_output(self._tab, name, output or {}))

    def download_results(self, run: str, name: str, to: Literal["csv", "json"]) -> dict[str, str]:
        text = results_file(self._tab, run, name, to)
        kind = "text/csv" if to == "csv" else "application/json"
        return {
            "name": f"{_stem(self._tab.board.label(name))}.{to}",
            "type": kind,
            "text": _FOR_EXCEL * (to == "csv") + text,
        }

    def repair(self) -> None:
        self._tab.running.repair(self._tab.board)

    def allow_hosts(self, hosts: list[str]) -> None:
        self._space.hosts.allow(hosts)

    def export(self, to: str, prices: bool = True) -> dict[str, str]:
        """The plan as a file: as "json", as a "board" with its candidates, or in one of the other formats."""
        name, board = self._tab.snapshot.name, self._tab.board
        if to in ("json", "board"):
            text = plan_text(board.plan) if to == "json" else board_text(name, board)
        else:
            text = exported(board.plan, to, board.catalog, valid=is_valid(findings_of(board)), prices=prices)
        ending, media_type = FILES.get(to, ("json" if to == "json" else "board.json", "application/json"))
        return {"name": f"{_stem(name)}.{ending}", "type": media_type, "text": _FOR_EXCEL * (to == "csv") + text}

    def export_approved(self, revision: Revision) -> dict[str, str]:
        text = approved_text(self._space, self._tab.id, revision, "json")
        return {"name": f"{_stem(self._tab.snapshot.name)}-{revision}.json", "type": "application/json", "text": text}

    def send_back(self, comment: str) -> None:
        """An approval from before the program asked ends with that."""
        self._space.reviews.send_back(self._tab.id, comment)
        self._tab.execute(VoidApproval(), self._tab.snapshot.revision)

    def rename(self, name: str) -> None:
        self._space.boards.rename(self._tab.id, name)

    def branch(self) -> str:
        return self._space.boards.branch(self._tab.id)

    def share(self, address: str, role: Role | None) -> None:
        self._space.sharing.share(self._tab.id, address, role)

    def comment(self, name: str, text: str) -> None:
        self._tab.board.node(name)
        self._space.sharing.comment(self._tab.id, name, text)

    def withdraw(self, comment: Revision) -> None:
        self._space.sharing.withdraw(self._tab.id, comment)

    def rate(self, what: Literal["proposal", "run"], which: str, good: bool) -> None:
        self._space.own.changes.count()
        note_event(self._space.database, self._tab.id, "rating", what, "good" if good else "bad", which)

    def save_preset(self, kind: Kind, name: str) -> None:
        board = self._tab.board
        content = board.policy if kind == "policy" else json.dumps(contexts.section(board.head.context, kind))
        self._space.presets.put(kind, name, content)

    def use_preset(self, base_revision: Revision, kind: Kind, name: str) -> None:
        if (content := self._space.presets.listing(kind).get(name)) is None:
            raise Refused("Nothing is saved under that name any more.")
        command = SetPolicy(content) if kind == "policy" else SetContext({kind: json.loads(content)})
        self._tab.execute(command, base_revision)

    def delete_preset(self, kind: Kind, name: str) -> None:
        self._space.presets.delete(kind, name)
